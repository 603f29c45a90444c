"""The odds line of a draft. It loads the forecast package late, to keep it out of the first frame."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from tracker.engine.commands import Act
from tracker.engine.rolls.answers import Answers
from tracker.model.drafts.draft import Draft

if TYPE_CHECKING:
    from tracker.forecast.odds_worker import OddsRequest, OddsWorker


@cache
def _worker() -> OddsWorker:
    from tracker.forecast.odds_worker import OddsWorker

    return OddsWorker()


class DraftOdds:
    """Follows a draft from edit to edit. Typing or rolling dice changes nothing, so it asks nothing."""

    def __init__(self) -> None:
        self._draft: Draft | None = None
        self._choices: dict[str, str] = {}
        self._request: OddsRequest | None = None

    def follow(self, draft: Draft | None) -> bool:
        """True if the odds must be asked for anew. Cheap, because it is part of every redraw."""
        old, self._draft = self._draft, draft if draft and draft.target else None
        if (new := self._draft) is old:
            return False
        choices, self._choices = self._choices, _choices(new) if new else {}
        if old and new and choices == self._choices and _same_attack(old, new):
            return False
        self._request = None
        return new is not None

    def ask(self) -> None:
        from tracker.forecast.odds_worker import OddsRequest

        if (draft := self._draft) and isinstance(draft.command, Act) and not self._request:
            given = {key: draft.answers.given[key] for key in self._choices}
            self._request = OddsRequest(draft.fight, draft.command, Answers(given=given, tunings=draft.answers.tunings))
            _worker().ask(self._request)

    @property
    def pending(self) -> bool:
        return self._draft is not None and not (self._request and self._request.finished)

    def excuse(self) -> str:
        odds = self._request.odds if self._request else None
        return f"No odds without {odds.lacking[0]}." if odds and odds.lacking else ""

    def stand_in(self, first_roll: str) -> str:
        """What to show where there are no odds, given the first roll's own chance.

        A chance to hit waits for the odds, since a second blow or a reroll would make theirs another number.
        """
        if self.pending and first_roll.endswith("to hit"):
            return ""
        return self._with_what_it_lacks(first_roll) if first_roll else self.excuse()

    def _with_what_it_lacks(self, line: str) -> str:
        odds = self._request.odds if self._request else None
        return f"{line} · the rest need {odds.lacking[0]}" if odds and odds.lacking else line

    def words(self) -> tuple[str, str]:
        """The line and its tooltip, both empty until there are odds."""
        if not (odds := self._request.odds if self._request else None):
            return "", ""
        from tracker.forecast import wording

        line = wording.odds_line(odds)
        return (self._with_what_it_lacks(line), wording.odds_note(odds)) if line else ("", "")


def _same_attack(old: Draft, new: Draft) -> bool:
    return old.fight is new.fight and old.command == new.command and old.answers.tunings == new.answers.tunings


def _choices(draft: Draft) -> dict[str, str]:
    chosen = (q for q in draft.outcome.questions if q.kind == "choice" and q.source in ("typed", "overruled"))
    return {question.key: question.value for question in chosen}
