"""Ada casts on Bo. She has 12 FP; he has Will 10 and HT 12."""

import pytest

from tests.forecast.setting import attempt, results
from tests.rules.gurps.setting import NO_DEFENCE, attack, duel, harm, marks, opens_on, row, settle, sheet
from tracker.engine.commands import SetHomebrew
from tracker.engine.state.fighter import KnownSpell
from tracker.engine.state.homebrew import Homebrew
from tracker.forecast.forecast import Forecast, Incomplete
from tracker.rules.gurps.character import spellbook

HEX = {"name": "Hex", "level": 14, "cost": "3", "time": "1 sec", "kind": "Regular"}
WARD = HEX | {"name": "Ward", "upkeep": "2", "duration": "3 sec"}
BOLT = {"name": "Bolt", "level": 15, "cost": "1-Magery", "time": "1-3 sec", "kind": "Missile"}


def mage(*more, bo=None, ada=None, **changes):
    table = duel(ada, bo)
    table.edit("Ada", "spells", [HEX | changes, *more])
    return table


def teach(table, name, **effect):
    table.run(SetHomebrew(add=Homebrew.validated({"spells": [{"name": name, **effect}]})))


def cast(table, roll=10, spell="Hex", rolls=None, choices=None, **options):
    totals = {"casting": [roll]} if roll else {}
    totals |= {key: each if isinstance(each, list) else [each] for key, each in (rolls or {}).items()}
    return table.act("Ada", "Cast", totals=totals, choices=choices, spell=spell, **{"distance": 0, **options})


def paid(table):
    return table["Ada"].sheet.fp_lost


@pytest.mark.parametrize(("roll", "cost"), [(10, 3), (4, 0), (15, 1), (18, 3)])
def test_an_untaught_spell_rolls_and_pays(roll, cost):
    """GU-S01"""
    table = mage()
    step = cast(table, roll)
    assert (step.needs("casting"), paid(table), step.calls) == (14, cost, ())
    assert ("The GM applies" in step.text, "backfires" in step.text) == (roll <= 14, roll == 18)


def test_energy_past_the_last_fp_comes_from_hp_after_a_warning():
    """GU-57"""
    table = mage(cost="14")
    assert "from HP" in cast(table).calls[0]
    assert table["Ada"].damage == 2


def test_a_long_casting_is_rolled_at_its_end_and_each_turn_opens_on_it():
    """GU-S01"""
    table = mage(time="3 sec", cost="1 to 4")
    assert cast(table, None, energy=4, distance=2).asked("casting") == []
    assert (marks(table, "Ada"), paid(table)) == (["Casting Hex · 1 of 3"], 0)
    for _ in range(2):
        table.next(2)
        step = table.run(opens_on(table))
    assert (step.needs("casting"), step.parts("energy")) == (12, {"Cost": 4})


def test_a_wound_calls_for_will_and_a_failure_starts_the_spell_again():
    """GU-S01, GU-10"""
    table = mage(time="2 sec")
    cast(table, None)
    table.next()
    harm(table, 1, "Ada")
    assert settle(table, "Keep Concentration", "Ada", will=8).needs("will") == 7
    table.next()
    assert cast(table, None).asked("casting") == []


@pytest.mark.parametrize(("then", "needs"), [("ends", 14), ("on", 13), ("concentrate", 11)])
def test_spells_on_and_concentrated_on(then, needs):
    """GU-S01"""
    table = mage(WARD)
    cast(table, spell="Ward", target="Ada", then=then)
    table.next(2)
    assert cast(table).needs("casting") == needs


def test_low_mana_is_said_once_and_also_takes_away_the_saving():
    """GU-S01"""
    table = mage(level=15)
    assert cast(table, low_mana=True).needs("casting") == 10
    table.next(2)
    assert (cast(table).needs("casting"), paid(table)) == (10, 6)


@pytest.mark.parametrize(
    ("skill", "saved", "seconds"), [(9, 0, 10), (10, 0, 5), (14, 0, 5), (15, 1, 5), (19, 1, 5), (20, 2, 3), (25, 3, 2)]
)
def test_skill_saves_energy_and_time(skill, saved, seconds):
    """GU-S02"""
    assert (spellbook.saving(skill), spellbook.casting_time(5, skill)) == (saved, seconds)


