"""Seeded random fights in every game. SEEDS=200 plays more of them."""

import os
import random
from collections import Counter

import pytest

from tests.games import GAMES
from tests.random_play import random_command
from tracker import rules
from tracker.engine import commands
from tracker.engine.answers import Answers
from tracker.engine.resolve import Done, Waiting, resolve
from tracker.storage import samples
from tracker.storage.fight_file import FightFile

SEEDS = range(int(os.environ.get("SEEDS", "4")))
NEVER_ASK = (commands.Next, commands.Add, commands.Give, commands.Clear, commands.Edit, commands.Move, commands.Harm)


def play(game, fight, seed, steps):
    """Yields each command that was applied, with the fight before it and its outcome."""
    rng = random.Random(seed)
    for number in range(steps):
        command = random_command(rng, game, fight)
        outcome = resolve(game, fight, command, Answers(seed=seed * 10_000 + number))
        if isinstance(outcome, Waiting):
            assert outcome.on.kind == "number"
            assert not isinstance(command, NEVER_ASK), f"{command} stopped for {outcome.on.label}"
        elif isinstance(outcome, Done):
            keys = Counter(question.key for question in outcome.questions)
            assert not [key for key, count in keys.items() if count > 1], command
            assert resolve(game, fight, command, outcome.answers).fight == outcome.fight
            yield fight, command, outcome
            fight = outcome.fight


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", GAMES)
def test_every_state_survives_saving_and_undo_restores_the_one_before(tmp_path, game_id, seed):
    game, path = rules.game(game_id), tmp_path / "random.fight"
    states = [samples.sample_fight(game, seed)]
    with FightFile.create(path, states[0]) as file:
        for _, command, done in play(game, states[0], seed, 150):
            file.append(command, done)
            states.append(done.fight)
            with FightFile(path) as reopened:
                assert reopened.fight == done.fight
    with FightFile(path) as file:
        for state in reversed(states[:-1]):
            file.undo()
            assert file.fight == state
        for state in states[1:]:
            file.redo()
            assert file.fight == state


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", GAMES)
def test_every_state_can_be_drawn(game_id, seed):
    game = rules.game(game_id)
    shapes = set()
    for _, _, done in play(game, samples.sample_fight(game, seed), seed + 1000, 500):
        fight = game.fight_type.model_validate_json(done.fight.model_dump_json())
        assert sorted(each.id for each in fight.in_order()) == sorted(fight.fighters)
        game.tracks(fight)
        for fighter in fight.in_order():
            game.row(fight, fighter)
        shapes |= {tuple(map(type, game.sheet(fight, fighter))) for fighter in fight.in_order()[:2]}
    assert len(shapes) == 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", [game for game in GAMES if rules.game(game).clock.unit == "round"])
def test_nobody_gains_or_loses_a_turn(game_id, seed):
    """Whoever was able to act for a whole round had exactly one turn in it, and nobody had two."""
    game = rules.game(game_id)

    def able(fight):
        fighting = (fighter for fighter in fight.in_order() if fighter.fighting)
        return {each.id for each in fighting if not any(game.condition(c.name).skips_turn for c in each.conditions)}

    had, owed = Counter(), set()
    for before, command, done in play(game, samples.sample_fight(game, seed), seed, 600):
        fight = done.fight
        owed &= able(fight)
        if fight.time.now != before.time.now:
            assert owed <= had.keys()
            had, owed = Counter(), able(fight) & able(before)
        if isinstance(command, commands.Next):
            had.update(fight.time.active)
            assert max(had.values(), default=1) == 1
        else:
            assert (fight.time.now, fight.time.active) == (before.time.now, before.time.active)
