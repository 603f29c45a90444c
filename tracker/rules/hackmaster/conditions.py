"""The conditions that the rules know."""

from tracker.engine.ruleset.scene import ConditionRule
from tracker.rules.hackmaster import casting, count
from tracker.rules.hackmaster.abilities import numbers
from tracker.rules.hackmaster.attack import exchange, moves
from tracker.rules.hackmaster.character import names
from tracker.rules.hackmaster.character.sheet import Sheet
from tracker.rules.hackmaster.harm import resolve, trauma

CONDITIONS: tuple[ConditionRule[Sheet], ...] = (
    ConditionRule(
        names.SURPRISED,
        "Cannot act, and defends on d8p, until their first second",
        "warn",
        ends_with_fight=True,
        effect_on=count.surprise_in_words,
        bars_actions=True,
    ),
    ConditionRule(names.PRONE, "On the ground; standing up takes a second"),
    ConditionRule(
        names.TRAUMA,
        "Down in pain: cannot act, and defends on d8p",
        "bad",
        bars_actions=True,
        gained=trauma.fall,
        lost=count.comes_round,
    ),
    ConditionRule(
        names.KNOCKED_OUT,
        "Senseless; defends on d8p",
        "bad",
        bars_actions=True,
        gained=trauma.knocked_out,
        lost=trauma.comes_to,
    ),
    ConditionRule(names.FULL_PARRY, "+5 defence until they attack", "info", family="Stance", ends_with_fight=True),
    ConditionRule(
        names.DEFENSIVE,
        "Each level, up to 4, is +1 defence and −2 attack; damage does not penetrate",
        "info",
        level=1,
        family="Stance",
        ends_with_fight=True,
    ),
    ConditionRule(names.WITHDRAWING, "−2 attack", "info", family="Stance", ends_with_fight=True),
    ConditionRule(names.FLEEING, "Defends on d10p with no shield", "warn", family="Stance", ends_with_fight=True),
    ConditionRule(names.DARKNESS, "−8 attack; any penalty to defence is left to the GM", "warn"),
    ConditionRule(
        names.RESOLUTE,
        "Fighting on borrowed hit points",
        "warn",
        listed=False,
        lost=resolve.ends,
        expired=resolve.runs_out,
    ),
    ConditionRule(
        names.MOVING, "Defends against missiles on d20p", ends_with_fight=True, listed=False, shows_timer=False
    ),
    ConditionRule(
        names.CASTING,
        "Takes effect in their next second; a blow of their own or trauma ends it, and any hit spoils a spell",
        "info",
        listed=False,
        lost=casting.stops,
    ),
    ConditionRule(
        names.SPELL_FATIGUE,
        "−6 defence, −30% skills, no attack or casting, half speed, no running; tasks take twice as long",
        "tired",
        effect_on=numbers.fatigue_in_words,
        lost=casting.recovers,
    ),
    ConditionRule(names.TURNED, "Flees from the cleric", "warn"),
    ConditionRule(names.CHARGED, "No Dexterity bonus to defence", "warn", ends_with_fight=True, listed=False),
    ConditionRule(
        names.OPEN, "−2 on the next defence, after an aggressive attack", "warn", ends_with_fight=True, listed=False
    ),
    ConditionRule(names.GAVE_GROUND, "−1 on the next attack", ends_with_fight=True, listed=False),
    ConditionRule(names.SCAMPERED, "−4 on the next attack", ends_with_fight=True, listed=False),
    ConditionRule(
        names.HELD_AT_BAY, "Must close in before striking this foe", "warn", ends_with_fight=True, listed=False
    ),
    ConditionRule(
        names.BRACING,
        "Setting a weapon against a charge",
        "info",
        ends_with_fight=True,
        listed=False,
        expired=moves.braced,
    ),
    ConditionRule(
        names.SET_FOR_CHARGE, "Strikes a charger first, with double dice", "good", ends_with_fight=True, listed=False
    ),
    ConditionRule(
        names.OPENING,
        "A free attack next second",
        "good",
        ends_with_fight=True,
        listed=False,
        expired=exchange.opening_comes,
    ),
)
