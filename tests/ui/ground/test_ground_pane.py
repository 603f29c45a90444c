"""The ground in the window. Ada and Bo are those of each game's rule tests."""

import random
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.games import GAMES
from tests.gm import LEFT, PLAIN
from tests.rules.dark_heresy import setting as dark_heresy
from tests.rules.gurps import setting as gurps
from tests.rules.hackmaster import setting as hackmaster
from tests.rules.wfrp import setting as wfrp
from tracker.ui.fight.draft.draft_inputs import InputView
from tracker.ui.ground.overlay import Overlay
from tracker.ui.widgets.basics import Label


def firefight(gm, **where):
    """Ada moves 3, 6, 9 or 18 m, and out of melee has a free move of 3 m first."""
    return gm.stage(dark_heresy.duel().place(**{"Ada": (0.5, 0.5), "Bo": (20.5, 0.5), **where}))


def action(gm):
    return gm.session.draft.command.action


def test_with_no_ground_nothing_of_it_is_built_or_measured(gm):
    gm.sample()
    gm.press("N")
    assert (gm.page.shows_ground, "ground" in vars(gm.page), gm.fight.ground) == (False, False, None)


def test_one_key_shows_it_and_one_click_lays_out_both_sides(gm):
    gm.stage(dark_heresy.duel())
    widths = gm.page.splitters["columns"].sizes()
    gm.press("F3")
    gm.button("Lay out")
    labels = [each.full_text for view in gm.page.findChildren(InputView) for each in view.findChildren(Label)]
    assert (gm.presses, gm.input("distance"), "Distance, m · measured" in labels) == (2, 20, True)
    gm.say("lay out both")
    gm.enter("35")
    assert gm.input("distance") == 35
    gm.press("F3")
    assert (gm.page.shows_ground, gm.page.splitters["columns"].sizes()) == (False, widths)


@pytest.mark.parametrize("size", [(1366, 720), (1080, 580)])
@pytest.mark.parametrize("game", GAMES)
def test_each_sample_has_a_ground_that_fits_beside_the_order_and_the_draft(gm, pointer, game, size):
    gm.sample(game)
    gm.window.resize(*size)
    gm.press("N", "N", "F3")
    assert (gm.window.width(), gm.window.height()) == size
    assert len(gm.fight.spots) >= len(gm.fight.fighters) - 1 and gm.fight.walls
    assert all(each.isVisible() for each in (gm.page.list, gm.page.panel, pointer.canvas, gm.page.sheet.health_box))
    room = pointer.canvas.viewport().rect()
    assert all(room.contains(pointer.canvas.pixel_of(each.at).toPoint()) for each in gm.fight.spots.values())


@pytest.mark.parametrize(("x", "move"), [(3.5, "Move"), (6.5, "Move"), (9.5, "Full Move"), (10.5, "Run")])
def test_a_drag_drafts_the_cheapest_move_and_enter_applies_it(gm, pointer, x, move):
    firefight(gm)
    pointer.drag("Ada", (x, 0.5))
    assert (action(gm), pointer.at("Ada")) == (move, (0.5, 0.5))
    gm.press("Return")
    assert pointer.at("Ada") == (x, 0.5)
    gm.press("Ctrl+Z")
    assert (pointer.at("Ada"), gm.session.draft.path) == ((0.5, 0.5), ((x, 0.5),))


def test_a_drag_shows_its_cost_the_reach_of_each_move_and_what_it_provokes(gm, pointer):
    firefight(gm, Bo=(1.5, 0.5))
    pointer.hold("Ada", (-3.5, 3.5))
    assert pointer.words == ["Full Move: 5 m of 6", "Bo: Free attack on Ada"]
    assert dict(pointer.canvas.preview.rings) == {"Move": 3, "Full Move": 6, "Charge": 9, "Run": 18}
    gm.press("Esc")
    pointer.let_go((-3.5, 3.5))
    assert (action(gm), gm.session.draft.path) == ("Standard Attack", ())


def test_another_move_takes_over_the_path(gm, pointer):
    firefight(gm, Bo=(1.5, 0.5))
    pointer.drag("Ada", (-2.5, 0.5))
    gm.say("disengage")
    gm.press("Return")
    assert (pointer.at("Ada"), gm.fight.due) == ((-2.5, 0.5), ())


@pytest.mark.parametrize("then", [lambda gm: gm.button("Standard Attack"), lambda gm: gm.press("N")])
def test_a_dragged_move_is_not_lost_by_going_on(gm, pointer, then):
    firefight(gm)
    pointer.drag("Ada", (3.5, 0.5))
    then(gm)
    assert (pointer.at("Ada"), gm.input("distance")) == ((3.5, 0.5), 17)


