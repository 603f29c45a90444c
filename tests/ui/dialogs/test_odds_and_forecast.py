"""The odds line and the forecast, at the real widgets."""

import multiprocessing

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.forecast.setting import duel
from tests.games import GAMES
from tests.gm import submenu
from tests.rules.dark_heresy import setting as dark_heresy
from tests.rules.wfrp import setting as wfrp
from tracker.engine.commands import Add, Edit
from tracker.forecast.forecast import Forecast
from tracker.model.forecast import ready_workers
from tracker.model.forecast.changes import Change
from tracker.model.forecast.forecast_view import Bar
from tracker.ui.dialogs.charts import Bars
from tracker.ui.dialogs.forecast_dialog import ForecastDialog
from tracker.ui.dialogs.forecast_questions import ForecastQuestions
from tracker.ui.widgets import theme

PATIENCE = 60_000


def settled_odds(gm, qtbot):
    line = gm.page.panel.draft.chance
    qtbot.waitUntil(lambda: not line.odds.pending and line.full_text == line.odds.words()[0], timeout=PATIENCE)
    return line.full_text


def open_forecast(gm):
    gm.window.run("forecast")
    if questions := gm.page.findChild(ForecastQuestions):
        questions.distance.setText("10")
        questions.submit()
    return gm.page.findChild(ForecastDialog)


def test_the_odds_follow_each_edit_but_not_the_dice(gm, qtbot):
    """Sable has BS 44 and the ganger Dodge 28."""
    gm.sample()
    line = gm.page.panel.draft.chance

    assert settled_odds(gm, qtbot).startswith("44% to hit · 32% past defence · ")
    gm.fill("Add a modifier", "+10 blessed")
    assert "44%" not in line.full_text
    odds = settled_odds(gm, qtbot)
    assert odds.startswith("54% to hit · 39% past defence · ")
    assert "Exact." in line.toolTip()
    gm.enter("24")
    assert (line.full_text, line.odds.pending) == (odds, False)


def test_a_swift_attack_never_shows_one_blows_chance_as_its_own(gm, qtbot):
    """Two blows at 48 hit 1 − 0.52² of the time."""
    gm.stage(wfrp.duel({"A": 2, "WS": 48}))
    line = gm.page.panel.draft.chance
    seen = {line.full_text}
    qtbot.waitUntil(lambda: seen.add(line.full_text) or not line.odds.pending, timeout=PATIENCE)
    seen.add(settled_odds(gm, qtbot))
    figures = [int(each.removeprefix("≈ ").partition("%")[0]) for each in seen if each]
    assert figures and figures == pytest.approx([73] * len(figures), abs=3)


def test_a_spell_says_which_number_its_odds_lack(gm, qtbot):
    table = wfrp.wizard()
    table.edit("Ada", "spells", [{"name": "Dart", "damage": 3}])
    gm.stage(table).session.draft_action("Cast")
    line = gm.page.panel.draft.chance
    qtbot.waitUntil(lambda: line.isVisible() and line.full_text.startswith("No odds"), timeout=PATIENCE)
    gm.settle()
    assert line.text() == "No odds without the casting number of Ada’s Dart."


@pytest.mark.parametrize("game", GAMES)
def test_every_games_opening_attack_has_each_figure_once(gm, qtbot, game):
    """HackMaster's defence is part of the roll to hit, and WFRP allows none against a shot."""
    gm.sample(game)
    gm.session.edit_draft(lambda draft: draft.with_input("distance", 10))
    figures = [figure.split("% ")[-1] for figure in settled_odds(gm, qtbot).split(" · ")[:-1]]
    assert figures == ["to hit", *([] if game in ("hackmaster", "wfrp") else ["past defence"]), "to wound", "to drop"]
    assert gm.page.panel.draft.chance.full_text.endswith(" damage")


