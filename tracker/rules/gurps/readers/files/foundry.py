"""Actors from Foundry VTT's GURPS Game Aid. `import` holds a number before Foundry's passing effects change it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tracker.errors import Refusal
from tracker.rules.gurps.readers import body_words, shields, weapon_figures
from tracker.rules.gurps.readers.files import armour, attacks, character
from tracker.statblocks.limits import MOST_DEPTH, MOST_LISTED, too_deep
from tracker.statblocks.nodes import Node, foundry_data, foundry_system, node, nodes, number, text, whole
from tracker.statblocks.reading import Reading, known, squeezed

_ATTRIBUTES = {"ST": "ST", "DX": "DX", "IQ": "IQ", "HT": "HT", "WILL": "Will", "PER": "Per"}
_RANGED = {"recoil": "rcl", **{key: key for key in ("acc", "rof", "bulk", "shots", "range")}}
_SPELL_FIGURES = {"upkeep": "maintain", "time": "casttime", "kind": "class"}
_SPELL_FIGURES |= {key: key for key in ("cost", "duration", "resist")}
_MOST_BLOCK_MODIFIER = 2  # a Block that is no higher is a modifier, and not a score
_DR_BONUS = re.compile(r"DR ?([+-]\d{1,3})\b(.*)", re.IGNORECASE)
_DB = re.compile(r"\bDB:? ?\+?(\d)\b|(?<![\w.-])\+?(\d) ?DB\b")  # Foundry's own form is `[+2 DB]`
_SKILL_USED = re.compile(r'(?:^|\|)Sk?:"?([^"|]+?)"?(?=\||$)')  # in `DX-5|S:"Broadsword"|S:"Rapier"-4`


def is_actor(data: Node) -> bool:
    made_for = foundry_system(data)
    return made_for == "gurps" or (made_for == "" and {"attributes", "basicspeed"} <= foundry_data(data).keys())


def read(data: Node, stem: str) -> Reading:
    system = foundry_data(data)
    if not node(system, "attributes"):
        raise Refusal(f"It is a Foundry {text(data.get('type'))[:40]}, not a character.")
    reading = character.start(text(data.get("name")), stem, "A Foundry actor. What it stores:")
    _attributes(reading, system)
    _dodge(reading, system)

    traits = [_trait(each) for each in _rows(system.get("ads")) if not (each.get("contains") or each.get("collapsed"))]
    character.take_traits(reading, [each for each in traits if each.name])
    body_words.take_body(reading, text(node(system, "additionalresources").get("bodyplan")))
    armour.take_armour(reading, _locations(system, _item_armour(reading, nodes(data.get("items")))))
    reading.sheet["skills"] = list(filter(None, map(_skill, _rows(system.get("skills")))))
    reading.spells = [_spell(each) for each in _rows(system.get("spells")) if not each.get("contains")]
    hold_db = _take_shield(reading, system, nodes(data.get("items")))
    attacks.take_weapons(reading, _modes(reading, system, {each.name for each in traits}, hold_db))
    carried = _rows(node(system, "equipment").get("carried"))
    reading.note(text(node(system, "traits").get("title")))
    reading.note(", ".join(text(each.get("name")) for each in carried), "Equipment")
    for note in _rows(system.get("notes")):
        reading.note(text(note.get("notes")))
    return character.finish(reading)


def _rows(listed: Any, depth: int = 0) -> list[Node]:
    """A list is an object keyed `00000`, `00001` and so on. A row's own list moves when it is folded away."""
    if depth > MOST_DEPTH:
        raise too_deep()
    found = []
    for row in nodes([listed[key] for key in sorted(node(listed))]):
        found += [row, *_rows(row.get("contains"), depth + 1), *_rows(row.get("collapsed"), depth + 1)]
    return found


def _stored(row: Node, otherwise: str) -> int | None:
    imported = whole(row.get("import"))
    return whole(row.get(otherwise)) if imported is None else imported


