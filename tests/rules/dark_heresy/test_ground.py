"""With Agility 30 the moves are 3, 6, 9 and 18 m. The rifle's range is 100 m, and a single shot needs BS 30."""

import pytest

from tests.rules.dark_heresy.setting import BOOK, RIFLE, armed, duel, sheet, strike
from tracker.rules.dark_heresy.equipment import cover as cover_rules

PISTOL = {"name": "Pistol", "kind": "pistol", "damage": "1d10", "range": 10, "clip": 9, "ammo": 9}
GRENADE = {"name": "Grenade", "kind": "thrown", "damage": "2d10", "type": "explosive"}


def with_more(table, **where):
    for name in where:
        table.add(name, sheet(), initiative=1, health=12, side="party" if name == "Pal" else "foes")
    return table.place(**where)


@pytest.mark.parametrize(("bo", "needs"), [((1.2, 1.6), 60), ((30, 40), 40), ((30, 41), 30), ((120, 161), 20)])
def test_range_is_measured(bo, needs):
    """DH-15: 2, 50, 50.8 and 200.8 m."""
    assert strike(duel().place(Ada=(0, 0), Bo=bo), attack=90).needs() == needs


def test_a_wall_blocks_a_shot_and_a_move_but_the_gm_may_go_on():
    table = duel().place(Ada=(0, 0), Bo=(9, 0)).draw("wall", (2, -3), (2, 3))
    assert strike(table, attack=90).calls == ("A wall hides Bo from Ada",)
    assert table.act("Ada", "Move", path=[[3, 0]]).calls == ("A wall is in Ada’s way",)
    assert table.at("Ada") == (3, 0)


@pytest.mark.parametrize(("action", "metres"), [("Move", 3), ("Full Move", 6), ("Run", 18)])
def test_how_far_each_move_reaches(action, metres):
    """DH-08."""
    assert duel(preset=BOOK).place(Ada=(0, 0)).act("Ada", action, path=[[1, 0], [1, metres - 1]]).calls == ()
    step = duel(preset=BOOK).place(Ada=(0, 0)).act("Ada", action, path=[[1, 0], [1, metres]])
    assert step.calls == (f"That is {metres + 1} m, and {action} goes {metres} m at most",)


@pytest.mark.parametrize(("action", "metres", "halves_left"), [("Move", 3, 2), ("Move", 6, 1), ("Full Move", 9, 0)])
def test_one_path_holds_the_free_move_and_the_move_after_it(action, metres, halves_left):
    """DH-41."""
    table = duel().place(Ada=(0, 0))
    step = table.act("Ada", action, path=[[metres, 0]])
    assert (step.calls, table["Ada"].sheet.turn.halves) == ((), halves_left)
    assert ("a free half move and a half action" in step.text) == (halves_left == 1)


def test_the_free_move_lengthens_only_the_first_move():
    table = duel().place(Ada=(0, 0))
    table.act("Ada", "Move", path=[[1, 0]])
    assert table.act("Ada", "Move", path=[[5, 0]]).calls == ("That is 4 m, and Move goes 3 m at most",)


def test_standing_in_reach_is_being_in_melee():
    """The corner square is 1.4 m off."""
    table = duel().place(Ada=(0, 0), Bo=(4, 1))
    assert strike(table, attack=90, options={"weapon": "Sword"}).calls == ("Bo is 4.1 m away, out of reach",)
    table = duel().place(Ada=(0, 0), Bo=(4, 1))
    table.act("Ada", "Move", path=[[3, 0]])
    assert table.pair("Ada", "Bo").engaged
    assert strike(table, attack=90, options={"weapon": "Sword"}).calls == ()


def test_no_melee_begins_through_a_wall_or_with_someone_hidden():
    assert not duel().draw("wall", (0.5, -2), (0.5, 2)).place(Ada=(0, 0), Bo=(1, 0)).pair("Ada", "Bo").engaged
    table = duel()
    table.edit("Bo", "hidden", True)
    assert not table.place(Ada=(0, 0), Bo=(1, 0)).pair("Ada", "Bo").engaged


def test_only_the_foe_who_is_left_behind_gets_a_free_attack():
    """DH-13. From (1, 1), Bo is 1 m off and Cy 2.2 m."""
    table = with_more(duel().place(Ada=(0, 0), Bo=(1, 0)), Cy=(-1, 0))
    table.act("Ada", "Move", path=[[1, 1]])
    assert (table.due("Bo"), table.due("Cy")) == ([], ["Free attack on Ada"])
    assert (table.pair("Ada", "Bo").engaged, table.pair("Ada", "Cy").engaged) == (True, False)


