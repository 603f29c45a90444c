import pytest

from tests.rules.wfrp.setting import GUN, duel, halves, marks, sheet, strike
from tests.table import Table
from tracker.errors import Refusal
from tracker.rules.wfrp.character import profile


def order(agilities, dice, **more):
    table = Table("wfrp")
    for name, agility in zip("ABC", agilities, strict=False):
        table.add(name, sheet(Ag=agility, FP=1))
    table.do("start", dice=dice, **more)
    return [(name, table[name].initiative) for name in table.order]


def test_initiative():
    """WF-33; example 1."""
    assert order((35, 31, 30), {"initiative": [4, 8, 10]}) == [("C", 40), ("A", 39), ("B", 39)]
    assert order((28, 39), {"initiative": [9, 1]}) == [("B", 40), ("A", 37)]


def test_a_full_tie_is_rolled_off_and_fortune_adds_a_die():
    """WF-71, WF-53."""
    assert order((30, 30), {"initiative": [5, 5], "roll-off": [9, 2]}) == [("B", 35), ("A", 35)]
    assert order((30,), {"initiative": [5, 7]}, choices={"initiative-fortune": "bonus"}) == [("A", 42)]


def test_the_surprised_lose_the_first_round():
    """WF-33."""
    table = Table("wfrp")
    table.add("Bo", sheet(), initiative=40)
    table.add("Ada", sheet(), initiative=30, side="party")
    table.give("Bo", "Surprised")
    table.do("start")
    assert table.active == "Ada"
    table.next()
    assert (table.active, table.conditions("Bo")) == ("Bo", {})


def test_two_halves_or_a_full_and_fortune_buys_another_half():
    """WF-34, WF-53."""
    table = duel({"FP": 1})
    table.act("Ada", "Move")
    spent = table.fight
    assert table.act("Ada", "Run").calls == ("Ada has only a half action left",)
    table.fight = spent
    table.act("Ada", "Extra Half Action")
    assert (table.act("Ada", "Run").calls, profile.fortune_left(table["Ada"])) == ((), 0)


def test_the_list_is_grouped_by_cost():
    """WF-34."""
    groups = {action.id: action.group for action in duel().game.actions}
    assert [groups[name] for name in ("Jump/Leap", "Maneuver", "Cast", "Change Setting")] == [
        "Full",
        "Half",
        "Variable",
        "Free",
    ]


@pytest.mark.parametrize(
    ("roll", "reading"),
    [(45, "Passed."), (36, "Passed."), (35, "Passed, 1 degree."), (46, "Failed."), (66, "Failed, 2 degrees.")],
)
def test_a_degree_for_each_full_ten(roll, reading):
    """WF-36."""
    assert duel({"WP": 45}).act("Ada", "Test", {"test": roll}).reading("test") == reading


def test_no_roll_is_automatic():
    """WF-37."""
    table = duel({"WP": 0, "T": 100})
    assert table.act("Ada", "Test", {"test": 1}).reading("test") == "Failed."
    assert table.act("Ada", "Test", {"test": 100}, test="T").reading("test") == "Passed."


@pytest.mark.parametrize(
    ("options", "needs", "calls"),
    [
        ({"test": "Ag", "difficulty": "very easy"}, 65, ()),
        ({"test": "Ag", "difficulty": "very hard"}, 5, ()),
        ({"test": "Ag", "untrained": True}, 18, ()),
        ({"test": "Row"}, 55, ()),
        ({"test": "Pick Lock"}, 18, ("Pick Lock is advanced, and cannot be tried untrained",)),
    ],
)
def test_difficulty_and_training(options, needs, calls):
    """WF-36."""
    skills = [{"name": "Row", "rank": "+20"}, {"name": "Pick Lock", "rank": "untrained", "advanced": True}]
    step = duel({"Ag": 35, "skills": skills}).act("Ada", "Test", **options)
    assert (step.needs("test"), step.calls) == (needs, calls)


def test_fortune_rerolls_only_a_failure():
    """WF-53."""
    table = duel({"FP": 1})
    assert table.act("Ada", "Test", {"test": 10}).asked("test-fortune") == []
    assert "Passed" in table.act("Ada", "Test", {"test": [90, 10]}, choices={"test-fortune": "reroll"}).text
    assert table.act("Ada", "Test", {"test": 90}).asked("test-fortune") == []


def test_a_skill_may_span_turns():
    """WF-28."""
    table = duel({"skills": [{"name": "Pick Lock"}]})
    assert table.act("Ada", "Use Skill", test="Pick Lock", halves=3, difficulty="hard").asked("test") == []
    assert marks(table, "Ada") == ["Using Pick Lock 2/3"]
    table.next(2)
    assert (table.act("Ada", "Use Skill").needs("test"), halves(table), marks(table, "Ada")) == (10, 1, [])


