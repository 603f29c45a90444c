"""WF-S05"""

import pytest

from tests.campaign import SAVE, START, play, prepare, saved
from tests.rules.wfrp.setting import duel, sheet
from tracker.rules.wfrp.character import profile
from tracker.storage.party import party_saving

MEDIC = {"skills": [{"name": "Heal", "characteristic": "Int", "advanced": True}]}


def hurt(left, ada=None):
    table = duel(MEDIC | (ada or {}))
    table.add("Cy", sheet(), side="party", initiative=1, health=12)
    table.do("harm", who="Cy", amount=12 - left)
    table.do("end")
    return table


@pytest.mark.parametrize(("left", "days", "after"), [(4, 3, 7), (11, 5, 12), (3, 6, 3), (3, 9, 6), (0, 14, 2)])
def test_a_wound_a_day_or_a_week(left, days, after):
    table = hurt(left)
    table.act("Cy", "Rest", days=days)
    assert table["Cy"].health == after


def test_odd_days_add_up_for_someone_who_is_down():
    table = hurt(2)
    table.do("status", who="Cy", status="down")
    assert not table.act(["Ada", "Cy"], "Rest", days=4).calls
    table.act("Cy", "Rest", days=3)
    assert table["Cy"].health == 3


def test_one_heal_test_a_day_after_the_fight():
    table = hurt(5)
    assert not table.act("Ada", "Heal", {"test": [10], "healing": [2]}, target="Cy").calls
    assert table.act("Ada", "Heal", {"test": [90]}, target="Cy").calls
    assert table.game.sheets.carry_over.carried(table["Cy"], ["Wounds"]).sheet.treated_today
    table.act("Cy", "Rest")
    assert not table.act("Ada", "Heal", {"test": [10], "healing": [1]}, target="Cy").calls
    assert table["Cy"].health == 5 + 2 + 1 + 1


def test_a_healer_with_poultices_tests_each_day():
    table = hurt(2)
    table.act("Cy", "Rest", {"test": [90, 10], "healing": [6]}, days=2, healer="Ada", poultice=True)
    assert table["Cy"].health == 8


def test_a_draught_helps_only_the_lightly_wounded():
    table = hurt(4)
    assert not table.act("Cy", "Healing Draught").calls
    assert table["Cy"].health == 8
    assert hurt(3).act("Cy", "Healing Draught").calls


def test_fortune_that_a_rest_gives_back_reaches_the_next_fight():
    """WF-53."""
    ada = {"do": "add", "name": "Ada", "side": "party", "health": 12, "stats": "ws40 fp2"}
    path = prepare(ada, SAVE, START, ("Ada", "sheet.fortune", 0), {"do": "end"}, SAVE, game="wfrp")
    assert profile.fortune_left(saved("Ada")) == 0
    play(path, {"do": "act", "who": "Ada", "action": "Rest"}, SAVE)
    assert profile.fortune_left(saved("Ada")) == 2


def test_the_partys_card_says_plainly_which_weapon_is_in_hand():
    ada = {"do": "add", "name": "Ada", "side": "party", "stats": "dagger"}
    path = prepare(ada, SAVE, START, ("Ada", "sheet.weapons.0.hand", "stowed"), game="wfrp")
    assert party_saving.preview(play(path), party_saving.Wishes()).members[0].changes == ("Dagger stowed",)


def test_the_healing_die_says_whom_it_is_for():
    step = hurt(5).act("Cy", "Rest", {"test": [10], "healing": [4]}, healer="Ada")
    assert [each.text for each in step.done.questions if each.purpose == "healing"] == ["Treating Cy."]
