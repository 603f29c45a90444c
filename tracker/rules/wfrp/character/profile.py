"""A fighter's numbers as their abilities and conditions leave them. Rules read them here, and not from the sheet."""

import re
from dataclasses import replace

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.state.abilities import spelt
from tracker.rules.d100 import body
from tracker.rules.wfrp.character.sheet import Characteristic, Fight, Fighter, Stat, Weapon, missing_stat
from tracker.rules.wfrp.character.vocabulary import ABILITIES

NATURAL_WEAPON = r"(?:claw|teeth|bite|fang|jaw|horn|tusk|hoof|hoove|talon|beak|tail|sting|tentacle)s?"
_PART_OF_THE_BODY = re.compile(rf"(?i)\b{NATURAL_WEAPON}\b")


def has(fight: Fight, who: Fighter, ability: str) -> bool:
    return ABILITIES.has(fight, who, ability) is not None


def adds(fight: Fight, who: Fighter, ability: str) -> bool:
    """Whether they have an ability whose number the sheet does not already hold."""
    found = ABILITIES.has(fight, who, ability)
    return found is not None and not found.printed


def score(fight: Fight, who: Fighter, stat: Stat, *own_terms: Part) -> Sum:
    known = who.sheet.stats.get(stat)
    base = Part(stat, known, "base", missing_stat(who, stat) if known is None else None)
    return ABILITIES.adjusted(stat, Sum((base, *own_terms)), Situation(fight, who))


def _known(total: Sum) -> int | None:
    return max(total.total, 0) if total.known else None


def number(fight: Fight, who: Fighter, stat: Stat) -> int | None:
    if not (who.abilities or who.conditions):  # as is usual
        return who.sheet.stats.get(stat)
    return _known(score(fight, who, stat))


def bonus(fight: Fight, who: Fighter, characteristic: Characteristic) -> int | None:
    """The tens of the score. A printed bonus stands in for them, and moves as they do."""
    now, printed = number(fight, who, characteristic), who.sheet.bonuses.get(characteristic)
    if now is None:
        return printed
    if printed is None:
        return now // 10
    return max(printed + now // 10 - (who.sheet.tens(characteristic) or 0), 0)


def bonus_terms(fight: Fight, who: Fighter, characteristic: Characteristic, name: str, sign: int = 1) -> list[Part]:
    """The bonus as terms of a sum: the sheet's own, then one for each ability or condition that moves its tens."""
    if (own := who.sheet.bonus(characteristic)) is None:
        return [Part(name, None, missing=missing_stat(who, characteristic))]
    terms = [Part(name, sign * own)]
    if not (who.abilities or who.conditions):
        return terms
    if not (total := score(fight, who, characteristic)).known:
        return terms
    so_far = total.parts[0].value or 0
    for part in total.parts[1:]:
        if change := max((so_far + (part.value or 0)) // 10 - so_far // 10, -own):
            terms.append(replace(part, id=f"{part.id}, {name}", wording=part.label, value=sign * change))
        if not part.off:
            so_far, own = so_far + (part.value or 0), own + change
    return terms


def movement(fight: Fight, who: Fighter) -> int | None:
    return _known(score(fight, who, "M", *([Part("Plate", -1)] if "plate" in who.sheet.layers else [])))


def armour(fight: Fight, who: Fighter, place: body.Place) -> int | None:
    worn = body.armour_on(who.sheet.protection, place)
    return None if worn is None else max(int(ABILITIES.value("armour", worn, Situation(fight, who))), 0)


def natural_armour(fight: Fight, who: Fighter) -> tuple[Part, ...]:
    """What abilities and conditions add to the armour points on the sheet, each as a term."""
    if not (who.abilities or who.conditions):
        return ()
    return ABILITIES.adjusted("armour", Sum(()), Situation(fight, who)).parts


def is_natural(fight: Fight, who: Fighter, weapon: Weapon) -> bool:
    """Whether a weapon on the sheet is one of a creature's Natural Weapons, going by its name."""
    return has(fight, who, "Natural Weapons") and _PART_OF_THE_BODY.search(weapon.name) is not None


def daily_fortune(who: Fighter) -> int | None:
    """One for each Fate point, and one for Luck. It is also asked between fights, so Luck is found by its name."""
    fate = who.sheet.stats.get("FP")
    if fate is None:
        return None
    lucky = [each for each in who.abilities if spelt(each.name) == "luck" and not each.printed]
    return fate + 1 if lucky else fate


def fortune_left(who: Fighter) -> int | None:
    return daily_fortune(who) if who.sheet.fortune is None else who.sheet.fortune
