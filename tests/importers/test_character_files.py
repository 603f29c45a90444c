"""GCS, GCA and Foundry files. Expected numbers are worked out by hand from each program's own rules."""

import pytest

from tests.importers.material import actor, character, gcs, one, read, sheet, stats
from tracker import rules
from tracker.rules.gurps.attack import defence_scores
from tracker.rules.gurps.character.sheet import Weapon
from tracker.storage.fights import samples


def abilities(found):
    return {each.name: (each.rating, each.detail, each.printed) for each in found.creature.loaded().abilities}


def spells(found):
    return [(each.name, each.level, each.cost, each.time, each.kind) for each in found.creature.loaded().spells]


def source_of(found, name):
    return found.source[slice(*found.spans[name])]


def dr_bonus(amount, *places, **more):
    return {"type": "dr_bonus", "locations": list(places), "amount": amount, **more}


# GCS


def test_gcs_defaults_may_be_comparisons():
    default = {"type": "skill", "name": {"compare": "is", "qualifier": "Crossbow"}}
    mode = {"id": "W1", "defaults": [default], "calc": {"level": 12, "damage": "1d+4 imp"}}
    found = one(gcs() | {"equipment": [{"description": "Arbalest", "equipped": True, "weapons": [mode]}]})
    assert [(each.skill, each.kind) for each in sheet(found).weapons] == [("Crossbow", "crossbow")]


@pytest.mark.parametrize(
    ("trained", "level", "skill"),
    [
        ({}, 12, ""),
        ({"Boxing": 11}, 12, ""),
        ({"Boxing": 12}, 12, "Boxing"),
        ({"Boxing": 12, "Brawling": 14}, 14, "Brawling"),
    ],
)
def test_a_gcs_punch_names_only_the_skill_that_gives_its_level(trained, level, skill):
    """GU-38: Boxing would make a retreating parry +3."""
    defaults = [{"type": "dx"}, {"type": "skill", "name": "Boxing"}, {"type": "skill", "name": "Brawling"}]
    punch = {"id": "w1", "usage": "Punch", "defaults": defaults, "calc": {"level": level, "damage": "1d-2 cr"}}
    skills = [{"name": name, "calc": {"level": each}} for name, each in trained.items()]
    found = one(
        gcs() | {"equipment": [], "skills": skills, "traits": [{"name": "Natural Attacks", "weapons": [punch]}]}
    )
    assert [each.skill for each in sheet(found).weapons] == [skill]


def test_gcs_traits_bring_their_size_their_blanks_and_their_levels():
    bigger = {"type": "attribute_bonus", "attribute": "sm", "amount": 1, "per_level": True}
    horn = {"id": "w1", "calc": {"level": 12, "damage": "1d imp", "parry": "9"}}
    traits = [
        {"name": "Great Size", "levels": 3, "features": [bigger]},
        {"name": "Striker (@Part@)", "replacements": {"Part": "Horn"}, "weapons": [horn]},
        {"name": "Bad Temper", "cr": 12, "modifiers": [{"name": "Off", "disabled": True}]},
        {"name": "Fearlessness", "levels": 2, "features": [bigger | {"attribute": "fright_check"}]},
        {"name": "Combat Reflexes", "features": [{"type": "attribute_bonus", "attribute": "dodge", "amount": 1}]},
    ]
    found = one(gcs() | {"traits": traits})
    assert stats(found, "SM") == [-1 + 3] and sheet(found).weapons[-1].name == "Striker (Horn)"
    assert abilities(found) == {
        "Great Size": (3, "", True),
        "Striker": (None, "Horn", True),
        "Bad Temper": (None, "CR 12", None),
        "Fearlessness": (2, "", None),
        "Combat Reflexes": (None, "", None),
    }


