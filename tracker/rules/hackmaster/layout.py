"""What is shown of a HackMaster fighter: the row, the sheet, the changes in a draft, and the figures for scripts."""

from typing import Literal, get_args

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.forms import Field, Pick, picks
from tracker.engine.rolls.sums import Sum
from tracker.engine.ruleset.views import Card, Cards, Cell, Facts, Mark, RowFacts, Section, Shortcut, Tiles
from tracker.engine.state.values import Scalar
from tracker.engine.state.words import counted, listed, signed
from tracker.engine.time.seconds import is_up
from tracker.rules.hackmaster import casting, count, two_weapons
from tracker.rules.hackmaster.abilities import luck, numbers
from tracker.rules.hackmaster.abilities.vocabulary import ATTACK
from tracker.rules.hackmaster.attack import attacks, defence, flanks
from tracker.rules.hackmaster.character import names, paces, weapons
from tracker.rules.hackmaster.character.equipment import STOCK, DamageType, Grip, ShieldKind, WeaponSize
from tracker.rules.hackmaster.character.sheet import (
    LABELS,
    Fight,
    Fighter,
    InitiativeDie,
    Kind,
    Size,
    Wound,
    field,
    kind_of,
)
from tracker.rules.hackmaster.character.weapons import Held
from tracker.rules.hackmaster.harm import morale, wounds
from tracker.rules.hackmaster.magic import cast

_Kind = Literal["number", "text", "flag", "choice"]
_FLANK_MARKS: dict[flanks.Flank, str] = {"fourth": "Outnumbered", "rear": "Foe behind"}


def row(fight: Fight, who: Fighter) -> RowFacts:
    if not who.fighting:
        return RowFacts()
    marks = [Mark("Shield broken", "warn")] if who.sheet.shield_broken else []
    if foes := fight.engaged_with(who.id):
        whom = foes[0].name if len(foes) == 1 else counted(len(foes), "foe")
        marks.append(Mark(f"vs {whom}", tip=f"In melee with {listed(foe.name for foe in foes)}."))
        marks += _flanked(fight, who, foes)
    marks += _both_hands(fight, who)
    if who.has(names.PRONE) and who.id in fight.time.active and not count.unable(who):
        marks.append(Mark("Stand up", "good", "Click to do it. It takes a second.", Shortcut("Stand Up"), True))
    elif (at_bay := who.condition(names.HELD_AT_BAY)) and at_bay.against in {foe.id for foe in foes}:
        marks.append(Mark("Close in", "good", "Click to try to get past the point.", Shortcut("Close In"), True))
    recovered = who.sheet.recovered_on and not count.spellbound(who)  # another spell starts the count again
    held = weapons.usual(who) if recovered and not (count.floored(who) or fight.ended) else None
    if held and (ready := casting.armed_on(fight, held)) and ready >= (who.initiative or 0):
        marks.append(Mark(f"{held.id} on {ready}", tip="A weapon’s count starts when spell fatigue ends."))
    return RowFacts(tuple(marks), pool=cast.pool(who))


def _flanked(fight: Fight, who: Fighter, foes: list[Fighter]) -> list[Mark]:
    if not (who.sheet.behind or who.sheet.unfaced):
        return []
    marks = []
    for flank, text in _FLANK_MARKS.items():
        if there := [foe.name for foe in foes if flanks.of(fight, foe, who) == flank]:
            die = defence.in_melee(fight, who, who, flank=flank).die
            marks.append(Mark(text, "warn", f"Defends on d{die.sides}p against {listed(there)}."))
    return marks


def _both_hands(fight: Fight, who: Fighter) -> list[Mark]:
    second, main, hands = weapons.second_hand(who), weapons.main_hand(who), who.sheet.hands
    if not (second and main):
        return []
    if not weapons.alternates(second):
        return [Mark("Two weapons", tip=f"Defends with the {second.id}.", shortcut=Shortcut("Two Weapons"))]
    tip = "Each weapon has its own count. Defends on d10p."
    if not hands or hands.lag is None or who.initiative is None or fight.ended:
        return [Mark("Two weapons", tip=tip, shortcut=Shortcut("Two Weapons"))]
    up, later = (second, main) if hands.second_next else (main, second)
    comes = who.initiative + hands.lag
    marks = [Mark(f"{later.id} on {comes}{count.for_others(later, comes)}", tip=tip, shortcut=Shortcut("Two Weapons"))]
    if is_up(fight, who) and not count.unable(who):
        marks.append(Mark(f"{up.id} now", "good", tip, Shortcut("Attack", (("weapon", up.id),)), True))
    return marks


def changes(before: Fighter, after: Fighter) -> list[str]:
    what = ["shield broken"] if after.sheet.shield_broken and not before.sheet.shield_broken else []
    if before.pools != after.pools or before.sheet.spells_cast != after.sheet.spells_cast:
        what += filter(None, [cast.pool(after)])
    if after.initiative != before.initiative and after.initiative is not None and after.fighting:
        what.append(f"next second {after.initiative}")
    return what


