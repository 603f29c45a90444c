"""An attack by a foe whom the players do not know of."""

import pytest

from tests.rules.dark_heresy.setting import BOOK, duel


def ambush():
    """Bo is hidden, and it is his turn."""
    table = duel(preset=BOOK)
    table.edit("Bo", "hidden", True)
    table.next()
    return table


@pytest.mark.parametrize("weapon", ["Rifle", "Sword"])
def test_dh_16_dh_20_it_is_at_30_more_and_cannot_be_evaded(weapon):
    table = ambush()
    step = table.act("Bo", "Standard Attack", {"attack": [69], "damage": [5]}, weapon=weapon, unaware=True)
    assert step.needs() == 30 + 10 + 30
    assert not step.asked("defence", "roll")
    assert table["Ada"].damage == 5 + 3 - 3


def test_a_step_that_does_not_say_so_surprises_nobody():
    step = ambush().act("Bo", "Standard Attack", {"attack": [40], "defence": [1]})
    assert step.needs() == 30 + 10 and "Ada dodges." in step.text


def test_the_bonus_counts_once_against_someone_who_is_also_surprised():
    table = ambush()
    table.give("Ada", "Surprised")
    assert table.act("Bo", "Standard Attack", {"attack": [90]}, unaware=True).needs() == 30 + 10 + 30


def test_a_blow_from_hiding_is_a_sneak_attack_only_if_the_gm_says_so():
    table = duel()
    table.edit("Bo", "hidden", True)
    assert table.defaults("Bo", "Standard Attack", weapon="Sword", unaware=True)["sneak"] == "no"
