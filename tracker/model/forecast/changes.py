"""The changes that the forecast's What if menu offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tracker.engine.commands import Command, Edit, SetRules, SetStatus
from tracker.engine.game import Game
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.forecast import what_if
from tracker.forecast.forecast import unmeasured
from tracker.model.library import gear
from tracker.statblocks import stock

_MORE, _FEWER = (1, 2, 4), (1, 2)
_DISTANCES = (5, 10, 20, 30, 50, 100, 200)


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    commands: tuple[Command, ...] = ()
    focused: bool = False  # a change of tactics, which the real fight cannot take
    distance: float | None = None  # between the sides, where the fight knows none. It too is only for the forecast
    gear: str = ""  # the stock item that its commands put on


@dataclass(frozen=True, slots=True)
class Submenu:
    label: str
    entries: Callable[[], list["Change | Submenu"]]  # made only when it is opened


def with_one_more(made: tuple[Change, ...], change: Change) -> tuple[Change, ...]:
    """A distance takes the place of an earlier one."""
    return (*(each for each in made if not (each.distance and change.distance)), change)


def offered(game: Game, fight: Fight) -> list[Change | Submenu]:
    """`fight` already holds the changes made so far."""
    present = [each for each in fight.in_order() if each.fighting and each.side != "neutral"]
    return [
        Submenu("More or fewer foes", partial(_recounts, fight)),
        Submenu("Without", lambda: [_without(each) for each in present]),
        Submenu("A weapon or armour for", partial(_wearers, game, present)),
        Submenu("A house rule", partial(_switches, game, fight)),
        *([Submenu("The sides start apart", partial(_distances, game))] if unmeasured(fight) else []),
        Change("The party focuses on one foe at a time", focused=True),
    ]


def _recounts(fight: Fight) -> list[Change | Submenu]:
    def of(kind: str, copies: list[Fighter]) -> list[Change | Submenu]:
        counts = {f"{n} more": len(copies) + n for n in _MORE}
        counts |= {f"{n} fewer": len(copies) - n for n in _FEWER if n < len(copies)}
        return [Change(f"{words} {kind}", tuple(what_if.recounted(copies, count))) for words, count in counts.items()]

    return [Submenu(kind, partial(of, kind, copies)) for kind, copies in what_if.foes_by_kind(fight).items()]


def _without(who: Fighter) -> Change:
    return Change(f"Without {who.name}", (SetStatus(who=(who.id,), status="absent"),))


def _wearers(game: Game, present: list[Fighter]) -> list[Change | Submenu]:
    def of(kind: str) -> list[Change | Submenu]:
        copies = [each for each in present if each.kind == kind]
        return [_equipping(game, copies, name) for name in stock.gear(game.id)]

    return [Submenu(kind, partial(of, kind)) for kind in dict.fromkeys(each.kind for each in present)]


def _equipping(game: Game, copies: list[Fighter], name: str) -> Change:
    edits = tuple(gear.equipping(game, each, name)[0] for each in copies)
    return Change(f"{edits[0].label} for {copies[0].kind}", edits, gear=name)


def made_again(game: Game, fight: Fight, made: Sequence[Change]) -> tuple[Change, ...]:
    """For a fight whose sheets have been filled in since. A change of gear holds whole sheets, so it is made anew."""
    again = []
    for change in made:
        wearers = [each.who[0] for each in change.commands if change.gear and isinstance(each, Edit)]
        again.append(_equipping(game, fight.find(*wearers), change.gear) if wearers else change)
        fight = what_if.changed(game, fight, again[-1].commands)
    return tuple(again)


def _distances(game: Game) -> list[Change | Submenu]:
    return [Change(f"{game.ground.scale.words(each)} apart", distance=each) for each in _DISTANCES]


def _switches(game: Game, fight: Fight) -> list[Change | Submenu]:
    flipped = ((each, not fight.switches[each.name]) for each in game.switches)
    return [
        Change((each.on if on else each.off).removesuffix("."), (SetRules(set={each.name: on}),))
        for each, on in flipped
    ]
