"""What no player would do, a forecast does not do either."""

import pytest

from tests.forecast.setting import SHEETS, duel, tried
from tests.games import GAMES


def clumsy(game):
    sheet = SHEETS[game]
    if "stats" in sheet:
        return {"stats": sheet["stats"] | {"WS": 26}}
    return {"weapons": [sheet["weapons"][0] | ({"level": 9} if game == "gurps" else {"attack": 0})]}


def first_to_attack(game, mage, spells):
    """Magda goes first, and the foe does not get a turn before Ada."""
    table = duel(game)
    table.add("Magda", SHEETS[game] | mage, side="party", health=10)
    table.edit("Magda", "spells", spells)
    in_seconds = table.game.clock.has_timeline
    for name, second in (("Magda", 1), ("Ada", 3), ("Bram", 9)):
        table.do("initiative", who=name, value=second if in_seconds else 50 - second)
    table.do("start")
    run, log = tried(table).replay(0)
    assert run.ending != "stalemate"
    return next(each.text for each in log if not each.routine and "Bram" in each.text).split()[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_wizard_lets_a_better_fighter_go_in_first(game):
    spells = [{"name": "Dart"}]
    assert first_to_attack(game, clumsy(game), spells) == "Ada"
    assert first_to_attack(game, {}, spells) == "Magda"
    assert first_to_attack(game, clumsy(game), []) == "Magda"


def test_a_run_tells_each_critical_once():
    hardy = {"minor": False}
    forecast = tried(duel("wfrp", hardy, hardy, health=3))
    told = " ".join(each.text for number in range(5) for each in forecast.replay(number)[1] if not each.routine)
    assert "Critical +" in told
    assert "critical effect" not in told
