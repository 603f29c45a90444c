import pytest

from tests.rules.wfrp.setting import SHIELD, WIZARD, halves, marks, wizard
from tests.table import Table


@pytest.mark.parametrize(
    ("dice", "total", "cast", "insanity"),
    [({"casting": [6, 6]}, "13", True, 0), ({"casting": [1, 1], "insanity": 31}, "3", False, 1)],
)
def test_channelling_in_leather(dice, total, cast, insanity):
    """WF-58, WF-59, WF-60, WF-25; example 18."""
    table = wizard(WIZARD | {"layers": ["leather"]})
    step = table.act("Ada", "Cast", {"channelling": 25, **dice}, channel=True)
    assert (step.asked("casting")[0].value, "Ada casts Ward." in step.text, table.due("Ada")) == (
        total,
        cast,
        ["Minor mishap"],
    )
    assert (halves(table), table["Ada"].sheet.stats["IP"], step.calls) == (0, insanity, ())


@pytest.mark.parametrize(
    ("kit", "ingredient", "total"),
    [
        ({}, "3", 12),
        ({"layers": ["leather", "mail"]}, "0", 6),
        ({"layers": ["mail", "plate"], "weapons": [SHIELD]}, "1", 4),
    ],
)
def test_ingredients_and_armour(kit, ingredient, total):
    """WF-58."""
    step = wizard(WIZARD | kit).act("Ada", "Cast", {"casting": [4, 5]}, ingredient=ingredient)
    assert (step.asked("casting")[0].value, "Ada casts" in step.text) == (str(total), total >= 12)


def test_a_failed_channelling_adds_nothing_and_no_more_dice_than_magic():
    """WF-58, WF-59."""
    options = {"channel": True, "dice": 3}
    step = wizard(WIZARD).do(
        "act", who="Ada", action="Cast", options=options, dice={"channelling": 31, "casting": [2, 3, 4]}
    )
    assert (step.asked("casting")[0].value, step.calls) == ("9", ("Ada rolls 2 dice at most",))


@pytest.mark.parametrize(
    ("faces", "divine", "due"),
    [
        ([2, 3, 4, 5], False, []),
        ([5, 5, 5, 2], False, ["Major mishap"]),
        ([5, 5, 5, 5], False, ["Catastrophic mishap"]),
        ([5, 5, 2, 2], False, ["Minor mishap"] * 2),
        ([5, 5, 2, 2], True, ["Divine mishap"]),
    ],
)
def test_mishaps_do_not_stop_the_spell(faces, divine, due):
    """WF-60, WF-79."""
    table = wizard(WIZARD | {"Mag": 4, "divine": divine})
    assert ("Ada casts Ward." in table.act("Ada", "Cast", {"casting": faces}).text, table.due("Ada")) == (True, due)


def test_a_called_total_asks_about_matches():
    """WF-60."""
    table = wizard(WIZARD)
    table.act("Ada", "Cast", totals={"casting": 14}, choices={"matches": "double"})
    assert table.act("Ada", "Mishap", {"mishap": 37}).text == "Ada, minor mishap: 37 on its table."


@pytest.mark.parametrize(
    ("magic", "total", "ingredient", "due"),
    [(2, 13, 0, []), (2, 14, 1, []), (2, 20, 0, ["Minor mishap"]), (3, 30, 0, ["Major mishap"]), (1, 6, 0, [])],
)
def test_matches_that_follow_from_a_called_total_are_not_asked(magic, total, ingredient, due):
    """WF-60."""
    table = wizard(WIZARD | {"Mag": magic})
    step = table.act("Ada", "Cast", totals={"casting": total}, ingredient=str(ingredient))
    assert ([each.manner for each in step.asked("matches")], table.due("Ada")) == (["quiet"], due)


def test_a_called_2_on_two_dice_is_all_ones():
    """WF-59."""
    step = wizard(WIZARD).act("Ada", "Cast", {"insanity": 1}, totals={"casting": 2})
    assert step.reading("casting") == "All 1s: fails."


def test_a_magic_missile_hits_by_itself_and_one_spell_is_cast_a_round():
    """WF-58, WF-25."""
    table = wizard(WIZARD, {"armour": 1})
    step = table.act("Ada", "Cast", {"casting": [2, 4], "location": 60, "damage": 6}, spell="Dart")
    assert (step.asked("attack"), table["Bo"].damage) == ([], 5)
    assert table.act("Ada", "Cast").calls == ("Ada has already cast a spell this round",)


def test_a_long_casting_spans_turns():
    """WF-25."""
    table = wizard(WIZARD)
    table.act("Ada", "Cast", spell="Fog", channel=True)
    assert marks(table, "Ada") == ["Casting Fog 2/4"]
    table.next(2)
    assert table.act("Ada", "Cast", {"channelling": 1, "casting": [1, 2]}).text.startswith("Ada casts Fog.")


def test_a_spell_that_the_sheet_lacks_is_offered_again_with_its_numbers():
    table = Table("wfrp")
    table.add("Elspeth", {"stats": {"Mag": 2}})
    table.act("Elspeth", "Cast", {"casting": [1, 2]}, number=6, halves=2)
    habit = table["Elspeth"].habit
    assert (habit.action, habit.values["number"], habit.values["halves"]) == ("Cast", 6, 2)
