"""The maneuvers that attack: Attack, All-Out Attack, and Move and Attack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tracker.engine.rolls.asking import NONE
from tracker.engine.rolls.forms import Pick
from tracker.engine.rolls.sums import Part
from tracker.engine.ruleset.inputs import UNAWARE
from tracker.rules.gurps.attack import attack_inputs as inputs
from tracker.rules.gurps.attack import cover, exchange, point_blank, to_hit, two_weapons
from tracker.rules.gurps.character import abilities, bodies, holds, mobility, names
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import ActionContext, Fighter, Scene
from tracker.rules.gurps.maneuvers import feints, suppression
from tracker.rules.gurps.rolls import locations, success_rolls
from tracker.rules.gurps.turns import states, turn, weapons
from tracker.rules.gurps.turns.weapons import Held

_LEAST_DECEPTIVE_SKILL = 10
_MOST_ON_THE_RUN = 9
_MOST_EXTRA_ATTACKS = 20
_ORDINALS = ("First", "Second", "Third")


def _attack(scene: Scene, context: ActionContext, maneuver: str) -> None:
    who, held, option = context.actor, weapons.in_use(context), context.text("option")
    if maneuver == names.ALL_OUT_ATTACK:
        states.change_maneuver(scene, who, option=option)
        scene.say(f"{who.name} goes all out ({option}), and may advance {mobility.half_move(context.fight, who)}.")
    if maneuver == names.MOVE_AND_ATTACK:
        scene.moved(who)
    if inputs.suppressing(context):
        suppression.lay_down(scene, context, held)
        return
    with scene.within(context.target.id):
        if inputs.two_weapons(context):
            _with_both_hands(scene, context, held, maneuver)
        elif held.weapon.melee:
            _blows(scene, context, held, maneuver)
        else:
            _shoot(scene, context, held, maneuver, context.number("shots") or 1)
        _extra_attacks(scene, context, held, maneuver)


def _with_both_hands(scene: Scene, context: ActionContext, first: Held, maneuver: str) -> None:
    who, second = context.actor, weapons.in_use(context, "other")
    at_other = replace(context, values={**context.values, "target": context.values["other_target"]})
    divided = (two_weapons.BOTH_AT_ONE_FOE,) if at_other.target.id == context.target.id else ()
    feinted = feints.contest(scene, first, context.target) if context.text("option") == inputs.FEINT else 0
    for index, (held, other, aimed) in enumerate(((first, second, context), (second, first, at_other))):
        if index and (reason := _interrupted(scene, aimed, held)):
            scene.say(f"No second attack: {reason}.")
            break
        extra = two_weapons.penalties(held, other, is_second=index == 1)
        with scene.within(f"hand-{index + 1}"):
            if not held.weapon.melee:
                _shoot(scene, aimed, held, maneuver, _shots_from(context, held), extra, divided)
                continue
            feint = max(turn.built_up(who, names.FEINT, aimed.target), feinted if divided or not index else 0)
            strike = _melee_strike(scene, aimed, held, maneuver, extra, feint)
            exchange.resolve(scene, replace(strike, label=held.weapon.name, penalties=(*strike.penalties, *divided)))
            _after_attacking(scene, held)


def _shots_from(context: ActionContext, held: Held) -> int:
    """As many as the draft fires, so far as this weapon's rate and ammunition are known to allow."""
    return min(filter(None, (context.number("shots") or 1, held.weapon.rof, held.weapon.ammo)))


