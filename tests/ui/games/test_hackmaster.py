import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gm import submenu
from tests.rules.hackmaster.setting import BOW, SWORD, duel, having, sheet, strike
from tests.rules.hackmaster.test_spells import left, mage
from tests.table import Table
from tracker.engine import commands
from tracker.engine.rolls.answers import Answers
from tracker.engine.steps import log
from tracker.engine.steps.edits import sheet_fields
from tracker.engine.steps.resolve import resolve
from tracker.model.forecast.changes import Change, with_one_more
from tracker.model.ground import view
from tracker.model.library import gear
from tracker.ui.dialogs.forecast_dialog import ForecastDialog
from tracker.ui.dialogs.forecast_questions import ForecastQuestions


@pytest.fixture
def fight(gm):
    gm.sample("hackmaster")
    return gm


@pytest.mark.parametrize(("typed", "second"), [("+7", "12"), ("=24", "24"), ("-2", "3")])
def test_typing_on_a_row_reschedules_it(fight, typed, second):
    fight.click_row("Osric the Mild", "initiative" if typed == "-2" else "name")
    fight.enter(typed)
    assert fight.row("Osric the Mild").initiative == second
    assert [int(row.initiative) for row in fight.page.list.rows] == sorted(
        int(row.initiative) for row in fight.page.list.rows
    )


def test_a_click_on_a_selected_rows_lane_moves_it_there(fight):
    fight.click_row("Osric the Mild", "line")
    assert fight.row("Osric the Mild").initiative == "5"
    fight.click_row("Osric the Mild", "line")
    assert fight.row("Osric the Mild").initiative in ("10", "11")  # the middle of twenty seconds


def test_next_jumps_and_the_full_stop_steps(fight):
    fight.press("N")
    assert (
        fight.page.bar.clock.full_text,
        fight.row("Wren Tolliver").lane.label,
        fight.row("Wren Tolliver").lane.next,
    ) == (
        "Second 3",
        "Reloading",
        10,
    )
    fight.press(".")
    assert (fight.page.bar.clock.full_text, fight.row("Hedda Varn").lane.label) == ("Second 4", "Ready")


def test_called_totals_and_a_counter_that_falls_due(fight):
    fight.press("N", "N", "N")
    fight.press("Ctrl+Z")
    assert fight.page.panel.title.full_text == "Toll-keeper Grub"
    fight.pick("Target", "Hedda")
    fight.enter("9")
    fight.enter("26")
    fight.fill("Defence, d20p", "26!")
    fight.press("Return")
    assert (fight.page.panel.title.full_text, fight.session.draft.action.id) == ("Hedda Varn", "Perfect Counter")


def test_a_stock_weapon_fills_in_its_numbers(fight):
    fight.button("Add to Weapons")
    fight.pick("Weapon, Fill in from", "Halberd")
    assert fight["Toll-keeper Grub"].sheet.weapons[1].reach == 7


def test_a_corrected_timer_counts_from_the_blow(fight):
    fight.say("20 ft")
    fight.enter("30")
    fight.fill("Defence, d8p", "2")
    fight.enter("16")
    fight.fill("Trauma, d20", "12")
    fight.press("Return")
    number = fight.session.file.head
    fight.press("N", "N")
    fight.session.correct(number)
    fight.settle()
    fight.fill("Trauma, d20", "13")
    fight.press("Return")
    assert fight.row("Toll-keeper Grub").initiative == str(1 + 5 * (13 - 7))


@pytest.mark.parametrize(
    ("stats", "weapons"),
    [
        ("atk3 longsword", [("Longsword", 3, 10)]),
        ("atk3 shortbow", [("Shortbow", 3, 12), ("Melee weapon", None, None)]),
        ("atk3 mace spd9 longbow atk5", [("Mace", 3, 9), ("Longbow", 5, 12)]),
        ("atk4 spd7 2d4p", [("Melee weapon", 4, 7)]),
        ("spd9", [("Melee weapon", None, 9), ("Missile weapon", None, None)]),
    ],
)
def test_the_line_arms_a_fighter_with_what_was_typed(gm, stats, weapons):
    """HM-61."""
    gm.new("hackmaster")
    gm.say(f"Raider {stats}")
    assert [(each.name, each.attack, each.speed) for each in gm["Raider"].sheet.weapons] == weapons


