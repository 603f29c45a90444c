"""With Movement 4 the moves are 8, 16 and 24 yd. The rifle's ranges are 24 and 48 yd, and BS is 40."""

import pytest

from tests.rules.wfrp.setting import GUN, RIFLE, SWORD, armed, duel, halves, sheet, strike
from tracker.engine.rolls.answers import Answers
from tracker.model.drafts import offers

WINS = {"test": 5, "opposed": 95}


def with_more(table, **where):
    for name in where:
        table.add(name, sheet(), initiative=1, health=12, side="party" if name == "Pal" else "foes")
    return table.place(**where)


@pytest.mark.parametrize(("bo", "needs"), [((24, 0), 40), ((24, 7), 20)])
def test_range_is_measured(bo, needs):
    """WF-40: 24 and 25 yd."""
    assert strike(duel(GUN).place(Ada=(0, 0), Bo=bo), attack=90).needs() == needs


@pytest.mark.parametrize(("action", "yards"), [("Move", 8), ("Disengage", 8), ("Run", 24)])
def test_how_far_each_move_reaches(action, yards):
    """WF-35."""
    assert duel().place(Ada=(0, 0)).act("Ada", action, path=[[yards, 0]]).calls == ()
    step = duel().place(Ada=(0, 0)).act("Ada", action, path=[[yards + 1, 0]])
    assert step.calls == (f"That is {yards + 1} yd, and {action} goes {yards} yd at most",)


def test_the_squares_round_a_fighter_are_in_melee_and_leaving_them_offers_a_blow():
    """The corner square is 2.8 yd off."""
    table = duel().place(Ada=(0, 0), Bo=(2, 2))
    assert table.act("Ada", "Move", path=[[2, 0]]).offers == []
    assert table.act("Ada", "Move", path=[[2, -2]]).offers == ["Bo strikes first"]
    assert not table.pair("Ada", "Bo").engaged


@pytest.mark.parametrize(
    ("ada", "offered"), [((10, 10), True), ((10, 10.5), False), ((-10, 0), False), ((48, 0), True), ((49, 0), False)]
)
def test_interception_needs_the_front_arc_and_long_range(ada, offered):
    """WF-63."""
    table = duel(bo=GUN).place(Bo=(0, 0, 0), Ada=ada)
    assert table.act("Ada", "Aim").offers == (["Bo intercepts"] if offered else [])


def corner(**more):
    """Bo looks along y = 0. A wall runs beside him, at y = 2, as far as x = 10; Ada is behind it."""
    return duel(bo=GUN, **more).place(Bo=(0, 0, 0), Ada=(12, 6)).draw("wall", (0, 2), (10, 2))


def test_interception_round_a_corner():
    """WF-62, WF-63. At x = 12 the wall hides everything past y = 2.4."""
    assert corner().act("Ada", "Move", path=[[12, 2.5]]).offers == []
    step = corner().act("Ada", "Move", {"attack": 90}, None, {"intercept": True}, path=[[12, -2]])
    assert (step.asked("distance")[0].value, step.needs()) == ("12.2", 40)  # √(12² + 2.4²)
    assert step.text.endswith("Ada moves 8 yd.")


def test_someone_stopped_by_an_interception_falls_where_they_were_shot():
    table = corner()
    table.edit("Ada", "max_health", 1)
    table.edit("Ada", "side", "allies")

    dice = {"attack": 11, "damage": 9, "critical": 1}
    step = table.act("Ada", "Move", dice, None, {"intercept": True}, path=[[12, -2]])
    assert ("never finishes the Move" in step.text, table.at("Ada")) == (True, pytest.approx((12, 2.4), abs=0.1))


