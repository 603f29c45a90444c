"""GURPS as the engine sees it."""

from tracker.engine.game import Game
from tracker.engine.ruleset.roles import Display, Sheets, Suggestions
from tracker.engine.ruleset.scene import Health
from tracker.rules.gurps import ground, sheet_edits
from tracker.rules.gurps.attack import cover
from tracker.rules.gurps.carry_over import BetweenFights
from tracker.rules.gurps.character import shorthand
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import Sheet
from tracker.rules.gurps.character.switches import SWITCHES
from tracker.rules.gurps.close_combat import grapples, slams, wrestling
from tracker.rules.gurps.conditions import CONDITIONS
from tracker.rules.gurps.display import layout, row, summaries
from tracker.rules.gurps.harm import burning, damage, injury, injury_rolls
from tracker.rules.gurps.homebrew import GurpsHomebrew
from tracker.rules.gurps.magic import casting, spell_attacks, upkeep
from tracker.rules.gurps.maneuvers import (
    attacks,
    explosion,
    feints,
    fright,
    gm_tools,
    ready,
    recovery,
    suppression,
    untargeted,
)
from tracker.rules.gurps.turns import order, weapons

ACTIONS = (
    *attacks.ACTIONS,
    *feints.ACTIONS,
    untargeted.ALL_OUT_DEFENSE,
    untargeted.WAIT,
    untargeted.MOVE,
    ready.READY,
    untargeted.CROUCH,
    ready.CONCENTRATE,
    untargeted.CHANGE_POSTURE,
    untargeted.DO_NOTHING,
    grapples.BREAK_FREE,
    *wrestling.ACTIONS,
    grapples.RELEASE,
    grapples.GRAPPLE,
    slams.SLAM,
    casting.CAST,
    spell_attacks.ACTION,
    *upkeep.ACTIONS,
    *untargeted.FREE_ACTIONS,
    cover.COVER.action(untargeted.FREE),
    *gm_tools.ACTIONS,
    explosion.ACTION,
    *fright.ACTIONS,
    *recovery.ACTIONS,
    *injury_rolls.ACTIONS,
    burning.ACTION,
    suppression.ACTION,
    ground.STEP_ACTION,
)


GAME = Game[Sheet](
    id="gurps",
    title="GURPS",
    actions=ACTIONS,
    conditions=CONDITIONS,
    switches=SWITCHES,
    clock=order.CLOCK,
    health=Health(
        word="HP",
        harm=injury.harm,
        heal=injury.heal,
        hit=damage.hit,
        read_hit=damage.read_hit,
        hit_example="9 cut neck",
        adjust=injury.adjust,
        healing_scale=injury.healing_scale,
    ),
    sheets=Sheets(
        type=Sheet,
        read_shorthand=shorthand.read,
        shorthand_example=shorthand.EXAMPLE,
        shorthand_abilities=shorthand.abilities,
        carry_over=BetweenFights(),
        edited=sheet_edits.follow,
    ),
    display=Display(
        row=row.row,
        sheet=layout.sheet,
        changes=summaries.changes,
        states=summaries.states,
        figures=summaries.figures,
        budget=summaries.maneuvers_left,
        in_force=summaries.card_in_force,
    ),
    suggestions=Suggestions(
        best_attack=weapons.best_attack, is_spent=weapons.is_empty, is_for_blows=weapons.is_for_blows
    ),
    abilities=ABILITIES,
    ground=ground.GurpsGround(),
    fear=fright.FEAR,
    homebrew_support=GurpsHomebrew(),
)
