"""Each fighter's place in the count: initiative, surprise, and when they act next."""

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.views import Mark
from tracker.engine.state import placing
from tracker.engine.state.fighter import Condition
from tracker.engine.time import timers
from tracker.engine.time.initiative import with_average
from tracker.rules.hackmaster import two_weapons
from tracker.rules.hackmaster.abilities import numbers
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES, INITIATIVE
from tracker.rules.hackmaster.character import switches, weapons
from tracker.rules.hackmaster.character.names import (
    CASTING,
    HELD_AT_BAY,
    KNOCKED_OUT,
    MOVING,
    PRONE,
    SPELL_FATIGUE,
    SURPRISED,
    TRAUMA,
)
from tracker.rules.hackmaster.character.sheet import ActionContext, Fight, Fighter, Hands, Scene, missing
from tracker.rules.hackmaster.character.weapons import Held


def now(fight: Fight) -> int:
    return max(fight.time.now, 1)


def initiative(scene: Scene, who: Fighter) -> int:
    modifier = who.sheet.initiative
    own = Sum(() if modifier is None else (Part("Modifier", modifier),))
    adds = scene.tune("initiative", ABILITIES.adjusted(INITIATIVE, own, Situation(scene.fight, who)))
    die = numbers.initiative_die(scene.fight, who)
    formula = f"{die} + modifier" if modifier is None else ""  # a called total may then be anything
    roll = scene.roll("initiative", who, "Initiative", die, adds=adds, formula=formula)
    return max(with_average(scene, roll, missing(who, "initiative"), 0) if modifier is None else roll.number, 1)


def enters(scene: Scene, who: Fighter) -> None:
    if who.side != "neutral" and (who.initiative or 0) > scene.fight.time.now:
        scene.give(who, SURPRISED)


def follow(scene: Scene, who: Fighter) -> None:
    """Surprise ends at a fighter's first second, and nobody's next second falls while they are down."""
    second, present = who.initiative, scene.fight.time.now
    if second is not None and second <= present and (surprise := who.condition(SURPRISED)) and not surprise.timer:
        scene.clear(who, SURPRISED)
    if down := floored(who):
        if second == present and not floored(scene.fight.at_opening(who)):
            return  # their blow in this second is still owed
        rises = present + down.timer.left if down.timer else None
        if second != rises:
            scene.change(who, initiative=rises)


def comes_round(scene: Scene, who: Fighter) -> None:
    """Trauma or a knock-out has ended, on time or by the GM's word."""
    if not floored(who):
        scene.change(who, initiative=now(scene.fight))


def rouses(who: Fighter, condition: str) -> bool:
    """Whether the end of this condition brings someone who is down back into the fight."""
    return condition == KNOCKED_OUT and (who.health is None or who.health > 0)


def floored(who: Fighter) -> Condition | None:
    name = who.first_of(KNOCKED_OUT, TRAUMA)
    return who.condition(name) if name else None


def unable(who: Fighter) -> str | None:
    """Why they cannot fight back."""
    if not who.fighting:
        return who.status
    return "down from trauma" if floored(who) else "surprised" if who.has(SURPRISED) else None


def hasten_start(scene: Scene, who: Fighter, second: int) -> None:
    who = scene.now(who)
    if who.has(SURPRISED) and who.initiative is not None and second < who.initiative:
        scene.change(who, initiative=second)
        scene.say(f"{who.name} is surprised only until {second}.")


def take_time(
    scene: Scene, who: Fighter, parts: tuple[Part, ...], doing: str, label: str = "Next second", least: int = 1
) -> int:
    """Schedule the fighter's next second, which the GM can overrule."""
    present = now(scene.fight)
    second = scene.figure(
        "next", who, label, Sum((Part("Now", present, "base"), *parts), least=present + least), manner="row"
    )
    scene.change(who, initiative=second)
    scene.change_sheet(who, doing=doing)
    return second - present


