"""The games. Each package offers `GAME`, and is imported only when a fight needs it."""

from importlib import import_module

from tracker.engine.game import Game
from tracker.errors import Refusal

TITLES = {
    "dark-heresy": "Dark Heresy",
    "wfrp": "WFRP",
    "gurps": "GURPS",
    "hackmaster": "HackMaster",
}


def game(game_id: str) -> Game:
    if game_id not in TITLES:
        raise Refusal(f"This version does not play “{game_id[:60]}”. It plays: {', '.join(TITLES)}.")
    found: Game = import_module(f"{__name__}.{game_id.replace('-', '_')}").GAME
    return found
