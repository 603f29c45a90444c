"""A sheet from a few typed words: `st12 dx11 ht11 dr2 skill13 sw+1 cut`, or `st12 broadsword 13`."""

import re
from functools import cache
from typing import Any, get_args

from tracker.engine.state.fighter import Ability
from tracker.errors import Refusal
from tracker.rules.gurps.character import damage_text, strength
from tracker.rules.gurps.character.sheet import (
    DAMAGE_TYPES,
    UNLISTED_GUN,
    UNLISTED_MELEE,
    UNLISTED_WEAPONS,
    Attribute,
    Sheet,
)
from tracker.statblocks.stock import gear

EXAMPLE = "st12 dx11 ht11 dr2 skill13 sw+1 cut"
_ATTRIBUTES = {name.lower(): name for name in get_args(Attribute)}
_FIELDS = {"speed": "speed", "sm": "size", "db": "db", "enc": "encumbrance", "load": "load"}
_MELEE = {"skill": "level", "parry": "parry"}
_RANGED = {"acc": "acc", "rof": "rof", "rcl": "recoil", "bulk": "bulk", "shots": "shots", "range": "max_range"}
_TRAITS = {"cre": "Combat Reflexes", "hpt": "High Pain Threshold", "lpt": "Low Pain Threshold"}
_BODIES = ("quadruped", "avian", "vermiform", "ichthyoid", "arachnoid")
_FIGURE = (
    rf"(?=\d+d|sw|thr){damage_text.DAMAGE.pattern}(?=\s|$)"
    r"|rof ?(?P<shells>\d{1,3})[x×](?P<pellets>\d{1,4})(?=\s|$)"
    r"|(?P<name>[a-z]+) ?(?P<number>-?\d{1,5}(?:\.\d+)?)(?=\s|$)|\S+"
)


@cache
def _stock() -> dict[str, tuple[dict[str, Any], ...]]:
    return {name.lower(): each.weapons for name, each in gear("gurps").items() if each.weapons}


@cache
def _token() -> re.Pattern[str]:
    """With no number before or just after it, a weapon's name is part of the fighter's, as in Mac the Knife."""
    named = "|".join(map(re.escape, _stock()))
    placed = rf"(?:(?<=.)|(?=(?:{named}) ?(?:skill ?)?\d))"
    return re.compile(rf"{placed}(?P<stock>{named})(?: ?(?P<level>\d{{1,2}}))?(?=\s|$)|{_FIGURE}")


def read(words: str, like: Sheet | None) -> tuple[Sheet, int | None]:
    data, health = (like or Sheet()).dump(), None
    carried: list[dict[str, Any]] = [{}]
    for token in _token().finditer(" ".join(words.lower().replace(",", " ").replace("−", "-").split())):
        weapon = carried[-1]
        if token["stock"]:
            _take_up(carried, token["stock"], token["level"])
        elif token["dice"]:
            weapon |= damage_text.read(token)
        elif token["pellets"]:
            weapon |= {"rof": token["shells"], "pellets": token["pellets"]}
        elif token[0] in DAMAGE_TYPES:
            weapon["type"] = token[0]
        elif token[0] in _BODIES:
            data["body"] = token[0]
        elif token[0] in _TRAITS:
            continue  # see `abilities`
        elif token["name"] == "hp" and token["number"].isdecimal() and int(token["number"]):
            health = int(token["number"])
        elif not _set_number(data, weapon, token["name"], token["number"]):
            raise Refusal(f"“{token[0][:40]}” is not a stat or a stock weapon. {_advice(token)}")
    if carried[0]:
        _arm(data, carried, like)
    sheet = strength.with_bows_fitted(Sheet.checked(data), like)
    new_st = like is None or like.score("ST") != sheet.score("ST")
    return sheet, health or (sheet.score("ST") if new_st else None) or None


def _advice(token: re.Match[str]) -> str:
    """What to type in place of a word that was not understood."""
    if re.match(r"(?:(?:small|medium|large) )?(?:shield|buckler)", token.string[token.start() :]):
        return "Write a shield as its DB and the Block without it, like db2 block9."
    word = token["name"] or token[0]
    if near := [name for name in _stock() if len(word) > 2 and (word in name or name in word) and name != word]:
        return f"Try {' or '.join(near)}, or write them like {EXAMPLE}."
    return f"Write them like {EXAMPLE}."


def abilities(words: str) -> tuple[Ability, ...]:
    typed = words.lower().replace(",", " ").split()
    return tuple(Ability(name=name) for word, name in _TRAITS.items() if word in typed)


def _set_number(data: dict[str, Any], weapon: dict[str, Any], name: str | None, number: str | None) -> bool:
    if name in _ATTRIBUTES:
        data["attributes"][_ATTRIBUTES[name]] = number
    elif name in _FIELDS:
        data[_FIELDS[name]] = number
    elif name in _MELEE or name in _RANGED:
        weapon[(_MELEE | _RANGED)[name]] = number
    elif name == "dr":
        data["dr"] = {"all": number}
    else:
        return False
    return True


def _take_up(carried: list[dict[str, Any]], name: str, level: str | None) -> None:
    """Figures typed before the name are its own, unless they hold damage, and so are a weapon already."""
    if carried[-1].keys() & {"stock", "damage"}:
        carried.append({})
    carried[-1] |= {"stock": name} | ({"level": level} if level else {})


def _arm(data: dict[str, Any], carried: list[dict[str, Any]], like: Sheet | None) -> None:
    """Put the typed weapons first, in place of the unlisted ones. The first is in hand, and other new ones stowed."""
    had = [each.dump() for each in like.weapons if each not in UNLISTED_WEAPONS] if like else []
    made: list[dict[str, Any]] = []
    for typed in carried:
        modes = _stock_modes(typed, had) if "stock" in typed else [_unlisted(typed)]
        made += [{"state": "stowed" if made else "ready"} | mode for mode in modes]
    names = {mode["name"].lower() for mode in made}
    data["weapons"] = [*made, *(each for each in had if each["name"].lower() not in names)]


def _stock_modes(typed: dict[str, Any], had: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A weapon of that name on the sheet keeps its own numbers. Typed damage is for one mode, by its type."""
    figures = {key: value for key, value in typed.items() if key != "stock"}
    figures |= {"ammo": typed["shots"]} if "shots" in typed else {}
    modes = [each for each in had if each["name"].lower() == typed["stock"]] or _stock()[typed["stock"]]
    struck = next((mode for mode in modes if mode["type"] == typed.get("type")), modes[0])
    shared = {key: value for key, value in figures.items() if key in (*_MELEE.values(), *_RANGED.values(), "ammo")}
    return [mode | (figures if mode is struck else shared) for mode in modes]


def _unlisted(weapon: dict[str, Any]) -> dict[str, Any]:
    """Gun figures or piercing damage make it a gun."""
    gun = bool(weapon.keys() & set(_RANGED.values())) or weapon.get("type", "").startswith("pi")
    made = (UNLISTED_GUN if gun else UNLISTED_MELEE).dump() | {"ammo": weapon.get("shots")} | weapon
    if not gun and ("ex" in weapon.get("marks", ()) or "fragments" in weapon):
        made |= {"name": "Grenade", "kind": "thrown"}
    return made
