"""The weapon in use: choosing it, its skill and damage, and whether it is in hand."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from tracker.dice import Dice, parse
from tracker.dice.distribution import mean
from tracker.engine.rolls.forms import Pick
from tracker.engine.rolls.sums import Missing, Part
from tracker.engine.ruleset import held_weapons
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.views import Shortcut
from tracker.engine.state.values import fold
from tracker.rules.gurps.character import names, strength
from tracker.rules.gurps.character.sheet import (
    ST_BASED,
    UNLISTED_WEAPONS,
    WOUNDING,
    Fight,
    Fighter,
    Grip,
    Scene,
    Weapon,
    attribute_field,
    base,
    best_of,
)
from tracker.rules.gurps.rolls import success_rolls

PUNCH = Weapon(name="Punch", grip="body", damage="thr-1", type="cr", reach="C", qualities=("No parry",))
KICK = Weapon(name="Kick", grip="body", damage="thr", type="cr", reach="C,1", qualities=("No parry",))
_STAND_INS = {each.name: "their weapon" if each.melee else "their gun" for each in UNLISTED_WEAPONS}
SIDES = {"main hand": {"right"}, "off hand": {"left"}, "both hands": {"right", "left"}, "body": set()}
_NAMING = attrgetter("name", "grip", "usage")  # all that goes into an id
_SIDE_LOST = {names.crippled(f"{side} {part}"): side for side in ("right", "left") for part in ("arm", "hand")}

_PELLETS_THAT_HIT = 3  # at a usual margin
_SHIELD = re.compile(r"shield|buckler|cloak", re.IGNORECASE)


class Held(held_weapons.Held[Weapon]):
    __slots__ = ()
    owner: Fighter

    @property
    def label(self) -> str:
        return _label(self.weapon, self.id)

    @property
    def in_words(self) -> str:
        return _STAND_INS.get(self.weapon.name) or f"the {self.weapon.name}"

    @property
    def seen(self) -> str:
        """Its name for the recap. A stand-in for an unknown weapon has none."""
        return "" if self.weapon.name in _STAND_INS else self.weapon.name

    @property
    def kick(self) -> bool:
        return self.weapon.unarmed and "kick" in self.label.lower()

    @property
    def skill(self) -> Part:
        if self.index is None:
            best = best_of(self.owner, "DX", "Karate", "Brawling", *([] if self.kick else ["Boxing"]))
            if self.kick:
                return Part(f"Kick ({best.label} −2)", best.value and best.value - 2, "base", best.missing)
            return best
        level = self.weapon.level
        if level is None and self.weapon.skill:
            level = self.owner.sheet.level_of(self.weapon.skill)
        missing = self.missing("level", "skill") if level is None else None
        return Part(self.weapon.skill or "Skill", level, "base", missing)

    @property
    def off_hand(self) -> bool:
        return self.weapon.grip == "off hand"

    @property
    def dice(self) -> Dice | Missing:
        if not self.weapon.damage:
            return self.missing("damage", "damage", "2d+1")
        return damage_dice(self.owner, self.weapon.damage)

    def now(self, scene: Scene) -> "Held":
        held = find(scene.now(self.owner), self.id)
        assert held  # only the GM's edits add or rename weapons
        return held


class _Unlisted(Held):
    __slots__ = ()

    @property
    def skill(self) -> Part:
        level = self.weapon.level
        return Part(self.weapon.skill, level, "base", base(self.owner, "DX").missing if level is None else None)

    @property
    def seen(self) -> str:
        return ""

    def now(self, scene: Scene) -> Held:
        return self.of(scene.now(self.owner))


def unlisted(who: Fighter, weapon: Weapon, skill: Part) -> Held:
    """An attack that is on no weapon list, such as a grapple or a spell. A skill that is not known asks for DX."""
    return _Unlisted(who, weapon.replace(skill=skill.label, level=skill.value), None, weapon.name)


def damage_dice(who: Fighter, damage: str) -> Dice | Missing:
    sheet = who.sheet
    return _dice(damage, sheet.thrust, sheet.swing, sheet.score("ST")) or Missing(who.id, attribute_field("ST"))


@lru_cache(maxsize=256)
def _dice(damage: str, thrust: str | None, swing: str | None, st: int | None) -> Dice | None:
    if not (based := ST_BASED.fullmatch(damage)):
        return parse(damage)
    if typed := swing if based[1] == "sw" else thrust:
        dice = parse(typed)
    elif st is None:
        return None
    else:
        thrust_dice, swing_dice = strength.thrust_and_swing(st)
        dice = swing_dice if based[1] == "sw" else thrust_dice
    return Dice(dice.dice, dice.modifier + int(based[2] or 0))


def printed(dice: Dice) -> str:
    return str(dice).replace("d6", "d").replace("-", "−") if all(d.sides == 6 for d in dice.dice) else str(dice)


def _label(weapon: Weapon, weapon_id: str) -> str:
    return f"{weapon.identity}, {weapon.usage}" if weapon.usage else weapon_id


@lru_cache(maxsize=256)  # every shot changes a fighter's weapons, but not what they are called
def _ids(namings: tuple[tuple[str, Grip, str], ...]) -> tuple[tuple[str, ...], tuple[Weapon, ...]]:
    """An id for each entry and then for the punch and the kick; and whichever of those two the sheet does not list.

    The id is the weapon's name for its first mode, and the name with the usage for any other.
    """
    listed = [Weapon.unchecked(name=name, grip=grip, usage=usage) for name, grip, usage in namings]
    bare = tuple(each for each in (PUNCH, KICK) if all(each.name != other.name for other in listed))
    ids: list[str] = []
    for weapon in (*listed, *bare):
        by_usage = _label(weapon, weapon.identity)
        ids.append(by_usage if weapon.identity in ids and by_usage not in ids else weapon.identity)
    return held_weapons.told_apart(tuple(ids)), bare


def armoury(who: Fighter, suits: Callable[[Weapon], bool] = bool) -> list[Held]:
    weapons = who.sheet.weapons
    ids, bare = _ids(tuple(map(_NAMING, weapons)))
    return [
        Held(who, weapon, index if index < len(weapons) else None, ids[index])
        for index, weapon in enumerate(weapons + bare)
        if suits(weapon)
    ]


def find(who: Fighter, weapon_id: str) -> Held | None:
    weapons = who.sheet.weapons
    ids, bare = _ids(tuple(map(_NAMING, weapons)))
    if weapon_id not in ids:
        return None
    index = ids.index(weapon_id)
    return Held(who, (weapons + bare)[index], index if index < len(weapons) else None, weapon_id)


_ARMS = held_weapons.WeaponInputs(lambda context, weapon_id: find(context.actor, weapon_id))
chosen, in_use = _ARMS.chosen, _ARMS.in_use


def picks(among: Iterable[Held]) -> tuple[Pick, ...]:
    return tuple(Pick(held.id, f"{held.label}  {state(held.weapon)}".strip()) for held in among)


def worth(held: Held) -> float:
    """The chance to hit times the average wound, to rank one fighter's weapons. Nothing where either is unknown."""
    skill, dice, weapon = held.skill.value, held.dice, held.weapon
    if skill is None or not isinstance(dice, Dice):
        return 0
    least = 0.1 if weapon.type == "cr" else 1
    times = weapon.times * min(weapon.pellets, _PELLETS_THAT_HIT)
    return success_rolls.chance(skill) * max(mean(dice), least) * times * WOUNDING.get(weapon.type or "cr", 1)