def _extra_attacks(scene: Scene, context: ActionContext, first: Held, maneuver: str) -> None:
    """Each is of the first attack's kind, melee or ranged, and at the same foe."""
    who = context.actor
    more = int(ABILITIES.value("attacks", 1, abilities.alone(scene.fight, who))) - 1
    used = [first, weapons.in_use(context, "second")] if context.text("option") == inputs.DOUBLE else [first]
    used += [weapons.in_use(context, "other")] if inputs.two_weapons(context) else []
    for number in range(min(more, _MOST_EXTRA_ATTACKS)):
        if _interrupted(scene, context, None):
            return
        with scene.within(f"extra-{number + 1}"):
            if not (held := _extra_weapon(scene, who, used)):
                return
            used.append(held)
            if not held.weapon.melee:
                _shoot(scene, context, held, maneuver, _shots_from(context, held.now(scene)))
                continue
            feint = turn.built_up(who, names.FEINT, context.target)
            strike = _melee_strike(scene, context, held, maneuver, _in_the_other_hand(first, held), feint)
            exchange.resolve(scene, replace(strike, label="Extra attack"))
            _after_attacking(scene, held)


def _extra_weapon(scene: Scene, who: Fighter, used: list[Held]) -> Held | None:
    """The default is the best weapon not yet used, or with Multi-Strike, the first one again."""
    suited = weapons.armoury(who, lambda weapon: weapon.melee == used[0].weapon.melee)
    able = {held.id: held for held in suited if not weapons.unusable(held.now(scene))}
    spent = {held.weapon.identity for held in used}
    fresh = [held for held in able.values() if held.weapon.identity not in spent and held.weapon.damage]
    best = max(fresh, key=lambda held: (held.index is not None, not held.kick, weapons.worth(held)), default=None)
    default = best.id if best else NONE
    knack = ABILITIES.has(scene.fight, who, "Extra Attack")
    if knack and "multi" in knack.detail.lower() and used[0].id in able:
        default = used[0].id
    options = (*weapons.picks(able.values()), Pick(NONE, "None"))
    return able.get(scene.choose("extra", who, "Extra attack", options, default, by_gm=True))


def _cut_into(context: ActionContext) -> str:
    """The maneuver with which the target set off the attacker's Wait. It already limits their defences."""
    owed = (due.values for due in context.fight.due if due.owner == context.actor.id)
    return next((str(each.get("during", "")) for each in owed if each.get("target") == context.target.id), "")


def _aimed_at(target: Fighter, place: str) -> Part:
    return Part(place.capitalize(), locations.penalty(target, place))


def _shoot(
    scene: Scene,
    context: ActionContext,
    held: Held,
    maneuver: str,
    shots: int,
    extra: Sequence[Part] = (),
    penalties: tuple[Part, ...] = (),
) -> None:
    distance, at_spot = context.distance(), held.weapon.explodes and inputs.at_spot(context)
    held, mass = point_blank.as_fired(held, distance)
    if mass > 1:
        scene.say(f"This close, a shell hits as one mass: damage and DR × {mass}.")
    location, facing = "torso" if at_spot else context.text("location"), context.text("from")
    if at_spot:
        parts = [*to_hit.at_a_spot(scene, held, distance, shots), *extra]
    else:
        parts = [
            *to_hit.ranged(scene, held, context.target, distance, context.number("speed") or 0, shots),
            *extra,
            _aimed_at(context.target, location),
            *cover.to_hit(
                cover.COVER.seen_from(scene.fight, context.actor.id, context.target),
                location,
                location == locations.RANDOM,
            ),
        ]
    parts += to_hit.darkness(scene.fight, held.owner, context.number("darkness") or 0)
    if maneuver == names.MOVE_AND_ATTACK:
        parts.append(to_hit.on_the_run(held))
    else:
        parts += to_hit.aim(held, context.target) or to_hit.from_the_hip(scene.fight, held, shots)
    if context.text("option") == inputs.DETERMINED:
        parts.append(Part("Determined", 1))
    weapons.spend(scene, held, shots)
    needs = to_hit.total(scene.fight, held, context.target, location, parts)
    fired, caught = shots * held.weapon.pellets, tuple(context.fighters("caught"))
    strike = exchange.Strike(
        held,
        context.target,
        needs,
        "Attack",
        location,
        facing,
        penalties,
        fired,
        distance,
        mass=mass,
        at_spot=at_spot,
        caught=caught,
        during=_cut_into(context),
        unseen=context.flag(UNAWARE),
    )
    exchange.resolve(scene, strike)
    _after_attacking(scene, held)
    if context.given.get("distance") is not None:
        scene.change_pair(context.actor, context.target, distance=distance, stale=False)


