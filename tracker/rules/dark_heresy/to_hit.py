"""The modifiers on an attack."""

from collections.abc import Iterator

from tracker.engine.forms import Input, Pick
from tracker.engine.sums import Part
from tracker.rules.dark_heresy import names, switches, weapons
from tracker.rules.dark_heresy.sheet import HUMAN_SIZE, Fight, Fighter, Use
from tracker.rules.dark_heresy.weapons import Held

POINT_BLANK = 2
_BANDS = ((0.5, "Short range", 10), (2, "Normal range", 0), (3, "Long range", -10), (4, "Extreme range", -30))
STALE = " (stale)"


def is_unaware(who: Fighter) -> bool:
    return who.has(names.SURPRISED) or who.has(names.UNAWARE)


def is_helpless(who: Fighter) -> bool:
    return who.has(names.HELPLESS) or who.has(names.UNCONSCIOUS)


def modifiers(use: Use, held: Held, target: Fighter) -> list[Part]:
    particular = _melee(use.fight, use.actor, target) if held.weapon.melee else _shooting(use, held, target)
    return [*_any_attack(use.actor, target), *particular]


def _any_attack(attacker: Fighter, target: Fighter) -> Iterator[Part]:
    if attacker.has(names.FULL_AIM):
        yield Part("Full Aim", 20)
    elif attacker.has(names.AIMING):
        yield Part("Aim", 10)
    if target.sheet.size != HUMAN_SIZE:
        yield Part("Size", (target.sheet.size - HUMAN_SIZE) * 10)
    if is_unaware(target):
        yield Part("Unaware target", 30)
    if target.has(names.STUNNED):
        yield Part("Stunned target", 20)


def _melee(fight: Fight, attacker: Fighter, target: Fighter) -> Iterator[Part]:
    if attacker.has(names.PRONE):
        yield Part("Prone", -10)
    if target.has(names.PRONE):
        yield Part("Prone target", 10)
    if target.has(names.RUNNING):
        yield Part("Running target", 20)
    ours = {attacker.id, *(each.id for each in fight.engaged_with(target.id))}
    theirs = {target.id, *(each.id for each in fight.engaged_with(attacker.id))}
    if (odds := min(len(ours) // len(theirs), 3)) > 1:
        stale = any(fight.pair(each, target.id).stale for each in ours - {attacker.id})
        yield Part(f"Outnumbering {odds}:1{STALE * stale}", 10 * (odds - 1))


def _shooting(use: Use, held: Held, target: Fighter) -> Iterator[Part]:
    fight, distance = use.fight, use.distance()
    face_to_face = fight.pair(use.actor.id, target.id).engaged
    running = target.has(names.RUNNING)
    if distance is not None:
        no_bonus = face_to_face or (running and fight.switches[switches.RUNNING_TARGET])
        yield from _range(use, held, distance, ("in melee" if face_to_face else "runner") if no_bonus else "")
    if running and not fight.switches[switches.RUNNING_TARGET]:
        yield Part("Running target", -20)
    if not face_to_face and (foes := fight.engaged_with(target.id)):
        yield Part(f"Into melee{STALE * all(fight.pair(f.id, target.id).stale for f in foes)}", -20)
    if target.has(names.PRONE) and not face_to_face and (distance is None or distance > POINT_BLANK):
        yield Part("Prone target", -10)


def range_band(listed: int | None, distance: float) -> tuple[str, int] | None:
    """None where the weapon's range is needed and unknown."""
    if distance <= POINT_BLANK:
        return "Point blank", 30
    if listed is None:
        return None
    return next(((name, value) for times, name, value in _BANDS if distance <= listed * times), _BANDS[-1][1:])


def _range(use: Use, held: Held, distance: float, no_bonus: str) -> Iterator[Part]:
    if not (band := range_band(held.weapon.range, distance)):
        yield Part("Range", None, missing=held.missing("range", "range in metres"))
    elif no_bonus and band[1] > 0:
        yield Part(f"{band[0]}, {no_bonus}", 0)
    else:
        yield Part(band[0] + STALE * _distance_is_stale(use), band[1])


def _distance_is_stale(use: Use) -> bool:
    return use.given.get("distance") is None and use.fight.pair(use.actor.id, use.text("target")).stale


def distance_input(use: Use) -> Input:
    """Never required: with no distance there is no range modifier."""
    held = weapons.chosen(use)
    shooting = held is not None and not held.weapon.melee
    pair = use.fight.pair(use.actor.id, use.text("target"))
    reach = (held.weapon.range if held else None) or 0
    steps = [(POINT_BLANK, "Point blank"), *((reach * times, name) for times, name, _ in _BANDS if reach)]
    options = tuple(Pick(f"{metres:g}", name.removesuffix(" range").lower()) for metres, name in steps)
    return Input("distance", "Distance", "distance", pair.distance, options, note="m", shown=shooting)
