"""The part of the main window that its helpers rely on: the open page, and the ways to tell the GM something."""

from abc import abstractmethod
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QStatusBar, QWidget

from tracker.model.session.saved_fights import SavedFights
from tracker.model.session.session import FightSession
from tracker.ui.fight.fight_page import FightPage
from tracker.ui.widgets.basics import Label, across, describe, down, framed
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.popovers import Popover
from tracker.ui.widgets.speech import announce
from tracker.ui.widgets.toast import Toast


class SaveBar(QWidget):
    """Stays along the top for as long as fights cannot be saved, and offers a way out."""

    def __init__(self, text: str, way_out: str, take_it: Callable[[], object]) -> None:
        super().__init__()
        self.text = text
        label = Label(text, "strong")
        describe(label, text)
        notice = framed("notice", across(label, None, Button(way_out, take_it, "primary"), margins=(12, 4, 4, 4)))
        self.setLayout(down(notice, margins=(7, 4)))


class Frame(QMainWindow):
    page_changed = Signal()
    closed = Signal()
    _announced = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.page: FightPage | None = None
        self.toast: Toast | None = None
        self.save_bar: SaveBar | None = None
        # Queued, because a file may be set aside before there is a window to say so in.
        self._announced.connect(self.complain, Qt.ConnectionType.QueuedConnection)
        self.saved_fights = SavedFights(self._announced.emit)

    @abstractmethod
    def show_fight(self, open_session: Callable[[], FightSession]) -> None: ...

    @abstractmethod
    def show_welcome(self) -> None: ...

    @abstractmethod
    def run(self, verb_id: str) -> None: ...

    def setCentralWidget(self, page: QWidget) -> None:
        super().setCentralWidget(page)
        if self.toast:
            self.toast.raise_()

    def complain(self, text: str) -> None:
        """An open form with a line for its problems says it there, and nothing says it twice."""
        form = QApplication.activePopupWidget()
        if isinstance(form, Popover) and form.isAncestorOf(form.problem):
            form.show_problem(text)
            announce(form.problem, text)
        else:
            self.tell(text, "bad")

    def tell(self, text: str, tone: str = "good") -> None:
        if self.toast:
            self.toast.deleteLater()
        strips = (each.height() for each in self.findChildren(QStatusBar) if each.isVisible())
        self.toast = Toast(self, text, tone, self.height() - sum(strips))

    def show_save_bar(self, bar: SaveBar | None) -> None:
        if self.save_bar:
            self.save_bar.hide()
        self.save_bar = bar
        if bar:
            self.setMenuWidget(bar)
