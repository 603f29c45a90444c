from collections import Counter

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit

from tests.games import GAMES
from tracker import rules
from tracker.model.session import verbs
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label
from tracker.ui.widgets.button import squeezed


def luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("name", ["dark", "light"])
def test_text_has_a_contrast_of_four_and_a_half(name):
    colours = theme.colours_of(name)
    grounds = ("pane", "raised", "field", "active")
    pairs = [(ink, ground) for ink in ("text", "dim", "accent", "link", "fire", "bad") for ground in grounds]
    pairs += [
        (fill.removesuffix("_fill"), fill) for fill in colours if fill.endswith("_fill") and fill != "accent_fill"
    ]
    for ink, ground in [*pairs, ("on_accent", "accent_fill"), ("text", "hover")]:
        dark, light = sorted((luminance(colours[ink]), luminance(colours[ground])))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, ground)


@pytest.mark.parametrize("game", GAMES)
def test_every_control_has_an_accessible_name_and_the_window_fits_a_small_screen(gm, game):
    gm.sample(game)
    gm.press("E")
    controls = [each for kind in (QAbstractButton, QLineEdit, QComboBox) for each in gm.page.findChildren(kind)]
    assert [each for each in controls if each.isVisible() and not each.accessibleName()] == []
    least = gm.window.minimumSizeHint()
    assert least.width() <= 1280
    assert least.height() <= 680


def test_theme_text_size_and_panes_are_remembered_and_the_draft_survives(gm):
    gm.sample()
    gm.enter("99")
    gm.say("theme: light")
    gm.press("Ctrl+=")
    assert gm.find("Attack, d100").text() == "99"
    gm.page.splitters["middle"].setSizes([400, 300])
    sizes = gm.page.splitters["middle"].sizes()
    gm.restart()
    assert (QApplication.font().pixelSize(), theme.colour("pane").lightness() > 200) == (14, True)
    assert gm.page.splitters["middle"].sizes() == pytest.approx(sizes, abs=4)


@pytest.mark.parametrize("game", GAMES)
def test_no_key_and_no_id_means_two_things(game):
    listed = verbs.for_game(rules.game(game))
    keys = Counter(QKeySequence(key).toString() for verb in listed for key in verb.keys)
    keys.update(["H", "M"])  # these begin "hit" and "miss"
    assert [key for key, count in keys.items() if count > 1] == []
    assert len({verb.id for verb in listed}) == len(listed)


def test_the_next_button_keeps_its_size_and_tells_a_long_name_in_its_tooltip(gm):
    gm.sample("hackmaster")
    gm.window.resize(1280, 680)
    for _ in range(5):
        gm.press("N")
        button = gm.page.bar.next
        assert button.width() == 190 and button.accessibleName() in button.toolTip()
        assert gm.window.minimumSizeHint().width() <= 1280


@pytest.mark.parametrize("game", GAMES)
def test_f1_shows_every_key_of_the_window(gm, game):
    gm.sample(game)
    gm.press("F1")
    popover = QApplication.activePopupWidget()
    shown = {key for label in popover.findChildren(Label) for key in label.full_text.split(", ")}
    bound = {key.toString().replace("Return", "Enter") for each in gm.window.actions() for key in each.shortcuts()}
    assert len(bound) > 40
    assert bound - shown == set()
    gm.press("F1")
    assert QApplication.activePopupWidget() is None


def test_f1_fits_a_small_window_with_the_largest_text(gm):
    gm.sample("gurps")
    gm.press(*["Ctrl+="] * 8)
    gm.window.resize(1280, 680)
    gm.press("F1")
    popover = QApplication.activePopupWidget()
    assert (popover.width() <= 1280, popover.height() <= 680) == (True, True)
    assert [each.full_text for each in popover.findChildren(Label) if each.width() < each.sizeHint().width()] == []
    gm.press("Esc")


