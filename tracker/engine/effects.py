"""Health and conditions as the GM sets them directly."""

from tracker.engine import timers
from tracker.engine.commands import Clear, Give, Harm, Heal, Hit, SetHealth
from tracker.engine.fighter import Fighter, Timer
from tracker.engine.game import ConditionRule
from tracker.engine.roster import briefly, names
from tracker.engine.scene import Scene
from tracker.engine.sums import Part, Sum
from tracker.engine.values import LARGEST_NUMBER
from tracker.errors import Refusal


def _amount(scene: Scene, fighter: Fighter, label: str, amount: int) -> int:
    """Put as a figure, so that the step can be corrected later like any other."""
    return scene.figure("amount", fighter, label, Sum((Part("Typed", amount, "base"),), least=0), manner="row")


def harm(scene: Scene, command: Harm) -> None:
    fighters = scene.fight.find(*command.who)
    for fighter in fighters:
        with scene.within(fighter.id):
            amount = _amount(scene, fighter, "Damage", command.amount)
            scene.say(f"{fighter.name} takes {amount} damage.")
            scene.game.harm(scene, scene.now(fighter), amount)
    scene.title = f"{briefly(fighters)} −{command.amount}"


def heal(scene: Scene, command: Heal) -> None:
    fighters = scene.fight.find(*command.who)
    for fighter in fighters:
        with scene.within(fighter.id):
            amount = _amount(scene, fighter, "Healing", command.amount)
            scene.say(f"{fighter.name} heals {min(amount, scene.game.total_harm(fighter))}.")
            scene.game.heal(scene, scene.now(fighter), amount)
    scene.title = f"{briefly(fighters)} +{command.amount}"


def set_health(scene: Scene, command: SetHealth) -> None:
    fighters = scene.fight.find(*command.who)
    for fighter in fighters:
        scene.say(f"{fighter.name} is set to {command.value} {scene.game.health_word}.")
        if fighter.max_health is None or command.value > fighter.max_health:
            # The GM has just told us more about the maximum than we knew.
            known = command.value + (fighter.damage if fighter.max_health is None else 0)
            fighter = scene.change(fighter, max_health=min(max(known, 1), LARGEST_NUMBER))
        _move_health(scene, fighter, command.value)
    scene.title = f"{briefly(fighters)} ={command.value}"


def _move_health(scene: Scene, fighter: Fighter, value: int) -> None:
    assert fighter.health is not None and fighter.max_health is not None
    with scene.within(fighter.id):
        if value < fighter.health:
            scene.game.harm(scene, fighter, fighter.health - value)
        elif value > fighter.health:
            scene.game.heal(scene, fighter, scene.game.total_harm(fighter) - (fighter.max_health - value))


def hit(scene: Scene, command: Hit) -> None:
    fighters = scene.fight.find(*command.who)
    for fighter in fighters:
        with scene.within(fighter.id):
            damage = _amount(scene, fighter, "Hit", command.damage)
            scene.game.hit(scene, scene.now(fighter), damage, command.options)
    scene.title = f"Hit on {briefly(fighters)}"


def give(scene: Scene, command: Give) -> None:
    fighters = scene.fight.find(*command.who)
    custom = scene.fight.homebrew.condition(command.name)
    rule = scene.game.condition(custom.name if custom else command.name)
    source = next((each.id for each in scene.fight.active()), None)
    for fighter in fighters:
        old = fighter.condition_typed(rule.name)
        name = old.name if old else rule.name
        level = command.level or (old.level + rule.stacks if old else rule.level or 1)
        timer = _timer(scene, fighter, rule, command) or (old.timer if old else None)
        told = len(scene.story)
        with scene.within(fighter.id):
            scene.give(
                fighter,
                name,
                level,
                timer,
                source=source,
                harm=command.harm or (old.harm if old else 0),
                note=command.note or (old.note if old else ""),
            )
        shown = f"{name} {level}" if rule.level is not None or level != 1 else name
        lasts = f", {timers.ending(scene.fight, fighter, timer)}" if timer else ""
        scene.story.insert(told, f"{fighter.name}: {shown}{lasts}.")
    scene.title = f"{rule.name} on {briefly(fighters)}"


def _timer(scene: Scene, bearer: Fighter, rule: ConditionRule, command: Give) -> Timer | None:
    in_rounds = command.rounds or command.ends or command.of
    if scene.game.clock.unit == "second":
        if in_rounds:
            raise Refusal(f"{scene.game.title} has no rounds or turns: give the time in seconds.")
        return scene.timer("second", left=command.seconds) if command.seconds else None
    if command.seconds:
        raise Refusal(f"{scene.game.title} counts in rounds, not seconds.")
    if not in_rounds and not rule.ends:
        return None
    anchor = scene.fight.find(command.of)[0] if command.of else bearer
    return scene.timer(command.ends or (None if command.of else rule.ends) or "end", anchor, command.rounds or 1)


def clear(scene: Scene, command: Clear) -> None:
    fighters = scene.fight.find(*command.who)
    bearers = [(fighter, found) for fighter in fighters if (found := fighter.condition_typed(command.name))]
    if not bearers:
        raise Refusal(f"There is no condition “{command.name}” on {names(fighters)}.")
    scene.say(f"{bearers[0][1].name} ends on {names([fighter for fighter, _ in bearers])}.")
    for fighter, condition in bearers:
        with scene.within(fighter.id):
            scene.clear(fighter, condition.name)
        scene.drop_due(fighter, condition.name)
    scene.title = f"Clear {bearers[0][1].name}"