def test_gcs_dr_is_flexible_where_every_layer_is():
    hide = {"name": "Damage Resistance", "levels": 1, "modifiers": [{"name": "Tough Skin"}]}
    hide["features"] = [dr_bonus(1, "torso", "arm", per_level=True)]
    plate = {"description": "Breastplate", "equipped": True, "features": [dr_bonus(3, "torso")]}
    found = one(gcs() | {"traits": [hide], "equipment": [plate]})
    assert set(sheet(found).flexible) == {"left arm", "right arm"}


def test_gcs_leaves_out_what_is_in_a_container_that_is_not_equipped():
    data = gcs()
    data["equipment"][0]["equipped"] = False
    assert [each.name for each in sheet(one(data)).weapons] == ["Shield"]


def test_gcs_with_no_fp_and_no_hands_has_neither_fp_nor_a_parry():
    bash = {"id": "w1", "usage": "Slam", "calc": {"level": 12, "damage": "1d cr", "parry": "9"}}
    data = gcs() | {"equipment": [], "traits": [{"name": "No Manipulators"}, {"name": "Mass", "weapons": [bash]}]}
    data["attributes"] = [each for each in data["attributes"] if each["attr_id"] != "fp"]
    found = one(data)
    assert sheet(found).fp is None and stats(found, "Parry") == [None]
    fight = samples.new_fight(rules.game("gurps"), "Trial")
    ways = defence_scores.available(fight, found.creature.loaded(), defence_scores.Threat())
    assert [each.kind for each in ways] == ["dodge"]


def test_a_gcs_mage_brings_each_spell_whole():
    spark = {"name": "Spark", "spell_class": "Missile", "casting_cost": "1-3", "casting_time": "1 sec"}
    found = one(gcs() | {"spells": [{"name": "Fire", "children": [spark | {"calc": {"level": 15}}]}]})
    assert spells(found) == [("Spark", 15, "1-3", "1 sec", "Missile")]
    assert (source_of(found, "st"), source_of(found, "hp")) == ("ST 12", "HP 14")


def test_a_dual_weapon_technique_names_its_skill():
    technique = {"name": "Dual-Weapon Attack", "default": {"name": "Knife", "modifier": -4}, "calc": {"level": 13}}
    assert one(gcs() | {"skills": [technique]}).creature.loaded().sheet.level_of("Dual-Weapon Attack (Knife)") == 13


def test_a_level_written_into_a_traits_name_is_its_rating():
    found = one(gcs() | {"traits": [{"name": "Terror 2"}, {"name": "Area 51"}]})
    assert [(each.name, each.rating) for each in found.creature.loaded().abilities] == [
        ("Terror", 2),
        ("Area 51", None),
    ]


def test_a_gcs_spell_brings_its_upkeep_duration_and_resistance():
    doze = {"name": "Doze", "maintenance_cost": "Half", "duration": "1 min", "resist": "HT"}
    found = one(gcs() | {"spells": [doze, {"name": "Spark", "maintenance_cost": "-"}]})
    figures = [(each.upkeep, each.duration, each.resist) for each in found.creature.loaded().spells]
    assert figures == [("Half", "1 min", "HT"), ("", "", "")]


# GURPS Character Assistant


