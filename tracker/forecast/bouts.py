"""Short bouts between one fighter and one foe, by the real rules, on dice that are spread evenly."""

from bisect import bisect
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate, cycle

from tracker import rules
from tracker.dice import Dice, Faces, roll
from tracker.dice.distribution import hands
from tracker.dice.rolling import total_of
from tracker.engine.commands import Act, Next
from tracker.engine.game import Game, GameScene
from tracker.engine.rolls.answers import Answer, Answers
from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.tactics import Area, Manner
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.forecast.aiming import Aiming, Orders
from tracker.forecast.choices import Choice
from tracker.forecast.crowd import Caught
from tracker.forecast.odds import STRIDES
from tracker.forecast.playing import Playout, Unattended

_WORTH_OF_WOUNDS = 0.8  # losing all of one's health, beside being out of the fight
_MOST_HANDS = 300
_LONGEST_APPROACH = 4  # in bouts
_NEVER = 100_000  # seconds until a foe who does not reply is up
_NO_ANSWERS = Answers()


@lru_cache(maxsize=256)
def _from_low_to_high(dice: Dice) -> tuple[list[Faces], list[float]] | None:
    """Every way that they can fall, with the running chances."""
    if not (found := hands(dice, _MOST_HANDS)):
        return None
    found.sort(key=lambda hand: total_of(hand[0]))
    return [faces for faces, _ in found], list(accumulate(chance for _, chance in found))


class EvenDice:
    """Each kind of roll runs through its range evenly, so that a few bouts tell as much as many with random dice.

    All that share `strides` roll alike, and what is tried on them differs by its merits more than by luck.
    """

    def __init__(self, strides: dict[Hashable, float]) -> None:
        self._strides, self._rolled = strides, Counter[Hashable]()

    def throw(self, kind: Hashable, dice: Dice) -> Faces:
        if listed := _from_low_to_high(dice):
            return listed[0][min(bisect(listed[1], self._share(kind)), len(listed[0]) - 1)]
        numbers = iter(range(_NEVER))
        return roll(dice, lambda sides: int(self._share((kind, next(numbers))) * sides) + 1)

    def _share(self, kind: Hashable) -> float:
        if kind not in self._strides:
            lap, index = divmod(len(self._strides), len(STRIDES))
            self._strides[kind] = STRIDES[index] * (lap + 1) % 1
        self._rolled[kind] += 1
        return (0.5 + self._rolled[kind] * self._strides[kind]) % 1


class _Even(Unattended):
    spends_luck = False  # each bout would begin with all of it
    dice: EvenDice
    fighter: str

    def throw(self, question: Question, dice: Dice, answer: Answer | None) -> Faces:
        question.source = "rolled"
        return self.dice.throw((question.owner == self.fighter, question.purpose), dice)


@dataclass(frozen=True, slots=True)
class Tried:
    """What the fighter does in a bout."""

    manner: Manner
    choice: Choice | None = None  # used before the weapon
    replies: bool = False  # the foe fights back
    spares: bool = False  # no attack leaves a mark, so that each of the foe's replies tests a fresh defence
    then: tuple[Choice, ...] = ()  # used after `choice`, and before the weapon


@dataclass(slots=True)
class Score:
    """Totals over some bouts. Harm of 1 puts someone as hardy as the fighter out of the fight."""

    dealt: float = 0
    taken: float = 0  # less what was healed
    time: float = 0
    bouts: int = 0
    attacks: int = 0
    replies: int = 0  # the foe's attacks
    uses: int = 0  # of the choice
    gaps: set[Missing] = field(default_factory=set)

    @property
    def rate(self) -> float:
        """The ground gained in a round or second."""
        return (self.dealt - self.taken) / (self.time or 1)


@dataclass(frozen=True, slots=True)
class Ring:
    """One fighter, and the foes against whom they are tried. `fight` holds nobody else, but for those `beside` them."""

    game: Game
    fight: Fight
    who: str
    foes: Sequence[str]
    beside: dict[tuple[str, str], Caught]  # by a weapon's or spell's name and the foe, whom else it catches
    strides: dict[Hashable, float] = field(default_factory=dict)

    def caught_by(self, tried: Tried, foe: str) -> Caught:
        return self.beside.get((tried.choice.name if tried.choice else tried.manner.weapon, foe), {})


