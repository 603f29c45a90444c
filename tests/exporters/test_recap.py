"""What the players are told, and what their screen shows."""

import re

import pytest

from tests.exporters.fights import edit, report, story
from tests.exporters.test_summary import CAST, blow
from tests.games import GAMES
from tests.rules.wfrp import setting as wfrp
from tracker import exporters, rules
from tracker.cli.script import apply
from tracker.engine.commands import SetHomebrew
from tracker.exporters.formats import chart
from tracker.exporters.players import weapon_words
from tracker.exporters.players.board import board
from tracker.model.export import pdf

NEXT = {"do": "next"}


@pytest.fixture
def fight(play):
    return lambda *lines: play(*CAST, *lines, sample=False)


def miss(who):
    return {"do": "act", "who": who, "action": "Standard Attack", "target": "Ada", "dice": {"attack": [90]}}


def test_it_reads_as_a_story_with_numbers_for_the_party_and_words_for_foes(fight):
    file = fight(
        blow("Ada", "Rat 1", 8),
        blow("Ada", "Rat 1", 4),
        blow("Rat 1", "Ada", 6),
        miss("Rat 1"),
        miss("Rat 2"),
        {"do": "condition", "who": "Rat 1", "name": "Prone"},
        {"do": "heal", "who": ["Ada", "Rat 1"], "amount": 2},
        {"do": "status", "who": ["Rat 1", "Rat 2"], "status": "fled"},
        {"do": "end"},
    )
    assert story(file) == [
        "The fight begins: Ada faces Rat 1 and Rat 2.",
        "Ada attacks Rat 1 with a melee weapon and hits the left leg, leaving them hurt.",  # 39 reversed is 93
        "Ada attacks Rat 1 and hits the left leg, leaving them badly hurt.",
        "Rat 1 attacks Ada and hits the left leg for 6 damage.",
        "Rat 1 and Rat 2 attack Ada and miss.",
        "Rat 1 is prone.",
        "Ada regains 2 points of health.",
        "Rat 1 looks better.",
        "Rat 1 and Rat 2 flee.",
        "The party wins.",
    ]
    assert report(file, True).party_tally == ("Ada landed 2 hits and took 6 damage.",)


def test_a_hit_from_hiding_has_no_name_until_they_show_themselves(play):
    lines = [blow("Rat 2", "Ada", 6), miss("Rat 2"), blow("Ada", "Rat 2", 5), edit("Rat 2", "hidden", False)]
    file = play(*CAST[:2], edit("Rat 2", "hidden", True), CAST[2], *lines, blow("Rat 2", "Ada", 5), sample=False)
    assert story(file) == [
        "The fight begins: Ada faces Rat 1.",
        "Something unseen attacks Ada and hits the left leg for 6 damage.",
        "Ada attacks something unseen with a melee weapon and hits.",
        "Rat 2 comes into view.",
        "Rat 2 attacks Ada and hits the left leg for 5 damage.",
    ]


def test_hiding_someone_later_takes_them_out_of_the_whole_story_and_the_verdict(fight):
    won = [{"do": "status", "who": "Rat 1", "status": "dead"}, {"do": "end"}]
    file = fight(blow("Rat 2", "Ada", 6), edit("Rat 2", "hidden", True), *won)
    assert story(file) == [
        "The fight begins: Ada faces Rat.",
        "Something unseen attacks Ada and hits the left leg for 6 damage.",
        "Rat dies.",
        "The party wins.",
    ]
    assert (file.fight.ended, report(file, True).ended) == ("The GM calls a halt", "The party wins")


def test_an_alias_covers_what_came_before_it_and_clearing_it_is_a_reveal(fight):
    lines = [miss("Rat 1"), edit("Rat 1", "alias", "Something"), blow("Rat 1", "Ada", 5)]
    assert "Rat 1" not in " ".join(story(fight(*lines)))
    assert story(fight(*lines, edit("Rat 1", "alias", None)))[-2:] == [
        "Something attacks Ada and hits the left leg for 5 damage.",
        "Something turns out to be Rat 1.",
    ]