def best(who: Fighter) -> Held:
    """The strongest weapon that will serve now. What is thrown away, or meant for defence, is a last resort."""

    def merit(held: Held) -> tuple[float, ...]:
        weapon, listed = held.weapon, held.index is not None
        if listed and not weapon.damage and held.index != 0:
            return (-1,)  # nobody turns to a weapon of which nothing is known
        last_resort = "thrown" in weapon.kind or bool(_SHIELD.search(weapon.name))
        # On paper a punch can beat a knife, but few with a knife in hand would throw one.
        rating = 0 if not listed else worth(held) / 2 if weapon.unarmed else worth(held)
        return _serves(held), listed, not last_resort, not _is_a_brawlers_last_resort(held), rating

    return max(armoury(who), key=merit)


def best_attack(fight: Fight, who: Fighter) -> Shortcut:
    return Shortcut(names.ATTACK, (("weapon", best(who).id),))


def is_empty(fight: Fight, who: Fighter, weapon_id: str) -> bool:
    held = find(who, weapon_id)
    return held is not None and held.weapon.empty


def is_for_blows(fight: Fight, who: Fighter, weapon_id: str) -> bool:
    held = find(who, weapon_id)
    return held is not None and held.weapon.melee


def ready_for_melee(who: Fighter) -> list[Held]:
    return [held for held in armoury(who) if held.weapon.melee and not unusable(held)]


