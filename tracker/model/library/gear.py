"""Stock weapons and armour, picked on a sheet."""

from tracker.engine.commands import Edit
from tracker.engine.game import Game
from tracker.engine.state.fighter import Fighter
from tracker.model.session.session import FightSession
from tracker.statblocks import stock
from tracker.storage.library import starters


def offered(session: FightSession) -> dict[str, list[stock.Gear]]:
    gear = stock.gear(session.game.id).values()
    return {"Weapons": [each for each in gear if each.weapons], "Armour": [each for each in gear if not each.weapons]}


def equipping(game: Game, who: Fighter, name: str) -> tuple[Edit, str]:
    """The edit, and any advice that goes with it."""
    with_item = starters.equipped(game.id, who.sheet.dump(mode="json"), stock.gear(game.id)[name])
    sheet, effects, advice = game.sheets.equipped(who, game.sheets.type.validated(with_item))
    label = f"{name} ({effects})" if effects else name
    return Edit(who=(who.id,), path="sheet", label=label, value=sheet.dump(mode="json")), advice


def equip(session: FightSession, who: str, name: str) -> None:
    with session.attempt():
        edit, advice = equipping(session.game, session.fight.fighters[who], name)
        session.do(edit, "all")
        if advice:
            session.told.emit(advice)
