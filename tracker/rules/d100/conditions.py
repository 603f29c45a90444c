"""Declaring and giving conditions, in the ways that both games share."""

from typing import Any

from tracker.engine.ruleset.scene import ConditionRule, Scene
from tracker.engine.ruleset.views import Tone
from tracker.engine.state.fighter import Fighter, S


def passing(name: str, effect: str, tone: Tone, ends_with_fight: bool = True, **hooks: Any) -> ConditionRule:
    """A brief condition that only an action gives, such as Aiming. It is not in the GM's list and shows no timer."""
    return ConditionRule(name, effect, tone, listed=False, shows_timer=False, ends_with_fight=ends_with_fight, **hooks)


def warn_of_spoilt_aim(scene: Scene[S], who: Fighter[S]) -> None:
    scene.warn(f"This spoils {who.name}’s aim.")


def prolong(scene: Scene[S], who: Fighter[S], name: str, rounds: int) -> None:
    """Give a condition for so many rounds, never shortening one that is already there."""
    old = scene.now(who).condition(name)
    if not old or (old.timer and old.timer.left < rounds):
        scene.give(who, name, timer=scene.timer("end", who, rounds))