def gca(loadout="Road", speed="5.75"):
    def tags(**values):
        return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items())

    def trait(name, key=0, **values):
        return f'<trait idkey="{key}">{tags(name=name, **values)}</trait>'

    def arms(**values):
        return tags(attackmode=tags(**values))

    def body(**dr):
        return "".join(tags(bodyitem=tags(name=name, display=-1, dr=each)) for name, each in dr.items())

    scores = {"ST": 11, "DX": 12, "IQ": 10, "HT": 11, "Hit Points": 13, "Basic Speed": speed, "Dodge": 8, "Block": 9}
    swing = arms(name="Swing", chardamage="1d+2", chardamtype="cut", charreach=1, charskillscore=13, charparryscore=9)
    shot = arms(
        chardamage="2d", chardamtype="pi", chararmordivisor=2, charrangehalfdam=150, charrangemax=900, charrof=3
    )
    traits = tags(
        attributes="".join(trait(name, score=score) for name, score in scores.items()),
        advantages=trait("Hard to Kill", level=2, calcs=tags(cost="2/4"))
        + trait("Detect", nameext="Iron", level=1, calcs=tags(cost=5), attackmodes=arms(chardamage="0d")),
        skills=trait("Guns", nameext="Pistol", level=12, type="DX/E"),
        spells=trait("Spark", level=14, ref=tags(castingcost="2/1", time="1 sec.", **{"class": "Regular/R-HT"})),
        equipment=trait("Cleaver", 1, attackmodes=swing)
        + trait("Pistol", 2, attackmodes=shot)
        + trait("Vest", 3, armordata=tags(dr="8/2*"), ref=tags(techlvl=8)),
    )
    road = tags(name="Road", weight=30, shielddb=2, items='<item idkey="1"/>', body=body(Skull=4, Torso="4/2*", Arms=1))
    town = tags(name="Town", weight=5, items='<item idkey="2"/><item idkey="3"/>', body=body(Torso="8/2*+1"))
    who = tags(name="Odo Fenn", currentloadout=loadout, traits=traits, loadouts=tags(loadout=road) + tags(loadout=town))
    return f'<?xml version="1.0"?><gca5 xmlns="gca5">{tags(character=who)}</gca5>'


@pytest.mark.parametrize("speed", ["5.75", "5,75"])
def test_gca_brings_the_current_loadout(speed):
    found = one(gca(speed=speed))
    body = sheet(found)
    # Basic Lift is 24, so 30 lb is light encumbrance: Dodge 8 − 1 + 2, Parry 9 + 2, Block 9 + 2.
    assert stats(found, "HP Speed Encumbrance Dodge Parry Block DR") == [13, 5.75, 1, 9, 11, 11, 4]
    assert [(each.name, each.level, each.damage, each.type) for each in body.weapons] == [
        ("Cleaver", 13, "1d+2", "cut")
    ]
    assert (body.dr["skull"], body.dr["left arm"], body.flexible) == (2, 1, ("torso",))
    assert [(each.type, each.change) for each in body.split_dr] == [("cr", -2)]
    assert abilities(found) == {"Hard to Kill": (2, "", None), "Detect": (None, "Iron", None)}
    assert spells(found) == [("Spark", 14, "2", "1 sec.", "Regular")] and body.level_of("Guns (Pistol)") == 12
    assert "Town" in found.warnings[0]


def test_gca_ballistic_cloth_stops_only_bullets_and_blades_well():
    body = sheet(one(gca("Town")))
    (pistol,) = body.weapons
    assert (pistol.kind, pistol.divisor, pistol.half_damage, pistol.max_range, pistol.rof) == ("gun", 2, 150, 900, 3)
    weak = {each.type: each.change for each in body.split_dr}
    assert (body.dr["torso"], body.flexible, weak) == (9, (), {"ballistic": -6})


# Foundry


def keyed(*rows):
    return {f"{number:05}": row for number, row in enumerate(rows)}


def gurps_actor():
    system = {
        "attributes": {key: {"import": score, "value": 1} for key, score in {"ST": 12, "DX": "11", "HT": 10}.items()},
        "HP": {"value": 5, "max": 13},
        "basicspeed": {"value": "5.25"},
        "encumbrance": keyed({"level": 0, "dodge": "8"}, {"level": 1, "dodge": "7", "current": True}),
        "ads": keyed({"name": "Knacks", "collapsed": keyed({"name": "Night Vision 3"}, {"name": "Sharp Claws"})}),
        "skills": keyed({"name": "Guns/TL8 (Rifle)", "import": "13", "relativelevel": "DX+2"}),
        "spells": keyed({"name": "Spark", "import": 12, "cost": "1", "casttime": "2 sec", "class": "Area"}),
        "melee": keyed({"name": "Crowbar", "mode": "Swung", "damage": "sw+2 cr", "level": 12, "parry": "-1U"}),
        "ranged": keyed({"name": "Carbine", "damage": "4d pi", "otf": 'DX-4|S:"Guns*(Rifle)"', "range": "360/2,500"}),
        "hitlocations": keyed(
            {"where": "Torso", "import": "4", "split": {"cr": 2}},
            {"where": "Skull", "import": 2},
            {"where": "Foot", "import": 0},
        ),
    }
    items = [
        {"name": "Boots", "system": {"equipped": True, "bonuses": "DR +2 *foot\nD:Kick +1"}},
        {"name": "Spare vest", "system": {"equipped": False, "bonuses": "DR +9 *torso"}},
    ]
    return {"name": "Tove", "type": "character", "system": system, "items": items}


