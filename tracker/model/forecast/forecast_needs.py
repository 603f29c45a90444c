"""What a forecast must be told before it can start: numbers that sheets lack, and how far apart the sides are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tracker import rules
from tracker.engine.rolls.forms import DescribedInput, Field, Pick, read_number
from tracker.engine.rolls.sums import Missing
from tracker.engine.state.fight import Fight
from tracker.errors import Refusal
from tracker.forecast.forecast import Forecast, Incomplete, range_unknown
from tracker.model.drafts.draft import without_unit
from tracker.model.forecast.changes import Change
from tracker.model.library import catalogue
from tracker.model.session import edits
from tracker.model.session.session import FightSession

_MOST_STAND_INS = 300


@dataclass(frozen=True, slots=True)
class Need:
    """What one fighter lacks, with their copies. A field that is a list cannot be typed here."""

    id: str
    name: str
    fields: tuple[Field, ...]


class ForecastNeeds:
    """Typed numbers go on the sheets. Stand-ins and the distance hold for this forecast only."""

    def __init__(self, session: FightSession) -> None:
        self._session = session
        self._stand_ins: dict[str, catalogue.Creature] = {}  # by the kind of fighter that each stands in for
        self._distance: float | None = None
        self.needs: tuple[Need, ...] = ()
        self.distance_unit = ""  # set while the distance is wanted

    def forecast(self) -> Forecast | None:
        """None while something must still be asked, which `needs` and `distance_unit` then say."""
        self.needs, self.distance_unit = (), ""
        try:
            forecast = self.forecast_of(self._session.fight)
        except Incomplete as incomplete:
            self.ask_for(incomplete.missing)
            return None
        if forecast.range_unknown:
            self.ask_for(())
        return None if forecast.range_unknown else forecast

    def forecast_of(self, fight: Fight, changes: Sequence[Change] = ()) -> Forecast:
        """Of the fight or a changed copy of it, with the stand-ins, the distance and the tactics that the GM gave."""
        distance = next((each.distance for each in reversed(changes) if each.distance), self._distance)
        focused = any(each.focused for each in changes)
        return Forecast(self._session.game, self._with_stand_ins(fight), fight.seed, distance, focused)

    def ask_for(self, missing: Sequence[Missing]) -> None:
        """These numbers, and in the same form whatever else would be wanted next.

        A stand-in who lacks something is given up, since the number would go on the wrong sheet.
        """
        fight = self._session.fight
        kinds = {fight.fighters[each.who].kind for each in missing}
        if unfit := [self._stand_ins.pop(kind) for kind in kinds & self._stand_ins.keys()]:
            self.forecast()
            raise Refusal(f"The sheet of {unfit[0].name} is not full enough either. Pick another stand-in.")
        lacking: dict[str, list[Field]] = {}
        tactics, played = rules.manifest(self._session.game.id).tactics(), self._with_stand_ins(fight)
        self.distance_unit = tactics.distance_unit if self._distance is None and range_unknown(tactics, played) else ""
        later = [each for each in tactics.may_lack(played) if fight.fighters[each.who].kind not in self._stand_ins]
        for each in dict.fromkeys([*missing, *later]):
            lacking.setdefault(each.who, []).append(each.field)
        alike: dict[tuple[str, tuple[Field, ...]], list[str]] = {}
        for who, fields in lacking.items():
            alike.setdefault((fight.fighters[who].kind, tuple(fields)), []).append(who)
        self.needs = tuple(
            Need(ids[0], fight.name_of(ids[0]) if len(ids) == 1 else f"{kind} × {len(ids)}", fields)
            for (kind, fields), ids in alike.items()
        )

    def stand_in_options(self) -> list[Pick]:
        listings = catalogue.shared().search(self._session.game.id)[:_MOST_STAND_INS]
        return [Pick("", "No stand-in"), *(Pick(each.id, each.name) for each in listings)]

    def answer(self, need: Need, stand_in: str, typed: Mapping[Field, str]) -> None:
        session, library = self._session, catalogue.shared()
        if stand_in:
            listing = next(each for each in library.search(session.game.id) if each.id == stand_in)
            self._stand_ins[session.fight.fighters[need.id].kind] = library.get(listing)
        for field, text in typed.items():
            if text.strip():
                edits.edit(session, [need.id], field, text, copies=True)

    def set_distance(self, text: str) -> None:
        if text.strip():
            self._distance = read_number(DescribedInput("distance", "The distance", "distance"), without_unit(text))

    @property
    def assumptions(self) -> list[str]:
        """What this forecast takes that the fight does not say."""
        return [f"{creature.name} stands in for {kind}." for kind, creature in self._stand_ins.items()]

    def _with_stand_ins(self, fight: Fight) -> Fight:
        fighters = dict(fight.fighters)
        for key, fighter in fight.fighters.items():
            if creature := self._stand_ins.get(fighter.kind):
                fighters[key] = rules.manifest(self._session.game.id).tactics().stand_in(fighter, creature.loaded())
        return fight.replace(fighters=fighters)