def _is_a_brawlers_last_resort(held: Held) -> bool:
    """Character files list a blunt bite and a kick for everyone. A missed kick risks a fall."""
    return held.weapon.type == "cr" and fold(held.weapon.name) in ("bite", "kick")


def _stands_in_for(other: Weapon, usual: Weapon) -> bool:
    """Whether `other` can replace the usual weapon: its damage is known, and it is no punch in place of a shot."""
    return bool(other.damage) and (usual.melee or not other.unarmed)


def _serves(held: Held) -> bool:
    return not unusable(held) and not held.weapon.empty


def usual(who: Fighter, suits: Callable[[Weapon], bool] = bool) -> str | None:
    """The id of the last one used if it will serve, else of the first that will, with fists and shields last."""

    def is_makeshift(held: Held) -> bool:
        return held.weapon.unarmed or bool(_SHIELD.search(held.weapon.name))

    suited = sorted(armoury(who, suits), key=is_makeshift)
    last = who.habit.values.get("weapon") if who.habit else None
    likely = [held for held in suited if held.id == last] + suited
    if likely and not _serves(likely[0]):
        likely[:0] = [held for held in likely if _stands_in_for(held.weapon, likely[0].weapon) and _serves(held)]
    return likely[0].id if likely else None


def best_shot(who: Fighter, yards: float) -> Held | None:
    """The strongest loaded weapon that carries this far. Nothing is thrown away unasked."""

    def carries(weapon: Weapon) -> bool:
        shoots = not weapon.melee and "thrown" not in weapon.kind and bool(weapon.damage)
        return shoots and yards <= (weapon.max_range or yards)

    return max(filter(_serves, armoury(who, carries)), key=worth, default=None)


def weapon_input(suits: Callable[[Weapon], bool] = bool) -> Input:
    return _ARMS.input(
        lambda held: suits(held.weapon),
        lambda context: usual(context.actor, suits),
        lambda context: picks(armoury(context.actor, suits)),
    )


def state(weapon: Weapon) -> str:
    if weapon.state != "ready":
        return weapon.state
    if weapon.ammo is None:
        return "" if weapon.held_at is None else f"reach {weapon.held_at}"
    return str(weapon.ammo) if weapon.shots is None else f"{weapon.ammo}/{weapon.shots}"


def changes(before: tuple[Weapon, ...], after: tuple[Weapon, ...]) -> list[str]:
    """A few words for each weapon whose state or ammunition changed, once for all its modes."""
    found, pairs = [], list(zip(before, after, strict=False))
    # What was never in hand is no news beside what fell from it.
    let_go = any(now.state == "dropped" != was.state for was, now in pairs)
    for was, now in pairs:
        if was is now or was.name != now.name:
            continue
        if None not in (was.ammo, now.ammo) and was.ammo != now.ammo:
            found.append(f"{now.name} {was.ammo} → {now.ammo}" + ("" if was.state == now.state else f", {now.state}"))
        elif state(was) != state(now) and not (let_go and now.state == "stowed"):
            found.append(f"{now.name} {state(now) or 'ready'}")
    return list(dict.fromkeys(found))


def useless_sides(who: Fighter) -> set[str]:
    """The hands that are crippled, or busy holding someone."""
    return {_SIDE_LOST[each.name] for each in who.conditions if each.name in _SIDE_LOST}.union(who.sheet.hold.sides)


