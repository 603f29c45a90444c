"""Moving. Half, full and charge moves are over at once; only a run has a path."""

from tracker.engine.actions import Action
from tracker.engine.words import listed
from tracker.rules.d100 import melee
from tracker.rules.d100.halves import FULL, HALF, on_turn
from tracker.rules.dark_heresy import engagement, names, switches, turn
from tracker.rules.dark_heresy.sheet import Fighter, Scene, Use

RUN = 6
"""In half moves."""


def _half_move_cost(use: Use) -> int:
    so_far = use.actor.sheet.turn
    opening = not so_far.taken and (on_turn(use.fight, use.actor) or not use.fight.started)
    return 0 if use.fight.switches[switches.FREE_MOVE] and opening and not so_far.in_melee else HALF


def _go(scene: Scene, who: Fighter, verb: str, times: int, aside: str = "", leaves: bool = True) -> None:
    metres = "" if who.sheet.half_move is None else f" up to {who.sheet.half_move * times} m"
    scene.say(f"{who.name} {verb}{metres}{aside}.")
    if leaves:
        engagement.break_away(scene, who)
    engagement.moved(scene, who)
    engagement.offer_overwatch(scene, who)
    scene.title = ""  # an Overwatch shot must not name the step


def _move(scene: Scene, use: Use) -> None:
    _go(scene, use.actor, "moves", 1, "" if _half_move_cost(use) else ", as a free half move", use.flag("leaves"))


def _full_move(scene: Scene, use: Use) -> None:
    _go(scene, use.actor, "moves", 2, leaves=use.flag("leaves"))


def _run(scene: Scene, use: Use) -> None:
    who, on_a_path = use.actor, scene.on(switches.RUN_PATH)
    scene.give(who, names.RUNNING, timer=scene.timer("start", who), note="exposed along the path" * on_a_path)
    if on_a_path:
        scene.give(who, names.NO_COVER, timer=scene.timer("end", who), note="until next turn ends")
    _go(scene, who, "runs", RUN)


def cover_nears(scene: Scene, who: Fighter) -> None:
    if waiting := who.condition(names.NO_COVER):
        scene.give(who, names.NO_COVER, timer=waiting.timer, note="until this turn ends")


def _tactical_advance(scene: Scene, use: Use) -> None:
    covers = [each for each in use.actor.conditions if each.name in (names.LOW_COVER, names.HIGH_COVER)]
    _go(scene, use.actor, "advances from cover to cover", 2)
    for kept in covers:
        if now := scene.now(use.actor).condition(kept.name):
            scene.give(use.actor, now.name, now.level, now.timer)


def _disengage(scene: Scene, use: Use) -> None:
    melee.leave(scene, use.actor)
    _go(scene, use.actor, "breaks off and moves", 1)


def _stand(scene: Scene, use: Use) -> None:
    scene.clear(use.actor, names.PRONE)
    scene.say(f"{use.actor.name} stands up.")


def _set_engagement(scene: Scene, use: Use) -> None:
    foes = use.fighters("with")
    melee.leave(scene, use.actor)
    for foe in foes:
        engagement.engage(scene, use.actor, foe)
    scene.say(f"{use.actor.name} is in melee with {listed(foe.name for foe in foes) or 'no one'}.")


def _not_prone(use: Use) -> str | None:
    return None if use.actor.has(names.PRONE) else f"{use.actor.name} is not prone"


def _not_in_cover(use: Use) -> str | None:
    return (
        None
        if use.actor.has(names.LOW_COVER) or use.actor.has(names.HIGH_COVER)
        else f"{use.actor.name} is not in cover"
    )


_HALF, _FULL = turn.Cost(HALF), turn.Cost(FULL)

ACTIONS = (
    turn.action(
        "Move",
        turn.Cost(HALF, varies=_half_move_cost),
        "A half move. Free if it opens the turn and you have not been in melee this round.",
        _move,
        (melee.leaves_input,),
        common=True,
        instant=True,
    ),
    turn.action("Stand", _HALF, "Get up from the ground.", _stand, (), _not_prone, instant=True),
    turn.action(
        "Run", _FULL, "Six half moves. Blows at you are +20 until your next turn.", _run, common=True, instant=True
    ),
    turn.action("Full Move", _FULL, "Two half moves.", _full_move, (melee.leaves_input,), common=True, instant=True),
    turn.action(
        "Disengage", _FULL, "Leave melee safely.", _disengage, (), melee.not_engaged, common=True, instant=True
    ),
    turn.action(
        "Tactical Advance",
        _FULL,
        "A full move that keeps your cover.",
        _tactical_advance,
        (),
        _not_in_cover,
        instant=True,
    ),
    Action(melee.ENGAGEMENT, "Free", "Say who this fighter is in melee with.", _set_engagement, (melee.engaged_input,)),
)
