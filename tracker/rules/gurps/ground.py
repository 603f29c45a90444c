"""GURPS on the ground: how far each maneuver goes, steps, reach, and a Wait on an area."""

from itertools import pairwise
from math import dist

from tracker.engine import geometry
from tracker.engine.ruleset import actions, ground_rules
from tracker.engine.ruleset.ground_rules import Gait, GroundRules, Route, Watch
from tracker.engine.ruleset.measuring import approach_a_free_place, standing
from tracker.engine.state.ground import FURTHEST, measured, tidy
from tracker.errors import Refusal
from tracker.rules.gurps.attack.cover import COVER
from tracker.rules.gurps.character import mobility, names
from tracker.rules.gurps.character.sheet import Action, ActionContext, Fight, Fighter, Scene, Sheet, Weapon
from tracker.rules.gurps.close_combat import closing
from tracker.rules.gurps.magic import spell_attacks
from tracker.rules.gurps.turns import measuring, states, turn, weapons
from tracker.rules.gurps.turns.cards import CARDS
from tracker.rules.gurps.turns.measuring import HALF_A_HEX, SCALE

_STRIKES = (names.ATTACK, names.ALL_OUT_ATTACK, names.MOVE_AND_ATTACK, names.FEINT)
_CLOSING = (names.GRAPPLE, names.SLAM)  # each is made as one of the maneuvers that attack
_FORWARD = 61  # degrees either way: into a front hex


def _whole_allowance(fight: Fight, who: Fighter, maneuver: str, option: str, turns_running: int) -> int | None:
    """The yards that a maneuver allows, in this posture and under this load."""
    if maneuver in turn.NO_STEP:
        return 0
    if (move := mobility.yards(fight, who)) is None:
        return None
    if maneuver == names.MOVE and turns_running > 1 and move:
        return move + (mobility.sprint(fight, who, move, turns_running).value or 0)
    if maneuver in (names.MOVE, names.MOVE_AND_ATTACK):
        return move
    if maneuver == names.ALL_OUT_ATTACK or (maneuver == names.ALL_OUT_DEFENSE and option == "dodge"):
        return mobility.half(move)
    return 0 if who.sheet.turn.stepped and not fight.spots[who.id].gone else mobility.step(move)  # spent on kneeling


def _yards_left(fight: Fight, who: Fighter, action: str, option: str = "") -> float | None:
    """A Step is taken from the maneuver in force or, before there is one, from whichever follows."""
    running = turn.built_up(who, names.MOVE)
    if action == names.STEP:
        whole = _whole_allowance(fight, who, turn.in_force(who), who.sheet.maneuver.option, running)
    else:
        whole = _whole_allowance(fight, who, action, option, running + 1)
    afresh = not turn.turns_run(fight) or (action != names.STEP and who.sheet.turn.taken and not turn.waiting(who))
    return whole if whole is None or afresh else max(whole - fight.spots[who.id].gone, 0)


def _maneuver(context: ActionContext, action: str) -> str:
    if action == names.SPELL_ATTACK:
        return names.ATTACK
    return closing.maneuver_of(context) if action in _CLOSING else action


def _striking_with(context: ActionContext, action: str) -> Weapon | None:
    if action in _CLOSING:
        return closing.body(context.actor, action).weapon
    if action == names.SPELL_ATTACK:
        return spell_attacks.weapon_of(context.actor)
    held = weapons.chosen(context) if action in _STRIKES else None
    return held.weapon if held else None


def _goes_forward(facing: float, route: Route) -> bool:
    headings = [facing, *(geometry.bearing(*leg) for leg in geometry.legs(route))]
    return all(geometry.turn_between(one, other) <= _FORWARD for one, other in pairwise(headings))


def _waits_on(fight: Fight, who: Fighter) -> Watch:
    """The ground before them, as far as their best weapon carries with a step."""
    weapon = weapons.best(who).weapon
    if not weapon.melee:
        return Watch(measuring.FRONT, weapon.max_range)
    return Watch(measuring.FRONT, measuring.reach(weapon) + mobility.step(mobility.yards(fight, who) or 1))


def _entry(fight: Fight, waiter: Fighter, route: Route) -> Route:
    """The route as far as where it enters the area that they wait on. Empty if it starts there or never does."""
    eye, area = fight.spots[waiter.id], _waits_on(fight, waiter)
    arc = geometry.Arc(eye.facing, area.width)
    point = geometry.first_seen(eye.at, route, fight.walls, arc, area.length or FURTHEST)
    return geometry.up_to(route, tidy(point)) if point and point != route[0] else ()


