"""Moving, and who is in melee with whom."""

from tracker.engine.actions import Action, others
from tracker.engine.forms import Input
from tracker.engine.words import listed
from tracker.rules.dark_heresy import names, switches, turn
from tracker.rules.dark_heresy.sheet import Fighter, Scene, Use


def engage(scene: Scene, one: Fighter, other: Fighter) -> None:
    scene.change_pair(one, other, engaged=True, distance=1.0, stale=False)
    for who in (one, other):
        turn.change_turn(scene, who, in_melee=True)


def leave_melee(scene: Scene, who: Fighter) -> None:
    for pair in scene.fight.pairs:
        if pair.engaged and who.id in (pair.a, pair.b):
            scene.change_pair(scene.fight.fighters[pair.a], scene.fight.fighters[pair.b], engaged=False, distance=None)


def _half_move_cost(use: Use) -> int:
    so_far = use.actor.sheet.turn
    free = use.fight.switches[switches.FREE_MOVE] and not so_far.taken and not so_far.in_melee
    return 0 if free else turn.HALF


def _go(scene: Scene, who: Fighter, verb: str, times: int, aside: str = "") -> None:
    scene.moved(who)
    metres = "" if who.sheet.half_move is None else f" up to {who.sheet.half_move * times} m"
    scene.say(f"{who.name} {verb}{metres}{aside}.")


def _move(scene: Scene, use: Use) -> None:
    _go(scene, use.actor, "moves", 1, "" if _half_move_cost(use) else ", as a free half move")


def _full_move(scene: Scene, use: Use) -> None:
    _go(scene, use.actor, "moves", 2)


def _run(scene: Scene, use: Use) -> None:
    leave_melee(scene, use.actor)
    scene.give(use.actor, names.RUNNING, timer=scene.timer("start", use.actor))
    _go(scene, use.actor, "runs", 6)


def _disengage(scene: Scene, use: Use) -> None:
    leave_melee(scene, use.actor)
    _go(scene, use.actor, "breaks off and moves", 1)


def _stand(scene: Scene, use: Use) -> None:
    scene.clear(use.actor, names.PRONE)
    scene.say(f"{use.actor.name} stands up.")


def _set_engagement(scene: Scene, use: Use) -> None:
    foes = use.fighters("with")
    leave_melee(scene, use.actor)
    for foe in foes:
        engage(scene, use.actor, foe)
    scene.say(f"{use.actor.name} is in melee with {listed(foe.name for foe in foes) or 'no one'}.")


def _engaged_input(use: Use) -> Input:
    return Input(
        "with", "In melee with", "fighters", tuple(f.id for f in use.fight.engaged_with(use.actor.id)), others(use)
    )


def _not_engaged(use: Use) -> str | None:
    return None if use.fight.engaged_with(use.actor.id) else f"{use.actor.name} is not in melee"


def _not_prone(use: Use) -> str | None:
    return None if use.actor.has(names.PRONE) else f"{use.actor.name} is not prone"


_HALF, _FULL = turn.Cost(turn.HALF), turn.Cost(turn.FULL)

ACTIONS = (
    turn.action(
        "Move",
        turn.Cost(turn.HALF, varies=_half_move_cost),
        "A half move. Free if it opens the turn and you have not been in melee this round.",
        _move,
        common=True,
        instant=True,
    ),
    turn.action("Stand", _HALF, "Get up from the ground.", _stand, (), _not_prone, instant=True),
    turn.action(
        "Run", _FULL, "Six half moves. Blows at you are +20 until your next turn.", _run, common=True, instant=True
    ),
    turn.action("Full Move", _FULL, "Two half moves.", _full_move, common=True, instant=True),
    turn.action("Disengage", _FULL, "Leave melee safely.", _disengage, (), _not_engaged, common=True, instant=True),
    Action("Engagement", "Free", "Say who this fighter is in melee with.", _set_engagement, (_engaged_input,)),
)
