"""A fight made ready to be played out many times."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tracker import rules
from tracker.engine.game import Game, GameScene
from tracker.engine.rolls.answers import Answers
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.tactics import Area, Manner, Tactics
from tracker.engine.state import placing
from tracker.engine.state.fight import Fight, Pair
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.words import listed
from tracker.engine.steps.edits import sheet_fields
from tracker.engine.steps.log import Entry
from tracker.errors import Refusal
from tracker.forecast import crowd, staging
from tracker.forecast.aiming import Orders
from tracker.forecast.packing import pack
from tracker.forecast.playing import Playout, Replay, Run, standing
from tracker.forecast.results import Result, Tally
from tracker.forecast.trials import Findings
from tracker.forecast.workers import BATCH, Workers

USUAL_RUNS = 1000
MOST_RUNS = 1_000_000

_MOST_KEPT = 500  # batches of runs
_MOST_SKIPPED = 0.05  # the share of runs in which a step may be skipped for want of a number


class Incomplete(Refusal):
    """Sheets lack numbers without which a forecast would be a guess."""

    def __init__(self, fight: Fight, missing: Sequence[Missing]) -> None:
        self.missing = tuple(missing)
        labels: dict[str, list[str]] = {}
        for each in missing:
            labels.setdefault(fight.name_of(each.who), []).append(each.field.label)
        alike: dict[str, list[str]] = {}
        for name, lacks in labels.items():
            alike.setdefault(listed(lacks), []).append(name)
        sentences = [
            f"{listed(names)} {'lacks' if len(names) == 1 else 'lack'} {what}." for what, names in alike.items()
        ]
        super().__init__(f"No forecast yet. {' '.join(sentences)} Fill in the sheets, or mark those fighters absent.")


class Forecast:
    """The fight that it is given is never changed. Raises `Incomplete` rather than leave a fighter out.

    `distance` stands for every distance between the sides that the fight does not know. With `focused`, the party
    turns on one foe at a time.
    """

    def __init__(
        self, game: Game, fight: Fight, seed: int, distance: float | None = None, focused: bool = False
    ) -> None:
        self.orders = Orders(focused=focused)
        self._findings: dict[str, Findings] | None = None
        self._kept: list[list[Run]] = []  # the first runs, which each what-if is compared with again
        self.game, self.seed, self.tactics = game, seed, rules.manifest(game.id).tactics()
        if not all(standing(fight)):
            raise Refusal("A forecast needs someone still fighting on each side: the party and the foes.")
        self._placed = fight
        fight = placing.as_distances(fight) if fight.spots else fight
        fight = fight if distance is None else _set_apart(fight, distance)
        # Those who are down may come round, or die.
        present = [each for each in fight.in_order() if each.status in ("fighting", "down") and each.side != "neutral"]
        lacking = {each.id: lacks for each in present if (lacks := self._lacks(fight, each))}
        if needed := [each for key, lacks in lacking.items() if fight.fighters[key].fighting for each in lacks]:
            raise Incomplete(fight, needed)
        at_risk = (each for each in present if each.id not in lacking and (each.fighting or each.side != "foes"))
        # By when their kind joined, so that a what-if lists its newcomers beside the others.
        kinds = list(dict.fromkeys(each.kind for each in fight.fighters.values()))
        self._fighters = sorted(
            at_risk, key=lambda each: (each.side == "foes", kinds.index(each.kind), len(each.id), each.id)
        )
        fighters = {
            key: each.replace(status="absent") if key in lacking else self.tactics.enlist(fight, each)
            for key, each in fight.fighters.items()
        }
        scene = GameScene(game, fight.replace(fighters=fighters, ended=None), Answers())
        game.clock.tidy(scene)  # as after any change: enlisting may have moved someone's next second
        self.fight = scene.fight
        self.range_unknown = range_unknown(self.tactics, self.fight)

    def _lacks(self, fight: Fight, who: Fighter) -> list[Missing]:
        health = [Missing(who.id, sheet_fields.full_health(self.game))] if who.max_health is None else []
        return health + self.tactics.lacks(fight, who)

    def results(self, runs: int, workers: Workers, wanted: Callable[[], bool] = lambda: True) -> Iterator[Result]:
        """The result so far, each time that more runs are in.

        While many runs skip a step for want of a number, there is no result, and in the end it raises `Incomplete`.
        """
        yield from (result for _, result in self.progress(runs, workers, wanted) if result)

    def progress(
        self, runs: int, workers: Workers, wanted: Callable[[], bool]
    ) -> Iterator[tuple[list[Run], Result | None]]:
        """Each batch of runs, with the result so far if there is one."""
        if not 1 <= runs <= MOST_RUNS:
            raise Refusal(f"A forecast takes 1 to {MOST_RUNS:,} runs, not {runs:,}.")
        if (findings := self.hold_trials(workers, wanted)) is None:
            return
        tally = Tally(self._fighters)
        for batch in self._batches(runs, workers, wanted):
            for run in batch:
                tally.add(run)
            result = tally.result(findings)
            common = [each for each, count in result.gaps if count > _MOST_SKIPPED * result.runs]
            if common and (result.runs == runs or result.is_close_enough):
                raise Incomplete(self.fight, common)
            yield batch, None if common else result

    def _batches(self, runs: int, workers: Workers, wanted: Callable[[], bool]) -> Iterator[list[Run]]:
        kept = [batch for batch in self._kept if batch[-1].number < runs]
        yield from kept
        for batch in workers.play(pack(self.fight), self.seed, self.orders, range(sum(map(len, kept)), runs), wanted):
            if len(self._kept) == len(kept) < _MOST_KEPT and len(batch) == BATCH:
                self._kept = kept = [*kept, batch]
            yield batch

    def hold_trials(self, workers: Workers, wanted: Callable[[], bool] = lambda: True) -> dict[str, Findings] | None:
        """Once, before the first run. None if the forecast is no longer wanted."""
        if self._findings is not None:
            return self._findings
        kinds = staging.alike(self.game, self.tactics, self.fight)
        placed = crowd.as_placed(self.game, self.tactics, self._placed, _areas(kinds))
        trials = [staging.trial_of(self.game, self.tactics, self.fight, placed, each) for each in kinds]
        if (held := workers.hold(list(filter(None, trials)), wanted)) is None:
            return None
        findings: dict[str, Findings] = {}
        for copies, trial in zip(kinds, trials, strict=True):
            found = held[trial] if trial else Findings(manners=copies.manners)
            # Those with a reason come first: at the end of the list, it would seem to be the reason for all.
            found = replace(found, unusable=(*found.unusable, *copies.unusable))
            findings |= dict.fromkeys((each.id for each in copies.fighters), found)
        preferred = {key: each.preferred for key, each in findings.items() if each.preferred}
        manners = {key: each.manners for key, each in findings.items()}
        self.orders = replace(self.orders, preferred=preferred, manners=manners, crowd=placed)
        self._findings = findings
        return findings

    def play(self, number: int) -> Run:
        """One run in this process, as a worker would play it."""
        return Playout(self.game, self.fight, self.seed, number, self.orders).play()

    def replay(self, number: int) -> tuple[Run, list[Entry]]:
        playout = Replay(self.game, self.fight, self.seed, number, self.orders)
        return playout.play(), playout.log


def _areas(kinds: list[staging.Copies]) -> Iterator[tuple[str, str, Area | Manner]]:
    """Each fighter's weapons and spells that catch several, by name."""
    for copies in kinds:
        for who in copies.fighters:
            yield from ((who.id, each.weapon, each) for each in copies.manners if each.area)
            yield from ((who.id, each.name, each.area) for each in copies.choices if each.area)


def unmeasured(fight: Fight) -> list[Pair]:
    """Each two opponents of whom nobody has said how far apart they are."""
    known, fighting = {(each.a, each.b): each for each in fight.pairs}, [f for f in fight.in_order() if f.fighting]
    opposed = ((one.id, other.id) for one in fighting for other in fighting if one.id < other.id and one.opposes(other))
    pairs = (known.get((a, b)) or Pair(a=a, b=b) for a, b in opposed)
    unknown = (pair for pair in pairs if pair.distance is None and not (pair.engaged or pair.band))
    return [pair for pair in unknown if not fight.placed(pair.a, pair.b)]


def range_unknown(tactics: Tactics, fight: Fight) -> bool:
    """Whether anyone would shoot from a distance that nobody has given."""
    apart = {key for pair in unmeasured(fight) for key in (pair.a, pair.b)}
    return any(tactics.minds_distance(fight, fight.fighters[key]) for key in apart)


def _set_apart(fight: Fight, distance: float) -> Fight:
    measured = {(pair.a, pair.b): pair.replace(distance=distance, stale=False) for pair in unmeasured(fight)}
    return fight.replace(pairs=tuple(({(pair.a, pair.b): pair for pair in fight.pairs} | measured).values()))
