"""WFRP's action list, reached through the widgets."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from tests.rules.wfrp.setting import RIFLE, duel, sheet, wizard
from tests.rules.wfrp.test_spells import teach
from tracker.engine import commands
from tracker.model.display import panel
from tracker.model.forecast.changes import Change
from tracker.ui.dialogs.forecast_dialog import ForecastDialog
from tracker.ui.dialogs.forecast_questions import ForecastQuestions


@pytest.fixture
def fight(gm):
    """It is Sergeant Wendt's turn, in view of both smugglers and the gunner."""
    gm.sample("wfrp")
    return gm


def test_the_actions_are_grouped_by_cost_and_the_sheet_has_two_rows(fight):
    """WF-34."""
    for name in ("Aim", "Charge", "Reload", "Change Facing"):
        assert fight.find(name).isVisible()
    assert "has lost no Wounds" in fight.find("Catch Breath").toolTip()
    assert (
        fight.find("Attacks").mapToGlobal(fight.find("Attacks").pos()).y()
        > fight.find("Fellowship").mapToGlobal(fight.find("Fellowship").pos()).y()
    )


def test_an_ignored_interception_costs_no_key(fight):
    """WF-03."""
    assert "Smuggler 1 intercepts?" in fight.panel
    fight.enter("90")
    fight.press("Return")
    assert (fight.presses, fight["Sergeant Wendt"].sheet.weapons[0].ammo, fight.row("Smuggler 1").reactions.left) == (
        2,
        29,
        1,
    )


def test_one_key_takes_the_shot_and_the_row_shows_it_spent(fight):
    """WF-03, WF-04."""
    fight.press("Y")
    fight.fill("Interception, d100", "90")
    fight.enter("90")
    fight.finish_draft()
    assert "Smuggler 1 intercepts Sergeant Wendt and misses. Sergeant Wendt shoots" in fight.log
    assert [fight.row(name).reactions.left for name in ("Smuggler 1", "Smuggler 2")] == [0, 1]


def test_changing_facing_changes_who_is_offered(fight):
    """WF-29."""
    fight.click_row("Smuggler 1", "Sees")
    fight.button("In the front 90°, in sight and within long range")
    fight.menu("Sergeant Wendt")
    fight.menu("Done")
    fight.finish_draft()
    assert ("Smuggler 1 intercepts?" in fight.panel, "Smuggler 2 intercepts?" in fight.panel) == (False, True)


def test_the_fire_mode_is_changed_from_the_row(fight):
    """WF-30. The sergeant has Quick Draw."""
    fight.click_row("Sergeant Wendt", "Single shot")
    fight.finish_draft()
    assert (fight.chips("Sergeant Wendt")[0], fight["Sergeant Wendt"].sheet.turn.halves) == ("Semi-auto", 2)


def test_catch_breath_knows_what_was_typed_in_the_health_box(fight):
    """WF-26."""
    fight.click_row("Sergeant Wendt", "health")
    fight.enter("-3")
    fight.click_row("Sergeant Wendt", "Can regain 3")
    fight.enter("9")
    fight.finish_draft()
    assert fight["Sergeant Wendt"].health == 13


def test_a_delayed_half_action_is_taken_in_anothers_turn(fight):
    """WF-15."""
    fight.button("Delay")
    fight.finish_draft()
    fight.press("N")
    fight.click_row("Sergeant Wendt", "Delayed")
    fight.enter("90")
    assert "not Sergeant Wendt’s turn" not in fight.panel
    fight.finish_draft()
    assert ("Delayed half action" in fight.chips("Sergeant Wendt"), fight.page.panel.title.full_text) == (
        False,
        "Mirela Dusk",
    )


def test_a_stock_weapon_fills_in_a_card(fight):
    """WF-56."""
    fight.button("Edit", fight.find("Carbine").parent())
    fight.pick("Carbine, stock weapon", "Longbow")
    assert (fight["Smuggler 1"].sheet.weapons[0].name, fight["Smuggler 1"].sheet.weapons[0].long) == ("Longbow", 60)


def test_the_example_magic_missile(fight):
    """A total of 9 against Toughness 3 and leather. Only a caster has the button."""
    assert "Cast" not in [each.text() for each in fight.page.panel.findChildren(QAbstractButton) if each.isVisible()]
    fight.press(*["N"] * 8)
    fight.button("Cast")
    fight.enter("3 4")
    fight.enter("60")
    fight.enter("9")
    fight.finish_draft()
    assert (fight["Smuggler 1"].health, fight["Magister Quill"].sheet.turn.cast) == (5, True)


