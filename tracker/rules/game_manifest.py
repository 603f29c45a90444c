"""Everything that a game's package offers the rest of the program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tracker.engine.game import Game
from tracker.engine.ruleset.tactics import Tactics
from tracker.statblocks.readers import Readers


@dataclass(frozen=True, kw_only=True)
class RecapWording:
    """How the players' recap tells of the game's actions and conditions, by their ids.

    A phrase starts with a verb, which takes an "s" for one actor, and "{}" stands for the target.
    """

    blows: Mapping[str, str]  # attacks, which are followed by their result
    deeds: Mapping[str, str] = field(default_factory=dict)
    preludes: tuple[str, ...] = ()  # of the deeds, those that go unsaid when they lead to an attack, which says it all
    untold: tuple[str, ...] = ()  # bookkeeping, routine, and actions whose conditions say it all
    states: Mapping[str, str] = field(default_factory=dict)  # follows "is"; a name in -ed or -ing needs no entry
    things: Mapping[str, str] = field(default_factory=dict)  # what follows "has" and "no longer has"
    defences: Mapping[str, str] = field(default_factory=dict)  # phrases, such as "parry" or "dodge aside"
    causes: Mapping[str, str] = field(default_factory=dict)  # of harm with no blow; follows "from", as "the flames"
    events: Mapping[str, str] = field(default_factory=dict)  # whole sentences with {who}, {whom}, {weapon} and {where}
    felt: tuple[str, ...] = ()  # defences and events that a victim knows of, and that say nothing of a hidden attacker
    routine: tuple[str, ...] = ()  # conditions that come so often that they are only shown, never told
    bookkeeping: tuple[str, ...] = ()  # conditions that hold a roll still due or a count, and are never shown or told
    fleeting: tuple[str, ...] = ()  # conditions that pass so often that their end is not told
    told: tuple[str, ...] = ()  # of those that are plain to see, the ones worth a sentence as they come and go
    plain_to_see: tuple[str, ...] = ()  # of the conditions that only an action gives, those that anyone would notice


@dataclass(frozen=True, kw_only=True)
class Manifest:
    game: Game
    tactics: type[Tactics]
    recap: RecapWording
    readers: Callable[[], Readers]  # a function, so that they are imported only when something is read
