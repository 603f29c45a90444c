"""A command being prepared. Every edit re-runs the rule; nothing touches the fight until it is applied."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from tracker.engine.commands import Act, Add, Command, Harm, Heal, Hit, Next
from tracker.engine.game import Game
from tracker.engine.geometry import Point
from tracker.engine.rolls.answers import Answer, Answers
from tracker.engine.rolls.called_rolls import is_verdict
from tracker.engine.rolls.forms import find_pick
from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Tuning, alike, read_modifier
from tracker.engine.ruleset.actions import Action, ActionContext, prepare
from tracker.engine.state.fight import Due, Fight, Pair
from tracker.engine.state.values import LARGEST_NUMBER, Option
from tracker.engine.steps.own_actions import find_action
from tracker.engine.steps.resolve import Done, Refused, Waiting, resolve
from tracker.engine.steps.taking_actions import owed_together
from tracker.errors import Refusal

if TYPE_CHECKING:
    from tracker.storage.fights.correcting import Correction

SPREAD = "spread"


@dataclass(frozen=True, slots=True)
class Correcting:
    """The old step that a draft puts right."""

    step: int
    before: Fight
    strikes: bool = False
    kept: frozenset[int] = frozenset()  # later steps that the GM keeps, though they can't stand


@dataclass(frozen=True)
class Draft:
    """Frozen: an edit gives a new draft, or raises Refusal and leaves this one standing."""

    game: Game
    fight: Fight
    command: Command
    answers: Answers
    outcome: Done | Waiting
    correcting: Correcting | None = None  # `fight` is then the fight as it stood before that step
    not_taken: tuple[str, ...] = ()  # of a stored step's answers, those that no question takes now

    @classmethod
    def open(
        cls, game: Game, fight: Fight, command: Command, answers: Answers, correcting: Correcting | None = None
    ) -> "Draft":
        outcome = resolve(game, fight, command, answers)
        if isinstance(outcome, Refused):
            raise Refusal(outcome.why)
        return cls(game, fight, command, answers, outcome, correcting)

    @classmethod
    def reopen(
        cls, game: Game, fight: Fight, command: Command, answers: Answers, correcting: Correcting | None = None
    ) -> "Draft":
        """A stored step, whose rules may have changed since. Whatever it said that no longer fits is reported."""
        draft = cls.open(game, fight, command, answers, correcting)
        outcome = draft.rolled_for_all().outcome if draft.waiting_on else draft.outcome
        return replace(
            draft, not_taken=tuple(answers.left_out_of(outcome.answers) if isinstance(outcome, Done) else ())
        )

    def rerun(
        self, fight: Fight | None = None, command: Command | None = None, answers: Answers | None = None
    ) -> "Draft":
        draft = Draft.open(self.game, fight or self.fight, command or self.command, answers or self.answers)
        return replace(draft, correcting=self.correcting, not_taken=self.not_taken)

    @property
    def corrects(self) -> int | None:
        return self.correcting.step if self.correcting else None

    @cached_property
    def corrections(self) -> dict[int, "Correction"]:
        """What this draft was found to do to the fight, by the file's revision."""
        return {}

    @property
    def waiting_on(self) -> Question | None:
        return self.outcome.on if isinstance(self.outcome, Waiting) else None

    @property
    def untouched(self) -> bool:
        """No die has been rolled or typed yet."""
        return self.answers.rolls == "none"

    @property
    def holds_dice(self) -> bool:
        """Something has been rolled or called, which closing the draft would lose."""
        return not self.untouched and any(each.kind == "roll" and each.value for each in self.outcome.questions)

    @property
    def settles(self) -> bool:
        return isinstance(self.command, Act) and self.command.due is not None

    @property
    def is_under_way(self) -> bool:
        """It carries on with something that its actor began earlier, such as a spell."""
        action, context = self.action, self.context
        return bool(action and context and self.game.homebrew_support.under_way(context.actor) == action.id)

    @property
    def is_together(self) -> bool:
        """Several fighters each make the same test."""
        return len(self.actor_ids) > 1 and self.action is not None and self.action.together

    @property
    def dues(self) -> list[Due]:
        """What it settles."""
        if not (self.action and self.context and self.context.due):
            return []
        return [due for due in owed_together(self.fight, self.action, self.context.due) if due.owner in self.actor_ids]

    @property
    def asks_initiative(self) -> bool:
        return isinstance(self.command, Next | Add)

    @property
    def invited(self) -> list[Question]:
        """The numbers that initiative goes without unless the GM gives them. One fighter stands for their copies."""
        by_kind: dict[str, Question] = {}
        for question in self.outcome.questions if self.asks_initiative else ():
            if question.missing:
                by_kind.setdefault(self.cast.fighters[question.owner].kind, question)
        return list(by_kind.values())

    @cached_property
    def cast(self) -> Fight:
        """The fight with everyone whom the draft asks about, newcomers included."""
        if isinstance(self.command, Add) and isinstance(added := self.rolled_for_all().outcome, Done):
            return added.fight
        return self.fight

    @property
    def actor_ids(self) -> tuple[str, ...]:
        return self.command.who if isinstance(self.command, Act) else ()

    @property
    def path(self) -> tuple[Point, ...]:
        return self.command.path if isinstance(self.command, Act) else ()

    @cached_property
    def action(self) -> Action | None:
        if not isinstance(act := self.command, Act):
            return None
        return find_action(self.game, self.fight, self.fight.find(*act.who)[0], act.action)

    @cached_property
    def context(self) -> ActionContext | None:
        """The inputs as the first actor sees them."""
        if not isinstance(act := self.command, Act) or not (action := self.action):
            return None
        due = next((due for due in self.fight.due if due.id == act.due), None)
        return prepare(action, self.fight, self.fight.find(*act.who)[0], act.options, due, path=act.path)

    @property
    def target(self) -> str | None:
        context = self.context
        return (context.text("target") or None) if context else None

    @property
    def victim(self) -> str | None:
        """Its target, or whoever takes typed damage."""
        return self.command.who[0] if isinstance(self.command, Harm | Heal | Hit) else self.target

    @property
    def targets(self) -> tuple[str, ...]:
        """Everyone it is aimed at, for an action on several or a spread volley too."""
        aimed = self.context.values.get("target") if self.context else None
        spread = self.command.spread if isinstance(self.command, Act) else ()
        return aimed if isinstance(aimed, tuple) else (aimed, *spread) if isinstance(aimed, str) else ()

    def question(self, key: str) -> Question | None:
        return next((question for question in self.outcome.questions if question.key == key), None)

    def is_for_a_foe(self, spell: Option) -> bool:
        """Whether its action, with this spell if it takes one, would aim at a foe if the GM picked no target."""
        if not (self.action and self.context):
            return False
        return aims_at_a_foe(prepare(self.action, self.fight, self.context.actor, {"spell": spell}, lenient=True))

    def for_another_spell(self, spell: Option) -> dict[str, Option]:
        """The inputs that hold when a Cast's spell is changed.

        No figure of the old spell does. The target does unless the new spell is for the other side.
        """
        if not (context := self.context) or not (action := self.action):
            return {}
        names = {each.name for each in action.inputs if each.of_the_place}
        if self.is_for_a_foe(spell) == aims_at_a_foe(context) == self.is_for_a_foe(context.values.get("spell")):
            names.add("target")
        return {name: value for name, value in context.given.items() if name in names}

    @property
    def left_with_the_target(self) -> set[str]:
        """The inputs that do not pass to another target: the distance, and what last turn's attack chose for this one.

        Once dice are in, the attack stands as declared and only its target was misheard.
        """
        habit = self.context.actor.habit if self.context else None
        if not (habit and self.action and self.context) or habit.values.get("target") != self.target or self.holds_dice:
            return {"distance"}
        chosen = habit.values.keys() - self.action.for_any_target(habit.values).keys() - {"target"}
        return {"distance", *(name for name in chosen if habit.values[name] == self.context.values[name])}

    def with_input(self, name: str, value: Option) -> "Draft":
        """Inputs that the change makes senseless fall back to their defaults."""
        if not isinstance(act := self.command, Act) or not (context := self.context) or not (action := self.action):
            return self
        if name == SPREAD:
            return self.rerun(command=act.replace(spread=value or ()))
        left = self.left_with_the_target if name == "target" and value != self.target else set()
        options = {key: old for key, old in act.options.items() if key not in left}
        changes_spell = name == "spell" and value != context.values.get("spell")
        options = {**(self.for_another_spell(value) if changes_spell else options), name: value}
        kept = prepare(action, self.fight, context.actor, options, context.due, lenient=True).fitting
        changed = act.replace(options=kept if value is None else {**kept, name: kept.get(name, value)})
        answers = self._answers_at(changed.options.get("target"))
        return self.rerun(command=changed, answers=answers.replace(tunings={}) if changes_spell else answers)

    def _answers_at(self, target: Option) -> Answers:
        """The actor's dice hold for another target: they fell as they fell, and only the aim was misheard."""
        if not self.target or not isinstance(target, str) or target == self.target:
            return self.answers
        given, moved = self.answers.given, {}
        for question in self.outcome.questions:
            answer = given.get(question.key, Answer())
            if question.owner in self.actor_ids and question.source in ("typed", "rolled"):
                thrown = (
                    answer if question.source == "typed" else answer.replace(thrown_as=answer.thrown_as or question.key)
                )
                moved[question.key.replace(f"/{self.target}/", f"/{target}/")] = thrown
        return self.answers.replace(given={**given, **moved})

    def with_attack_of(self, old: "Draft") -> "Draft":
        """Takes over the attack roll of the draft that it replaces, as when a shot turns out to have been a burst."""
        if not old.holds_dice or not (was := old.attack_roll) or not self.attack_roll:
            return self
        try:
            carried = self.rerun(answers=old._answers_at(self.target))
        except Refusal:
            return self
        now = carried.attack_roll
        return carried if now and (now.faces or now.value) == (was.faces or was.value) else self

    @property
    def attack_roll(self) -> Question | None:
        own = (each for each in self.outcome.questions if each.owner in self.actor_ids and each.kind == "roll")
        return next((each for each in own if each.purpose == "attack"), None)

    def last_given(self, question: Question) -> str:
        """For a range that is being asked: what the GM last said, of this fighter if of anyone. Else nothing."""
        if not question.asks_range:
            return ""

        def said(pair: Pair) -> str:
            return pair.band if question.options else "" if pair.distance is None else f"{pair.distance:g}"

        def are_foes(*ids: str) -> bool:
            both = [self.fight.fighters[each] for each in ids if each in self.fight.fighters]
            return len(both) < 2 or both[0].opposes(both[1])

        # How far off a foe was says nothing of a friend.
        at_a_foe = are_foes(question.owner, self.target or "")
        of_this_kind = (pair for pair in self.fight.pairs if are_foes(pair.a, pair.b) == at_a_foe)
        own_last = sorted(of_this_kind, key=lambda pair: question.owner in (pair.a, pair.b))
        return next(filter(None, map(said, reversed(own_last))), "")

    def answered(self, question: Question, text: str) -> "Draft":
        """Take what was typed in a question's box."""
        text = text.strip()
        if question.kind == "distance" or (question.missing and question.missing.is_input):
            text = without_unit(text)
        if question.missing:
            return self.with_input(question.missing.field.path, text or None)
        if question.kind == "figure":
            return (
                self.with_modifier(question.key, text) if read_modifier(text) else self.with_total(question.key, text)
            )
        if question.kind == "roll":
            if question.sum and (" " in text or text.startswith("+")) and read_modifier(text):
                return self.with_modifier(question.key, text)
            if (lead := self.lead_of(question)) and find_pick(lead.options, text):
                return self.answered(lead, text)
        answer = Answer(said=text, form=question.form, earlier=question.earlier)
        return self._with_answers(
            {question.key: answer}, start_rolling=question.kind == "roll" or question.manner == "offer"
        )

    def roll_called_by(self, question: Question, text: str) -> Question | None:
        """The roll that “hit” or “fail” is meant for, when it is typed where a number for that roll is asked."""
        roll = self.roll_after(question) if question.missing and is_verdict(text) else None
        return roll if roll and roll.needs else None

    def roll_after(self, question: Question) -> Question | None:
        questions = self.outcome.questions
        return next((each for each in questions[questions.index(question) :] if each.kind == "roll"), None)

    def lead_of(self, roll: Question) -> Question | None:
        """The choice that heads this roll, such as which defence is being rolled."""
        questions = self.outcome.questions
        for earlier in reversed(questions[: questions.index(roll)]):
            if earlier.manner == "leads":
                return earlier if earlier.value != "none" else None
            if earlier.kind == "roll":
                break
        return None

    def rolled(self) -> "Draft":
        """Roll the GM's dice; asked again, roll or choose for the player being waited on."""
        question = self.waiting_on
        if question and (last := self.last_given(question)):
            return self.answered(question, last)
        if not question or question.kind == "number":
            return self._with_answers({}, start_rolling=True)
        if self.rolls_for_the_rest:
            return self.rolled_for_all()
        return self._with_answers({question.key: Answer()}, start_rolling=True)

    @property
    def rolls_for_the_rest(self) -> bool:
        """In a rest or a shared test, rolling for one player makes every roll that has not been called."""
        question = self.waiting_on
        return bool(self.action and self.action.together and question and self.fight.fighters[question.owner].own_sheet)

    def rolled_for_all(self) -> "Draft":
        return self.rerun(answers=self.answers.replace(rolls="all"))

    def rerolled(self, key: str | None = None) -> "Draft":
        """One roll, or all that the tracker rolled. The log keeps what was set aside."""
        chosen = [q for q in self.outcome.questions if (q.key == key if key else q.source == "rolled")]
        again = {q.key: Answer(earlier=(*q.earlier, q.value) if q.value else q.earlier) for q in chosen}
        return self._with_answers(again, start_rolling=True)

    def with_modifier(self, key: str, text: str) -> "Draft":
        if not (modifier := read_modifier(text)):
            raise Refusal(f"“{text[:40]}” is not a modifier. Write it like +10 blessed.")
        tuning = self._tuning(key)
        others = tuple(each for each in tuning.extra if each[0] != modifier[0])
        return self._tuned(key, tuning.replace(extra=(*others, modifier)))

    def with_modifier_for_all(self, key: str, text: str) -> "Draft":
        """On this roll and every one like it: each victim's test, and each attacker's blow."""
        return self.with_modifier(alike(key), text)

    def with_part_toggled(self, key: str, label: str, for_all: bool = False) -> "Draft":
        """A modifier that the GM added is taken away; any other is switched off or on."""
        for name in (key, alike(key)) if for_all else (key,):
            added = self._tuning(name)
            if any(each[0] == label for each in added.extra):
                return self._tuned(name, added.replace(extra=tuple(each for each in added.extra if each[0] != label)))
        tuning = self._tuning(key)
        off = tuple(each for each in tuning.off if each != label) if label in tuning.off else (*tuning.off, label)
        return self._tuned(key, tuning.replace(off=off))

    def with_part_on_top(self, key: str, label: str, on_top: bool) -> "Draft":
        """Say whether a called total already holds this term, or has it added."""
        tuning = self._tuning(key)
        return self._tuned(key, tuning.replace(on_top={**tuning.on_top, label: on_top}))

    def with_total(self, key: str, text: str) -> "Draft":
        """Overrule a target number or a figure; nothing typed gives it back to the rules."""
        return self._tuned(key, self._tuning(key).replace(total=whole_number(text.removeprefix("=")) if text else None))

    def _tuning(self, key: str) -> Tuning:
        return self.answers.tunings.get(key) or Tuning()

    def _tuned(self, key: str, tuning: Tuning) -> "Draft":
        return self.rerun(answers=self.answers.replace(tunings={**self.answers.tunings, key: tuning}))

    def _with_answers(self, given: dict[str, Answer], start_rolling: bool) -> "Draft":
        rolls = "ours" if start_rolling and self.answers.rolls == "none" else self.answers.rolls
        return self.rerun(answers=self.answers.replace(given={**self.answers.given, **given}, rolls=rolls))


def aims_at_a_foe(context: ActionContext) -> bool:
    aimed = context.fighters("target") or filter(None, [context.fighter("target")])
    return any(each.opposes(context.actor) for each in aimed)


def without_unit(distance: str) -> str:
    return re.sub(r"(?<=\d)\s*[a-z]+$", "", distance.strip())


def whole_number(text: str) -> int:
    try:
        number = int(text.strip().replace("−", "-")[:12])
    except ValueError:
        raise Refusal(f"“{text[:40]}” is not a whole number.") from None
    if abs(number) > LARGEST_NUMBER:
        raise Refusal(f"{text[:40]} is too large: numbers go up to {LARGEST_NUMBER}.")
    return number
