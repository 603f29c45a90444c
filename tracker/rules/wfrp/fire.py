"""Standing in a fire, and being on fire."""

from tracker.engine.actions import Action
from tracker.engine.forms import Input
from tracker.engine.sums import Part
from tracker.engine.values import LARGEST_NUMBER
from tracker.rules.d100.dice import D10
from tracker.rules.wfrp import criticals, damage, testing, wounds
from tracker.rules.wfrp.names import BURNING, IN_FLAMES
from tracker.rules.wfrp.sheet import Fighter, Scene, Use


def another_round(scene: Scene, who: Fighter) -> None:
    scene.change_sheet(who, rounds_in_flames=who.sheet.rounds_in_flames + 1)
    scene.fall_due(who, IN_FLAMES, damage=who.level(IN_FLAMES), lingers=who.sheet.rounds_in_flames > 0)


def gets_clear(scene: Scene, who: Fighter) -> None:
    scene.change_sheet(who, rounds_in_flames=0)


def _scorch(scene: Scene, use: Use) -> None:
    who = use.actor
    raw = damage.roll(scene, damage.Source(who, (Part("Fire", use.number("damage") or 0),)), "Fire")
    wounds.land(scene, who, wounds.Blow(raw, "body"), opening=f"The flames scorch {who.name}")
    may_catch = use.flag("lingers") and not who.has(BURNING) and scene.now(who).status != "dead"
    if may_catch and not testing.plain(scene, "ignite", who, "Ag").passed:
        scene.give(who, BURNING)
        scene.say(f"{who.name} catches fire.")


def _burn(scene: Scene, use: Use) -> None:
    who = use.actor
    roll = scene.roll("damage", who, "Burning", D10)
    roll.explain("Ignores Toughness and armour.")
    scene.say(f"{who.name} burns: {roll.number} damage.")
    if excess := wounds.lose(scene, who, roll.number):
        criticals.strike(scene, who, who, excess, "body")


ACTIONS = (
    Action(
        IN_FLAMES,
        "",
        "A hit each round in the fire. From the second round, Agility or catch fire.",
        _scorch,
        (
            lambda _: Input("damage", "The fire’s Damage", "number", 1, bounds=(0, LARGEST_NUMBER)),
            lambda _: Input("lingers", "Was in it last round", "flag", False),
        ),
    ),
    Action(BURNING, "", "1d10 Wounds each round, until the condition is cleared.", _burn),
)
