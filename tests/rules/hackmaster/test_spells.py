"""Spell points, casting seconds, fatigue and saves."""

import pytest

from tests.rules.hackmaster.setting import BOW, duel, form, having, lane, marks, strike, total, wounds
from tracker.engine.commands import SetHomebrew
from tracker.engine.ruleset.carry_over import FATIGUE
from tracker.engine.state.fighter import KnownSpell
from tracker.engine.state.homebrew import CustomAction, Homebrew, TableRow
from tracker.errors import Refusal
from tracker.rules.hackmaster.magic import figures

DAGGER = {"stock": "Dagger", "attack": 3}
GLARE = {"name": "Glare", "level": 2, "time": "3 s"}


def mage(*talents, spell=GLARE, orc=None, **taught):
    """Ana is of level 4, with 200 SP. The Orc holds, so that the count is hers."""
    table = duel({"weapons": [DAGGER], "level": 4, "spell_points": 200}, {"level": 1, **(orc or {})})
    table.edit("Ana", "spells", [spell])
    if taught:
        table.run(SetHomebrew(add=Homebrew(spells=(CustomAction.validated({"name": "Glare", **taught}),))))
    table.act("Orc", "Hold")
    return having(table, "Ana", *talents)


def cast(table, dice=None, **options):
    """Begin it, wait for it, and let it go off."""
    table.act("Ana", "Cast", **options)
    table.next()
    return table.act("Ana", "Cast", dice)


def left(table):
    return figures.points_left(table["Ana"])


@pytest.mark.parametrize(
    ("figure", "cost"),
    [
        ({"level": 2}, 60),
        ({"level": 0}, 40),
        ({"kind": "Journeyman"}, 40),
        ({"kind": "Apprentice"}, 30),
        ({"kind": "Apprentice", "level": 2}, 60),
        ({"kind": "3rd level"}, 70),
        ({"level": 2, "cost": "55 SP"}, 55),
        ({"cost": "lots"}, None),
    ],
)
def test_a_spell_costs_forty_and_ten_a_level(figure, cost):
    """HM-S01."""
    assert figures.cost(KnownSpell(name="Glare", **figure)) == cost


@pytest.mark.parametrize(("time", "seconds"), [("3", 3), ("1 second", 1), ("4 secs", 4), ("2 min", 120), ("1d4", None)])
def test_casting_times_are_read_or_left_unknown(time, seconds):
    assert figures.seconds(KnownSpell(name="Glare", time=time)) == seconds


@pytest.mark.parametrize(
    ("options", "points"), [({}, 140), ({"prepared": "not memorised"}, 80), ({"extra": 25}, 115), ({"level": 1}, 150)]
)
def test_points_are_paid_once_as_casting_starts(options, points):
    """HM-S01, example 5: 60 SP, or 120 unmemorised."""
    table = mage()
    table.act("Ana", "Cast", **options)
    assert (left(table), table.game.display.row(table.fight, table["Ana"]).pool) == (points, f"{points} SP")
    table.next()
    table.act("Ana", "Cast")
    assert left(table) == points


@pytest.mark.parametrize(
    ("options", "objection"),
    [
        ({"extra": 120}, ()),
        ({"extra": 121}, ("At most 120 SP can be added to this spell",)),
        ({"extra": 90, "prepared": "not memorised"}, ("Ana has 200 SP left",)),
    ],
)
def test_no_more_than_three_times_the_cost_or_than_is_left(options, objection):
    """HM-S01."""
    assert mage().act("Ana", "Cast", **options).calls == objection


def test_a_figure_that_the_sheet_lacks_is_asked_for():
    with pytest.raises(Refusal, match="Glare: casting time"):
        mage(spell={"name": "Glare", "level": 1}).act("Ana", "Cast")
    with pytest.raises(Refusal, match="Glare: level"):
        mage(spell={"name": "Glare", "time": "1"}).act("Ana", "Cast")


