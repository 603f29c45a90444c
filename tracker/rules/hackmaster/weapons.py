"""The weapon in use, and the dice it rolls."""

from collections.abc import Callable
from dataclasses import replace

from tracker.dice import Dice, Die
from tracker.engine.forms import Field, Input, Pick
from tracker.engine.sums import Missing
from tracker.engine.values import fold, per_value, record
from tracker.errors import Refusal
from tracker.rules.hackmaster.equipment import QUICKEST, Weapon
from tracker.rules.hackmaster.sheet import Fighter, Use, routine_of

FIST = "Fist"


@record
class Held:
    """A weapon and where it is on its owner's sheet. A fist has no index."""

    owner: Fighter
    weapon: Weapon
    index: int | None
    id: str

    def missing(self, attribute: str, label: str, hint: str = "") -> Missing:
        """A hint marks a field that takes text."""
        path = f"sheet.weapons.{self.index}.{attribute}"
        return Missing(self.owner.id, Field(path, f"{self.id} {label}", "text" if hint else "number", hint=hint))


@per_value
def armoury(who: Fighter) -> list[Held]:
    names = [weapon.name for weapon in who.sheet.weapons]
    twins = [names[: index + 1].count(name) for index, name in enumerate(names)]
    return [Held(who, w, i, w.name + f" ({twins[i]})" * (twins[i] > 1)) for i, w in enumerate(who.sheet.weapons)]


def fist(who: Fighter) -> Held:
    return Held(who, Weapon.model_construct(name=FIST, attack=who.sheet.unarmed_attack, type="crush"), None, FIST)


def usual(who: Fighter, suits: Callable[[Weapon], bool] = bool) -> Held | None:
    """The next of a monster's routine, else the last one used, else the first."""
    usable = [held for held in armoury(who) if suits(held.weapon)]
    routine = routine_of(who.sheet.routine or "")
    wanted = routine[who.sheet.blows % len(routine)] if routine else who.habit.values.get("weapon") if who.habit else ""
    return next((held for held in usable if fold(held.id) == fold(str(wanted))), None) or next(iter(usable), None)


def is_melee(weapon: Weapon) -> bool:
    return not weapon.missile


def weapon_input(suits: Callable[[Weapon], bool] = bool, with_fist: bool = False) -> Callable[[Use], Input]:
    def describe(use: Use) -> Input:
        who = use.actor
        in_melee = (
            usual(who, lambda weapon: suits(weapon) and not weapon.missile) if use.fight.engaged_with(who.id) else None
        )
        default = in_melee or usual(who, suits)
        options = [Pick(held.id, held.id) for held in armoury(who) if suits(held.weapon)] + [
            Pick(FIST, FIST)
        ] * with_fist
        chosen = default.id if default else FIST if with_fist else None
        return Input("weapon", "Weapon", "choice", chosen, tuple(options), remembered=not who.sheet.routine)

    return describe


def chosen(use: Use) -> Held | None:
    name = use.text("weapon")
    for held in armoury(use.actor):
        if held.id == name:
            return held
    return fist(use.actor) if name == FIST else None


def in_use(use: Use) -> Held:
    if held := chosen(use):
        return held
    raise Refusal(f"{use.actor.name} has no weapon for this. Add one on the sheet.")


def seconds(weapon: Weapon, speed: int | None) -> int | None:
    return speed if speed is None or weapon.missile else max(speed, QUICKEST[weapon.size])


def halved(dice: Dice) -> Dice:
    """The larger half of the dice; a lone die has half its faces."""
    if len(dice.dice) == 1:
        return replace(dice, dice=(replace(dice.dice[0], sides=max(dice.dice[0].sides // 2, 2)),))
    return replace(dice, dice=tuple(sorted(dice.dice, key=lambda die: -die.sides)[: len(dice.dice) // 2]))


def doubled(dice: Dice) -> Dice:
    return replace(dice, dice=tuple(die for die in dice.dice for _ in range(2)))


def blunted(dice: Dice) -> Dice:
    """The same dice without penetration."""
    return replace(dice, dice=tuple(Die(die.sides) for die in dice.dice))
