"""Whole fights, played by the tactics."""

import json
import multiprocessing

import pytest

from tests.forecast.setting import GUNS, HERE, SHEETS, duel, results, tried
from tests.games import GAMES
from tracker import rules
from tracker.cli.main import main
from tracker.engine.state.fight import Pair
from tracker.errors import Refusal
from tracker.forecast import playing, wording
from tracker.forecast.forecast import Forecast
from tracker.forecast.results import Result
from tracker.storage.fights import samples

SHOOTING = [game for game in GAMES if game in GUNS]


def forecast_of(table, seed=1):
    return Forecast(table.game, table.fight, seed)


def played(forecast, runs):
    return [forecast.play(number) for number in range(runs)]


def story(table, number=0):
    return " ".join(entry.text for entry in forecast_of(table).replay(number)[1])


@pytest.mark.parametrize("game", GAMES)
def test_a_mirror_match_comes_out_even(game):
    """Within 3.5 standard errors. In Dark Heresy only a major foe lasts as long as a player character."""
    table = duel(game, bram={"major": True} if game == "dark-heresy" else None, health=6)
    endings = [run.ending for run in played(tried(table), 400)]
    party, foes = endings.count("party"), endings.count("foes")
    assert party + foes > 360
    assert abs(party - foes) < 3.5 * (party + foes) ** 0.5


@pytest.mark.parametrize("game", GAMES)
def test_numbers_tell(game):
    table = duel(game)
    table.do("add", name="Thug", like="Bram", count=4, side="foes")
    assert [run.ending for run in played(forecast_of(table), 20)].count("foes") >= 18


@pytest.mark.parametrize("preset", ["Table rules", "By the book"])
@pytest.mark.parametrize("game_id", GAMES)
def test_the_sample_is_fought_to_an_end_with_no_plan_that_the_game_refuses(game_id, preset, monkeypatch):
    game, refusals, carry_out = rules.game(game_id), [], playing.carry_out

    def watched(scene, command):
        try:
            carry_out(scene, command)
        except Refusal as refusal:
            refusals.append(str(refusal))
            raise

    monkeypatch.setattr(playing, "carry_out", watched)
    fight = samples.sample_fight(game, 1).replace(switches=game.switches.preset(preset))
    before, forecast = fight.to_json(), Forecast(game, fight, 1)
    forecast.hold_trials(HERE)
    runs = played(forecast, 8)
    assert refusals == []
    assert all(run.ending != "stalemate" and not run.gaps and run.dead <= run.downed for run in runs)
    assert fight.to_json() == before


@pytest.mark.parametrize("game_id", GAMES)
def test_leaving_out_the_offers_that_nobody_takes_changes_no_fight(game_id, monkeypatch):
    game = rules.game(game_id)
    forecast = Forecast(game, samples.sample_fight(game, 1), 1, distance=10)
    monkeypatch.setattr(playing.Unattended, "can_wait", False)

    def replayed():
        """An offer that is turned down may still be in the workings, and only an attended fight keeps events."""
        replays = map(forecast.replay, range(5))
        return [(run, [entry.replace(workings=(), events=()) for entry in entries]) for run, entries in replays]

    without = replayed()
    monkeypatch.setattr(playing.Unattended, "attended", True)
    assert replayed() == without


def test_a_seed_gives_one_result_on_any_number_of_cores_and_its_typical_run_replays():
    forecast = tried(duel("gurps"))
    alone, shared = (list(results(forecast_of(duel("gurps")), 45, cores)) for cores in (1, 3))
    assert [result.runs for result in alone] == [10, 20, 30, 40, 45]
    assert alone == shared
    runs, result = played(forecast, 45), alone[-1]
    assert result.endings["party"] == [run.ending for run in runs].count("party") / 45
    assert result.risks[0].down == sum("@1" in run.downed for run in runs) / 45
    typical, log = forecast.replay(result.typical)
    assert typical == runs[result.typical]
    assert result.endings[typical.ending] == max(result.endings.values())
    assert log[-1].time == typical.length
    assert runs != played(forecast_of(duel("gurps"), seed=2), 45)


