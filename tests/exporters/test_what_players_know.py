"""The players are shown only what their characters know."""

import re

import pytest

from tests.exporters.fights import edit, report, story
from tests.exporters.test_secrets import SCENES, act
from tests.exporters.test_summary import CAST, blow
from tracker import rules
from tracker.cli.script import apply
from tracker.engine.commands import Add
from tracker.exporters.players.board import board
from tracker.storage.fights import fight_list

ADA, START = {"do": "add", "name": "Ada", "side": "party", "health": 9, "initiative": 9}, {"do": "start"}


@pytest.fixture
def fight(play):
    return lambda *lines: play(ADA, *lines, sample=False)


def add(name, **fields):
    return {"do": "add", "name": name, "initiative": 1, **fields}


def shown(file):
    return [place.name for place in board(file).places]


def named(file):
    return [each.name for each in report(file, True).fighters]


def test_foes_show_from_start(fight):
    file = fight(add("Orc"), add("Guard", side="allies"))
    assert shown(file) == named(file) == ["Ada"]
    apply(file, START)
    assert sorted(shown(file)) == ["Ada", "Guard", "Orc"]


def test_copies_are_numbered_by_those_seen_and_keep_their_numbers(fight):
    file = fight(add("Sniper", count=2, hidden=True), add("Sniper", count=2), START)
    assert sorted(shown(file)) == ["Ada", "Sniper 1", "Sniper 2"]
    apply(file, {"do": "harm", "who": "Sniper 3", "amount": 1})
    apply(file, {"do": "edit", "who": "Sniper 1", "field": "Hidden", "value": False})
    looks = {each.name: each.health for each in board(file).places[1:]}
    assert looks == {"Sniper 1": "hurt", "Sniper 2": "unhurt", "Sniper 3": "unhurt"}


def test_copies_from_anywhere_keep_the_alias(fight):
    from_library = Add(name="Barrow walker", count=2, pattern={"sheet": {}}, health_dice="2d6")
    file = fight(add("Barrow walker"), edit("Barrow walker", "alias", "Hooded figure"), from_library, START)
    assert set(shown(file)) == {"Ada", "Hooded figure 1", "Hooded figure 2", "Hooded figure 3"}


def test_a_duplicate_keeps_an_alias_given_after_start(fight, tmp_path):
    file = fight(add("Vask"), START, edit("Vask", "alias", "Beggar"))
    with fight_list.duplicate(file.path, tmp_path) as copy:
        assert (copy.fight.started, copy.fight.find("Vask")[0].alias) == (False, "Beggar")


def test_the_party_is_not_told_that_it_is_unaware(fight):
    file = fight(add("Assassin", hidden=True), START, {"do": "condition", "who": "Ada", "name": "Unaware"})
    assert board(file).places[0].conditions == () and "naware" not in " ".join(story(file))


def test_an_event_is_hidden_until_shown(fight):
    file = fight(add("Bomb", side="neutral"), add("Clerk", side="neutral", health=8), START)
    assert sorted(shown(file)) == ["Ada", "Clerk"]


@pytest.mark.parametrize("leaves", [{"do": "status", "status": "absent"}, {"do": "remove"}])
def test_someone_who_never_acted_or_was_acted_on_was_not_there(fight, leaves):
    hurt = {"do": "harm", "who": "Orc", "amount": 1}
    file = fight(add("Orc"), START, add("Troll"), hurt, leaves | {"who": ["Troll", "Orc"]})
    assert "Troll" not in " ".join([*story(file), *named(file)]) and "Orc" in " ".join(story(file))


def test_the_title_is_neutral_until_the_gm_gives_a_public_one(fight):
    file = fight(START)
    assert (report(file).title, report(file, True).title) == ("Test", "The fight")
    apply(file, {"do": "describe", "public_title": "At the docks"})
    assert report(file, True).title == "At the docks"


@pytest.fixture
def ambush(play):
    """Both rats are hidden."""
    return lambda *lines: play(*CAST[:2], edit(("Rat 1", "Rat 2"), "hidden", True), START, *lines, sample=False)


