"""How a Dark Heresy sheet and row are laid out."""

from typing import get_args

from tracker.engine.forms import Field, Pick, picks
from tracker.engine.views import (
    Body,
    BodyPart,
    Card,
    Cards,
    Cell,
    Facts,
    Mark,
    Pips,
    RowFacts,
    Section,
    Shortcut,
    Tiles,
)
from tracker.engine.words import listed
from tracker.rules.dark_heresy import evasion, fatigue, locations, names, testing, weapons
from tracker.rules.dark_heresy.sheet import (
    CHARACTERISTICS,
    PLACES,
    DamageType,
    Fight,
    Fighter,
    Quality,
    Rank,
    Skill,
    Weapon,
    WeaponClass,
    stat_field,
)
from tracker.rules.dark_heresy.testing import Target
from tracker.rules.dark_heresy.weapons import Held


def row(fight: Fight, who: Fighter) -> RowFacts:
    marks = []
    if who.sheet.critical:
        marks.append(Mark(f"Critical {who.sheet.critical}", "bad", "Damage past Wounds. 10 kills."))
    if who.fighting and (foes := fight.engaged_with(who.id)):
        stale = all(fight.pair(who.id, foe.id).stale for foe in foes)
        marks.append(Mark(f"In melee{'?' * stale}", tip=f"With {listed(foe.name for foe in foes)}."))
    marks += [Mark(f"{weapon.name} jammed", "warn") for weapon in who.sheet.weapons if weapon.jammed]
    return RowFacts(tuple(marks), Pips("Reaction", who.sheet.turn.reactions, max(who.sheet.turn.reactions, 1)))


def sheet(fight: Fight, who: Fighter) -> tuple[Section, ...]:
    held = [each for each in weapons.armoury(fight, who) if each.index is not None]
    return (
        Tiles((_characteristics(who),)),
        Body("Armour", _armour(who), _figures(fight, who)),
        Cards("Weapons", "sheet.weapons", tuple(map(_weapon, held))),
        Cards("Skills", "sheet.skills", tuple(_skill(fight, who, *each) for each in enumerate(who.sheet.skills))),
        Facts("Traits", _traits(who), editing_only=True),
    )


def _test(name: str) -> Shortcut:
    return Shortcut("Test", (("test", name),))


def _characteristics(who: Fighter) -> tuple[Cell, ...]:
    return tuple(
        Cell(short, who.sheet.stats.get(short), stat_field(short), _test(short), tip=long)
        for short, long in CHARACTERISTICS.items()
    )


def _armour(who: Fighter) -> tuple[BodyPart, ...]:
    return tuple(
        BodyPart(
            place,
            Cell(place, who.sheet.armour_on(place), Field(f"sheet.armour.{place}", f"Armour, {place}")),
            locations.hidden_share(who, place),
        )
        for place in PLACES
    )


def _needs(against: Target) -> int | None:
    return against.sum.total if against.sum.known else None


def _figures(fight: Fight, who: Fighter) -> tuple[Cell, ...]:
    half, limit, dodge = who.sheet.half_move, fatigue.threshold(who), evasion.dodge(fight, who)
    foes = fight.engaged_with(who.id)
    return (
        Cell("Toughness bonus", who.sheet.bonus("T")),
        Cell("Dodge", _needs(dodge), tip=str(dodge.sum)),
        Cell(
            "Move",
            half and " / ".join(str(half * n) for n in (1, 2, 3, 6)),
            tip="Half, full, charge and run, in metres",
        ),
        Cell("Fatigue", f"{who.level(names.FATIGUE)} of {'?' if limit is None else limit}"),
        Cell("Critical damage", who.sheet.critical, Field("sheet.critical", "Critical damage")),
        Cell("Fate", who.sheet.fate, Field("sheet.fate", "Fate"), blank="–"),
        Cell("Engaged with", listed(foe.name for foe in foes) or "no one", shortcut=Shortcut("Engagement")),
    )


def _weapon(held: Held) -> Card:
    weapon = held.weapon

    def cell(attribute: str, label: str, kind: str = "number", options: tuple[Pick, ...] = ()) -> Cell:
        field = Field(f"sheet.weapons.{held.index}.{attribute}", f"{weapon.name}, {label}", kind, options)  # type: ignore[arg-type]
        return Cell(label, getattr(weapon, attribute), field)

    cells = [
        cell("name", "Name", "text"),
        cell("kind", "Class", "choice", picks(*get_args(WeaponClass))),
        cell("damage", "Damage", "text"),
        cell("type", "Type", "choice", picks(*get_args(DamageType))),
        cell("pen", "Pen"),
        cell("qualities", "Qualities", "choices", picks(*get_args(Quality))),
    ]
    cells += [cell("adds_strength", "Adds Strength", "flag")] if weapon.melee else [cell("range", "Range, m")]
    corner = None
    if weapons.is_gun(weapon):
        cells += [cell("single", "Single shot", "flag"), cell("semi", "Semi-auto rate"), cell("full", "Full auto rate")]
        cells += [cell("clip", "Clip"), cell("reload", "Reload, half actions"), cell("jammed", "Jammed", "flag")]
        clip = "" if weapon.clip is None else f"/ {weapon.clip}"
        corner = Cell("Ammunition", weapon.ammo, cell("ammo", "Ammunition").field, blank="–", after=clip)
    return Card(held.id, _summary(weapon), tuple(cells), corner, Shortcut("Standard Attack", (("weapon", held.id),)))


def _summary(weapon: Weapon) -> str:
    def rate(shots: int | None) -> str:
        return "?" if shots is None else str(shots or "–")

    parts = [] if weapon.melee else [f"{'?' if weapon.range is None else weapon.range} m"]
    if weapons.is_gun(weapon):
        parts.append(f"{'S' if weapon.single else '–'}/{rate(weapon.semi)}/{rate(weapon.full)}")
    letter = "X" if weapon.type == "explosive" else weapon.type[0].upper()
    parts.append(f"{weapon.damage} {letter}" if weapon.damage else "damage ?")
    parts += [f"Pen {weapon.pen}"] if weapon.pen else []
    return " · ".join([*parts, *([", ".join(weapon.qualities)] if weapon.qualities else [])])


def _skill(fight: Fight, who: Fighter, index: int, skill: Skill) -> Card:
    path = f"sheet.skills.{index}"
    against = testing.skill_target(fight, who, skill.name, skill.characteristic)
    characteristics = tuple(Pick(*each) for each in CHARACTERISTICS.items())
    cells = (
        Cell("Name", skill.name, Field(f"{path}.name", "Skill name", "text")),
        Cell("Uses", skill.characteristic, Field(f"{path}.characteristic", skill.name, "choice", characteristics)),
        Cell("Rank", skill.rank, Field(f"{path}.rank", f"{skill.name} rank", "choice", picks(*get_args(Rank)))),
    )
    return Card(skill.name, "", cells, Cell(skill.name, _needs(against), tip=str(against.sum)), _test(skill.name))


def _traits(who: Fighter) -> tuple[Cell, ...]:
    sheet = who.sheet
    return (
        Cell("Armour where none is given", sheet.armour.get("all"), Field("sheet.armour.all", "Armour")),
        Cell("Size (human is 4)", sheet.size, Field("sheet.size", "Size")),
        Cell("Survives criticals", sheet.major, Field("sheet.major", "Survives criticals", "flag")),
        *(
            Cell(
                f"Unnatural {long}",
                sheet.unnatural.get(short),
                Field(f"sheet.unnatural.{short}", f"Unnatural {long}"),
                blank="–",
            )
            for short, long in CHARACTERISTICS.items()
        ),
    )
