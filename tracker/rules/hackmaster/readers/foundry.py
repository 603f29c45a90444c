"""Actors from Foundry VTT's HackMaster system. Foundry works totals out as it runs, so stored ones are ignored."""

import html
import re
from collections import Counter
from typing import Any, get_args

from tracker.errors import Refusal
from tracker.rules.hackmaster.character import names, paces
from tracker.rules.hackmaster.character.equipment import SHIELDS
from tracker.rules.hackmaster.character.sheet import Size
from tracker.rules.hackmaster.readers import foundry_character
from tracker.statblocks.limits import MOST_LISTED
from tracker.statblocks.nodes import Node, foundry_data, foundry_system, node, nodes, number, text, whole
from tracker.statblocks.reading import Reading, known

_EQUIPPED = 2  # an item's `state`; 3 is innate
_MOST_ITEMS = 10 * MOST_LISTED
_MOST_PREPARED = 9  # copies of one clerical spell
_TYPES = {"hacking": "hack", "crushing": "crush", "puncturing": "puncture"}
_LOWER_OF_TWO = re.compile(r"\{ ?1?(d\d+p?), ?1?\1 ?\}kl")
_FASTEST_BY_SIZE = {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 8, 8: 15}
_DAMAGE_A_POINT_OF_DR = 10
_OTHER_DEFENCE_DICE = {2: "d12p", 3: "d10p", 4: "d8p"}  # 0 is d20p, and 1 is d20p − 4
_TENACITIES = {1: "Fearless", 2: "Brave", 3: "Steady", 4: "Nervous", 5: "Cowardly"}


def is_actor(data: Node) -> bool:
    made_for = foundry_system(data)
    return made_for == "hackmaster5e" or (made_for == "" and {"hp", "bonus"} <= foundry_data(data).keys())


def read(data: Node, stem: str) -> Reading:
    system, kind = foundry_data(data), text(data.get("type"))
    if kind not in ("beast", "character"):
        raise Refusal(f"It is a Foundry {kind[:40]}, not a beast or a character.")
    reading, items = Reading("hackmaster", text(data.get("name")) or stem), nodes(data.get("items"))
    if len(items) > _MOST_ITEMS:
        raise Refusal(f"It has more than {_MOST_ITEMS:,} items.")
    reading.quote("A Foundry actor. What it stores:")
    reading.quote(f"Name: {reading.name}", "name")
    if by_id := isinstance(data.get("items"), list) and len(items) < len(data["items"]):
        reading.warn(
            "Its weapons and armour are only listed by id, so DR, defence and initiative lack their part. "
            "Export the actor from Foundry to get them."
        )
    if kind == "beast":
        own = _beast(reading, system)
    else:
        own = foundry_character.read(reading, system, items)
        race = foundry_data(foundry_character.first_of(items, "race"))
        reading.sheet |= _size(node(race, "scale").get("kb"))  # the size that knock-backs go by
    reading.quote(f"Own bonuses: {_listed(own)}", "defence", "initiative", "natural DR", "save")
    bonus = _whole_numbers(own) | {"reach": number(own.get("reach")) or 0}
    slower = _armour(reading, bonus, [each for each in items if _is_worn(each)])
    _weapons(reading, bonus | {"spd": bonus.get("spd", 0) + slower}, items)
    _take_the_rest(reading, system, items)
    if kind == "beast" and not by_id and "weapons" not in reading.sheet and bonus.get("spd", 0) > 0:
        _own_attack(reading, bonus, slower)
    reading.require([("HP", reading.health), ("weapons", reading.sheet.get("weapons"))])
    return reading


def _listed(values: Node) -> str:
    numbers = {key: number(value) for key, value in values.items()}
    return ", ".join(f"{key} {value:g}" for key, value in numbers.items() if value) or "none"


def _whole_numbers(values: Node) -> dict[str, Any]:
    return {key: whole(value) or 0 for key, value in values.items()}


def _bonuses(item: Node) -> Counter[str]:
    """An item's own numbers, with the GM's changes to them."""
    total = Counter(_whole_numbers(node(item, "bonus", "base")))
    total.update(_whole_numbers(node(item, "bonus", "mod")))
    return total


def _is_worn(item: Node) -> bool:
    return item.get("type") == "armor" and (whole(foundry_data(item).get("state")) or 0) >= _EQUIPPED


def _size(scale: object) -> dict[str, str]:
    sizes, step = get_args(Size), whole(scale) or 0
    return {"size": sizes[step - 1]} if 1 <= step <= len(sizes) else {}


