"""A small rounded label, which may do something when clicked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tracker.engine import timers
from tracker.engine.fight import Fight
from tracker.engine.fighter import Condition, Fighter
from tracker.engine.game import Game
from tracker.engine.views import Tone


@dataclass(frozen=True, slots=True)
class Chip:
    text: str
    tone: Tone = "plain"
    tip: str = ""
    struck: bool = False
    key: str = ""  # what `click` acts on, so that two chips that look alike are not taken for the same
    click: Callable[[], object] | None = field(default=None, compare=False)


Piece = Chip | str


def condition_chip(game: Game, fight: Fight, bearer: Fighter, condition: Condition) -> Chip:
    rule = game.condition(condition.name)
    words = [timers.label(game, condition) + "?" * condition.stale]
    words += [fight.name_of(condition.against)] if condition.against else []
    words += [condition.note] if condition.note else []
    words += [timers.remaining(fight, bearer, condition.timer)] if condition.timer and rule.shows_timer else []
    lines = [effect_of(game, condition)]
    lines += [f"From {fight.name_of(condition.source)}."] if condition.source not in (None, bearer.id) else []
    lines += [f"Lasts {timers.ending(fight, bearer, condition.timer)}." if condition.timer else "Lasts until cleared."]
    lines += [f"{bearer.name} has moved since this was set."] if condition.stale else []
    return Chip(" · ".join(words), rule.tone, "\n".join(lines))


def effect_of(game: Game, condition: Condition) -> str:
    effects = [game.condition(condition.name).effect, f"Loses {condition.harm} each turn" if condition.harm else ""]
    return ". ".join(filter(None, effects)) + "." if any(effects) else "A reminder, with no automatic effect."