class _AtEachOther(Aiming):
    """The fighter and the foe aim only at each other, and the fighter's blasts always catch those `beside` the foe."""

    who: str
    foe: str
    beside: Caught

    def foe_of(self, fight: Fight, who: Fighter) -> Fighter | None:
        return fight.fighters[self.foe if who.id == self.who else self.who]

    def clear_shot(
        self, fight: Fight, who: Fighter, name: str, area: Area, foe: Fighter
    ) -> tuple[Fighter, Caught] | None:
        beside = self.beside if who.id == self.who else {}
        return foe, {key: far for key, far in beside.items() if fight.fighters[key].fighting}

    def caught(self, fight: Fight, who: Fighter, name: str, area: Area, target: Fighter) -> Caught:
        return {}


class _Bout(Playout):
    """Only the fighter acts, and the foe if they reply. Anyone else is there to be caught in a blast."""

    def __init__(self, ring: Ring, fight: Fight, foe: str, tried: Tried, dice: EvenDice, score: Score) -> None:
        super().__init__(ring.game, fight, 0, 0)
        self._who, self._foe, self._tried, self._dice, self._score = ring.who, foe, tried, dice, score
        preferred = (tried.choice, *tried.then) if tried.choice else tried.then
        orders = Orders({ring.who: preferred}, manners={ring.who: (tried.manner,)})
        self._aiming = aiming = _AtEachOther(ring.game, self._tactics, orders, self._dice_of)
        aiming.who, aiming.foe, aiming.beside = ring.who, foe, ring.caught_by(tried, foe)
        self._gaps = score.gaps
        self.first_attack: Fight | None = None  # the fight as it stood before it

    def fight_on(self, length: int, until_first_attack: bool = False) -> None:
        began, before = self.fight.time.now, self._losses()
        while self.fight.time.now < began + length:
            self._take_turns()
            if self._is_over() or (until_first_attack and self.first_attack) or not self.pass_on():
                break
        who, now, score = self.fight.fighters[self._who], self.fight.time.now, self._score
        # They are not free to start on another foe until their turn comes round again.
        free = min(now + 1, began + length) if self._game.clock.has_turns else max(who.initiative or now, now)
        dealt, taken = (after - was for after, was in zip(self._losses(), before, strict=True))
        score.dealt, score.taken, score.bouts = score.dealt + dealt, score.taken + taken, score.bouts + 1
        score.time += min(max(free - began, 1), 2 * length)

    def _is_over(self) -> bool:
        fight, choice = self.fight, self._tried.choice
        who, foe = fight.fighters[self._who], fight.fighters[self._foe]
        if choice and choice.aim == "patient" and not choice.plan(fight, who, foe):
            return True
        is_down = self._tactics.is_down
        return is_down(who) or is_down(foe) or not self._tactics.serves(fight, who, self._tried.manner)

    def _losses(self) -> tuple[float, float]:
        """The other side's, and the fighter's own. Each counts by their full health, so a rat is less than an ogre."""
        losses, unit = {}, self.fight.fighters[self._who].max_health or 1
        for key, each in self.fight.fighters.items():
            full = each.max_health or 1
            wounds = min(self._game.health.total(each), full) * _WORTH_OF_WOUNDS
            losses[key] = (full if self._tactics.is_down(each) else wounds) / unit
        own = losses.pop(self._who)
        return sum(losses.values()), own

    def _take_turn(self, actor: str) -> None:
        if actor != self._who and not (actor == self._foe and self._tried.replies):
            return
        if not self._tried.spares:
            super()._take_turn(actor)
            return
        # Were harm left to build up, a hard hitter would fell them with or without a defence, and it would seem idle.
        struck, lost = self.fight.fighters[self._foe if actor == self._who else self._who], self._losses()[1]
        super()._take_turn(actor)
        if actor == self._foe:
            self._score.taken += self._losses()[1] - lost
        self.fight = self.fight.replace(fighters=self.fight.fighters | {struck.id: struck})

    def _scene(self) -> Unattended:
        scene = _Even(self._game, self.fight, _NO_ANSWERS)
        scene.dice, scene.fighter = self._dice, self._who
        return scene

    def _keep(self, before: Fight, command: Act | Next, scene: GameScene) -> None:
        if not isinstance(command, Act) or command.due:
            return
        attacks = "target" in command.options and any(each.kind == "roll" for each in scene.questions)
        if command.who[0] != self._who:
            self._score.replies += 1 if attacks else 0
            return
        choice = self._tried.choice
        if choice and command.options.get("spell", command.action) == choice.name:
            self._score.uses += 1
        if attacks:
            self._score.attacks += 1
            self.first_attack = self.first_attack or before