def test_the_gms_own_names_are_told_only_with_leave(play):
    hex_ = SetHomebrew(add={"actions": [{"name": "Soul Leech", "dice": "1d4", "effect": "harm"}]})
    cast = {"do": "act", "who": "Rat 1", "action": "Soul Leech", "target": "Ada", "dice": {"damage": [3]}}
    cast_list = [{**each, "stats": ""} for each in CAST[:2]]
    doomed = {"do": "condition", "who": "Ada", "name": "Doomed"}
    file = play(*cast_list, CAST[2], hex_, cast, doomed, game="gurps", sample=False)
    assert story(file)[1:] == ["Rat 1 attacks Ada.", "Ada takes 3 damage."]
    assert story(file, own_words=True)[1:] == ["Rat 1 uses Soul Leech on Ada.", "Ada takes 3 damage.", "Ada is doomed."]
    assert [board(file, leave).places[0].conditions for leave in (False, True)] == [(), (("Doomed", "plain"),)]


def test_a_killing_blow_that_was_struck_out_never_happened(fight):
    file = fight(blow("Rat 1", "Ada", 6), {"do": "harm", "who": "Rat 1", "amount": 99})
    assert "Rat 1" in story(file)[-1] and len(story(file)) == 3
    apply(file, {"do": "strike", "back": 1})
    assert story(file)[1:] == ["Rat 1 attacks Ada and hits the left leg for 6 damage."]


def test_a_dodge_and_a_round_of_burning_are_told_for_what_they_are(fight):
    dodged = blow("Rat 1", "Ada", 5) | {"choices": {"defence": "dodge"}, "dice": {"attack": [39], "defence": [1]}}
    nimble = {"do": "edit", "who": "Ada", "field": "Ag", "value": 60}
    burning = {"do": "condition", "who": "Rat 1", "name": "Burning"}
    burns = {"do": "act", "who": "Rat 1", "action": "Burning", "totals": {"willpower": ["failure"], "damage": [7]}}
    file = fight(nimble, dodged, burning, NEXT, burns)
    assert story(file)[1] == "Rat 1 attacks Ada, but Ada dodges."
    assert "Rat 1 suffers from the flames and is left hurt." in story(file)


def test_plain_misses_in_a_row_share_a_sentence_and_aiming_is_not_told(fight):
    aim = {"do": "act", "who": "Rat 1", "action": "Aim"}
    file = fight(
        miss("Ada") | {"target": "Rat 1"}, aim, miss("Rat 1"), miss("Ada") | {"target": "Rat 2"}, miss("Rat 2")
    )
    assert story(file)[2:] == ["Rat 1, Ada and Rat 2 attack and miss."]


def test_the_summary_says_who_felled_whom_and_calls_no_corpse_hurt(fight):
    dead = {"do": "status", "who": "Rat 1", "status": "dead"}
    file = fight(blow("Ada", "Rat 1", 9), dead, {"do": "status", "who": "Rat 2", "status": "fled"}, {"do": "end"})
    assert report(file, True).table()[1:3] == [
        ["Ada", "party", "30/30", "standing", ""],
        ["Rat 1", "foes", "–", "dead", "dead in round 1, to Ada"],
    ]
    assert report(file, True).party_tally == ("Ada landed 1 hit, felled Rat 1 and took no harm.",)


def test_one_who_is_prone_at_the_end_is_not_called_standing(fight):
    file = fight({"do": "condition", "who": "Ada", "name": "Prone"}, {"do": "end"})
    assert [row[3] for row in report(file, True).table()[1:]] == ["Prone", "standing", "standing"]


