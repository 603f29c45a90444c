"""Psychic Phenomena and Perils of the Warp. The tables are the GM's own."""

from dataclasses import replace

from tracker.engine.homebrew import own_effects
from tracker.engine.homebrew.support import Chart
from tracker.engine.rolls.sums import Part, Sum
from tracker.rules.d100.dice import D100
from tracker.rules.dark_heresy.character.sheet import Fighter, PsykerClass, Scene
from tracker.rules.dark_heresy.psychic import psyker
from tracker.rules.dark_heresy.rolls.checks import Result

_PHENOMENA, _PERILS = "Psychic Phenomena", "Perils of the Warp"
_PERILS_FROM = 75
_UNPUSHED: dict[PsykerClass, int] = {"bound": 0, "unbound": 10, "daemonic": 10}
_FOR_EACH_POINT_PUSHED: dict[PsykerClass, int] = {"bound": 0, "unbound": 5, "daemonic": 10}
_FOR_EACH_FURTHER_POWER = 10

CHARTS = (
    Chart(_PHENOMENA, tuple((low, min(low + 4, _PERILS_FROM - 1)) for low in range(1, _PERILS_FROM, 5))),
    Chart(_PERILS, tuple((low, low + 4) for low in range(1, 100, 5))),
)


def is_double(scene: Scene, who: Fighter, focus: Result) -> bool:
    """100 is a double. A player who called only the verdict is asked."""
    if focus.roll is None:
        return scene.confirm("double", who, "Rolled a double", False)
    return focus.roll % 11 == 0 or focus.roll == 100


def follow(scene: Scene, who: Fighter, double: bool, push: int, sustained: int) -> None:
    """After a Focus Power test, passed or failed. `sustained` counts the powers that were being kept up before it."""
    if scene.for_odds or not (double or push):
        return
    kind = psyker.need_class(scene, who)
    if push and double and kind == "bound":
        return
    parts = (
        Part("Push", _FOR_EACH_POINT_PUSHED[kind] * push, wording=f"{kind.title()}, pushing {push}")
        if push
        else Part("Class", _UNPUSHED[kind], wording=kind.title()),
        Part("Sustaining", _FOR_EACH_FURTHER_POWER * max(sustained - 1, 0), wording=f"Sustaining {sustained}"),
    )
    # On top, because a player calls the die and not the total.
    adds = scene.tune("phenomena", Sum(tuple(replace(part, on_top=True) for part in parts if part.value)))
    roll = scene.roll("phenomena", who, "Phenomena", D100, adds=adds)
    if roll.number < _PERILS_FROM:
        scene.report("other", who, what="phenomena")
        roll.explain(_look_up(scene, who, _PHENOMENA, roll.number))
        return
    roll.explain(f"{_PERILS_FROM} or more: {_PERILS}.")
    scene.say(f"{_PHENOMENA} {roll.number} brings {_PERILS}.")
    scene.report("other", who, what="perils")
    perils = scene.roll("perils", who, "Perils", D100, adds=scene.tune("perils", Sum(())))
    perils.explain(_look_up(scene, who, _PERILS, perils.number))


def _look_up(scene: Scene, who: Fighter, table: str, number: int) -> str:
    """Apply the GM's entry. Without one, return what the draft tells them to do."""
    if own_effects.look_up(scene, scene.now(who), table, number):
        return ""
    scene.say(f"{table} {number}, for the GM to apply.")
    return f"Look up {number} in your {table} table."
