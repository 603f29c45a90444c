"""Small forms that float over the window. None is modal: Esc or a click elsewhere puts it away."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from tracker.model import edits, sheet
from tracker.model.desk import Desk
from tracker.model.verbs import Verb
from tracker.ui.button import Button
from tracker.ui.flow import Flow
from tracker.ui.theme import px
from tracker.ui.widgets import ENTER, Label, Picker, across, down, tip


def text_box(name: str, hint: str = "", width: int = 0) -> QLineEdit:
    box = QLineEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(hint)
    if width:
        box.setFixedWidth(px(width))
    return box


def labelled(control: QWidget) -> QBoxLayout:
    return down(Label(control.accessibleName(), "small", "dim"), control, gap=2)


class Popover(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popover")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = Flow(ink="bad")

    def show_below(self, anchor: QWidget, width: int) -> None:
        window = anchor.window()
        self.setFixedWidth(px(width))
        self.adjustSize()
        corner = anchor.mapTo(window, QPoint(anchor.width() - self.width(), anchor.height() + 4))
        corner.setX(max(corner.x(), 8))
        corner.setY(max(min(corner.y(), window.height() - self.height() - 8), 8))
        self.move(window.mapToGlobal(corner))
        self.show()

    def show_in_the_middle(self, width: int = 0) -> None:
        if width:
            self.setFixedWidth(px(width))
        self.adjustSize()
        parent = self.parentWidget()
        assert parent is not None
        self.move(parent.window().geometry().center() - self.rect().center())
        self.show()

    def show_problem(self, text: str) -> None:
        self.problem.show_pieces(text)

    def submit(self) -> None:
        self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.submit()
        else:
            super().keyPressEvent(event)


class AddPopover(Popover):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self.name, self.count = text_box("Name", "All that is needed"), text_box("How many", "1", 72)
        self.side, self.initiative = Picker("Side"), text_box("Initiative", "rolled", 72)
        self.health, self.stats = text_box(desk.game.health_word, "?", 72), text_box("Stats", desk.game.stats_example)
        self.hidden, self.group = QCheckBox("Hidden"), QCheckBox("One place for all")
        self.side.show_options(edits.SIDES, "foes")
        desk.refused.connect(self.show_problem)
        self.setLayout(
            down(
                Label("Add fighters", "strong"),
                across(labelled(self.name), labelled(self.count)),
                across(labelled(self.side), labelled(self.initiative), labelled(self.health)),
                labelled(self.stats),
                across(self.hidden, self.group, None, Button("Add   Enter", self.submit, "primary"), gap=12),
                self.problem,
                gap=8,
                margins=(14, 12, 14, 6),
            )
        )
        self.name.setFocus()

    def submit(self) -> None:
        """Before the fight it stays open for the next name."""
        texts = (self.name.text(), self.count.text(), self.side.value, self.initiative.text(), self.health.text())
        if not edits.add(
            self._desk, edits.AddForm(*texts, self.stats.text(), self.hidden.isChecked(), self.group.isChecked())
        ):
            return
        if self._desk.fight.started:
            self.close()
        for box in (self.name, self.count, self.initiative, self.health, self.stats):
            box.clear()
        self.show_problem("")
        self.name.setFocus()


class ConditionPopover(Popover):
    """Type a name and Enter, or click a length and then a condition."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk, self._who = desk, desk.subject_ids
        in_rounds = desk.game.clock.unit == "round"
        self.name, self.list = text_box("Condition", "Any name; “stunned 3” lasts three"), QListWidget()
        self.lasts = text_box("Rounds" if in_rounds else "Seconds", "until cleared", 96)
        self.level, self.harm = (
            text_box("Level", "", 52),
            text_box("Harm each turn" if in_rounds else "Harm each second", "0"),
        )
        self.ends, self.of = Picker("Ends"), Picker("Counted on")
        self.ends.show_options(edits.ENDINGS, "end")
        self.of.show_options(sheet.turn_owners(desk), "")
        self.lengths = [
            Button(str(n), partial(self.lasts.setText, str(n)))
            for n in ((1, 2, 3, 5, 10) if in_rounds else (2, 5, 10, 30))
        ]
        self.list.setAccessibleName("Conditions")
        self.list.setFixedHeight(px(190))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self.submit)
        self.name.textChanged.connect(self._filter)
        desk.refused.connect(self.show_problem)
        self._filter()
        title = Label(f"Condition on {desk.fight.title_of(desk.subjects)}", "strong")
        lengths = across(labelled(self.lasts), down(None, across(*self.lengths, gap=4)))
        ending = [across(labelled(self.ends), labelled(self.of))] if in_rounds else []
        extras = across(
            labelled(self.level), labelled(self.harm), down(None, Button("Add   Enter", self.submit, "primary"))
        )
        self.setLayout(
            down(title, self.name, lengths, self.list, *ending, extras, self.problem, gap=8, margins=(14, 12, 14, 6))
        )
        self.name.setFocus()

    def _filter(self) -> None:
        typed, _ = edits.split_condition(self.name.text())
        self.list.clear()
        for pick in sheet.condition_names(self._desk):
            if f" {typed.casefold()}" in f" {pick.label.casefold()}":
                item = QListWidgetItem(pick.label, self.list)
                item.setToolTip(tip(pick.hint))
        if typed and not self.list.findItems(typed, Qt.MatchFlag.MatchFixedString):
            QListWidgetItem(f"{typed} (custom)", self.list).setData(Qt.ItemDataRole.UserRole, typed)
        self.list.setCurrentRow(0 if typed else -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.setCurrentRow(
                (self.list.currentRow() + (1 if event.key() == Qt.Key.Key_Down else -1)) % self.list.count()
            )
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        if self.list.currentRow() < 0:
            return
        item = self.list.currentItem()
        name = (item.data(Qt.ItemDataRole.UserRole) or item.text()) + edits.split_condition(self.name.text())[1]
        form = edits.ConditionForm(
            name, self.level.text(), self.lasts.text(), self.ends.value, self.of.value, self.harm.text()
        )
        if edits.give(self._desk, self._who, form):
            self.close()


_OTHER_KEYS = (
    ("Roll, then apply", "Enter"),
    ("Cancel the draft", "Esc"),
    ("Answer the open roll", "digits, h, m"),
    ("Harm, heal or set health", "−  +  ="),
    ("Select fighters", "↑ ↓, Shift"),
)


class KeysPopover(Popover):
    def __init__(self, parent: QWidget, verbs: Sequence[Verb]) -> None:
        super().__init__(parent)
        native = QKeySequence.SequenceFormat.NativeText
        keyed = [(verb.title.rstrip("…"), QKeySequence(verb.keys[0]).toString(native)) for verb in verbs if verb.keys]
        entries, grid = [*_OTHER_KEYS, *keyed], QGridLayout(self)
        grid.setContentsMargins(px(18), px(14), px(18), px(14))
        grid.setHorizontalSpacing(px(12))
        rows = -(-len(entries) // 3)
        for index, (title, key) in enumerate(entries):
            grid.addWidget(Label(key, "strong", "accent"), index % rows, index // rows * 2)
            grid.addWidget(Label(title), index % rows, index // rows * 2 + 1)