def test_the_welcome_page_is_run_by_arrows_and_enter(gm):
    gm.press("Down", "Down", "Return")
    assert gm.session.game.id == "gurps"
    gm.enter("Ada")
    gm.press("Ctrl+N")
    gm.enter("ada")
    gm.press("Return")
    assert gm.order == ["Ada"]


def test_a_long_order_scrolls_to_who_is_next_and_to_a_newcomer(gm):
    def in_sight(name):
        return gm.page.list.viewport().rect().contains(gm.page.list.rect_of(gm.row_number(name)).center())

    gm.new()
    gm.say("40 rat i10")
    gm.press("Esc", *["N"] * 25)
    assert (gm.row("Rat 25").active, in_sight("Rat 25"), in_sight("Rat 27")) == (True, True, True)
    gm.say("Snail i1")
    assert in_sight("Snail")


def test_the_target_mark_gives_way_to_a_long_name(gm):
    gm.new()
    for line in ("Ada ally i20", "Rat i9", "Hulking sump mutant i5"):
        gm.say(line)
    short, long = (gm.page.list.geometry_of(gm.row_number(name)).aim for name in ("Rat", "Hulking sump mutant"))
    assert short.right() == long.right()
    assert short.width() > 2 * long.width()


def test_a_dead_players_row_offers_fate(gm):
    gm.new()
    gm.say("Ada party w10 fate2")
    gm.click_row("Ada")
    gm.say("prone")
    gm.say("dead")
    assert gm.chips("Ada")
    assert all("Fate" in chip for chip in gm.chips("Ada"))


def test_a_squeezed_button_keeps_its_verb_whole(gm):
    assert squeezed("Undo: Sable shoots", "body", theme.width("Undo", "body") + 2) == "Undo"
    assert squeezed("Next: Ada   N", "body", theme.width("Next: Ada", "body") + 2) == "Next: Ada"


@pytest.mark.parametrize(
    ("words", "short"),
    [
        ("Undo: Reed bandit 2: Standard Attack", "Undo: Standard Attack"),
        ("Undo: Mire lurker absent", "Undo: Mire… absent"),
        ("Next: 14 s, Reed bandit 12   N", "Next: 14 s, Reed… 12"),
        ("Next: 14 s, Toll-keeper Grub   N", "Next: 14 s… Grub"),
    ],
)
def test_a_squeezed_button_drops_whole_words_and_keeps_the_last(gm, words, short):
    assert squeezed(words, "body", theme.width(short, "body") + 2) == short


def test_a_name_whose_last_word_does_not_fit_keeps_its_first(gm):
    short = "Next: Stone-Armour…"
    assert squeezed("Next: Stone-Armour Swordsman   N", "body", theme.width(short, "body") + 2) == short


def test_a_narrow_box_drops_whole_examples_from_its_hint(gm):
    gm.sample()
    gm.page.splitters["columns"].setSizes([460, 520, 360])
    gm.settle()
    assert gm.page.line.placeholderText() == "Add or do…  “5 ganger”, “prone”, “export”"
    gm.press("F3")
    assert gm.page.line.placeholderText() in ("Add or do…  “5 ganger”, “prone”", "Add or do…  “5 ganger”")


@pytest.mark.parametrize("game", GAMES)
def test_a_sheets_boxes_give_way_to_their_labels(gm, game):
    gm.sample(game)
    gm.press("E")
    gm.settle()
    labels = [each for each in gm.page.sheet.findChildren(Label) if each.isVisible()]
    assert len(labels) > 15
    assert [each.full_text for each in labels if each.text() != each.full_text] == []


def test_up_with_nothing_picked_goes_to_the_last_condition(gm):
    gm.sample()
    gm.press("C", "Up")
    names = QApplication.activePopupWidget().list
    assert names.currentRow() == names.count() - 1
    gm.press("Esc")


@pytest.mark.parametrize("game", GAMES)
def test_the_opening_draft_shows_its_target_whole(gm, game):
    gm.sample(game)
    target = gm.find("Target", QComboBox)
    assert target.width() >= theme.width(target.currentText(), "body") + 32