@pytest.mark.parametrize(
    ("movement", "rough", "grid", "yards"),
    [(4, False, False, 8), (3, True, False, 3), (3, True, True, 4), (4, True, True, 4)],
)
def test_moves_and_difficult_ground(movement, rough, grid, yards):
    """WF-18, WF-35, WF-77, WF-11."""
    table = duel({"M": movement}, grid=grid)
    if rough:
        table.give("Ada", "Difficult ground")
    ready = table.fight
    for action in ("Move", "Disengage"):
        assert f"up to {yards} yd" in table.act("Ada", action).text
    table.fight = ready
    assert table.act("Ada", "Run").calls == ("Nobody can run in difficult ground",) * rough


def test_a_move_splits_around_another_half_action():
    """WF-19."""
    table = duel()
    table.act("Ada", "Split Move", yards=3)
    strike(table, attack=90)
    assert "Rest of move · 5 yd" in marks(table, "Ada")
    step = table.act("Ada", "Move")
    assert (step.text, step.calls, marks(table, "Ada")) == ("Ada finishes the move up to 5 yd.", (), [])
    assert duel(split_move=False).act("Ada", "Split Move").calls == ("Split moves are switched off",)


def test_a_jump_is_a_full_action():
    """WF-10."""
    table = duel({"S": 45})
    assert (table.act("Ada", "Jump/Leap", way="across").needs("test"), halves(table)) == (45, 0)


@pytest.mark.parametrize(("on", "calls"), [(True, ()), (False, ("Vehicles are switched off",))])
def test_standing_and_boarding(on, calls):
    """WF-23."""
    table = duel(vehicles=on)
    table.give("Ada", "Prone")
    table.act("Ada", "Stand/Mount")
    assert (table.conditions("Ada"), halves(table)) == ({}, 1)
    assert (table.act("Ada", "Stand/Mount", to="board").calls, table.conditions("Ada")) == (calls, {"In a vehicle": 1})


@pytest.mark.parametrize(
    ("like", "numbers", "qualities"),
    [
        ("hand weapon", (0,), ""),
        ("spear", (0,), "Fast"),
        ("great weapon", (0,), "Impact Slow"),
        ("flail", (1,), "Impact Tiring"),
        ("dagger", (-3,), ""),
        ("shield", (-2,), "Defensive Shield"),
        ("bow", (3, 24, 48, 1, 1), ""),
        ("longbow", (3, 30, 60, 1, 1), "Armour Piercing"),
        ("sling", (3, 16, 32, 1, 1), ""),
        ("crossbow", (4, 30, 60, 2, 1), ""),
        ("pistol", (4, 8, 16, 4, 1), "Impact Unreliable"),
        ("firearm", (4, 24, 48, 4, 1), "Impact Unreliable"),
    ],
)
def test_stock_weapons(like, numbers, qualities):
    """WF-55, WF-56."""
    table = duel()
    table.edit("Ada", "sheet.weapons.0.like", like)
    weapon = table["Ada"].sheet.weapons[0]
    assert (weapon.damage, weapon.short, weapon.long, weapon.reload, weapon.clip)[: len(numbers)] == numbers
    assert (" ".join(weapon.qualities), weapon.muscular) == (qualities, len(numbers) == 1)


def test_repeaters():
    """WF-56."""
    weapons = duel({"weapons": [{"like": "repeater crossbow"}, {"like": "repeater gun"}]})["Ada"].sheet.weapons
    assert [(each.clip, each.reload) for each in weapons] == [(10, 8), (6, 12)]


def test_shorthand():
    game = duel().game
    made, health = game.sheets.read_shorthand("ws35 t3 a2 m5 w11 leather mail dodge great weapon shield pistol", None)
    assert (made.stats, health, made.protection["all"]) == ({"WS": 35, "T": 30, "A": 2, "M": 5}, 11, 3)
    assert [(each.name, each.hand) for each in made.weapons] == [
        ("Great weapon", "main"),
        ("Shield", "off"),
        ("Pistol", "stowed"),
    ]
    with pytest.raises(Refusal, match="“banjo” is not a stat, a stock weapon or a trait"):
        game.sheets.read_shorthand("ws35 banjo", None)


@pytest.mark.parametrize(("split", "calls"), [(True, ()), (False, ("Ada has no actions left",))])
def test_a_move_begun_by_changing_the_fire_mode_is_split_only_if_moves_may_be(split, calls):
    """WF-19, WF-20."""
    table = duel(GUN, split_move=split)
    table.act("Ada", "Change Setting", mode="semi")
    table.act("Ada", "Aim")
    assert table.act("Ada", "Move").calls == calls


def test_mail_counts_against_agility_in_an_initiative_tie():
    """WF-33, WF-46. Ag 40 in mail is 30, and 30 + 9 ties with 35 + 4."""
    table = Table("wfrp")
    table.add("Ada", sheet(Ag=40, layers=["mail"]))
    table.add("Bo", sheet(Ag=35))
    table.do("start", dice={"initiative": [9, 4]})
    assert ([table[name].initiative for name in ("Ada", "Bo")], table.order) == ([39, 39], ["Bo", "Ada"])
