"""DH-S01 to DH-S05, by the book. Ada is a bound psyker with PR 3 and Willpower 45 unless a test says otherwise."""

import pytest

from tests.exporters.fights import scripted, story
from tests.rules.dark_heresy.setting import BOOK, duel, sheet, strike, with_abilities
from tracker.engine.commands import Act, SetHomebrew, ToggleReaction
from tracker.engine.rolls.answers import Answer, Answers
from tracker.engine.state.homebrew import Homebrew
from tracker.engine.steps.resolve import resolve
from tracker.forecast.choices import Choice
from tracker.forecast.odds import Attempt
from tracker.forecast.playing import Orders, Replay
from tracker.rules.dark_heresy import GAME
from tracker.rules.dark_heresy.readers import foundry

SPARK = {"name": "Spark", "dice": "1d10", "per_power": {"dice": "1"}, "hit": "energy"}
GRIP = {"name": "Spark", "resist": "WP", "condition": {"name": "Stunned", "lasts": "1"}, "details": {"mind": True}}
HAZE = {"name": "Haze", "targets": "self", "condition": {"name": "Hazy"}, "per_power": {"level": "1"}}
KNOWN = [
    {"name": "Spark", "level": 0},
    {"name": "Haze", "level": 0, "upkeep": "Half Action"},
    {"name": "Ward", "level": -10, "upkeep": "Free Action", "time": "Full Action"},
    {"name": "Flinch", "level": 0, "time": "Reaction"},
]


def psyker(power=SPARK, shape="", kind="bound", hers="Psy Rating (3)", his="", bo=None, health=30):
    table = duel({"WP": 45, "psyker_class": kind}, bo, BOOK, health)
    with_abilities(with_abilities(table, "Ada", hers), "Bo", his)
    table.edit("Ada", "spells", KNOWN)
    power = power | {"details": power.get("details", {}) | ({"shape": shape} if shape else {})}
    table.run(SetHomebrew(add=Homebrew(spells=(power, HAZE))))
    return table


def cast(table, spell="Spark", choices=None, options=None, totals=None, **dice):
    """Bo dodges only if there is a die for it."""
    return strike(table, "Cast", totals, choices, {"spell": spell, **(options or {})}, **dice)


def sustain(table, *names):
    for name in names:
        table.act("Ada", "Cast", {"focus": [10]}, spell=name)
    return table


def test_a_pushed_barrage():
    """DH-S01, DH-S03, DH-S05, DH-A04, and worked example 5."""
    table = psyker(shape="barrage")
    step = cast(table, options={"rating": 5}, focus=[4], damage=[6, 7], phenomena=[20])
    assert (step.needs("focus"), step.reading("focus"), step.calls) == (25, "2 hits, 3 degrees. Location: body.", ())
    assert table["Bo"].damage == (6 + 5 - 3) + (7 + 5 - 3)
    assert "Psychic Phenomena 20" in step.text


def test_a_barrage_held_back_with_a_double():
    """Worked example 5."""
    table = psyker(shape="barrage")
    step = cast(table, options={"rating": 2}, focus=[33], damage=[6, 7], phenomena=[20])
    assert (step.needs("focus"), step.reading("focus")) == (55, "2 hits, 3 degrees. Location: body.")
    assert table["Bo"].damage == (6 + 2 - 3) + (7 + 2 - 3)
    assert "Psychic Phenomena 20" in step.text


@pytest.mark.parametrize(("kind", "most"), [("bound", 2), ("daemonic", 3), ("unbound", 4)])
def test_the_largest_push(kind, most):
    """DH-S02"""
    assert cast(psyker(kind=kind), options={"rating": 3 + most}, focus=[90]).calls == ()
    if most < 4:
        (call,) = cast(psyker(kind=kind), options={"rating": 4 + most}, focus=[90]).calls
        assert f"by {most} at most" in call


