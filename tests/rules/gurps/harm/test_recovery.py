import pytest

from tests.rules.gurps.magic.test_casting import BOLT, WARD, cast, mage
from tests.rules.gurps.setting import duel, harm


def hurt(hp=12, damage=6):
    table = duel({"skills": {"First Aid": 12}}, hp=hp)
    harm(table, damage)
    return table


@pytest.mark.parametrize(
    ("hp", "tl", "roll", "die", "left"),
    [
        (12, 8, 10, 4, 2),
        (12, 3, 10, 1, 5),
        (12, 3, 13, None, 5),
        (25, 6, 10, 3, 2),
        (12, 3, 3, None, 3),
        (12, 3, 18, None, 8),
    ],
)
def test_first_aid(hp, tl, roll, die, left):
    """GU-S13"""
    table = hurt(hp)
    table.act("Ada", "First Aid", target="Bo", tl=tl, totals={"test": [roll]}, dice={"healing": [die]} if die else {})
    assert table["Bo"].damage == left


def test_first_aid_is_once_a_day_even_between_fights():
    """GU-S13"""
    table = hurt()
    table.act("Ada", "First Aid", target="Bo", bandage=True)
    table.act("Ada", "First Aid", target="Bo", totals={"test": [13]})
    assert table["Bo"].damage == 5
    assert table.game.sheets.carry_over.carried(table["Bo"], ["Wounds"]).sheet.first_aid == "treated"
    assert "already been treated" in table.act("Ada", "First Aid", target="Bo", totals={"test": [13]}).calls[0]
    table.act("Bo", "Rest", days=1)
    assert table["Bo"].sheet.first_aid == "none"


@pytest.mark.parametrize(("hp", "physician", "left"), [(12, False, 5), (12, True, 4), (20, True, 2)])
def test_days_of_rest(hp, physician, left):
    """GU-S18"""
    table = hurt(hp)
    table.act("Bo", "Rest", days=3, physician=physician, totals={"rest": [12, 13, 14]})
    assert table["Bo"].damage == left


def test_minutes_of_rest_restore_fp_and_wake_the_unconscious():
    """GU-S18"""
    table = hurt()
    table.act("Bo", "Spend FP", amount=5)
    table.give("Bo", "Unconscious")
    table.do("end")
    table.act(["Ada", "Bo"], "Rest", minutes=35)
    assert (table["Bo"].sheet.fp_lost, table["Bo"].damage, table["Bo"].status) == (2, 6, "fighting")


@pytest.mark.parametrize(("minutes", "left", "terms"), [(20, 1, {"Rest": 2, "Fit": 2}), (5, 4, {"Rest": 0, "Fit": 1})])
def test_fit_shows_what_it_adds_to_a_rest(minutes, left, terms):
    """GU-S18"""
    table = duel()
    table.edit("Bo", "abilities", [{"name": "Fit"}])
    table.act("Bo", "Spend FP", amount=5)
    step = table.act(["Ada", "Bo"], "Rest", minutes=minutes)
    assert (table["Bo"].sheet.fp_lost, step.parts("fp")) == (left, terms)
    assert f"Ada rests for {minutes} minutes." in step.text


def drained(trait, exertion):
    """Ada has spent 3 FP on a spell."""
    table = mage()
    table.edit("Ada", "abilities", [{"name": trait}])
    cast(table)
    table.act("Ada", "Spend FP", amount=exertion)
    return table


@pytest.mark.parametrize(
    ("trait", "exertion", "minutes", "left", "on_spells"),
    [
        ("Fit", 0, 20, 1, 1),
        ("Very Fit", 0, 5, 3, 3),
        ("Fit", 4, 10, 5, 3),
        ("Fit", 4, 30, 2, 2),  # 20 minutes for the 4, and 10 for one more
        ("Fit", 1, 14, 3, 3),
        ("Fit", 1, 15, 2, 2),
        ("Very Unfit", 1, 30, 2, 2),
        ("Very Unfit", 0, 30, 0, 0),
    ],
)
def test_fitness_does_not_change_how_soon_fp_spent_on_spells_come_back(trait, exertion, minutes, left, on_spells):
    """GU-A09, GU-S18"""
    table = drained(trait, exertion)
    table.act("Ada", "Rest", minutes=minutes)
    assert (table["Ada"].sheet.fp_lost, table["Ada"].sheet.fp_on_spells) == (left, on_spells)


@pytest.mark.parametrize(("carry", "lost"), [(["Fatigue"], (5, 3)), ([], (0, 0))])
def test_what_went_on_spells_is_known_in_the_next_fight(carry, lost):
    table = drained("Fit", 2)
    sheet = table.game.sheets.carry_over.carried(table["Ada"], carry).sheet
    assert (sheet.fp_lost, sheet.fp_on_spells) == lost


def test_the_gm_can_spend_fp_on_magic_and_no_more_are_on_spells_than_are_lost():
    table = drained("Fit", 0)
    table.act("Ada", "Spend FP", amount=2, magic=True)
    assert table["Ada"].sheet.fp_on_spells == 5
    table.act("Ada", "Spend FP", amount=1, recover=True)
    assert table["Ada"].sheet.fp_on_spells == 4
    table.edit("Ada", "sheet.fp_lost", 1)
    assert table["Ada"].sheet.fp_on_spells == 1


def test_a_rest_ends_what_is_in_hand_and_the_spells_whose_time_it_outlasts():
    table = mage(BOLT, WARD, WARD | {"name": "Vigil", "duration": "1 hr"})
    table.do("end")
    cast(table, spell="Ward")
    cast(table, spell="Vigil")
    table.act("Ada", "Cast", spell="Bolt", totals={"casting": [10]})
    assert table["Ada"].sheet.charge
    assert table["Ada"].sheet.maneuver.name
    table.act("Ada", "Rest", minutes=10)
    sheet = table["Ada"].sheet
    assert (sheet.charge, sheet.maneuver.name, [each.name for each in sheet.spells_on]) == (None, "", ["Vigil"])
