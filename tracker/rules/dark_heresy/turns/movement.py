"""Moving. Half, full and charge moves are over at once; only a run has a path."""

from tracker.engine import geometry
from tracker.engine.ruleset import measuring
from tracker.engine.ruleset.actions import Action
from tracker.engine.state.ground import measured
from tracker.engine.state.words import listed
from tracker.rules.d100 import ground, melee
from tracker.rules.d100.halves import FULL, HALF, on_turn
from tracker.rules.dark_heresy.character import abilities, names, switches
from tracker.rules.dark_heresy.character.scale import SCALE
from tracker.rules.dark_heresy.character.sheet import FULL_MOVE, HALF_MOVE, RUN, ActionContext, Fight, Fighter, Scene
from tracker.rules.dark_heresy.turns import engagement, turn


def has_free_move(fight: Fight, who: Fighter) -> bool:
    so_far = who.sheet.turn
    opening = not so_far.taken and (on_turn(fight, who) or not fight.started)
    return fight.switches[switches.FREE_MOVE] and opening and not so_far.in_melee


def _half_move_cost(context: ActionContext) -> int:
    """A path longer than the free half move takes a half action for the rest."""
    if not has_free_move(context.fight, context.actor):
        return HALF
    half_move = abilities.half_move(context.fight, context.actor) if context.path else None
    return HALF if half_move is not None and measured(geometry.length(context.route)) > half_move else 0


def go(scene: Scene, who: Fighter, verb: str, times: int, aside: str = "", leaves: bool = True) -> None:
    if not (leaves and engagement.stands_fast(scene, who)):
        _travel(scene, who, verb, times, aside, leaves)


def _travel(scene: Scene, who: Fighter, verb: str, times: int, aside: str = "", leaves: bool = True) -> None:
    half_move = abilities.half_move(scene.fight, who)
    metres = "" if half_move is None else f" up to {half_move * times} m"
    metres = f" {gone:g} m" if (gone := scene.route_length(who)) else metres
    scene.say(f"{who.name} {verb}{metres}{aside}.")
    if leaves:
        engagement.break_away(scene, who)
    engagement.moved(scene, who)
    engagement.offer_overwatch(scene, who)
    scene.title = ""  # an Overwatch shot must not name the step


def _move(scene: Scene, context: ActionContext) -> None:
    aside = ""
    if has_free_move(context.fight, context.actor):
        aside = ", as a free half move and a half action" if _half_move_cost(context) else ", as a free half move"
    go(scene, context.actor, "moves", HALF_MOVE, aside, context.flag("leaves"))


def _full_move(scene: Scene, context: ActionContext) -> None:
    go(scene, context.actor, "moves", FULL_MOVE, leaves=context.flag("leaves"))


def _run(scene: Scene, context: ActionContext) -> None:
    who, on_a_path = context.actor, scene.on(switches.RUN_PATH)
    if engagement.stands_fast(scene, who):
        return
    scene.give(who, names.RUNNING, timer=scene.timer("start", who), note="exposed" if on_a_path else "")
    if on_a_path:
        scene.give(who, names.NO_COVER, timer=scene.timer("end", who), note="next turn too")
    _travel(scene, who, "runs", RUN)


def cover_nears(scene: Scene, who: Fighter) -> None:
    if waiting := who.condition(names.NO_COVER):
        scene.give(who, names.NO_COVER, timer=waiting.timer, note="this turn")


def _tactical_advance(scene: Scene, context: ActionContext) -> None:
    covers = [each for each in context.actor.conditions if each.name in (names.LOW_COVER, names.HIGH_COVER)]
    go(scene, context.actor, "advances from cover to cover", FULL_MOVE)
    for kept in covers:
        if now := scene.now(context.actor).condition(kept.name):
            scene.give(context.actor, now.name, now.level, now.timer)


def _disengage(scene: Scene, context: ActionContext) -> None:
    if engagement.stands_fast(scene, context.actor):
        return
    melee.leave(scene, context.actor)
    go(scene, context.actor, "breaks off and moves", HALF_MOVE)


def _stand(scene: Scene, context: ActionContext) -> None:
    scene.clear(context.actor, names.PRONE)
    scene.say(f"{context.actor.name} stands up.")


def _set_engagement(scene: Scene, context: ActionContext) -> None:
    foes = context.fighters("with")
    melee.leave(scene, context.actor)
    for foe in foes:
        engagement.engage(scene, context.actor, foe)
    scene.say(f"{context.actor.name} is in melee with {listed(foe.name for foe in foes) or 'no one'}.")


def _not_prone(context: ActionContext) -> str | None:
    return None if context.actor.has(names.PRONE) else f"{context.actor.name} is not prone"


def _not_in_cover(context: ActionContext) -> str | None:
    who = context.actor
    covered = who.first_of(names.LOW_COVER, names.HIGH_COVER) or measuring.is_by_cover(context.fight, who.id)
    return None if covered else f"{who.name} is not in cover"


_FULL = turn.Cost(FULL)
_LEAVES = ground.leaves_input(SCALE)
_STANDING = turn.Cost(HALF, varies=lambda context: abilities.cost(context, "Stand", HALF))

ACTIONS = (
    turn.action(
        "Move",
        turn.Cost(HALF, varies=_half_move_cost),
        "A half move. Free if it opens the turn and you have not been in melee this round.",
        _move,
        (_LEAVES,),
        common=True,
        instant=True,
    ),
    turn.action("Stand", _STANDING, "Get up from the ground.", _stand, (), _not_prone, instant=True),
    turn.action(
        "Run", _FULL, "Six half moves. Blows at you are +20 until your next turn.", _run, common=True, instant=True
    ),
    turn.action("Full Move", _FULL, "Two half moves.", _full_move, (_LEAVES,), common=True, instant=True),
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