def test_a_shield_is_picked_on_the_sheet_and_unknown_health_is_counted_in_words(gm):
    gm.new("hackmaster")
    gm.say("Ana party")
    gm.press("Esc")
    gm.click_row("Ana")
    gm.pick("Shield", "Medium")
    gm.enter("-7")
    assert (gm["Ana"].sheet.shield, gm.page.sheet.health.full_text) == ("medium", "7 lost of")


def test_copies_selected_together_share_edits_and_stock_gear(gm):
    gm.new("hackmaster")
    for line in ("3 bandit", "Troll"):
        gm.say(line)
    gm.click_row("Bandit 2")
    gm.click_row("Troll", modifier=Qt.KeyboardModifier.ShiftModifier)
    gm.pick("Shield", "Small")
    gm.button("Stock weapons and armour")
    menu = QApplication.activePopupWidget()
    weapons = submenu(menu, menu.actions()[0])
    next(each for each in weapons.actions() if each.text() == "Mace").trigger()
    gm.press("Esc")
    assert [(each.sheet.shield, each.sheet.weapons[0].name) for each in gm.fight.in_order()] == [
        ("none", "Melee weapon"),
        ("small", "Mace"),
        ("small", "Mace"),
        ("none", "Melee weapon"),
    ]


def test_a_lane_appears_with_the_count_and_says_who_is_holding(gm):
    gm.new("hackmaster")
    gm.say("Ana ally")
    assert gm.row("Ana").lane is None
    gm.press("Esc", "N")
    while not gm.row("Ana").active:
        gm.press("N")
    gm.press("W")
    assert (gm.row("Ana").initiative, gm.row("Ana").lane.label) == ("–", "Holding")


def test_a_player_who_comes_late_calls_their_own_initiative(fight):
    """HM-02: a latecomer adds the present second."""
    fight.press("N")
    now = fight.fight.time.now
    fight.say("Mira party")
    fight.enter("6")
    fight.finish_draft()
    assert fight.row("Mira").initiative == str(now + 6)


def test_resting_the_party_rests_only_those_who_are_selected(fight):
    names = ("Wren Tolliver", "Hedda Varn", "Osric the Mild")
    fight.session.do(commands.Harm(who=names, amount=1), "all")
    fight.click_row(names[0])
    fight.click_row(names[1], modifier=Qt.KeyboardModifier.ControlModifier)
    fight.say("rest the party")
    fight.finish_draft()
    assert [fight[name].damage for name in names] == [0, 0, 1]


def test_a_spell_is_begun_in_two_clicks_and_the_turn_opens_on_it_when_it_is_ready(fight):
    """HM-S01, HM-S03: 50 SP of 190. It goes off on 3, and tires her for 5 + 2 s."""
    fight.button("Cast")
    fight.press("Return")
    row = fight.row("Wren Tolliver")
    assert (row.lane.label, row.initiative, row.pool) == ("Casting · Cinder Spit", "3", "140 SP")
    fight.press("N")
    assert fight.session.draft.action.id == "Cast"
    fight.finish_draft()
    row = fight.row("Wren Tolliver")
    assert (row.lane.label, row.initiative, fight["Toll-keeper Grub"].damage > 0) == ("Spell fatigue", "10", True)


def test_all_who_owe_a_morale_check_take_it_in_one_draft_of_three_keys(fight):
    """HM-S06."""
    fight.session.do(commands.Harm(who=("Reed bandit 1", "Reed bandit 2"), amount=7), "all")
    assert len(fight.session.draft.actor_ids) == 2
    fight.press("Return", "Return", "Return")
    assert fight.fight.due == () and fight.log.count("morale") == 2


def test_turning_is_aimed_at_the_undead_and_not_at_the_last_target(fight):
    """HM-S07."""
    fight.say("2 ghoul hp20 wf1")
    fight.click_row("Osric the Mild")
    fight.press("A")
    fight.button("Turn Undead")
    assert sorted(each.name for each in fight.session.draft.context.fighters("undead")) == ["Ghoul 1", "Ghoul 2"]


