"""GURPS stat blocks."""

import re
from typing import Any, get_args

from tracker.rules.gurps.character import strength
from tracker.rules.gurps.character.damage_text import DAMAGE
from tracker.rules.gurps.character.sheet import BASES, Attribute
from tracker.rules.gurps.readers import armour_text, attack_text, body_words, shields
from tracker.rules.gurps.readers.attack_text import Attack
from tracker.statblocks import abilities
from tracker.statblocks.brackets import masked, split_list, split_outside
from tracker.statblocks.dialect import (
    ASIDE,
    FIGURE,
    LEFT_OF_FULL,
    NAME_AND_NOTES,
    NOTHING,
    NUMBER,
    UNKNOWN,
    WEAPONS,
    Block,
    Dialect,
    Label,
    listing,
)
from tracker.statblocks.excerpts import joined, span_of
from tracker.statblocks.limits import MOST_LISTED
from tracker.statblocks.reading import Reading, blank, known, squeezed
from tracker.statblocks.stock import stock_named

_GAME = "gurps"
_DICE = r"\d{1,2}d(?:[+-]\d{1,2})?"
_PLUS_SHIELD = r" ?\(? ?\+ ?(?:DB ?(\d)|(\d) ?DB)\)?"
_DEFENCE = rf"(?:{NUMBER}[UF]?|no\b|{NOTHING})(?:{_PLUS_SHIELD})?{ASIDE}"
_LOADS = ("none", "light", "medium", "heavy", "(?:extra|x)[ -]?heavy")
_DERIVED = ("HP", "Will", "Per", "FP", "Speed", "Move", "Dodge")

_LABELS = (
    Label("ST", "Strength|Str"),
    Label("DX", "Dexterity|Dex"),
    Label("IQ", "Intelligence"),
    Label("HT", "Health"),
    Label("HP", "Hit Points|Max Health|HPs|Hits", rf"{LEFT_OF_FULL}|{FIGURE}"),
    Label("Will", "Willpower"),
    Label("Per", "Perception|Perc"),
    Label("FP", "Fatigue|Fatigue Points|Fat"),
    Label("Speed", "Basic Speed|Base Speed|B. Speed|Spd"),
    Label("Basic Move", "Base Move|B. Move"),
    Label("Move", "MV", rf"{FIGURE}(?: (?:ground|air|water)(?:, \d{{1,3}} [a-z]{{1,12}}){{0,3}})?"),
    Label("SM", "Size Modifier|Size", signed=True),
    *(Label(key, value=_DEFENCE) for key in ("Dodge", "Parry", "Parry/Block", "Block")),
    Label("DB", "Shield DB|Defense Bonus", signed=True),
    Label("DR", "Damage Resistance", armour_text.VALUE),
    Label("Damage", "Dmg", rf"{_DICE} ?/ ?{_DICE}"),
    Label("Encumbrance", "Enc", rf"(?:{'|'.join(_LOADS)})\b{ASIDE}"),
    Label("BL", "Basic Lift", rf"{NUMBER}(?: ?lbs?\b\.?)?"),
    listing(
        "Traits", "Advantages|Disadvantages|Perks|Quirks|Features|Advantages/Disadvantages|Adv|Ads|Advs|Disad|Disads"
    ),
    listing("Skills", "Techniques"),
    listing(WEAPONS, "Weapon|Attacks|Melee|Ranged|Melee Weapons|Ranged Weapons|Melee Attacks|Ranged Attacks"),
    listing("Equipment", "Gear|Items|Armor|Armour|Possessions"),
    *map(listing, ("Spells", "Class")),
    *NAME_AND_NOTES,
)
_BASIS = "(?:ST|DX|IQ|HT|Will|Per)"
_SKILL = re.compile(
    rf"(?P<name>[^\W\d][^\[\]]{{0,80}}?)(?: \((?:{_BASIS}/)?(?:E|A|H|VH)\)| {_BASIS}/(?:E|A|H|VH))?"
    rf"(?:(?: -|:)? (?P<basis>{_BASIS})(?P<relative>[+-]\d{{1,2}})?)?(?: ?\[[ \d]{{1,6}}\])?"
    r"(?:(?: ?[-:=] ?| )(?P<level>\d{1,2})| ?\((?P<in_brackets>\d{1,2})\))?[*†]{0,3}"
    rf"(?: \({_BASIS}(?:[+-]\d{{1,2}})?\))?(?: ?\[[ \d]{{1,6}}\])?"
)
_WITH_SHIELD = r" ?\((?:includes?|including|incl\.?|with) (?:shield,? )?(?:DB \+?(\d)|\+?(\d) (?:for )?DB)\)"
_BOTH_WAYS = re.compile(r"(\d\d?)([UF]?) ?\((\d\d?)[UF]? (?:with|w/)(?:out|o)? (?:\w+ )?(?:shield|DB)\)", re.IGNORECASE)
_SHIELD_CARRIED = re.compile(r"(?i:.{0,30}\b(?:shield|buckler|cloak)),? \(?DB:? ?\+?\d\b\)?\.?")
_LOOSE_SKILL = re.compile(r"\b([A-Z][a-z/]{2,20}(?:[ -][A-Z][a-z]{1,20}){0,2}(?: \([\w ]{1,30}\))?)-(\d{1,2})\b(?!d)")
_GOES_ON = re.compile(rf"{attack_text.FIGURE_WORD}(?!: \d+d)|(?:or|and|swing|thrust)\b|{_DICE}\b", re.IGNORECASE)


