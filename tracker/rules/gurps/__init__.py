"""GURPS, fourth edition, with one table's maneuver cards."""

from tracker.rules.gurps.game import Gurps

GAME = Gurps()
