"""The weapon in use: choosing it, its skill and damage, and whether it is in hand."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from tracker.dice import Dice, parse
from tracker.engine.forms import Field, Input, Pick
from tracker.engine.sums import Missing, Part
from tracker.engine.values import per_value, record
from tracker.errors import Refusal
from tracker.rules.gurps import names, strength
from tracker.rules.gurps.sheet import ST_BASED, Fighter, Scene, Use, Weapon, attribute_field, best_of

PUNCH = Weapon(name="Punch", grip="body", damage="thr-1", type="cr", reach="C", qualities=("No parry",))
KICK = Weapon(name="Kick", grip="body", damage="thr", type="cr", reach="C,1", qualities=("No parry",))
_SIDES = {"main hand": {"right"}, "off hand": {"left"}, "both hands": {"right", "left"}, "body": set()}


@record
class Held:
    """A weapon and where it is on its owner's sheet. A punch or a kick that the sheet does not list has no index."""

    owner: Fighter
    weapon: Weapon
    index: int | None
    id: str

    @property
    def label(self) -> str:
        return f"{self.weapon.identity}, {self.weapon.usage}" if self.weapon.usage else self.id

    @property
    def kick(self) -> bool:
        return self.weapon.unarmed and "kick" in self.label.lower()

    def missing(self, attribute: str, label: str) -> Missing:
        path, label = f"sheet.weapons.{self.index}.{attribute}", f"{self.weapon.name} {label}"
        field = Field(path, label, "text", hint="2d+1") if attribute == "damage" else Field(path, label)
        return Missing(self.owner.id, field)

    @property
    def skill(self) -> Part:
        if self.index is None:
            best = best_of(self.owner, "DX", "Karate", "Brawling", *([] if self.kick else ["Boxing"]))
            return (
                replace(best, label=f"Kick ({best.label} −2)", value=best.value and best.value - 2)
                if self.kick
                else best
            )
        listed = self.owner.sheet.level_of(self.weapon.skill) if self.weapon.skill else None
        level = listed if self.weapon.level is None else self.weapon.level
        return Part(self.weapon.skill or "Skill", level, "base", self.missing("level", "skill"))

    @property
    def off_hand(self) -> bool:
        return self.weapon.grip == "off hand" and not self.owner.sheet.has("Ambidexterity")

    @property
    def dice(self) -> Dice | Missing:
        if not self.weapon.damage:
            return self.missing("damage", "damage")
        return damage_dice(self.owner, self.weapon.damage)

    def now(self, scene: Scene) -> "Held":
        return next(each for each in armoury(scene.now(self.owner)) if each.id == self.id)


def damage_dice(who: Fighter, damage: str) -> Dice | Missing:
    if not (based := ST_BASED.fullmatch(damage)):
        return parse(damage)
    swung, st = based[1] == "sw", who.sheet.score("ST")
    if typed := who.sheet.swing if swung else who.sheet.thrust:
        dice = parse(typed)
    elif st is None:
        return Missing(who.id, attribute_field("ST"))
    else:
        dice = strength.thrust_and_swing(st)[swung]
    return Dice(dice.dice, dice.modifier + int(based[2] or 0))


def printed(dice: Dice) -> str:
    return str(dice).replace("d6", "d").replace("-", "−") if all(d.sides == 6 for d in dice.dice) else str(dice)


@per_value
def armoury(who: Fighter) -> list[Held]:
    """A weapon's first mode goes by the weapon's name alone."""
    listed = {weapon.name for weapon in who.sheet.weapons}
    bare = [(None, weapon) for weapon in (PUNCH, KICK) if weapon.name not in listed]
    held: dict[str, Held] = {}
    for index, weapon in [*enumerate(who.sheet.weapons), *bare]:
        free = name = weapon.identity
        if free in held and weapon.usage:
            free = f"{name}, {weapon.usage}"
        if free in held:
            free = next(numbered for number in count(2) if (numbered := f"{name} ({number})") not in held)
        held[free] = Held(who, weapon, index, free)
    return list(held.values())


