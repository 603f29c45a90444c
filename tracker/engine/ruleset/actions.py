"""How a game describes an action, and how its inputs are filled in."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Generic, TypeVar

from tracker.engine.geometry import Point
from tracker.engine.rolls.forms import DescribedInput, InputKind, Pick, read_number, require_pick
from tracker.engine.ruleset.scene import Scene
from tracker.engine.state import placing
from tracker.engine.state.fight import Due, Fight
from tracker.engine.state.fighter import Fighter, S
from tracker.engine.state.values import LONGEST_NAME, Option
from tracker.errors import Refusal

_NUMBER = (int, float)

T = TypeVar("T")


@dataclass(slots=True)
class ActionContext(Generic[S]):
    """One fighter's use of an action, with its inputs filled in."""

    fight: Fight[S]
    actor: Fighter[S]
    due: Due | None = None
    given: Mapping[str, Option] = field(default_factory=dict)  # what was said, as against defaulted
    declared: tuple[Input, ...] = ()
    path: tuple[Point, ...] = ()  # the points that they go through on the ground, after the one where they stand
    values: dict[str, Option] = field(default_factory=dict)
    fitting: dict[str, Option] = field(default_factory=dict)  # the part of `given` that was taken
    remembered: dict[str, Option] = field(default_factory=dict)  # the part of `values` to offer again next turn
    held: dict[Option, Any] = field(default_factory=dict, init=False)  # by id, the weapons already looked up
    _inputs: list[DescribedInput] | None = field(default=None, init=False)

    @property
    def inputs(self) -> list[DescribedInput]:
        """For the window. Each is described as it stood when only those before it had their values."""
        if self._inputs is None:
            described, so_far = [], ActionContext(self.fight, self.actor, self.due, self.given, path=self.path)
            for describe in self.declared:
                described.append(spec := describe(so_far))
                so_far.values[spec.name] = self.values[spec.name]
            self._inputs = described
        return self._inputs

    @property
    def route(self) -> tuple[Point, ...]:
        """The path with its start. Empty if it leads nowhere."""
        if not (self.path and (spot := self.fight.spots.get(self.actor.id))):
            return ()
        points = tuple(point for point, _ in groupby((spot.at, *self.path)))
        return points if len(points) > 1 else ()

    @property
    def there(self) -> Fight[S]:
        """The fight with the actor at the end of their path."""
        return placing.put(self.fight, self.actor.id, self.path[-1]) if self.path and self.route else self.fight

    @property
    def target(self) -> Fighter[S]:
        if (target := self.fighter("target")) is None:
            raise Refusal(f"{self.actor.name} has nobody to aim this at. Add another fighter first.")
        return target

    def owed(self, what: str) -> Due:
        """For an action that means nothing unless it fell due."""
        if self.due is None:
            raise Refusal(f"No {what} is due from {self.actor.name}.")
        return self.due

    def fighter(self, name: str) -> Fighter[S] | None:
        key = self.values.get(name)
        return self.fight.fighters.get(key) if isinstance(key, str) else None

    def fighters(self, name: str) -> list[Fighter[S]]:
        value = self.values.get(name)
        return [self.fight.fighters[each] for each in value] if isinstance(value, tuple) else []

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return value if isinstance(value, str) else ""

    def number(self, name: str) -> int | None:
        value = self.values.get(name)
        return int(value) if isinstance(value, _NUMBER) else None

    def distance(self, name: str = "distance") -> float | None:
        value = self.values.get(name)
        return float(value) if isinstance(value, _NUMBER) else None

    def flag(self, name: str) -> bool:
        return self.values.get(name) is True


@dataclass(frozen=True, slots=True)
class Input:
    """Something that an action needs to know before any dice are rolled, such as its weapon or target.

    Any part may be a function of the context, which holds the values of the inputs before it. A rule works out only the
    value. The rest is described only for the window, since an attack has up to fourteen inputs.
    """

    name: str
    label: str | Callable[[ActionContext], str]
    kind: InputKind | Callable[[ActionContext], InputKind]
    default: Option | Callable[[ActionContext], Option] = None
    options: tuple[Pick, ...] | Callable[[ActionContext], tuple[Pick, ...]] = ()
    note: str | Callable[[ActionContext], str] = ""
    shown: bool | Callable[[ActionContext], bool] = True
    remembered: bool | Callable[[ActionContext], bool] = False
    bounds: tuple[int, int] = (0, 9_999)
    of_the_place: bool = False  # it holds whichever spell is cast, where any other input of a Cast is one spell's
    of_the_target: Callable[[Option], bool] | None = None  # true of a value that is chosen for one target alone
    # Tells whether a value is the id of one of `options`, which is quicker than listing them.
    takes: Callable[[ActionContext, Option], bool] | None = None

    def default_in(self, context: ActionContext) -> Option:
        return _part(self.default, context)

    def __call__(self, context: ActionContext) -> DescribedInput:
        return DescribedInput(
            self.name,
            _part(self.label, context),
            self.kind(context) if callable(self.kind) else self.kind,
            self.default_in(context),
            _part(self.options, context),
            _part(self.note, context),
            _part(self.shown, context),
            _part(self.remembered, context),
            self.bounds,
        )


