"""Every action, in the order that the panel shows them, and the few too small for a file of their own."""

from functools import partial

from tracker.engine.actions import Action
from tracker.engine.forms import Input, Pick
from tracker.rules.dark_heresy import attacks, burning, criticals, fate, movement, names, testing, turn, weapons
from tracker.rules.dark_heresy.sheet import CHARACTERISTICS, Scene, Sheet, Use


def _aim(scene: Scene, use: Use, condition: str) -> None:
    turn.lose_aim(scene, use.actor)
    scene.give(use.actor, condition)
    scene.say(f"{use.actor.name} takes {'careful ' * (condition == names.FULL_AIM)}aim.")


def _ready(scene: Scene, use: Use) -> None:
    scene.say(f"{use.actor.name} readies something.")


def _test_input(use: Use) -> Input:
    skills = dict.fromkeys(skill.name for skill in use.actor.sheet.skills if skill.name not in CHARACTERISTICS)
    options = (*(Pick(short, long) for short, long in CHARACTERISTICS.items()), *(Pick(name, name) for name in skills))
    return Input("test", "Test", "choice", "WP", options)


def _test(scene: Scene, use: Use) -> None:
    who, name = use.actor, use.text("test")
    if short := next((each for each in CHARACTERISTICS if each == name), None):
        name, against = CHARACTERISTICS[short], testing.target(use.fight, who, short)
    else:
        against = testing.skill_target(use.fight, who, name, "Ag")
    result = testing.test(scene, "test", who, name, against)
    scene.title = f"{who.name} tests {name}"
    scene.say(f"{who.name} tests {name}. {result.verdict()}")


ACTIONS: tuple[Action[Sheet], ...] = (
    *attacks.ACTIONS,
    turn.action(
        "Aim",
        turn.Cost(turn.HALF),
        "+10 if your next action is an attack. Reacting or moving loses it.",
        partial(_aim, condition=names.AIMING),
        common=True,
        instant=True,
    ),
    turn.action(
        "Full Aim",
        turn.Cost(turn.FULL),
        "+20 if your next action is an attack. Reacting or moving loses it.",
        partial(_aim, condition=names.FULL_AIM),
        common=True,
        instant=True,
    ),
    *movement.ACTIONS,
    turn.action("Ready", turn.Cost(turn.HALF), "Draw, stow or handle something.", _ready, instant=True),
    *weapons.ACTIONS,
    *burning.ACTIONS,
    *criticals.ACTIONS,
    Action("Test", "Free", "Roll against a characteristic or a skill.", _test, (_test_input,)),
    *fate.ACTIONS,
)
