import pytest

from tests.rules.gurps.setting import BOOK, armed, attack, duel, figures, harm, hit, marks, row, settle, state
from tests.table import Table
from tracker.rules.gurps.character import strength


def spend(table, amount, who="Bo", **more):
    return table.act(who, "Spend FP", amount=amount, **more)


@pytest.mark.parametrize(
    ("traits", "next_turn"), [([], 11), (["High Pain Threshold"], 14), (["Low Pain Threshold"], 8)]
)
def test_shock_lasts_one_turn(traits, next_turn):
    """GU-50; the case of 3 injury at skill 14. Low Pain Threshold doubles the shock."""
    table = duel(bo={**armed(level=14), "traits": traits})
    harm(table, 3)
    table.next()
    assert attack(table, by="Bo").needs() == next_turn
    table.next(2)
    assert attack(table, by="Bo").needs() == 14


@pytest.mark.parametrize(
    ("hp", "wounds", "shock"), [(12, [1, 2], 3), (12, [3, 3], 4), (19, [2], 2), (20, [5], 2), (30, [2], 0)]
)
def test_how_much_shock(hp, wounds, shock):
    """GU-50."""
    table = duel(hp=hp)
    for amount in wounds:
        harm(table, amount)
    assert table["Bo"].level("Shock") == shock


def test_injury_on_ones_own_turn_is_felt_on_the_next():
    """GU-50."""
    table = duel()
    harm(table, 1)
    table.next()
    harm(table, 2)
    needs = []
    for _ in range(3):
        needs.append(attack(table, by="Bo").needs())
        table.next(2)
    assert needs == [11, 10, 12]


@pytest.mark.parametrize(("amount", "due"), [(6, []), (7, ["Major wound"])])
def test_a_major_wound_is_over_half_hp(amount, due):
    """GU-51."""
    table = duel()
    harm(table, amount)
    assert table.due("Bo") == due


@pytest.mark.parametrize(
    ("ht", "roll", "conditions"),
    [
        (10, 10, {"Shock"}),
        (10, 14, {"Shock", "Stunned", "Prone"}),
        (10, 15, {"Unconscious", "Prone"}),
        (15, 17, {"Unconscious", "Prone"}),
        (10, "fail", {"Shock", "Stunned", "Prone"}),
        (10, "fail by 5", {"Unconscious", "Prone"}),
    ],
)
def test_knockdown(ht, roll, conditions):
    """GU-51."""
    table = duel(bo={"HT": ht} | armed())
    harm(table, 7)
    settle(table, "Knockdown", knockdown=roll)
    assert (set(table.conditions("Bo")), table.due("Bo")) == (conditions, [])
    assert state(table, "Bo") == ("dropped" if "Prone" in conditions else "ready")


@pytest.mark.parametrize(
    ("damage", "place", "bo", "needs"),
    [
        (1, "face", {}, 12),
        (1, "vitals", {}, 12),
        (3, "skull", {}, 12),
        (1, "neck", {}, None),
        (1, "groin", {}, None),
        (1, "face", {"traits": ["High Pain Threshold"]}, None),
        (7, "face", {}, 7),
        (3, "vitals", {}, 7),
        (7, "groin", {}, 7),
        (7, "groin", {"male": False}, 12),
        (4, "skull", {}, 2),
        (7, "torso", {"traits": ["High Pain Threshold"]}, 15),
        (7, "torso", {"traits": ["Low Pain Threshold"]}, 8),
    ],
)
def test_knockdown_by_location(damage, place, bo, needs):
    """GU-52; ruling 9."""
    table = duel(bo=bo)
    hit(table, damage, "pi", place)
    assert len(table.due("Bo")) == (needs is not None)
    assert needs is None or settle(table, "Knockdown").needs("knockdown") == needs


def test_stun_costs_whole_turns():
    """GU-53; the case of recovery rolls 12 and 10."""
    table = duel(bo={"HT": 11, "speed": 6})
    table.give("Bo", "Stunned")
    table.next()
    for roll in (12, 10):
        assert (marks(table, "Bo"), table.due("Bo")) == (["Do Nothing"], ["Recover from stun"])
        assert settle(table, "Stun Recovery", recovery=roll).needs("recovery") == 11
        table.next()
        assert figures(table, "Bo")["Dodge"] == 5
        table.next()
    assert (attack(table, by="Bo").calls, figures(table, "Bo")["Dodge"], table.conditions("Bo")) == ((), 9, {})