@pytest.mark.parametrize("game", ["dark-heresy", "wfrp", "gurps", "hackmaster"])
def test_a_rest_after_the_end_is_told_apart_with_its_length_and_changes_no_figure(play, game):
    file = play({"do": "start"}, game=game)
    ada = next(each for each in file.fight.in_order() if each.side == "party")
    for line in ({"do": "harm", "who": ada.id, "amount": 2}, {"do": "end"}):
        apply(file, line)
    before = [report(file, players) for players in (False, True)]
    apply(file, {"do": "rest", "who": ada.id, "days": 14})
    assert file.fight.fighters[ada.id].damage < 2
    for then in before:
        now = report(file, then.players)
        assert (now.fighters, now.party_tally, now.moments) == (then.fighters, then.party_tally, then.moments)
        heading, events = list(now.sections())[-1]
        assert heading == "After the fight" and "14 days" in events[0].text


def test_a_wound_whose_line_is_left_out_is_still_counted(fight):
    file = fight({"do": "harm", "who": "Ada", "amount": 3}, {"do": "end"})
    apply(file, {"do": "describe", "left_out": [file.head - 1]})
    assert report(file, True).party_tally == ("Ada took 3 damage.",)


def test_a_grapple_is_told_as_it_takes_hold_and_as_it_ends_and_nobody_drops_their_teeth(fight):
    grab = {"do": "act", "who": "Rat 1", "action": "Grapple", "target": "Ada", "totals": {"attack": ["hit"]}}
    let_go = {"do": "act", "who": "Rat 1", "action": "Control Grapple", "options": {"to": "release"}}
    file = fight(edit("Rat 1", "sheet.weapons.0.name", "Bite"), grab | {"choices": {"defence": "none"}}, let_go)
    assert story(file)[1:3] == ["Rat 1 grabs at Ada.", "Ada is grappled."]
    assert story(file)[-1] == "Ada is no longer grappled."


def test_the_fragments_of_one_explosion_share_a_sentence(play):
    """Three cutting fragments of 2, 4 and 6 in the torso do half as much again."""
    ada = {"do": "add", "name": "Ada", "side": "party", "health": 100, "stats": "st50 dx10 iq10 ht10 dr0"}
    blast = {
        "do": "act",
        "who": "Ada",
        "action": "Explosion",
        "options": {"caught": ["Ada"], "damage": "1d cr ex [2d]"},
    }
    falls = {"choices": {"yards": [3]}, "totals": {"fragments": [7], "location": [10] * 3, "fragment": [2, 4, 6]}}
    file = play(ada, {"do": "start"}, blast | falls, game="gurps", sample=False)
    assert story(file)[1:] == ["There is an explosion.", "Ada takes 18 damage from flying fragments."]


@pytest.mark.parametrize("players", [False, True])
def test_the_chart_draws_a_wound_inside_its_own_second(play, players):
    ada = {"do": "add", "name": "Ada", "side": "party", "health": 20, "initiative": 4, "stats": "spd5 top30"}
    harm = {"do": "harm", "who": "Ada", "amount": 5}
    file = play(ada, {"do": "start"}, harm, NEXT, harm, game="hackmaster", sample=False)
    [(svg, _)] = chart.pictures(report(file, players))
    opens = {second: int(x) - 3 for x, second in re.findall(r'<text x="(\d+)" y="12"[^>]*>(\d+)<', svg)}
    first, second = map(int, re.findall(r"H(\d+)V", re.findall(r'<path d="([^"]*)" fill="none"', svg)[0]))
    assert opens["4"] < first < opens["9"] < second


