"""Pasted stat blocks. Expected numbers are read off the text in `material`."""

import pytest

from tests.importers.material import BLOCKS, DARK_HERESY, GURPS, HACKMASTER, WFRP, one, read, sheet, stats
from tracker import rules
from tracker.engine.commands import Act, Start
from tracker.engine.rolls.answers import Answers
from tracker.engine.steps.resolve import Done, require_done, resolve
from tracker.importers.found import Problem
from tracker.model.library.catalogue import add_command


def test_dark_heresy():
    found = one(DARK_HERESY)
    gun, hook = sheet(found).weapons
    assert (found.creature.name, found.creature.tags) == ("Slag Foreman", ("elite",))
    assert stats(found, "WS Fel Wounds Dodge TB Size") == [41, 30, 15, 51, 5, 5]
    assert [sheet(found).armour_on(place) for place in ("body", "left arm", "head")] == [4, 2, 0]
    assert (gun.kind, gun.range, gun.semi, gun.full, gun.damage, gun.pen) == ("basic", 40, 2, 0, "1d10+5", 3)
    assert (gun.ammo, gun.reload, gun.qualities) == (12, 4, ("Unreliable",))
    assert (hook.type, hook.adds_strength, hook.ratings) == ("rending", False, {"Toxic": 2})
    assert all(words in found.creature.fighter["notes"] for words in ("whistles", "Juggling"))
    assert any("Strength bonus" in warning for warning in found.warnings)


def test_wfrp_weapons_come_from_the_stock():
    found = one(WFRP)
    assert stats(found, "WS Fel A W IP Dodge") == [37, 24, 2, 13, 1, 38]
    weapons = [(each.name, each.damage, each.hand) for each in sheet(found).weapons]
    assert weapons == [
        ("Sword", 0, "main"),
        ("Shield", -2, "off"),
        ("Longbow", 3, "stowed"),
        ("Boathook", -1, "stowed"),
    ]
    assert "Strike Mighty Blow" in [each.name for each in found.creature.loaded().abilities]
    assert (sheet(found).armour["body"], found.warnings) == (3, ())


def test_polish_s_is_the_bonus_and_french_pf_is_insanity():
    polish = one(
        "Flisak\nWW US K Odp Zr Int SW Ogd\n31 32 43 34 35 36 37 38\nA Żyw S Wt Sz Mag PO PP\n1 12 4 3 4 0 5 2"
    )
    french = one(
        "Batelier\nCC CT F E Ag Int FM Soc\n31 % 32 % 43 % 34 % 35 % 36 % 37 % 38 %\n"
        "A B BF BE M Mag PF PD\n1 12 4 3 4 0 5 2"
    )
    assert stats(polish, "S W IP FP") == stats(french, "S W IP FP") == [43, 12, 5, 2]


def test_gurps():
    found = one(GURPS)
    bite, swing, thrust, gun = sheet(found).weapons
    assert stats(found, "ST HP Speed Move SM Dodge Parry DR") == [14, 16, 6.25, 7, 1, 10, 11, 3]
    assert (bite.grip, bite.level, bite.damage, bite.type) == ("body", 14, "1d+1", "cut")
    assert (swing.name, swing.reach, swing.parry, thrust.type, thrust.divisor) == ("Barbed Pole", "1,2", 11, "imp", 2)
    assert (gun.kind, gun.type, gun.half_damage, gun.max_range, gun.shots, gun.reload) == ("gun", "pi-", 40, 1200, 6, 3)
    labels = [each.label for each in found.creature.loaded().abilities]
    assert labels == ["Combat Reflexes", "Hard to Kill (2)", "Injury Tolerance (Unliving)", "Striking ST (2)"]
    assert (sheet(found).level_of("Stealth"), found.warnings) == (13, ())


def test_a_printed_dodge_already_allows_for_the_load():
    found = one("ST 10 [0]; DX 12 [40]; IQ 10; HT 12. Basic Move 6; Move 3; Dodge 7")
    assert stats(found, "Encumbrance Move Dodge") == [2, 3, 7]
    assert sheet(found).attributes["Dodge"] == 9


def test_a_hackmaster_group_is_a_creature_each():
    first, second = read(HACKMASTER)
    weapon = sheet(first).weapons[0]
    assert [each.creature.name for each in (first, second)] == ["Quarry Thugs 1", "Quarry Thugs 2"]
    assert [stats(each, "HP ToP Defense DR") for each in (first, second)] == [[22, 9, -2, 4], [26, 11, -2, 4]]
    assert (weapon.damage, weapon.speed, weapon.jab, weapon.reach) == ("1d6p+1d8p-1", 11, 8, 2.5)
    assert (sheet(first).shield, sheet(first).save) == ("large", 5)


