"""Two versions of one fight, and fighters who use what they have."""

import json
from contextlib import closing
from math import comb

import pytest

from tests.forecast.setting import SHEETS, duel, tried
from tests.table import Table
from tracker.cli.main import main
from tracker.engine.commands import SetHomebrew
from tracker.engine.state.fight import Pair
from tracker.engine.state.homebrew import Homebrew
from tracker.forecast import playing, what_if, wording
from tracker.forecast.forecast import Forecast
from tracker.forecast.results import Result
from tracker.forecast.what_if import Comparison
from tracker.forecast.workers import Workers
from tracker.storage.fights.fight_file import FightFile


@pytest.fixture(scope="module")
def workers():
    with closing(Workers(2)) as started:
        yield started


def forecast_of(table, **more):
    return Forecast(table.game, table.fight, 1, **more)


def last(results):
    return list(results)[-1]


def keep(table, who, **action):
    table.run(SetHomebrew(add=Homebrew.validated({"actions": [action]}), kept_on=who))


def test_no_change_gives_a_difference_of_exactly_0(workers):
    table = duel("gurps")
    found = last(what_if.compare(forecast_of(table), forecast_of(table), 40, workers))
    assert (found.difference, found.margin, found.as_it_is) == (0, 0, found.what_if)
    assert wording.difference_line(found).startswith("The change makes no difference")


def test_two_more_foes_hurt_and_the_difference_is_that_of_the_two_results(workers):
    table = duel("wfrp")
    more = what_if.changed(table.game, table.fight, what_if.recounted([table["Bram"]], 3))
    found = last(what_if.compare(forecast_of(table), Forecast(table.game, more, 1), 60, workers))
    assert found.difference == pytest.approx(found.what_if.endings["party"] - found.as_it_is.endings["party"])
    assert found.difference < -found.margin and len(table.fight.fighters) == 2


def test_the_margin_of_a_difference_is_agresti_and_mins():
    """With 30 gained and 10 lost in 200: 1.96 × √(41 − 400/202) / 202."""
    before, after = (Result(200, {"party": share}, (), {}, (), 0) for share in (0.5, 0.6))
    assert Comparison(before, after, 30, 10).margin == pytest.approx(0.06061, abs=1e-5)


def test_more_of_a_foe_start_as_far_off_as_the_first():
    table = duel("gurps")
    table.fight = table.fight.replace(pairs=(Pair(a="@1", b="@2", distance=40),))
    more = what_if.changed(table.game, table.fight, what_if.recounted([table["Bram"]], 3))
    assert [more.pair("@1", each.id).distance for each in more.in_order() if each.side == "foes"] == [40, 40, 40]


@pytest.mark.parametrize(
    ("present", "counts"), [(1, [1, 2, 3, 4]), (4, list(range(1, 9))), (6, [1, 2, 4, 6, 8, 10, 12])]
)
def test_the_numbers_tried_run_from_one_to_twice_as_many(present, counts):
    assert what_if.counts_to_try(present) == counts


def test_larger_numbers_grow_by_at_least_a_quarter_and_stop_at_32():
    assert [what_if.larger_count(tried) for tried in (4, 6, 7, 8, 12, 24, 30, 32)] == [6, 8, 12, 12, 16, 32, None, None]


def test_a_one_blow_duel_matches_its_exact_odds(scuffle, workers):
    """Ada strikes first, and each fells the other on 1 to 3: 1/2 + 1/8 + … = 2/3. Within 3.5 standard errors."""

    table = Table("scuffle")
    table.add("Ada", side="party", stats="k3 p0 g1", initiative=9)
    table.add("Bram", stats="k3 p0 g1", initiative=1)
    result = last(forecast_of(table).results(1000, workers))
    assert result.endings["party"] == pytest.approx(2 / 3, abs=3.5 * (2 / 9 / 1000) ** 0.5)