def test_a_nameless_attack_names_no_weapon_and_nobody_is_named_as_their_own_patient(play):
    cast = [
        {"do": "add", "stats": "hp20 dr0 atk0 def0 spd5 top30 2d8p", "initiative": 1} | each
        for each in ({"name": "Ada", "side": "party"}, {"name": "Orc"})
    ]
    swing = {"do": "act", "who": "Ada", "action": "Attack", "target": "Orc", "dice": {"attack": [5], "defence": [15]}}
    aid = {"do": "act", "who": "Ada", "action": "First Aid", "target": "Ada"}
    skills = [edit("Ada", "sheet.weapons.0.name", "Attack"), edit("Ada", "sheet.first_aid", 30)]
    file = play(*cast, *skills, {"do": "start"}, swing, aid, game="hackmaster", sample=False)
    assert story(file)[1:] == ["Ada attacks Orc and misses.", "Ada gives first aid to themselves."]


def test_a_public_note_is_told_a_private_one_is_not_and_a_line_can_be_left_out(fight):
    notes = [{"do": "note", "text": "The bridge burns.", "public": True}, {"do": "note", "text": "It was Bo."}]
    file = fight(*notes, blow("Rat 1", "Ada", 6))
    assert story(file)[1:] == ["The bridge burns.", "Rat 1 attacks Ada and hits the left leg for 6 damage."]
    assert board(file).last_event == story(file)[-1]
    apply(file, {"do": "describe", "left_out": [file.head]})
    assert story(file)[1:] == ["The bridge burns."] == [board(file).last_event]


@pytest.mark.parametrize("suffix", [".md", ".html", ".csv", ".json"])
def test_several_fights_export_as_one_evening(fight, tmp_path, suffix):
    files = [fight({"do": "describe", "public_title": title}, miss("Rat 1")) for title in ("The gate", "The keep")]
    exporters.export(files, path := tmp_path / f"evening{suffix}", True, pdf.draw)
    text = path.read_text("utf-8-sig")
    assert text.count("Rat 1 attacks Ada and misses.") == 2 and text.rindex("The gate") < text.rindex("The keep")


def test_the_screen_shows_the_partys_own_states_and_not_a_foes(play):
    file = play({"do": "start"}, game="gurps")
    for _ in range(len(file.fight.fighters)):
        actor = file.fight.active()[0]
        foe = next(each for each in file.fight.in_order() if each.opposes(actor) and not each.hidden)
        apply(file, {"do": "act", "who": actor.id, "action": "Evaluate", "target": foe.id})
        if file.fight.active()[0].id == actor.id:
            apply(file, NEXT)
    shown = {each.name: (each.side, " ".join(text for text, _ in each.conditions)) for each in board(file).places}
    assert "Evaluat" in shown["Tobias Wren"][1]
    assert not any("Evaluat" in states for side, states in shown.values() if side == "foes")


@pytest.mark.parametrize("game_id", GAMES)
def test_the_wording_names_only_what_the_game_has_and_every_action_with_a_button(game_id):
    game, recap = rules.game(game_id), rules.manifest(game_id).recap
    worded = {*recap.blows, *recap.deeds, *recap.untold}
    assert {each.id for each in game.actions if each.group} <= worded
    assert {*recap.deeds, *recap.untold} <= {each.id for each in game.actions}
    assert {*recap.felt} <= {*recap.defences, *recap.events}
    assert {*recap.states, *recap.things, *recap.routine, *recap.fleeting, *recap.plain_to_see} <= {
        each.id for each in game.conditions
    }


def test_the_board_has_the_order_who_is_up_and_next_and_foes_in_words(fight):
    stunned = {"do": "condition", "who": ["Ada", "Rat 1"], "name": "Stunned", "rounds": 3, "of": "Rat 2"}
    shown = board(fight({"do": "harm", "who": ["Ada", "Rat 1"], "amount": 16}, stunned))
    assert (shown.clock, shown.up, shown.next) == ("Round 1", "Ada", "Rat 1")
    assert [(each.name, each.health, [text for text, _ in each.conditions]) for each in shown.places] == [
        ("Ada", "14/30", ["Stunned · 3 rounds"]),
        ("Rat 1", "gravely hurt", ["Stunned"]),
        ("Rat 2", "unhurt", []),
    ]


