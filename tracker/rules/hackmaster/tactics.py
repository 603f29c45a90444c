"""How a HackMaster fighter acts in a forecast."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.rolls.forms import Field
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.tactics import Manner, Plan, Tactics
from tracker.engine.state.values import Option
from tracker.engine.time.seconds import is_up
from tracker.rules.hackmaster import count
from tracker.rules.hackmaster.abilities import numbers, poison
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES
from tracker.rules.hackmaster.attack.attacks import BANDS
from tracker.rules.hackmaster.attack.moves import feet_covered, lacking_reach
from tracker.rules.hackmaster.character import names, weapons
from tracker.rules.hackmaster.character.equipment import Weapon
from tracker.rules.hackmaster.character.sheet import Fight, Fighter, Sheet, kind_of, missing
from tracker.rules.hackmaster.character.weapons import Held

_CONTACT = 5  # feet
_LONGEST_JOG = 5  # seconds
_PUNCH = ("unarmed_attack", "strength")
_AS_IT_COMES = ""  # the weapon of a monster's routine, or of someone who fights with two


class HackMasterTactics(Tactics[Sheet]):
    limit, trial_length, close_by = 600, 30, 10
    distance_unit = "ft"
    stated = (
        "Fighters stand up first. They shoot aimed shots, but not from melee, or else jog in and engage. A monster "
        "follows its routine, and whoever holds two weapons uses both. They stand their ground and take every "
        "counter. Luck points are spent as soon as they help. Criticals and fumbles do more than their damage only by "
        "your own tables, and nobody turns the undead. "
        "Whoever loses a morale check is out of the fight; a morale modifier that the sheet lacks is left out."
    )

    def lacks(self, fight: Fight, who: Fighter) -> list[Missing]:
        sheet = who.sheet
        needed = {"defence": sheet.defence, "dr": sheet.dr}
        if ABILITIES.has(fight, who, "Dodge"):
            needed["dex_defence"] = sheet.dex_defence
        if kind_of(who) != "monster" or ABILITIES.has(fight, who, names.RESOLUTE):
            needed["con"] = sheet.con  # without it a character could fall, but never die
        elif numbers.checks_trauma(fight, who) and _faces_poison(fight, who):
            needed["con"] = poison.resistance(who).value
        if numbers.checks_trauma(fight, who):
            # With its hit points known, only a level can be missing from the threshold of pain.
            needed |= {"save": sheet.trauma_save, "level": numbers.threshold_of_pain(fight, who.replace(max_health=1))}
        lacking = [missing(who, name) for name, number in needed.items() if number is None]
        if not any(map(_is_complete, sheet.weapons)):
            lacking += _lacking_weapon(who)
        if any(pair.distance and not pair.band for pair in fight.pairs if who.id in (pair.a, pair.b)):
            lacking += _lacking_ranges(who)
        return lacking

    def may_lack(self, fight: Fight) -> list[Missing]:
        """Ranges for a shot, reach to engage, and the knife or else the punch after a near-perfect defence."""
        later = []
        for who in (each for each in fight.in_order() if each.fighting and each.side != "neutral"):
            later += [] if fight.engaged_with(who.id) else _lacking_ranges(who)
            blades = (held for held in _fought_with(who) if not held.weapon.missile and held.weapon.reach is None)
            later += map(lacking_reach, blades)
            if knife := weapons.usual(who, lambda weapon: weapon.knife):
                later += _lacking_figures(knife, "attack", "damage")
            else:
                later += [missing(who, name) for name in _PUNCH if getattr(who.sheet, name) is None]
        return later

    def minds_distance(self, fight: Fight, who: Fighter) -> bool:
        return any(held.weapon.missile for held in _fought_with(who))

    def stand_in(self, who: Fighter, other: Fighter) -> Fighter:
        """A monster's numbers stay a monster's on the party's side, where they would otherwise need a level."""
        copied = super().stand_in(who, other.replace(sheet=other.sheet.replace(kind=kind_of(other))))
        return copied.replace(abilities=other.abilities)

    def enlist(self, fight: Fight, who: Fighter) -> Fighter:
        """Someone who is holding would never come up. Nobody strikes the fallen while a foe is standing."""
        who = who.replace(sheet=who.sheet.replace(spares_the_fallen=True))
        holding = fight.started and who.initiative is None and not count.floored(who)
        return who.replace(own_sheet=False, initiative=fight.time.now if holding else who.initiative)

    def is_down(self, who: Fighter) -> bool:
        return who.status != "fighting" or count.floored(who) is not None

    def melee_skill(self, who: Fighter) -> int:
        return max((weapon.attack or 0 for weapon in who.sheet.weapons if not weapon.missile), default=0)

    def can_go_on(self, fight: Fight, who: Fighter) -> bool:
        return is_up(fight, who)

    def plans(self, fight: Fight, who: Fighter, foe: Fighter, manner: Manner) -> Iterator[Plan]:
        if fight.at_opening(who).has(names.PRONE):
            yield Plan("Stand Up")
        if who.has(names.HELD_AT_BAY):
            yield Plan("Close In")
        pair, held = fight.pair(who.id, foe.id), _held(who, manner)
        distance = 0 if pair.engaged else pair.distance or 0
        at_foe: dict[str, Option] = {"weapon": held.id, "target": foe.id}
        if (to_go := distance - ((held.weapon.extreme or distance) if held.weapon.missile else _CONTACT)) > 0:
            # Half the way at a time, since the foe may be coming to meet them.
            seconds = min(max(int(to_go / 2 / max(feet_covered(fight, who, "jog", 1), 1)), 1), _LONGEST_JOG)
            yield Plan("Move", {"pace": "jog", "seconds": seconds}, advance=feet_covered(fight, who, "jog", seconds))
            return
        if not (pair.engaged or held.weapon.missile):
            yield Plan("Engage", at_foe)
        yield Plan(manner.action, at_foe)
        if manner.words:
            yield Plan("Attack", at_foe)

    def manners(self, fight: Fight, who: Fighter) -> list[Manner]:
        complete = [held for held in weapons.armoury(who) if _is_complete(held.weapon)]
        if who.sheet.routine:
            return [Manner(_AS_IT_COMES, "Attack", True)]
        if weapons.second_hand(who):
            missiles = (Manner(held.id, "Attack", False) for held in complete if held.weapon.missile)
            return [Manner(_AS_IT_COMES, "Attack", True), *missiles]
        return [manner for held in complete for manner in _manners(held)] or [Manner(weapons.FIST, "Attack", True)]

    def serves(self, fight: Fight, who: Fighter, manner: Manner) -> bool:
        return manner.melee or not fight.engaged_with(who.id)