def test_a_forecast_to_five_points_needs_385_runs_or_so_when_even_and_100_at_least():
    def close_enough(runs, share):
        return Result(runs, {"party": share}, (), {}, (), 0).is_close_enough

    assert [close_enough(*each) for each in ((380, 0.5), (390, 0.5), (90, 1), (100, 1))] == [False, True, False, True]


def test_the_margin_holds_95_times_in_100_though_the_runs_stop_as_soon_as_it_is_met():
    """Worked out exactly, over every way that the batches of ten can fall."""
    for chance in (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5):
        batch = [comb(10, wins) * chance**wins * (1 - chance) ** (10 - wins) for wins in range(11)]
        going, runs, held = {0: 1.0}, 0, 0.0
        while going:
            runs, before, going = runs + 10, going, {}
            for so_far, reached in before.items():
                for wins, share in enumerate(batch, so_far):
                    going[wins] = going.get(wins, 0) + reached * share
            for wins in list(going):
                if (result := Result(runs, {"party": wins / runs}, (), {}, (), 0)).is_close_enough:
                    reached = going.pop(wins)
                    held += reached if abs(wins / runs - chance) <= result.margin("party") else 0
        assert held > 0.945, chance


@pytest.mark.parametrize("game", SHEETS)
def test_an_action_of_their_own_is_used_if_it_beats_their_weapon_and_not_otherwise(game, workers):
    table = duel(game, health=20)
    table.do("initiative", who="Ada", value=1 if game == "hackmaster" else 99)
    keep(table, "Ada", name="Blast", dice="40", effect="harm")
    keep(table, "Ada", name="Mend foe", dice="0", effect="harm", time=2)
    keep(table, "Ada", name="Hex", condition={"name": "Hexed"})
    result = last(forecast_of(table).results(20, workers))
    assert result.endings["party"] >= 0.8
    assert wording.uses_line(result.risks[0]) == "Uses Blast. No better than a weapon: Mend foe. Cannot use Hex."


def test_untaught_spells_and_unknown_abilities_are_named_beside_their_fighter(workers):
    table = duel("gurps")
    table.edit("Bram", "spells", [{"name": "Itch"}])
    table.do("ability", who="Bram", name="Third Eye")
    ada, bram = last(forecast_of(table).results(10, workers)).risks
    assert (wording.uses_line(ada), wording.uses_line(bram)) == ("", "Cannot use Third Eye and Itch.")


def test_healing_goes_to_a_friend_who_is_badly_hurt(workers):
    table = duel("dark-heresy", health=30)
    table.do("add", name="Cade", like="Ada", side="party")
    table.do("harm", who="Cade", amount=25)
    table.do("initiative", who="Ada", value=99)
    keep(table, "Ada", name="Patch", dice="25", effect="heal")
    forecast = forecast_of(table)
    last(forecast.results(10, workers))
    first = next(each.text for each in forecast.replay(0)[1] if each.text.startswith("Ada "))
    assert first.startswith("Ada uses Patch on Cade")


def test_a_party_that_focuses_turns_on_the_weakest_foe():
    table = duel("wfrp", health=30)
    table.do("add", name="Cade", like="Bram", side="foes")
    table.do("harm", who="Cade", amount=5)
    table.do("initiative", who="Ada", value=99)
    for number in range(5):
        log = forecast_of(table, focused=True).replay(number)[1]
        assert "Cade" in next(each.text for each in log if each.text.startswith("Ada "))


@pytest.mark.parametrize(
    ("game", "sheet", "rerolls"),
    [
        ("dark-heresy", {"fate": 2, "skills": [{"name": "Dodge", "characteristic": "Ag"}]}, "spends a Fate point."),
        ("wfrp", {"stats": SHEETS["wfrp"]["stats"] | {"FP": 2}}, "spends a Fortune point."),
    ],
)
def test_fate_rerolls_a_failed_defence_and_cheats_death(game, sheet, rerolls):
    table = duel(game, sheet, {"weapons": [{"name": "Maul", "damage": "40" if game == "dark-heresy" else 40}]})
    forecast = forecast_of(table)
    runs = [forecast.replay(number) for number in range(12)]
    told = [" ".join(entry.text for entry in log) for _, log in runs]
    assert any(f"Ada {rerolls}" in each for each in told) and all(each.count(f"Ada {rerolls}") <= 2 for each in told)
    assert any("@1" in run.spared for run, _ in runs) and not any("@1" in run.dead for run, _ in runs)


