"""A HackMaster fighter's numbers. None means unknown, never zero."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args

from pydantic import AfterValidator
from pydantic import Field as Bounds

from tracker.engine.homebrew.spells import UNLISTED
from tracker.engine.rolls.forms import Field
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset import actions, scene
from tracker.engine.state import fight, fighter
from tracker.engine.state.values import Count, Line, Name, Value
from tracker.rules.hackmaster.character import names
from tracker.rules.hackmaster.character.equipment import SHIELDS, Bonus, Shield, ShieldKind, Weapon
from tracker.rules.hackmaster.character.paces import tidied

Size = Literal["tiny", "small", "medium", "large", "huge", "gigantic", "enormous", "colossal"]
Kind = Literal["monster", "character", "fighter"]
InitiativeDie = Literal["d12", "d10", "d8", "d6", "d4", "d3"]

SIZES: tuple[Size, ...] = get_args(Size)
# The threshold of pain as a percentage of hit points: the base, and what each level adds.
_THRESHOLD_PERCENT: dict[Kind, tuple[int, int]] = {"monster": (40, 0), "character": (30, 1), "fighter": (30, 2)}
LABELS = {
    "defence": "Defence bonus",
    "shield_part": "Shield’s part of defence",
    "dex_defence": "Dexterity’s part of defence",
    "dr": "DR, worn",
    "natural_dr": "DR, natural",
    "initiative": "Initiative modifier",
    "top": "Threshold of pain",
    "save": "Trauma save",
    "con": "Constitution",
    "level": "Level",
    "strength": "Strength damage",
    "unarmed_attack": "Unarmed attack bonus",
    "first_aid": "First Aid skill",
    "spell_points": "Full spell points",
    "physical": "Constitution in physical saves",
    "mental": "Wisdom in mental saves",
    "dodge": "Dexterity in dodge saves",
    "charisma": "Charisma",
    "morale": "Morale bonus",
    "will_factor": "Will Factor",
}
# Those that a draft asks for, and that are typed with a sign.
_MODIFIERS = ("initiative", "defence", "dex_defence", "strength", "unarmed_attack", "morale", "will_factor")
OF_ONE_FIGHT = (
    *("blows", "doing", "borrowed", "faced", "behind", "unfaced", "hands", "guard_spent"),
    *("casting", "recovered_on", "others_on", "spares_the_fallen", "has_turned"),
)
_WEAR = ("shield_broken", "wounds", "tended", "luck_spent", "spells_cast")
_TRAITS = {"no_trauma": names.NO_TRAUMA, "needs_no_shield": names.NEEDS_NO_SHIELD}


@lru_cache(maxsize=256)
def routine_of(text: str) -> tuple[str, ...]:
    """`2@ Claw; Bite` is Claw, Claw, Bite."""
    names = []
    for part in filter(None, map(str.strip, text.split(";"))):
        match = re.fullmatch(r"(?:([1-9]) ?@ ?)?([^@]+)", part)
        if not match:
            raise ValueError(f"“{part}” is no part of a routine; write it like 2@ Claw; Bite")
        names += [match[2]] * int(match[1] or 1)
    return tuple(names)


def _checked_routine(text: str | None) -> str | None:
    routine_of(text or "")
    return text


class Wound(Value):
    points: Annotated[int, Bounds(ge=0)] = 1
    days: Count = 0  # of rest towards its next point


class Hands(Value):
    """Where two attacking weapons stand in their counts."""

    main: Line  # the weapon in the main hand
    second_next: bool = False
    lag: Count | None = None  # from the next blow to the other weapon's. None before the first blow of a melee
    others_on: int | None = None  # the second weapon's, as `Sheet.others_on` is the main one's


class Casting(Value):
    """A spell that has been paid for and has yet to go off."""

    name: Name
    targets: tuple[str, ...] = ()
    cost: Count = 0  # in spell points, with the extra
    extra: Count = 0
    fatigue: Count = 0  # the seconds of it that will follow

    @property
    def in_words(self) -> str:
        return "a spell" if self.name == UNLISTED else self.name


class Sheet(fighter.Sheet):
    kind: Kind | None = None  # by default, foes are monsters and the rest characters
    size: Size = "medium"
    level: Count | None = None
    con: Count | None = None
    initiative: Bonus | None = None
    initiative_die: InitiativeDie = "d12"
    defence: Bonus | None = None  # with the shield's part
    shield_part: Bonus | None = None  # where it is known; see `from_shield`
    dex_defence: Bonus | None = None
    dr: Count | None = None
    natural_dr: Count = 0
    shield: ShieldKind = "none"
    shield_broken: bool = False
    top: Count | None = None  # as printed; otherwise worked out
    top_unread: bool = False  # an import could not read it, so it is asked for and not worked out
    save: Count | None = None
    knock_back: Annotated[int, Bounds(ge=1, le=999)] | None = None
    paces: Annotated[Line | None, AfterValidator(tidied)] = None  # where they are not the usual for its size
    strength: Bonus | None = None
    unarmed_attack: Bonus | None = None
    unarmed_damage: Bonus = 0
    weapons: tuple[Weapon, ...] = (Weapon(name="Melee weapon"), Weapon(name="Missile weapon", missile=True))
    routine: Annotated[Line | None, AfterValidator(_checked_routine)] = None
    blows: int = 0  # struck so far, which is the place in the routine
    doing: Line = ""  # what the wait for the next second is for
    wounds: tuple[Wound, ...] = ()
    first_aid: Count | None = None  # the skill, as a percentage
    tended: bool = False  # has had first aid since they last rested
    borrowed: Count = 0  # hit points that resolve lends for a while, which offset the wounds
    luck_spent: Count = 0
    faced: tuple[str, ...] = ()  # the ids of those who have attacked them, kept only where an ability may ask
    behind: tuple[str, ...] = ()  # the ids of attackers at their rear
    unfaced: tuple[str, ...] = ()  # and of those who came when three were there already
    hands: Hands | None = None
    guard_spent: bool = False  # since their last blow, they have met one with two hands or a second weapon
    physical: Bonus | None = None  # what an ability score adds to a character's level in each kind of save
    mental: Bonus | None = None
    dodge: Bonus | None = None
    morale: Bonus | None = None  # against the tenacity of those whom they wound
    charisma: Count | None = None
    will_factor: Bonus | None = None  # only the undead have one
    has_turned: bool = False
    spell_points: Count | None = None  # when rested. What is left of them is a pool of the fighter's
    spells_cast: tuple[Name, ...] = ()  # clerical ones, since they last slept
    casting: Casting | None = None
    recovered_on: int | None = None  # the second in which spell fatigue ended, and their weapon's count began
    others_on: int | None = None  # while they strike a helpless foe at half speed, the second of the full count
    spares_the_fallen: bool = False  # sure to turn from a fallen foe to one who stands, as a forecast's fighters are

    @classmethod
    def take_out_abilities(cls, stored: dict[str, Any]) -> list[dict[str, Any]]:
        return [{"name": name} for flag, name in _TRAITS.items() if stored.pop(flag, False)]

    def fresh(self) -> Self:
        return self.replace(**{name: type(self).field_defaults()[name] for name in (*_WEAR, *OF_ONE_FIGHT)})

    @property
    def size_rank(self) -> int:
        return SIZES.index(self.size) + 1

    @property
    def whole_shield(self) -> Shield | None:
        return None if self.shield_broken else SHIELDS.get(self.shield)

    @property
    def from_shield(self) -> int:
        """How much of the defence bonus is the shield's. A printed bonus cannot hold more of it than it has."""
        if not (carried := SHIELDS.get(self.shield)):
            return 0
        if self.shield_part is not None:
            return self.shield_part
        return carried.defence if self.defence is None else min(carried.defence, max(self.defence, 0))

    @property
    def trauma_save(self) -> int | None:
        return self.save if self.save is not None or self.con is None else self.con // 2


Fighter: TypeAlias = fighter.Fighter[Sheet]
Fight: TypeAlias = fight.Fight[Sheet]
Scene: TypeAlias = scene.Scene[Sheet]
ActionContext: TypeAlias = actions.ActionContext[Sheet]


@cache
def field(attribute: str) -> Field:
    return Field(f"sheet.{attribute}", LABELS[attribute], signed=attribute in _MODIFIERS)


def missing(who: Fighter, attribute: str) -> Missing:
    return Missing(who.id, field(attribute))


def kind_of(who: Fighter) -> Kind:
    return who.sheet.kind or ("monster" if who.side == "foes" else "character")


def threshold_of_pain(who: Fighter, level: int | None = None, adjust: Callable[[int], float] = float) -> int | None:
    """A share of full hit points, rounded up, unless the sheet gives one.

    `level` stands in for an unknown level, and `adjust` changes the percentage.
    """
    base, per_level = _THRESHOLD_PERCENT[kind_of(who)]
    level = level if who.sheet.level is None else who.sheet.level
    if who.sheet.top is not None or who.sheet.top_unread or who.max_health is None or (per_level and level is None):
        return who.sheet.top
    return ceil(who.max_health * adjust(base + per_level * (level or 0)) / 100)
