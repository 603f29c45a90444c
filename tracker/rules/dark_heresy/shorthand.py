"""A sheet from a few typed words: `ws35 t3 w11 ap2 1d10+3`."""

import re
from typing import Any

from pydantic import ValidationError

from tracker.engine.values import explain
from tracker.errors import Refusal
from tracker.rules.dark_heresy.sheet import CHARACTERISTICS, UNLISTED_WEAPONS, Sheet

EXAMPLE = "ws35 t3 w11 ap2 1d10+3"
_STATS = {name.lower(): name for name in CHARACTERISTICS}
_WEAPON = {"p": "pen", "pen": "pen", "range": "range", "semi": "semi", "full": "full", "clip": "clip"}
_TOKEN = re.compile(r"(?P<dice>\d*d\d\S*)|(?P<name>[a-z]+) ?(?P<number>\d{1,5})(?![d\d])|\S+")


def read(words: str, like: Sheet | None) -> tuple[Sheet, int | None]:
    data, weapon, health = (like or Sheet()).model_dump(), {}, None
    for token in _TOKEN.finditer(words.lower().replace(",", " ")):
        name, number = token["name"], int(token["number"] or 0)
        if token["dice"]:
            weapon["damage"] = token["dice"]
        elif name in ("w", "wounds", "hp") and number:
            health = number
        elif name in _WEAPON:
            weapon[_WEAPON[name]] = number
        elif not _set_number(data, name, number):
            raise Refusal(f"“{token[0][:40]}” is not a stat. Write them like {EXAMPLE}.")
    if weapon:
        _arm(data, weapon, like)
    try:
        return Sheet.model_validate(data), health
    except ValidationError as error:
        raise Refusal(explain(error)) from None


def _set_number(data: dict[str, Any], name: str | None, number: int) -> bool:
    if name in _STATS:
        # GMs often know only the bonus, and no characteristic is really below 10.
        data["stats"][_STATS[name]] = number * 10 if number < 10 else number
    elif name in ("ap", "armour", "armor"):
        data["armour"] = {"all": number}
    elif name in ("fate", "size"):
        data[name] = number
    else:
        return False
    return True


def _arm(data: dict[str, Any], weapon: dict[str, Any], like: Sheet | None) -> None:
    stats = data["stats"]
    gun = bool(weapon.keys() & {"range", "semi", "full", "clip"}) or ("BS" in stats and "WS" not in stats)
    made = UNLISTED_WEAPONS[0 if gun else 1].model_dump() | {"pen": 0, "ammo": weapon.get("clip")} | weapon
    made["adds_strength"] = "S" in stats  # with no Strength given, the damage is the whole of it
    others = [each.model_dump() for each in (like.weapons if like else UNLISTED_WEAPONS) if each.name != made["name"]]
    data["weapons"] = [made, *others]
