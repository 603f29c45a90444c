"""Exact chances for one die."""

from functools import cache

from tracker.dice.notation import Die
from tracker.dice.rolling import continues_on

_NEGLIGIBLE = 1e-9


@cache
def outcomes(die: Die) -> tuple[tuple[int, int, float], ...]:
    """Each first face and value with its chance. A penetrating die is followed until the rest is negligible."""
    found = [(face, face, 1 / die.sides) for face in range(1, die.sides + (not die.penetrating))]
    so_far, chance, sides = die.sides, 1 / die.sides, continues_on(die)
    while die.penetrating and chance > _NEGLIGIBLE:
        chance /= sides
        found += [(die.sides, so_far + face - 1, chance) for face in range(1, sides)]
        so_far += sides - 1
    return tuple(found)
