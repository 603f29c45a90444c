from random import Random

import pytest

from tests.rules.hackmaster.setting import BOW, SWORD, duel, form, sheet, strike, total, wounds
from tests.table import Table
from tracker.engine.commands import Act
from tracker.engine.rolls.answers import Answers
from tracker.engine.steps.resolve import carry_out
from tracker.errors import Refusal
from tracker.forecast.forecast import Forecast
from tracker.forecast.playing import Unattended


def seconds(table):
    return {name: table[name].initiative for name in table.order}


def test_start_is_a_plain_die_plus_modifier_and_latecomers_add_the_present_second():
    """HM-02."""
    table = Table("hackmaster")
    table.add("Slow", sheet(initiative=4))
    table.add("Quick", sheet(initiative=-3, initiative_die="d6"))
    step = table.do("start", dice={"initiative": [12, 2]})
    assert (seconds(table), step.asked("initiative")[1].form) == ({"Quick": 1, "Slow": 16}, "1d6")
    table.do("next", seconds=9)
    table.add("Late", initiative=3)
    table.do("add", name="Later", stats="im2", dice={"initiative": [5]})
    assert (table["Late"].initiative, table["Later"].initiative) == (13, 17)


def test_surprise_lasts_until_the_start_second_and_hits_and_warnings_shorten_it():
    """HM-03, HM-11."""
    table = duel(start=9)
    table.add("Bo", sheet(), side="party", initiative=3)
    step = strike(table, 15, 5, [1, 1], options={"target": "Orc"})
    assert (form(step, "defence"), total(step, "defence"), table["Orc"].initiative) == ("1d8p", 5, 3)
    table.act("Ana", "Warn", target="Bo")
    assert (table["Bo"].initiative, table["Bo"].has("Surprised")) == (2, True)
    table.act("Ana", "Warn", target="Bo")
    assert (table["Bo"].initiative, table["Bo"].has("Surprised")) == (1, False)


@pytest.mark.parametrize(
    ("reach", "expected"), [(3, {"Ana": 1, "Orc": 2}), ("long", {"Orc": 1, "Ana": 2}), (3.5, {"Ana": 1, "Orc": 1})]
)
def test_the_longer_reach_strikes_first(reach, expected):
    """HM-04, HM-59."""
    table = duel(orc={"weapons": [SWORD | {"reach": reach}]})
    table.act("Ana", "Engage")
    assert seconds(table) == expected


def test_a_surprised_reach_does_not_count_and_a_fresh_engagement_restarts_the_count():
    """HM-04, HM-05."""
    table = duel(orc={"weapons": [SWORD | {"reach": 7}]}, start=6)
    table.do("initiative", who="Ana", value=9)
    table.act("Ana", "Engage")
    assert seconds(table) == {"Ana": 1, "Orc": 6}


@pytest.mark.parametrize(
    ("weapon", "second"),
    [({}, 11), ({"speed": 1, "size": "small"}, 3), ({"speed": 1}, 4), ({"speed": 1, "size": "large"}, 5)],
)
def test_the_next_blow_is_a_weapon_speed_away(weapon, second):
    """HM-05."""
    table = duel({"weapons": [SWORD | weapon]})
    strike(table, 2, 18)
    assert table["Ana"].initiative == second


def test_half_speed_rounds_up_against_a_foe_who_cannot_fight_back():
    """HM-05, HM-17."""
    table = duel({"weapons": [SWORD | {"speed": 9}]})
    table.give("Orc", "Trauma", seconds=30)
    assert (form(strike(table, 2, 7), "defence"), table["Ana"].initiative) == ("1d8p", 6)


def test_half_speed_is_no_good_against_another_foe_in_the_melee():
    """HM-05: speed 9 from second 1 is 6 against the fallen, and 10 against anyone else."""
    table = duel({"weapons": [SWORD | {"speed": 9}]})
    table.add("Troll", sheet(), initiative=1, health=99)
    table.do("initiative", who="Troll", value=1)
    strike(table, 2, 15, who="Troll", options={"target": "Ana"})
    table.give("Orc", "Trauma", seconds=30)
    strike(table, 2, 7, options={"target": "Orc"})
    table.next()
    before = table.fight
    assert (before.time.now, strike(table, 2, 7, options={"target": "Orc"}).calls) == (6, ())
    table.fight = before
    assert strike(table, 2, 15, options={"target": "Troll"}).calls == ("Troll can fight back, so the blow is on 10",)
    table.fight = before
    table.do("initiative", who="Ana", value=10)
    table.next()
    assert strike(table, 2, 15, options={"target": "Troll"}).calls == ()


