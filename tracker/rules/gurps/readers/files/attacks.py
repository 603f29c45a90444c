"""A weapon's mode as any character program stores it, and the weapon that it makes on the sheet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tracker.rules.gurps.character import damage_text
from tracker.rules.gurps.readers import weapon_figures
from tracker.statblocks.limits import MOST_LISTED
from tracker.statblocks.reading import Reading, known

_PARRY = re.compile(r"([+-]?\d{1,3})")
_LOWEST_PARRY = 3  # a smaller number is the weapon's modifier, and not a score


@dataclass(slots=True, kw_only=True)
class Mode:
    name: str
    usage: str
    skill: str
    level: int | None
    damage: str  # as printed, like `1d+2(0.5) imp`
    natural: bool
    strength: str  # the ST needed, whose daggers mark a two-handed weapon
    reach: str = ""
    parry: str = ""  # like `11U`
    parry_holds_db: bool = True  # whether a score includes the shield's bonus
    swung: bool = False
    powered: bool = False
    ranged: dict[str, str] | None = None  # the printed acc, rof, recoil, bulk, shots and range

    @property
    def title(self) -> str:
        return f"{self.name}, {self.usage}" if self.usage else self.name


def take_weapons(reading: Reading, modes: Iterable[Mode]) -> None:
    """The shield's bonus and the abilities must be on the reading already."""
    handless = any(each["name"].lower() == "no manipulators" for each in reading.abilities)
    weapons = [_weapon(reading, mode, handless) for mode in islice(modes, MOST_LISTED + 1)]
    if weapons:
        reading.sheet["weapons"] = weapons


def _weapon(reading: Reading, mode: Mode, handless: bool) -> dict[str, Any]:
    if mode.name == "Natural Attacks" and mode.usage:
        mode.name, mode.usage = mode.usage, ""
    level = mode.level if mode.level and mode.level > 0 else None
    figures = {"level": level, "damage": mode.damage, **(mode.ranged or {"reach": mode.reach, "parry": mode.parry})}
    listed = ", ".join([f"{label} {value}" for label, value in figures.items() if value])
    reading.quote(f"{mode.title}: {listed}", mode.title)
    weapon = {"name": mode.name, "usage": mode.usage, "skill": mode.skill, "level": level, "grip": _grip(mode)}
    weapon |= _damage(reading, mode)
    if not level and not any(each["name"] == mode.skill for each in reading.sheet["skills"][:MOST_LISTED]):
        reading.warn(f"{mode.title} has no skill level in the file.", f"{mode.title} level")
    if mode.ranged is not None:
        return weapon | _ranged(reading, mode, mode.ranged)
    can_parry = not handless or "striker" in mode.name.lower()  # a Striker parries as a weapon does
    return weapon | _melee(
        mode, mode.parry if can_parry else "", reading.sheet.get("db", 0) if mode.parry_holds_db else 0
    )


def _grip(mode: Mode) -> str:
    if mode.natural:
        return "body"
    return "both hands" if "†" in mode.strength or "‡" in mode.strength else "main hand"


def _damage(reading: Reading, mode: Mode) -> dict[str, Any]:
    if not (damage := damage_text.DAMAGE.match(mode.damage)):
        reading.note(mode.damage, mode.title)
        instead = f", only “{mode.damage}”" if mode.damage else ""
        reading.warn(f"{mode.title} has no damage dice{instead}.", f"{mode.title} damage")
        return known({"type": damage_text.TYPES.get(mode.damage)})
    if damage.end() < len(mode.damage):
        reading.not_understood(mode.damage, mode.title)
    return damage_text.read(damage)


def _melee(mode: Mode, parry: str, db: int) -> dict[str, Any]:
    score = _PARRY.match(parry)
    qualities = {
        "No parry": not score,
        "Fencing": "F" in parry,
        "Unbalanced": "U" in parry,
        "Swung": mode.swung,
        "Powered": mode.powered,
        "Unready after attack": "‡" in mode.strength,
    }
    weapon: dict[str, Any] = {
        "reach": weapon_figures.reach_of(mode.reach),
        "qualities": [name for name, has in qualities.items() if has],
    }
    if score and int(score[0]) < _LOWEST_PARRY:
        weapon["parry_modifier"] = int(score[0])
    elif score:
        weapon["parry"] = max(int(score[0]) - db, 0)
    return weapon


def _ranged(reading: Reading, mode: Mode, figures: dict[str, str]) -> dict[str, Any]:
    rof, recoil, title = figures["rof"], figures["recoil"], mode.title
    if re.fullmatch(r"\d+!?[x×]\d+", rof):
        reading.note(f"Rcl {recoil.partition('/')[2]} with slugs" if "/" in recoil else "", title)
    elif not re.fullmatch(r"\d*!?", rof) or "/" in recoil:
        reading.note(f"RoF {rof}, Rcl {recoil}", title)
        reading.warn(
            f"{title}: of RoF {rof} and Rcl {recoil or '-'}, only the first numbers are used.",
            f"{title} RoF",
            f"{title} recoil",
        )
    return {
        "kind": weapon_figures.ranged_kind(f"{mode.skill or mode.name} {mode.usage}"),
        **weapon_figures.ranged_figures(figures, reading.sheet["attributes"].get("ST")),
    }
