"""What a heavy blow does beyond its wound: trauma and knock-back."""

from tracker.dice import parse
from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.questions import Roll
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset import ground_rules
from tracker.engine.ruleset.actions import Action
from tracker.engine.state.words import counted
from tracker.rules.hackmaster import casting, count, two_weapons
from tracker.rules.hackmaster.abilities import luck, numbers
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES, TRAUMA, TRAUMA_DIE
from tracker.rules.hackmaster.character import names, switches
from tracker.rules.hackmaster.character.scale import SCALE
from tracker.rules.hackmaster.character.sheet import ActionContext, Fight, Fighter, Scene, field, missing

_D20 = parse("1d20")


def may_be_traumatic(fight: Fight, who: Fighter, wound: int) -> bool:
    """Whether the wound may be over the threshold of pain. An unknown level counts as 0, the lowest threshold."""
    threshold = numbers.threshold_of_pain(fight, who, level=0)
    return who.fighting and threshold is not None and wound > threshold and numbers.checks_trauma(fight, who)


def after_typed_damage(scene: Scene, who: Fighter, wound: int) -> None:
    if may_be_traumatic(scene.fight, scene.now(who), wound):
        scene.fall_due(who, names.TRAUMA_CHECK)


def after_blow(scene: Scene, who: Fighter, wound: int) -> None:
    fight, who = scene.fight, scene.now(who)
    if not (wound and who.fighting and numbers.checks_trauma(fight, who)):
        return
    if (lowest := numbers.threshold_of_pain(fight, who, level=0)) is None:
        over = scene.confirm("over-top", who, "Over the threshold of pain", False)
    else:
        over = wound > lowest and wound > scene.need(who, field("top"), numbers.threshold_of_pain(fight, who))
    if over and scene.is_newly_owed("trauma"):
        scene.fall_due(who, names.TRAUMA_CHECK)
    elif over:
        check(scene, who)


def save(scene: Scene, key: str, who: Fighter, modifiers: tuple[Part, ...] = ()) -> Roll:
    base = Part("Trauma save", who.sheet.trauma_save, "base", missing(who, "save"))
    situation = Situation(scene.fight, scene.now(who))
    needs = scene.tune(key, ABILITIES.adjusted(TRAUMA, Sum((base, *modifiers)), situation))
    die = parse(ABILITIES.word(TRAUMA_DIE, "d20", situation))
    sides = die.dice[0].sides
    chance = min(max(needs.total, 0), sides, 19) / sides if needs.known else None
    return scene.roll(key, who, "Trauma", die, needs=needs, chance=chance)


def passes(roll: Roll) -> bool:
    return bool(roll.passed) if roll.total is None else _over(roll) <= 0 and roll.total != 20


def _over(roll: Roll) -> int:
    assert roll.question.needs is not None
    return roll.number - roll.question.needs.total


def _is_lucky(scene: Scene, who: Fighter, failed: Roll) -> bool:
    if failed.total in (None, 20):
        return False
    return luck.spend(scene, "trauma-luck", who, lambda points: points >= _over(failed)) > 0


def check(scene: Scene, who: Fighter) -> None:
    roll = save(scene, "trauma", who)
    if passes(roll) or _is_lucky(scene, who, roll):
        roll.explain("Stays up.")
        scene.report("other", who, what="bears the pain")
        scene.say(f"{who.name} bears the pain.")
    elif roll.total == 20:
        roll.explain("A natural 20: knocked out.")
        _knock_out(scene, who)
    else:
        by = _over(roll) if roll.total is not None else roll.margin or _failed_by(scene, who)
        roll.explain(f"Fails by {by}: down for {5 * by} s.")
        _floor(scene, who, names.TRAUMA, 5 * by)
        scene.say(f"{who.name} falls in pain until second {count.now(scene.fight) + _left(scene.now(who))}.")


def _failed_by(scene: Scene, who: Fighter) -> int:
    return max(scene.roll("trauma-margin", who, "Failed by", _D20).number, 1)


def _knock_out(scene: Scene, who: Fighter) -> None:
    if scene.on(switches.COMA) and scene.roll("coma", who, "Coma on 20", _D20).number == 20:
        days = scene.roll("coma-days", who, "Days", _D20, purpose="coma").number
        _floor(scene, who, names.KNOCKED_OUT, days * 86_400)
        scene.say(f"{who.name} sinks into a coma for {counted(days, 'day')}.")
    else:
        minutes = scene.roll("knockout", who, "Minutes out", parse("5d6p")).number
        _floor(scene, who, names.KNOCKED_OUT, minutes * 60)
        scene.say(f"{who.name} is knocked out for {minutes} minutes.")


def _left(who: Fighter) -> int:
    down = count.floored(who)
    return down.timer.left if down and down.timer else 0


def _floor(scene: Scene, who: Fighter, name: str, seconds: int) -> None:
    """Put a fighter down for these seconds. If they are down already, the later end stands."""
    scene.keep_opening(who)
    old = scene.now(who).condition(name)
    if not old or (old.timer and old.timer.left < seconds):
        scene.give(who, name, timer=scene.timer("second", left=seconds))


def fall(scene: Scene, who: Fighter) -> None:
    scene.give(who, names.PRONE)
    two_weapons.restart(scene, who)
    scene.clear(who, names.SURPRISED, names.FULL_PARRY, names.BRACING, names.SET_FOR_CHARGE, names.MOVING)
    if not casting.goes_off_now(scene.fight, who):
        scene.clear(who, names.CASTING)


def knocked_out(scene: Scene, who: Fighter) -> None:
    """Out for minutes is out of this fight, so the count passes them by."""
    fall(scene, who)
    scene.drop_due(who, names.MORALE_CHECK)
    if who.fighting:
        scene.change(who, status="down")


def comes_to(scene: Scene, who: Fighter) -> None:
    if who.status == "down" and (who.health is None or who.health > 0):
        scene.change(who, status="fighting")
    count.comes_round(scene, who)


def knock_back(scene: Scene, who: Fighter, damage: int, by: Fighter | None = None) -> None:
    """5 ft for each full step of damage before DR. Two steps or more also knock the victim prone."""
    who = scene.now(who)
    force = damage - 1 if scene.on(switches.KNOCK_BACK_EXCEEDS) else damage
    steps = max(force, 0) // numbers.knock_back_step(scene.fight, who)
    if not steps or who.status == "dead" or not scene.confirm("knock-back", who, f"Knocked back {5 * steps} ft", True):
        return
    scene.note_change(who, f"knocked back {5 * steps} ft")
    scene.report("other", who, what="knocked back")
    scene.say(f"{who.name} is knocked back {5 * steps} ft{' and off their feet' if steps > 1 else ''}.")
    count.halt(scene, who)
    ground_rules.push_away(scene, who, by, 5 * steps, SCALE)
    if steps > 1:
        scene.give(who, names.PRONE)
        pace, present = count.weapon_count(scene.fight, who), count.now(scene.fight)
        # A blow owed in this very second still lands, and the surprised and those in a spell have no weapon count.
        if pace and (who.initiative or 0) > present and not (who.has(names.SURPRISED) or count.spellbound(who)):
            scene.change(who, initiative=present + pace)
            two_weapons.restart(scene, who)


def _due_check(scene: Scene, context: ActionContext) -> None:
    check(scene, context.actor)


ACTIONS = (
    Action(names.TRAUMA_CHECK, "", "One wound passed the threshold of pain: roll the save or less.", _due_check),
)