def _manners(held: Held) -> Iterator[Manner]:
    plain = Manner(held.id, "Attack", not held.weapon.missile)
    yield plain
    if plain.melee and held.weapon.jab is not None:
        yield replace(plain, action="Jab", words="jabs")
    if plain.melee:
        yield replace(plain, action="Aggressive", words="Aggressive attacks", rash=True)


def _held(who: Fighter, manner: Manner) -> Held:
    if manner.weapon != _AS_IT_COMES:
        return weapons.find(who, manner.weapon) or weapons.fist(who)
    in_hand = None if who.sheet.routine else weapons.usual(who, weapons.is_melee)
    if in_hand and _is_complete(in_hand.weapon):
        return in_hand
    return weapons.usual(who, _is_complete) or weapons.fist(who)


def _faces_poison(fight: Fight, who: Fighter) -> bool:
    return any(ABILITIES.has(fight, each, "Poison") for each in fight.in_order() if each.opposes(who))


def _fought_with(who: Fighter) -> list[Held]:
    """The weapons whose numbers are known, or else the first, whose numbers are asked for."""
    carried = weapons.armoury(who)
    return [held for held in carried if _is_complete(held.weapon)] or carried[:1]


def _lacking_ranges(who: Fighter) -> list[Missing]:
    bows = (held for held in _fought_with(who) if held.weapon.missile)
    unranged = (held for held in bows if all(getattr(held.weapon, band) is None for band in BANDS))
    return [held.missing(band, f"{band} range, ft") for held in unranged for band in BANDS]


def _lacking_weapon(who: Fighter) -> list[Missing]:
    if not (held := next(iter(weapons.armoury(who)), None)):
        return [Missing(who.id, Field("sheet.weapons", "a weapon", "choices"))]
    return _lacking_figures(held, "attack", "damage", "speed")


def _lacking_figures(held: Held, *wanted: str) -> list[Missing]:
    asked = (("attack", "attack bonus", ""), ("damage", "damage", "2d8p+2"), ("speed", "speed", ""))
    return [held.missing(*each) for each in asked if each[0] in wanted and getattr(held.weapon, each[0]) is None]


def _is_complete(weapon: Weapon) -> bool:
    return weapon.attack is not None and weapon.damage is not None and weapon.speed is not None
