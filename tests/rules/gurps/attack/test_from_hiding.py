"""An attack by a foe whom the players do not know of."""

import pytest

from tests.rules.gurps.setting import attack, duel


def ambush():
    """Bo is hidden, and it is his turn."""
    table = duel()
    table.edit("Bo", "hidden", True)
    table.next()
    return table


@pytest.mark.parametrize("weapon", ["Sword", "Rifle"])
@pytest.mark.parametrize(("said", "defends"), [({}, True), ({"unaware": True}, False)])
def test_an_unaware_target_has_no_defence(weapon, said, defends):
    shot = {"shots": 1, "distance": 2} if weapon == "Rifle" else {}
    step = attack(ambush(), 12, by="Bo", weapon=weapon, **shot, **said)
    assert bool(step.asked("defence", "roll")) == defends
