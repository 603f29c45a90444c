"""Rolling a weapon's damage, and hits that have no attacker."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import get_args

from pydantic import ValidationError

from tracker.dice import Dice
from tracker.engine.questions import Roll
from tracker.engine.sums import Part, Sum
from tracker.engine.values import Count, Option, Value, explain
from tracker.engine.words import plain
from tracker.errors import Refusal
from tracker.rules.dark_heresy import burning, locations, wounds
from tracker.rules.dark_heresy.locations import Location
from tracker.rules.dark_heresy.sheet import DamageType, Fighter, Scene, missing_stat
from tracker.rules.dark_heresy.weapons import Held

_FURY_FACE = 10
_TYPES: dict[str, DamageType] = {
    **{name: name for name in get_args(DamageType)},
    **{"i": "impact", "r": "rending", "e": "energy", "x": "explosive"},
}


@dataclass(slots=True)
class Strike:
    """What the hits of one attack share."""

    attacker: Fighter
    held: Held
    degrees: int
    doubled: bool = False
    swap_used: bool = False  # only one die an attack may become the degrees of success


def strike(scene: Scene, attack: Strike, victim: Fighter, location: Location, label: str, opening: str) -> None:
    weapon = attack.held.weapon
    raw, fury = _roll(scene, attack, label)
    pen = attack.held.missing("pen", "Pen") if weapon.pen is None else weapon.pen
    blow = wounds.Blow(raw, weapon.type, location, pen, fury, ignores_cover=weapon.melee)
    wounds.land(scene, victim, blow, attack.attacker, opening)
    if "Flame" in weapon.qualities:
        burning.catch_fire(scene, victim, raw)


def _roll(scene: Scene, attack: Strike, label: str) -> tuple[int, bool]:
    """Raw damage, and whether it brings Righteous Fury."""
    attacker, weapon, dice = attack.attacker, attack.held.weapon, attack.held.dice
    tearing = "Tearing" in weapon.qualities
    if isinstance(dice, Dice):
        thrown = dice.dice * (2 if attack.doubled else 1)
        dice = replace(dice, dice=thrown + thrown[:1] * tearing)
    strength = Part("Strength", attacker.sheet.bonus("S"), missing=missing_stat(attacker, "S"))
    adds = scene.tune("damage", Sum((strength,) if weapon.melee and weapon.adds_strength else ()))
    roll = scene.roll("damage", attacker, label, dice, adds=adds)
    if roll.faces is None or not isinstance(dice, Dice):
        fury = scene.confirm("fury-called", attacker, "Righteous Fury", roll.natural == _FURY_FACE)
        return max(roll.number, 0), fury
    return _from_faces(scene, attack, roll, dice, tearing)


def _from_faces(scene: Scene, attack: Strike, roll: Roll, dice: Dice, tearing: bool) -> tuple[int, bool]:
    kept = sorted((faces[0], die.sides) for faces, die in zip(roll.faces or (), dice.dice, strict=True))
    raw = roll.number
    if tearing and kept:
        raw -= kept[0][0]
        roll.explain(f"Tearing drops the {kept.pop(0)[0]}.")
    if kept and not attack.swap_used and (better := min(attack.degrees, kept[0][1])) > kept[0][0]:
        attack.swap_used = scene.confirm("swap", attack.attacker, f"Degrees replace the {kept[0][0]}", True)
        if attack.swap_used:
            raw += better - kept[0][0]
            roll.explain(f"{roll.question.text} The {kept[0][0]} counts as {better}.".strip())
    roll.question.value = plain(raw)
    return max(raw, 0), any(face == sides == _FURY_FACE for face, sides in kept)


class HitOptions(Value):
    location: str | int = "body"
    pen: Count = 0
    type: str = "impact"
    fury: bool = False
    flame: bool = False


def hit(scene: Scene, victim: Fighter, damage: int, options: Mapping[str, Option]) -> None:
    try:
        said = HitOptions.model_validate({"type": "energy", **options} if options.get("flame") else options)
    except ValidationError as error:
        raise Refusal(f"{explain(error)} A hit takes {', '.join(HitOptions.model_fields)}.") from None
    if said.type.lower() not in _TYPES:
        raise Refusal(f"“{said.type}” is no damage type. Use {', '.join(get_args(DamageType))}.")
    location = locations.overruled(scene, victim, _location(said.location))
    wounds.land(scene, victim, wounds.Blow(damage, _TYPES[said.type.lower()], location, said.pen, said.fury))
    if said.flame:
        burning.catch_fire(scene, victim, damage)


def _location(said: str | int) -> Location:
    if isinstance(said, str):
        return Location(locations.place_named(said))
    if not 1 <= said <= 100:
        raise Refusal(f"A location number runs from 1 to 100, so it cannot be {said}.")
    return locations.at_number(said)


def read_hit(words: str) -> dict[str, Option]:
    options: dict[str, Option] = {}
    for word in re.findall(r"(?:left|right) \w+|pen ?\d+|!|[^\s,!]+", " ".join(words.lower().split())):
        if pen := re.fullmatch(r"p(?:en)? ?(\d{1,3})", word):
            options["pen"] = int(pen[1])
        elif word in locations.WORDS:
            options["location"] = locations.WORDS[word]
        elif word in _TYPES:
            options["type"] = _TYPES[word]
        elif word in ("!", "fury", "fire", "flame"):
            options["fury" if word in ("!", "fury") else "flame"] = True
        else:
            raise Refusal(
                f"“{word[:40]}” means nothing in a hit. Try a location, p2, a damage type, fire or ! for Fury."
            )
    return options
