"""Warhammer Fantasy Roleplay, second edition, with one table's action list for modern guns."""

from tracker.rules.wfrp.game import Wfrp

GAME = Wfrp()
