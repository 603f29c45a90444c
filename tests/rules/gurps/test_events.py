import pytest

from tests.replays import recording
from tests.rules.gurps.setting import attack, duel, wound
from tracker import rules
from tracker.engine.commands import load_command
from tracker.engine.rolls.answers import Answers
from tracker.engine.steps.resolve import Done, resolve
from tracker.exporters.players import weapon_words
from tracker.rules.gurps.recap import RECAP

WORDING = {"attack": RECAP.blows, "defence": RECAP.defences, "harm": RECAP.causes, "other": RECAP.events}


def told(step):
    return [(each.kind, each.what) for each in step.done.entry.events]


def test_a_hit_is_reported_before_what_follows_from_it():
    step = wound(duel(), 6, rolls={"knockdown": 13})
    assert told(step) == [("attack", ""), ("hit", ""), ("other", "drops weapon")]
    hit = step.done.entry.events[1]
    assert (hit.weapon, hit.where, hit.amount) == ("Sword", "torso", 9)


def test_a_parry():
    assert told(attack(duel(), 10, defence=8, choices={"defence": "parry"})) == [("attack", ""), ("defence", "parry")]


@pytest.mark.parametrize("weapon", ["Sword", "Punch"])
def test_every_critical_miss_has_wording(weapon):
    for roll in range(3, 19):
        events = told(attack(duel(), 18, weapon=weapon, rolls={"critical": roll}))
        assert events[1:3] == [("miss", ""), ("other", "fumble")]
        assert all(what in WORDING[kind] for kind, what in events if what)


@pytest.mark.parametrize("preset", recording.PRESETS)
def test_all_that_the_replays_report_has_wording(preset):
    game, events = rules.game("gurps"), []
    fight = recording.opening(game, preset)
    for line in recording.read(recording.FOLDER / f"gurps-{preset}.jsonl"):
        done = resolve(game, fight, load_command(line["command"]), Answers.validated(line["answers"]))
        if isinstance(done, Done):
            fight = done.fight
            events += done.entry.events
    assert events
    assert [each for each in events if each.what and each.what not in WORDING[each.kind]] == []


@pytest.mark.parametrize("name", ["Short Bow", "Long Knife", "Light Thrusting Broadsword"])
def test_a_character_files_capitals_make_no_proper_name_of_a_weapon(name):
    assert weapon_words.own_name(name) == f"a {name.lower()}"
