"""The weapon in use: choosing it, firing it, and what can go wrong."""

from collections.abc import Callable

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.sums import Part
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.held_weapons import WeaponInputs
from tracker.rules.d100 import sheet_weapons
from tracker.rules.d100.halves import HALF, on_turn
from tracker.rules.wfrp.character import profile, states, switches
from tracker.rules.wfrp.character.sheet import (
    FIRE_MODES,
    UNLISTED_WEAPONS,
    ActionContext,
    Fight,
    Fighter,
    FireMode,
    Held,
    Scene,
    Weapon,
)
from tracker.rules.wfrp.character.vocabulary import ABILITIES
from tracker.rules.wfrp.harm import criticals, damage, wounds
from tracker.rules.wfrp.rolls.checks import Result

_BARE_HANDS = Weapon(name="Unarmed", damage=-4)
_BURST_JAMS_ON, _TEMPERAMENTAL_JAMS_ON, _NEVER = 94, 96, 101
_EXPERIMENTAL_BLAST = 7

_AVERAGE_DIE, _BETTER_OF_TWO_DICE = 5.5, 7.15

_ARMOURY = sheet_weapons.Armoury(_BARE_HANDS)
armoury, find = _ARMOURY.of, _ARMOURY.find
_ARMS = WeaponInputs(lambda context, name: find(context.actor, name))
chosen, in_use = _ARMS.chosen, _ARMS.in_use


def carried(who: Fighter) -> list[Held]:
    """The weapons on the sheet. `armoury` is these and then bare hands."""
    return armoury(who)[:-1]


def has_mode(*modes: str) -> Callable[[Fight, Fighter], bool]:
    """Whether a gun with one of these fire modes is in the fight. Anyone's counts, so that no button moves.

    The gun that is supposed for a foe with only a name does not crowd the buttons of those whose weapons are known.
    """

    def anyone_has(fight: Fight, _: Fighter) -> bool:
        everyone = fight.fighters.values()
        known = [who for who in everyone if who.own_sheet or who.sheet.weapons != UNLISTED_WEAPONS]
        return any(mode in gun.modes for who in known or everyone for gun in who.sheet.weapons for mode in modes)

    return anyone_has


def bare_hands(who: Fighter) -> Held:
    return armoury(who)[-1]


def is_spent(fight: Fight, who: Fighter, weapon: str) -> bool:
    return (held := find(who, weapon)) is not None and held.weapon.ammo == 0


def is_for_blows(fight: Fight, who: Fighter, weapon: str) -> bool:
    return (held := find(who, weapon)) is not None and held.weapon.melee


def wielded(who: Fighter) -> list[Held]:
    """The weapons in hand, the main hand's first."""
    return sorted(_ARMOURY.such_as(who, lambda weapon: weapon.in_hand), key=lambda each: each.weapon.hand != "main")


def worth(fight: Fight, held: Held) -> float:
    """Skill times average damage, to rank one fighter's weapons. Nothing where the sheet lacks either."""
    weapon = held.weapon
    if weapon.damage is None:
        return 0
    die = _BETTER_OF_TWO_DICE if weapon.has("Impact") else _AVERAGE_DIE
    skill = profile.number(fight, held.owner, "WS" if weapon.melee else "BS") or 0
    return (skill / 2 if weapon.untrained else skill) * max(die + damage.adds(fight, held).total, 0)


def _merit(fight: Fight, held: Held) -> tuple[bool, ...]:
    """A sort key for how likely a weapon is to be used next, with the weightiest reason first."""
    who, weapon = held.owner, held.weapon
    usable = weapon.kind in ("melee", "pistol") or not fight.engaged_with(who.id)
    real = held.index is not None and not weapon.broken and "Shield" not in weapon.qualities
    last = who.habit is not None and held.id == who.habit.values.get("weapon")
    return usable, real, weapon.in_hand, last, weapon.hand == "main"


def best(fight: Fight, who: Fighter) -> Held:
    """The likeliest loaded weapon; of two that are as likely, the stronger."""
    return max(armoury(who), key=lambda held: (held.weapon.ammo != 0, *_merit(fight, held), worth(fight, held)))


def weapon_input(suits: Callable[[Weapon], bool], prefers: Callable[[Weapon], bool] = bool) -> Input:
    def suited(context: ActionContext) -> list[Held]:
        return [held for held in armoury(context.actor) if suits(held.weapon)]

    def default(context: ActionContext) -> str | None:
        return sheet_weapons.best(suited(context), lambda held: (prefers(held.weapon), *_merit(context.fight, held)))

    return _ARMS.input(lambda held: suits(held.weapon), default, lambda context: sheet_weapons.picks(suited(context)))