def test_a_number_that_a_whole_groups_morale_lacks_is_asked_once(gm):
    table = duel()
    table.do("add", name="Raider", count=3, group=True, health=20, stats="dr0 nervous", side="foes")
    table.do("harm", who=["Raider 1", "Raider 2", "Raider 3"], amount=8)
    gm.stage(table).press("Return")
    assert [line.label for line in gm.page.panel.draft.view.lines].count("Morale bonus") == 1


@pytest.mark.parametrize(
    ("total", "chips", "doubted"),
    [("14", [], False), ("21", [20], False), ("25", [20], True), ("4", [1], True), ("20", [20], False)],
)
def test_a_called_total_is_offered_the_naturals_that_it_could_hide(gm, total, chips, doubted):
    """HM-20, HM-21: at +3, only a natural 20 gives 25 and only a natural 1 gives 4."""
    gm.stage(duel())
    gm.enter(total)
    attack, *others = gm.session.draft.outcome.questions
    assert [each.label for each in others if "attack-natural" in each.key] == [f"Natural {n}" for n in chips]
    assert ("is a natural" in attack.doubt) == doubted
    if doubted:
        gm.chip("Natural")
        assert not gm.session.draft.outcome.questions[0].doubt


@pytest.mark.parametrize(
    ("weapon", "surprised", "total", "outcome"),
    [
        (SWORD, True, "4", "Hit."),
        (SWORD, True, "1", "Hit; a free attack follows."),
        (BOW, True, "1", "Hit."),
        (BOW, False, "19", "Hit."),
        (BOW, False, "20", "Miss."),
    ],
)
def test_a_bare_defence_die_tells_its_own_natural(weapon, surprised, total, outcome):
    """HM-11, HM-14, HM-23, HM-25: an attack of 21 meets a die to which nothing is added."""
    table = duel({"weapons": [weapon | {"attack": 10}]}, start=9 if surprised else 1)
    options = {"distance": 10, "moving": True} if weapon is BOW else {}
    act = commands.Act(who=(table["Ana"].id,), action="Attack", options=options | {"target": table["Orc"].id})
    said = {
        f"{table['Ana'].id}/{table['Orc'].id}/{key}": {"said": n} for key, n in (("attack", "21"), ("defence", total))
    }
    asked = resolve(table.game, table.fight, act, Answers.validated({"given": said})).questions
    assert [each.label for each in asked if "natural" in each.key] == []
    assert next(each.text for each in asked if each.label == "Defence") == outcome


def test_the_dead_have_no_lane_once_no_blow_is_owed(gm):
    table = duel(health=5, start=4)
    strike(table, 18, 2, [7, 7])
    gm.stage(table)
    assert (gm.row("Orc").lane, gm.row("Orc").initiative) == (None, "–")


def test_turn_on_the_line_is_the_clerics_action(gm):
    gm.stage(duel(orc={"will_factor": 1}))
    gm.say("turn")
    assert (gm.session.draft.action.id, gm["Ana"].conditions) == ("Turn Undead", ())


@pytest.mark.parametrize("key", ["W", "P"])
def test_no_attack_is_offered_to_someone_who_has_just_chosen_to_wait(gm, key):
    gm.stage(duel())
    gm.press(key)
    assert (gm["Ana"].initiative, gm.session.draft) == (None, None)
    gm.press("N")
    gm.click_row("Ana")
    gm.press("A")
    assert (gm.session.draft.actor_ids, gm.session.draft.action.id) == ((gm["Ana"].id,), "Attack")


def test_the_ground_measures_to_where_a_mover_has_got(gm):
    """HM-07: the first 10 ft of 60."""
    table = duel().place(Ana=(0, 0), Orc=(65, 0))
    table.act("Orc", "Move", seconds=6, path=[[5, 0]])
    gm.stage(table).click_row("Orc")
    assert view.view(gm.session).readout.startswith("Ana to Orc: 55 ft · ")


@pytest.mark.parametrize("on_the_ground", [True, False])
def test_an_engage_that_next_passes_over_can_be_reopened(gm, on_the_ground):
    if on_the_ground:
        gm.stage(duel(start=9).place(Ana=(0, 0), Orc=(5, 0)))
    else:
        gm.stage(duel(start=9)).press("Q")
    gm.press("N")
    assert "Not applied Ana: Engage." in gm.panel
    gm.chip("Reopen")
    gm.press("Return")
    assert (gm.fight.time.now, "Ana engages Orc" in gm.log) == (1, True)


