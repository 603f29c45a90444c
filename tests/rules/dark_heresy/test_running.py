import pytest

from tests.rules.dark_heresy.setting import BOOK, RIFLE, armed, duel, sheet, strike

RUNNER = {"Ag": 35}


def after_bo_runs(ada=None, **more):
    """Ada's turn, in the round after Bo ran."""
    table = duel(ada, **more)
    table.next()
    table.act("Bo", "Run")
    table.next()
    return table


@pytest.mark.parametrize(("preset", "needs"), [(None, 45), (BOOK, 70)])
def test_a_shot_at_a_runner(preset, needs):
    """DH-42, DH-64; example 11."""
    table = after_bo_runs({"BS": 40, **armed(RIFLE | {"sights": ["Laser"]})}, preset=preset)
    assert strike(table, attack=90, options={"distance": 2}).needs() == needs


@pytest.mark.parametrize(("on", "needs"), [(True, 20), (False, 0)])
def test_range_penalties_stay_and_blows_get_20_until_the_runners_next_turn(on, needs):
    """DH-42, DH-38, R3."""
    table = after_bo_runs(running_target=on)
    assert strike(table, attack=90, options={"distance": 250}).needs() == needs
    assert strike(table, attack=90, options={"weapon": "Sword"}).needs() == 60
    table.next()
    assert not table["Bo"].has("Running")


@pytest.mark.parametrize(("on", "expected"), [(True, [False, False, True]), (False, [True, True, True])])
def test_cover_reached_by_running_counts_after_the_next_turn(on, expected):
    """DH-43, R3."""
    table, covered = after_bo_runs(run_path=on, health=99), []
    table.give("Bo", "Low cover")
    for _ in range(3):
        covered.append("Cover" in table.do("hit", who="Bo", damage=5, options={"location": "leg"}).parts("wounds"))
        table.next()
    assert covered == expected


@pytest.mark.parametrize(("on", "at_first"), [(True, None), (False, -20)])
def test_melee_joined_by_running_hampers_shooters_from_the_next_turn(on, at_first):
    """DH-43, R3."""
    table = after_bo_runs(run_path=on)
    table.add("Cy", sheet(), side="party", initiative=30)
    table.act("Bo", "Engagement", **{"with": ["Cy"]})
    assert strike(table, attack=90).parts().get("Into melee") == at_first
    table.next()
    assert strike(table, attack=90).parts().get("Into melee") == -20


@pytest.mark.parametrize(("action", "metres"), [("Move", 4), ("Full Move", 8), ("Run", 24)])
def test_speeds_and_only_a_run_leaves_a_path(action, metres):
    """DH-08, DH-44. AB 3, size 5."""
    table = duel({"size": 5})
    assert f"up to {metres} m" in table.act("Ada", action).text
    table.give("Ada", "Low cover")
    step = table.do("hit", who="Ada", damage=5, options={"location": "leg"})
    assert ("Cover" in step.parts("wounds")) == (action != "Run")


@pytest.mark.parametrize(
    ("distance", "calls"), [(3, ("A charge needs a run of 4 m",)), (9, ()), (10, ("Ada charges 9 m at most",))]
)
def test_a_charge_covers_four_metres_to_three_half_moves_and_engages_at_once(distance, calls):
    """DH-08, DH-10, DH-44."""
    table = duel()
    strike(table, attack=90, options={"distance": distance})
    table.next(2)
    assert strike(table, "Charge", attack=90).calls == calls
    assert table.fight.engaged_with(table["Ada"].id) == [table["Bo"]]


def chase(distance=40, ada=RUNNER, **options):
    table = duel(ada, RUNNER)
    table.act("Ada", "Chase", distance=distance, **options)
    return table


def lead(table):
    return [
        (meter.pips.left, meter.pips.of) for track in table.game.display.tracks(table.fight) for meter in track.meters
    ]


