"""The keys that belong to no one widget. The model says where each goes; this sends it there, and marks the box."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from tracker.model.display import keyboard
from tracker.ui.fight.panes import FightPanes
from tracker.ui.widgets.fields import ENTER, Box, Form
from tracker.ui.widgets.key_presses import deletes, is_typed

_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down)


class FightKeys(QObject):
    def __init__(self, page: FightPanes) -> None:
        super().__init__(page)
        self._page, self._session = page, page.session
        self._marked: Box | None = None
        self._app = cast(QApplication, QApplication.instance())
        self._app.focusChanged.connect(self.mark_ready)

    def stop(self) -> None:
        """The focus may move while the page is being destroyed, when there is no box left to mark."""
        self._app.focusChanged.disconnect(self.mark_ready)

    def mark_ready(self) -> None:
        """A box with the cursor in it looks ready already, so then no other may."""
        busy = self._is_typing() or self._page.shows_rules
        box = None if busy else self._box(keyboard.ready(self._session))
        if box is not self._marked:
            for each in filter(None, (self._marked, box)):
                each.show_ready(each is box)
            self._marked = box

    def _is_typing(self) -> bool:
        focused = self._page.window().focusWidget()
        return isinstance(focused, QLineEdit | QPlainTextEdit) or Form.around(focused)

    def _box(self, place: keyboard.Destination | None) -> Box | None:
        match place:
            case keyboard.RollBox():
                return line.box if (line := self._page.panel.draft.line_for(place.key)) else None
            case keyboard.HealthBox():
                return self._page.sheet.health_box
            case keyboard.PaletteBox():
                return self._page.line
        return None

    def _destination(self, event: QKeyEvent) -> keyboard.Destination | None:
        return (
            keyboard.destination(self._session, event.text())
            if is_typed(event) and not self._page.shows_rules
            else None
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the window: claims Tab, the first letter of a call and a box's delete keys before a shortcut can."""
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and (
                self._destination(event) or (deletes(event) and self._is_typing())
            ):
                event.accept()
            elif event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab:
                return self._page.tab_into_draft()
        return False

    def take(self, event: QKeyEvent) -> bool:
        """A key that no widget wanted."""
        page = self._page
        if page.shows_rules:
            if event.key() == Qt.Key.Key_Escape:
                page.toggle_rules()
        elif event.key() in (*ENTER, Qt.Key.Key_Escape):
            if not event.isAutoRepeat():  # or a key held down would roll and apply one draft after another
                (self._session.proceed if event.key() in ENTER else self._session.cancel)()
        elif event.key() in _ARROWS and not page.list.hasFocus():
            page.list.setFocus()
            QApplication.sendEvent(page.list, QKeyEvent(event.type(), event.key(), event.modifiers()))
        elif place := self._destination(event):
            self._begin(place, event.text())
        else:
            return False
        return True

    def _begin(self, place: keyboard.Destination, typed: str) -> None:
        page = self._page
        if isinstance(place, keyboard.InitiativeBox):
            page.list.type_on_row(page.list.row_of(place.who), "initiative", typed)
        elif isinstance(place, keyboard.HealthBox):
            page.type_health(typed)
        elif box := self._box(place):
            page.panel.draft.show_open_line()
            box.begin(typed)