def test_a_passed_spell_is_reopened_only_while_that_finishes_it(gm):
    table = mage(effect="harm", dice="2d6")
    table.act("Ana", "Cast", target="Orc")
    table.do("initiative", who="Orc", value=7)
    table.next()
    gm.stage(table).press("Return", "N")
    gm.chip("Reopen")
    assert gm.session.draft.holds_dice and gm["Ana"].sheet.casting
    gm.press("N")
    gm.say("orc -1")
    assert "enter what it did by hand" in gm.panel and "Reopen" not in gm.panel
    assert (left(gm), gm["Ana"].sheet.casting) == (140, None)


def test_a_spell_begun_out_of_range_is_still_drafted_when_it_goes_off(gm):
    table = mage(effect="harm", dice="2d6", details={"range": 30})
    table.act("Ana", "Cast", target="Orc", distance=40)
    gm.stage(table).press("N")
    assert gm.session.draft.action.id == "Cast" and "reaches 30 ft at most" in gm.panel


@pytest.mark.parametrize(("typed", "bonus"), [("-2", -2), ("+2", 2)])
def test_a_sign_answers_a_weapons_attack_bonus_and_changes_nobodys_health(gm, typed, bonus):
    table = duel({"weapons": [SWORD | {"attack": None}]}, start=5)
    table.do("harm", who=["Ana", "Orc"], amount=3)
    gm.stage(table).enter(typed)
    assert (gm["Ana"].sheet.weapons[0].attack, gm.health) == (bonus, {"Ana": 3, "Orc": 3})


def test_a_minus_answers_an_apprentice_spells_level(gm):
    table = duel({"spell_points": 100}, start=5)
    table.edit("Ana", "spells", [{"name": "Spark", "time": "1 sec"}])
    gm.stage(table).session.draft_action("Cast")
    gm.settle()
    gm.enter("-1")
    assert (gm["Ana"].spells[0].level, gm.health) == (-1, {"Ana": 0, "Orc": 0})


def test_the_log_names_the_spell_whose_level_was_edited(gm):
    table = mage()
    edit = sheet_fields.edit_by_label(table.game, table.fight, table["Ana"], "Glare", "Level", 1)
    gm.stage(table).session.do(edit)
    gm.settle()
    assert "Ana: Glare, Level is now 1." in gm.log


def test_the_weapon_of_the_open_attack_is_not_offered_as_the_second(gm):
    gm.stage(duel({"weapons": [SWORD, {"stock": "Dagger", "attack": 1}]}))
    gm.session.edit_draft(lambda draft: draft.with_input("weapon", "Sword"))
    gm.session.draft_action("Two Weapons")
    assert gm.session.draft.context.values["weapon"] == "Dagger"


def put_on(gm, who, name):
    gear.equip(gm.session, gm[who].id, name)
    gm.settle()
    worn = gm[who].sheet
    return worn.dr, worn.defence, worn.initiative, [(each.speed, each.jab) for each in worn.weapons]


def test_stock_armour_takes_the_place_of_what_the_sheets_totals_hold(gm):
    """As defence, initiative and speed: none is 0, −1, 0; studded −3, +1, 0; ring −4, +1, +1; chain −5, +2, +2."""
    gm.stage(duel({"weapons": [SWORD, BOW], "initiative": 4}))
    assert put_on(gm, "Ana", "Studded leather") == (3, 2, 4, [(10, 8), (12, None)])
    assert put_on(gm, "Ana", "Chain mail") == (5, 0, 5, [(12, 10), (12, None)])
    assert "Ana: Chain mail (DR +2, defence −2, initiative +1, melee speed +2)." in gm.log
    assert gm.message == "Ana’s numbers were taken to include studded leather, by their worn DR of 3."
    assert put_on(gm, "Ana", "Chain mail") == (5, 0, 5, [(12, 10), (12, None)])
    assert put_on(gm, "Ana", "Mace") == (5, 0, 5, [(12, 10), (12, None), (13, None)])
    assert put_on(gm, "Ana", "Ring mail") == (4, 1, 4, [(11, 9), (12, None), (12, None)])
    assert put_on(gm, "Ana", "No armour") == (0, 5, 2, [(10, 8), (12, None), (11, None)])
    assert put_on(gm, "Ana", "Medium shield") == (0, 5 + 6, 2, [(10, 8), (12, None), (11, None)])
    assert put_on(gm, "Orc", "No armour") == (0, 5, None, [(10, 8)])


