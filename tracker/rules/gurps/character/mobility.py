"""Move, Dodge and ST as they stand, after load, wounds, fatigue and posture."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from tracker.engine.rolls.sums import Part, Sum
from tracker.rules.gurps.character import abilities, holds, limbs, names, posture, strength, switches
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import Fight, Fighter, base

Change = tuple[str, Callable[[int], int]]


def reeling(who: Fighter) -> bool:
    return who.max_health is not None and 3 * (who.max_health - who.damage) < who.max_health


def tired(who: Fighter) -> bool:
    full = who.sheet.score("FP") if who.sheet.fp_lost else None
    return bool(full and 3 * (full - who.sheet.fp_lost) < full)


def exhausted(who: Fighter) -> bool:
    """Whether they are known to have no FP left."""
    left = who.sheet.fp if who.sheet.fp_lost else None
    return left is not None and left <= 0


def stunned(who: Fighter) -> bool:
    return who.first_of(names.STUNNED, names.MENTALLY_STUNNED) is not None


def half(number: int) -> int:
    return (number + 1) // 2


def step(move: int) -> int:
    return ceil(move / 10)


def weakness(who: Fighter) -> list[Part]:
    """What being tired takes off a roll against ST."""
    st = who.sheet.score("ST") or 0
    return [Part("Tired", half(st) - st)] if st > 1 and tired(who) else []


def _worked_out(value: int | None, changes: list[Change]) -> tuple[Part, ...]:
    """Apply each change in turn, and give the difference that it makes as a labelled part."""
    parts = []
    for label, change in changes:
        if value is not None and (changed := change(value)) != value:
            parts.append(Part(label, changed - value))
            value = changed
    return tuple(parts)


class _Burden(NamedTuple):
    encumbrance: int
    reeling: bool
    tired: bool
    halve_last: bool


def slowed(fight: Fight, who: Fighter, score: str) -> bool:
    """Whether reeling halves their "move" or their "dodge"."""
    return reeling(who) and not abilities.immune(fight, who, "reeling", score)


def halved_by_wounds(fight: Fight, who: Fighter) -> list[str]:
    return [score.title() for score in ("move", "dodge") if slowed(fight, who, score)]


def _burden(fight: Fight, who: Fighter, score: str) -> _Burden:
    halve_last = fight.switches[switches.HALVE_LAST]
    return _Burden(strength.encumbrance(who.sheet), slowed(fight, who, score), tired(who), halve_last)


def _changes(burden: _Burden, encumber: Callable[[int, int], int]) -> list[Change]:
    """Reeling and being tired each halve a score. A switch says whether that comes before or after encumbrance."""
    causes = {"Reeling": burden.reeling, "Tired": burden.tired}
    halvings: list[Change] = [(cause, half) for cause, applies in causes.items() if applies]
    load: Change = ("Encumbrance", lambda value: encumber(value, burden.encumbrance))
    return [load, *halvings] if burden.halve_last else [*halvings, load]


def dodge(fight: Fight, who: Fighter) -> tuple[Part, ...]:
    """Dodge after encumbrance, reeling and fatigue, but before the modifiers that every defence shares."""
    full = abilities.defence_score(fight, who, "Dodge")
    return *full, *_dodge_penalties(abilities.total(full), _burden(fight, who, "dodge"))


@lru_cache(maxsize=256)
def _dodge_penalties(full: int | None, burden: _Burden) -> tuple[Part, ...]:
    return _worked_out(full, _changes(burden, lambda score, level: max(score - level, 1)))


def move(fight: Fight, who: Fighter) -> Sum:
    full = ABILITIES.adjusted("move", Sum((base(who, "Move"),)), abilities.alone(fight, who))
    burden = _burden(fight, who, "move")
    known = full.total if full.known else None
    stopped_by = ("Stunned" if stunned(who) else holds.roots(fight, who)) if who.conditions else None
    return full.plus(*_move_penalties(known, burden, limbs.slowed(who), posture.of(who).name, stopped_by))


def _share(share: Fraction, yards: int) -> int:
    return max(int(yards * share), min(yards, 1))


@lru_cache(maxsize=256)
def _move_penalties(
    full: int | None, burden: _Burden, lame: tuple[tuple[str, Fraction], ...], stance: str, stopped_by: str | None
) -> tuple[Part, ...]:
    changes = _changes(burden, lambda yards, level: max(yards * (5 - level) // 5, min(yards, 1)))
    changes += [(cause, partial(_share, share)) for cause, share in lame]
    changes.append((stance, posture.POSTURES[stance].move))
    if stopped_by:
        changes.append((stopped_by, lambda _: 0))
    return _worked_out(full, changes)


def sprint(fight: Fight, who: Fighter, pace: int, turns: int) -> Part:
    """What running for several turns adds to Move: a fifth, or with Enhanced Move, Move again each turn."""
    for each in abilities.every(fight, who, "Enhanced Move"):
        medium = each.detail.lower()
        if "water" not in medium and "space" not in medium and ("air" in medium) == who.has(names.FLYING):
            return Part("Enhanced Move", pace * (min(turns, 2 ** min(each.rating or 1, 20)) - 1))
    return Part("Sprint", max(pace // 5, 1))


def is_sprinting(fight: Fight, who: Fighter) -> bool:
    """Whether they are on a second Move running. On the ground, that must have taken them further than their Move."""
    last, spot = who.sheet.maneuver, fight.spots.get(who.id)
    if last.name != names.MOVE or last.count < 2 or fight.ended:
        return False
    return not spot or spot.stale or spot.gone > (yards(fight, who) or 0)


def yards(fight: Fight, who: Fighter) -> int | None:
    total = move(fight, who)
    return total.total if total.known else None


def retreat(fight: Fight, who: Fighter) -> int:
    """The yards that a retreat may cover: a tenth of Move, rounded down, and at least one."""
    return 1 if (who.sheet.score("Move") or 0) < 20 else max((yards(fight, who) or 0) // 10, 1)


def half_move(fight: Fight, who: Fighter) -> str:
    full = yards(fight, who)
    return "half Move" if full is None else f"{half(full)} yd"