def _blows(scene: Scene, context: ActionContext, held: Held, maneuver: str) -> None:
    who, target, option = context.actor, context.target, context.text("option")
    feint = turn.built_up(who, names.FEINT, target)
    if option == inputs.FEINT:
        feint = max(feint, feints.contest(scene, held, target))
    blows: list[tuple[Held, list[Part]]] = [(held, [])]
    if context.flag("rapid"):
        blows = [(held, [Part("Rapid Strike", -6)])] * 2
    if option == inputs.DOUBLE:
        second = weapons.in_use(context, "second")
        blows.append((second, _in_the_other_hand(held, second)))
    for index, (weapon, extra) in enumerate(blows):
        if index and (reason := _interrupted(scene, context, weapon)):
            scene.say(f"No {_ORDINALS[index].lower()} blow: {reason}.")
            continue
        with scene.within(f"blow-{index + 1}"):
            strike = _melee_strike(scene, context, weapon, maneuver, extra, feint)
            exchange.resolve(scene, replace(strike, label=f"{_ORDINALS[index]} blow") if len(blows) > 1 else strike)
    for weapon, _ in blows:
        _after_attacking(scene, weapon)
    scene.change_pair(who, target, distance=None, stale=False)


def _in_the_other_hand(first: Held, second: Held) -> list[Part]:
    """The off-hand penalty for the second of two weapons, where the sheet lists both in the main hand."""
    one, other = first.weapon, second.weapon
    shared = one.identity != other.identity and one.grip == other.grip == "main hand"
    return [Part("Off hand", -4)] if shared else []


def _interrupted(scene: Scene, context: ActionContext, held: Held | None) -> str | None:
    who, target = scene.now(context.actor), scene.now(context.target)
    if target.status != context.target.status:
        return f"{target.name} is {target.status}"
    newly_hindered = any(who.has(name) and not context.actor.has(name) for name in (names.OFF_BALANCE, names.STUNNED))
    if who.status != context.actor.status or newly_hindered:
        return f"{who.name} cannot go on"
    if held and weapons.unusable(held.now(scene)) and not weapons.unusable(held):
        return f"the {held.weapon.name} is out of action"
    return None


