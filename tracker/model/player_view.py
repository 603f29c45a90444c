"""What the player screen is given. It is never handed the desk's draft, selection or messages."""

from tracker.exporters.board import Board, Place, board
from tracker.model.desk import Desk

__all__ = ["NO_FIGHT", "Board", "Place", "board_of"]

NO_FIGHT = Board("Between fights")


def board_of(desk: Desk, own_words: bool) -> Board:
    return board(desk.file, own_words)
