"""What an attack needs to know. The usual inputs fill one row; the rest appear with More."""

from collections.abc import Callable
from dataclasses import replace

from tracker.engine.rolls.asking import NONE
from tracker.engine.rolls.forms import Pick, picks
from tracker.engine.ruleset.actions import Input
from tracker.engine.ruleset.inputs import (
    choice_input,
    everyone,
    flag_input,
    known_distance,
    likeliest_target,
    number_input,
    others,
    target_input,
    unaware_input,
)
from tracker.engine.state.values import Option
from tracker.rules.gurps.attack import to_hit
from tracker.rules.gurps.character import mobility, names
from tracker.rules.gurps.character.sheet import ActionContext
from tracker.rules.gurps.rolls import locations
from tracker.rules.gurps.turns import measuring, weapons

Test = Callable[[ActionContext], bool]

DETERMINED, DOUBLE, FEINT, STRONG, SUPPRESSION = "determined", "double", "feint", "strong", "suppression"
_MELEE_OPTIONS = (
    Pick(DETERMINED, "Determined +4"),
    Pick(DOUBLE, "Double", "Two blows at one foe."),
    Pick(FEINT, "Feint", "A feint, and a blow that gains by it at once."),
    Pick(STRONG, "Strong", "Damage +2, or +1 a die if that is more."),
)
_RANGED_OPTIONS = (
    Pick(DETERMINED, "Determined +1"),
    Pick(SUPPRESSION, "Suppression", "Spray an area until the next turn; needs RoF 5 or more."),
)
_DECEPTIONS = (Pick("0", "No"), *(Pick(str(2 * n), f"−{2 * n} for −{n}") for n in range(1, 11)))
_FACINGS = picks("front", "side", "behind")
_DISTANCES = tuple(
    Pick(str(yards), f"{to_hit.range_penalty(yards):+}".replace("-", "−"))
    for yards in (2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100)
)
_SEMI_AUTOMATIC = 3
_MOST_SHOTS = 9_999


