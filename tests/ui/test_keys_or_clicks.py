"""How many keys or clicks each common task takes, not counting typed names and numbers."""

import pytest


@pytest.fixture
def fight(gm):
    gm.new()
    stats = "ws35 s30 t3 ag30 wp30 w99 ap2 1d10+3"
    for line in (f"Knight ally i20 {stats}", f"6 rat group i15 {stats}", f"Ogre i10 {stats}"):
        gm.say(line)
    gm.press("Esc", "N")
    gm.presses = 0
    return gm


def test_next_turn(fight):
    fight.press("N")
    assert fight.row("Rat").active


def test_damage_someone_and_take_it_back(fight):
    fight.click_row("Ogre")
    fight.enter("-5")
    assert (fight["Ogre"].damage, fight.presses) == (5, 2)
    fight.press("Ctrl+Z")
    assert fight["Ogre"].damage == 0


def test_a_three_round_condition(fight):
    fight.click_row("Ogre")
    fight.press("C")
    fight.enter("stunned 3")
    assert (fight.chips("Ogre"), fight.presses) == (["Stunned · 3 rounds"], 3)


def test_five_of_one_creature_mid_fight(fight):
    fight.say("5 ogre")
    assert (fight["Ogre 6"].max_health, fight["Ogre 6"].initiative is None, fight.presses) == (99, False, 2)


def test_a_new_attack_on_a_new_target_then_the_same_again(fight):
    fight.click_row("Ogre")
    fight.button("Charge")
    fight.finish_draft()
    assert ("Knight charges Ogre" in fight.log, fight.presses) == (True, 4)
    fight.press("N", "N", "N")
    fight.presses = 0
    fight.finish_draft()
    assert (fight["Knight"].habit.values["target"], fight.presses) == (fight["Ogre"].id, 2)


def test_six_of_a_group_attack_one_target_as_one_step(fight):
    fight.press("N")
    fight.presses, head = 0, fight.desk.file.head
    fight.finish_draft()
    assert (fight.presses, fight.desk.file.head - head) == (2, 1)
    assert len(fight.fight.engaged_with(fight["Knight"].id)) == 6
