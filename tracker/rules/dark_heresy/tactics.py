"""How a Dark Heresy fighter acts in a forecast."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.tactics import Area, Manner, Plan, Reading, Tactics, all_alike
from tracker.engine.state.fighter import KnownSpell
from tracker.engine.state.homebrew import CustomAction
from tracker.engine.state.values import Option
from tracker.rules.d100 import body, grapple
from tracker.rules.d100.halves import FULL
from tracker.rules.dark_heresy.attack import two_weapons
from tracker.rules.dark_heresy.attack.modes import CALLED_SHOT
from tracker.rules.dark_heresy.character import abilities, names
from tracker.rules.dark_heresy.character.abilities import ABILITIES
from tracker.rules.dark_heresy.character.sheet import (
    CHARGE_MOVE,
    RUN,
    ActionContext,
    Characteristic,
    DamageType,
    Fight,
    Fighter,
    Held,
    Sheet,
    Weapon,
    missing_stat,
)
from tracker.rules.dark_heresy.equipment import force_field, weapons
from tracker.rules.dark_heresy.harm import wounds
from tracker.rules.dark_heresy.psychic import powers
from tracker.rules.dark_heresy.rolls import checks

_STANDARD, _ALL_OUT = "Standard Attack", "All Out Attack"
_CRIPPLING = 5  # critical damage
_PHYSIQUE: tuple[Characteristic, ...] = ("WS", "S", "T", "Ag")


class DarkHeresyTactics(Tactics[Sheet]):
    limit = 50
    ability_actions, cheats_death = ("Frenzy",), "Burn Fate"
    critical_tables = tuple(wounds.critical_table(type, part) for type in get_args(DamageType) for part in body.PARTS)
    stated = (
        "Fighters put out fire, break free and stand up first. With a gun they reload, brace, close to normal range "
        "and aim, and clear a jam if they have nothing else to use. "
        "With a blade they run in, charge, then aim and strike. A Two-Weapon Wielder uses both "
        "hands. Everyone dodges or parries. "
        "Fate rerolls a failed evasion, and is burnt to avert death. Psykers never push. Fear, phenomena and perils "
        "change nothing unless you have filled in their tables. Until you have filled in all the critical tables, "
        f"anyone with {_CRIPPLING} critical damage is down."
    )

    def lacks(self, fight: Fight, who: Fighter) -> list[Missing]:
        sheet, listed = who.sheet, weapons.such_as(who, weapons.is_any)
        complete = [held for held in listed if _is_complete(held.weapon)]
        shoots = any(not held.weapon.melee for held in complete or listed[:1])
        needed: tuple[Characteristic, ...] = (*_PHYSIQUE, "BS") if shoots else _PHYSIQUE
        lacking = [missing_stat(who, each) for each in needed if sheet.stats.get(each) is None]
        lacking += body.lacking_armour(who, sheet.armour)
        for held in [] if complete else listed[:1]:
            lacking += [held.missing("damage", "damage", "1d10+3")] if held.weapon.damage is None else []
            lacking += [held.missing("pen", "Pen")] if held.weapon.pen is None else []
        return lacking

    def enlist(self, fight: Fight, who: Fighter) -> Fighter:
        """A foe who keeps their own sheet is no minor one. A grenade that nobody has counted is their only one."""
        counted = tuple(
            each.replace(ammo=1) if each.kind == "thrown" and each.has("Blast") and each.ammo is None else each
            for each in who.sheet.weapons
        )
        sheet = who.sheet.replace(major=who.sheet.major or who.own_sheet, weapons=counted)
        return who.replace(own_sheet=False, sheet=sheet)

    def is_finished(self, who: Fighter) -> bool:
        return who.sheet.critical >= _CRIPPLING

    def melee_skill(self, who: Fighter) -> int:
        return who.sheet.stats.get("WS") or 0

    def can_go_on(self, fight: Fight, who: Fighter) -> bool:
        return who.sheet.turn.halves > 0 and not who.sheet.turn.attacks

    def plans(self, fight: Fight, who: Fighter, foe: Fighter, manner: Manner) -> Iterator[Plan]:
        if who.conditions:
            yield from _get_clear(fight, who)
        held = weapons.find(fight, who, manner.weapon) or weapons.bare_hands(fight, who)
        if held.weapon.dropped:
            yield Plan("Ready", {"weapon": held.id})
        yield from (_strike if manner.melee else _shoot)(fight, held, foe, manner)

    def manners(self, fight: Fight, who: Fighter) -> list[Manner]:
        complete = (held for held in weapons.armoury(fight, who) if _is_complete(held.weapon))
        return [manner for held in complete for manner in _manners(fight, held)]

    def serves(self, fight: Fight, who: Fighter, manner: Manner) -> bool:
        """In melee, only a pistol that is ready to fire serves. A jammed gun serves for want of anything else."""
        held = weapons.find(fight, who, manner.weapon)
        if not held or (weapon := held.weapon).broken or (weapon.kind == "thrown" and weapon.ammo == 0):
            return False
        if weapon.jammed and _has_another_weapon(fight, who):
            return False
        return manner.melee or (weapon.kind == "pistol" and not held.unusable) or not fight.engaged_with(who.id)

    def spell_area(self, spell: KnownSpell, taught: CustomAction) -> Area | None:
        if powers.shape_of(taught) != powers.BLAST:
            return None
        return Area("target" if taught.targets == "many" else "others", self.close_by)

    def reading(self, action: str, context: ActionContext, question: Question) -> Reading | None:
        if question.purpose in ("fury", "scatter", "phenomena", "perils"):
            return all_alike
        # The digits of these rolls give a location, or break a tie.
        if question.needs is None or question.purpose in ("attack", "focus", "resist"):
            return None
        needs = question.needs.total
        if question.purpose in ("flame", "snare", "spray"):
            return lambda roll: checks.degrees(needs, roll)[0]
        if question.purpose == "field":
            limit = force_field.OVERLOADS_ON[context.fight.fighters[question.owner].sheet.field_craftsmanship]
            return lambda roll: (roll <= needs, roll <= limit)
        if question.purpose == "defence":
            return lambda roll: result if (result := checks.degrees(needs, roll))[0] else None
        return lambda roll: checks.degrees(needs, roll)


def _is_complete(weapon: Weapon) -> bool:
    return weapon.damage is not None and weapon.pen is not None


def _has_another_weapon(fight: Fight, who: Fighter) -> bool:
    """A gun that is ready to fire, or more than a knife with a foe no further off than a run."""
    ready = [each.weapon for each in weapons.such_as(who, weapons.is_any) if not each.unusable]
    ready = [each for each in ready if _is_complete(each)]
    if any(each.gun for each in ready):
        return True
    run = RUN * (abilities.half_move(fight, who) or 1)
    foes = (each for each in fight.fighters.values() if each.fighting and each.opposes(who))
    is_near = any((fight.pair(who.id, each.id).distance or 0) <= run for each in foes)
    return is_near and any(each.melee and not each.has("Short") for each in ready)


def _plain_attacks(fight: Fight, held: Held) -> list[str]:
    """Those that take a half action, the likeliest first."""
    weapon = held.weapon
    if weapon.melee:
        talents = [each for each in ("Lightning Attack", "Swift Attack") if ABILITIES.has(fight, held.owner, each)]
        return [*talents, _STANDARD]
    modes = (("Semi-Auto", weapon.semi), (_STANDARD, weapon.single), ("Full Auto", weapon.full))
    return [action for action, has_mode in modes if has_mode] or [_STANDARD]


def _manners(fight: Fight, held: Held) -> Iterator[Manner]:
    weapon, (first, *others) = held.weapon, _plain_attacks(fight, held)
    covers_area = not weapon.melee and (weapon.has("Blast") or weapon.has("Spray"))
    area = Area("others", None if weapon.has("Spray") else weapon.ratings.get("Blast")) if covers_area else None
    plain = Manner(held.id, first, weapon.melee, spare=held.index is None, area=area, thrown=weapon.kind == "thrown")
    yield plain
    for action in others:
        yield replace(plain, action=action, words="single shots" if action == _STANDARD and weapon.gun else action)
    if not area and (weapon.melee or weapon.single):
        yield replace(plain, action=CALLED_SHOT, options=(("location", "head"),), words="Called Shots at the head")
    if weapon.melee:
        yield replace(plain, action=_ALL_OUT, words=_ALL_OUT, rash=True)


def _get_clear(fight: Fight, who: Fighter) -> Iterator[Plan]:
    if who.has(names.SNARED):
        yield Plan("Break Free")
    if grapple.opponent(fight, who):
        yield Plan("Control Grapple" if who.has(grapple.GRAPPLING) else "Escape Grapple")
    if who.has(names.PRONE):
        yield Plan("Stand")


def _attack(fight: Fight, held: Held, foe: Fighter, manner: Manner) -> Iterator[Plan]:
    """With the half action that a plain attack leaves spare, they draw, brace or aim."""
    who, plan, takes_the_turn = held.owner, manner.at(foe), manner.action in (CALLED_SHOT, _ALL_OUT)
    if who.sheet.turn.halves >= FULL:
        drawn = held.index is None or held.weapon.kind == "thrown" or held.id == who.sheet.in_hand
        if not drawn and weapons.in_hand(fight, who).id != held.id:
            yield Plan("Ready", {"weapon": held.id})
        if held.weapon.kind == "heavy" and not who.has(names.BRACED):
            yield Plan("Brace")
        if takes_the_turn:
            yield plan
        if not held.weapon.has("Spray"):  # which makes no roll to hit
            yield Plan("Aim")
    both_hands = _both_hands(fight, held, foe)
    if not takes_the_turn:
        plan.options |= both_hands
        yield plan
    for action in _plain_attacks(fight, held):
        if action != manner.action:
            yield Plan(action, {"weapon": held.id, "target": foe.id, **both_hands})


def _advance(fight: Fight, who: Fighter) -> Iterator[Plan]:
    half_move = abilities.half_move(fight, who) or 1
    yield Plan("Run", advance=RUN * half_move)
    yield Plan("Move", advance=half_move)


def _strike(fight: Fight, held: Held, foe: Fighter, manner: Manner) -> Iterator[Plan]:
    who, pair = held.owner, fight.pair(held.owner.id, foe.id)
    if not pair.engaged:
        half_move = abilities.half_move(fight, who) or 1
        if who.sheet.turn.halves >= FULL and (pair.distance or 0) <= CHARGE_MOVE * half_move:
            yield Plan("Charge", {"weapon": held.id, "target": foe.id})
        if (pair.distance or 0) > half_move + 1:
            yield from _advance(fight, who)
            return
    yield from _attack(fight, held, foe, manner)


def _shoot(fight: Fight, held: Held, foe: Fighter, manner: Manner) -> Iterator[Plan]:
    weapon, distance = held.weapon, fight.pair(held.owner.id, foe.id).distance
    if weapon.jammed or weapon.ammo == 0:
        yield Plan("Clear Jam" if weapon.jammed else "Reload", {"weapon": held.id})
        return
    listed = weapons.listed_range(held) if distance else None
    if distance and listed and distance > listed * (2 if weapon.gun and not weapon.has("Spray") else 1):
        yield from _advance(fight, held.owner)
    yield from _attack(fight, held, foe, manner)


def _both_hands(fight: Fight, held: Held, foe: Fighter) -> dict[str, Option]:
    """The option to attack twice, if the other hand's weapon reaches the foe too."""
    second = two_weapons.skilled_pairing(fight, held)
    if not second or not _is_complete(second.weapon) or second.weapon.kind == "thrown":
        return {}
    reaches = second.weapon.gun or held.weapon.melee or fight.pair(held.owner.id, foe.id).engaged
    return {two_weapons.BOTH_HANDS: True} if reaches else {}
