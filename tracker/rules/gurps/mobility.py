"""Move and Dodge as they stand, after load, wounds, fatigue and posture."""

from collections.abc import Callable

from tracker.engine.sums import Part, Sum
from tracker.rules.gurps import names, posture, strength, switches
from tracker.rules.gurps.sheet import Fight, Fighter, base

Change = tuple[str, Callable[[int], int]]


def reeling(who: Fighter) -> bool:
    return who.health is not None and who.max_health is not None and 3 * who.health < who.max_health


def tired(who: Fighter) -> bool:
    return who.sheet.fp is not None and 3 * who.sheet.fp < (who.sheet.score("FP") or 0)


def stunned(who: Fighter) -> bool:
    return who.has(names.STUNNED) or who.has(names.MENTALLY_STUNNED)


def half(number: int) -> int:
    return (number + 1) // 2


def _worked_out(first: Part, changes: list[Change]) -> tuple[Part, ...]:
    """Each change in turn, as the labelled difference that it makes."""
    parts, value = [first], first.value
    for label, change in changes:
        if value is not None and (changed := change(value)) != value:
            parts.append(Part(label, changed - value))
            value = changed
    return tuple(parts)


def _burdens(fight: Fight, who: Fighter, load: Callable[[int], int]) -> list[Change]:
    halvings: list[Change] = [(name, half) for name, on in (("Reeling", reeling(who)), ("Tired", tired(who))) if on]
    loaded: list[Change] = [("Encumbrance", load)]
    return loaded + halvings if fight.switches[switches.HALVE_LAST] else halvings + loaded


def dodge(fight: Fight, who: Fighter) -> tuple[Part, ...]:
    """Before the modifiers that every defence shares."""
    level = strength.encumbrance(who.sheet)
    return _worked_out(base(who, "Dodge"), _burdens(fight, who, lambda score: max(score - level, 1)))


def move(fight: Fight, who: Fighter) -> Sum:
    level, stance = strength.encumbrance(who.sheet), posture.of(who)
    changes = _burdens(fight, who, lambda yards: max(yards * (5 - level) // 5, min(yards, 1)))
    changes.append((stance.name, stance.move))
    if stunned(who):
        changes.append(("Stunned", lambda _: 0))
    return Sum(_worked_out(base(who, "Move"), changes))


def yards(fight: Fight, who: Fighter) -> int | None:
    total = move(fight, who)
    return total.total if total.known else None


def step(fight: Fight, who: Fighter) -> int:
    return max(((yards(fight, who) or 0) + 9) // 10, 1)


def half_move(fight: Fight, who: Fighter) -> str:
    full = yards(fight, who)
    return "half Move" if full is None else f"{half(full)} yd"
