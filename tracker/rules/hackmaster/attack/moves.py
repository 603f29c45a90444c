"""Everything a fighter does between blows: closing, moving, stances and warnings."""

from dataclasses import replace

from tracker.dice import Dice
from tracker.engine import geometry
from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.forms import picks
from tracker.engine.rolls.sums import Missing, Part
from tracker.engine.ruleset.actions import Action, Input
from tracker.engine.ruleset.inputs import (
    ally_input,
    choice_input,
    number_input,
    others,
    passing_target_input,
    target_input,
)
from tracker.engine.state import placing
from tracker.engine.state.values import Option
from tracker.rules.hackmaster import casting, count, two_weapons
from tracker.rules.hackmaster.abilities import numbers
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES, MOVE
from tracker.rules.hackmaster.attack import defence, flanks, measuring
from tracker.rules.hackmaster.attack.exchange import attack_bonus
from tracker.rules.hackmaster.character import names, paces, weapons
from tracker.rules.hackmaster.character.equipment import Weapon
from tracker.rules.hackmaster.character.sheet import ActionContext, Fight, Fighter, Scene
from tracker.rules.hackmaster.character.weapons import D20P, Held, is_melee, weapon_input
from tracker.rules.hackmaster.harm.damage import Style

_BRACING_TIME = 3


def lacking_reach(held: Held) -> Missing:
    return held.missing("reach", "reach in feet", "3.5")


def _reach(scene: Scene, held: Held | None) -> tuple[float, float]:
    """With abilities, and then the weapon's own, which settles a tie."""
    if held is None:
        return 0, 0
    if held.weapon.reach is None:
        scene.lacks(lacking_reach(held))
    if not (gained := numbers.reach_gained(scene.fight, held)).parts:
        return held.weapon.reach, held.weapon.reach
    with scene.within(held.owner.id):
        feet = scene.figure("reach", held.owner, "Extra reach", gained, manner="row")
    return held.weapon.reach + feet, held.weapon.reach


def _lead(scene: Scene, ours: Held, theirs: Held | None) -> float:
    (our_reach, our_length), (their_reach, their_length) = _reach(scene, ours), _reach(scene, theirs)
    return our_reach - their_reach or our_length - their_length


def _engage(scene: Scene, context: ActionContext) -> None:
    """The longer reach strikes at once and the shorter a second later. The surprised keep their start."""
    who, target, present = context.actor, context.target, count.now(scene.fight)
    ours, theirs = weapons.in_use(context), weapons.usual(target, is_melee)
    busy = any(each.id != who.id for each in context.fight.engaged_with(target.id))
    answers = not (count.unable(target) or count.spellbound(target)) and scene.confirm(
        "turns", target, "Turns to face", not busy, manner="row"
    )
    lead = _lead(scene, ours, theirs) if answers else 0
    flanks.take(scene, who, target)
    flanks.take(scene, target, who)
    scene.change_pair(who, target, engaged=True, distance=None, stale=False)
    first_blows: list[tuple[Fighter, Held | None, int]] = [(who, ours, present + 1 if lead < 0 else present)]
    if answers:
        measuring.turn_to_meet(scene, target, who)
        first_blows.append((target, theirs, present + 1 if lead > 0 else present))
    for fighter, held, second in first_blows:
        if fighter.sheet.casting:
            count.abandon_spell(scene, fighter)
        count.halt(scene, fighter)
        scene.change(fighter, initiative=second)
        two_weapons.restart(scene, fighter)
        first_up = weapons.main_hand(fighter) if held and weapons.alternates(held) else held
        doing = first_up.id if first_up else ""
        scene.change_sheet(fighter, doing=doing, guard_spent=False, recovered_on=None, others_on=None)
        scene.clear(fighter, names.WITHDRAWING, names.FLEEING)
    first = who.name if lead > 0 or not answers else target.name if lead < 0 else None
    scene.say(f"{who.name} engages {target.name}. " + (f"{first} strikes first." if first else "They strike together."))


