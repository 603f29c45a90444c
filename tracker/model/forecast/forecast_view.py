"""A forecast's results, as its charts show them."""

from dataclasses import dataclass

from tracker.forecast import wording
from tracker.forecast.results import Result

_MOST_COLUMNS = 24


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    side: str  # names its colour
    share: float
    figures: tuple[str, ...]
    solid: float  # the part of the share that is drawn in full colour
    margin: float = 0
    note: str = ""  # under the bar


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    share: float


@dataclass(frozen=True, slots=True)
class Charts:
    endings: tuple[Bar, ...] = ()
    risks: tuple[Bar, ...] = ()
    length: str = ""
    lengths: tuple[Column, ...] = ()


@dataclass(frozen=True, slots=True)
class ForecastView:
    status: str
    progress: float
    running: bool
    warnings: tuple[str, ...]
    sentence: str = ""
    as_it_is: Charts | None = None
    what_if: Charts | None = None
    wins_by_count: tuple[Bar, ...] = ()
    losses_by_count: tuple[Bar, ...] = ()


def charts(result: Result, length: str) -> Charts:
    return Charts(_endings(result), _risks(result), length, _columns(result))


def _endings(result: Result) -> tuple[Bar, ...]:
    return tuple(
        Bar(wording.ENDINGS[each], side, share, (wording.share_line(result, each),), share, result.margin(each))
        for each, share in result.endings.items()
        if (side := each if each in ("party", "foes") else "neutral") != "neutral" or share
    )


def _risks(result: Result) -> tuple[Bar, ...]:
    """Copies share one note, under the last of them."""
    bars = []
    for risk, following in zip(result.risks, (*result.risks[1:], None), strict=True):
        note = "" if following and following.findings is risk.findings else wording.uses_line(risk)
        figures = (wording.percent(risk.down), wording.percent(risk.dead))
        bars.append(Bar(risk.name, risk.side, risk.down, figures, risk.dead, note=note))
    return tuple(bars)


def _columns(result: Result) -> tuple[Column, ...]:
    """The last column also takes the longest one in a hundred, which would otherwise squeeze the rest."""
    last = result.length(0.99)
    step = next(each for each in (1, 2, 5, 10, 20, 50, 100, last) if each * _MOST_COLUMNS >= last)
    counts = [0] * -(-last // step)
    for length, runs in result.lengths.items():
        counts[(min(length, last) - 1) // step] += runs
    return tuple(Column(str((index + 1) * step), runs / result.runs) for index, runs in enumerate(counts))


def by_count(kind: str, present: int, results: dict[int, Result]) -> tuple[tuple[Bar, ...], tuple[Bar, ...]]:
    """The party's chance of winning against each number of a foe, and of losing someone; pale if Fate saves them."""
    wins, losses = [], []
    for count, result in results.items():
        label = f"{count} × {kind}" + (", as now" if count == present else "")
        share, loss = result.endings["party"], result.or_spends_fate
        wins.append(Bar(label, "party", share, (wording.share_line(result, "party"),), share, result.margin("party")))
        losses.append(Bar(label, "foes", loss, (wording.percent(loss),), result.loses_someone))
    return tuple(wins), tuple(losses)


def too_many(results: dict[int, Result]) -> int | None:
    """The first number of a foe that the party is less likely to beat than not."""
    return next((count for count, result in results.items() if result.endings["party"] < 0.5), None)


def count_sentence(kind: str, results: dict[int, Result]) -> str:
    if (count := too_many(results)) is None:
        return f"The party is still likely to win against {max(results)} × {kind}."
    return f"The party is more likely to lose than to win against {count} × {kind}."
