"""The strip along the top: the fight's name, the clock, Undo and Next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QSizePolicy

from tracker.model.display import panel
from tracker.model.session import edits
from tracker.model.session.session import FightSession
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, across, describe
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.fields import NameBox, finishing
from tracker.ui.widgets.theme import CENTRE, px

_UNCUT = 2000  # px of room for a label: Undo and Next shorten theirs as they paint, by whole words


class _FightName(NameBox):
    def sizeHint(self) -> QSize:
        """As wide as the name, where there is room."""
        return QSize(min(theme.width(self.text(), "number") + px(12), px(260)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        """So that the rules' name beside it gives way first."""
        return self.sizeHint().boundedTo(QSize(220, 1000))


class TopBar(QFrame):
    def __init__(self, session: FightSession, run: Callable[[str], None]) -> None:
        super().__init__()
        self.setAutoFillBackground(True)  # in the panes' colour. Qt then paints nothing under it
        self._session, self._shown = session, (-1, False)
        self.name = finishing(_FightName("Fight name", "number"))
        self.name.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.name.committed.connect(partial(edits.rename_fight, session))
        self._rules, self.clock = Label(style="small", ink="dim"), Label(style="display", ink="accent", align=CENTRE)
        self.menu, self.add = Button("Menu", partial(run, "menu")), Button("Add", partial(run, "add"))
        self.undo, self.redo = Button("Undo", session.undo), Button("Redo", session.redo)
        self.end, self.next = Button("End fight", partial(run, "end")), Button("Next", session.next, "primary")
        self.players = Button("Player view", partial(run, "players"))
        steps = [Button("+1 s", partial(run, "second"))] if session.game.clock.has_timeline else []
        # Undo gives up the end of its label before the clock gives up the middle.
        self.undo.setMinimumWidth(self.undo.sizeHint().width())
        self.undo.setMaximumWidth(px(280))
        self.next.setFixedWidth(px(190))  # whoever is next, so that the buttons beside it never move
        left = across(self.menu, self.name, self._rules, self.end, None, gap=8)
        right = across(None, self.undo, self.redo, self.add, self.players, *steps, self.next)
        layout = across(left, self.clock, right, gap=12, margins=(10, 7))
        layout.setStretch(0, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        if self._shown == (now := (self._session.history.revision, self._session.undoes_dice)):
            return
        self._shown, bar = now, panel.bar(self._session)
        if bar.name != self.name.text():
            self.name.updateGeometry()
        self.name.show_value(bar.name)
        self._rules.show_text(bar.rules)
        self.clock.show_text(bar.clock)
        self.clock.setMinimumWidth(self.clock.sizeHint().width())  # the last thing to give way
        self.undo.show_text(f"Undo: {bar.undo}" if bar.undo else "Undo", _UNCUT)
        for button, title in ((self.undo, bar.undo), (self.redo, bar.redo), (self.next, bar.next)):
            button.setEnabled(title is not None)
            describe(button, title or "")
        self.end.setEnabled(bar.next is not None)
        self.next.show_text(bar.next or "Next", _UNCUT, "   N")
        self.window().setWindowTitle(f"{bar.name} – Combat Tracker".replace("[*]", "[*][*]"))
