"""The attack actions: what each asks for, and when the rules forbid it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from operator import attrgetter
from typing import Any, NamedTuple

from tracker.engine.rolls.asking import NONE
from tracker.engine.rolls.forms import Pick, picks
from tracker.engine.rolls.sums import Part
from tracker.engine.ruleset.actions import Action, Input
from tracker.engine.ruleset.inputs import (
    UNAWARE,
    distance_to_go,
    others,
    passing_target_input,
    target_input,
    unaware_input,
)
from tracker.engine.ruleset.views import Shortcut
from tracker.rules.d100 import body
from tracker.rules.d100.halves import FULL, HALF
from tracker.rules.wfrp.actions import movement, turn
from tracker.rules.wfrp.attack import cover, interrupts, measuring, sequence, to_hit, weapons
from tracker.rules.wfrp.attack.to_hit import Attack
from tracker.rules.wfrp.character import mounts, names, profile, states, switches
from tracker.rules.wfrp.character.sheet import (
    FIRE_MODES,
    ActionContext,
    Fight,
    Fighter,
    FireMode,
    Held,
    Scene,
    Sheet,
    Weapon,
    stat_field,
)

_MOST_ATTACKS = 20
_CALLED_SHOT = Input("location", "Called shot", "choice", "anywhere", picks("anywhere", *body.PLACES))


class Kind(NamedTuple):
    """What sets one attack action apart."""

    manner: Part | None = None  # its own modifier to hit
    suits: Callable[[Weapon], bool] = attrgetter("melee")
    mode: FireMode = "single"
    standard: bool = False  # gains from an Aim or a Feint
    stance: str = ""  # the condition that it leaves until the next turn
    charge: bool = False
    grapples: bool = False


_PLAIN = Kind()


def _declared(context: ActionContext, kind: Kind, held: Held, target: Fighter, opening: bool = True) -> Attack:
    """Only the `opening` blow or shot of a Swift Attack can come from hiding."""
    pair, first = context.fight.pair(context.actor.id, target.id), target.id == context.text("target")
    in_line = context.fighters("others") if held.weapon.has("Shrapnel") else ()
    return Attack(
        held,
        target,
        kind.manner,
        kind.standard,
        kind.mode,
        distance=context.distance() if first else pair.distance,
        stale=pair.stale and not (first and context.given.get("distance") is not None),
        called=body.WORDS.get(context.text("location")),
        stuns=context.flag("stun") and held.weapon.melee,
        grapples=kind.grapples,
        disarms=context.flag("disarm") and held.weapon.melee,
        unseen=opening and context.flag(UNAWARE),
        others=tuple([each for each in in_line if each.id != target.id]),
        verb="charges" if kind.charge else "grabs at" if kind.grapples else "",
    )


def _close_in(scene: Scene, context: ActionContext, held: Held, target: Fighter) -> None:
    if held.weapon.melee:
        states.engage(scene, context.actor, target)
    elif context.given.get("distance") is not None and target.id == context.target.id:
        scene.change_pair(context.actor, target, distance=context.distance(), stale=False)


def _run(scene: Scene, context: ActionContext, kind: Kind) -> None:
    who = context.actor
    held = weapons.bare_hands(who) if kind.grapples else weapons.in_use(context)
    scene.title = f"{who.name} {'charges' if kind.charge else 'strikes' if held.weapon.melee else 'shoots'}"
    if kind.charge:
        movement.shift(scene, who, _left_by_charge(context))
    weapons.draw(scene, held)
    if weapons.has_modes(context.fight, held.weapon) and kind.mode in held.weapon.modes:
        held.change(scene, mode=kind.mode)
    _close_in(scene, context, held, context.target)
    sequence.make(scene, _declared(context, kind, held, context.target))
    if kind.stance:
        scene.give(who, kind.stance, timer=scene.timer("start", who))


def _why_not(context: ActionContext, kind: Kind) -> str | None:
    if kind.charge and (reason := _cannot_charge(context)):
        return reason
    if kind.grapples:
        return None
    if (held := weapons.chosen(context)) is None:
        return f"{context.actor.name} has no {kind.manner.label.lower() if kind.manner else 'such'} weapon"
    if held.weapon.melee:
        return weapons.not_to_hand(context.fight, held)
    target = context.fighter("target")
    return (
        weapons.cannot_fire(context.fight, held, kind.mode)
        or to_hit.out_of_range(context, held, kind.standard)
        or (cover.out_of_sight(context.fight, context.actor, target) if target else None)
    )


def _left_by_charge(context: ActionContext) -> list[Fighter]:
    return [foe for foe in movement.foes_left(context) if foe.id != context.text("target")]


def _cannot_charge(context: ActionContext) -> str | None:
    distance, pace = distance_to_go(context), mounts.movement(context.fight, context.actor)
    if distance is not None and distance < measuring.STRAIGHT_RUN:
        return f"A charge needs a straight run of {measuring.STRAIGHT_RUN} yd"
    if distance is not None and pace is not None and distance > movement.CHARGE * pace:
        return f"{context.actor.name} charges {movement.CHARGE * pace} yd at most"
    return None


def _swift(scene: Scene, context: ActionContext) -> None:
    who, first = context.actor, weapons.in_use(context)
    scene.title = f"{who.name}: Swift Attack"
    count = min(max(scene.need(who, stat_field("A"), profile.number(scene.fight, who, "A")), 1), _MOST_ATTACKS)
    weapons.draw(scene, first)
    if context.flag("keep parry") and count > 1:
        count -= 1
        scene.give(who, names.PARRYING_STANCE, timer=scene.timer("start", who))
    targets = list({each.id: each for each in (context.target, *context.fighters("then"))}.values())
    for index, meant in enumerate(islice(cycle(targets), count)):
        standing = (now for each in (meant, *targets) if (now := scene.now(each)).fighting or not index)
        held = _next_weapon(scene.now(who), first) if index else first
        if not held or (index and not scene.now(who).fighting):
            break
        if not (target := next(standing, None)):
            if not (target := _next_foe(scene, context, index + 1)):
                break
            targets.append(target)
        with scene.within(f"attack-{index + 1}"):
            _close_in(scene, context, held, target)
            sequence.make(scene, _declared(context, _PLAIN, held, target, opening=not index))


def _next_foe(scene: Scene, context: ActionContext, number: int) -> Fighter | None:
    """When everyone aimed at has fallen, the attacks left over may go to another foe."""
    everyone = map(scene.now, context.fight.in_order())
    foes = {each.id: each for each in everyone if each.fighting and each.opposes(context.actor) and not each.hidden}
    if not (foes and scene.attended):
        return None
    options = (Pick(NONE, "Nobody"), *(Pick(key, each.name) for key, each in foes.items()))
    label = f"Target {number}"
    return foes.get(scene.choose(f"next-{number}", context.actor, label, options, NONE, purpose="next-foe", by_gm=True))


def _next_weapon(who: Fighter, first: Held) -> Held | None:
    """For a Swift Attack's next blow or shot: the same weapon while it works, else a pistol in the other hand."""
    same = weapons.find(who, first.id) or first
    if not same.unusable and same.weapon.ammo != 0:
        return same
    pistols = [held for held in weapons.wielded(who) if held.weapon.kind == first.weapon.kind == "pistol"]
    loaded = (held for held in pistols if not held.unusable and held.weapon.ammo != 0)
    return next(loaded, None if same.unusable else same)