def build(block: Block) -> list[Reading]:
    reading, fields = block.begin(_GAME), block.fields
    sheet = reading.sheet
    _mark_mentioned(block)
    _attributes(reading, fields)
    if pair := re.fullmatch(rf"({_DICE}) ?/ ?({_DICE})", fields.get("Damage", "")):
        sheet["thrust"], sheet["swing"] = pair.groups()
    elif "Damage" in fields:
        block.loose.append(joined(["Attack: ", fields["Damage"]]))
    abilities.take_abilities(reading, abilities.listed(block, "Traits"))
    body_words.take_body(reading)
    abilities.take_spells(reading, block, "Spells")
    sheet["skills"] = _skills(reading, block)
    loose = [line for line in armour_text.read(reading, block) if not _SHIELD_CARRIED.fullmatch(line)]
    weapons = _weapons(reading, block, loose)
    _defences(reading, block, weapons)
    sheet |= {"weapons": weapons} if weapons else {}
    sheet["unread"] = [key for key in (*get_args(Attribute), "Speed") if key in reading.unread]
    if "Traits" in block.tables or re.search(r": | - |\. ", fields.get("Traits", "")):  # they come with explanations
        reading.note(block.text("Traits"), "Traits")
    for key in ("Equipment", "Spells", "Class", "Notes"):
        reading.note(block.text(key), "" if key == "Notes" else key)
    wanted = [(key, sheet["attributes"].get(key)) for key in ("ST", "DX", "IQ", "HT", *sheet["unread"])]
    wanted += [("HP", reading.health)]
    wanted += [(f"{each['name']} {key}", each.get(key)) for each in weapons for key in ("level", "damage", "type")]
    reading.require([*dict(wanted).items(), ("DR", sheet.get("dr")), ("weapons", weapons or None)])
    return [reading]


def _mark_mentioned(block: Block) -> None:
    """A score that only a sentence gives is not taken. Nor is it then worked out, as if the source had none."""
    for key in _DERIVED:
        is_given = key in block.fields or (key == "Move" and "Basic Move" in block.fields)
        if not is_given and any(
            re.search(rf"\b{key}(?: is| of)? \d|\d {key}\b(?! \d)", masked(line))
            for line in block.loose
            if not DAMAGE.search(line)
        ):
            block.fields[key] = UNKNOWN


def _attributes(reading: Reading, fields: dict[str, str]) -> None:
    attributes = known({key: reading.whole(key, fields.get(key)) for key in (*BASES, "FP")})
    if fields.get("FP") and blank(fields["FP"]):
        attributes["FP"] = 0  # a machine, which never tires
    reading.sheet["attributes"] = attributes
    reading.sheet |= known(
        {"speed": reading.number("Speed", fields.get("Speed")), "size": reading.whole("SM", fields.get("SM"))}
    )
    reading.place(reading.spans.get("sm"), "size")
    reading.read_health("HP", fields.get("HP"))
    if "HP" not in fields and attributes.get("ST"):
        reading.health = attributes["ST"]
        reading.warn(f"No HP is given, so it is equal to ST, {reading.health}.", "HP")


