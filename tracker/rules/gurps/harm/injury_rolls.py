"""The rolls that injury demands. Each falls due; an attack settles its own before the draft ends."""

from collections.abc import Callable, Mapping
from functools import partial

from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset import actions, ground_rules
from tracker.engine.state.values import Option
from tracker.engine.state.words import capitalised, plain
from tracker.rules.gurps.character import abilities, names, posture
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import Action, ActionContext, Fight, Fighter, Scene, base, best_of
from tracker.rules.gurps.harm import injury
from tracker.rules.gurps.rolls import success_rolls
from tracker.rules.gurps.turns import states, weapons
from tracker.rules.gurps.turns.measuring import SCALE

Owed = Mapping[str, Option]
_USUAL_SELF_CONTROL = 12
_FOCUS = (names.KEEP_AIM, names.KEEP_CONCENTRATION)


def _number(owed: Owed, name: str) -> int:
    value = owed.get(name)
    return value if isinstance(value, int) else 0


def _roll(scene: Scene, key: str, who: Fighter, label: str, *parts: Part) -> success_rolls.Result:
    return success_rolls.success(scene, key, who, label, Sum(success_rolls.terms(*parts)))


def _conclude(scene: Scene, who: Fighter, result: success_rolls.Result, outcome: str) -> None:
    result.explain(f"{result.question.text} {capitalised(outcome)}.")
    scene.say(f"{who.name} {outcome}.")


def _knockdown(scene: Scene, who: Fighter, owed: Owed) -> None:
    modifiers = success_rolls.modifiers(
        (str(owed.get("place")).capitalize(), _number(owed, "penalty")),
    )
    wounds = (each for each in reversed(scene.questions) if each.purpose == "injury" and each.owner == who.id)
    if owed.get("major") and (wound := next(wounds, None)):
        wound.text = "A major wound."
    floored = scene.now(who).has(names.PRONE)  # as by the slam that made the wound
    result = _roll(scene, "knockdown", who, "Knockdown", base(who, "HT"), *modifiers)
    if result.passed and floored and scene.now(who).has(names.STUNNED):
        _conclude(scene, who, result, "is not knocked out")
    elif result.passed:
        _conclude(scene, who, result, "is not stunned")
    elif result.critical or success_rolls.failed_by(scene, who, result, 5):
        _conclude(scene, who, result, "is knocked out")
        scene.give(who, names.UNCONSCIOUS)
    else:
        stunned = scene.give(who, names.STUNNED)
        if floored:
            _conclude(scene, who, result, "is stunned" if stunned else "stays down")
        else:
            _conclude(scene, who, result, "falls stunned" if stunned else "falls")
        states.fall(scene, who)
        weapons.drop(scene, who)


def _death_check(scene: Scene, who: Fighter, owed: Owed) -> None:
    result = _roll(scene, "death", who, "Survival", base(who, "HT"))
    if result.passed:
        line = _number(owed, "line")
        _conclude(scene, who, result, "passes a death check" + (f" at {plain(line)} HP" if line else ""))
    elif ABILITIES.has(scene.fight, who, "Fragile (Brittle)"):
        _conclude(scene, who, result, "shatters")
        states.die(scene, who)
    elif who.has(names.MORTAL_WOUND) or success_rolls.failed_by(scene, who, result, 3):
        _conclude(scene, who, result, "dies")
        states.die(scene, who)
    else:
        _conclude(scene, who, result, "is mortally wounded")
        scene.give(who, names.MORTAL_WOUND)


def _stay_conscious(scene: Scene, who: Fighter, _: Owed) -> None:
    below = max(-(who.health or 0), 0) // (who.max_health or 1)
    result = _roll(scene, "consciousness", who, "HT roll", base(who, "HT"), Part(f"At −{below} × HP", -below))
    _conclude(scene, who, result, "stays conscious" if result.passed else "passes out")
    if not result.passed:
        scene.give(who, names.UNCONSCIOUS)


def _stun_recovery(scene: Scene, who: Fighter, _: Owed) -> None:
    mental = who.has(names.MENTALLY_STUNNED) and not who.has(names.STUNNED)
    stun = names.MENTALLY_STUNNED if mental else names.STUNNED
    result = _roll(scene, "recovery", who, "Recovery", base(who, "IQ" if mental else "HT"))
    _conclude(scene, who, result, "shakes off the stun, and can act next turn" if result.passed else "is still stunned")
    if result.passed and who.has(stun):
        scene.clear(who, stun)
        scene.give(who, names.RECOVERING, timer=scene.timer("start", who))


