import pytest

from tests.rules.hackmaster.setting import SWORD, duel, form, strike, total, wounds

PIKE = SWORD | {"name": "Pike", "reach": 9, "polearm": True}


def test_jab():
    """HM-48."""
    table = duel()
    step = strike(table, 15, 5, [8], "Jab")
    assert (form(step, "damage"), wounds(table), table["Ana"].initiative) == ("1d8+2", [7], 9)


def test_charge():
    """HM-49, HM-53."""
    table = duel()
    step = strike(table, 10, 5, [3, 3], "Charge")
    assert (total(step, "attack"), "back 5 ft" in step.text, step.asked("defence", "choice")) == (17, True, [])
    assert total(strike(table, 2, 18, who="Orc"), "defence") == 18 + 2 - 1 - 4
    table.do("next", seconds=5)
    assert total(strike(table, 2, 18, who="Orc"), "defence") == 18 + 2 - 4


def test_aggressive_attack():
    """HM-50."""
    table = duel()
    step = strike(table, 15, 5, [5, 5], "Aggressive", {"defence": "give ground"})
    assert (total(step, "attack"), wounds(table)) == (23, [12 // 2 - 3])
    assert [total(strike(table, 2, 18, who="Orc"), "defence") for _ in range(2)] == [14, 16]


def test_full_parry_lasts_until_they_attack():
    """HM-51."""
    table = duel()
    table.act("Orc", "Full Parry")
    assert total(strike(table, 2, 10), "defence") == 13
    strike(table, 2, 18, who="Orc")
    assert total(strike(table, 2, 10), "defence") == 8


def test_fighting_defensively():
    """HM-52."""
    table = duel()
    table.act("Ana", "Fight Defensively", level=3)
    step = strike(table, 15, 5, [8, 1])
    assert (total(step, "attack"), form(step, "damage")) == (12, "2d8+2")
    assert total(strike(table, 2, 10, who="Orc"), "defence") == 11


@pytest.mark.parametrize(("footwork", "next_attack"), [("give ground", 4), ("scamper back", 1)])
def test_backing_off(footwork, next_attack):
    """HM-53, HM-54."""
    table = duel()
    assert total(strike(table, 2, 10, choices={"defence": footwork}), "defence") == 13
    assert [total(strike(table, 2, 18, who="Orc"), "attack") for _ in range(2)] == [next_attack, 5]


def test_hold_at_bay():
    """HM-55."""
    table = duel({"weapons": [PIKE], "shield": "small", "defence": 6})
    assert form(strike(table, 15, 5, [4], "Hold at Bay"), "damage") == "1d8+2"
    assert total(strike(table, 5, 10, action="Close In", who="Orc"), "defence") == 10 + 2 - 4
    assert table["Orc"].has("Held at bay")
    table.next()
    strike(table, 6, 10, action="Close In", who="Orc")
    assert (table["Orc"].has("Held at bay"), table["Orc"].initiative) == (False, 3)
    assert strike(duel(), 2, 18, action="Hold at Bay").calls == ("Holding at bay needs the longer reach",)


def test_a_set_polearm_strikes_a_charger_first_with_double_dice():
    """HM-56."""
    table = duel(orc={"weapons": [PIKE]})
    table.act("Orc", "Set for Charge")
    table.do("next", seconds=2)
    assert not table["Orc"].has("Set for charge")
    table.do("next", seconds=1)
    step = strike(table, [15, 2], [5, 18], [2, 2, 2, 2], "Charge")
    assert (form(step, "damage"), wounds(table, "Ana"), table["Orc"].initiative) == ("4d8p+2", [7], 14)
    assert step.text.index("Orc meets the charge") < step.text.index("Ana charges")


def test_withdraw():
    """HM-57."""
    table = duel()
    table.act("Ana", "Engage")
    table.act("Ana", "Withdraw")
    assert (total(strike(table, 10, 18), "attack"), table.fight.engaged_with(table["Ana"].id)) == (11, [])


def test_flee():
    """HM-58."""
    table = duel(orc={"shield": "medium", "defence": 7})
    table.act("Orc", "Flee")
    step = strike(table, 2, 8)
    assert (form(step, "defence"), total(step, "defence"), "misses" in step.text) == ("1d10p", 9, True)


def test_withdrawing_ends_with_the_step():
    """HM-57."""
    table = duel()
    table.act("Ana", "Withdraw")
    table.do("next", seconds=2)
    assert table.conditions("Ana") == {}
