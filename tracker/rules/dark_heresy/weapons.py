"""The weapon in use: choosing it, its ammunition, reloading and jams."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tracker.dice import Dice, parse
from tracker.engine.forms import Field, Input, Pick
from tracker.engine.sums import Missing
from tracker.errors import Refusal
from tracker.rules.dark_heresy import switches, testing, turn
from tracker.rules.dark_heresy.names import RELOADING
from tracker.rules.dark_heresy.sheet import Fight, Fighter, Scene, Use, Weapon

_BARE_HANDS = {True: Weapon(name="Unarmed", damage="1d5-2"), False: Weapon(name="Unarmed", damage="1d5-3")}


@dataclass(frozen=True, slots=True)
class Held:
    """A weapon and where it is on its owner's sheet. Bare hands have no index."""

    owner: Fighter
    weapon: Weapon
    index: int | None
    id: str

    def missing(self, attribute: str, label: str, text: bool = False) -> Missing:
        path, label = f"sheet.weapons.{self.index}.{attribute}", f"{self.weapon.name} {label}"
        return Missing(self.owner.id, Field(path, label, "text", hint="1d10+3") if text else Field(path, label))

    @property
    def dice(self) -> Dice | Missing:
        return parse(self.weapon.damage) if self.weapon.damage else self.missing("damage", "damage", text=True)


def armoury(fight: Fight, who: Fighter) -> list[Held]:
    """Twin weapons are told apart by a number."""
    held, names = [], []
    for index, weapon in [*enumerate(who.sheet.weapons), (None, _BARE_HANDS[fight.switches[switches.UNARMED]])]:
        names.append(weapon.name)
        twins = names.count(weapon.name)
        held.append(Held(who, weapon, index, weapon.name if twins == 1 else f"{weapon.name} ({twins})"))
    return held


def weapon_input(suits: Callable[[Weapon], bool], prefers: Callable[[Weapon], bool] = bool) -> Callable[[Use], Input]:
    def describe(use: Use) -> Input:
        usable = [held for held in armoury(use.fight, use.actor) if suits(held.weapon)]
        last = use.actor.habit.values.get("weapon") if use.actor.habit else None
        in_melee = bool(use.fight.engaged_with(use.actor.id))

        def merit(held: Held) -> tuple[bool, ...]:
            usable_now = not in_melee or held.weapon.kind in ("melee", "pistol")
            return prefers(held.weapon), usable_now, held.id == last

        options = tuple(Pick(held.id, f"{held.id}  {state(held.weapon)}".strip()) for held in usable)
        return Input(
            "weapon", "Weapon", "choice", max(usable, key=merit).id if usable else None, options, remembered=True
        )

    return describe


def chosen(use: Use) -> Held | None:
    return next((held for held in armoury(use.fight, use.actor) if held.id == use.text("weapon")), None)


def in_use(use: Use) -> Held:
    if held := chosen(use):
        return held
    raise Refusal(f"{use.actor.name} has no weapon for this. Add one on the sheet.")


def state(weapon: Weapon) -> str:
    if weapon.jammed:
        return "jammed"
    if weapon.ammo is None:
        return ""
    return str(weapon.ammo) if weapon.clip is None else f"{weapon.ammo}/{weapon.clip}"


def change(scene: Scene, held: Held, **changes: Any) -> None:
    weapons = scene.now(held.owner).sheet.weapons
    changed = (weapon.replace(**changes) if i == held.index else weapon for i, weapon in enumerate(weapons))
    scene.change_sheet(held.owner, weapons=tuple(changed))


def spend_ammunition(scene: Scene, held: Held, shots: int) -> None:
    if held.weapon.ammo is not None:
        change(scene, held, ammo=max(held.weapon.ammo - shots, 0))


def jams(weapon: Weapon, roll: int | None, burst: bool) -> bool:
    if roll is None or weapon.kind in ("melee", "thrown"):
        return False
    if "Reliable" in weapon.qualities:
        return roll == 100
    return roll >= (91 if "Unreliable" in weapon.qualities else 94 if burst else 96)


def _reload_halves(use: Use) -> int:
    held = chosen(use)
    to_go = held.weapon.reload - _reload_progress(use) if held else 1
    return min(max(to_go, 0), max(use.actor.sheet.turn.halves, 1))


def _reload_progress(use: Use) -> int:
    under_way = use.actor.condition(RELOADING)
    return under_way.level if under_way and under_way.note == use.text("weapon") else 0


def _reload(scene: Scene, use: Use) -> None:
    held, done = in_use(use), _reload_progress(use) + _reload_halves(use)
    if done < held.weapon.reload:
        scene.give(use.actor, RELOADING, done, note=held.id)
        scene.say(f"{use.actor.name} is reloading the {held.id}: {done} of {held.weapon.reload} half actions.")
        return
    scene.clear(use.actor, RELOADING)
    change(scene, held, ammo=held.weapon.clip)
    scene.say(f"{use.actor.name} reloads the {held.id}.")


def _clear_jam(scene: Scene, use: Use) -> None:
    held = in_use(use)
    if testing.test(scene, "test", use.actor, "Ballistic Skill", testing.target(use.fight, use.actor, "BS")).passed:
        change(scene, held, jammed=False, ammo=None if held.weapon.ammo is None else 0)
        scene.say(f"{use.actor.name} clears the {held.id}; what was loaded is lost.")
    else:
        scene.say(f"{use.actor.name} fails to clear the {held.id}.")


def is_gun(weapon: Weapon) -> bool:
    return weapon.kind not in ("melee", "thrown")


def _no_gun(use: Use) -> str | None:
    return None if chosen(use) else f"{use.actor.name} has no gun"


def _no_jam(use: Use) -> str | None:
    held = chosen(use)
    return None if held and held.weapon.jammed else f"{use.actor.name} has no jammed gun"


ACTIONS = (
    turn.action(
        "Reload",
        turn.Cost(turn.HALF, varies=_reload_halves),
        "Fill a gun. A long reload carries over from turn to turn.",
        _reload,
        (weapon_input(is_gun, prefers=lambda weapon: weapon.ammo != weapon.clip),),
        _no_gun,
    ),
    turn.action(
        "Clear Jam",
        turn.Cost(turn.FULL),
        "A Ballistic Skill test frees the gun and empties it.",
        _clear_jam,
        (weapon_input(is_gun, prefers=lambda weapon: weapon.jammed),),
        _no_jam,
    ),
)
