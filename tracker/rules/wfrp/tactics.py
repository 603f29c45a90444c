"""How a WFRP fighter acts in a forecast."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.tactics import Area, Manner, Plan, Reading, Tactics
from tracker.rules.d100 import body, grapple
from tracker.rules.d100.dice import swapped
from tracker.rules.d100.halves import FULL, HALF
from tracker.rules.wfrp.actions import movement
from tracker.rules.wfrp.attack import defence, weapons
from tracker.rules.wfrp.character import mounts, names, profile, switches
from tracker.rules.wfrp.character.sheet import (
    FIRE_MODES,
    ActionContext,
    Fight,
    Fighter,
    FireMode,
    Held,
    Sheet,
    Stat,
    stat_field,
)
from tracker.rules.wfrp.harm import criticals, damage, falling

_PHYSIQUE: tuple[Stat, ...] = ("WS", "S", "T", "Ag")
_PLAIN_ATTACKS = (
    names.STANDARD_ATTACK,
    names.CHARGE,
    names.SWIFT_ATTACK,
    names.ALL_OUT_ATTACK,
    names.GUARDED_ATTACK,
    *names.BURSTS.values(),
)
_MODE_OF: dict[str, FireMode] = {action: mode for mode in FIRE_MODES if (action := names.BURSTS.get(mode))}
_MOST_CRITICALS = 2
_CHARGE, _RUN = movement.CHARGE // movement.MOVE, movement.RUN // movement.MOVE  # in Moves
_WITHIN_A_STEP = 4  # yards
_WORTH_DRAWING = 0.75  # of the worth of the weapon that it stands in for


class WfrpTactics(Tactics[Sheet]):
    limit = 50
    ability_actions, cheats_death = ("Frenzy",), "Spend Fate"
    critical_tables = tuple(map(criticals.table, body.PARTS))
    stated = (
        "Fighters wrestle whoever they hold, or else break free and stand up. Fliers keep moving. "
        "Those who fail against Terror leave the fight. "
        "With a missile weapon they clear jams, reload, close to long range, set the fire mode, and aim single shots. "
        "They draw another loaded gun sooner than run up or reload. "
        "With a blade they run in and charge, and make a single blow from Parrying Stance or after "
        "aiming. Everyone parries or dodges when it is free. Fortune rerolls a failed defence, and Fate averts death. "
        "Nobody intercepts. Unless you have filled in the critical tables, a maiming critical or a second one of any "
        "kind puts a fighter down."
    )

    def lacks(self, fight: Fight, who: Fighter) -> list[Missing]:
        sheet = who.sheet
        shoots = any(not weapon.melee and weapon.damage is not None for weapon in sheet.weapons)
        needed: tuple[Stat, ...] = (*_PHYSIQUE, "BS") if shoots else _PHYSIQUE
        if mounts.movement(fight, who) is None and _must_close(fight, who):
            needed = (*needed, "M")
        lacking = [Missing(who.id, stat_field(each)) for each in needed if sheet.stats.get(each) is None]
        lacking += body.lacking_armour(who, sheet.protection)
        if sheet.weapons and all(weapon.damage is None for weapon in sheet.weapons):
            lacking.append(damage.missing_damage(weapons.armoury(who)[0]))
        return lacking

    def is_finished(self, who: Fighter) -> bool:
        return who.sheet.maimed or who.sheet.criticals >= _MOST_CRITICALS

    def melee_skill(self, who: Fighter) -> int:
        return who.sheet.stats.get("WS") or 0

    def can_go_on(self, fight: Fight, who: Fighter) -> bool:
        return who.sheet.turn.halves > 0 and not who.sheet.turn.attacked

    def plans(self, fight: Fight, who: Fighter, foe: Fighter, manner: Manner) -> Iterator[Plan]:
        if who.conditions:
            yield from _get_clear(fight, who)
        held = weapons.find(who, manner.weapon) or weapons.bare_hands(who)

        if falling.must_move(fight, who) and (not held.weapon.melee or fight.pair(who.id, foe.id).engaged):
            yield Plan(names.MOVE, {"leaves": False})
        if held.weapon.hand == "stowed":
            yield Plan(names.READY, {"draw": held.id})
        yield from (_strike if held.weapon.melee else _shoot)(fight, held, foe, manner)

    def manners(self, fight: Fight, who: Fighter) -> list[Manner]:
        complete = (held for held in weapons.armoury(who) if held.weapon.damage is not None)
        return [manner for held in complete for manner in _manners(fight, held)]

    def serves(self, fight: Fight, who: Fighter, manner: Manner) -> bool:
        """Of missile weapons, only a pistol that is ready to fire serves in melee."""
        held = weapons.find(who, manner.weapon)
        if not held or (weapon := held.weapon).broken or (weapon.kind == "thrown" and weapon.ammo == 0):
            return False
        return manner.melee or (weapon.kind == "pistol" and not held.unusable) or not fight.engaged_with(who.id)

    def readier(self, fight: Fight, who: Fighter, foe: Fighter, manner: Manner) -> str | None:
        """Another loaded bow or gun, when this one falls short, would be slow to reload, or is one stowed shot."""
        if manner.melee or not (held := weapons.find(who, manner.weapon)):
            return None
        distance = fight.pair(who.id, foe.id).distance or 0
        reach = held.weapon.long or distance
        falls_short = distance > reach
        worth_a_ready = falls_short or (held.weapon.ammo == 0 and weapons.reload_time(fight, held) > HALF)
        if not (worth_a_ready or (held.weapon.hand == "stowed" and held.weapon.clip == 1)):
            return None
        for other in weapons.carried(who) if worth_a_ready else weapons.wielded(who):
            gun = other.weapon
            if gun.kind in ("melee", "thrown") or not gun.ammo or other.unusable:
                continue
            reaches = (gun.long or 0) > reach if falls_short else (gun.long or 0) >= distance
            if reaches and weapons.worth(fight, other) >= _WORTH_DRAWING * weapons.worth(fight, held):
                return other.id
        return None

    def is_wounded(self, before: Fighter, after: Fighter) -> bool:
        """With no Wounds left, a blow gives a critical and nothing to count."""
        return after.sheet.criticals > before.sheet.criticals or after.status != before.status

    def reading(self, action: str, context: ActionContext, question: Question) -> Reading | None:
        own_tables = bool(context.fight.homebrew.tables)  # which may tell one place from another
        if question.purpose == "critical":
            return lambda roll: tuple(criticals.effect_number(roll, value) for value in range(1, 11))
        if question.purpose == "location":
            return lambda roll: criticals.LOCATIONS.at(roll).place
        if question.needs is None:
            return None
        needs = question.needs.total
        if question.purpose in ("defence", "fury", "shrapnel"):
            return lambda roll: roll <= needs
        held = weapons.chosen(context)
        at_one_target = action in _PLAIN_ATTACKS and question.owner == context.actor.id and not context.fighters("then")
        if question.purpose != "attack" or not at_one_target or not held:
            return None
        single = action not in names.BURSTS.values()
        jams_on = weapons.jams_on(held.weapon, "single" if single else "full")

        def read(roll: int) -> Hashable:
            if roll >= jams_on or roll > needs:
                return max(roll, jams_on - 1)
            place = criticals.LOCATIONS.at(swapped(roll)).place
            spot = place if own_tables else body.armour_on(context.target.sheet.protection, place)
            return spot, 0 if single else (needs - roll) // 10

        return read


def _must_close(fight: Fight, who: Fighter) -> bool:
    """Whether some foe is further off than one of their weapons reaches."""
    usable = [weapon for weapon in who.sheet.weapons if weapon.damage is not None]
    foes = (each for each in fight.fighters.values() if each.fighting and each.opposes(who))
    furthest = max((fight.pair(who.id, foe.id).distance or 0 for foe in foes), default=0)
    if not usable or any(weapon.melee for weapon in usable):
        return furthest >= _WITHIN_A_STEP
    return any(weapon.long and furthest > weapon.long for weapon in usable)


def _manners(fight: Fight, held: Held) -> Iterator[Manner]:
    """A gun's plainest is the fire mode that it is set to."""
    weapon, swift = held.weapon, (profile.number(fight, held.owner, "A") or 1) > 1
    area = Area("others") if weapon.has("Shrapnel") else None
    singly = [names.SWIFT_ATTACK, names.STANDARD_ATTACK] if swift and not area else [names.STANDARD_ATTACK]
    has_modes = fight.switches[switches.FIRE_MODES] and not weapon.melee
    modes = sorted(weapon.modes, key=lambda mode: mode != weapon.setting) if has_modes else ["single"]
    first, *others = (action for mode in modes for action in (singly if mode == "single" else [names.BURSTS[mode]]))
    plain = Manner(held.id, first, weapon.melee, spare=held.index is None, thrown=weapon.kind == "thrown")
    for action in (first, *others):
        covers = area if action == names.STANDARD_ATTACK else None
        yield replace(plain, action=action, words="" if action == first else action, area=covers)
    if "single" in modes and not area:
        head = (("location", "head"),)
        yield replace(plain, action=names.STANDARD_ATTACK, options=head, words="called shots at the head")
    if weapon.melee:
        yield replace(plain, action=names.ALL_OUT_ATTACK, words=names.ALL_OUT_ATTACK, rash=True)


