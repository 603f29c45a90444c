"""Single forms that stat blocks use for a weapon, a bonus or a name."""

import pytest

from tests.importers.material import one, read, sheet, stats
from tracker.importers import sources
from tracker.rules.wfrp.character.qualities import STOCK
from tracker.rules.wfrp.character.sheet import Weapon
from tracker.statblocks.reading import Reading
from tracker.storage.library import members

ACOLYTE = "Cutter\nWS 35 BS 30 S 35 T 30 Ag 52 Int 30 Per 30 WP 30 Fel 30 Wounds 10\n"
HEADER = "Ogre\nWS BS S T Ag Int Per WP Fel\n"
TROOPER = "Trooper\nWS 30 BS 30 S 35 T 35 Ag 30 Int 30 WP 30 Fel 30\nA 1 W 11 M 4 Mag 0\n"
SOLDIER = "Soldier\nST 12 DX 11 IQ 10 HT 11\n"
RAIDER = "Raider: HP 27; Init +5; Spd 9; Rch 3'; Atk +3; Dmg 2d8p+2; Def +2; DR 9; ToP 11/6"


def warned(found, words):
    return any(words in each for each in found.warnings)


def weapon(text):
    (only,) = sheet(one(text)).weapons
    return only


# Dark Heresy


def test_melee_damage_below_the_strength_bonus_cannot_include_it():
    knife = weapon(ACOLYTE + "Weapons: Mono knife (Melee; 1d5 R; Pen 2; Finesse)")
    assert (knife.damage, knife.adds_strength, list(knife.qualities)) == ("1d5", True, ["Finesse"])


def test_a_sight_is_fitted():
    assert list(weapon(ACOLYTE + "Weapons: Rifle (Basic; 90m; S/3/-; 1d10+3 I; Pen 0; Laser sight)").sights) == [
        "Laser"
    ]


def test_a_name_ends_at_the_first_figure_though_there_is_no_bracket():
    gun = weapon(ACOLYTE + "Autopistol 30m S/-/6 1d10+2 I Pen0 Clip18")
    assert (gun.name, gun.range, gun.full, gun.clip) == ("Autopistol", 30, 6, 18)


def test_a_weapon_to_a_line_with_no_brackets():
    lines = "Weapons:\nNailer - Basic, 100m, S/3/10, 1d10+3 I, Pen 0, Clip 30, Rld Full\nHook - Melee, 1d5+3 R, Pen 0"
    assert [each.name for each in sheet(one(ACOLYTE + lines)).weapons] == ["Nailer", "Hook"]


def test_weapons_as_yaml_lists_them():
    listed = "weapons:\n  - name: Nailer\n    damage: 1d10+3 R\n    range: 20\n  - name: Hook\n    damage: 1d10+4 R\n"
    assert [(each.name, each.damage) for each in sheet(one(ACOLYTE + listed)).weapons] == [
        ("Nailer", "1d10+3"),
        ("Hook", "1d10+4"),
    ]


def test_armour_with_its_places_in_brackets():
    found = one(ACOLYTE + "Armour: 4 (body, arms), 2 (head)")
    assert [sheet(found).armour.get(place) for place in ("head", "body", "left arm", "all")] == [2, 4, 4, 0]


