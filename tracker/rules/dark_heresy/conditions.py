"""The conditions that the rules know."""

from tracker.engine.ruleset.scene import ConditionRule
from tracker.rules.d100 import grapple
from tracker.rules.d100.conditions import passing
from tracker.rules.d100.homebrew import PREPARING
from tracker.rules.dark_heresy.attack import suppression
from tracker.rules.dark_heresy.character import names
from tracker.rules.dark_heresy.character.sheet import Sheet
from tracker.rules.dark_heresy.equipment import cover
from tracker.rules.dark_heresy.harm import afflictions, burning, fatigue, fear, instability
from tracker.rules.dark_heresy.psychic import sustaining
from tracker.rules.dark_heresy.turns import movement, turn

CONDITIONS: tuple[ConditionRule[Sheet], ...] = (
    ConditionRule(
        names.BURNING,
        "Each turn: put it out, or take 1d10 past armour and 1 fatigue",
        "fire",
        wears_down=True,
        turn_starts=burning.turn_starts,
        lost=burning.goes_out,
    ),
    ConditionRule(
        names.FATIGUE,
        "Hampers tests; over Toughness plus Willpower bonus, unconscious",
        "tired",
        level=1,
        stacks=True,
        threshold=fatigue.threshold,
        gained=fatigue.check,
    ),
    ConditionRule(names.STUNNED, "No actions or reactions; attackers get +20", "warn", bars_actions=True),
    ConditionRule(names.PRONE, "Own WS −10, Dodge −20; blows at them +10, shots from over 2 m −10"),
    ConditionRule(
        names.SURPRISED,
        "Loses this round; attackers get +30",
        "warn",
        skips_turn=True,
        bars_actions=True,
        ends_with_fight=True,
        ends="round",
    ),
    ConditionRule(
        names.UNAWARE,
        "Cannot evade; attackers get +30, and a blow may be a sneak attack",
        "warn",
        ends_with_fight=True,
        unnoticed=True,
    ),
    ConditionRule(names.HELPLESS, "Blows hit automatically with double damage dice", "bad", bars_actions=True),
    ConditionRule(names.UNCONSCIOUS, "Down and helpless", "bad", gained=fatigue.pass_out, lost=fatigue.wake),
    *cover.COVER.conditions(),
    ConditionRule(
        names.PINNED,
        "One half action a turn, BS −20, must seek cover; Willpower as each turn ends",
        "warn",
        ends_with_fight=True,
        turn_starts=turn.limit_to_half_action,
        turn_ends=suppression.pinned_turn_ends,
        lost=lambda scene, who: scene.drop_due(who, names.PINNED),
    ),
    ConditionRule(
        names.BLOOD_LOSS,
        "1 fatigue as each turn starts, until staunched",
        "bad",
        wears_down=True,
        turn_starts=afflictions.bleed,
    ),
    ConditionRule(
        names.TOXIC,
        "As the turn ends: Toughness at −10 a level, or 1d10 damage",
        "bad",
        level=1,
        wears_down=True,
        turn_ends=afflictions.poison_takes_hold,
    ),
    ConditionRule(names.SNARED, "Helpless until they break free, at −10 a level", "bad", level=1),
    ConditionRule(names.LOST_LIMB, "A reminder; the GM rules on what it prevents", "bad"),
    ConditionRule(names.DARKNESS, "Attacks by or on them: WS −20, BS −30", "info"),
    ConditionRule(names.FOG, "Shots by or at them −20", "info"),
    ConditionRule(names.HIGHER_GROUND, "WS +10 against those below", "good", positional=True),
    ConditionRule(names.DIFFICULT_GROUND, "Own WS and evasion −10", positional=True),
    ConditionRule(names.ARDUOUS_GROUND, "Own WS and evasion −30", positional=True),
    ConditionRule(names.TWO_WEAPONS, "Attacks −20; a half-action attack brings a second with the other hand"),
    ConditionRule(names.AIRBORNE, "A Flyer or Hoverer moves at that trait’s rating", "info"),
    ConditionRule(names.FLEEING, "A reminder that they run from the fight", "warn"),
    ConditionRule(
        names.FRENZIED,
        "WS, S, T and WP +10; BS, Int and Fel −20; no pinning, stun, fatigue, parry or retreat",
        "fire",
        listed=False,
        lost=fatigue.check,
    ),
    ConditionRule(
        names.UNSTABLE,
        "Must do harm by the end of its next turn, or test for Warp Instability",
        "warn",
        listed=False,
        expired=instability.falls_due,
    ),
    passing(names.AIMING, "+10 if the next action is an attack", "good"),
    passing(names.FULL_AIM, "+20 if the next action is an attack", "good"),
    passing(
        names.RUNNING,
        "Blows at them get +20; shots lose their range bonus, or by the book take −20. "
        "Exposed: can be shot anywhere on their path",
        "info",
    ),
    passing(
        names.NO_COVER,
        "Cover reached by running does not count until this ends",
        "info",
        turn_starts=movement.cover_nears,
    ),
    passing(names.ALL_OUT, "Cannot evade", "warn"),
    passing(names.GUARDING, "Attacks −10, evasion +10", "good"),
    passing(
        names.DEFENSIVE_STANCE,
        "One more reaction; blows at them −20",
        "good",
        lost=lambda scene, who: turn.change_readiness(scene, who, spare_reaction=False),
    ),
    passing(names.FEINT, "The next blow at this foe cannot be evaded", "good"),
    passing(names.BRACED, "A heavy weapon fires without its −30, until they move", "good"),
    passing(names.RECHARGING, "This weapon cannot fire until the turn after next", "plain"),
    passing(
        grapple.GRAPPLING,
        "Holds the grapple: no reactions; outsiders get +20 WS",
        "warn",
        ends_with_fight=False,
        lost=grapple.lost,
    ),
    passing(
        grapple.GRAPPLED,
        "Held in a grapple: no reactions; outsiders get +20 WS",
        "warn",
        ends_with_fight=False,
        lost=grapple.lost,
    ),
    *fear.CONDITIONS,
    sustaining.CONDITION,
    PREPARING,
    ConditionRule(names.RELOADING, "Half actions spent on the reload so far", level=1, listed=False),
    ConditionRule(names.HELPED, "+30 each to put out the fire, up to +50", "good", level=1, listed=False),
)
