"""Questions about a fighter's state that many rules ask."""

from tracker.engine.sums import Part
from tracker.rules.d100 import grapple
from tracker.rules.dark_heresy import names
from tracker.rules.dark_heresy.sheet import Fight, Fighter, is_minor


def is_unaware(who: Fighter) -> bool:
    return who.has(names.SURPRISED) or who.has(names.UNAWARE)


def is_helpless(who: Fighter) -> bool:
    return who.has(names.HELPLESS) or who.has(names.UNCONSCIOUS) or who.has(names.SNARED)


def past_caring(who: Fighter) -> bool:
    """Nobody rolls for the dead, or for a minor foe who has dropped."""
    return who.status == "dead" or (is_minor(who) and not who.fighting)


def off_guard(fight: Fight, who: Fighter) -> str | None:
    """Why this fighter can do nothing in someone else's turn."""
    if not who.fighting or is_helpless(who):
        return "helpless"
    if who.has(names.STUNNED):
        return "stunned"
    if is_unaware(who):
        return "unaware"
    return "in a grapple" if grapple.opponent(fight, who) else None


def footing(who: Fighter) -> list[Part]:
    """Bad ground hampers blows and evasion alike."""
    grounds = ((names.ARDUOUS_GROUND, -30), (names.DIFFICULT_GROUND, -10))
    return [Part(name, value) for name, value in grounds if who.has(name)][:1]
