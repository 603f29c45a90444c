"""A sheet from a few typed words: `hp28 atk3 def1 dr3 spd9 2d8p+2`."""

import re
from typing import Any, get_args

from pydantic import ValidationError

from tracker.engine.values import explain
from tracker.errors import Refusal
from tracker.rules.hackmaster.equipment import SHIELDS, STOCK
from tracker.rules.hackmaster.sheet import Sheet, Size

EXAMPLE = "hp28 atk3 def1 dr3 spd9 2d8p+2"
_SHEET = {
    "def": "defence",
    "dr": "dr",
    "top": "top",
    "save": "save",
    "con": "con",
    "level": "level",
    "im": "initiative",
}
_WEAPON = {"atk": "attack", "spd": "speed", "speed": "speed", "jab": "jab", "reach": "reach"}
_STOCK = {name.lower(): name for name in STOCK}
_TOKEN = re.compile(
    rf"(?P<stock>{'|'.join(_STOCK)})\b|(?P<shield>{'|'.join(SHIELDS)}) shield\b|(?P<dice>\d*d\d\S*)"
    r"|(?P<name>[a-z]+) ?(?P<number>[-+]?\d{1,5}(?:\.\d)?)(?![d\d])|\S+"
)


def read(words: str, like: Sheet | None) -> tuple[Sheet, int | None]:
    data: dict[str, Any] = (like or Sheet()).model_dump()
    weapon: dict[str, Any] = {}
    health = None
    for token in _TOKEN.finditer(words.lower().replace(",", " ")):
        name, number = token["name"], token["number"]
        if token["stock"]:
            weapon = {"name": _STOCK[token["stock"]], **STOCK[_STOCK[token["stock"]]], **weapon}
        elif token["dice"] or name in _WEAPON:
            weapon[_WEAPON.get(name, "damage")] = token["dice"] or number
        elif name == "hp" and number.isdecimal() and int(number):
            health = int(number)
        elif name in _SHEET:
            data[_SHEET[name]] = number
        elif token["shield"] or token[0] == "buckler":
            data["shield"] = token["shield"] or "buckler"
        elif token[0] in get_args(Size) and len(words.split()) > 1:
            data["size"] = token[0]
        else:
            raise Refusal(f"“{token[0][:40]}” is not a stat. Write them like {EXAMPLE}.")
    if weapon:
        first = data["weapons"][0] if data["weapons"] and "name" not in weapon else {}
        data["weapons"] = [first | weapon, *(data["weapons"][1:] if first or not like else data["weapons"])]
    try:
        return Sheet.model_validate(data), health
    except ValidationError as error:
        raise Refusal(explain(error)) from None