def figures(fight: Fight, who: Fighter) -> dict[str, Scalar | list[int] | None]:
    return {"wounds": [wound.points for wound in who.sheet.wounds], "top": numbers.threshold_of_pain(fight, who)}


def sheet(fight: Fight, who: Fighter) -> tuple[Section, ...]:
    return (
        Tiles((_numbers(fight, who),)),
        Facts("", _facts(fight, who)),
        Facts("Traits", _traits(who), editing_only=True),
        Cards("Weapons", "sheet.weapons", tuple(_weapon(fight, held) for held in weapons.armoury(who))),
        Cards("Wounds", "sheet.wounds", tuple(_wound(*each) for each in enumerate(who.sheet.wounds))),
    )


def _number(who: Fighter, attribute: str, label: str = "", derived: int | str | None = None) -> Cell:
    blank = "?" if derived is None else str(derived)
    return Cell(
        label or LABELS[attribute], getattr(who.sheet, attribute), field(attribute), blank=blank, tip=LABELS[attribute]
    )


def _numbers(fight: Fight, who: Fighter) -> tuple[Cell, ...]:
    never = None if numbers.checks_trauma(fight, who) else "–"
    return (
        _number(who, "initiative", "Init"),
        _number(who, "defence", "Def"),
        _number(who, "dr", f"DR (+{who.sheet.natural_dr})" if who.sheet.natural_dr else "DR"),
        _number(who, "top", "ToP", never or numbers.threshold_of_pain(fight, who)),
        _number(who, "save", "Save", never or who.sheet.trauma_save),
        _number(who, "con", "CON"),
    )


def _cell(
    who: Fighter, attribute: str, label: str, kind: _Kind, options: tuple[Pick, ...] = (), hint: str = ""
) -> Cell:
    return Cell(label, getattr(who.sheet, attribute), Field(f"sheet.{attribute}", label, kind, options, hint))


def _facts(fight: Fight, who: Fighter) -> tuple[Cell, ...]:
    sheet, foes = who.sheet, fight.engaged_with(who.id) if who.fighting else []
    shield = sheet.whole_shield
    about = f" (DR {shield.dr}, cover {shield.cover})" if shield else " (broken)" if sheet.shield_broken else ""
    step = Field("sheet.knock_back", "Knock-back step")
    return (
        Cell(f"Shield{about}", sheet.shield, Field("sheet.shield", "Shield", "choice", picks(*get_args(ShieldKind)))),
        _number(who, "natural_dr"),
        Cell(f"Knock-back step ({sheet.size})", sheet.knock_back, step, blank=str(numbers.knock_back_step(fight, who))),
        *([_paces(who)] if sheet.paces else []),
        *_from_abilities(fight, who),
        *_nerve_and_magic(fight, who),
        Cell("Engaged with", listed(foe.name for foe in foes) or "no one", shortcut=Shortcut("Engage")),
        Cell("Healing", "rest…", shortcut=Shortcut("Rest", (("side", True),))),
    )


def _paces(who: Fighter) -> Cell:
    usual = paces.written(paces.usual(who.sheet.size).values())
    place = Field("sheet.paces", "Feet a second", "text", hint=usual)
    return Cell(place.label, who.sheet.paces, place, blank=usual, tip="At a crawl, walk, jog, run and sprint")


def _nerve_and_magic(fight: Fight, who: Fighter) -> list[Cell]:
    """Each is shown only where it applies."""
    cells, sheet = [], who.sheet
    if morale.checks(fight, who):
        grade = morale.tenacity(fight, who)
        most = morale.limit(who, grade) if grade else None
        said = f"a wound over {most or '?'}, at {signed(grade.modifier)}" if grade else "Tenacity names no grade"
        cells.append(Cell("Morale check", said, shortcut=Shortcut(names.MORALE_CHECK)))
    if sheet.will_factor is not None:
        cells.append(_number(who, "will_factor"))
    if sheet.spell_points is not None:
        cells.append(_number(who, "spell_points"))
    if sheet.spells_cast:
        cast_today = Field("sheet.spells_cast", "Spells cast", "choices", picks(*dict.fromkeys(sheet.spells_cast)))
        cells.append(Cell(cast_today.label, sheet.spells_cast, cast_today))
    return cells


def _from_abilities(fight: Fight, who: Fighter) -> list[Cell]:
    """The tiles hold the numbers as they were typed, so what abilities make of them is said below."""
    if not who.abilities:
        return []
    guard, changed = defence.in_melee(fight, who, who), []
    if (rolled := defence.total(fight, who, guard)).known and rolled.total != Sum(guard.parts).total:
        changed.append(f"defends at {signed(rolled.total)}")
    dr = numbers.known(Sum(tuple(wounds.reduction(Situation(fight, who)))))
    if dr is not None and -dr != (who.sheet.dr or 0) + who.sheet.natural_dr:
        changed.append(f"DR {-dr} in all")
    if who.sheet.knock_back and (step := numbers.knock_back_step(fight, who)) != who.sheet.knock_back:
        changed.append(f"knock-back step {step}")
    cells = [Cell("With abilities", ", ".join(changed))] if changed else []
    if (left := luck.left(fight, who)) is not None:
        cells.append(Cell(f"Luck spent ({left} left)", who.sheet.luck_spent, Field("sheet.luck_spent", "Luck spent")))
    return cells