def _skills(reading: Reading, block: Block) -> list[dict[str, Any]]:
    skills = []
    items = split_list(block.fields.get("Skills", ""))
    for row in block.tables.get("Skills", ()):
        level = row.under("Effective", "Current", "Final", "Skill Level", "SL", "Level", "Lvl", "Score", "Base", "Roll")
        items.append(joined([row.name, level or row.under("Relative Level", "RSL")], " "))
    for item in items:
        match = _SKILL.fullmatch(re.sub(r"^(?:one of|either|or|and) ", "", item))
        if match and (number := _level(match, reading.sheet["attributes"])) is not None:
            skills.append({"name": match["name"], "level": number})
            reading.place(span_of(item), match["name"])
        elif not blank(item):
            reading.not_understood(item, "Skill")
    return skills


def _level(skill: re.Match[str], attributes: dict[str, int]) -> int | None:
    """`Rapier (A) DX+2 [8]-15` is 15. With only `DX+2`, it is worked out."""
    if level := skill["level"] or skill["in_brackets"]:
        return int(level)
    basis = attributes.get(skill["basis"])
    return None if basis is None else basis + int(skill["relative"] or 0)


def _weapons(reading: Reading, block: Block, loose: list[str]) -> list[dict[str, Any]]:
    weapons: list[dict[str, Any]] = []
    for line in _whole_attacks(loose):
        weapons += _line_of_attacks(reading, line, is_listed=False)
    for line in _whole_attacks(split_outside("\n", block.fields.get(WEAPONS, ""))):
        weapons += _line_of_attacks(reading, line, is_listed=True)
    for row in block.tables.get(WEAPONS, ()):
        attack = attack_text.from_row(row)
        weapons += [mode | known({"skill": attack.skill or None}) for mode in attack_text.modes_of(reading, attack)]
    if shared := re.fullmatch(
        r"(?i)(?:all |each )?(?:at )?(?:skill|level|SL):? (\d\d?)", block.asides.get(WEAPONS, "")
    ):
        weapons = [{"level": int(shared[1])} | each for each in weapons]
    named = {squeezed(each["name"]) for each in weapons}
    for line in split_outside("\n", block.text("Equipment")):
        for carried in attack_text.attacks_in(line):
            if (
                isinstance(carried, Attack)
                and squeezed(carried.name) not in named
                and attack_text.damages_in(carried.text)
            ):
                weapons += attack_text.modes_of(reading, carried)
    for weapon in weapons[:MOST_LISTED]:
        _match_skill(reading, weapon, reading.sheet["skills"][:MOST_LISTED])
    return weapons


def _whole_attacks(lines: list[str]) -> list[str]:
    """A line that starts with a weapon's figure is the rest of the line before."""
    whole: list[list[str]] = []
    for line in lines:
        if (
            whole
            and _GOES_ON.match(line)
            and (DAMAGE.search(whole[-1][-1]) or len(whole[-1]) > 1 or DAMAGE.search(line))
        ):
            whole[-1].append(line)
        else:
            whole.append([line])
    return [joined(parts, " " if parts[0].endswith((".", ":")) else ", ") for parts in whole]


def _line_of_attacks(reading: Reading, line: str, is_listed: bool) -> list[dict[str, Any]]:
    """Outside a list of weapons, a name with a level and no damage is a skill."""
    if not is_listed and not attack_text.damages_in(line):
        _loose_text(reading, line)
        return []
    weapons = []
    for attack in attack_text.attacks_in(line):
        if isinstance(attack, str):
            _loose_text(reading, attack)
        elif attack_text.damages_in(attack.text):
            if last_skill := _trailing_skill(attack):
                _loose_text(reading, last_skill)
            weapons += attack_text.modes_of(reading, attack)
        elif is_listed and not blank(attack.name):
            weapons += _from_stock(reading, attack) or attack_text.modes_of(reading, attack)
        else:
            _loose_text(
                reading,
                joined(filter(None, [joined(filter(None, [attack.name, attack.level]), "-"), attack.text]), " "),
            )
    return weapons


def _trailing_skill(attack: Attack) -> str:
    """Takes off the skills that end a run-on line of attacks."""
    skill = _LOOSE_SKILL.search(last := attack.parts[-1])
    if not skill or re.match(attack_text.FIGURE_WORD, skill[1], re.IGNORECASE) or DAMAGE.search(last, skill.start()):
        return ""
    attack.parts[-1] = last[: skill.start()]
    return last[skill.start() :]