def spend(scene: Scene, who: Fighter, seconds: int, doing: str) -> None:
    """Put the fighter's next second this far ahead, unless it is already later or is when their spell goes off."""
    second = now(scene.fight) + seconds
    if (who.initiative or 0) <= second and not who.sheet.casting:
        scene.change(who, initiative=second)
        scene.change_sheet(who, doing=doing)


def halt(scene: Scene, who: Fighter) -> None:
    """Someone who is part of the way along a move stops there, and no longer waits for its end."""
    who, spot = scene.now(who), scene.fight.spots.get(who.id)
    if not (spot and spot.midway):
        return
    scene.fight = placing.put(scene.fight, who.id, spot.at)
    if moving := who.condition(MOVING):
        scene.give(who, MOVING, timer=scene.timer("second", left=2), note=moving.note)
    if who.sheet.doing == MOVING and who.initiative is not None and not floored(who):
        scene.change(who, initiative=min(who.initiative, now(scene.fight) + 1))


def cannot_act(context: ActionContext) -> str | None:
    """Why the actor cannot take an action that may come in any second."""
    reason = unable(context.actor)
    return f"{context.actor.name} is {reason}" if reason else None


def not_ready(context: ActionContext, early: int = 0) -> str | None:
    """Why the actor cannot take an action that waits for their count. It may come `early` by this many seconds."""
    who = context.actor
    if reason := unable(context.fight.at_opening(who)):
        return f"{who.name} is {reason}"
    if context.fight.started and who.initiative is not None and who.initiative - early > context.fight.time.now:
        return f"{who.name} acts next on {who.initiative}"
    return None


def spellbound(who: Fighter) -> str | None:
    """Why a caster can neither attack nor begin a spell."""
    if who.sheet.casting:
        return f"is casting {who.sheet.casting.in_words}"
    return "has spell fatigue" if who.has(SPELL_FATIGUE) else None


def in_a_spell(context: ActionContext) -> str | None:
    return f"{context.actor.name} {reason}" if (reason := spellbound(context.actor)) else None


def cannot_fight(context: ActionContext) -> str | None:
    """Why the actor cannot make a move of melee that may come in any second."""
    return cannot_act(context) or in_a_spell(context)


def task_time(who: Fighter, seconds: int) -> int:
    return 2 * seconds if who.has(SPELL_FATIGUE) else seconds


def leave_melee(scene: Scene, who: Fighter) -> None:
    for foe in scene.fight.engaged_with(who.id):
        scene.change_pair(who, foe, engaged=False)
    scene.clear(who, HELD_AT_BAY)


def on_the_ground(context: ActionContext) -> str | None:
    return f"{context.actor.name} must stand up first" if context.fight.at_opening(context.actor).has(PRONE) else None


def usual_pace(fight: Fight, who: Fighter) -> int | None:
    if who.has(CASTING):
        return max(who.sheet.casting.fatigue, 1) if who.sheet.casting else 1
    if both := _with_two_weapons(fight, who):
        return both[0]
    if who.pace and not who.sheet.routine:
        return who.pace
    held = weapons.usual(who)
    return (numbers.known(numbers.speed(fight, held)) if held else None) or who.pace


def _with_two_weapons(fight: Fight, who: Fighter) -> tuple[int, Hands] | None:
    in_use = weapons.second_hand(who) and (held := weapons.usual(who)) and not held.weapon.missile
    return two_weapons.passed_over(fight, who) if in_use else None


def weapon_count(fight: Fight, who: Fighter) -> int | None:
    """The seconds to their next blow, when their count starts again."""
    if _with_two_weapons(fight, who) and (main := weapons.main_hand(who)):
        return numbers.known(numbers.speed(fight, main).plus(two_weapons.SLOWER))
    return usual_pace(fight, who)