class Series:
    """Bouts of one thing against each foe in turn. More can be played to tell it from a close rival."""

    def __init__(self, ring: Ring, tried: Tried, from_the_start: bool = False) -> None:
        self._from_the_start = from_the_start or tried.choice is not None  # with nothing drawn, and nobody closed in
        self.tried, self.score, self._ring, self._dice = tried, Score(), ring, EvenDice(ring.strides)
        self._length = rules.manifest(ring.game.id).tactics().trial_length
        self._foes = cycle(ring.foes)
        self._starts: dict[str, Fight] = {}
        self._approach = 0  # the time before their first attack on the first foe

    @property
    def worth(self) -> float:
        """The score's rate, less for the time that it takes to draw and to close, of which the foe saves them half."""
        return self.score.rate * 2 * self._length / (2 * self._length + self._approach / 2)

    def until(self, attacks: int) -> "Series":
        """Each foe is met equally often."""
        while self.score.attacks < attacks and self.score.bouts < attacks:
            before = self.score.attacks
            self.more(len(self._ring.foes))
            if self.score.attacks == before:
                break
        return self

    def more(self, bouts: int, longer: int = 1) -> "Series":
        for _ in range(bouts):
            foe = next(self._foes)
            if foe not in self._starts:
                self._starts[foe] = self._start(foe)
            bout = _Bout(self._ring, self._starts[foe], foe, self.tried, self._dice, self.score)
            bout.fight_on(longer * self._length)
        return self

    def _start(self, foe: str) -> Fight:
        """A weapon's bouts begin with it drawn and in reach, since a real fight pays for that once."""
        ring, who, tried = self._ring, self._ring.who, self.tried
        fight = _alone(ring.fight, [who, foe, *ring.caught_by(tried, foe)], [who, foe] if tried.replies else [who])
        opening = _Bout(ring, fight, foe, replace(tried, replies=False), EvenDice({}), Score())
        opening.pass_on()
        if self._from_the_start:
            return opening.fight
        began = opening.fight
        opening.fight_on(_LONGEST_APPROACH * self._length, until_first_attack=True)
        scene = GameScene(ring.game, opening.first_attack or began, _NO_ANSWERS)
        self._approach = self._approach or scene.fight.time.now - began.time.now
        if tried.manner.melee and opening.first_attack:
            scene.change_pair(fight.fighters[who], fight.fighters[foe], engaged=True, distance=None)
        return scene.fight


def _alone(fight: Fight, cast: Sequence[str], acting: Iterable[str]) -> Fight:
    """These fighters and no others, about to begin a new round or second in this order."""
    now = fight.time.now
    seconds = dict.fromkeys(cast, now + _NEVER) | {key: now + 1 + index for index, key in enumerate(acting)}
    return fight.replace(
        fighters={key: fight.fighters[key].replace(initiative=seconds[key]) for key in cast},
        pairs=tuple(each for each in fight.pairs if each.a in cast and each.b in cast),
        sightings=dict.fromkeys(cast, tuple(cast)),  # so that nobody tests for fear
        time=fight.time.replace(order=tuple(cast), acted=tuple(cast)),
    )