def _loose_text(reading: Reading, text: str) -> None:
    """A skill that a sentence names is not the creature's, as in “Picking it needs Lockpicking-2”."""
    if re.search(r"\b[a-z]+ [a-z]+\b", masked(text)):
        reading.leftover(text)
        return
    reading.sheet["skills"] += [{"name": name, "level": int(level)} for name, level in _LOOSE_SKILL.findall(text)]
    reading.leftover(_LOOSE_SKILL.sub("", text).strip(" ;,"))


def _from_stock(reading: Reading, attack: Attack) -> list[dict[str, Any]]:
    stock = stock_named(_GAME, attack.name)
    if not stock or not stock.weapons or attack.text:
        return []
    reading.warn(f"{stock.name} has no damage, so the stock weapon’s numbers are used.", stock.name)
    reading.place(span_of(attack.whole), stock.name)
    own = strength.bow_ranges(stock.name, reading.sheet["attributes"].get("ST"))
    own |= {"level": int(attack.level)} if attack.level.isdigit() else {}
    return [mode | own for mode in stock.weapons]


def _match_skill(reading: Reading, weapon: dict[str, Any], skills: list[dict[str, Any]]) -> None:
    name = squeezed(weapon.pop("skill", "") or weapon["name"])
    fitting = [each for each in skills if _fits(each["name"], name)]
    best = max(fitting, key=lambda each: (squeezed(each["name"]) == name, len(each["name"])), default=None)
    if best and weapon.get("level", best["level"]) == best["level"]:
        if "level" not in weapon and squeezed(best["name"]) != name:
            doubt = f"{weapon['name']} has no level, so {best['name']}-{best['level']} is used."
            reading.warn(doubt, f"{weapon['name']} level")
        weapon |= {"skill": best["name"], "level": best["level"]}


def _fits(skill: str, weapon: str) -> bool:
    """Axe/Mace is the skill for an axe and for a mace, but Bow is not that for a crossbow."""
    forms = (squeezed(form) for form in (skill, *skill.split("/")))
    return any(
        len(form) > 2 and form in (weapon.replace("crossbow", "") if form == "bow" else weapon) for form in forms
    )


def _defences(reading: Reading, block: Block, weapons: list[dict[str, Any]]) -> None:
    """The sheet's Move and defences leave out the load and the shield, which printed ones may allow for."""
    fields, sheet = block.fields, reading.sheet
    _shield(reading, block)
    reading.place(reading.spans.get("parryblock"), "Parry", "Block")
    load = _movement(reading, fields)
    usual_dodge = None if (unladen := shields.usual_dodge(reading)) is None else unladen - load
    shield_skill = next((each["level"] for each in sheet["skills"] if each["name"].startswith("Shield")), None)
    usual_block = shields.usual_block(reading, shield_skill)
    printed = fields.get("Block", fields.get("Parry/Block") if shield_skill else None)
    dodge = _defence(reading, "Dodge", fields.get("Dodge"), usual_dodge)
    blocks = _defence(reading, "Block", printed, usual_block)
    for weapon in weapons:
        if "parry" in weapon:
            usual = shields.usual_parry(reading, weapon.get("level"))
            weapon["parry"] = _defence(reading, "Parry", str(weapon["parry"]), usual)
    if parry := fields.get("Parry") or fields.get("Parry/Block"):
        _parry(reading, parry, weapons)
    if dodge and blocks and "db" not in sheet:
        db = shields.take_unstated(reading, shields.surplus(dodge, usual_dodge), shields.surplus(blocks, usual_block))
        dodge, blocks = dodge - db, blocks - db
        for weapon in weapons:
            weapon |= {"parry": max(weapon["parry"] - db, 0)} if weapon.get("parry") else {}
    if dodge is not None and load and usual_dodge is not None and dodge > usual_dodge:
        reading.warn(f"Dodge {dodge} is taken to allow for the load already.", "Dodge")
    sheet["attributes"] |= known({"Dodge": None if dodge is None else dodge + load, "Block": blocks})