def _beast(reading: Reading, system: Node) -> Node:
    """Returns its bonuses."""
    hp, own = node(system, "hp"), node(system, "bonus", "misc")
    health, save = text(hp.get("max") or hp.get("formula")), whole(own.get("trauma"))
    reading.quote(f"HP: {health}", "HP")
    reading.read_health("HP", health or None)
    reading.sheet |= {"kind": "monster", "save": save or None} | _size(system.get("scale"))
    if not save:
        reading.abilities.append({"name": names.NO_TRAUMA})
    _nerve_and_magic(reading, own)
    if feet := paces.from_those_given({pace: number(each) for pace, each in node(system, "movespd", "gnd").items()}):
        reading.sheet["paces"] = feet
        reading.quote(f"Feet a second: {feet}", "paces")
    return own


def _nerve_and_magic(reading: Reading, own: Node) -> None:
    ranks = node(own, "_idx")
    if grade := _TENACITIES.get(whole(ranks.get("tenacity")) or 0):
        reading.abilities.append({"name": names.TENACITY, "detail": grade})
        reading.quote(f"Tenacity: {grade}", names.TENACITY)
    if whole(ranks.get("int")) == 0:
        reading.abilities.append({"name": names.MINDLESS})
        reading.quote("Intelligence: none", names.MINDLESS)
    for kind in ("physical", "mental", "dodge"):
        if (bonus := whole(own.get(kind))) is not None:
            reading.abilities.append({"name": f"{kind.title()} Save", "rating": bonus})
    reading.sheet |= known({"will_factor": whole(own.get("will")), "spell_points": whole(own.get("sp")) or None})


def _take_the_rest(reading: Reading, system: Node, items: list[Node]) -> None:
    if wounds := sum(whole(foundry_data(each).get("hp")) or 0 for each in items if each.get("type") == "wound"):
        reading.warn(f"The file has them wounded by {wounds}. They are imported unhurt.")
    for way, gaits in node(system, "movespd").items():
        feet = ", ".join(f"{text(gait)} {text(each)}" for gait, each in node(gaits).items() if each)
        if way != "gnd" or "paces" not in reading.sheet:
            reading.note(feet, "Feet a second" if way == "gnd" else f"Feet a second ({text(way)})")
    trained_with = {text(foundry_data(each).get("proficiency")) for each in items if each.get("type") == "weapon"}
    applied = trained_with & {text(each.get("name")) for each in items if each.get("type") == "talent"}
    for item in items:
        name = text(item.get("name"))
        if item.get("type") == "talent":
            reading.abilities.append(_talent(name, applied, is_beast=reading.sheet["kind"] == "monster"))
        elif item.get("type") == "spell":
            stored = foundry_data(item)
            prepared = min(whole(stored.get("prepped")) or 1, _MOST_PREPARED) if stored.get("divine") else 1
            reading.spells += [_spell(name, stored) for _ in range(max(prepared, 1))]
    if reading.spells and reading.sheet["kind"] == "monster":  # a beast's level is only what it casts at
        reading.sheet |= known({"level": whole(system.get("level"))})
    others = (each for each in items if each.get("type") not in ("weapon", "wound") and not _is_worn(each))
    reading.note(", ".join(text(each.get("name")) for each in others), "Skills and other items")
    for part in node(system, "bio").values():
        reading.note(html.unescape(re.sub(r"<[^>]{0,300}>", " ", text(part))))


def _talent(title: str, applied: set[str], is_beast: bool) -> dict[str, Any]:
    """A character's numbers hold only the talents named after a weapon, and so any note that repeats one of those."""
    parts = re.fullmatch(r"([^()]+?) ?\(([^()\d]{1,60})\)", title)
    name, detail = parts.groups() if parts and title not in applied else (title, "")
    held = title in applied or detail.lower() in {each.lower() for each in applied if each}
    held = held or "speciali" in name.lower()  # its steps are stored on the proficiency, which is counted
    return {"name": name, "detail": detail, "printed": None if is_beast else held}


def _spell(name: str, own: Node) -> dict[str, Any]:
    """`lidx` counts from the apprentice's and journeyman's spells, so 2 is the first level."""
    step, seconds = whole(own.get("lidx")), whole(own.get("speed"))
    kind = "clerical" if own.get("divine") else "not memorised" if whole(own.get("prepped")) == 0 else "mage"
    spell: dict[str, Any] = {"name": name, "kind": kind}
    if step is not None:
        spell["level"] = max(step - 1, 0)
        spell["cost"] = "" if own.get("divine") else f"{30 + 10 * step} SP"
    return spell | ({"time": f"{seconds} s"} if seconds else {})


