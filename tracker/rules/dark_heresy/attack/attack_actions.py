"""The attack actions: what each asks for, and when the rules forbid it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tracker.engine.rolls.forms import Pick, picks
from tracker.engine.ruleset.actions import Action, Input
from tracker.engine.ruleset.inputs import UNAWARE, distance_to_go, everyone, target_input, unaware_input
from tracker.engine.ruleset.views import Shortcut
from tracker.rules.d100 import body
from tracker.rules.d100.halves import FULL, HALF
from tracker.rules.dark_heresy.attack import firing, modes, sequence, special_attacks, to_hit, two_weapons
from tracker.rules.dark_heresy.attack.measuring import also_caught
from tracker.rules.dark_heresy.attack.modes import (
    CALLED_SHOT,
    GRAPPLE,
    KNOCK_DOWN,
    LETHAL,
    NON_LETHAL,
    STUN,
    TAKEDOWN,
    Attack,
    Mode,
)
from tracker.rules.dark_heresy.character import abilities, names, states, switches
from tracker.rules.dark_heresy.character.abilities import ABILITIES
from tracker.rules.dark_heresy.character.sheet import (
    CHARGE_MOVE,
    ActionContext,
    Fight,
    Fighter,
    Held,
    Scene,
    Sheet,
    Weapon,
)
from tracker.rules.dark_heresy.equipment import weapons
from tracker.rules.dark_heresy.turns import engagement, turn

_CHARGE_RUN_UP = 4
_BLOW = "Blow"
_BOOK_CHARGES = (GRAPPLE, TAKEDOWN, KNOCK_DOWN)
_BARE_HANDED = (GRAPPLE, KNOCK_DOWN)


class Kind(NamedTuple):
    """What sets one attack action apart."""

    mode: Mode = modes.STANDARD
    suits: Callable[[Weapon], bool] = weapons.is_melee
    special: str = ""
    sneak: str = ""
    talent: str = ""
    counter: bool = False  # after a parry
    free: bool = False  # at someone leaving melee
    pairs: bool = False  # the other hand may attack too, in the same half action
    second: bool = False  # it is the other hand's attack


def _special(context: ActionContext, kind: Kind) -> str:
    """The special attack being made, such as Stun. Empty for a plain blow or shot."""
    return kind.special or context.text("as").removeprefix(_BLOW)


def declared(context: ActionContext, kind: Kind) -> Attack:
    special = _special(context, kind)
    held = weapons.bare_hands(context.fight, context.actor) if special in _BARE_HANDED else weapons.in_use(context)
    target, sneak = context.target, context.text("sneak")
    caught = context.fighters("others") if context.values.get("others") and _covers_area(context) else ()
    sneak = sneak if sneak != "no" and sneak in _sneak_ways(context, kind) else ""
    melee = held.weapon.melee
    return Attack(
        context.actor,
        held,
        target,
        modes.SINGLE if kind.mode is modes.STANDARD and not melee else kind.mode,
        melee,
        distance=context.distance(),
        stale=context.fight.pair(context.actor.id, target.id).stale and context.given.get("distance") is None,
        special=special,
        keeps_charge=not special or not context.fight.switches[switches.SPECIAL_ATTACKS] or context.flag("keeps bonus"),
        called=body.place_named(context.text("location")) if special == CALLED_SHOT else None,
        sneak=sneak,
        counter=kind.counter,
        paired=kind.second or (kind.pairs and two_weapons.is_declared(context)),
        unseen=bool(kind.sneak or sneak) or context.flag(UNAWARE),
        others=tuple([each for each in caught if each.id != target.id]) if caught else (),
    )


def _rushes_in(scene: Scene, context: ActionContext) -> bool:
    """Move the charger, and say whether they arrive: an Overwatch shot may stop them on the way."""
    who = context.actor
    engagement.break_away(scene, who, except_from=context.target)
    engagement.moved(scene, who)
    turn.change_readiness(scene, who, charged=True)
    engagement.offer_overwatch(scene, who)
    if states.off_guard(scene.fight, scene.now(who)) in (None, states.off_guard(context.fight, who)):
        return True
    scene.title = f"{who.name} charges"
    scene.say(f"{who.name}’s charge never reaches {context.target.name}.")
    return False


def _run(scene: Scene, context: ActionContext, kind: Kind) -> None:
    attack, who, target = declared(context, kind), context.actor, context.target
    if kind.mode is modes.CHARGE:
        if not _rushes_in(scene, context):
            return
        attack = replace(attack, attacker=scene.now(who))
    if attack.melee and not kind.free:
        engagement.engage(scene, who, target)
    elif not attack.melee and context.given.get("distance") is not None:
        on_the_path = target.has(names.RUNNING) and scene.on(switches.RUN_PATH)
        scene.change_pair(who, target, distance=context.distance(), stale=on_the_path)
    sequence.make(scene, attack)
    if kind.free:
        engagement.stop_where_struck(scene, context)
    if attack.paired and not kind.second:
        two_weapons.second_falls_due(scene, attack)
    if kind.mode is modes.ALL_OUT:
        scene.give(who, names.ALL_OUT, timer=scene.timer("start", who))


def _why_not(context: ActionContext, kind: Kind) -> str | None:
    who, held, special = context.actor, weapons.chosen(context), _special(context, kind)
    talent = kind.talent or (TAKEDOWN if special == TAKEDOWN else "")
    if talent and (reason := abilities.lacks(context, talent)):
        return reason
    if kind.mode is modes.CHARGE and not context.due and (reason := _cannot_charge(context)):
        return reason
    if kind.sneak == NON_LETHAL and not context.fight.switches[switches.KNOCKOUTS]:
        return "Knockouts are switched off: use Stun or Takedown"
    if special in _BARE_HANDED:
        return None
    if held is None:
        return f"{who.name} has no {kind.mode.label.lower()} weapon"
    if context.text("sneak") == NON_LETHAL and held.weapon.type != "impact":
        return f"The {held.id} is not blunt"
    if kind.pairs and two_weapons.is_declared(context) and (reason := two_weapons.cannot_pair(context, held)):
        return reason
    return held.unusable if held.weapon.melee else firing.cannot_fire(context, held, kind.mode)


def _cannot_charge(context: ActionContext) -> str | None:
    run_up, half_move = distance_to_go(context), abilities.half_move(context.fight, context.actor)
    if run_up is not None and run_up < _CHARGE_RUN_UP:
        return f"A charge needs a run of {_CHARGE_RUN_UP} m"
    if run_up is not None and half_move is not None and run_up > CHARGE_MOVE * half_move:
        return f"{context.actor.name} charges {CHARGE_MOVE * half_move} m at most"
    return None


def _special_input(kind: Kind) -> Input:
    """Which special attack a Charge or a free attack is made as."""

    def allowed(context: ActionContext) -> tuple[str, ...]:
        if context.fight.switches[switches.SPECIAL_ATTACKS]:
            return (STUN, *_BOOK_CHARGES, CALLED_SHOT)
        return () if kind.free else _BOOK_CHARGES

    def options(context: ActionContext) -> tuple[Pick, ...]:
        return picks(_BLOW, *allowed(context))

    return Input("as", "As", "choice", _BLOW, options, shown=lambda context: bool(allowed(context)))


def _loses_charge_bonus(context: ActionContext) -> bool:
    return context.fight.switches[switches.SPECIAL_ATTACKS] and context.text("as") not in (_BLOW, KNOCK_DOWN)


def _location_input(kind: Kind) -> Input:
    def is_called(context: ActionContext) -> bool:
        return _special(context, kind) == CALLED_SHOT

    return Input("location", "Location", "choice", "head", body.PLACE_PICKS, shown=is_called, remembered=is_called)


def _sneak_ways(context: ActionContext, kind: Kind) -> list[str]:
    """The kinds of sneak attack that this may be. It must be a single melee blow, plain or called."""
    held = weapons.chosen(context)
    if not (held and held.weapon.melee) or kind.mode.burst or _special(context, kind) not in ("", CALLED_SHOT):
        return []
    ways = ((LETHAL, switches.SNEAK_ATTACKS), (NON_LETHAL, switches.KNOCKOUTS))
    return [way for way, switch in ways if context.fight.switches[switch]]


def _sneak_input(kind: Kind) -> Input:
    """The Unaware are sneak-attacked unless the GM says not; the merely Surprised or ambushed, only if told."""

    def usual(context: ActionContext) -> str:
        target = context.fighter("target")
        wanted = kind.sneak or (LETHAL if target and target.has(names.UNAWARE) else "")
        return wanted if wanted and wanted in _sneak_ways(context, kind) else "no"

    def shown(context: ActionContext) -> bool:
        target = context.fighter("target")
        unaware = kind.sneak or context.flag(UNAWARE) or (target and states.is_unaware(target))
        return bool(unaware and _sneak_ways(context, kind))

    return Input(
        "sneak", "Sneak attack", "choice", usual, lambda context: picks(*_sneak_ways(context, kind), "no"), shown=shown
    )


def _covers_area(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is not None and not held.weapon.melee and (held.weapon.has("Blast") or held.weapon.has("Spray"))


def _area_label(context: ActionContext, start: str) -> str:
    held = weapons.chosen(context)
    if held and held.weapon.has("Spray"):
        return f"{start} in the 30° cone"
    radius = held.weapon.ratings.get("Blast") if held else None
    return f"{start} in the blast" if radius is None else f"{start} within {radius} m"


others_input = Input(
    "others", partial(_area_label, start="Also"), "fighters", also_caught, everyone, shown=_covers_area
)


def _weapon_input(kind: Kind) -> Input:
    if kind.sneak == NON_LETHAL:
        return weapons.weapon_input(kind.suits, lambda weapon: weapon.type == "impact")
    return replace(weapons.weapon_input(kind.suits), shown=kind.special not in _BARE_HANDED)


def _inputs(kind: Kind) -> tuple[Input, ...]:
    if kind.mode is modes.CHARGE:
        keeps_bonus = Input("keeps bonus", "Keep +20", "flag", False, shown=_loses_charge_bonus)
        particular = [to_hit.run_up_input, _special_input(kind), keeps_bonus, _location_input(kind)]
    elif kind.free:
        particular = [to_hit.distance_input, _special_input(kind), _location_input(kind)]
    elif kind.special == CALLED_SHOT:
        particular = [to_hit.distance_input, _location_input(kind)]
    elif kind.pairs:
        particular = [to_hit.distance_input, two_weapons.both_hands_input]
    else:
        particular = [to_hit.distance_input]
    if not (kind.sneak or kind.free or kind.counter):
        particular.append(unaware_input)
    return (_weapon_input(kind), target_input, *particular, _sneak_input(kind), others_input)


def _action(name: str, halves: int, kind: Kind, help: str, **more: Any) -> Action[Sheet]:
    run, reason = partial(_run, kind=kind), partial(_why_not, kind=kind)
    return turn.action(name, turn.Cost(halves, attack=True), help, run, _inputs(kind), reason, **more)


def best(fight: Fight, who: Fighter) -> Shortcut:
    return _suggested(fight, weapons.best(fight, who))


def shots(fight: Fight, who: Fighter) -> list[Shortcut]:
    """An attack with each loaded gun, strongest first. Nothing is thrown away unless the GM picks it."""
    guns = weapons.such_as(who, lambda weapon: weapon.gun and weapon.ammo != 0)
    return [_suggested(fight, held) for held in sorted(guns, key=weapons.worth, reverse=True)]


def _suggested(fight: Fight, held: Held) -> Shortcut:
    """Lightning or Swift Attack if it is known. A gun fires singly if it can."""
    weapon, action = held.weapon, "Standard Attack"
    if weapon.melee:
        flurries = ("Lightning Attack", "Swift Attack")
        action = next((each for each in flurries if ABILITIES.has(fight, held.owner, each)), action)
    elif weapon.gun and not weapon.single:
        action = "Semi-Auto" if weapon.semi != 0 else "Full Auto"
    return Shortcut(action, (("weapon", held.id),))


def _stray_blast(scene: Scene, context: ActionContext) -> None:
    context.owed("stray blast")
    sequence.stray_blast(scene, weapons.in_use(context), context.fighters("caught"))


def _second_modes(context: ActionContext) -> tuple[Pick, ...]:
    """The ways in which the other hand's weapon can attack."""
    if not (held := weapons.chosen(context)) or held.weapon.gun:
        return _ANY_FIRE_MODE(context).options
    talents = {"swift": _SWIFT.talent, "lightning": _LIGHTNING.talent}
    flurries = [mode for mode, talent in talents.items() if not abilities.lacks(context, talent)]
    return picks("single", *(flurries if held.weapon.melee else ()))


