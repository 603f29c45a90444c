"""Putting a rule's questions: each takes its answer, its default, or stops the rule."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NoReturn

from tracker.dice import Dice, Faces, checked, hashed, roll, show_faces, total_of
from tracker.engine.rolls.answers import Answer, Answers, ScriptAnswers
from tracker.engine.rolls.called_rolls import Call, read_call
from tracker.engine.rolls.forms import DescribedInput, Field, Pick, find_pick, picks, read_number, require_pick
from tracker.engine.rolls.questions import Manner, Question, Roll, Wait
from tracker.engine.rolls.sums import Missing, Sum, Tuning, alike
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.values import fold
from tracker.engine.state.words import plain
from tracker.errors import Refusal

YES_OR_NO = picks("yes", "no")
NONE = "none"
"""The id of the option that declines a choice."""


class Asker:
    """The half of a scene that asks. Keys are relative to the `within` blocks around them."""

    attended = True
    """False where nobody is there to take an offer or overrule, so that a rule need not put them."""

    for_odds = False
    """True where only the target's fate is wanted, so that a rule may skip what then befalls the actor alone."""

    spends_luck = False
    """True in a forecast, where fighters spend their own Fate or luck on a defence that has failed."""

    def __init__(self, answers: Answers, feed: ScriptAnswers | None = None) -> None:
        self.answers = answers
        self.questions: list[Question] = []
        self.dropped: list[str] = []  # answers that no longer fit their question
        self._feed = feed
        self._path = ""
        self._outer: list[str] = []
        self.verdicts: dict[str, bool] = {}  # newly said by the GM; see `Fight.verdicts`
        self._tuned: dict[str, set[str]] = {}  # by the key of each tuning that was used, the ids of its sums' terms

    @property
    def answered(self) -> bool:
        """Whether anybody has had a say, or every question takes its default."""
        return bool(self._feed or self.answers.given or self.answers.tunings)

    @property
    def can_wait(self) -> bool:
        """Whether someone is at the window to be asked. A script or a forecast must go on without."""
        return self.attended and self._feed is None

    def within(self, *identities: str) -> AbstractContextManager[None]:
        """Only for a `with` statement. The asker is its own context, since `contextmanager` is many times dearer."""
        self._outer.append(self._path)
        for identity in identities:
            self._path = f"{self._path}{identity}/"
        return self

    def __enter__(self) -> None: ...

    def __exit__(self, *_: object) -> None:
        self._path = self._outer.pop()

    @contextmanager
    def folded(self, who: Fighter) -> Iterator[None]:
        """What is asked in this block is routine, and the draft sums it up in one line under this fighter's name."""
        first = len(self.questions)
        try:
            yield
        finally:
            for question in self.questions[first:]:
                question.folds_under = who.id

    def whole_key(self, key: str) -> str:
        """The key that a question asked here would be stored under."""
        return self._path + key

    def is_newly_owed(self, key: str) -> bool:
        """Whether a correction is playing this step again, and the table made no roll at or under this key.

        A rule that would roll at once for what a blow leads to then lets it fall due instead.
        """
        return False

    def tune(self, key: str, total: Sum) -> Sum:
        """The sum as the GM has changed it: for all rolls like this one, and then for this one alone."""
        if self._feed:
            self._tune_by_script(self._feed, self._path + key, total)
        if tunings := self.answers.tunings:
            for name in dict.fromkeys((alike(self._path + key), self._path + key)):
                if name in tunings:
                    total = total.tuned(tuning := tunings[name])
                    self._tuned.setdefault(name, set()).update(part.id for part in total.parts)
                    clicked = (part.unknown for part in total.parts if part.unknown and part.id in tuning.off)
                    self.verdicts |= {each.key: not each.holds for each in clicked}
        return total

    def _tune_by_script(self, feed: ScriptAnswers, key: str, total: Sum) -> None:
        """A script says whether something unknown holds by a choice with its words, as a click would."""
        clicked = tuple(
            part.id for part in total.parts if part.unknown and feed.holds(part.unknown.tag) is (not part.unknown.holds)
        )
        if clicked:
            self.answers = self.answers.replace(tunings={**self.answers.tunings, key: Tuning(off=clicked)})

    def answers_taken(self) -> Answers:
        """The answers without those that no question took, such as the damage of a hit that became a miss."""
        given, tunings = self.answers.given, self.answers.tunings
        if not (given or tunings):
            return self.answers
        asked = {question.key for question in self.questions}
        return self.answers.replace(
            given={key: answer for key, answer in given.items() if key in asked},
            tunings={key: _only_for(tunings[key], terms) for key, terms in self._tuned.items()},
        )

    def roll(
        self,
        key: str,
        owner: Fighter,
        label: str,
        dice: Dice | Missing,
        *,
        purpose: str = "",
        needs: Sum | None = None,
        adds: Sum | None = None,
        verdicts: bool = False,
        words: Mapping[str, str] | None = None,
        chance: float | None = None,
        goal: str = "to pass",
        unasked: bool = False,
        formula: str = "",
    ) -> Roll:
        """Ask for dice. Pass `needs` and `adds` through `tune` first.

        A typed total already includes `adds`, but for those `on_top`; without `adds` it must be one that the dice can
        show. A test (one with `needs`, or `verdicts`) also takes hit or miss. `words` maps other things that may be
        typed to their meaning. `formula` tells a player what to roll, where that is not the plain sum of `dice`.
        `unasked` rolls at once, for dice that nobody at the table would care to roll.
        """
        form = dice.printed if isinstance(dice, Dice) else ""
        question = Question(self._path + key, purpose or key, "roll", label, owner.id, form)
        question.needs, question.adds, question.chance, question.goal = needs, adds, chance, goal
        question.formula = formula
        answer = self._put(question)
        if answer and answer.said and (called := self._called(question, answer.said, dice, verdicts, words or {})):
            return called
        rolls, summed = self.answers.rolls, needs or adds
        if not (rolls == "all" or answer or unasked or (rolls == "ours" and not owner.own_sheet)):
            self._require(question, _lacking(dice, summed), first=question if owner.own_sheet else None)
            raise Wait(question)
        if not form or (summed and not summed.known):
            self._require(question, _lacking(dice, summed))
        assert isinstance(dice, Dice)
        faces = self.throw(question, dice, answer)
        total = total_of(faces) + dice.modifier + (adds.total if adds else 0)
        question.faces, question.value = faces, plain(total)
        return Roll(question, total, faces, faces[0][0] if faces else None)

    def choose(
        self,
        key: str,
        owner: Fighter,
        label: str,
        options: tuple[Pick, ...],
        default: str,
        *,
        purpose: str = "",
        manner: Manner = "row",
        by_gm: bool = False,
    ) -> str:
        """Ask for a decision. `default` is what a sensible player would pick; `by_gm` never waits for a player."""
        question = Question(self._path + key, purpose or key, "choice", label, owner.id, "", manner, options)
        question.value = default
        answer = self._put(question)
        if answer and answer.said and (picked := self._picked(question, answer.said)):
            overrules = manner == "quiet" and picked.id != default
            question.value, question.source = picked.id, "overruled" if overrules else "typed"
            return picked.id
        holds_up = manner == "row" or (manner == "leads" and default == NONE)
        if holds_up and answer is None and owner.own_sheet and not by_gm and self.answers.rolls != "all":
            raise Wait(question)
        question.source = "default"
        return default

    def ruling(self, key: str, owner: Fighter, label: str, options: tuple[Pick, ...], result: str) -> str:
        """What the rules made of something, unless the GM overrules it."""
        return self.choose(key, owner, label, options, result, manner="quiet") if self.attended else result

    def confirm(self, key: str, owner: Fighter, label: str, default: bool, *, manner: Manner = "follows") -> bool:
        return self.choose(key, owner, label, YES_OR_NO, "yes" if default else "no", manner=manner) == "yes"

    def figure(self, key: str, owner: Fighter, label: str, total: Sum, *, manner: Manner = "quiet") -> int:
        """A worked-out number, such as final damage, that the GM can change part by part or overrule."""
        total = self.tune(key, total)
        question = Question(self._path + key, key, "figure", label, owner.id)
        question.manner, question.adds = manner, total
        self.questions.append(question)
        if not total.known:
            self._require(question, total.missing)
        value = total.total if total.least is None else max(total.total, total.least)
        question.value, question.source = plain(value), "default" if total.overruled is None else "overruled"
        return value

    def optional_distance(self, owner: Fighter, unit: str, known: float | None) -> float | None:
        """A distance that the GM may give. It never holds up the draft."""
        question = Question(self._path + "distance", "distance", "distance", f"Distance, {unit}", owner.id)
        question.source = "default"
        if (answer := self._put(question)) and answer.said:
            known = float(read_number(DescribedInput("distance", "Distance", "distance"), answer.said))
            question.source = "typed"
        question.value = "" if known is None else f"{known:g}"
        return known

    def distances(self, purpose: str, label: str, known: Sequence[tuple[Fighter, float | None]]) -> list[float]:
        """How far each of these fighters is from something. All are listed at once, and any not known is waited for."""
        asked, found = [], []
        for who, far in known:
            question = Question(f"{self._path}{who.id}/{purpose}", purpose, "distance", label, who.id)
            question.source = "open" if far is None else "default"
            if (answer := self._put(question)) and answer.said:
                far = read_number(DescribedInput(purpose, label, "distance"), answer.said)
                question.source = "typed"
            if far is None and self._feed:
                raise Refusal(f"{label} is not known for {who.name}. Give it in the choice “{purpose}”.")
            question.value = "" if far is None else f"{far:g}"
            asked.append(question)
            found.append(far or 0)
        if unanswered := next((each for each in asked if each.source == "open"), None):
            raise Wait(unanswered)
        return found

    def need(self, owner: Fighter, field: Field, value: int | None) -> int:
        """A number from a sheet. If the sheet lacks it the draft stops to ask, and runs again once it is there."""
        if value is None:
            self.lacks(Missing(owner.id, field))
        return value

    def lacks(self, missing: Missing) -> NoReturn:
        raise Wait(self._number_question(missing, len(self.questions)))

    def invites(self, missing: Missing) -> None:
        """Offer a box for a number that the rule can do without. It never holds up the draft."""
        if self.can_wait:
            self._number_question(missing, len(self.questions))

    def goes_without(self, missing: Missing) -> None:
        """The rule carries on without a number, and the table sees that it does. With nobody to see, it stops."""
        if not self.attended:
            self.lacks(missing)

    def _put(self, question: Question) -> Answer | None:
        self.questions.append(question)
        if self._feed and (said := self._feed.said(question)):
            return Answer(said=said)
        answer = self.answers.given.get(question.key)
        if answer is None:
            return None
        if answer.said and answer.form and question.form and answer.form != question.form:
            self.dropped.append(f"{question.label} “{answer.said}” was for {answer.form}, not {question.form}")
            return None
        question.earlier = answer.earlier
        return answer

    def _picked(self, question: Question, said: str) -> Pick | None:
        if self._feed:
            return require_pick(question.options, said, question.label)
        if not (picked := find_pick(question.options, said)):
            self.dropped.append(f"{question.label} can no longer be “{said}”")
        return picked

    def _called(
        self, question: Question, said: str, dice: Dice | Missing, verdicts: bool, words: Mapping[str, str]
    ) -> Roll | None:
        """The roll as it was called, or None where faces were typed."""
        question.value, question.source = said, "typed"
        if word := words.get(fold(said)):
            return Roll(question, word=word)
        call = read_call(said)
        if call.faces is not None:
            return None
        if call.total is None:
            if not (verdicts or question.needs):
                raise Refusal(f"{question.label} needs a number, not “{said}”.")
            return Roll(question, passed=call.passed, margin=call.margin)
        if isinstance(dice, Dice) and question.adds is None:
            _check_total(question.label, call.total, dice)
        elif isinstance(dice, Dice) and question.adds and not question.formula:
            question.doubt = _doubt(question.label, call.total, dice, question.adds.split_by_call()[0])
        natural = _natural(call, dice)
        on_top = question.adds.split_by_call()[1] if question.adds else Sum(())
        self._require(question, [*(question.needs.missing if question.needs else []), *on_top.missing])
        question.called = call.total + on_top.total
        return Roll(question, question.called, natural=natural)

    def throw(self, question: Question, dice: Dice, answer: Answer | None) -> Faces:
        """The faces for a roll: as typed, or else from the seed. Odds and forecasts override it with their own dice."""
        if answer and answer.said:
            return _typed_faces(dice, read_call(answer.said).faces or ())
        question.source = "rolled"
        key = (answer and answer.thrown_as) or question.key
        hashed_throw = hashed(self.answers.seed, f"{key}#{len(question.earlier)}")
        if not (feed := self._feed):
            return roll(dice, hashed_throw)

        def from_the_script(sides: int) -> int:
            if (face := feed.face(question)) is not None:
                question.source = "typed"
                return face
            return hashed_throw(sides)

        return roll(dice, checked(from_the_script))

    def _require(self, question: Question, lacking: list[Missing], first: Question | None = None) -> None:
        """Stop for the numbers that `question` lacks, listing them above it."""
        if lacking:
            asked = [self._number_question(missing, len(self.questions) - 1) for missing in dict.fromkeys(lacking)]
            raise Wait(first or asked[0])

    def _number_question(self, missing: Missing, position: int) -> Question:
        field = missing.field
        question = Question(f"{missing.who}/{field.path}", "", "number", field.label, missing.who, missing=missing)
        question.options = field.options
        self.questions.insert(position, question)
        return question


