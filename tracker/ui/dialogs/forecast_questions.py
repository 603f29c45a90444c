"""The form that asks for what a forecast lacks, before any percentage is shown."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QLineEdit, QWidget

from tracker.errors import Refusal
from tracker.model.forecast.forecast_needs import ForecastNeeds, Need
from tracker.model.session.session import FightSession
from tracker.ui.widgets.basics import Label, Scroller, across, down, framed
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.fields import ENTER, Picker
from tracker.ui.widgets.flow import Flow, paragraph
from tracker.ui.widgets.popovers import labelled, text_box
from tracker.ui.widgets.theme import px

_BOXES_IN_A_ROW = 5
_LETTERS_IN_A_BOX = 20
_MOST_ASKED = 20  # fighters at a time
_INTRO = "A forecast plays everyone, or it would mislead. Numbers typed here go on the sheets; a stand-in does not."


class _NeedView(QFrame):
    def __init__(self, need: Need, needs: ForecastNeeds) -> None:
        super().__init__()
        self.setObjectName("card")
        self.need, self.stand_in = need, Picker(f"Stand-in for {need.name}")
        self.stand_in.searches = True
        self.stand_in.setFixedWidth(px(190))
        self.stand_in.show_options(needs.stand_in_options(), "")
        self.boxes = {field: text_box(field.label, field.hint) for field in need.fields if field.kind != "choices"}
        unlisted = [
            paragraph(f"Lacks {field.label}: add it on the sheet.") for field in need.fields if field not in self.boxes
        ]
        grid = QGridLayout()
        for column in range(_BOXES_IN_A_ROW):
            grid.setColumnStretch(column, 1)
        row = column = 0
        for field, box in self.boxes.items():
            span = 2 if max(len(field.label), len(field.hint)) > _LETTERS_IN_A_BOX else 1
            if column + span > _BOXES_IN_A_ROW:
                row, column = row + 1, 0
            grid.addLayout(labelled(box), row, column, 1, span)
            column += span
        self.rows = row + 1 if self.boxes else 0
        layout = down(across(Label(need.name, "strong"), None, self.stand_in), *unlisted, margins=(10, 8))
        layout.insertLayout(1, grid)
        self.setLayout(layout)


class ForecastQuestions(QDialog):
    def __init__(
        self, parent: QWidget, session: FightSession, needs: ForecastNeeds, go_on: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._needs, self._go_on = needs, go_on
        self.setWindowTitle("Before the forecast")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.views = [_NeedView(need, needs) for need in needs.needs[:_MOST_ASKED]]
        self.distance = text_box(f"Distance between the sides, {needs.distance_unit}", "", 200)
        far = [across(labelled(self.distance), None)] if needs.distance_unit else []
        intro = _INTRO if self.views else "Someone shoots, and nobody has said from how far."
        self.problem = Flow(ink="bad")
        session.refused.connect(self._show_problem)
        foot = across(self.problem, Button("Cancel", self.reject), Button("Forecast   Enter", self.submit, "primary"))
        body = Scroller(down(*far, *self.views, None, gap=8, margins=(0, 0, 6, 0)))
        page = down(Label("Before the forecast", "title"), paragraph(intro), body, foot, gap=10, margins=(16, 12))
        self.setLayout(down(framed("outline", page)))
        height = 200 + sum(px(56) + px(52) * view.rows for view in self.views)
        height += px(52) if far and self.views else 0
        self.resize(QSize(px(760 if self.views else 440), height).boundedTo(parent.window().size()))
        if box := self.findChild(QLineEdit):
            box.setFocus()

    def _show_problem(self, text: str) -> None:
        self.problem.show_pieces(text)

    def submit(self) -> None:
        """A number that is refused keeps the form open, with everything as it was typed."""
        self._show_problem("")
        try:
            self._needs.set_distance(self.distance.text())
            for view in self.views:
                self._needs.answer(view.need, view.stand_in.value, {f: box.text() for f, box in view.boxes.items()})
        except Refusal as refusal:
            self._show_problem(str(refusal))
        if not self.problem.text:
            self.accept()
            self._go_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.submit()
        else:
            super().keyPressEvent(event)