@pytest.mark.parametrize(("game", "initiatives"), [("dark-heresy", (9, 6, 3)), ("hackmaster", (1, 3, 6))])
def test_the_board_does_not_move_for_a_hidden_fighters_turn(play, game, initiatives):
    cast = [{"name": "Ada", "side": "party"}, {"name": "Ghost", "hidden": True}, {"name": "Rat"}]
    lines = [{"do": "add", "initiative": number} | each for each, number in zip(cast, initiatives, strict=True)]
    lines += [{"do": "start"}, *([{"do": "initiative", "who": "Ada", "value": 20}] if game == "hackmaster" else [])]
    before, during = (play(*lines, *more, game=game, sample=False) for more in ([], [NEXT]))
    assert during.fight.active()[0].name == "Ghost"
    assert board(during) == board(before)
    assert (board(during).up, board(during).next) == ("Ada", "Rat")


def test_the_boards_timers_stand_still_for_a_hidden_fighters_second(play):
    lines = [{"do": "add", "name": "Ada", "side": "party", "initiative": 1}]
    lines += [{"do": "add", "name": "Ghost", "hidden": True, "initiative": 3}, {"do": "start"}]
    lines += [{"do": "initiative", "who": "Ada", "value": 20}]
    lines += [{"do": "condition", "who": "Ada", "name": "Spell fatigue", "seconds": 8}]
    during = play(*lines, NEXT, game="hackmaster", sample=False)
    assert during.fight.time.now == 3
    assert [text for text, _ in board(during).places[0].conditions] == ["Spell fatigue · 8 s"]


def test_a_group_is_one_place_named_from_its_aliases_and_the_absent_are_not_shown(fight):
    wolves = {"do": "add", "name": "Werewolf", "count": 3, "group": True, "health": 8, "initiative": 1}
    absent = {"do": "status", "who": "Rat 2", "status": "absent"}
    file = fight(wolves, edit("Werewolf", "alias", "Dog"), {"do": "harm", "who": "Werewolf 1", "amount": 1}, absent)
    assert [(each.name, each.health) for each in board(file).places[1:]] == [
        ("Rat", "unhurt"),
        ("Dog × 3", "2 unhurt, 1 hurt"),
    ]


@pytest.mark.parametrize(("name", "told"), [("Hand Weapon (Sword)", "a hand weapon"), ("Old Bess", "an Old Bess")])
def test_only_a_weapons_proper_name_keeps_its_capitals(name, told):
    assert weapon_words.own_name(name) == told


def wfrp_story(play, *steps):
    """What is told of Ada's steps, with Ada the wizard in the view of Bo's rifle."""
    file = play(
        {"do": "add", "name": "Ada", "side": "party", "initiative": 40, "health": 1, "own_sheet": False},
        {"do": "add", "name": "Bo", "initiative": 30, "health": 12},
        edit("Ada", "sheet", wfrp.sheet(**wfrp.WIZARD, minor=True)),
        edit("Ada", "spells", wfrp.SPELLS),
        edit("Bo", "sheet", wfrp.sheet(**wfrp.GUN)),
        {"do": "start"},
        {"do": "act", "who": "Bo", "action": "Change Facing", "options": {"sees": ["Ada"]}},
        *({"do": "act", "who": "Ada", **step} for step in steps),
        game="wfrp",
        sample=False,
    )
    return story(file)[1:]


def test_a_magic_missile_is_told_once_and_any_other_spell_too(play):
    dart = {
        "action": "Cast",
        "options": {"spell": "Dart"},
        "dice": {"casting": [6, 7], "damage": [2], "location": [60]},
    }
    assert wfrp_story(play, dart) == ["Ada hurls a spell at Bo and hits the body, leaving them hurt."]
    ward = {"action": "Cast", "options": {"spell": "Ward"}, "dice": {"casting": [6, 7]}}
    assert wfrp_story(play, ward) == ["Ada works a spell."]