def _attributes(reading: Reading, system: Node) -> None:
    profile = node(system, "traits") or node(system, "profile")
    scores: dict[str, float | None] = {
        **{ours: _stored(node(system, "attributes", theirs), "value") for theirs, ours in _ATTRIBUTES.items()},
        **{pool: number(node(system, pool).get("max")) for pool in ("HP", "FP")},
        "Speed": number(text(node(system, "basicspeed").get("value")).replace(",", ".")),
        "Move": number(node(system, "basicmove").get("value")),
        "SM": number(profile.get("sizemod")),
    }
    character.take_scores(reading, scores)
    for pool in ("HP", "FP"):
        character.warn_if_hurt(reading, pool, number(node(system, pool).get("value")), scores[pool])
    reading.sheet |= known({key: text(system.get(key)) or None for key in ("thrust", "swing")})
    reading.sheet["male"] = text(profile.get("gender")).lower() != "female"


def _dodge(reading: Reading, system: Node) -> None:
    """There is a row for each level of encumbrance, and one is marked as the present level."""
    rows = _rows(system.get("encumbrance"))
    level = next((whole(each.get("level")) or 0 for each in rows if each.get("current")), 0)
    dodge = whole(rows[0].get("dodge") if rows else system.get("currentdodge"))
    character.take_scores(reading, {"Dodge": dodge or None})
    if rows:
        reading.sheet["encumbrance"] = level
        reading.quote(f"Encumbrance level {level}", "encumbrance")


def _is_in_use(item: Node) -> bool:
    return item.get("equipped") is not False and item.get("carried") is not False


def _stated_db(system: Node, items: list[Node]) -> int:
    """The best that the notes or the bonuses of something equipped give."""
    texts = [text(each.get("notes")) for each in _rows(node(system, "equipment").get("carried")) if _is_in_use(each)]
    texts += [text(own.get("bonuses")) for own in map(foundry_data, items[:MOST_LISTED]) if _is_in_use(own)]
    return max((int(found[1] or found[2]) for found in map(_DB.search, texts) if found), default=0)


def _take_shield(reading: Reading, system: Node, items: list[Node]) -> bool:
    """Takes the best Block and the DB. True if Dodge held that DB, and so the file's Parry does.

    Defences that came from a character program hold the DB, and those that Foundry worked out do not. Each is
    compared with the rules' own figure to tell which it is.
    """
    scores = reading.sheet["attributes"]
    shield = max(_rows(system.get("melee")), key=lambda row: whole(row.get("block")) or 0, default={})
    block = whole(shield.get("block")) or 0
    character.take_scores(reading, {"Block": block if block > _MOST_BLOCK_MODIFIER else None})
    usual_block = shields.usual_block(reading, _stored(shield, "level") or None)
    in_dodge = shields.surplus(scores.get("Dodge"), shields.usual_dodge(reading))
    in_block = shields.surplus(scores.get("Block"), usual_block) if usual_block else in_dodge
    if db := _stated_db(system, items):
        reading.sheet["db"] = db
        reading.quote(f"DB {db}", "DB")
    elif "Block" in scores and usual_block:
        db = shields.take_unstated(reading, in_dodge, in_block)
    for name, over in (("Dodge", in_dodge), ("Block", in_block)):
        if name in scores and over >= db:
            scores[name] -= db
    if "Block" in scores and not db:
        reading.warn("The file gives no DB for the shield, and Dodge holds none. Type it if one is in use.", "DB")
    return in_dodge >= db


