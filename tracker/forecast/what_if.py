"""Two versions of a fight, played on the same seeds, and the same fight against more or fewer of one foe."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import sqrt

from tracker.engine.commands import Add, Command, Remove
from tracker.engine.game import Game, GameScene
from tracker.engine.rolls.answers import Answers
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.steps.resolve import require_done, resolve
from tracker.forecast.forecast import Forecast
from tracker.forecast.results import Result, Z
from tracker.forecast.workers import Workers

_MOST_COUNTS = 8
_LARGER_COUNTS = (6, 8, 12, 16, 24, 32)


@dataclass(frozen=True, slots=True)
class Comparison:
    as_it_is: Result
    what_if: Result
    gained: int  # the runs that the party wins only with the change
    lost: int  # and those that it wins only without

    @property
    def difference(self) -> float:
        """In the party's chance of winning."""
        return (self.gained - self.lost) / self.as_it_is.runs

    @property
    def margin(self) -> float:
        """Agresti and Min's, for paired runs. It is 0 only where nothing at all came out differently."""
        if self.as_it_is == self.what_if and not (self.gained or self.lost):
            return 0
        gained, lost, runs = self.gained + 0.5, self.lost + 0.5, self.as_it_is.runs + 2
        return Z * sqrt(gained + lost - (gained - lost) ** 2 / runs) / runs


def compare(
    as_it_is: Forecast, what_if: Forecast, runs: int, workers: Workers, wanted: Callable[[], bool] = lambda: True
) -> Iterator[Comparison]:
    """The comparison so far, each time that more runs are in."""
    gained = lost = 0
    both = zip(as_it_is.progress(runs, workers, wanted), what_if.progress(runs, workers, wanted), strict=False)
    for (old_runs, old), (new_runs, new) in both:
        wins = [(one.ending == "party", other.ending == "party") for one, other in zip(old_runs, new_runs, strict=True)]
        gained, lost = gained + wins.count((False, True)), lost + wins.count((True, False))
        if old and new:
            yield Comparison(old, new, gained, lost)


def changed(game: Game, fight: Fight, commands: Iterable[Command]) -> Fight:
    after = fight
    for command in commands:
        after = require_done(after, resolve(game, after, command, Answers(seed=fight.seed, rolls="all"))).fight
    return with_newcomers_placed(game, fight, after)


def with_newcomers_placed(game: Game, before: Fight, after: Fight) -> Fight:
    """A newcomer starts as far from each opponent as one of their kind does, or else as one of their side."""
    scene, old = GameScene(game, after, Answers()), [each for each in before.in_order() if each.fighting]
    for newcomer in (each for each in after.in_order() if each.id not in before.fighters):
        allies = [each for each in old if each.side == newcomer.side]
        like = next((each for each in allies if each.kind == newcomer.kind), next(iter(allies), None))
        for other in (each for each in old if each.opposes(newcomer) and each.id in after.fighters):
            if like and after.pair(newcomer.id, other.id).distance is None:
                pair = before.pair(like.id, other.id)
                scene.change_pair(newcomer, other, distance=pair.distance, band=pair.band)
    return scene.fight


def foes_by_kind(fight: Fight) -> dict[str, list[Fighter]]:
    kinds: dict[str, list[Fighter]] = {}
    for fighter in fight.in_order():
        if fighter.side == "foes" and fighter.fighting:
            kinds.setdefault(fighter.kind, []).append(fighter)
    return kinds


def recounted(copies: list[Fighter], count: int) -> list[Command]:
    """What makes so many of them. The last are the first to go."""
    if count > len(copies):
        return [Add(name=copies[0].kind, like=copies[0].id, side="foes", count=count - len(copies))]
    return [Remove(who=tuple(each.id for each in copies[count:]))] if count < len(copies) else []


def counts_to_try(present: int) -> list[int]:
    """From one to about twice as many as there are, with the present number among them."""
    most = max(2 * present, 4)
    step = -(-most // _MOST_COUNTS)
    return sorted({1, *range(present, 0, -step), *range(present, most + 1, step)})


def larger_count(tried: int) -> int | None:
    """The next number to try while the party still wins, about half as many again. None past the largest."""
    return next((each for each in _LARGER_COUNTS if each >= 1.25 * tried), None)
