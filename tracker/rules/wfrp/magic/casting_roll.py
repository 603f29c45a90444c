"""The casting roll, and the mishaps and madness that it can bring."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

from tracker.dice import parse
from tracker.engine.abilities.situation import Situation
from tracker.engine.homebrew import own_effects
from tracker.engine.homebrew.support import Chart
from tracker.engine.rolls.forms import picks
from tracker.engine.rolls.questions import Roll
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset.actions import Action
from tracker.engine.state.words import plain
from tracker.rules.d100.dice import D10, D100
from tracker.rules.wfrp.character import names, profile, states
from tracker.rules.wfrp.character.sheet import (
    ActionContext,
    Fighter,
    Layer,
    Scene,
    stat_field,
)
from tracker.rules.wfrp.character.vocabulary import ABILITIES
from tracker.rules.wfrp.harm import insanity
from tracker.rules.wfrp.rolls import checks

MOST_DICE = 20
_ARMOURED_CASTING = 3
_ARMOUR: dict[Layer, int] = {"plate": -5, "mail": -3, "leather": -1}  # only the heaviest counts
_MISHAPS = {2: "Minor mishap", 3: "Major mishap", 4: "Catastrophic mishap"}
_DIVINE = "Divine mishap"
CHARTS = tuple(
    Chart(name, tuple((low, low + 9) for low in range(1, 100, 10))) for name in (*_MISHAPS.values(), _DIVINE)
)
_CALLED_MATCHES = {"none": [], "double": [2], "two pairs": [2, 2], "triple": [3], "quadruple": [4]}
_ALL_ONES = "all ones"
_MOST_WORKED_BACK = 5  # dice: Magic 4, and one for Dark Magic


def roll(
    scene: Scene, key: str, who: Fighter, name: str, number: int | None, boosts: list[Part], count: int | None = None
) -> bool:
    """The casting roll and all that it brings. With no `count`, a die for each point of Magic."""
    states.change_turn(scene, who, cast=scene.fight.started)
    count = count or min(max(scene.need(who, stat_field("Mag"), who.sheet.stats.get("Mag")), 1), MOST_DICE)
    adds = ABILITIES.adjusted("casting", Sum((*boosts, *_hindrances(scene, who))), Situation(scene.fight, who))
    dark = _uses(scene, who, "Dark Magic")
    count, formula = (count + 1, f"{count + 1}d10 without the lowest") if dark else (count, "")
    label = "Casting roll" if number is None else f"Casting, {number}+"
    rolled = scene.roll(key, who, label, parse(f"{count}d10"), adds=scene.tune(key, adds), formula=formula)
    lowest = min(die[0] for die in rolled.faces) if dark and rolled.faces else 0
    if lowest:
        rolled.question.value = plain(rolled.number - lowest)
    all_ones, matches = _ones_and_matches(scene, who, rolled, count, dark)
    if number is None:
        works = not all_ones and scene.confirm("works", who, "Reaches the casting number", True)
    else:
        works = not all_ones and rolled.number - lowest >= number
    needed = "All 1s" if all_ones else "" if number is None else f"Needs {number}"
    verdict = f"{needed}: {'cast' if works else 'fails'}." if needed else ""
    rolled.explain(f"{verdict} {'Dice match.' if matches and not all_ones else ''}".strip())
    scene.say(f"{who.name} {'casts' if works else 'fails to cast'} {name}.")
    if not works:
        scene.report("other", who, what="spell fails")

    _backlash(scene, who, all_ones, matches)
    return works


def _uses(scene: Scene, who: Fighter, talent: str) -> bool:
    """A caster may know other ways to cast, so the GM can say that this one is not used."""
    if not profile.has(scene.fight, who, talent):
        return False
    with scene.within(talent):
        return scene.confirm("talent", who, f"Casts by {talent}", True)


def _hindrances(scene: Scene, who: Fighter) -> list[Part]:
    parts = [Part(layer.title(), penalty) for layer, penalty in _ARMOUR.items() if layer in who.sheet.layers][:1]
    if who.sheet.holds("Shield"):
        parts.append(Part("Shield", -1))
    if parts and who.sheet.divine and profile.adds(scene.fight, who, "Armoured Casting"):
        parts.append(Part("Armoured Casting", min(-Sum(tuple(parts)).total, _ARMOURED_CASTING)))
    return parts


def _ones_and_matches(scene: Scene, who: Fighter, rolled: Roll, count: int, dark: bool) -> tuple[bool, list[int]]:
    """Whether every die showed 1, and the size of each set of matching dice."""
    untaught = _uses(scene, who, "Hedge Magic") or _uses(scene, who, "Witchcraft")
    if rolled.faces is not None:
        faces = Counter(die[0] for die in rolled.faces)
        all_ones = faces.keys() == {1}
        if untaught:
            faces[scene.roll("extra-die", who, "Extra die, for matches only", D10, purpose="casting").number] += 1
        return all_ones, [size for size in faces.values() if size > 1]
    thrown = count + 1 if untaught else count
    every = [*(name for name, sets in _CALLED_MATCHES.items() if sum(sets) <= thrown), _ALL_ONES]
    adds, fitting = rolled.question.adds, frozenset[str]()
    if adds and adds.known and count <= _MOST_WORKED_BACK:
        fitting = _matches_in(rolled.number - adds.total, count, dark, untaught)
    possible = [name for name in every if name in fitting] or every
    if len(possible) == 1:  # which can be overruled, since the player's sheet may add other things than ours
        said = scene.ruling("matches", who, "Matching dice", picks(*every), possible[0])

    else:
        offered = picks(*(possible if scene.can_wait else every))
        said = scene.choose("matches", who, "Matching dice", offered, possible[0], by_gm=True)
    if said == _ALL_ONES:
        return True, [count] if count > 1 else []
    return False, _CALLED_MATCHES[said]


@cache
def _matches_in(total: int, count: int, drops_lowest: bool, extra_die: bool) -> frozenset[str]:
    """What a player could call of dice that show this total. Nothing, if they cannot show it."""
    faces = range(1, 11)
    hands = (
        hand for hand in combinations_with_replacement(faces, count) if sum(hand[1:] if drops_lowest else hand) == total
    )
    extras = [(face,) for face in faces] if extra_die else [()]
    return frozenset(
        _ALL_ONES if max(hand) == 1 else _called((*hand, *extra)) for hand, extra in product(hands, extras)
    )


def _called(faces: tuple[int, ...]) -> str:
    """The worst of the calls that these faces hold."""
    sets = sorted((min(size, 4) for size in Counter(faces).values() if size > 1), reverse=True)
    return next(name for name, sizes in reversed(_CALLED_MATCHES.items()) if sets[: len(sizes)] == sizes)


def _backlash(scene: Scene, who: Fighter, all_ones: bool, matches: list[int]) -> None:
    if all_ones and not checks.plain(scene, "insanity", who, "WP").passed:
        insanity.gain(scene, who)
    mishaps = [_DIVINE] if who.sheet.divine and matches else [_MISHAPS[min(size, 4)] for size in matches]
    for mishap in mishaps:
        scene.say(f"{mishap}.")
        scene.fall_due(who, names.MISHAP, mishap)


def cannot_cast(who: Fighter) -> str | None:
    if who.sheet.stats.get("Mag") == 0:
        return f"{who.name} has no Magic"
    return f"{who.name} has already cast a spell this round" if who.sheet.turn.cast else None


def _mishap(scene: Scene, context: ActionContext) -> None:
    due = context.owed("mishap")
    rolled = scene.roll("mishap", context.actor, due.label, D100)
    scene.report("other", context.actor, what="mishap")
    scene.say(f"{context.actor.name}, {due.label.lower()}: {rolled.number} on its table.")
    if not own_effects.look_up(scene, context.actor, due.label, rolled.number):
        rolled.explain("Look this up in your rulebook.")


ACTIONS = (Action(names.MISHAP, "", "Roll on the table that your rulebook gives for it.", _mishap),)
