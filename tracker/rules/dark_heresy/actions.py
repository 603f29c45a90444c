"""Every action, in the order that the panel shows them, and the plain test."""

from tracker.engine.actions import Action
from tracker.engine.forms import Input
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
from tracker.rules.dark_heresy.sheet import Scene, Sheet, Use


def _test_input(use: Use) -> Input:
    return Input("test", "Test", "choice", "WP", testing.tests(use.actor))


def _test(scene: Scene, use: Use) -> None:
    who = use.actor
    name, against = testing.named(use.fight, who, use.text("test"))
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