def test_extra_points_buy_steps_and_risk_a_mishap_from_the_gms_table():
    """HM-S01: 45 SP at 20 a step buy two more dice."""
    table = mage(dice="1d6", per_power={"dice": "1d6"}, details={"step": 20})
    row = TableRow(table="Spell mishap", low=1, high=9, text="Sparks.", inflicts=({"name": "Prone"},))
    table.run(SetHomebrew(add=Homebrew(tables=(row,))))
    cast(table, {"damage": [1, 2, 4]}, extra=45)
    assert (wounds(table), table.due("Ana")) == ([7], ["Mishap check: 45 extra SP"])
    assert "Sparks" in table.act("Ana", "Mishap Check", result=4).text and table["Ana"].has("Prone")


def test_sleep_restores_the_points_and_they_carry_between_fights_until_then():
    """HM-S01."""
    table = mage()
    cast(table)
    carry = table.game.sheets.carry_over
    assert [figures.points_left(carry.carried(table["Ana"], kept)) for kept in ([FATIGUE], [])] == [140, 200]
    table.act("Ana", "Rest")
    assert left(table) == 200


@pytest.mark.parametrize(
    ("talents", "rested", "strikes"),
    [((), 21, 28), (("Diminish Spell Fatigue 2",), 19, 26), (("Diminish Spell Fatigue 9",), 16, 23)],
)
@pytest.mark.parametrize("at_the_table", [False, True])
def test_the_spell_goes_off_then_fatigue_ends_then_the_dagger_strikes(talents, rested, strikes, at_the_table):
    """HM-S03, HM-A20, example 5. Next, in place of the second Cast, tires the caster as much."""
    table = mage(*talents)
    table.do("initiative", who="Ana", value=10)
    table.next()
    table.act("Ana", "Cast")
    table.next()
    assert (table.fight.time.now, table.game.homebrew_support.under_way(table["Ana"])) == (13, "Cast")
    if not at_the_table:
        assert table.act("Ana", "Cast").calls == ()
        assert table["Ana"].condition("Spell fatigue").timer.left == rested - 13
    table.next()
    assert (table.fight.time.now, table.conditions("Ana"), marks(table, "Ana")) == (
        rested,
        {},
        [f"Dagger on {strikes}"],
    )
    before = table.fight
    table.give("Ana", "Trauma", seconds=30)
    assert marks(table, "Ana") == []
    table.fight = before
    assert strike(table, 2, 15).calls == (f"After spell fatigue, the Dagger is ready on {strikes}",)
    table.fight = before
    table.next()
    assert (table.fight.time.now, strike(table, 2, 15).calls) == (strikes, ())


def test_next_does_not_stop_for_the_end_of_a_fallen_casters_fatigue():
    """HM-S03: cast in second 4, so fatigue ends on 12, and trauma on 34."""
    table = mage()
    cast(table)
    table.give("Ana", "Trauma", seconds=30)
    table.next()
    assert (table.fight.time.now, list(table.conditions("Ana")), marks(table, "Ana")) == (34, ["Prone"], ["Stand up"])


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_no_count_outlasts_a_days_rest(steps):
    """In the middle of the spell, of its fatigue, and of the dagger's count after it."""
    table = mage()
    for step in (lambda: table.act("Ana", "Cast"), lambda: (table.next(), table.act("Ana", "Cast")), table.next)[
        :steps
    ]:
        step()
    table.act("Ana", "Rest")
    assert (table.conditions("Ana"), marks(table, "Ana"), lane(table, "Ana")) == ({}, [], "Ready")
    assert strike(table, 2, 15).calls == ()


@pytest.mark.parametrize(("talents", "die", "defence"), [((), "1d8p", 7), (("Combat Casting",), "1d20p", 5)])
def test_a_caster_defends_on_a_d8p(talents, die, defence):
    """HM-S02, HM-A19: a 7 alone, or 7 + 2 − 4."""
    table = mage(*talents)
    table.act("Ana", "Cast")
    step = strike(table, 2, 7, who="Orc")
    assert (form(step, "defence"), total(step, "defence"), table["Ana"].has("Casting")) == (die, defence, True)


