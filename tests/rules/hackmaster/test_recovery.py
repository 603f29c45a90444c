import pytest

from tests.rules.hackmaster.setting import duel, wounds
from tests.table import Table
from tracker.engine.commands import Act
from tracker.engine.ruleset.carry_over import WOUNDS
from tracker.rules.hackmaster.character import names


def party():
    table = Table("hackmaster")
    for name in ("Ana", "Bo", "Cy"):
        table.add(name, {"first_aid": 40, "con": 12, "top": 99}, side="party", health=20)
        table.do("harm", who=name, amount=3)
    return table


@pytest.mark.parametrize(
    ("who", "side", "left"),
    [
        (["Ana"], False, [2, 3, 3]),
        (["Ana", "Bo"], False, [2, 2, 3]),
        (["Ana"], True, [2] * 3),
        (["Ana", "Bo"], True, [2] * 3),
    ],
)
def test_nobody_rests_twice_in_one_step(who, side, left):
    """HM-46: three days take a wound of 3 to 2."""
    table = party()
    table.run(Act(who=who, action="Rest", options={"days": 3, "side": side}))
    assert [table[name].damage for name in ("Ana", "Bo", "Cy")] == left


@pytest.mark.parametrize(("face", "left"), [(40, [1]), (41, [3])])
def test_first_aid_is_tried_once_until_a_day_of_rest(face, left):
    table = party()
    assert table.act("Ana", "First Aid", {"first-aid": [face]}, target="Bo", points=2).calls == ()
    assert wounds(table, "Bo") == left
    carry = table.game.sheets.carry_over
    assert (carry.carried(table["Bo"], [WOUNDS]).sheet.tended, carry.carried(table["Bo"], []).sheet.tended) == (
        True,
        False,
    )
    assert "first aid today" in table.act("Cy", "First Aid", {"first-aid": [99]}, target="Bo").calls[0]
    table.act("Bo", "Rest")
    assert not table["Bo"].sheet.tended


def test_first_aid_takes_its_seconds_in_a_fight_and_rest_takes_none():
    table = duel({"first_aid": 40})
    table.do("harm", who="Ana", amount=3)
    table.act("Ana", "Rest")
    assert table["Ana"].initiative == 1
    table.act("Ana", "First Aid", {"first-aid": [1]}, seconds=30)
    assert (table["Ana"].initiative, wounds(table, "Ana")) == (31, [2])


def test_both_are_open_after_the_end():
    table = duel({"first_aid": 40})
    table.do("harm", who="Ana", amount=3)
    table.do("end")
    steps = [table.act("Ana", "First Aid", {"first-aid": [1]}), table.act("Ana", "Rest", days=2)]
    assert ([step.calls for step in steps], wounds(table, "Ana")) == ([(), ()], [1])


def test_first_aid_on_oneself_says_so():
    table = duel({"first_aid": 40})
    table.do("harm", who="Ana", amount=3)
    assert table.act("Ana", "First Aid", {"first-aid": [1]}).text == "Ana tends their own wounds, and heals 1."


def test_a_mage_who_has_only_spent_points_needs_rest():
    table = Table("hackmaster")
    table.add("Mira", {"spell_points": 140}, side="party", health=20)
    needs_rest = table.game.sheets.carry_over.needs_rest
    assert not needs_rest(table["Mira"])
    assert needs_rest(table["Mira"].replace(pools={names.SPELL_POINTS: 100}))