@pytest.mark.parametrize(
    ("text", "bonuses"),
    [
        ("Ogre\nWS 38, BS 15, S 55 (8), T 42, Ag 22, Per 25", [8, 4]),
        (HEADER + "38 15 (10) 55 (8) 42 22 14 25 31 08", [10, 8]),
        (HEADER + "38 15 55 (10) 42 (8) 22 14 25 31 08", [10, 8]),
        (HEADER + "38 15 55 (8) 42 22 14 25 31 08\nTraits: Unnatural Toughness (x2)", [5, 8]),
        (HEADER + "38 15 55 (8) 42 22 14 25 31 08\nTraits: Unnatural Strength (3)", [8, 4]),
    ],
)
def test_a_bonus_in_brackets_goes_to_its_own_score(text, bonuses):
    found = one(text)
    assert stats(found, "S T SB TB") == [55, 42, *bonuses]
    assert not warned(found, "beside the profile")


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "38 15 55 (8) 42 22 14 25 31 08",
        "Ogre\nWS\nBS S T\nAg\nInt Per\nWP\nFel\n(8)\n38\n15\n55\n42\n22\n14\n25\n31\n08",
    ],
)
def test_a_bonus_that_could_be_either_score_s_is_named_and_not_guessed(text):
    found = one(text)
    assert stats(found, "WS BS S T Fel SB TB") == [38, 15, 55, 42, 8, 5, 4]
    assert warned(found, "“8” beside the profile may be an unnatural bonus")


def test_a_printed_toughness_bonus_does_not_count_daemonic_twice():
    assert not sheet(one(ACOLYTE + "Total TB: 7\nTraits: Daemonic (4)")).unnatural


def test_one_score_with_spaced_digits_could_be_two_numbers():
    found = one("Cutter\nWS 35, BS 3 1, S 35, T 30, Per 30")
    assert stats(found, "WS BS S") == [35, None, 35]
    assert warned(found, "could be one number or two")


def test_a_variant_of_a_creature_adds_nothing_to_it():
    found = one(ACOLYTE + "Boss: as Cutter but WS 45, W 15, chainsword (1d10+5 R, Pen 2)")
    assert stats(found, "WS Wounds") == [35, 10]
    assert "chainsword" not in [each.name for each in sheet(found).weapons]
    assert warned(found, "“Boss” is given only by how it differs")


# WFRP


def test_with_no_weapons_listed_those_among_the_trappings_are_used():
    found = one(TROOPER + "Trappings: Lantern, Hand Weapon (Sword), 10 yards of rope, Bow with 10 arrows, 5 gc")
    assert [(each.name, each.damage) for each in sheet(found).weapons] == [("Hand Weapon", 0), ("Bow", 3)]
    assert warned(found, "these trappings are used: Hand Weapon (Sword), Bow with 10 arrows")


def test_trappings_add_nothing_to_listed_weapons():
    assert weapon(TROOPER + "Weapons: Spear\nTrappings: Dagger, Lantern").name == "Spear"


def test_fire_modes():
    gun = weapon(TROOPER + "Weapons: Submachine Gun (Damage 3; Range 24/48; Reload Full; Clip 30; S/3/6)")
    assert (gun.damage, gun.semi, gun.full, gun.clip) == (3, 3, 6, 30)


def test_damage_that_is_named_after_its_figure():
    horns = weapon(TROOPER + "Weapons: Horns (SB-1 Damage)")
    assert (horns.damage, horns.adds_strength) == (-1, True)


def test_a_rifle_is_a_firearm():
    assert weapon(TROOPER + "Weapons: Assault Rifle").kind == "gun"


def test_printed_bonuses_win_over_the_tens_digit():
    assert stats(one(TROOPER + "SB 4 TB 5"), "S SB T TB") == [35, 4, 35, 5]


@pytest.mark.parametrize("header", ["Main Profile\nWS BS T Ag Fel\n", "Main Profile\n", ""])
def test_eight_percentages_are_the_main_profile(header):
    found = one(f"Fen Man\n{header}36% 22% 31% 34% 43% 19% 28% 12%\nA W SB TB M Mag IP FP\n1 9 3 3 5 0 0 0")
    assert stats(found, "WS BS S T Ag Int WP Fel W") == [36, 22, 31, 34, 43, 19, 28, 12, 9]
    assert warned(found, "usual order")


