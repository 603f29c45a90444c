"""The page shown when no fight is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from tracker.model.desk import Desk
from tracker.model.shelf import GAMES, Recent, Shelf
from tracker.ui.flow import paragraph
from tracker.ui.theme import px
from tracker.ui.widgets import Button, Label, Scroller, across, caption, describe, down, framed

Opener = Callable[[Callable[[], Desk]], None]


class WelcomePage(QWidget):
    def __init__(self, shelf: Shelf, show: Opener, browse: Callable[[], object]) -> None:
        super().__init__()
        self._shelf, self._show = shelf, show
        recent: list[QWidget] = [self._recent(each) for each in shelf.recent()] or [
            paragraph("Fights that you start will be listed here.")
        ]
        column = down(
            Label("Combat Tracker", "display", "accent"),
            paragraph(
                "Start a fight, or try a sample. Every step is saved as you make it, and any step can be undone."
            ),
            down(caption("Games"), *(self._game(*each) for each in GAMES.items()), margins=(0, 12, 0, 0)),
            down(
                across(caption("Recent fights"), None, Button("Open a file…", browse, "link")),
                *recent,
                margins=(0, 12, 0, 0),
            ),
            paragraph("An unofficial aid: you need each game’s rulebook. F1 shows the keys.", "small"),
            gap=8,
            margins=(28, 24),
        )
        pane = framed("pane", column)
        pane.setFixedWidth(px(600))
        self.setLayout(down(Scroller(down(None, across(None, pane, None), None, margins=(8, 8)))))

    def _game(self, game_id: str, title: str) -> QFrame:
        sample = Button("Sample fight", partial(self._show, partial(self._shelf.sample, game_id)), "link")
        new = Button("New fight", partial(self._show, partial(self._shelf.new, game_id)), "primary")
        sample.setAccessibleName(f"{title} sample fight")
        new.setAccessibleName(f"New {title} fight")
        return framed("card", across(Label(title, "number"), None, sample, new, gap=14, margins=(14, 7, 8, 7)))

    def _recent(self, recent: Recent) -> QFrame:
        name = Button(recent.name, partial(self._show, partial(self._shelf.open, recent.path)), "link")
        describe(name, str(recent.path))
        return framed("card", across(name, None, Label(recent.state, "small", "dim"), margins=(12, 6)))
