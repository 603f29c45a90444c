import json

import pytest
from PySide6.QtCore import Qt

from tests.games import GAMES
from tracker.engine.commands import SetHomebrew, Start
from tracker.model.homebrew import rules_page
from tracker.storage import rules_file
from tracker.ui.widgets import files


@pytest.fixture
def choose_file(monkeypatch):
    def choose(path):
        monkeypatch.setattr(files, "_chosen", lambda _: path)

    return choose


@pytest.mark.parametrize("game", GAMES)
def test_a_switch_is_a_logged_step_that_can_be_undone_or_made_the_default(gm, game):
    gm.sample(game)
    switch = next(iter(gm.session.game.switches))
    gm.press("F2")
    gm.click(gm.find(switch.on))
    assert (gm.fight.switches[switch.name], switch.off in gm.log) == (False, True)
    gm.press("Ctrl+Z")
    assert gm.find(switch.on).isChecked()
    gm.button("By the book")
    gm.button("Use for new fights")
    gm.new(game)
    assert gm.session.game.switches.preset_name(gm.fight.switches) == "By the book"


def test_a_new_spell_is_made_mid_fight_and_cast_on_three_targets(gm):
    gm.sample()
    gm.click_row("Ganger 1")
    for name in ("Ganger 2", "Lookout"):
        gm.click_row(name, modifier=Qt.KeyboardModifier.ControlModifier)
    gm.press("Ctrl+Shift+N")
    gm.type("Scream")
    gm.pick("Targets", "Several")
    gm.pick("Dealt as", "No soak")
    gm.fill("Dice", "99999d10")
    assert "too many dice" in gm.message
    gm.fill("Dice", "2")
    gm.finish_draft()
    assert [gm[name].damage for name in ("Ganger 1", "Ganger 2", "Lookout", "Overseer Vask")] == [2, 2, 2, 0]
    assert "Sable uses Scream on Ganger 1, Ganger 2 and Lookout." in gm.log


def test_what_is_made_for_everyone_reaches_new_fights_but_not_old_ones(gm):
    gm.sample("gurps")
    gm.session.do(Start(), "all")
    older = gm.session.file.path
    gm.sample("gurps")
    gm.press("F2")
    gm.button("New condition")
    gm.type("Cursed")
    gm.fill("Modifiers to tests", "attack -2, +1 to Will")
    gm.button("Delete Muddled")
    gm.new("gurps")
    assert [(each.name, each.modifiers) for each in gm.fight.homebrew.conditions] == [
        ("Cursed", (("attack", -2), ("Will", 1)))
    ]
    gm.window.show_fight(lambda: gm.window.saved_fights.open(older))
    assert [each.name for each in gm.fight.homebrew.conditions] == ["Muddled"]


@pytest.mark.parametrize(("button", "name"), [("New condition", "muddled"), ("New action", "muddle")])
def test_a_new_rule_never_replaces_another_of_its_name(gm, button, name):
    gm.sample("gurps")
    before = gm.fight.homebrew
    gm.press("F2")
    gm.button(button)
    gm.enter(name)
    assert (f"called {name.title()}. Edit that one" in gm.message, gm.fight.homebrew) == (True, before)


def test_a_rules_file_holds_both_of_two_fighters_actions_of_one_name(gm, tmp_path):
    gm.sample()
    for who, dice in (("Sable", "1d5"), ("Ganger 1", "1d10"), ("Ganger 2", "1d10")):
        gm.session.do(SetHomebrew(add={"actions": [{"name": "Bite", "dice": dice}]}, kept_on=who))
    rules_page.save_rules(gm.session, tmp_path / "rules.json")
    saved = rules_file.read(gm.session.game, tmp_path / "rules.json").homebrew.actions
    assert {each.name: each.dice for each in saved if "Bite" in each.name} == {"Bite": "1d5", "Bite (Ganger)": "1d10"}


