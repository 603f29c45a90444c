import pytest

from tests.rules.dark_heresy.setting import BOOK, NO_EVASION, RIFLE, SWORD, duel, sheet, shoot


@pytest.mark.parametrize(
    ("distance", "needs"), [(2, 60), (3, 40), (50, 40), (51, 30), (200, 30), (201, 20), (300, 20), (301, 0), (None, 30)]
)
def test_range_bands(distance, needs):
    """DH-15."""
    assert shoot(duel(), 90, distance=distance).needs() == needs


def test_nothing_reaches_past_four_times_its_range():
    """DH-15."""
    assert shoot(duel(), 90, distance=401).calls == ("The Rifle reaches 400 m at most",)


@pytest.mark.parametrize(
    ("action", "weapon", "by_table", "by_book"),
    [
        ("Standard Attack", "Rifle", 30, 40),
        ("Semi-Auto", "Rifle", 20, 30),
        ("Full Auto", "Rifle", 10, 20),
        ("Standard Attack", "Sword", 40, 40),
        ("Charge", "Sword", 50, 50),
    ],
)
def test_attack_modes(action, weapon, by_table, by_book):
    """DH-10, DH-47, R6."""
    assert [shoot(duel(preset=p), 90, action=action, weapon=weapon).needs() for p in (None, BOOK)] == [
        by_table,
        by_book,
    ]


@pytest.mark.parametrize(
    ("roll", "where"),
    [
        (5, "50: body"),
        (10, "01: head"),
        (37, "73: right leg"),
        (11, "11: right arm"),
        (3, "30: left arm"),
        (68, "86: left leg"),
    ],
)
def test_location_is_the_roll_reversed(roll, where):
    """DH-18; example 4."""
    assert shoot(duel({"BS": 80}), roll, [2]).reading().endswith(f"Location {where}.")


def test_full_auto_hits_once_a_degree_and_a_dodge_cancels_by_degrees():
    """DH-11, DH-20; example 5."""
    table = duel({"BS": 45}, {"Ag": 40})
    step = table.act("Ada", "Full Auto", {"attack": [12], "defence": [33], "damage": [5]}, target="Bo", distance=20)
    assert (step.needs(), step.reading()) == (35, "3 hits, 3 degrees. Location 21: left arm.")
    assert len(step.asked("damage")) == 1
    assert (table["Ada"].sheet.weapons[0].ammo, table["Bo"].sheet.turn.reactions) == (20, 0)


@pytest.mark.parametrize(("preset", "hits"), [(None, 2), (BOOK, 3)])
def test_semi_auto_hits_every_second_degree(preset, hits):
    """DH-11; example 6."""
    step = shoot(duel({"BS": 45}, preset=preset, health=50), 4, [9] * hits, "Semi-Auto")
    assert len(step.asked("damage")) == hits


def test_later_hits_follow_the_table_and_keep_the_side():
    """DH-19."""
    step = shoot(duel({"BS": 99}, health=99), 12, [9] * 7, "Full Auto")
    places = [question.label.lower() for question in step.asked("damage")]
    assert places == ["left arm", "left arm", "body", "head", "body", "left arm", "left arm"]


def test_parry_is_for_melee_and_one_reaction_lasts_a_round():
    """DH-20, DH-07."""
    table = duel(bo={"WS": 45})
    step = table.act("Ada", "Standard Attack", {"attack": [5], "defence": [45]}, target="Bo", weapon="Sword")
    assert (step.options("defence"), step.needs("defence"), table["Bo"].health) == (["dodge", "parry", "none"], 45, 12)
    again = table.act("Ada", "Standard Attack", {"attack": [5], "damage": [6]}, target="Bo", weapon="Sword")
    assert again.asked("defence", "roll") == []
    table.next(2)
    assert table["Bo"].sheet.turn.reactions == 1
    assert shoot(duel(), 5, [5]).options("defence") == ["dodge", "none"]


def test_tearing_drops_the_lowest_die_and_degrees_replace_the_other():
    """DH-21, DH-33; example 7."""
    gun = RIFLE | {"damage": "1d10+5", "pen": 4, "qualities": ["Tearing"]}
    table = duel({"BS": 55, "weapons": [gun]}, {"armour": 3})
    shoot(table, 14, [2, 3])
    assert table["Bo"].damage == 7


def test_melee_adds_strength():
    """DH-21."""
    table = duel({"S": 47}, {"armour": 2})
    shoot(table, 40, [6], weapon="Sword")
    assert table["Bo"].damage == 6 + 4 - 2 - 3


@pytest.mark.parametrize(("preset", "damage"), [(None, 3), (BOOK, 2)])
def test_bare_hands(preset, damage):
    """DH-62."""
    table = duel(preset=preset)
    shoot(table, 40, [5], weapon="Unarmed")
    assert table["Bo"].damage == damage


def test_righteous_fury_adds_an_effect_or_one_damage():
    """DH-22; example 8."""
    table = duel(bo={"armour": 4})
    table.act("Ada", "Standard Attack", {"attack": [24], "damage": [10], "fury": [2]}, choices=NO_EVASION, target="Bo")
    assert (table["Bo"].damage, table["Bo"].sheet.critical, table.due("Bo")) == (6, 0, ["Critical 2 (Impact, body)"])
    table = duel(bo={"armour": 8, "T": 60})
    shoot(table, 24, [10])
    assert (table["Bo"].damage, table.due("Bo")) == (1, [])


