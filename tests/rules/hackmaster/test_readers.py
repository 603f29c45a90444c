"""What arrives with an import or with shorthand."""

import json

import pytest

from tests.importers import material
from tracker.exporters import roster
from tracker.importers import sources
from tracker.rules.hackmaster.character import shorthand
from tracker.rules.hackmaster.character.sheet import threshold_of_pain


def read(text):
    (found,) = sources.read_text(text, "hackmaster", "test")
    fighter = found.creature.fighter
    abilities = {each["name"]: each["detail"] or each["rating"] for each in fighter["abilities"]}
    return fighter, abilities


def test_a_stat_line_gives_tenacity_saves_and_spells():
    fighter, abilities = read(
        "Bog Hag\nHP 22; Init +2; Speed 7; Attack +1; Defense +2; DR 0; Level 4; Spell Points 340; Will Factor 3\n"
        "TENACITY: Nervous\nPHYSICAL: +1  MENTAL: immune  DODGE: -2\nSpells: Frost Lash (level 2, time 3 s)"
    )
    assert abilities == {"Tenacity": "Nervous", "Physical Save": 1, "Mindless": None, "Dodge Save": -2}
    assert (fighter["sheet"]["spell_points"], fighter["sheet"]["will_factor"]) == (340, 3)
    assert [(each["name"], each["level"], each["time"]) for each in fighter["spells"]] == [("Frost Lash", 2, "3 s")]


def test_a_foundry_beast_gives_them_too():
    own = {"_idx": {"tenacity": 2, "int": 5}, "trauma": 6, "physical": 4, "mental": 0, "will": 2, "sp": 150}
    spells = [
        {"name": "Glow", "type": "spell", "system": {"lidx": 0, "speed": 2, "prepped": 0}},
        {"name": "Mend", "type": "spell", "system": {"lidx": 2, "speed": 3, "prepped": 2, "divine": True}},
    ]
    system = {"hp": {"max": 20}, "level": 3, "bonus": {"misc": own}}
    fighter, abilities = read(json.dumps({"name": "Shaman", "type": "beast", "system": system, "items": spells}))
    assert abilities == {"Tenacity": "Brave", "Physical Save": 4, "Mental Save": 0}
    assert [fighter["sheet"][name] for name in ("level", "spell_points", "will_factor")] == [3, 150, 2]
    assert [(each["kind"], each["cost"]) for each in fighter["spells"]] == [
        ("not memorised", "30 SP"),
        *[("clerical", "")] * 2,
    ]


def test_a_rosters_class_sets_the_threshold_of_pain_and_makes_a_cleric(tmp_path):
    """HM-39: of 34 HP at level 3, a fighter's 36% is 13 and another's 33% is 12."""
    classes = ("Fighter", "Cleric of the Lamp", "Mage/Thief", "Priest")
    rows = [f"Hero {n},{title},3,34,14,+1,+3,+6,3,Mace,2d6p,11" for n, title in enumerate(classes)]
    (path := tmp_path / "party.csv").write_text(
        "\n".join(["Name,Class,Level,HP,CON,Init,Attack,Defense,DR,Weapon,Damage,Speed", *rows]), encoding="utf-8"
    )
    found = list(sources.read_file(path, "hackmaster"))
    party = [each.creature.loaded() for each in found]
    assert [threshold_of_pain(each) for each in party] == [13, 12, 12, 12]
    assert [[ability.name for ability in each.abilities] for each in party] == [[], ["Cleric"], [], []]
    assert [(each.sheet.dr, title in each.notes) for each, title in zip(party, classes, strict=True)] == [(3, True)] * 4
    assert not any(each.warnings for each in found)


