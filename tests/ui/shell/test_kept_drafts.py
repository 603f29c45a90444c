"""A draft is kept with its fight: over a restart, a kill, and a visit to another fight."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.games import GAMES
from tracker.engine import commands
from tracker.model.drafts.draft import Draft
from tracker.model.session.session import FightSession
from tracker.storage.fights.fight_file import FightFile


def on_show(session):
    """Every draft's command, with each question's answer and sum."""
    return [
        (each.command, each.corrects, [(q.key, q.value, q.source, q.sum) for q in each.outcome.questions])
        for each in session.drafts.open
    ]


def open_again(gm, path):
    gm.window.show_fight(partial(gm.window.saved_fights.open, path))
    gm.settle()


def visit_another_fight(gm):
    path = gm.session.file.path
    gm.new()
    open_again(gm, path)


def restart(gm):
    gm.restart()
    gm.settle()


def open_the_same_fight(gm):
    open_again(gm, gm.session.file.path)


def shot_called(gm):
    gm.sample()
    gm.enter("24")
    return gm.session.file.path


@pytest.mark.parametrize("leave", [restart, visit_another_fight, open_the_same_fight])
def test_a_called_roll_and_its_modifiers_come_back_unapplied(gm, leave):
    shot_called(gm)
    key = gm.session.draft.attack_roll.key
    gm.session.edit_draft(lambda draft: draft.with_modifier(key, "+10 blessed"))
    term = gm.session.draft.attack_roll.sum.parts[1].label
    gm.session.edit_draft(lambda draft: draft.with_part_toggled(key, term))
    shown, fight, head = on_show(gm.session), gm.fight, gm.session.file.head
    for _ in range(2):
        leave(gm)
        assert (on_show(gm.session), gm.fight, gm.session.file.head) == (shown, fight, head)
    assert (gm.value_of("attack"), gm.session.draft.answers.tunings[key].off) == ("24", (term,))
    assert "blessed" in gm.panel.lower()


@pytest.mark.parametrize("game", GAMES)
def test_the_trackers_dice_fall_the_same_and_are_applied_once(gm, game):
    gm.sample(game)
    while not gm.session.draft:
        gm.press("N")
    while gm.session.draft.waiting_on:
        gm.give_range()
        gm.session.proceed()
    result = gm.session.draft.outcome.fight
    restart(gm)
    gm.press("Return")
    assert gm.fight == result
    restart(gm)
    assert not gm.session.drafts.holds_work


def test_an_edit_outlives_a_kill_as_soon_as_it_is_drawn(gm, tmp_path):
    gm.sample()
    path = gm.session.file.path
    gm.session.edit_draft(lambda draft: draft.answered(draft.attack_roll, "24"))
    gm.settle()
    with FightFile(Path(shutil.copy(path, tmp_path))) as as_a_kill_leaves_it:
        (session := FightSession(as_a_kill_leaves_it)).bring_back_drafts()
        assert session.draft.attack_roll.value == "24"


def test_a_fight_that_was_only_looked_at_is_not_written(gm):
    gm.sample()
    before = gm.session.file.path.read_bytes()
    gm.click_row("Lookout")
    restart(gm)
    assert gm.session.file.path.read_bytes() == before


def test_a_choice_with_no_dice_is_kept_and_a_cancelled_one_is_not(gm):
    gm.sample()
    usual = gm.input("target")
    gm.say("target lookout")
    restart(gm)
    restart(gm)
    assert gm.input("target") == "Lookout" != usual
    gm.press("Escape")
    restart(gm)
    assert gm.input("target") == usual


def test_called_initiative_is_kept(gm):
    gm.new()
    gm.say("Ada, Bo party")
    gm.press("Escape", "N")
    gm.enter("17")
    restart(gm)
    assert not gm.fight.started
    gm.enter("4")
    gm.finish_draft()
    assert (gm["Ada"].initiative, gm["Bo"].initiative) == (17, 4)


def test_an_interrupt_comes_back_over_the_draft_that_it_interrupted(gm):
    shot_called(gm)
    gm.click_row("Lookout")
    gm.press("A", "Return")
    shown = on_show(gm.session)
    restart(gm)
    assert (on_show(gm.session), len(shown)) == (shown, 2)


@pytest.mark.parametrize("close_it", [FightSession.next, FightSession.cancel])
def test_rolls_under_the_not_applied_banner_are_kept(gm, close_it):
    shot_called(gm)
    close_it(gm.session)
    text = gm.session.drafts.unapplied[-1].text
    restart(gm)
    [closed] = gm.session.drafts.unapplied
    gm.session.reopen(closed)
    assert (closed.text, gm.value_of("attack"), gm.row("Sable").active) == (text, "24", True)


def test_a_new_draft_does_not_get_the_dice_of_a_kept_one(gm):
    gm.sample()
    restart(gm)
    gm.session.draft_action(gm.session.draft.action.id)
    gm.session.edit_draft(Draft.rolled_for_all)
    seed = gm.session.draft.answers.seed
    restart(gm)
    gm.session.take_panel([gm["Lookout"].id])
    assert [each.answers.seed == seed for each in gm.session.drafts.open] == [True, False]


def test_redoing_an_undone_action_after_a_restart_leaves_no_banner(gm):
    shot_called(gm)
    gm.finish_draft()
    gm.press("Ctrl+Z")
    restart(gm)
    assert gm.value_of("attack") == "24"
    gm.press("Ctrl+Y")
    assert gm.session.drafts.unapplied == []


def test_a_correction_is_kept(gm):
    shot_called(gm)
    gm.finish_draft()
    gm.session.correct(step := gm.session.file.head)
    gm.session.edit_draft(lambda draft: draft.answered(draft.attack_roll, "91"))
    restart(gm)
    assert (gm.session.draft.corrects, gm.value_of("attack")) == (step, "91")


def test_a_step_of_the_gms_own_under_the_draft_does_not_lose_it(gm):
    shot_called(gm)
    gm.window.keep_typing()
    gm.session.do(commands.Note(text="The lights fail."))
    restart(gm)
    assert gm.value_of("attack") == "24"


@pytest.mark.parametrize("while_open", [True, False])
def test_it_does_not_come_back_once_a_script_has_taken_a_step(gm, while_open):
    path = shot_called(gm)
    if not while_open:
        gm.window.close()
    script = b'{"do": "harm", "who": "Lookout", "amount": 1}'
    subprocess.run([sys.executable, "-m", "tracker", "play", path], input=script, check=True, capture_output=True)
    restart(gm)
    assert (gm.session.draft.untouched, gm["Lookout"].damage) == (True, 1)
    assert "the fight has taken a step since" in gm.message
    restart(gm)
    assert not gm.message


def test_a_draft_that_was_applied_is_not_said_to_be_closed(gm):
    shot_called(gm)
    gm.finish_draft()
    restart(gm)
    assert not gm.message


@pytest.mark.parametrize(
    ("damage", "is_told"),
    [
        ("UPDATE drafts SET json = '{oops'", True),
        ("UPDATE drafts SET json = x'ff00'", True),
        ("UPDATE drafts SET json = json_set(json, '$.open[0].command.do', 'dance')", True),
        ("UPDATE drafts SET json = json_set(json, '$.open[0].command.action', 'Dance')", True),
        ("UPDATE drafts SET json = json_set(json, '$.open[0].command.who[0]', '@99')", True),
        ("UPDATE drafts SET json = json_set(json, '$.open[0].corrects', 99)", True),
        ("UPDATE drafts SET json = CAST(x'ff00' AS TEXT)", False),
        ("ALTER TABLE drafts DROP COLUMN json", False),
    ],
)
def test_a_damaged_draft_costs_only_itself(gm, damage, is_told):
    path, fight = shot_called(gm), gm.fight
    gm.window.close()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(damage)
    restart(gm)
    assert (gm.fight, gm.session.draft.untouched, "could not be read" in gm.message) == (fight, True, is_told)
    gm.enter("31")
    restart(gm)
    assert gm.value_of("attack") == "31"


def test_a_file_that_went_missing_shows_the_bar_and_is_rescued_with_the_draft(gm):
    shot_called(gm).unlink()
    gm.session.edit_draft(lambda draft: draft.answered(draft.attack_roll, "31"))
    gm.settle()
    assert "removed" in gm.window.save_bar.text
    restart(gm)
    assert gm.value_of("attack") == "31"


def test_a_file_that_went_missing_after_the_last_edit_is_rescued_with_the_draft(gm):
    shot_called(gm).unlink()
    restart(gm)
    assert gm.value_of("attack") == "24"


def test_no_export_and_no_duplicate_holds_it(gm, tmp_path):
    path = shot_called(gm)
    gm.session.edit_draft(lambda draft: draft.with_modifier(draft.attack_roll.key, "+10 treachery"))
    gm.window.run("duplicate fight")
    recap = tmp_path / "recap.json"
    subprocess.run([sys.executable, "-m", "tracker", "export", path, "-o", recap, "--players"], check=True)
    holds_it = [b"treachery" in each.read_bytes().lower() for each in (path, recap, gm.session.file.path)]
    assert holds_it == [True, False, False]


def test_a_draft_stored_in_format_2_comes_back(gm, tmp_path):
    stored = Path(__file__).parents[2] / "fixtures" / "2" / "with-a-draft.fight"
    open_again(gm, Path(shutil.copy(stored, tmp_path)))
    roll = gm.session.draft.attack_roll
    assert (roll.value, roll.source, str(roll.sum.parts[-1])) == ("24", "typed", "Blessed +10")