def keeps_pace(fight: Fight, who: Fighter) -> bool:
    """A spell is not cast again unasked, and two weapons come at uneven intervals."""
    return not (who.sheet.casting or _with_two_weapons(fight, who))


def _second_hands(held: Held) -> Hands | None:
    """Where the second of two attacking weapons keeps its count. None for any other weapon."""
    return held.owner.sheet.hands if held.weapon.grip == "second, attacking" and weapons.alternates(held) else None


def keep_full_count(scene: Scene, held: Held, second: int | None) -> None:
    """Note when a weapon at half speed against a helpless foe could strike anyone else. None at its usual speed."""
    who = scene.now(held.owner)
    if hands := _second_hands(held.of(who)):
        scene.change_sheet(who, hands=hands.replace(others_on=second))
    elif second != who.sheet.others_on:
        scene.change_sheet(who, others_on=second)


def full_count(held: Held) -> int:
    """The second that `keep_full_count` noted, or 0."""
    return (_second_hands(held) or held.owner.sheet).others_on or 0


def for_others(held: Held, second: int) -> str:
    """What a row adds to a blow in this second, if that is too soon for a foe who can fight back."""
    return f" · others on {full}" if (full := full_count(held)) > second else ""


def forget(scene: Scene, who: Fighter) -> None:
    """So long has passed that nothing they began is still under way, and no count is still running."""
    scene.clear(who, CASTING)
    two_weapons.restart(scene, who)
    who = scene.change_sheet(who, doing="", guard_spent=False, recovered_on=None, others_on=None)
    if scene.fight.started and who.initiative is not None:
        scene.change(who, initiative=now(scene.fight))


def abandon_spell(scene: Scene, who: Fighter) -> None:
    """They turn to something else before it has gone off."""
    if casting := scene.now(who).condition(CASTING):
        scene.abandons(who, f"casting {casting.note or 'a spell'}")
        scene.clear(who, CASTING)


def settled_at_the_table(scene: Scene, who: Fighter) -> None:
    scene.clear(who, CASTING)
    if both := _with_two_weapons(scene.fight, who):
        who = scene.change_sheet(who, hands=both[1])
    held = weapons.usual(who)
    doing = "" if not held else "Reloading" if held.weapon.missile else held.id
    scene.change_sheet(who, doing=doing, blows=who.sheet.blows + 1, guard_spent=False)
    if not both:  # with two weapons, the blow may have been the other hand's
        scene.change_sheet(who, others_on=None)


def surprise_in_words(fight: Fight, _: Fighter) -> str:
    where = "" if fight.switches[switches.SURPRISED_MISSILES] else " in melee"
    return f"Cannot act, and defends on d8p{where}, until their first second"


def awaiting(fight: Fight, who: Fighter) -> Mark:
    if down := floored(who):
        lasts = f" · {timers.remaining(down.timer)}" if down.timer else ""
        return Mark(down.name + lasts, "bad", "On the ground, defending on d8p.")
    if who.has(SURPRISED):
        return Mark(SURPRISED, "warn", f"{surprise_in_words(fight, who)}.")
    if who.initiative is None:
        return Mark(
            "Holding" if fight.started and who.side != "neutral" else "", tip="Out of the count until they act."
        )
    if spell := who.sheet.casting:
        die = "on d8p" if numbers.is_open_in_a_spell(fight, who) else "as usual"
        return Mark(f"{CASTING} · {spell.in_words}", "info", f"Defends {die}, and a hit spoils the spell.")
    if who.initiative <= fight.time.now:
        return Mark("Ready", "good")
    if who.sheet.doing == SPELL_FATIGUE:
        return Mark(SPELL_FATIGUE, "tired", f"{numbers.fatigue_in_words(fight, who)}.")
    if (held := weapons.find(who, who.sheet.doing)) and (later := for_others(held, who.initiative)):
        return Mark(who.sheet.doing + later)
    return Mark(who.sheet.doing, "info" if who.sheet.doing == "Reloading" else "plain")
