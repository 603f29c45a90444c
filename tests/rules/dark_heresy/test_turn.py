import pytest

from tests.rules.dark_heresy.setting import BOOK, RIFLE, duel, sheet, shoot
from tests.table import Table


def halves(table):
    return table["Ada"].sheet.turn.halves


def test_two_different_halves_and_one_attack():
    """DH-07."""
    table = duel()
    assert shoot(table, 90).calls == ()
    assert shoot(table, 90, action="Semi-Auto").calls == ("Ada has already attacked this turn",)
    assert table.act("Ada", "Aim").calls == ("Ada has no actions left",)
    table.next(2)
    table.act("Ada", "Aim")
    assert table.act("Ada", "Aim").calls == ("Ada’s two half actions must differ",)


def test_costs_are_shown_but_not_enforced_on_a_player():
    table = duel({"weapons": [RIFLE | {"ammo": 1}]})
    table.edit("Ada", "own_sheet", True)
    assert [shoot(table, 90).calls for _ in range(3)] == [(), (), ()]
    assert (halves(table), table["Ada"].sheet.weapons[0].ammo) == (0, 0)


@pytest.mark.parametrize(("preset", "left"), [(None, 2), (BOOK, 1)])
def test_the_opening_half_move_is_free(preset, left):
    """DH-41, DH-08."""
    table = duel({"Ag": 42}, preset=preset)
    assert "up to 4 m" in table.act("Ada", "Move").text
    assert halves(table) == left


def test_no_free_move_after_another_action_or_after_melee():
    """DH-41, R2."""
    table = duel()
    shoot(table, 90, weapon="Sword")
    table.next()
    table.act("Bo", "Move")
    assert table["Bo"].sheet.turn.halves == 1
    table = duel()
    table.act("Ada", "Ready")
    table.act("Ada", "Move")
    assert halves(table) == 0


def test_full_aim_gives_20_once_and_reacting_or_moving_loses_it():
    """DH-09."""
    table = duel()
    table.act("Ada", "Full Aim")
    table.next(2)
    assert shoot(table, 90).needs() == 50
    assert table.conditions("Ada") == {}
    table.act("Ada", "Aim")
    table.next()
    table.act("Bo", "Standard Attack", {"attack": [5], "defence": [1]}, target="Ada")
    assert table.conditions("Ada") == {}
    table.next()
    table.act("Ada", "Aim")
    table.act("Ada", "Move")
    assert table.conditions("Ada") == {}


def test_the_surprised_lose_round_one_and_count_as_unaware():
    """DH-06."""
    table = Table("dark-heresy")
    table.add("Bo", sheet(), initiative=20, health=12)
    table.add("Ada", sheet(), initiative=10, side="party")
    table.give("Bo", "Surprised")
    table.do("start")
    assert table.active == "Ada"
    step = table.act("Ada", "Standard Attack", {"attack": [55], "damage": [2]}, target="Bo")
    assert (step.needs(), step.asked("defence", "roll")) == (60, [])
    table.next()
    assert (table.active, table.fight.time.now, table.conditions("Bo")) == ("Bo", 2, {})


def test_a_long_reload_spans_turns():
    """DH-09."""
    table = duel({"weapons": [RIFLE | {"ammo": 0, "reload": 3}]})
    table.act("Ada", "Reload")
    assert (table["Ada"].sheet.weapons[0].ammo, halves(table)) == (0, 0)
    table.next(2)
    table.act("Ada", "Reload")
    assert (table["Ada"].sheet.weapons[0].ammo, halves(table)) == (30, 1)


def test_moving_marks_distance_and_cover_as_stale():
    table = duel()
    table.give("Bo", "Low cover")
    shoot(table, 90, distance=20)
    table.next()
    table.act("Bo", "Move")
    table.next()
    assert shoot(table, 90).parts()["Short range (stale)"] == 10
    assert table["Bo"].conditions[0].stale
