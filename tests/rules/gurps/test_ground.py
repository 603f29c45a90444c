"""Move 6: a step is 1 yd and half Move is 3. The sword's reach is 1."""

from math import dist

import pytest

from tests.rules.gurps.magic.test_casting import bolt_mage, cast, mage
from tests.rules.gurps.setting import RIFLE, SWORD, armed, attack, duel, opens_on, sheet, shoot, wound
from tracker.engine.ruleset.actions import prepare


@pytest.mark.parametrize(("bo", "penalty"), [((6, 8), -4), ((6, 8.2), -5)])
def test_range_is_measured(bo, penalty):
    """GU-31: 10 and 10.2 yd."""
    assert shoot(duel().place(Ada=(0, 0), Bo=bo)).needs() == 12 + penalty


def test_a_shot_is_measured_from_the_end_of_its_step():
    assert shoot(duel().place(Ada=(0, 0), Bo=(11, 0)), path=[[1, 0]]).needs() == 8


@pytest.mark.parametrize(
    ("action", "options", "yards"),
    [
        ("Move", {}, 6),
        ("Evaluate", {}, 1),
        ("All-Out Defense", {"option": "dodge"}, 3),
        ("All-Out Defense", {"option": "parry"}, 1),
        ("Wait", {}, 0),
        ("Step", {}, 1),
    ],
)
def test_how_far_each_maneuver_moves(action, options, yards):
    """GU-05, GU-13, GU-21."""

    def calls(x):
        return duel().place(Ada=(0, 0), Bo=(0, 5)).act("Ada", action, path=[[x, 0]], **options).calls

    assert calls(yards) == ()
    assert calls(yards + 1) == (f"That is {yards + 1} yd, and {action} goes {yards} yd at most",)


@pytest.mark.parametrize(("posture", "yards"), [("Crouching", 4), ("Kneeling", 2), ("Prone", 1), ("Sitting", 0)])
def test_how_far_each_posture_moves(posture, yards):
    table = duel().place(Ada=(0, 0))
    table.give("Ada", posture)
    assert table.act("Ada", "Move", path=[[5, 0]]).calls == (f"That is 5 yd, and Move goes {yards} yd at most",)


def test_a_second_turn_of_running_is_a_sprint():
    """GU-05."""
    table = duel().place(Ada=(0, 0))
    table.act("Ada", "Move", path=[[6, 0]])
    table.next(2)
    assert table.act("Ada", "Move", path=[[13, 0]]).calls == ()


def test_there_is_one_step_whether_before_or_after_the_blow():
    table = duel().place(Ada=(0, 0), Bo=(1, 0))
    attack(table)
    assert table.act("Ada", "Step", path=[[-1, 0]]).calls == ()
    assert table.fight.spots[table["Ada"].id].facing == 0
    assert table.act("Ada", "Step", path=[[-2, 0]]).calls == ("That is 1 yd, and Step goes 0 yd at most",)


@pytest.mark.parametrize(
    ("action", "reach", "x", "ends"),
    [("Attack", "1", 2, 1), ("Attack", "1,2", 2, 0), ("All-Out Attack", "1", 4, 3), ("Move and Attack", "1", 7, 6)],
)
def test_a_blow_closes_to_its_reach(action, reach, x, ends):
    table = duel(armed(SWORD, reach=reach)).place(Ada=(0, 0, 0), Bo=(x, 0))
    assert (attack(table, 15, action, choices={} if action != "All-Out Attack" else {"defence": "none"}).calls) == ()
    assert table.at("Ada") == (ends, 0)


def test_a_blow_past_a_step_and_the_reach_is_objected_to():
    table = duel().place(Ada=(0, 0), Bo=(3, 0))
    assert (attack(table).calls, table.at("Ada")) == (("Bo is 3 yd away, out of reach",), (0, 0))


def crowded(**where):
    table = duel()
    table.add("Cy", sheet(), side="party", initiative=5, health=10)
    return table.place(**where)


@pytest.mark.parametrize(("action", "x"), [("Move and Attack", 5), ("All-Out Attack", 3), ("Slam", 5)])
def test_closing_in_ends_beside_someone_who_is_in_the_way(action, x):
    table = crowded(Ada=(0, 0, 0), Bo=(x, 0), Cy=(x - 1, 0))
    assert attack(table, 14 if action != "All-Out Attack" else 17, action).calls == ()
    assert [round(dist(table.at("Ada"), table.at(name)), 1) for name in ("Bo", "Cy")] == [1, 1]


@pytest.mark.parametrize(("facing", "y"), [(120, 0.87), (240, -0.87)])
def test_going_round_someone_keeps_to_the_side_that_the_draft_strikes(facing, y):
    """GU-35. Ada comes from 60° off Bo's facing, so one way round Cy is his front and the other his side."""
    table = crowded(Ada=(0, 0, 0), Bo=(5, 0, facing), Cy=(4, 0))
    attack(table, 14, "Move and Attack")
    assert table.at("Ada") == pytest.approx((4.5, y), abs=0.05)