def _part(part: T | Callable[[ActionContext], T], context: ActionContext) -> T:
    return part(context) if callable(part) else part


@dataclass(frozen=True, slots=True)
class Action(Generic[S]):
    id: str  # steps store it and scripts name it, so it never changes; to reword an action, give it a `wording`
    group: str  # its row in the panel; empty for one that only ever falls due
    help: str
    run: Callable[[Scene[S], ActionContext[S]], None]
    inputs: tuple[Input, ...] = ()  # each sees the values of those before it
    why_not: Callable[[ActionContext[S]], str | None] | None = None
    # Has a button, always or for a fighter whom it applies to just now. The rest are under More.
    common: bool | Callable[[Fight[S], Fighter[S]], bool] = False
    together: bool = False  # several take it in one draft and roll in any order, as with a rest or a test of fear
    instant: bool = False  # applied at once unless it has an input to show or something to ask
    one_key: bool = False  # its key applies it at once; its button opens the draft
    habitual: bool = False  # offered again next turn even though it has no single target
    repeats: bool = True  # false for one that is no attack, so that the next turn does not open on it
    leads_to: str = ""  # the plainer action that the next turn opens on in its place, if the rules then allow that one
    heals: bool = False  # it is meant to help its target, so it has no odds, though a botch may harm
    also_called: tuple[str, ...] = ()  # other words that find it on the Ctrl+K line
    whatever_status: bool = False  # open to those who are out of the fight
    quiet_badge: str = ""  # while its owner's full health is unknown, this alone shows that any number of them are due
    key: str = ""  # a keyboard shortcut
    card: tuple[tuple[str, str], ...] = ()  # headings with what the action allows under each
    wording: str = ""

    @property
    def label(self) -> str:
        return self.wording or self.id

    def is_common(self, fight: Fight[S], fighter: Fighter[S]) -> bool:
        return self.common(fight, fighter) if callable(self.common) else self.common

    def for_any_target(self, values: Mapping[str, Option]) -> dict[str, Option]:
        """The values without the target, and without what was chosen for that target alone, such as a hit location."""
        theirs = {each.name for each in self.inputs if each.of_the_target and each.of_the_target(values.get(each.name))}
        return {name: value for name, value in values.items() if name != "target" and name not in theirs}


def prepare(
    action: Action[S],
    fight: Fight[S],
    actor: Fighter[S],
    given: Mapping[str, Option],
    due: Due | None = None,
    *,
    lenient: bool = False,
    path: tuple[Point, ...] = (),
) -> ActionContext[S]:
    """Check what was given and default the rest. `lenient` defaults what does not fit, too, instead of refusing."""
    context = ActionContext(fight, actor, due, given, action.inputs, path)
    values, owed = context.values, due.values if due else {}
    for spec in action.inputs:
        name, default, remembered = spec.name, spec.default, spec.remembered
        if name in given or name in owed:
            _fill(context, spec, owed.get(name), lenient)
        else:
            values[name] = default(context) if callable(default) else default
        if remembered(context) if callable(remembered) else remembered:
            context.remembered[name] = values[name]
    if not (lenient or given.keys() <= values.keys()):
        unknown = next(name for name in given if name not in values)
        raise Refusal(f"{action.label} has no “{unknown}”; it takes {', '.join(values) or 'nothing'}.")
    return context


def _fill(context: ActionContext, spec: Input, owed: Option, lenient: bool) -> None:
    """What was said comes before what the due item holds, and that before the default."""
    if (said := context.given.get(spec.name)) is not None:
        try:
            context.values[spec.name] = context.fitting[spec.name] = _read(context, spec, said)
            return
        except Refusal:
            if not lenient:
                raise
    if owed is not None:
        with suppress(Refusal):
            context.values[spec.name] = _read(context, spec, owed)
            return
    context.values[spec.name] = spec.default_in(context)


def _read(context: ActionContext, spec: Input, value: Option) -> Option:
    return value if spec.takes and spec.takes(context, value) else read_input(context.fight, spec(context), value)


def read_input(fight: Fight, spec: DescribedInput, value: Option) -> Option:
    if spec.kind in ("choice", "fighter"):
        for option in spec.options:
            if option.id == value:
                return value
    match spec.kind:
        case "choice":
            return require_pick(spec.options, str(value), spec.label).id
        case "fighter" | "fighters":
            return _read_fighters(fight, spec, value)
        case "flag":
            if not isinstance(value, bool):
                raise Refusal(f"{spec.label} is true or false, not “{value}”.")
            return value
        case "text":
            return " ".join(str(value).split())[:LONGEST_NAME]
    return read_number(spec, value)


def _read_fighters(fight: Fight, spec: DescribedInput, value: Option) -> Option:
    fighters = fight.find(*(value if isinstance(value, tuple) else [str(value)]))
    allowed = {option.id for option in spec.options}
    if barred := [fighter.name for fighter in fighters if fighter.id not in allowed]:
        raise Refusal(f"{spec.label} cannot be {barred[0]}.")
    if spec.kind == "fighters":
        return tuple(fighter.id for fighter in fighters)
    if len(fighters) != 1:
        raise Refusal(f"{spec.label} is one fighter, not {len(fighters)}.")
    return fighters[0].id
