"""Dark Heresy's house rules, reached through the widgets."""

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from tests.rules.dark_heresy.setting import RIFLE, SWORD, armed, duel, shoot, strike, with_abilities
from tests.table import Table
from tracker.engine.commands import Edit, Give
from tracker.engine.ruleset.views import Shortcut


@pytest.fixture
def fight(gm):
    gm.sample("dark-heresy")
    return gm


def retype(gm, purpose, said):
    """Type over a die that the tracker rolled."""
    box = next(line.box for line in gm.page.panel.draft.lines if line.line.key.endswith(f"/{purpose}"))
    gm.click(box)
    box.selectAll()
    gm.enter(said)


def opposed(gm, ours, theirs):
    gm.press("X")
    gm.enter(ours)
    retype(gm, "opposed", theirs)
    gm.finish_draft()


def test_a_stalk_leads_into_a_sneak_attack(fight):
    """DH-59, DH-60. The knife's 6 doubles, slips past the armour, and loses Toughness 3."""
    fight.click_row("Lookout")
    fight.say("stalk")
    fight.finish_draft()
    opposed(fight, "22", "90")
    assert "Stealth ●●●●○" in fight.panel
    opposed(fight, "50", "90")
    assert "Needs 84" in fight.panel
    fight.enter("44")
    fight.enter("6")
    assert "Sneak attack ×2: +6" in fight.panel
    fight.finish_draft()
    assert fight["Lookout"].health == 1


def test_a_chase_is_nudged_and_ends_in_a_charge(fight):
    """DH-45. Sable runs 24 m."""
    fight.say("chase")
    fight.fill("Head start", "30")
    fight.finish_draft()
    assert "Lead ●○○" in fight.panel
    fight.chip("−")
    opposed(fight, "2", "90")
    assert (fight.session.draft.command.action, fight.chips("Ganger 1")[-1]) == ("Charge", "In melee")


def test_a_runners_row_says_when_cover_and_melee_count(fight):
    """DH-43."""
    fight.button("Run")
    assert fight.chips("Sable") == ["Running · exposed", "No cover · next turn too"]


def test_a_runner_in_melee_is_marked_as_not_yet_sheltered_by_it(gm):
    """DH-43."""
    table = duel()
    table.act("Ada", "Run")
    shoot(table, 99, weapon="Sword")
    assert "Melee counts from next turn" in gm.stage(table).chips("Ada")


def test_a_quality_is_picked_from_a_list_and_its_rating_typed(fight):
    """DH-33."""
    fight.button("Edit", fight.find("Stub revolver").parent())
    fight.button("Stub revolver, Qualities")
    fight.menu("Proven")
    fight.menu("Done")
    fight.fill("Stub revolver Proven rating", "3")
    weapon = fight["Ganger 1"].sheet.weapons[0]
    assert (weapon.qualities, weapon.ratings) == (("Proven", "Reliable"), {"Proven": 3})


def test_a_flamer_catches_several(fight):
    """DH-36, DH-37."""
    fight.press("N", "N", "N", "N")
    fight.pick("Weapon", "Drum flamer")
    fight.button("Also in the 30° cone")
    fight.menu("Ilse Marrow")
    fight.menu("Done")
    for said in ("99",) * 4:
        fight.enter(said)
    fight.finish_draft()
    assert [fight[name].has("Burning") for name in ("Sable", "Brother Okoro", "Ilse Marrow")] == [True, False, True]


def test_a_delayed_half_action_is_taken_from_the_row(fight):
    """DH-09."""
    fight.say("delay")
    fight.press("N")
    fight.click_row("Sable", "Delayed")
    fight.enter("miss")
    assert "not Sable’s turn" not in fight.panel
    fight.finish_draft()
    assert (fight.chips("Sable"), fight.page.panel.title.full_text) == ([], "Brother Okoro")


def test_the_samples_psyker_sustains_a_power_until_she_is_stunned(fight):
    fight.press("N", "N", "N", "N", "N")
    fight.say("haze")
    fight.enter("49")
    fight.finish_draft()
    assert fight.chips("Ilse Marrow") == ["Hazy 3", "Sustaining · Heat Haze PR 3 · half action"]
    fight.session.do(Give(who="Ilse Marrow", name="Stunned"))
    fight.press(*["N"] * 8)
    assert "Heat Haze, but Ilse Marrow is stunned" in fight.panel
    fight.finish_draft()
    assert fight.chips("Ilse Marrow") == ["Stunned"]


def test_a_modifier_that_the_draft_asks_for_wounds_nobody(fight):
    fight.say("Witch wp40 pr2 w9")
    fight.session.do(Edit(who="Witch", path="spells", label="Powers", value=[{"name": "Blight"}]))
    fight.session.take_shortcut(fight["Witch"].id, Shortcut("Cast"))
    fight.enter("-10")
    assert "Needs 30" in fight.panel
    assert not any(each.damage for each in fight.session.fight.in_order())


def test_the_target_follows_a_change_between_a_helpful_power_and_an_attack(fight):
    fight.press("N", "N", "N", "N", "N")
    ilse, foe = fight["Ilse Marrow"].id, fight.session.draft.target
    for typed, target in (("haze", ilse), ("cinder", foe)):
        fight.say(typed)
        assert fight.session.draft.target == target
    for power, target in (("Heat Haze", ilse), ("Mind Spike", foe)):
        fight.session.edit_draft(lambda draft, power=power: draft.with_input("spell", power))
        assert fight.session.draft.target == target