def test_a_draft_with_no_odds_names_the_number_that_it_needs(gm, qtbot):
    gm.sample("gurps")
    gm.session.do(Add(name="Rat"), "all")
    gm.session.draft_action("Attack", who=["Rat"])
    line = gm.page.panel.draft.chance
    qtbot.waitUntil(lambda: line.full_text.startswith("No odds without Rat’s "), timeout=PATIENCE)


def test_a_forecast_firms_up_can_be_cancelled_and_shows_a_typical_run(gm, qtbot):
    gm.sample("gurps")
    fight, revision = gm.fight, gm.session.file.revision
    dialog = open_forecast(gm)
    assert not dialog.typical.isEnabled()
    gm.pick("Runs", "20,000", dialog)
    qtbot.waitUntil(lambda: bool(dialog.one.outcomes.endings.bars), timeout=PATIENCE)
    assert [bar.label for bar in dialog.one.outcomes.endings.bars][:2] == ["The party wins", "The foes win"]
    assert {bar.label for bar in dialog.one.outcomes.risks.bars} == set(gm.order)
    assert sum(column.share for column in dialog.one.lengths.columns) == pytest.approx(1)
    gm.click(dialog.stop)
    assert dialog.status.full_text.startswith("Stopped at ")
    gm.click(dialog.typical)
    log = dialog.log.toPlainText().splitlines()
    assert (log[0], log[-1] in ("The party wins.", "The foes win.")) == ("Round 1", True)
    assert (gm.fight, gm.session.file.revision) == (fight, revision)


def test_the_processes_start_with_the_first_forecast_serve_the_next_and_end_when_idle(gm, qtbot, monkeypatch):
    ready_workers.WORKERS.let_go()
    gm.sample("gurps")
    settled_odds(gm, qtbot)
    others, started = set(multiprocessing.active_children()), []
    gm.window.run("forecast")
    qtbot.waitUntil(lambda: bool(set(multiprocessing.active_children()) - others), timeout=PATIENCE)
    gm.page.findChild(ForecastQuestions).reject()
    gm.stage(duel("wfrp"))
    for idle in (600, 0.01):
        monkeypatch.setattr(ready_workers, "IDLE_SECONDS", idle)
        gm.window.run("forecast")
        (dialog,) = (each for each in gm.page.findChildren(ForecastDialog) if each.isVisible())
        finished(dialog, qtbot)
        started.append(set(multiprocessing.active_children()) - others)
        dialog.reject()
    assert started[0] and started[0] <= started[1]
    qtbot.waitUntil(lambda: not started[1] & set(multiprocessing.active_children()), timeout=PATIENCE)


def test_a_process_that_died_between_forecasts_is_replaced():
    ready, others = ready_workers.ReadyWorkers(), set(multiprocessing.active_children())
    table, first = duel("wfrp", health=1), ready.take("test")
    first.warm_up(table.game)
    for each in (started := set(multiprocessing.active_children()) - others):
        each.kill()
    first.warm_up(table.game)  # which waits until the pool has noticed
    *_, result = Forecast(table.game, table.fight, 1).results(10, ready.take("test"))
    ready.let_go()
    assert started and result.runs == 10


def test_a_fight_that_cannot_be_forecast_says_why(gm):
    gm.new()
    assert open_forecast(gm) is None
    assert "someone still fighting on each side" in gm.message


