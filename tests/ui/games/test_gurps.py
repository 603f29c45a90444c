"""GURPS at the real widgets."""

import pytest
from PySide6.QtWidgets import QLineEdit

from tests.rules.gurps import setting
from tracker.engine import commands
from tracker.engine.commands import SetAbility
from tracker.model.display import panel
from tracker.model.display.draft_lines import lines_of
from tracker.ui.sheet.sections import CardView, Figure
from tracker.ui.widgets import theme

ORC = "st12 dx12 iq10 ht12 dr1 skill14 sw+1 cut"
GUNNER = "st10 dx12 iq10 ht12 dr0 skill13 2d pi acc4 rof10 rcl2 shots30"


def begin(gm, ada=ORC):
    """Ada is an ally, so the tracker rolls for her."""
    gm.new("gurps")
    for line in (f"Ada ally {ada} speed6.25", f"Bo {ORC}"):
        gm.say(line)
    gm.press("Esc", "N")
    return gm


@pytest.fixture
def fight(gm):
    return begin(gm)


def test_the_row_shows_speed_defences_move_and_fp(fight):
    """GU-01, GU-35, GU-54."""
    row = fight.row("Ada")
    assert (row.initiative, row.line, row.pool) == ("6.25", "Dodge 9 · Parry 10 · Block – · Move 6", "FP 12/12")
    fight.click_row("Bo", "health")
    fight.enter("-9")
    assert fight.row("Bo").line == "Dodge 5 · Parry 10 · Block – · Move 3"
    assert fight.chips("Bo") == ["Due: Major wound", "Shock 4", "Reeling"]


def test_one_key_records_a_maneuver_and_its_card_stays_on_the_table(fight):
    """GU-08."""
    fight.press("V", "N", "N", "V")
    assert fight.chips("Ada") == ["Evaluate +2 · Bo"]
    assert "up to +3" in fight.panel
    fight.press("N", "N")
    assert "Needs 16" in fight.panel


def test_one_key_crouches_and_rises(fight):
    """GU-23, GU-28."""
    fight.press("K")
    assert ("Crouching −2" in fight.panel, fight.row("Ada").line[-6:]) == (True, "Move 4")
    fight.press("N", "N")
    assert fight.chips("Ada") == ["Crouching", "Rise for free"]
    fight.press("K")
    assert (fight.chips("Ada"), "Needs 14" in fight.panel) == ([], True)


def test_a_wait_is_set_off_from_the_row(fight):
    """GU-13."""
    fight.button("Wait")
    fight.fill("Trigger", "Bo closes")
    fight.finish_draft()
    fight.press("N")
    fight.click_row("Ada", "Wait · Bo closes")
    fight.fill("Attack, 3d6", "16")
    fight.finish_draft()
    assert "Ada’s Wait is set off. Ada strikes at Bo and misses." in fight.log
    assert [each.name for each in fight.session.actors] == ["Bo"]


def test_the_whole_exchange_is_one_draft(fight):
    """GU-04, GU-38, GU-51."""
    fight.fill("Attack, 3d6", "10")
    fight.press("Y")
    fight.fill("Dodge, 3d6", "4 4 5")
    assert "Retreat +3" in fight.panel
    fight.fill("Damage, d6+3", "[4]")
    fight.fill("Knockdown, 3d6", "4 4 5")
    fight.finish_draft()
    assert (fight["Bo"].health, fight.chips("Bo")[:3]) == (3, ["Shock 4", "Stunned", "Prone"])


def test_a_typed_hit_raises_its_rolls(fight):
    """GU-48, GU-52."""
    fight.click_row("Bo", "health")
    fight.enter("6 cut neck")
    fight.press("S")
    fight.fill("Knockdown, 3d6", "17")
    fight.finish_draft()
    assert (fight["Bo"].health, fight.row("Bo").status) == (2, "down")


def test_a_suppressed_zone_is_fired_into_from_the_row(gm):
    """GU-20, GU-34."""
    begin(gm, GUNNER).press("U")
    gm.pick("Option", "Suppression")
    gm.fill("At Bo, 3d6", "12")
    gm.finish_draft()
    gm.press("N")
    gm.click_row("Ada", "Suppressing · 10 shots")
    assert "Needs 8" in gm.panel


def test_a_derived_value_can_be_overridden_and_given_back(fight):
    """GU-35."""
    fight.fill("Basic Speed", "7.5", fight.page.sheet)
    assert (fight.order, fight.row("Bo").line[:8]) == (["Bo", "Ada"], "Dodge 10")
    fight.fill("Basic Speed", "", fight.page.sheet)
    assert (fight.order, fight.row("Bo").line[:7]) == (["Ada", "Bo"], "Dodge 9")


def test_a_speed_typed_on_the_row_goes_on_the_sheet_and_sets_the_order(fight):
    """GU-01, GU-35."""
    fight.say("Cy party")
    fight.press("N")  # without a Speed for now
    fight.click_row("Cy", "initiative")
    fight.enter("6.75")
    assert (fight.order, fight.row("Cy").initiative) == (["Cy", "Ada", "Bo"], "6.75")
    assert fight.row("Cy").line == "Dodge 9 · Move 6"


