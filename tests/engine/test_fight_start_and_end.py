"""Initiative for someone with only a name, and what the end of a fight clears."""

import pytest

from tests.table import Table


@pytest.mark.parametrize(("game", "total"), [("wfrp", 7 + 30), ("dark-heresy", 7 + 3), ("hackmaster", 7)])
def test_someone_with_only_a_name_rolls_initiative_as_an_average_fighter(game, total):
    table = Table(game)
    table.add("Bandit")
    step = table.do("start", dice={"initiative": [7]})
    assert table["Bandit"].initiative == total
    assert "is not known counts as average" in step.text


@pytest.mark.parametrize("game", ["wfrp", "dark-heresy", "hackmaster"])
def test_a_called_total_has_nothing_added(game):
    table = Table(game)
    table.add("Ada", side="party", own_sheet=True)
    step = table.do("start", totals={"initiative": [9]})
    assert (table["Ada"].initiative, "average" in step.text) == (9, False)


def test_mail_slows_an_average_fighter_too():
    """WF-33."""
    table = Table("wfrp")
    table.add("Guard", stats="mail")
    table.do("start", dice={"initiative": [7]})
    assert table["Guard"].initiative == 30 - 10 + 7


@pytest.mark.parametrize(
    ("game", "passing", "lasting"),
    [
        ("wfrp", ["Pinned", "Frightened", "Aiming", "Unaware"], ["Bleeding", "Prone"]),
        ("dark-heresy", ["Pinned", "Surprised", "Aiming"], ["Blood loss", "Prone"]),
        ("gurps", ["Shock", "Unaware"], ["Deafened"]),
        ("hackmaster", ["Surprised", "Full parry"], ["Prone"]),
    ],
)
def test_the_end_of_a_fight_clears_only_what_needs_a_foe(game, passing, lasting):
    table = Table(game)
    table.add("Ada", side="party", initiative=9)
    table.do("start")
    for name in (*passing, *lasting):
        assert table.game.condition(name).effect
        table.give("Ada", name)
    table.do("end")
    assert list(table.conditions("Ada")) == [table.game.condition(name).id for name in lasting]