def test_a_move_picked_first_waits_for_its_path(gm, pointer):
    firefight(gm)
    gm.button("Run")
    assert "Drag them on the ground" in gm.panel
    pointer.drag("Ada", (2.5, 0.5))
    assert action(gm) == "Run"


def test_a_move_applied_with_no_path_is_only_placed_afterwards(gm, pointer):
    firefight(gm)
    gm.button("Full Move")
    gm.press("Return")
    pointer.drag("Ada", (5.5, 0.5))
    assert (pointer.at("Ada"), gm.fight.spots[gm["Ada"].id].stale) == ((5.5, 0.5), False)


def test_letting_go_on_a_foe_charges_them(gm, pointer):
    firefight(gm, Bo=(8.5, 0.5))
    pointer.drag("Ada", "Bo")
    assert (action(gm), gm.input("target"), gm.input("distance")) == ("Charge", "Bo", 7)


def test_a_path_turns_a_corner_by_space_or_by_a_second_drag(gm, pointer):
    firefight(gm)
    pointer.drag("Ada", (4.5, 0.5), (4.5, 3.5))
    pointer.drag((4.5, 3.5), (8.5, 3.5))
    assert gm.session.draft.path == ((4.5, 0.5), (4.5, 3.5), (8.5, 3.5))
    assert "Not applied" not in gm.panel


def test_anyone_else_or_a_drag_with_shift_is_only_put_there(gm, pointer):
    firefight(gm)
    pointer.drag("Bo", (12.5, 0.5))
    pointer.hold("Ada")
    pixel = pointer.canvas.pixel_of((2.5, 0.5))
    shifted = QMouseEvent(
        QEvent.Type.MouseMove, pixel, pixel, Qt.MouseButton.NoButton, LEFT, Qt.KeyboardModifier.ShiftModifier
    )
    QApplication.sendEvent(pointer.canvas.viewport(), shifted)
    pointer.let_go((2.5, 0.5))
    assert (gm.input("distance"), gm["Ada"].sheet.turn.taken) == (10, ())


def test_clicking_a_foe_targets_them_or_aims_an_arc_at_them(gm, pointer):
    table = dark_heresy.duel().place(Ada=(0, 0, 0), Bo=(9, 0))
    table.add("Cy", dark_heresy.sheet(), initiative=1)
    gm.stage(table.place(Cy=(0, 12)))
    pointer.click("Cy")
    assert (gm.input("target"), gm.input("distance"), gm.ready) == ("Cy", 12, ["Attack, d100"])
    gm.say("suppressive")
    pointer.click("Cy")
    assert gm.input("caught") == (gm["Cy"].id,)


def test_the_knob_turns_a_fighter(gm, pointer):
    firefight(gm, Ada=(0.5, 0.5, 0))
    canvas = pointer.canvas
    pointer.drag(canvas.point_at(canvas.spacing.knob(canvas.shown.sketch.tokens[0])), (0.5, 5))
    assert gm.fight.spots[gm["Ada"].id].facing == 90


def test_the_knob_keeps_off_a_neighbour_and_still_turns(gm, pointer):
    firefight(gm, Ada=(0.5, 0.5, 0), Bo=(1.5, 0.5))
    canvas = pointer.canvas
    at = canvas.spacing.knob(canvas.shown.sketch.tokens[0])
    assert canvas.token_at(at) is None
    pointer.drag(canvas.point_at(at), (0.5, 5))
    assert gm.fight.spots[gm["Ada"].id].facing == 90


def test_names_hide_neither_each_other_nor_a_wall(gm, pointer, monkeypatch):
    table = dark_heresy.duel().place(Ada=(0.5, 0.5, 0), Bo=(1.5, 0.5)).draw("wall", (-9, -0.5), (9, -0.5))
    for who in ("Ada", "Bo"):
        table.edit(who, "name", f"{who} of the Long Name")
    gm.stage(table)
    canvas, rooms = pointer.canvas, []
    monkeypatch.setattr(Overlay, "_tag", lambda _, room, *__: rooms.append(QRectF(room)))
    canvas.grab()
    wall = canvas.pixel_of((0, -0.5)).y()
    assert len(rooms) == 2 and not any(one.intersects(other) for one, other in combinations(rooms, 2))
    assert not any(each.top() <= wall <= each.bottom() for each in rooms)


def test_the_knob_gives_way_to_someone_who_comes_to_stand_on_it(gm, pointer):
    firefight(gm, Ada=(0.5, 0.5, 0))
    canvas = pointer.canvas
    ada = canvas.shown.sketch.tokens[0]
    was = canvas.spacing.knob(ada)
    pointer.drag("Bo", (1.5, 0.5))
    assert canvas.token_at(was).name == "Bo"
    assert canvas.token_at(canvas.spacing.knob(ada)) is None