def test_a_mishap_is_told_after_the_spell_that_caused_it(play):
    dart = {
        "action": "Cast",
        "options": {"spell": "Dart"},
        "dice": {"casting": [6, 6], "damage": [2], "location": [60]},
    }
    assert wfrp_story(play, dart, {"action": "Mishap", "dice": {"mishap": [37]}}) == [
        "Ada hurls a spell at Bo and hits the body, leaving them hurt.",
        "The magic twists out of Ada’s control.",
    ]


@pytest.mark.parametrize(("action", "begun"), [("Run", "run"), ("Charge", "charge Bo")])
def test_someone_who_is_shot_down_first_only_starts_their_action(play, action, begun):
    shot = {"choices": {"intercept": ["yes"]}, "dice": {"attack": [6], "damage": [9], "critical": [1]}}
    told = wfrp_story(play, {"action": action, **shot})
    assert (told[0], told[-1]) == (f"Ada starts to {begun}.", "Ada dies.")


def test_someone_whom_the_shot_misses_runs(play):
    missed = {"action": "Run", "choices": {"intercept": ["yes"]}, "dice": {"attack": [90]}}
    assert wfrp_story(play, missed)[0] == "Ada runs."


@pytest.mark.parametrize(
    ("roll", "told"), [(1, "Ada shakes off the poison."), (100, "Ada takes 6 damage from the poison.")]
)
def test_poison_is_not_said_to_have_passed_before_its_test(fight, roll, told):
    test = {
        "do": "act",
        "who": "Ada",
        "action": "Toxic",
        "dice": {"toxic": [roll], **({"damage": [6]} if roll > 1 else {})},
    }
    file = fight({"do": "condition", "who": "Ada", "name": "Toxic"}, NEXT, test)
    assert story(file)[1:] == ["Ada is poisoned.", told]


def test_the_tally_counts_every_hit_that_the_story_tells(fight):
    soaked = [edit("Rat 2", "sheet.armour", {"all": 9}), blow("Ada", "Rat 2", 4)]
    file = fight(blow("Ada", "Rat 1", 8), *soaked, {"do": "end"})
    assert report(file, True).party_tally == ("Ada landed 2 hits (1 harmless) and took no harm.",)
    assert sum(" and hits " in line for line in story(file)) == 2


@pytest.mark.parametrize(
    ("name", "told"),
    [("Fangs", "fangs"), ("Talons", "talons"), ("Jaws", "jaws"), ("Hooves", "hooves"), ("Bite", "teeth")],
)
def test_a_natural_weapon_keeps_its_own_word(name, told):
    assert weapon_words.common_word(f"{name} of the Traitor") == weapon_words.own_name(name) == told


@pytest.mark.parametrize("effect", ["hit", "harm"])
def test_a_touch_spell_is_in_the_tally_whether_or_not_armour_counts(play, effect):
    touch = {"name": "Wither", "level": 14, "cost": "1", "time": "1 sec", "kind": "Melee"}
    stats = "st10 dx12 iq10 ht12 dr0"
    file = play(
        {"do": "add", "name": "Ada", "side": "party", "stats": f"{stats} speed7"},
        {"do": "add", "name": "Bo", "stats": stats},
        edit("Ada", "spells", [touch]),
        SetHomebrew(add={"spells": [{"name": "Wither", "dice": "1d6", "effect": effect}]}),
        {"do": "start"},
        {"do": "act", "who": "Ada", "action": "Cast", "options": {"spell": "Wither"}, "totals": {"casting": [9]}},
        NEXT,
        NEXT,
        {"do": "act", "who": "Ada", "action": "Spell Attack", "target": "Bo", "choices": {"defence": "none"}}
        | {"totals": {"attack": [9], "damage": [2]}},
        {"do": "end"},
        game="gurps",
        sample=False,
    )
    assert report(file, players=True).party_tally == ("Ada landed 1 hit and took no harm.",)