def _melee(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is None or held.weapon.kind == "melee"


def _all_out(context: ActionContext) -> bool:
    return "option" in context.values


def suppressing(context: ActionContext) -> bool:
    return context.values.get("option") == SUPPRESSION


def _fires_bursts(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is not None and not held.weapon.melee and held.weapon.rof != 1


def _two_rows(context: ActionContext) -> bool:
    """Whether the usual inputs already need a second row, so that nothing is gained by hiding the rest."""
    return _all_out(context) and (_fires_bursts(context) or context.text("option") in (DOUBLE, SUPPRESSION))


def _under_more(spec: Input, applies: Test, usual: Test = lambda _: False) -> Input:
    """Put an input under More. It stays on show where it is `usual`, or in use, so that nothing acts unseen."""

    def shown(context: ActionContext) -> bool:
        in_use = context.given.get(spec.name) not in (None, spec.default)
        return applies(context) and (
            usual(context) or in_use or context.given.get("more") is True or _two_rows(context)
        )

    return replace(spec, shown=shown)


def _aimed(context: ActionContext) -> bool:
    return not suppressing(context)


def _options(context: ActionContext) -> tuple[Pick, ...]:
    return _MELEE_OPTIONS if _melee(context) else _RANGED_OPTIONS


def _explosive(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is not None and held.weapon.explodes and _aimed(context)


def _a_grenade(context: ActionContext) -> bool:
    held = weapons.chosen(context)
    return held is not None and "thrown" in held.weapon.kind and held.weapon.explodes


def at_spot(context: ActionContext) -> bool:
    return context.flag("spot") and _explosive(context) and not _melee(context)


def _bystanders(context: ActionContext) -> tuple[Pick, ...]:
    return tuple(each for each in everyone(context) if each.id != context.text("target"))


def _locations(context: ActionContext) -> tuple[Pick, ...]:
    return locations.choices(context.fighter("target"))


def two_weapons(context: ActionContext) -> bool:
    """Whether this is a Dual-Weapon Attack."""
    return context.values.get("other", NONE) != NONE and context.text("option") not in (DOUBLE, SUPPRESSION)


def _other_weapons(context: ActionContext) -> tuple[Pick, ...]:
    """What the other hand can attack with: a second weapon of the same sort, or a fist."""
    first = weapons.chosen(context)

    def suits(held: weapons.Held) -> bool:
        weapon = held.weapon
        spare = first is None or weapon.unarmed or weapon.identity != first.weapon.identity
        return spare and weapon.melee == _melee(context) and weapon.grip != "both hands" and not held.kick

    return Pick(NONE, "Nothing"), *weapons.picks(filter(suits, weapons.armoury(context.actor)))


def _target_alone(context: ActionContext) -> tuple[str, ...]:
    return (context.text("target"),) if context.text("target") else ()


def _yards(context: ActionContext) -> str:
    pair = context.fight.pair(context.actor.id, context.text("target"))
    return "yd?" if pair.stale and pair.distance is not None and context.given.get("distance") is None else "yd"


def _usual_shots(context: ActionContext) -> int:
    if not (held := weapons.chosen(context)):
        return 1
    rate = held.weapon.rof or (5 if suppressing(context) else 1)
    return min(rate, held.weapon.ammo or rate) if rate > _SEMI_AUTOMATIC else 1


def _back_turned(context: ActionContext) -> bool:
    target = context.fighter("target")
    turned = target.condition(names.BACK_TURNED) if target else None
    return turned is not None and turned.against in (None, context.actor.id)


def _side(context: ActionContext) -> str:
    return "behind" if _back_turned(context) else measuring.side_struck(context)


def _weapon(advance: Callable[[int], int]) -> Input:
    """The usual weapon, or a loaded one where the ground shows that a blow cannot land.

    `advance` gives the yards that the maneuver allows, from Move.
    """

    def likeliest(context: ActionContext) -> Option:
        weapon_id, who = weapons.usual(context.actor), context.actor
        held = weapons.find(who, str(weapon_id))
        if not (held and held.weapon.melee and (gap := _measured_gap(context))):
            return weapon_id
        closes = 0 if context.route else advance(mobility.yards(context.fight, who) or 1)
        if gap <= measuring.reach(held.weapon) + measuring.HALF_A_HEX + closes:
            return weapon_id
        return shot.id if (shot := weapons.best_shot(who, gap)) else weapon_id

    return replace(weapons.weapon_input(), default=likeliest)


def _measured_gap(context: ActionContext) -> float | None:
    """To the target, from the end of any path. The weapon is filled in before the target is, so this looks ahead."""
    if context.actor.id not in context.fight.spots:
        return None
    target = str(context.given.get("target") or likeliest_target(context))
    pair = context.there.pair(context.actor.id, target) if target in context.fight.spots else None
    return pair.distance if pair and pair.measured and not pair.stale else None


distance = Input(
    "distance",
    "Range",
    "distance",
    known_distance,
    _DISTANCES,
    note=_yards,
    shown=lambda context: not _melee(context),
    bounds=(0, 999_999),
)
# For `_under_more`, any facing but the front is in use, whichever is the default.
facing = replace(
    _under_more(Input("from", "From", "choice", "front", _FACINGS), lambda _: True, lambda c: _side(c) != "front"),
    default=_side,
)
FACING_UNDER_MORE = (Input("more", "More", "flag", False), facing)

_TARGET = replace(target_input, shown=_aimed)
_SECOND_BLOW = Input(
    "second",
    "Second blow",
    "choice",
    default=lambda context: context.text("weapon") if _melee(context) else None,
    options=lambda context: weapons.picks(weapons.armoury(context.actor, lambda weapon: weapon.melee)),
    shown=lambda context: context.text("option") == DOUBLE,
)
_RAPID = _under_more(flag_input("rapid", "Rapid Strike"), _melee)
_OTHER_HAND = (
    _under_more(
        Input("other", "Other hand", "choice", NONE, _other_weapons, remembered=two_weapons),
        lambda context: context.text("option") not in (DOUBLE, SUPPRESSION),
    ),
    Input("other_target", "at", "fighter", lambda context: context.values["target"], others, shown=two_weapons),
)
_DARKNESS = Input(
    "darkness",
    "Darkness",
    "number",
    0,
    remembered=lambda c: bool(c.number("darkness")),
    bounds=(0, to_hit.TOTAL_DARKNESS),
)
# A table that rolls for locations does so against everyone.
_LOCATION = Input(
    "location",
    "Location",
    "choice",
    "torso",
    _locations,
    remembered=True,
    of_the_target=lambda place: place != locations.RANDOM,
)
_MANNER = (
    distance,
    Input("shots", "Shots", "number", _usual_shots, shown=_fires_bursts, bounds=(1, _MOST_SHOTS)),
    Input(
        "spot", "At their feet", "flag", _a_grenade, shown=lambda context: _explosive(context) and not _melee(context)
    ),
    Input("caught", "Also caught", "fighters", measuring.also_caught, _bystanders, shown=_explosive),
    _under_more(
        _LOCATION,
        lambda context: _melee(context) or (_aimed(context) and not at_spot(context)),
        usual=lambda _: True,
    ),
    _under_more(
        choice_input("deceptive", "Deceptive", _DECEPTIONS), _melee, usual=lambda context: not _all_out(context)
    ),
    unaware_input,
    Input("more", "More", "flag", False, shown=lambda context: not _two_rows(context)),
    facing,
    _under_more(number_input("speed", "Target yd/s", 0), lambda context: not _melee(context) and _aimed(context)),
    _under_more(_DARKNESS, _aimed),
)

ATTACK = (_weapon(mobility.step), _TARGET, *_MANNER, _RAPID, *_OTHER_HAND)
MOVE_AND_ATTACK = (_weapon(lambda move: move), _TARGET, *_MANNER)
ALL_OUT_ATTACK = (
    _weapon(mobility.half),
    Input("option", "Option", "choice", DETERMINED, _options, remembered=True),
    _TARGET,
    Input("zone", "In the zone", "fighters", _target_alone, others, shown=suppressing),
    *_MANNER,
    _SECOND_BLOW,
    _RAPID,
    *_OTHER_HAND,
    Input("zones", "Zones", "number", 1, shown=suppressing, bounds=(1, 99)),
    Input("mounted", "Mounted", "flag", False, shown=suppressing),
)
