"""HackMaster stat lines."""

import copy
import re
from math import ceil
from typing import Any, get_args

from tracker.rules.hackmaster.character.equipment import SHIELDS, STOCK, with_damage
from tracker.rules.hackmaster.character.names import NO_TRAUMA
from tracker.rules.hackmaster.character.sheet import Size
from tracker.rules.hackmaster.readers import movement, nerve_and_magic
from tracker.statblocks import abilities
from tracker.statblocks.brackets import split_outside
from tracker.statblocks.dialect import (
    ASIDE,
    DICE,
    HEALTH,
    NAME_AND_NOTES,
    NOTHING,
    NUMBER,
    WEAPONS,
    Block,
    Dialect,
    Label,
    listing,
)
from tracker.statblocks.excerpts import joined
from tracker.statblocks.reading import Reading, blank, known, squeezed
from tracker.statblocks.stock import stock_named
from tracker.statblocks.weapon_lines import Figures

_GAME = "hackmaster"
_SEVERAL = r"\d{1,4}(?:, ?\d{1,4}(?![\dd])){1,49}"
_BLOW = rf"(?:[1-9] ?@ ?)?{DICE}{ASIDE}"
_SIZES: tuple[str, ...] = get_args(Size)
_LABELS = (
    Label("HP", "Hit Points|HPs|Health|Max Health", rf"{_SEVERAL}|{HEALTH}"),
    Label("Init", "Initiative|Init Mod", signed=True),
    Label("Speed", "Spd|Weapon Speed"),
    Label("Reach", "Rch", rf"short|medium|long|{NUMBER}(?: ?(?:'|feet|foot|ft\b))?"),
    Label("Attack", "Atk|Att|Attack Bonus", signed=True),
    Label("Damage", "Dmg|Dam", rf"{_BLOW}(?: ?(?:[;,/&]|and|or) ?{_BLOW}){{0,8}}"),
    Label("Defense", "Def|Defence|Defense Bonus|Defence Bonus", signed=True),
    Label("DR", "Damage Reduction|Dmg Reduction"),
    Label("Natural DR"),
    Label("Shield DR"),
    Label("ToP", "Threshold of Pain|Threshold", rf"(?:{_SEVERAL}|{NUMBER}|{NOTHING})(?: ?/ ?(?:\d{{1,2}}|n/a))?"),
    Label("Trauma Save", "TC|Trauma Check|Trauma|ToP Save|Save"),
    Label("Size", "Size/Weight", rf"(?:{'|'.join(_SIZES)}|[TSMLHGEC])\b(?:/\d{{1,6}} ?lbs?\b\.?)?"),
    Label("Level", "Lvl"),
    Label("CON", "Constitution"),
    *nerve_and_magic.LABELS,
    movement.LABEL,
    Label("Shield", value=rf"(?:{'|'.join(SHIELDS)}|none)\b"),
    listing(WEAPONS, "Weapon|Attacks"),
    listing("Armour", "Armor"),
    listing("Gear", "Equipment|Items"),
    listing("Special", "Special Abilities|Special Attacks|Special Defenses"),
    listing("Talents", "Traits|Quirks|Flaws|Proficiencies"),
    listing("Spells"),
    *NAME_AND_NOTES,
)
NUMBERS = {
    "Init": "initiative",
    "Defense": "defence",
    "DR": "dr",
    "Natural DR": "natural_dr",
    "Level": "level",
    "CON": "con",
}
_SHIELD = rf"\b({'|'.join(SHIELDS)}) shield\b|\bshield,? \(?({'|'.join(SHIELDS)})\b\)?|\b(buckler)\b"
_BAND = re.compile(r"\b\d{1,3}-(\d{1,4}) d20p(?:-\d)?")
_ARMS = re.compile(rf"\b((?:light )?(?:{'|'.join(sorted(STOCK, key=len, reverse=True))}))\b", re.IGNORECASE)
_BESTIARY = re.compile(
    r"(?:tenacity|fatigue factor|crawl|walk|jog|run(?=:? ?\d)|sprint|physical|mental|race|class)\b", re.IGNORECASE
)
_WEAPON_FIGURES = {"attack": "atk|attack", "speed": "spd|speed", "jab": "jab", "reach": "rch|reach"}
_WEAPON_LINE = re.compile(rf"[^:(]{{1,40}}[:(].*\b(?:dmg|damage):? ?{DICE}", re.IGNORECASE)
_OWN_BODY = re.compile(
    r"attack|bite|claw|talon|fang|teeth|tusk|gore|horn|hoo[fv]|kick|slam|sting|tail|tentacle|beak|fist|paw|pincer|touch",
    re.IGNORECASE,
)
_WORN = re.compile(r"\b(?:armou?r|mail|chainmail|ringmail|scalemail|leather|padded|plate|robes|race|class)\b", re.I)


