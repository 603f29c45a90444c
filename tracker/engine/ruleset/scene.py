"""A rule's working copy of the fight, and the two parts of a game that every rule can reach: health and conditions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import dist
from operator import attrgetter
from typing import Any, Generic, Literal, Protocol, Unpack

from tracker.engine import geometry
from tracker.engine.geometry import Point
from tracker.engine.rolls.answers import Answers, ScriptAnswers
from tracker.engine.rolls.asking import Asker
from tracker.engine.rolls.forms import Field
from tracker.engine.rolls.sums import Missing, Part
from tracker.engine.ruleset import measuring
from tracker.engine.ruleset.views import Tone
from tracker.engine.state import placing
from tracker.engine.state.changes import ConditionDetails, FightChanges, FighterChanges, PairChanges, TimeChanges
from tracker.engine.state.events import Event, EventKind
from tracker.engine.state.fight import Due, Fight
from tracker.engine.state.fighter import Condition, Fighter, Moment, S, Timer
from tracker.engine.state.ground import measured
from tracker.engine.state.values import Option

Stage = Literal["hit", "past defence"]
"""How far an attack has got. Each stage implies the one before."""

# What rules make is copied from these, without validation: storage checks each state before it writes it.
_TIMER = Timer.unchecked(at="end", left=1)
_CONDITION = Condition.unchecked(name="")
_DUE = Due.unchecked(id="", owner="", action="", label="")

_EVENT = Event.unchecked(kind="other")

_NO_RANGE = "Range was not counted, since no distance was given."


def do_nothing(*_: object) -> None:
    """The hook of a game that has no rule for the occasion."""


@dataclass(frozen=True, slots=True)
class ConditionRule(Generic[S]):
    id: str  # fighters store it and scripts name it, so it never changes; to reword a condition, give it a `wording`
    effect: str
    tone: Tone = "plain"
    level: int | None = None  # the starting level of one that has levels
    stacks: bool = False  # giving it again raises the level
    most: int | None = None  # a correction raises its level no higher
    threshold: Callable[[Fight[S], Fighter[S]], int | None] | None = None  # the highest level that they can stand
    family: str = ""  # a fighter has one of a family at a time; these can be set from the row
    positional: bool = False  # goes stale when the bearer moves
    skips_turn: bool = False
    bars_actions: bool = False  # its bearer can take none, though their turn may still come
    wears_down: bool = False  # it goes on harming until someone sees to it, so the end of a fight points it out
    ends_with_fight: bool = False  # it means nothing once there is no foe, as with an aim or being pinned down
    ends: Moment | None = None  # when it ends unless the GM says otherwise
    listed: bool = True  # offered to the GM; false for what only an action can give
    unnoticed: bool = False  # its bearer does not know of it, so the players are never shown it on their own side
    shows_timer: bool = True  # false where the ending goes without saying, to keep the row short
    gained: Hook[S] | None = None
    lost: Hook[S] | None = None
    expired: Hook[S] | None = None  # its timer ran out; called while it is still on
    turn_starts: Hook[S] | None = None
    turn_ends: Hook[S] | None = None
    effect_on: Callable[[Fight[S], Fighter[S]], str] | None = None  # where an ability or a switch changes `effect`
    wording: str = ""

    @property
    def label(self) -> str:
        return self.wording or self.id

    def at_level(self, level: int) -> str:
        """Such as “Fatigue 2”, or plain “Prone”."""
        return f"{self.label} {level}" if self.level is not None or level != 1 else self.label


@dataclass(frozen=True, kw_only=True)
class Health(Generic[S]):
    """How a game harms and heals."""

    word: str  # such as "Wounds" or "HP"
    harm: ByAmount[S]  # takes health with no soak, and raises what falls due
    heal: ByAmount[S]
    hit: Callable[[Scene[S], Fighter[S], int, Mapping[str, Option]], None]  # no attacker, but armour and the rest
    read_hit: Callable[[str], dict[str, Option]]  # the options of `hit`, from what follows the number in the health box
    hit_example: str
    hit_in_words: Callable[[str], str] = lambda words: words or "damage"  # the same words, to follow dice on a sheet
    ended_by_falling: tuple[str, ...] = ()  # conditions that nobody keeps up once down, such as running
    healing_scale: Callable[[Fighter[S]], int] = lambda _: 1  # what each point of an ability's healing is worth
    total: Callable[[Fighter[S]], int] = attrgetter("damage")  # all harm taken, with any that is kept apart from health
    adjust: ByAmount[S] | None = None  # for `correct`, where harming and healing would do too much

    def correct(self, scene: Scene[S], fighter: Fighter[S], amount: int) -> None:
        """Add to the total of harm, or take from it, as a correction does."""
        if self.adjust:
            self.adjust(scene, fighter, amount)
        elif amount > 0:
            self.harm(scene, fighter, amount)
        elif amount < 0:
            self.heal(scene, fighter, -amount)


@dataclass(slots=True)
class Journey:
    """The route along which the action in hand takes its fighter."""

    who: str
    route: tuple[Point, ...]
    made: bool = False
    shot_at: Point | None = None  # where on it they were last fired on, which is where they stop if they must


class Timekeeper(Protocol):
    @property
    def unit(self) -> str: ...

    def lasting(self, scene: Scene, bearer: Fighter, length: int, /) -> Timer: ...


class CoreRules(Protocol[S]):
    """What a rule may ask of its own game. `Game` supplies it."""

    @property
    def title(self) -> str: ...

    @property
    def health(self) -> Health[S]: ...

    @property
    def clock(self) -> Timekeeper: ...

    def condition(self, name: str, /) -> ConditionRule[S]: ...

    def test(self, scene: Scene[S], key: str, who: Fighter[S], name: str, modifier: int, /) -> bool:
        """A plain test of a characteristic or a skill, by its name."""

    def escapes(self, scene: Scene[S], who: Fighter[S], condition: str, /, *causes: str) -> bool:
        """Whether one of their abilities keeps this condition off. If so, it says that it did."""

    def turn_begins(self, scene: Scene[S], who: Fighter[S], /) -> None:
        """Set off the abilities that act as a turn starts."""

    def action(self, name: str, /) -> Any:
        """An `Action`, for a rule that sets off another, as moving can set off a shot."""


class Scene(Asker, Generic[S]):
    """Fighters are frozen, so one in hand goes out of date as the rule proceeds.

    Every method here looks the fighter up afresh; to read after a change, use `now`.
    """

    journey: Journey | None = None
    measurements: tuple[str, ...] = ()  # what the ground answered, for the log's workings
    noted: tuple[tuple[str, str], ...] = ()  # by fighter, changes that no sheet shows

    def __init__(
        self, game: CoreRules[S], fight: Fight[S], answers: Answers, feed: ScriptAnswers | None = None
    ) -> None:
        super().__init__(answers, feed)
        self.game = game
        self.fight = fight
        self.title = ""  # a few words for the Undo button
        self.story: list[str] = []
        self.events: list[Event] = []
        self.effects_running: list[tuple[str, str, int]] = []  # so that no chain of abilities can loop
        self.objections: list[str] = []
        self.warnings: list[str] = []
        self.routine = False  # too dull for the window's log
        self.dealt: dict[str, int] = {}  # the harm that each member of a volley did
        self.went_before: list[str] = []  # of those who act together, whoever already has
        self.struck: dict[str, str] = {}  # where each fighter was last hit, for the body diagram
        self.reached: list[tuple[str, Stage]] = []  # by target, for the odds

    def say(self, sentence: str) -> None:
        self.story.append(sentence)

    def note_change(self, fighter: Fighter[S], what: str) -> None:
        """List something that leaves no mark on the fighter, such as knockback, among the step's changes."""
        self.noted += ((fighter.id, what),)

    def report(
        self,
        kind: EventKind,
        who: Fighter[S] | None = None,
        whom: Fighter[S] | None = None,
        *,
        what: str = "",
        weapon: str = "",
        where: str = "",
        amount: int = 0,
    ) -> None:
        """Tell the recap what an onlooker would see; `EventKind` says what each part means. `say` tells the GM."""
        if self.attended:
            by, to = who.id if who else "", whom.id if whom else ""
            event = _EVENT.replace(kind=kind, who=by, whom=to, what=what, weapon=weapon, where=where, amount=amount)
            self.events.append(event)

    def object(self, reason: str) -> None:
        """The rules forbid this. It happens all the same, logged as the GM's call."""
        if reason not in self.objections:
            self.objections.append(reason)

    def warn(self, sentence: str) -> None:
        """The rules allow this, but the GM should see what it costs before rolling. It is for the draft alone."""
        if sentence not in self.warnings:
            self.warnings.append(sentence)

    def abandons(self, who: Fighter[S], what: str) -> None:
        """They give up something half done, such as a spell."""
        self.warn(f"This abandons {what}.")
        self.say(f"{who.name} abandons {what}.")

    def reach(self, target: Fighter[S], stage: Stage) -> None:
        """An attack says how far it has got, which is what the odds count."""
        self.reached.append((target.id, stage))

    def on(self, switch: str) -> bool:
        return self.fight.switches[switch]

    def now(self, fighter: Fighter[S]) -> Fighter[S]:
        return self.fight.fighters[fighter.id]

    def set(self, **changes: Unpack[FightChanges]) -> None:
        self.fight = self.fight.updated(changes)

    def set_time(self, **changes: Unpack[TimeChanges]) -> None:
        self.fight = self.fight.replace(time=self.fight.time.updated(changes))

    def new_id(self) -> str:
        self.set(serial=self.fight.serial + 1)
        return f"@{self.fight.serial}"

    def put(self, fighter: Fighter[S]) -> Fighter[S]:
        fight = self.fight
        fighters = fight.fighters.copy()
        fighters[fighter.id] = fighter
        self.fight = fight.replace(fighters=fighters)
        return fighter

    def change(self, fighter: Fighter[S], **changes: Unpack[FighterChanges]) -> Fighter[S]:
        now = self.fight.fighters[fighter.id]
        return now if (new := now.updated(changes)) is now else self.put(new)

    def change_sheet(self, fighter: Fighter[S], **changes: Any) -> Fighter[S]:
        now = self.fight.fighters[fighter.id]
        return now if (sheet := now.sheet.updated(changes)) is now.sheet else self.put(now.replace(sheet=sheet))

    def change_part(self, fighter: Fighter[S], part: str, changes: dict[str, Any]) -> None:
        """Change a value that is itself a field of the sheet, such as what the fighter has used this turn."""
        now = self.fight.fighters[fighter.id]
        old = getattr(now.sheet, part)
        if (new := old.updated(changes)) is not old:
            self.put(now.replace(sheet=now.sheet.updated({part: new})))

    def keep_opening(self, fighter: Fighter[S]) -> None:
        """Call before a blow changes them; see `Fight.at_opening`."""
        if self.fight.started and fighter.id not in self.fight.opening:
            self.set(opening={**self.fight.opening, fighter.id: self.now(fighter)})

    def change_pair(self, one: Fighter[S], other: Fighter[S], **changes: Unpack[PairChanges]) -> None:
        if one.id == other.id:
            return
        old = self.fight.said_pair(one.id, other.id)
        pairs, new = self.fight.pairs, old.updated(changes)
        if not (pairs and pairs[-1] is new):
            self.set(pairs=(*[pair for pair in pairs if pair is not old], new))

    def distance(
        self, shooter: Fighter[S], target: Fighter[S], unit: str, arc: float | None = None, at: Point | None = None
    ) -> float | None:
        """For a shot that interrupts another action, and so has no inputs of its own. The pair keeps what is typed.

        On the ground, it is taken `at` that point, or else at the nearest that the shooter sees within an `arc`.
        """
        pair = measuring.shot(self.fight, shooter.id, target.id, arc)
        known = measured(dist(self.fight.spots[shooter.id].at, at)) if at and pair.measured else pair.distance
        distance = self.optional_distance(shooter, unit, known)
        if self.questions[-1].source == "typed":
            self.change_pair(shooter, target, distance=distance, stale=False)
        elif pair.measured:
            self.questions[-1].text = "Measured."
        if self.journey and self.journey.who == target.id and shooter.id in self.fight.spots:
            self.journey.shot_at = at or measuring.seen_at(self.fight, shooter.id, target.id, arc)
        return distance

    def unknown_range(self, shooter: Fighter[S], asked_as: Field) -> list[Part]:
        """The range term of a shot whose distance nobody gave, in a game where that is no ordinary range.

        The window asks for the input that `asked_as` names. A script goes on, and says that range was left out.
        """
        if self.can_wait:
            return [Part("Range", None, missing=Missing(shooter.id, asked_as, is_input=True))]
        if self._feed and _NO_RANGE not in self.story:
            self.say(_NO_RANGE)
        return []

    def moved(self, fighter: Fighter[S]) -> None:
        """The fighter moves now: along their route if the action has one, and otherwise to nobody knows where."""
        journey = self.journey if self.journey and self.journey.who == fighter.id else None
        self.outdate(fighter)
        if not journey:
            self.lose_track(fighter)
        elif not journey.made:
            self.fight, journey.made = placing.walked(self.fight, fighter.id, journey.route), True

    def route_of(self, fighter: Fighter[S]) -> tuple[Point, ...]:
        """The way that the action in hand takes them. Empty unless the ground says."""
        return self.journey.route if self.journey and self.journey.who == fighter.id else ()

    def route_length(self, fighter: Fighter[S]) -> float | None:
        return measured(geometry.length(route)) if (route := self.route_of(fighter)) else None

    def lose_track(self, fighter: Fighter[S]) -> None:
        if fighter.id in self.fight.spots:
            self.fight = placing.lost_track(self.fight, fighter.id)

    def outdate(self, fighter: Fighter[S]) -> None:
        """Whatever the GM said about where this fighter stands may no longer hold."""
        self.set(pairs=tuple(p.replace(stale=True) if fighter.id in (p.a, p.b) else p for p in self.fight.pairs))
        conditions = self.now(fighter).conditions
        marked = (c.replace(stale=True) if self.game.condition(c.name).positional else c for c in conditions)
        self.change(fighter, conditions=tuple(marked))

    def timer(self, at: Moment, of: Fighter[S] | None = None, left: int = 1) -> Timer:
        anchor = of.id if of and at in ("start", "end") else None
        return _TIMER.replace(at=at, left=left, of=anchor, spared=at == "end" and anchor in self.fight.time.active)

    def give(
        self,
        fighter: Fighter[S],
        name: str,
        level: int = 1,
        timer: Timer | None = None,
        **more: Unpack[ConditionDetails],
    ) -> bool:
        """Put one of the game's conditions on, in place of any of its name or family. False if an ability stops it."""
        if not self.game.condition(name).effect:
            raise LookupError(f"{self.game.title} has no condition {name}.")
        if self.game.escapes(self, self.now(fighter), name):
            return False
        self.give_any(fighter, name, level, timer, **more)
        return True

    def give_any(
        self,
        fighter: Fighter[S],
        name: str,
        level: int = 1,
        timer: Timer | None = None,
        **more: Unpack[ConditionDetails],
    ) -> None:
        """As `give`, for the GM's own hand: the name may be made up, and no ability stops it."""
        rule = self.game.condition(name)
        for old in self.now(fighter).conditions if rule.family else ():
            if old.name != name and self.game.condition(old.name).family == rule.family:
                self.clear(fighter, old.name)
        now, new = self.now(fighter), _CONDITION.replace(name=name, level=level, timer=timer, **more)
        if now.has(name):
            now = self.put(now.replace(conditions=tuple([new if old.name == name else old for old in now.conditions])))
        else:
            now = self.put(now.replace(conditions=(*now.conditions, new)))
        if rule.gained:
            rule.gained(self, now)

    def clear(self, fighter: Fighter[S], *names: str) -> None:
        if not self.fight.fighters[fighter.id].conditions:  # as is usual
            return
        for name in names:
            if (now := self.fight.fighters[fighter.id]).has(name):
                now = self.put(now.replace(conditions=tuple([each for each in now.conditions if each.name != name])))
                if lost := self.game.condition(name).lost:
                    lost(self, now)

    def fall_due(self, fighter: Fighter[S], action: str, label: str = "", **values: Option) -> None:
        due = _DUE.replace(id=self.new_id(), owner=fighter.id, action=action, label=label or action, values=values)
        self.set(due=(*self.fight.due, due))

    def kill(self, fighter: Fighter[S]) -> None:
        self.change(fighter, status="dead")
        self.drop_due(fighter)

    def drop_due(self, fighter: Fighter[S], *actions: str) -> None:
        """Forget what was due from a fighter: these kinds, or else everything."""
        if due := self.fight.due:
            self.set(due=tuple([d for d in due if d.owner != fighter.id or (actions and d.action not in actions)]))


Hook = Callable[[Scene[S], Fighter[S]], None]
ByAmount = Callable[[Scene[S], Fighter[S], int], None]
