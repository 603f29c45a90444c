"""Attacks as actions: on the count, as special moves, and as counters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import get_args

from tracker.engine.rolls.forms import Field, Pick, picks
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.actions import Action, Input
from tracker.engine.ruleset.inputs import distance_to_go, known_distance, run_up, target_input
from tracker.engine.ruleset.views import Shortcut
from tracker.rules.hackmaster import casting, count, two_weapons
from tracker.rules.hackmaster.abilities import numbers
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES, DISTANCE
from tracker.rules.hackmaster.attack import flanks
from tracker.rules.hackmaster.attack.defence import Band
from tracker.rules.hackmaster.attack.exchange import Shot, exchange
from tracker.rules.hackmaster.character import names, weapons
from tracker.rules.hackmaster.character.equipment import Weapon
from tracker.rules.hackmaster.character.scale import SCALE
from tracker.rules.hackmaster.character.sheet import ActionContext, Fight, Fighter, Scene, Sheet
from tracker.rules.hackmaster.character.weapons import Held, is_melee, weapon_input
from tracker.rules.hackmaster.harm.damage import Style

BANDS: tuple[Band, ...] = get_args(Band)
_AIMING_TIME = 4
CHARGE_RUN_UP = 20


_DISTANCE, _BAND = Field("distance", "Distance", hint="ft"), Field("range", "Range", "choice", picks(*BANDS))

PLAIN = Style()
SHOT = Style("shoots at", told_as="shot")
JAB = Style("jabs at", jab=True)
AGGRESSIVE = Style("presses", Part("Aggressive", 5), aggressive=True)
CHARGE = Style("charges", Part("Charge", 4), charge=True)
AT_BAY = Style("fends off", jab=True)
COUNTER = Style("counters", scheduled=False)
_SET_WEAPON = Style("meets the charge of", double_dice=True, scheduled=False, told_as="set weapon")


def _shot(context: ActionContext) -> Shot:
    band = next((each for each in BANDS if each == context.text("range")), None)
    return Shot(band, _DISTANCE if _bands(context) else _BAND, context.flag("aimed"), context.flag("moving"))


def _attack(scene: Scene, context: ActionContext, style: Style) -> None:
    who, target, held = context.actor, context.target, weapons.in_use(context)
    shot = _shot(context) if held.weapon.missile else None
    style = SHOT if shot else style
    scene.title = f"{who.name} {style.verb.removesuffix(' at')}"
    with scene.within(target.id):
        if style.charge and not _survives_set_weapon(scene, who, target):
            return
        result = exchange(scene, held.of(scene.now(who)), target, style, shot, flanks.chosen(context))
    if style is AT_BAY and result in ("hit", "critical") and scene.now(target).fighting:
        scene.give(target, names.HELD_AT_BAY, against=who.id)
        scene.say(f"{target.name} is held at bay.")
    if not shot:
        flanks.take(scene, who, target, flanks.chosen(context))
        if not scene.fight.pair(who.id, target.id).engaged:
            flanks.take(scene, target, who)
        scene.change_pair(who, target, engaged=not who.has(names.WITHDRAWING), distance=None, band="", stale=False)
    elif context.given.get("distance") is not None:
        scene.change_pair(who, target, distance=context.distance(), band="", stale=False)
    elif context.given.get("range") is not None:
        scene.change_pair(who, target, band=shot.band or "", stale=False)
    _schedule_next(scene, held, scene.now(target), style, shot)


def _survives_set_weapon(scene: Scene, charger: Fighter, target: Fighter) -> bool:
    """A set weapon strikes first. False if that stops the charge."""
    scene.moved(charger)
    scene.give(charger, names.CHARGED, timer=scene.timer("second", left=5))
    set_weapon = target.condition(names.SET_FOR_CHARGE)
    held = next((each for each in weapons.armoury(target) if set_weapon and each.id == set_weapon.note), None)
    if not held or count.unable(target):
        return True
    with scene.within("set"):
        exchange(scene, held, charger, _SET_WEAPON, flank="front")  # whichever way the run left the charger facing
        _schedule_next(scene, held, scene.now(charger), PLAIN, None)
    charger = scene.now(charger)
    if stopped := bool(count.unable(charger) or charger.has(names.PRONE)):
        scene.change(charger, initiative=count.now(scene.fight) + 1)
        scene.report("other", target, charger, what="charge stopped")
        scene.say("The charge is stopped.")
    return not stopped


def _schedule_next(scene: Scene, held: Held, target: Fighter, style: Style, shot: Shot | None) -> None:
    """The next blow comes after the weapon's speed, or half of it against a foe who will still be helpless then."""
    who, seconds = held.owner, numbers.speed(scene.fight, held, jab=style is JAB)
    count.abandon_spell(scene, who)
    count.halt(scene, who)
    scene.clear(who, names.SET_FOR_CHARGE, names.BRACING, names.FLEEING)
    if shot and not shot.aimed:
        seconds = seconds.plus(Part("No aim", -_AIMING_TIME))
    saved = 0 if shot else (numbers.known(seconds) or 0) // 2
    if alternates := weapons.alternates(held):
        seconds = seconds.plus(two_weapons.SLOWER)
    full_count = count.now(scene.fight) + seconds.total
    eased = saved and _helpless_until(scene, target, full_count - saved) and not _turns_to_another(scene, who, target)
    again = seconds.plus(Part("Foe cannot fight back", -saved)) if eased else seconds
    if alternates:
        _schedule_either_hand(scene, held, again)
    else:
        doing, what = ("Reloading", "Next shot") if shot else (held.id, "Next blow")
        took = count.take_time(scene, who, again.parts, doing, what)
        scene.change(who, pace=seconds.total if eased else took)
        two_weapons.restart(scene, who)
    count.keep_full_count(scene, held, full_count if eased else None)
    scene.change_sheet(who, blows=who.sheet.blows + 1, guard_spent=False, recovered_on=None)