def _melee_strike(
    scene: Scene, context: ActionContext, held: Held, maneuver: str, extra: list[Part], feint: int
) -> exchange.Strike:
    target, option, deceptive = context.target, context.text("option"), int(context.text("deceptive"))
    location, running = context.text("location"), maneuver == names.MOVE_AND_ATTACK
    # What was built up is read from before this maneuver; a fall during an earlier blow counts too.
    conditions = scene.now(held.owner).conditions
    fallen = held if conditions is held.owner.conditions else held.of(held.owner.replace(conditions=conditions))
    parts = to_hit.melee(fallen, target)
    if option == inputs.DETERMINED:
        parts.append(Part("Determined", 4))
    parts += (
        *extra,
        _aimed_at(target, location),
        *to_hit.darkness(scene.fight, held.owner, context.number("darkness") or 0),
    )
    if deceptive:
        parts.append(Part("Deceptive", -deceptive))
    if running:
        parts.append(to_hit.on_the_run(held))
    needs = to_hit.total(scene.fight, held, target, location, parts, _MOST_ON_THE_RUN if running else None)
    if deceptive and (tuned := scene.tune("attack", needs)).known and tuned.total < _LEAST_DECEPTIVE_SKILL:
        scene.object(f"A Deceptive Attack must leave a skill of {_LEAST_DECEPTIVE_SKILL} or more")
    times = to_hit.exposed(target)
    penalties = success_rolls.terms(Part("Deceptive", -(deceptive // 2)), Part("Feint", -feint * times))
    strong = option == inputs.STRONG and held.weapon.muscle_powered
    facing, caught = context.text("from"), tuple(context.fighters("caught"))
    return exchange.Strike(
        held,
        target,
        needs,
        "Attack",
        location,
        facing,
        penalties,
        strong=strong,
        caught=caught,
        during=_cut_into(context),
        unseen=context.flag(UNAWARE),
    )


def _after_attacking(scene: Scene, held: Held) -> None:
    sheet = scene.now(held.owner).sheet
    if any("Unbalanced" in weapon.qualities for weapon in sheet.weapons):
        states.change_turn(scene, held.owner, attacked_with=(*sheet.turn.attacked_with, held.weapon.identity))
    if "Unready after attack" in held.weapon.qualities and held.now(scene).weapon.state == "ready":
        weapons.change(scene, held, state="unready")


def _why_not(context: ActionContext) -> str | None:
    if not (held := weapons.chosen(context)):
        return None
    weapon, word = held.weapon, context.text("location")
    fault = _melee_fault if weapon.melee else _ranged_fault
    if reason := weapons.unusable(held) or fault(context, held):
        return reason
    if reason := _too_close(context.actor, held):
        return reason
    other = weapons.chosen(context, "other") if inputs.two_weapons(context) else None
    if other and (reason := two_weapons.fault(held, other, context.flag("rapid"))):
        return reason
    if weapon.type and locations.reached(word, weapon.type) != word:
        return f"Only impaling, piercing and tight-beam attacks can target the {word}"
    target = context.fighter("target")
    if target and abilities.immune(context.fight, target, "location", bodies.part(word)):
        return f"{target.name} has no {word} to aim at"
    return None


def _too_close(who: Fighter, held: Held) -> str | None:
    """Someone who is held can use only what has reach C. A melee weapon with no reach listed gets the benefit."""
    weapon, name = held.weapon, holds.restraint(who) if who.conditions else None
    fits = weapon.unarmed or (weapon.melee and (not weapon.reach or "C" in weapon.reach.upper()))
    return f"{who.name} is {name.lower()}, and can use only a weapon of reach C" if name and not fits else None


def _melee_fault(context: ActionContext, held: Held) -> str | None:
    weapon, option = held.weapon, context.text("option")
    if "Unbalanced" in weapon.qualities and weapon.identity in context.actor.sheet.turn.parries:
        return f"The {weapon.name} is unbalanced, and has parried this turn"
    if option == inputs.STRONG and not weapon.muscle_powered:
        return "Strong helps only a weapon whose damage comes from ST"
    second = weapons.chosen(context, "second") if option == inputs.DOUBLE else None
    twice = context.flag("rapid") or (second is not None and second.weapon.identity == weapon.identity)
    if twice and "Unready after attack" in weapon.qualities:
        return f"The {weapon.name} is unready after one blow"
    return weapons.unusable(second) if second else None


def _ranged_fault(context: ActionContext, held: Held) -> str | None:
    weapon, shots, distance = held.weapon, context.number("shots") or 1, context.distance()
    if weapon.max_range is not None and distance is not None and distance > weapon.max_range:
        return f"The {weapon.name} reaches {weapon.max_range} yd at most"
    if inputs.suppressing(context) and (reason := suppression.fault(context, held)):
        return reason
    if weapon.rof is not None and shots > weapon.rof:
        return f"The {weapon.name} has a rate of fire of {weapon.rof}"
    if weapon.ammo is not None and shots > weapon.ammo and not context.actor.own_sheet:
        return f"The {weapon.name} has only {weapon.ammo} left"
    return None


_INPUTS = {
    names.ATTACK: inputs.ATTACK,
    names.ALL_OUT_ATTACK: inputs.ALL_OUT_ATTACK,
    names.MOVE_AND_ATTACK: inputs.MOVE_AND_ATTACK,
}
_LEADS_TO = {names.MOVE_AND_ATTACK: names.ATTACK}  # whoever has closed in has no more need to pay for running
ACTIONS = tuple(
    turn.maneuver(name, partial(_attack, maneuver=name), each, _why_not, leads_to=_LEADS_TO.get(name, ""))
    for name, each in _INPUTS.items()
)
