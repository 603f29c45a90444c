"""What the GM sees, and can do, when a file cannot be written or read, or a rule fails."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import pytest
from PySide6.QtWidgets import QApplication

from tracker.engine import commands
from tracker.engine.state.values import LONGEST_NAME, LONGEST_NOTES, MOST_FIGHTERS
from tracker.model.display import rows
from tracker.storage import folders
from tracker.storage.fights import fight_list
from tracker.storage.fights.fight_file import FightFile
from tracker.ui.widgets import files

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no size limit, and keeps an open file")


@contextmanager
def full_disk(path):
    import resource

    limit, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2048, limit[1]))
    try:
        with mock.patch("sys.dont_write_bytecode", True):  # Python would keep a cached module that was cut short
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def unwritable_folder(path):
    """Permissions do not bind root, so the journal that each step needs is sent where nobody can make a file."""
    (journal := path.with_name(f"{path.name}-journal")).symlink_to(path.with_name("nowhere") / "journal")
    yield
    journal.unlink(missing_ok=True)


@contextmanager
def removed(path):
    path.unlink()
    yield


@posix
@pytest.mark.parametrize(
    ("trouble", "cause"), [(full_disk, "full"), (unwritable_folder, "cannot be written"), (removed, "removed")]
)
def test_a_step_that_cannot_be_saved_is_taken_in_a_copy_with_the_same_dice(gm, tmp_path, monkeypatch, trouble, cause):
    gm.sample()
    gm.press("N")
    gm.session.edit_draft(lambda draft: draft.rolled_for_all())
    before, drafted, head = gm.fight, gm.session.draft.outcome.fight, gm.session.file.head
    with trouble(gm.session.file.path):
        gm.press("Return")
    assert gm.fight == before != drafted and cause in gm.window.save_bar.text and cause in gm.message
    monkeypatch.setattr(files, "ask_where", lambda *_: tmp_path / "rescued.fight")
    gm.button("Save a copy…", gm.window.save_bar)
    gm.press("Return")
    assert gm.window.save_bar is None
    gm.restart()
    assert (gm.session.file.path.name, gm.fight, gm.session.file.head) == ("rescued.fight", drafted, head + 1)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.row("Sable").active


@posix
def test_the_bar_goes_once_there_is_room_again(gm):
    gm.sample()
    with full_disk(gm.session.file.path):
        gm.press("N")
    assert gm.window.save_bar.isVisible()
    gm.press("N")
    assert gm.window.save_bar is None and not gm.row("Sable").active


@posix
def test_closing_without_a_copy_still_keeps_a_fight_whose_file_went_missing(gm):
    gm.sample()
    gm.press("N")
    gm.session.file.path.unlink()
    gm.press("N")
    fight = gm.fight
    gm.restart()
    assert gm.fight == fight and gm.session.file.path in fight_list.kept()


def test_new_fights_can_go_elsewhere_when_their_folder_cannot_be_made(gm, profile, tmp_path, monkeypatch):
    (folders.make(profile) / "fights").write_text("in the way")
    gm.button("New WFRP fight")
    assert "Cannot write" in gm.message and gm.page is None
    monkeypatch.setattr(files, "ask_folder", lambda *_: tmp_path)
    gm.button("Choose a folder…")
    assert (gm.session.game.id, gm.session.file.path.parent, gm.window.save_bar) == ("wfrp", tmp_path, None)


def test_a_step_from_another_program_is_shown_and_not_overwritten(gm):
    gm.sample()
    full, script = gm["Lookout"].health, b'{"do": "harm", "who": "Lookout", "amount": 3}'
    subprocess.run([sys.executable, "-m", "tracker", "play", gm.session.file.path], input=script, check=True)
    gm.click_row("Lookout")
    gm.enter("-2")
    assert "Another program changed" in gm.message and "Lookout takes 3 damage" in gm.log
    gm.click_row("Lookout")
    gm.enter("-2")
    with FightFile(gm.session.file.path) as file:
        assert file.fight.find("Lookout")[0].health == full - 5


def test_the_window_starts_on_damaged_files_and_says_where_they_are(gm, profile):
    gm.window.close()
    for name in ("settings.json", "library.sqlite"):
        (folders.make(profile) / name).write_text("{oops")
    gm.restart()
    gm.settle()
    assert str(profile / "settings.damaged.json") in gm.message
    gm.new()
    gm.say("gang boss")
    assert str(profile / "library.damaged.sqlite") in gm.message and gm["Gang boss"].max_health
    assert [each.read_text() for each in profile.glob("*.damaged.*")] == ["{oops"] * 2


def test_the_window_starts_even_if_the_last_fight_cannot_be_drawn(gm, profile, monkeypatch):
    gm.sample()
    monkeypatch.setattr(rows.RowMaker, "rows", lambda _: 1 / 0)
    gm.restart()
    report = profile / "errors.log"
    assert gm.page is None and str(report) in gm.message
    assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
    report.unlink()


def test_each_limit_is_named_when_it_is_passed(gm):
    gm.new()
    gm.session.do(commands.Add(name="Rat", count=MOST_FIGHTERS - 1))
    gm.say("2 wolf")
    assert f"at most {MOST_FIGHTERS} fighters" in gm.page.line.matches[0].text
    assert len(gm.fight.fighters) == MOST_FIGHTERS - 1
    gm.press("Escape")
    gm.click_row("Rat 1")
    gm.fill("Name", "x" * (LONGEST_NAME + 1))
    assert f"at most {LONGEST_NAME} characters" in gm.message and gm["Rat 1"]
    (notes := gm.find("Notes")).setFocus()
    notes.insertPlainText(long := "y" * (LONGEST_NOTES + 1))
    gm.page.setFocus()
    gm.settle()
    assert f"at most {LONGEST_NOTES} characters" in gm.message and notes.toPlainText() == long


def test_the_focus_moving_as_a_page_is_destroyed_is_no_fault(gm, qtbot):
    gm.sample()
    gm.page.line.destroyed.connect(lambda: QApplication.instance().focusChanged.emit(None, None))
    with qtbot.captureExceptions() as faults:
        gm.window.show_welcome()
        gm.settle()
    assert not faults
