"""The action budget: one full action or two different halves, and one reaction a round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tracker.engine.ruleset.actions import Action, Input
from tracker.rules.d100 import grapple
from tracker.rules.d100.conditions import warn_of_spoilt_aim
from tracker.rules.d100.halves import GROUPS, HALF, on_turn, out_of_turn, too_few
from tracker.rules.d100.homebrew import PREPARING
from tracker.rules.dark_heresy.character import abilities, names, states
from tracker.rules.dark_heresy.character.sheet import ActionContext, Fighter, Readiness, Scene, Sheet, Turn

_UNREADY, _FRESH, _FRESH_IN_MELEE = Readiness(), Turn(), Turn(in_melee=True)
_AIMS = (names.AIMING, names.FULL_AIM)
_PASSING = (*_AIMS, names.RELOADING, PREPARING.id)
_ENDED_BY = {
    "Aim": (names.RELOADING, PREPARING.id),
    "Full Aim": (names.RELOADING, PREPARING.id),
    "Reload": (*_AIMS, PREPARING.id),
}


@dataclass(slots=True)
class Cost:
    halves: int
    attack: bool = False
    varies: Callable[[ActionContext], int] | None = None  # the real cost, where it depends on the moment
    struggle: bool = False  # open to someone in a grapple or a snare

    def of(self, context: ActionContext) -> int:
        if self.attack and self.halves == HALF and _second_weapon(context):
            return 0
        return self.varies(context) if self.varies else self.halves


def _second_weapon(context: ActionContext) -> bool:
    who = context.actor
    return who.sheet.turn.attacks == 1 and who.has(names.TWO_WEAPONS) and on_turn(context.fight, who)


def action(
    name: str,
    cost: Cost,
    help: str,
    run: Callable[[Scene, ActionContext], None],
    inputs: tuple[Input, ...] = (),
    why_not: Callable[[ActionContext], str | None] | None = None,
    **more: Any,
) -> Action[Sheet]:
    """An action that is paid for from the turn."""

    def paid_run(scene: Scene, context: ActionContext) -> None:
        run(scene, context)
        if not context.due:
            pay(scene, context.actor, name, cost.of(context), cost.attack)

    def any_reason(context: ActionContext) -> str | None:
        return (None if context.due else cannot_pay(context, name, cost)) or (why_not(context) if why_not else None)

    return Action(name, GROUPS[cost.halves], help, paid_run, inputs, any_reason, **more)


def cannot_pay(context: ActionContext, name: str, cost: Cost) -> str | None:
    who, turn, halves = context.actor, context.actor.sheet.turn, cost.of(context)
    if who.conditions and (unable := _unable(context, cost)):
        return f"{who.name} is {unable}"
    if not on_turn(context.fight, who):
        return out_of_turn(context.fight, who, halves, who.sheet.readiness.delayed)
    if halves > HALF and (state := who.first_of(names.PINNED, names.STARTLED)):
        return f"{who.name} is {states.in_a_word(state)}, with one half action a turn"
    if who.own_sheet or not halves:
        return None
    if short := too_few(who, halves, turn.halves):
        return short
    if cost.attack and turn.attacks:
        return f"{who.name} has already attacked this turn"
    return f"{who.name}’s two half actions must differ" if name in turn.taken else None


def _unable(context: ActionContext, cost: Cost) -> str | None:
    state = context.actor.first_of(names.STUNNED, names.FROZEN, names.SURPRISED, names.HELPLESS, names.SNARED)
    if state and not (state == names.SNARED and cost.struggle):
        return states.in_a_word(state)
    if cost.attack and context.actor.has(names.PANICKED):
        return "panicked"
    return "in a grapple" if not cost.struggle and grapple.opponent(context.fight, context.actor) else None


def change_turn(scene: Scene, who: Fighter, **changes: Any) -> None:
    scene.change_part(who, "turn", changes)


def change_readiness(scene: Scene, who: Fighter, **changes: Any) -> None:
    scene.change_part(who, "readiness", changes)


def _warn_of_loss(scene: Scene, who: Fighter, action: str, ended: tuple[str, ...]) -> None:
    """A warning also keeps a quick action, such as Aim, from being applied before the GM has seen it."""
    for lost in filter(None, map(who.condition, ended)):
        if lost.name in _AIMS:
            warn_of_spoilt_aim(scene, who)
        elif lost.note != action:
            scene.warn(f"This abandons {'reloading the' if lost.name == names.RELOADING else 'preparing'} {lost.note}.")


def pay(scene: Scene, who: Fighter, name: str, halves: int, attack: bool = False) -> None:
    """Spend half actions. Doing so ends an aim, an Overwatch, or a different long action that was under way."""
    who = scene.now(who)
    if who.conditions:
        ended = _ENDED_BY.get(name, _PASSING)
        _warn_of_loss(scene, who, name, ended)
        scene.clear(who, *ended)
    sheet = who.sheet
    if sheet.readiness.overwatch and name != "Overwatch":
        scene.warn(f"This ends {who.name}’s Overwatch.")
        change_readiness(scene, who, overwatch=None)
    if on_turn(scene.fight, who):
        turn = sheet.turn
        taken = (*turn.taken, name if halves else f"free {name}")
        attacks = turn.attacks + 1 if attack else turn.attacks
        change_turn(scene, who, halves=max(turn.halves - halves, 0), taken=taken, attacks=attacks)
    elif halves and name != "Delay":
        change_readiness(scene, who, delayed=False)


def limit_to_half_action(scene: Scene, who: Fighter) -> None:
    change_turn(scene, who, halves=min(who.sheet.turn.halves, HALF))


def lose_aim(scene: Scene, who: Fighter) -> None:
    scene.clear(who, *_AIMS)


def react(scene: Scene, who: Fighter) -> None:
    if left := scene.now(who).sheet.turn.reactions:
        change_turn(scene, who, reactions=left - 1)
    else:
        change_readiness(scene, who, spare_reaction=False)
    change_readiness(scene, who, overwatch=None)
    lose_aim(scene, who)


def toggle_reaction(scene: Scene, who: Fighter) -> None:
    """The GM spends a reaction by hand, or gives one back when none is left."""
    if had := who.sheet.reactions > 0:
        spare = who.sheet.turn.reactions > 0 and who.sheet.readiness.spare_reaction
        change_readiness(scene, who, spare_reaction=spare)
    change_turn(scene, who, reactions=0 if had else 1)
    scene.say(f"{who.name}’s reaction is {'spent' if had else 'back'}.")


def turn_starts(scene: Scene, who: Fighter) -> None:
    if who.sheet.readiness.delayed:
        scene.say(f"{who.name}’s delayed half action lapses.")
    scene.change_sheet(who, readiness=_UNREADY)
    grapple.lapse(scene, who)


def turn_ends(scene: Scene, who: Fighter) -> None:
    scene.drop_due(who, names.SECOND_WEAPON)
    if who.sheet.shot_at:
        scene.change_sheet(who, shot_at=False)


def round_starts(scene: Scene, who: Fighter) -> None:
    if who.sheet.sustained and not who.fighting:
        scene.clear(who, names.SUSTAINS)
    fresh = _FRESH_IN_MELEE if scene.fight.engaged_with(who.id) else _FRESH
    scene.change_sheet(who, turn=fresh.updated({"reactions": abilities.reactions_a_round(scene.fight, who)}))
