"""Finding a shield's Defense Bonus (DB) inside the defences that a file or a stat block gives."""

from tracker.statblocks.reading import Reading, squeezed


def _levels(reading: Reading, trait: str) -> int:
    return next((each.get("rating") or 1 for each in reading.abilities if squeezed(each["name"]) == trait), 0)


def usual_dodge(reading: Reading) -> int | None:
    """What the rules make it, with no shield and no load."""
    if (speed := reading.sheet.get("speed")) is None:
        return None
    return int(speed) + 3 + _levels(reading, "combatreflexes") + _levels(reading, "enhanceddodge")


def usual_parry(reading: Reading, skill: int | None) -> int | None:
    return None if skill is None else 3 + skill // 2 + _levels(reading, "combatreflexes")


def usual_block(reading: Reading, skill: int | None) -> int | None:
    plain = usual_parry(reading, skill)
    return None if plain is None else plain + _levels(reading, "enhancedblock")


def surplus(score: int | None, usual: int | None) -> int:
    return 0 if score is None or usual is None else max(score - usual, 0)


def take_unstated(reading: Reading, in_dodge: int, in_block: int) -> int:
    """A shield adds to both, so the DB is what both have over the rules' own figures. Gives it, or 0."""
    if db := min(in_dodge, in_block):
        reading.sheet["db"] = db
        reading.warn(f"Dodge and Block are both {db} or more over the rules’, so that is taken out as DB {db}.", "DB")
    return db
