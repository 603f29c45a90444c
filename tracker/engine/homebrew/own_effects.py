"""What the GM's own rules do to a fighter: harm, healing, conditions, and entries of their tables."""

from tracker.dice import parse
from tracker.engine.homebrew.support import HomebrewSupport, Verdict
from tracker.engine.rolls.forms import Pick
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.scene import Scene
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.homebrew import CustomAction, Infliction
from tracker.engine.state.values import LARGEST_NUMBER, fold
from tracker.engine.state.words import counted

_USE_IT = (Pick("apply", "Apply"), Pick("ignore", "Ignore"))


def amount(scene: Scene, key: str, who: Fighter, label: str, notation: str, *more: Part, unasked: bool = False) -> int:
    dice = parse(notation)
    if not dice.dice and unasked:
        return max(dice.modifier, 0)
    if more and not (dice.dice or dice.modifier):  # it all comes from the spell's power, so there is nothing to roll
        return min(scene.figure(key, who, label, Sum(more, least=0), manner="row"), LARGEST_NUMBER)
    adds = scene.tune(key, Sum(more))
    return min(
        max(scene.roll(key, who, label, dice, adds=adds, unasked=unasked or not dice.dice).number, 0), LARGEST_NUMBER
    )


def resists(
    support: HomebrewSupport, scene: Scene, target: Fighter, custom: CustomAction, attempt: Verdict | None
) -> bool:
    """Roll the target's resistance to an action or a spell, if it allows one."""
    if not custom.resist or target.status == "dead":
        return False
    resistance = support.test(scene, "resist", target, custom.resist, custom.resist_modifier)
    resisted = support.resists(attempt, resistance)
    rolled = next(each for each in reversed(scene.questions) if each.kind == "roll")
    rolled.text = f"{rolled.text} {'Resists.' if resisted else 'Not enough.' if resistance.passed else ''}".strip()
    if resisted:
        scene.say(f"{target.name} resists.")
    elif not (custom.has_dice or custom.condition):
        scene.say(f"{target.name} fails to resist.")
    return resisted


def roll_dice(scene: Scene, who: Fighter, target: Fighter, custom: CustomAction, *more: Part) -> int:
    """The damage or healing of an action or a spell, for one target."""
    key = "healing" if custom.effect == "heal" else "damage"
    return amount(scene, key, who, target.name if custom.targets == "many" else key.title(), custom.dice or "0", *more)


def affect(scene: Scene, who: Fighter, target: Fighter, custom: CustomAction, *more: Part) -> None:
    """Deal its dice, with `more` added, and give its condition, to a target who did not resist."""
    if custom.dice:
        wound(scene, target, roll_dice(scene, who, target, custom, *more), custom.effect, custom.hit)
    if custom.condition and scene.now(target).status != "dead":
        inflict(scene, target, custom.condition, who)


def wound(scene: Scene, who: Fighter, points: int, effect: str, words: str = "") -> None:
    who = scene.now(who)
    if effect == "hit":
        scene.game.health.hit(scene, who, points, scene.game.health.read_hit(words))
    elif effect == "heal":
        scene.say(f"{who.name} heals {min(points, scene.game.health.total(who))}.")
        scene.game.health.heal(scene, who, points)
    else:
        scene.say(f"{who.name} takes {points} damage.")
        scene.game.health.harm(scene, who, points)


def inflict(scene: Scene, who: Fighter, what: Infliction, source: Fighter | None = None, *causes: str) -> None:
    """Give a condition, or the damage, down or dead that a table may name. `causes` are tags for abilities to read."""
    name = fold(what.name)
    with scene.within(name):
        level = amount(scene, "level", who, what.name, what.level, unasked=True) if what.level else None
        if name in ("down", "dead"):
            if name == "dead":
                scene.kill(who)
            elif scene.now(who).status != "dead":
                scene.change(who, status="down")
            scene.say(f"{who.name} is {name}.")
            scene.clear(who, *scene.game.health.ended_by_falling)
        elif name == "damage":
            wound(scene, who, level or 0, "harm")
        elif level != 0:
            _give(scene, scene.now(who), what, level, source, *causes)


def _give(
    scene: Scene, who: Fighter, what: Infliction, level: int | None, source: Fighter | None, *causes: str
) -> None:
    rule, unit = scene.game.condition(what.name), scene.game.clock.unit
    old = who.condition_typed(rule.id)
    lasts = amount(scene, "duration", who, f"{unit.title()}s", what.lasts, unasked=True) if what.lasts else None
    if lasts == 0 or scene.game.escapes(scene, who, rule.id, *causes):
        return
    level = (level or rule.level or 1) + (old.level if old and rule.stacks else 0)
    timer = scene.game.clock.lasting(scene, who, lasts) if lasts else None
    scene.say(f"{who.name}: {rule.at_level(level)}" + (f" for {counted(lasts, unit)}." if lasts else "."))
    scene.give_any(who, old.name if old else rule.id, level, timer, source=source.id if source else None)


def look_up(scene: Scene, who: Fighter, table: str, number: int, key: str = "table") -> bool:
    """Show and apply the GM's entry for this roll. False if there is none, or the GM passes it over."""
    if not (row := scene.fight.homebrew.row(table, number)):
        return False
    choice = scene.choose(key, who, "Your table", _USE_IT, "apply", purpose="table", by_gm=True)
    scene.questions[-1].text = f"{table}, {number}: {row.text}"
    if choice != "apply":
        return False
    scene.say(f"{table}, {number}: {row.text.rstrip('.')}.")
    for index, each in enumerate(row.inflicts):
        with scene.within(key, str(index)):
            inflict(scene, who, each)
    return True
