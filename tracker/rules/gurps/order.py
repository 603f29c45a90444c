"""Who goes first: Basic Speed, then DX, then one roll-off.

The stored initiative is the whole part of Basic Speed; its fraction is the first tie-break.
"""

from tracker.engine.forms import Pick
from tracker.engine.rounds import Rounds
from tracker.rules.gurps import rolls
from tracker.rules.gurps.sheet import Fighter, Scene

_AVERAGE_SPEED = 5
_UNKNOWN = "unknown"
_SPEEDS = (Pick(_UNKNOWN, "Not known"), *(Pick(f"{n / 4:g}", f"{n / 4:g}") for n in range(12, 41)))
_ROLL_OFFS = 20


class Turns(Rounds):
    order_word = "Speed"


def speed_of(who: Fighter) -> float | None:
    """None where the GM typed a place in the order that is not their Basic Speed."""
    speed = who.sheet.basic_speed
    return speed if speed is not None and who.initiative in (None, int(speed)) else None


def _rank(who: Fighter) -> tuple[float | None]:
    return (who.sheet.basic_speed,)


def initiative(scene: Scene, who: Fighter) -> int:
    if who.sheet.basic_speed is None and who.own_sheet:
        called = scene.choose("speed", who, "Basic Speed", _SPEEDS, _UNKNOWN)
        who = who if called == _UNKNOWN else scene.change_sheet(who, speed=float(called))
    scene.change_sheet(who, placed_by=_rank(who))
    if who.sheet.basic_speed is None:
        scene.say(f"{who.name} goes at Speed {_AVERAGE_SPEED} until theirs is known.")
        return _AVERAGE_SPEED
    return int(who.sheet.basic_speed)


def follow_sheet(scene: Scene, who: Fighter) -> None:
    """A place that came from the sheet follows it when the GM fills in or corrects Basic Speed."""
    placed, speed = who.sheet.placed_by, who.sheet.basic_speed
    if placed is None or speed is None or placed[0] == speed:
        return
    if who.initiative == (_AVERAGE_SPEED if placed[0] is None else int(placed[0])):
        who = scene.change_sheet(who, placed_by=_rank(who))
        if scene.fight.place_of(who)[0].id == who.id:
            scene.game.clock.set_initiative(scene, scene.fight.place_of(who), int(speed))


def wins_tie(scene: Scene, who: Fighter, other: Fighter) -> bool:
    """Copies of one creature, and the unknown, stay in the order they came."""
    ours, theirs = ((speed_of(each) or each.initiative or 0) for each in (who, other))
    if ours != theirs:
        return ours > theirs
    dx, their_dx = who.sheet.score("DX"), other.sheet.score("DX")
    if dx is None or their_dx is None or who.kind == other.kind:
        return False
    if dx != their_dx:
        return dx > their_dx
    with scene.within(who.id, other.id):
        for attempt in range(_ROLL_OFFS):
            first, second = (
                scene.roll(f"{each.id}-{attempt}", each, "Roll-off", rolls.ONE_DIE, purpose="roll-off", unasked=True)
                for each in (other, who)
            )
            if first.number != second.number:
                return second.number > first.number
    return False