@pytest.mark.parametrize(("maneuver", "due"), [(None, 1), ("Do Nothing", 1), ("Move", 0)])
def test_a_stun_on_ones_own_turn_is_rolled_for_if_it_cost_the_turn(maneuver, due):
    """GU-53."""
    table = duel()
    if maneuver == "Move":
        table.act("Ada", maneuver)
    table.give("Ada", "Stunned")
    if maneuver == "Do Nothing":
        table.act("Ada", maneuver)
    table.next()
    assert table.due("Ada") == ["Recover from stun"] * due


def test_mental_stun_is_shaken_off_with_iq():
    """GU-53."""
    table = duel()
    table.give("Bo", "Mentally stunned")
    table.next()
    assert attack(table, by="Bo").calls == ("Bo is stunned and can only Do Nothing",)
    assert settle(table, "Stun Recovery", recovery=11).needs("recovery") == 10


@pytest.mark.parametrize(("stun", "needs"), [("Mentally stunned", 10 + 6), ("Stunned", 12)])
def test_combat_reflexes_help_against_mental_stun_alone(stun, needs):
    """GU-53."""
    table = duel(bo={"traits": ["Combat Reflexes"]})
    table.give("Bo", stun)
    table.next()
    assert settle(table, "Stun Recovery", recovery=11).needs("recovery") == needs


def move_and_dodge(table):
    return figures(table, "Bo")["Move"], figures(table, "Bo")["Dodge"]


@pytest.mark.parametrize(("last", "reeling", "tired_too"), [(True, (2, 4), (1, 2)), (False, (1, 3), (1, 1))])
def test_reeling_tired_and_laden(last, reeling, tired_too):
    """GU-54, GU-57, GU-58; example 15; ruling 7, both ways."""
    table = duel(bo={"Move": 5, "encumbrance": 2}, halve_after_encumbrance=last)
    harm(table, 8)
    assert move_and_dodge(table) == (3, 7)
    harm(table, 1)
    assert move_and_dodge(table) == reeling
    spend(table, 8)
    assert move_and_dodge(table) == reeling
    spend(table, 1)
    assert (move_and_dodge(table), row(table, "Bo").pool) == (tired_too, "FP 3/12")


@pytest.mark.parametrize(("amount", "dodge"), [(6, 9 + 2 - 2), (7, 5 + 2 - 2)])
def test_reeling_halves_before_shield_and_posture(amount, dodge):
    """GU-54; example 15 at 10 HP; ruling 7."""
    table = duel(bo={"db": 2}, hp=10)
    table.give("Bo", "Kneeling")
    harm(table, amount)
    assert figures(table, "Bo")["Dodge"] == dodge


def test_one_blow_past_two_death_checks():
    """GU-55, GU-56; example 13."""
    table = duel(hp=10)
    harm(table, 4), harm(table, 4), harm(table, 23)
    assert table.due("Bo") == ["Major wound", "Death check at −10", "Death check at −20"]
    settle(table, "Knockdown", knockdown=9)
    settle(table, "Death Check", death=11)
    before = table.fight
    settle(table, "Death Check", death=13)
    assert (table["Bo"].has("Mortal wound"), table["Bo"].status) == (True, "down")
    table.fight = before
    settle(table, "Death Check", death=12)
    table.next()
    assert (table["Bo"].health, table.due("Bo")) == (-21, ["Stay conscious"])
    assert settle(table, "Stay Conscious", consciousness=11).needs("consciousness") == 10
    assert (table["Bo"].has("Unconscious"), table["Bo"].status) == (True, "down")


def at_zero(**rules):
    table = duel(**rules)
    harm(table, 6), harm(table, 6)
    assert table.due("Bo") == []
    table.next()
    return table


def test_at_zero_every_turn_starts_with_a_roll():
    """GU-55; ruling 8, by the table."""
    table = at_zero()
    table.act("Bo", "Do Nothing")
    assert settle(table, "Stay Conscious", consciousness=12).needs("consciousness") == 12
    table.next(2)
    assert (table["Bo"].status, table.due("Bo")) == ("fighting", ["Stay conscious"])
    table.do("heal", who="Bo", amount=1)
    assert table.due("Bo") == []


def test_the_roll_to_stay_conscious_ends_with_the_fight():
    """GU-55."""
    table = at_zero()
    assert table.due("Bo") == ["Stay conscious"]
    table.do("end")
    assert (table["Bo"].status, table.due("Bo")) == ("fighting", [])


