"""What a WFRP forecast must know before it runs."""

import pytest

from tests.forecast.setting import GUNS, SHEETS, duel, tried
from tracker.forecast.forecast import Forecast, Incomplete

NO_MOVEMENT = {"stats": {name: value for name, value in SHEETS["wfrp"]["stats"].items() if name != "M"}}
GUN = {"weapons": [GUNS["wfrp"]]}  # its long range is 100


@pytest.mark.parametrize(("armed", "distance"), [({}, 20), ({"weapons": []}, 4), (GUN, 101)])
def test_someone_with_ground_to_cross_is_asked_for_movement(armed, distance):
    table = duel("wfrp", bram=NO_MOVEMENT | armed)
    with pytest.raises(Incomplete, match="Bram lacks Movement"):
        Forecast(table.game, table.fight, 1, distance)


@pytest.mark.parametrize(("armed", "distance"), [({}, None), ({}, 2), (GUN, 100)])
def test_someone_in_reach_is_not(armed, distance):
    table = duel("wfrp", bram=NO_MOVEMENT | armed)
    assert Forecast(table.game, table.fight, 1, distance).fight.find("Bram")[0].fighting


@pytest.mark.parametrize(("distance", "balls", "drawn"), [(50, 1, "Firearm"), (10, 0, "Firearm"), (10, 1, None)])
def test_a_loaded_gun_is_readier_than_running_up_or_reloading(distance, balls, drawn):
    """WF-56: a pistol reaches 16 yards and a firearm 48, and either takes two turns to load."""
    table = duel("wfrp", {"weapons": [{"like": "pistol"}, {"like": "firearm", "hand": "stowed"}]})
    table.edit("Ada", "sheet.weapons.0.ammo", balls)
    forecast = Forecast(table.game, table.fight, 1, distance)
    fight, tactics = forecast.fight, forecast.tactics
    (ada,), (bram,) = fight.find("Ada"), fight.find("Bram")
    assert tactics.readier(fight, ada, bram, tactics.manners(fight, ada)[0]) == drawn


def test_someone_with_two_guns_opens_with_the_longer_and_not_with_a_dagger():
    table = duel(
        "wfrp", {"weapons": [{"like": "pistol"}, *({"like": w, "hand": "stowed"} for w in ("firearm", "dagger"))]}
    )
    table.edit("Ada", "sheet.stats.Ag", 60)
    table.edit("Ada", "sheet.stats.WS", 25)
    _, log = tried(table, distance=50).replay(1)
    assert (
        next(each.text for each in log if each.text.startswith("Ada"))
        == "Ada stows the Pistol and readies the Firearm."
    )


def test_a_loaded_gun_in_hand_is_fired_before_another_is_drawn():
    table = duel("wfrp", {"weapons": [{"like": "pistol", "hand": "stowed"}, {"like": "firearm"}]})
    tactics, ada = Forecast(table.game, table.fight, 1).tactics, table["Ada"]
    assert tactics.readier(table.fight, ada, table["Bram"], tactics.manners(table.fight, ada)[0]) == "Firearm"
