"""The inputs that every game's actions use: a target, a flag, a choice and a number."""

from dataclasses import replace
from functools import lru_cache
from math import dist
from operator import attrgetter

from tracker.engine import geometry
from tracker.engine.rolls.forms import Pick
from tracker.engine.ruleset import measuring
from tracker.engine.ruleset.actions import ActionContext, Input
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, Side, Status, opposed
from tracker.engine.state.ground import measured
from tracker.engine.state.values import Option

_WHO = attrgetter("id", "name", "side", "status", "hidden")
_RollCall = tuple[tuple[str, str, Side, Status, bool], ...]


def others(context: ActionContext) -> tuple[Pick, ...]:
    """Everyone but the actor: opponents first, the hidden after those in sight, and those out of the fight last."""
    return _ranked(context.actor.id, context.actor.side, _roll_call(context.fight))


def _roll_call(fight: Fight) -> _RollCall:
    return tuple(map(_WHO, fight.in_order()))


@lru_cache(maxsize=512)  # the panel asks once for every action's button, and a forecast again in every fight
def _ranked(actor: str, side: Side, fighters: _RollCall) -> tuple[Pick, ...]:
    ranked = sorted(
        (each for each in fighters if each[0] != actor),
        key=lambda each: (each[3] != "fighting", not opposed(side, each[2]), each[4]),
    )
    return tuple([_pick(key, name, status) for key, name, _, status, _ in ranked])


@lru_cache(maxsize=1024)
def _pick(key: str, name: str, status: Status) -> Pick:
    return Pick(key, name if status == "fighting" else f"{name} ({status})")


def likeliest_target(context: ActionContext) -> str | None:
    """A foe in melee, else the last target if they still stand in sight, else the first opponent."""
    actor, engaged = context.actor, context.fight.engaged_with(context.actor.id)
    last = context.fight.fighters.get(str(actor.habit.values.get("target"))) if actor.habit else None
    in_reach = last and (context.fight.pair(actor.id, last.id).engaged if engaged else not last.hidden)
    if actor.id in context.fight.spots and not engaged and (seen := _foe_in_sight(context, last)):
        return seen
    if last and in_reach and last.fighting and last.opposes(actor):
        return last.id
    return next((each.id for each in engaged or others(context)), None)


def _foe_in_sight(context: ActionContext, last: Fighter | None) -> str | None:
    """On the ground: the last target if no wall hides them, else the nearest foe whom none does, after the move."""
    fight, who = context.there, context.actor
    if last and last.id not in fight.spots and last.fighting:
        return None
    foes = [each.id for each in measuring.standing(fight) if each.fighting and each.opposes(who) and not each.hidden]
    foes.sort(key=lambda key: (not last or key != last.id, dist(fight.spots[who.id].at, fight.spots[key].at)))
    return next((key for key in foes if measuring.sees(fight, who.id, key)), None)


def _is_another(context: ActionContext, said: Option) -> bool:
    return said != context.actor.id and said in context.fight.fighters


target_input = Input("target", "Target", "fighter", likeliest_target, others, remembered=True, takes=_is_another)


def known_distance(context: ActionContext) -> float | None:
    """To the target, for a shot."""
    if context.fight.spots:
        return measuring.shot(context.there, context.actor.id, context.text("target")).distance
    return context.fight.pair(context.actor.id, context.text("target")).distance


UNAWARE = "unaware"


def _may_be_an_ambush(context: ActionContext) -> bool:
    return context.actor.hidden or UNAWARE in context.given


unaware_input = Input(UNAWARE, "Target unaware", "flag", False, shown=_may_be_an_ambush)
"""Shown only for an attacker who is hidden. The window ticks it, so that stored steps and scripts never gain it."""


def present_distance(context: ActionContext) -> float | None:
    """To where the target stands now, whatever path they came by."""
    return context.fight.pair(context.actor.id, context.text("target")).distance


def run_up(context: ActionContext, gap: float) -> float | None:
    """How far a charge runs: the length of its path, or else straight on until it is `gap` from the target."""
    pair = context.fight.pair(context.actor.id, context.text("target"))
    if route := context.route:
        return measured(geometry.length(route))
    return measured(max(pair.distance - gap, 0)) if pair.measured and pair.distance is not None else pair.distance


def distance_to_go(context: ActionContext) -> float | None:
    """How far off the target is: as said for this action, else as last known, unless someone has moved since."""
    pair = context.fight.pair(context.actor.id, context.text("target"))
    if "distance" in context.fitting or ("distance" in context.values and pair.measured and not pair.stale):
        return context.distance()
    if route := context.route:
        return measured(geometry.length(route))
    return None if pair.stale else 0 if pair.engaged else pair.distance


def everyone(context: ActionContext) -> tuple[Pick, ...]:
    """The others, and then the actor."""
    return (*others(context), _pick(context.actor.id, context.actor.name, "fighting"))


def passing_target_input(label: str = "Target") -> Input:
    """For an action that the panel should not offer again next turn."""
    return replace(target_input, label=label, remembered=False)


def _likeliest_ally(context: ActionContext) -> str | None:
    ids = [option.id for option in others(context)]
    return next(iter([each for each in ids if not context.fight.fighters[each].opposes(context.actor)] or ids), None)


ally_input = Input("target", "Who", "fighter", _likeliest_ally, others)
"""A target that defaults to someone on the actor's side."""


def flag_input(name: str, label: str, default: bool = False) -> Input:
    return Input(name, label, "flag", default)


def choice_input(name: str, label: str, options: tuple[Pick, ...], default: str = "") -> Input:
    return Input(name, label, "choice", default or options[0].id, options, remembered=True)


def number_input(name: str, label: str, default: int | None = None, bounds: tuple[int, int] = (0, 9_999)) -> Input:
    return Input(name, label, "number", default, bounds=bounds)
