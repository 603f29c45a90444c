"""Whom a fighter attacks in a forecast, with what, and which spell or action they try first."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile
from math import inf
from random import Random
from typing import NamedTuple

from tracker.engine.game import Game
from tracker.engine.ruleset.tactics import Area, Manner, Plan, Tactics
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.forecast.choices import Choice
from tracker.forecast.crowd import Caught, Crowd


@dataclass(frozen=True, slots=True)
class Orders:
    """How a fight is played, beyond the game's usual tactics."""

    preferred: Mapping[str, tuple[Choice, ...]] = field(default_factory=dict)  # by fighter, tried before their weapon
    focused: bool = False  # the party turns on the foe who is nearest to falling
    manners: Mapping[str, Sequence[Manner]] = field(default_factory=dict)  # best first; else in the sheet's order
    crowd: Crowd = field(default_factory=Crowd)


class Aim(NamedTuple):
    manner: Manner
    foe: str
    caught: Caught  # besides the foe


class Aiming:
    """Serves one run, since it remembers who has moved, who has shot and who has shown themselves."""

    def __init__(self, game: Game, tactics: Tactics, orders: Orders, dice_of: Callable[[str], Random]) -> None:
        self._game, self._tactics, self._orders, self._dice_of = game, tactics, orders, dice_of
        self._manners = dict(orders.manners)
        self._moved: set[str] = set()
        self._have_had_a_turn: set[str] = set()
        self._last_apart: dict[str, float] = {}  # how far off each fighter's foe was, when they last shot or moved

    def note_turn(self, who: str) -> None:
        self._have_had_a_turn.add(who)

    def note(self, fight: Fight, who: Fighter, aim: Aim, plan: Plan) -> None:
        """Call it when a plan has been carried out."""
        if plan.advance:
            self._moved.add(who.id)
        if plan.advance or (aim.manner.opens and plan.action == aim.manner.action):
            self._last_apart[who.id] = fight.pair(who.id, aim.foe).distance or 0

    # Whom

    def _is_known(self, who: Fighter) -> bool:
        """Nobody picks out a hidden fighter who has yet to act."""
        return not who.hidden or who.habit is not None or who.id in self._have_had_a_turn

    def foe_of(self, fight: Fight, who: Fighter) -> Fighter | None:
        """Someone in melee with them, else their last target, else one of the nearest. The helpless come last."""
        if self._orders.focused and who.side != "foes" and (weakest := self._weakest_foe(fight, who)):
            return weakest
        is_down = self._tactics.is_down
        last = fight.fighters.get(str(who.habit.values.get("target"))) if who.habit else None
        last = last if last and not is_down(last) and last.opposes(who) else None
        if last and self._tactics.are_in_melee(fight, who, last):
            return last
        foes = [each for each in self._tactics.in_melee_with(fight, who) if each.opposes(who) and not is_down(each)]
        if last and not foes:
            return last
        if len(foes) == 1:
            return foes[0]
        if not foes:
            foes = [
                each for each in fight.fighters.values() if each.opposes(who) and each.fighting and self._is_known(each)
            ]
            foes = [each for each in foes if not is_down(each)] or foes
        return self._one_of_the_nearest(fight, who, foes) if foes else None

    def _one_of_the_nearest(self, fight: Fight, who: Fighter, foes: list[Fighter]) -> Fighter:
        known = {p.b if p.a == who.id else p.a: p.distance for p in fight.pairs if who.id in (p.a, p.b)}
        nearest = min(known.get(each.id) or 0 for each in foes)
        return self._dice_of(who.id).choice([each for each in foes if (known.get(each.id) or 0) == nearest])

    def _weakest_foe(self, fight: Fight, who: Fighter) -> Fighter | None:
        """The foe with the least health left, among those in melee with them if there are any."""
        near = self._tactics.in_melee_with(fight, who) or filter(self._is_known, fight.in_order())
        foes = (each for each in near if each.opposes(who) and not self._tactics.is_down(each))
        return min(foes, key=lambda each: (each.health or 0, each.id), default=None)

    # With what

    def aim_of(self, fight: Fight, who: Fighter, foe: Fighter) -> Aim:
        """With the best manner that serves. If the foe is out of its reach, they may shoot with another first."""
        if who.id not in self._manners:
            self._manners[who.id] = self._tactics.manners(fight, who)
        manners = self._manners[who.id]
        best = self._first_to_serve(fight, who, foe, manners) or Aim(manners[-1], foe.id, {})
        if readier := self._tactics.readier(fight, who, foe, best.manner):
            best = self._first_to_serve(fight, who, foe, (each for each in manners if each.weapon == readier)) or best
        openings = [each for each in manners if each.opens and each is not best.manner]
        if not (openings and self._has_time_to_shoot(fight, who, foe, best.manner)):
            return best
        loaded = (each for each in openings if not self._game.suggestions.is_spent(fight, who, each.weapon))
        in_range = (each for each in loaded if not self._must_close(fight, who, foe, each))
        return self._first_to_serve(fight, who, foe, in_range) or best

    def _first_to_serve(self, fight: Fight, who: Fighter, foe: Fighter, manners: Iterable[Manner]) -> Aim | None:
        for manner in manners:
            if not self._tactics.serves(fight, who, manner):
                continue
            if not manner.area:
                return Aim(manner, foe.id, {})
            if clear := self.clear_shot(fight, who, manner.weapon, manner.area, foe):
                return Aim(manner, clear[0].id, clear[1])
        return None

    def _has_time_to_shoot(self, fight: Fight, who: Fighter, foe: Fighter, best: Manner) -> bool:
        """Once to begin with, and again for as long as the foe keeps coming. Two who both wait would never meet."""
        pair = fight.pair(who.id, foe.id)
        if pair.engaged or not pair.distance:
            return False
        waits = best.thrown or pair.distance < self._last_apart.get(who.id, inf)
        return waits and self._must_close(fight, who, foe, best)

    def _must_close(self, fight: Fight, who: Fighter, foe: Fighter, manner: Manner) -> bool:
        """Whether they would move up before attacking in this manner."""
        plans = self._tactics.plans(fight, who, foe, manner)
        return next((each.advance > 0 for each in plans if each.advance or "target" in each.options), False)

    def clear_shot(
        self, fight: Fight, who: Fighter, name: str, area: Area, foe: Fighter
    ) -> tuple[Fighter, Caught] | None:
        """This foe if only foes would be caught, else any other of whom that is true."""
        fighters, is_down = fight.fighters, self._tactics.is_down
        others = (each for each in fighters.values() if each.opposes(who) and each.id != foe.id and not is_down(each))
        for target in chain([foe], filter(self._is_known, others)):
            caught = self.caught(fight, who, name, area, target)
            foes = {key: far for key, far in caught.items() if fighters[key].opposes(who)}
            if area.picked or len(foes) == len(caught):
                return target, foes
        return None

    def caught(self, fight: Fight, who: Fighter, name: str, area: Area, target: Fighter) -> Caught:
        return self._orders.crowd.caught(self._tactics, fight, (who, name, area), target, self._moved)

    # What they try

    def choices_of(self, who: str) -> Iterator[Choice]:
        """For one turn, in which each is tried once, even if it is free."""
        return iter(self._orders.preferred.get(who, ()))

    def plans(self, fight: Fight, who: Fighter, aim: Aim, untried: Iterator[Choice]) -> Iterator[Plan]:
        """Best first: what they have begun, their spells and own actions, and then the game's usual tactics."""
        foe = fight.fighters[aim.foe]
        usual = self._tactics.plans(fight, who, foe, aim.manner)
        if who.spells and aim.manner.melee and self._tactics.hangs_back(fight, who, foe):
            usual = takewhile(lambda plan: not (plan.advance or "target" in plan.options), usual)
        if not self._orders.preferred.get(who.id):
            return usual
        chosen = (self._plan_of(fight, each, who, foe) for each in untried if aim.manner.weapon not in each.outdone_by)
        return chain(self._begun(fight, who, foe), filter(None, chosen), usual)

    def _plan_of(self, fight: Fight, choice: Choice, who: Fighter, foe: Fighter) -> Plan | None:
        area, caught = choice.area, Caught()
        if area and choice.aim == "foe":
            if not (clear := self.clear_shot(fight, who, choice.name, area, foe)):
                return None
            foe, caught = clear
        plan = choice.plan(fight, who, foe)
        if not (plan and area and (target := fight.fighters.get(str(plan.options.get("target"))))):
            return plan
        if choice.aim != "foe":
            near = self.caught(fight, who, choice.name, area, target)
            caught = {key: far for key, far in near.items() if not (area.picked and fight.fighters[key].opposes(who))}
        plan.options |= {area.input: (target.id, *caught) if area.input == "target" else tuple(caught)}
        plan.options.update(area.options)
        return plan

    def _begun(self, fight: Fight, who: Fighter, foe: Fighter) -> Iterator[Plan]:
        """What their turn would open on in the window: a casting under way, or a spell that waits to be thrown."""
        if who.habit and self._game.homebrew_support.under_way(who) == who.habit.action:
            aimed_at = fight.fighters.get(str(who.habit.values.get("target")))
            fallen = aimed_at is not None and aimed_at.opposes(who) and not aimed_at.fighting
            yield Plan(who.habit.action, who.habit.values | ({"target": foe.id} if fallen else {}))
        for mark in self._game.display.row(fight, who).marks:
            if mark.pressing and mark.shortcut:
                yield Plan(mark.shortcut.action, dict(mark.shortcut.values))
