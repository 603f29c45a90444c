"""A GM who wants only an initiative list and “-9”, and gives nothing but names."""

import pytest
from PySide6.QtWidgets import QScrollArea

from tests.games import GAMES
from tracker.model.display import panel

NAMES = ("Ada", "Bo", "Thug 1", "Thug 2")


@pytest.fixture(params=GAMES)
def names_only(gm, request):
    gm.new(request.param)
    gm.window.resize(1366, 748)
    for line in ("Ada, Bo party", "2 thug"):
        gm.say(line)
    gm.press("Esc", "N", "N")
    return gm


def test_a_row_and_minus_nine_is_damage_whoever_is_up_and_asks_nothing(names_only):
    gm = names_only
    for name in NAMES:
        gm.click_row(name)
        actor = gm.session.actors[0].id
        gm.enter("-9")
        assert (gm[name].damage, gm.session.actors[0].id) == (9, actor)
        assert [each.name for each in gm.session.selected] == [name]
        turn = gm.fight.time
        gm.press("N")
        assert gm.fight.time != turn


def test_it_is_damage_even_while_a_foes_attack_asks_for_a_number_that_may_be_negative(names_only):
    gm = names_only
    gm.session.take_panel([gm["Thug 1"].id])
    assert gm.session.draft.waiting_on.missing
    sheet = gm["Thug 1"].sheet
    gm.click_row("Thug 2")
    gm.enter("-9")
    assert (gm["Thug 2"].damage, gm["Thug 1"].sheet) == (9, sheet)


def test_a_sheet_with_only_a_name_needs_no_scrolling(names_only):
    names_only.click_row("Thug 1")
    assert names_only.page.sheet.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_a_wounded_fighters_turn_opens_like_any_other(names_only):
    gm = names_only
    for name in NAMES:
        gm.click_row(name)
        gm.enter("-9")
    for _ in NAMES:
        gm.press("N")
        assert not (gm.session.draft and gm.session.draft.settles)


def test_a_restart_asks_for_no_wounded_fighters_numbers(names_only):
    gm = names_only
    gm.click_row("Thug 2")
    gm.enter("-9")
    gm.restart()
    assert not (gm.session.draft and gm.session.draft.settles)


def test_wounds_on_a_bare_name_raise_no_banner_and_no_row_of_badges(names_only):
    gm = names_only
    for damage in ("-9", "-4", "-1"):
        gm.click_row("Thug 2")
        gm.enter(damage)
    assert not [chip for chip in gm.chips("Thug 2") if chip.startswith("Due")]
    assert not [each for each in panel.panel(gm.session).notices if each.tag == "Due"]


def test_one_gurps_badge_asks_for_full_hp_and_then_weighs_every_wound(gm):
    """GU-51: 9 is over half of 12, and 4 is not."""
    gm.new("gurps")
    gm.say("Orc")
    gm.press("Esc", "N")
    for damage in ("-9", "-4"):
        gm.click_row("Orc")
        gm.enter(damage)
    assert gm.chips("Orc").count("Full HP?") == 1
    gm.click_row("Orc", "Full HP?")
    gm.enter("12")
    gm.session.apply()
    assert [each.label for each in gm.fight.due] == ["Major wound"]
