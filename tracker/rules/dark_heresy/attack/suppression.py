"""Suppressive fire, Overwatch and pinning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tracker.engine.rolls.sums import Part
from tracker.engine.ruleset.actions import Action, Input
from tracker.engine.ruleset.inputs import others, passing_target_input, unaware_input
from tracker.engine.state.words import counted, listed
from tracker.errors import Refusal
from tracker.rules.d100.dice import at_random
from tracker.rules.d100.halves import FULL
from tracker.rules.dark_heresy.attack import attack_actions, evasion, firing, measuring, modes, sequence, to_hit
from tracker.rules.dark_heresy.attack.attack_actions import Kind
from tracker.rules.dark_heresy.character import abilities, locations, states
from tracker.rules.dark_heresy.character.names import OVERWATCH_SHOT, PINNED
from tracker.rules.dark_heresy.character.sheet import ActionContext, Fight, Fighter, Held, Scene
from tracker.rules.dark_heresy.equipment import cover, weapons
from tracker.rules.dark_heresy.harm import damage
from tracker.rules.dark_heresy.rolls import checks
from tracker.rules.dark_heresy.rolls.checks import Result
from tracker.rules.dark_heresy.turns import turn

_PINNING = {"semi": -10, "full": -20}


def _pin(scene: Scene, shooter: Fighter, victims: Sequence[Fighter], why: Part) -> None:
    pinned = []
    for victim in victims:
        victim = scene.change_sheet(victim, shot_at=True)
        if not victim.fighting or victim.has(PINNED):
            continue
        if abilities.is_immune(scene.fight, victim, PINNED):
            scene.say(f"{victim.name} cannot be pinned.")
            continue
        with scene.within(victim.id):
            result = checks.resist(scene, "pinning", victim, "WP", why)
        result.explain("Holds steady." if result.passed else "Pinned.")
        if not result.passed and scene.give(victim, PINNED, source=shooter.id):
            pinned.append(victim.name)
    if pinned:
        scene.say(f"Pinned: {listed(pinned)}.")


def _suppress(scene: Scene, context: ActionContext) -> None:
    who, held, rate = context.actor, weapons.in_use(context), context.text("mode")
    mode, caught = modes.FIRE_MODES[rate], context.fighters("caught")
    scene.title = f"{who.name} suppresses"
    weapons.take_up(scene, held)
    parts = [Part("Suppressive fire", -20), *to_hit.handling(who, held)]
    against = checks.target(
        context.fight, who, "BS", parts, about=abilities.ATTACK, purposes=(mode.label,), weapon=held
    )
    result = checks.test(scene, "attack", who, "Attack", against, goal=checks.TO_HIT, count_degrees=True)
    attempt = f"{who.name} lays down fire on {listed(each.name for each in caught) or 'empty ground'}"
    firing.discharge(scene, held, mode)
    if not (misfired := firing.misfires(scene, held, mode, result, attempt)):
        scene.say(f"{attempt}.")
    _pin(scene, who, caught, Part(mode.label, _PINNING[rate]))
    if result.passed and caught and not misfired:
        hits = firing.hits(scene, held, mode, modes.SEMI_AUTO.hits(result.degrees), result.degrees)
        result.explain(result.verdict(f"{counted(hits, 'hit')} at random"))
        _stray_hits(scene, held, caught, result, hits)


def _stray_hits(scene: Scene, held: Held, caught: list[Fighter], result: Result, hits: int) -> None:
    shooter, shares = held.owner, Counter[str]()
    for index in range(hits):
        with scene.within(f"hit-{index + 1}"):
            shares[at_random(scene, shooter, caught).id] += 1
    first = locations.CHART.of_attack(scene, shooter, result.roll)
    strike = damage.Strike(shooter, held, result.degrees)
    for victim in (each for each in caught if each.id in shares):
        scene.report("attack", shooter, victim, what="stray shot", weapon=held.id)
        with scene.within(victim.id):
            left = evasion.evade(scene, victim, shares[victim.id], held)
            sequence.land_hits(scene, strike, {victim.id: left}, first, victim, f"{victim.name} is hit in the ")


def _arc_label(context: ActionContext) -> str:
    return f"In the {measuring.SUPPRESSION_ARCS[context.text('mode')]}° arc"


def _foes_in_sight(context: ActionContext) -> tuple[str, ...]:
    foes = (f.id for f in context.fight.in_order() if f.fighting and f.opposes(context.actor) and not f.hidden)
    return measuring.under_fire(context, tuple(foes))


def _cannot_fire(context: ActionContext, lack: str) -> str | None:
    if held := weapons.chosen(context):
        return firing.cannot_fire(context, held, modes.FIRE_MODES[context.text("mode")])
    return f"{context.actor.name} has no {lack}"


def _overwatch(scene: Scene, context: ActionContext) -> None:
    held = weapons.in_use(context)
    weapons.take_up(scene, held)
    turn.change_readiness(scene, context.actor, overwatch=(held.id, context.text("mode")))
    scene.say(f"{context.actor.name} covers a 45° arc with the {held.id}.")


def _as_declared(usual: Input) -> Input:
    """The weapon or fire mode named when Overwatch began. It is asked for only if that is no longer an option."""

    def declared(context: ActionContext) -> str | None:
        weapon, mode = context.actor.sheet.readiness.overwatch or (None, None)
        said = weapon if usual.name == "weapon" else mode
        return said if any(option.id == said for option in usual(context).options) else None

    return replace(
        usual,
        default=lambda context: declared(context) or usual(context).default,
        shown=lambda context: not declared(context),
    )


def _overwatch_shot(scene: Scene, context: ActionContext) -> None:
    if not context.actor.sheet.readiness.overwatch:
        raise Refusal(f"{context.actor.name} is not on Overwatch.")
    attack = attack_actions.declared(context, Kind(modes.FIRE_MODES[context.text("mode")]))
    sequence.make(scene, replace(attack, told_as=OVERWATCH_SHOT))
    _pin(scene, context.actor, [attack.target, *attack.others], Part("Overwatch", 0))


def _cannot_watch(context: ActionContext) -> str | None:
    reason = states.off_guard(context.fight, context.actor)
    return f"{context.actor.name} is {reason}" if reason else _cannot_fire(context, "gun")


def pinned_turn_ends(scene: Scene, who: Fighter) -> None:
    scene.drop_due(who, PINNED)
    if who.fighting:
        scene.fall_due(who, PINNED, "Recover from pinning", safe=_is_safe(scene.fight, who))


def _is_safe(fight: Fight, who: Fighter) -> bool:
    if (pinned := who.condition(PINNED)) and pinned.source:
        who = cover.COVER.seen_from(fight, pinned.source, who)
    return cover.of(who) is not None or not who.sheet.shot_at


def _recover(scene: Scene, context: ActionContext) -> None:
    who = context.actor
    safety = Part("In cover or not shot at", 30 if context.flag("safe") else 0)
    result = checks.resist(scene, "pinning", who, "WP", safety)
    result.explain("No longer pinned." if result.passed else "Still pinned.")
    if result.passed:
        scene.clear(who, PINNED)
    scene.say(f"{who.name} {'is no longer' if result.passed else 'stays'} pinned.")


_ANY_GUN = weapons.weapon_input(weapons.is_gun)
_ANY_MODE = firing.mode_input(*modes.FIRE_MODES)

ACTIONS = (
    turn.action(
        "Suppressive Fire",
        turn.Cost(FULL, attack=True),
        "Everyone in the arc tests Willpower or is pinned; at −20, stray shots hit at random.",
        _suppress,
        (
            weapons.weapon_input(lambda weapon: weapon.gun and (weapon.semi != 0 or weapon.full != 0)),
            firing.mode_input("semi", "full"),
            Input("caught", _arc_label, "fighters", _foes_in_sight, others),
        ),
        lambda context: _cannot_fire(context, "automatic weapon"),
    ),
    turn.action(
        "Overwatch",
        turn.Cost(FULL, attack=True),
        "Until your next turn, shoot at and pin whoever enters a 45° arc. Acting or reacting ends it.",
        _overwatch,
        (_ANY_GUN, _ANY_MODE),
        lambda context: _cannot_fire(context, "gun"),
    ),
    Action(
        OVERWATCH_SHOT,
        "",
        "Shoot at someone who entered the arc. Hit or miss, they test for pinning.",
        _overwatch_shot,
        (
            _as_declared(_ANY_GUN),
            _as_declared(_ANY_MODE),
            passing_target_input(),
            to_hit.distance_input,
            unaware_input,
            attack_actions.others_input,
        ),
        _cannot_watch,
    ),
    Action(
        PINNED,
        "",
        "Willpower ends the pinning.",
        _recover,
        (Input("safe", "In cover, or not shot at", "flag", lambda context: _is_safe(context.fight, context.actor)),),
    ),
)
