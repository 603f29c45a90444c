import pytest

from tests.rules.wfrp.setting import GUN, RIFLE, SWORD, armed, duel, halves, marks, strike
from tracker.errors import Refusal
from tracker.rules.wfrp.harm.criticals import effect_number

MEDIC = {"skills": [{"name": "Heal", "characteristic": "Int", "advanced": True}]}
# The critical hit table as the rule gives it, with the cells that it leaves out.
TABLE = """
5 7 9 X X X X X X X
5 6 8 9 X X X X X X
4 6 8 9 9 X X X X X
4 5 7 8 9 9 X X X X
3 5 7 8 8 9 9 X X X
3 4 6 7 8 8 9 9 X X
2 4 6 7 7 8 8 9 9 X
2 3 5 6 7 7 8 8 9 9
1 3 5 6 6 7 7 8 8 9
1 2 4 5 6 6 7 7 8 8
"""


def test_every_cell_of_the_critical_table():
    """WF-48."""
    for row, line in enumerate(TABLE.replace("X", "10").split("\n")[1:-1]):
        cells = list(map(int, line.split()))
        for roll in (row * 10 + 1, row * 10 + 10):
            assert [effect_number(roll, value) for value in range(1, 13)] == [*cells, cells[-1], cells[-1]]


@pytest.mark.parametrize(
    ("health", "dice", "due"),
    [
        (2, {"critical": 75}, ["Critical effect 5 (leg)"]),
        (2, {"critical": 65}, ["Critical effect 6 (leg)"]),
        (5, {}, []),
    ],
)
def test_the_excess_is_the_critical_value(health, dice, due):
    """WF-47, WF-48; example 5."""
    table = duel(health=health)
    strike(table, attack=19, damage=5, **dice)
    assert (table["Bo"].health, table.due("Bo"), table["Bo"].status) == (0, due, "fighting")


def critical(place, roll, value=3, table=None):
    table = table or duel(health=1)
    table.do(
        "hit", who="Bo", damage=3 + table["Bo"].health + value, options={"location": place}, dice={"critical": roll}
    )
    return table


@pytest.mark.parametrize(
    ("place", "roll", "bleeds", "maimed"),
    [
        ("arm", 75, False, False),
        ("arm", 55, True, True),
        ("leg", 15, True, True),
        ("body", 55, False, False),
        ("body", 35, True, True),
        ("body", 15, False, True),
        ("head", 35, False, True),
        ("head", 15, True, True),
    ],
)
def test_which_effects_bleed_and_which_bring_sudden_death(place, roll, bleeds, maimed):
    """WF-49. At +3, a 75 is effect 5, a 55 is 6, a 35 is 7 and a 15 is 8."""
    bo = critical(place, roll)["Bo"]
    assert (bo.has("Bleeding"), bo.sheet.maimed, bo.status) == (bleeds, maimed, "fighting")


def test_effect_nine_kills():
    """WF-49."""
    assert critical("arm", 5)["Bo"].status == "dead"


@pytest.mark.parametrize(("roll", "status"), [(75, "fighting"), (55, "dead")])
def test_sudden_death(roll, status):
    """WF-49, WF-50."""
    for table in (critical("body", 15), duel(bo={"minor": True})):
        owed = table.due("Bo")
        critical("body", roll, table=table)
        assert (table["Bo"].status, table.due("Bo")) == (status, owed if status == "fighting" else [])


@pytest.mark.parametrize(("roll", "status"), [(20, "dead"), (21, "fighting")])
def test_bleeding_to_death(roll, status):
    """WF-49."""
    table = critical("arm", 55)
    table.next()
    table.act("Bo", "Bleeding", {"bleeding": roll})
    assert table["Bo"].status == status


def test_the_gm_ticks_what_an_effect_brings():
    table = critical("arm", 75)
    table.act("Bo", "Critical Effect", stunned=2, prone=True, down=True)
    assert (table.conditions("Bo"), table["Bo"].status) == ({"Stunned": 1, "Prone": 1}, "down")


def test_typed_damage_past_wounds_makes_the_critical_due():
    """WF-47."""
    table = duel()
    table.do("harm", who="Bo", amount=15)
    assert (table["Bo"].health, table.due("Bo")) == (0, ["Critical hit +3"])
    table.act("Bo", "Critical Hit", {"location": 60, "critical": 75})
    assert table.due("Bo") == ["Critical effect 5 (body)"]


