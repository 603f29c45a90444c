"""The open fight as the window works on it. Each thing that the GM can do is a method, and ends in one redraw."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from tracker.engine.commands import Act, Add, Command, End, Next, PartySaved, Start
from tracker.engine.game import Game
from tracker.engine.rolls.answers import Answers
from tracker.engine.ruleset.carry_over import REST
from tracker.engine.ruleset.views import Shortcut
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.values import Option
from tracker.engine.steps import lifecycle
from tracker.engine.steps.resolve import Done
from tracker.errors import Refusal
from tracker.model.drafts import correction, offers
from tracker.model.drafts.draft import Draft
from tracker.model.drafts.draft_stack import DraftStack
from tracker.model.drafts.kept_drafts import KeptDrafts
from tracker.model.drafts.unapplied import Unapplied
from tracker.model.session.history import History, in_words
from tracker.model.session.selection import Selection
from tracker.model.session.turn_policy import TurnPolicy
from tracker.storage.fights.fight_file import FightFile, Rewrites
from tracker.storage.party import party_joining, party_saving


class FightSession(QObject):
    """`history` holds the steps, `selection` the picked rows, and `drafts` what is not applied yet."""

    about_to_change = Signal()  # a half-typed box must commit now, while it still shows the fighter it was opened on
    changed = Signal()
    refused = Signal(str)
    told = Signal(str)
    asking = Signal()  # the draft has moved on: the keyboard belongs at its open question
    drafted = Signal()  # the GM has picked an action
    finished = Signal()  # the keyboard goes back to the window

    takes_actions = True  # a library entry's sheet is shown through a session too, but nobody acts there

    def __init__(self, file: FightFile, policy: type[TurnPolicy] = TurnPolicy) -> None:
        super().__init__()
        self.file = file  # for the model; widgets read `history`
        self.history, self.selection, self.drafts = History(file, self.refused.emit), Selection(), DraftStack()
        self._policy = policy(file, self.drafts, self.selection, self.refused.emit)
        self._depth = 0
        self.shows_ground = bool(file.fight.spots)  # its pane is open, so a move waits to be dragged
        self._policy.open_turn()

    @property
    def game(self) -> Game:
        return self.file.game

    @property
    def fight(self) -> Fight:
        return self.file.fight

    @property
    def draft(self) -> Draft | None:
        return self.drafts.in_hand

    @property
    def actors(self) -> list[Fighter]:
        return self._policy.actors

    @property
    def actors_now(self) -> list[Fighter]:
        """As the fight now has them. In a correction, `actors` are as they then were, and may since have left."""
        return [self.fight.fighters[each.id] for each in self.actors if each.id in self.fight.fighters]

    @property
    def selected(self) -> list[Fighter]:
        return [self.fight.fighters[each] for each in self.selection.ids if each in self.fight.fighters]

    @property
    def subjects(self) -> list[Fighter]:
        """Whom the sheet shows and a key acts on: a draft's target, else the selection, else the actor."""
        selected, looking = self.selected, self.selection.looking
        target = self.draft.victim if self.draft and not (looking and selected) else None
        if target in self.fight.fighters:
            return [self.fight.fighters[target]]
        acting = self.actors_now
        return (acting or selected) if self.draft and not looking else (selected or acting)

    @property
    def subject_ids(self) -> tuple[str, ...]:
        if not (subjects := self.subjects):
            raise Refusal("Select a fighter first.")
        return tuple(fighter.id for fighter in subjects)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Every change runs inside one: a refusal becomes a message, and the window redraws once."""
        if not self._depth:
            self.about_to_change.emit()
        held_dice, head = self.drafts.holding_dice(), self.file.head
        self._depth += 1
        try:
            yield
        except Exception as error:
            if self._depth > 1:
                raise
            self.refused.emit(in_words(error))
        finally:
            self._depth -= 1
            if not self._depth:
                self.drafts.keep_in_sight(held_dice, self.fight, head, self.file.head)
                if not {each.id for each in self.subjects} <= set(self.selection.ids):
                    self.selection.ids = ()  # an outlined row is always the one that the sheet shows and a key acts on
                self.changed.emit()

    def select(self, ids: Sequence[str]) -> None:
        with self.attempt():
            self.selection.ids, self.selection.looking = tuple(ids), True

    # Steps

    def do(self, command: Command, rolls: Literal["ours", "all"] = "ours", after: Sequence[Command] = ()) -> None:
        """Apply a command at once or, if it has something to ask, hold it as a draft over the present one.

        It waits its turn behind any of the commands that it comes `after`.
        """
        with self.attempt():
            if isinstance(command, Start | Next):
                self.catch_up(starting=True)
            draft = Draft.open(self.game, self.fight, command, self._policy.new_answers(rolls))
            if isinstance(draft.outcome, Done):
                self._commit(command, draft.outcome)
            else:
                ahead = [each for each in self.drafts.open if any(each.command is earlier for earlier in after)]
                self.drafts.open.insert(len(self.drafts.open) - len(ahead), draft)
        if self.draft and self.draft.command is command:
            self.asking.emit()

    def next(self, seconds: int | None = None) -> None:
        """Pass the turn. Before the fight, it asks for initiative, and pressed again it rolls for the players."""
        with self.attempt():
            if self.draft and self.draft.asks_initiative:
                for _ in range(len(self.drafts.open)):  # latecomers who were named together have a draft each
                    if self.draft and self.draft.asks_initiative:
                        self.drafts.open[-1] = self.draft.rolled_for_all()
                        self.apply()
                return
            self._take_what_only_paused()
            self.drafts.note_passing(self.file.head + 1, self.fight)
            self._policy.put_off_all_that_is_due()
            self.do(Next(seconds=seconds), "all" if self.fight.started else "ours")
        if self.draft and self.draft.asks_initiative:
            self.asking.emit()

    @property
    def undoes_dice(self) -> bool:
        return self.drafts.can_undo_edit(self.file.revision)

    def undo(self) -> None:
        """Dice that were just rolled in the draft go first, and then the last step."""
        with self.attempt():
            if self.undoes_dice:
                self.drafts.undo_edit()
            else:
                self._undo_step()

    def _undo_step(self) -> None:
        before = self.fight
        step = self.history.undo()
        self._policy.follow(before)
        if isinstance(step.command, Act):
            with self._policy.optional():
                self.drafts.open = [Draft.reopen(self.game, self.fight, step.command, step.answers)]
            self.selection.looking, self.drafts.stored_seed = False, step.answers.seed
        elif isinstance(step.command, Next):
            self.drafts.undo_passing(step.number, self.fight)

    def redo(self) -> None:
        with self.attempt():
            before = self.fight
            if isinstance(self.history.redo().command, Act):
                self.drafts.open = []
            self._policy.follow(before)
            self._policy.draft_what_is_due()

    def correct(self, number: int) -> None:
        with self.attempt():
            self.drafts.open.append(correction.draft(self.file, number))
            self.selection.looking = self.drafts.overriding = False

    def strike_out(self, number: int) -> None:
        """At once, unless the later steps hold something that the GM should see first."""
        with self.attempt():
            draft = correction.striking(self.file, number)
            found = correction.worked_out(self.file, draft)
            if found.unsound or found.remarks:
                self.drafts.open.append(draft)
                self.selection.looking = self.drafts.overriding = False
            else:
                self._commit(found.command, found.done, rewrites=found.rewrites)

    def _commit(
        self, command: Command, done: Done, finishes: Draft | None = None, rewrites: Rewrites | None = None
    ) -> None:
        before = self.fight
        try:
            self.history.append(command, done, rewrites)
        except Refusal:
            self._policy.follow(before)  # another program may have changed the file
            raise
        if finishes:
            self.drafts.open.pop()
            self.drafts.overriding, self.drafts.stored_seed = False, finishes.answers.seed
        self._policy.after_step(command, before)
        if isinstance(command, End) and self.fight.origins:
            self.save_party(party_saving.Wishes())
        if self._is_between_fights(command) and self.fight.origins:
            self.save_party(party_saving.Wishes(carry=saved.carry if (saved := self.history.last_save) else None))
        if isinstance(command, Add) and not self.fight.started:
            self.selection.ids = tuple(key for key in self.fight.fighters if key not in before.fighters)[:1]

    # The party

    def _is_between_fights(self, command: Command) -> bool:
        """Healing before Start or after the end is saved at once, so that whichever fight comes next sees it."""
        if not isinstance(command, Act):
            return False
        heals = command.action in (REST, self.game.first_aid)
        return bool(self.fight.ended) or (heals and not self.fight.started)

    def catch_up(self, starting: bool = False) -> None:
        """Until Start, the party and the GM's own rules are as they now are. What cannot be read stops no fight."""
        if self.fight.started or self.fight.ended or (not starting and party_joining.would_lose_play(self.file)):
            return
        try:
            before = self.fight
            if self.history.catch_up_with_homebrew():
                with self.attempt():
                    self._policy.follow(before)
        except (Refusal, ValidationError) as error:
            self.refused.emit(f"Your own rules could not be brought up to date. {in_words(error)}")
        try:
            if update := party_joining.update(self.fight):
                self.do(update, "all")
        except Refusal as refusal:
            self.refused.emit(f"The party could not be brought up to date. {refusal}")

    def save_party(self, wishes: party_saving.Wishes) -> PartySaved:
        """Straight after another save, it takes the place of that one."""
        party_saving.preview(self.fight, wishes)  # a refusal must leave that one as it is
        if self.history.party_just_saved:
            self._undo_step()
        saved = party_saving.save(self.fight, wishes, lifecycle.title(self.fight))
        if saved.members:
            self.do(saved, "all")
        return saved

    # Drafts

    def keep_drafts(self) -> None:
        """Store the drafts with the fight, if they have changed. Raises Refusal if the file cannot be written."""
        self.file.keep_drafts(self._policy.to_keep().to_json() if self.drafts.holds_work else "")

    def bring_back_drafts(self) -> None:
        """Open the drafts that were left with the fight, if it has taken no step since. None of them is applied."""
        if (kept := self.file.kept_drafts()).text:
            with self.attempt():
                if kept.overtaken:
                    raise Refusal("The draft that was left open is closed, because the fight has taken a step since.")
                try:
                    self._policy.carry_on_from(KeptDrafts.from_json(kept.text))
                except (Refusal, ValidationError, LookupError, TypeError):
                    raise Refusal("The draft that was left open could not be read. Every step is safe.") from None

    def take_panel(self, ids: Sequence[str]) -> None:
        with self.attempt():
            self._policy.hand_panel_to(ids)

    def draft_action(
        self, name: str, values: Mapping[str, Option] | None = None, who: Sequence[str] = (), at_once: bool = False
    ) -> None:
        with self.attempt():
            path = offers.path_for(self.draft, name) if self.draft and not who else ()
            if (
                self.draft
                and self.draft.action
                and not path
                and name not in (self.draft.action.id, self.draft.action.label)
            ):
                self._take_what_only_paused()
            if not (actors := self.fight.find(*who) if who else self.actors):
                raise Refusal("Nobody is acting. Start the fight, or select a fighter and press A.")
            wishes = {**self._inherited(actors, name, values or {}), **(values or {})}
            draft = offers.for_action(
                self.game, self.fight, actors, name, wishes, self._policy.new_answers("none"), path
            )
            self.selection.looking = self.drafts.overriding = False
            if isinstance(draft.outcome, Done) and offers.needs_no_look(draft, at_once, self.shows_ground):
                self._commit(draft.command, draft.outcome)
                return
            old = self.draft
            same = old and not old.corrects and old.actor_ids == draft.actor_ids
            self.drafts.take_up(draft.with_attack_of(old) if old and same else draft)
        self.drafted.emit()

    def open_draft(self, make: Callable[[Answers], Draft]) -> None:
        """Take up a draft that is never applied unseen, such as a dragged move."""
        with self.attempt():
            self.drafts.take_up(make(self._policy.new_answers("none")))
            self.selection.looking = self.drafts.overriding = False

    def _inherited(self, actors: list[Fighter], action: str, wishes: Mapping[str, Option]) -> dict[str, Option]:
        """A new action keeps the last one's inputs, but a row that the GM has just picked is its target."""
        old = self.draft
        same = old and old.actor_ids[:1] == (actors[0].id,) and not old.settles
        values = offers.inherited(old, action, wishes) if old and same else {}
        picked = tuple(each.id for each in self.selected if self.selection.looking and each not in actors)
        if picked and picked != (values.get("target"),):
            values = {**values, **dict.fromkeys(old.left_with_the_target if old and same else ()), "target": picked}
        return values

    def _take_what_only_paused(self) -> None:
        """So that ignoring an offered interrupt costs no click. An action that the GM never picked is left alone."""
        if self.draft and self.draft.answers.seed == self.drafts.picked_seed and offers.only_paused(self.draft):
            self.apply()

    def take_shortcut(self, who: str, shortcut: Shortcut) -> None:
        """An interrupt is most likely aimed at whoever is acting."""
        acting = [("target", each.id) for each in self.fight.active()[:1] if each.opposes(self.fight.fighters[who])]
        self.draft_action(shortcut.action, dict([*acting, *shortcut.values]), [who])

    def draft_due(self, due_id: str) -> None:
        with self.attempt():
            self._policy.draft_due(next(due for due in self.fight.due if due.id == due_id))

    def edit_draft(self, change: Callable[[Draft], Draft]) -> None:
        with self.attempt():
            if self.draft:
                self.drafts.edit(change(self.draft), self.file.revision)
                self.selection.looking = False

    def toggle_overriding(self) -> None:
        with self.attempt():
            self.drafts.overriding = not self.drafts.overriding

    def proceed(self) -> None:
        """What Enter does: roll what is open, or apply a finished draft."""
        if self.draft and self.draft.waiting_on:
            self.edit_draft(Draft.rolled)
            self.asking.emit()
        else:
            self.apply()
            self.finished.emit()

    def apply(self) -> None:
        with self.attempt():
            if not (draft := self.draft) or not isinstance(draft.outcome, Done):
                return
            if draft.corrects:
                found = correction.worked_out(self.file, draft)
                self._commit(found.command, found.done, draft, found.rewrites)
            else:
                self._commit(draft.command, draft.outcome, draft)

    def cancel(self) -> None:
        with self.attempt():
            if self.draft and isinstance(self.draft.command, Add):
                self.told.emit(f"{self.draft.command.name} has not joined the fight.")
            self._policy.cancel()

    def reopen(self, closed: Unapplied) -> None:
        """Bring back a draft that was closed with dice in it. If only the turn has passed since, that is undone too."""
        with self.attempt():
            if closed.undoes_next(self.file.head):
                self._undo_step()
            if all(each.answers.seed != closed.draft.answers.seed for each in self.drafts.open):
                self.drafts.take_up(closed.draft.rerun(fight=self.fight))
                self.selection.looking = False

    def discard(self, closed: Unapplied) -> None:
        with self.attempt():
            self.drafts.unapplied = [each for each in self.drafts.unapplied if each is not closed]
