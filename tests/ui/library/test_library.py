"""The library, the import review and saved parties, at the real widgets."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.importers.material import DARK_HERESY, GURPS, gcs
from tracker import rules
from tracker.engine import commands
from tracker.engine.rolls.answers import Answers
from tracker.engine.steps.resolve import Done, resolve
from tracker.model.library import catalogue, gear
from tracker.statblocks import stock
from tracker.storage.library import starters
from tracker.storage.library.library import Library


def saved():
    return {each.name: each for each in Library().creatures()}


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.page.setFocus()
    gm.press("Ctrl+V")
    review = gm.window.library.review
    while not review.job.done:
        gm.settle()
    return review


@pytest.mark.parametrize("game", rules.TITLES)
def test_a_dozen_starters_join_a_fight_and_all_stock_fits_a_sheet(game):
    rule = rules.game(game)
    assert len(starters.creatures(game)) >= 12
    for creature in starters.creatures(game).values():
        assert isinstance(resolve(rule, rule.new_fight("Trial", 1), catalogue.add_command(creature), Answers()), Done)
        assert all(weapon.damage is not None for weapon in creature.loaded().sheet.weapons)
    for item in stock.gear(game).values():
        sheet = rule.sheets.type.validated(starters.equipped(game, rule.sheets.type().dump(mode="json"), item))
        assert not item.weapons or {weapon.name for weapon in sheet.weapons} == {item.name}


def test_one_name_on_the_line_brings_copies_each_with_rolled_hit_points(gm):
    gm.new("hackmaster")
    gm.say("20 hill brutes")
    health = [each.max_health for each in gm.fight.in_order()]
    assert len(health) == 20 and len(set(health)) > 1 and all(38 <= each <= 59 for each in health)  # 35+3d8
    assert gm["Hill brute 20"].sheet.weapons[0].name == "Tree limb"


def test_search_by_tag_and_add_without_keys_reaching_the_fight(gm):
    gm.sample()
    gm.press("Ctrl+B")
    panel, revision = gm.window.library.panel, gm.session.file.revision
    gm.type("lead cult")
    assert [each.name for each in panel.found] == ["Cult firebrand"]
    panel.list.setFocus()
    gm.press("N", "Ctrl+Z")
    gm.find("Tags", within=panel).setFocus()
    gm.press("Ctrl+Z")
    assert gm.session.file.revision == revision
    gm.fill("Copies", "2")
    assert gm["Cult firebrand 2"].max_health == 14
    gm.press("Escape")
    assert gm.window.library.panel is None


def test_edit_duplicate_delete_and_undo(gm):
    gm.press("Ctrl+B")
    panel = gm.window.library.panel
    gm.fill("Full Wounds", "21", panel)
    gm.fill("Tags", "mine, cult", panel)
    assert (saved()["Contract killer"].fighter["max_health"], saved()["Contract killer"].tags) == (21, ("mine", "cult"))
    gm.button("Duplicate", panel)
    gm.fill("Name", "Second killer", panel)
    assert len(panel.found) == len(starters.creatures("dark-heresy")) + 1
    assert saved()["Second killer"].fighter["max_health"] == 21
    gm.button("Delete", panel)
    assert list(saved()) == ["Contract killer"]
    gm.button("Undo: Delete Second killer", panel)
    assert sorted(saved()) == ["Contract killer", "Second killer"] and panel.pane.creature.name == "Second killer"
    gm.find("Name", within=panel).setFocus()
    gm.press("Ctrl+Z")
    assert sorted(saved()) == ["Contract killer", "Contract killer copy"]
    panel.search.setFocus()
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert list(saved()) == ["Contract killer"] and "mine" not in saved()["Contract killer"].tags
    panel.list.setFocus()
    gm.press("Ctrl+Z")
    assert not saved() and panel.pane.creature.fighter["max_health"] != 21  # the starter is back
    gm.press("Ctrl+Z")
    assert "nothing to undo" in gm.message


def test_undo_does_not_overwrite_what_was_imported_since(gm):
    gm.press("Ctrl+B")
    gm.fill("Full Wounds", "21", gm.window.library.panel)
    killer = saved()["Contract killer"]
    Library().merge([(killer.replace(tags=("imported",)), True)])
    gm.press("Ctrl+Z")
    assert "replaced since" in gm.message and saved()["Contract killer"].tags == ("imported",)


def test_a_fighter_is_saved_rested_and_replaces_only_when_told(gm):
    gm.new()
    gm.say("2 lurker w9")
    gm.session.do(commands.Harm(who=("Lurker 1",), amount=4))
    gm.click_row("Lurker 1")
    gear.equip(gm.session, gm["Lurker 1"].id, "Lasgun")
    gm.press("Ctrl+S")
    lurker = saved()["Lurker"].loaded()
    assert (lurker.health, [each.name for each in lurker.sheet.weapons]) == (9, ["Lasgun"])
    gm.click_row("Lurker 2")
    gm.press("Ctrl+S")
    gm.button("Keep both")
    assert saved()["Lurker"].loaded() == lurker and len(saved()) == 2


def test_a_paste_is_reviewed_corrected_and_added(gm):
    gm.new()
    review = paste(gm, DARK_HERESY)
    assert any("Strength bonus" in flow.text for flow in review.warnings) and not saved()
    gm.fill("Weapon Skill", "55", review)
    gm.button("Save and add to fight")
    assert gm["Slag Foreman"].sheet.stats["WS"] == saved()["Slag Foreman"].loaded().sheet.stats["WS"] == 55


@pytest.mark.parametrize(
    ("game", "text", "box", "typed", "gone", "stays"),
    [
        ("dark-heresy", "Rat\nWS 30, BS 20, S 25, T 25, Fate 1", "Agility", "40", "Ag,", "Int,"),
        ("dark-heresy", "Rat\nWS 30, BS 20, Fate 1, Wounds 1.5", "Full Wounds", "9", "Wounds", "Ag,"),
        ("wfrp", "Rat\nWS 30, BS 20, SB 3, Mag 0, W 5", "Strength", "34", "Only SB", "Missing"),
        ("gurps", "Rat\nST 4, DX 12, IQ 4, HT 12", "Full HP", "6", "No HP is given", "Missing"),
        ("hackmaster", "Rat\nHP 5, Init 2, Trauma Save 4", "Defence bonus", "3", "Defense", "DR"),
    ],
)
def test_a_warning_goes_once_its_value_is_corrected(gm, game, text, box, typed, gone, stays):
    gm.new(game)
    review = paste(gm, text)
    assert any(gone in flow.text for flow in review.warnings)
    gm.fill(box, typed, review)
    shown = " ".join(flow.text for flow in review.warnings)
    assert gone not in shown and stays in shown
    gm.button("All checked")
    assert review.status.full_text == "1 read"


def test_the_wrong_game_is_named_and_cancel_stores_nothing(gm):
    gm.new()
    review = paste(gm, GURPS)
    assert "GURPS, not Dark Heresy" in next(iter(review.warnings)).text
    gm.pick("Game", "GURPS", review)
    assert [each.creature.name for each in review.job.chosen] == ["Marsh Stalker"]
    gm.button("Cancel")
    assert not saved() and gm.window.library.review is None


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # its newer form is missing from the oldest PySide we take
def test_a_dropped_folder_is_read_around_its_bad_file(gm, tmp_path, qtbot):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.gcs").write_text("{")
    (folder / "b.gcs").write_text(json.dumps(gcs()))
    data, how = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(folder)])
    QApplication.sendEvent(gm.window, QDragEnterEvent(QPoint(9, 9), Qt.DropAction.CopyAction, data, *how))
    QApplication.sendEvent(gm.window, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *how))
    qtbot.waitUntil(lambda: gm.window.library.review.job.done, timeout=60_000)
    assert gm.window.library.review.status.full_text == "1 read, 1 refused"
    gm.button("Save to library")
    assert list(saved()) == ["Ilse Thorn"]


@pytest.mark.parametrize(
    ("unticked", "expected"),
    [
        ("", (9, 2, 1, 0)),
        ("Wounds", (16, 2, 1, 0)),
        ("Fatigue", (9, 0, 1, 0)),
        ("Ammunition", (9, 2, 5, 0)),
        ("Fate", (9, 2, 1, 1)),
    ],
)
def test_end_fight_offers_to_carry_the_party_on(gm, unticked, expected):
    gm.new()
    gm.say("gang boss party")
    who = ("Gang boss",)
    for command in (
        commands.Start(),
        commands.Harm(who=who, amount=7),
        commands.Give(who=who, name="Fatigue", level=2),
        commands.Give(who=who, name="Prone"),
        commands.Edit(who=who, path="sheet.weapons.0.ammo", label="Ammunition", value=1),
        commands.Edit(who=who, path="sheet.fate", label="Fate", value=0),
    ):
        gm.session.do(command, "all")
    gm.button("End fight")
    gm.button("Save the party…")
    if unticked:
        gm.find(unticked).setChecked(False)
    gm.button("Save and start the next fight")
    boss = gm["Gang boss"]
    assert (boss.health, boss.level("Fatigue"), boss.sheet.weapons[0].ammo, boss.sheet.fate) == expected
    assert not gm.fight.started and not boss.has("Prone") and boss.side == "party"


@pytest.mark.parametrize("game", rules.TITLES)
def test_a_saved_party_joins_by_name_with_its_wounds(gm, game):
    gm.sample(game)
    hurt = next(each for each in gm.fight.in_order() if each.side == "party")
    gm.session.do(commands.Harm(who=(hurt.id,), amount=3), "all")
    gm.window.run("save party")
    gm.enter("Thursday crew")
    gm.new(game)
    gm.say("thursday")
    assert gm[hurt.name].health == hurt.health - 3


def test_a_fight_is_found_by_a_fighter_and_duplicated_as_prepared(gm):
    gm.new()
    gm.say("Zarquon w10")
    gm.session.do(commands.Rename(name="Ambush"))
    gm.session.do(commands.Start(), "all")
    gm.session.do(commands.Harm(who=("Zarquon",), amount=4))
    for _ in range(9):
        gm.window.saved_fights.new("gurps").file.close()
    gm.window.show_welcome()
    gm.settle()
    gm.window.centralWidget().search.setText("zarq")
    gm.settle()
    gm.button("Duplicate Ambush")
    assert (gm.fight.name, gm.fight.started, gm["Zarquon"].health) == ("Ambush (copy)", False, 10)


@pytest.mark.parametrize(("typed", "opened"), [("ambush", "Crypt ambush"), ("crypt", None)])
def test_enter_in_the_find_box_opens_a_fight_only_if_no_other_matches(gm, typed, opened):
    for name in ("Crypt ambush", "Crypt door"):
        gm.new("gurps")
        gm.session.do(commands.Rename(name=name))
    gm.window.show_welcome()
    gm.settle()
    gm.window.centralWidget().search.setText(typed)
    gm.press("Return")
    assert (gm.page and gm.fight.name) == opened


@pytest.mark.parametrize("keys", [("Ctrl+K", "Ctrl+V", "Return"), ("Ctrl+B", "Ctrl+V")])
def test_a_stat_block_pasted_into_a_search_box_is_reviewed(gm, keys):
    gm.new()
    QGuiApplication.clipboard().setText(DARK_HERESY)
    gm.press(*keys)
    while not gm.window.library.review.job.done:
        gm.settle()
    gm.press("Return")
    assert gm["Slag Foreman"].max_health == 15
