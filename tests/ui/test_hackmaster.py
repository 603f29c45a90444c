import pytest


@pytest.fixture
def fight(gm):
    gm.sample("hackmaster")
    return gm


@pytest.mark.parametrize(("typed", "second"), [("+7", "12"), ("=24", "24"), ("-2", "3")])
def test_typing_on_a_row_reschedules_it(fight, typed, second):
    fight.click_row("Osric the Mild", "initiative" if typed == "-2" else "name")
    fight.enter(typed)
    assert fight.row("Osric the Mild").initiative == second
    assert [int(row.initiative) for row in fight.page.list.rows] == sorted(
        int(row.initiative) for row in fight.page.list.rows
    )


def test_a_click_on_a_selected_rows_lane_moves_it_there(fight):
    fight.click_row("Osric the Mild", "line")
    assert fight.row("Osric the Mild").initiative == "5"
    fight.click_row("Osric the Mild", "line")
    assert fight.row("Osric the Mild").initiative in ("10", "11")  # the middle of twenty seconds


def test_next_jumps_and_the_full_stop_steps(fight):
    fight.press("N")
    assert (fight.page.bar.clock.text, fight.row("Wren Tolliver").lane.label, fight.row("Wren Tolliver").lane.next) == (
        "Second 3",
        "Reloading",
        10,
    )
    fight.press(".")
    assert (fight.page.bar.clock.text, fight.row("Hedda Varn").lane.label) == ("Second 4", "Ready")


def test_called_totals_and_a_counter_that_falls_due(fight):
    fight.press("N", "N", "N")
    fight.press("Ctrl+Z")
    assert fight.page.panel.title.text == "Toll-keeper Grub"
    fight.pick("Target", "Hedda")
    fight.enter("9")
    fight.enter("26")
    fight.fill("Defence, d20p", "26!")
    fight.press("Return")
    assert (fight.page.panel.title.text, fight.desk.draft.action.name) == ("Hedda Varn", "Perfect Counter")


def test_a_stock_weapon_fills_in_its_numbers(fight):
    fight.button("Add to Weapons")
    fight.pick("Weapon, Fill in from", "Halberd")
    assert fight["Toll-keeper Grub"].sheet.weapons[1].reach == 7


def test_a_corrected_timer_counts_from_the_blow(fight):
    fight.enter("30")
    fight.fill("Defence, d8p", "2")
    fight.enter("16")
    fight.fill("Trauma, d20", "12")
    fight.press("Return")
    number = fight.desk.file.head
    fight.press("N", "N")
    fight.desk.correct(number)
    fight.settle()
    fight.fill("Trauma, d20", "13")
    fight.press("Return")
    assert fight.row("Toll-keeper Grub").initiative == str(1 + 5 * (13 - 7))