def test_in_wfrp_not_everyone_who_goes_down_dies():
    table = duel("wfrp", {"minor": False}, {"minor": False})
    runs = [playing.Playout(table.game, forecast_of(table).fight, 1, number).play() for number in range(30)]
    assert 0 < sum(bool(run.dead) for run in runs) < 20


@pytest.mark.parametrize("game", ["dark-heresy", "wfrp"])
def test_the_gms_critical_tables_decide_what_a_critical_does(game):
    """By these tables no critical does more than leave a scar, so fighters go on past where a guess would stop them."""
    tough = {"major": True} if game == "dark-heresy" else {"minor": False}
    table = duel(game, tough, tough, health=3)
    guessed = " ".join(entry.text for number in range(12) for entry in tried(table).replay(number)[1])
    row = {"low": 1, "high": 9, "text": "A fine scar.", "inflicts": [{"name": "Scarred"}]}
    rows = [row | {"table": name} for name in forecast_of(table).tactics.critical_tables]
    table.run(SetHomebrew(add=Homebrew.validated({"tables": rows})))
    forecast = tried(table)
    told = " ".join(entry.text for number in range(12) for entry in forecast.replay(number)[1])
    assert "too badly hurt to go on" in guessed and "too badly hurt to go on" not in told
    assert "A fine scar." in told and "Scarred" in told


def test_the_command_compares_with_a_script_and_changes_nothing(tmp_path, capsys):
    path, script = tmp_path / "duel.fight", tmp_path / "more.jsonl"
    FightFile.create(path, duel("wfrp").fight).close()
    before = path.read_bytes()
    script.write_text('{"do": "add", "name": "Thug", "like": "Bram", "count": 3}\n')
    assert main(["forecast", str(path), "--runs", "30", "--versus", str(script), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["versus"].keys() == found.keys() - {"versus", "difference"}
    assert (len(found["fighters"]), len(found["versus"]["fighters"])) == (2, 5)
    assert found["difference"]["wins"] == pytest.approx(found["versus"]["wins"]["party"] - found["wins"]["party"])
    script.write_text('{"do": "save-party", "name": "Us"}\n')
    assert main(["forecast", str(path), "--runs", "10", "--versus", str(script)]) == 1
    assert "line 1: “save-party” would change the library" in capsys.readouterr().err
    assert path.read_bytes() == before


CASTERS = {
    "dark-heresy": ({}, {"level": 30}, "Psy Rating 3"),
    "wfrp": ({"stats": SHEETS["wfrp"]["stats"] | {"Mag": 2}}, {"level": 4, "time": "half"}, None),
    "gurps": ({}, {"level": 15, "cost": "1", "time": "1 sec", "kind": "Regular"}, "Magery 1"),
    "hackmaster": ({"spell_points": 900, "level": 3}, {"level": 1, "time": "1"}, None),
}


@pytest.mark.parametrize("game", CASTERS)
def test_a_caster_does_better_with_their_spell_than_without(game, workers):
    sheet, figures, ability = CASTERS[game]
    table = duel(game, sheet, health=20)
    if ability:
        table.do("ability", who="Ada", name=ability)
    table.run(SetHomebrew(add=Homebrew.validated({"spells": [{"name": "Sear", "dice": "25", "effect": "harm"}]})))
    without = forecast_of(table)
    table.edit("Ada", "spells", [{"name": "Sear"} | figures])
    found = last(what_if.compare(without, forecast_of(table), 60, workers))
    assert wording.uses_line(found.what_if.risks[0]) == "Uses Sear."
    assert found.difference > found.margin