def _schedule_either_hand(scene: Scene, held: Held, again: Sum) -> None:
    if not again.known:
        scene.lacks(again.missing[0])
    wait, hands = two_weapons.after_blow(scene.fight, held, again)
    who = scene.change_sheet(held.owner, hands=hands)
    second = weapons.second_hand(held.owner)
    coming = second.id if second and hands.second_next else hands.main
    count.take_time(scene, who, wait.parts, coming, f"{coming} on", least=0)


def _helpless_until(scene: Scene, target: Fighter, second: int) -> bool:
    if not target.fighting:
        return False  # the next blow is for someone else
    if down := count.floored(target):
        return down.timer is None or count.now(scene.fight) + down.timer.left > second
    return target.has(names.SURPRISED) and (target.initiative or 0) > second


def _turns_to_another(scene: Scene, who: Fighter, target: Fighter) -> bool:
    """Whether their next blow is sure to be for a standing foe, and so takes its full time."""
    if not (who.sheet.spares_the_fallen and count.floored(target)):
        return False
    return any(each.opposes(who) and each.fighting and not count.floored(each) for each in scene.fight.in_order())


def _too_soon(context: ActionContext, held: Held) -> str | None:
    """A count at half speed is no good against another foe in the same melee. A fresh engagement starts anew."""
    fight, who, target = context.fight, context.actor, context.fighter("target")
    ready = count.full_count(held)
    if not (target and ready > fight.time.now and fight.pair(who.id, target.id).engaged):
        return None
    if count.unable(fight.at_opening(target)):
        return None
    return f"{target.name} can fight back, so the blow is on {ready}"


def _counter(scene: Scene, context: ActionContext, style: Style) -> None:
    scene.title = f"{context.actor.name} {style.verb.removesuffix(' on')}"
    with scene.within(context.target.id):
        exchange(scene, weapons.in_use(context), context.target, style)


