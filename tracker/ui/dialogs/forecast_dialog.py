"""The forecast: a sentence, charts that firm up as the runs come in, what-ifs, and a typical run as a log."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QDialog, QMenu, QStackedWidget, QTextBrowser, QWidget

from tracker.errors import Refusal
from tracker.model.display.chips import Chip
from tracker.model.forecast.changes import Change, Submenu, with_one_more
from tracker.model.forecast.forecast_needs import ForecastNeeds
from tracker.model.forecast.forecasting import RUN_COUNTS, Forecasting
from tracker.model.forecast.ready_workers import WORKERS
from tracker.model.session.session import FightSession
from tracker.model.types import Missing, Pick
from tracker.ui.dialogs.forecast_pages import ByCount, OneFight, TwoFights
from tracker.ui.dialogs.forecast_questions import ForecastQuestions
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, Pool, Scroller, across, caption, describe, down, framed, menu_text, show_if
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.editors import add_entry, pop_up
from tracker.ui.widgets.fields import Picker
from tracker.ui.widgets.flow import Flow, Words, paragraph
from tracker.ui.widgets.painting import Progress
from tracker.ui.widgets.theme import px

_REDRAW = 100  # milliseconds
_MOST_WARNINGS = 30


def open_forecast(
    parent: QWidget, session: FightSession, needs: ForecastNeeds | None = None, interrupted: Forecasting | None = None
) -> None:
    """Asks for what is missing first, as often as it takes."""
    if needs is None:
        WORKERS.warm_up(session.game)
    needs = needs or ForecastNeeds(session)
    try:
        if forecast := needs.forecast():
            ForecastDialog(parent, session, Forecasting(session, forecast, needs, interrupted)).open()
    except Refusal as refusal:
        _ask(parent, session, needs, interrupted)
        session.refused.emit(str(refusal))  # once the form is open, which would otherwise cover the message
    else:
        _ask(parent, session, needs, interrupted)


def _ask(parent: QWidget, session: FightSession, needs: ForecastNeeds, interrupted: Forecasting | None) -> None:
    if needs.needs or needs.distance_unit:
        ForecastQuestions(parent, session, needs, partial(open_forecast, parent, session, needs, interrupted)).open()


class ForecastDialog(QDialog):
    def __init__(self, parent: QWidget, session: FightSession, forecasting: Forecasting) -> None:
        super().__init__(parent)
        self._parent, self._session, self.forecasting = parent, session, forecasting
        self._problem = ""
        self.setWindowTitle("Forecast")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.status, self.progress = Label(style="small", ink="dim"), Progress()
        self.sentence, self.changes = Flow("number", line_height=24), Flow()
        self.log, self._pages = QTextBrowser(), QStackedWidget()
        self.log.setAccessibleName("Typical run")
        self._pages.addWidget(self._charts())
        self._pages.addWidget(self.log)
        head = across(Label("Forecast", "title"), Label(forecasting.rules, "small", "dim"), None, self.status, gap=10)
        page = down(
            head, self.progress, self.sentence, self.changes, self._pages, self._foot(), gap=8, margins=(16, 12)
        )
        self.setLayout(down(framed("outline", page)))
        self.resize(QSize(px(940), px(640)).boundedTo(parent.window().size()))
        self._timer = QTimer(self, interval=_REDRAW)
        self._timer.timeout.connect(self._refresh)
        self.finished.connect(forecasting.close)
        self.destroyed.connect(forecasting.close)  # the window may close with the dialog still open
        self._timer.start()
        self._refresh()

    def _charts(self) -> QWidget:
        self.one, self.two, self.by_count = OneFight(), TwoFights(), ByCount()
        self.warnings = Pool(down(gap=2), partial(Flow, ink="warn"))
        tactics = down(caption("Tactics"), *(paragraph(each, "small") for each in self.forecasting.tactics), gap=6)
        self._waiting = Label("Playing out the first fights…", ink="dim")
        charts = (self._waiting, self.one, self.two, self.by_count)
        return Scroller(down(self.warnings.layout, *charts, None, tactics, gap=10, margins=(0, 0, 6, 0)))

    def _foot(self) -> QBoxLayout:
        self.what_if, self.how_many, self.runs = Button("What if ▾"), Button("How many? ▾"), Picker("Runs")
        self.what_if.pressed_action = partial(pop_up, self.what_if, partial(self._offer, self.forecasting.offered))
        self.how_many.pressed_action = partial(pop_up, self.how_many, self._offer_kinds)
        self.runs.setFixedWidth(px(124))
        counts = [Pick(str(each), f"{each:,} runs" if each else "To ±5 points") for each in RUN_COUNTS]
        self.runs.show_options(counts, str(self.forecasting.runs))
        self.runs.picked.connect(lambda runs: self._ask(partial(self.forecasting.set_runs, int(runs))))
        self.typical, self.stop = Button("Show a typical run", self._turn_page), Button("Cancel", self._cancel)
        describe(self.stop, "Stop, and keep the results so far.")
        self.apply = Button("Apply to the fight", self._apply)
        asking = (self.what_if, self.how_many, self.typical)
        return across(*asking, None, self.apply, self.runs, self.stop, Button("Close", self.reject))

    def _offer(self, entries: Callable[[], list[Change | Submenu]], menu: QMenu) -> None:
        menu.clear()
        for entry in entries():
            if isinstance(entry, Submenu):
                submenu = menu.addMenu(menu_text(entry.label))
                submenu.aboutToShow.connect(partial(self._offer, entry.entries, submenu))
            else:
                change = partial(self.forecasting.set_changes, with_one_more(self.forecasting.changes, entry))
                add_entry(menu, entry.label, partial(self._ask, change))

    def _offer_kinds(self, menu: QMenu) -> None:
        counting = self.forecasting.counting
        for kind in self.forecasting.kinds_of_foe():
            add_entry(menu, kind, partial(self._ask, partial(self.forecasting.count, kind)), kind == counting)
        if counting:
            add_entry(menu, "Back to the forecast", partial(self._ask, partial(self.forecasting.count, "")))

    def _ask(self, question: Callable[[], None]) -> None:
        self._problem = ""
        try:
            question()
        except Refusal as refusal:
            self._problem = str(refusal)
        if self._pages.currentWidget() is self.log:
            self._turn_page()
        self._timer.start()
        self._refresh()

    def _apply(self) -> None:
        self.accept()
        self.forecasting.apply()

    def _cancel(self) -> None:
        self.forecasting.cancel()
        self._refresh()

    def _refresh(self) -> None:
        view = self.forecasting.view()
        self.status.show_text(view.status)
        self.progress.show_share(view.progress)
        self.sentence.show_pieces(view.sentence or " ")
        self._show_changes()
        for page in (self.one, self.two, self.by_count):
            page.show_view(view)
        warnings = [*filter(None, [self._problem]), *view.warnings[:_MOST_WARNINGS]]
        for flow, warning in zip(self.warnings.take(len(warnings)), warnings, strict=True):
            flow.show_pieces(warning)
        show_if(self._waiting, view.running and not (view.as_it_is or view.wins_by_count))
        self.typical.setEnabled(view.as_it_is is not None)
        self.stop.setEnabled(view.running)
        if not view.running:
            self._timer.stop()
        if self.isVisible() and (missing := self.forecasting.take_missing()):
            self._ask_again(missing)

    def _show_changes(self) -> None:
        """A later change may rest on an earlier one, so only the last can be taken back."""
        made = self.forecasting.changes
        back = partial(self._ask, partial(self.forecasting.set_changes, made[:-1]))
        chips = (Chip(theme.elided(each.label, "chip", px(420)), "warn", each.label) for each in made)
        self.changes.show_pieces(
            Words("What if:", "small", "dim"), *chips, Chip("Take back", "info", key=str(len(made)), click=back)
        )
        show_if(self.changes, bool(made))
        show_if(self.apply, self.forecasting.can_apply)

    def _ask_again(self, missing: tuple[Missing, ...]) -> None:
        """The runs needed a rarer number, such as a gun's recoil, too often for the result to mean anything."""
        self.reject()
        with self._session.attempt():
            self.forecasting.needs.ask_for(missing)
        _ask(self._parent, self._session, self.forecasting.needs, self.forecasting)

    def _turn_page(self) -> None:
        to_the_log = self._pages.currentWidget() is not self.log
        if to_the_log:
            self.log.setHtml("".join(_paragraph(*line) for line in self.forecasting.typical_run()))
        self._pages.setCurrentIndex(int(to_the_log))
        self.typical.show_text("Back to the charts" if to_the_log else "Show a typical run")


def _paragraph(text: str, heading: bool) -> str:
    look = f"font-weight: 600; color: {theme.colour('accent').name()}" if heading else ""
    return f'<p style="margin: {px(10 if heading else 4)}px 0 0 0; {look}">{html.escape(text)}</p>'
