"""An attack from start to finish: the roll to hit, evasion, and each hit in turn."""

from contextlib import AbstractContextManager
from dataclasses import replace

from tracker.dice import parse
from tracker.engine.state.words import counted, listed
from tracker.rules.d100 import body
from tracker.rules.d100.body import Location
from tracker.rules.d100.dice import swapped
from tracker.rules.d100.halves import on_turn
from tracker.rules.dark_heresy.attack import evasion, firing, modes, special_attacks, to_hit
from tracker.rules.dark_heresy.attack.modes import Attack
from tracker.rules.dark_heresy.character import locations, names, states, switches
from tracker.rules.dark_heresy.character.sheet import Fighter, Held, Scene, bonus_of, stat_field
from tracker.rules.dark_heresy.equipment import force_field, weapons
from tracker.rules.dark_heresy.harm import damage
from tracker.rules.dark_heresy.rolls import checks
from tracker.rules.dark_heresy.rolls.checks import Result
from tracker.rules.dark_heresy.turns import turn

_MOST_ACCURATE_DICE = 2
_MANY_DEGREES = 99  # to ask whether any roll at all could earn Accurate's dice


def make(scene: Scene, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    scene.title = f"{attacker.name} {attack.verb}"
    what = attack.told_as or attack.special
    scene.report("attack", attacker, target, what=what, weapon=weapons.seen_as(attack.held))
    if attack.special != modes.KNOCK_DOWN:
        _take_in_hand(scene, attack)
    with scene.within(target.id):
        if attack.special == modes.KNOCK_DOWN:
            special_attacks.knock_down(scene, attacker, target)
        elif attack.held.weapon.has("Spray") and not attack.melee:
            _spray(scene, attack)
        else:
            _exchange(scene, attack)
    turn.lose_aim(scene, attacker)
    if attack.melee:
        scene.clear(attacker, names.FEINT)
        scene.clear(target, names.UNAWARE)
    else:
        for victim in (target, *attack.others):
            scene.change_sheet(victim, shot_at=True)


def _take_in_hand(scene: Scene, attack: Attack) -> None:
    if attack.special == modes.GRAPPLE:
        special_attacks.empty_hands(scene, attack.attacker)
    if attack.held.weapon.kind != "thrown":
        weapons.take_up(scene, attack.held)


def _exchange(scene: Scene, attack: Attack) -> None:
    result = _roll_to_hit(scene, attack)
    if not attack.melee:
        firing.discharge(scene, attack.held, attack.mode)
        if firing.misfires(scene, attack.held, attack.mode, result, attack.attempt):
            return
    if not result.passed:
        scene.say(f"{attack.attempt} and misses.")
        scene.report("miss", attack.attacker, attack.target)
        if attack.held.weapon.has("Blast") and not attack.melee:
            _scatter(scene, attack)
    elif attack.special in (modes.STUN, modes.GRAPPLE):
        scene.say(f"{attack.attempt}.")
        if _evade(scene, attack, attack.target, 1) and not (
            attack.special == modes.STUN and force_field.stops(scene, attack.target, attack.attacker, "Head")
        ):
            effect = special_attacks.stun if attack.special == modes.STUN else special_attacks.seize
            effect(scene, attack.attacker, attack.target)
    else:
        _hit(scene, attack, result)


def _roll_to_hit(scene: Scene, attack: Attack) -> Result:
    attacker = attack.attacker
    if attack.melee and states.is_helpless(attack.target):
        # It hits with degrees equal to the WS bonus. For one blow they only replace a die, which a player sees to.
        bonus = bonus_of(attacker, "WS")
        unasked = bonus is None and attacker.own_sheet and not attack.mode.burst
        return Result(True, 1 if unasked else max(scene.need(attacker, stat_field("WS"), bonus), 1), None)
    counts = attack.mode.burst or attack.sneak == modes.NON_LETHAL or damage.turns_on_degrees(scene, attack.held)
    count = bool(counts or _accurate_dice(scene, attack, _MANY_DEGREES))
    against = to_hit.target_number(scene.fight, attack)
    return checks.test(scene, "attack", attacker, "Attack", against, goal=checks.TO_HIT, count_degrees=count)


def _count_hits(scene: Scene, attack: Attack, degrees: int) -> int:
    earned, attacker = attack.mode.hits(degrees), attack.attacker
    if not attack.melee:
        return firing.hits(scene, attack.held, attack.mode, earned, degrees)
    if earned == 1:
        return 1
    return min(earned, max(scene.need(attacker, stat_field("WS"), bonus_of(attacker, "WS")), 1))


def _first_location(scene: Scene, attack: Attack, roll: int | None) -> Location:
    """Where the first hit lands. A called place still keeps the roll's location number, for cover to read."""
    place = "head" if attack.sneak == modes.NON_LETHAL else attack.called
    if place is None:
        return locations.CHART.of_attack(scene, attack.attacker, roll)
    return Location(place, None if roll is None else swapped(roll))


def _hit(scene: Scene, attack: Attack, result: Result) -> None:
    hits = _count_hits(scene, attack, result.degrees)
    first = _first_location(scene, attack, result.roll)
    chosen = attack.called or attack.sneak == modes.NON_LETHAL
    number = f" {first.number:02}" if first.number and result.roll and not chosen else ""
    result.explain(f"{result.verdict(counted(hits, 'hit') if hits > 1 else 'Hit')} Location{number}: {first.place}.")
    told = len(scene.story)
    left = {victim.id: _evade(scene, attack, victim, hits) for victim in (attack.target, *attack.others)}
    lone = hits == 1 and not attack.others and left[attack.target.id] == 1
    if not lone:  # a lone hit is told in one sentence with its damage; only the evasion shows whether this is one
        scene.story.insert(told, f"{attack.attempt}: {counted(hits, 'hit')}." if hits > 1 else f"{attack.attempt}.")
    strike = _strike(scene, attack, result.degrees)
    if not (attack.special == modes.TAKEDOWN or attack.sneak == modes.NON_LETHAL):
        land_hits(scene, strike, left, first, attack.target, _opening(attack) if lone else "")
    elif lone and not force_field.stops(scene, attack.target, attack.attacker, attack.attempt):
        effect = special_attacks.takedown if attack.special == modes.TAKEDOWN else special_attacks.knock_out
        effect(scene, strike, attack.target, first)


def _opening(attack: Attack) -> str:
    if attack.mode is modes.CHARGE or attack.verb == "throws":
        return f"{attack.attempt} and hits in the "
    how = " the helpless" if attack.melee and states.is_helpless(attack.target) else ""
    unawares = " unawares" if attack.sneak else ""
    return f"{attack.attacker.name} {attack.verb}{how} {attack.target.name}{unawares} in the "


def _scope_of(scene: Scene, victim: Fighter, target: Fighter | None) -> AbstractContextManager[None]:
    """Where a victim's questions are keyed. It never depends on who else is caught, so their dice stay as they fell."""
    return scene.within() if target and victim.id == target.id else scene.within(victim.id)


def _evade(scene: Scene, attack: Attack, victim: Fighter, hits: int) -> int:
    feint = attack.attacker.condition(names.FEINT)
    feinted = attack.melee and feint is not None and feint.against == victim.id
    scene.reach(victim, "hit")
    barred = "unaware" if attack.unseen else "feinted" if feinted else None
    with _scope_of(scene, victim, attack.target):
        left = evasion.evade(scene, victim, hits, attack.held, barred)
    if left:
        scene.reach(victim, "past defence")
    return left


def _strike(scene: Scene, attack: Attack, degrees: int) -> damage.Strike:
    band = None if attack.melee else to_hit.range_band(attack.held, attack.distance)
    return damage.Strike(
        attack.attacker,
        attack.held,
        degrees,
        attack.target,
        band=band[0] if band else "",
        doubled=attack.melee and states.is_helpless(attack.target),
        sneak=attack.sneak == modes.LETHAL,
        charging=attack.mode is modes.CHARGE
        or (attack.attacker.sheet.readiness.charged and on_turn(scene.fight, attack.attacker)),
        accurate_dice=_accurate_dice(scene, attack, degrees),
    )


def _accurate_dice(scene: Scene, attack: Attack, degrees: int) -> int:
    """The extra damage dice for an aimed Accurate weapon. The book limits them; the house rule does not."""
    weapon, by_the_table = attack.held.weapon, scene.on(switches.ACCURATE_DAMAGE)
    aimed = attack.attacker.has(names.FULL_AIM) if by_the_table else to_hit.is_aiming(attack.attacker)
    if not (aimed and weapon.has("Accurate")):
        return 0
    dice = degrees // 3 if by_the_table else (degrees - 1) // 2
    if by_the_table and not scene.on(switches.ACCURATE_LIMITS):
        return dice
    return min(dice, _MOST_ACCURATE_DICE) if weapon.kind == "basic" and not attack.mode.burst else 0


def land_hits(
    scene: Scene,
    strike: damage.Strike,
    hits: dict[str, int],
    first: Location,
    target: Fighter | None,
    opening: str = "",
) -> set[str]:
    """Roll and deal each hit's damage, and return the ids of those whom a hit reached.

    `hits` are by victim. All in one blast or cone share a damage roll. No more is rolled for one who has died.
    """
    reached = set()
    most, shared = max(hits.values(), default=0), len(hits) > 1
    for index in range(most):
        victims = [scene.fight.fighters[each] for each, count in hits.items() if count > index]
        if index and not (victims := [each for each in victims if each.status != "dead"]):
            break
        with scene.within(f"hit-{index + 1}"):
            location = body.overruled(scene, strike.attacker, locations.later_hit(first, index)) if index else first
            place, struck = location.place, []
            for victim in victims:
                words = f"{victim.name}, {place}" if shared else opening + place if opening else place.capitalize()
                with _scope_of(scene, victim, target):
                    if not force_field.stops(scene, victim, strike.attacker, words):
                        struck.append((victim, words))
            if not struck:
                continue
            blow = damage.roll_blow(scene, strike, location, place.capitalize() if most > 1 else "Damage")
            strike.accurate_dice = 0  # they come once an attack, with its first hit
            for victim, words in struck:
                with _scope_of(scene, victim, target):
                    damage.deliver(scene, strike, scene.now(victim), blow, words, "row" if shared else "quiet")
                reached.add(victim.id)
    return reached


def _spray(scene: Scene, attack: Attack) -> None:
    caught = (attack.target, *attack.others)
    scene.say(f"{attack.attacker.name} sprays {listed(each.name for each in caught)} with the {attack.held.id}.")
    firing.discharge(scene, attack.held, modes.SINGLE)
    hits = {}
    for victim in caught:
        with scene.within(victim.id):
            hits[victim.id] = _caught_in_cone(scene, attack.held, victim)
        if hits[victim.id]:
            scene.reach(victim, "past defence")
    land_hits(scene, replace(_strike(scene, attack, 0), accurate_dice=0), hits, Location("body"), attack.target)


def _caught_in_cone(scene: Scene, held: Held, victim: Fighter) -> int:
    """The hits that a spray scores: one, unless the victim passes Agility or dodges."""
    if states.is_helpless(victim) or not victim.fighting:
        return 1
    result = checks.resist(scene, "spray", victim, "Ag")
    result.explain("Gets clear of the cone." if result.passed else "Hit in the body.")
    if result.passed:
        scene.say(f"{victim.name} gets clear.")
        scene.report("defence", victim, held.owner, what="get clear")
        return 0
    scene.reach(victim, "hit")
    if evasion.cannot_react(scene.fight, victim) or not scene.confirm("dodges", victim, "Dodges as well", False):
        return 1
    return evasion.evade(scene, victim, 1, held)


def _scatter(scene: Scene, attack: Attack) -> None:
    roll = scene.roll("scatter", attack.attacker, "Scatter", parse("1d5"))
    roll.explain(f"It lands {roll.number} m off.")
    scene.say(f"It lands {roll.number} m off.")
    scene.report("other", attack.attacker, what="scatter")
    label = f"{attack.held.id} lands {roll.number} m from {attack.target.name}"
    radius = attack.held.weapon.ratings.get("Blast")
    caught = (attack.target.id,) if radius is not None and roll.number <= radius else ()
    scene.fall_due(attack.attacker, names.STRAY_BLAST, label, weapon=attack.held.id, caught=caught)


def stray_blast(scene: Scene, held: Held, caught: list[Fighter]) -> None:
    scene.say(f"The stray {held.id} catches {listed(each.name for each in caught) or 'nobody'}.")
    hits = {}
    for victim in caught:
        scene.report("attack", held.owner, victim, what=names.STRAY_BLAST, weapon=held.id)
        with scene.within(victim.id):
            hits[victim.id] = evasion.evade(scene, victim, 1, held)
    if any(hits.values()):
        location = locations.CHART.of_attack(scene, held.owner, None)
        land_hits(scene, damage.Strike(held.owner, held, 0), hits, location, None)