def test_a_caster_is_shot_at_on_a_d8p_too():
    """HM-S02."""
    table = mage(orc={"weapons": [BOW]})
    table.act("Ana", "Cast")
    assert form(strike(table, 2, 7, who="Orc", options={"distance": 20}), "defence") == "1d8p"


def test_a_caster_walks_at_most_and_nothing_but_the_gm_moves_the_spell():
    """HM-S02."""
    table = mage()
    table.act("Ana", "Cast")
    assert table.act("Ana", "Move", seconds=5).calls == ()
    assert table.act("Ana", "Move", pace="jog").calls == ("While casting, a walk is the most",)
    table.act("Orc", "Engage", target="Ana")
    assert (table["Ana"].initiative, table["Ana"].has("Casting")) == (4, True)


def test_a_hit_spoils_the_spell_even_if_it_does_not_wound():
    """HM-S02."""
    table = mage()
    table.act("Ana", "Cast")
    step = table.do("hit", who="Ana", damage=2)
    assert "spell is spoiled, and its 60 SP are lost" in step.text
    assert (left(table), table.conditions("Ana"), table["Ana"].initiative) == (140, {}, 2)
    assert table.due("Ana") == ["Mishap check: interrupted"]


def test_a_hit_in_the_second_in_which_it_goes_off_does_not_stop_it():
    """HM-06, HM-S02."""
    table = mage(dice="3")
    table.edit("Ana", "sheet.top", 1)
    table.act("Ana", "Cast")
    table.next()
    strike(table, 15, 2, [3, 4], who="Orc", trauma=[10])
    assert (table.act("Ana", "Cast").calls, wounds(table), table["Ana"].initiative) == ((), [3], 24)


@pytest.mark.parametrize(("talents", "defence", "feet"), [((), 9, 5), (("Mitigate Spell Fatigue",), 12, 10)])
def test_fatigue_costs_defence_and_speed(talents, defence, feet):
    """HM-S03, HM-A21: 17 + 2 − 4, and −6 or −3."""
    table = mage(*talents)
    cast(table)
    assert total(strike(table, 2, 17, who="Orc"), "defence") == defence
    assert f"jogs {feet} ft" in table.act("Ana", "Move").text
    assert table.act("Ana", "Move", pace="run").calls == ("In spell fatigue, a jog is the most",)


def test_a_second_spell_takes_the_weapons_old_second_off_the_row():
    """HM-S03: its count starts again when this spell's fatigue ends."""
    table = mage()
    cast(table)
    while table["Ana"].has("Spell fatigue"):
        table.do("next", seconds=1)
    assert [text.split()[:2] for text in marks(table, "Ana")] == [["Dagger", "on"]]
    table.act("Ana", "Cast")
    assert marks(table, "Ana") == []


def test_fatigue_bars_blows_counters_and_spells_and_hampers_skills():
    """HM-S03: First Aid 50 needs 20, and 30 s of it take 60."""
    table = mage()
    table.edit("Ana", "sheet.first_aid", 50)
    table.do("harm", who="Ana", amount=2)
    cast(table)
    strike(table, 2, [20, 3], who="Orc")
    tired = table.fight
    assert (table.due("Ana"), table.act("Ana", "Cast").calls) == ([], ("Ana has spell fatigue",))
    table.fight = tired
    assert (table.act("Ana", "First Aid", seconds=30).needs("first-aid"), table["Ana"].initiative) == (20, 64)
    assert strike(table, 2, 15).calls == ("Ana has spell fatigue",)


