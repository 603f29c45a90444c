"""The one button, in its several looks."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from tracker.ui.widgets import theme
from tracker.ui.widgets.theme import CENTRE, LEFT, RIGHT, Style, px


class _Look(NamedTuple):
    ink: str
    fill: str | None = None
    edge: str | None = None
    padding: tuple[int, int] = (11, 6)
    align: Qt.AlignmentFlag = CENTRE


_LOOKS = {
    "": _Look("text", "raised"),
    "barred": _Look("dim", None, "raised"),
    "chosen": _Look("accent", "active", "accent"),
    "primary": _Look("on_accent", "accent_fill", None, (14, 7)),
    "field": _Look("text", "field", "line", (8, 5), LEFT),
    "link": _Look("link", padding=(3, 1)),
    "quiet": _Look("dim", padding=(3, 1)),
    "name": _Look("text", padding=(1, 1), align=LEFT),
}


def squeezed(words: str, style: Style, room: int) -> str:
    """The longest way to say it that fits, in whole words: “Undo” reads better than “Und…”."""
    ways = list(_ways_to_say(words.partition("   ")[0]))  # the key hint goes first
    return next((each for each in ways if theme.width(each, style) <= room), None) or theme.elided(
        ways[-1], style, room
    )


def _ways_to_say(words: str) -> Iterator[str]:
    """Of “Undo: Reed bandit 2: Standard Attack”, the end says most: the action, or else a copy's number."""
    yield words
    verb, colon, rest = words.partition(": ")
    if not colon:
        return
    *start, last = rest.rpartition(": ")[2].split(" ")
    yield f"{verb}: {' '.join([*start, last])}"
    for count in range(len(start) - 1, 0, -1):
        yield f"{verb}: {' '.join(start[:count]).rstrip(',')}… {last}"
    if start:
        yield f"{verb}: {start[0].rstrip(',')}…"
    yield verb


@lru_cache(maxsize=128)
def _face(
    words: str, style: Style, name: str, state: str, ringed: bool, size: tuple[int, int, float], _: object
) -> QPixmap:
    look, rect = _LOOKS[name], QRect(0, 0, size[0], size[1])
    ink, fill, edge = look.ink, look.fill, look.edge
    if state == "off" and fill:
        ink, fill, edge = "dim", None, "raised"
    elif state == "hover":
        ink, fill = (ink, "hover") if name in ("", "barred") else (ink if fill else "link", fill)
    if rect.width() < theme.width(words, style) + look.padding[0]:
        words = squeezed(words, style, rect.width() - look.padding[0])
    face = theme.blank(*size)
    with QPainter(face) as painter:
        theme.rounded(painter, rect, 6, fill, "link" if ringed and name != "primary" else edge)
        if ringed and name == "primary":  # no ink shows well at the edge of both themes' accent
            theme.rounded(painter, rect.adjusted(2, 2, -2, -2), 4, None, ink)
        inset = look.padding[0] if look.align is LEFT else 0
        if name == "field":  # it opens a list, and so looks like a picker
            theme.write(painter, rect.adjusted(0, 0, -inset, 0), "▾", style, "dim", RIGHT)
            rect.setRight(rect.right() - px(12))
        theme.write(painter, rect.adjusted(inset, 0, -inset, 0), words, style, ink, look.align)
    return face


class Button(QAbstractButton):
    """Painted here and not by the style sheet, which takes several times as long to change a button's look."""

    def __init__(
        self, text: str = "", pressed: Callable[[], object] | None = None, look: str = "", style: Style = "body"
    ) -> None:
        super().__init__()
        self.pressed_action = pressed  # reassigned when a pooled button is reused
        self.look, self._words, self._name = look, "", ""
        self._style: Style = "strong" if look == "primary" else style
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._run)
        self.show_text(text)

    def _run(self) -> None:
        if self.pressed_action:
            self.pressed_action()

    def show_text(self, text: str, room: int = 260, after: str = "") -> None:
        words = theme.elided(text, self._style, px(room)) + after
        if (words, text) != (self._words, self._name):
            self._words, self._name = words, text
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()

    def show_look(self, look: str) -> None:
        if look != self.look:
            self.look = look
            self.update()

    def sizeHint(self) -> QSize:
        sides, ends = _LOOKS[self.look].padding
        return QSize(theme.width(self._words, self._style) + 2 * sides + 1, theme.line_height(self._style) + 2 * ends)

    def paintEvent(self, event: QPaintEvent) -> None:
        state = "off" if not self.isEnabled() else "hover" if self.underMouse() else ""
        ringed = self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        size = (self.width(), self.height(), self.devicePixelRatio())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, _face(self._words, self._style, self.look, state, ringed, size, theme.edition()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()  # Enter and the arrows belong to the window
