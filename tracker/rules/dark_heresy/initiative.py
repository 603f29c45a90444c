"""Who goes first."""

from tracker.dice import parse
from tracker.engine.forms import Pick
from tracker.engine.sums import Part, Sum
from tracker.rules.dark_heresy import fate
from tracker.rules.dark_heresy.sheet import Fighter, Scene

_D10 = parse("1d10")


def roll(scene: Scene, who: Fighter) -> int:
    bonus = who.sheet.bonus("Ag")
    if fate.offer(scene, "initiative", who, "initiative", (Pick("ten", "Count the die as 10"),)) == "ten":
        fate.spend(scene, who)
        return 10 + (bonus or 0)
    adds = scene.tune("initiative", Sum(() if bonus is None else (Part("Agility", bonus),)))
    rolled = scene.roll("initiative", who, "Initiative", _D10, adds=adds)
    if bonus is None and rolled.faces:
        rolled.explain("Agility is unknown, so this is the die alone.")
    return rolled.number


def wins_tie(scene: Scene, who: Fighter, other: Fighter) -> bool:
    """Higher Agility, then a roll-off. Copies of one creature, and the unknown, stay in the order they came."""
    agility, theirs = who.sheet.stats.get("Ag"), other.sheet.stats.get("Ag")
    if agility is None or theirs is None or who.kind == other.kind:
        return False
    if agility != theirs:
        return agility > theirs
    with scene.within(who.id, other.id):
        for attempt in range(1, 20):
            ours, others = (
                scene.roll(f"{each.id}-{attempt}", each, "Roll-off", _D10, purpose="roll-off", unasked=True).number
                for each in (who, other)
            )
            if ours != others:
                return ours > others
    return False