@pytest.mark.parametrize("rules", [{"preset": BOOK}, {"always_roll_to_stay_conscious": False}])
def test_by_the_book_doing_nothing_spares_the_roll_until_a_defence(rules):
    """GU-55; ruling 8, by the book."""
    table = at_zero(**rules)
    table.act("Bo", "Do Nothing")
    assert table.due("Bo") == []
    table.next()
    step = attack(table, 10, damage=2, rolls={"consciousness": 13})
    assert (table["Bo"].has("Unconscious"), step.asked("defence", "roll")) == (True, [])


@pytest.mark.parametrize(
    ("bo", "rolls", "status"),
    [({}, [14, 12], "down"), ({}, [15], "dead"), ({}, [13, 13], "dead"), ({"hard_to_kill": 2}, [14, 14], "fighting")],
)
def test_death_checks(bo, rolls, status):
    """GU-56."""
    table = duel(bo=bo)
    harm(table, 36)
    for roll in rolls:
        settle(table, "Death Check", death=roll)
    assert table["Bo"].status == status
    assert status != "dead" or table.due("Bo") == []


def test_each_line_is_rolled_for_once_and_the_fifth_kills():
    """GU-56."""
    table = duel(hp=10)
    owed = []
    for amount in (19, 1, 9, 30):
        harm(table, amount)
        owed.append([label[-3:] for label in table.due("Bo") if "Death" in label])
    assert owed == [[], ["−10"], ["−10"], ["−10", "−20", "−30", "−40"]]
    assert ("killed outright" in harm(table, 1).text, table["Bo"].status) == (True, "dead")
    assert ["destroyed" in harm(table, amount).text for amount in (49, 1, 1)] == [False, True, False]
    assert "destroyed" in harm(duel(hp=10), 110).text


def test_surrender_is_no_shield_against_death():
    """GU-56."""
    table = duel()
    table.do("status", who="Bo", status="surrendered")
    harm(table, 24)
    assert table.due("Bo") == ["Death check at −12"]


def test_a_death_check_names_the_line_that_was_crossed():
    """GU-56."""
    table = duel()
    table.do("status", who="Bo", status="surrendered")
    harm(table, 36)
    told = [settle(table, "Death Check", death=9).text for _ in range(2)]
    assert told == ["Bo passes a death check at −12 HP.", "Bo passes a death check at −24 HP."]


def test_a_mortal_wound_offers_its_half_hourly_roll():
    """GU-56."""
    table = duel()
    table.give("Bo", "Mortal wound")
    settle(table, row(table, "Bo").marks[0].shortcut.action, death=13)
    assert table["Bo"].status == "dead"


def test_a_wound_waits_for_unknown_hp():
    """GU-49, GU-51."""
    table = Table("gurps")
    table.add("Bo", stats="dr0 ht10")
    hit(table, 9, "pi", "left arm")
    harm(table, 1)
    assert (table["Bo"].damage, table.due("Bo")) == (10, ["Wound of 9", "Wound of 1"])
    table.edit("Bo", "max_health", 10)
    settle(table, "Wound Check")
    assert (table["Bo"].health, table["Bo"].has("Crippled left arm"), table.due("Bo")) == (3, True, ["Major wound"])


def test_fatigue_halves_st_but_not_damage():
    """GU-57."""
    table = duel({"ST": 13})
    spend(table, 9, "Ada")
    assert table.act("Ada", "Success Roll", test="ST").needs("test") == 7
    assert attack(table, 10, defence=12, damage=2).asked("damage")[0].form == "2d6"


def test_past_zero_fp():
    """GU-57."""
    table = duel(hp=40)
    seen = []
    for amount in (14, 9, 1, 3):
        spend(table, amount)
        seen.append((table["Bo"].sheet.fp, table["Bo"].damage, table["Bo"].status))
    assert seen == [(-2, 2, "fighting"), (-11, 11, "fighting"), (-12, 12, "down"), (-12, 15, "down")]


def test_at_zero_fp_a_maneuver_takes_will():
    """GU-57."""
    table = duel()
    spend(table, 12, "Ada")
    assert table.act("Ada", "Do Nothing").asked("exhaustion") == []
    assert attack(table, rolls={"exhaustion": 10}).needs("exhaustion") == 10
    assert (attack(table, None, rolls={"exhaustion": 11}).asked("attack"), table["Ada"].status) == ([], "down")
    spend(table, 1, "Ada", recover=True)
    assert table["Ada"].status == "fighting"