def test_a_foundry_gurps_actor_with_what_its_items_add():
    found = one(gurps_actor())
    body, (crowbar, carbine) = sheet(found), sheet(found).weapons
    assert stats(found, "ST DX IQ HP Speed Encumbrance Dodge Parry") == [12, 11, None, 13, 5.25, 1, 7, 3 + 6 - 1]
    assert [body.dr_on(place) for place in ("torso", "skull", "left foot")] == [4, 0, 2]
    assert [(each.type, each.change) for each in body.split_dr] == [("cr", -2)]
    assert ("Unbalanced" in crowbar.qualities, body.level_of(carbine.skill), carbine.max_range) == (True, 13, 2500)
    assert abilities(found) == {"Night Vision": (3, "", None), "Sharp Claws": (None, "", True)}
    assert spells(found) == [("Spark", 12, "1", "2 sec", "Area")]
    assert all(any(words in each for each in found.warnings) for words in ("5 of 13 HP", "D:Kick +1", "Missing: IQ"))


def shield_bearer(dodge, parry, block, notes="", equipped=True, **sword):
    """With no shield the rules give Dodge 5 + 3 + 1, Parry 3 + 7 + 1 and Block 3 + 6 + 1."""
    actor = gurps_actor()
    actor["system"] |= {
        "ads": keyed({"name": "Combat Reflexes"}),
        "encumbrance": keyed({"level": 0, "dodge": dodge, "current": True}),
        "melee": keyed(
            {"name": "Sword", "damage": "2d cut", "import": "14", "parry": str(parry), "block": "No"} | sword,
            {"name": "Shield", "damage": "1d cr", "import": "12", "parry": "No", "block": str(block)},
        ),
        "equipment": {"carried": keyed({"name": "Shield", "notes": notes, "equipped": equipped})},
    }
    return actor


@pytest.mark.parametrize(
    "actor",
    [
        shield_bearer(11, 13, 12),
        shield_bearer(11, 13, 12, "DB 2, DR 7"),
        shield_bearer(9, 11, 10, "[+2 DB]"),
        shield_bearer(9, 11, 12, "[+2 DB]"),
        shield_bearer(11, 11, 12, itemid="a1", level=14, **{"import": ""}),
        shield_bearer(9, 11, 10) | {"items": [{"name": "Shield", "system": {"bonuses": "[+2 DB]"}}]},
    ],
)
def test_a_foundry_shields_db_is_held_apart_and_so_is_no_help_against_a_gun_by_the_book(actor):
    """GU-35."""
    found, game = one(actor), rules.game("gurps")
    assert stats(found, "DB Dodge Parry Block") == [2, 11, 13, 12]
    fight = samples.new_fight(game, "Trial").replace(switches=game.switches.preset("By the book"))
    shot = defence_scores.Threat(weapon=Weapon(kind="gun"))
    assert [each.sum.total for each in defence_scores.available(fight, found.creature.loaded(), shot)] == [9]