def _get_clear(fight: Fight, who: Fighter) -> Iterator[Plan]:
    if who.has(names.SNARED) or grapple.opponent(fight, who):
        yield Plan(names.WRESTLE)
        yield Plan(names.ESCAPE)
    if who.has(names.PRONE):
        yield Plan(names.STAND_OR_MOUNT, {"to": "stand"})
    if who.has(names.TERRIFIED):
        yield Plan(names.RUN)


def _advance(fight: Fight, who: Fighter) -> Iterator[Plan]:
    yards = movement.move_yards(fight, who) or 0
    yield Plan(names.RUN, advance=_RUN * yards)
    yield Plan(names.MOVE, advance=yards)


def _strike(fight: Fight, held: Held, foe: Fighter, manner: Manner) -> Iterator[Plan]:
    who, pair = held.owner, fight.pair(held.owner.id, foe.id)
    whole_turn = who.sheet.turn.halves == FULL
    if not pair.engaged:
        if whole_turn and (pair.distance or 0) <= _CHARGE * (movement.move_yards(fight, who) or 0):
            yield Plan(names.CHARGE, {"weapon": held.id, "target": foe.id})
        if (pair.distance or 0) >= _WITHIN_A_STEP:
            yield from _advance(fight, who)
            return
    if whole_turn:
        if manner.action != names.STANDARD_ATTACK:
            yield manner.at(foe)
        if who.has(names.FRENZIED):
            yield Plan(names.ALL_OUT_ATTACK, {"weapon": held.id, "target": foe.id})
        if held.index is not None and defence.cannot_parry(fight, who):
            yield Plan(names.PARRYING_STANCE)
        yield Plan(names.AIM)
    yield Plan(names.STANDARD_ATTACK, manner.at(foe).options)


def _shoot(fight: Fight, held: Held, foe: Fighter, manner: Manner) -> Iterator[Plan]:
    who, weapon, mode = held.owner, held.weapon, _MODE_OF.get(manner.action, "single")
    if weapon.jammed or (weapon.ammo is not None and weapon.ammo < weapons.rate(weapon, mode)):
        yield Plan(names.CLEAR_JAM if weapon.jammed else names.RELOAD, {"weapon": held.id})
        return
    distance = fight.pair(who.id, foe.id).distance
    if distance and weapon.long and distance > weapon.long:
        yield from _advance(fight, who)
    if weapon.setting != mode and weapons.has_modes(fight, weapon):
        yield Plan(names.CHANGE_SETTING, {"weapon": held.id, "mode": mode})
    if who.sheet.turn.halves == FULL:
        if manner.action != names.STANDARD_ATTACK:
            yield manner.at(foe)
        if mode == "single":
            yield Plan(names.AIM)
    if mode == "single":
        yield Plan(names.STANDARD_ATTACK, manner.at(foe).options)
