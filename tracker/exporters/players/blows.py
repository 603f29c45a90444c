"""A step's events in words: each attack in one sentence with what came of it, and the rest in their turn."""

from dataclasses import dataclass, field, replace

from tracker.engine.state.words import listed
from tracker.exporters.players.seen import UNSEEN, Happening, Seen, SeenEvent
from tracker.exporters.players.sentences import THEMSELVES, Sentence, conjugated

_NUMBER_WORDS = {2: "twice", 3: "three times", 4: "four times", 5: "five times"}


@dataclass
class _Exchange:
    """An attack with what answered it, or a lone event."""

    first: SeenEvent
    results: list[SeenEvent] = field(default_factory=list)

    def takes(self, event: SeenEvent) -> bool:
        sides = (event.whom, event.who) if event.kind == "defence" else (event.who, event.whom)
        same = all(
            _key(one) in ("", _key(other)) for one, other in zip(sides, (self.first.who, self.first.whom), strict=True)
        )
        lands = event.kind != "hit" or _key(event.who) == _key(self.first.who)
        return self.first.kind == "attack" and event.kind in ("miss", "defence", "hit") and same and lands

    @property
    def wounded(self) -> str:
        """The key of whoever lost health."""
        return _key(self.first.whom) if any(each.wounds for each in (self.first, *self.results)) else ""


class BlowTeller:
    """Goes through a fight forwards, so that it can name a fighter's weapon only when they take up another."""

    def __init__(self) -> None:
        self._weapons: dict[str, str] = {}

    def sentences(self, happening: Happening) -> list[Sentence]:
        exchanges = _exchanges(happening.events)
        last_wounds = {each.wounded: each for each in exchanges}
        looks = {s.new.key: s.new.looks for s in happening.shifts if s.old and s.new and _looks_worse(s.old, s.new)}
        told = (
            self._sentence(happening, each, looks.get(each.wounded, "") if last_wounds[each.wounded] is each else "")
            for each in exchanges
        )
        return [each for each in told if each]

    def _sentence(self, happening: Happening, exchange: _Exchange, looks: str) -> Sentence | None:
        event = exchange.first
        if event.kind == "attack" and event.who:
            return self._attack(happening, exchange, event.who, looks)
        if event.kind == "defence" and event.who and event.words:
            return Sentence((event.who,), (event.words.replace("{}", _name(event.whom)),))
        if event.kind in ("hit", "harm") and event.whom:
            return _harm(event, event.whom, looks)
        return _other(event) if event.kind == "other" and event.words else None

    def _attack(self, happening: Happening, exchange: _Exchange, who: Seen, looks: str) -> Sentence:
        event, deed = exchange.first, happening.deed
        own = deed.phrase if deed and any(each.key == who.key for each in deed.actors) and "{}" in deed.phrase else ""
        phrase = (event.words or own or "attack {}").replace(" {}" if not event.whom else "{}", _object(event))
        if new_weapon := bool(event.weapon) and self._weapons.get(who.key) != event.weapon:
            self._weapons[who.key] = event.weapon
            phrase += f" with {event.weapon}"
        hits = [each for each in exchange.results if each.kind == "hit"]
        defence = next((each.words for each in exchange.results if each.kind == "defence" and each.words), "")
        answer = f"{_name(event.whom)} {conjugated(defence).replace('{}', who.name)}" if defence else ""
        if not hits:
            if answer or not any(each.kind == "miss" for each in exchange.results):
                return Sentence((who,), (phrase,), f", but {answer}" if answer else "")
            ordinary = not (new_weapon or event.words) and phrase.startswith("attack")
            return Sentence((who,), (phrase, "miss"), plain_miss=ordinary)
        if answer:
            return Sentence((who,), (phrase,), f"; {answer}{_after_defence(hits, looks)}")
        return Sentence((who,), (phrase, f"hit{_how_often(hits)}{_places(hits)}"), _toll(hits, looks))


def _exchanges(events: tuple[SeenEvent, ...]) -> list[_Exchange]:
    found: list[_Exchange] = []
    for event in events:
        if attack := next((each for each in reversed(found) if each.takes(event)), None):
            attack.results.append(event)
        elif alike := next((each for each in found if _is_the_same_harm(each.first, event)), None):
            amount = (alike.first.amount or 0) + (event.amount or 0)
            alike.first = replace(alike.first, wounds=alike.first.wounds or event.wounds, amount=amount or None)
        else:
            found.append(_Exchange(event))
    return found


def _is_the_same_harm(one: SeenEvent, other: SeenEvent) -> bool:
    """Such as several fragments of one grenade, which are told together."""
    return one.kind == other.kind == "harm" and (one.words, _key(one.whom)) == (other.words, _key(other.whom))


def _looks_worse(old: Seen, new: Seen) -> bool:
    return new.looks != old.looks and new.status == "fighting" and new.side != "party"


def _how_often(hits: list[SeenEvent]) -> str:
    return "" if len(hits) == 1 else f" {_NUMBER_WORDS.get(len(hits), f'{len(hits)} times')}"


def _places(hits: list[SeenEvent]) -> str:
    places = listed(list(dict.fromkeys(each.where for each in hits if each.where))[:3])
    return "" if not places else f" the {places}" if len(hits) == 1 else f", in the {places}"


def _toll(hits: list[SeenEvent], looks: str) -> str:
    if hits[0].whom is UNSEEN:
        return ""
    if not any(each.wounds for each in hits):
        return ", doing no harm"
    if amount := sum(each.amount or 0 for each in hits):
        return f"{',' if len(hits) > 1 and _places(hits) else ''} for {amount} damage"
    return f", leaving them {looks}" if looks else "" if _places(hits) else ", wounding them"


def _after_defence(hits: list[SeenEvent], looks: str) -> str:
    """A shield that took the blow, or a dodge that escaped only part of a burst."""
    if not any(each.wounds for each in hits):
        return " and is unharmed"
    amount = sum(each.amount or 0 for each in hits)
    return f", but still takes {amount} damage" if amount else f", but is left {looks}" if looks else ", but is wounded"


def _harm(event: SeenEvent, victim: Seen, looks: str) -> Sentence | None:
    if event.kind == "hit" and event.who:
        return Sentence((event.who,), (f"hit {_object(event)}{_in_the(event)}",), _toll([event], looks))
    if not event.wounds:
        return None
    cause = f" from {event.words}" if event.words else _in_the(event)
    phrase = (
        f"take {event.amount} damage{cause}" if event.amount else f"suffer{cause}" if event.words else f"be hit{cause}"
    )
    return Sentence((victim,), (phrase, f"be left {looks}") if looks else (phrase,))


def _in_the(event: SeenEvent) -> str:
    return f" in the {event.where}" if event.where else ""


def _other(event: SeenEvent) -> Sentence:
    weapon = event.weapon.removeprefix("an ").removeprefix("a ") or "weapon"
    words = event.words
    if "{who}" in words and _key(event.who) == _key(event.whom):
        words = words.replace("{whom}’s", "their own").replace("{whom}", THEMSELVES)
    words = words.format(who=_name(event.who), whom=_name(event.whom), weapon=weapon, where=event.where)
    return Sentence(ending=words if words.endswith((".", "!")) else f"{words}.")


def _object(event: SeenEvent) -> str:
    return THEMSELVES if event.whom and _key(event.who) == event.whom.key else _name(event.whom)


def _key(fighter: Seen | None) -> str:
    return fighter.key if fighter else ""


def _name(fighter: Seen | None) -> str:
    return fighter.name if fighter else ""