# GURPS


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Service Rifle 7.62mm (12): 6d pi", "Service Rifle 7.62mm"),
        ("Revolver, .38 (12): 2d pi", "Revolver, .38"),
        ("Derringer @ 12 -> 1d+1 pi+", "Derringer"),
        ("Weapons (all at skill 12): axe, 2d+1 cut", "Axe"),
    ],
)
def test_a_level_is_no_part_of_the_name(text, name):
    assert (weapon(SOLDIER + text).name, weapon(SOLDIER + text).level) == (name, 12)


def test_labels_from_a_generator():
    assert stats(one("Soldier\nstrength: 12   hit-points: 14\nDX 11 IQ 10"), "ST HP") == [12, 14]


def test_a_parry_goes_to_the_weapon_that_it_names():
    spear = weapon(SOLDIER + 'Parry 11 (Spear)\n"Old Bite" (Fine Spear), 1d+3 imp (reach 1)')
    assert (spear.damage, spear.parry) == ("1d+3", 11)


def test_fragments_are_no_second_mode():
    grenade = weapon(SOLDIER + "Grenade (12): 3d [2d] cr ex")
    assert (grenade.damage, grenade.type) == ("3d", "cr")


@pytest.mark.parametrize("dodge", ["Dodge 8 (10 with shield)", "Dodge 10 (8 without shield)", "Dodge 8\nShield (DB 2)"])
def test_a_defence_with_the_shield_and_without(dodge):
    assert stats(one(f"{SOLDIER}Speed 5.5 {dodge}"), "DB Dodge") == [2, 10]


@pytest.mark.parametrize(("dodge", "traits", "db"), [(10, "Fit", 2), (8, "Fit", 0), (9, "Enhanced Dodge 1", 0)])
def test_a_db_that_is_only_inside_the_defences_is_taken_out(dodge, traits, db):
    """Speed 5.5 gives Dodge 8, and Shield-12 gives Block 9. What is printed stands either way."""
    found = one(f"{SOLDIER}Speed 5.5 Dodge {dodge} Parry 11 Block 11\nTraits: {traits}\nSkills: Shield-12")
    assert stats(found, "DB Dodge Parry Block") == [db, dodge, 11, 11]


def test_skills_with_their_relative_levels():
    text = "Primary Skills:\nStaff-13 (DX+2) [8]\nHiking (HT/A) HT-1 [1] 10\nIntimidation: Will-1 [1]-9"
    assert [(each.name, each.level) for each in sheet(one(SOLDIER + text)).skills] == [
        ("Staff", 13),
        ("Hiking", 10),
        ("Intimidation", 9),
    ]


def test_a_choice_of_levels_is_settled_by_the_skills():
    text = "Weapon (13 or 14): Axe (1d+3 cut), spear (1d+1 imp)\nSkills: one of Axe/Mace-13, or Spear-14."
    assert [(each.name, each.level) for each in sheet(one(SOLDIER + text)).weapons] == [("Axe", 13), ("Spear", 14)]


@pytest.mark.parametrize(
    "door", ["The door has DR 4 and HP 30. Picking it needs Lockpicking-2.", "## The Cellar\nDR 4, HP 30"]
)
def test_a_door_in_the_notes_gives_the_creature_nothing(door):
    found = one(f"## Hound\nST 9 DX 11 IQ 4 HT 12\n\n{door}")
    assert stats(found, "ST DR HP") == [9, None, None]
    assert not sheet(found).skills and warned(found, "Missing: HP, DR")


def test_a_section_as_large_as_the_name_is_still_the_creatures():
    assert stats(one("## Hound\nST 9 DX 11 IQ 4 HT 12\n\n## Vitals\nDR 4, HP 30"), "DR HP") == [4, 30]


# HackMaster


def test_dice_plus_a_negative_number():
    assert one("Midge: HP 2d4 + -1; Init -2; Def +1; DR 2").creature.health_dice == "2d4-1"


