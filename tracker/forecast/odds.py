"""The chances of one drafted attack, found by running its rule on every way the dice can fall, or on a sample."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, chain
from random import Random
from typing import NamedTuple

from tracker import rules
from tracker.dice import Dice, Faces, roll
from tracker.dice.distribution import distribution, faces_for, hands
from tracker.engine.commands import Act
from tracker.engine.game import Game, GameScene
from tracker.engine.homebrew import spells
from tracker.engine.rolls.answers import Answer, Answers
from tracker.engine.rolls.questions import Question, Wait
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.actions import prepare
from tracker.engine.state.fight import Fight
from tracker.engine.steps.own_actions import find_action
from tracker.engine.steps.resolve import carry_out
from tracker.errors import Refusal

MOST_RUNS = 3000
"""Odds are exact if this many runs of the rule cover every reading of the dice."""
SAMPLES = 1500
_FIRST_LOOK = 200
_MOST_BRANCHES = 300  # of one roll
_NEGLIGIBLE = 1e-8  # dice that explode are followed no further than this
_RARE = 0.005  # a chance too small to move a figure by half a point
_FIGURES = 5  # hit, past the defence, wound, down, damage

# Multiples of these, modulo 1, spread more evenly than random numbers do, so a small sample goes further.
STRIDES = tuple(root**0.5 % 1 for root in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37))

Pick = Callable[[Question, Dice], Faces]


@dataclass(frozen=True, slots=True)
class Odds:
    """Each figure counts from before the first roll. None where it turns on a number that a sheet lacks."""

    hit: float | None
    past_defence: float | None
    wound: float | None
    down: float | None
    damage: float | None
    samples: int | None  # None where the odds are exact
    lacking: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Branches:
    faces: list[Faces]
    chances: list[float]
    running: list[float]


class _Stop(NamedTuple):
    """Why a run of the rule could not finish."""

    known: int  # how many figures, from the first, it had got as far as
    lacking: str = ""  # the number that it needed, in words
    is_the_targets: bool = True


@dataclass(slots=True)
class _Totals:
    """Over the runs so far, each counted by its chance."""

    sums: list[float] = field(default_factory=lambda: [0.0] * _FIGURES)
    stops: dict[_Stop, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, chance: float, figures: tuple[float, ...], stop: _Stop | None) -> None:
        self.sums = [so_far + chance * figure for so_far, figure in zip(self.sums, figures, strict=True)]
        if stop:
            self.stops[stop] += chance

    def stops_that_matter(self, weight: float) -> list[_Stop]:
        """Not those for someone else's number if they are rare, as when a fumble asks for the attacker's armour."""
        aside = sum(chance for stop, chance in self.stops.items() if not stop.is_the_targets) / weight
        return [stop for stop in self.stops if stop.is_the_targets or aside > _RARE]


class _TooMany(Exception):
    """A roll has more outcomes than are worth listing."""


class _Loaded(GameScene):
    """A scene whose dice fall as they are told."""

    for_odds = True
    pick: Pick

    def throw(self, question: Question, dice: Dice, answer: Answer | None) -> Faces:
        question.source = "rolled"
        return self.pick(question, dice)

    def goes_without(self, missing: Missing) -> None:
        """The GM will rule on it, and a ruling has no odds."""
        self.lacks(missing)


class Attempt:
    """An action aimed at someone. `answers` may hold the GM's choices and modifiers, but no dice."""

    def __init__(self, game: Game, fight: Fight, act: Act, answers: Answers) -> None:
        self._game, self._fight, self._act = game, fight, act
        self._answers, self._tactics = answers.replace(rolls="all"), rules.manifest(game.id).tactics()
        due = next((due for due in fight.due if due.id == act.due), None)
        actor = fight.find(*act.who)[0]
        self._action = find_action(game, fight, actor, act.action)
        self._use = prepare(self._action, fight, actor, act.options, due)
        self._target = self._use.target
        self._listed: dict[Hashable, _Branches | None] = {}
        self._leaves = 0.0  # an estimate of the runs that exact odds would take

    def odds(self, wanted: Callable[[], bool] = lambda: True) -> Iterator[Odds]:
        """A first look and then the final figures, or nothing for what is no attack. Stops once not `wanted`."""
        if self._heals or not (first := self.sampled(_FIRST_LOOK, wanted)):
            return
        yield first
        # A small sample misses the rare, bushy branches, so its estimate runs low.
        exact = self.exact(MOST_RUNS, wanted) if self._leaves <= MOST_RUNS / 2 else None
        if final := exact or self.sampled(SAMPLES, wanted):
            yield final

    @property
    def _heals(self) -> bool:
        spell = spells.taught(self._use)
        return self._action.heals or (spell is not None and spell.effect == "heal")

    def exact(self, most_runs: int, wanted: Callable[[], bool] = lambda: True) -> Odds | None:
        """None if it would take more than `most_runs`."""
        totals, runs = _Totals(), 0
        untried: list[tuple[int, ...]] = [()]
        while untried:
            runs += 1
            if runs + len(untried) - 1 > most_runs or not wanted():
                return None
            try:
                self._follow(untried.pop(), untried, totals)
            except _TooMany:
                return None
        return self._conclude(totals, 1, None)

    def sampled(self, samples: int, wanted: Callable[[], bool] = lambda: True) -> Odds | None:
        totals, random, leaves = _Totals(), Random(0), 0.0
        for index in range(samples):
            if not wanted():
                return None
            leaves += self._sample(index, samples, random, totals)
        self._leaves = leaves / samples
        return self._conclude(totals, samples, samples)

    def _follow(self, start: tuple[int, ...], untried: list[tuple[int, ...]], totals: _Totals) -> None:
        """Take the branches in `start`, then the first of each later roll, noting the others as untried."""
        path: list[int] = []
        chance = 1.0

        def pick(question: Question, dice: Dice) -> Faces:
            nonlocal chance
            if not (branches := self._branches(question, dice)):
                raise _TooMany
            if len(path) >= len(start) and chance > _NEGLIGIBLE:
                untried.extend((*path, other) for other in range(1, len(branches.faces)))
            path.append(start[len(path)] if len(path) < len(start) else 0)
            chance *= branches.chances[path[-1]]
            return branches.faces[path[-1]]

        figures, stop = self._run(pick)
        totals.add(chance, figures, stop)

    def _sample(self, index: int, samples: int, random: Random, totals: _Totals) -> float:
        """Returns one over the chance of this run, whose average is the number of runs there are."""
        # The first roll takes even steps, so that the chance to hit agrees with the target number above it.
        shares = chain([(index + 0.5) / samples], ((0.5 + index * stride) % 1 for stride in STRIDES))
        rarity = 1.0

        def share() -> float:
            return random.random() if (spread := next(shares, None)) is None else spread

        def pick(question: Question, dice: Dice) -> Faces:
            nonlocal rarity
            if not (branches := self._branches(question, dice)):
                rarity = float("inf")
                return roll(dice, lambda sides: int(share() * sides) + 1)
            branch = min(bisect(branches.running, share()), len(branches.faces) - 1)
            rarity /= branches.chances[branch]
            return branches.faces[branch]

        totals.add(1, *self._run(pick))
        return rarity

    def _run(self, pick: Pick) -> tuple[tuple[float, ...], _Stop | None]:
        scene, before = _Loaded(self._game, self._fight, self._answers), self._target
        scene.pick, stop = pick, None
        try:
            carry_out(scene, self._act)
        except Wait as wait:
            stop = _Stop(0, _lack_in_words(self._fight, wait.question), wait.question.owner == before.id)
        except Refusal:
            stop = _Stop(0)
        stages = {stage for who, stage in scene.reached if who == before.id}
        hit, past, after = bool(stages), "past defence" in stages, scene.now(before)
        damage = max(self._game.health.total(after) - self._game.health.total(before), 0)
        happened = (hit, past, damage > 0 or self._tactics.is_wounded(before, after), self._tactics.is_down(after))
        figures = (*(1.0 if each else 0.0 for each in happened), damage)
        return figures, stop and stop._replace(known=2 if past else 1 if hit else 0)

    def _conclude(self, totals: _Totals, weight: float, samples: int | None) -> Odds | None:
        stops = totals.stops_that_matter(weight)
        known = min((each.known for each in stops), default=_FIGURES)
        lacking = [each.lacking for each in stops if each.lacking]
        if not (any(totals.sums[:3]) or lacking):
            return None
        hit, past, wound, down, damage = (
            total / weight if index < known else None for index, total in enumerate(totals.sums)
        )
        if not totals.sums[0]:  # it wounds without saying how far it got, as the GM's own actions do
            hit = past = None
        if wound and not damage:  # as with no health left to lose, where all the harm is in criticals
            damage = None
        if self._target.max_health is None:
            lacking.append(f"{self._target.name}’s {self._game.health.word}")
        if self._target.max_health is None or self._tactics.is_down(self._target):
            down = None
        return Odds(hit, past, wound, down, damage, samples, tuple(dict.fromkeys(lacking)))

    def _branches(self, question: Question, dice: Dice) -> _Branches | None:
        key = (question.purpose, question.owner, question.form, question.needs.total if question.needs else None)
        if key not in self._listed:
            found = self._outcomes(question, dice)
            chances = [chance for _, chance in found or ()]
            listed = _Branches([faces for faces, _ in found], chances, list(accumulate(chances))) if found else None
            self._listed[key] = listed
        return self._listed[key]

    def _outcomes(self, question: Question, dice: Dice) -> list[tuple[Faces, float]] | None:
        reading = self._tactics.reading(self._action.id, self._use, question)
        if reading is None or any(die.penetrating for die in dice.dice):
            return hands(dice, _MOST_BRANCHES)
        if sum(die.sides for die in dice.dice) > _MOST_BRANCHES:
            return None
        alike: dict[Hashable, tuple[int, float]] = {}
        for total, chance in distribution(dice).items():
            first, so_far = alike.get(reading(total), (total, 0.0))
            alike[reading(total)] = first, so_far + chance
        return [(faces_for(dice, total), chance) for total, chance in alike.values()]


def _lack_in_words(fight: Fight, question: Question) -> str:
    if question.asks_range:
        return "the range"
    thing, _, figure = question.label.partition(": ")
    whose = f"{fight.name_of(question.owner)}’s {thing}"
    return f"the {figure} of {whose}" if figure else whose
