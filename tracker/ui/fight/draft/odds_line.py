"""The line of odds under a draft's target number."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from tracker.model.drafts.draft import Draft
from tracker.model.drafts.odds import DraftOdds
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, describe, show_if

_PAUSE = 60  # milliseconds: lets the redraw finish, and a run of quick edits pass, before anything is asked


class OddsLine(Label):
    """Shows the full odds when they come, or else the first roll's own chance, or else what the odds lack."""

    def __init__(self) -> None:
        super().__init__(style="small", ink="dim")
        self.odds = DraftOdds()
        self._chance: str | None = None
        self._timer = QTimer(self, interval=_PAUSE)
        self._timer.timeout.connect(self._look)
        self._awake = False

    def wake(self) -> None:
        """Nothing is asked before this, so that starting the helper process never delays the first frame."""
        self._awake = True
        self._timer.start()

    def follow(self, draft: Draft | None, chance: str | None) -> None:
        """`chance` is None for a draft with no target number, which gives the line no room until it has words."""
        self._chance = chance
        if self.odds.follow(draft) and self._awake:
            self._timer.start()
        self._show()

    def _look(self) -> None:
        self.odds.ask()
        if not self.odds.pending:
            self._timer.stop()
        self._show()

    def _show(self) -> None:
        line, note = self.odds.words()
        # The tooltip has them all. What the odds lack is cut short rather than left off, or they would just stop.
        fitting = line if self.odds.excuse() else theme.whole_items(line, " · ", "small", self.width())
        self.show_text(fitting or self.odds.stand_in(self._chance or ""))
        describe(self, f"{line}\n{note}" if line else self.odds.excuse())
        show_if(self, bool(line or self.odds.excuse()) or self._chance is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()
        super().resizeEvent(event)