def test_the_whole_party_tests_for_fear_in_three_keys(fight):
    """WF-S01."""
    fight.session.do(commands.SetAbility(who=("Captain Yarrow",), name="Frightening"))
    fight.settle()
    fight.press("Return", "Return")
    assert fight.fight.due == ()
    assert fight.log.count("masters their fear") + fight.log.count("is frightened") == 4


def test_suppressive_fire_pins_and_its_recovery_falls_due(fight):
    """WF-12, WF-68. The gunner sees the whole party."""
    fight.press(*["N"] * 6)
    for said in ("99", "1", "1", "1"):
        fight.enter(said)
    fight.fill("Attack, d100", "90")
    fight.finish_draft()
    assert ["Pinned" in fight.chips(name) for name in ("Sergeant Wendt", "Mirela Dusk")] == [True, False]
    fight.press(*["N"] * 4)
    assert "Sergeant Wendt: Recover from pinning. Will Power 40." in fight.panel


def test_an_offer_before_a_one_click_action_is_ignored_by_carrying_on(fight):
    """WF-03."""
    fight.button("Aim")
    assert "Smuggler 1 intercepts?" in fight.panel
    fight.button("Move")
    fight.press("N")
    assert "Sergeant Wendt takes aim." in fight.log
    assert ("Sergeant Wendt moves up to 8 yd." in fight.log, fight.row("Mirela Dusk").active, fight.presses) == (
        True,
        True,
        3,
    )


def test_a_players_stand_in_gun_stays_off_the_row_until_it_is_fired(gm):
    gm.new("wfrp")
    gm.say("Ada party i50")
    gm.say("Thug ws30 i10")
    gm.press("Escape", "N")
    assert gm.chips("Ada") == []
    gm.enter("miss")
    gm.finish_draft()
    assert gm.chips("Ada") == ["Sees 1"]
    gm.press("N")
    assert gm.session.draft.context.text("weapon") == "Hand weapon"


def test_an_action_from_under_more_is_named_in_full(gm):
    gm.stage(duel()).session.draft_action("Stand/Mount")
    gm.settle()
    assert "Stand/Mount ▾" in [row.more.accessibleName() for row in gm.page.panel.rows]


@pytest.mark.parametrize(
    ("ada", "shown", "hidden"),
    [
        ({"A": 2}, {"Swift Attack", "All-Out Attack"}, {"Semi-Auto", "Full Auto", "Change Setting"}),
        ({"weapons": [RIFLE]}, {"Semi-Auto", "Full Auto", "Change Setting"}, {"Swift Attack", "All-Out Attack"}),
    ],
)
def test_the_buttons_suit_the_fighters_weapons(gm, ada, shown, hidden):
    gm.stage(duel(ada))
    offers = (offer for _, group in panel.panel(gm.session).groups for offer in group)
    assert {offer.name for offer in offers if offer.common} & (shown | hidden) == shown


@pytest.mark.parametrize(
    ("weapon", "typed", "damage"),
    [({}, "-2", -2), ({}, "SB-2", -2), ({}, "sb + 1", 1), ({}, "SB", 0), ({"adds_strength": False}, "-1", -1)],
)
def test_a_weapons_damage_is_typed_as_the_book_prints_it_and_harms_nobody(gm, weapon, typed, damage):
    gm.stage(duel({"weapons": [{"name": "Staff", "damage": None, **weapon}]}))
    gm.enter("10")
    gm.press("Return")
    gm.enter(typed)
    assert gm["Ada"].sheet.weapons[0].damage == damage and not (gm["Ada"].damage or gm["Bo"].damage)


@pytest.mark.parametrize(
    ("gap", "spells", "opens"),
    [
        (20, [{"name": "Ward"}, {"name": "Dart", "damage": 3}], ("Cast", "Dart", "@2")),
        (20, [{"name": "Bless"}, {"name": "Shock"}, {"name": "Dart", "damage": 3}], ("Cast", "Dart", "@2")),
        (20, [{"name": "Ward"}], ("Cast", "Ward", None)),
        (20, [{"name": "Bless"}], None),
        (2, [{"name": "Dart", "damage": 3}], ("Standard Attack", "", "@2")),
    ],
)
def test_a_caster_with_no_foe_in_reach_opens_on_a_spell(gm, gap, spells, opens):
    bless = {"name": "Bless", "condition": {"name": "Blessed"}}
    table = teach(wizard(), spells=[bless, {"name": "Shock", "dice": "1d10", "details": {"delivery": "touch"}}])
    table.edit("Ada", "spells", spells)
    draft = gm.stage(table.place(Ada=(0, 0), Bo=(gap, 0))).session.draft
    assert (draft and (draft.action.id, draft.context.text("spell"), draft.target)) == opens