def race(table, quarry, pursuer, **more):
    table.act("Ada", "Chase Test", {"test": pursuer, "opposed": quarry}, **more)
    return lead(table)


def test_a_chase_ends_in_melee():
    """DH-45, R4; example 14."""
    table = chase()
    assert [lead(table), race(table, 50, 20), race(table, 60, 70)] == [[(2, 3)], [(1, 3)], [(0, 3)]]
    assert race(table, 60, 70) == [(0, 3)]
    assert (race(table, 31, 12), table.fight.engaged_with(table["Ada"].id), table.due("Ada")) == ([], [table["Bo"]], [])


def test_a_win_that_closes_the_last_point_is_the_catch():
    """DH-45."""
    table = chase(20)
    assert (lead(table), race(table, 90, 20)) == ([(1, 3)], [])
    assert table.fight.engaged_with(table["Ada"].id) == [table["Bo"]]


def test_the_charge_that_ends_a_chase_settles_what_is_due_and_costs_nothing():
    """DH-45."""
    table = chase(0, ada={"Ag": 50})
    race(table, 80, 10)
    step = table.act("Ada", "Charge", {"attack": 95})
    assert (step.calls, table.due("Ada"), table["Ada"].sheet.turn.halves) == ((), [], 2)


def test_a_charge_at_someone_else_leaves_it_due():
    table = chase(0, ada={"Ag": 50})
    table.add("Cy", initiative=1)
    race(table, 80, 10)
    table.act("Ada", "Charge", {"attack": 95}, target="Cy")
    assert table.due("Ada") == ["Charge at Bo"]


def test_the_quarry_escapes_at_three_or_one_past_a_longer_start():
    """DH-45, R4."""
    table = chase()
    assert (race(table, 10, 90), table["Bo"].status) == ([], "fled")
    assert (lead(chase(75)), lead(chase(40, escape=5))) == ([(4, 5)], [(2, 5)])


def test_sprint_gives_20_and_five_degrees_bring_a_free_charge():
    """DH-45, R4."""
    table = chase(0, RUNNER | {"talents": ["Sprint"]})
    assert table.act("Ada", "Chase Test", {"test": 15, "opposed": 10}).needs("test") == 55
    assert table.due("Ada") == ["Charge at Bo"]
    step = table.do("act", who="Ada", action="Charge", due=table.fight.due[0].id, dice={"attack": 90})
    assert (step.needs(), step.calls, table["Ada"].sheet.turn.halves) == (50, (), 2)


def test_the_gm_nudges_the_lead_and_a_removed_quarry_ends_the_track():
    """DH-45."""
    table = chase()
    table.act("Ada", "Change Lead", by=-1)
    assert lead(table) == [(1, 3)]
    table.do("remove", who="Bo")
    assert lead(table) == []


def test_by_the_book_there_is_no_lead_track():
    """DH-45 switched off."""
    table = duel(chases=False)
    table.act("Ada", "Chase", {"test": 10, "opposed": 90})
    assert (lead(table), table.fight.engaged_with(table["Ada"].id)) == ([], [table["Bo"]])


@pytest.mark.parametrize("action", ["Run", "Full Aim"])
@pytest.mark.parametrize("passes_out", [False, True])
def test_whoever_falls_is_no_longer_running_or_aiming(action, passes_out):
    table = duel({}, {"major": False})
    table.next()
    table.act("Bo", action)
    assert table.conditions("Bo")
    if passes_out:
        table.give("Bo", "Unconscious")
    else:
        table.do("harm", who="Bo", amount=13)
    left = set(table.conditions("Bo")) - {"Unconscious"}
    assert (table["Bo"].status, left) == ("down", {"No cover"} if action == "Run" else set())


def test_a_runner_whom_the_gm_marks_as_down_is_no_longer_running():
    table = duel()
    table.act("Ada", "Run")
    assert "Running" in table.conditions("Ada")
    table.do("status", who="Ada", status="down")
    assert "Running" not in table.conditions("Ada")
