"""The Ctrl+K line does whatever the pointer can."""

import pytest

from tests.rules.dark_heresy import setting as dark_heresy
from tracker.engine import commands
from tracker.ui.widgets.flow import Flow

ORC = "st12 dx12 iq10 ht12 hp40 dr1 skill14 sw+1 cut"


@pytest.fixture
def fight(gm):
    gm.new("gurps")
    for line in (f"Ada ally {ORC} speed7", f"2 orc {ORC}"):
        gm.say(line)
    gm.press("Esc", "N")
    return gm


def offered(gm, text):
    gm.press("Ctrl+K")
    gm.type(text)
    matches = gm.page.line.matches
    gm.press("Esc")
    return matches


def test_a_party_is_added_in_one_breath_and_n_starts_the_fight(gm):
    gm.new("gurps")
    gm.enter("Ada, bo,Cy Vance party")
    assert [(each.name, each.own_sheet) for each in gm.fight.in_order()] == [
        ("Ada", True),
        ("Bo", True),
        ("Cy Vance", True),
    ]
    gm.enter("n")
    assert (len(gm.order), gm.session.draft.waiting_on.label) == (3, "Basic Speed")


def test_before_the_fight_the_line_keeps_the_keyboard_after_a_name_but_not_after_a_command(gm):
    gm.new()
    gm.enter("Vask")
    assert gm.page.line.hasFocus()
    gm.enter("prone")
    assert (gm.order, gm.page.line.hasFocus()) == (["Vask"], False)


def test_armour_and_weapon_are_read_back_before_enter(fight):
    aside = offered(fight, "troll st13 dr4 skill11 sw+2 cr")[0].aside
    assert "Damage resistance 4" in aside
    assert "Skill 11 · 2d+1 cr" in aside  # GU-42: ST 13 swings for 2d-1


def test_a_typed_block_and_a_second_weapon_are_read_back(fight):
    aside = offered(fight, "troll dx12 bow 13 knife db2 block10")[0].aside
    assert "Block 12" in aside  # GU-35: the shield's DB adds to it
    assert "Knife" in aside


def test_a_numbered_name_is_not_offered_as_something_new(fight):
    assert [each.text for each in offered(fight, "orc 2")] == ["Select Orc 2", "Target: Orc 2"]


def test_words_change_the_draft(fight):
    """GU-48: the neck is at -5, and doubles a cut."""
    for words in ("target orc 2", "neck", "attack 9", "dodge", "dodge 15", "damage 4"):
        fight.say(words)
    assert "Needs 9" in fight.panel
    fight.finish_draft()
    assert (fight["Orc 2"].damage, "fails to dodge" in fight.log) == ((4 - 1) * 2, True)


def test_a_distance_is_typed_with_its_unit(gm):
    """GU-31: 20 yards is -6."""
    gm.new("gurps")
    for line in ("Ada ally speed7 skill14 2d pi", f"Orc {ORC}"):
        gm.say(line)
    gm.press("Esc", "N")
    gm.say("20 yd")
    assert ("Needs 8" in gm.panel, len(gm.order)) == (True, 2)


def test_an_old_step_is_corrected_and_struck_out_by_its_words(fight):
    for words in ("attack 9", "parry 15", "damage 5"):
        fight.say(words)
    fight.finish_draft()
    fight.press("N", "V", "N")
    fight.say("correct ada")
    fight.say("damage 3")
    fight.finish_draft()
    assert fight["Orc 1"].damage == 3
    fight.say("strike out ada")
    assert fight["Orc 1"].damage == 0
    assert offered(fight, "correct nobody")[0].run is None


def test_a_chip_on_the_selected_row_is_reached_by_its_words(fight):
    fight.press("W", "N")
    fight.say("ada")
    fight.say("wait")
    assert (fight.page.panel.title.full_text, fight.session.draft.action.id) == ("Ada", "Attack")


def test_what_is_due_is_waived_by_key(fight):
    fight.click_row("Orc 2", "health")
    fight.enter("-21")
    assert fight.fight.due
    fight.press("Shift+W")
    assert not fight.fight.due


def test_numbers_after_a_players_name_go_on_their_sheet(gm):
    gm.new("hackmaster")
    gm.say("Ana, Ana Bell party")
    gm.say("Ogre")
    gm.say("ana bell hp32 dr3 medium shield")
    assert (gm["Ana Bell"].max_health, gm["Ana Bell"].sheet.dr, gm["Ana"].max_health) == (32, 3, None)
    gm.click_row("Ana")
    gm.say("con14")
    assert (gm["Ana"].sheet.con, len(gm.order)) == (14, 3)
    assert [each.text for each in offered(gm, "ogre hp60")] == ["Ogre 2 joins the fight.", "Ogre: hp60"]


def test_a_meaning_that_wraps_is_shown_whole(fight):
    fight.press("Ctrl+K")
    fight.page.line.setText(f"2 wolf hidden group {ORC} will11 per12 speed6")
    flow = next(each for each in fight.window.findChildren(Flow) if "Wolf" in each.text)
    assert flow.height() > 30
    assert flow.visibleRegion().boundingRect().height() == flow.height()


@pytest.mark.parametrize(
    ("typed", "why"),
    [("2000 thug", "The count can be at most 500."), ("x" * 201, "The name can have at most 200 characters.")],
    ids=["count", "name"],
)
def test_going_past_a_limit_is_refused_once_in_a_plain_sentence(fight, typed, why):
    assert [(each.text, each.run) for each in offered(fight, typed)] == [(why, None)]


def test_the_first_word_of_a_library_entry_comes_before_a_blank_fighter(gm):
    gm.new("hackmaster")
    assert "from the library" not in offered(gm, "2 ditch hp9")[0].aside
    assert "from the library" not in offered(gm, "Ditch party")[0].aside
    gm.say("2 ditch")
    assert gm.order == ["Ditch robber 1", "Ditch robber 2"]


def test_a_weapon_that_the_draft_cannot_take_drafts_its_own_attack(gm):
    gm.stage(dark_heresy.duel())
    flamer = {"name": "Flamer", "kind": "basic", "damage": "1d10+4", "range": 20}
    gm.session.do(commands.Edit(who=("Ada",), path="sheet.weapons.+", label="Weapons", value=flamer))
    gm.say("swift attack")
    gm.say("flamer")
    assert (gm.session.draft.action.id, gm.input("weapon")) == ("Standard Attack", "Flamer")


def statuses(gm):
    return {each.name: each.status for each in gm.fight.in_order() if not each.fighting}


@pytest.mark.parametrize(
    ("typed", "changed"),
    [
        ("fled", {"Ada": "fled"}),
        ("dead", {"Orc 1": "dead"}),
        ("orc 2 fled", {"Orc 2": "fled"}),
        ("orc fled", {}),
        ("dea", {}),
        ("remov", {}),
        ("remove", {}),
    ],
)
def test_enter_takes_someone_out_only_by_a_whole_word_that_is_plainly_for_them(fight, typed, changed):
    fight.say(typed)
    assert (statuses(fight), len(fight.order)) == (changed, 3)


def test_a_player_is_taken_out_only_when_picked(gm):
    gm.sample()
    assert [(each.text, each.must_pick) for each in offered(gm, "fled")[:2]] == [
        ("Sable: Fled", True),
        ("Ganger 1: Fled", False),
    ]
    gm.click_row("Ilse Marrow")
    gm.say("fled")
    assert statuses(gm) == {"Ilse Marrow": "fled"}