def settled_at_the_table(scene: Scene, who: Fighter) -> None:
    """A blow that the tracker did not see begins a melee as any other does, so no Engage then restarts the count."""
    held = weapons.usual(who) if who.id in scene.fight.spots and not scene.fight.engaged_with(who.id) else None
    strikes = not (count.unable(who) or count.spellbound(who) or who.first_of(names.FLEEING, names.WITHDRAWING))
    if held and strikes and not held.weapon.missile and (foe := measuring.foe_within_reach(scene.fight, held)):
        flanks.take(scene, who, foe)
        flanks.take(scene, foe, who)
        measuring.turn_to_meet(scene, who, foe)
        scene.change_pair(who, foe, engaged=True, distance=None, band="", stale=False)
        scene.say(f"{who.name} is in melee with {foe.name}.")
    casting.settled_at_the_table(scene, scene.now(who))


def _close_in(scene: Scene, context: ActionContext) -> None:
    who, holder = context.actor, context.target
    guard = defence.in_melee(scene.fight, holder, holder, shieldless=True)
    held = weapons.in_use(context)
    adds = scene.tune("attack", attack_bonus(scene.fight, held, holder, Style()))
    attack = scene.roll("attack", who, "Attack", D20P, adds=adds)
    against = scene.tune("defence", defence.total(scene.fight, holder, guard, held))
    parry = scene.roll("defence", holder, "Defence", Dice((guard.die,)), adds=against)
    defence.remember(scene, holder, who)
    through = attack.number > parry.number
    parry.explain("Gets past the point." if through else "Still held off.")
    scene.report("other", who, holder, what="gets past" if through else "held off")
    if through:
        scene.clear(who, names.HELD_AT_BAY)
    scene.say(f"{who.name} {'gets past' if through else 'is still held off by'} {holder.name}.")
    count.take_time(scene, who, (Part("Closing", 1),), context.text("weapon"))


def _holder(context: ActionContext) -> Option:
    """Whoever holds the actor at bay, else the usual target."""
    at_bay = context.actor.condition(names.HELD_AT_BAY)
    return at_bay.against if at_bay and at_bay.against in context.fight.fighters else target_input(context).default


def feet_covered(fight: Fight, who: Fighter, pace: str, seconds: int) -> float:
    usual = (paces.read(who.sheet.paces) if who.sheet.paces else paces.usual(who.sheet.size))[pace]
    usual /= 2 if numbers.is_slowed_by_fatigue(fight, who) else 1
    return max(ABILITIES.value(MOVE, usual, Situation(fight, who)), 0) * seconds


def _go(scene: Scene, who: Fighter, pace: str, seconds: int, verb: str) -> None:
    """Move at this pace, and spend the seconds that it takes. On the ground, they go this second's share of the way."""
    feet = scene.route_length(who) or feet_covered(scene.fight, who, pace, seconds)
    scene.moved(who)
    if seconds > 1 and (route := scene.route_of(who)) and scene.fight.started and not scene.fight.ended:
        scene.fight = placing.gone_along(scene.fight, who.id, route, geometry.length(route) / seconds)
    scene.clear(who, names.BRACING, names.SET_FOR_CHARGE)
    scene.give(who, names.MOVING, timer=scene.timer("second", left=seconds + 1), note=pace)
    scene.say(f"{who.name} {verb} {feet:g} ft in {seconds} s.")
    count.spend(scene, who, seconds, names.MOVING)


def _move(scene: Scene, context: ActionContext) -> None:
    pace, seconds = context.text("pace"), context.number("seconds") or 1
    _go(scene, context.actor, pace, seconds, f"{pace}s")


def _cannot_move(context: ActionContext) -> str | None:
    if reason := count.cannot_act(context):
        return reason
    if context.actor.sheet.casting and context.text("pace") not in ("crawl", "walk"):
        return "While casting, a walk is the most"
    if context.actor.has(names.SPELL_FATIGUE) and context.text("pace") in ("run", "sprint"):
        return "In spell fatigue, a jog is the most"
    if context.text("pace") in ("run", "sprint") and not context.actor.has(names.MOVING):
        return "From rest, a jog is the most"
    return None if context.text("pace") == "crawl" else count.on_the_ground(context)