def test_a_foundry_shield_that_is_put_away_gives_no_db():
    assert stats(one(shield_bearer(9, 11, 10, "[+2 DB]", equipped=False)), "DB Dodge Parry") == [0, 9, 11]


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def dh2e_actor():
    scores = {key: {"base": 30, "advances": 0} for key in ("ws", "bs", "s", "t", "ag", "int", "per", "wp", "fel")}
    system = {"characteristics": scores | {"ag": {"base": 31, "advances": 2}}, "wounds": {"value": 9, "max": 12}}
    system["armour"] = {"head": 2, "rightArm": 2, "leftArm": 3, "body": 5, "rightLeg": 2, "leftLeg": 2}
    gun = {"class": "basic", "range": 90, "rof": {"single": True, "semi": 3, "full": 0}, "magazine": {"max": 24}}
    gun |= {"damage": {"formula": "1d10+3", "type": "energy", "bonus": 1}, "penetration": 2, "reload": "2 Full"}
    items = [
        item("Rifle, Long", "weapon", qualities=["Proven (3)"], **gun),
        item("Hook", "weapon", damage={"formula": "1d10+SB+2", "type": "rending"}, **{"class": "melee"}),
        item("Dodge", "skill", advancement=2, linkedCharacteristic="ag"),
        *(item(name, "trait") for name in ("Machine (2)", "Unnatural Strength (3)", "Size (5)")),
        *(item(name, "talent") for name in ("Hatred (Mutants)", "Swift Attack")),
        item("Flash", "power", action="Half Action", discipline="Pyromancy", cost=200),
    ]
    return {"name": "Drudge", "type": "npc", "system": system, "items": items}


def test_a_foundry_dh2e_actor():
    found = one(dh2e_actor())
    body, (rifle, hook) = sheet(found), sheet(found).weapons
    assert stats(found, "Ag Dodge SB Size Wounds") == [31 + 10, 41 + 10, 3 + 3, 5, 12]
    assert [body.armour_on(place) for place in ("head", "left arm", "body")] == [2, 3, 5]
    assert (rifle.name, rifle.damage, rifle.type, rifle.pen, rifle.range) == ("Rifle Long", "1d10+4", "energy", 2, 90)
    assert (rifle.semi, rifle.full, rifle.clip, rifle.reload, rifle.ratings) == (3, 0, 24, 4, {"Proven": 3})
    assert (hook.damage, hook.adds_strength) == ("1d10+2", True)
    assert abilities(found) == {
        "Hatred": (None, "Mutants", None),
        "Swift Attack": (None, "", None),
        "Machine": (2, "", True),
        "Unnatural Strength": (3, "", True),
        "Size": (5, "", True),
    }
    assert spells(found) == [("Flash", None, "", "Half Action", "Pyromancy")]
    assert (source_of(found, "ag"), found.warnings) == (
        "Ag: 41",
        ("The file has them wounded by 3. They are imported unhurt.",),
    )


def test_a_foundry_dark_heresy_actor():
    scores = {"weaponSkill": {"base": 35, "advance": 5}, "toughness": {"base": 42, "unnatural": 2}}
    scores |= {"agility": {"base": 30}, "perception": {"base": 30}}
    skills = {"dodge": {"advance": 10}, "parry": {"advance": -20}}
    system = {"characteristics": scores, "skills": skills, "wounds": {"value": 0, "max": 20}, "type": "master"}
    items = [
        item("Coat", "armour", part={"body": 3}),
        item("Plate", "armour", part={"body": 5, "head": 4}),
        item("Implant", "armour", part={"body": 2}, isAdditive=True),
        item("Maul", "weapon", damage="1d10+1", damageType="impact", special="Unbalanced", **{"class": "melee"}),
    ]
    found = one({"name": "Warden", "type": "npc", "data": system, "items": items})
    body = sheet(found)
    assert stats(found, "WS TB Dodge") == [40, 6, 40] and body.skill("Parry") is None and body.major
    assert [body.armour_on(place) for place in ("head", "body", "left leg")] == [4, 7, 0]
    assert (body.weapons[0].adds_strength, body.weapons[0].qualities) == (True, ("Unbalanced",))
    assert not any("wounded" in each for each in found.warnings)


