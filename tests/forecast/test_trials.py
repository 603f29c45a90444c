"""Weapons and kinds of attack, chosen by bouts under the real rules."""

from contextlib import closing

import pytest

from tests.forecast.setting import GUNS, SHEETS, duel, tried
from tracker import rules
from tracker.dice import parse, total_of
from tracker.engine.commands import SetHomebrew
from tracker.engine.state.homebrew import Homebrew
from tracker.forecast import playing, what_if, wording
from tracker.forecast.bouts import EvenDice
from tracker.forecast.forecast import Forecast, Incomplete
from tracker.forecast.workers import Workers


def gift(table, *effects):
    """An ability that no tactic has heard of."""
    table.run(SetHomebrew(add=Homebrew.validated({"abilities": [{"name": "Knack", "effects": list(effects)}]})))
    table.do("ability", who="Ada", name="Knack")
    return table


def best(table):
    return tried(table).orders.manners["@1"][0]


def titles(forecast, runs=3):
    return [entry.title for number in range(runs) for entry in forecast.replay(number)[1]]


def test_even_dice_give_nearly_the_true_chance_in_40_rolls():
    """3d6 is 10 or less half of the time. Random dice would stray by 8 points on average."""
    dice = EvenDice({})
    assert sum(total_of(dice.throw("attack", parse("3d6"))) <= 10 for _ in range(40)) == pytest.approx(20, abs=1)


def test_an_ability_that_favours_full_auto_is_noticed():
    gun = {"weapons": [GUNS["dark-heresy"] | {"semi": 2, "full": 3, "clip": 90, "ammo": 90}]}
    clumsy, keen = ({"verb": "add", "target": "attack", "value": each, "when": ["full auto"]} for each in (-30, 50))
    assert best(gift(duel("dark-heresy", gun, health=40), clumsy)).action != "Full Auto"
    assert best(gift(duel("dark-heresy", gun, health=40), keen)).action == "Full Auto"


def test_an_ability_that_favours_one_weapon_is_noticed():
    club = {"name": "Club", "damage": "1d10+1", "type": "explosive"}
    sheet = {"weapons": [SHEETS["dark-heresy"]["weapons"][0], club]}
    knack = {"verb": "add", "target": "damage", "value": 8, "when": ["explosive"]}
    assert best(duel("dark-heresy", sheet, health=40)).weapon == "Sword"
    assert best(gift(duel("dark-heresy", sheet, health=40), knack)).weapon == "Club"


@pytest.mark.parametrize("game", ["dark-heresy", "wfrp"])
def test_a_bare_head_over_plate_draws_called_shots(game):
    plated = duel(game, bram={"armour": {"all": 14, "head": 0}}, health=30)
    assert (best(plated).options, best(duel(game, health=30)).options) == ((("location", "head"),), ())
    workings = [line for entry in tried(plated).replay(0)[1] for line in entry.workings]
    assert any("called" in line.lower() for line in workings)


def test_armour_decides_between_a_heavy_weapon_and_a_quick_one():
    """With no DR, 2d4 every 3 s beats 2d12 every 16 s. Against DR 9 it does next to nothing."""
    sword = SHEETS["hackmaster"]["weapons"][0]
    weapons = [sword | {"name": "Maul", "damage": "2d12p", "speed": 16}, sword | {"damage": "2d4p", "speed": 3}]
    chosen = [best(duel("hackmaster", {"weapons": weapons}, {"dr": dr}, health=60)).weapon for dr in (0, 9)]
    assert chosen == ["Sword", "Maul"]


def test_going_all_out_is_for_those_who_have_no_defence_to_lose():
    harmless = {"weapons": [SHEETS["gurps"]["weapons"][0] | {"damage": "1d-6", "type": "cr"}]}
    deadly = {"weapons": [SHEETS["gurps"]["weapons"][0] | {"level": 16, "damage": "2d"}]}
    fencer = {"weapons": [SHEETS["gurps"]["weapons"][0] | {"parry": 14}]}
    assert best(duel("gurps", fencer, harmless, health=40)).action == "All-Out Attack"
    assert best(duel("gurps", fencer, deadly, health=40)).action == "Attack"


@pytest.mark.parametrize("damage", ["1d-2", "1d"])
def test_nobody_gives_up_a_good_defence_before_a_foe_who_could_fell_them_in_two_blows(damage):
    weapon = SHEETS["gurps"]["weapons"][0]
    light = {"dr": {"all": 0}, "weapons": [weapon | {"level": 12, "damage": damage, "type": "cr", "parry": 11}]}
    orc = {"dr": {"all": 2}, "weapons": [weapon | {"damage": "2d+1"}]}
    assert not best(duel("gurps", light, orc, health=12)).rash


