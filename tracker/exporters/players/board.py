"""What the player screen shows: the allowed view of the fight as it is saved, which no draft has touched."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from tracker.engine.commands import Next
from tracker.engine.game import Game
from tracker.engine.rolls.answers import Answers
from tracker.engine.ruleset.views import Tone
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Side
from tracker.engine.state.words import plain
from tracker.engine.steps.resolve import Done, resolve
from tracker.engine.steps.roster import places
from tracker.exporters.players import recap
from tracker.exporters.players.allowed import PlayerFilter
from tracker.exporters.players.seen import Seen
from tracker.exporters.sketch import Sketch
from tracker.storage.fights.fight_file import FightFile

_FURTHEST_BACK = 200
_TONES: dict[str, Tone] = {"unhurt": "good", "hurt": "warn", "badly hurt": "fire", "gravely hurt": "bad"}


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    side: Side
    health: str
    tone: Tone
    conditions: tuple[tuple[str, Tone], ...]
    second: str  # when one of the party next acts, where time runs in seconds
    out: bool
    up: bool
    next: bool
    several: bool = False  # it stands for more than one fighter


@dataclass(frozen=True, slots=True)
class Board:
    clock: str
    verdict: str = ""
    places: tuple[Place, ...] = ()
    last_event: str = ""
    ground: Sketch | None = None

    @property
    def up(self) -> str:
        return ", ".join(place.name for place in self.places if place.up)

    @property
    def several_up(self) -> bool:
        up = [place for place in self.places if place.up]
        return len(up) > 1 or any(place.several for place in up)

    @property
    def next(self) -> str:
        return ", ".join(place.name for place in self.places if place.next)


def board(file: FightFile, own_words: bool = False, with_ground: bool = False, with_picture: bool = False) -> Board:
    game, fight = file.game, file.fight
    lens = PlayerFilter(game, fight, own_words)
    seen = {each.key: each for each in lens.everyone(fight)}
    if (on_show := _turn_on_show(file, seen)) is not fight:
        seen = {key: _timed_as(each, lens.see(on_show.fighters.get(key))) for key, each in seen.items()}
    time = on_show.time
    going = time.now > 0 and not fight.ended
    up = set(time.active) if going else set()
    coming = _coming(game, fight, seen, up) if going else set()
    states = {key: lens.own_states(fight, key) for key, each in seen.items() if each.side == "party" and going}
    shown = [
        _place(members, up, coming, time.now if game.clock.has_timeline and going else None, states)
        for place in places(fight, fight.in_order())
        if (members := [seen[each.id] for each in place if each.id in seen])
    ]
    shown.sort(key=lambda place: place.out)
    ground = lens.ground(fight, up, with_picture) if with_ground else None
    if fight.ended:
        return Board("Fight over", lens.verdict(fight), tuple(shown), ground=ground)
    last_event = recap.last_event(file, own_words) if going else ""
    return Board(game.clock.heading(time.now), "", tuple(shown), last_event, ground)


def _turn_on_show(file: FightFile, seen: dict[str, Seen]) -> Fight:
    """While someone hidden is up the screen stays on the turn before, since a gap would give them away."""

    def gives_away(fight: Fight) -> bool:
        return bool(fight.active()) and not any(each in seen for each in fight.time.active)

    if not gives_away(file.fight):
        return file.fight
    earlier = (before for _, before, _ in islice(file.history(back_to=1), _FURTHEST_BACK) if before.started)
    nobody_up = file.fight.replace(time=file.fight.time.replace(active=()))
    return next((each for each in earlier if not gives_away(each)), nobody_up)


def _timed_as(now: Seen, then: Seen | None) -> Seen:
    """While the clock on the screen stands still, so do its timers."""
    lasted = {each.name: each.lasts for each in then.conditions} if then else {}
    timed = (replace(each, lasts=lasted.get(each.name, each.lasts)) for each in now.conditions)
    return replace(now, conditions=tuple(timed))


def _coming(game: Game, fight: Fight, seen: dict[str, Seen], up: set[str]) -> set[str]:
    if game.clock.has_timeline:
        waiting = (f for f in fight.in_order() if f.id in seen and f.id not in up and f.fighting and f.initiative)
        first = next(waiting, None)
        return {each.id for each in fight.place_of(first)} if first else set()
    without = {key: each if key in seen else each.replace(status="absent") for key, each in fight.fighters.items()}
    outcome = resolve(game, fight.replace(fighters=without), Next(), Answers())
    return set(outcome.fight.time.active) - up if isinstance(outcome, Done) else set()


def _place(
    members: list[Seen], up: set[str], coming: set[str], count: int | None, states: dict[str, list[str]]
) -> Place:
    standing = [each for each in members if each.status == "fighting"]
    first, keys = (standing or members)[0], {each.key for each in standing}
    chips: Counter[tuple[str, Tone]] = Counter(
        (" · ".join(filter(None, [condition.label, condition.lasts])), condition.tone)
        for each in standing or members
        if each.status in ("fighting", "down")
        for condition in each.conditions
    )
    chips.update((state, "info") for each in standing for state in states.get(each.key, ()))
    alike = len({each.looks for each in standing}) == 1
    return Place(
        name=_title(standing or members),
        side=first.side,
        health=_health(standing) if standing else first.status,
        tone=_TONES[first.looks] if alike else "warn" if standing else "plain",
        conditions=tuple((text + (f" × {n}" if n > 1 else ""), tone) for (text, tone), n in chips.items()),
        second=f"next at {first.initiative}" if count and standing and (first.initiative or 0) > count else "",
        out=not standing,
        several=len(standing or members) > 1,
        up=bool(keys & up),
        next=bool(keys & coming) and not keys & up,
    )


def _title(members: list[Seen]) -> str:
    """From the names on show: the group's own name may be one that an alias hides."""
    stems = {re.sub(r" \d+$", "", each.name) for each in members}
    if len(members) > 1 and len(stems) == 1:
        return f"{stems.pop()} × {len(members)}"
    return ", ".join(each.name for each in members)


def _health(standing: list[Seen]) -> str:
    if len(standing) == 1 and standing[0].health is not None:
        numbers = f"{plain(standing[0].health)}/{standing[0].max_health}"
        return ", ".join(filter(None, [numbers, standing[0].lasting_harm]))
    looks = Counter(each.looks for each in standing)
    return next(iter(looks)) if len(looks) == 1 else ", ".join(f"{looks[w]} {w}" for w in _TONES if w in looks)