@pytest.mark.parametrize(
    ("more", "worn", "natural"),
    [("", 0, 9), ("\nWeapons: Bite", 0, 9), ("\nWeapons: Flensing hook", 9, 0), ("\nHe swings a battle axe.", 9, 0)],
)
def test_dr_with_no_armour_is_natural_unless_the_creature_carries_arms(more, worn, natural):
    found = one(RAIDER + more)
    assert (sheet(found).dr, sheet(found).natural_dr) == (worn, natural)
    assert warned(found, "DR 9")


def test_a_group_that_a_sentence_brings_in():
    found = read("With him are 2 goblins (HP 19, 20; Init 3; Def +6; DR 2).")
    assert [each.creature.name for each in found] == ["goblins 1", "goblins 2"]


# Tables


def test_a_table_in_notes_with_each_weapon_in_several_columns():
    notes = """## Cultists
| Name | WS | BS | T | Per | Wounds | Weapon | Damage | Pen |
|-|-|-|-|-|-|-|-|-|
| Adept | 35 | 35 | 30 | 35 | 12 | Laspistol | 1d10+4 E | 1 |
| | | | | | | Hook | 1d10+5 R | 2 |

## Reward
"""
    armed = [(each.name, each.damage, each.pen) for each in sheet(one(notes)).weapons]
    assert armed == [("Laspistol", "1d10+4", 1), ("Hook", "1d10+5", 2)]


def test_a_stat_block_above_a_roster_is_not_taken_for_its_title():
    text = """Ferry Guard
WS BS S T Ag Int WP Fel
37% 31% 42% 35% 28% 27% 33% 24%
A W SB TB M Mag IP FP
2 13 4 3 4 0 1 0

| | WW | US | K | Odp | Zr | Int | SW | Ogd | A | Żyw |
|---|---|---|---|---|---|---|---|---|---|---|
| Kuba | 40 | 21 | 32 | 33 | 34 | 35 | 36 | 27 | 1 | 12 |
| Ola | 25 | 41 | 22 | 23 | 44 | 45 | 46 | 37 | 1 | 10 |
"""
    problem, guard = sources.read_text(text)
    assert guard.creature.name == "Ferry Guard" and "also holds stats for WFRP" in str(problem)
    polish = "WW | US | K | Odp | Zr | Int | SW | Ogd | A | Żyw"
    english = text.replace(polish, "WS | BS | S | T | Ag | Int | WP | Fel | A | W")
    read = [(each.creature.name, each.creature.loaded().sheet.stats["WS"]) for each in sources.read_text(english)]
    assert read == [("Ferry Guard", 37), ("Kuba", 40), ("Ola", 25)]


# Lists


@pytest.mark.parametrize("talents", ["Psy Rating: 3, Jaded", "Jaded, Psy Rating: 3", "Catfall, PR: 3; Jaded"])
def test_a_stat_among_the_talents_does_not_end_them(talents):
    found = {each.name: each.rating for each in one(f"{ACOLYTE}Talents: {talents}").creature.loaded().abilities}
    assert (found["Psy Rating"], found["Jaded"]) == (3, None)


@pytest.mark.parametrize("figures", ["level 1, 3 seconds", "1st level; casting time: 3 seconds"])
def test_a_spell_keeps_its_casting_time(figures):
    (spell,) = one(f"{RAIDER}\nSpells: Scorch ({figures})").creature.loaded().spells
    assert (spell.level, spell.time) == (1, "3 seconds")


def test_a_figure_of_a_spell_that_is_not_understood_is_said():
    assert warned(one(f"{RAIDER}\nSpells: Scorch (level 1, 30 feet)"), "Scorch: “30 feet” is not understood")


@pytest.mark.parametrize("talent", ["Flier", "Hoverer"])
def test_the_movement_in_brackets_is_the_fliers_rating(talent):
    found = one(TROOPER.replace("M 4", "M 2(8)") + f"Talents: {talent}")
    assert (*stats(found, "M"), found.creature.loaded().abilities[0].rating, warned(found, "2(8)")) == (2, 8, False)


