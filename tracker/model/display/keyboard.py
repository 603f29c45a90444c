"""Where a key goes now, when no box has the cursor.

The GM types while looking at a player. So one box at most is `ready` for a bare number, the window marks that box,
and `destination` sends the number there. A bare number never harms anyone: that takes a sign, D or a click.
"""

from dataclasses import dataclass

from tracker.engine.rolls.questions import Question
from tracker.engine.time.seconds import is_up
from tracker.model.display.draft_lines import verdicts_for
from tracker.model.drafts import correction
from tracker.model.session.session import FightSession

_SIGNS = ("-", "−", "+", "=")
_STARTS_A_CALL = ("[", "h", "m")  # faces, hit and miss. No command has these keys


@dataclass(frozen=True)
class RollBox:
    """The draft's box for the question with this key."""

    key: str


@dataclass(frozen=True)
class HealthBox:
    """The health box of whoever the sheet shows."""


@dataclass(frozen=True)
class InitiativeBox:
    """The box over this fighter's next second."""

    who: str


@dataclass(frozen=True)
class PaletteBox:
    """The Ctrl+K line. It takes a call that nothing asked for, and offers what could be meant."""


Destination = RollBox | HealthBox | InitiativeBox | PaletteBox


def ready(session: FightSession) -> RollBox | None:
    """The box that a bare number goes to."""
    if question := _open_question(session):
        return RollBox(question.key)
    field = correction.edited_field(session.draft) if session.draft else None
    return RollBox(correction.VALUE) if field and not field.options else None


def destination(session: FightSession, typed: str) -> Destination | None:
    """Where a character goes. None leaves it to be a command's key."""
    if typed.isdecimal():
        return ready(session) or PaletteBox()
    if typed in _SIGNS:
        if (box := ready(session)) and box.key == correction.VALUE:
            return box
        picked = session.selection.looking and session.selected  # the GM has just turned from the draft to a row
        if not picked and (asked := _open_question(session)) and _takes_sign(session, asked, typed):
            return RollBox(asked.key)  # or the “−10” that it asks for would wound someone
        if session.game.clock.has_timeline and typed in "+=":
            # “+7” puts back the next action of the row that was picked, or else of whoever is up.
            rows = picked or [each for each in session.actors_now if is_up(session.fight, each)]
            return InitiativeBox(rows[0].id) if rows else HealthBox()
        return HealthBox()
    if question := _open_question(session):
        starts = (*_STARTS_A_CALL, *(word[0] for word in verdicts_for(question))) if question.kind == "roll" else ()
        added_to = question.missing.field.added_to if question.missing else ""
        if typed in starts or (added_to and typed.lower() == added_to[0].lower()):
            return RollBox(question.key)
        roll = session.draft.roll_after(question) if session.draft and question.missing else None
        if roll and roll.needs and typed in (word[0] for word in verdicts_for(roll)):
            return RollBox(roll.key)  # a called result needs neither the range nor the skill
    # The letters of a late “miss” or “fail” must not each fire a command.
    late = typed in _STARTS_A_CALL or (typed in ("p", "f") and session.draft is not None and session.draft.holds_dice)
    return PaletteBox() if late else None


def _takes_sign(session: FightSession, asked: Question, typed: str) -> bool:
    """Whether it asks for a number that may have a sign.

    A minus stays damage in an attack that was only offered to a bare name, whose GM may be keeping no more than a list.
    """
    if not (asked.missing and asked.missing.field.signed):
        return False
    bare = session.fight.fighters[asked.missing.who].max_health is None
    return not (typed in "-−" and bare and session.game.clock.has_timeline and not session.drafts.holds_work)


def _open_question(session: FightSession) -> Question | None:
    """What the draft waits for, or else the first number that it invites, if it has a box and not a list."""
    draft = session.draft
    question = (draft.waiting_on or next(iter(draft.invited), None)) if draft else None
    return question if question and not question.options else None
