"""An attack by a foe whom the players do not know of."""

from tests.rules.wfrp.setting import RIFLE, SHIELD, SWORD, duel


def ambush(**bo):
    """Bo is hidden, and it is his turn. Ada has a shield, and so a free parry."""
    table = duel({"weapons": [SWORD, SHIELD]}, {"weapons": [SWORD, RIFLE], **bo})
    table.edit("Bo", "hidden", True)
    table.next()
    return table


def test_wf_38_wf_42_a_blow_is_at_30_more_and_cannot_be_parried():
    table = ambush()
    step = table.act("Bo", "Standard Attack", {"attack": [69], "damage": [5]}, weapon="Sword", unaware=True)
    assert step.needs() == 40 + 30
    assert not step.asked("defence", "roll")
    assert table["Ada"].damage == 5 + 3 - 3


def test_wf_41_a_shield_is_no_help_against_a_shot_from_hiding():
    assert ambush().act("Bo", "Standard Attack", {"attack": [90]}, weapon="Rifle", unaware=True).needs() == 40
    assert ambush().act("Bo", "Standard Attack", {"attack": [90]}, weapon="Rifle").needs() == 40 - 10


def test_only_the_first_blow_of_a_swift_attack_comes_from_hiding():
    step = ambush(A=2).act("Bo", "Swift Attack", {"attack": [90, 90]}, weapon="Sword", unaware=True)
    assert [each.needs.total for each in step.asked("attack", "roll")] == [40 + 30, 40]
