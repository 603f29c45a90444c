"""The parts of a game that serve the window: its sheets, what it displays, and what it suggests."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple

from tracker.engine.ruleset.carry_over import CarryOver
from tracker.engine.ruleset.scene import Hook, Scene, do_nothing
from tracker.engine.ruleset.views import Pips, RowFacts, Section, Shortcut, Track
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Ability, Fighter, S
from tracker.engine.state.values import Scalar


class Equipped(NamedTuple, Generic[S]):
    """A sheet with a stock weapon or armour on it."""

    sheet: S
    effects: str = ""  # what else that changed, in a few words for the log
    advice: str = ""  # what the GM should check, as a sentence


@dataclass(frozen=True, kw_only=True)
class Sheets(Generic[S]):
    """How a game's sheets are made and changed outside its rules."""

    type: type[S]
    # A sheet and its health from a few typed words, which may be none, laid over a sheet to copy if there is one.
    read_shorthand: Callable[[str, S | None], tuple[S, int | None]]
    shorthand_example: str
    shorthand_abilities: Callable[[str], tuple[Ability, ...]] = lambda _: ()  # those that the same words name
    carry_over: CarryOver[S]
    # Brings the rest of a fighter in line after the GM's edit. It is also given the fighter as they were.
    edited: Callable[[Scene[S], Fighter[S], Fighter[S]], None] = do_nothing
    # Brings the rest of a sheet in line with the stock item just put on it. It is given the fighter without the item.
    equipped: Callable[[Fighter[S], S], Equipped[S]] = lambda _, sheet: Equipped(sheet)


@dataclass(frozen=True, kw_only=True)
class Display(Generic[S]):
    """A game describes, and the window draws."""

    row: Callable[[Fight[S], Fighter[S]], RowFacts]
    sheet: Callable[[Fight[S], Fighter[S]], tuple[Section, ...]]
    # What a step changed on the sheet, in a few words each.
    changes: Callable[[Fighter[S], Fighter[S]], list[str]] = lambda *_: []
    # The states that are no condition but follow from health or fatigue, each with what it does, in a few words.
    states: Callable[[Fight[S], Fighter[S]], Mapping[str, str]] = lambda *_: {}
    # For `show --json`.
    figures: Callable[[Fight[S], Fighter[S]], Mapping[str, Scalar | list[int] | None]] = lambda *_: {}
    budget: Callable[[Fight[S], Fighter[S]], Pips | None] = do_nothing  # what is left of the fighter's turn
    in_force: Callable[[Fight[S], Fighter[S]], str | None] = do_nothing  # the action whose card lies before them
    tracks: Callable[[Fight[S]], tuple[Track, ...]] | None = None  # contests beside the turns, such as a chase
    luck_word: str = ""  # such as "Fate"
    modifier_steps: tuple[int, ...] = (1, 2, 3, 4, 6)  # the usual sizes of a modifier, offered to the mouse


@dataclass(frozen=True, kw_only=True)
class Suggestions(Generic[S]):
    """What a turn opens on."""

    best_attack: Callable[[Fight[S], Fighter[S]], Shortcut]  # when there is no last attack to repeat
    shots: Callable[[Fight[S], Fighter[S]], list[Shortcut]] = lambda *_: []  # best first, for when no blow reaches
    is_spent: Callable[[Fight[S], Fighter[S], str], bool] = lambda *_: False  # this weapon has nothing to shoot
    is_for_blows: Callable[[Fight[S], Fighter[S], str], bool] = lambda *_: False  # this is a melee weapon
    has_attacked: Callable[[Fighter[S]], bool] = lambda _: False  # in a game of one attack a turn, with time left


@dataclass(frozen=True)
class Reactions(Generic[S]):
    """For a game that counts reactions, in the last column of the initiative list."""

    word: str
    toggle: Hook[S]


@dataclass(frozen=True, kw_only=True)
class Fear(Generic[S]):
    """For a game in which the sight of a creature calls for a test."""

    is_frightening: Callable[[Fight[S], Fighter[S]], bool]
    # Given the watcher, the frightening creatures that they now see for the first time, and those seen before.
    first_seen: Callable[[Scene[S], Fighter[S], list[Fighter[S]], list[Fighter[S]]], None]
