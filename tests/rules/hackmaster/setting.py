"""Ana against an Orc with every number known, both ready in second 1."""

from tests.table import Table
from tracker.engine.commands import SetAbility

SWORD = {
    "name": "Sword",
    "attack": 3,
    "damage": "2d8p+2",
    "speed": 10,
    "jab": 8,
    "reach": 3.5,
    "shield_damage": "d8p+2",
}
BOW = {"stock": "Shortbow", "attack": 3}
BOOK = "By the book"


def sheet(weapons=(SWORD,), **more):
    known = {"defence": 2, "dex_defence": 1, "dr": 3, "save": 6, "strength": 1, "unarmed_attack": 0, "top": 99}
    return {"weapons": list(weapons), **known, **more}


def duel(ana=None, orc=None, preset=None, health=99, start=1, **switches):
    table = Table("hackmaster", preset, **switches)
    table.add("Ana", sheet(**ana or {}), side="party", initiative=1, health=99)
    table.add("Orc", sheet(**orc or {}), initiative=start, health=health)
    table.do("start")
    return table


def strike(table, attack, defence, damage=None, action="Attack", choices=None, who="Ana", options=None, **dice):
    """Faces are given as lists, or alone."""
    faces = {"attack": attack, "defence": defence, **({"damage": damage} if damage else {}), **dice}
    return table.act(who, action, faces, choices=choices, **options or {})


def total(step, purpose, index=0):
    return int(step.asked(purpose, "roll")[index].value.replace("−", "-"))


def form(step, purpose):
    return step.asked(purpose, "roll")[0].form


def wounds(table, who="Orc"):
    return [wound.points for wound in table[who].sheet.wounds]


def having(table, who, *names, **more):
    for name in names:
        table.run(SetAbility(who=who, name=name, **more))
    return table


def marks(table, who):
    return [mark.text for mark in table.game.display.row(table.fight, table[who]).marks]


def lane(table, who):
    return table.game.clock.awaiting(table.fight, table[who]).text