def test_cancelling_ends_the_processes():
    others, seen = set(multiprocessing.active_children()), []
    seen.extend(results(forecast_of(duel("gurps")), 1_000_000, 2, wanted=lambda: not seen))
    assert 0 < seen[-1].runs <= 20
    assert set(multiprocessing.active_children()) <= others


def test_it_plays_on_from_the_present_state():
    table = duel("dark-heresy", health=40)
    table.next(7)
    table.do("harm", who="Bram", amount=40)
    runs = played(forecast_of(table), 20)
    assert [run.ending for run in runs].count("party") >= 18
    assert forecast_of(table).replay(0)[1][0].time == 4


def test_it_plays_by_the_fights_switches():
    gun = {"weapons": [GUNS["dark-heresy"]]}
    logs = [forecast_of(duel("dark-heresy", gun, gun, preset=p)).replay(0)[1] for p in ("Table rules", "By the book")]
    workings = [" ".join(line for entry in log for line in entry.workings) for log in logs]
    assert ("Single shot +0" in workings[0], "Single shot +10" in workings[1]) == (True, True)


def test_a_stalemate_ends_at_the_limit_and_is_reported():
    soft = {"weapons": [{"name": "Pillow", "damage": "1d2", "adds_strength": True}], "armour": {"all": 50}}
    forecast = forecast_of(duel("dark-heresy", soft, soft))
    *_, result = results(forecast, 2)
    assert (result.endings["stalemate"], result.lengths) == (1, {50: 2})
    assert wording.warnings(forecast, result) == ["A fight still undecided after 50 rounds is a stalemate."]


@pytest.mark.parametrize("game", GAMES)
def test_there_is_no_forecast_while_a_fighter_cannot_be_played(game):
    table = duel(game)
    table.add("Rat", count=2)
    with pytest.raises(Refusal, match=rf"No forecast yet. Rat 1 and Rat 2 lack Full {table.game.health.word}, "):
        forecast_of(table)
    table.do("status", who=["Rat 1", "Rat 2"], status="absent")
    assert "Rat" not in " ".join(entry.text for entry in forecast_of(table).replay(0)[1][1:])


def test_a_boss_whose_armour_was_not_typed_is_not_left_out():
    table = duel("dark-heresy")
    table.add("Boss", stats="ws50 s50 t5 ag30 w30 2d10+5")
    with pytest.raises(Refusal, match=r"Boss lacks Armour\."):
        forecast_of(table)


def test_a_number_that_the_runs_often_need_withholds_the_result():
    table = duel("dark-heresy")
    table.edit("Ada", "sheet.stats.WP", None)
    table.give("Ada", "Burning", rounds=1)
    with pytest.raises(Refusal, match=r"Ada lacks Willpower\."):
        next(results(forecast_of(table), 20))


def test_someone_whose_only_weapon_is_thrown_throws_it_while_it_lasts():
    axes = {"name": "Axe", "kind": "thrown", "damage": "1d10+3", "clip": 2, "ammo": 2}
    table = duel("dark-heresy", bram={"weapons": [axes]}, ada={"weapons": [GUNS["dark-heresy"]]}, health=90)
    texts = [entry.title for entry in forecast_of(table).replay(0)[1]]
    assert texts.count("Bram throws") == 2


def test_a_distance_that_nobody_gave_is_owned_up_to():
    table = duel("gurps", ada={"weapons": [GUNS["gurps"]]})
    assert wording.warnings(forecast_of(table), None)[0].startswith("Range was not counted")
    forecast = Forecast(table.game, table.fight, 1, distance=7)
    assert (wording.warnings(forecast, None), forecast.fight.pair("@1", "@2").distance) == ([], 7)


def test_a_number_that_is_rarely_needed_is_named_when_it_is():
    table = duel("dark-heresy")
    table.edit("Ada", "sheet.stats.WP", None)
    table.give("Ada", "Burning", rounds=1)
    assert [(gap.who, gap.field.label) for gap in played(forecast_of(table), 1)[0].gaps] == [("@1", "Willpower")]