def build(block: Block) -> list[Reading]:
    reading, fields = block.begin(_GAME), block.fields
    sheet = reading.sheet
    sheet |= known({name: reading.whole(key, fields.get(key)) for key, name in NUMBERS.items()})
    if size := fields.get("Size", "").lower():
        sheet["size"] = next((each for each in _SIZES if each.startswith(size.partition("/")[0])), size)
    if shield := fields.get("Shield"):
        sheet["shield"] = "none" if blank(shield) else shield.lower().removesuffix(" shield")
    top, _, save = (fields.get("ToP") or "").lower().replace("n/a", "none").partition("/")
    save = fields.get("Trauma Save", save)
    sheet["save"] = reading.whole("Trauma save", save)
    if feels_no_pain := any(text and blank(text) for text in (top, save)):
        reading.abilities.append({"name": NO_TRAUMA})
    weapons = _weapons(reading, block)
    weapons += _loose(reading, block.loose, weapons)
    sheet |= {"weapons": weapons} if weapons else {}
    abilities.take_abilities(reading, abilities.listed(block, "Talents", "Special"))
    abilities.take_spells(reading, block, "Spells")
    nerve_and_magic.read(reading, block)
    movement.read(reading, block)
    for key in ("Move", "Shield DR", "Armour", "Gear", "Talents", "Special", "Spells", "Notes"):
        reading.note(block.text(key), "" if key == "Notes" else key)
    for key, name in (*NUMBERS.items(), ("Trauma Save", "save")):
        reading.place(reading.spans.get(squeezed(key)), name)
    if "shield" not in sheet and (carried := re.search(_SHIELD, " ".join(fields.values()), re.IGNORECASE)):
        sheet["shield"] = next(filter(None, carried.groups())).lower()
    _natural_or_worn(reading, block, weapons)
    wanted = [("HP", fields.get("HP")), *((key, sheet.get(NUMBERS[key])) for key in ("Init", "Defense", "DR"))]
    wanted += [(f"{each['name']} {key}", each.get(key)) for each in weapons for key in ("attack", "damage", "speed")]
    trauma = True if feels_no_pain else sheet["save"] or sheet.get("con")
    reading.require([*wanted, ("weapons", weapons or None), ("trauma save", trauma)])
    return _each(reading, fields.get("HP", ""), top)


def _natural_or_worn(reading: Reading, block: Block, weapons: list[dict[str, Any]]) -> None:
    """A near-perfect strike passes armour but not hide, and a stat line gives one DR for either."""
    sheet = reading.sheet
    points, described = sheet.get("dr"), " ".join([block.fields.get("DR", ""), block.text("Gear"), *block.loose])
    if not points or "natural_dr" in sheet:
        return
    is_natural = re.search(r"(?i)natural|hide\b|scales|skin", block.fields["DR"])
    if not is_natural and ("kind" in sheet or not blank(block.text("Armour")) or _WORN.search(described)):
        return
    is_armed = _ARMS.search(described) or any(not _OWN_BODY.search(each["name"]) for each in weapons)
    if not is_natural and (sheet.get("shield", "none") != "none" or is_armed):
        reading.warn(
            f"DR {points} is taken for armour, as it carries arms. If it is hide, make it natural.", "DR", "natural DR"
        )
        return
    sheet["dr"], sheet["natural_dr"] = 0, points
    reading.place(reading.spans.get("dr"), "natural DR")
    if not is_natural:
        reading.warn(f"DR {points} is taken to be natural, as no armour is named.", "DR", "natural DR")