def test_a_plain_maneuver_makes_no_row_taller(fight):
    height = fight.page.list.rect_of(0).height()
    fight.fill("Attack, 3d6", "15")
    fight.finish_draft()
    assert (fight.chips("Ada"), fight.page.list.rect_of(0).height()) == (["Attack"], height)


def test_the_add_form_takes_several_names_and_a_speed(gm):
    gm.new("gurps")
    gm.button("Add")
    gm.type("Ada, Bo")
    gm.fill("Speed", "6.25")
    assert [(row.name, row.initiative) for row in gm.page.list.rows] == [("Ada", "6.25"), ("Bo", "6.25")]
    gm.type("Cy")
    gm.fill("Speed", "fast")
    assert (len(gm.order), gm.find("Name", QLineEdit).text()) == (2, "Cy")
    gm.press("Esc")


def test_a_fighter_with_only_a_name_drops_one_weapon(fight):
    """GU-51."""
    fight.say("Cy party hp10 ht10 speed5")
    fight.click_row("Cy", "health")
    fight.enter("-6")
    fight.press("S")
    fight.fill("Knockdown, 3d6", "12")
    fight.finish_draft()
    assert [chip for chip in fight.chips("Cy") if "dropped" in chip] == ["Weapon dropped"]


def test_an_empty_gun_shows_on_the_row_and_opens_the_turn_on_a_reload(gm):
    begin(gm, GUNNER.replace("shots30", "shots10")).fill("Attack, 3d6", "16")
    gm.finish_draft()
    gm.press("N", "N")
    assert ("Gun empty" in gm.chips("Ada"), gm.session.draft.action.id) == (True, "Ready")
    gm.finish_draft()
    assert (gm["Ada"].sheet.weapons[0].ammo, "Gun empty" in gm.chips("Ada")) == (10, False)


def test_shorthand_puts_a_trait_on_a_sheet(fight):
    """GU-A40"""
    fight.say("Cy party hp10 ht10 speed5")
    fight.say("Cy hpt")
    assert [each.name for each in fight.session.fight.find("Cy")[0].abilities] == ["High Pain Threshold"]


def test_a_grenade_among_four_is_one_draft(gm):
    """GU-S10, GU-S16."""
    begin(gm, "st12 dx12 iq10 ht12 dr0 skill12 4d cr ex")
    gm.say("3 Cy st50 dx10 ht10 dr0")
    gm.press("B")
    gm.pick("Target", "Bo")
    gm.button("Also caught")
    for name in ("Cy 1", "Cy 2", "Cy 3", "Done"):
        gm.menu(name)
    gm.enter("10")
    gm.enter("12")
    waiting = [each.owner for each in gm.session.draft.outcome.questions if each.source == "open"]
    for who in waiting:
        gm.enter({"Cy 1": "1", "Cy 2": "2 yd", "Cy 3": "9"}[gm.fight.name_of(who)])
    gm.fill("Blast, 4d6", "12")
    lines = gm.page.panel.draft.view.lines
    assert [line.label for line in lines[-5:]] == ["Cy 3", "Blast", "Bo", "Cy 1", "Cy 2"]
    assert [piece.text for piece in lines[-2].pieces if piece][:2] == ["Blast 4", "Injury 4"]
    gm.press("Escape")
    assert gm.session.drafts.unapplied[-1].text.endswith("more rolls.")
    gm.chip("Reopen")
    gm.finish_draft()
    assert [gm[name].damage for name in ("Bo", "Cy 1", "Cy 2", "Cy 3")] == [12 - 1, 4, 2, 0]


def test_typing_an_unknown_damage_type_picks_it_and_fires_no_command(gm):
    begin(gm, "st12 dx12 iq10 ht12 dr0 skill14 2d")
    gm.enter("4")
    assert "Damage type: not on Ada’s sheet yet" in gm.panel
    gm.enter("cu")
    assert (gm["Ada"].sheet.weapons[0].type, gm["Bo"].conditions) == ("cut", ())


def test_the_diagram_and_the_locations_follow_the_targets_body(fight):
    """GU-S19."""
    fight.say("add Wolf quadruped st12 dx12 ht12 dr1")
    fight.press("B")
    for target, place, limb in (("Wolf", "Tail", "left foreleg"), ("Bo", "Left hand", "left arm")):
        fight.pick("Target", target)
        fight.pick("Location", place)
        shown = [name for name, box in fight.window.findChild(Figure).boxes.items() if box.isVisible()]
        assert [name for name in shown if name in ("left foreleg", "left arm")] == [limb]


def test_a_frightening_newcomer_joins_from_the_line(fight):
    """The checks that fall due take ids after the newcomer's own."""
    fight.session.do(SetAbility(who="Bo", name="Terror"))
    fight.say("add Bo")
    assert len(fight.order) == 3
    assert "Due: Fright Check" in fight.chips("Ada")