def _cannot_swift(context: ActionContext) -> str | None:
    who, count, held = context.actor, profile.number(context.fight, context.actor, "A"), weapons.chosen(context)
    if count is not None and count < 2:
        return f"{who.name} has only one Attack"
    if (reason := _why_not(context, _PLAIN)) or not held or held.weapon.melee or who.own_sheet or count is None:
        return reason
    weapon, pistols = held.weapon, [each.weapon for each in weapons.wielded(who) if each.weapon.kind == "pistol"]
    pistol_for_each_shot = weapon.kind == "pistol" and len([each for each in pistols if each.ammo != 0]) >= count
    if pistol_for_each_shot or not weapons.reload_time(context.fight, held):
        return None
    if not (context.fight.switches[switches.SWIFT_SHOTS] or weapon.has("Repeater")):
        return "Swift shots need a free reload or a pistol in each hand"
    too_few = weapon.ammo is not None and weapon.ammo < count
    return f"The {held.id} holds {weapon.ammo} of the {count} shots" if too_few else None


def _melee_talent_input(name: str, talent: str) -> Input:
    def shown(context: ActionContext) -> bool:
        held = weapons.chosen(context)
        return profile.has(context.fight, context.actor, talent) and held is not None and held.weapon.melee

    return Input(name, talent, "flag", False, shown=shown)


