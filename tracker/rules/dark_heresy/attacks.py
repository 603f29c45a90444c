"""Attacks: the roll to hit, evasion, and each hit in turn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from tracker.engine.actions import Action, target_input
from tracker.engine.sums import Part
from tracker.engine.words import counted
from tracker.rules.dark_heresy import damage, evasion, locations, movement, switches, testing, to_hit, turn, weapons
from tracker.rules.dark_heresy.locations import Location
from tracker.rules.dark_heresy.sheet import Fighter, Scene, Sheet, Use, Weapon, stat_field
from tracker.rules.dark_heresy.testing import Result
from tracker.rules.dark_heresy.weapons import Held

_CHARGE_RUN_UP = 4


@dataclass(frozen=True, slots=True)
class Mode:
    """A way to attack."""

    label: str
    modifier: int
    burst: Literal["semi", "full"] | None = None
    fire_mode: bool = False  # the table takes 10 off these
    charge: bool = False

    def hits(self, degrees: int, shots: int) -> int:
        return min(degrees if self.burst == "full" else 1 + (degrees - 1) // 2, shots)


STANDARD = Mode("Standard", 10)
SINGLE = Mode("Single shot", 10, fire_mode=True)
SEMI_AUTO = Mode("Semi-auto", 0, "semi", fire_mode=True)
FULL_AUTO = Mode("Full auto", -10, "full", fire_mode=True)
CHARGE = Mode("Charge", 20, charge=True)


def attack(scene: Scene, use: Use, mode: Mode) -> None:
    attacker, target, held = use.actor, use.target, weapons.in_use(use)
    if mode is STANDARD and not held.weapon.melee:
        mode = SINGLE
    verb = "charges" if mode.charge else "strikes" if held.weapon.melee else "shoots"
    scene.title = f"{attacker.name} {verb}"
    with scene.within(target.id):
        if held.weapon.melee and to_hit.is_helpless(target):
            _finish_off(scene, use, held, verb)
        else:
            _exchange(scene, use, held, mode, verb)
    _take_position(scene, use, held, mode)


def _exchange(scene: Scene, use: Use, held: Held, mode: Mode, verb: str) -> None:
    attacker, target, shots = use.actor, use.target, _shots(scene, held, mode)
    result = _roll_to_hit(scene, use, held, mode)
    weapons.spend_ammunition(scene, held, 0 if held.weapon.melee else shots)
    attempt = f"{attacker.name} {verb} {target.name}" if mode.charge else f"{attacker.name} {verb} at {target.name}"
    if weapons.jams(held.weapon, result.roll, burst=mode.burst is not None):
        weapons.change(scene, held, jammed=True)
        result.explain("The gun jams: a miss.")
        scene.say(f"{attempt}, and the {held.id} jams.")
    elif not result.passed:
        scene.say(f"{attempt} and misses.")
    else:
        hits = mode.hits(result.degrees, shots)
        first = locations.first_hit(scene, attacker, result.roll)
        result.explain(_reading(result, hits, first))
        told = len(scene.story)
        left = evasion.evade(scene, scene.now(target), hits, held.weapon.melee)
        if hits > 1 or not left:
            scene.story.insert(told, f"{attempt}: {counted(hits, 'hit')}." if hits > 1 else f"{attempt}.")
        opening = f"{attacker.name} {verb} {target.name}{' and hits' * mode.charge} in the " if hits == 1 else ""
        _land_hits(scene, damage.Strike(attacker, held, result.degrees), target, first, left, opening)


def _roll_to_hit(scene: Scene, use: Use, held: Held, mode: Mode) -> Result:
    eased = 10 if mode.fire_mode and scene.on(switches.FIRE_MODES) else 0
    modifiers = [Part(mode.label, mode.modifier - eased), *to_hit.modifiers(use, held, use.target)]
    against = testing.target(use.fight, use.actor, "WS" if held.weapon.melee else "BS", modifiers)
    result = testing.test(scene, "attack", use.actor, "Attack", against, goal="to hit", count_degrees=bool(mode.burst))
    result.explain(result.verdict("Hit", "Miss"))
    return result


def _reading(result: Result, hits: int, first: Location) -> str:
    number = f" {first.number}" if first.number and result.roll else ""
    return f"{result.verdict(counted(hits, 'hit') if hits > 1 else 'Hit')} Location{number}: {first.place}."


def _shots(scene: Scene, held: Held, mode: Mode) -> int:
    if not mode.burst:
        return 1
    rate = held.weapon.semi if mode.burst == "semi" else held.weapon.full
    rate = scene.need(held.owner, held.missing(mode.burst, f"{mode.label.lower()} rate").field, rate)
    counted_ammo = held.weapon.ammo if held.weapon.ammo and not held.owner.own_sheet else rate
    return min(rate, counted_ammo)


def _land_hits(scene: Scene, strike: damage.Strike, target: Fighter, first: Location, hits: int, opening: str) -> None:
    for index in range(hits):
        with scene.within(f"hit-{index + 1}"):
            location = (
                locations.overruled(scene, strike.attacker, locations.later_hit(first, index)) if index else first
            )
            where = f"{opening}{location.place}" if opening else location.place.capitalize()
            damage.strike(scene, strike, target, location, location.place.capitalize() if hits > 1 else "Damage", where)


def _finish_off(scene: Scene, use: Use, held: Held, verb: str) -> None:
    """A blow at the helpless cannot miss."""
    attacker = use.actor
    degrees = scene.need(attacker, stat_field("WS"), attacker.sheet.bonus("WS"))
    first = locations.first_hit(scene, attacker, None)
    opening = f"{attacker.name} {verb} the helpless {use.target.name} in the "
    _land_hits(scene, damage.Strike(attacker, held, degrees, doubled=True), use.target, first, 1, opening)


def _take_position(scene: Scene, use: Use, held: Held, mode: Mode) -> None:
    if mode.charge:
        scene.moved(use.actor)
    if held.weapon.melee:
        movement.engage(scene, use.actor, use.target)
    elif use.given.get("distance") is not None:
        scene.change_pair(use.actor, use.target, distance=use.distance(), stale=False)


def _why_not(use: Use, mode: Mode) -> str | None:
    who, held = use.actor, weapons.chosen(use)
    if held is None:
        return f"{who.name} has no {mode.label.lower()} weapon"
    if mode.charge:
        return _cannot_charge(use)
    weapon, distance = held.weapon, use.distance()
    if weapon.melee:
        return None
    if weapon.jammed:
        return f"The {held.id} is jammed"
    if weapon.ammo == 0 and not who.own_sheet:
        return f"The {held.id} is empty"
    if not mode.burst and not weapon.single:
        return f"The {held.id} has no single shot"
    if weapon.kind != "pistol" and use.fight.engaged_with(who.id):
        return "Only pistols can be fired in melee"
    if distance is not None and weapon.range is not None and distance > 4 * weapon.range:
        return f"The {held.id} reaches {4 * weapon.range} m at most"
    return None


def _cannot_charge(use: Use) -> str | None:
    pair, half_move = use.fight.pair(use.actor.id, use.text("target")), use.actor.sheet.half_move
    if pair.stale:
        return None
    if pair.engaged or (pair.distance is not None and pair.distance < _CHARGE_RUN_UP):
        return f"A charge needs a run of {_CHARGE_RUN_UP} m"
    if pair.distance is not None and half_move is not None and pair.distance > 3 * half_move:
        return f"{use.actor.name} charges {3 * half_move} m at most"
    return None


def _attack_action(name: str, halves: int, mode: Mode, suits: Callable[[Weapon], bool], help: str) -> Action[Sheet]:
    inputs = (weapons.weapon_input(suits), target_input, to_hit.distance_input)
    run, why_not = partial(attack, mode=mode), partial(_why_not, mode=mode)
    return turn.action(name, turn.Cost(halves, attack=True), help, run, inputs, why_not, common=True)


ACTIONS = (
    _attack_action("Standard Attack", turn.HALF, STANDARD, lambda _: True, "One blow or one shot."),
    _attack_action(
        "Semi-Auto",
        turn.HALF,
        SEMI_AUTO,
        lambda weapon: not weapon.melee and weapon.semi != 0,
        "A short burst: one more hit for every two extra degrees.",
    ),
    _attack_action(
        "Full Auto",
        turn.HALF,
        FULL_AUTO,
        lambda weapon: not weapon.melee and weapon.full != 0,
        "A long burst: a hit for every degree.",
    ),
    _attack_action("Charge", turn.FULL, CHARGE, lambda weapon: weapon.melee, "Rush in and strike once at +20."),
)