def test_a_forecast_asks_for_what_is_missing_and_takes_a_stand_in(gm, qtbot):
    gm.new()
    for line in ("Ada party", "Boss ws50 s50 t5 ag30 wp30 w30 2d10+5"):
        gm.say(line)
    gm.window.run("forecast")
    questions = gm.page.findChild(ForecastQuestions)
    _, boss = questions.views
    assert (gm.page.findChild(ForecastDialog), [each.label for each in boss.boxes]) == (None, ["Armour"])
    gm.pick("Stand-in for Ada", "Line trooper", questions)
    gm.find("Armour", QLineEdit, boss).setText("thick")
    questions.submit()
    assert "“thick” is not a whole number" in questions.problem.text
    gm.find("Armour", QLineEdit, boss).setText("2")
    questions.submit()
    dialog = gm.page.findChild(ForecastDialog)
    qtbot.waitUntil(lambda: bool(dialog.one.outcomes.endings.bars), timeout=PATIENCE)
    assert "Line trooper stands in for Ada." in [each.text for each in dialog.warnings]
    assert (gm["Boss"].sheet.armour, gm["Ada"].max_health) == ({"all": 2}, None)
    dialog.reject()


def test_the_log_names_every_copy_that_an_answer_went_to(gm):
    gm.new()
    for line in ("Ada party", "2 Thug ws50 s50 t5 ag30 wp30 w30 2d10+5"):
        gm.say(line)
    gm.window.run("forecast")
    questions = gm.page.findChild(ForecastQuestions)
    thugs = next(each for each in questions.views if each.need.name == "Thug × 2")
    gm.find("Armour", QLineEdit, thugs).setText("2")
    questions.submit()
    assert [gm[name].sheet.armour for name in ("Thug 1", "Thug 2")] == [{"all": 2}] * 2
    assert gm.log.endswith("Thug 1 and Thug 2: Armour is now 2.")


def test_a_hackmaster_monster_can_stand_in_for_a_player_with_no_level(gm):
    gm.new("hackmaster")
    for line in ("Ada party", "Thicket cat"):
        gm.say(line)
    gm.window.run("forecast")
    questions = gm.page.findChild(ForecastQuestions)
    gm.pick("Stand-in for Ada", "Thicket cat", questions)
    questions.submit()
    dialog = gm.page.findChild(ForecastDialog)
    assert "Thicket cat stands in for Ada." in [each.text for each in dialog.warnings]
    dialog.reject()


def finished(dialog, qtbot):
    qtbot.waitUntil(lambda: not dialog.stop.isEnabled(), timeout=PATIENCE)
    return dialog.sentence.text


def choose(*path):
    """An entry of the open menu, by way of its submenus."""
    top = menu = QApplication.activePopupWidget()
    for name in path:
        entry = next(each for each in menu.actions() if each.text() == name)
        if menu := submenu(top, entry):
            menu.aboutToShow.emit()
    entry.trigger()
    top.close()


def test_a_what_if_is_shown_beside_the_fight_and_one_click_applies_it(gm, qtbot):
    dialog = open_forecast(gm.stage(duel("wfrp", health=3)))
    dialog.what_if.click()
    choose("More or fewer foes", "Bram", "4 more Bram")
    assert finished(dialog, qtbot).startswith("The change hurts: the party wins")
    assert [len(each.risks.bars) for each in (dialog.two.as_it_is, dialog.two.what_if)] == [2, 6]
    assert len(gm.fight.fighters) == 2
    dialog.apply.click()
    assert len(gm.fight.fighters) == 6


def test_a_what_if_that_cannot_be_played_says_why(gm):
    dialog = open_forecast(gm.stage(duel("wfrp")))
    dialog.what_if.click()
    choose("Without", "Without Ada")
    assert "someone still fighting on each side" in next(iter(dialog.warnings)).text and not dialog.apply.isVisible()
    dialog.reject()


def test_a_number_that_only_a_what_if_needs_is_asked_for(gm, qtbot):
    """Ada's sheet has no Willpower, which nothing calls for until a foe's blows set her alight."""
    table = duel("dark-heresy", {"stats": {"WS": 40, "BS": 40, "S": 30, "T": 30, "Ag": 1}}, health=30)
    dialog = open_forecast(gm.stage(table))
    torch = [{"name": "Torch", "damage": "1d5", "qualities": ["Flame"]}]
    change = Change("A torch", (Edit(who="Bram", path="sheet.weapons", label="Weapons", value=torch),))
    dialog.forecasting.set_changes((change,))
    qtbot.waitUntil(lambda: gm.page.findChild(ForecastQuestions) is not None, timeout=PATIENCE)
    assert [each.label for each in gm.page.findChild(ForecastQuestions).views[0].boxes] == ["Willpower"]


