"""Getting better: first aid, and rest. Neither takes a maneuver."""

from tracker.dice import parse
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset import actions
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.inputs import flag_input, number_input
from tracker.engine.state.words import counted, listed
from tracker.rules.gurps.character import abilities, mobility, names
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import NO_MANEUVER, Action, ActionContext, Fighter, Scene, base
from tracker.rules.gurps.harm import injury
from tracker.rules.gurps.maneuvers import gm_tools
from tracker.rules.gurps.maneuvers.untargeted import FREE
from tracker.rules.gurps.rolls import success_rolls
from tracker.rules.gurps.turns import spells_on, weapons

_FIRST_AID_ADDS = {9: 1, 8: 0, 6: -1, 4: -2, 2: -3, 0: -4}  # to one die, by the lowest tech level that gives it
_USUAL_TECH_LEVEL = 3
_BOTCHED_INJURY = 2
_MINUTES_A_DAY, _MINUTES_AN_FP, _MINUTES_TO_WAKE = 24 * 60, 10, 15


def _heal(scene: Scene, who: Fighter, points: int) -> int:
    """Gives the HP regained. From 20 HP, each point heals a tenth of full HP."""
    who = scene.now(who)
    healed = min(points * injury.healing_scale(who), who.damage)
    injury.heal(scene, who, healed)
    return healed


def _first_aid_skill(who: Fighter) -> Sum:
    if (level := who.sheet.level_of("First Aid", "First Aid/TL", "Physician", "Esoteric Medicine")) is not None:
        return Sum((Part("First Aid", level, "base"),))
    return Sum((base(who, "IQ"), Part("Untrained", -4)))


def _first_aid(scene: Scene, context: ActionContext) -> None:
    medic, patient = context.actor, context.target
    scene.title = f"{medic.name}: First Aid"
    if patient.sheet.first_aid == "none" or context.flag("bandage"):
        scene.say(f"{medic.name} spends a minute bandaging {patient.name}: {_heal(scene, patient, 1)} HP.")
        scene.change_sheet(patient, first_aid="treated" if patient.sheet.first_aid == "treated" else "bandaged")
    if not context.flag("bandage") and scene.now(patient).damage:
        _treat(scene, medic, patient, context.number("tl") or 0)


def _treat(scene: Scene, medic: Fighter, patient: Fighter, tech_level: int) -> None:
    """The roll takes the place of the bandage's point, and is not added to it."""
    scene.change_sheet(patient, first_aid="treated")
    result = success_rolls.success(scene, "test", medic, "First Aid", _first_aid_skill(medic))
    if result.critical_failure:
        scene.say(f"{medic.name} botches the treatment: the bandage is undone, and {_BOTCHED_INJURY} more HP are lost.")
        injury.adjust(scene, scene.now(patient), injury.healing_scale(patient))
        scene.report("harm", whom=patient, what="mishap", amount=_BOTCHED_INJURY)
        injury.harm(scene, patient, _BOTCHED_INJURY)
    elif result.passed:
        adds = next(adds for lowest, adds in _FIRST_AID_ADDS.items() if tech_level >= lowest)
        dice = parse(f"1d{adds:+}")
        rolled = 6 + adds if result.critical else scene.roll("healing", medic, "Healing", dice).number
        scene.say(f"First aid restores {_heal(scene, patient, max(rolled, 1) - 1)} more HP.")
    else:
        scene.say("First aid does no more good.")


def _likely_patient(context: ActionContext) -> str:
    friends = [each for each in context.fight.in_order() if not each.opposes(context.actor) and each.status != "dead"]
    in_need = [each for each in friends if each.damage and each.sheet.first_aid != "treated"]
    return max(in_need, key=lambda each: each.damage, default=context.actor).id


def _no_first_aid(context: ActionContext) -> str | None:
    patient = context.target
    if patient.status == "dead" or not patient.damage:
        return f"{patient.name} is {'dead' if patient.status == 'dead' else 'not hurt'}"
    if patient.sheet.first_aid == "treated" or (patient.sheet.first_aid == "bandaged" and context.flag("bandage")):
        return f"{patient.name} has already been {patient.sheet.first_aid} today"
    return None


def _rest(scene: Scene, context: ActionContext) -> None:
    who, days = context.actor, context.number("days") or 0
    if who.status == "dead" or who.has(names.MORTAL_WOUND):
        scene.say(f"Rest cannot help {who.name}, who is {'dead' if who.status == 'dead' else 'mortally wounded'}.")
        return
    minutes = days * _MINUTES_A_DAY + (context.number("minutes") or 0)
    injury.regain_fp(scene, who, fp := _fp_regained(scene, who, minutes))
    if days:
        scene.change_sheet(who, first_aid="none")
    healed = sum(_rest_a_day(scene, scene.now(who), day + 1, context.flag("physician")) for day in range(days))
    gains = " and ".join(f"{amount} {pool}" for pool, amount in (("HP", healed), ("FP", fp)) if amount)
    length = counted(days, "day") if days else counted(minutes, "minute")
    outcome = f", and regains {gains or 'nothing'}" if who.damage or who.sheet.fp_lost else ""
    scene.say(f"{who.name} rests for {length}{outcome}.")
    _come_round(scene, scene.now(who), minutes)
    if minutes:
        _reload(scene, who)
        _let_lapse(scene, scene.now(who), minutes)


