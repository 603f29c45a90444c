"""Getting Wounds back quickly: Catch Breath, the Heal skill and a healing draught."""

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.forms import Pick
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.inputs import flag_input, others
from tracker.rules.d100.dice import D10
from tracker.rules.d100.halves import FULL, HALF
from tracker.rules.wfrp.actions import turn
from tracker.rules.wfrp.character import names, states, switches
from tracker.rules.wfrp.character.sheet import ActionContext, Fight, Fighter, Scene
from tracker.rules.wfrp.character.vocabulary import ABILITIES
from tracker.rules.wfrp.harm import wounds
from tracker.rules.wfrp.rolls import checks

_TAKES = (Pick("half", "Half action: half of 1d10"), Pick("full", "Full action: 1d10"))
_DRAUGHT = 4


def pool(who: Fighter) -> int:
    """The most Wounds that Catch Breath can restore."""
    return min(who.sheet.recent, who.damage)


def out_of_breath(fight: Fight, who: Fighter) -> str | None:
    """Why Catch Breath would do nothing."""
    if not fight.switches[switches.CATCH_BREATH]:
        return "Catch Breath is switched off"
    if who.sheet.criticals or any(due.action == names.CRITICAL_HIT for due in fight.due_of(who.id)):
        return f"{who.name} has a critical injury"
    return None if pool(who) else f"{who.name} has lost no Wounds since their last turn"


def _catch_breath(scene: Scene, context: ActionContext) -> None:
    who = context.actor
    roll = scene.roll("healing", who, "Catch Breath", D10)
    parts = [Part("Rolled", roll.number, "base")]
    if context.text("takes") == "half":
        parts.append(Part("halved, rounding up", -(roll.number // 2), "limit"))
    regained = scene.figure("regained", who, "Wounds regained", Sum(tuple(parts), least=0, most=pool(who)))
    wounds.heal(scene, who, regained)
    scene.say(f"{who.name} catches their breath, and regains {min(regained, who.damage)}.")


def _heal(scene: Scene, context: ActionContext) -> None:
    treat(scene, context.actor, context.target, context.flag("poultice"))


def _was_treated(who: Fighter) -> bool:
    return who.sheet.treated or who.sheet.treated_today


def knows_healing(who: Fighter) -> bool:
    return checks.is_trained(who, "Heal") or states.is_blank(who)


def treat(scene: Scene, medic: Fighter, patient: Fighter, poultice: bool, one_of_many: bool = False) -> None:
    """One Heal test. With a poultice, the heavily wounded gain as much as anyone.

    Where a draft treats several, as a rest does, each roll names its patient.
    """
    label, note = (f"Heal {patient.name}", f"Treating {patient.name}.") if one_of_many else ("Heal", "")
    against = checks.skill_check(scene.fight, scene.now(medic), checks.advanced(medic, "Heal", "Int"), (), "test")
    passed = checks.test(scene, "test", label, against).passed
    only_bleeding = _was_treated(patient) and patient.has(names.BLEEDING)
    scene.change_sheet(patient, treated=True, treated_today=True)
    if not passed:
        scene.say(f"{medic.name} fails to help {patient.name}.")
        return
    if patient.has(names.BLEEDING):
        scene.clear(patient, names.BLEEDING)
        scene.say(f"{medic.name} stops {patient.name}’s bleeding.")
    if not only_bleeding:
        heavy = wounds.is_heavily_wounded(patient) and not poultice
        slight = max(int(ABILITIES.value("surgery", 1, Situation(scene.fight, medic))), 0)
        amount = min(slight if heavy else _roll_healing(scene, medic, note), patient.damage)
        wounds.heal(scene, patient, amount)
        if patient.id == medic.id:
            whom = f"their own {'heavy ' if heavy else ''}wounds"
        else:
            whom = f"{patient.name}{', who is heavily wounded' if heavy else ''}"
        scene.say(f"{medic.name} treats {whom}: {amount} back.")


def _roll_healing(scene: Scene, medic: Fighter, note: str) -> int:
    rolled = scene.roll("healing", medic, "Healing", D10)
    rolled.explain(note)
    return rolled.number


def _drink(scene: Scene, context: ActionContext) -> None:
    wounds.heal(scene, context.actor, _DRAUGHT)
    scene.say(f"{context.actor.name} drinks a healing draught: {min(_DRAUGHT, context.actor.damage)} back.")


def _draught_is_wasted(context: ActionContext) -> str | None:
    if wounds.is_heavily_wounded(context.actor):
        return "A draught does nothing for the heavily wounded"
    return None if context.actor.damage else f"{context.actor.name} is unhurt"


def _patients(context: ActionContext) -> tuple[Pick, ...]:
    return (Pick(context.actor.id, context.actor.name), *others(context))


def _neediest(context: ActionContext) -> str:
    """Of the living allies: the bleeding first, then the untreated, then the worst hurt."""
    everyone = (context.fight.fighters[pick.id] for pick in _patients(context))
    friends = [each for each in everyone if not each.opposes(context.actor) and each.status != "dead"]
    return max(friends, key=lambda f: (f.has(names.BLEEDING), not _was_treated(f), f.damage), default=context.actor).id


def _cannot_heal(context: ActionContext) -> str | None:
    patient = context.target
    if not knows_healing(context.actor):
        return f"{context.actor.name} lacks the Heal skill"
    if not _was_treated(patient) or patient.has(names.BLEEDING):
        return None
    return f"{patient.name} has been treated once {'this fight' if patient.sheet.treated else 'today'}"


ACTIONS = (
    turn.action(
        names.CATCH_BREATH,
        turn.Cost(lambda context: FULL if context.text("takes") == "full" else HALF),
        "Regain Wounds lost since your last turn ended.",
        _catch_breath,
        (Input("takes", lambda context: f"Can restore {pool(context.actor)} at most", "choice", "half", _TAKES),),
        lambda context: out_of_breath(context.fight, context.actor),
        common=True,
        key="B",
    ),
    turn.action(
        "Heal",
        turn.Cost(FULL),
        "Once a fight, then once a day: 1d10 Wounds, or 1 to the heavily wounded. It also stops bleeding.",
        _heal,
        (Input("target", "Who", "fighter", _neediest, _patients), flag_input("poultice", "Healing poultice")),
        _cannot_heal,
        repeats=False,
        heals=True,
        also_called=("first aid",),
    ),
    turn.action(
        "Healing Draught", turn.Cost(HALF), "4 Wounds, unless heavily wounded.", _drink, (), _draught_is_wasted
    ),
)