def test_rolled_hit_points_a_routine_and_no_trauma():
    found = one("Husk\nHit Points: 20+2d8\nSpeed: 4\nAttack: +5\nDamage: 2@ d4p (claw); 2d6p (bite)\nToP Save: n/a")
    assert (found.creature.health_dice, found.creature.fighter["max_health"]) == ("2d8+20", 29)
    assert (sheet(found).routine, found.creature.loaded().abilities[0].name) == ("2@ Claw; Bite", "No Trauma Checks")


LAYOUTS = {
    "run on": "Vat Crawler WS BS S T Ag Int Per WP Fel 34 21 45 47 19 11 26 38 05 Wounds: 17",
    "labelled": "Vat Crawler: WS 34, BS 21, S 45, T 47, Ag 19, Int 11, Per 26, WP 38, Fel 5, Wounds 17",
    "lower case": "Vat Crawler\nws 34 bs 21 s 45 t 47 ag 19 int 11 per 26 wp 38 fel 5 wounds 17",
    "tight": "Vat Crawler\nWS34 BS21 S45 T47 Ag19 Int11 Per26 WP38 Fel5 W17",
    "long names": "Name: Vat Crawler\nWeapon Skill: 34\nBallistic Skill: 21\nStrength: 45\nToughness: 47\nAgility: 19\n"
    "Intelligence: 11\nPerception: 26\nWillpower: 38\nFellowship: 5\nWounds: 17",
    "a cell to a line": "Vat Crawler\n"
    + "\n".join(
        [
            "WS",
            "BS",
            "S",
            "T",
            "Ag",
            "Int",
            "Per",
            "WP",
            "Fel",
            "34",
            "21",
            "45",
            "47",
            "19",
            "11",
            "26",
            "38",
            "5",
            "Wounds:",
            "17",
        ]
    ),
    "markdown": "## Vat Crawler\n\n| WS | BS | S | T | Ag | Int | Per | WP | Fel |\n|--|--|--|--|--|--|--|--|--|\n"
    "| 34 | 21 | 45 | 47 | 19 | 11 | 26 | 38 | 5 |\n\n**Wounds:** 17",
    "forum": "[b]Vat Crawler[/b]\n[code]WS\tBS\tS\tT\tAg\tInt\tPer\tWP\tFel\n"
    "34\t21\t45\t47\t19\t11\t26\t38\t5[/code]\n[b]Wounds[/b]: 17",
    "wiki": "== Vat Crawler ==\n{| class=x\n! WS !! BS !! S !! T !! Ag !! Int !! Per !! WP !! Fel\n|-\n"
    "| 34 || 21 || 45 || 47 || 19 || 11 || 26 || 38 || 5\n|}\n'''Wounds:''' 17",
    "bonuses above": "Vat Crawler\nWS BS S T Ag Int Per WP Fel\n(8) (8)\n34 21 45 47 19 11 26 38 05\nWounds: 17",
    "named row": "Name WS BS S T Ag Int Per WP Fel W\nVat Crawler 34 21 45 47 19 11 26 38 5 17",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_labels_are_read_in_any_layout(layout):
    found = one(LAYOUTS[layout])
    assert found.creature.name == "Vat Crawler"
    assert stats(found, "WS BS S T Ag Int Per WP Fel Wounds") == [34, 21, 45, 47, 19, 11, 26, 38, 5, 17]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("game", BLOCKS)
def test_several_at_once(game, between):
    text = BLOCKS[game].strip()
    alone = [each.creature.fighter for each in read(text)]
    assert [each.creature.fighter for each in read(between.join([text] * 3))] == alone * 3


@pytest.mark.parametrize("game", BLOCKS)
def test_run_on_text_gives_the_same_numbers_and_weapons(game):
    whole, run_on = read(BLOCKS[game])[0], read(" ".join(BLOCKS[game].split()))[0]
    assert run_on.creature.name == whole.creature.name
    assert run_on.creature.fighter["max_health"] == whole.creature.fighter["max_health"]
    assert sheet(run_on).weapons == sheet(whole).weapons


def test_a_block_is_found_after_pages_of_prose():
    skipped, found = read("The road winds on, and on.\n\n" * 1900 + GURPS)
    assert "skipped" in skipped.why and stats(found, "ST HP") == [14, 16]
    assert found.creature.name == "Marsh Stalker"


def test_a_short_row_is_not_guessed_at():
    found = one("Vat Crawler\nWS BS S T Ag Int Per WP Fel\n34 45 47 19 11 26 38 5\nWounds: 17")
    assert sheet(found).stats == {}
    assert "9 labels" in found.warnings[0] and "34 45 47" in found.creature.fighter["notes"]


def test_a_number_that_the_sheet_cannot_hold_is_named_and_the_rest_kept():
    found = one("Giant: WS 4000, BS 20, Per 30")
    assert stats(found, "WS BS") == [None, 20]
    assert any("4000" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        (GURPS, "wfrp", "written for GURPS, not WFRP"),
        (WFRP, "dark-heresy", "written for WFRP, not Dark Heresy"),
        (DARK_HERESY, "wfrp", "written for Dark Heresy, not WFRP"),
        ("Rat: WS 30, BS 20, T 30", None, "Dark Heresy or WFRP"),
        ("Dear all, bring snacks.", None, "no labels with numbers"),
        (" \n", None, "empty"),
        ("HP 1; Init 1\n" * 10_001, None, "more than 10,000"),
        ("[" * 100_000, None, "nested"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause(text, game, cause):
    (problem,) = read(text, game)
    assert isinstance(problem, Problem) and cause in problem.why


@pytest.mark.parametrize(
    "arms",
    [
        "Armour 4, Nailer (Pistol; 20m; S/2/-; 1d10+1 R; Pen 1; Tearing), Knife (3m; 1d5+3† R)",
        "Armour (hide): 4\nWeapons:\n- Nailer: Pistol, 20m, S/2/-, 1d10+1 R, Pen 1, Tearing\n- Knife: Melee, 1d5+3 R",
        "AP: 4\nWeapons: Nailer (Pistol; 20m; S/2/-; 1d10+1 R; Tearing) and Knife (1d5+3† R)\n†With Strength",
    ],
)
def test_dark_heresy_arms_however_they_are_listed(arms):
    body = sheet(one(f"Rigger: WS 30, BS 31, Per 32, Wounds 9, {arms}"))
    weapons = [(each.name, each.kind, each.damage, each.type, each.qualities) for each in body.weapons]
    assert weapons == [
        ("Nailer", "pistol", "1d10+1", "rending", ("Tearing",)),
        ("Knife", "melee", "1d5+3", "rending", ("Finesse", "Short")),
    ]
    assert body.armour_on("head") == 4


def test_weapons_joined_by_and_or_or():
    body = sheet(one(WFRP.replace("Sword, Shield, Longbow with 12 arrows", "Hand Weapon and Shield, Bow or Spear")))
    assert [each.name for each in body.weapons] == ["Hand Weapon", "Shield", "Bow", "Spear", "Boathook"]


def test_two_gurps_creatures_in_one_paragraph():
    guard, captain = read(
        "Guard: ST 11, DX 10, IQ 9. Sabre-13, sw+1 cut. Captain: ST 13, DX 12, IQ 10. Mace 14, 2d+2 cr"
    )
    found = [(each.creature.name, stats(each, "ST"), sheet(each).weapons[0].level) for each in (guard, captain)]
    assert found == [("Guard", [11], 13), ("Captain", [13], 14)]


@pytest.mark.parametrize("game_id", BLOCKS)
def test_every_weapon_read_attacks_without_asking_for_a_number(game_id):
    game, creature = rules.game(game_id), read(BLOCKS[game_id])[0].creature
    fight = game.new_fight("Trial", 1)
    for command in (add_command(creature, side="party", own_sheet=False), add_command(creature), Start()):
        fight = require_done(fight, resolve(game, fight, command, Answers(rolls="all"))).fight
    for weapon in creature.loaded().sheet.weapons:
        attack = Act(
            who=("@1",), action=game.actions[0].id, options={"target": "@2", "weapon": weapon.name, "distance": 5}
        )
        for seed in range(10):
            assert isinstance(resolve(game, fight, attack, Answers(seed=seed, rolls="all")), Done)


@pytest.mark.parametrize(("rank", "survives"), [("Troop", False), ("Elite", True), ("Master", True)])
def test_only_a_dark_heresy_troop_drops_at_their_first_critical(rank, survives):
    """DH-23"""
    assert sheet(one(DARK_HERESY.replace("Elite", rank))).major is survives


def test_a_gurps_bow_that_is_only_named_has_the_range_of_its_owners_st():
    bow = sheet(one("Poacher\nST 14; DX 12; IQ 10; HT 11\nHP 14; Dodge 8; DR 0\nWeapons: Bow (13)")).weapons[0]
    assert (bow.name, bow.half_damage, bow.max_range) == ("Bow", 14 * 15, 14 * 20)