def test_rules_pass_to_another_gm_as_one_file(gm, choose_file, tmp_path, monkeypatch):
    gm.sample("hackmaster")
    choose_file(tmp_path / "tables.csv")
    gm.press("F2")
    gm.button("Export as CSV…")
    text = (
        (tmp_path / "tables.csv")
        .read_text(encoding="utf-8-sig")
        .replace('201,300,"",""', "201,300,Trips über,Prone", 1)
    )
    (tmp_path / "tables.csv").write_text(text.replace('"Fumble, melee",301,400,"",""\n', ""), encoding="utf-8")
    gm.button("Import…")
    assert "nothing for 301–400" in gm.page.rules.gaps.text
    gm.button("By the book")
    choose_file(tmp_path / "rules.json")
    gm.button("Save as a file…")
    ours = gm.fight
    monkeypatch.setenv("COMBAT_TRACKER_HOME", str(tmp_path / "another"))
    gm.new("hackmaster")
    gm.press("Esc", "F2")
    gm.button("Load a file…")
    assert (gm.fight.switches, gm.fight.homebrew, gm.fight.homebrew.tables[0].text) == (
        ours.switches,
        ours.homebrew,
        "Trips über",
    )


RULES = {"format": "combat-tracker rules", "game": "gurps"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("import os", "not a rules file"),
        (json.dumps({"a": 1}), "not a rules file"),
        (json.dumps(RULES | {"version": 99}), "newer version"),
        (json.dumps(RULES | {"game": "wfrp"}), "rules for “wfrp”"),
        (json.dumps(RULES | {"homebrew": {"actions": [{"name": "X", "dice": "__import__('os')"}]}}), "is not dice"),
    ],
)
def test_a_bad_rules_file_is_refused_with_its_cause(gm, tmp_path, content, cause):
    gm.sample("gurps")
    (tmp_path / "rules.json").write_text(content)
    before = gm.fight
    rules_page.load_rules(gm.session, tmp_path / "rules.json")
    assert (cause in gm.message, gm.fight) == (True, before)


def until_up(gm, name):
    gm.press("N")
    while not gm.row(name).active:
        gm.press("N")


def test_the_gurps_example_takes_two_turns_of_concentrate_and_is_resisted_by_will(gm):
    gm.sample("gurps")
    gm.button("More ▾")
    gm.menu("Muddle")
    gm.press("Return")
    assert "turn 1 of 2" in gm.log
    until_up(gm, "Ines Calloway")
    gm.enter("8")
    gm.fill("Will, 3d6", "10")
    gm.press("Return")
    assert (gm["Ines Calloway"].sheet.fp, gm.chips("Captain Rusk")) == (10, ["Muddled · 10 rounds"])


def test_the_hackmaster_example_takes_its_seconds(gm):
    gm.sample("hackmaster")
    gm.click_row("Hedda Varn")
    gm.button("More ▾")
    gm.menu("Scatter Caltrops")
    gm.press("Return")
    assert (gm.row("Wren Tolliver").lane.label, gm.row("Wren Tolliver").initiative) == ("Scatter Caltrops", "5")
    until_up(gm, "Wren Tolliver")
    gm.pick("Target", "Hedda")
    gm.enter("10")
    gm.enter("2")
    gm.press("Return")
    assert "Leaden · 20 s" in gm.chips("Hedda Varn")


def test_a_selection_attacks_as_one_volley_spread_over_two_targets(gm):
    gm.sample()
    gm.click_row("Ganger 1")
    gm.click_row("Ganger 2", modifier=Qt.KeyboardModifier.ControlModifier)
    gm.press("A")
    gm.button("Spread also over")
    gm.menu("Ilse")
    head = gm.session.file.head
    gm.finish_draft()
    assert ("Standard Attack on Sable and Ilse Marrow" in gm.log, gm.session.file.head - head) == (True, 1)


def test_undoing_a_deletion_restores_it_for_new_fights_too(gm):
    gm.sample("gurps")
    gm.press("F2")
    gm.button("Delete Muddle")
    gm.press("Del", "Ctrl+Z")
    assert len(gm.fight.fighters) == 6
    gm.new("gurps")
    assert [each.name for each in gm.fight.homebrew.actions] == ["Muddle"]
