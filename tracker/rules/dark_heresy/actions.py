"""Every action, in the order that the panel shows them, and the plain test."""

from tracker.engine.actions import Action
from tracker.engine.forms import Input, Pick
from tracker.rules.dark_heresy import (
    afflictions,
    attack_actions,
    burning,
    chase,
    cover,
    criticals,
    fate,
    grapple,
    movement,
    stalking,
    stances,
    suppression,
    testing,
    weapons,
)
from tracker.rules.dark_heresy.sheet import CHARACTERISTICS, Scene, Sheet, Use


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
    *attack_actions.PLAIN,
    *stances.AIMS,
    *movement.ACTIONS,
    *attack_actions.SPECIAL,
    *suppression.ACTIONS,
    *grapple.ACTIONS,
    *stances.ACTIONS,
    *weapons.ACTIONS,
    *burning.ACTIONS,
    *afflictions.ACTIONS,
    *criticals.ACTIONS,
    *cover.ACTIONS,
    Action("Test", "Free", "Roll against a characteristic or a skill.", _test, (_test_input,)),
    *fate.ACTIONS,
    *chase.ACTIONS,
    *stalking.ACTIONS,
)