def test_each_heal_test_of_a_rest_names_its_patient(gm):
    table = duel({"skills": [{"name": "Heal", "characteristic": "Int", "advanced": True}]})
    table.add("Cy", sheet(), side="party", initiative=1, health=12)
    for who in ("Ada", "Cy"):
        table.do("harm", who=who, amount=4)
    gm.stage(table)
    gm.session.draft_action("Rest", {"healer": gm["Ada"].id}, [gm["Ada"].id, gm["Cy"].id])
    assert [each.label for each in gm.session.draft.outcome.questions if each.needs] == ["Heal Ada", "Heal Cy"]


def test_a_player_is_not_offered_a_second_attack_after_settling_a_critical(gm):
    """WF-34. Damage 9 against TB 3 and 5 Wounds is a critical of +1, and 95 on it is effect 1."""
    table = duel(health=5)
    table.run(commands.Edit(who=("Ada",), path="own_sheet", label="Keeps own sheet", value=True))
    gm.stage(table)
    for call in ("10", "9", "95"):
        gm.enter(call)
    gm.press("Return")
    assert gm.session.draft.settles
    gm.press("Return")
    assert gm["Ada"].sheet.turn.halves == 1 and not gm.fight.due and gm.session.draft is None


def test_fortune_takes_two_keys_and_its_button_leaves_apply_whole_beside_the_ground(gm):
    """WF-53."""
    gm.stage(duel({"FP": 2}))
    gm.press("F3")
    gm.enter("90")
    draft = gm.page.panel.draft
    assert draft.luck.isVisible() and draft.primary.geometry().right() < draft.width()
    gm.press("L", "Return")
    assert "Fortune rerolls it" in gm.panel


def test_the_add_line_names_a_stock_weapon_and_no_other(gm):
    gm.button("New WFRP fight")
    gm.type("Sniper bs40 w8 firearm marksman")
    assert gm.page.line.matches[0].aside == "Foes, Wounds 8, BS 40, Firearm, Marksman"


@pytest.mark.parametrize(("typed", "agility", "least"), [("", None, 31), ("50", 50, 51)])
def test_agility_is_asked_once_for_a_kind_of_foe_and_costs_no_key_to_leave_out(gm, typed, agility, least):
    gm.new("wfrp")
    gm.say("Ada party")
    gm.say("3 bandit")
    gm.press("Escape", "N")
    gm.enter("35")
    assert (gm.panel.count("Their Agility?"), gm.ready) == (1, ["Bandit, Agility"])
    if typed:
        gm.enter(typed)
    gm.press("Return")
    assert (gm.fight.started, gm["Ada"].initiative) == (True, 35)
    for number in (1, 2, 3):
        bandit = gm[f"Bandit {number}"]
        assert bandit.sheet.stats.get("Ag") == agility
        assert least <= bandit.initiative < least + 10


def test_an_initiative_modifier_typed_with_its_sign_harms_nobody(gm):
    gm.new("hackmaster")
    gm.say("Ada party")
    gm.say("orc")
    gm.press("Escape", "N")
    gm.enter("5")
    gm.enter("-2")
    assert (gm["Orc"].sheet.initiative, gm.health) == (-2, {"Ada": 0, "Orc": 0})


@pytest.mark.parametrize(("engaged", "opens"), [(False, "Cast"), (True, "Standard Attack")])
def test_off_the_ground_a_wizard_opens_on_her_missile_unless_she_is_in_melee(gm, engaged, opens):
    table = wizard()
    if engaged:
        table.act("Ada", "Engagement", **{"with": ["Bo"]})
    gm.stage(table)
    assert (gm.session.draft.action.id, gm.input("target")) == (opens, "Bo")


def test_only_matches_that_fit_the_called_total_are_offered(gm):
    gm.stage(wizard())
    gm.enter("14")
    asked = next(each for each in gm.session.draft.outcome.questions if each.purpose == "matches")
    assert [each.id for each in asked.options] == ["none", "double"]