def test_a_fate_point_averts_death():
    """WF-53."""
    table = critical("arm", 5, table=duel(bo={"FP": 2}))
    table.act("Bo", "Spend Fate")
    assert (table["Bo"].status, table["Bo"].sheet.stats["FP"]) == ("down", 1)


@pytest.mark.parametrize(("lost", "dice", "health"), [(8, {"healing": 6}, 10), (9, {}, 4)])
def test_heal_works_once_and_barely_on_the_heavily_wounded(lost, dice, health):
    """WF-47."""
    table = duel(MEDIC)
    table.do("harm", who="Bo", amount=lost)
    assert ("Heavily wounded" in marks(table, "Bo")) == (lost == 9)
    strike(table, "Heal", test=30, **dice)
    assert table["Bo"].health == health
    table.next(2)
    assert strike(table, "Heal", test=90).calls == ("Bo has been treated once this fight",)


def test_heal_stops_bleeding():
    """WF-49."""
    table = critical("arm", 55, table=duel(MEDIC))
    strike(table, "Heal", test=90)
    strike(table, "Heal", test=30)
    assert (table["Bo"].has("Bleeding"), table["Bo"].health) == (False, 0)


def winded(**switches):
    """Ada is on 5 Wounds as her turn starts, and lost 4 of the rest since her last."""
    table = duel(**switches)
    table.do("harm", who="Ada", amount=3)
    table.next()
    table.do("harm", who="Ada", amount=1)
    table.do("hit", who="Ada", damage=6)
    table.next()
    return table


@pytest.mark.parametrize(("takes", "die", "health", "left"), [("half", 5, 8, 1), ("full", 9, 9, 0)])
def test_catch_breath(takes, die, health, left):
    """WF-26, WF-73; example 17."""
    table = winded()
    assert "Can regain 4" in marks(table, "Ada")
    step = table.act("Ada", "Catch Breath", {"healing": die}, takes=takes)
    assert (table["Ada"].health, halves(table), step.calls) == (health, left, ())


def test_what_was_regained_leaves_the_pool_and_the_rest_goes_with_the_turn():
    """WF-73."""
    table = winded()
    table.do("heal", who="Ada", amount=3)
    assert "Can regain 1" in marks(table, "Ada")
    table.next(2)
    assert table.act("Ada", "Catch Breath").calls == ("Ada has lost no Wounds since their last turn",)
    assert table["Ada"].health == 8


def test_only_an_unhealed_critical_or_the_switch_bars_it():
    """WF-26, WF-73."""
    table = critical("arm", 75)
    table.next()
    hurt = table.fight
    assert table.act("Bo", "Catch Breath").calls == ("Bo has a critical injury",)
    table.fight = hurt
    table.edit("Bo", "sheet.criticals", 0)
    assert table.act("Bo", "Catch Breath").calls == ()
    assert winded(catch_breath=False).act("Ada", "Catch Breath").calls == ("Catch Breath is switched off",)


def test_fire():
    """WF-52."""
    table = duel(bo={"armour": 1}, health=30)
    table.give("Bo", "In flames", level=4)
    table.next()
    assert (table.act("Bo", "In flames", {"damage": 5}).asked("ignite"), table["Bo"].damage) == ([], 5)
    table.next(2)
    table.act("Bo", "In flames", {"damage": 1, "ignite": 31})
    table.do("clear", who="Bo", name="In flames")
    table.next(2)
    table.act("Bo", "Burning", {"damage": 7})
    assert (table["Bo"].damage, table.due("Bo")) == (13, [])


@pytest.mark.parametrize(
    ("layers", "taken", "agility", "yards"),
    [(["leather"], 5, 30, 8), (["leather", "mail"], 3, 20, 8), (["leather", "mail", "plate"], 1, 20, 6)],
)
def test_layers_of_armour(layers, taken, agility, yards):
    """WF-46."""
    table = duel({"armour": {}, "layers": layers})
    table.do("hit", who="Ada", damage=9)
    assert (table["Ada"].damage, table.act("Ada", "Test", test="Ag").needs("test")) == (taken, agility)
    assert f"up to {yards} yd" in table.act("Ada", "Move").text


def test_armour_edited_mid_fight_counts_at_once():
    """WF-44."""
    table = duel(bo={"armour": {"all": 0, "body": 3}})
    table.edit("Bo", "sheet.armour.body", 2)
    table.do("hit", who="Bo", damage=9, options=table.game.health.read_hit("body"))
    assert table["Bo"].damage == 4


