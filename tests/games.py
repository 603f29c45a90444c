from tracker import rules
from tracker.data import resource

GAMES = [game for game in rules.TITLES if resource("samples", f"{game}.json").exists()]
