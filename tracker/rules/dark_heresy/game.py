"""Dark Heresy as the engine sees it."""

from tracker.engine.game import Game
from tracker.engine.ruleset.roles import Display, Reactions, Sheets, Suggestions
from tracker.engine.ruleset.scene import Health
from tracker.engine.time.rounds import Rounds
from tracker.rules.dark_heresy import edits
from tracker.rules.dark_heresy.actions import ACTIONS
from tracker.rules.dark_heresy.attack import attack_actions
from tracker.rules.dark_heresy.carry_over import BetweenFights
from tracker.rules.dark_heresy.character import names, shorthand
from tracker.rules.dark_heresy.character.abilities import ABILITIES
from tracker.rules.dark_heresy.character.sheet import Sheet
from tracker.rules.dark_heresy.character.switches import SWITCHES
from tracker.rules.dark_heresy.conditions import CONDITIONS
from tracker.rules.dark_heresy.display import changes, row, sheet_layout
from tracker.rules.dark_heresy.equipment import weapons
from tracker.rules.dark_heresy.ground import DarkHeresyGround
from tracker.rules.dark_heresy.harm import damage, fear, wounds
from tracker.rules.dark_heresy.homebrew import DarkHeresyHomebrew
from tracker.rules.dark_heresy.rolls import initiative
from tracker.rules.dark_heresy.turns import turn

GAME = Game[Sheet](
    id="dark-heresy",
    title="Dark Heresy",
    actions=ACTIONS,
    conditions=CONDITIONS,
    switches=SWITCHES,
    abilities=ABILITIES,
    clock=Rounds(
        initiative=initiative.roll,
        wins_tie=initiative.wins_tie,
        round_starts=turn.round_starts,
        turn_starts=turn.turn_starts,
        turn_ends=turn.turn_ends,
    ),
    health=Health(
        word="Wounds",
        harm=wounds.lose_wounds,
        heal=wounds.heal,
        hit=damage.hit,
        read_hit=damage.read_hit,
        hit_example="14 leg p2",
        hit_in_words=damage.hit_in_words,
        total=wounds.total_harm,
        ended_by_falling=names.ENDED_BY_FALLING,
    ),
    sheets=Sheets(
        type=Sheet,
        read_shorthand=shorthand.read,
        shorthand_example=shorthand.EXAMPLE,
        carry_over=BetweenFights(),
        edited=edits.follow,
    ),
    display=Display(
        row=row.facts,
        sheet=sheet_layout.sections,
        changes=changes.described,
        figures=changes.figures,
        budget=row.budget,
        tracks=row.tracks,
        luck_word="Fate",
        modifier_steps=(5, 10, 20, 30),
    ),
    suggestions=Suggestions(
        best_attack=attack_actions.best,
        shots=attack_actions.shots,
        is_spent=weapons.is_spent,
        is_for_blows=weapons.is_for_blows,
        has_attacked=lambda who: who.sheet.turn.attacks > 0,
    ),
    ground=DarkHeresyGround(),
    homebrew_support=DarkHeresyHomebrew(),
    fear=fear.FEAR,
    reactions=Reactions("Reaction", turn.toggle_reaction),
)
