"""A placed fight gives the same results as an unplaced one with the same facts typed in. SEEDS=50 plays more."""

import os
import random
from itertools import combinations
from math import hypot

import pytest

from tests.games import GAMES
from tests.ground_play import ground_command
from tests.invariants import Watch
from tests.random_play import random_command
from tracker import rules
from tracker.engine import commands
from tracker.engine.rolls.answers import Answer, Answers
from tracker.engine.ruleset.actions import prepare
from tracker.engine.ruleset.cover import FAMILY
from tracker.engine.steps.resolve import Done, resolve
from tracker.storage.fights import samples

SEEDS = range(int(os.environ.get("SEEDS", "2")))
STEPS = 400


def played(game, seed):
    """Each applied step of a random fight on the ground, with the fight before it."""
    rng, fight = random.Random(seed), samples.sample_fight(game, seed)
    opening = [commands.Next(), commands.LayOut(distance=6.0 * game.ground.scale.cell)]
    for number in range(STEPS):
        command = (
            opening.pop() if opening else (ground_command if rng.random() < 0.3 else random_command)(rng, game, fight)
        )
        if isinstance(done := resolve(game, fight, command, Answers(seed=number)), Done):
            yield fight, command, done
            fight = done.fight


def typed_pairs(fight):
    """Every distance worked out here, apart from the program, unless the GM's own word on it stands."""
    pairs = {(each.a, each.b): each for each in fight.pairs}
    for a, b in combinations(sorted(fight.spots), 2):
        said, one, other = fight.said_pair(a, b), fight.spots[a], fight.spots[b]
        if said.stale or (said.distance is None and not said.band):
            far = round(hypot(one.at[0] - other.at[0], one.at[1] - other.at[1]), 1)
            pairs[a, b] = said.replace(distance=far, band="", stale=one.stale or other.stale)
    return tuple(pairs.values())


def is_a_shot(context, action):
    """Of the kind that the ground's cover counts against."""
    held = next((each for each in context.actor.sheet.weapons if each.name == context.values.get("weapon")), None)
    ranged = any(each.shown for each in context.inputs if each.name in ("distance", "caught")) and action != "Charge"
    return ranged and "Blast" not in getattr(held, "qualities", ())


def can_be_typed(fight, command, done):
    """A Step exists only on the ground, a counter has no box for the rear, and joining a melee is a step of its own."""
    if not isinstance(command, commands.Act) or len(command.who) > 1 or command.action == "Step":
        return False
    counter = fight.game == "hackmaster" and command.due and any(each.purpose == "defence" for each in done.questions)
    return not counter and "Melee ends" not in done.entry.text


def typed_in(game, fight, command, done):
    """The fight with no ground, and the action with whatever the ground gave it spelt out."""
    actor = fight.fighters[command.who[0]]
    due = next((each for each in fight.due if each.id == command.due), None)
    context = prepare(game.action(command.action), fight, actor, command.options, due, path=command.path)
    values = context.values
    from_the_ground = (*game.ground.measured_inputs, "target", "weapon", "foe", "way", "yards")
    facts = {name: values[name] for name in values if name in from_the_ground}
    target = fight.spots.get(values.get("target"))
    if "distance" in values and (command.path or command.action == "Charge" or (target and target.path)):
        facts["distance"] = values["distance"]  # along a path, and so no distance between the two
    cover = game.ground.cover if is_a_shot(context, command.action) else None
    there = context.there
    fighters = {key: cover.seen_from(there, actor.id, each) if cover else each for key, each in fight.fighters.items()}
    plain = fight.replace(ground=None, spots={}, pairs=typed_pairs(fight), fighters=fighters)
    far = {each.key: Answer(said=each.value) for each in done.questions if each.kind == "distance"}
    return plain, command.replace(options=facts | command.options, path=()), done.answers.replace(given=far)


def results(game, done):
    rolls = [(each.key, each.sum and each.sum.total, each.value) for each in done.questions if each.kind == "roll"]
    states = [
        (
            each.name,
            game.health.total(each),
            each.status,
            [c.name for c in each.conditions if is_no_matter_of_place(game, c)],
        )
        for each in done.fight.in_order()
    ]
    return rolls, states


def is_no_matter_of_place(game, condition):
    return game.condition(condition.name).family != FAMILY and condition.name != game.ground.difficult


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_the_ground_only_supplies_what_could_have_been_typed(game, seed):
    game, compared = rules.game(game), 0
    for fight, command, done in played(game, seed):
        if can_be_typed(fight, command, done):
            twin = resolve(game, *typed_in(game, fight, command, done))
            assert isinstance(twin, Done), (command, twin)
            assert results(game, twin) == results(game, done), command
            compared += bool(results(game, done)[0])
    assert compared > 15


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_every_step_on_the_ground_keeps_the_invariants(game, seed):
    game, moves = rules.game(game), 0
    watch = Watch(game)
    for fight, command, done in played(game, seed):
        watch.step(fight, command, done)
        moves += isinstance(command, commands.Act) and bool(command.path)
    assert moves > 10
