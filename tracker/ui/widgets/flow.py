"""Words and chips that wrap together like a paragraph."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from tracker.model.display.chips import Chip
from tracker.ui.widgets import painting, speech, theme
from tracker.ui.widgets.basics import Painted, describe
from tracker.ui.widgets.theme import Style, px


class Words(NamedTuple):
    text: str
    style: Style = "body"
    ink: str = "text"


_WORD = re.compile(r"(?:= )?\S+")  # a total stays with its equals sign

Piece = Chip | Words | str
Placed = list[tuple[QRect, Chip | Words]]


def lay_out(pieces: Sequence[Chip | Words], room: int, line_height: int) -> Placed:
    placed: Placed = []
    x = y = 0
    for piece in pieces:
        if isinstance(piece, Chip):
            size = painting.chip_size(piece, room)
            if x and x + size.width() > room:
                x, y = 0, y + line_height
            placed.append((QRect(QPoint(x, y + (line_height - size.height()) // 2), size), piece))
            x += size.width() + px(4)
            continue
        words = _WORD.findall(piece.text)
        if theme.width(" ".join(words), piece.style) >= room:
            words = [part for word in words for part in _broken(word, piece.style, room)]
        while words:
            count = _fitting(words, piece.style, room - x) or (0 if x else 1)
            if count:
                text = " ".join(words[:count])
                length = min(theme.width(text, piece.style) + 1, room - x)
                placed.append((QRect(x, y, length, line_height), Words(text, piece.style, piece.ink)))
                x += length + px(6)
            if words := words[count:]:
                x, y = 0, y + line_height
    return placed


def _broken(word: str, style: Style, room: int) -> list[str]:
    """A path that is wider than the room goes on over several lines, each ending at a folder."""
    if theme.width(word, style) < room:
        return [word]
    lines = [""]
    for step in re.split(r"(?<=[/\\])", word):
        if lines[-1] and theme.width(lines[-1] + step, style) >= room:
            lines.append("")
        lines[-1] += step
    return lines


def _fitting(words: list[str], style: Style, room: int) -> int:
    if theme.width(" ".join(words), style) < room:
        return len(words)
    return next(n for n in range(len(words)) if theme.width(" ".join(words[: n + 1]), style) >= room)


class Flow(Painted):
    """Chips that can be clicked can also be reached by Tab, the arrow keys and Space."""

    def __init__(self, style: Style = "body", ink: str = "text", line_height: int = 20) -> None:
        super().__init__()
        self._style, self._ink, self._line_height = style, ink, px(line_height)
        self._pieces: list[Chip | Words] = []
        self._placed: Placed = []
        self._focus = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self._line_height)
        self.setMouseTracking(True)

    @property
    def text(self) -> str:  # type: ignore[override]  # the label's own stays empty
        return " ".join(piece.text for piece in self._pieces)

    def show_pieces(self, *pieces: Piece) -> None:
        new = [Words(piece, self._style, self._ink) if isinstance(piece, str) else piece for piece in pieces if piece]
        if new != self._pieces:
            self._pieces = new
            self.setAccessibleName(self.text)
            describe(self, "")  # it was of the chip under the pointer
            self._lay_out()
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self._clickable() else Qt.FocusPolicy.NoFocus)
            self.update()

    def wrap_to(self, width: int, *pieces: Piece) -> None:
        """Show them at this width, for an owner who needs the height now. A layout would find it a frame later."""
        resized = width != self.width()
        self.resize(width, self.height())
        self.show_pieces(*pieces)
        if resized:  # Qt tells a hidden widget of its new size only when it is shown
            self._lay_out()

    def chip_rect(self, starting: str) -> QRect | None:
        chips = (rect for rect, piece in self._placed if isinstance(piece, Chip) and piece.text.startswith(starting))
        return next(chips, None)

    def _lay_out(self) -> None:
        self._placed = lay_out(self._pieces, max(self.width(), px(40)), self._line_height)
        lines = self._placed[-1][0].center().y() // self._line_height + 1 if self._placed else 1
        self.setFixedHeight(lines * self._line_height)
        self._expose_chips()

    def _expose_chips(self) -> None:
        if speech.is_listening():
            speech.expose_chips(
                self, [(at, each) for at, each in self._placed if isinstance(each, Chip) and each.click]
            )

    def _focused_chip(self) -> Chip | None:
        clickable = self._clickable() if self.hasFocus() else []
        return clickable[self._focus % len(clickable)] if clickable else None

    def _say_focused(self) -> None:
        if chip := self._focused_chip():
            speech.announce(self, speech.spoken(chip))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._expose_chips()  # the reader may have been started since they were laid out
        self._say_focused()

    def _clickable(self) -> list[Chip]:
        return [piece for piece in self._pieces if isinstance(piece, Chip) and piece.click]

    def _chip_at(self, point: QPoint) -> Chip | None:
        return next((piece for rect, piece in self._placed if isinstance(piece, Chip) and rect.contains(point)), None)

    def sizeHint(self) -> QSize:
        return QSize(px(120), self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        focused = self._focused_chip()
        with QPainter(self) as painter:
            for rect, piece in self._placed:
                if isinstance(piece, Chip):
                    painting.draw_chip(painter, rect, piece, piece is focused)
                else:
                    theme.write(painter, rect, piece.text, piece.style, piece.ink)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        chip = self._chip_at(event.position().toPoint())
        describe(self, self._tip(chip) if chip else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if chip and chip.click else Qt.CursorShape.ArrowCursor)

    def _tip(self, chip: Chip) -> str:
        """One that is cut short, as a long name of the GM's own may be, is given whole."""
        is_cut = painting.chip_size(chip, self.width() + 1).width() > self.width()
        return f"{chip.text}\n{chip.tip}".strip() if is_cut else chip.tip

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (chip := self._chip_at(event.position().toPoint())) and chip.click:
            chip.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._focus += 1 if event.key() == Qt.Key.Key_Right else -1
            self._say_focused()
            self.update()
        elif event.key() == Qt.Key.Key_Space and (chip := self._focused_chip()) and chip.click:
            chip.click()
        else:
            event.ignore()


def paragraph(text: str, style: Style = "body", ink: str = "dim") -> Flow:
    flow = Flow(style, ink)
    flow.show_pieces(text)
    return flow