@pytest.mark.parametrize(
    ("kind", "rating", "roll", "adds"),
    [
        ("bound", 3, 90, None),
        ("bound", 3, 88, 0),
        ("bound", 3, 100, 0),
        ("bound", 5, 90, 0),
        ("bound", 5, 88, None),
        ("unbound", 3, 90, None),
        ("unbound", 2, 88, 10),
        ("daemonic", 3, 88, 10),
        ("unbound", 6, 88, 15),
        ("unbound", 4, 90, 5),
        ("daemonic", 6, 90, 30),
    ],
)
def test_when_phenomena_follow(kind, rating, roll, adds):
    """DH-S03"""
    rolled = cast(psyker(kind=kind), options={"rating": rating}, focus=[roll]).asked("phenomena")
    assert [each.adds.total for each in rolled] == ([] if adds is None else [adds])


def test_a_player_who_calls_only_the_verdict_is_asked_about_a_double():
    step = cast(psyker(), totals={"focus": ["fail"]}, choices={"double": "yes"}, phenomena=[74])
    assert ("Psychic Phenomena 74" in step.text, step.asked("perils")) == (True, [])


def test_perils_while_sustaining_two():
    """DH-S03, DH-S04, and worked example 6."""
    table = sustain(psyker(kind="unbound"), "Haze", "Ward")
    row = {"table": "Perils of the Warp", "low": 1, "high": 50, "text": "Thrown", "inflicts": [{"name": "Prone"}]}
    table.run(SetHomebrew(add=Homebrew(tables=(row,))))
    step = cast(table, options={"rating": 5}, totals={"phenomena": [58]}, focus=[90], perils=[40])
    assert "Psychic Phenomena 78 brings Perils of the Warp. Perils of the Warp, 40: Thrown." in step.text
    assert table["Ada"].has("Prone")


@pytest.mark.parametrize(
    ("hers", "adds"), [("Psyker (3);Daemonic (1)", 20), ("Psyker (PR 3, unbound)", 10), ("Psy Rating 3;Sanctioned", 0)]
)
def test_traits_give_the_rating_and_the_class(hers, adds):
    step = cast(psyker(kind=None, hers=hers), options={"rating": 5}, focus=[90])
    assert (step.needs("focus"), step.asked("phenomena")[0].adds.total) == (25, adds)


@pytest.mark.parametrize(
    ("path", "roll", "asked"),
    [
        ("abilities", "90", "Psy rating"),
        ("spells.0.level", "90", "Spark: Focus modifier"),
        ("sheet.psyker_class", "88", "Psyker class"),
    ],
)
def test_the_window_asks_for_what_is_unknown(path, roll, asked):
    table = psyker()
    table.edit("Ada", path, [] if path == "abilities" else None)
    answers = Answers(given={f"{table['Ada'].id}/focus": Answer(said=roll)})
    assert resolve(GAME, table.fight, Act(who="Ada", action="Cast"), answers).on.label == asked


def test_the_odds_of_a_power_do_not_need_the_psykers_class():
    """With the dodge spent, 1d10 + 3 always gets past a Toughness bonus of 3."""
    table = psyker(kind=None)
    table.run(ToggleReaction(who="Bo"))
    act = Act(who=(table["Ada"].id,), action="Cast", options={"spell": "Spark", "target": "Bo"})
    *_, odds = Attempt(GAME, table.fight, act, Answers()).odds()
    assert (odds.lacking, odds.wound) == ((), pytest.approx(0.45))


@pytest.mark.parametrize(
    ("shape", "rating", "hits"), [("bolt", 3, 1), ("barrage", 3, 3), ("storm", 3, 3), ("storm", 2, 2)]
)
def test_the_rating_used_limits_hits(shape, rating, hits):
    """DH-S05. The roll has five degrees or more."""
    assert len(cast(psyker(shape=shape), options={"rating": rating}, focus=[5]).asked("damage")) == hits


def test_a_storm_is_dodged_a_hit_for_each_degree():
    table = psyker(shape="storm")
    step = cast(table, focus=[20], defence=[25], damage=[5])
    assert (step.options("defence"), table["Bo"].damage) == (["dodge", "none"], 5 + 3 - 3)


def test_the_focus_roll_gives_the_location_and_pen_grows_with_the_rating():
    table = psyker(SPARK | {"hit": "energy pen 2×PR"}, bo={"armour": {"all": 0, "head": 7}})
    assert "Head: " in cast(table, focus=[10], damage=[8]).text
    assert table["Bo"].damage == 8 + 3 - (7 - 6) - 3


