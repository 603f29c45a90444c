"""One attack from roll to wound: the roll to hit, the defence, and each hit in turn."""

from collections.abc import Callable
from dataclasses import dataclass

from tracker.engine.geometry import Point
from tracker.engine.rolls.forms import picks
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.state.words import counted
from tracker.rules.gurps.attack import cover, critical_misses, defence_roll, explosions, to_hit
from tracker.rules.gurps.attack.defence_scores import Threat
from tracker.rules.gurps.character import abilities
from tracker.rules.gurps.character.sheet import DamageType, Fighter, Scene
from tracker.rules.gurps.harm import afflictions, damage, injury_rolls, wounding
from tracker.rules.gurps.harm.blow import Blow
from tracker.rules.gurps.rolls import critical_hits, locations, success_rolls
from tracker.rules.gurps.turns.weapons import Held

_PAST_A_DEFENDER = 1  # yards at which an explosive goes off, unless the GM says otherwise
_MOST_HITS = 100  # more than any margin allows, unless the GM overrules the target number


@dataclass(slots=True)
class Strike:
    held: Held
    target: Fighter
    needs: Sum
    label: str = "Attack"
    location: str = "torso"
    facing: str = "front"
    penalties: tuple[Part, ...] = ()  # to the defence
    shots: int = 1  # bullets or pellets
    distance: float | None = None
    mass: int = 1  # see `Blow.mass`
    strong: bool = False
    what: str = ""  # for the recap, where the attack is not the step's own action
    at_spot: bool = False  # an explosive, aimed at the ground where the target stands
    caught: tuple[Fighter, ...] = ()  # the others near it
    verb: str = ""  # in place of “strikes” or “shoots”
    effect: Callable[[], None] | None = None  # what a hit does in place of the weapon's damage
    during: str = ""  # the target's maneuver that a Wait has cut into
    unseen: bool = False  # see `Threat.unseen`


def resolve(scene: Scene, strike: Strike) -> int:
    """Play out the attack and the rolls that its wounds demand. Gives the hits scored, before any defence."""
    before = scene.fight
    hits = _exchange(scene, strike)
    injury_rolls.settle(scene, before)
    return hits


def _exchange(scene: Scene, strike: Strike) -> int:
    held, target = strike.held, strike.target
    attacker, melee = held.owner, held.weapon.melee
    scene.report("attack", attacker, target, what=strike.what, weapon=held.seen)
    success_rolls.object_if_hopeless(scene, "attack", strike.needs)
    asked = to_hit.situation(scene.fight, held, target, strike.location)
    result = success_rolls.attempt(scene, "attack", strike.label, strike.needs, abilities.ATTACK, asked)
    attacks, location = f"{attacker.name} {strike.verb or ('strikes' if melee else 'shoots')}", strike.location
    if strike.at_spot:
        return _throw_at_spot(scene, strike, result)
    if _grazes(scene, strike, result):
        result.explain("Miss by 1: it hits the torso instead.")
        location = "torso"
    elif not result.passed:
        scene.say(f"{attacks} at {target.name} and {'misses badly' if result.critical else 'misses'}.")
        scene.report("miss", attacker, target, weapon=held.seen)
        if result.critical:
            critical_misses.roll(scene, held, target)
        if held.weapon.explodes and not melee:
            _scatter(scene, strike, result)
        return 0
    scene.reach(target, "hit")
    hits = left = _hits(scene, strike, result)
    defender = scene.now(target)
    threat = Threat(attacker.id, held.weapon, strike.facing, strike.penalties, held, strike.during, strike.unseen)
    defence = None if result.critical_success else defence_roll.choose(scene, defender, threat)
    one_sentence = hits == 1 and not defence and not result.critical_success  # tells of both the attack and its wound
    if not one_sentence:
        scene.say(f"{attacks} at {target.name}{f': {hits} hits' if hits > 1 else ''}.")
    if defence:
        left -= defence_roll.defend(scene, defender, defence, threat, held, hits)
    if left:
        scene.reach(target, "past defence")
        opening = f"{attacks} {target.name}" if one_sentence else "Hit"
        _land_hits(scene, strike, location, left, result.critical_success, opening)
    if held.weapon.explodes and (left or not melee):
        _explode(scene, strike, 0 if left else _PAST_A_DEFENDER, struck=bool(left), times=max(left, 1))
    return hits


def _throw_at_spot(scene: Scene, strike: Strike, result: success_rolls.Result) -> int:
    """The ground makes no defence, and takes no critical hit."""
    held, target = strike.held, strike.target
    if not result.passed:
        scene.say(f"{held.owner.name} aims {held.in_words} at {target.name}’s feet, and misses.")
        scene.report("miss", held.owner, target, weapon=held.seen)
        if result.critical:
            critical_misses.roll(scene, held, target)
        _scatter(scene, strike, result)
        return 0
    scene.say(f"{held.owner.name} lands {held.in_words} at {target.name}’s feet.")
    scene.reach(target, "hit")
    scene.reach(target, "past defence")
    hits = _hits(scene, strike, result)
    _explode(scene, strike, 0, times=hits)
    return hits