def _withdraw(scene: Scene, context: ActionContext) -> None:
    count.leave_melee(scene, context.actor)
    scene.give(context.actor, names.WITHDRAWING, timer=scene.timer("second", left=2))  # this second and the step
    _go(scene, context.actor, "walk", 1, "withdraws")


def _flee(scene: Scene, context: ActionContext) -> None:
    count.leave_melee(scene, context.actor)
    if context.actor.sheet.casting:
        count.abandon_spell(scene, context.actor)
    scene.give(context.actor, names.FLEEING)
    _go(scene, scene.now(context.actor), "jog", 1, "flees")


def _cannot_flee(context: ActionContext) -> str | None:
    return count.cannot_act(context) or (count.in_a_spell(context) if context.actor.sheet.casting else None)


def _stand_up(scene: Scene, context: ActionContext) -> None:
    scene.clear(context.actor, names.PRONE)
    scene.say(f"{context.actor.name} stands up.")
    count.spend(scene, context.actor, count.task_time(context.actor, 1), "Standing up")


def _full_parry(scene: Scene, context: ActionContext) -> None:
    scene.give(context.actor, names.FULL_PARRY)
    scene.say(f"{context.actor.name} goes on full parry.")
    if (context.actor.initiative or 0) <= count.now(scene.fight):
        scene.change(context.actor, initiative=None)


def _fight_defensively(scene: Scene, context: ActionContext) -> None:
    if level := context.number("level"):
        scene.give(context.actor, names.DEFENSIVE, level)
        scene.say(f"{context.actor.name} fights defensively: +{level} defence, −{2 * level} attack.")
    else:
        scene.clear(context.actor, names.DEFENSIVE)
        scene.say(f"{context.actor.name} stops fighting defensively.")


def _two_weapons(scene: Scene, context: ActionContext) -> None:
    who, second, style = context.actor, weapons.in_use(context), context.text("style")
    grips = {each.index: "one hand" for each in weapons.armoury(who) if each.weapon.grip.startswith("second")}
    grips |= {} if style == "put away" else {second.index: f"second, {style}"}
    carried = (each.replace(grip=grips.get(index, each.grip)) for index, each in enumerate(who.sheet.weapons))
    scene.change_sheet(who, weapons=tuple(carried))
    two_weapons.restart(scene, who)
    said = "one weapon" if style == "put away" else f"two weapons, {style} with the {second.id}"
    scene.say(f"{who.name} fights with {said}.")


def _likeliest_second(context: ActionContext) -> Option:
    main = weapons.main_hand(context.actor)
    others = (each for each in weapons.armoury(context.actor) if _fits_one_hand(each.weapon) and each != main)
    second = weapons.second_hand(context.actor) or next(others, main)
    return second.id if second else None


def _fits_one_hand(weapon: Weapon) -> bool:
    return not weapon.missile and weapon.grip != "two hands"


def _lacks_a_pair(context: ActionContext) -> str | None:
    enough = len(list(filter(_fits_one_hand, context.actor.sheet.weapons))) > 1
    return count.cannot_act(context) or (None if enough else f"{context.actor.name} needs two one-handed weapons")


def _brace(scene: Scene, context: ActionContext) -> None:
    held = weapons.in_use(context)
    scene.give(context.actor, names.BRACING, timer=scene.timer("second", left=_BRACING_TIME), note=held.id)
    scene.change(context.actor, initiative=None)
    scene.say(f"{context.actor.name} braces the {held.id}.")


def braced(scene: Scene, who: Fighter) -> None:
    if bracing := who.condition(names.BRACING):
        scene.give(who, names.SET_FOR_CHARGE, note=bracing.note)
        scene.say(f"{who.name} is set for a charge.")


def _warn(scene: Scene, context: ActionContext) -> None:
    scene.say(f"{context.actor.name} shouts a warning to {context.target.name}.")
    count.hasten_start(scene, context.target, max((context.target.initiative or 0) - 2, count.now(scene.fight)))


def _surprised_ally(context: ActionContext) -> Option:
    """The first ally who is still surprised, else any ally."""
    anyone = ally_input(context)
    for pick in anyone.options:
        other = context.fight.fighters[pick.id]
        if other.has(names.SURPRISED) and not other.opposes(context.actor):
            return other.id
    return anyone.default