def find(who: Fighter, weapon_id: str) -> Held | None:
    return _by_id(who).get(weapon_id)


@per_value
def _by_id(who: Fighter) -> dict[str, Held]:
    return {held.id: held for held in armoury(who)}


def chosen(use: Use, name: str = "weapon") -> Held | None:
    return find(use.actor, use.text(name))


def in_use(use: Use, name: str = "weapon") -> Held:
    if held := chosen(use, name):
        return held
    raise Refusal(f"{use.actor.name} has no weapon for this. Add one on the sheet.")


def pick(held: Held) -> Pick:
    return Pick(held.id, f"{held.label}  {state(held.weapon)}".strip())


def weapon_input(suits: Callable[[Weapon], bool]) -> Callable[[Use], Input]:
    def describe(use: Use) -> Input:
        usable = [held for held in armoury(use.actor) if suits(held.weapon)]
        last = use.actor.habit.values.get("weapon") if use.actor.habit else None
        best = max(usable, key=lambda held: (not unusable(held), held.id == last), default=None)
        return Input("weapon", "Weapon", "choice", best.id if best else None, tuple(map(pick, usable)), remembered=True)

    return describe


def state(weapon: Weapon) -> str:
    if weapon.state != "ready":
        return weapon.state
    if weapon.ammo is None:
        return "" if weapon.held_at is None else f"reach {weapon.held_at}"
    return str(weapon.ammo) if weapon.shots is None else f"{weapon.ammo}/{weapon.shots}"


@per_value
def useless_sides(who: Fighter) -> set[str]:
    parts = ("arm", "hand") if who.conditions else ()
    return {side for side in ("right", "left") if any(who.has(names.crippled(f"{side} {part}")) for part in parts)}


def sides(weapon: Weapon) -> set[str]:
    return _SIDES[weapon.grip]


def unusable(held: Held) -> str | None:
    weapon = held.weapon
    if weapon.state != "ready":
        return f"The {weapon.name} is {weapon.state}"
    if lame := sides(weapon) & useless_sides(held.owner):
        return f"{held.owner.name} cannot use their {min(lame)} hand"
    if weapon.ammo == 0 and not weapon.melee and not held.owner.own_sheet:
        return f"The {weapon.name} is empty"
    return None


def change(scene: Scene, held: Held, **changes: Any) -> None:
    """In every mode of the weapon."""
    weapons = scene.now(held.owner).sheet.weapons
    changed = (each.replace(**changes) if each.identity == held.weapon.identity else each for each in weapons)
    scene.change_sheet(held.owner, weapons=tuple(changed))


def set_ammunition(scene: Scene, held: Held, ammo: int | None) -> None:
    """Modes share a magazine when they hold the same number of shots; a rifle's butt has none."""

    def shares(weapon: Weapon) -> bool:
        return weapon.identity == held.weapon.identity and weapon.shots == held.weapon.shots and not weapon.melee

    weapons = scene.now(held.owner).sheet.weapons
    scene.change_sheet(held.owner, weapons=tuple(w.replace(ammo=ammo) if shares(w) else w for w in weapons))


def spend(scene: Scene, held: Held, shots: int) -> None:
    if held.weapon.ammo is not None:
        set_ammunition(scene, held, max(held.weapon.ammo - shots, 0))


def drop(scene: Scene, who: Fighter, hands: tuple[str, ...] = ("right", "left")) -> None:
    """Whatever these hands hold. A shield is strapped on, so it only sags."""
    sheet = scene.now(who).sheet
    weapons = tuple(
        each.replace(state="dropped") if each.state in ("ready", "unready") and sides(each) & set(hands) else each
        for each in sheet.weapons
    )
    sags = "left" in hands and sheet.shield == "ready" and has_shield(who)
    scene.change_sheet(who, weapons=weapons, shield="unready" if sags else sheet.shield)


def has_shield(who: Fighter) -> bool:
    return who.sheet.db > 0 or who.sheet.score("Block") is not None
