"""The weapons and armour that ship with each game, for stat blocks that only name them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from tracker.data import game_data
from tracker.statblocks.reading import squeezed


@dataclass(frozen=True, slots=True)
class Gear:
    """A weapon is a list of its modes. Armour is the fields of the sheet that it sets."""

    name: str
    weapons: tuple[dict[str, Any], ...]
    sheet: dict[str, Any]


@cache
def gear(game_id: str) -> dict[str, Gear]:
    shipped = game_data("starters", game_id)
    found = {
        name: Gear(name, tuple({"name": name} | m for m in modes), {})
        for name, modes in shipped.get("weapons", {}).items()
    }
    return found | {name: Gear(name, (), fields) for name, fields in shipped.get("armour", {}).items()}


@cache
def _by_squeezed_name(game_id: str) -> dict[str, Gear]:
    return {squeezed(name): each for name, each in gear(game_id).items()}


def stock_named(game_id: str, name: str) -> Gear | None:
    """Whatever its case or spacing, and in the plural too."""
    wanted, stock = squeezed(name), _by_squeezed_name(game_id)
    return stock.get(wanted) or stock.get(wanted.removesuffix("s"))
