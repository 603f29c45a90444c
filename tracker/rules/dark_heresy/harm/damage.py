"""Rolling a weapon's damage, and hits that have no attacker."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from tracker.dice import Dice, Die
from tracker.dice.notation import MOST_SIDES
from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.questions import Manner, Roll
from tracker.engine.rolls.sums import Missing, Part, Sum
from tracker.engine.ruleset.hits import HitOptions
from tracker.engine.state.values import Count, Option
from tracker.engine.state.words import plain
from tracker.errors import Refusal
from tracker.rules.d100 import body
from tracker.rules.d100.body import Location
from tracker.rules.d100.dice import total_shows
from tracker.rules.dark_heresy.character import abilities, locations, names, switches
from tracker.rules.dark_heresy.character.abilities import ABILITIES
from tracker.rules.dark_heresy.character.sheet import (
    DAMAGE_TYPES,
    DamageType,
    Fighter,
    Held,
    Scene,
    bonus_of,
    missing_stat,
)
from tracker.rules.dark_heresy.equipment import force_field, weapons
from tracker.rules.dark_heresy.harm import afflictions, burning, wounds
from tracker.rules.dark_heresy.harm.wounds import Blow

_FURY_FACE = 10
_PEN = re.compile(r"p(?:en(?:etration)?)?[.:]? ?(\d{1,4} ?[x×*] ?pr|\d+|pr)")  # a power's may grow with its rating
_HIT_WORD = re.compile(rf"(?:left|right) \w+|{_PEN.pattern}\b|!|[^\s,;()!]+")
_MARKS = {"!": "fury", "fury": "fury", "fire": "flame", "flame": "flame"}


class _Rolled(NamedTuple):
    """One damage die as it fell."""

    face: int
    sides: int


@dataclass(slots=True)
class Strike:
    """What the hits of one attack share."""

    attacker: Fighter
    held: Held
    degrees: int
    target: Fighter | None = None  # the one aimed at, if there is one
    band: str = ""  # the range band, where the distance is known
    doubled: bool = False
    sneak: bool = False
    charging: bool = False  # in a turn that the attacker charged
    bare: bool = False  # the weapon's own damage, with no Strength bonus or talents
    adds: tuple[Part, ...] = ()  # to each hit, as a power's psy rating does
    ignores_cover: bool = False
    accurate_dice: int = 0
    swap_used: bool = False  # only one die an attack may become the degrees of success
    raw_dealt: dict[str, int] = field(default_factory=dict)  # by victim, for the fire that a later hit may light


def roll_blow(scene: Scene, strike: Strike, location: Location, label: str = "Damage", *, floored: bool = True) -> Blow:
    """Roll one hit's damage. It is at least 0 if `floored`; a rule that adds Strength later turns that off."""
    held, weapon = strike.held, strike.held.weapon
    raw, fury = _roll(scene, strike, label)
    raw = max(raw, 0) if floored else raw
    pen, pen_label = _pen(strike)
    felling = weapons.rating(scene, held, "Felling") or 0
    finesse = strike.degrees if _has_finesse(scene, held) else 0
    return Blow(
        raw,
        weapon.type,
        location,
        pen,
        fury,
        ignores_cover=strike.ignores_cover,
        pen_label=pen_label,
        felling=felling,
        finesse=finesse,
        sneak=strike.sneak,
        held=held,
    )


def deliver(scene: Scene, strike: Strike, victim: Fighter, blow: Blow, opening: str, manner: Manner = "quiet") -> None:
    hurt = wounds.land(scene, victim, blow, strike.attacker, opening, manner)
    earlier = strike.raw_dealt.get(victim.id, 0)
    strike.raw_dealt[victim.id] = earlier + blow.raw
    if strike.held.weapon.has("Flame"):
        burning.catch_fire(scene, victim, blow.raw, earlier)
    afflictions.follow(scene, strike.held, victim, hurt > 0)


def _has_finesse(scene: Scene, held: Held) -> bool:
    return held.weapon.melee and held.weapon.has("Finesse") and scene.on(switches.FINESSE)


def turns_on_degrees(scene: Scene, held: Held) -> bool:
    """Whether a player who calls only “hit” must be asked by how much."""
    return _has_finesse(scene, held) or bool({"Razor Sharp", "Lance", "Twin-Linked"} & {*held.weapon.qualities})


def _pen(strike: Strike) -> tuple[int | Missing, str]:
    weapon = strike.held.weapon
    if weapon.pen is None:
        return strike.held.missing("pen", "Pen"), "Pen"
    factors = {
        "Razor Sharp": 2 if strike.degrees >= 3 else 1,
        "Melta": 2 if strike.band in weapons.CLOSE_BANDS else 1,
        "Lance": 1 + strike.degrees,
    }
    pen, why = weapon.pen, ""
    for quality, times in factors.items():
        if times > 1 and quality in weapon.qualities:
            pen, why = pen * times, f"{why}, {quality} ×{times}"
    return pen, f"Pen {weapon.pen}{why}" if why else "Pen"