def _second_kind(context: ActionContext) -> Kind:
    mode = two_weapons.MODES[context.text("mode")]
    return Kind(modes.STANDARD if mode is modes.SINGLE else mode, second=True)


def _second_weapon(scene: Scene, context: ActionContext) -> None:
    context.owed("second attack")
    _run(scene, context, _second_kind(context))
    scene.change_sheet(context.actor, in_hand=context.actor.sheet.in_hand)  # the main hand still holds the first


def _cannot_follow(context: ActionContext) -> str | None:
    held = weapons.chosen(context)
    return _why_not(context, _second_kind(context)) or (two_weapons.cannot_follow(context, held) if held else None)


_FREE, _COUNTER = Kind(free=True), Kind(counter=True)
_SWIFT = Kind(modes.SWIFT, talent="Swift Attack", pairs=True)
_LIGHTNING = Kind(modes.LIGHTNING, talent="Lightning Attack", pairs=True)
_ANY_FIRE_MODE = firing.mode_input(*modes.FIRE_MODES)

_SECOND_MODE = Input(
    "mode",
    "Attack",
    "choice",
    lambda context: _second_modes(context)[0].id,
    _second_modes,
    shown=lambda context: len(_second_modes(context)) > 1,
)

PLAIN = (
    _action("Standard Attack", HALF, Kind(suits=weapons.is_any, pairs=True), "One blow, shot or throw.", common=True),
    _action(
        "Semi-Auto",
        HALF,
        Kind(modes.SEMI_AUTO, lambda weapon: weapon.gun and weapon.semi != 0, pairs=True),
        "A short burst: one more hit for every two extra degrees.",
        common=True,
    ),
    _action(
        "Full Auto",
        HALF,
        Kind(modes.FULL_AUTO, lambda weapon: weapon.gun and weapon.full != 0, pairs=True),
        "A long burst: a hit for every degree.",
        common=True,
    ),
    _action("Charge", FULL, Kind(modes.CHARGE), "Rush in and strike once at +20.", common=True),
)