def test_a_cleric_casts_each_prepared_spell_once_for_no_points_or_fatigue():
    """HM-S04."""
    table = mage("Cleric")
    table.edit("Ana", "spells", [GLARE, GLARE])
    for second in (5, 9):
        assert cast(table).calls == ()
        assert (left(table), table.conditions("Ana"), table["Ana"].initiative) == (200, {}, second)
        table.next()
    spent = table.fight
    assert table.act("Ana", "Cast").calls == ("Ana has already cast Glare",)
    table.fight = spent
    table.act("Ana", "Rest")
    assert table.act("Ana", "Cast").calls == ()


@pytest.mark.parametrize(("face", "saves"), [(14, True), (13, False)])
@pytest.mark.parametrize("is_monster", [True, False])
def test_a_tie_saves(face, saves, is_monster):
    """HM-S05, example 6: 11 + 4 against Mental +1, which for a character is level 2 and Wisdom's −1."""
    table = mage(resist="Mental Save", condition={"name": "Dazzled"}, orc={"level": 2, "mental": -1})
    having(table, "Orc", *(["Mental Save 1"] if is_monster else []))
    step = cast(table, {"casting": [11], "resist": [face]})
    assert (total(step, "casting"), total(step, "resist"), table["Orc"].has("Dazzled")) == (15, face + 1, not saves)


def test_the_mindless_ignore_a_spell_on_the_mind():
    table = having(mage(resist="Sleep Save", condition={"name": "Asleep"}), "Orc", "Mindless")
    assert "not affected" in cast(table).text and not table["Orc"].conditions


@pytest.mark.parametrize(("details", "wound", "pushed"), [({}, 19, False), ({"as a weapon": True}, 16, True)])
def test_spell_damage_passes_armour_and_shield_and_knocks_nobody_back(details, wound, pushed):
    """HM-S05: 20 less natural DR 1, and less worn DR 3 only where the spell says so."""
    table = mage(dice="20", details=details, orc={"natural_dr": 1, "shield": "medium"})
    assert ("knocked back" in cast(table).text, wounds(table)) == (pushed, [wound])


def test_a_save_may_only_halve_the_damage():
    table = mage(dice="9", resist="Dodge Save", condition={"name": "Singed"}, details={"save halves": True})
    cast(table, {"casting": [2], "resist": [15]})
    assert (wounds(table), table.conditions("Orc")) == ([4], {})


def test_an_untaught_spell_still_pays_rolls_and_logs():
    table = mage()
    step = cast(table, {"casting": [11]}, distance=4)
    assert "Ana casts Glare on Orc. A save must reach 15. The GM applies" in step.text and left(table) == 140


def test_the_spell_goes_off_at_whom_it_was_begun_for():
    table = mage(dice="3", details={"range": 30})
    table.add("Wolf", {"dr": 0})
    assert table.act("Ana", "Cast", target="Wolf", distance=40).calls == ("Glare reaches 30 ft at most",)
    table.do("initiative", who="Wolf", value=50)
    table.next()
    table.act("Ana", "Cast")
    assert (wounds(table), wounds(table, "Wolf")) == ([], [3])


def test_after_the_fight_a_spell_takes_no_waiting():
    table = mage(dice="3", effect="heal")
    table.do("harm", who="Ana", amount=5)
    table.do("end")
    assert (table.act("Ana", "Cast").calls, wounds(table, "Ana"), table.conditions("Ana")) == ((), [2], {})


def test_a_spell_at_someone_behind_a_wall_is_objected_to():
    table = mage(dice="1d4").place(Ana=(0, 0), Orc=(20, 0)).draw("wall", (10, -5), (10, 5))
    assert table.act("Ana", "Cast").calls == ("A wall hides Orc from Ana",)


@pytest.mark.parametrize(("orc", "calls"), [((5, 5), ()), ((10, 0), ("Glare needs a touch",))])
def test_a_range_of_nought_is_a_touch(orc, calls):
    assert mage(dice="1d4", details={"range": 0}).place(Ana=(0, 0), Orc=orc).act("Ana", "Cast").calls == calls
