"""What a game supplies so that its fights can be played with nobody at the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Generic

from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.actions import ActionContext
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, KnownSpell, S
from tracker.engine.state.homebrew import CustomAction
from tracker.engine.state.values import Option

Reading = Callable[[int], Hashable]
"""From a total on the dice to whatever of it can matter to an attack's target."""


@dataclass(slots=True)
class Plan:
    """An action that a fighter would like to take. The rules say whether they may."""

    action: str
    options: dict[str, Option] = field(default_factory=dict)
    advance: float = 0  # the ground that it gains on the other side, in the game's unit


@dataclass(frozen=True, slots=True)
class Area:
    """How an attack or a spell catches others beside its target."""

    input: str  # of its action, which lists them
    radius: float | None = None  # in the game's unit. None for a cone or a line
    picked: bool = False  # its user chooses whom, so it spares their friends
    options: tuple[tuple[str, Option], ...] = ()  # whatever else its action must be told


@dataclass(frozen=True, slots=True)
class Manner:
    """One weapon and one kind of attack with it. Trials by the real rules find which a fighter does best with."""

    weapon: str
    action: str
    melee: bool
    options: tuple[tuple[str, Option], ...] = ()
    words: str = ""  # for the GM, such as “Full Auto”. Empty for a weapon's plainest attack
    rash: bool = False  # it costs them their defence, so the foe's reply is counted against it
    spare: bool = False  # bare hands that the sheet does not list
    area: Area | None = None
    thrown: bool = False  # it is soon used up, so it is not worth running up for while another weapon reaches
    opens: bool = False  # the trials found it worth a shot while a better weapon is out of reach

    def at(self, foe: Fighter) -> Plan:
        return Plan(self.action, dict(self.options, weapon=self.weapon, target=foe.id))


class Tactics(ABC, Generic[S]):
    """Each game's manifest names its subclass. One instance serves one fight."""

    limit: int  # the rounds or seconds after which a fight is a stalemate
    distance_unit: str = ""  # for a game that `minds_distance`
    stated: str  # the tactics in a few sentences, for the GM
    trial_length: int = 3  # the rounds or seconds of one bout in a trial
    close_by: float = 3  # in the game's unit: the radius of a spell whose area nobody has given
    ability_actions: tuple[str, ...] = ()  # worth trying for a fighter who has the ability of the same name
    cheats_death: str = ""  # the action by which the dead survive, if the rules allow them it
    critical_tables: tuple[str, ...] = ()  # once the GM has filled in all of these, `is_finished` is not asked

    @abstractmethod
    def manners(self, fight: Fight[S], who: Fighter[S], /) -> list[Manner]:
        """Every way that they could attack, and at least one: in the sheet's order, each weapon's plainest first."""

    def serves(self, fight: Fight[S], who: Fighter[S], manner: Manner, /) -> bool:
        """Whether its weapon is of use where they stand, once it is drawn or reloaded."""
        return True

    @abstractmethod
    def lacks(self, fight: Fight[S], who: Fighter[S], /) -> list[Missing]:
        """The numbers, besides health, without which they can neither attack nor be attacked."""

    def may_lack(self, fight: Fight[S], /) -> list[Missing]:
        """What the runs are likely to find lacking. It joins any other question, so that the GM is asked only once."""
        return []

    @abstractmethod
    def can_go_on(self, fight: Fight[S], who: Fighter[S], /) -> bool:
        """Whether any of their turn is left that these tactics would use."""

    @abstractmethod
    def plans(self, fight: Fight[S], who: Fighter[S], foe: Fighter[S], manner: Manner, /) -> Iterator[Plan]:
        """What to do next, best first. Asked again after each action, until nothing is offered or allowed."""

    def are_in_melee(self, fight: Fight[S], who: Fighter[S], other: Fighter[S], /) -> bool:
        return fight.pair(who.id, other.id).engaged

    def in_melee_with(self, fight: Fight[S], who: Fighter[S], /) -> list[Fighter[S]]:
        return fight.engaged_with(who.id)

    def melee_skill(self, who: Fighter[S], /) -> int:
        """On any scale. It tells a wizard, who lets others go in first, from a warrior who knows a spell."""
        return 0

    def hangs_back(self, fight: Fight[S], who: Fighter[S], foe: Fighter[S], /) -> bool:
        """Whether a caster leaves this foe alone for now, since a better fighter on their side has yet to go in."""
        if self.in_melee_with(fight, who) or self.in_melee_with(fight, foe):
            return False
        comrades = (each for each in fight.fighters.values() if each.opposes(foe) and not self.is_down(each))
        return any(not each.spells and self.melee_skill(each) > self.melee_skill(who) for each in comrades)

    def spell_area(self, spell: KnownSpell, taught: CustomAction, /) -> Area | None:
        """For a spell that falls on a place, and so on friend and foe alike."""
        return None

    def minds_distance(self, fight: Fight[S], who: Fighter[S], /) -> bool:
        """Whether they would shoot, in a game where no distance is an ordinary one."""
        return False

    def stand_in(self, who: Fighter[S], other: Fighter[S], /) -> Fighter[S]:
        """The fighter with another's numbers, where their own sheet is too bare to play."""
        health = who.max_health or other.max_health
        return who.replace(sheet=other.sheet, abilities=who.abilities or other.abilities, max_health=health)

    def enlist(self, fight: Fight[S], who: Fighter[S], /) -> Fighter[S]:
        """The rules trust players to count their own actions and ammunition; here the tracker must."""
        return who.replace(own_sheet=False)

    def readier(self, fight: Fight[S], who: Fighter[S], foe: Fighter[S], manner: Manner, /) -> str | None:
        """Another of their weapons that would attack sooner than this one. Trials, each of one weapon, ignore it."""
        return None

    def is_down(self, who: Fighter[S], /) -> bool:
        return who.status != "fighting"

    def is_finished(self, who: Fighter[S], /) -> bool:
        """Fighting on by the rules here, but so hurt that a table in the rulebook would have stopped them."""
        return False

    def is_wounded(self, before: Fighter[S], after: Fighter[S], /) -> bool:
        """In some way that the game's total of harm does not show."""
        return False

    def reading(self, action: str, context: ActionContext[S], question: Question, /) -> Reading | None:
        """Lets the odds try one total for all that read alike. None where every face must be tried."""
        return None


def all_alike(_: int) -> None:
    """The reading of a roll that changes nothing that the odds count."""
