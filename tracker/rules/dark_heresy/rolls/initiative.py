"""Who goes first."""

from tracker.engine.rolls.forms import Pick
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.time.initiative import with_average
from tracker.rules.d100 import dice
from tracker.rules.dark_heresy.character.sheet import Fighter, Scene, missing_stat
from tracker.rules.dark_heresy.rolls import fate

_AVERAGE_BONUS = 3


def roll(scene: Scene, who: Fighter) -> int:
    bonus = who.sheet.bonus("Ag")
    if fate.offer(scene, "initiative", who, "initiative", (Pick("ten", "Count the die as 10"),)) == "ten":
        fate.spend(scene, who)
        if bonus is None:
            scene.say(f"{who.name}’s Agility is unknown, so they count as average.")
        return 10 + (_AVERAGE_BONUS if bonus is None else bonus)
    adds = scene.tune("initiative", Sum(() if bonus is None else (Part("Agility", bonus),)))
    formula = "1d10 + Agility bonus" if bonus is None else ""  # a called total may then be anything
    rolled = scene.roll("initiative", who, "Initiative", dice.D10, adds=adds, formula=formula)
    return with_average(scene, rolled, missing_stat(who, "Ag"), _AVERAGE_BONUS) if bonus is None else rolled.number


def wins_tie(scene: Scene, who: Fighter, other: Fighter) -> bool:
    return dice.wins_tie(scene, who, other, who.sheet.stats.get("Ag"), other.sheet.stats.get("Ag"))
