"""The defaults that the ground gives to GURPS: the side that is struck, who is in a blast, and a retreat."""

from tracker.dice import Dice, parse
from tracker.engine import geometry
from tracker.engine.geometry import Point
from tracker.engine.ruleset import ground_rules, measuring
from tracker.engine.ruleset.ground_rules import Scale
from tracker.rules.gurps.character.sheet import ActionContext, Fight, Fighter, Scene, Weapon
from tracker.rules.gurps.turns import weapons
from tracker.rules.gurps.turns.weapons import Held

SCALE = Scale("yd", "hex", 1, 10)
HALF_A_HEX = 0.5  # yards past a weapon's reach that still count as within it
FRONT = 180  # degrees: the three front hexes
_BLAST_YARDS_A_DIE, _FRAGMENT_YARDS_A_DIE = 2, 5
_SIDES = 300  # with the hex on each side


def reach(weapon: Weapon) -> int:
    """In yards. A close weapon, or one whose sheet gives no reach, strikes at the next hex."""
    listed = weapon.reaches
    in_use = weapon.held_at or (listed[0] if listed and "*" in weapon.reach else max(listed, default=1))
    return max(in_use, 1)


def blast_reach(charge: Held) -> float:
    return _BLAST_YARDS_A_DIE * len(dice.dice) * charge.weapon.times if isinstance(dice := charge.dice, Dice) else 0


def fragment_reach(charge: Held) -> int:
    return _FRAGMENT_YARDS_A_DIE * len(parse(charge.weapon.fragments).dice) if charge.weapon.fragments else 0


def also_caught(context: ActionContext) -> tuple[str, ...]:
    """Besides the target, those whom the blast or its fragments would reach from there."""
    target = context.text("target")
    if target not in context.fight.spots or not (held := weapons.chosen(context)) or not held.weapon.explodes:
        return ()
    fight = context.there
    inside = measuring.in_blast(fight, fight.spots[target].at, max(blast_reach(held), fragment_reach(held)))
    return tuple(each for each in inside if each != target)


def side_struck(context: ActionContext) -> str:
    """As the attack's `from` names it. It is the front unless the ground says otherwise."""
    who, target = context.actor.id, context.text("target")
    if not (context.fight.spots and context.fight.placed(who, target)):
        return "front"
    return side_towards(context.fight, target, context.there.spots[who].at)


def side_towards(fight: Fight, who: str, point: Point) -> str:
    turn = measuring.off_front(fight, who, point)
    return "front" if turn <= FRONT / 2 else "side" if turn <= _SIDES / 2 else "behind"


def retreat(scene: Scene, who: Fighter, attacker: str, yards: int) -> None:
    """Step away from the attacker: straight back, or failing that into whichever hex beside it is clear."""
    if not scene.fight.placed(who.id, attacker):
        scene.lose_track(who)
        return
    back = geometry.bearing(scene.fight.spots[attacker].at, scene.fight.spots[who.id].at)

    def is_clear(facing: float) -> bool:
        _, obstacle = ground_rules.room_to_go(scene.fight, who.id, facing, 1, SCALE)
        hex_behind = geometry.ahead(scene.fight.spots[who.id].at, facing, 1)
        return not obstacle and measuring.is_free(scene.fight, hex_behind, SCALE.cell, who.id, attacker)

    if (facing := next(filter(is_clear, (back, back - 60, back + 60)), None)) is None:
        scene.object(f"{who.name} has no room to retreat")
    else:
        ground_rules.push(scene, who, facing, yards, SCALE)