def _hold(scene: Scene, context: ActionContext) -> None:
    scene.change(context.actor, initiative=None)
    scene.say(f"{context.actor.name} holds, ready to act in any second.")


def _already_engaged(context: ActionContext) -> str | None:
    pair = context.fight.pair(context.actor.id, context.text("target"))
    return count.cannot_fight(context) or ("They are already in melee" if pair.engaged and not pair.stale else None)


def _no_polearm(context: ActionContext) -> str | None:
    held = weapons.chosen(context)
    can_be_set = held and held.weapon.polearm
    return count.cannot_fight(context) or (None if can_be_set else "Only a spear or polearm can be set")


def _nobody_to_warn(context: ActionContext) -> str | None:
    surprised = (target := context.fighter("target")) and target.has(names.SURPRISED)
    return count.cannot_act(context) or (None if surprised else "Only the surprised need a warning")


def _not_held(context: ActionContext) -> str | None:
    who = context.actor
    return count.not_ready(context) or (None if who.has(names.HELD_AT_BAY) else f"{who.name} is not held at bay")


def _not_prone(context: ActionContext) -> str | None:
    who = context.actor
    return count.cannot_act(context) or (None if who.has(names.PRONE) else f"{who.name} is not on the ground")


_PACE = replace(
    choice_input("pace", "Pace", picks(*paces.FEET_A_SECOND)),
    default=lambda context: "walk" if context.actor.sheet.casting else "jog",
)

ACTIONS = (
    Action(
        "Engage",
        "Move",
        "Make contact. The longer reach strikes at once, the shorter a second later.",
        _engage,
        (weapon_input(is_melee), passing_target_input()),
        _already_engaged,
        common=True,
        key="Q",
    ),
    Action(
        "Move",
        "Move",
        "Cover ground. From rest, a jog is the most.",
        _move,
        (_PACE, number_input("seconds", "Seconds", 1, (1, 999))),
        _cannot_move,
        common=True,
        key="V",
    ),
    Action("Stand Up", "Move", "Takes a second.", _stand_up, (), _not_prone, common=True, instant=True, key="U"),
    Action(
        "Hold",
        "Move",
        "Leave the count, and act in whichever second you like.",
        _hold,
        (),
        count.not_ready,
        common=True,
        instant=True,
        key="W",
    ),
    Action(
        "Warn",
        "Move",
        "Shout to a surprised ally, who starts 2 s sooner.",
        _warn,
        (Input("target", "Who", "fighter", _surprised_ally, others),),
        _nobody_to_warn,
        common=True,
    ),
    Action("Withdraw", "Move", "Walk out of melee, attacking at −2.", _withdraw, (), count.cannot_act, instant=True),
    Action("Flee", "Move", "Turn and run, defending on d10p with no shield.", _flee, (), _cannot_flee, instant=True),
    Action(
        "Close In",
        "Move",
        "Beat the shieldless defence of whoever holds you at bay.",
        _close_in,
        (weapon_input(is_melee), replace(passing_target_input(), default=_holder)),
        _not_held,
    ),
    Action(
        "Full Parry",
        "Stances",
        "+5 defence until you attack.",
        _full_parry,
        (),
        count.cannot_act,
        instant=True,
        key="P",
    ),
    Action(
        "Fight Defensively",
        "Stances",
        "Trade 2 attack for each 1 of defence; damage does not penetrate. 0 ends it.",
        _fight_defensively,
        (number_input("level", "Defence gained", 1, (0, 4)),),
        count.cannot_act,
    ),
    Action(
        "Two Weapons",
        "Stances",
        "Attacking: each on its own count, defending on d10p. Defending: no −4 against one blow between your own.",
        _two_weapons,
        (
            replace(weapon_input(_fits_one_hand), label="Second weapon", default=_likeliest_second, remembered=False),
            Input("style", "Style", "choice", "attacking", picks("attacking", "defending", "put away")),
        ),
        _lacks_a_pair,
    ),
    Action(
        "Set for Charge",
        "Stances",
        "3 s to brace; then strike a charger first, with double dice.",
        _brace,
        (weapon_input(is_melee),),
        _no_polearm,
    ),
)
