"""A sheet from a few typed words: `hp28 atk3 def1 dr3 spd9 2d8p+2`."""

import re
from typing import Any, get_args

from tracker.engine.state.fighter import Ability
from tracker.errors import Refusal
from tracker.rules.hackmaster.character import armour, names
from tracker.rules.hackmaster.character.equipment import SHIELDS, STOCK, Weapon, with_damage
from tracker.rules.hackmaster.character.sheet import Sheet, Size

EXAMPLE = "hp28 atk3 def1 dr3 spd9 2d8p+2"
_SHEET = {
    "def": "defence",
    "dr": "dr",
    "top": "top",
    "save": "save",
    "con": "con",
    "level": "level",
    "im": "initiative",
    "sp": "spell_points",
    "cha": "charisma",
    "wf": "will_factor",
    "morale": "morale",
}
_ABILITIES = {
    **{
        grade: Ability(name=names.TENACITY, detail=grade.title())
        for grade in ("fearless", "brave", "steady", "nervous", "cowardly")
    },
    "mindless": Ability(name=names.MINDLESS),
    "cleric": Ability(name=names.CLERIC),
}
_WEAPON = {"atk": "attack", "spd": "speed", "speed": "speed", "jab": "jab", "reach": "reach"}
_STOCK = {name.lower(): name for name in STOCK}
_TOKEN = re.compile(
    rf"(?P<stock>{'|'.join(_STOCK)})\b|(?P<shield>{'|'.join(SHIELDS)}) shield\b|(?P<dice>\d*d\d\S*)"
    rf"|(?:{'|'.join(_ABILITIES)})\b"
    r"|(?P<name>[a-z]+) ?(?P<number>[-+]?\d{1,5}(?:\.\d)?)(?![d\d])|\S+"
)


def read(words: str, like: Sheet | None) -> tuple[Sheet, int | None]:
    data: dict[str, Any] = (like or Sheet()).dump()
    carried: list[dict[str, Any]] = [{}]
    health = None
    for token in _TOKEN.finditer(words.lower().replace(",", " ")):
        name, number = token["name"], token["number"]
        if token["stock"]:
            _take_up(carried, _STOCK[token["stock"]], like.dr if like else None)
        elif token["dice"]:
            carried[-1] = with_damage(carried[-1], token["dice"])
        elif name in _WEAPON:
            carried[-1][_WEAPON[name]] = number
        elif name == "hp" and number.isdecimal() and int(number):
            health = int(number)
        elif name in _SHEET:
            data[_SHEET[name]] = number
        elif token["shield"] or token[0] == "buckler":
            data["shield"] = token["shield"] or "buckler"
        elif token[0] in get_args(Size) and len(words.split()) > 1:
            data["size"] = token[0]
        elif token[0] not in _ABILITIES or not re.search(r"\d", words[: token.start()]):  # else it is part of the name
            raise Refusal(f"“{token[0][:40]}” is not a stat. Write them like {EXAMPLE}.")
    if carried[0]:
        data["weapons"] = _armed(data["weapons"], carried, is_new=like is None)
    return Sheet.checked(data), health


def _take_up(carried: list[dict[str, Any]], name: str, worn_dr: int | None) -> None:
    """Figures typed before the first weapon's name are its own. A later weapon shares the attack bonus."""
    if "name" in carried[-1]:
        carried.append({"attack": carried[-1].get("attack")})
    slowed = armour.in_armour(Weapon.checked({"stock": name}), worn_dr)
    carried[-1] = _laid_over({"name": name, **STOCK[name], "speed": slowed.speed, "jab": slowed.jab}, carried[-1])


def _laid_over(weapon: dict[str, Any], typed: dict[str, Any]) -> dict[str, Any]:
    return (with_damage(weapon, typed["damage"]) if "damage" in typed else weapon) | typed


def _armed(had: list[dict[str, Any]], carried: list[dict[str, Any]], is_new: bool) -> list[dict[str, Any]]:
    """A stand-in gives way to a real weapon of its kind, and a new fighter whose weapon is known has no bow unasked."""
    if had and "name" not in carried[0]:
        carried, had = [_laid_over(had[0], carried[0])], had[1:]
    covered = {bool(weapon.get("missile")) for weapon in carried}
    covered |= {True} if is_new and carried[0].get("damage") else set()
    stand_ins = [weapon.dump() for weapon in Sheet().weapons if weapon.missile in covered]
    named = {weapon.get("name") for weapon in carried}
    return [*carried, *(weapon for weapon in had if weapon not in stand_ins and weapon["name"] not in named)]


def abilities(words: str) -> tuple[Ability, ...]:
    return tuple(
        _ABILITIES[word] for word in dict.fromkeys(words.lower().replace(",", " ").split()) if word in _ABILITIES
    )