def _each(reading: Reading, health: str, top: str) -> list[Reading]:
    """A group shares one line, with hit points and a threshold for each of them."""
    healths, tops = (
        text.split(",") if re.fullmatch(_SEVERAL, text) and not re.fullmatch(r"\d+,(0+|\d{3})", text) else [text]
        for text in (health, top)
    )
    if group := re.fullmatch(r"(.+?) ?\(x?(\d{1,3})\)|(\d{1,3}) (\D.*)", reading.name):
        reading.name, count = group[1] or group[4], int(group[2] or group[3])
        if count != len(healths):
            reading.warn(f"The source counts {count} of them, with {len(healths)} set of hit points.")
    elif len(healths) > 1 and (group := re.fullmatch(rf".* {len(healths)} (\D+)", reading.name)):
        reading.name = group[1]  # “With him are 4 goblins”
    if len(tops) not in (1, len(healths)):
        reading.leave_unknown("ToP", top, "is not one number for each of them")
        tops = [""]
    readings = []
    for index, points in enumerate(healths):
        one = copy.deepcopy(reading) if len(healths) > 1 else reading
        one.name += f" {index + 1}" if len(healths) > 1 and one.name else ""
        one.read_health("HP", points)
        threshold = tops[index % len(tops)]
        if "%" not in threshold or "%" in threshold.partition("(")[2]:
            one.sheet["top"] = one.whole("ToP", threshold)
        elif (share := one.whole("ToP", threshold)) and one.health and (share != 40 or "kind" in one.sheet):
            one.sheet["top"] = ceil(one.health * share / 100)  # a monster's 40% is left to the sheet's own rule
            one.warn(f"ToP {threshold} is worked out once, from {one.health} HP.", "ToP")
        one.sheet["top_unread"] = "ToP" in one.unread
        one.require([("ToP", None)] if "ToP" in one.unread else [])
        readings.append(one)
    return readings


def _weapons(reading: Reading, block: Block) -> list[dict[str, Any]]:
    fields = block.fields
    speed = re.fullmatch(r"(\d{1,3}) ?\((\d{1,3})\)", fields.get("Speed", ""))
    reach = fields.get("Reach", "").lower()
    shared = known(
        {
            "attack": reading.whole("Attack", fields.get("Attack")),
            "speed": int(speed[1]) if speed else reading.whole("Speed", fields.get("Speed")),
            "jab": int(speed[2]) if speed else None,
            "reach": reach if reach in ("short", "medium", "long") else reading.number("Reach", reach),
        }
    )
    items = _listed_weapons(block)
    blows = re.findall(rf"(?:([1-9]) ?@ ?)?({DICE})(?: ?\(([^()]*)\))?", fields.get("Damage", ""), re.IGNORECASE)
    if not blows:
        reading.not_understood(fields.get("Damage", ""), "Damage")
    names = items if len(items) == len(blows) and not re.search(DICE, "".join(items)) else []
    if not items and len(blows) == 1 and not blows[0][2]:
        names = _named_in_passing(block, blows[0][1])
    weapons = []
    for index, (_, damage, aside) in enumerate(blows):
        name = names[index] if names else aside.capitalize() or ("Attack" if len(blows) == 1 else f"Attack {index + 1}")
        weapons.append(with_damage(_stock(name), damage) | {"name": name} | shared)
        for figure in ("damage", *shared):
            reading.place(reading.spans.get(figure), f"{name} {figure}")
    if len(blows) > 1 and not re.search(r"\bor\b|/", fields["Damage"]):
        steps = (
            f"{times}@ {each['name']}" if times else each["name"]
            for (times, _, _), each in zip(blows, weapons, strict=True)
        )
        reading.sheet["routine"] = "; ".join(steps)
    weapons += [
        _weapon(reading, item, {k: v for k, v in shared.items() if k == "attack" or not blows})
        for item in items
        if not names
    ]
    return weapons or ([{"name": "Attack"} | shared] if shared else [])


def _named_in_passing(block: Block, damage: str) -> list[str]:
    """The stock weapon that a line's unlabelled words name, if it alone fits the line's dice and reach."""
    words = " ".join(block.loose).strip(" .;,")

    def fits(name: str) -> bool:
        stock = _stock(name)
        if stock.get("missile") and (name.lower() != words.lower() or not blank(block.fields.get("Reach", ""))):
            return False  # the numbers may be those of a blade that the tracker does not know
        return re.split("[+-]", stock.get("damage") or damage)[0].strip() == re.split("[+-]", damage)[0].strip()

    names = list(filter(fits, {each.capitalize() for each in _ARMS.findall(words)}))
    return names if len(names) == 1 else []


