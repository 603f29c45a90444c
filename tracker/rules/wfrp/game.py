"""WFRP as the engine sees it."""

from tracker.engine.game import Game
from tracker.engine.ruleset.roles import Display, Reactions, Sheets, Suggestions
from tracker.engine.ruleset.scene import Health
from tracker.engine.time.rounds import Rounds
from tracker.rules.wfrp.actions import (
    attack_actions,
    creatures,
    fear,
    handling,
    movement,
    recovery,
    rest,
    skills,
    stances,
    suppression,
    turn,
)
from tracker.rules.wfrp.attack import cover, interrupts, weapons
from tracker.rules.wfrp.carry_over import BetweenFights
from tracker.rules.wfrp.character import shorthand
from tracker.rules.wfrp.character.sheet import Sheet
from tracker.rules.wfrp.character.switches import SWITCHES
from tracker.rules.wfrp.character.vocabulary import ABILITIES
from tracker.rules.wfrp.conditions import CONDITIONS
from tracker.rules.wfrp.display import layout, row, summary
from tracker.rules.wfrp.ground import WfrpGround
from tracker.rules.wfrp.harm import criticals, falling, fire, wounds
from tracker.rules.wfrp.homebrew import WfrpHomebrew
from tracker.rules.wfrp.magic import cast
from tracker.rules.wfrp.rolls import fortune, initiative

ACTIONS = (
    attack_actions.STANDARD,
    stances.AIM,
    *attack_actions.FULL_ATTACKS,
    *suppression.ACTIONS,
    *movement.ACTIONS,
    *stances.ACTIONS,
    handling.READY,
    *handling.ACTIONS,
    *recovery.ACTIONS,
    *cast.ACTIONS,
    skills.USE_SKILL,
    handling.CHANGE_SETTING,
    *movement.FREE_ACTIONS,
    cover.COVER.action("Free"),
    *attack_actions.OTHERS,
    skills.TEST,
    *fear.ACTIONS,
    rest.REST,
    *fortune.ACTIONS,
    *criticals.ACTIONS,
    *fire.ACTIONS,
    *falling.ACTIONS,
    *creatures.ACTIONS,
)


GAME = Game[Sheet](
    id="wfrp",
    title="WFRP",
    actions=ACTIONS,
    conditions=CONDITIONS,
    switches=SWITCHES,
    clock=Rounds(
        initiative=initiative.roll,
        wins_tie=initiative.wins_tie,
        round_starts=turn.round_starts,
        turn_starts=turn.starts,
        turn_ends=turn.ends,
    ),
    health=Health(
        word="Wounds",
        harm=wounds.harm,
        heal=wounds.heal,
        hit=wounds.hit,
        read_hit=wounds.read_hit,
        hit_example="9 leg p1",
    ),
    sheets=Sheets(
        type=Sheet,
        read_shorthand=shorthand.read,
        shorthand_example=shorthand.EXAMPLE,
        shorthand_abilities=shorthand.abilities,
        carry_over=BetweenFights(),
        edited=wounds.edited,
    ),
    display=Display(
        row=row.row,
        sheet=layout.sheet,
        changes=summary.changes,
        states=summary.states,
        figures=summary.figures,
        budget=row.budget,
        luck_word="Fortune",
        modifier_steps=(5, 10, 20, 30),
    ),
    suggestions=Suggestions(
        best_attack=attack_actions.best,
        shots=attack_actions.shots,
        is_spent=weapons.is_spent,
        is_for_blows=weapons.is_for_blows,
        has_attacked=lambda who: who.sheet.turn.attacked,
    ),
    abilities=ABILITIES,
    fear=fear.SIGHT,
    ground=WfrpGround(),
    homebrew_support=WfrpHomebrew(),
    reactions=Reactions("Reaction", interrupts.toggle_reaction),
)