def test_a_slow_caster_keeps_what_was_said_until_the_second_second():
    table = mage(level=9, cost="1 to 4")
    cast(table, None, energy=4)
    table.next(2)
    assert table.run(opens_on(table)).parts("energy") == {"Cost": 4}


def test_upkeep_falls_due_when_the_time_is_up_and_the_condition_ends_with_the_spell():
    """GU-S02. Upkeep 2 × 2 for SM 1, less 1 for skill."""
    table = mage(WARD | {"level": 15}, bo={"size": 1})
    teach(table, "Ward", condition={"name": "Warded"})
    cast(table, spell="Ward", target="Bo")
    assert ("Ward on · 3 FP/3 s" in marks(table, "Ada"), paid(table)) == (True, 5)
    table.next(4)
    assert table.due("Ada") == []
    table.next(2)
    assert table.due("Ada") == ["Maintain Ward"]
    table.act("Ada", "Maintain Spell")
    table.next(6)
    assert (paid(table), table["Bo"].has("Warded")) == (8, True)
    table.act("Ada", "Maintain Spell", choices={"maintain": "lapse"})
    assert (paid(table), table["Bo"].has("Warded"), table["Ada"].sheet.spells_on) == (8, False, ())


def test_a_spell_ends_early_for_1_and_outlasts_a_fallen_caster():
    table = mage(WARD)
    teach(table, "Ward", condition={"name": "Warded"})
    cast(table, spell="Ward", target="Bo")
    before = table.fight
    table.act("Ada", "End Spell")
    assert (paid(table), table["Bo"].conditions) == (4, ())
    table.fight = before
    table.give("Ada", "Unconscious")
    assert table["Bo"].condition("Warded").timer.left == 3


def owing_an_unknown_upkeep():
    table = mage(WARD | {"upkeep": "Varies"})
    cast(table, spell="Ward", target="Ada")
    table.next(6)
    return table


def test_a_script_says_that_it_pays_no_cost_that_is_not_known():
    table = owing_an_unknown_upkeep()
    assert ("not known" in table.act("Ada", "Maintain Spell").text, paid(table)) == (True, 3)
    table = mage(kind="Blocking", cost="Varies")
    step = attack(table, 10, by="Bo", choices={"defence": "spell Hex"}, rolls={"casting": 10})
    assert ("not known" in step.text, paid(table)) == (True, 0)


def test_a_forecast_names_an_upkeep_that_is_not_known():
    table = owing_an_unknown_upkeep()
    with pytest.raises(Incomplete, match="Ada lacks Ward: upkeep"):
        list(results(Forecast(table.game, table.fight, 1, distance=1), 1))


def test_distance_and_a_subject_unseen():
    """GU-S03"""
    assert cast(mage(), 5, distance=3, unseen=True).parts("casting") == {"Skill": 14, "3 yd": -3, "Unseen": -5}


@pytest.mark.parametrize(("cost", "energy"), [("2", 6), ("1/2", 2), ("1/10", 1), ("1/2 (min 4)", 4)])
def test_an_area_costs_by_its_radius_and_each_subject_resists(cost, energy):
    """GU-S03, GU-S05"""
    table = mage(kind="Area", cost=cost, resist="HT", bo={"size": 2})
    table.add("Cy", sheet(), health=10)
    teach(table, "Hex", targets="many", condition={"name": "Prone"})
    step = cast(table, 10, rolls={"resist": [10, 11]}, target=["Bo", "Cy"], radius=3, distance=2)
    assert (step.needs("casting"), paid(table)) == (12, energy)
    assert (table["Bo"].has("Prone"), table["Cy"].has("Prone")) == (False, True)


