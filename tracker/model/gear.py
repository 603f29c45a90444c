"""Stock weapons and armour, picked on a sheet."""

from tracker.engine.commands import Edit
from tracker.model.desk import Desk
from tracker.storage import starters


def offered(desk: Desk) -> dict[str, list[str]]:
    gear = starters.gear(desk.game.id).values()
    return {
        "Weapons": [each.name for each in gear if each.weapons],
        "Armour": [each.name for each in gear if not each.weapons],
    }


def equip(desk: Desk, who: str, name: str) -> None:
    with desk.attempt():
        item, sheet = starters.gear(desk.game.id)[name], desk.fight.fighters[who].sheet.model_dump(mode="json")
        desk.do(Edit(who=(who,), path="sheet", label=name, value=starters.equipped(desk.game.id, sheet, item)), "all")