def test_a_blast_hits_everyone_in_it_with_one_roll():
    table = psyker(shape="blast")
    table.add("Cy", sheet(T=50), initiative=1)
    cast(table, options={"others": ["Cy"]}, focus=[40], defence=[90, 90], damage=[6])
    assert (table["Bo"].damage, table["Cy"].damage) == (6, 4)


@pytest.mark.parametrize(("roll", "prone"), [(30, False), (31, True)])
def test_a_force_field_stops_a_bolt_and_its_condition(roll, prone):
    table = psyker(SPARK | {"condition": {"name": "Prone"}}, bo={"field_rating": 30})
    cast(table, focus=[40], field=[roll])
    assert table["Bo"].has("Prone") == prone


@pytest.mark.parametrize(("rating", "calls"), [(3, ()), (2, ("Spark reaches 25 m at most",))])
def test_range_grows_with_the_rating(rating, calls):
    table = psyker(SPARK | {"details": {"range": 5, "range per PR": 10}})
    assert cast(table, options={"rating": rating, "distance": 35}, focus=[90]).calls == calls


def test_a_power_gets_past_daemonic_and_owes_nothing_to_talents_for_guns():
    """DH-A03"""
    table = psyker(hers="Psy Rating (3);Mighty Shot;Toxic (2)", his="Daemonic (3)")
    cast(table, focus=[40], damage=[6])
    assert (table["Bo"].damage, table.conditions("Bo")) == (6, {})


def test_a_power_gets_past_the_stuff_of_nightmares():
    """DH-A47"""
    table = psyker(SPARK | {"condition": {"name": "Stunned"}}, his="Stuff of Nightmares", health=4)
    cast(table, focus=[40], damage=[6])
    assert (table.due("Bo"), table["Bo"].has("Stunned")) == (["Critical 2 (Energy, head)"], True)


@pytest.mark.parametrize(("resist", "stunned"), [(31, True), (25, True), (15, True), (5, False)])
def test_an_opposed_power_must_win(resist, stunned):
    """DH-S05 with DH-04. Ada has three degrees, and wins a tie on her higher bonus."""
    table = psyker(GRIP)
    cast(table, focus=[20], resist=[resist])
    assert table["Bo"].has("Stunned") == stunned


def test_resistance_and_a_strong_mind_help_against_a_power():
    """DH-A44, DH-A45"""
    table = psyker(GRIP, his="Resistance (Psychic Powers);Strong Minded")
    assert cast(table, focus=[40], resist=[90, 5]).needs("resist") == 40
    assert not table["Bo"].has("Stunned")


@pytest.mark.parametrize("his", ["From Beyond", "Machine (2)"])
def test_some_minds_cannot_be_touched(his):
    """DH-A41, DH-A43"""
    table = psyker(GRIP, his=his)
    assert not (cast(table, focus=[5]).asked("resist") or table["Bo"].conditions)


def test_the_frenzied_use_no_powers():
    """DH-A20"""
    table = psyker(hers="Psy Rating (3);Frenzy")
    table.give("Ada", "Frenzied")
    assert cast(table, focus=[90]).calls == ("Frenzy forbids Ada to use psychic powers",)


def test_an_untaught_power_rolls_pays_and_logs():
    table = psyker()
    step = cast(table, "Ward", focus=[35])
    assert (step.needs("focus"), table["Ada"].sheet.turn.halves) == (35, 0)
    assert "The GM applies what the power does." in step.text


def test_an_attack_power_is_the_turns_attack_and_a_reaction_costs_no_action():
    table = psyker()
    cast(table, focus=[90])
    assert strike(table, attack=[90]).calls == ("Ada has already attacked this turn",)
    table.next()
    assert (cast(table, "Flinch", focus=[90]).calls, table["Ada"].sheet.reactions) == ((), 0)