def _item_armour(reading: Reading, items: list[Node]) -> Counter[str]:
    """The DR that equipped items add, by place. Foundry adds an item's bonuses as it runs."""
    added: Counter[str] = Counter()
    for item in items[:MOST_LISTED]:
        own, name = foundry_data(item), text(item.get("name"))
        if not _is_in_use(own):
            continue
        for line in filter(None, map(str.strip, text(own.get("bonuses")).splitlines())):
            reading.quote(f"{name}: {line}")
            if _DB.fullmatch(line.strip("[]")):
                continue  # see `_take_shield`
            if not (bonus := _DR_BONUS.fullmatch(line)):
                reading.note(line, name)
                reading.warn(f"{name} gives “{line[:60]}”, which is not in the file’s numbers. Add it yourself.")
                continue
            parts = re.findall(r"(?:(?:right|left) )?[a-z]+", bonus[2].lower())
            places = {place for part in parts for place in armour.places_of(part)} if parts else {"all"}
            added.update(dict.fromkeys(places, int(bonus[1])))
    return added


def _locations(system: Node, from_items: Counter[str]) -> Iterator[armour.Location]:
    for row in _rows(system.get("hitlocations") or system.get("hitlocationsV2")):
        if (points := _stored(row, "dr")) is None:
            continue
        name = text(row.get("where"))
        split = {kind: whole(against) for kind, against in node(row, "split").items()}
        changes = {kind: against - points for kind, against in split.items() if against not in (None, points)}
        points += (whole(row.get("drMod")) or 0) + from_items["all"]
        for place in armour.places_of(name):
            yield armour.Location(name, (place,), max(points + from_items[place], 0), changes)
        if not armour.places_of(name):
            yield armour.Location(name, (), points, changes)


def _trait(row: Node) -> character.Trait:
    """Its level ends its name. Its notes hold its modifiers, often in square brackets before a description."""
    name, notes = text(row.get("name")), text(row.get("notes"))
    levelled = re.fullmatch(r"(.+) (\d{1,4})", name)
    bracketed = re.match(r"\[([^]]*)\]", notes)
    details = bracketed[1] if bracketed else notes if len(notes) <= 60 else ""
    return character.Trait(levelled[1], int(levelled[2]), details) if levelled else character.Trait(name, None, details)


def _skill(row: Node) -> dict[str, Any] | None:
    name = re.sub(r"/TL\d*\^?", "", text(row.get("name")))
    return character.skill(
        name, _stored(row, "level"), text(row.get("relativelevel")).replace("-", "/").replace("+", "/")
    )


def _spell(row: Node) -> dict[str, Any]:
    figures = {ours: text(row.get(theirs)) for ours, theirs in _SPELL_FIGURES.items()}
    return character.spell(text(row.get("name")), _stored(row, "level"), **figures)


def _modes(reading: Reading, system: Node, traits: set[str], hold_db: bool) -> Iterator[attacks.Mode]:
    skills = {squeezed(each["name"]): each["name"] for each in reading.sheet["skills"]}
    for row in _rows(system.get("melee")):
        mode = _mode(row, skills, traits)
        worked_out_by_foundry = bool(row.get("itemid")) and whole(row.get("import")) is None
        mode.parry_holds_db = hold_db and not worked_out_by_foundry
        yield mode
    for row in _rows(system.get("ranged")):
        mode = _mode(row, skills, traits)
        mode.ranged = {ours: text(row.get(theirs)) for ours, theirs in _RANGED.items()}
        yield mode


def _mode(row: Node, skills: dict[str, str], traits: set[str]) -> attacks.Mode:
    """A weapon that came with an item has no level, but names the skills that it is used with."""
    name, usage = text(row.get("name")) or "Weapon", text(row.get("mode"))
    usable = [squeezed(each) for each in _SKILL_USED.findall(text(row.get("otf")))]
    skill = next((skills[each] for each in usable if each in skills), "")
    return attacks.Mode(
        name=name,
        usage=usage,
        skill=skill,
        level=_stored(row, "level"),
        damage=text(row.get("damage")),
        natural=name in traits or name == "Natural Attacks" or bool(weapon_figures.BODY.search(name)),
        strength=text(row.get("st")),
        reach=text(row.get("reach")),
        parry=text(row.get("parry")),
        swung=usage.lower().startswith("sw"),
    )