def unusable(held: Held) -> str | None:
    weapon = held.weapon
    if weapon.state != "ready":
        return f"The {weapon.name} is {weapon.state}"
    if held.owner.conditions and (lame := SIDES[weapon.grip] & useless_sides(held.owner)):
        return f"{held.owner.name} cannot use their {min(lame)} hand"
    if weapon.empty and not held.owner.own_sheet:
        return f"The {weapon.name} is empty"
    return None


def change(scene: Scene, held: Held, **changes: Any) -> None:
    """Change every mode of the weapon."""
    weapons = scene.now(held.owner).sheet.weapons
    changed = (each.replace(**changes) if each.identity == held.weapon.identity else each for each in weapons)
    scene.change_sheet(held.owner, weapons=tuple(changed))


def set_ammunition(scene: Scene, held: Held, ammo: int | None) -> None:
    """Set the shots left in every ranged mode that shares the magazine, meaning that it holds as many when full."""

    def shares(weapon: Weapon) -> bool:
        return weapon.shots == held.weapon.shots and weapon.identity == held.weapon.identity and not weapon.melee

    weapons = scene.now(held.owner).sheet.weapons
    scene.change_sheet(held.owner, weapons=tuple([w.replace(ammo=ammo) if shares(w) else w for w in weapons]))


def spend(scene: Scene, held: Held, shots: int) -> None:
    if held.weapon.ammo is not None:
        set_ammunition(scene, held, max((held.now(scene).weapon.ammo or 0) - shots, 0))


def in_hand(who: Fighter) -> list[Held]:
    """What two hands hold of the weapons that the sheet calls ready, which may be all that they own.

    One that has yet to be readied again comes first, then those last used to attack or to parry, then the best.
    """
    loose = [held for held in armoury(who, lambda weapon: _can_be_dropped(who, weapon)) if held.index is not None]
    if len(loose) < 2:
        return loose
    last = who.habit.values if who.habit else {}
    used, strongest = [last.get(name) for name in ("weapon", "other", "second")], best(who).id

    def evidence(held: Held) -> tuple[bool, ...]:
        parried = held.weapon.identity in who.sheet.turn.parries
        return held.weapon.state == "unready", held.id in used, parried, held.id == strongest

    loose.sort(key=evidence, reverse=True)
    hands: dict[str, str] = {}
    for weapon in (held.weapon for held in loose):
        if SIDES[weapon.grip].isdisjoint(hands):
            hands |= dict.fromkeys(SIDES[weapon.grip], weapon.identity)
    return [held for held in loose if held.weapon.identity in hands.values() or held.weapon.name in _STAND_INS]


def _can_be_dropped(who: Fighter, weapon: Weapon) -> bool:
    strapped_on = has_shield(who) and _SHIELD.search(weapon.name)
    return weapon.state in ("ready", "unready") and not weapon.unarmed and not strapped_on


def drop(scene: Scene, who: Fighter, hands: tuple[str, ...] = ("right", "left")) -> None:
    """Drop whatever these hands hold. Any weapon that was in neither hand must now be drawn.

    A shield is strapped on, so it only becomes unready.
    """
    who = scene.now(who)
    held = [each.weapon for each in in_hand(who)]
    falling = {weapon.identity for weapon in held if not SIDES[weapon.grip].isdisjoint(hands)}

    def afterwards(weapon: Weapon) -> Weapon:
        if not _can_be_dropped(who, weapon):
            return weapon
        if weapon.identity in falling:
            return weapon.replace(state="dropped")
        return weapon if weapon in held else weapon.replace(state="stowed")

    if falling:
        if who.fighting:
            scene.report("other", who, what="drops weapon")
        scene.change_sheet(who, weapons=tuple(map(afterwards, who.sheet.weapons)))
    if "left" in hands and who.sheet.shield == "ready" and has_shield(who):
        scene.change_sheet(who, shield="unready")


def has_shield(who: Fighter) -> bool:
    """A Defense Bonus or a Block on the sheet means a shield. The skill alone does not."""
    return who.sheet.db > 0 or who.sheet.attributes.get("Block") is not None
