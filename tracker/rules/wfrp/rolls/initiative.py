"""Who goes first."""

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.forms import Pick
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.time.initiative import with_average
from tracker.rules.d100 import dice
from tracker.rules.wfrp.character import profile
from tracker.rules.wfrp.character.sheet import Fighter, Scene, missing_stat
from tracker.rules.wfrp.character.vocabulary import ABILITIES
from tracker.rules.wfrp.rolls import checks, fortune

_AVERAGE_AGILITY = 30


def roll(scene: Scene, who: Fighter) -> int:
    agility = profile.number(scene.fight, who, "Ag")
    lucky = fortune.offer(scene, "initiative", who, "initiative", Pick("bonus", "+1d10"))
    parts = () if agility is None else (Part("Agility", agility), *checks.encumbrance(who, "Ag"))
    adds = ABILITIES.adjusted("initiative", Sum(parts), Situation(scene.fight, who))
    formula = "1d10 + Agility" if agility is None else ""  # a called total may then be anything
    rolled = scene.roll("initiative", who, "Initiative", dice.D10, adds=scene.tune("initiative", adds), formula=formula)
    total = rolled.number
    if agility is None:
        average = _AVERAGE_AGILITY + Sum(tuple(checks.encumbrance(who, "Ag"))).total
        total = with_average(scene, rolled, missing_stat(who, "Ag"), average)
    luck = scene.roll("fortune", who, "Fortune", dice.D10, purpose="initiative").number if lucky else 0
    return total + luck


def wins_tie(scene: Scene, who: Fighter, other: Fighter) -> bool:
    return dice.wins_tie(scene, who, other, _agility(scene, who), _agility(scene, other))


def _agility(scene: Scene, who: Fighter) -> int | None:
    """After the weight of their armour."""
    agility = profile.score(scene.fight, who, "Ag", *checks.encumbrance(who, "Ag"))
    return agility.total if agility.known else None