@pytest.mark.parametrize(
    ("worn", "name", "dr", "unknown"),
    [
        (3, "Plate mail", 7, "armour of DR 7"),
        (6, "Chain mail", 5, "armour of DR 6"),
        (None, "Ring mail", 4, "Orc’s old armour"),
    ],
)
def test_stock_armour_says_so_where_it_can_set_only_dr(gm, worn, name, dr, unknown):
    gm.stage(duel(orc={"dr": worn, "initiative": 4}))
    assert put_on(gm, "Orc", name) == (dr, 2, 4, [(10, 8)])
    assert gm.message.startswith(f"Only DR is set: the tracker does not know what {unknown} does to defence")
    assert f"Orc: {name} (DR only)." in gm.log


def asked(form):
    return {each.need.name: [field.label for field in each.boxes] for each in form.views}


def answer(form, number):
    for box in (box for each in form.views for box in each.boxes.values()):
        box.setText(number)
    form.submit()


def test_a_forecast_asks_for_all_that_it_will_need_in_one_form(gm):
    sling = {"stock": "Sling", "attack": 1}
    table = duel({"unarmed_attack": None, "strength": None, "level": 1}, {"weapons": [SWORD | {"reach": None}]})
    table.add("Bo", sheet([sling], con=10, level=1), side="party", initiative=3, health=20)
    table.add("Cy", sheet([{"stock": "Dagger", "attack": 1}], strength=None), initiative=3, health=20)
    gm.stage(table).window.run("forecast")
    form = gm.page.findChild(ForecastQuestions)
    assert asked(form) == {
        "Ana": ["Constitution", "Unarmed attack bonus", "Strength damage"],
        "Bo": ["Sling damage", *(f"Sling {band} range, ft" for band in ("short", "medium", "long", "extreme"))],
        "Orc": ["Sword reach in feet"],
    }
    form.distance.setText("10")
    answer(form, "12")
    gm.page.findChild(ForecastDialog).reject()


def test_a_forecast_asks_at_once_for_a_knife_that_only_counters_use(gm):
    gm.stage(duel({"weapons": [SWORD, {"stock": "Dagger"}], "level": 1})).window.run("forecast")
    form = gm.page.findChild(ForecastQuestions)
    assert asked(form) == {"Ana": ["Constitution", "Dagger attack bonus"]}
    form.reject()


def test_a_what_if_holds_one_distance():
    near, far, focused = Change("near", distance=10), Change("far", distance=100), Change("focus", focused=True)
    assert with_one_more((near, focused), far) == (focused, far)
    assert with_one_more((near,), focused) == (near, focused)


def names_alone(first):
    table = Table("hackmaster")
    table.do("add", name="Cy", side="party", initiative=1 if first == "Cy" else 5)
    table.do("add", name="Thug", initiative=1 if first == "Thug" else 5)
    table.do("start")
    return table


def test_a_plus_puts_back_whoever_is_up_and_does_not_heal_their_target(gm):
    gm.stage(names_alone("Cy")).enter("-9")
    gm.enter("+10")
    assert (gm["Cy"].initiative, gm["Thug"].damage) == (11, 9)


def test_a_minus_on_a_bare_foes_turn_is_damage_and_not_its_attack_bonus(gm):
    gm.stage(names_alone("Thug")).enter("-9")
    assert (gm["Cy"].damage, gm["Thug"].sheet.weapons[0].attack) == (9, None)


@pytest.mark.parametrize(
    ("typed", "speeds"), [("halberd", (16, 14)), ("mace spd11", (11, None)), ("sling", (10, None))]
)
def test_a_stock_weapon_typed_for_someone_in_chain_mail_is_slowed_unless_its_speed_is_given(gm, typed, speeds):
    table = duel({"dr": 5})
    table.edit("Ana", "own_sheet", True)
    gm.stage(table).say(f"Ana {typed}")
    assert [(each.speed, each.jab) for each in gm["Ana"].sheet.weapons] == [speeds, (10, 8)]