def _bonuses(scene: Scene, strike: Strike) -> Iterator[Part]:
    sheet, weapon = strike.attacker.sheet, strike.held.weapon
    if weapon.melee and weapon.adds_strength and not strike.bare:
        strength, agility = bonus_of(strike.attacker, "S"), sheet.bonus("Ag")
        if strength is not None and _has_finesse(scene, strike.held) and (agility is None or agility > strength):
            yield Part("Agility (Finesse)", agility, missing=missing_stat(strike.attacker, "Ag"))
        else:
            yield Part("Strength", strength, missing=missing_stat(strike.attacker, "S"))
    elif weapon.melee and strike.bare and not weapon.adds_strength:
        printed = sheet.bonus("S")  # a stat block's damage already holds it
        less = None if printed is None else -printed
        yield Part("Less the printed Strength", less, missing=missing_stat(strike.attacker, "S"))
    elif weapon.melee and not strike.bare and strike.attacker.has(names.FRENZIED):
        yield Part("Frenzy", 1)  # the printed damage holds the Strength bonus as it was before
    if weapon.has("Scatter") and strike.band not in ("", weapons.SHORT_RANGE):
        yield Part("Scatter", 3 if strike.band == weapons.POINT_BLANK else -3)


def _adds(scene: Scene, strike: Strike) -> Sum:
    bonuses = Sum((*_bonuses(scene, strike), *strike.adds))
    if strike.bare:
        return bonuses
    purposes = ("charging",) if strike.charging else ()
    return ABILITIES.adjusted(
        abilities.DAMAGE, bonuses, Situation(scene.fight, strike.attacker, strike.target, strike.held, purposes)
    )


def _tearing_formula(dice: Dice) -> str:
    kept = len(dice.dice) - 1
    return f"the best of {dice}" if kept == 1 else f"the best {kept} of {dice}"


def _roll(scene: Scene, strike: Strike, label: str) -> tuple[int, bool]:
    """Raw damage, and whether it brings Righteous Fury."""
    attacker, dice = strike.attacker, weapons.dice_of(strike.held)
    tearing = strike.held.weapon.has("Tearing")
    if isinstance(dice, Dice) and (strike.doubled or strike.accurate_dice or tearing):
        thrown = dice.dice * 2 if strike.doubled else dice.dice
        if tearing:
            thrown += thrown[:1]
        dice = Dice(thrown + (Die(10),) * strike.accurate_dice, dice.modifier)
    adds = scene.tune("damage", _adds(scene, strike))
    formula = _tearing_formula(dice) if isinstance(dice, Dice) and tearing else ""
    roll = scene.roll("damage", attacker, label, dice, adds=adds, formula=formula)
    if strike.accurate_dice:
        _note(roll, f"Accurate adds {strike.accurate_dice}d10.")
    if roll.faces is None or not isinstance(dice, Dice):
        shown = roll.natural is not None and roll.natural >= _fury_face(scene, strike.held)
        proved = shown or _total_shows_fury(scene, strike, roll.number, dice, adds)
        manner: Manner = "quiet" if proved is False else "follows"
        fury = scene.confirm("fury-called", attacker, "Righteous Fury", shown, manner=manner)
        if proved and not fury:  # only by our sheet, and the player's may know of another bonus
            roll.question.doubt = f"By the sheet, {roll.number} damage takes a die that brings Righteous Fury."
        return roll.number, fury
    return _from_faces(scene, strike, roll, dice)


def _note(roll: Roll, text: str) -> None:
    roll.explain(f"{roll.question.text} {text}".strip())


def _fury_face(scene: Scene, held: Held) -> int:
    return min(weapons.rating(scene, held, "Vengeful") or _FURY_FACE, _FURY_FACE)


def _total_shows_fury(scene: Scene, strike: Strike, total: int, dice: Dice | Missing, adds: Sum) -> bool | None:
    """Whether a called total needs a die that brings Fury, or has no room for one. None where it does not tell."""
    weapon = strike.held.weapon
    if not (isinstance(dice, Dice) and adds.known) or weapon.has("Primitive") or strike.accurate_dice:
        return None
    kept = dice.dice[1:] if weapon.has("Tearing") else dice.dice
    face = _fury_face(scene, strike.held)
    shows, may_be_degrees = total_shows(face, kept, total - dice.modifier - adds.total), strike.degrees >= face
    return None if shows and may_be_degrees else shows