def test_the_health_box_reads_piercing_and_names_what_it_cannot():
    table = duel(bo={"armour": 2})
    table.do("hit", who="Bo", damage=9, options=table.game.health.read_hit("left leg p1"))
    assert table["Bo"].damage == 5
    with pytest.raises(Refusal, match="“wing” means nothing in a hit"):
        table.game.health.read_hit("wing")


@pytest.mark.parametrize(
    ("ada", "taken"),
    [
        (armed(SWORD, "Armour Piercing"), 4),
        ({"talents": ["Strike Mighty Blow", "Mighty Shot", "Sure Shot"]}, 4),
        (GUN | {"talents": ["Strike Mighty Blow"]}, 4),
        (GUN | {"talents": ["Mighty Shot"]}, 5),
        (armed(RIFLE, "Armour Piercing") | {"talents": ["Sure Shot"]}, 6),
    ],
)
def test_what_adds_damage_or_pierces(ada, taken):
    """WF-54, WF-57. A 5 on the die against AP 2."""
    table = duel(ada, {"armour": 2})
    strike(table, attack=10, damage=5)
    assert table["Bo"].damage == taken


def test_precise_and_strike_to_injure_worsen_only_a_critical():
    """WF-54, WF-57."""
    ada = armed(SWORD, "Precise") | {"talents": ["Strike to Injure"]}
    assert "Critical +5" in strike(duel(ada, health=2), attack=10, damage=5, critical=99).text
    assert strike(duel(ada, health=5), attack=10, damage=5).asked("critical") == []


def test_tiring_has_impact_for_the_first_round_of_a_melee():
    """WF-54, WF-55."""
    table = duel({"weapons": [{"like": "flail"}]}, health=40)
    table.next(2)
    strike(table, attack=10, damage=[2, 6])
    table.next(2)
    strike(table, attack=10, damage=2)
    assert table["Bo"].damage == 7 + 3


def test_a_snare_holds_until_a_test_is_passed():
    """WF-54, WF-79."""
    table = duel(armed(SWORD, "Snare"))
    strike(table, attack=10, damage=1)
    table.next()
    snared = table.fight
    assert table.act("Bo", "Move").calls == ("Bo is snared",)
    table.fight = snared
    table.act("Bo", "Escape", {"test": 30}, by="S")
    assert table.conditions("Bo") == {}


def test_strike_to_stun_with_a_pummelling_weapon():
    """WF-54, WF-57."""
    table = duel(armed(SWORD, "Pummelling") | {"talents": ["Strike to Stun"]}, {"armour": {"all": 0, "head": 2}})
    step = strike(table, attack=10, strength=40, toughness=51, stun=4, options={"stun": True})
    assert (step.needs("strength"), step.needs("toughness"), table["Bo"].condition("Stunned").timer.left) == (40, 50, 4)
    assert table["Bo"].damage == 0


def test_street_fighting_and_sharpshooter():
    """WF-57."""
    table = duel({"talents": ["Street Fighting"]})
    assert (strike(table, attack=50, damage=9, options={"weapon": "Unarmed"}).needs(), table["Bo"].damage) == (50, 6)
    table = duel(GUN | {"talents": ["Sharpshooter"]})
    table.act("Ada", "Aim")
    assert strike(table, attack=90).needs() == 60


@pytest.mark.parametrize(
    ("bo", "roll", "points"),
    [
        ({}, 95, 1),
        ({"IP": 3}, 95, 4),
        ({"IP": None}, 95, None),
        ({"minor": True}, 95, 0),
        ({}, 5, 0),
        ({"FP": 1}, 5, 1),
    ],
)
def test_a_critical_hit_gives_an_insanity_point(bo, roll, points):
    """WF-S09. At a value of 3, 95 is effect 4 and 05 kills."""
    table = duel(bo=bo, health=2)
    strike(table, attack=19, damage=5, critical=roll)
    assert table["Bo"].sheet.stats["IP"] == points


def test_wf_47_a_step_says_when_three_wounds_or_fewer_are_left():
    table = duel()
    changes = [table.do("harm", who="Bo", amount=amount).done.entry.changes[0].what for amount in (8, 1)]
    assert ["Heavily wounded (Heal restores less)" in each for each in changes] == [False, True]
