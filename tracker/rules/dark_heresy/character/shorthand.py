"""A sheet from a few typed words: `bs35 t3 w11 ap2 1d10+3 pistol tearing`."""

import re
from copy import deepcopy
from functools import cache
from typing import Any, get_args

from tracker.errors import Refusal
from tracker.rules.d100 import sheet_weapons
from tracker.rules.dark_heresy.character.qualities import Quality, Rated
from tracker.rules.dark_heresy.character.sheet import CHARACTERISTICS, UNLISTED_WEAPONS, DamageType, Sheet, WeaponClass
from tracker.statblocks.stock import Gear, gear

EXAMPLE = "ws35 t3 w11 ap2 1d10+3"
_STATS = {name.lower(): name for name in CHARACTERISTICS}
_WEAPON = {"p": "pen", "pen": "pen", "range": "range", "semi": "semi", "full": "full", "clip": "clip"}
_QUALITIES = {name.lower(): name for name in get_args(Quality)}
_WORDS = "|".join([*_QUALITIES, *get_args(WeaponClass), *get_args(DamageType), "major"])
_FIGURE = rf"(?P<dice>\d*d\d\S*)|(?P<name>[a-z]+) ?(?P<number>\d{{1,5}})(?![d\d])|(?P<word>{_WORDS})(?!\S)|\S+"


@cache
def _stock() -> dict[str, Gear]:
    return {name.lower(): each for name, each in gear("dark-heresy").items()}


@cache
def _token() -> re.Pattern[str]:
    """Before any number, the name of a weapon or of armour is part of the fighter's."""
    stock = "|".join(map(re.escape, _stock()))
    return re.compile(rf"(?<=.)(?:(?:and|with) )?(?P<stock>{stock})s?(?!\S)|{_FIGURE}")


def read(words: str, like: Sheet | None) -> tuple[Sheet, int | None]:
    data, health = (like or Sheet()).dump(), None
    carried: list[dict[str, Any]] = [{}]
    for token in _token().finditer(" ".join(words.lower().replace(",", " ").split())):
        name, number, weapon = token["name"], int(token["number"] or 0), carried[-1]
        if token["stock"]:
            item = deepcopy(_stock()[token["stock"]])
            carried += item.weapons[:1]
            data |= item.sheet
        elif token["dice"]:
            weapon["damage"] = token["dice"]
        elif token["word"] and token.start():  # before any number it is part of a name, as in Sergeant Major
            _set_word(data, weapon, token["word"])
        elif name in ("w", "wounds", "hp") and number:
            health = number
        elif not _set_number(data, weapon, name, number):
            raise Refusal(f"“{token[0][:40]}” is not a stat, stock gear or a quality. Write them like {EXAMPLE}.")
    if any(carried):
        _arm(data, list(filter(None, carried)), like)
    elif not like:
        data["weapons"] = sheet_weapons.likeliest_first(data["weapons"], data["stats"])
    return Sheet.checked(data), health


def _set_word(data: dict[str, Any], weapon: dict[str, Any], word: str) -> None:
    if word == "major":
        data["major"] = True
    elif word in _QUALITIES:
        weapon["qualities"] = list(dict.fromkeys([*weapon.get("qualities", ()), _QUALITIES[word]]))
    else:
        weapon["kind" if word in get_args(WeaponClass) else "type"] = word


def _set_number(data: dict[str, Any], weapon: dict[str, Any], name: str, number: int) -> bool:
    if name in _STATS:
        # GMs often know only the bonus, and no characteristic is really below 10.
        data["stats"][_STATS[name]] = number * 10 if number < 10 else number
    elif name in ("ap", "armour", "armor"):
        data["armour"] = {"all": number}
    elif name in ("field", "pr"):
        data["field_rating" if name == "field" else "psy_rating"] = number
    elif name in ("fate", "size"):
        data[name] = number
    elif name in _WEAPON:
        weapon |= {_WEAPON[name]: number} | ({"ammo": number} if name == "clip" else {})
    elif _QUALITIES.get(name) in get_args(Rated):
        _set_word(data, weapon, name)
        weapon.setdefault("ratings", {})[_QUALITIES[name]] = number
    else:
        return False
    return True


def _is_ranged(stats: dict[str, Any], weapon: dict[str, Any]) -> bool:
    if "kind" in weapon:
        return bool(weapon["kind"] != "melee")
    sprays = "Spray" in weapon.get("qualities", ())
    return sprays or bool(weapon.keys() & {"range", "semi", "full", "clip"}) or ("BS" in stats and "WS" not in stats)


def _arm(data: dict[str, Any], carried: list[dict[str, Any]], like: Sheet | None) -> None:
    """The typed weapons come first. A stock weapon takes the place of the stand-ins."""
    made = [each if "name" in each else _unlisted(data["stats"], each) for each in carried]
    names, has_stock = {each["name"] for each in made}, any("name" in each for each in carried)
    had = (each for each in (like.weapons if like else UNLISTED_WEAPONS) if each.name not in names)
    data["weapons"] = [*made, *(each.dump() for each in had if not (has_stock and each in UNLISTED_WEAPONS))]


def _unlisted(stats: dict[str, Any], weapon: dict[str, Any]) -> dict[str, Any]:
    gun, melee_weapon = UNLISTED_WEAPONS
    made = (gun if _is_ranged(stats, weapon) else melee_weapon).dump() | {"pen": 0} | weapon
    made["adds_strength"] = "S" in stats  # with no Strength given, the damage is the whole of it
    if made["kind"] == "thrown":
        made["name"] = "Thrown weapon"
    return made