def test_an_actor_of_another_warhammer_system_is_refused():
    system = {"characteristics": {"ws": {"initial": 30}, "bs": {"initial": 30}}, "status": {}}
    (problem,) = read({"name": "Rat", "type": "creature", "system": system})
    assert "another Foundry system" in problem.why


def changed(data, number, **system):
    data["items"][number]["system"] |= system
    return data


def test_hackmaster_quality_and_wear():
    # Hides are DR 3, defence −2. Quality 3 makes DR 6 but only cancels the 2; 25 damage takes 2 off.
    found = one(changed(changed(actor(), 0, qn=2), 1, qn=3, damage=25))
    assert stats(found, "Attack Defense DR") == [4 + 2, 1 + 0 + 6, 6 - 2 + 1]
    assert sheet(found).weapons[0].bonus == 2 + 2 and any("25 damage" in each for each in found.warnings)


def test_hackmaster_melee_and_missile_speeds_differ():
    data = actor()
    data["system"]["bonus"]["misc"] |= {"spdm": -2, "spdr": -1}
    bow = {"state": 1, "qn": 1, "ranged": {"checked": True, "timing": {"load": 4, "aim": 4}}, "dmg": {"normal": "2d6p"}}
    data["items"].append(item("Bow", "weapon", **bow))
    stabber, bow = sheet(one(data)).weapons
    assert (stabber.speed, stabber.jab, bow.speed, bow.attack, bow.bonus) == (8 - 2, 7 - 2, 8 - 1, 4 + 1, 0)


@pytest.mark.parametrize(("die", "shielded", "spared"), [("0", False, True), ("1", False, False), ("0", True, False)])
def test_a_hackmaster_beast_that_defends_on_a_plain_d20p_needs_no_shield(die, shielded, spared):
    data = changed(actor(), 0, defdie=die)
    data["items"] = data["items"] if shielded else data["items"][:1]
    assert ("Needs No Shield" in abilities(one(data))) == spared


def test_a_hackmaster_character_takes_every_stored_change():
    data = changed(character(), 0, hp=3)
    data["system"]["abilities"]["misc"] = {"con": {"value": 1, "fvalue": 40}}
    data["items"][1]["system"]["bonus"]["move"] = 0.5
    data["items"][2]["system"]["proficiency"] = "Spears"
    data["items"] += [
        item("Spears", "proficiency", bonus={"atk": 1, "def": 1, "spd": -1}),
        item("Tough as Nails", "talent"),
        item("Glow", "spell", lidx=2, speed=3),
    ]
    found = one(data)
    # CON 15/70, race −3, and 1/40 more make 14/10. Hit points were 34 with CON 12.
    assert stats(found, "CON HP Attack Defense Speed") == [14, 34 + 2 + 3, 3 + 1, 0 + 1, 9 - 1]
    assert list(abilities(found)) == ["Tough as Nails"] and spells(found) == [("Glow", 1, "50 SP", "3 s", "mage")]
    assert found.creature.loaded().sheet.paces == "1.25/2.5/5/7.5/10"


@pytest.mark.parametrize("counted", [True, False])
def test_a_hackmaster_weapon_talent_is_printed_only_if_the_import_counted_it(counted):
    data = character()
    data["items"][2]["system"]["proficiency"] = "Spear"
    data["items"].append(item("Attack Bonus (Spear)", "talent"))
    data["items"] += [item("Spear", "talent", bonus={"atk": 1})] if counted else []
    assert abilities(one(data))["Attack Bonus"] == (None, "Spear", counted)


def test_a_gcs_trait_with_skill_bonuses_still_gets_its_own_rule_and_a_quirk_is_no_reminder():
    balance = {"name": "Perfect Balance", "features": [{"type": "skill_bonus", "amount": 1}]}
    found = one(gcs() | {"traits": [balance, {"name": "Hums while fencing", "base_points": -1}]})
    assert [(each.printed, each.dismissed) for each in found.creature.loaded().abilities] == [
        (None, False),
        (None, True),
    ]