def test_in_a_forecast_a_blow_that_will_be_for_a_standing_foe_takes_its_full_time():
    """HM-05."""
    table = duel({"weapons": [SWORD | {"speed": 9, "damage": "1"}], "con": 12})
    table.add("Troll", sheet(), initiative=50, health=99)
    table.give("Orc", "Trauma", seconds=30)
    scene = Unattended(table.game, Forecast(table.game, table.fight, 1).fight, Answers())
    scene.dice_of = Random
    carry_out(scene, Act(who=(table["Ana"].id,), action="Attack", options={"target": table["Orc"].id}))
    assert scene.now(table["Ana"]).initiative == 10


def test_both_sides_can_fall_in_one_second():
    """HM-06."""
    table = duel(health=5)
    table.do("harm", who="Ana", amount=95)
    strike(table, 18, 2, [5, 5])
    table.next()
    assert (table["Orc"].status, table.active, table.fight.time.now) == ("dead", "Orc", 1)
    assert strike(table, 18, 2, [5, 5], who="Orc").calls == ()
    assert table["Ana"].status == "down"


def test_the_gms_edits_reach_the_state_that_the_second_began_with():
    """HM-06."""
    table = duel(health=5)
    strike(table, 18, 2, [5, 5])
    table.do("status", who="Orc", status="absent")
    table.next()
    assert (table.active, table.fight.time.now) == ("Ana", 11)


def test_next_reschedules_a_blow_settled_at_the_table_by_the_last_speed():
    table = duel(start=30)
    table.next()
    assert (table.fight.time.now, table.active) == (11, "Ana")
    table.do("initiative", who="Ana", value=18)
    table.next(2)
    assert table.fight.time.now == 25


def test_stepping_carries_the_ready_along_and_a_jump_stops_for_a_timer():
    table = duel(start=30)
    table.do("next", seconds=1)
    assert (table.fight.time.now, table["Ana"].initiative, table.active) == (2, 2, "Ana")
    table.give("Orc", "Poisoned", seconds=4, harm=1)
    assert (
        table.next().text
        == "Ana is next at 12. Orc loses 4 to Poisoned. Orc is surprised only until 8. Poisoned ends on Orc."
    )
    assert (table.fight.time.now, wounds(table)) == (6, [1, 1, 1, 1])


def test_a_drag_reschedules_and_the_past_is_refused():
    table = duel(start=9)
    table.add("Bo", initiative=19)
    table.do("move", who="Bo", before="Orc")
    table.do("move", who="Ana")
    assert seconds(table) == {"Bo": 8, "Orc": 9, "Ana": 10}
    table.next()
    with pytest.raises(Refusal, match="Second 3 has passed"):
        table.do("initiative", who="Ana", value=3)
    with pytest.raises(Refusal, match="in seconds"):
        table.give("Ana", "Prone", rounds=2)


@pytest.mark.parametrize(
    ("size", "pace", "feet"),
    [
        ("medium", "crawl", 5),
        ("medium", "walk", 10),
        ("medium", "jog", 20),
        ("medium", "run", 30),
        ("medium", "sprint", 40),
        ("small", "jog", 10),
    ],
)
def test_movement(size, pace, feet):
    """HM-07."""
    table = duel({"size": size})
    step = table.act("Ana", "Move", pace=pace, seconds=2)
    assert (f" {feet} ft in 2 s" in step.text, table["Ana"].initiative) == (True, 3)
    assert bool(step.calls) == (pace in ("run", "sprint"))


def test_standing_up_takes_a_second():
    """HM-07."""
    table = duel()
    table.give("Ana", "Prone")
    table.act("Ana", "Stand Up")
    assert (table["Ana"].initiative, table.conditions("Ana")) == (2, {})


@pytest.mark.parametrize(
    ("stock", "speed"),
    [
        ("Thrown knife", 6),
        ("Thrown axe", 7),
        ("Javelin", 7),
        ("Sling", 10),
        ("Longbow", 12),
        ("Crossbow", 20),
        ("Heavy crossbow", 60),
    ],
)
def test_seconds_a_shot_with_and_without_aim(stock, speed):
    """HM-08."""
    for aimed, attack, second in ((True, 5, 1 + speed), (False, -1, speed - 3)):
        table = duel({"weapons": [{"stock": stock, "attack": 3}]})
        step = strike(table, 2, 11, options={"aimed": aimed})
        assert (total(step, "attack"), table["Ana"].initiative) == (attack, second)


def test_a_routine_takes_its_attacks_in_rotation():
    """HM-59."""
    table = duel({"weapons": [SWORD | {"name": "Bite"}, SWORD | {"name": "Claw"}], "routine": "2@ Claw; Bite"})
    used = []
    for _ in range(4):
        strike(table, 2, 18)
        used.append(table["Ana"].sheet.doing)
    assert used == ["Claw", "Claw", "Bite", "Claw"]


