"""A game master at the real widgets: keys go to whatever has the focus, and clicks land where things are drawn."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QMenu, QWidget

from tracker.model.session.saved_fights import GAMES
from tracker.storage import folders
from tracker.storage.fights.fight_file import FightFile
from tracker.ui.shell import app
from tracker.ui.widgets.fields import Box
from tracker.ui.widgets.flow import Flow
from tracker.ui.widgets.popovers import Popover

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def submenu(menu, entry):
    """The menu that this entry opens, if any. After `QAction.menu()`, PySide 6.9 deletes it along with the entry."""
    return next((each for each in menu.findChildren(QMenu) if each.menuAction() == entry), None)


class GM:
    def __init__(self, qtbot):
        self._qtbot = qtbot
        self.presses = 0  # keys and clicks, not counting typed names and numbers
        self._start()

    def _start(self):
        self.window = app.open_window(None)
        self.window.resize(1366, 768)
        self.window.show()
        self.window.activateWindow()
        self._qtbot.waitUntil(self.window.isActiveWindow, timeout=60_000)

    def quit(self):
        """A closed window would otherwise stay in memory until the last test."""
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        self.window.close()
        self._start()

    def new(self, game="dark-heresy"):
        self.window.show_fight(partial(self.window.saved_fights.new, game))
        self.settle()

    def sample(self, game="dark-heresy"):
        self.window.show_fight(partial(self.window.saved_fights.sample, game))
        self.settle()

    @staticmethod
    def title_of(game):
        return GAMES[game]

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not QApplication.activePopupWidget() and not self.window.isActiveWindow():
            self.window.activateWindow()  # with no window manager, nothing hands the focus back after a popup
            QApplication.processEvents()

    @property
    def page(self):
        return self.window.page

    @property
    def session(self):
        return self.page.session

    @property
    def fight(self):
        return self.session.fight

    def __getitem__(self, name):
        return self.fight.find(name)[0]

    # Keys

    def _focus(self):
        top = QApplication.activePopupWidget() or self.window
        return top.focusWidget() or top

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            self.presses += 1
            self.settle()

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(self._focus(), letter)
            else:
                self._focus().insert(letter)
        self.settle()

    def enter(self, text):
        self.type(text)
        self.press("Return")

    def say(self, text):
        """On the Ctrl+K line."""
        self.press("Ctrl+K")
        self.enter(text)

    # The pointer

    def click(self, widget, point=None, modifier=PLAIN):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, modifier, point or widget.rect().center())
        self.presses += 1
        self.settle()

    def find(self, name, kind=QWidget, within=None):
        """The visible widget with this accessible name."""
        within = within or QApplication.activePopupWidget() or self.window
        found = [each for each in within.findChildren(kind) if each.isVisible() and each.accessibleName() == name]
        assert found, f"nothing called {name!r} is on screen"
        return found[0]

    def button(self, name, within=None):
        self.click(self.find(name, QAbstractButton, within))

    def fill(self, name, text, within=None):
        box = self.find(name, QLineEdit, within)
        self.click(box)
        box.selectAll()
        self.press("Backspace")
        self.presses -= 1
        self.enter(text)

    def pick(self, name, starting, within=None):
        box = self.find(name, QComboBox, within)
        index = box.findText(starting, Qt.MatchFlag.MatchStartsWith)
        assert index >= 0, [box.itemText(i) for i in range(box.count())]
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.presses += 2
        self.settle()

    def menu(self, starting):
        """An entry of the menu that is open, or else of one of its submenus."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        menu = next(
            m for m in (menu, *menu.findChildren(QMenu)) if any(a.text().startswith(starting) for a in m.actions())
        )
        if not menu.isVisible():
            menu.parent().setActiveAction(menu.menuAction())  # as resting the pointer on it does
            self.settle()
        entry = next(each for each in menu.actions() if each.text().startswith(starting) and each.isEnabled())
        self.click(menu, menu.actionGeometry(entry).center())

    def chip(self, starting):
        """A chip in the action panel."""
        flows = [each for each in self.page.panel.findChildren(Flow) if each.isVisible()]
        flow = next(each for each in flows if each.chip_rect(starting))
        self.click(flow, flow.chip_rect(starting).center())

    def row_number(self, name):
        return next(n for n, row in enumerate(self.page.list.rows) if row.name.split(" × ")[0] == name)

    def row(self, name):
        return self.page.list.rows[self.row_number(name)]

    def click_row(self, name, part="name", modifier=PLAIN):
        """`part` is a field of the row's geometry, or the start of a chip's text."""
        view, number = self.page.list, self.row_number(name)
        where = view.geometry_of(number)
        rect = getattr(where, part, None) or next(rect for rect, chip in where.chips if chip.text.startswith(part))
        point = rect.center() if part != "name" else rect.topLeft() + (rect.center() - rect.topLeft()) / 4
        self.click(view.viewport(), point + view.rect_of(number).topLeft(), modifier)

    # What is on screen

    def chips(self, name):
        return [chip.text for chip in self.row(name).chips]

    @property
    def order(self):
        return [row.name for row in self.page.list.rows]

    @property
    def panel(self):
        """Every word in the action panel's flowing text."""
        return " | ".join(each.text for each in self.page.panel.findChildren(Flow) if each.isVisible())

    @property
    def log(self):
        return self.page.log.text.toPlainText()

    @property
    def message(self):
        """What an open form says is wrong, or else the last message."""
        form = QApplication.activePopupWidget()
        if isinstance(form, Popover) and form.problem.text:
            return form.problem.text
        return self.window.toast.text if self.window.toast else ""

    def give_range(self):
        """Close range, if the draft asks for one and has none to suggest."""
        draft = self.session.draft
        question = draft and draft.waiting_on
        if question and question.missing and question.missing.is_input and not draft.last_given(question):
            self.say("range short") if question.options else self.enter("2")

    @property
    def ready(self):
        """The name of every box that looks as if it would take a number."""
        return [
            each.accessibleName() for each in self.window.findChildren(Box) if each.isVisible() and each.looks_ready
        ]

    @property
    def health(self):
        return {each.name: self.session.game.health.total(each) for each in self.fight.in_order()}

    def stage(self, table):
        """Open a fight that was set up at a `Table`."""
        path = folders.new_fight_path("staged", folders.fights())
        FightFile.create(path, table.fight).close()
        self.window.show_fight(partial(self.window.saved_fights.open, path))
        self.settle()
        return self

    def value_of(self, purpose, index=0):
        """What the draft holds for a roll."""
        return [q for q in self.session.draft.outcome.questions if (q.purpose, q.kind) == (purpose, "roll")][
            index
        ].value

    def input(self, name):
        value = self.session.draft.context.values[name]
        return self.fight.name_of(value) if name == "target" and isinstance(value, str) else value

    def finish_draft(self):
        """Enter until the draft is applied."""
        revision = self.session.file.revision
        for _ in range(200):
            if self.session.file.revision != revision:
                return
            self.give_range()
            self.press("Return")
        raise AssertionError(f"the draft never finished: {self.panel} {self.message}")
