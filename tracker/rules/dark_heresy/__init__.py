"""Dark Heresy, second edition, with one table's house rules."""

from tracker.rules.dark_heresy.game import DarkHeresy

GAME = DarkHeresy()
