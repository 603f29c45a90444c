"""One fight played to its end by the game's tactics."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Literal, NoReturn

from tracker import rules
from tracker.dice import Dice, Faces, roll
from tracker.engine.commands import Act, Next
from tracker.engine.game import Game, GameScene
from tracker.engine.rolls.answers import Answer, Answers
from tracker.engine.rolls.questions import Question, Wait
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.tactics import Area, Plan
from tracker.engine.state.fight import Due, Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.steps.log import Entry, entry_for
from tracker.engine.steps.own_actions import find_action
from tracker.engine.steps.resolve import carry_out
from tracker.errors import Refusal
from tracker.forecast.aiming import Aim, Aiming, Orders
from tracker.forecast.choices import Choice
from tracker.forecast.crowd import Caught

Ending = Literal["party", "foes", "nobody", "stalemate"]

_MOST_ACTIONS = 6  # in one turn, however many of them are free
_MOST_DUE = 1000  # in a row
_NEAREST = 1.0

_NO_ANSWERS = Answers()
_NEXT, _ACT = Next(), Act(who=("",), action="")  # plans need none of the checks that a script does


@dataclass(frozen=True, slots=True)
class Run:
    number: int
    ending: Ending
    length: int  # in rounds or seconds, counting the present one
    downed: frozenset[str]  # at any time, the dead among them
    dead: frozenset[str]
    gaps: frozenset[Missing]  # what a sheet lacked, so that a step was skipped
    spared: frozenset[str]  # would be dead but for Fate


_USUAL = Orders()


class _Barred(Exception):
    """The rules object, and there is no GM to overrule them."""


class Unattended(GameScene):
    """A scene with nobody at the table."""

    attended, spends_luck = False, True
    dice_of: Callable[[str], Random]

    def object(self, reason: str) -> NoReturn:
        raise _Barred(reason)

    def throw(self, question: Question, dice: Dice, answer: Answer | None) -> Faces:
        question.source, share = "rolled", self.dice_of(question.owner).random
        return roll(dice, lambda sides: int(share() * sides) + 1)


def standing(fight: Fight) -> tuple[bool, bool]:
    """Whether any of the party and its allies still fight, and any of the foes."""
    sides = {each.side for each in fight.fighters.values() if each.status == "fighting"}
    return "party" in sides or "allies" in sides, "foes" in sides


class Playout:
    """Its dice depend on the seed and its number alone, so any process can play it, or play it again.

    Each fighter has dice of their own, so that two versions of a fight differ by less than two different runs would.
    """

    def __init__(self, game: Game, fight: Fight, seed: int, number: int, orders: Orders = _USUAL) -> None:
        self.fight = fight
        self._game, self._tactics, self._number = game, rules.manifest(game.id).tactics(), number
        self._dice_of = cache(lambda fighter: Random(f"{seed}/{number}/{fighter}"))
        self._aiming = Aiming(game, self._tactics, orders, self._dice_of)
        tables = set(self._tactics.critical_tables)
        self._looks_up_criticals = bool(tables) and tables <= {row.table for row in fight.homebrew.tables}
        self._downed: set[str] = set()
        self._spared: set[str] = set()
        self._gaps: set[Missing] = set()

        self._contested = all(standing(fight))

    def play(self) -> Run:
        self._take_stock()
        first = last = max(self.fight.time.now, 1)
        while self.fight.time.now < first + self._tactics.limit and self._goes_on():
            last = max(self.fight.time.now, 1)
            self._take_turns()
            if not (self._goes_on() and self.pass_on()):
                break
        party, foes = standing(self.fight)
        ending: Ending = "stalemate" if party and foes else "party" if party else "foes" if foes else "nobody"
        length = self._tactics.limit if ending == "stalemate" else last - first + 1
        dead = frozenset(key for key, each in self.fight.fighters.items() if each.status == "dead")
        downed, gaps, spared = frozenset(self._downed), frozenset(self._gaps), frozenset(self._spared)
        return Run(self._number, ending, length, downed, dead, gaps, spared)

    def _take_turns(self) -> None:
        """Settle what is due, and then let whoever is up act."""
        self._settle()
        for actor in self._game.clock.actors(self.fight):
            self._take_turn(actor.id)

    def pass_on(self) -> bool:
        return self._try(_NEXT)

    def _take_stock(self) -> None:
        """Some may be down, or past fighting, before the first step."""
        before, scene = self.fight, GameScene(self._game, self.fight, _NO_ANSWERS)
        for fighter in before.in_order():
            self._look_at(scene, fighter, fighter)
        self.fight = scene.fight
        if scene.story:
            self._keep(before, _NEXT, scene)

    def _goes_on(self) -> bool:
        """Blows in one second are simultaneous, so those struck in it must have had theirs before anyone has won."""
        return bool(self.fight.opening) or self._contested

    def _take_turn(self, actor: str) -> None:
        """They keep to one foe and one manner through a turn, unless they move or the foe falls."""
        self._aiming.note_turn(actor)
        untried = self._aiming.choices_of(actor)
        aim: Aim | None = None
        for _ in range(_MOST_ACTIONS):
            fight = self.fight
            who = fight.fighters[actor]
            if not (self._tactics.can_go_on(fight, who) and fight.at_opening(who).fighting):
                return
            if not aim or self._tactics.is_down(fight.fighters[aim.foe]):
                if not (foe := self._aiming.foe_of(fight, who)):
                    return
                aim = self._aiming.aim_of(fight, who, foe)
            if not (plan := self._do_first_allowed(who, aim, untried)):
                return
            if plan.advance:
                self._gain_ground(who, plan)
            self._aiming.note(self.fight, who, aim, plan)
            aim = None if plan.advance else aim
            self._settle()

    def _do_first_allowed(self, who: Fighter, aim: Aim, untried: Iterator[Choice]) -> Plan | None:
        for plan in self._aiming.plans(self.fight, who, aim, untried):
            if aim.caught and aim.manner.area and plan.options.get("weapon") == aim.manner.weapon:
                self._spread(who, plan, aim.manner.area, self.fight.fighters[aim.foe], aim.caught)
            if self._try(_ACT.replace(who=(who.id,), action=plan.action, options=plan.options)):
                return plan
        return None

    def _spread(self, who: Fighter, plan: Plan, area: Area, target: Fighter, caught: Caught) -> None:
        """List those caught, if this is the attack itself, and say how far each is from where it is aimed."""
        if any(each.name == area.input for each in find_action(self._game, self.fight, who, plan.action).inputs):
            plan.options[area.input] = tuple(caught)
            scene = GameScene(self._game, self.fight, _NO_ANSWERS)
            for key, far in caught.items():
                scene.change_pair(target, self.fight.fighters[key], distance=far, stale=False)
            self.fight = scene.fight

    def _gain_ground(self, who: Fighter, plan: Plan) -> None:
        """With no map, the sides face each other along a line."""

        scene = GameScene(self._game, self.fight, _NO_ANSWERS)
        for other in self.fight.fighters.values():
            if other.opposes(who) and (distance := self.fight.pair(who.id, other.id).distance):
                scene.change_pair(who, other, distance=max(distance - plan.advance, _NEAREST), stale=False)
        self.fight = scene.fight

    def _settle(self) -> None:
        for _ in range(_MOST_DUE):
            if not self.fight.due:
                return
            due = self.fight.due[0]  # as the window takes them
            act = _ACT.replace(who=(due.owner,), action=due.action, due=due.id)
            if not (self._still_matters(due) and self._try(act)):
                self.fight = self.fight.replace(due=self.fight.due[1:])

    def _still_matters(self, due: Due) -> bool:
        target = self.fight.fighters.get(str(due.values.get("target")))
        return self.fight.fighters[due.owner].status != "absent" and (target is None or target.fighting)

    def _scene(self) -> Unattended:
        scene = Unattended(self._game, self.fight, _NO_ANSWERS)
        scene.dice_of = self._dice_of
        return scene

    def _try(self, command: Act | Next) -> bool:
        before, scene = self.fight, self._scene()
        try:
            carry_out(scene, command)
        except (_Barred, Refusal):
            return False
        except Wait as wait:
            self._gaps.update(filter(None, [wait.question.missing]))
            return False
        # Nobody joins or leaves, so the two are in one order.
        killed = []
        for fighter, was in zip(scene.fight.fighters.values(), before.fighters.values(), strict=True):
            if fighter is not was:
                self._look_at(scene, fighter, was)
                if fighter.status == "dead" != was.status:
                    killed.append(fighter.id)
        self.fight = scene.fight
        self._keep(before, command, scene)
        for who in killed if self._tactics.cheats_death else ():
            if self._try(_ACT.replace(who=(who,), action=self._tactics.cheats_death)):
                self._spared.add(who)
        return True

    def _look_at(self, scene: GameScene, who: Fighter, was: Fighter) -> None:
        if self._tactics.is_finished(who) and who.fighting and not self._looks_up_criticals:
            who = scene.change(who, status="down")
            scene.say(f"{who.name} is too badly hurt to go on.")
        if self._tactics.is_down(who) and who.status not in ("fled", "surrendered"):
            self._downed.add(who.id)
        if who.status != was.status:
            self._contested = all(standing(scene.fight))

    def _keep(self, before: Fight, command: Act | Next, scene: GameScene) -> None:
        """Called after each step. Writing a log is dear, so only a replay does it."""


class Replay(Playout):
    def __init__(self, game: Game, fight: Fight, seed: int, number: int, orders: Orders = _USUAL) -> None:
        super().__init__(game, fight, seed, number, orders)
        self.log: list[Entry] = []

    def _keep(self, before: Fight, command: Act | Next, scene: GameScene) -> None:
        entry = entry_for(scene, before)
        # With no GM to look it up, such a step would only repeat the one that made it due.
        idle = isinstance(command, Act) and command.due is not None and not (entry.workings or entry.changes)
        self.log.append(entry.replace(routine=True) if idle else entry)
