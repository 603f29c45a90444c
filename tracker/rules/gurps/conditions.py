"""The conditions that the rules know."""

from functools import partial

from tracker.engine.ruleset.scene import ConditionRule
from tracker.engine.state.words import signed
from tracker.rules.gurps.attack import cover
from tracker.rules.gurps.character import bodies, holds, mobility, names, posture
from tracker.rules.gurps.character.sheet import Fighter, Place, Scene, Sheet
from tracker.rules.gurps.harm import burning, injury
from tracker.rules.gurps.turns import states

Rule = ConditionRule[Sheet]
_CRIPPLING = {
    **dict.fromkeys(("arm", "hand"), "Holds nothing"),
    **dict.fromkeys(("leg", "foot"), "Cannot stand on two legs; slowed on more"),
    "eye": "Blind in that eye; the GM sets the penalties",
    "wing": "Cannot fly",
    "fin": "DX −3",
    "tail": "DX −1; when flying or swimming, DX −2 and half Move",
}
_HELD = "DX −4, Parry and Block −2, Dodge −1; cannot retreat or move"
_USUAL_BINDING = 10
CAN_BE_CRIPPLED = tuple(dict.fromkeys(p for body in bodies.shipped().values() for p in body.all_of(*_CRIPPLING)))


def _posture(each: posture.Posture) -> Rule:
    defence = f", defences {signed(each.defence)}" if each.defence else ""
    pace = "Move 1" if each.pace is None else f"{each.pace} of Move" if each.pace else "no Move"
    effect = f"Own melee attacks {signed(each.melee)}{defence}, shots at them {signed(each.to_be_shot)}, {pace}"
    return ConditionRule(each.name, effect, "info", family="Posture")


def _crippled(place: Place) -> Rule:
    gained = partial(states.lose_use_of, place=place)
    human = place in bodies.shipped()["humanoid"].penalties
    return ConditionRule(names.crippled(place), _CRIPPLING[bodies.part(place)], "bad", listed=human, gained=gained)


def _stun_ends(scene: Scene, who: Fighter) -> None:
    if not mobility.stunned(who):
        scene.drop_due(who, names.STUN_RECOVERY)


def _stun(name: str, attribute: str) -> Rule:
    effect = f"Can only Do Nothing; defences −4, no retreat; {attribute} to recover as each turn ends"
    return ConditionRule(name, effect, "warn", bars_actions=True, gained=states.interrupt_maneuver, lost=_stun_ends)


def _on_fire(name: str, effect: str) -> Rule:
    return ConditionRule(
        name, effect, "fire", family="Fire", wears_down=True, turn_starts=burning.turn_starts, lost=burning.goes_out
    )


def _down(name: str, effect: str) -> Rule:
    return ConditionRule(name, effect, "bad", gained=states.go_down, lost=states.come_round)


def _until_next_turn(name: str, effect: str, bars_actions: bool = False) -> Rule:
    """A condition that only a rule can give, and that ends as the fighter's next turn starts."""
    return ConditionRule(
        name,
        effect,
        "warn",
        bars_actions=bars_actions,
        ends_with_fight=True,
        ends="start",
        listed=False,
        shows_timer=False,
    )


CONDITIONS: tuple[Rule, ...] = (
    *(_posture(each) for each in posture.POSTURES.values() if each.name != names.STANDING),
    *cover.COVER.conditions(),
    _stun(names.STUNNED, "HT"),
    _stun(names.MENTALLY_STUNNED, "IQ"),
    ConditionRule(
        names.SHOCK,
        "Off DX, IQ and their skills on the next turn",
        "warn",
        1,
        stacks=True,
        most=injury.MOST_SHOCK,
        ends_with_fight=True,
        ends="end",
        shows_timer=False,
    ),
    _on_fire(names.BURNING, "1d−4 burning each second, DX −2; one Ready and a DX roll put it out"),
    _on_fire(names.ABLAZE, "1d−1 burning each second, DX −3; three Readies and a DX roll put it out"),
    ConditionRule(names.GRAPPLED, f"{_HELD}, unless over twice the holder’s ST", "warn"),
    ConditionRule(names.PINNED, "Helpless; can try to break free every 10 seconds", "bad", lost=holds.pin_ends),
    ConditionRule(names.BOUND, f"{_HELD}. The level is the binding’s ST", "warn", _USUAL_BINDING),
    ConditionRule(names.HOLDING, "The hands that hold can do nothing else", "info", listed=False, lost=holds.forget),
    ConditionRule(names.NEXT_STRUGGLE, "Cannot try to break the pin again until this ends", listed=False),
    ConditionRule(names.FLYING, "With Flight, Move is twice Basic Speed", "info"),
    ConditionRule(
        names.RAGING, "With Berserk: All-Out Attack; no stun or shock; +4 to stay conscious and alive", "fire"
    ),
    ConditionRule(names.UNAWARE, "No defence", "warn", ends_with_fight=True, unnoticed=True),
    _down(names.UNCONSCIOUS, "Down and helpless"),
    _down(names.MORTAL_WOUND, "Helpless; HT every 30 minutes or die"),
    _down(names.COLLAPSED, "Too exhausted to act until FP are above 0"),
    *map(_crippled, CAN_BE_CRIPPLED),
    _until_next_turn(names.RECOVERING, "Over the stun, but defences are still −4, with no retreat", bars_actions=True),
    _until_next_turn(names.OFF_BALANCE, "Can do nothing more; defences −2", bars_actions=True),
    _until_next_turn(names.GUARD_DOWN, "Defences −2; Evaluate and Feint count double against them"),
    _until_next_turn(names.BACK_TURNED, "That foe attacks from behind"),
    ConditionRule(
        names.STAGGERED,
        "Must Do Nothing next turn",
        "warn",
        bars_actions=True,
        ends_with_fight=True,
        ends="end",
        listed=False,
        shows_timer=False,
    ),
    ConditionRule(
        names.STRAINED,
        "Attacks and defences −1",
        "warn",
        ends_with_fight=True,
        ends="end",
        listed=False,
        shows_timer=False,
    ),
    ConditionRule(names.DEAFENED, "Cannot hear; the GM sets the penalties", "bad"),
    ConditionRule(names.SCARRED, "A lasting mark, with no effect on the fight", listed=False),
)