def _from_faces(scene: Scene, strike: Strike, roll: Roll, dice: Dice) -> tuple[int, bool]:
    """Raw damage and Fury from each die: Tearing, then Proven and Primitive, then degrees replace the lowest."""
    thrown = [_Rolled(faces[0], die.sides) for faces, die in zip(roll.faces or (), dice.dice, strict=True)]
    count = len(thrown) - strike.accurate_dice
    own, accurate = sorted(thrown[:count]), thrown[count:]
    if strike.held.weapon.has("Tearing") and own:
        _note(roll, f"Tearing drops the {own.pop(0).face}.")
    fury = bool(own) and own[-1].face >= _fury_face(scene, strike.held)  # Accurate's dice bring none
    kept = _within_limits(scene, strike.held, roll, sorted(own + accurate))
    raw = roll.number - sum(die.face for die in thrown) + sum(die.face for die in kept)
    if kept and not strike.swap_used:
        raw += _swap_for_degrees(scene, strike, roll, kept[0])
    roll.question.value = plain(raw)
    return raw, fury


def _swap_for_degrees(scene: Scene, strike: Strike, roll: Roll, lowest: _Rolled) -> int:
    """The damage gained by counting the lowest die as the degrees of success, up to its top face."""
    better = min(strike.degrees, lowest.sides)
    if better <= lowest.face or not scene.confirm("swap", strike.attacker, f"Degrees replace the {lowest.face}", True):
        return 0
    strike.swap_used = True
    _note(roll, f"The {lowest.face} counts as {better}.")
    return better - lowest.face


def _within_limits(scene: Scene, held: Held, roll: Roll, dice: list[_Rolled]) -> list[_Rolled]:
    """The dice as Proven and Primitive leave them."""
    least, most = _die_limits(scene, held, roll)
    if (least, most) == (1, MOST_SIDES):
        return dice
    if any(not least <= face <= most for face, _ in dice):
        _note(roll, f"Proven: at least {least} a die." if least > 1 else f"Primitive: at most {most} a die.")
    return sorted(_Rolled(min(max(face, least), most), min(sides, most)) for face, sides in dice)


def _die_limits(scene: Scene, held: Held, roll: Roll) -> tuple[int, int]:
    least = weapons.rating(scene, held, "Proven") or 1
    if held.weapon.has("Primitive") and held.weapon.native and scene.on(switches.NATIVES):
        _note(roll, "A practised native ignores Primitive.")
        return least, MOST_SIDES
    return least, weapons.rating(scene, held, "Primitive") or MOST_SIDES


class Hit(HitOptions):
    location: str | int = "body"
    pen: Count = 0
    type: str = "impact"
    fury: bool = False
    flame: bool = False

    @property
    def damage_type(self) -> DamageType:
        if self.type.lower() not in DAMAGE_TYPES:
            raise Refusal(f"“{self.type}” is no damage type. Use {', '.join(get_args(DamageType))}.")
        return DAMAGE_TYPES[self.type.lower()]


def described(options: Mapping[str, Option]) -> Hit:
    """Fire is energy, unless another type is named."""
    return Hit.read({"type": "energy", **options} if options.get("flame") else options)


def hit(scene: Scene, victim: Fighter, damage: int, options: Mapping[str, Option]) -> None:
    said = described(options)
    type, location = said.damage_type, body.overruled(scene, victim, locations.CHART.read(said.location))
    if force_field.stops(scene, victim, None, f"{victim.name} is hit in the {location.place}"):
        return
    wounds.land(scene, victim, Blow(damage, type, location, said.pen, said.fury))
    if said.flame:
        burning.catch_fire(scene, victim, damage)


def _hit_words(words: str) -> list[str]:
    """What is said of a hit, in the health box's shorthand or as the book prints it: “E, Pen 4”."""
    found = (match[0] for match in _HIT_WORD.finditer(" ".join(words.lower().split()).rstrip(".")))
    return [word for word in found if word != "damage"]


def read_hit(words: str) -> dict[str, Option]:
    options: dict[str, Option] = {}
    for word in _hit_words(words):
        if (pen := _PEN.fullmatch(word)) and re.fullmatch("[0-9]{1,3}", pen[1]):
            options["pen"] = int(pen[1])
        elif word in body.WORDS:
            options["location"] = body.WORDS[word]
        elif word in DAMAGE_TYPES:
            options["type"] = DAMAGE_TYPES[word]
        elif word in _MARKS:
            options[_MARKS[word]] = True
        else:
            raise Refusal(
                f"“{word[:40]}” means nothing in a hit. Try a location, p2, a damage type, fire or ! for Fury."
            )
    return options


def hit_in_words(words: str) -> str:
    """Such as “energy damage, Pen 4” for “p4 E”."""
    type, rest = "", []
    for word in _hit_words(words):
        if word in DAMAGE_TYPES:
            type = DAMAGE_TYPES[word]
        elif pen := _PEN.fullmatch(word):
            rest.append("Pen " + re.sub(" ?[x×*] ?", " × ", pen[1]).upper())
        elif word in _MARKS:
            rest.append(_MARKS[word].title())
        else:
            rest.append(f"to the {body.WORDS.get(word, word)}")
    return ", ".join([f"{type} damage".strip(), *rest])