def _scatter(scene: Scene, strike: Strike, result: success_rolls.Result) -> None:
    thrower = strike.held.owner
    margin = max(-success_rolls.margin(scene, thrower, result), 1)
    yards, lands = explosions.scatter(scene, thrower, strike.target, margin, strike.distance)
    _explode(scene, strike, yards, lands=lands)


def _explode(
    scene: Scene, strike: Strike, yards: int, struck: bool = False, times: int = 1, lands: Point | None = None
) -> None:
    explosion = explosions.Explosion(
        strike.held, strike.caught, strike.target, yards, struck, times, _is_far(strike), lands
    )
    explosions.go_off(scene, explosion)


def _is_far(strike: Strike) -> bool:
    half = strike.held.weapon.half_damage
    return bool(half and strike.distance is not None and strike.distance >= half)


def _grazes(scene: Scene, strike: Strike, result: success_rolls.Result) -> bool:
    """Whether this is a miss by 1 at a location where that hits the torso instead."""
    if result.passed or result.critical or strike.location not in locations.NEAR_MISS_HITS_TORSO:
        return False
    if result.by is None:
        return scene.confirm("near-miss", strike.held.owner, "By exactly 1", False)
    needs = result.question.needs
    return result.by == 1 and not (needs and needs.known and needs.total >= 17)  # a 17 fails there, but not by 1


def _hits(scene: Scene, strike: Strike, result: success_rolls.Result) -> int:
    held, most = strike.held, min(strike.shots, _MOST_HITS)
    if most == 1 or not result.passed or result.by == 0:
        return 1
    if result.by is None:
        return int(scene.choose("hits", held.owner, "Hits", picks(*map(str, range(1, most + 1))), "1"))
    recoil = scene.need(held.owner, held.missing("recoil", "Rcl").field, held.weapon.recoil)
    hits = min(1 + result.by // recoil, most)
    result.explain(f"{result.question.text} Rcl {recoil}: {counted(hits, 'hit')}.")
    return hits


def _land_hits(scene: Scene, strike: Strike, location: str, hits: int, critical: bool, opening: str) -> None:
    if strike.effect:
        strike.effect()
        return
    afflicts, binds = afflictions.carried_by(scene, strike.held), afflictions.binding_of(scene, strike.held)
    if (afflicts or binds) and not strike.held.weapon.damage:
        scene.report("other", strike.held.owner, strike.target, what="afflicts")
    else:
        _wound(scene, strike, location, hits, critical, opening)
    if afflicts and scene.now(strike.target).fighting:
        afflictions.resist(scene, scene.now(strike.target), afflicts)
    if binds and scene.now(strike.target).fighting:
        afflictions.bind(scene, scene.now(strike.target), binds, strike.held.owner)


def _wound(scene: Scene, strike: Strike, location: str, hits: int, critical: bool, opening: str) -> None:
    kind = damage.type_of(scene, strike.held)
    for index in range(hits):
        if index and scene.now(strike.target).status == "dead":
            break
        with scene.within(f"hit-{index + 1}"):
            before, label = scene.fight, f"Damage {index + 1}" if hits > 1 else "Damage"
            blow = _blow(scene, strike, location, kind, label, critical and not index)
            left = cover.past(scene, strike.target, blow, aimed=location == strike.location != locations.RANDOM)
            if left and wounding.land(scene, strike.target, left, opening):
                afflictions.follow_up(scene, strike.held, strike.target)
            injury_rolls.settle(scene, before, focus=False)


def _blow(scene: Scene, strike: Strike, location: str, kind: DamageType, label: str, critical: bool) -> Blow:
    held, weapon = strike.held, strike.held.weapon
    place = damage.place_hit(scene, held.owner, strike.target, location)
    if critical:
        scene.report("other", held.owner, strike.target, what="critical")
    effect = critical_hits.roll(scene, held.owner, strike.target, place, kind) if critical else critical_hits.ORDINARY
    far = _is_far(strike)
    rolled = damage.roll(
        scene, held, kind, label, strong=strike.strong, half_damage=far, critical=effect, target=strike.target
    )
    if strike.mass > 1:
        scene.questions[-1].text = f"One mass of shot. {scene.questions[-1].text}".strip()
    place = "eye" if effect.to_the_eye else place
    return Blow(rolled, kind, place, weapon.divisor, effect, held=held, marks=weapon.marks, mass=strike.mass)
