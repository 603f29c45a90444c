"""What no player would do, a forecast does not do either."""

from types import SimpleNamespace

import pytest

from tests.forecast.setting import GUNS, SHEETS, duel, tried
from tests.games import GAMES
from tracker import rules
from tracker.forecast import wording
from tracker.forecast.choices import Choice
from tracker.forecast.trials import Findings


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


def test_a_gurps_wizard_with_equal_skill_and_a_weak_weapon_is_the_lesser_fighter():
    knife = {"weapons": [SHEETS["gurps"]["weapons"][0] | {"damage": "1d-3"}]}
    assert first_to_attack("gurps", knife, [{"name": "Dart"}]) == "Ada"


def test_a_run_tells_each_critical_once():
    hardy = {"minor": False}
    forecast = tried(duel("wfrp", hardy, hardy, health=3))
    told = " ".join(each.text for number in range(5) for each in forecast.replay(number)[1] if not each.routine)
    assert "Critical +" in told
    assert "critical effect" not in told


@pytest.mark.parametrize(
    ("other", "distance", "clears"),
    [
        ({"name": "Sword", "damage": "1d5", "pen": 0}, 10, False),
        ({"name": "Sword", "damage": "1d5", "pen": 0}, 60, True),
        ({"name": "Knife", "damage": "1d5", "pen": 0, "qualities": ["Short"]}, 10, True),
        (GUNS["dark-heresy"] | {"name": "Spare", "pen": 0}, 60, False),
    ],
)
def test_a_jam_is_cleared_only_for_want_of_another_weapon(other, distance, clears):
    gun = GUNS["dark-heresy"] | {"pen": 0, "jammed": True}
    table = duel("dark-heresy", {"weapons": [gun, other]}).place(Ada=(0, 0), Bram=(distance, 0))
    tactics, ada = rules.manifest("dark-heresy").tactics(), table["Ada"]
    assert tactics.serves(table.fight, ada, tactics.manners(table.fight, ada)[0]) == clears


def test_a_spell_that_a_weapon_outdoes_is_said_to_come_second():
    found = Findings(preferred=(Choice("Smite", "Cast", "foe", outdone_by=("Laspistol",)),))
    assert wording.uses_line(SimpleNamespace(findings=found)) == "Uses Smite (second to Laspistol)."
