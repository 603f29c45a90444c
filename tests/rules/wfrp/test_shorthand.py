"""Traits and natural weapons on the add line."""

import pytest

from tests.table import Table
from tracker.errors import Refusal
from tracker.rules.wfrp.character import shorthand


@pytest.mark.parametrize(
    ("typed", "weapons", "abilities"),
    [
        ("claws frightening", ["Claws"], [("Natural Weapons", None), ("Frightening", None)]),
        ("ws30 sword horns, bite", ["Sword", "Horns", "Bite"], [("Natural Weapons", None)]),
        ("ws30 Strike Mighty Blow flyer 8 dagger", ["Dagger"], [("Strike Mighty Blow", None), ("Flier", 8)]),
    ],
)
def test_traits_and_natural_weapons_go_on_the_sheet(typed, weapons, abilities):
    table = Table("wfrp")
    table.add("Ghoul", stats=typed)
    assert [each.name for each in table["Ghoul"].sheet.weapons] == weapons
    assert [(each.name, each.rating) for each in table["Ghoul"].abilities] == abilities


def test_claws_do_the_strength_bonus():
    table = Table("wfrp")
    table.add("Ghoul", stats="ws40 s4 claws")
    table.add("Ada", stats="t3 ap0 w12", side="party")
    table.give("Ada", "Unaware")
    table.act("Ghoul", "Standard Attack", {"attack": 10, "damage": 5}, target="Ada")
    assert table["Ada"].damage == 5 + 4 - 3


@pytest.mark.parametrize(
    ("typed", "why"), [("marksman bs40", "part of a name"), ("Claws", "part of a name"), ("t3 undead 2", "no rating")]
)
def test_what_is_doubtful_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        shorthand.read(typed, None)