def test_no_step_is_taken_onto_someone_who_holds_the_only_place_in_reach():
    table = crowded(Ada=(0, 0), Bo=(2, 0), Cy=(1, 0))
    assert (attack(table).calls, table.at("Ada")) == (("Bo is 2 yd away, out of reach",), (0, 0))
    table.give("Cy", "Unconscious")
    table.next(2)
    assert (attack(table).calls, table.at("Ada")) == ((), (1, 0))


def test_a_retreat_does_not_end_half_on_top_of_someone():
    """GU-38. Cy is 0.6 yd from the place straight behind Bo, and on the side of +y."""
    table = crowded(Ada=(0, 0), Bo=(1, 0), Cy=(2, 0.6))
    attack(table, 10, defence=8, choices={"retreat": True})
    assert table.at("Bo") == pytest.approx((1.5, -0.87), abs=0.05)


def test_an_all_out_attack_moves_forward_only():
    """GU-15."""
    step = attack(duel().place(Ada=(0, 0, 180), Bo=(3, 0)), 17, "All-Out Attack")
    assert step.calls == ("An All-Out Attack moves forward only",)


@pytest.mark.parametrize(("ada", "dodge"), [((0.5, 0.866), [9]), ((-0.5, 0.866), [7]), ((-1, 0), [])])
def test_side_and_rear_attacks(ada, dodge):
    """GU-35. Bo faces +x, and Ada is in the hex at 60°, 120° or 180°."""
    step = attack(
        duel(bo={"weapons": []}).place(Bo=(0, 0, 0), Ada=ada), 10, choices={"defence": "dodge"} if dodge else {}
    )
    assert [each.needs.total for each in step.asked("defence", "roll")] == dodge


@pytest.mark.parametrize(("x", "calls"), [(7, ()), (8, ("Bo is more than one Move and Attack away",))])
def test_evaluates_reach(x, calls):
    """GU-08."""
    assert duel().place(Ada=(0, 0), Bo=(x, 0)).act("Ada", "Evaluate").calls == calls


def test_evaluate_needs_sight():
    table = duel().place(Ada=(0, 0), Bo=(4, 0)).draw("wall", (2, -1), (2, 1))
    assert table.act("Ada", "Evaluate").calls == ("A wall hides Bo from Ada",)


def test_a_retreat_is_a_step_away_and_needs_room():
    """GU-38."""
    table = duel().place(Ada=(0, 0), Bo=(1, 0))
    attack(table, 10, defence=8, choices={"retreat": True})
    assert table.at("Bo") == (2, 0)
    table = duel().place(Ada=(0, 0), Bo=(1, 0)).draw("wall", (1.5, -3), (1.5, 3))
    assert attack(table, 10, defence=8, choices={"retreat": True}).calls == ("Bo has no room to retreat",)


@pytest.mark.parametrize(("wall", "ends"), [(9, 3), (3, 2.5)])
def test_knockback_goes_straight_away_until_a_wall(wall, ends):
    """16 crushing over ST 10 − 2 is 2 yd."""
    table = duel(armed(SWORD, type="cr", damage="3d"), {"dr": 20}).place(Ada=(0, 0), Bo=(1, 0))
    wound(table.draw("wall", (wall, -3), (wall, 3)), 16)
    assert table.at("Bo") == (ends, 0)


def waiting():
    """With a step, Ada's sword reaches 2 yd before her."""
    table = duel(armed(SWORD)).place(Ada=(0, 0, 0), Bo=(6, 0))
    table.act("Ada", "Wait")
    table.next()
    return table


def test_a_wait_on_an_area():
    """GU-13."""
    assert waiting().act("Bo", "Move", path=[[2.5, 0]]).offers == []
    table = waiting()
    table.act("Bo", "Move and Attack", choices={"wait": True}, weapon="Sword")
    assert (table.at("Bo"), table.due("Ada")) == ((2, 0), ["Wait: attack Bo"])
    assert (attack(table).calls, table.at("Ada")) == ((), (1, 0))
    assert table.act("Bo", "Move", path=[[2, 3]]).calls == ("That is 3 yd, and Move goes 2 yd at most",)


@pytest.mark.parametrize(
    ("maneuver", "defences", "retreats"),
    [("Move", ["dodge", "parry"], True), ("Move and Attack", ["dodge"], False), ("All-Out Attack", [], False)],
)
@pytest.mark.parametrize("answer", ["Attack", "All-Out Attack"])
def test_the_maneuver_that_sets_off_a_wait_limits_the_defence(maneuver, defences, retreats, answer):
    """GU-06, GU-13, GU-15."""
    table = waiting().place(Bo=(4, 0, 180))
    table.act("Bo", maneuver, choices={"wait": True}, path=[[1, 0]])
    step = attack(table, 10, answer, damage=None if defences else 2, defence=7 if defences else None)
    assert (
        [each for each in step.options("defence") if each != "none"] if step.asked("defence", "roll") else []
    ) == defences
    assert bool(step.offers) == retreats


