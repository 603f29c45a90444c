"""The conditions that the rules know."""

from tracker.engine.ruleset.scene import ConditionRule, Hook
from tracker.rules.d100 import grapple
from tracker.rules.d100.conditions import passing
from tracker.rules.d100.homebrew import PREPARING
from tracker.rules.wfrp.actions import creatures, fear, suppression
from tracker.rules.wfrp.attack import cover
from tracker.rules.wfrp.character import mounts, names
from tracker.rules.wfrp.character.sheet import Sheet
from tracker.rules.wfrp.harm import falling, fire, wounds


def _falls_due(name: str) -> Hook[Sheet]:
    return lambda scene, who: scene.fall_due(who, name)


def _no_longer_due(name: str) -> Hook[Sheet]:
    return lambda scene, who: scene.drop_due(who, name)


_HELD = "No parry or dodge; blows at them +20"

CONDITIONS: tuple[ConditionRule[Sheet], ...] = (
    ConditionRule(
        names.PINNED,
        "One half action a turn, BS −20, no reactions, must seek cover; Will Power as each turn ends",
        "warn",
        ends_with_fight=True,
        turn_starts=suppression.turn_starts,
        turn_ends=suppression.turn_ends,
        lost=_no_longer_due(names.PINNED),
    ),
    ConditionRule(names.STUNNED, "No actions, not even free ones; blows at them +20", "warn", bars_actions=True),
    ConditionRule(
        names.FRIGHTENED,
        "No action, move, parry or dodge; Will Power as each round starts",
        "warn",
        bars_actions=True,
        ends_with_fight=True,
        turn_starts=fear.calm_if_gone,
        lost=fear.lost,
    ),
    ConditionRule(
        names.TERRIFIED,
        "Must Run from the cause. Clear it once they are safely away",
        "bad",
        ends_with_fight=True,
        turn_starts=fear.calm_if_gone,
        lost=fear.lost,
    ),
    ConditionRule(names.PRONE, "Own attacks −10, dodge −20; blows at them +10"),
    ConditionRule(
        names.SURPRISED,
        "Loses this round, and is unaware",
        "warn",
        skips_turn=True,
        bars_actions=True,
        ends_with_fight=True,
        ends="round",
        turn_ends=wounds.forget_recent,
        gained=creatures.surprised,
        lost=creatures.no_longer_surprised,
    ),
    ConditionRule(names.UNAWARE, "No parry or dodge; blows at them +30", "warn", ends_with_fight=True, unnoticed=True),
    ConditionRule(names.HELPLESS, "Attacks hit automatically, for 1d10 more", "bad", bars_actions=True),
    ConditionRule(names.SNARED, "Held until they pass Strength or Agility; blows at them +20", "bad"),
    ConditionRule(
        names.BLEEDING,
        "A 20% chance of death as each turn starts, until treated",
        "bad",
        wears_down=True,
        turn_starts=_falls_due(names.BLEEDING),
        lost=_no_longer_due(names.BLEEDING),
    ),
    ConditionRule(
        names.BURNING,
        "1d10 each turn, past Toughness and armour",
        "fire",
        wears_down=True,
        turn_starts=_falls_due(names.BURNING),
    ),
    ConditionRule(
        names.IN_FLAMES,
        "A hit each turn, whose Damage is the level; from the second, Agility or catch fire",
        "fire",
        level=3,
        wears_down=True,
        turn_starts=fire.another_round,
        lost=fire.gets_clear,
    ),
    *cover.COVER.conditions(),
    ConditionRule(names.DIFFICULT_GROUND, "Moves are halved, and there is no running"),
    ConditionRule(
        names.MOUNTED,
        "Moves at the mount’s Movement",
        "info",
        turn_starts=mounts.lapse,
        turn_ends=falling.turn_ends,
        lost=mounts.part_company,
    ),
    passing(
        names.RIDDEN,
        "Moves on its rider’s turn, and attacks only if it is war-trained",
        "info",
        ends_with_fight=False,
        turn_starts=mounts.lapse,
        lost=mounts.part_company,
    ),
    ConditionRule(names.ABOARD, "Riding in or on a vehicle", "info"),
    ConditionRule(
        names.FLYING,
        "Uses its flying Movement. After a turn with no move a Hoverer lands, and anything else falls",
        "info",
        gained=falling.keep_up,
        turn_ends=falling.turn_ends,
        lost=_no_longer_due(falling.FALL),
    ),
    ConditionRule(names.IN_DARKNESS, "Attacks at them are −10 for each level", level=2),
    ConditionRule(names.POISONED, "Apply what the poison’s own description says", "bad"),
    ConditionRule(names.FLEEING, "Movement +1 while running away", "info", ends_with_fight=True, listed=False),
    passing(names.FRENZIED, "S and WP +10, WS and Int −10; must attack the nearest foe, and never retreat", "warn"),
    passing(names.UNSETTLED, "WS and BS −10, until they pass Will Power or lose sight of the cause", "warn"),
    PREPARING,
    passing(names.AIMING, "+10 on a Standard Attack", "good"),
    passing(names.FEINT, "A Standard Attack next cannot be parried or dodged", "good"),
    passing(names.RUNNING, "Foes that they passed strike at +20 and shoot at −20", "info"),
    passing(names.ALL_OUT, "No parry or dodge", "warn"),
    passing(names.GUARDED, "Parry and dodge +10", "good"),
    passing(names.DEFENSIVE_STANCE, "Blows at them −20", "good"),
    passing(names.PARRYING_STANCE, "May parry one blow", "good"),
    passing(grapple.GRAPPLING, _HELD, "warn", ends_with_fight=False, lost=grapple.lost),
    passing(grapple.GRAPPLED, _HELD, "warn", ends_with_fight=False, lost=grapple.lost),
)