def test_a_machine_never_tires():
    """GU-57."""
    table = duel(bo={"FP": 0})
    hit(table, 9, "fat")
    assert (move_and_dodge(table), table["Bo"].damage, row(table, "Bo").pool) == ((6, 9), 0, "")


@pytest.mark.parametrize(
    ("load", "move", "dodge"),
    [(20, 10, 9), (20.5, 8, 8), (40, 8, 8), (60, 6, 7), (120, 4, 6), (121, 2, 5), (200, 2, 5)],
)
def test_encumbrance(load, move, dodge):
    """GU-58."""
    assert move_and_dodge(duel(bo={"load": load, "Move": 10})) == (move, dodge)


def test_basic_lift_and_the_floors():
    """GU-58."""
    assert [strength.basic_lift(st) for st in (7, 8, 11, 13)] == [9.8, 13, 24, 34]
    assert move_and_dodge(duel(bo={"encumbrance": 4, "speed": 1})) == (1, 1)


@pytest.mark.parametrize(
    ("damage", "kind", "fire"),
    [
        (2, "burn", None),
        (3, "burn", "Burning"),
        (9, "burn", "Burning"),
        (10, "burn", "Ablaze"),
        (29, "tbb", None),
        (30, "tbb", "Burning"),
    ],
)
def test_catching_fire(damage, kind, fire):
    """GU-59."""
    table = duel(bo={"dr": 50})
    hit(table, damage, kind)
    assert list(table.conditions("Bo")) == ([fire] if fire else [])


@pytest.mark.parametrize(
    ("fire", "injury", "dx", "to_put_out", "readies"), [("Burning", 2, 10, 10, 1), ("Ablaze", 5, 9, 12, 3)]
)
def test_burning_and_beating_it_out(fire, injury, dx, to_put_out, readies):
    """GU-59."""
    table = duel(bo={"traits": ["High Pain Threshold"]})
    table.give("Bo", fire)
    table.next()
    assert table.due("Bo") == ["Fire damage"]
    table.act("Bo", "Fire Damage", {"damage": [6]})
    assert (table["Bo"].damage, attack(table, by="Bo").needs()) == (injury, dx)
    for roll in (to_put_out + 1, to_put_out):
        assert table["Bo"].has(fire)
        for _ in range(readies - 1):
            table.next(2)
            assert table.act("Bo", "Ready").asked("test") == []
        table.next(2)
        assert settle(table, "Ready", test=roll).needs("test") == to_put_out
    assert (table["Bo"].has(fire), table.due("Bo")) == (False, [])


def test_the_roll_to_stay_conscious_lapses_however_hit_points_come_back():
    table = Table("gurps")
    table.add("Orc", stats="st12 dx10 ht10")
    table.do("harm", who="Orc", amount=16)
    table.do("waive", who="Orc")
    table.next()
    assert table.due("Orc") == ["Stay conscious"]
    table.edit("Orc", "max_health", 18)
    assert (table["Orc"].health, table.due("Orc")) == (2, [])


def test_low_pain_threshold_doubles_the_most_shock_too():
    table = duel(bo={"traits": ["Low Pain Threshold"]}, hp=19)
    harm(table, 6)
    assert table["Bo"].level("Shock") == 8


def changes_of(step):
    return [what for change in step.done.entry.changes for what in change.what]


def test_a_step_names_the_states_that_hp_cross_into_and_out_of():
    """GU-54: a third of 12 is 4."""
    table = duel()
    harm(table, 4)
    assert not any("Reeling" in each for each in changes_of(harm(table, 4)))
    assert "Reeling (half Move and Dodge)" in changes_of(harm(table, 1))
    at_zero = changes_of(harm(table, 3))
    assert "Out of HP (HT each turn to stay conscious)" in at_zero and not any("Reeling" in each for each in at_zero)
    assert changes_of(table.do("heal", who="Bo", amount=4)) == ["HP 0 → 4", "no longer reeling", "no longer out of HP"]


def test_a_step_names_the_states_that_fp_cross_into():
    """GU-57."""
    table = duel()
    tired, spent = (changes_of(table.edit("Bo", "sheet.fp_lost", lost)) for lost in (9, 12))
    assert tired == ["FP 12 → 3", "Tired (half Move, Dodge and ST)"]
    assert spent == ["FP 3 → 0", "Out of FP (Will to take a maneuver)"]
