"""The conditions that the rules know."""

from tracker.engine.game import ConditionRule
from tracker.rules.dark_heresy import burning, fatigue, names
from tracker.rules.dark_heresy.sheet import Sheet

_SANDBAGS = 8

CONDITIONS: tuple[ConditionRule[Sheet], ...] = (
    ConditionRule(
        names.BURNING,
        "Each turn: put it out, or take 1d10 past armour and 1 fatigue",
        "fire",
        turn_starts=burning.turn_starts,
        lost=lambda scene, who: scene.clear(who, names.HELPED),
    ),
    ConditionRule(
        names.FATIGUE,
        "Hampers tests; over Toughness plus Willpower bonus, unconscious",
        "tired",
        level=1,
        stacks=True,
        gained=fatigue.check,
    ),
    ConditionRule(names.STUNNED, "No actions or reactions; attackers get +20", "warn"),
    ConditionRule(names.PRONE, "Own WS −10, Dodge −20; blows at them +10, shots from over 2 m −10"),
    ConditionRule(names.SURPRISED, "Loses this round; attackers get +30", "warn", skips_turn=True, ends="round"),
    ConditionRule(names.UNAWARE, "Cannot evade; attackers get +30", "warn"),
    ConditionRule(names.HELPLESS, "Blows hit automatically with double damage dice", "bad"),
    ConditionRule(names.UNCONSCIOUS, "Down and helpless", "bad", gained=fatigue.pass_out, lost=fatigue.wake),
    ConditionRule(
        names.LOW_COVER,
        "Its level is armour on the legs and lower body",
        "info",
        level=_SANDBAGS,
        family="Cover",
        positional=True,
    ),
    ConditionRule(
        names.HIGH_COVER,
        "Its level is armour on the left leg and half the body",
        "info",
        level=_SANDBAGS,
        family="Cover",
        positional=True,
    ),
    ConditionRule(names.AIMING, "+10 if the next action is an attack", "good", listed=False),
    ConditionRule(names.FULL_AIM, "+20 if the next action is an attack", "good", listed=False),
    ConditionRule(names.RUNNING, "Blows at them get +20; harder to shoot", "info", listed=False),
    ConditionRule(names.RELOADING, "Half actions spent on the reload so far", level=1, listed=False),
    ConditionRule(names.HELPED, "+30 each to put out the fire, up to +50", "good", level=1, listed=False),
)