def test_an_attack_does_not_take_over_the_friend_whom_a_power_or_first_aid_was_for(fight):
    fight.press("N", "N", "N", "N", "N")
    foe, sable = fight.session.draft.target, fight["Sable"].id
    for helpful in ("haze", "first aid"):
        fight.say(helpful)
        fight.session.edit_draft(lambda draft: draft.with_input("target", sable))
        fight.say("standard attack")
        assert fight.session.draft.target == foe
    fight.session.edit_draft(lambda draft: draft.with_input("target", sable))
    fight.say("called shot")
    assert (fight.session.draft.action.id, fight.session.draft.target) == ("Called Shot", sable)


def test_two_keys_roll_fear_for_the_party(fight):
    fight.session.do(Edit(who="Overseer Vask", path="abilities", label="Traits", value=[{"name": "Fear", "rating": 2}]))
    assert all(f"{name} needs {needs}" in fight.panel for name, needs in (("Sable", 23), ("Ilse Marrow", 29)))
    fight.press("Return", "Return")
    assert fight.session.fight.due == ()


def test_the_line_reads_a_weapons_class_type_and_qualities(fight):
    fight.say("Torch bs30 1d10+4 p2 heavy energy flame spray proven3 major")
    sheet = fight["Torch"].sheet
    weapon = sheet.weapons[0]
    assert (weapon.kind, weapon.type, weapon.pen, sheet.major) == ("heavy", "energy", 2, True)
    assert (weapon.qualities, weapon.ratings) == (("Flame", "Spray", "Proven"), {"Proven": 3})


def test_a_name_that_ends_like_a_quality_stays_whole(fight):
    fight.say("add Sergeant Major")
    fight.say("Jon Storm ws40")
    assert (fight["Sergeant Major"].sheet.major, fight["Jon Storm"].sheet.stats) == (False, {"WS": 40})


def test_a_rolled_shock_shows_the_die_as_a_typed_one_does(gm):
    """A 99 against 30 is seven degrees of failure, which add 60."""
    table = Table("dark-heresy")
    table.add("Ada", stats="wp30", health=10)
    gm.stage(table).session.draft_action("Resist Fear", who=["Ada"])
    gm.enter("99")
    line = next(each for each in gm.page.panel.draft.view.lines if each.label == "Shock")
    assert f"= {int(line.value) + 60}." in line.pieces


def chainsword_hit(gm, his=""):
    table = with_abilities(duel(armed(SWORD | {"damage": "1d10+2"}, "Tearing")), "Bo", his)
    table.edit("Ada", "own_sheet", True)
    table.give("Bo", "Stunned")
    gm.stage(table).enter("25")


def test_the_prompt_for_a_total_says_that_the_strength_bonus_is_in_it(gm):
    chainsword_hit(gm)
    assert "Type the total of the best of 2d10+2, with the +3 in it." in gm.panel


def test_a_reminder_that_is_not_the_attackers_says_so(gm):
    chainsword_hit(gm, his="Trick")
    assert "Target’s Trick" in gm.panel


def test_a_right_click_in_the_log_opens_the_entry(gm):
    chainsword_hit(gm)
    gm.finish_draft()
    view = gm.page.log.text.viewport()
    point = gm.page.log.text.cursorRect(gm.page.log.text.document().find("strikes")).center()
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.mapToGlobal(point)))
    assert "Strike out" in gm.log and not QApplication.activePopupWidget()


def test_a_player_is_not_offered_a_second_attack_on_picking_the_fight_up_again(gm):
    table = duel()
    table.act("Ada", "Standard Attack", {"attack": [90]}, target="Bo")
    table.run(Edit(who=("Ada",), path="own_sheet", label="Keeps own sheet", value=True))
    gm.stage(table)
    assert gm["Ada"].sheet.turn.halves == 1 and gm.session.draft is None


def test_revealing_an_ambusher_leaves_the_target_unaware(gm):
    table = duel()
    table.edit("Bo", "hidden", True)
    table.next()
    gm.stage(table)
    assert "Needs 60" in gm.page.panel.draft.headline.text
    gm.chip("Reveal")
    assert not gm["Bo"].hidden and "Needs 60" in gm.page.panel.draft.headline.text
    gm.click(gm.find("Target unaware"))
    assert "Needs 30" in gm.page.panel.draft.headline.text


@pytest.mark.parametrize(
    ("other", "opens_on"),
    [
        (RIFLE, "Standard Attack"),
        (RIFLE | {"single": False}, "Semi-Auto"),
        (RIFLE | {"ammo": 0}, None),
        ({"name": "Rifle", "kind": "thrown", "damage": "2d10", "range": 30}, None),
    ],
)
def test_with_nobody_in_reach_of_the_last_blade_the_turn_opens_on_a_loaded_gun(gm, other, opens_on):
    table = duel(ada={"weapons": [SWORD, other]}).place(Ada=(0, 0), Bo=(1, 0))
    strike(table, attack=[95], options={"weapon": "Sword"})
    table.place(Bo=(30, 0)).next(2)
    draft = gm.stage(table).session.draft
    assert (draft and (draft.action.id, gm.input("weapon"))) == (opens_on and (opens_on, "Rifle"))


def test_a_long_reason_follows_its_chip_in_words(gm):
    gm.stage(with_abilities(duel(ada={"BS": 95}, bo={"Ag": 1}), "Bo", "Daemonic (2)"))
    gm.enter("23")
    pieces = [piece for line in gm.page.panel.draft.lines for piece in line.line.pieces]
    said = [each if isinstance(each, str) else each.text for each in pieces]
    assert said[said.index("Daemonic −2") + 1] == "(unless the weapon is holy, force or psychic)"
