"""The weapon in use: choosing it, its ammunition, reloading and jams."""

from collections.abc import Callable
from dataclasses import replace

from tracker.dice import Dice, parse
from tracker.dice.distribution import mean
from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.forms import Field
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.held_weapons import WeaponInputs
from tracker.rules.d100 import sheet_weapons
from tracker.rules.d100.halves import FULL, HALF
from tracker.rules.dark_heresy.character import abilities, switches
from tracker.rules.dark_heresy.character.names import RELOADING
from tracker.rules.dark_heresy.character.qualities import Rated
from tracker.rules.dark_heresy.character.sheet import (
    ActionContext,
    Fight,
    Fighter,
    Held,
    Scene,
    Weapon,
    bonus_of,
    missing_stat,
)
from tracker.rules.dark_heresy.rolls import checks
from tracker.rules.dark_heresy.turns import turn

UNARMED = "Unarmed"
POINT_BLANK, SHORT_RANGE = "Point blank", "Short range"
CLOSE_BANDS = (POINT_BLANK, SHORT_RANGE)
_BY_THE_BOOK = sheet_weapons.Armoury(Weapon(name=UNARMED, damage="1d5-3", qualities=("Short",)))
_BY_THE_TABLE = sheet_weapons.Armoury(Weapon(name=UNARMED, damage="1d5-2", qualities=("Short",)))
such_as = _BY_THE_BOOK.such_as  # either serves, since it leaves out bare hands


def _rules_for(fight: Fight) -> sheet_weapons.Armoury[Weapon]:
    return _BY_THE_TABLE if fight.switches[switches.UNARMED] else _BY_THE_BOOK


def armoury(fight: Fight, who: Fighter) -> list[Held]:
    return _rules_for(fight).of(who)


def find(fight: Fight, who: Fighter, name: str) -> Held | None:
    return _rules_for(fight).find(who, name)


_ARMS = WeaponInputs(lambda context, name: find(context.fight, context.actor, name))
chosen, in_use = _ARMS.chosen, _ARMS.in_use


def is_any(weapon: Weapon) -> bool:
    return True


def is_melee(weapon: Weapon) -> bool:
    return weapon.melee


def is_gun(weapon: Weapon) -> bool:
    return weapon.gun


def is_spent(fight: Fight, who: Fighter, name: str) -> bool:
    return (held := find(fight, who, name)) is not None and held.weapon.ammo == 0


def is_for_blows(fight: Fight, who: Fighter, name: str) -> bool:
    return (held := find(fight, who, name)) is not None and held.weapon.melee


def bare_hands(fight: Fight, who: Fighter) -> Held:
    return armoury(fight, who)[-1]


def seen_as(held: Held) -> str:
    """A weapon's name for the recap. Bare hands have none."""
    return "" if held.index is None else held.id


def in_hand(fight: Fight, who: Fighter) -> Held:
    return find(fight, who, who.sheet.in_hand or "") or armoury(fight, who)[0]


def take_up(scene: Scene, held: Held) -> None:
    scene.change_sheet(held.owner, in_hand=held.id)
    if held.weapon.dropped:
        held.change(scene, dropped=False)


def drop(scene: Scene, held: Held) -> None:
    """Put a weapon on the ground, where it stays until it is readied."""
    held.change(scene, dropped=True)
    scene.report("other", held.owner, what="drop", weapon=held.id)
    scene.change_sheet(held.owner, in_hand=bare_hands(scene.fight, held.owner).id)


def worth(held: Held) -> float:
    """Skill times average damage, to rank one fighter's weapons. Nothing where the sheet lacks either."""
    weapon, sheet = held.weapon, held.owner.sheet
    if weapon.damage is None:
        return 0
    damage = mean(parse(weapon.damage)) + (weapon.pen or 0)
    if weapon.melee and weapon.adds_strength:
        damage += sheet.bonus("S") or 0
    return (sheet.stats.get("WS" if weapon.melee else "BS") or 0) * damage


def _at_hand(fight: Fight, held: Held) -> tuple[bool, bool]:
    """Whether it is there to be used at all, and whether it can be used where its owner stands."""
    there = not (held.weapon.broken or held.weapon.dropped)
    return there, held.weapon.kind in ("melee", "pistol") or not fight.engaged_with(held.owner.id)


def best(fight: Fight, who: Fighter) -> Held:
    """Of the loaded weapons that can be used now, the one in hand or else the strongest. A grenade is a last resort."""

    def merit(held: Held) -> tuple[float, ...]:
        ready = (held.weapon.ammo != 0, held.index is not None, held.id == who.sheet.in_hand)
        return *_at_hand(fight, held), *ready, held.weapon.kind != "thrown", worth(held)

    return max(armoury(fight, who), key=merit)


def weapon_input(suits: Callable[[Weapon], bool], prefers: Callable[[Weapon], bool] = is_any) -> Input:
    def suited(context: ActionContext) -> list[Held]:
        return [held for held in armoury(context.fight, context.actor) if suits(held.weapon)]

    def default(context: ActionContext) -> str | None:
        def merit(held: Held) -> tuple[bool, ...]:
            there, usable_now = _at_hand(context.fight, held)
            return there, prefers(held.weapon), usable_now, held.id == context.actor.sheet.in_hand

        return sheet_weapons.best(suited(context), merit)

    return _ARMS.input(lambda held: suits(held.weapon), default, lambda context: sheet_weapons.picks(suited(context)))