def draw(scene: Scene, held: Held) -> None:
    """A stowed weapon that is used anyway takes the place of whatever was in the main hand, at the cost of a Ready."""
    if held.weapon.hand != "stowed":
        return
    for other in wielded(scene.now(held.owner)):
        if other.weapon.hand == "main":
            other.change(scene, hand="stowed")
    held.change(scene, hand="main")
    who = scene.now(held.owner)
    if states.can_use(scene.fight, who, "Quick Draw"):
        states.use_talent(scene, who, "Quick Draw")
    elif on_turn(scene.fight, who) and not scene.fight.ended:
        states.change_turn(scene, who, halves=max(who.sheet.turn.halves - HALF, 0))
    scene.say(f"{who.name} draws the {held.id}.")


def not_to_hand(fight: Fight, held: Held) -> str | None:
    who = held.owner
    if held.weapon.hand == "stowed" and not (who.own_sheet or states.can_use(fight, who, "Quick Draw")):
        return f"The {held.id} is stowed: Ready it first"
    return held.unusable


def has_modes(fight: Fight, weapon: Weapon) -> bool:
    return fight.switches[switches.FIRE_MODES] and not weapon.melee and len(weapon.modes) > 1


def rate(weapon: Weapon, mode: FireMode) -> int:
    return {"single": 1, "semi": weapon.semi, "full": weapon.full}[mode]


def cannot_fire(fight: Fight, held: Held, mode: FireMode, any_setting: bool = False) -> str | None:
    """Why the weapon cannot fire in this mode. A player's ammunition and setting are theirs to count."""
    who, weapon = held.owner, held.weapon
    if mode != "single" and not fight.switches[switches.FIRE_MODES]:
        return "Fire modes are switched off"
    if reason := not_to_hand(fight, held):
        return reason
    if weapon.kind != "pistol" and fight.engaged_with(who.id):
        return "Only pistols can be fired in melee"
    if who.own_sheet:
        return None
    if weapon.setting != mode and fight.switches[switches.FIRE_MODES] and not any_setting:
        return f"The {held.id} is set to {FIRE_MODES[weapon.setting].lower()}"
    if weapon.ammo is not None and weapon.ammo < rate(weapon, mode):
        return f"A burst needs {rate(weapon, mode)} rounds, and the {held.id} has {weapon.ammo}"
    return None


def reload_time(fight: Fight, held: Held) -> int:
    """The half actions that a reload takes. Rapid Reload does not help in a turn when it changed a fire mode."""
    who = held.owner
    spent_on_setting = who.sheet.turn.free_switch and not states.can_use(fight, who, "Rapid Reload")
    situation = Situation(fight, who, None, held, ("changed setting",) if spent_on_setting else ())
    return max(int(ABILITIES.value("reload", held.weapon.reload, situation)), 0)


def discharge(scene: Scene, held: Held, mode: FireMode) -> None:
    held.spend(scene, rate(held.weapon, mode))
    if held.weapon.clip == 1 and held.weapon.kind != "thrown" and not reload_time(scene.fight, held):
        held.change(scene, ammo=1)
        states.use_talent(scene, held.owner, "Rapid Reload")


def jams_on(weapon: Weapon, mode: FireMode) -> int:
    if weapon.melee:
        return _NEVER
    if mode != "single":
        return _BURST_JAMS_ON
    return _TEMPERAMENTAL_JAMS_ON if weapon.has("Unreliable") or weapon.has("Experimental") else _NEVER


def misfires(scene: Scene, held: Held, mode: FireMode, result: Result, attempt: str) -> bool:
    weapon, roll = held.weapon, result.roll or 0
    if roll < jams_on(weapon, mode):
        return False
    explodes = roll >= 99 if weapon.has("Experimental") else roll == 100 and weapon.has("Unreliable")
    fault = "explodes" if explodes else "jams"
    result.explain(f"The gun {fault}: a miss.")
    scene.report("other", held.owner, what=fault, weapon=weapon.name)
    scene.say(f"{attempt}, and the {held.id} {fault}.")
    held.change(scene, jammed=not explodes, broken=explodes)
    if explodes:
        blast = Part("Explosion", _EXPERIMENTAL_BLAST) if weapon.has("Experimental") else damage.weapon_damage(held)
        with scene.within("explosion"):
            place = criticals.LOCATIONS.of_attack(scene, held.owner, None).place
            raw = damage.roll(scene, damage.Source(held.owner, (blast,)))
            wounds.land(scene, held.owner, wounds.Blow(raw, place, cause="explosion"))
    return True
