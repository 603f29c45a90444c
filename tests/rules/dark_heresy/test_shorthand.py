"""Fighters from a few typed words."""

import pytest

from tracker.errors import Refusal
from tracker.rules.dark_heresy.character import shorthand


def weapons_of(words):
    return [(each.name, each.damage, each.ammo, each.qualities) for each in shorthand.read(words, None)[0].weapons]


def test_stock_weapons_take_the_figures_that_follow_them():
    assert weapons_of("ws30 autopistol clip9 great axe tearing") == [
        ("Autopistol", "1d10+2", 9, ()),
        ("Great axe", "2d10", None, ("Unbalanced", "Tearing")),
    ]
    assert weapons_of("ws30 great axe") == [("Great axe", "2d10", None, ("Unbalanced",))]


def test_before_any_number_a_weapon_is_part_of_the_name():
    with pytest.raises(Refusal, match="“knife” is not a stat"):
        weapons_of("knife ws30")


def test_stock_armour_plurals_and_joining_words():
    sheet, health = shorthand.read("bs30 with autoguns and frag grenades, flak vest w9", None)
    assert ([each.name for each in sheet.weapons], health) == (["Autogun", "Frag grenade"], 9)
    assert (sheet.armour["body"], sheet.armour["head"]) == (3, 0)
    assert shorthand.read("bs30 full flak", None)[0].armour == {"all": 4}
