"""Days of rest, and first aid."""

from dataclasses import replace

from tracker.dice import parse
from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.actions import Action
from tracker.engine.ruleset.inputs import ally_input, everyone, flag_input, number_input
from tracker.engine.state.words import counted, listed
from tracker.rules.hackmaster import count
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES, FIRST_AID
from tracker.rules.hackmaster.character import names
from tracker.rules.hackmaster.character.sheet import ActionContext, Fighter, Scene, Wound, missing
from tracker.rules.hackmaster.harm import wounds
from tracker.rules.hackmaster.magic import figures

_DAY = 86_400  # seconds


def rested(wound: Wound, days: int) -> Wound:
    """A wound of n points takes n days to lose one."""
    points, days = wound.points, wound.days + days
    while 0 < points <= days:
        points, days = points - 1, days - points
    return Wound(points=points, days=days if points else 0)


def _resting(scene: Scene, context: ActionContext) -> list[Fighter]:
    actor = context.actor
    side = [each for each in context.fight.in_order() if each.side == actor.side]
    if context.flag("side") and any(each.id in scene.went_before for each in side):
        return []  # several rest in this step, and an earlier one has brought the whole side along
    return [each for each in (side if context.flag("side") else [actor]) if each.status != "dead"]


def _rest(scene: Scene, context: ActionContext) -> None:
    days, resting = context.number("days") or 1, _resting(scene, context)
    if resting:
        scene.say(f"{listed(each.name for each in resting)}: {counted(days, 'day')} of rest.")
    elif context.actor.status == "dead":
        scene.say(f"{context.actor.name} is dead, and does not heal.")
    for who in resting:
        wounds.mend(scene, who, tuple(rested(wound, days) for wound in who.sheet.wounds))
        scene.change_sheet(who, tended=False)
        figures.sleep(scene, who)
        for condition in who.conditions:
            if condition.name == names.PRONE or (condition.timer and condition.timer.left <= days * _DAY):
                scene.clear(who, condition.name)
        count.forget(scene, who)


def _first_aid(scene: Scene, context: ActionContext) -> None:
    who, patient = context.actor, context.target
    skill = Sum((Part("First Aid", who.sheet.first_aid, "base", missing(who, "first_aid")),))
    if who.has(names.SPELL_FATIGUE):
        skill = skill.plus(Part(names.SPELL_FATIGUE, -30))
    needs = scene.tune("first-aid", ABILITIES.adjusted(FIRST_AID, skill, Situation(scene.fight, who)))
    roll = scene.roll("first-aid", who, "First Aid", parse("1d100"), needs=needs)
    scene.change_sheet(patient, tended=True)
    on_self = patient.id == who.id
    tends = f"{who.name} tends {'their own wounds' if on_self else patient.name}"
    if roll.passed if roll.total is None else roll.total <= needs.total:
        points = min(context.number("points") or 0, wounds.total(patient))
        scene.say(f"{tends}, {'and' if on_self else 'who'} heals {points}.")
        wounds.heal(scene, scene.now(patient), points)
    else:
        scene.say(f"{tends}, to no effect.")
    if scene.fight.started and (seconds := context.number("seconds")):
        count.spend(scene, scene.now(who), count.task_time(who, seconds), "First aid")


def _neediest(context: ActionContext) -> str:
    """The worst hurt on the actor's side who has not been tended, else the actor."""
    side = (each for each in context.fight.in_order() if each.side == context.actor.side and not _no_use(each))
    return max(side, key=wounds.total, default=context.actor).id


def _no_use(patient: Fighter) -> str | None:
    if patient.status == "dead":
        return f"{patient.name} is dead"
    if patient.sheet.tended:
        return f"{patient.name} has had first aid today"
    return None if patient.sheet.wounds else f"{patient.name} is unhurt"


ACTIONS = (
    Action(
        "Rest",
        "Other",
        "Wounds mend side by side: one of n points takes n days to lose a point. Spells come back.",
        _rest,
        (number_input("days", "Days", 1, (1, 9_999)), flag_input("side", "Their whole side", True)),
        together=True,
        whatever_status=True,
    ),
    Action(
        "First Aid",
        "Other",
        "Roll the skill or less on d100, once a day for each patient. Enter the rulebook’s points and time.",
        _first_aid,
        (
            replace(ally_input, default=_neediest, options=everyone),
            number_input("points", "Points it heals", 1),
            number_input("seconds", "Seconds it takes"),
        ),
        lambda context: count.cannot_act(context) or _no_use(context.target),
        repeats=False,
        heals=True,
    ),
)