def test_twenty_seconds():
    """Example 18: HM-03, HM-04, HM-05, HM-06, HM-14, HM-25, HM-31, HM-38."""
    table = Table("hackmaster")
    table.add("Ana", sheet(initiative=1, top=10, save=7, defence=6, shield="medium"), side="party", health=30)
    table.add("Bo", sheet([BOW | {"attack": 2}], initiative=1, top=7, save=5, defence=0, dr=2), side="party", health=22)
    table.add("Orc", sheet([SWORD | {"speed": 9, "reach": 3}], initiative=4, top=12, defence=1), health=28)

    def up():
        table.next()
        return table.fight.time.now, table.active

    table.do("start", dice={"initiative": [2, 1, 5]})
    strike(table, 10, 5, [3, 4], who="Bo")
    assert (table.fight.time.now, table["Orc"].health, seconds(table)) == (2, 24, {"Ana": 3, "Orc": 4, "Bo": 14})
    assert up() == (3, "Ana")
    table.act("Ana", "Move")
    assert up() == (4, "Ana")
    table.act("Ana", "Engage")
    strike(table, 9, 15)
    assert up() == (5, "Orc")
    strike(table, 10, 11, [8, 4], who="Orc", breakage=[9, 7])
    assert (table["Ana"].health, table["Ana"].sheet.shield_broken, set(seconds(table).values())) == (26, False, {14})
    assert up()[0] == 14
    step = strike(table, 16, 8, [7, 7], trauma=9)
    assert (table["Orc"].health, "back 5 ft" in step.text, "until second 29" in step.text) == (11, True, True)
    assert strike(table, 14, 1, [2, 3], who="Orc").calls == ()
    assert form(strike(table, 6, 13, who="Bo"), "defence") == "1d20p"
    assert (table["Ana"].health, seconds(table)) == (22, {"Ana": 19, "Bo": 26, "Orc": 29})
    assert (table.next().text, table.fight.time.now) == ("Orc’s free attack lapses.", 15)
    assert up() == (19, "Ana")
    assert form(strike(table, 7, 3, [6, 6]), "defence") == "1d8p"
    assert [table[name].health for name in ("Ana", "Bo", "Orc")] == [22, 22, 0]


def test_being_floored_never_lengthens_surprise():
    """HM-03, HM-41."""
    table = duel(start=9)
    table.do("hit", who="Orc", damage=31)
    assert table["Orc"].initiative == 3


def test_only_a_fresh_engagement_restarts_the_count():
    """HM-05."""
    table = duel()
    strike(table, 2, 18)
    assert table.act("Ana", "Engage").calls == ("They are already in melee",)


def test_a_blow_settled_at_the_table_moves_a_routine_on():
    """HM-59."""
    table = duel(
        {
            "weapons": [SWORD | {"name": "Claw", "speed": 4}, SWORD | {"name": "Bite", "speed": 7}],
            "routine": "Claw; Bite",
        },
        start=50,
    )
    table.next(2)
    assert table.fight.time.now == 1 + 4 + 7


def test_one_who_began_the_second_down_and_is_healed_in_it_acts_in_the_next():
    """HM-06."""
    table = duel(orc={"kind": "character", "con": 18}, health=10)
    table.do("harm", who="Orc", amount=10)
    table.do("next", seconds=1)
    table.do("harm", who="Orc", amount=1)
    table.do("heal", who="Orc", amount=6)
    table.next()
    assert (table.fight.time.now, table.active) == (3, "Orc")


def test_a_fumble_is_told_on_the_attackers_line():
    step = strike(duel(), 1, 10)
    assert [step.asked(each, "roll")[0].text for each in ("attack", "defence")] == ["Fumble.", "Miss."]


@pytest.mark.parametrize(
    ("condition", "harm", "stops_on"),
    [("Trauma", 0, 6), ("Trauma", 11, 20), ("Knocked out", 0, 6), ("Knocked out", 11, 20), ("Bleeding out", 11, 6)],
)
def test_the_count_stops_for_the_fallen_only_to_rouse_them_or_for_the_gms_own_timer(condition, harm, stops_on):
    table = duel(orc={"kind": "character", "con": 18}, health=10, start=30)
    table.do("initiative", who="Ana", value=20)
    table.give("Orc", condition, seconds=5)
    if harm:
        table.do("harm", who="Orc", amount=harm)
    table.next()
    assert table.fight.time.now == stops_on


def test_trauma_that_the_gm_gives_takes_away_a_blow_in_this_second_even_after_a_hit():
    table = duel()
    strike(table, 15, 2, [2, 2])
    table.do("condition", who="Orc", name="Trauma", seconds=5)
    assert table["Orc"].initiative == 1 + 5
    table.next()
    assert table.fight.time.now == 1 + 5
