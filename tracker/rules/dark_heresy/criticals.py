"""Critical effects. The GM reads the book's table and ticks what followed."""

from tracker.engine.actions import Action, flag_input, number_input
from tracker.engine.words import counted, listed
from tracker.errors import Refusal
from tracker.rules.dark_heresy import burning, fatigue, names, wounds
from tracker.rules.dark_heresy.sheet import Scene, Use


def _critical_effect(scene: Scene, use: Use) -> None:
    if not use.due:
        raise Refusal(f"No critical effect is due from {use.actor.name}.")
    who, followed, told = use.actor, [], len(scene.story)
    if rounds := use.number("stunned"):
        scene.give(who, names.STUNNED, timer=scene.timer("end", who, rounds))
        followed.append(f"stunned for {counted(rounds, 'round')}")
    if use.flag("prone"):
        scene.give(who, names.PRONE)
        followed.append("prone")
    if levels := use.number("fatigue"):
        fatigue.gain(scene, who, levels)
        followed.append(f"{levels} fatigue")
    if use.flag("burning"):
        burning.ignite(scene, who, None)
    if use.flag("dead"):
        wounds.drop(scene, who, dead=True)
    scene.story.insert(told, f"{who.name}, {use.due.label}" + (f": {listed(followed)}." if followed else "."))


ACTIONS = (
    Action(
        names.CRITICAL_EFFECT,
        "",
        "Look this up in your rulebook’s critical tables, and tick what follows.",
        _critical_effect,
        (
            number_input("fatigue", "Fatigue", bounds=(0, 99)),
            number_input("stunned", "Rounds stunned", bounds=(0, 99)),
            flag_input("prone", "Prone"),
            flag_input("burning", "Burning"),
            flag_input("dead", "Dead"),
        ),
    ),
)
