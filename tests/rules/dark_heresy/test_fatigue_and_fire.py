import pytest

from tests.rules.dark_heresy.setting import BOOK, NO_EVASION, RIFLE, duel, sheet


def needs(table, name):
    return table.act("Ada", "Test", test=name).needs("test")


@pytest.mark.parametrize(("preset", "expected"), [(None, [32, 25]), (BOOK, [42, 18])])
def test_fatigue_is_a_flat_ten_or_halves(preset, expected):
    """DH-56; example 12."""
    table = duel({"WS": 42, "S": 35, "WP": 40}, preset=preset)
    assert needs(table, "S") == 35
    table.give("Ada", "Fatigue", level=4)
    assert [needs(table, "WS"), needs(table, "S")] == expected
    assert any(label.startswith("Fatigue") for label in table.act("Ada", "Test", test="S").parts("test"))


def test_fatigue_over_the_threshold_knocks_out_then_wakes_at_toughness_bonus():
    """DH-24. Seven minutes are 84 five-second rounds."""
    table = duel({"T": 30, "WP": 40})
    table.give("Ada", "Fatigue", level=7)
    assert table["Ada"].status == "fighting"
    table.give("Ada", "Fatigue")
    while table["Ada"].status == "down":
        table.next()
    assert (table.fight.time.now, table.active, table.conditions("Ada")) == (85, "Ada", {"Fatigue": 3})


def test_fatigue_over_twice_the_threshold_kills():
    """DH-24."""
    table = duel()
    table.give("Ada", "Fatigue", level=12)
    assert table["Ada"].status == "down"
    table.give("Ada", "Fatigue")
    assert table["Ada"].status == "dead"


def alight(raw=13, **more):
    """Bo's turn has just begun, and he is on fire with no other harm."""
    table = duel(bo={"Ag": 32, "armour": 40}, **more)
    table.do("hit", who="Bo", damage=raw, options={"flame": True}, dice={"flame": [99]})
    table.next()
    return table


def test_a_flame_weapon_forces_agility_or_burning():
    """DH-37, DH-51."""
    for agility_roll, expected in ((30, {}), (31, {"Burning": 1})):
        table = duel({"weapons": [RIFLE | {"qualities": ["Flame"]}]})
        table.act("Ada", "Standard Attack", {"attack": [5], "damage": [8], "flame": [agility_roll]}, choices=NO_EVASION)
        assert table.conditions("Bo") == expected


def test_burning_by_the_table():
    """DH-50, DH-51, DH-52; example 13."""
    table = alight()
    assert (table["Bo"].condition("Burning").timer.left, table.due("Bo")) == (2, ["Burning"])
    step = table.act("Bo", "Burning", {"willpower": [10], "extinguish": [60], "damage": [7]})
    assert (step.needs("extinguish"), table["Bo"].damage, table["Bo"].level("Fatigue")) == (52, 4, 1)
    assert (table["Bo"].has("Prone"), table["Bo"].sheet.turn.halves) == (True, 0)
    table.add("Cy", sheet(), initiative=15)
    table.next()
    table.act("Ada", "Smother Flames")
    assert table["Ada"].sheet.turn.halves == 0
    table.next()
    table.act("Cy", "Smother Flames")
    table.next()
    step = table.act("Bo", "Burning", {"willpower": [10], "extinguish": [82]})
    assert (step.needs("extinguish"), table["Bo"].damage, table["Bo"].has("Burning")) == (82, 4, False)


def test_willpower_buys_a_normal_turn_aflame():
    """DH-50, R8."""
    table = alight()
    table.act("Bo", "Burning", {"willpower": [10], "damage": [5]}, choices={"plan": "act"})
    assert (table["Bo"].damage, table["Bo"].sheet.turn.halves, table.conditions("Bo")) == (
        2,
        2,
        {"Burning": 1, "Fatigue": 1},
    )


def test_failed_willpower_still_allows_the_attempt():
    """DH-50, R8."""
    table = alight()
    assert table.act("Bo", "Burning", {"willpower": [90], "extinguish": [32]}).needs("extinguish") == 32
    assert (table["Bo"].damage, table["Bo"].has("Burning")) == (0, False)


@pytest.mark.parametrize(("raw", "turns"), [(4, 1), (13, 2), (15, 3)])
def test_fire_dies_down_by_itself(raw, turns):
    """DH-51, R9."""
    table = alight(raw)
    table.next(10)
    assert (table.due("Bo"), table["Bo"].has("Burning")) == (["Burning"] * turns, False)


def test_burning_by_the_book():
    """DH-25; DH-50, DH-51 and DH-52 switched off."""
    table = alight(preset=BOOK)
    assert table["Bo"].condition("Burning").timer is None
    table.act("Bo", "Burning", {"damage": [7], "willpower": [90]})
    assert (table["Bo"].damage, table["Bo"].level("Fatigue"), table["Bo"].sheet.turn.halves) == (4, 1, 0)
    table.next()
    table.act("Ada", "Smother Flames")
    table.next()
    step = table.act("Bo", "Burning", {"damage": [1], "willpower": [10], "extinguish": [12]})
    assert (step.needs("extinguish"), table["Bo"].has("Burning")) == (12, False)
