"""Drafts that were closed with dice in them. They are kept in sight, so that no roll is thrown away unseen."""

from typing import Literal, NamedTuple

from tracker.engine.state.fight import Fight
from tracker.model.drafts.draft import Draft

_MOST_ROLLS = 3  # named in the notice; Reopen shows them all

ClosedBy = Literal["next", "undo", "choice"]  # with the first two, the GM may not have meant to lose it


class Unapplied(NamedTuple):
    draft: Draft
    head: int  # the last step when it was closed
    closed_by: ClosedBy

    @property
    def text(self) -> str:
        draft = self.draft
        rolls = [f"{each.label} {each.value}" for each in draft.outcome.questions if each.kind == "roll" and each.value]
        dice = ", ".join(rolls) if len(rolls) <= _MOST_ROLLS else f"{rolls[0]} and {len(rolls) - 1} more rolls"
        if not draft.action:
            return f"{dice}."
        who = draft.fight.title_of(draft.fight.find(*draft.actor_ids))
        held = dice or ("The move is not made" if draft.path else "")
        return f"{who}: {draft.action.label}." + (f" {held}." if held else "")

    def undoes_next(self, head: int) -> bool:
        """Only the turn has passed since, so reopening takes that back."""
        return self.closed_by == "next" and self.head == head

    def can_reopen(self, fight: Fight, head: int) -> bool:
        """Not if it was to finish something, such as a spell, that is no longer under way: it would begin another."""
        draft = self.draft
        if self.undoes_next(head) or not (draft.action and draft.is_under_way):
            return True
        actor = fight.fighters.get(draft.actor_ids[0])
        return actor is not None and draft.game.homebrew_support.under_way(actor) == draft.action.id

    def still_matters(self, fight: Fight, head: int) -> bool:
        """How long it stays in sight.

        One that the GM cancelled stays until the next step. One that Next passed over stays until its fighter is up
        again. One whose turn was undone stays until that turn has come and gone.
        """
        if head == self.head or self.closed_by == "choice":
            return head == self.head
        then, actors = self.draft.fight.time, set(self.draft.actor_ids)
        if self.draft.dues and all(each.status == "dead" for each in fight.in_order() if each.id in actors):
            return False  # the dead owe nothing
        is_up = not actors.isdisjoint(fight.time.active)
        if self.closed_by == "undo":
            had_turn = not is_up and not actors.isdisjoint(fight.time.acted)
            return fight.time.now < then.now or (fight.time.now == then.now and not had_turn)
        return head > self.head and not (fight.time.now != then.now and is_up)
