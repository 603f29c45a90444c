"""Dark Heresy on the ground: how far each move goes, and the path that a runner keeps."""

from tracker.engine.homebrew import spells
from tracker.engine.ruleset.ground_rules import Gait, Route, Watch
from tracker.rules.d100.ground import CHARGE, MeleeGround
from tracker.rules.dark_heresy.attack import measuring, modes
from tracker.rules.dark_heresy.character import abilities, names, switches
from tracker.rules.dark_heresy.character.scale import SCALE
from tracker.rules.dark_heresy.character.sheet import (
    CHARGE_MOVE,
    FULL_MOVE,
    HALF_MOVE,
    RUN,
    ActionContext,
    Fight,
    Fighter,
    Scene,
    Sheet,
)
from tracker.rules.dark_heresy.equipment import weapons
from tracker.rules.dark_heresy.equipment.cover import COVER
from tracker.rules.dark_heresy.turns import engagement, movement

_HALF_MOVES = {
    "Move": HALF_MOVE,
    "Disengage": HALF_MOVE,
    "Full Move": FULL_MOVE,
    "Tactical Advance": FULL_MOVE,
    CHARGE: CHARGE_MOVE,
    "Run": RUN,
}


_AFTER_A_FREE_MOVE = ("Move", "Full Move")  # one path can hold both


def _metres(fight: Fight, who: Fighter, action: str, free_move: bool = False) -> int | None:
    half_move = abilities.half_move(fight, who)
    return None if half_move is None else half_move * (_HALF_MOVES[action] + (HALF_MOVE if free_move else 0))


class DarkHeresyGround(MeleeGround[Sheet]):
    scale = SCALE
    moving_actions = frozenset(_HALF_MOVES)
    measured_inputs = frozenset({"others", "caught", "leaves"})
    difficult = names.DIFFICULT_GROUND
    cover = COVER
    blows = frozenset({names.FEINT, "Manoeuvre", "Disarm", modes.GRAPPLE, modes.KNOCK_DOWN, CHARGE})
    reactions = frozenset({names.FREE_ATTACK, names.COUNTER_ATTACK})

    def engage(self, scene: Scene, one: Fighter, other: Fighter, /) -> None:
        engagement.engage(scene, one, other)

    def is_shot(self, context: ActionContext, /) -> bool | None:
        held = weapons.chosen(context) if "weapon" in context.values else None
        return None if held is None else not held.weapon.melee

    def gaits(self, fight: Fight, who: Fighter, route: Route, /) -> list[Gait]:
        charge, move, full_move, run = (
            Gait(each, each, _metres(fight, who, each), at_foe=each == CHARGE)
            for each in (CHARGE, "Move", "Full Move", "Run")
        )
        if not movement.has_free_move(fight, who):
            return [charge, move, full_move, run]
        longer = (Gait(each, f"Free move + {each}", _metres(fight, who, each, True)) for each in _AFTER_A_FREE_MOVE)
        return [charge, move, *longer, run]

    def allowance(self, context: ActionContext, action: str, route: Route, /) -> float | None:
        free_move = action in _AFTER_A_FREE_MOVE and movement.has_free_move(context.fight, context.actor)
        return None if action == CHARGE else _metres(context.fight, context.actor, action, free_move)

    def objection(self, context: ActionContext, action: str, route: Route, /) -> str | None:
        return spells.out_of_sight(context) if action == spells.CAST else super().objection(context, action, route)

    def goes_round_cover(self, context: ActionContext, action: str, /) -> bool:
        held = weapons.chosen(context) if "weapon" in context.values else None
        return bool(held and held.weapon.has("Blast")) or super().goes_round_cover(context, action)

    def is_stopped(self, scene: Scene, context: ActionContext, action: str, /) -> bool:
        never_arrives = action == CHARGE and not scene.fight.pair(context.actor.id, context.target.id).engaged
        return never_arrives or super().is_stopped(scene, context, action)

    def keeps_path(self, fight: Fight, action: str, /) -> bool:
        return action == "Run" and fight.switches[switches.RUN_PATH]

    def watch(self, fight: Fight, who: Fighter, drafted: ActionContext | None, action: str, /) -> Watch | None:
        if drafted and action == "Suppressive Fire":
            return Watch(measuring.SUPPRESSION_ARCS[drafted.text("mode")], measuring.furthest(weapons.chosen(drafted)))
        return Watch(engagement.OVERWATCH_ARC) if action == "Overwatch" or who.sheet.readiness.overwatch else None