@pytest.mark.parametrize(("start", "yards"), [(14, "14"), (30, "20")])
def test_an_interception_is_at_the_range_from_which_the_move_begins(start, yards):
    """WF-62: it comes before the action. Someone who starts beyond long range is shot as they come within it."""
    gun = {"weapons": [GUN["weapons"][0] | {"short": 10, "long": 20}]}
    table = duel(bo=gun).place(Bo=(0, 0, 0), Ada=(start, 0))
    step = table.act("Ada", "Run", {"attack": 90}, None, {"intercept": True}, path=[[start - 12, 0]])
    assert step.asked("distance")[0].value == yards


def test_the_gm_can_say_who_is_in_view_until_one_of_them_moves():
    """WF-29, WF-63."""
    table = corner()
    assert table.defaults("Bo", "Change Facing")["sees"] == []
    table.act("Bo", "Change Facing", sees=["Ada"])
    assert table.act("Ada", "Aim").offers == ["Bo intercepts"]
    table.place(Ada=(12, 8))
    assert table.act("Ada", "Aim").offers == []


def test_with_no_facing_only_walls_hide():
    assert duel(bo=GUN, facing=False).place(Bo=(0, 0, 0), Ada=(-9, 0)).act("Ada", "Aim").offers == ["Bo intercepts"]
    assert corner(facing=False).act("Ada", "Aim").offers == []


def test_suppressive_fire_takes_the_front_arc_to_long_range():
    """WF-12, WF-63."""
    table = with_more(duel(GUN).place(Ada=(0, 0, 0), Bo=(20, 0)), Pal=(8, 8), Cy=(8, -9), Di=(50, 0))
    assert table.defaults("Ada", "Suppressive Fire")["caught"] == ["Bo", "Pal"]


def test_who_is_in_a_line_of_shrapnel():
    table = with_more(
        duel(armed(RIFLE, "Shrapnel")).place(Ada=(0, 0), Bo=(10, 0)), Pal=(5, 1), Cy=(20, 1.2), Di=(-4, 0)
    )
    assert table.defaults("Ada", "Standard Attack", target="Bo")["others"] == ["Pal"]


def test_who_is_passed_by_a_run():
    """WF-69. Bo has his back to the path but is beside it; Cy looks across it; Di looks away."""
    table = with_more(duel().place(Ada=(0, 0), Bo=(10, 3, 90)), Cy=(20, -15, 90), Di=(10, -15, 270))
    assert table.defaults("Ada", "Run", path=[(24, 0)])["passes"] == ["Bo", "Cy"]


@pytest.mark.parametrize(
    ("bo", "path", "call"),
    [
        ((18, 0), [], None),
        ((19, 0), [], "Ada charges 16 yd at most"),
        ((5, 0), [], "A charge needs a straight run of 4 yd"),
        ((6, 6), [[0, 6], [4, 6]], None),
        ((5, 6), [[0, 6], [3, 6]], "The last 4 yd of a charge must be straight"),
        ((9, 6), [[0, 6], [4, 6]], "Bo is 5 yd away, out of reach"),
    ],
)
def test_a_charge_needs_four_yards_and_a_straight_end(bo, path, call):
    """WF-06, WF-35. With no path it stops 2 yd short."""
    step = strike(duel().place(Ada=(0, 0), Bo=bo), "Charge", attack=90, options={"path": path})
    assert step.calls == ((call,) if call else ())


def test_a_split_move_round_a_corner():
    """WF-19. Out 4 yd to shoot along the wall, and 4 yd back."""
    table = duel(GUN).place(Bo=(0, 0, 180), Ada=(12, 4)).draw("wall", (0, 2), (10, 2))
    table.act("Ada", "Split Move", path=[[12, 0]])
    assert strike(table, attack=90).calls == ()
    assert (table.act("Ada", "Move", path=[[12, 4]]).calls, halves(table)) == ((), 0)
    table = duel().place(Ada=(0, 0))
    table.act("Ada", "Split Move", path=[[3, 0], [3, 2]])
    assert table.act("Ada", "Move", path=[[3, 6]]).calls == ("That is 4 yd, and Move goes 3 yd at most",)


