"""The first switches, each turned off alone. The later ones are tested beside their rules."""

import pytest

from tests.rules.dark_heresy.setting import duel, strike


def capped(table):
    table.act("Ada", "Aim")
    return strike(table, attack=90, options={"distance": 2}).needs()


def halves_after_moving(table):
    table.act("Ada", "Move")
    return table["Ada"].sheet.turn.halves


def tired(table):
    table.give("Ada", "Fatigue", level=4)
    return table.act("Ada", "Test", test="WS").needs("test")


def alight(table):
    table.do("hit", who="Ada", damage=10, options={"flame": True}, dice={"flame": 99})
    return table


def burn_time(table):
    timer = alight(table)["Ada"].condition("Burning").timer
    return timer and timer.left


def putting_out(table):
    return alight(table).act("Ada", "Burning", {"willpower": 1}, totals={"extinguish": "pass"}).needs("extinguish")


def helped(table):
    table.act("Bo", "Smother Flames", target="Ada")
    return putting_out(table)


@pytest.mark.parametrize(
    ("switch", "measure", "on", "off"),
    [
        ("modifier_cap", capped, 60, 70),
        ("free_move", halves_after_moving, 2, 1),
        ("fire_modes", lambda table: strike(table, attack=90).needs(), 30, 40),
        ("flat_fatigue", tired, 20, 15),
        ("burn_time", burn_time, 2, None),
        ("fire_helpers", helped, 80, 50),
        (
            "unarmed",
            lambda t: strike(t, attack=40, damage=5, options={"weapon": "Unarmed"}).parts("wounds")["Impact"],
            6,
            5,
        ),
    ],
)
def test_a_switch_alone(switch, measure, on, off):
    """DH-40, DH-41, DH-47, DH-56, DH-51, DH-52 and DH-62, in that order."""
    assert [measure(duel(**{switch: state})) for state in (True, False)] == [on, off]


@pytest.mark.parametrize(("on", "needs", "lost"), [(True, 50, 0), (False, 0, 4)])
def test_the_burning_switch_alone(on, needs, lost):
    """DH-50, DH-25. By the book the burn comes first, and its fatigue counts against the test."""
    table = duel(burning=on)
    table.give("Ada", "Burning")
    step = table.act("Ada", "Burning", {"willpower": 1, "extinguish": 1, **({} if on else {"damage": 7})})
    assert (step.needs("extinguish"), table["Ada"].damage) == (needs, lost)