def test_a_mishap_still_due_is_on_the_closing_card_and_pinning_is_not_on_the_row(gm):
    table = wizard()
    table.act("Ada", "Cast", {"casting": [7, 7]})
    table.give("Ada", "Pinned")
    table.do("end")
    gm.stage(table)
    assert "Ada: Minor mishap." in gm.panel
    assert not {"Pinned", "Seek cover"} & set(gm.chips("Ada"))
    gm.button("Settle")
    gm.finish_draft()
    assert (gm.fight.due, "Minor mishap" in gm.panel) == ((), False)


def test_a_casting_number_typed_in_the_draft_is_in_the_teach_form(gm):
    table = wizard()
    table.edit("Ada", "spells", [{"name": "Sleep"}])
    gm.stage(table)
    gm.button("Cast")
    gm.fill("Casting number", "6")
    gm.chip("Teach its effect")
    assert gm.find("Casting number for Ada", QLineEdit).text() == "6"
    gm.press("Escape")


def test_a_players_spent_turn_is_plain_to_see_and_still_not_enforced(gm):
    table = duel()
    table.edit("Ada", "own_sheet", True)
    table.act("Ada", "Defensive Stance")
    gm.stage(table)
    assert "Ada’s turn is spent." in gm.panel
    assert panel.barred(gm.session, "Aim") == "Ada has no actions left"
    assert panel.barred(gm.session, "Change Facing") is None
    gm.button("Standard Attack")
    assert gm.session.draft.outcome.objections == []


def test_a_full_action_is_dimmed_for_a_player_with_a_half_left(gm):
    table = duel()
    table.edit("Ada", "own_sheet", True)
    table.act("Ada", "Aim")
    gm.stage(table)
    assert panel.barred(gm.session, "Charge") == "Ada has only a half action left"
    assert panel.barred(gm.session, "Standard Attack") is None


@pytest.mark.parametrize(
    ("typed", "name", "traits"), [("ghoul claws frightening", "Ghoul", 2), ("elf marksman bs40", "Elf Marksman", 0)]
)
def test_the_add_line_tells_a_trait_from_the_end_of_a_name(gm, typed, name, traits):
    gm.new("wfrp")
    gm.say(typed)
    assert len(gm[name].abilities) == traits


def test_impact_is_not_shown_as_a_sum_of_two_dice(gm):
    """WF-54."""
    gm.button("New WFRP fight")
    gm.enter("Ada party bs40 firearm i40")
    gm.enter("Orc t3 w9 ap0 i30")
    gm.press("Esc", "N")
    gm.enter("23")
    damage = gm.page.panel.draft.view.lines[-1]
    assert (damage.under, damage.bonus) == ("best of 2d10", "+4")


def test_the_forecast_gives_a_long_question_a_wide_box(gm):
    gm.stage(duel({"weapons": [{"name": "Quarter Staff", "damage": None}]}))
    gm.window.run("forecast")
    questions = gm.page.findChild(ForecastQuestions)
    ((field, box),) = questions.views[0].boxes.items()
    assert box.width() > box.fontMetrics().horizontalAdvance(field.hint) > 0
    questions.reject()


def test_reveal_on_the_line_shows_a_hidden_foe_and_never_hides_one(gm):
    table = duel()
    table.edit("Bo", "hidden", True)
    gm.stage(table)
    for _ in range(2):
        gm.session.select([gm["Bo"].id])
        gm.say("reveal")
        assert not gm["Bo"].hidden


def test_catch_breath_asks_for_the_die_that_it_will_halve(gm):
    """WF-26."""
    gm.stage(duel())
    gm.session.select([gm["Ada"].id])
    gm.enter("-4")
    gm.say("catch breath")
    assert "Type the roll." in gm.panel


def test_a_what_if_from_a_distance_asks_for_movement(gm, qtbot):
    gm.stage(duel(bo={"M": None})).window.run("forecast")
    dialog = gm.page.findChild(ForecastDialog)
    dialog.forecasting.set_changes((Change("50 yd apart", (), distance=50),))
    qtbot.waitUntil(lambda: gm.page.findChild(ForecastQuestions) is not None)
    assert [each.label for each in gm.page.findChild(ForecastQuestions).views[0].boxes] == ["Movement"]
