"""Feints, and the other maneuvers that set up an attack on one foe: Evaluate and Aim."""

from tracker.engine.rolls.sums import Sum
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.inputs import passing_target_input
from tracker.engine.state.fighter import Habit
from tracker.engine.state.values import Option
from tracker.engine.state.words import counted
from tracker.rules.gurps.attack import to_hit
from tracker.rules.gurps.character import mobility, names
from tracker.rules.gurps.character.sheet import ActionContext, Fighter, Scene, best_of
from tracker.rules.gurps.rolls import contests, success_rolls
from tracker.rules.gurps.turns import turn, weapons
from tracker.rules.gurps.turns.weapons import Held

_MOST_EVALUATE = 3


def _resistance(who: Fighter) -> Sum:
    """The best of weapon skill, shield skill and DX resists a feint. An unknown weapon skill is asked for."""
    ready = weapons.ready_for_melee(who)
    listed = [held.skill for held in ready if held.index is not None]
    skills = [best_of(who, "DX", "Shield", "Buckler", "Cloak"), *(held.skill for held in ready)]
    unknown = bool(listed) and all(part.value is None for part in listed)
    best = listed[0] if unknown else max(skills, key=lambda part: part.value or 0)
    return Sum((best, *success_rolls.hindrances(who, "DX", shock=False)))


def _chance_to_fool(ours: int, theirs: int) -> float:
    """The chance of any penalty: the feint must be made by 1 or more, and by more than the foe makes their roll."""

    def made_by(skill: int, roll: int) -> int:
        return max(skill - roll, 0) if success_rolls.judge(skill, roll)[0] else 0

    ways = success_rolls.WAYS
    wins = (ways[one] * ways[other] for one in ways for other in ways if made_by(ours, one) > made_by(theirs, other))
    return sum(wins) / 216**2


def contest(scene: Scene, held: Held, target: Fighter) -> int:
    """Roll a feint, and give the penalty that it puts on the target's defence."""
    who, against = held.owner, Sum(success_rolls.terms(*to_hit.melee(held, target)))
    success_rolls.object_if_hopeless(scene, "feint", success_rolls.adjusted(scene.fight, who, against, "feint"))
    foe = contests.Entrant(target, "Resist", _resistance(target))
    to_win = contests.odds_against(scene, foe, _chance_to_fool)
    ours, drop = success_rolls.success(scene, "feint", who, "Feint", against, to_win), 0
    if ours.passed:
        drop = success_rolls.margin(scene, who, ours)
        theirs = success_rolls.success(scene, "resist", target, foe.label, foe.against)
        drop = max(drop - success_rolls.margin(scene, target, theirs), 0) if theirs.passed else drop
        theirs.explain(f"{theirs.verdict()} {f'Defence −{drop}.' if drop else 'Not fooled.'}")
    scene.say(f"{who.name} feints at {target.name}{f': −{drop} to defend' if drop else ', to no effect'}.")
    return drop


def _next_attack(scene: Scene, context: ActionContext) -> None:
    """Have the panel offer the attack that this sets up."""
    old = context.actor.habit.values if context.actor.habit else {}
    weapon = context.text("weapon") or old.get("weapon")
    values: dict[str, Option] = {"target": context.target.id, **({"weapon": weapon} if weapon else {})}
    scene.change(context.actor, habit=Habit(action=names.ATTACK, values=values))


def _feint(scene: Scene, context: ActionContext) -> None:
    drop = contest(scene, weapons.in_use(context), context.target)
    turn.record(scene, context.actor, names.FEINT, target=context.target.id, count=drop)
    _next_attack(scene, context)


def _evaluate(scene: Scene, context: ActionContext) -> None:
    who, target = context.actor, context.target
    bonus = min(turn.built_up(who, names.EVALUATE, target) + 1, _MOST_EVALUATE)
    turn.record(scene, who, names.EVALUATE, target=target.id, count=bonus)
    scene.say(f"{who.name} evaluates {target.name}: +{bonus}.")
    _next_attack(scene, context)


def _too_far_to_evaluate(context: ActionContext) -> str | None:
    pair = context.fight.pair(context.actor.id, context.text("target"))
    move = mobility.yards(context.fight, context.actor)
    if pair.distance is None or pair.stale or move is None:
        return None
    reach = max((yards for held in weapons.ready_for_melee(context.actor) for yards in held.weapon.reaches), default=1)
    return f"{context.target.name} is more than one Move and Attack away" if pair.distance > move + reach else None


def _aim(scene: Scene, context: ActionContext) -> None:
    who, target, held = context.actor, context.target, weapons.in_use(context)
    turns = 1 + (turn.built_up(who, names.AIM, target) if who.sheet.maneuver.weapon == held.id else 0)
    braced = context.flag("braced") and to_hit.can_brace(held)
    turn.record(scene, who, names.AIM, target=target.id, weapon=held.id, count=turns, steady=braced)
    scene.say(f"{who.name} aims at {target.name}{', braced' if braced else ''}: {counted(turns, 'turn')}.")
    _next_attack(scene, context)


def aim_bonus(who: Fighter) -> Sum:
    held = weapons.find(who, who.sheet.maneuver.weapon)
    return Sum(success_rolls.terms(*to_hit.aim(held, None)) if held else ())


def _was_braced(context: ActionContext) -> bool:
    last = context.actor.sheet.maneuver
    return last.name == names.AIM and last.steady


def _no_weapon(context: ActionContext) -> str | None:
    held = weapons.chosen(context)
    return weapons.unusable(held) if held else f"{context.actor.name} has no ranged weapon"


_TARGET = passing_target_input()
_BRACED = Input("braced", "Braced", "flag", _was_braced, shown=lambda c: to_hit.can_brace(weapons.chosen(c)))
_MELEE = weapons.weapon_input(lambda weapon: weapon.melee)
_RANGED = weapons.weapon_input(lambda weapon: not weapon.melee)

ACTIONS = (
    turn.maneuver(names.FEINT, _feint, (_MELEE, _TARGET), _no_weapon),
    turn.maneuver(names.AIM, _aim, (_RANGED, _TARGET, _BRACED), _no_weapon, one_key=True),
    turn.maneuver(names.EVALUATE, _evaluate, (_TARGET,), _too_far_to_evaluate, one_key=True),
)