SPECIAL = (
    _action("Swift Attack", HALF, _SWIFT, "One more blow for every two extra degrees."),
    _action("Lightning Attack", HALF, _LIGHTNING, "At −10, a blow for every degree."),
    _action("All Out Attack", FULL, Kind(modes.ALL_OUT), "One blow at +30, and no evading until your next turn."),
    _action(CALLED_SHOT, FULL, Kind(suits=weapons.is_any, special=CALLED_SHOT), "One attack at −20, where you choose."),
    _action(names.SNEAK_ATTACK, HALF, Kind(sneak=LETHAL), "A blow at someone who has not noticed you."),
    _action("Knockout", HALF, Kind(sneak=NON_LETHAL), "A blunt sneak attack to the head, for fatigue."),
    _action(STUN, FULL, Kind(special=STUN), "A blow at −20 that stuns in place of wounding."),
    _action(TAKEDOWN, HALF, Kind(special=TAKEDOWN), "A blow that would wound floors and stuns instead."),
    _action(
        KNOCK_DOWN,
        HALF,
        Kind(special=KNOCK_DOWN),
        "Opposed Strength, to put a foe on the ground.",
        also_called=("slam", "trip"),
    ),
    _action(GRAPPLE, HALF, Kind(special=GRAPPLE), "Drop what you hold; a hit starts a grapple."),
    turn.action(
        names.FEINT,
        turn.Cost(HALF),
        "Win opposed Weapon Skill, and your next blow cannot be evaded.",
        special_attacks.feint,
        (target_input,),
        repeats=False,
    ),
    turn.action(
        "Manoeuvre",
        turn.Cost(HALF),
        "Win opposed Weapon Skill to shift a foe 1 m.",
        special_attacks.manoeuvre,
        (target_input,),
        repeats=False,
    ),
    Action(
        names.FREE_ATTACK,
        "",
        "A blow at someone who left melee without disengaging. It costs nothing.",
        partial(_run, kind=_FREE),
        _inputs(_FREE),
        partial(_why_not, kind=_FREE),
    ),
    Action(
        names.COUNTER_ATTACK,
        "",
        "A blow at −20 at the one just parried. It costs nothing.",
        partial(_run, kind=_COUNTER),
        _inputs(_COUNTER),
        partial(_why_not, kind=_COUNTER),
    ),
    Action(
        names.SECOND_WEAPON,
        "",
        "The other hand’s attack. The first one paid for it.",
        _second_weapon,
        (
            weapons.weapon_input(two_weapons.suits),
            _SECOND_MODE,
            replace(target_input, note=two_weapons.target_note),
            to_hit.distance_input,
            unaware_input,
            others_input,
        ),
        _cannot_follow,
    ),
    Action(
        names.STRAY_BLAST,
        "",
        "Pick a direction, and say who is caught where it lands.",
        _stray_blast,
        (
            weapons.weapon_input(lambda weapon: weapon.has("Blast")),
            Input("caught", partial(_area_label, start="Caught"), "fighters", (), everyone),
        ),
    ),
)