def test_two_sustained_powers_each_lose_two_and_cost_the_longer_upkeep():
    """DH-S04"""
    table = sustain(psyker(), "Haze")
    assert table["Ada"].level("Hazy") == 3
    sustain(table, "Ward")
    assert table["Ada"].condition("Sustains").note == "Haze PR 1, Ward PR 1 · half action"
    assert table["Ada"].level("Hazy") == 1
    table.next(2)
    table.act("Ada", "Sustain Powers")
    assert table["Ada"].sheet.turn.halves == 1
    table.act("Ada", "Release Power", spell="Ward")
    assert table["Ada"].level("Hazy") == 3


def test_a_power_that_is_not_kept_ends_with_its_condition():
    table = sustain(psyker(), "Haze")
    table.next(2)
    table.act("Ada", "Sustain Powers", choices={"keeps": "no"})
    assert (table.conditions("Ada"), table["Ada"].sheet.turn.halves) == ({}, 2)


def test_a_free_upkeep_asks_nothing_until_the_psyker_is_stunned():
    table = sustain(psyker(), "Ward")
    table.next(2)
    assert table.due("Ada") == []
    table.give("Ada", "Stunned")
    table.next(2)
    assert "no longer sustains Ward" in table.act("Ada", "Sustain Powers").text


@pytest.mark.parametrize(
    "end",
    [
        lambda table: table.give("Ada", "Unconscious"),
        lambda table: table.do("harm", who="Ada", amount=30),
        lambda table: table.do("clear", who="Ada", name="Sustains"),
    ],
)
def test_powers_end_when_the_psyker_falls_or_the_gm_clears_them(end):
    table = sustain(psyker(), "Haze")
    end(table)
    assert (table["Ada"].sheet.sustained, table["Ada"].has("Hazy")) == ((), False)


def test_a_power_that_fails_or_is_resisted_is_not_sustained():
    table = psyker(GRIP)
    table.act("Ada", "Cast", {"focus": [90]}, spell="Haze")
    cast(table, options={"sustain": "half"}, focus=[40], resist=[5])
    assert table["Ada"].sheet.sustained == ()


def test_a_forecast_uses_the_power_and_pays_the_upkeep():
    table = sustain(psyker(), "Haze")
    replay = Replay(GAME, table.fight, 1, 0, Orders({table["Ada"].id: (Choice("Spark", "Cast", "foe"),)}))
    assert not replay.play().gaps
    assert {"Ada uses Spark", "Ada: Sustain Powers"} <= {entry.title for entry in replay.log}


def test_foundry_brings_a_powers_figures_and_what_only_a_trait_describes():
    def read(*items, **system):
        system |= {"characteristics": {"wp": {"base": 40}}}
        return foundry.read({"name": "Bo", "system": system, "items": list(items)}, "")

    power = {"action": "Half Action", "sustained": "Free Action", "focusPower": {"difficulty": -10}}
    listed = read({"name": "Ward", "type": "psychicPower", "system": power}, psy={"rating": 2, "class": "unbound"})
    assert (listed.spells[0]["level"], listed.spells[0]["upkeep"]) == (-10, "Free Action")
    assert listed.sheet["psyker_class"] == "unbound"
    words = "<p>It has Psy Rating 4. Psychic Powers: Spark, Haze.</p>"
    described = read({"name": "Psyker", "type": "trait", "system": {"description": words}})
    assert (described.abilities, described.spells) == (
        [{"name": "Psyker", "rating": 4, "detail": ""}],
        [{"name": "Spark"}, {"name": "Haze"}],
    )


@pytest.mark.parametrize(("power", "calls"), [("Spark", ("A wall hides Bo from Ada",)), ("Haze", ())])
def test_a_power_at_someone_behind_a_wall_is_objected_to(power, calls):
    table = psyker().place(Ada=(0, 0), Bo=(8, 0)).draw("wall", (4, -2), (4, 2))
    assert table.act("Ada", "Cast", {"focus": [90]}, spell=power).calls == calls


def test_the_recap_tells_of_a_power_as_no_blow_of_a_weapon(tmp_path):
    cast = {"do": "act", "who": "Ilse Marrow", "action": "Cast", "dice": {"focus": [12]}}
    told = " ".join(story(scripted(tmp_path / "a.fight", [{"do": "start"}, cast])))
    assert "Ilse Marrow unleashes it on" in told
