"""Damage typed into the form that teaches a spell, as a book prints it."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from tracker.engine.steps.own_actions import effect_words
from tracker.ui.dialogs.rule_form import teach_spell


def teach(gm, game, dice, more=()):
    gm.new(game)
    teach_spell(gm.page, gm.session, "Smite")
    form = QApplication.activePopupWidget()
    for name, text in {"Dice": dice, **dict(more)}.items():
        gm.find(name, QLineEdit, form).setText(text)
    form.submit()
    return form


@pytest.mark.parametrize(
    ("game", "dice", "more", "reads"),
    [
        ("dark-heresy", "1d10 E", {}, "1d10 energy damage"),
        ("dark-heresy", "1d10+3R", {}, "1d10+3 rending damage"),
        ("dark-heresy", "2d10 + 2 X; Pen: 4", {}, "2d10+2 explosive damage, Pen 4"),
        ("dark-heresy", "1d10 Impact damage, penetration 2.", {}, "1d10 impact damage, Pen 2"),
        ("dark-heresy", "1d10+PR E, Pen 4", {}, "1d10 + 1 per PR energy damage, Pen 4"),
        ("dark-heresy", "1d10+2+3xPR (E) Pen 2xPR", {}, "1d10+2 + 3 per PR energy damage, Pen 2 × PR"),
        ("dark-heresy", "1d10", {"+ per PR": "1", "Kind of hit": "p4 E"}, "1d10 + 1 per PR energy damage, Pen 4"),
        ("dark-heresy", "1d10 E", {"Kind of hit": "leg p4"}, "1d10 energy damage, to the right leg, Pen 4"),
        ("gurps", "2d-1 burn", {}, "2d6-1 burn"),
        ("gurps", "3d(2) imp", {}, "3d6 (2) imp"),
        ("gurps", "", {"+ per energy": "1d burn"}, "1d6 per energy burn"),
        ("hackmaster", "2d4p crush", {}, "2d4p crush"),
        ("hackmaster", "2d4!p", {}, "2d4p damage"),
        ("wfrp", "1d10+3 fire", {}, "1d10+3 fire"),
    ],
)
def test_it_is_read_whole_and_worded_on_the_sheet(gm, game, dice, more, reads):
    teach(gm, game, dice, more)
    assert effect_words(gm.session.game, gm.fight.homebrew.spell("Smite")) == [reads]


@pytest.mark.parametrize(
    ("dice", "more", "says"),
    [
        ("lots", {}, "“lots” is not dice."),
        ("1d10 Q", {}, "“q” means nothing in a hit."),
        ("1d10 E", {"Kind of hit": "impact"}, "Dice says “E”, but Kind of hit says “impact”."),
        ("1d10+PR", {"+ per PR": "2"}, "Dice adds 1 per PR, but the next box says 2."),
    ],
)
def test_what_cannot_be_read_is_said_once_in_the_form(gm, dice, more, says):
    form = teach(gm, "dark-heresy", dice, more)
    assert form.isVisible() and form.problem.text.startswith(says)
    assert not gm.window.toast and not gm.fight.homebrew.spell("Smite")
