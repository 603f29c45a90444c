"""The odds of a draft, against icepool, against brute force, and against the rule resolved many times."""

from statistics import fmean, stdev

import icepool
import pytest

from tests.forecast.setting import GUNS, HERE, SHEETS, attempt, blow, duel, figures, tried
from tests.games import GAMES
from tracker import rules
from tracker.engine.commands import SetHomebrew
from tracker.engine.rolls.answers import Answer, Answers
from tracker.engine.rolls.sums import Tuning
from tracker.engine.state.homebrew import Homebrew
from tracker.engine.steps.resolve import resolve
from tracker.forecast import wording
from tracker.forecast.odds import Odds

PLENTY = 100_000


def chance(event):
    return float(event.probability(True))


def final(attempt):
    return list(attempt.odds())[-1]


def test_a_dark_heresy_shot_agrees_with_icepool():
    """BS 40 against Dodge 30. Degrees may replace the die; 1d10+3 meets armour 2 and Toughness 3; 5 Wounds."""

    def wounds(roll, dodge, die):
        return 0 if roll > 40 or dodge else max(max(die, 5 - roll // 10) + 3 - 5, 0)

    lost = icepool.map(wounds, icepool.d100, icepool.d100 <= 30, icepool.d10)
    odds = final(attempt(duel("dark-heresy", {"weapons": [GUNS["dark-heresy"]]}, health=5)))
    assert odds.samples is None
    assert figures(odds) == pytest.approx((0.4, 0.28, chance(lost > 0), chance(lost > 5), float(lost.mean())))


def test_dark_heresy_abilities_count_in_the_odds():
    """As above, with Mighty Shot's +2 against Daemonic (3)."""

    def wounds(roll, dodge, die):
        return 0 if roll > 40 or dodge else max(max(die, 5 - roll // 10) + 3 + 2 - 5 - 3, 0)

    lost = icepool.map(wounds, icepool.d100, icepool.d100 <= 30, icepool.d10)
    table = duel("dark-heresy", {"weapons": [GUNS["dark-heresy"]]}, health=5)
    table.edit("Ada", "abilities", [{"name": "Mighty Shot"}])
    table.edit("Bram", "abilities", [{"name": "Daemonic", "rating": 3}])
    expected = (0.4, 0.28, chance(lost > 0), chance(lost > 5), float(lost.mean()))
    assert figures(final(attempt(table))) == pytest.approx(expected)


def test_a_blademasters_reroll_counts_in_the_odds():
    table = duel("dark-heresy", {"weapons": [{"name": "Sword", "damage": "1d10", "type": "rending"}]})
    once = final(attempt(table)).hit
    table.edit("Ada", "abilities", [{"name": "Blademaster"}])
    assert final(attempt(table)).hit == pytest.approx(1 - (1 - once) ** 2, abs=0.02)


def test_a_wfrp_blow_agrees_with_icepool():
    """WS 40, and d10+3 against armour 1 and Toughness 3. A 10 and a second hit add a die that explodes."""
    lands = icepool.d100 <= 40
    die = icepool.d10.map({10: lands.if_else(10 + icepool.d10.explode(depth=9), 10)})
    lost = lands.if_else(die - 1, 0)
    odds = final(attempt(duel("wfrp", health=200)))
    assert odds.samples is None
    assert figures(odds) == pytest.approx((0.4, 0.4, chance(lost > 0), 0, float(lost.mean())), abs=1e-6)


def test_a_gurps_blow_agrees_with_icepool():
    """Skill 13 against Parry 9. A 3 or 4 is a critical hit, which allows no defence."""
    roll = 3 @ icepool.d6
    critical, hit, parried = chance(roll <= 4), chance(roll <= 13), chance(roll <= 9)
    odds = attempt(duel("gurps")).exact(PLENTY)
    assert (odds.hit, odds.past_defence) == pytest.approx((hit, critical + (hit - critical) * (1 - parried)))


def test_a_hackmaster_blow_agrees_with_icepool():
    """+3 against −2, having no shield. A natural 1 misses; a natural 20 wins unless both dice show one."""
    further = (icepool.d6 - 1).explode([5], depth=10)
    d20p = icepool.d20.map({20: 20 + further})

    def hits(attack, defence):
        if attack == 1 or (attack >= 20) != (defence >= 20):
            return attack >= 20
        return attack + 3 > defence - 2

    odds = final(attempt(duel("hackmaster", preset="By the book")))
    assert odds.samples
    assert odds.hit == pytest.approx(chance(icepool.map(hits, d20p, d20p)), abs=0.01)


def _cases():
    short = {"stats": SHEETS["dark-heresy"]["stats"] | {"BS": 12}}
    gun = GUNS["dark-heresy"] | {"damage": "1d2+9"}
    yield "dark-heresy", short | {"weapons": [gun]}, {}, {}
    feeble = {"stats": SHEETS["wfrp"]["stats"] | {"WS": 2}}
    yield "wfrp", feeble, {"armour": {"all": 20, "head": 6}}, {}
    yield "gurps", {"weapons": [GUNS["gurps"] | {"level": 6, "damage": "5"}]}, {}, {}
    yield "gurps", {"weapons": [GUNS["gurps"] | {"level": 6, "damage": "2", "rof": 2, "recoil": 1}]}, {}, {"shots": 2}


@pytest.mark.parametrize(("game", "ada", "bram", "options"), list(_cases()))
def test_merging_rolls_that_read_alike_changes_nothing(game, ada, bram, options, monkeypatch):
    table = duel(game, ada, bram, health=5)
    merged = attempt(table, **options).exact(PLENTY)
    monkeypatch.setattr(
        type(rules.manifest(table.game.id).tactics()), "reading", lambda *_: int if game == "gurps" else None
    )
    assert figures(attempt(table, **options).exact(PLENTY)) == pytest.approx(figures(merged), abs=1e-5)


@pytest.mark.parametrize("game", GAMES)
def test_odds_agree_with_many_seeded_resolutions(game):
    table = duel(game, health=5)
    is_down, before, seen = rules.manifest(table.game.id).tactics().is_down, table["Bram"], []
    for seed in range(1500):
        done = resolve(table.game, table.fight, blow(table), Answers(seed=seed))
        after = done.fight.fighters[before.id]
        harm = table.game.health.total(after)
        seen.append((before.id in done.struck or harm > 0, harm > 0, is_down(after), harm))
    odds = final(attempt(table))
    for figure, column in zip(figures(odds)[1:], zip(*seen, strict=True), strict=True):
        assert figure > 0
        assert figure == pytest.approx(fmean(column), abs=4.5 * stdev(map(float, column)) / len(column) ** 0.5)


def test_a_burst_is_sampled_and_marked_as_approximate():
    table = duel("dark-heresy", {"weapons": [GUNS["dark-heresy"] | {"full": 10, "clip": 30, "ammo": 30}]})
    odds = final(attempt(table, "Full Auto"))
    assert odds.hit == pytest.approx(0.2, abs=0.003)
    assert wording.odds_line(odds).startswith("≈ 20% to hit · ")
    assert wording.odds_note(odds).startswith("Approximate")


def test_the_gms_modifiers_and_choices_count():
    table = duel("dark-heresy", {"weapons": [GUNS["dark-heresy"]]})
    answers = Answers(
        tunings={"@1/@2/attack": Tuning(extra=(("Blessed", 10),))}, given={"@1/@2/defence-choice": Answer(said="none")}
    )
    assert figures(final(attempt(table, answers=answers)))[:2] == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize(
    ("path", "value", "known", "named"),
    [
        ("sheet.stats.Ag", None, 1, "Bram’s Agility"),
        ("sheet.armour", {}, 2, "Bram’s Armour"),
        ("max_health", None, 4, "Bram’s Wounds"),
    ],
)
def test_an_unknown_number_withholds_only_the_odds_that_need_it(path, value, known, named):
    table = duel("dark-heresy", {"weapons": [GUNS["dark-heresy"]]})
    whole = figures(final(attempt(table)))
    table.edit("Bram", path, value)
    odds = final(attempt(table))
    given = [(ours, full) for ours, full in zip(figures(odds), whole, strict=True) if ours is not None]
    assert [ours for ours, _ in given] == pytest.approx([full for _, full in given])
    assert (len(given), odds.down, odds.lacking) == (known, None, (named,))


def test_the_attackers_unknown_armour_withholds_nothing_though_a_fumble_may_ask_for_it():
    whole, bare = (final(attempt(duel("gurps", ada))) for ada in ({}, {"dr": {}}))
    assert bare.lacking == ()
    assert figures(bare) == pytest.approx(figures(whole), abs=0.01)


@pytest.mark.parametrize("game", GAMES)
def test_fighters_with_only_names_get_no_odds(game):
    table = duel(game)
    table.do("remove", who=["Ada", "Bram"])
    table.add("Ada", side="party")
    table.add("Bram")
    assert wording.odds_line(final(attempt(table))) == ""


def test_an_action_that_is_no_attack_gets_no_odds():
    assert list(attempt(duel("gurps"), "Evaluate").odds()) == []


def test_work_stops_when_the_odds_are_no_longer_wanted():
    assert list(attempt(duel("gurps")).odds(wanted=lambda: False)) == []


def test_the_possible_is_never_shown_as_impossible_or_certain():
    assert list(map(wording.percent, (0, 0.001, 0.384, 0.999, 1))) == ["0%", "<1%", "38%", ">99%", "100%"]


def test_a_sample_gives_the_chance_to_hit_that_the_target_number_shows():
    """Weapon Skill 27, and +10 for a Standard Attack."""
    table = duel("dark-heresy", {"stats": {"WS": 27, "S": 30}})
    assert attempt(table).sampled(200).hit == pytest.approx(0.37)


def test_gurps_shot_agrees_with_icepool():
    """One shell of 9 pellets at skill 12 + 2 against no defence, each for a flat 1. A critical adds a little."""
    shotgun = {"name": "Shotgun", "kind": "gun", "level": 12, "damage": "1", "type": "pi", "pellets": 9, "recoil": 1}
    table = duel("gurps", {"weapons": [shotgun]}, health=200)
    table.edit("Bram", "sheet.dr", {"all": 0})
    table.give("Bram", "Unaware")
    pellets = (3 @ icepool.d6).map(lambda roll: min(1 + 14 - roll, 9) if roll <= 14 else 0)
    assert figures(final(attempt(table, distance=2)))[-1] == pytest.approx(float(pellets.mean()), abs=0.1)


@pytest.mark.parametrize(
    ("game", "action"),
    [("dark-heresy", "First Aid"), ("wfrp", "Heal"), ("gurps", "First Aid"), ("hackmaster", "First Aid")],
)
def test_healing_has_no_odds_though_it_may_be_botched_or_lack_a_number(game, action):
    table = duel(game)
    table.add("Cy", SHEETS[game], side="party", health=10)
    table.do("harm", who="Cy", amount=3)
    table.run(
        SetHomebrew(
            add={"actions": [{"name": "Salve", "dice": "1d4", "effect": "heal", "cost": 1, "paid_from": "Herbs"}]}
        )
    )
    for each in (action, "Salve"):
        assert list(attempt(table, each, target="Cy").odds()) == []


def test_a_healing_spell_has_no_odds():
    table = duel("hackmaster")
    table.edit("Ada", "spells", [{"name": "Mend"}])
    spell = {"name": "Mend", "dice": "1d4", "resist": "Physical"}
    for effect, has_odds in (("harm", True), ("heal", False)):
        table.run(SetHomebrew(add={"spells": [spell | {"effect": effect}]}))
        assert bool(list(attempt(table, "Cast", spell="Mend").odds())) == has_odds


def caster(game, sheet, **spell):
    table = duel(game, sheet)
    table.edit("Ada", "spells", [{"name": "Dart", **spell}])
    table.run(SetHomebrew(add={"spells": [{"name": "Dart", "dice": "3d6"}]}))
    return table


WIZARD = {"stats": SHEETS["wfrp"]["stats"] | {"Mag": 1}}


@pytest.mark.parametrize(
    ("options", "lacking"),
    [
        ({}, "the casting number of Ada’s Dart"),
        ({"spell": "Other spell", "damage": 3}, "the casting number of Ada’s spell"),
    ],
)
def test_a_spell_with_no_casting_number_has_no_odds_until_one_is_typed(options, lacking):
    """A d10 reaches 7 four times in ten."""
    table = caster("wfrp", WIZARD, time="half")
    odds = final(attempt(table, "Cast", **options))
    assert (wording.odds_line(odds), odds.lacking) == ("", (lacking,))
    assert final(attempt(table, "Cast", number=7, **options)).hit == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("game", "sheet", "spell", "lacks"),
    [
        ("wfrp", WIZARD, {"time": "half"}, "casting number"),
        ("wfrp", WIZARD, {"time": "2 full actions"}, "casting number"),
        ("wfrp", WIZARD, {"level": 2}, "casting time"),
        ("dark-heresy", {"psy_rating": 3}, {}, "Focus modifier"),
        ("gurps", {}, {"cost": "1", "time": "1 sec"}, "skill"),
        ("gurps", {}, {"level": 15, "time": "1 sec"}, "cost"),
        ("hackmaster", {"spell_points": 500, "level": 3}, {"time": "1 sec"}, "level"),
    ],
)
def test_a_forecast_cannot_use_a_spell_that_lacks_a_number(game, sheet, spell, lacks):
    found = tried(caster(game, sheet, **spell)).hold_trials(HERE)["@1"]
    assert (found.preferred, found.unusable) == ((), (f"Dart (lacks {lacks})",))


@pytest.mark.parametrize("taught", [[], [{"name": "Dart", "details": {"delivery": "missile"}}]])
def test_the_damage_on_a_card_is_enough_for_a_forecast_to_cast_it(taught):
    def findings(**figures):
        table = duel("wfrp", WIZARD)
        table.edit("Ada", "spells", [{"name": "Dart", "damage": 9, **figures}])
        table.run(SetHomebrew(add=Homebrew.validated({"spells": taught})))
        return tried(table).hold_trials(HERE)["@1"]

    found = findings(level=2, time="half")
    assert ([each.name for each in found.preferred], found.unusable) == (["Dart"], ())
    assert findings(time="half").unusable == ("Dart (lacks casting number)",)


def test_the_line_explains_a_chance_to_wound_that_is_over_the_chance_to_hit():
    lines = [wording.odds_line(Odds(0.52, 0.52, wound, None, None, 0, ())) for wound in (0.52, 0.53)]
    assert lines == ["52% to hit · 52% to wound", "52% to hit · 53% to wound (a miss can)"]
