"""Who has the action panel, and which draft opens by itself as play moves on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Literal

from tracker.engine.commands import Act, Command, Harm
from tracker.engine.rolls.answers import Answers
from tracker.engine.state.fight import Due, Fight
from tracker.engine.state.fighter import Fighter
from tracker.errors import Refusal
from tracker.model.drafts import offers
from tracker.model.drafts.draft import Draft
from tracker.model.drafts.draft_stack import DraftStack
from tracker.model.drafts.kept_drafts import KeptDraft, KeptDrafts, KeptUnapplied
from tracker.model.session.selection import Selection
from tracker.storage import reports
from tracker.storage.fights.fight_file import FightFile


class TurnPolicy:
    def __init__(
        self, file: FightFile, drafts: DraftStack, selection: Selection, complain: Callable[[str], None]
    ) -> None:
        self._file, self._drafts, self._selection, self._complain = file, drafts, selection, complain
        self._acting: tuple[str, ...] = ()  # who has the panel, when it is not simply whose turn it is
        self._put_off: list[Due] = []  # what the GM passed over; it stays a badge until its owner's turn
        self._drafts_made = 0
        self._put_off += filter(self._waits_for_a_sheet, file.fight.due)  # as they were before a restart

    @property
    def _fight(self) -> Fight:
        return self._file.fight

    @property
    def actors(self) -> list[Fighter]:
        draft = self._drafts.in_hand
        if draft and isinstance(draft.command, Act):
            return draft.fight.find(*draft.command.who)
        chosen = [self._fight.fighters[each] for each in self._acting if each in self._fight.fighters]
        return chosen or self._file.game.clock.actors(self._fight)

    def new_answers(self, rolls: Literal["none", "ours", "all"]) -> Answers:
        """Each draft has dice of its own."""
        seed = (self._fight.seed * 1_000_003 + self._file.revision) * 1_000_003 + self._drafts_made
        self._drafts_made += 1
        return Answers(seed=seed, rolls=rolls)

    def to_keep(self) -> KeptDrafts:
        """All but the preview of striking out a step, which holds nothing that was typed."""
        drafts = self._drafts
        return KeptDrafts.unchecked(
            open=tuple(KeptDraft.of(each) for each in drafts.open if not (each.correcting and each.correcting.strikes)),
            unapplied=tuple(map(KeptUnapplied.of, drafts.unapplied)),
            stored_seed=drafts.stored_seed,
            acting=self._acting,
            drafts_made=self._drafts_made,
        )

    def carry_on_from(self, kept: KeptDrafts) -> None:
        """If a draft that was open cannot be had again, this raises and changes nothing."""
        drafts, unapplied = [each.opened(self._file) for each in kept.open], []
        for each in kept.unapplied:
            with self.optional():
                unapplied.append(each.opened(self._file))
        self._drafts.bring_back(drafts, unapplied, kept.stored_seed)
        self._acting, self._drafts_made = kept.acting, kept.drafts_made  # so that no new draft has the dice of these

    def open_turn(self) -> None:
        self._drafts.open, self._drafts.overriding, self._acting = [], False, ()
        self._selection.clear()
        active = self._fight.time.active
        self._put_off = [due for due in self._put_off if due.owner not in active or self._waits_for_a_sheet(due)]
        if not self._fight.ended and not self.draft_what_is_due():
            self._offer_action(self.actors)

    def follow(self, before: Fight) -> bool:
        """Bring the drafts up to date with the fight. True if the turn has passed."""
        time, old = self._fight.time, before.time
        if (time.now, time.active, self._fight.ended) != (old.now, old.active, before.ended):
            self.open_turn()
            return True
        drafts = [each for each in self._drafts.open if (each.corrects or 0) <= self._file.head]
        self._drafts.open = []
        for draft in drafts:
            with self.optional():  # its fighter or its due item may be gone
                self._drafts.open.append(draft if draft.corrects else offers.followed(draft, self._fight))
        return False

    def after_step(self, command: Command, before: Fight) -> None:
        owed = self._drafts.settles_something
        if isinstance(command, Harm):
            self._put_off_what_lacks_a_number(before)
        turned = self.follow(before)
        if isinstance(command, Act) and not turned:
            self._after_action(command)
        elif not self.draft_what_is_due() and owed and not self._drafts.open:
            self._offer_action(self.actors)  # what was due has been waived, or is moot

    def _put_off_what_lacks_a_number(self, before: Fight) -> None:
        """A GM who keeps only names and “−9” is not stopped for a sheet's numbers. It waits as a badge on the row."""
        self._put_off += [due for due in self._fight.due if due not in before.due and self._lacks_a_number(due)]

    def _waits_for_a_sheet(self, due: Due) -> bool:
        """Opened on the turn of someone with only a name, it would turn that GM's “−9” from the target to them."""
        owner = self._fight.fighters.get(due.owner)
        return bool(owner and owner.max_health is None and due in self._fight.due and self._lacks_a_number(due))

    def _lacks_a_number(self, due: Due) -> bool:
        with self.optional():
            return bool((asked := self._draft_of(due).waiting_on) and asked.missing)
        return False

    def hand_panel_to(self, ids: Sequence[str]) -> None:
        """Let these fighters act, in or out of turn. With nobody, hand the panel back."""
        turn = {fighter.id for fighter in self._file.game.clock.actors(self._fight)}
        if self._acting or turn.intersection(ids):
            del self._drafts.open[-1:]
        self._acting, self._selection.ids = tuple(ids), ()
        if ids or not self._drafts.open:
            self._offer_action(self._fight.find(*ids) if ids else self.actors)

    def cancel(self) -> None:
        """Something due that is cancelled stays on its row, and play moves on to what comes next."""
        self._drafts.overriding = False
        if not self._drafts.open:
            self._acting, self._selection.ids = (), ()
            return
        closed, self._selection.looking = self._drafts.open.pop(), False
        if closed.dues:
            self._put_off += closed.dues
            if not self.draft_what_is_due() and not self._drafts.open:
                self._offer_action(self.actors)

    def put_off_all_that_is_due(self) -> None:
        self._put_off = list(self._fight.due)

    def draft_due(self, due: Due) -> None:
        drafts = self._drafts.open
        begun = next((each for each in drafts if due in each.dues), None)
        draft = begun or self._draft_of(due)
        others = [each for each in drafts if each is not begun and not (each.settles and each.untouched)]
        self._drafts.open = [*others, draft]
        self._selection.clear()

    def draft_what_is_due(self) -> bool:
        """Everything that falls due is drafted in turn, oldest first, whoever owes it. True if something is.

        It goes over an action that was only offered, and waits under a draft that the GM has begun.
        """
        self._put_off = [due for due in self._put_off if due in self._fight.due]
        for due in () if self._fight.ended else self._fight.due:
            if self._drafts.settles_something:
                break
            if due not in self._put_off:
                with self.optional():
                    draft = self._draft_of(due)
                    only_offered = list(takewhile(lambda each: each.untouched, self._drafts.open))
                    self._drafts.open.insert(len(only_offered), draft)
                    self._selection.clear()
        return self._drafts.settles_something

    def _draft_of(self, due: Due) -> Draft:
        """With the dice that it held, if it was rolled and then passed over."""
        rolled = (each.draft.answers for each in self._drafts.unapplied if due in each.draft.dues)
        return offers.for_due(self._file.game, self._fight, due, next(rolled, None) or self.new_answers("none"))

    def _after_action(self, act: Act) -> None:
        """Offer what comes next: what is due, the rest of this fighter's turn, or the next member of their group."""
        game, fight, target = self._file.game, self._fight, act.options.get("target")
        # The target stays selected, so that the sheet shows what the action did to them.
        self._selection.ids, self._selection.looking = (target,) if isinstance(target, str) else (), False
        self._drafts.open = [each for each in self._drafts.open if not offers.outlived(each)]
        ids = [fighter.id for fighter in game.clock.actors(fight)]
        if interrupted := bool(self._acting and self._acting[0] not in ids):
            self._acting = ()
        if self.draft_what_is_due() or self._drafts.open or interrupted or fight.ended:
            return
        if act.due or offers.has_more_to_do(game, fight, act, self.actors):
            self._offer_action(self.actors)
        elif len(act.who) == 1 and act.who[0] in ids:
            budget = game.display.budget(fight, fight.fighters[act.who[0]])
            if (budget is None or not budget.left) and (rest := ids[ids.index(act.who[0]) + 1 :]):
                self._acting = (rest[0],)
                self._offer_action(self.actors)

    def _offer_action(self, actors: list[Fighter]) -> None:
        """One that the rules object to is opened only for someone whom the GM has handed the panel.

        After the end it is first aid, since an attack would find only friends to aim at.
        """
        game, fight = self._file.game, self._fight
        with self.optional():
            answers = self.new_answers("none")
            draft = (
                offers.for_action(game, fight, actors[:1], game.first_aid, {}, answers)
                if fight.ended and actors
                else offers.usual(game, fight, actors, answers)
            )
            if draft and (self._acting or offers.worth_opening(draft)):
                self._drafts.open.append(draft)

    @contextmanager
    def optional(self) -> Iterator[None]:
        """For a draft that the GM did not ask for just now: if it cannot be had, play goes on without it."""
        try:
            yield
        except Refusal:
            pass
        except Exception as error:
            self._complain(reports.report(error))