@pytest.mark.parametrize(
    ("health", "way", "dice", "at", "in_melee"),
    [
        (1, "Blow", {"damage": [9]}, (1, 0), False),
        (12, "Blow", {"damage": [9]}, (7, 0), False),
        (12, "Stun", {"stun": [9]}, (1, 0), True),
        (12, "Grapple", {}, (1, 0), True),
    ],
)
def test_someone_whom_a_free_attack_stops_is_where_they_were_struck(health, way, dice, at, in_melee):
    """DH-13. 9 + 3 − 3 is 9 damage, which drops a minor foe with 1 Wound. A Stun's 9 + 3 − 3 is 9 rounds."""
    table = duel(bo={"major": False}, health=health).place(Ada=(0, 0), Bo=(1, 0))
    table.next()
    table.act("Bo", "Run", path=[[7, 0]])
    strike(table, "Free Attack", options={"as": way}, attack=5, **dice)
    assert (table.at("Bo"), table.pair("Ada", "Bo").engaged) == (at, in_melee)


def test_a_late_free_attack_does_not_undo_a_later_move():
    table = duel(bo={"major": False}, health=1).place(Ada=(0, 0), Bo=(1, 0))
    table.act("Bo", "Move", path=[[4, 0]])
    table.place(Bo=(9, 9))
    strike(table, "Free Attack", attack=5, damage=9)
    assert (table["Bo"].status, table.at("Bo")) == ("down", (9, 9))


def test_a_step_round_a_foe_provokes_nothing():
    table = duel().place(Ada=(0, 0), Bo=(1, 0))
    table.act("Ada", "Move", path=[[1, 1]])
    assert (table.due("Bo"), table.pair("Ada", "Bo").engaged) == ([], True)


@pytest.mark.parametrize(
    ("x", "calls"), [(4.9, ("A charge needs a run of 4 m",)), (5, ()), (10, ()), (10.1, ("Ada charges 9 m at most",))]
)
def test_a_charge_runs_up_to_its_target(x, calls):
    """DH-10. It stops 1 m short."""
    table = duel().place(Ada=(0, 0), Bo=(x, 0))
    assert strike(table, "Charge", attack=90).calls == calls
    assert table.at("Ada") == pytest.approx((x - 1, 0))


def test_who_is_in_a_blast():
    """DH-36. Cy is 3 m from Bo, Di 3.6 m, and Pal 2 m but behind a wall."""
    table = duel(armed(GRENADE, Blast=3)).place(Ada=(0, 0), Bo=(8, 0)).draw("wall", (7, -1), (9, -1))
    with_more(table, Cy=(8, 3), Di=(11, 2), Pal=(8, -2))
    assert table.defaults("Ada", "Standard Attack", target="Bo")["others"] == ["Cy"]


def test_who_is_in_a_cone():
    """DH-36. Pal is 14° off the line, Cy 16.7°, and Di past the 10 m range."""
    table = with_more(duel(armed(PISTOL, "Spray")).place(Ada=(0, 0), Bo=(6, 0)), Pal=(4, 1), Cy=(5, -1.5), Di=(11, 0))
    assert table.defaults("Ada", "Standard Attack", target="Bo")["others"] == ["Pal"]


def test_a_manoeuvre_shifts_the_foe_a_metre():
    """DH-09."""
    table = duel().place(Ada=(0, 0), Bo=(1, 0))
    table.act("Ada", "Manoeuvre", {"test": 5, "opposed": 95})
    assert (table.at("Ada"), table.at("Bo"), table.pair("Ada", "Bo").engaged) == ((1, 0), (2, 0), True)


def runner(**switches):
    """Ada runs 18 m along y = 0, and ends out of Bo's sight. He is 12 m from the path, and 15 m from either end."""
    table = duel(bo=armed(PISTOL), **switches).place(Ada=(0, 0), Bo=(9, 12)).draw("wall", (12, 6), (20, 6))
    table.act("Ada", "Run", path=[[18, 0]])
    table.next()
    return table


def test_each_shooter_gets_the_best_point_of_a_runners_path_that_they_can_see():
    """DH-43. The wall hides from Cy all of the path past x = 10, where he would be nearest: 8 across and 15 up."""
    table = with_more(runner(), Cy=(15, 15))
    assert table.defaults("Bo", "Standard Attack")["distance"] == 12
    assert table.defaults("Cy", "Standard Attack")["distance"] == pytest.approx((5**2 + 15**2) ** 0.5, abs=0.05)
    assert table.act("Bo", "Standard Attack", {"attack": 90}).calls == ()


def test_the_path_is_gone_at_the_runners_next_turn():
    """DH-43."""
    table = runner()
    table.next(2)
    assert table.defaults("Bo", "Standard Attack")["distance"] == 15
    assert table.act("Bo", "Standard Attack", {"attack": 90}).calls == ("A wall hides Ada from Bo",)


def test_by_the_book_a_runner_is_at_the_end_at_once():
    assert runner(preset=BOOK).defaults("Bo", "Standard Attack")["distance"] == 15


def leg_shot(table, damage=9):
    """A roll of 09 hits the left leg, at 90."""
    return strike(table, attack=9, damage=damage).parts("wounds")


@pytest.mark.parametrize(("ada", "cover"), [((0, 0), -8), ((20, 0), None), ((10, 9), None)])
def test_cover_counts_only_from_the_far_side(ada, cover):
    """DH-31, DH-57."""
    table = duel().place(Ada=ada, Bo=(10, 0)).draw("cover", (9, -1), (9, 1))
    assert leg_shot(table).get("Cover") == cover