@pytest.mark.parametrize("game", GAMES)
def test_what_is_left_on_the_screen_is_what_would_be_painted_afresh(gm, pointer, game):
    gm.sample(game)
    gm.press("F3")
    canvas, window = pointer.canvas, gm.window
    changes = {
        "roll": lambda: gm.session.edit_draft(lambda draft: draft.rolled_for_all()),
        "apply": gm.session.apply,
        "next": gm.session.next,
        "pan": lambda: canvas.pan(QPoint(30, 10)),
        "zoom": lambda: canvas.zoom(1),
        "undo": gm.session.undo,
        "fit": canvas.fit,
    }
    for name, change in changes.items():
        change()
        gm.settle()
        left = window.screen().grabWindow(window.winId()).toImage()
        afresh = window.grab().toImage().convertToFormat(left.format())
        for pane in (canvas, gm.page.list):
            area = pane.rect().translated(pane.mapTo(window, QPoint()))
            assert left.copy(area) == afresh.copy(area), name


def test_moving_and_turning_by_keyboard(gm, pointer):
    firefight(gm, Ada=(0.5, 0.5, 0))
    gm.press("Ctrl+G", "Ctrl+Right", "Space", "Down", "Down", "Return")
    assert (action(gm), gm.session.draft.path) == ("Full Move", ((5.5, 0.5), (5.5, 2.5)))
    gm.press("Return", "Ctrl+G", "Shift+Right", "Left", "Shift+Return")
    assert (pointer.at("Ada"), gm.fight.spots[gm["Ada"].id].facing) == ((4.5, 2.5), 135)


def test_placing_a_newcomer_by_keyboard(gm):
    gm.stage(dark_heresy.duel().place(Ada=(0, 0)))
    gm.click_row("Bo")
    gm.press("Ctrl+G", "Ctrl+Right", "Return")
    assert gm["Bo"].id in gm.fight.spots


def test_sketching_a_room_with_two_walls_and_cover(gm, pointer):
    firefight(gm)
    gm.button("Wall")
    pointer.drag((8.2, -3.1), (7.9, 3.2))
    pointer.click((8, 3))
    pointer.click((14, 3))
    gm.button("Cover")
    gm.fill("Armour", "12")
    pointer.drag((19, -1), (19, 2))
    gm.button("Erase")
    pointer.click((11, 3.1))
    gm.press("Esc")
    drawn = [(each.kind, each.start, each.end, each.armour) for each in gm.fight.ground.features]
    assert drawn == [("wall", (8, -3), (8, 3), None), ("low cover", (19, -1), (19, 2), 12)]
    assert gm.session.draft.outcome.objections == ["A wall hides Bo from Ada"]


def test_drawing_by_keyboard(gm):
    firefight(gm)
    gm.say("draw difficult")
    gm.press("Return", "Ctrl+Right", "Down", "Down", "Return", "Esc")
    (area,) = gm.fight.ground.features
    assert (area.end[0] - area.start[0], area.end[1] - area.start[1], action(gm)) == (5, 2, "Standard Attack")


def test_a_drawing_tool_is_put_down_when_the_turn_passes(gm):
    firefight(gm)
    gm.button("Wall")
    gm.press("N")
    assert gm.page.ground.pane.hand.tool == "move"


def test_wfrp_is_intercepted_round_a_corner(gm, pointer):
    gm.stage(wfrp.duel(bo=wfrp.GUN).place(Bo=(1, 1, 0), Ada=(13, 7)).draw("wall", (0, 2), (10, 2)))
    pointer.hold("Ada", (13, 3))
    assert pointer.words == ["Move: 4 yd of 8"]
    pointer.let_go((13, 3))
    pointer.drag("Ada", (13, 1))
    gm.press("Y")
    assert ("Bo needs 40" in gm.panel, "Measured." in gm.panel) == (True, True)


@pytest.mark.parametrize(("to", "maneuver"), [((1, 0), "Step"), ((4, 0), "Move"), ("Bo", "Move and Attack")])
def test_gurps_steps_moves_or_attacks(gm, pointer, to, maneuver):
    gm.stage(gurps.duel(gurps.armed()).place(Ada=(0, 0), Bo=(6, 0)))
    pointer.drag("Ada", to)
    assert (action(gm), gm.session.draft.outcome.objections) == (maneuver, [])


def test_hackmaster_takes_the_seconds_that_a_drag_needs_and_then_opens_on_engage(gm, pointer):
    gm.stage(hackmaster.duel(start=9).place(Ana=(2.5, 2.5), Orc=(37.5, 2.5)))
    pointer.drag("Ana", "Orc")
    assert (gm.input("pace"), gm.input("seconds")) == ("jog", 3)
    gm.press("Return")
    assert not (gm.session.draft and action(gm) == "Engage")
    gm.press("N")
    assert (gm.fight.time.now, action(gm)) == (4, "Engage")