def dice_of(held: Held) -> Dice | Missing:
    return parse(held.weapon.damage) if held.weapon.damage else held.missing("damage", "damage", "1d10+3")


def rating(scene: Scene, held: Held, quality: Rated) -> int | None:
    """The number after a quality, asked for if the sheet lacks it. None where the weapon has no such quality."""
    if not held.weapon.has(quality):
        return None
    return scene.need(held.owner, rating_field(held, quality), held.weapon.ratings.get(quality))


def rating_field(held: Held, quality: Rated) -> Field:
    return held.missing(f"ratings.{quality}", f"{quality} rating").field


def listed_range(held: Held) -> int | None:
    """The weapon's range in metres. For something thrown it is 3 × Strength bonus, unless the sheet gives one."""
    if held.weapon.kind != "thrown" or held.weapon.range is not None:
        return held.weapon.range
    strength: int | None = bonus_of(held.owner, "S")
    return None if strength is None else 3 * strength


def missing_range(held: Held) -> Missing:
    return missing_stat(held.owner, "S") if held.weapon.kind == "thrown" else held.missing("range", "range in metres")


def jams(weapon: Weapon, roll: int | None, burst: bool) -> bool:
    if roll is None or not weapon.gun:
        return False
    if "Reliable" in weapon.qualities:
        return roll == 100
    if "Unreliable" in weapon.qualities:
        return roll >= 91
    return roll >= (94 if burst else 96)


def _reload_time(fight: Fight, held: Held) -> int:
    return abilities.count(abilities.RELOAD, held.weapon.reload, Situation(fight, held.owner, weapon=held))


def _cost(action: str, halves: int) -> turn.Cost:
    return turn.Cost(halves, varies=lambda context: abilities.cost(context, action, halves, chosen(context)))


def _reload_halves(context: ActionContext) -> int:
    held = chosen(context)
    to_go = _reload_time(context.fight, held) - _reload_progress(context) if held else 1
    return min(max(to_go, 0), max(context.actor.sheet.turn.halves, 1))


def _reload_progress(context: ActionContext) -> int:
    under_way = context.actor.condition(RELOADING)
    return under_way.level if under_way and under_way.note == context.text("weapon") else 0


def _reload(scene: Scene, context: ActionContext) -> None:
    held, done = in_use(context), _reload_progress(context) + _reload_halves(context)
    if done < (needed := _reload_time(context.fight, held)):
        scene.give(context.actor, RELOADING, done, note=held.id)
        scene.say(f"{context.actor.name} is reloading the {held.id}: {done} of {needed} half actions.")
        return
    scene.clear(context.actor, RELOADING)
    held.change(scene, ammo=held.weapon.clip)
    scene.say(f"{context.actor.name} reloads the {held.id}.")


def _clear_jam(scene: Scene, context: ActionContext) -> None:
    held = in_use(context)
    if checks.resist(scene, "test", context.actor, "BS").passed:
        held.change(scene, jammed=False, ammo=None if held.weapon.ammo is None else 0)
        scene.report("other", context.actor, what="jam cleared", weapon=held.id)
        scene.say(f"{context.actor.name} clears the {held.id}; what was loaded is lost.")
    else:
        scene.say(f"{context.actor.name} fails to clear the {held.id}.")


def _ready(scene: Scene, context: ActionContext) -> None:
    held = in_use(context)
    take_up(scene, held)
    verb = "picks up" if held.weapon.dropped else "readies"
    scene.say(f"{context.actor.name} {'empties their hands' if held.index is None else f'{verb} the {held.id}'}.")


def _next_weapon(context: ActionContext) -> str | None:
    """What Ready offers first: a dropped weapon, or else one that is not in hand."""
    present = in_hand(context.fight, context.actor).id
    return sheet_weapons.best(
        armoury(context.fight, context.actor), lambda held: (held.weapon.dropped, held.id != present)
    )


def _no_gun(context: ActionContext) -> str | None:
    return None if chosen(context) else f"{context.actor.name} has no gun"


def _no_jam(context: ActionContext) -> str | None:
    held = chosen(context)
    return None if held and held.weapon.jammed else f"{context.actor.name} has no jammed gun"


ACTIONS = (
    turn.action(
        "Ready",
        _cost("Ready", HALF),
        "Draw or stow a weapon, or handle something.",
        _ready,
        (replace(weapon_input(is_any), default=_next_weapon),),
    ),
    turn.action(
        "Reload",
        turn.Cost(HALF, varies=_reload_halves),
        "Fill a gun. A long reload carries over from turn to turn.",
        _reload,
        (weapon_input(is_gun, prefers=lambda weapon: weapon.ammo != weapon.clip),),
        _no_gun,
    ),
    turn.action(
        "Clear Jam",
        _cost("Clear Jam", FULL),
        "A Ballistic Skill test frees the gun and empties it.",
        _clear_jam,
        (weapon_input(is_gun, prefers=lambda weapon: weapon.jammed),),
        _no_jam,
    ),
)
