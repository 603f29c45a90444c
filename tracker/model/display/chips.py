"""A small rounded label, which may do something when clicked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tracker.engine.game import Game
from tracker.engine.ruleset.views import Tone
from tracker.engine.state.fight import Due, Fight
from tracker.engine.state.fighter import Condition, Fighter
from tracker.engine.state.homebrew import CustomCondition
from tracker.engine.state.words import capitalised, signed
from tracker.engine.time import timers
from tracker.model.display import effect_words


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
    most = rule.threshold(fight, bearer) if rule.threshold else None
    against_threshold = f" of {'?' if most is None else most}" if rule.threshold else ""
    words = [rule.at_level(condition.level) + against_threshold + ("?" if condition.stale else "")]
    words += [fight.name_of(condition.against)] if condition.against else []
    words += [condition.note] if condition.note else []
    words += [timers.remaining(condition.timer)] if condition.timer and rule.shows_timer else []
    lines = [effect_of(game, fight, bearer, condition)]
    lines += [f"From {fight.name_of(condition.source)}."] if condition.source not in (None, bearer.id) else []
    lines += [f"Lasts {timers.ending(fight, bearer, condition.timer)}." if condition.timer else "Lasts until cleared."]
    lines += [f"{bearer.name} has moved since this was set."] if condition.stale else []
    at_the_brink = most is not None and condition.level >= most
    return Chip(" · ".join(words), "bad" if at_the_brink else rule.tone, "\n".join(lines))


def describe(game: Game, custom: CustomCondition) -> str:
    turn = f"every {custom.every} s" if game.clock.has_timeline else "each turn"
    words = [f"{test} {signed(value)}" for test, value in custom.modifiers]
    words += [f"{'heals' if custom.heals else 'loses'} {custom.each_turn} {turn}"] if custom.each_turn else []
    at = f" {signed(custom.ends_modifier)}" if custom.ends_modifier else ""
    words += [f"ends on {custom.ends_on}{at}"] if custom.ends_on else []
    words += [effect_words.sentence(game, each) for each in custom.effects]
    return capitalised("; ".join(words))


def effect_of(game: Game, fight: Fight, bearer: Fighter, condition: Condition) -> str:
    custom = fight.homebrew.condition(condition.name)
    effects = [
        *([describe(game, custom)] if custom else _by_the_rules(game, fight, bearer, condition.name)),
        f"Loses {condition.harm} each turn" if condition.harm else "",
    ]
    return ". ".join(filter(None, effects)) + "." if any(effects) else "A reminder, with no automatic effect."


def _by_the_rules(game: Game, fight: Fight, bearer: Fighter, name: str) -> list[str]:
    """What one of the game's conditions does to this bearer, whose abilities may change its numbers."""
    rule = game.condition(name)
    if rule.effect_on:
        return [rule.effect_on(fight, bearer)]
    exceptions = game.abilities.overriding(fight, bearer, rule.id)
    return [rule.effect, *(f"But {each.name} {effect_words.sentence(game, each.effect)}" for each in exceptions)]


def quiet_badge(game: Game, fight: Fight, due: Due) -> str:
    """What stands for something due that cannot be worked out yet, so that a GM who gives only names is not nagged."""
    if fight.fighters[due.owner].max_health is not None:
        return ""
    return next((each.quiet_badge for each in game.actions if each.id == due.action), "")
