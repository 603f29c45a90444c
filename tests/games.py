from tracker import rules

GAMES = list(rules.TITLES)