def test_a_flier_with_no_flying_movement_is_said():
    assert warned(one(TROOPER + "Talents: Flier"), "Flier has no flying Movement")


# A roster with a faulty row

HEADINGS = ["Name", "WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W"]
SCORES = ["31", "32", "33", "34", "35", "36", "37", "38", "1", "11"]
LAYOUTS = {"bars": lambda cells: f"| {' | '.join(cells)} |", "spaces": " ".join}


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("faulty", [SCORES[:3], SCORES[1:], ["30", *SCORES]])
@pytest.mark.parametrize(("layout", "weapon"), [("bars", []), ("bars", ["Bow"]), ("spaces", [])])
def test_a_row_with_the_wrong_count_is_an_entry_of_its_own_and_spoils_no_other(layout, weapon, faulty, place):
    rows = [[name, *SCORES, *weapon] for name in ("Ada", "Cy")]
    rows.insert(place, ["Bo", *faulty, *weapon])
    found = read("\n".join(map(LAYOUTS[layout], [HEADINGS + ["Weapons"] * len(weapon), *rows])), "wfrp")
    assert [each.creature.name for each in found] == [row[0] for row in rows]
    bo = found.pop(place)
    assert stats(bo, "WS W") == [None, None] and warned(bo, "so none is taken")
    assert " ".join(faulty) in bo.creature.fighter["notes"]
    assert [(stats(each, "WS W"), each.creature.fighter["notes"]) for each in found] == [([31, 11], "")] * 2


def test_a_row_that_has_lost_its_tabs_is_still_a_row():
    ada, bo = read("\n".join(["\t".join(HEADINGS), "\t".join(["Ada", *SCORES]), " ".join(["Bo", *SCORES])]), "wfrp")
    assert (ada.creature.fighter["notes"], bo.creature.name, stats(bo, "WS W")) == ("", "Bo", [31, 11])


def test_a_nameless_row_with_too_many_cells_is_refused_and_adds_nothing_to_the_one_above():
    ada, extra = sources.read_text("Name,WS,BS,W,Weapons\nAda,31,32,11,Bow\n,,,,Dagger,Spear\n", "wfrp", "party.csv")
    assert [each.name for each in sheet(ada).weapons] == ["Bow"]
    assert "6 cells under 5 headings" in extra.why


# No weapon listed


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (TROOPER, ["Melee weapon"]),
        (SOLDIER, ["Melee weapon"]),
        (ACOLYTE.replace("BS 30", "BS -"), ["Melee weapon"]),
        (ACOLYTE, ["Gun", "Melee weapon"]),
    ],
)
def test_a_creature_with_no_weapon_listed_gets_a_gun_only_if_it_is_likely_to_have_one(text, names):
    found = one(text)
    assert [each.name for each in sheet(found).weapons] == names
    assert any(each.startswith("Missing") and "weapons" in each for each in found.warnings)


def test_a_file_with_no_weapons_leaves_a_members_own_and_a_lone_hand_weapon_replaces_them():
    member = one(TROOPER + "Weapons: Bow").creature
    for more, name in (("", "Bow"), ("Weapons: Hand weapon", "Hand weapon")):
        updated = members.as_update_of(member, one(TROOPER + more).creature).creature
        assert [each.name for each in updated.loaded().sheet.weapons] == [name]


@pytest.mark.parametrize(("text", "value"), [("1½", 1.5), ("-1½", -1.5), ("-¼", -0.25)])
def test_a_minus_covers_the_fraction_too(text, value):
    assert Reading("gurps").number("Speed", text) == value


@pytest.mark.parametrize("name", STOCK)
def test_a_wfrp_weapon_that_is_only_named_is_the_one_that_its_card_fills_in(name):
    """The starters' file and the rules each list the stock, and must agree."""
    assert weapon(f"{TROOPER}Weapons: {name.capitalize()}") == Weapon.validated({"like": name})
