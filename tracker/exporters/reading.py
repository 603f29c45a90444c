"""What both kinds of report need from a fight's history."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.storage.fight_file import FightFile, Step

SECONDS_IN_A_ROUND = 10  # what "this round" means where there are none


def steps_back(file: FightFile) -> Iterator[tuple[float, Step, Fight, Fight]]:
    """The steps in force, last first, with the share read so far. Going this way holds two states at a time."""
    head = file.head
    for step, before, after in file.history(back_to=1):
        yield 1 - step.number / head, step, before, after


def touched(before: Fight, after: Fight) -> list[str]:
    """Fighters that a step left alone are shared between its two states."""
    return [key for key in before.fighters | after.fighters if before.fighters.get(key) is not after.fighters.get(key)]


def round_opens(unit: str, latest: int) -> int:
    return latest if unit == "round" else latest - SECONDS_IN_A_ROUND + 1
