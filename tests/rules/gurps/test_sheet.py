import pytest

from tests.rules.gurps.setting import RIFLE, SWORD, attack, duel, figures, row
from tests.table import Table
from tracker.engine.ruleset.actions import prepare
from tracker.errors import Refusal
from tracker.rules.gurps.character.sheet import Sheet


def test_shorthand_makes_a_whole_fighter():
    """GU-35, GU-42."""
    table = Table("gurps")
    table.add("Orc", stats="ST 12, dx11 ht12 dr2 db1 skill14 sw+1 cut cre")
    table.add("Cop", stats="hp11 dodge8 skill12 2d+2(2) pi acc2 rof3 shots15")
    assert (table["Orc"].max_health, row(table, "Orc").pool) == (12, "FP 12/12")
    assert figures(table, "Orc") == {"Dodge": 10, "Parry": 12, "Move": 5}
    gun = table["Cop"].sheet.weapons[0]
    assert (gun.kind, gun.damage, gun.divisor, gun.ammo, table["Cop"].max_health) == ("gun", "2d+2", 2, 15, 11)


def typed_weapons(stats, like=None):
    sheet, _ = Table("gurps").game.sheets.read_shorthand(stats, like)
    return [(each.name, each.level, each.damage, each.state) for each in sheet.weapons]


@pytest.mark.parametrize("stats", ["broadsword 12", "Broadsword12", "broadsword skill12", "st11 skill12 broadsword"])
def test_shorthand_takes_a_stock_weapon_with_each_of_its_modes(stats):
    assert typed_weapons(stats) == [("Broadsword", 12, "sw+1", "ready"), ("Broadsword", 12, "thr+2", "ready")]


def test_figures_go_to_the_weapon_that_they_follow_and_only_the_first_is_in_hand():
    assert typed_weapons("skill13 1d+2 pi auto pistol 10 shortsword 11 1d+1 imp") == [
        ("Gun", 13, "1d+2", "ready"),
        ("Auto pistol", 10, "2d+2", "stowed"),
        ("Shortsword", 11, "sw", "stowed"),
        ("Shortsword", 11, "1d+1", "stowed"),
    ]


def test_a_weapon_already_on_the_sheet_keeps_its_own_damage():
    own = Sheet.checked({"weapons": [{"name": "Axe", "level": 9, "damage": "3d", "type": "cut"}]})
    assert typed_weapons("axe 14", own) == [("Axe", 14, "3d", "ready")]


def test_a_weapon_with_no_number_before_or_after_it_is_left_to_the_fighters_name():
    with pytest.raises(Refusal, match="“knife” is not a stat"):
        typed_weapons("knife st12")


@pytest.mark.parametrize(
    ("stats", "message"), [("ws35", "“ws35” is not a stat"), ("st1.5", "not a whole number"), ("enc9", "encumbrance")]
)
def test_bad_shorthand_is_refused(stats, message):
    with pytest.raises(Refusal, match=message):
        Table("gurps").add("Orc", stats=stats)


def test_bad_damage_is_refused():
    with pytest.raises(Refusal, match="Write it like 2d"):
        duel().edit("Ada", "sheet.weapons.0.damage", "lots")


def test_a_missing_number_is_asked_for_and_never_taken_as_zero():
    table = Table("gurps")
    table.add("Ada")
    table.add("Bo")
    assert (row(table, "Ada").line, row(table, "Ada").pool) == ("", "")
    with pytest.raises(Refusal, match="Melee weapon skill is not on the sheet"):
        attack(table, 10)
    with pytest.raises(Refusal, match="DR is not on the sheet"):
        table.do("hit", who="Bo", damage=3)


def test_every_maneuver_with_no_roll_needs_only_a_name():
    table = Table("gurps")
    table.add("Ada")
    table.add("Bo")
    quick = [action.id for action in table.game.actions if action.one_key]
    for name in quick:
        table.act("Ada", name)
        assert table["Ada"].sheet.maneuver.name == name
    assert len(quick) == 9


def test_hp_follow_st_until_they_are_known():
    table = Table("gurps")
    table.add("Bo")
    table.edit("Bo", "sheet.attributes.ST", 13)
    table.edit("Bo", "sheet.attributes.ST", 15)
    assert table["Bo"].max_health == 13


@pytest.mark.parametrize("field", ["usage", "skill", "reach"])
def test_a_weapons_words_can_be_rubbed_out(field):
    table = duel()
    table.edit("Ada", f"sheet.weapons.0.{field}", "1")
    table.edit("Ada", f"sheet.weapons.0.{field}", None)
    assert getattr(table["Ada"].sheet.weapons[0], field) == ""


def test_a_copy_starts_fresh():
    table = duel()
    attack(table, 18, weapon="Rifle", rolls={"critical": 9})
    table.act("Ada", "Spend FP", amount=3)
    table.add("Twin", like="Ada")
    rifle = table["Twin"].sheet.weapons[1]
    assert (rifle.state, rifle.ammo, table["Twin"].sheet.fp, row(table, "Twin").marks) == ("ready", 30, 12, ())


def test_one_who_drops_a_weapon_does_not_turn_to_a_gun_that_nobody_gave_them():
    table = Table("gurps")
    table.add("Goblin", stats="st10 dx10 ht10")
    table.add("Cato")
    table.edit("Goblin", "sheet.weapons.0.state", "dropped")
    assert prepare(table.game.action("Attack"), table.fight, table["Goblin"], {}).values["weapon"] == "Punch"


@pytest.mark.parametrize(("spare", "offered"), [([], "Rifle"), ([SWORD], "Sword")])
def test_one_whose_gun_is_empty_turns_to_a_real_weapon_or_none(spare, offered):
    table = duel(bo={"weapons": [RIFLE | {"ammo": 0}, *spare]})
    assert prepare(table.game.action("Attack"), table.fight, table["Bo"], {}).values["weapon"] == offered


@pytest.mark.parametrize(
    ("word", "advice"), [("medium shield", "db2 block9"), ("shield12", "db2 block9"), ("pistol 12", "Try auto pistol")]
)
def test_a_refusal_says_what_to_type_in_its_place(word, advice):
    with pytest.raises(Refusal, match=advice):
        typed_weapons(f"st11 {word}")


def test_a_stock_bows_range_follows_st_unless_it_was_typed():
    """A bow carries ST × 15/20, and a crossbow ST × 20/25."""
    table = Table("gurps")
    table.add("Ada", stats="st14 bow 12 crossbow 12")
    table.add("Bo", stats="bow 12")

    def ranges(name):
        return [(each.half_damage, each.max_range) for each in table[name].sheet.weapons]

    assert ranges("Ada") == [(210, 280), (280, 350)]
    table.edit("Ada", "sheet.weapons.0.max_range", 300)
    for name in ("Ada", "Bo"):
        table.edit(name, "sheet.attributes.ST", 10)
    assert (ranges("Ada"), ranges("Bo")) == ([(210, 300), (200, 250)], [(150, 200)])