def _self_control(scene: Scene, who: Fighter, _: Owed) -> None:
    berserk = ABILITIES.has(scene.fight, who, "Berserk")
    number = berserk and (berserk.rating or abilities.number_in(berserk, "CR|^"))
    result = _roll(scene, "control", who, "Self-control", Part("Self-control", number or _USUAL_SELF_CONTROL, "base"))
    _conclude(scene, who, result, "keeps their temper" if result.passed else "goes berserk")
    if not result.passed:
        scene.give(who, names.RAGING)
        scene.clear(who, names.SHOCK, names.STUNNED, names.MENTALLY_STUNNED)
        states.change_turn(scene, who, shock=0)


def _keep_aim(scene: Scene, who: Fighter, _: Owed) -> None:
    result = _roll(scene, "will", who, "Will, aim", base(who, "Will"))
    _conclude(scene, who, result, "keeps their aim" if result.passed else "loses their aim")
    if not result.passed and who.sheet.maneuver.name == names.AIM:
        states.change_maneuver(scene, who, count=0)


def _keep_concentration(scene: Scene, who: Fighter, _: Owed) -> None:
    result = _roll(scene, "will", who, "Will, task", base(who, "Will"), Part("Distracted", -3))
    outcome = "keeps concentrating" if result.passed else "loses concentration and must start again"
    _conclude(scene, who, result, outcome)
    if not result.passed and who.sheet.maneuver.name == names.CONCENTRATE:
        states.change_maneuver(scene, who, count=0)


def _knockback(scene: Scene, who: Fighter, owed: Owed) -> None:
    yards = max(_number(owed, "yards"), 1)
    parts = (best_of(who, "DX", "Acrobatics", "Judo"), Part(f"{yards} yd", 1 - yards))
    result = _roll(scene, "knockback", who, "Keep footing", *parts, *success_rolls.hindrances(who, "DX", shock=False))
    _conclude(scene, who, result, "keeps their footing" if result.passed else "falls")
    if not result.passed:
        states.fall(scene, who)


_CHECKS: dict[str, tuple[Callable[[Scene, Fighter, Owed], None], str]] = {
    names.KNOCKDOWN: (_knockdown, "HT, or fall stunned and empty-handed. Failing by 5 or more is a knockout."),
    names.DEATH_CHECK: (_death_check, "HT, or die. A first failure by 1 or 2 is a mortal wound instead."),
    names.STAY_CONSCIOUS: (_stay_conscious, "HT as the turn starts, or pass out."),
    names.STUN_RECOVERY: (_stun_recovery, "The turn goes on Do Nothing, and ends with a roll to shake off the stun."),
    names.SELF_CONTROL: (_self_control, "The self-control number, or go berserk."),
    names.KEEP_AIM: (_keep_aim, "Will, or the wound spoils the aim."),
    names.KEEP_CONCENTRATION: (_keep_concentration, "Will at −3, or the task starts again."),
    names.KNOCKBACK: (_knockback, "DX, Acrobatics or Judo, or fall."),
}


def settle(scene: Scene, before: Fight, focus: bool = True) -> None:
    """Roll at once what has fallen due since `before`. Without `focus`, Will rolls wait for the end of the attack."""
    if scene.fight.serial == before.serial:
        return
    old = {due.id for due in before.due}
    rolled = set()
    for due in scene.fight.due:
        if due.id in old or due.action not in _CHECKS or (due.action in _FOCUS and not focus):
            continue
        if scene.is_newly_owed(f"{due.owner}/{due.label}"):
            continue
        rest = tuple([each for each in scene.fight.due if each.id != due.id])
        if len(rest) == len(scene.fight.due):  # an earlier roll made it moot
            continue
        scene.set(due=rest)
        who = scene.fight.fighters[due.owner]
        if (who.id, due.label) not in rolled and not (due.action == names.KNOCKBACK and who.has(names.PRONE)):
            rolled.add((who.id, due.label))
            with scene.within(who.id, due.label):
                _CHECKS[due.action][0](scene, who, due.values)


def knock_back(scene: Scene, who: Fighter, yards: int, by: Fighter | None = None) -> None:
    scene.say(f"{who.name} is knocked back {yards} yd.")
    scene.note_change(who, f"knocked back {yards} yd")
    scene.report("other", who, what="knocked back")
    ground_rules.push_away(scene, who, by, yards, SCALE)
    if who.fighting and posture.of(who).name != names.PRONE:
        scene.fall_due(who, names.KNOCKBACK, f"Knockback {yards} yd", yards=yards)


def _settle(scene: Scene, context: ActionContext, name: str) -> None:
    scene.title = f"{context.actor.name}: {name.lower()}"
    _CHECKS[name][0](scene, context.actor, context.due.values if context.due else {})


ACTIONS: tuple[Action, ...] = (
    *(actions.Action(name, "", help, partial(_settle, name=name)) for name, (_, help) in _CHECKS.items()),
    actions.Action(
        names.WOUND_CHECK,
        "",
        "Full HP decides which rolls this wound demands.",
        injury.check_earlier_wounds,
        quiet_badge="Full HP?",
    ),
)