def test_the_player_screen_shows_the_ground_only_of_the_fight_that_it_was_asked_for(gm, qtbot):
    firefight(gm)
    for entry in ("In a window", "Show the ground"):
        assert not gm.window.sharing.screen.board.ground
        gm.button("Player view")
        gm.menu(entry)
    screen = gm.window.sharing.screen
    assert ([each.name for each in screen.board.ground.tokens], screen.grab().isNull()) == (["Ada", "Bo"], False)
    gm.restart()
    qtbot.waitUntil(lambda: gm.window.sharing.screen.isVisible(), timeout=60_000)
    assert [each.name for each in gm.window.sharing.screen.board.ground.tokens] == ["Ada", "Bo"]
    gm.window.run("duplicate fight")
    assert gm.fight.started and gm.fight.spots and not gm.window.sharing.screen.board.ground


@pytest.mark.parametrize("game", GAMES)
def test_no_gesture_on_the_ground_changes_health_or_raises_a_fault(gm, pointer, game, monkeypatch):
    faults, rng = [], random.Random(3)
    monkeypatch.setattr(sys, "excepthook", lambda *fault: faults.append(fault))
    gm.sample(game)
    gm.press("N", "N", "F3")
    canvas, health = pointer.canvas, gm.health

    def pixel():
        if rng.random() < 0.6 and canvas.shown.sketch.tokens:
            return canvas.pixel_of(rng.choice(canvas.shown.sketch.tokens).at).toPoint()
        return QPointF(rng.uniform(-20, canvas.width() + 20), rng.uniform(-20, canvas.height() + 20)).toPoint()

    keys = ["Ctrl+G", "Left", "Ctrl+Down", "Shift+Up", "Space", "Esc", "PgUp", "PgDown", "Home", "Ctrl+Z", "Del"]
    for _ in range(150):
        rng.choice(
            [
                lambda: QTest.mousePress(canvas.viewport(), LEFT, PLAIN, pixel()),
                lambda: QTest.mouseMove(canvas.viewport(), pixel()),
                lambda: QTest.mouseMove(canvas.viewport(), pixel()),
                lambda: QTest.mouseRelease(canvas.viewport(), LEFT, PLAIN, pixel()),
                lambda: gm.press(rng.choice(keys)),
                lambda: gm.page.ground.pane.take_tool(
                    rng.choice(["move", "move", "move", "wall", "cover", "difficult", "erase"])
                ),
            ]
        )()
        gm.settle()
    QTest.mouseRelease(canvas.viewport(), LEFT, PLAIN, pixel())
    assert (faults, gm.health.items() <= health.items()) == ([], True)


def test_a_row_follows_a_fighter_who_turns_to_a_foe_behind(gm):
    table = hackmaster.duel().place(Orc=(0, 0, 0), Ana=(-5, 0))
    hackmaster.strike(table, 2, 7)
    gm.stage(table)
    assert any("Foe behind" in each for each in gm.chips("Orc"))
    gm.click_row("Orc")
    gm.press("Ctrl+G", "Shift+Right", "Esc")
    assert not any("Foe behind" in each for each in gm.chips("Orc"))


def test_a_dragged_move_that_n_cannot_take_is_kept_in_sight(gm, pointer):
    firefight(gm)
    pointer.drag("Ada", (3.5, 0.5))
    gm.session.edit_draft(lambda draft: draft.rerun(command=draft.command.replace(path=((0.5, 90),))))
    gm.press("N")
    assert pointer.at("Ada") == (0.5, 0.5) and "Ada: Move. The move is not made." in gm.panel


def test_an_attack_takes_over_a_dragged_move_and_aims_at_the_foe_where_it_ends(gm, pointer):
    table = gurps.duel(gurps.armed())
    table.add("Cy", gurps.sheet(), initiative=1)
    gm.stage(table.place(Ada=(0, 0), Bo=(0, 3.5), Cy=(5, 0)))
    pointer.drag("Ada", (3, 0))
    gm.press("J")
    assert (action(gm), gm.session.draft.target, bool(gm.session.draft.path)) == ("Move and Attack", gm["Cy"].id, True)
    assert "not made" not in gm.panel


def test_a_ground_comes_back_at_its_full_size_after_another_fight(gm, qtbot):
    firefight(gm)
    qtbot.waitUntil(lambda: gm.page.shows_ground, timeout=60_000)
    gm.settle()
    path, size = gm.session.file.path, gm.page.ground.pane.size()
    gm.new()
    gm.window.show_fight(lambda: gm.window.saved_fights.open(path))
    qtbot.waitUntil(lambda: gm.page.shows_ground, timeout=60_000)
    gm.settle()
    assert gm.page.ground.pane.size() == size
