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
@pytest.mark.parametrize(("said", "defends"), [({}, False), ({"unaware": False}, True)])
def test_the_first_attack_allows_no_defence_unless_the_gm_says_so(weapon, said, defends):
    shot = {"shots": 1, "distance": 2} if weapon == "Rifle" else {}
    step = attack(ambush(), 12, by="Bo", weapon=weapon, **shot, **said)
    assert bool(step.asked("defence", "roll")) == defends


def test_a_later_attack_surprises_nobody_unless_the_gm_says_so():
    table = ambush()
    attack(table, 16, by="Bo", weapon="Rifle", shots=1, distance=20)
    table.next(2)
    assert table.defaults("Bo", "Attack")["unaware"] is False
    assert not attack(table, 12, by="Bo", weapon="Sword", unaware=True).asked("defence", "roll")