def test_a_maneuver_goes_into_clear_ground():
    """WF-17."""
    table = duel().place(Ada=(0, 0), Bo=(2, 0))
    table.act("Ada", "Maneuver", WINS)
    assert (table.at("Ada"), table.at("Bo")) == ((2, 0), (4, 0))
    table = with_more(duel().place(Ada=(0, 0), Bo=(2, 0)).draw("wall", (3, -9), (3, 9)), Cy=(2, -2))
    table.act("Ada", "Maneuver", WINS, choices={"advance": False})
    assert (table.at("Ada"), table.at("Bo")) == ((0, 0), (2, 2))


@pytest.mark.parametrize(("way", "into"), [("back", "a wall"), ("left", "Cy")])
def test_a_maneuver_that_would_end_in_a_wall_or_a_fighter(way, into):
    """WF-17."""
    table = with_more(duel().place(Ada=(0, 0), Bo=(2, 0)).draw("wall", (3, -9), (3, 9)), Cy=(2, -2))
    step = table.act("Ada", "Maneuver", WINS, choices={"way": way})
    assert (step.calls, table.at("Bo")) == ((f"Bo cannot be forced into {into}",), (2, 0))


@pytest.mark.parametrize(
    ("action", "to", "call"),
    [
        ("Move", (4, 0), None),
        ("Move", (5, 0), "That is 5 yd, and Move goes 4 yd at most"),
        ("Move", (0, 8), None),
        ("Run", (20, 0), "Nobody can run in difficult ground"),
    ],
)
def test_difficult_ground(action, to, call):
    """WF-11, WF-18."""
    table = duel().place(Ada=(0, 0)).draw("difficult", (1, -1), (3, 1))
    assert table.act("Ada", action, path=[list(to)]).calls == ((call,) if call else ())


@pytest.mark.parametrize(
    ("leap", "roll", "lands", "calls"), [(7, 30, 11, 0), (7, 55, 9, 0), (5, 55, 9, 0), (8, 30, 12, 1)]
)
def test_jump_distances(leap, roll, lands, calls):
    """WF-10: after a 4 yd run, Movement 4 + Strength Bonus 3, less a yard for each degree of failure."""
    table = duel().place(Ada=(0, 0))
    step = table.act("Ada", "Jump/Leap", {"test": roll}, path=[[4, 0], [4 + leap, 0]])
    assert (table.at("Ada"), step.calls) == ((lands, 0), ("Ada leaps 7 yd at most",) * calls)


def test_a_standing_leap_is_measured_and_left_to_the_rulebook():
    assert "3 yd, from standing" in duel().place(Ada=(0, 0)).act("Ada", "Jump/Leap", {"test": 9}, path=[[3, 0]]).text


def test_cover_on_the_ground_is_a_difficulty_from_the_far_side():
    table = duel(GUN).place(Ada=(0, 0), Bo=(10, 0)).draw("cover", (9, -2), (9, 2))
    assert strike(table, attack=90).needs() == 20
    assert strike(table.place(Ada=(20, 0)), attack=90).needs() == 40


def test_a_mount_goes_with_its_rider():
    table = duel()
    table.add("Horse", sheet(M=8), side="party", initiative=1)
    table.place(Ada=(0, 0), Horse=(0, 1))
    table.act("Ada", "Stand/Mount", to="mount")
    assert (table.act("Ada", "Move", path=[[16, 0]]).calls, table.at("Horse")) == ((), (16, 1))


def test_with_nobody_in_reach_of_the_last_blade_a_players_turn_opens_on_their_gun():
    table = duel()
    table.edit("Ada", "sheet.weapons", [SWORD, RIFLE])
    table.edit("Ada", "own_sheet", True)
    table.place(Ada=(0, 0), Bo=(2, 0)).act("Ada", "Standard Attack", {"attack": [95]}, weapon="Sword")
    table.place(Bo=(20, 0)).next(2)
    draft = offers.usual(table.game, table.fight, [table["Ada"]], Answers())
    assert draft.context.values["weapon"] == "Rifle" and not draft.outcome.objections