def _listed_weapons(block: Block) -> list[str]:
    """A comma before one of a weapon's figures does not start another weapon."""
    figure = rf"(?i: ?(?:{'|'.join(_WEAPON_FIGURES.values())}|dmg|damage|missile|hack|crush|puncture)\b| ?{DICE})"
    lines = joined([block.text(WEAPONS), *filter(_WEAPON_LINE.match, block.loose)], "\n")
    return [each for each in split_outside(rf"\n|[,;](?!{figure})", lines) if not blank(each)]


def _stock(name: str) -> dict[str, Any]:
    stock = stock_named(_GAME, re.sub(r"(?i)^light ", "", name))
    return dict(stock.weapons[0]) if stock and stock.weapons else {}


def _weapon(reading: Reading, text: str, shared: dict[str, Any]) -> dict[str, Any]:
    cut = re.search(rf"[(:,]| - |\b{DICE}", text)
    name = text[: cut.start() if cut else None].strip() or "Attack"
    figures = Figures(text[cut.start() :] if cut else "")
    weapon = _stock(name) | shared | {"name": name}
    if both := figures.take(r"\b(?:spd|speed):? ?(\d{1,3}) ?\((\d{1,3})\)", "speed", "jab"):
        weapon["speed"], weapon["jab"] = both.groups()
    for key, label in _WEAPON_FIGURES.items():
        if figure := figures.take(rf"\b(?:{label}):? ?([+-]?\d{{1,3}}(?:\.\d+)?)(½)?(?!\w)(?:'| ?ft\b| feet)?", key):
            weapon[key] = f"{figure[1]}.5" if figure[2] else figure[1]
        elif figures.take(rf"\b(?:{label})\b(?=:? ?[\d?])"):
            weapon.pop(key, None)  # it is given and cannot be read, so the stock weapon's must not stand in
    if damage := figures.take(rf"(?:\b(?:dmg|damage):? ?)?({DICE})", "damage"):
        weapon = with_damage(weapon, damage[1])
    elif figures.take(r"\b(?:dmg|damage)\b"):
        weapon.pop("damage", None)
    elif "damage" in weapon:
        reading.warn(f"{name} has no damage, so the stock weapon’s is used.", f"{name} damage")
    if figures.take(r"\bmissile\b"):
        weapon["missile"] = True
    if kind := figures.take(r"\b(?:type: )?(hack|crush|punctur)(?:e|ing)?\b", "type"):
        weapon["type"] = kind[1].lower().replace("punctur", "puncture")
    reading.not_understood(figures.unread(), name)
    figures.place(reading, name, text)
    return weapon


def _loose(reading: Reading, lines: list[str], armed: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A combat rose pastes as bare numbers. Only its dice, weapon names and range bands say what they are."""
    taken = {squeezed(each["name"]) for each in armed}
    lines = [line for line in lines if not (_WEAPON_LINE.match(line) or squeezed(line) in taken)]
    text = "\n".join(lines)
    names, dice = _ARMS.findall(text), re.findall(r"\b\d?d(?!20)\d{1,2}p(?:[+-]\d{1,2})?", text)
    weapons: list[dict[str, Any]] = []
    if not armed and names and len(names) == len(dice):
        for name, damage in zip(names, dice, strict=True):
            kind = {key: value for key, value in _stock(name).items() if key in ("missile", "type", "size", "knife")}
            weapons.append({"name": name, "damage": damage, **kind})
        reading.warn("The numbers around the weapons have lost their labels. Type them in from the source.")
    bands, missiles = _BAND.findall(text), [each for each in [*armed, *weapons] if each.get("missile")]
    if ranged := len(bands) == 4 and len(missiles) == 1:
        missiles[0] |= dict(zip(("short", "medium", "long", "extreme"), map(int, bands), strict=True))
    for line in lines:
        if shield := re.search(_SHIELD, line, re.IGNORECASE):
            reading.sheet["shield"] = next(filter(None, shield.groups())).lower()
        if _BESTIARY.match(line):
            reading.note(line)
        elif not (ranged and _BAND.search(line)):
            reading.leftover(line.replace(shield[0], "") if shield else line)
    return weapons


DIALECTS = (Dialect(_GAME, _LABELS, ("HP", "Init"), build, DICE, ("Attack", "Damage", "Speed", "Reach")),)