def test_how_many_charts_the_party_against_each_number_of_a_foe(gm, qtbot):
    table = duel("wfrp", health=3)
    table.edit("Ada", "sheet.armour", {"all": 0})
    dialog = open_forecast(gm.stage(table))
    dialog.how_many.click()
    choose("Bram")
    assert finished(dialog, qtbot).startswith("The party is more likely to lose than to win against")
    wins, losses = dialog.by_count.wins.bars, dialog.by_count.losses.bars
    assert [each.label for each in wins] == ["1 × Bram, as now", "2 × Bram", "3 × Bram", "4 × Bram"]
    assert wins[0].share > wins[-1].share and losses[0].share < losses[-1].share
    dialog.reject()


def test_how_many_goes_on_past_twice_as_many_until_the_party_is_likely_to_lose(gm, qtbot):
    table = duel("hackmaster", health=1)
    table.edit("Ada", "max_health", 90)
    dialog = open_forecast(gm.stage(table))
    dialog.how_many.click()
    choose("Bram")
    assert finished(dialog, qtbot).startswith("The party is more likely to lose than to win against")
    *easy, last = dialog.by_count.wins.bars
    assert [each.label.split()[0] for each in easy[:4]] == ["1", "2", "3", "4"]
    assert min(each.share for each in easy) >= 0.5 > last.share
    dialog.reject()


def test_a_what_if_sets_the_sides_apart_for_the_forecast_alone(gm, qtbot):
    dialog = open_forecast(gm.stage(duel("dark-heresy", health=3)))
    dialog.what_if.click()
    choose("The sides start apart", "100 m apart")
    finished(dialog, qtbot)
    assert any(" runs" in line for line, _ in dialog.forecasting.typical_run())
    assert not dialog.apply.isVisible() and not gm.fight.pairs
    dialog.reject()


def test_no_distance_is_offered_where_the_ground_gives_them_all(gm):
    dialog = open_forecast(gm.stage(duel("dark-heresy").place(Ada=(0, 0), Bram=(9, 0))))
    assert "The sides start apart" not in [each.label for each in dialog.forecasting.offered()]
    dialog.reject()


def test_the_word_distance_finds_the_ground_and_adds_nobody(gm):
    gm.stage(duel("dark-heresy")).say("distance")
    assert gm.session.shows_ground and len(gm.fight.fighters) == 2


def test_the_odds_name_a_spells_missing_figure_in_plain_words(gm, qtbot):
    table = dark_heresy.duel()
    table.do("ability", who="Ada", name="Psy Rating 3")
    table.edit("Ada", "spells", [{"name": "Smite"}])
    gm.stage(table).say("cast smite")
    line = gm.page.panel.draft.chance
    qtbot.waitUntil(lambda: line.full_text == "No odds without the Focus modifier of Ada’s Smite.", timeout=PATIENCE)


def test_a_long_note_wraps_and_moves_the_next_bar_down(qtbot):
    theme.apply("dark", 13)
    qtbot.addWidget(chart := Bars("Who falls", ("Down",), 50))
    long = "No better than a weapon: " + ", ".join(["Leaden Limbs"] * 12)
    chart.show_bars(tuple(Bar("Wren", "party", 0.5, ("50%",), 0.2, note=note) for note in (long, "Uses Dart.")))
    chart.show()
    for width in (600, 300):
        chart.resize(width, chart.height())
        first, second = (note.geometry() for note in chart.notes)
        assert first.height() // second.height() >= theme.width(long, "small") / width > 1
        assert first.bottom() < second.top() and chart.rect().contains(second)
