"""Time as a count of seconds, with no rounds.

A fighter's `initiative` holds the second in which they next act. Acting adds the action's length to it, and the count
jumps to the lowest.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from operator import itemgetter
from typing import ClassVar

from tracker.engine.commands import Give
from tracker.engine.homebrew import own_conditions
from tracker.engine.ruleset.scene import ConditionRule, Hook, Scene, do_nothing
from tracker.engine.ruleset.views import Mark
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, S, Timer
from tracker.engine.time import timers
from tracker.engine.time.clock import Clock
from tracker.errors import Refusal

_ID = itemgetter(-1)

_LONGEST_JUMP = 3600  # while a condition harms or heals, since each of its turns is worked out and a coma lasts days


@dataclass(frozen=True, kw_only=True)
class Seconds(Clock[S]):
    has_turns: ClassVar[bool] = False
    has_timeline: ClassVar[bool] = True
    units_in_a_round: ClassVar[int] = 10
    order_word: str = "Next second"
    enters_count: Hook[S] = do_nothing  # the fighter has been given their first second
    follow_count: Hook[S] = do_nothing  # for anyone with a condition, whenever a second may have moved
    settled_at_the_table: Hook[S] = do_nothing  # Next is passing over a blow that the tracker did not see
    keep_going: Hook[S] = do_nothing  # a second has begun for someone who is on a path
    usual_pace: Callable[[Fight[S], Fighter[S]], int | None] = lambda _, who: who.pace  # how long such a blow takes
    keeps_pace: Callable[[Fight[S], Fighter[S]], bool] = lambda *_: True  # whether the blows after it take as long
    awaiting: Callable[[Fight[S], Fighter[S]], Mark] = lambda *_: Mark("")  # what fills their lane until they next act
    rouses: Callable[[Fighter[S], str], bool] = lambda *_: False  # whether this condition's end gets them up again

    @property
    def unit(self) -> str:
        return "second"

    def lasting(self, scene: Scene, bearer: Fighter, length: int) -> Timer:
        return scene.timer("second", left=length)

    def timer_for(self, scene: Scene, bearer: Fighter, rule: ConditionRule, asked: Give) -> Timer | None:
        if asked.rounds or asked.ends or asked.of:
            raise Refusal(f"{scene.game.title} has no rounds or turns: give the time in seconds.")
        return self.lasting(scene, bearer, asked.seconds) if asked.seconds else None

    def actors(self, fight: Fight) -> list[Fighter]:
        return [fighter for fighter in fight.active() if fight.at_opening(fighter).fighting]

    def counts_from(self, fight: Fight, fighter: Fighter) -> int:
        return max(fighter.initiative or 0, fight.time.now)

    def start(self, scene: Scene) -> None:
        scene.set_time(now=1)
        for fighter in scene.fight.in_order():
            if fighter.initiative is not None:  # the dead have none
                self.enters_count(scene, fighter)
        self.tidy(scene)
        self._go_on(scene)

    def advance(self, scene: Scene) -> None:
        self.pass_over(scene)
        self._go_on(scene)

    def pass_over(self, scene: Scene) -> None:
        before = scene.fight
        for fighter in self.actors(before):
            if is_up(scene.fight, fighter):
                _pass_over(self, scene, fighter)
        if scene.fight is not before:
            self.tidy(scene)

    def step(self, scene: Scene, seconds: int) -> None:
        """Whoever has not acted is carried along, still ready."""
        goal = scene.fight.time.now + seconds
        while scene.fight.time.now < goal:
            self._pass_time(scene, goal)
        self._call_up(scene)

    def join(self, scene: Scene, place: list[Fighter]) -> None:
        scene.set_time(order=(*scene.fight.time.order, *(fighter.id for fighter in place)))

    def give_initiative(self, scene: Scene, place: list[Fighter], roll: int) -> None:
        """A latecomer counts from the present second."""
        for fighter in place:
            fighter = scene.change(fighter, initiative=max(roll, 1) + scene.fight.time.now)
            if scene.fight.started:
                self.enters_count(scene, fighter)

    def set_initiative(self, scene: Scene, place: list[Fighter], initiative: int) -> None:
        now = scene.fight.time.now
        if initiative < max(now, 1):
            raise Refusal(f"Second {initiative} has passed: the count is at {max(now, 1)}.")
        for fighter in place:
            # "+7" on someone who is up is how long their action took, which Next can then repeat.
            took = initiative - now if is_up(scene.fight, fighter) and initiative > now else fighter.pace
            scene.change(fighter, initiative=initiative, pace=took)

    def move(self, scene: Scene, place: list[Fighter], before: Fighter | None) -> None:
        """The second just before the row dropped on, or the nearest to it that keeps the list in order."""
        super().move(scene, place, before)
        order = [each for each in scene.fight.in_order() if each.fighting or each.id == place[0].id]
        above = order[: next(index for index, each in enumerate(order) if each.id == place[0].id)]
        least = max([scene.fight.time.now, 1, *(each.initiative or 0 for each in above)])
        last = least + 1 if above else least
        second = max(before.initiative - 1, least) if before and before.initiative else last
        for fighter in place:
            scene.change(fighter, initiative=second)
        scene.say(f"Next second: {second}.")

    def tidy(self, scene: Scene) -> None:
        if now := scene.fight.time.now:
            for fighter in scene.fight.in_order():
                if fighter.initiative is not None and fighter.initiative < now and fighter.fighting:
                    fighter = scene.change(fighter, initiative=now)  # carried along
                if fighter.conditions:
                    self.follow_count(scene, fighter)
        fight = scene.fight
        if (order := _by_second(fight)) != fight.time.order:
            scene.set_time(order=order, active=tuple([each for each in fight.time.active if each in fight.fighters]))

    def _go_on(self, scene: Scene) -> None:
        """To whoever else acts in this second, or else to the next second in which anything happens."""
        fight = scene.fight
        if not _first_up(fight):
            coming = list(filter(None, (_soonest(fight), _next_timer(fight, partial(_worth_stopping, self, scene)))))
            goal = max(min(coming, default=0), fight.time.now + 1)
            if goal > fight.time.now + _LONGEST_JUMP and _anything_recurs(fight):
                goal = fight.time.now + _LONGEST_JUMP
            while scene.fight.time.now < goal:
                self._pass_time(scene, goal)
                if fight.spots and (soonest := _soonest(scene.fight)):
                    goal = min(goal, soonest)  # two who were on the move may have met
        self._call_up(scene)

    def _pass_time(self, scene: Scene, goal: int) -> None:
        """Towards the goal, as far as the next ending, and by one second while anyone is on a path."""
        going = [key for key, spot in scene.fight.spots.items() if spot.path]
        until = scene.fight.time.now + 1 if going else min(_next_timer(scene.fight) or goal, goal)
        seconds = until - scene.fight.time.now
        scene.set_time(now=until, active=())
        for fighter in scene.fight.in_order():
            if fighter.conditions:
                timers.harm_each_turn(scene, fighter, times=seconds)
                own_conditions.each_turn(scene, scene.now(fighter), since=until - seconds)
        if scene.fight.opening:
            scene.set(opening={})
        timers.tick(scene, "second", by=seconds)
        for key in going:
            if scene.fight.spots[key].path:
                self.keep_going(scene, scene.fight.fighters[key])
        self.tidy(scene)

    def _call_up(self, scene: Scene) -> None:
        fight = scene.fight
        first = _first_up(fight)
        place = [each for each in fight.place_of(first) if is_up(fight, each)] if first else []
        scene.set_time(active=tuple([fighter.id for fighter in place]))
        scene.title = f"{fight.title_of(place)} is up" if place else ""


def _soonest(fight: Fight) -> int | None:
    return min([each.initiative for each in fight.in_order() if each.initiative and each.fighting], default=None)


def _anything_recurs(fight: Fight) -> bool:
    borne = (each for who in fight.in_order() if who.status in ("fighting", "down") for each in who.conditions)
    return any(each.harm or ((own := fight.homebrew.condition(each.name)) and own.each_turn) for each in borne)


def _by_second(fight: Fight) -> tuple[str, ...]:
    """Ties keep their order, but for members of a group, who stay together. Those out of the count come last."""
    firsts: dict[tuple[str, int | None], int] = {}
    keys = []
    for index, fighter in enumerate(fight.in_order()):
        second = fighter.initiative
        first = firsts.setdefault((fighter.group, second), index) if fighter.group else index
        keys.append((inf if second is None else second, first, index, fighter.id))
    keys.sort()
    return tuple(map(_ID, keys))


def is_up(fight: Fight, fighter: Fighter) -> bool:
    """Their second has come and they have not used it. Being felled within it does not take it away."""
    return (
        fighter.initiative is not None and fighter.initiative <= fight.time.now and fight.at_opening(fighter).fighting
    )


def _first_up(fight: Fight) -> Fighter | None:
    return next(filter(partial(is_up, fight), fight.in_order()), None)


def _pass_over(clock: Seconds, scene: Scene, fighter: Fighter) -> None:
    now, pace = scene.fight.time.now, clock.usual_pace(scene.fight, fighter)
    if pace is None and fighter.side == "neutral":
        scene.change(fighter, initiative=None)  # an event happens once
        return
    clock.settled_at_the_table(scene, fighter)
    scene.change(fighter, initiative=now + max(pace or 1, 1))
    advice = "" if pace else "; on their turn, click their row and type their speed, like +10"
    scene.say(f"{fighter.name} is next at {now + max(pace or 1, 1)}{advice}.")


def _next_timer(fight: Fight, matters: Callable[[Fighter, str], bool] | None = None) -> int | None:
    lefts = [
        condition.timer.left
        for fighter in fight.in_order()
        for condition in fighter.conditions
        if condition.timer and (not matters or matters(fighter, condition.name))
    ]
    return fight.time.now + max(min(lefts), 1) if lefts else None


def _worth_stopping(clock: Seconds, scene: Scene, bearer: Fighter, name: str) -> bool:
    """Whether the GM would want the count to stop for this ending. A timer of their own may be for the dying."""
    rule = scene.game.condition(name)
    barred = (scene.game.condition(each.name).bars_actions for each in bearer.conditions if each.name != name)
    if rule.effect and (bearer.status == "down" or any(barred)):  # only the game's own conditions have an effect
        return rule.expired is not None or clock.rouses(bearer, name)
    return bearer.status in ("fighting", "down") and (rule.listed or rule.expired is not None)