def _fires_shrapnel(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is not None and held.weapon.has("Shrapnel")


def _action(name: str, halves: int, kind: Kind, help: str, **more: Any) -> Action[Sheet]:
    inputs = [target_input]
    if not kind.grapples:
        distance = to_hit.run_up_input if kind.charge else to_hit.distance_input
        inputs = [weapons.weapon_input(kind.suits), target_input, distance]
    if kind.mode == "single" and not kind.grapples:
        inputs += [
            _CALLED_SHOT,
            _melee_talent_input("stun", "Strike to Stun"),
            _melee_talent_input("disarm", "Disarm"),
            Input("others", "Also in the 2 yd line", "fighters", measuring.in_the_line, others, shown=_fires_shrapnel),
        ]
    inputs.append(unaware_input)
    cost = turn.Cost(halves, attack=True, leaves=_left_by_charge if kind.charge else None)
    return turn.action(name, cost, help, partial(_run, kind=kind), tuple(inputs), partial(_why_not, kind=kind), **more)


def _burst(mode: FireMode, bonus: int, help: str) -> Action[Sheet]:
    kind = Kind(Part(FIRE_MODES[mode], bonus), lambda weapon: not weapon.melee and mode in weapon.modes, mode)
    return _action(names.BURSTS[mode], FULL, kind, help, common=weapons.has_mode(mode))


def best(fight: Fight, who: Fighter) -> Shortcut:
    return _suggested(fight, weapons.best(fight, who))


def shots(fight: Fight, who: Fighter) -> list[Shortcut]:
    """An attack with each loaded bow or gun, strongest first. Nothing is thrown away unless the GM picks it."""
    loaded = (h for h in weapons.armoury(who) if h.weapon.kind not in ("melee", "thrown") and h.weapon.ammo != 0)
    return [_suggested(fight, held) for held in sorted(loaded, key=lambda held: -weapons.worth(fight, held))]


def _suggested(fight: Fight, held: Held) -> Shortcut:
    """A Swift Attack in melee if they have the Attacks, or the gun's fire mode."""
    who, action = held.owner, names.STANDARD_ATTACK
    if held.weapon.melee and (profile.number(fight, who, "A") or 1) > 1:
        action = names.SWIFT_ATTACK
    elif held.weapon.melee and who.has(names.FRENZIED):
        action = names.ALL_OUT_ATTACK
    elif not held.weapon.melee and fight.switches[switches.FIRE_MODES]:
        action = names.BURSTS.get(held.weapon.setting, action)
    return Shortcut(action, (("weapon", held.id),))


def _react(scene: Scene, context: ActionContext) -> None:
    held = weapons.in_use(context)
    weapons.draw(scene, held)
    interrupts.react(scene, held, context.target, context.distance())


def _cannot_react(context: ActionContext) -> str | None:
    held = weapons.in_use(context)
    if reason := interrupts.cannot_react(context.fight, context.actor):
        return reason
    if held.weapon.melee:
        return weapons.not_to_hand(context.fight, held)
    if not context.fight.switches[switches.INTERCEPTION]:
        return "Interception is switched off"
    return weapons.cannot_fire(context.fight, held, "single", any_setting=True)


STANDARD = _action(
    names.STANDARD_ATTACK,
    HALF,
    Kind(suits=bool, standard=True),
    "One blow, or one shot at someone in sight.",
    common=True,
)

FULL_ATTACKS = (
    _action(
        names.CHARGE,
        FULL,
        Kind(Part("Charge", 10), charge=True),
        "Rush in, the last 4 yd straight, and strike at +10.",
        common=True,
    ),
    _burst("semi", 10, "A burst at +10: one more hit for every two degrees."),
    _burst("full", 20, "A burst at +20: one more hit for every degree."),
    turn.action(
        names.SWIFT_ATTACK,
        turn.Cost(FULL, attack=True),
        "As many blows or shots as you have Attacks, shared in turn among the targets.",
        _swift,
        (
            weapons.weapon_input(bool),
            target_input,
            to_hit.distance_input,
            Input("then", "Also at", "fighters", (), others),
            _melee_talent_input("keep parry", "Lightning Parry"),
            unaware_input,
        ),
        _cannot_swift,
        common=lambda fight, _: any((each.sheet.stats.get("A") or 1) > 1 for each in fight.fighters.values()),
    ),
    _action(
        names.ALL_OUT_ATTACK,
        FULL,
        Kind(Part("All-Out", 20), stance=names.ALL_OUT),
        "A blow at +20; no parry or dodge until your next turn.",
        common=lambda fight, who: not weapons.has_mode(*names.BURSTS)(fight, who),
    ),
    _action(
        names.GUARDED_ATTACK,
        FULL,
        Kind(Part("Guarded", -10), stance=names.GUARDED),
        "A blow at −10; parry and dodge at +10 until your next turn.",
    ),
)

OTHERS = (
    _action(
        "Grapple", HALF, Kind(standard=True, grapples=True), "An unarmed hit, then the foe tests Agility or is held."
    ),
    Action(
        "React",
        "Free",
        "An interception or attack of opportunity that no draft offered.",
        _react,
        (replace(weapons.weapon_input(bool), remembered=False), passing_target_input(), to_hit.distance_input),
        _cannot_react,
    ),
)
