"""The menu of stock weapons and armour on a sheet."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.model.library import gear
from tracker.model.session.session import FightSession
from tracker.ui.widgets.editors import add_entry


def fill(session: FightSession, who: tuple[str, ...], menu: QMenu) -> None:
    for kind, items in gear.offered(session).items():
        submenu = menu.addMenu(kind)
        for item in items:
            add_entry(submenu, item.name, partial(_equip_each, session, who, item.name))


def _equip_each(session: FightSession, who: tuple[str, ...], name: str) -> None:
    with session.attempt():
        for each in who:
            gear.equip(session, each, name)