def _shield(reading: Reading, block: Block) -> None:
    defences = " ".join(block.fields.get(key, "") for key in ("Dodge", "Parry", "Block"))
    gear = "\n".join([block.text("Equipment"), *filter(_SHIELD_CARRIED.fullmatch, block.loose)])
    if "DB" in block.fields:
        reading.sheet |= known({"db": reading.whole("DB", block.fields["DB"])})
    elif added := re.search(_PLUS_SHIELD, defences, re.I) or re.search(_WITH_SHIELD, defences, re.I):
        reading.sheet["db"] = int(added[1] or added[2])
    elif both := _BOTH_WAYS.search(defences):
        reading.sheet["db"] = abs(int(both[3]) - int(both[1]))
    elif carried := re.search(r"\bDB:? ?\+?(\d)\b", gear):
        reading.sheet["db"] = int(carried[1])
        reading.warn(f"The shield’s DB {carried[1]} is taken from the equipment.", "DB")


def _defence(reading: Reading, label: str, text: str | None, usual: int | None) -> int | None:
    """The score without the shield's bonus. `usual` is what the rules make it, which shows whether that is in it."""
    if text is None or blank(text):
        return None
    if (both := _BOTH_WAYS.fullmatch(text)) and abs(int(both[3]) - int(both[1])) == reading.sheet.get("db"):
        return min(int(both[1]), int(both[3]))
    if included := re.search(_WITH_SHIELD, text, re.IGNORECASE):
        total = reading.whole(label, text[: included.start()].rstrip("UF"))
        return None if total is None else total - int(included[1] or included[2])
    bare = re.sub(_PLUS_SHIELD, "", text, flags=re.IGNORECASE)
    score, shield = reading.whole(label, re.sub(r"(?i)(?<=\d)[UF]\b", "", bare)), reading.sheet.get("db", 0)
    if score is None or not shield or bare != text or score == usual:
        return score
    if usual is not None and score == usual + shield:
        return usual
    reading.warn(f"The shield’s DB {shield} is added to {label} {score}. Check that it was not in it already.", label)
    return score


def _movement(reading: Reading, fields: dict[str, str]) -> int:
    """Returns the level of encumbrance that turns Basic Move into Move."""
    basic, move = (reading.whole(key, fields.get(key)) for key in ("Basic Move", "Move"))
    level = 0
    if basic is not None and move is not None and move != basic:
        level = next((n for n in range(1, 5) if max(basic * (5 - n) // 5, 1) == move), 0)
        if level:
            reading.sheet["encumbrance"] = level
            load = strength.ENCUMBRANCE[level].lower()
            reading.warn(f"Move {move} from Basic Move {basic} is read as {load} encumbrance.", "Move")
        else:
            reading.warn(f"No encumbrance turns Basic Move {basic} into Move {move}, so {move} is used.", "Move")
    elif load := fields.get("Encumbrance", ""):
        reading.note(load, "Encumbrance")
        if move is None:  # a printed Move has the load in it already
            level = next((n for n, words in enumerate(_LOADS) if re.match(words, load, re.IGNORECASE)), 0)
            reading.sheet |= {"encumbrance": level} if level else {}
    reading.sheet["attributes"] |= known({"Move": basic if level or move is None else move})
    if basic is None and move is None and "Basic Move" in reading.unread:
        reading.unread.add("Move")
    elif basic is not None:
        reading.unread.discard("Move")
    return level


def _parry(reading: Reading, text: str, weapons: list[dict[str, Any]]) -> None:
    """One printed Parry belongs to the weapon that it names, or else to the first that can make it."""
    able = [
        each for each in weapons if each.get("kind", "melee") == "melee" and "No parry" not in each.get("qualities", ())
    ]
    if blank(text):
        for each in able:
            each["qualities"] = [*each.get("qualities", ()), "No parry"]
        return
    aside = squeezed(text.partition("(")[2])
    named = [each for each in able if aside and aside in squeezed(each["name"] + each.get("skill", ""))]
    stand_in: dict[str, Any] = {"name": "Melee weapon"}
    first = min(named or able, key=lambda each: "grip" in each, default=stand_in)
    if (score := _defence(reading, "Parry", text, shields.usual_parry(reading, first.get("level")))) is None:
        return
    if not able:
        able = [first]
        weapons.append(first)
    reading.place(reading.spans.get("parry"), f"{first['name']} parry")
    for each in able:
        if each["name"] == first["name"] and "parry" not in each:
            each |= {"parry": score, "qualities": [*each.get("qualities", ()), *attack_text.parry_marks(text)]}


_ATTACK = rf"{DAMAGE.pattern}(?(type)|(?!))"
DIALECTS = (Dialect(_GAME, _LABELS, ("DX", "ST", "IQ"), build, _ATTACK, ("Parry", "ST", "Damage")),)
