"""The forecast that the window has open: the fight as it is, with a change, or against more or fewer of one foe."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from tracker.engine.rolls.sums import Missing
from tracker.engine.state.fight import Fight
from tracker.errors import Refusal
from tracker.forecast import what_if, wording
from tracker.forecast.forecast import USUAL_RUNS, Forecast, Incomplete
from tracker.forecast.results import Result
from tracker.forecast.what_if import Comparison
from tracker.model.forecast import changes, forecast_view
from tracker.model.forecast.changes import Change, Submenu
from tracker.model.forecast.forecast_needs import ForecastNeeds
from tracker.model.forecast.forecast_view import ForecastView
from tracker.model.forecast.ready_workers import WORKERS
from tracker.model.session import edits
from tracker.model.session.session import FightSession

ENOUGH = 0  # as many runs as it takes to know the party's chance to five points
RUN_COUNTS = (ENOUGH, USUAL_RUNS, 5000, 20_000)

_ENOUGH_AT_MOST = 400  # an even fight needs 390


@dataclass
class _Job:
    """What one thread has found so far. The thread only waits and adds up."""

    latest: Result | Comparison | None = None
    by_count: dict[int, Result] = field(default_factory=dict)
    progress: float = 0
    running: bool = True
    finished: bool = False
    failure: str = ""
    missing: tuple[Missing, ...] = ()


class Forecasting:
    """Starts at once, and again whenever the question changes. Call `close` when it is no longer shown.

    It takes up the question of an `interrupted` one, which stopped to ask for a number.
    """

    def __init__(
        self, session: FightSession, forecast: Forecast, needs: ForecastNeeds, interrupted: "Forecasting | None" = None
    ) -> None:
        self._session, self._forecast, self.needs = session, forecast, needs
        self.rules = f"{forecast.game.title} · {forecast.game.switches.preset_name(forecast.fight.switches).lower()}"
        self.tactics = (wording.TARGETS, forecast.tactics.stated, wording.limit_line(forecast))
        self.runs, self.counting = ENOUGH, ""  # the kind of foe whose number is varied
        self.changes: tuple[Change, ...] = ()
        self._what_if: Forecast | None = None
        self._job = _Job()
        if interrupted:
            self._take_up(interrupted)
        self._begin()

    def _take_up(self, interrupted: "Forecasting") -> None:
        self.runs, self.counting = interrupted.runs, interrupted.counting
        self.changes = changes.made_again(self._session.game, self._session.fight, interrupted.changes)
        self._what_if = self.needs.forecast_of(self._changed(self.changes), self.changes) if self.changes else None

    # What the GM asks

    def set_runs(self, runs: int) -> None:
        self.runs = runs
        self._begin()

    def offered(self) -> list[Change | Submenu]:
        return changes.offered(self._session.game, self._changed(self.changes))

    def set_changes(self, wanted: tuple[Change, ...]) -> None:
        """Raises Refusal, and changes nothing, if the changed fight cannot be forecast.

        If it lacks only numbers that the GM can give, it stops, and `take_missing` says which.
        """
        try:
            self._what_if = self.needs.forecast_of(self._changed(wanted), wanted) if wanted else None
        except Incomplete as incomplete:
            if not all(_can_be_asked(self._session.fight, each, wanted) for each in incomplete.missing):
                raise
            self.cancel()
            self.changes, self.counting, self._job = wanted, "", _Job(running=False, missing=incomplete.missing)
            return
        self.changes, self.counting = wanted, ""
        self._begin()

    def kinds_of_foe(self) -> list[str]:
        return list(what_if.foes_by_kind(self._changed(self.changes)))

    def count(self, kind: str) -> None:
        """With no kind, go back to the usual charts."""
        self.counting = kind
        self._begin()

    @property
    def can_apply(self) -> bool:
        return any(each.commands for each in self.changes)

    def apply(self) -> None:
        edits.do_each(self._session, [command for each in self.changes for command in each.commands])

    def cancel(self) -> None:
        self._job.running = False

    def close(self) -> None:
        self.cancel()
        WORKERS.give_back(self)

    def take_missing(self) -> tuple[Missing, ...]:
        """What the runs turned out to need, once."""
        missing, self._job.missing = self._job.missing, ()
        return missing

    # The work

    def _changed(self, wanted: tuple[Change, ...]) -> Fight:
        commands = (command for each in wanted for command in each.commands)
        return what_if.changed(self._session.game, self._session.fight, commands)

    def _begin(self) -> None:
        self.cancel()
        self._workers = WORKERS.take(self)
        self._job, work = _Job(), self._counter() if self.counting else self._player()
        threading.Thread(target=self._work, args=(self._job, work), name="forecast", daemon=True).start()

    def _work(self, job: _Job, work: Callable[[_Job], None]) -> None:
        try:
            work(job)
            job.finished = job.running
        except Incomplete as incomplete:
            job.latest, job.failure = None, str(incomplete)
            fight = self._session.fight
            job.missing = tuple(each for each in incomplete.missing if _can_be_asked(fight, each, self.changes))
        except Refusal as refusal:
            job.failure = str(refusal)
        except RuntimeError:
            if job.running:  # otherwise the pool was closed under it
                raise
        finally:
            job.running = False

    def _player(self) -> Callable[[_Job], None]:
        forecast, other, runs = self._forecast, self._what_if, self.runs

        def play(job: _Job) -> None:
            for latest in self._so_far(forecast, other, runs, job):
                job.latest, job.progress = latest, _results(latest)[0].runs / (runs or _ENOUGH_AT_MOST)

        return play

    def _counter(self) -> Callable[[_Job], None]:
        game, fight, runs, made = self._session.game, self._changed(self.changes), self.runs, self.changes
        copies = what_if.foes_by_kind(fight)[self.counting]
        counts = what_if.counts_to_try(len(copies))

        def play(job: _Job) -> None:
            for number, count in enumerate(counts):  # which grows for as long as the party is likely to win
                recounted = what_if.changed(game, fight, what_if.recounted(copies, count))
                for latest in self._so_far(self.needs.forecast_of(recounted, made), None, runs, job):
                    job.by_count, job.progress = job.by_count | {count: _results(latest)[0]}, number / len(counts)
                if not job.running:
                    return
                if count == counts[-1] and forecast_view.too_many(job.by_count) is None:
                    counts.extend(filter(None, [what_if.larger_count(count)]))

        return play

    def _so_far(
        self, forecast: Forecast, other: Forecast | None, runs: int, job: _Job
    ) -> Iterator[Result | Comparison]:
        asked = (runs or _ENOUGH_AT_MOST, self._workers, lambda: job.running)
        for latest in what_if.compare(forecast, other, *asked) if other else forecast.results(*asked):
            if job.running:
                yield latest
            if runs == ENOUGH and all(each.is_close_enough for each in _results(latest)):
                return

    # What is shown

    def view(self) -> ForecastView:
        job = self._job
        running = job.running  # read first, so that a last result is not missed
        latest, by_count = job.latest, job.by_count
        results = _results(latest)
        runs = f"{results[0].runs if results else sum(each.runs for each in by_count.values()):,} runs"
        status = runs if running or job.finished else f"Stopped at {runs}"
        doubts = [
            line
            for forecast, result in zip_longest(filter(None, (self._forecast, self._what_if)), results)
            for line in wording.warnings(forecast, result)
        ]
        warnings = tuple(dict.fromkeys([*filter(None, [job.failure]), *self.needs.assumptions, *doubts]))
        view = ForecastView(status, job.progress if running else 0, running, warnings)
        if by_count:
            present = len(what_if.foes_by_kind((self._what_if or self._forecast).fight)[self.counting])
            wins, losses = forecast_view.by_count(self.counting, present, by_count)
            sentence = "" if running else forecast_view.count_sentence(self.counting, by_count)
            return replace(view, sentence=sentence, wins_by_count=wins, losses_by_count=losses)
        charts = [forecast_view.charts(each, wording.length_line(self._forecast, each)) for each in results]
        if isinstance(latest, Comparison):
            return replace(view, sentence=wording.difference_line(latest), as_it_is=charts[0], what_if=charts[-1])
        return replace(view, sentence=wording.sentence(results[0]), as_it_is=charts[0]) if results else view

    def typical_run(self) -> list[tuple[str, bool]]:
        """Its log, line by line, with whether each is a heading. With a change, it is a run of the changed fight."""
        if not (results := _results(self._job.latest)):
            return []
        run, entries = (self._what_if or self._forecast).replay(results[-1].typical)
        lines, time = [], -1
        for entry in (each for each in entries if not each.routine):
            if entry.time != time:
                time = entry.time
                lines.append((self._forecast.game.clock.heading(time), True))
            lines.append((entry.text, False))
        return [*lines, (f"{wording.ENDINGS[run.ending]}.", True)]


def _can_be_asked(fight: Fight, missing: Missing, made: tuple[Change, ...]) -> bool:
    """The answer goes on the real sheet, and a what-if's newcomers and weapons are on none."""
    of_a_weapon = bool(made) and missing.field.path.startswith("sheet.weapons")
    return missing.who in fight.fighters and not of_a_weapon


def _results(latest: Result | Comparison | None) -> tuple[Result, ...]:
    if isinstance(latest, Comparison):
        return latest.as_it_is, latest.what_if
    return (latest,) if latest else ()
