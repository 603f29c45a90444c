"""A fight as the players may know it. `allowed.py` makes these values, and nothing else is worded for players."""

from dataclasses import dataclass
from typing import Literal

from tracker.engine.ruleset.views import Tone
from tracker.engine.state.events import EventKind
from tracker.engine.state.fighter import Side, Status


@dataclass(frozen=True, slots=True)
class SeenCondition:
    name: str
    state: str  # what follows "is", if anything can
    thing: str  # or else what follows "has"
    fleeting: bool
    label: str  # with its level, for the party
    tone: Tone
    lasts: str  # for the party; never says whose turn ends it
    notable: bool  # worth a sentence in the recap


@dataclass(frozen=True, slots=True)
class Seen:
    """A fighter as the players see them. Only the party has numbers."""

    key: str  # for matching only: gaps in the ids would count the hidden, so it is never shown
    name: str
    side: Side
    status: Status
    looks: str
    conditions: tuple[SeenCondition, ...]
    health: int | None = None
    max_health: int | None = None
    initiative: int | None = None
    lasting_harm: str = ""  # such as critical damage


UNSEEN = Seen(key="unseen", name="something unseen", side="neutral", status="fighting", looks="", conditions=())
"""Stands for every hidden attacker or target, so that the players cannot tell one from another or count them."""


@dataclass(frozen=True, slots=True)
class Shift:
    """How a step changed someone. A side is None while they are out of sight."""

    old: Seen | None
    new: Seen | None
    hurt: bool = False
    healed: bool = False
    amount: int | None = None
    was_there: bool = False  # all along, unseen; or is there still


@dataclass(frozen=True, slots=True)
class Deed:
    actors: tuple[Seen, ...]
    action: str  # empty where the name is the GM's own
    phrase: str  # empty for an action that the game has no words for
    is_blow: bool
    untold: bool
    targets: tuple[Seen, ...]
    lasts: str = ""  # how long a rest is, such as "3 days"
    is_prelude: bool = False  # any attack that it leads to tells it


@dataclass(frozen=True, slots=True)
class SeenEvent:
    """A rule's event. `who` or `whom` is None where it has nobody that the players may be told of."""

    kind: EventKind
    who: Seen | None
    whom: Seen | None
    words: str  # the game's, for its `what`
    weapon: str  # with its article
    where: str
    wounds: bool
    amount: int | None  # only for the party


@dataclass(frozen=True, slots=True)
class Happening:
    """One step."""

    step: int
    time: int
    kind: Literal["plain", "start", "end", "resume", "correction", "note"]
    shifts: tuple[Shift, ...] = ()
    deed: Deed | None = None
    present: tuple[Seen, ...] = ()  # at the start
    verdict: str = ""
    events: tuple[SeenEvent, ...] = ()
    note: str = ""  # that the GM wrote for the players

    @property
    def strikes(self) -> list[tuple[Seen, Seen]]:
        """Each attacker and victim of a hit that did harm.

        A step of format 1 has no events, and a spell's harm names no attacker, so those go by who was hurt.
        """
        told = [each for each in self.events if each.kind in ("hit", "harm") and each.who]
        if told or not self.deed:
            return [(each.who, each.whom) for each in told if each.wounds and each.who and each.whom]
        hurt = {each.new.key for each in self.shifts if each.hurt and each.new}
        lone = self.deed.actors if len(self.deed.actors) == 1 else ()
        return [(actor, target) for actor in lone for target in self.deed.targets if target.key in hurt]