def test_a_called_total_has_no_fury_unless_marked():
    """DH-22."""
    for said, due in (("13", 0), ("13!", 1)):
        table = duel()
        table.act(
            "Ada",
            "Standard Attack",
            totals={"attack": ["hit"], "location": ["leg"], "damage": [said]},
            choices=NO_EVASION,
        )
        assert (table["Bo"].damage, len(table.due("Bo"))) == (10, due)


def test_critical_damage_is_one_running_total():
    """DH-23; example 9."""
    table = duel()
    totals = []
    for amount in (10, 5, 2):
        table.do("harm", who="Bo", amount=amount)
        totals.append(table["Bo"].sheet.critical)
    assert (totals, table["Bo"].health, table["Bo"].status) == ([0, 3, 5], 0, "fighting")


def test_minor_foes_drop_at_any_critical_and_ten_kills_anyone():
    """DH-23, DH-39."""
    table = duel(bo={"major": False})
    table.do("harm", who="Bo", amount=12)
    assert table["Bo"].status == "fighting"
    table.do("harm", who="Bo", amount=1)
    table.do("harm", who="Ada", amount=22)
    assert (table["Bo"].status, table["Ada"].status) == ("down", "dead")


def test_a_hit_with_no_attacker_goes_through_armour():
    table = duel(bo={"armour": {"all": 1, "right leg": 5}})
    table.do("hit", who="Bo", damage=14, options=table.game.health.read_hit("leg p2"))
    assert table["Bo"].damage == 14 - 3 - 3


def test_the_stunned_cannot_act_or_react_and_are_easier_to_hit():
    """DH-26."""
    table = duel()
    table.give("Bo", "Stunned")
    step = table.act("Ada", "Standard Attack", {"attack": [50], "damage": [3]}, target="Bo")
    assert (step.needs(), step.asked("defence", "roll")) == (50, [])
    table.next()
    assert table.act("Bo", "Aim").calls == ("Bo is stunned",)


def test_the_helpless_are_hit_automatically_with_double_dice():
    """DH-26."""
    table = duel(health=30)
    table.give("Bo", "Helpless")
    step = table.act("Ada", "Standard Attack", {"location": [50], "damage": [1, 6]}, target="Bo", weapon="Sword")
    assert (step.asked("attack"), table["Bo"].damage) == ([], 3 + 6 + 3 - 3)


def test_prone():
    """DH-27."""
    table = duel()
    table.give("Bo", "Prone")
    far = table.act("Ada", "Standard Attack", {"attack": [5], "defence": [1]}, target="Bo", distance=60)
    assert (far.needs(), far.needs("defence")) == (20, 10)
    assert shoot(table, 90, distance=2).needs() == 60
    assert shoot(table, 90, weapon="Sword").needs() == 50
    table.next()
    assert table.act("Bo", "Standard Attack", {"attack": [90]}, target="Ada", weapon="Sword").needs() == 30
    table.act("Bo", "Stand")
    assert table.conditions("Bo") == {}


def test_size_outnumbering_and_shooting_into_melee():
    """DH-16."""
    table = duel(bo={"size": 5})
    table.add("Cy", sheet(weapons=[SWORD]), side="party", initiative=1)
    table.act("Cy", "Engagement", **{"with": ["Bo"]})
    assert shoot(table, 90).parts() == {"BS": 30, "Single shot": 0, "Size": 10, "Into melee": -20}
    assert shoot(table, 90, weapon="Sword").parts()["Outnumbering 2:1"] == 10


@pytest.mark.parametrize(
    ("action", "roll", "jammed"),
    [("Standard Attack", 95, False), ("Standard Attack", 96, True), ("Semi-Auto", 94, True)],
)
def test_jams(action, roll, jammed):
    """DH-17."""
    table = duel({"BS": 120})
    table.act("Ada", action, {"attack": [roll]}, target="Bo")
    assert table["Ada"].sheet.weapons[0].jammed == jammed


def test_clearing_a_jam_loses_what_was_loaded():
    """DH-17."""
    table = duel({"weapons": [RIFLE | {"jammed": True}]})
    table.act("Ada", "Clear Jam", {"test": [10]})
    assert (table["Ada"].sheet.weapons[0].jammed, table["Ada"].sheet.weapons[0].ammo) == (False, 0)


@pytest.mark.parametrize(
    ("cover", "roll", "taken"),
    [("Low cover", 44, 9), ("High cover", 44, 1), ("Low cover", 54, 1), ("High cover", 54, 9)],
)
def test_cover_by_location_number(cover, roll, taken):
    """DH-31, DH-57, DH-58; example 17."""
    table = duel({"BS": 60, "weapons": [RIFLE | {"pen": 2}]}, {"armour": 3, "T": 20})
    table.give("Bo", cover)
    shoot(table, roll, [9])
    assert table["Bo"].damage == taken


def test_the_draft_explains_a_fury_that_armour_stopped():
    """DH-22; example 8."""
    step = shoot(duel(bo={"armour": 8, "T": 60}), 25, [10])
    assert [(q.value, q.manner, q.text) for q in step.asked("wounds")] == [("0", "row", "Righteous Fury makes it 1.")]