def _sets_off_a_wait(scene: Scene, who: Fighter, maneuver: str) -> bool:
    """The mover stops where they enter the area, with their maneuver still to take, and the waiter's attack is due."""
    assert scene.journey is not None
    waiters = (each for each in standing(scene.fight) if turn.waiting(each) and each.fighting and each.opposes(who))
    entries = [(route, waiter) for waiter in waiters if (route := _entry(scene.fight, waiter, scene.journey.route))]
    for route, waiter in sorted(entries, key=lambda each: geometry.length(each[0])):
        with scene.within("wait", waiter.id):
            if not scene.confirm("wait", waiter, f"Sets off {waiter.name}’s Wait", False, manner="offer"):
                continue
        scene.journey.route = route
        scene.moved(who)
        scene.title = f"{who.name} sets off a Wait"
        scene.say(f"{who.name} goes {SCALE.words(geometry.length(route))}, and sets off {waiter.name}’s Wait.")
        scene.fall_due(waiter, names.ATTACK, f"Wait: attack {who.name}", target=who.id, during=maneuver)
        return True
    return False


class GurpsGround(GroundRules[Sheet]):
    scale = SCALE
    moving_actions = moving_first = frozenset({*CARDS, *_CLOSING, names.SPELL_ATTACK, names.STEP})
    measured_inputs = frozenset({"from", "caught", "speed"})
    cover = COVER

    def gaits(self, fight: Fight, who: Fighter, route: Route, /) -> list[Gait]:
        step = Gait(names.STEP, names.STEP, _yards_left(fight, who, names.STEP))
        if not turn.maneuvers_left(fight, who) and not turn.waiting(who):
            return [step]
        attacks = (
            Gait(each, each, _yards_left(fight, who, each), at_foe=True)
            for each in (names.ATTACK, names.MOVE_AND_ATTACK)
        )
        return [*attacks, step, Gait(names.MOVE, names.MOVE, _yards_left(fight, who, names.MOVE))]

    def allowance(self, context: ActionContext, action: str, route: Route, /) -> float | None:
        return _yards_left(context.fight, context.actor, _maneuver(context, action), context.text("option"))

    def approach(self, context: ActionContext, action: str, /) -> Route:
        """A blow at someone out of reach takes the attacker to a free place in reach, if the maneuver goes that far."""
        fight, who, target = context.fight, context.actor.id, context.text("target")
        weapon = _striking_with(context, action) if fight.placed(who, target) else None
        if not (weapon and weapon.melee) or not (pair := fight.pair(who, target)).measured or pair.stale:
            return ()
        reach = measuring.reach(weapon)
        if (pair.distance or 0) <= reach + HALF_A_HEX or (most := self.allowance(context, action, ())) is None:
            return ()
        start, furthest = fight.spots[who].at, reach + HALF_A_HEX

        def suits(place: geometry.Point) -> bool:
            """The side that the draft strikes is judged from the start, so going round must not change it."""
            same_side = measuring.side_towards(fight, target, place) == measuring.side_towards(fight, target, start)
            return same_side and measured(dist(start, place)) <= most

        gaps = (min(max(reach, (pair.distance or 0) - most), furthest), furthest)
        return next(
            filter(None, (approach_a_free_place(fight, who, target, gap, SCALE.cell, suits) for gap in gaps)), ()
        )

    def objection(self, context: ActionContext, action: str, route: Route, /) -> str | None:
        who = context.actor
        all_out = (turn.in_force(who) if action == names.STEP else _maneuver(context, action)) == names.ALL_OUT_ATTACK
        if route and all_out and not _goes_forward(context.fight.spots[who.id].facing, route):
            return "An All-Out Attack moves forward only"
        if (weapon := _striking_with(context, action)) and weapon.melee:
            return ground_rules.out_of_reach(context, route, measuring.reach(weapon) + HALF_A_HEX, SCALE)
        return ground_rules.out_of_sight(context) if weapon or action in (names.AIM, names.EVALUATE) else None

    def goes_round_cover(self, context: ActionContext, action: str, /) -> bool:
        return bool((weapon := _striking_with(context, action)) and weapon.melee)

    def sets_out(self, scene: Scene, context: ActionContext, action: str, /) -> bool:
        who = context.actor
        if scene.attended and _sets_off_a_wait(scene, who, "" if action == names.STEP else _maneuver(context, action)):
            return False
        states.change_turn(scene, who, stepped=True)
        if action != names.MOVE:
            yards = scene.route_length(who) or 0
            scene.say(f"{who.name} {'steps' if yards <= 1 else 'moves'} {SCALE.words(yards)}.")
        return True

    def keeps_facing(self, action: str, /) -> bool:
        return action not in (names.MOVE, names.MOVE_AND_ATTACK, names.ALL_OUT_ATTACK)

    def watch(self, fight: Fight, who: Fighter, drafted: ActionContext | None, action: str, /) -> Watch | None:
        return _waits_on(fight, who) if turn.waiting(who) or action == names.WAIT else None


def _only_steps(scene: Scene, context: ActionContext) -> None:
    if not scene.journey:
        raise Refusal("A Step needs a path on the ground.")


def _not_their_turn(context: ActionContext) -> str | None:
    who, fight = context.actor, context.fight
    return f"It is not {who.name}’s turn" if turn.turns_run(fight) and not turn.on_turn(fight, who) else None


STEP_ACTION: Action = actions.Action(
    names.STEP,
    "",
    "The step, or what is left of the move, that this turn’s maneuver allows.",
    _only_steps,
    (),
    _not_their_turn,
)