def _shooting(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is not None and held.weapon.missile


def _bands(context: ActionContext) -> tuple[Pick, ...]:
    """Each range band that the weapon has, by the distance at which it ends."""
    held = weapons.chosen(context)
    if not held:
        return ()
    ends = {band: end for band in BANDS if (end := getattr(held.weapon, band)) is not None}
    share = ABILITIES.value(DISTANCE, 1, numbers.wielding(context.fight, held))
    if share == 1:
        return tuple(Pick(str(end), band) for band, end in ends.items())
    stretched: dict[float, Band] = {}  # a keen eye stretches the bands, but the weapon carries no further
    for band, end in ends.items():
        stretched.setdefault(min(round(end / max(share, 0.01), 6), held.weapon.extreme or inf), band)
    return tuple(Pick(str(int(end)), band) for end, band in stretched.items())


def _band(context: ActionContext) -> str | None:
    """The shot's range band: worked out from the distance if the weapon lists its bands, else as the GM last said."""
    distance, pair = context.distance(), context.fight.pair(context.actor.id, context.text("target"))
    if distance is None or not (ends := _bands(context)):
        return "short" if pair.engaged and not pair.stale else pair.band or None
    return next((end.label for end in ends if distance <= int(end.id)), "extreme")


def _has_bands(context: ActionContext) -> bool:
    return _shooting(context) and bool(_bands(context))


def _band_unknown(context: ActionContext) -> bool:
    return _shooting(context) and (context.distance() is None or not _bands(context))


def _target_moves(context: ActionContext) -> bool:
    """Anyone in melee counts as moving."""
    target = context.fighter("target")
    return bool(target and (target.first_of(names.MOVING, names.FLEEING) or context.fight.engaged_with(target.id)))


_SHOOTING = (
    Input("distance", "Distance", "distance", known_distance, _bands, note="ft", shown=_has_bands),
    Input("range", "Range", "choice", _band, picks(*BANDS), shown=_band_unknown),
    Input("aimed", "Aimed", "flag", True, shown=_shooting, remembered=True),
    Input("moving", "Moving", "flag", _target_moves, shown=_shooting),
)

_RUN_UP = Input("distance", "Distance", "distance", partial(run_up, gap=SCALE.cell), note="ft")


def _why_not(context: ActionContext, style: Style) -> str | None:
    who, held = context.actor, weapons.chosen(context)
    if held is None:
        return f"{who.name} has no weapon for this"
    early = _AIMING_TIME if held.weapon.missile and not context.flag("aimed") else 0
    waits = count.in_a_spell(context) or count.not_ready(context, early) or casting.not_yet_armed(context.fight, held)
    if reason := waits or count.on_the_ground(context):
        return reason
    if held.weapon.missile:
        distance, farthest = context.distance(), held.weapon.extreme
        return f"The {held.id} reaches {farthest} ft at most" if distance and farthest and distance > farthest else None
    at_bay = who.condition(names.HELD_AT_BAY)
    if at_bay and at_bay.against == context.text("target"):
        return f"{who.name} is held at bay, and must close in first"
    return _too_soon(context, held) or _move_forbids(context, held, style)


def _move_forbids(context: ActionContext, held: Held, style: Style) -> str | None:
    target = context.fighter("target")
    if style is JAB and held.weapon.jab is None and held.weapon.speed is not None:
        return f"The {held.id} has no jab speed"
    if style.charge and (feet := distance_to_go(context)) is not None and feet < CHARGE_RUN_UP:
        return f"A charge needs a straight run of {CHARGE_RUN_UP} ft"
    theirs = weapons.usual(target, is_melee) if target and style is AT_BAY else None
    if theirs is None:
        return None
    reach, their_reach = numbers.reach(context.fight, held), numbers.reach(context.fight, theirs)
    if reach is not None and their_reach is not None and reach <= their_reach:
        return "Holding at bay needs the longer reach"
    return None


def _strike(name: str, style: Style, help: str, key: str = "") -> Action[Sheet]:
    ranges = _SHOOTING if style is PLAIN else (_RUN_UP,) if style.charge else ()
    inputs = (weapon_input(bool if style is PLAIN else is_melee), target_input, *ranges, flanks.INPUT)
    run, why_not = partial(_attack, style=style), partial(_why_not, style=style)
    return Action(name, "Strike", help, run, inputs, why_not, common=True, key=key)


def _counter_action(name: str, style: Style, help: str, suits: Callable[[Weapon], bool] = is_melee) -> Action[Sheet]:
    inputs = (weapon_input(suits, with_fist=True), target_input)
    return Action(name, "", help, partial(_counter, style=style), inputs, count.cannot_fight)


def best(fight: Fight, who: Fighter) -> Shortcut:
    """An attack with the strongest weapon, or with the next in the routine of a monster that has one."""
    held = None if who.sheet.routine else numbers.best_weapon(fight, who)
    if held and not held.weapon.missile and weapons.second_hand(who):
        held = weapons.usual(who, is_melee)
    return Shortcut("Attack", (("weapon", held.id),) if held else ())


def is_for_blows(fight: Fight, who: Fighter, weapon: str) -> bool:
    return (held := weapons.find(who, weapon)) is not None and not held.weapon.missile


ACTIONS = (
    _strike("Attack", PLAIN, "One blow or shot against the target’s defence roll.", "B"),
    _strike("Jab", JAB, "A quicker blow, for half the dice and no penetration.", "J"),
    _strike("Charge", CHARGE, "+4 after a 20 ft run. Double knock-back, and no Dexterity in defence for 5 s.", "K"),
    _strike("Aggressive", AGGRESSIVE, "+5 now, −2 on the next defence. Half damage if the foe backs off."),
    _strike("Hold at Bay", AT_BAY, "With the longer reach, a hit for jab damage keeps the foe out."),
    _counter_action(
        names.FREE_ATTACK,
        replace(COUNTER, verb="follows up on"),
        "The foe’s defence was a 1: a free blow that leaves the count alone.",
    ),
    _counter_action(names.PERFECT, COUNTER, "A perfect defence: an instant, free weapon attack."),
    _counter_action(
        names.NEAR_PERFECT,
        replace(COUNTER, skips_worn=True),
        "A free punch or knife blow, past shield and worn DR.",
        suits=lambda weapon: weapon.knife and not weapon.missile,
    ),
)