def test_a_weapon_filled_in_from_stock_is_slowed_by_armour_and_a_typed_speed_stands():
    table = duel({"dr": 5})
    table.edit("Ana", "sheet.weapons.0.stock", "Mace")
    assert table["Ana"].sheet.weapons[0].speed == 11 + 2
    table.edit("Ana", "sheet.weapons.0.speed", 11)
    assert table["Ana"].sheet.weapons[0].speed == 11


def test_two_weapons_show_their_slower_speeds_and_the_log_names_the_second(gm):
    dagger = {"name": "Dagger", "attack": 1, "damage": "2d4p", "speed": 7, "grip": "second, attacking"}
    table = duel({"weapons": [SWORD, dagger]})
    table.do("initiative", who="Orc", value=30)
    cards = table.game.display.sheet(table.fight, table["Ana"])[3].cards
    assert [card.summary.split(" · ")[2] for card in cards] == ["speed 12 (10)", "speed 9"]
    assert strike(table, 2, 7).text == "Ana attacks Orc and misses."
    table.next()
    assert strike(table, 2, 7).text == "Ana attacks Orc with the Dagger and misses."


def test_a_surprised_foe_who_is_felled_is_not_said_to_start_sooner():
    table = duel(orc={"top": 5}, start=9)
    assert strike(table, 15, 2, [5, 5], trauma=8).text.endswith(
        "Orc is surprised only until 3. Orc falls in pain until second 11."
    )


def test_the_dead_are_engaged_with_nobody_and_their_timers_are_no_news():
    table = duel(orc={"top": 5}, start=9)
    strike(table, 15, 2, [5, 5], trauma=8)
    table.do("status", who="Orc", status="dead")
    facts = table.game.display.sheet(table.fight, table["Orc"])[1].cells
    assert next(each.value for each in facts if each.label == "Engaged with") == "no one"
    before = table.fight
    table.do("next", seconds=20)
    assert not table["Orc"].has("Trauma")
    assert "Orc" not in [each.name for each in log.changes(table.game, before, table.fight)]


def test_a_passed_check_leaves_no_banner_once_its_owner_is_dead(gm):
    table = having(duel(start=9), "Orc", "Tenacity", detail="Cowardly")
    strike(table, 15, 2, [5, 5])
    gm.stage(table).enter("12")
    gm.press("N")
    assert "Not applied" in gm.panel
    gm.session.do(commands.SetStatus(who=("Orc",), status="dead"))
    gm.settle()
    assert "Not applied" not in gm.panel


def test_a_forecast_that_stops_to_ask_goes_on_with_the_same_question(gm, qtbot):
    """Only the runs find that Ana's punch lacks its numbers."""
    gm.stage(duel({"unarmed_attack": None, "strength": None, "con": 10}, health=60)).window.run("forecast")
    first = gm.page.findChild(ForecastDialog).forecasting
    wearers = next(each for each in first.offered() if each.label == "A weapon or armour for")
    first.set_changes((next(each for each in wearers.entries()[0].entries() if each.gear == "Chain mail"),))
    first.count("Orc")
    qtbot.waitUntil(lambda: gm.page.findChild(ForecastQuestions) is not None, timeout=60_000)
    answer(gm.page.findChild(ForecastQuestions), "1")
    dialog = next(each for each in gm.page.findChildren(ForecastDialog) if each.isVisible())
    (change,) = dialog.forecasting.changes
    worn = change.commands[0].value
    assert (dialog.forecasting.counting, worn["dr"], worn["defence"], worn["strength"]) == ("Orc", 5, 0, 1)
    qtbot.waitUntil(lambda: bool(dialog.by_count.wins.bars), timeout=60_000)
    dialog.reject()


@pytest.mark.parametrize("status", ["dead", "fled", "surrendered"])
def test_a_foe_who_is_out_of_the_fight_unseen_is_still_marked_as_hidden(gm, status):
    table = duel(health=5)
    table.add("Lurker", sheet(), initiative=3, health=5, hidden=True)
    table.do("status", who="Lurker", status=status)
    gm.stage(table)
    assert (gm.row("Lurker").status, [chip.text for chip in gm.row("Lurker").chips]) == (
        status,
        ["Hidden from players"],
    )