def test_a_fallen_friend_is_still_listed():
    table = duel("gurps")
    table.do("add", name="Cade", like="Ada", side="party")
    table.do("status", who="Cade", status="down")
    *_, result = results(forecast_of(table), 2)
    assert {risk.name: risk.down for risk in result.risks}["Cade"] == 1


def test_a_fight_with_one_side_is_refused():
    table = duel("gurps")
    table.do("status", who="Bram", status="fled")
    with pytest.raises(Refusal, match="someone still fighting on each side"):
        forecast_of(table)


@pytest.mark.parametrize("game", GAMES)
def test_the_fallen_get_up(game):
    table = duel(game, health=60)
    table.give("Ada", "Prone")
    assert ("Ada is now standing" if game == "gurps" else "Ada stands up") in story(table)


@pytest.mark.parametrize("game", GAMES)
def test_nobody_strikes_at_a_hidden_foe_before_it_has_acted(game):
    def first_to_attack(table):
        blows = (line for entry in forecast_of(table).replay(0)[1] for line in entry.workings if ", Attack:" in line)
        return next(blows).partition(",")[0]

    table = duel(game, health=60)
    table.do("initiative", who="Ada", value=1 if game == "hackmaster" else 99)
    table.do("initiative", who="Bram", value=5)
    assert first_to_attack(table) == "Ada"
    table.edit("Bram", "hidden", True)
    assert first_to_attack(table) == "Bram"
    assert "Ada, Attack:" in " ".join(line for entry in forecast_of(table).replay(0)[1] for line in entry.workings)


@pytest.mark.parametrize("game", GAMES)
def test_distant_fighters_close_before_they_strike(game):
    table = duel(game)
    table.fight = table.fight.replace(pairs=(Pair(a="@1", b="@2", distance=90),))
    log = forecast_of(table).replay(0)[1]
    first_blow = next(entry for entry in log if any(", Attack:" in line for line in entry.workings))
    assert first_blow.time >= 2
    assert any(f"{who} {verb}" in story(table) for who in ("Ada", "Bram") for verb in ("runs", "moves", "jogs"))


@pytest.mark.parametrize("game", SHEETS)
def test_the_further_apart_they_stand_on_the_ground_the_later_the_first_blow(game):
    def first_blow(distance):
        log = forecast_of(duel(game).place(Ada=(0, 0), Bram=(distance, 0))).replay(0)[1]
        return next(entry.time for entry in log if any(", Attack:" in line for line in entry.workings))

    assert first_blow(4) < first_blow(90) < first_blow(300)


@pytest.mark.parametrize("game", SHOOTING)
def test_even_players_run_dry_and_reload(game):
    gun = {"weapons": [GUNS[game]]}
    table = duel(game, gun, gun, health=60)
    table.edit("Ada", "own_sheet", True)
    assert ("Ada: Reload Gun" if game == "gurps" else "Ada reloads the Gun") in story(table)


@pytest.mark.parametrize(
    ("game", "better", "breaks"),
    [
        ("dark-heresy", {"damage": "2d10+2"}, {"broken": True}),
        ("wfrp", {"damage": 2}, {"broken": True}),
        ("gurps", {"damage": "2d+2"}, {"state": "broken"}),
    ],
)
def test_fighters_use_their_best_weapon_unless_it_is_broken(game, better, breaks):
    sword = SHEETS[game]["weapons"][0]
    for state, used in (({}, "Axe"), (breaks, "Sword")):
        table = duel(game, {"weapons": [sword, sword | better | state | {"name": "Axe"}]}, health=30)
        playout = playing.Playout(table.game, table.fight, 1, 0, tried(table).orders)
        playout.play()
        assert playout.fight.fighters["@1"].habit.values["weapon"] == used


