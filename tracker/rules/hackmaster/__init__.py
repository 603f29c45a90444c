"""HackMaster, fifth edition, with one table's house rules."""

from tracker.rules.hackmaster.game import HackMaster

GAME = HackMaster()