def _only_for(tuning: Tuning, terms: set[str]) -> Tuning:
    return tuning.replace(
        off=tuple(each for each in tuning.off if each in terms),
        on_top={each: on_top for each, on_top in tuning.on_top.items() if each in terms},
    )


def _lacking(dice: Dice | Missing, summed: Sum | None) -> list[Missing]:
    return [*([dice] if isinstance(dice, Missing) else []), *(summed.missing if summed else [])]


def _can_show(dice: Dice, total: int) -> bool:
    least, most = _bounds(dice)
    return least <= total and (total <= most or any(die.penetrating for die in dice.dice))


def _bounds(dice: Dice) -> tuple[int, int]:
    return len(dice.dice) + dice.modifier, sum(die.sides for die in dice.dice) + dice.modifier


def _check_total(label: str, total: int, dice: Dice) -> None:
    if not _can_show(dice, total):
        least, most = _bounds(dice)
        raise Refusal(f"{label}: {dice} cannot show {total}; it runs from {least} to {most}.")


def _doubt(label: str, total: int, dice: Dice, included: Sum) -> str:
    if not included.known or not dice.dice:
        return ""
    whole = Dice(dice.dice, dice.modifier + included.total)
    least, most = _bounds(whole)
    if _can_show(whole, total) or total == 0 > least:
        return ""
    return f"{label} {total}? {whole} gives " + (f"at least {least}." if total < least else f"at most {most}.")


def _natural(call: Call, dice: Dice | Missing) -> int | None:
    if not (isinstance(dice, Dice) and dice.dice):
        return call.natural
    sides = dice.dice[0].sides
    if call.natural is not None and not 1 <= call.natural <= sides:
        raise Refusal(f"A d{sides} has no face {call.natural}: its faces run from 1 to {sides}.")
    return sides if call.top else call.natural


def _typed_faces(dice: Dice, typed: tuple[int, ...]) -> Faces:
    left = list(reversed(typed))

    def throw(sides: int) -> int:
        if not left:
            raise Refusal(f"{dice} needs another face, of a d{sides}.")
        return left.pop()

    faces = roll(dice, checked(throw))
    if left:
        raise Refusal(f"Too many faces: {dice} stops at {show_faces(faces)}.")
    return faces
