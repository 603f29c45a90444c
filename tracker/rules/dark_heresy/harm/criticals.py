"""Critical effects. The GM reads the book's table and ticks what followed."""

from collections.abc import Iterator

from tracker.engine.rolls.forms import Pick, picks
from tracker.engine.ruleset.actions import Action, Input
from tracker.engine.ruleset.inputs import flag_input, number_input
from tracker.engine.state.words import counted, listed
from tracker.rules.dark_heresy.character import names
from tracker.rules.dark_heresy.character.sheet import CHARACTERISTICS, ActionContext, Characteristic, Scene
from tracker.rules.dark_heresy.harm import afflictions, burning, fatigue, wounds

_NONE = Pick("none", "None")
_LIMBS = (_NONE, *picks("right arm", "left arm", "right leg", "left leg", "hand", "foot", "eye"))
_TICKS = {"prone": names.PRONE, "blood loss": names.BLOOD_LOSS}


def _critical_effect(scene: Scene, context: ActionContext) -> None:
    who, due, effects = context.actor, context.owed("critical effect"), listed(_in_words(context))
    scene.say(f"{who.name} suffers {due.label}{f': {effects}' if effects else ''}.")
    if rounds := context.number("stunned"):
        afflictions.stun(scene, who, rounds)
    for tick, condition in _TICKS.items():
        if context.flag(tick):
            scene.give(who, condition)
    _maim(scene, context)
    if levels := context.number("fatigue"):
        fatigue.gain(scene, who, levels)
    if context.flag("burning"):
        burning.ignite(scene, who, None)
    if context.flag("dead"):
        wounds.drop(scene, who, dead=True)


def _in_words(context: ActionContext) -> Iterator[str]:
    """What was ticked. Burning and death are left out, since they have sentences of their own."""
    if rounds := context.number("stunned"):
        yield f"stunned for {counted(rounds, 'round')}"
    yield from (tick for tick in _TICKS if context.flag(tick))
    if (limb := context.text("limb")) != _NONE.id:
        yield f"{limb} lost"
    if (lowered := _lowered(context)) and (points := context.number("points")):
        yield f"{CHARACTERISTICS[lowered]} −{points}"
    if levels := context.number("fatigue"):
        yield f"{levels} fatigue"


def _maim(scene: Scene, context: ActionContext) -> None:
    who = context.actor
    if (limb := context.text("limb")) != _NONE.id:
        earlier = who.condition(names.LOST_LIMB)
        lost = dict.fromkeys([*(earlier.note.split(", ") if earlier and earlier.note else []), limb])
        scene.give(who, names.LOST_LIMB, note=", ".join(lost)[-100:])
    lowered, points = _lowered(context), context.number("points")
    if lowered and points and (score := who.sheet.stats.get(lowered)) is not None:
        scene.change_sheet(who, stats={**who.sheet.stats, lowered: max(score - points, 0)})


def _lowered(context: ActionContext) -> Characteristic | None:
    return next((each for each in CHARACTERISTICS if each == context.text("characteristic")), None)


ACTIONS = (
    Action(
        names.CRITICAL_EFFECT,
        "",
        "Look this up in your rulebook’s critical tables, and tick what follows.",
        _critical_effect,
        (
            number_input("fatigue", "Fatigue", bounds=(0, 99)),
            number_input("stunned", "Rounds stunned", bounds=(0, 99)),
            Input("limb", "Loses", "choice", _NONE.id, _LIMBS),
            Input("characteristic", "Lowers", "choice", _NONE.id, (_NONE, *picks(*CHARACTERISTICS))),
            Input("points", "Points lost", "number", shown=lambda context: bool(_lowered(context)), bounds=(0, 200)),
            flag_input("prone", "Prone"),
            flag_input("blood loss", "Blood loss"),
            flag_input("burning", "Burning"),
            flag_input("dead", "Dead"),
        ),
    ),
)