def test_cover_is_no_help_to_someone_far_behind_it():
    assert "Cover" not in leg_shot(duel().place(Ada=(0, 0), Bo=(10, 0)).draw("cover", (7.9, -1), (7.9, 1)))


@pytest.mark.parametrize(("armour", "left"), [(12, [12]), (11, [10]), (1, [])])
def test_a_hit_past_its_armour_wears_the_cover_on_the_ground(armour, left):
    """DH-31: 9 + 3 is 12."""
    table = duel().place(Ada=(0, 0), Bo=(10, 0)).draw("cover", (9, -1), (9, 1), armour=armour)
    leg_shot(table)
    assert ([each.armour for each in table.fight.ground.features], table.conditions("Bo")) == (left, {})


def test_cover_that_a_run_reaches_counts_only_after_the_runners_next_turn():
    """DH-43."""
    table = duel().place(Ada=(0, 0), Bo=(10, 9)).draw("cover", (9, -1), (9, 1))
    table.next()
    table.act("Bo", "Run", path=[[10, 0]])
    table.next()
    assert "Cover" not in leg_shot(table, damage=1)
    table.next(2)
    assert leg_shot(table, damage=1)["Cover"] == -8


def test_a_tactical_advance_may_start_from_the_grounds_cover():
    table = duel().place(Ada=(0, 0))
    assert table.act("Ada", "Tactical Advance", path=[[6, 0]]).calls == ("Ada is not in cover",)
    table = duel().place(Ada=(0, 0)).draw("cover", (1, -1), (1, 1))
    assert table.act("Ada", "Tactical Advance", path=[[6, 0]]).calls == ()


def test_the_gms_word_on_cover_comes_first():
    table = duel().place(Ada=(0, 0), Bo=(10, 0)).draw("cover", (9, -1), (9, 1))
    table.act("Bo", "Take Cover", material="stone")
    assert leg_shot(table)["Cover"] == -16


@pytest.mark.parametrize(("mode", "caught"), [("semi", ["Bo", "Pal"]), ("full", ["Bo", "Cy", "Pal"])])
def test_the_arc_of_suppressive_fire(mode, caught):
    """DH-14. Pal is 11.3° off, Cy 21.8° and Di 24.2°."""
    table = with_more(duel().place(Ada=(0, 0, 0), Bo=(20, 0)), Cy=(20, 8), Di=(20, -9), Pal=(10, 2))
    assert sorted(table.defaults("Ada", "Suppressive Fire", mode=mode)["caught"]) == caught


def on_overwatch(bo, **more):
    table = duel({"weapons": [RIFLE]}, **more).place(Ada=(0, 0, 0), Bo=bo)
    table.act("Ada", "Overwatch", mode="single")
    table.next()
    return table


def test_overwatch_is_offered_only_on_a_path_that_crosses_its_arc():
    """DH-14. At x = 10 the 45° arc runs from y = −4.1 to 4.1."""
    assert on_overwatch((10, 9)).act("Bo", "Run", path=[[10, 4.3]]).offers == []
    assert on_overwatch((10, 9)).act("Bo", "Run", path=[[10, -9]]).offers == ["Enters Ada’s Overwatch"]


def test_someone_dropped_by_overwatch_falls_where_they_were_shot():
    table = on_overwatch((10, 9), health=2)
    table.edit("Bo", "sheet.major", False)
    step = table.act(
        "Bo", "Run", {"attack": 25, "damage": 9}, None, {"overwatch": True, "defence": "none"}, path=[[10, -9]]
    )
    assert (step.asked("distance")[0].value, table["Bo"].status, table.at("Bo")) == ("10", "down", (10, 0))


def test_a_chases_head_start_is_where_the_quarry_stands():
    """DH-45: 25 m and an 18 m run are 43 m, which is two of Bo's runs."""
    table = duel().place(Ada=(25, 0), Bo=(0, 0))
    table.act("Ada", "Run", path=[[43, 0]])
    assert "a lead of 2 (43 m, at a run of 18 m)" in table.act("Bo", "Chase").text


def test_difficult_ground_hampers_whoever_stands_in_it():
    table = duel().place(Ada=(0, 0), Bo=(4, 0)).draw("difficult", (2, -1), (3.5, 1))
    table.act("Ada", "Move", path=[[3, 0]])
    assert strike(table, attack=90, options={"weapon": "Sword"}).parts()["Difficult ground"] == -10
    table.place(Ada=(0, 0))
    assert table.conditions("Ada") == {}


@pytest.mark.parametrize(("bo", "words"), [(10, "low, 8, one side"), (13, "none")])
def test_the_sheet_tells_of_the_grounds_cover(bo, words):
    table = duel().place(Ada=(0, 0), Bo=(bo, 0)).draw("cover", (9, -2), (9, 2))
    assert cover_rules.cell(table.fight, table["Bo"]).value == words