# Armour


def _armour(reading: Reading, own: dict[str, Any], worn: list[Node]) -> int:
    """Returns what it adds to every weapon's speed."""
    sheet = reading.sheet
    total: Counter[str] = Counter()
    dr, armoured = 0, False
    for item in worn:
        name, stored = text(item.get("name")), foundry_data(item)
        is_shield = stored.get("armortype") in (1, "1", "shield") or bool(node(stored, "shield").get("checked"))
        bonus = _armour_bonuses(reading, name, stored, is_shield)
        total.update(bonus)
        reading.quote(f"{name}: {_listed(bonus)}", *(["shield", "shield part"] if is_shield else ["DR"]))
        if is_shield:
            _shield(reading, name, node(stored, "bonus", "base"), bonus)
        else:
            dr, armoured = dr + bonus["dr"], True
    if not armoured and sheet["kind"] != "monster":
        total["init"] -= 1
        reading.quote("No armour: init -1")
    reading.note(", ".join(text(each.get("name")) for each in worn), "Armour")
    sheet["defence"], sheet["initiative"] = own.get("def", 0) + total["def"], own.get("init", 0) + total["init"]
    sheet["dr"], sheet["natural_dr"] = dr, own.get("dr", 0)
    return total["spd"]


def _armour_bonuses(reading: Reading, name: str, stored: Node, is_shield: bool) -> Counter[str]:
    """Quality adds to DR and defence, though it can only cancel the penalty of body armour. Wear takes from DR."""
    bonus, quality = _bonuses(stored), whole(stored.get("qn")) or 0
    penalty = -(whole(node(stored, "bonus", "base").get("def")) or 0)
    bonus["dr"] += quality
    bonus["def"] += quality if is_shield or not quality else min(quality, penalty)
    damage = whole(stored.get("damage")) or 0
    if (lost := min(damage // _DAMAGE_A_POINT_OF_DR, bonus["dr"])) > 0:
        bonus["dr"] -= lost
        reading.warn(f"{name} has taken {damage} damage, so its DR is {lost} lower.", "DR")
    return bonus


def _shield(reading: Reading, name: str, base: Node, bonus: Counter[str]) -> None:
    numbers = (whole(base.get("def")), whole(base.get("dr")))
    alike = [kind for kind, shield in SHIELDS.items() if (shield.defence, shield.dr) == numbers]
    kind = next((kind for kind in SHIELDS if kind in name.lower()), alike[0] if alike else "small")
    reading.sheet |= {"shield": kind, "shield_part": bonus["def"]}
    if kind not in alike or kind not in name.lower() or bonus["dr"] != SHIELDS[kind].dr:
        reading.warn(
            f"{name} (defence {bonus['def']:+}, DR {bonus['dr']}) is entered as a {kind} shield, "
            f"whose DR is {SHIELDS[kind].dr}.",
            "shield",
        )


# Weapons


def _weapons(reading: Reading, own: dict[str, Any], items: list[Node]) -> None:
    """The one in hand comes first, and is the one that they defend with."""
    arms = [each for each in items if each.get("type") == "weapon"][: MOST_LISTED + 1]
    arms.sort(key=lambda each: whole(foundry_data(each).get("state")) != _EQUIPPED)
    training = [] if reading.sheet["kind"] == "monster" else items
    weapons = []
    for item in arms:
        name, stored = text(item.get("name")) or "Weapon", foundry_data(item)
        bonus = _weapon_bonuses(stored, training)
        reading.quote(f"{name}: {text(node(stored, 'dmg').get('normal'))}, {_listed(bonus)}", name)
        if item is arms[0]:
            _defend_with(reading, name, stored, bonus["def"])
        weapons.append(_weapon(reading, own, name, stored, bonus))
    if any(weapons):
        reading.sheet["weapons"] = list(filter(None, weapons))


def _own_attack(reading: Reading, own: dict[str, Any], slower: int) -> None:
    """A beast with no weapon still stores all of its attack but the dice."""
    attack = {"name": "Attack", "attack": own.get("atk", 0), "speed": own["spd"] + slower + own.get("spdm", 0)}
    reading.sheet["weapons"] = [known(attack | {"reach": max(own["reach"], 0) or None})]
    reading.warn(f"The file has no weapon. Type the damage dice, with its bonus of {own.get('dmg', 0):+}.")
    reading.note(f"{own.get('dmg', 0):+}, to be typed with the dice", "Damage bonus")
    reading.require([("Attack damage", None)])


def _weapon_bonuses(stored: Node, training: list[Node]) -> Counter[str]:
    """With its quality, and the specialisation and talents that name its proficiency."""
    bonus, quality = _bonuses(stored), whole(stored.get("qn")) or 0
    bonus["atk"] += quality
    if not node(stored, "ranged").get("checked"):
        bonus["dmg"] += quality
    for item in training:
        if item.get("type") in ("proficiency", "talent") and item.get("name") == stored.get("proficiency"):
            bonus.update(_whole_numbers(node(foundry_data(item), "bonus")))
    return bonus


def _defend_with(reading: Reading, name: str, stored: Node, defence: int) -> None:
    """A character's d20p is only Foundry's default for a new weapon, so the table's −4 for no shield stands."""
    sheet, die = reading.sheet, whole(stored.get("defdie"))
    sheet["defence"] += defence
    if die in _OTHER_DEFENCE_DICE:
        reading.warn(f"With {name} it defends on {_OTHER_DEFENCE_DICE[die]} in Foundry. Here it rolls d20p.", "defence")
    elif die == 0 and "shield" not in sheet and sheet["kind"] == "monster":
        reading.abilities.append({"name": names.NEEDS_NO_SHIELD})
        reading.quote(f"{name}: defends on d20p, with no −4", "needs no shield")


def _weapon(reading: Reading, own: dict[str, Any], name: str, stored: Node, bonus: Counter[str]) -> dict[str, Any]:
    """Empty for fists, which the tracker has its own rule for."""
    attack, damage = (bonus[key] + own.get(key, 0) for key in ("atk", "dmg"))
    dice, shield = text(node(stored, "dmg").get("normal")), text(node(stored, "dmg").get("shield"))
    if name == "Unarmed" and "kh" in dice:
        reading.sheet |= {"unarmed_attack": attack, "strength": damage}
        return {}
    lower, scale = _LOWER_OF_TWO.fullmatch(shield), whole(stored.get("scale")) or 3
    weapon = {
        "name": name,
        "attack": attack,
        "damage": dice or None,
        "bonus": damage,
        "type": _TYPES.get(text(node(stored, "dmg").get("type"))),
        "size": {1: "small", 2: "small", 3: "medium"}.get(scale, "large"),
        "shield_damage": f"2{lower[1]}" if lower else shield or None,
        "shield_takes_lower": bool(lower),
        "knife": bool(re.search("dagger|knife", name.lower())),
    }
    if node(stored, "ranged").get("checked"):
        return known(weapon | _missile(reading, own, name, stored, bonus))
    speed = bonus["spd"] + own["spd"] + own.get("spdm", 0)
    fastest = 1 if stored.get("innate") else _FASTEST_BY_SIZE.get(scale, 1)
    if speed:
        weapon["speed"] = max(speed, fastest)
    if bonus["jspd"] and node(stored, "jab").get("checked"):
        weapon["jab"] = max(speed + bonus["jspd"] - (whole(node(stored, "bonus", "base").get("spd")) or 0), fastest)
    return known(weapon | {"reach": max((number(stored.get("reach")) or 0) + own["reach"], 0)})


def _missile(reading: Reading, own: dict[str, Any], name: str, stored: Node, bonus: Counter[str]) -> dict[str, Any]:
    """Its speed is the sum of its steps, such as loading and aiming, each of which takes at least a second."""
    ranged = node(stored, "ranged")
    steps = [seconds for each in node(ranged, "timing").values() if (seconds := whole(each))]
    base = whole(node(stored, "bonus", "base").get("spd")) or 0
    speed = (sum(steps) or base) + bonus["spd"] - base + own["spd"] + own.get("spdr", 0)
    bands = [whole(node(ranged, "reach").get(key)) or None for key in "1234"]
    reading.warn(
        f"{name} is a missile weapon, so the actor’s own damage bonus is left out. Add it if it is thrown.",
        f"{name} bonus",
    )
    weapon = {"missile": True, "speed": max(speed, len(steps)) or None, "bonus": bonus["dmg"]}
    return weapon | dict(zip(("short", "medium", "long", "extreme"), bands, strict=True))