def test_cover_on_the_ground_hides_half_the_torso_from_the_far_side():
    table = duel().place(Ada=(0, 0), Bo=(10, 0)).draw("cover", (9, -2), (9, 2))
    assert (shoot(table).needs(), shoot(table.place(Ada=(20, 0))).needs()) == (6, 8)


def test_a_slam_runs_up_to_its_target():
    table = duel().place(Ada=(0, 0), Bo=(5, 0))
    assert (attack(table, action="Slam").calls, table.at("Ada")) == ((), (4, 0))


def bombed():
    """A 2d blast reaches 4 yd. Cy is 3 yd from Bo, and Di 5 yd."""
    grenade = {"name": "Grenade", "kind": "thrown", "level": 12, "damage": "2d", "type": "cr", "marks": ["ex"]}
    table = duel({"weapons": [grenade]}, {"ST": 50}, hp=100)
    for name in ("Cy", "Di"):
        table.add(name, sheet(ST=50), initiative=5, health=100)
    return table.place(Ada=(0, 0), Bo=(10, 0), Cy=(10, 3), Di=(15, 0))


def test_who_is_in_a_blast_and_how_far_from_its_centre():
    """GU-S10: 12 whole at the centre, and 12 ÷ (3 × 3) at 3 yd."""
    table = bombed()
    assert table.defaults("Ada", "Attack", target="Bo")["caught"] == ["Cy"]
    attack(table, 7, damage=12)
    assert [table[name].damage for name in ("Bo", "Cy", "Di")] == [12, 1, 0]


def test_a_miss_is_measured_from_where_it_lands():
    """GU-S16: 12 − 4 for range + 4 for a spot, missed by 4, lands 4 yd long. That is 5 yd from Cy and 1 from Di."""
    table = bombed()
    step = table.act("Ada", "Attack", {"scatter": 1}, {"attack": [16], "damage": [12]}, target="Bo")
    assert [each.value for each in step.asked("yards")] == ["5", "1"]
    assert [table[name].damage for name in ("Bo", "Cy", "Di")] == [1, 0, 4]


@pytest.mark.parametrize(("bo", "calls", "ends"), [(1, (), 0), (2, (), 1), (8, ("Bo is 8 yd away, out of reach",), 0)])
def test_a_touch_spell_reaches_a_step_and_a_yard(bo, calls, ends):
    """GU-S03."""
    table = mage(kind="Melee").place(Ada=(0, 0), Bo=(bo, 0))
    cast(table)
    table.next(2)
    assert (table.act("Ada", "Spell Attack", totals={"attack": [13]}).calls, table.at("Ada")) == (calls, (ends, 0))


def test_a_wall_stops_a_missile_spell():
    table = bolt_mage().place(Ada=(0, 0), Bo=(4, 0)).draw("wall", (2, -2), (2, 2))
    cast(table, spell="Bolt")
    table.next(2)
    assert table.act("Ada", "Spell Attack", totals={"attack": [15]}).calls == ("A wall hides Bo from Ada",)


def test_the_subject_of_a_regular_spell_is_unseen_behind_a_wall():
    """Skill 14, less 4 for the yards and 5 for not seeing him."""
    table = mage().place(Ada=(0, 0), Bo=(4, 0)).draw("wall", (2, -2), (2, 2))
    assert table.act("Ada", "Cast", target="Bo", totals={"casting": [10]}).needs("casting") == 5


@pytest.mark.parametrize(("bo", "action"), [(5, "Attack"), (6, "Attack"), (9, "Move and Attack")])
def test_move_and_attack_is_offered_again_only_while_a_step_will_not_do(bo, action):
    table = duel().place(Ada=(0, 0), Bo=(5, 0))
    table.act("Ada", "Move and Attack", totals={"attack": [12]})
    table.place(Bo=(bo, 0)).next(2)
    assert opens_on(table).action == action


def drafted_weapon(action, yards, path=(), **rifle):
    table = duel({"weapons": [SWORD, RIFLE | rifle]}).place(Ada=(0, 0), Bo=(yards, 0))
    return prepare(table.game.action(action), table.fight, table["Ada"], {}, path=path).values["weapon"]


@pytest.mark.parametrize(("action", "furthest"), [("Attack", 2), ("All-Out Attack", 4), ("Move and Attack", 7)])
def test_a_loaded_weapon_is_drafted_where_the_maneuver_cannot_bring_a_blow_into_reach(action, furthest):
    assert [drafted_weapon(action, yards) for yards in (furthest, furthest + 1)] == ["Sword", "Rifle"]


@pytest.mark.parametrize("rifle", [{"ammo": 0}, {"state": "stowed"}, {"max_range": 5}, {"kind": "thrown"}])
def test_one_that_cannot_shoot_that_far_now_is_not(rifle):
    assert drafted_weapon("Attack", 7, **rifle) == "Sword"


def test_the_weapon_suits_where_a_path_ends():
    assert [drafted_weapon("Move and Attack", 7, ((x, 0),)) for x in (6, 2)] == ["Sword", "Rifle"]
