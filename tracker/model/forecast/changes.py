"""The changes that the forecast's What if menu offers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tracker.engine.commands import Command, SetRules, SetStatus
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
    distance: float | None = (
        None  # between the sides, wherever the fight knows none. It too holds only for the forecast
    )


@dataclass(frozen=True, slots=True)
class Submenu:
    label: str
    entries: Callable[[], list["Change | Submenu"]]  # made only when it is opened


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
        edits = (tuple(gear.equipping(game, each, name)[0] for each in copies) for name in stock.gear(game.id))
        return [Change(f"{each[0].label} for {kind}", each) for each in edits]

    return [Submenu(kind, partial(of, kind)) for kind in dict.fromkeys(each.kind for each in present)]


def _distances(game: Game) -> list[Change | Submenu]:
    return [Change(f"{game.ground.scale.words(each)} apart", distance=each) for each in _DISTANCES]


def _switches(game: Game, fight: Fight) -> list[Change | Submenu]:
    flipped = ((each, not fight.switches[each.name]) for each in game.switches)
    return [
        Change((each.on if on else each.off).removesuffix("."), (SetRules(set={each.name: on}),))
        for each, on in flipped
    ]