@pytest.mark.parametrize("game", SCENES)
def test_a_blow_from_hiding_is_told_with_no_name_and_no_weapon(play, game):
    stats, attack = SCENES[game][0], rules.game(game).actions[0].id
    cast = [ADA | {"health": 90, "stats": stats}, add("Ghoul", hidden=True, stats=stats), START]
    rolls = {"attack": [19], "defence": [2]} if game == "hackmaster" else {"attack": ["hit"]}
    file = play(*cast, game=game, sample=False)
    apply(file, act("Ghoul", attack, rolls | {"damage": [6]}, {"defence": "none"}, target="Ada"))
    lost = file.fight.find("Ada")[0].damage
    assert re.fullmatch(rf"Something unseen attacks Ada and hits( the [a-z ]+)? for {lost} damage\.", story(file)[1])
    assert board(file).last_event.startswith(story(file)[1])


@pytest.mark.parametrize("game", SCENES)
@pytest.mark.parametrize("damage", [2, 6])
def test_the_partys_blow_on_a_hidden_foe_is_told_but_not_what_it_did(play, game, damage):
    stats, attack = SCENES[game][0], rules.game(game).actions[0].id
    file = play(ADA | {"stats": stats}, add("Ghoul", hidden=True, stats=stats), START, game=game, sample=False)
    rolls = {"attack": [15], "defence": [8]} if game == "hackmaster" else {"attack": ["hit"]}
    undefended = {} if game == "hackmaster" else {"defence": "none"}
    apply(file, act("Ada", attack, rolls | {"damage": [damage]}, undefended, target="Ghoul"))
    apply(file, {"do": "status", "who": "Ghoul", "status": "dead"})
    apply(file, {"do": "end"})
    _, told, _ = story(file)
    assert re.fullmatch(r"Ada attacks something unseen( with an? [a-z ]+)? and hits\.", told)
    assert (named(file), report(file, True).party_tally) == (["Ada"], ("Ada landed 1 hit and took no harm.",))


def test_the_party_is_not_told_of_the_hidden_whom_its_blast_only_catches(play):
    stats = SCENES["gurps"][0]
    cast = [ADA | {"stats": stats}, add("Orc", stats=stats), add("Ghoul", hidden=True, stats=stats), START]
    file = play(*cast, game="gurps", sample=False)
    apply(file, act("Ada", "Explosion", None, {"yards": [1, 1]}, caught=["Orc", "Ghoul"], damage="6d cr ex"))
    assert file.fight.find("Ghoul")[0].damage > 0
    assert "unseen" not in " ".join(story(file))


def test_the_kind_of_attack_is_withheld_and_two_hidden_attackers_read_as_one(ambush):
    file = ambush(blow("Rat 1", "Ada", 8) | {"action": "All Out Attack"}, blow("Rat 2", "Ada", 8))
    assert story(file)[1:] == ["Something unseen attacks Ada and hits the left leg for 8 damage, twice."]


def test_the_party_knows_what_it_dodged_and_not_what_missed(ambush):
    dodged = blow("Rat 1", "Ada", 5) | {"choices": {"defence": "dodge"}, "dice": {"attack": [39], "defence": [1]}}
    missed = blow("Rat 2", "Ada") | {"dice": {"attack": [90]}}
    file = ambush({"do": "edit", "who": "Ada", "field": "Ag", "value": 60}, missed, dodged)
    assert story(file)[1:] == ["Something unseen attacks Ada, but Ada dodges."]


def test_the_summary_says_that_something_unseen_felled_them(ambush):
    file = ambush(blow("Rat 1", "Ada", 9), {"do": "status", "who": "Ada", "status": "dead"})
    assert report(file, True).table()[1][-1] == "dead in round 1, to something unseen"
    assert named(file) == ["Ada"]


def test_a_hidden_blow_on_anyone_else_has_no_cause(ambush):
    file = ambush(CAST[0] | {"name": "Guard", "side": "allies"}, blow("Rat 1", "Guard", 5))
    assert story(file)[-1] == "Guard is hit and is left hurt."


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("dark-heresy", "Shock roll"),
        ("dark-heresy", "Helpers"),
        ("dark-heresy", "Unstable"),
        ("dark-heresy", "No cover"),
        ("gurps", "Next try"),
        ("hackmaster", "Opening"),
    ],
)
def test_a_roll_still_due_or_a_count_is_not_shown_as_a_condition(play, game, name):
    given = ({"do": "condition", "who": "Ada", "name": each} for each in (name, "Prone"))
    file = play(ADA, add("Orc"), START, *given, game=game, sample=False)
    assert file.fight.find("Ada")[0].has(name)
    on_show = [text for place in board(file).places for text, _ in place.conditions]
    assert "Prone" in on_show and not any(text.startswith(name) for text in on_show)