def _let_lapse(scene: Scene, who: Fighter, minutes: int) -> None:
    """No task or spell in hand outlasts a rest, and nobody pays upkeep during one."""
    scene.change_sheet(who, maneuver=NO_MANEUVER, charge=None)
    if who.sheet.charge:
        scene.say(f"{who.name} lets {who.sheet.charge.name} fade.")
    for spell in who.sheet.spells_on:
        if spell.until is not None and spell.until <= scene.fight.time.now + minutes * 60:
            scene.say(f"{who.name}’s {spell.name} ends.")
            spells_on.end(scene, who, spell)


def _reload(scene: Scene, who: Fighter) -> None:
    """Spare ammunition is not counted. What was thrown may be gone for good, so that is left to the GM."""
    shooters = weapons.armoury(who, lambda weapon: not weapon.melee and "thrown" not in weapon.kind)
    low = [each for each in shooters if each.weapon.ammo is not None and each.weapon.ammo < (each.weapon.shots or 0)]
    for held in low:
        weapons.set_ammunition(scene, held, held.weapon.shots)
    if low:
        scene.say(f"{who.name} reloads the {listed(dict.fromkeys(held.weapon.name for held in low))}.")


def _fp_regained(scene: Scene, who: Fighter, minutes: int) -> int:
    """A trait such as Fit changes the rate for FP lost to exertion, and not for those spent on spells."""
    situation, usual, lost = abilities.alone(scene.fight, who), minutes // _MINUTES_AN_FP, who.sheet.fp_lost
    rate, on_spells = ABILITIES.value("fp recovery", 1, situation), min(who.sheet.fp_on_spells, lost)
    theirs = _fp_in(minutes, rate, lost - on_spells)
    if min(theirs, lost) == min(usual, lost):
        return min(usual, lost)
    trait = Part("Rate", theirs - usual, wording=ABILITIES.named("scale", "fp recovery", situation))
    regained = Sum((Part("Rest", usual, "base"), trait), least=0, most=lost)
    fp = scene.figure("fp", who, "FP regained", regained, manner="row")
    if on_spells:
        scene.questions[-1].text = f"The {on_spells} spent on spells come back last, at the usual rate."
    return min(fp, lost)


def _fp_in(minutes: int, rate: float, exertion: int) -> int:
    """The FP that these minutes restore: up to `exertion` at their own rate, and any more at the usual one."""
    if (at_their_rate := int(minutes * rate) // _MINUTES_AN_FP) < exertion:
        return at_their_rate
    minutes_left = minutes - (exertion * _MINUTES_AN_FP / rate if exertion else 0)
    return exertion + int(minutes_left // _MINUTES_AN_FP)


def _rest_a_day(scene: Scene, who: Fighter, day: int, physician: bool) -> int:
    if not who.damage or abilities.immune(scene.fight, who, abilities.TEST, "rest"):
        return 0
    against = Sum(success_rolls.terms(base(who, "HT"), Part("Physician", 1 if physician else 0)))
    with scene.within(f"day-{day}"):
        passed = success_rolls.success(scene, "rest", who, f"Day {day}", against).passed
    return _heal(scene, who, 1) if passed else 0


def _come_round(scene: Scene, who: Fighter, minutes: int) -> None:
    able = (who.health or 0) > 0 and not mobility.exhausted(who)
    if minutes >= _MINUTES_TO_WAKE and who.has(names.UNCONSCIOUS) and able:
        scene.say(f"{who.name} comes round.")
        scene.clear(who, names.UNCONSCIOUS)


ACTIONS: tuple[Action, ...] = (
    actions.Action(
        names.FIRST_AID,
        FREE,
        "A minute’s bandaging heals 1 HP; longer treatment may heal more. Once a day.",
        _first_aid,
        (
            Input("target", "Patient", "fighter", _likely_patient, gm_tools.in_turn_order),
            number_input("tl", "Tech level", _USUAL_TECH_LEVEL, (0, 12)),
            flag_input("bandage", "Bandage only"),
        ),
        _no_first_aid,
        repeats=False,
        heals=True,
        also_called=("bandage",),
    ),
    actions.Action(
        names.REST,
        FREE,
        "1 FP for every ten minutes. Each day, an HT roll heals 1 HP.",
        _rest,
        (
            Input("minutes", "Minutes", "number", 0),
            Input("days", "Days", "number", lambda context: 0 if context.number("minutes") else 1, bounds=(0, 365)),
            flag_input("physician", "Under a physician"),
        ),
        together=True,
        repeats=False,
        whatever_status=True,
    ),
)
