"""The live log. A click opens an entry to its arithmetic, and to Correct."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser

from tracker.model import correction
from tracker.model.desk import Desk
from tracker.model.types import Entry
from tracker.ui import theme
from tracker.ui.theme import Style, px
from tracker.ui.widgets import Button, across, caption, down

_PAGE = 120


class LogPane(QFrame):
    def __init__(self, desk: Desk, run: Callable[[str], None]) -> None:
        super().__init__()
        self.setObjectName("pane")
        self._desk = desk
        self._first = max(desk.file.head - _PAGE, 0) + 1  # only the latest steps are shown until more are asked for
        self._seen = (-1, -1)
        self._time = -1
        self._opened: int | None = None
        self.text = QTextBrowser()
        self.text.setAccessibleName("Log")
        self.text.setOpenLinks(False)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.document().setDocumentMargin(0)
        self.text.setUndoRedoEnabled(False)
        self.text.anchorClicked.connect(self._follow)
        self.text.verticalScrollBar().rangeChanged.connect(self._keep_to_the_end)
        self._following = True
        export = Button("Export…", partial(run, "export"), "link", "small")
        self.setLayout(down(across(caption("Log"), None, export), self.text, gap=2, margins=(12, 7, 8, 7)))
        self.setMinimumHeight(px(70))

    def refresh(self) -> None:
        file = self._desk.file
        seen, self._seen = self._seen, (file.head, file.revision)
        if seen == self._seen:
            return
        self._following = True
        if self._seen == (seen[0] + 1, seen[1] + 1) and seen[0] >= 0 and file.head - self._first < 3 * _PAGE:
            self._write(file.entries(file.head))
        else:
            self._first, self._opened = max(file.head - _PAGE, 0) + 1, None
            self._rewrite()
        self._keep_to_the_end()

    def _keep_to_the_end(self) -> None:
        if self._following:
            self.text.verticalScrollBar().setValue(self.text.verticalScrollBar().maximum())

    def _rewrite(self) -> None:
        self.text.clear()
        self._time = -1
        if self._first > 1:
            _add(self._new_line(), "Show earlier steps", "small", "link", "earlier:0")
        self._write(self._desk.file.entries(self._first))

    def _write(self, entries: list[tuple[int, Entry]]) -> None:
        for number, entry in entries:
            if entry.time != self._time and (not entry.routine or self._desk.game.clock.unit == "round"):
                self._time = entry.time
                _add(self._new_line(), self._desk.game.clock.heading(entry.time), "strong", "accent")
            if not entry.routine:
                cursor = self._new_line()
                _add(cursor, entry.text, "body", "text", f"open:{number}")
                if entry.calls:
                    _add(cursor, "  GM’s call", "small", "fire")
                if number == self._opened:
                    self._write_details(number, entry)

    def _write_details(self, number: int, entry: Entry) -> None:
        changes = (f"{change.name}: {', '.join(change.what)}." for change in entry.changes)
        for line in (*entry.workings, *changes, *(f"GM’s call: {call}." for call in entry.calls)):
            _add(self._new_line(indent=14), line, "small", "dim")
        if (step := self._desk.file.step(number)) and correction.can_strike_out(step):
            cursor = self._new_line(indent=14)
            if correction.can_reopen(step):
                _add(cursor, "Correct", "small", "link", f"correct:{number}")
                _add(cursor, "   ·   ", "small", "dim")
            _add(cursor, "Strike out", "small", "link", f"strike:{number}")

    def _new_line(self, indent: int = 0) -> QTextCursor:
        cursor, block = QTextCursor(self.text.document()), QTextBlockFormat()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        block.setTopMargin(px(1 if indent else 4))
        block.setLeftMargin(px(indent))
        (cursor.setBlockFormat if cursor.atStart() else cursor.insertBlock)(block)
        return cursor

    def _follow(self, link: QUrl) -> None:
        number, bar = int(link.path()), self.text.verticalScrollBar()
        if link.scheme() in ("correct", "strike"):
            (self._desk.correct if link.scheme() == "correct" else self._desk.strike_out)(number)
            return
        if link.scheme() == "earlier":
            self._first = max(self._first - _PAGE, 1)
        else:
            self._opened = None if number == self._opened else number
        position, height, self._following = bar.value(), bar.maximum(), False
        self._rewrite()
        # An opened entry scrolls up far enough to show its last line, which holds Correct.
        bar.setValue(position + (max(bar.maximum() - height, 0) if self._opened else 0))


def _add(cursor: QTextCursor, text: str, style: Style, ink: str, link: str = "") -> None:
    look = QTextCharFormat()
    look.setFont(theme.font(style))
    look.setForeground(theme.colour(ink))
    look.setAnchor(bool(link))
    look.setAnchorHref(link)
    cursor.insertText(text, look)