def test_a_listed_grapple_is_no_weapon_and_a_reason_stands_by_its_own_name():
    sword = SHEETS["gurps"]["weapons"][0]
    untyped = [sword | {"name": name, "type": None} for name in ("Grapple", "Whip")]
    table = duel("gurps", {"weapons": [sword, *untyped]})
    table.do("ability", who="Ada", name="Third Eye")
    with closing(Workers(1)) as workers:
        *_, result = Forecast(table.game, table.fight, 1).results(1, workers)
    assert wording.uses_line(result.risks[0]).endswith("Cannot use Whip (lacks Damage type) and Third Eye.")


def test_a_gun_is_set_to_the_fire_mode_that_does_best():
    gun = GUNS["wfrp"] | {"modes": ["single", "full"], "full": 6, "clip": 90, "ammo": 90}
    told = " ".join(entry.text for entry in tried(duel("wfrp", {"weapons": [gun]}, health=40)).replay(0)[1])
    assert "Ada sets the Gun to full auto" in told


def test_a_spare_weapon_that_lacks_a_number_is_named_and_the_main_one_is_asked_about():
    gun, sword = GUNS["gurps"] | {"rof": 10, "shots": 90, "ammo": 90}, SHEETS["gurps"]["weapons"][0]
    spare, main = (tried(duel("gurps", {"weapons": each}), distance=2) for each in ([sword, gun], [gun, sword]))
    assert [each.startswith("Gun (lacks Gun ") for each in spare.hold_trials(None)["@1"].unusable] == [True]
    assert any(main.play(number).gaps for number in range(5))


def test_the_kind_of_attack_is_named_beside_the_fighter():
    table = duel("dark-heresy", bram={"armour": {"all": 14, "head": 0}}, health=30)
    with closing(Workers(1)) as workers:
        *_, result = Forecast(table.game, table.fight, 1).results(1, workers)
    assert wording.uses_line(result.risks[0]) == "Favours Called Shots at the head (Sword)."


def test_more_of_the_same_foe_another_seed_or_a_wound_call_for_no_new_trial():
    table, asked = duel("wfrp"), []

    class Noting:
        def hold(self, trials, _wanted):
            asked.append(trials)

    more = what_if.changed(table.game, table.fight, what_if.recounted([table["Bram"]], 3))
    fights = [table.fight, more, table.do("harm", who="Ada", amount=3) and table.fight]
    table.edit("Bram", "sheet.armour", {"all": 5})
    for seed, fight in enumerate([*fights, table.fight]):
        Forecast(rules.game("wfrp"), fight, seed).hold_trials(Noting())
    assert len(asked[0]) == 2 and asked[0] == asked[1] == asked[2]
    assert not set(asked[0]) & set(asked[3])


def test_a_hackmaster_character_needs_constitution_or_the_forecast_would_say_that_nobody_dies():
    table = duel("hackmaster", {"kind": "character", "level": 1})
    with pytest.raises(Incomplete, match="Ada lacks Constitution"):
        Forecast(table.game, table.fight, 1)


def weapons_used(table, best):
    """What Ada attacks with in one run, in order, when the two start 60 apart."""
    forecast, used = tried(table, distance=60), []
    assert forecast.orders.manners["@1"][0].weapon == best

    class Watched(playing.Playout):
        def _keep(self, before, command, scene):
            if any(each.owner == "@1" and each.purpose == "attack" for each in scene.questions):
                used.append(command.options["weapon"])

    Watched(table.game, forecast.fight, 1, 0, forecast.orders).play()
    return used


def rifleman_against(game, bram=None):
    """Ada's axe does a few times what her gun does."""
    sword, gun = SHEETS[game]["weapons"][0], GUNS[game] | {"ammo": 90}
    axe = sword | {"name": "Axe", "damage": {"dark-heresy": "2d10+8", "wfrp": 6, "gurps": "4d"}[game]}
    gun |= {"shots": 90, "level": 22} if game == "gurps" else {"clip": 90}
    return weapons_used(duel(game, {"weapons": [gun, axe]}, bram, health=200), "Axe")


@pytest.mark.parametrize("game", GUNS)
def test_someone_whose_blade_is_better_still_shoots_a_foe_who_is_running_in(game):
    used = rifleman_against(game)
    assert used[:2] == ["Gun", "Gun"] and used[-1] == "Axe"


@pytest.mark.parametrize("game", GUNS)
def test_they_shoot_once_and_then_close_in_on_a_foe_who_stands_off(game):
    gun = GUNS[game] | ({"level": 22} if game == "gurps" else {})
    used = rifleman_against(game, {"weapons": [gun]})
    assert used[:2] == ["Gun", "Axe"]


def test_nobody_runs_up_to_throw_a_grenade_while_their_gun_reaches():
    gun = GUNS["dark-heresy"] | {"clip": 90, "ammo": 90}
    grenade = {"name": "Grenade", "kind": "thrown", "damage": "4d10+20", "range": 9, "ammo": 1}
    table = duel("dark-heresy", {"weapons": [gun, grenade]}, {"weapons": [gun]}, health=30)
    assert set(weapons_used(table, "Grenade")) == {"Gun"}