def _traits(who: Fighter) -> tuple[Cell, ...]:
    return (
        Cell("Kind", kind_of(who), Field("sheet.kind", "Kind", "choice", picks(*get_args(Kind)))),
        _cell(who, "size", "Size", "choice", picks(*get_args(Size))),
        *([] if who.sheet.paces else [_paces(who)]),
        _number(who, "level"),
        _cell(who, "shield_broken", "Shield broken", "flag"),
        _cell(
            who, "initiative_die", "Initiative die", "choice", tuple(Pick(die, die) for die in get_args(InitiativeDie))
        ),
        _number(who, "first_aid"),
        _cell(who, "tended", "Had first aid today", "flag"),
        _cell(who, "routine", "Attack routine", "text", hint="2@ Claw; Bite"),
        _number(who, "shield_part", "Shield in defence", who.sheet.from_shield),
        _number(who, "dex_defence", "Dexterity in defence"),
        _number(who, "strength"),
        _number(who, "unarmed_attack"),
        _cell(who, "unarmed_damage", "Unarmed specialisation", "number"),
        *(_number(who, each) for each in ("physical", "mental", "dodge", "morale", "charisma")),
        *(
            _number(who, each, derived="–")
            for each in ("will_factor", "spell_points")
            if getattr(who.sheet, each) is None
        ),
    )


def _weapon(fight: Fight, held: Held) -> Card:
    weapon = held.weapon

    def cell(attribute: str, label: str, kind: _Kind = "number", options: tuple[Pick, ...] = ()) -> Cell:
        place = Field(f"sheet.weapons.{held.index}.{attribute}", f"{weapon.name}, {label}", kind, options)
        return Cell(label, getattr(weapon, attribute, weapon.name), place)

    cells = [
        cell("stock", "Fill in from", "choice", picks(*STOCK)),
        cell("name", "Name", "text"),
        cell("missile", "Missile", "flag"),
        cell("attack", "Attack bonus"),
        cell("damage", "Damage", "text"),
        cell("bonus", "Damage bonus"),
        cell("type", "Type", "choice", picks(*get_args(DamageType))),
        cell("speed", "Seconds a shot" if weapon.missile else "Speed"),
        cell("shield_damage", "Shield damage", "text"),
    ]
    if weapon.missile:
        cells += [cell(band, f"{band.title()} range to, ft") for band in attacks.BANDS]
    else:
        cells += [
            cell("jab", "Jab speed"),
            cell("reach", "Reach, ft", "text"),
            cell("size", "Size", "choice", picks(*get_args(WeaponSize))),
            cell("grip", "Grip", "choice", picks(*get_args(Grip))),
            cell("shield_takes_lower", "Shield: lower die only", "flag"),
            cell("knife", "Knife or dagger", "flag"),
            cell("polearm", "Spear or polearm", "flag"),
        ]
    return Card(held.id, _summary(fight, held), tuple(cells), shortcut=Shortcut("Attack", (("weapon", held.id),)))


def _summary(fight: Fight, held: Held) -> str:
    weapon, bonus, reach = held.weapon, numbers.damage_bonus(fight, held), numbers.reach(fight, held)
    gained = numbers.added(ATTACK, numbers.wielding(fight, held)).total
    slower = (two_weapons.SLOWER,) if weapons.alternates(held) else ()
    speed, jab = (numbers.known(numbers.speed(fight, held, jabs).plus(*slower)) for jabs in (False, True))
    parts = [
        f"attack {'?' if weapon.attack is None else signed(weapon.attack + gained)}",
        (weapon.damage + (signed(bonus) if bonus else "")) if weapon.damage else "damage ?",
        f"speed {speed or '?'}" + (f" ({jab})" if jab else ""),
    ]
    if weapon.missile and weapon.extreme:
        parts.append(f"to {weapon.extreme} ft")
    elif reach is not None and not weapon.missile:
        parts.append(f"reach {reach:g}")
    if weapon.grip != "one hand" and not weapon.missile:
        parts.append(weapon.grip)
    return " · ".join(parts)


def _wound(index: int, wound: Wound) -> Card:
    points = Cell("Points", wound.points, Field(f"sheet.wounds.{index}.points", f"Wound {index + 1}"))
    days = Cell("Days rested", wound.days, Field(f"sheet.wounds.{index}.days", f"Wound {index + 1}, days rested"))
    rested = f", rested {counted(wound.days, 'day')}" if wound.days else ""
    return Card(f"Wound {index + 1}{rested}", "", (days,), points)