@pytest.mark.parametrize(("game", "words"), [("dark-heresy", "out the flames"), ("gurps", "Beat at the flames")])
def test_the_burning_fight_the_fire(game, words):
    table = duel(game, health=60)
    table.give("Ada", "Burning")
    assert words in story(table)


def test_hackmaster_blows_in_one_second_can_fell_both():
    deadly = {"weapons": [SHEETS["hackmaster"]["weapons"][0] | {"attack": 50, "damage": "50"}]}
    table = duel("hackmaster", deadly, deadly)
    table.do("initiative", who=["Ada", "Bram"], value=1)
    assert [run.ending for run in played(forecast_of(table), 20)].count("nobody") >= 12


@pytest.mark.parametrize(("share", "runs", "margin"), [(0.5, 100, 0.0962), (0, 100, 0.0370), (0.8, 1000, 0.0259)])
def test_the_margin_is_the_longer_arm_of_wilsons_interval(share, runs, margin):
    assert Result(runs, {"party": share}, (), {}, (), 0).margin("party") == pytest.approx(margin, abs=1e-4)


def test_the_command_prints_words_or_json_and_leaves_the_file_alone(tmp_path, capsys):
    path = tmp_path / "lock.fight"
    main(["new", str(path), "--game", "gurps", "--sample", "--seed", "3"])
    before = path.read_bytes()
    capsys.readouterr()
    assert main(["forecast", str(path), "--runs", "10", "--seed", "3", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["runs"] == 10
    assert sum(found["wins"].values()) + found["nobody"] + found["stalemate"] == pytest.approx(1)
    assert main(["forecast", str(path), "--runs", "10"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0].endswith("10 runs, seed 3")
    assert lines[2].startswith(f"The party wins {found['wins']['party']:.0%} ± ")
    assert main(["forecast", str(path), "--runs", "0"]) == 1
    assert capsys.readouterr().err == "A forecast takes 1 to 1,000,000 runs, not 0.\n"
    assert path.read_bytes() == before


def test_someone_who_is_already_past_fighting_never_acts():
    table = duel("dark-heresy")
    table.do("start")
    table.edit("Ada", "sheet.critical", 7)
    run, log = forecast_of(table).replay(0)
    assert (run.ending, run.downed) == ("foes", {table["Ada"].id})
    assert [entry.text for entry in log] == ["Ada is too badly hurt to go on."]


def test_a_fighter_who_was_holding_is_sorted_into_the_present_second():
    table = duel("hackmaster")
    table.do("start")
    now = table.fight.time.now
    table.do("initiative", who="Bram", value=now + 5)
    table.act("Ada", "Hold")
    assert table.order == ["Bram", "Ada"]
    assert [(each.name, each.initiative) for each in forecast_of(table).fight.in_order()] == [
        ("Ada", now),
        ("Bram", now + 5),
    ]


def test_a_dark_heresy_character_is_down_at_five_critical_damage():
    table = duel("dark-heresy", ada={"major": True}, bram={"major": True})
    forecast = Forecast(table.game, table.fight, 1)
    statuses = set()
    for number in range(40):
        playout = playing.Playout(table.game, forecast.fight, 1, number)
        playout.play()
        for each in playout.fight.fighters.values():
            critical = each.sheet.critical
            assert each.status == ("fighting" if critical < 5 else "down" if critical < 10 else "dead")
            statuses.add(each.status)
    assert statuses >= {"fighting", "down"}


def test_a_gurps_shooter_turns_on_whoever_is_striking_at_them_and_takes_no_aim():
    gun = GUNS["gurps"] | {"level": 10, "acc": 3, "shots": 90, "ammo": 90}
    table = duel("gurps", {"weapons": [gun]}, {"weapons": [gun]}, health=200)
    table.add("Cole", SHEETS["gurps"], side="foes", health=200)
    table.act("Ada", "Attack", target="Bram", distance=2)
    table.act("Cole", "Attack", target="Ada")
    told = story(table)
    assert "Ada shoots" in told and "Ada aims at Cole" not in told
    assert "Cole" in told.partition("Ada shoots")[2][:20]