def test_a_multiplier_is_set_off_from_what_it_adds(gm):
    """GU-44: 6 cut is 9 injury."""
    gm.stage(setting.duel(setting.armed()))
    for said in ("attack 10", "defence 16", "damage 6"):
        gm.say(said)
    assert "cut ×1.5: +3" in gm.panel


def test_a_weapons_name_has_the_room_that_no_ammunition_takes(gm):
    name = "Long Knife, Main-Gauche Thrust"
    gm.stage(setting.duel(bo=setting.armed(name=name)))
    card = next(each for each in gm.window.findChildren(CardView) if each.caption == name)
    assert card.title.width() >= theme.width(name, "strong")


def test_a_minus_answers_a_guns_bulk_and_harms_nobody(gm):
    gm.new("gurps")
    gm.say("Ada party")
    gm.page.setFocus()
    gm.session.do(commands.Add(name="Thug"), "all")
    gun = {"name": "Gun", "kind": "gun", "level": 12, "damage": "2d", "type": "pi"}
    gm.session.do(commands.Edit(who=("Thug",), path="sheet.weapons", label="Weapons", value=[gun]), "all")
    gm.session.do(commands.Start(), "all")
    gm.session.draft_action("Move and Attack", {"target": gm["Ada"].id, "distance": 2}, [gm["Thug"].id])
    gm.settle()
    gm.enter("-4")
    assert gm["Thug"].sheet.weapons[0].bulk == -4 and not gm["Ada"].damage


def after_aiming_at(gm, location):
    """Ada missed Bo last turn, and now has the same attack open."""
    table = setting.duel()
    table.add("Cy", setting.sheet(), initiative=5, health=12)
    setting.attack(table, 13, location=location)
    table.next(3)
    gm.stage(table)
    return table


def aim(gm):
    return gm.fight.name_of(gm.session.draft.target), gm.session.draft.context.text("location")


@pytest.mark.parametrize(("location", "at_another"), [("Left leg", "torso"), ("Random", "random")])
@pytest.mark.parametrize("how", ["picked", "falls", "fell earlier"])
def test_a_location_is_kept_for_its_target_and_not_tried_on_the_next(gm, location, at_another, how):
    after_aiming_at(gm, location)
    assert aim(gm) == ("Bo", location.lower())
    if how == "picked":
        gm.pick("Target", "Cy")
    else:
        gm.say("Bo unconscious")
    if how == "fell earlier":
        gm.press("N", "N")
    assert aim(gm) == ("Cy", at_another)


def test_a_location_chosen_for_this_attack_holds_when_the_target_is_picked_after_it(gm):
    after_aiming_at(gm, "Left leg")
    gm.pick("Location", "Neck")
    gm.pick("Target", "Cy")
    assert aim(gm) == ("Cy", "neck")


def test_a_damage_roll_is_labelled_with_the_bonus_that_its_total_holds(gm):
    """GU-19."""
    gm.stage(setting.duel(setting.armed(damage="2d"), {"dr": 20, "ST": 40}))
    gm.press("U")
    gm.pick("Option", "Strong")
    gm.enter("10")
    defence = next(each for each in gm.session.draft.outcome.questions if each.label == "Dodge")
    gm.session.edit_draft(lambda draft: draft.answered(defence, "15"))
    lines = lines_of(gm.session, gm.session.draft, None)
    assert next((line.under, line.bonus) for line in lines if line.label == "Damage") == ("2d6", "+2")


def test_aim_and_move_and_attack_keep_their_buttons_beside_the_ground(gm):
    begin(gm, GUNNER).press("F3")
    assert {"Aim", "Move and Attack"} <= {each.accessibleName() for row in gm.page.panel.rows for each in row.buttons}


@pytest.mark.parametrize(
    ("foe", "shots", "lacks"), [("dx10 ht10 hp10", 1, "Bo’s DR"), ("dx10 ht10 hp10 dr0", 3, "Ada’s Gun Rcl")]
)
def test_odds_that_stop_short_say_what_the_rest_need(gm, qtbot, foe, shots, lacks):
    gm.new("gurps")
    for line in ("Ada ally speed6 skill13 1d+2 pi", f"Bo {foe}"):
        gm.say(line)
    gm.press("Esc", "N")
    gm.session.edit_draft(lambda draft: draft.with_input("distance", 10).with_input("shots", shots))
    line = gm.page.panel.draft.chance
    qtbot.waitUntil(lambda: line.full_text.endswith(f" · the rest need {lacks}"), timeout=60_000)
    assert "% to hit" in line.full_text


def test_rest_is_offered_to_a_party_that_is_only_tired(gm):
    gm.new("gurps")
    gm.say("Ada party st10 ht10")
    gm.say("Orc")
    gm.press("Esc", "N")
    gm.session.do(commands.Edit(who=("Ada",), path="sheet.fp_lost", label="FP lost", value=3))
    gm.session.do(commands.End())
    assert "Ada could do with it." in [each.text for each in panel.panel(gm.session).notices]