def test_a_blocking_spell_is_a_defence_once_a_turn_with_no_saving():
    """GU-S03"""
    table = mage(kind="Blocking", level=16, cost="2")
    table.next()
    step = attack(table, 10, by="Bo", choices={"defence": "spell Hex"}, rolls={"casting": 15})
    assert (step.needs("casting"), paid(table), table["Ada"].damage) == (16, 2, 0)
    assert "spell Hex" not in attack(table, 10, by="Bo", defence=8).options("defence")


def test_a_melee_spell_is_cast_and_then_must_hit():
    """GU-S03"""
    table = mage(kind="Melee", cost="1-3")
    teach(table, "Hex", effect="harm", per_power={"dice": "1d6"})
    cast(table, energy=2)
    table.next(2)
    assert opens_on(table).action == "Spell Attack"
    assert table.act("Ada", "Spell Attack", totals={"attack": [13]}).needs() == 12
    table.next(2)
    table.act("Ada", "Spell Attack", totals={"attack": [10]}, dice={"damage": [2, 3]}, choices=NO_DEFENCE)
    assert (table["Bo"].damage, paid(table), table["Ada"].sheet.charge) == (5, 2, None)


def charged(kind):
    table = mage(kind=kind, cost="1")
    cast(table)
    table.next(2)
    return table


@pytest.mark.parametrize("kind", ["Melee", "Missile"])
def test_an_untaught_spell_in_hand_has_odds_of_hitting_and_none_of_harm(kind):
    table = charged(kind)
    odds = attempt(table, "Spell Attack", target="Bo", distance=2).sampled(200)
    assert odds.hit > odds.past_defence > 0
    assert (odds.wound, odds.down, odds.damage) == (None, None, None)
    assert "the effect of Ada’s Hex" in odds.lacking
    teach(table, "Hex", effect="harm", dice="1d6")
    odds = attempt(table, "Spell Attack", target="Bo", distance=2).sampled(200)
    assert odds.wound == odds.past_defence


def test_a_spell_in_hand_is_taught_from_its_attack(gm):
    gm.stage(charged("Melee"))
    gm.button("Spell Attack")
    gm.chip("Teach its effect")
    gm.fill("Dice", "2d6")
    assert gm.fight.homebrew.spell("Hex").dice == "2d6"
    assert "Teach its effect" not in gm.panel and gm.session.draft.action.id == "Spell Attack"


def test_healing_that_comes_only_from_energy_is_not_rolled():
    table = mage()
    harm(table, 5)
    teach(table, "Hex", effect="heal", per_power={"dice": "1"})
    step = cast(table, target="Bo")
    assert table["Bo"].damage == 5 - 3
    assert [each.kind for each in step.done.questions if each.purpose == "healing"] == ["figure"]


def test_the_log_does_not_call_a_fixed_amount_rolled():
    table = mage()
    harm(table, 5)
    teach(table, "Hex", effect="heal", dice="4")
    healing = next(line for line in cast(table, target="Bo").done.entry.workings if "Healing" in line)
    assert healing.endswith("Healing: 4.")


def bolt_mage():
    table = mage(BOLT, ada={"skills": {"Innate Attack (Projectile)": 13}}, bo={"db": 1, "Block": 9})
    table.do("ability", who="Ada", name="Magery", rating=2)
    teach(table, "Bolt", per_power={"dice": "1d6"}, hit="pi")
    return table


def test_worked_example_5_of_the_abilities_sheet():
    """GU-S04. Magery 2, skill 15, two seconds: 4d for 3 energy. Innate Attack 13 at 10 yd needs 9."""
    table = bolt_mage()
    assert cast(table, spell="Bolt", distance=10).needs("casting") == 15
    table.next(2)
    assert cast(table, None, "Bolt").asked("casting") == []
    table.next(2)
    rolls = {"totals": {"attack": [9], "defence": [14]}, "dice": {"damage": [1, 1, 1, 2]}}
    step = table.act("Ada", "Spell Attack", distance=10, **rolls)
    assert (paid(table), step.needs(), table["Bo"].damage) == (3, 9, 5)
    assert (set(step.options("defence")), table["Ada"].sheet.charge) == ({"dodge", "block", "none"}, None)