@pytest.mark.parametrize(
    ("name", "damage", "on_a_shield"),
    [
        ("Longsword", "2d8p+2", "1d8p+2"),
        ("Halberd", "2d10p+4", "1d10p+4"),
        ("Dagger", "2d4p-1", "-1"),
        ("Longsword", "2d10p", None),
    ],
)
def test_what_a_wielder_adds_to_a_stock_weapon_counts_against_a_shield(name, damage, on_a_shield):
    """HM-31, HM-32, HM-61."""
    for line in (f"Weapon: {name} ({damage})", f"Damage {damage} ({name})"):
        fighter, _ = read(f"Orc\nHP 28, Init 4, Defense +1, DR 3\n{line}")
        assert fighter["sheet"]["weapons"][0]["shield_damage"] == on_a_shield
    for words in (f"{name} {damage}", f"{damage} {name}"):
        assert shorthand.read(words, None)[0].weapons[0].shield_damage == on_a_shield


def test_a_printed_40_percent_holds_for_a_character_too():
    (found,) = sources.read_text("Bo\nClass: Thief, Level 1, HP 30, Init 4, Defense +1, DR 3, ToP 40%", "hackmaster")
    assert threshold_of_pain(found.creature.loaded()) == 12


def test_damage_edited_in_an_exported_roster_does_not_get_the_bonus_twice(tmp_path):
    (found,) = sources.read_text("Orc\nHP 28, Init 4, Defense +1, DR 3\nWeapons: Longsword, Mace", "hackmaster")
    for weapon in found.creature.fighter["sheet"]["weapons"]:
        weapon["bonus"] = 2
    roster.write([found.creature], path := tmp_path / "all.csv")
    path.write_bytes(path.read_bytes().replace(b"2d8p+2", b"2d8p+3"))
    (edited,) = sources.read_file(path)
    sword, mace = edited.creature.loaded().sheet.weapons
    assert (sword.damage, sword.shield_damage, sword.bonus, mace.bonus) == ("2d8p+3", "1d8p+3", 0, 2)


def test_a_foundry_characters_notes_keep_the_warning_that_its_numbers_are_incomplete():
    found = material.one(material.character())
    assert "are incomplete" in found.warnings[0] and found.warnings[0] in found.creature.fighter["notes"]


@pytest.mark.parametrize(
    ("rest", "name", "missile"),
    [
        ("Dmg 2d8p; longbow", "Longbow", True),
        ("Dmg 2d6p; light crossbow", "Light crossbow", True),
        ("Rch 3; Dmg 2d8p+3; medium shield; longsword, dagger", "Longsword", False),
        ("Rch 3; Dmg 2d8p; longbow", "Attack", False),
        ("Dmg 2d8p; scimitar, longbow", "Attack", False),
        ("Dmg 2d8p; dagger", "Attack", False),
    ],
)
def test_a_stat_lines_attack_is_the_weapon_named_after_it_if_that_fits(rest, name, missile):
    (weapon,) = read(f"Bo: HP 26; Init 0; Def +2; DR 2; Spd 11; Atk +3; {rest}")[0]["sheet"]["weapons"]
    assert (weapon["name"], weapon["missile"], weapon["speed"], weapon["attack"]) == (name, missile, 11, 3)


def test_a_foundry_beast_with_no_weapon_keeps_its_attack_speed_and_reach():
    system = {"hp": {"max": 20}, "bonus": {"misc": {"atk": 4, "dmg": 2, "spd": 8, "reach": 2}}}
    hound = read(json.dumps({"name": "Hound", "type": "beast", "system": system}))[0]
    (weapon,) = hound["sheet"]["weapons"]
    assert [weapon[key] for key in ("attack", "speed", "reach", "damage")] == [4, 8, 2, None]
    assert "Damage bonus: +2" in hound["notes"]


@pytest.mark.parametrize(("word", "noted"), [("longbow", False), ("dagger", True)])
def test_a_weapon_that_became_the_attack_is_not_also_a_note(word, noted):
    bo = read(f"Bo: HP 26; Init 0; Def +2; DR 2; Spd 11; Atk +3; Dmg 2d8p; {word}")[0]
    assert (word in bo.get("notes", "")) == noted
