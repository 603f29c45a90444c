"""HackMaster as the engine sees it."""

from tracker.engine.game import Game
from tracker.engine.ruleset.roles import Display, Sheets, Suggestions
from tracker.engine.ruleset.scene import Health
from tracker.engine.time.seconds import Seconds
from tracker.rules.hackmaster import count, editing, layout, recovery
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES
from tracker.rules.hackmaster.attack import attacks, moves
from tracker.rules.hackmaster.carry_over import BetweenFights
from tracker.rules.hackmaster.character import armour, shorthand
from tracker.rules.hackmaster.character.sheet import Sheet
from tracker.rules.hackmaster.character.switches import SWITCHES
from tracker.rules.hackmaster.conditions import CONDITIONS
from tracker.rules.hackmaster.ground import HackMasterGround, keep_going
from tracker.rules.hackmaster.harm import damage, mishaps, morale, resolve, trauma, wounds
from tracker.rules.hackmaster.homebrew import HackMasterHomebrew
from tracker.rules.hackmaster.magic import cast, turning

ACTIONS = (
    *attacks.ACTIONS,
    *moves.ACTIONS,
    *cast.ACTIONS,
    *turning.ACTIONS,
    *recovery.ACTIONS,
    *morale.ACTIONS,
    *wounds.ACTIONS,
    *resolve.ACTIONS,
    *trauma.ACTIONS,
    *mishaps.ACTIONS,
)


GAME = Game[Sheet](
    id="hackmaster",
    title="HackMaster",
    actions=ACTIONS,
    conditions=CONDITIONS,
    switches=SWITCHES,
    clock=Seconds(
        initiative=count.initiative,
        enters_count=count.enters,
        follow_count=count.follow,
        settled_at_the_table=moves.settled_at_the_table,
        keep_going=keep_going,
        usual_pace=count.usual_pace,
        keeps_pace=count.keeps_pace,
        awaiting=count.awaiting,
        rouses=count.rouses,
    ),
    health=Health(
        word="HP",
        harm=damage.harm,
        heal=wounds.heal,
        hit=damage.hit,
        read_hit=damage.read_hit,
        hit_example="14 shield",
        total=wounds.total,
        adjust=wounds.correct,
    ),
    sheets=Sheets(
        type=Sheet,
        read_shorthand=shorthand.read,
        shorthand_example=shorthand.EXAMPLE,
        shorthand_abilities=shorthand.abilities,
        carry_over=BetweenFights(),
        edited=editing.edited,
        equipped=armour.equipped,
    ),
    display=Display(row=layout.row, sheet=layout.sheet, changes=layout.changes, figures=layout.figures),
    suggestions=Suggestions(best_attack=attacks.best, is_for_blows=attacks.is_for_blows),
    ground=HackMasterGround(),
    homebrew_support=HackMasterHomebrew(),
    abilities=ABILITIES,
)