def test_a_missile_gains_magery_a_second_for_three_seconds():
    """GU-S04"""
    table = bolt_mage()
    assert "Magery 2" in cast(table, spell="Bolt", energy=3).calls[0]
    calls = [table.next(2) and cast(table, None, "Bolt", energy=1).calls for _ in range(3)]
    assert calls == [(), (), ("A missile can be built for 3 seconds at most",)]


@pytest.mark.parametrize(("resists_on", "affected"), [(10, False), (11, True)])
def test_worked_example_4_of_the_abilities_sheet(resists_on, affected):
    """GU-S03, GU-S05. Skill 16, cost 3, SM 1 at 4 yd, one spell on: 11, for 5. A 9 ties with Will 12's 10."""
    table = mage(WARD | {"cost": "0"}, level=16, resist="Will", bo={"size": 1, "Will": 12})
    teach(table, "Hex", condition={"name": "Prone"})
    cast(table, spell="Ward", target="Ada")
    table.next(2)
    step = cast(table, 9, rolls={"resist": resists_on}, distance=4, target="Bo")
    assert (step.needs("casting"), paid(table), table["Bo"].has("Prone")) == (11, 5, affected)


@pytest.mark.parametrize(("will", "needs"), [(10, 16), (18, 18), (22, 19)])
def test_against_resistance_skill_counts_as_at_most_16(will, needs):
    """GU-S05"""
    assert cast(mage(level=19, kind="Regular/R-Will", bo={"Will": will})).needs("casting") == needs


def test_a_failed_casting_needs_no_resisting():
    """GU-S05"""
    assert cast(mage(resist="HT"), 15).asked("resist") == []


def test_magic_resistance():
    """GU-A25"""
    table = mage(resist="HT")
    table.do("ability", who="Bo", name="Magic Resistance", rating=3)
    step = cast(table)
    assert (step.needs("casting"), step.needs("resist")) == (11, 15)


def test_a_spell_that_is_not_on_the_sheet():
    table = duel()
    step = table.act("Ada", "Cast", totals={"casting": [9]}, skill=15, energy=3, distance=1)
    assert (step.needs("casting"), paid(table)) == (14, 2)


@pytest.mark.parametrize("duration", ["1 hr", "9999 days"])
def test_a_condition_can_outlast_the_fight(duration):
    table = mage(duration=duration)
    teach(table, "Hex", condition={"name": "Warded"})
    cast(table, target="Bo")
    table.next(4)
    assert table["Bo"].has("Warded")


@pytest.mark.parametrize("cost", ["1-3", "2 or 3", "2/pt", "1/10 lbs", "Varies", "Half countered spell", ""])
def test_a_cost_that_is_no_plain_number_is_the_casters_to_say(cost):
    assert spellbook.fixed_cost(KnownSpell(cost=cost, kind="Area")) is None


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("2 sec.", 2), ("1 minute", 60), ("1 hr", 3600), ("3", 3), ("2d days", None), ("4 sec/10 lbs", None), ("", None)],
)
def test_lengths_of_time(text, seconds):
    assert spellbook.seconds(text) == seconds


def test_after_the_fight_a_caster_needs_no_turn():
    table = mage()
    attack(table, action="All-Out Attack")
    table.do("end")
    assert (marks(table, "Ada"), row(table, "Ada").line.startswith("Dodge 9")) == ([], True)
    assert (cast(table).calls, cast(table).calls, table.act("Bo", "Ready").calls, paid(table)) == ((), (), (), 6)


@pytest.mark.parametrize(("resist", "applies"), [(4, False), (16, True)])
def test_an_area_spell_that_everyone_resists_leaves_nothing_to_apply(resist, applies):
    """GU-S05"""
    step = cast(mage(kind="Area", resist="Will"), target=["Bo"], rolls={"resist": resist})
    assert ("The GM applies" in step.text) == applies


@pytest.mark.parametrize(("hidden", "told"), [(False, "casts on"), (True, "casts")])
def test_the_recap_names_a_subject_who_is_in_sight(hidden, told):
    table = mage()
    table.edit("Bo", "hidden", hidden)
    assert [each.what for each in cast(table, 6, target="Bo").done.entry.events] == [told]
