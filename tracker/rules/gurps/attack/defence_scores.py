"""Which defences a fighter has against an attack, and the score of each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Literal

from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.state.fighter import KnownSpell
from tracker.rules.gurps.character import abilities, bodies, holds, mobility, names, posture, switches
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import Fight, Fighter, Weapon, base, best_of
from tracker.rules.gurps.rolls import success_rolls
from tracker.rules.gurps.turns import turn, weapons
from tracker.rules.gurps.turns.weapons import Held

Kind = Literal["dodge", "parry", "block"]
_FENCING_SKILLS = re.compile(r"\b(?:rapier|(?<!cavalry )sab(?:er|re)|small ?sword|main.gauche)\b", re.IGNORECASE)
_NIMBLE_ARTS = ("Judo", "Karate", "Boxing")
_ANY_BLOW = Weapon()
_PARRIED = {"melee": 0, "thrown": -1, "small thrown": -2}  # what can be parried, and at what penalty
_PIERCE_SHIELDS = ("gun", "beam")  # they cannot be blocked
_CONDITION_PENALTIES = {names.OFF_BALANCE: -2, names.GUARD_DOWN: -2, names.STRAINED: -1}
_NO_RETREAT = (names.RECOVERING, names.GRAPPLED, names.PINNED, names.BOUND, names.KNEELING, names.SITTING)
_WHILE_HELD = {"dodge": -1, "parry": -2, "block": -2}  # what DX −4 comes to in each
_REPEAT_PARRY = {"ordinary": -4, "fencing": -2}  # for each earlier parry this turn
_HANDS = {side: Weapon(name=f"{side.capitalize()} hand", grip="body") for side in ("right", "left")}


@dataclass(slots=True)
class Threat:
    """An attack as its target sees it. The default is a plain blow from the front, as the row supposes."""

    attacker: str | None = None
    weapon: Weapon = _ANY_BLOW
    facing: str = "front"
    penalties: tuple[Part, ...] = ()
    held: Held | None = None
    during: str = ""  # the target's maneuver, if this is a Wait that has cut into it before it was taken
    unseen: bool = False  # from hiding, so the target is unaware whatever their row says

    def maneuver_of(self, who: Fighter) -> str:
        return self.during or turn.in_force(who)

    def situation(self, fight: Fight, who: Fighter, kind: str = "") -> Situation:
        foe = fight.fighters[self.attacker] if self.attacker else None
        purposes = (kind, self.facing) if self.held else (kind, self.facing, self.weapon.kind)
        return Situation(fight, who, foe, self.held, purposes)


@dataclass(slots=True)
class Defence:
    """One way to defend."""

    kind: Kind
    sum: Sum
    held: Held | None = None  # what parries
    spell: KnownSpell | None = None  # a Blocking spell, which is rolled against its own skill

    @property
    def tool(self) -> str:
        return self.held.weapon.identity if self.held else ""


@dataclass(slots=True)
class _Parry:
    parts: list[Part]
    held: Held
    nimble: bool  # gains +3 from a retreat, as a dodge does


def barred(fight: Fight, who: Fighter, threat: Threat) -> str | None:
    if not who.fighting:
        return "helpless"
    if who.has(names.PINNED):
        return "pinned"
    if threat.maneuver_of(who) == names.ALL_OUT_ATTACK and not fight.ended:
        return "All-Out Attack"
    if threat.unseen or who.has(names.UNAWARE):
        return "unaware"
    behind = threat.facing == "behind" and not ABILITIES.named("allow", abilities.DEFENCE, threat.situation(fight, who))
    return "from behind" if behind else None


def can_retreat(fight: Fight, who: Fighter, threat: Threat) -> bool:
    held_back = mobility.stunned(who) or who.first_of(*_NO_RETREAT)
    running = threat.maneuver_of(who) == names.MOVE_AND_ATTACK or mobility.is_sprinting(fight, who)
    return not (held_back or running or who.sheet.turn.retreated_from)


def available(fight: Fight, who: Fighter, threat: Threat, spare_hand: bool = False) -> list[Defence]:
    """The legal defences, best first. Bare hands parry only if no weapon can, or if `spare_hand` allows it."""
    shared = _shared_modifiers(who, threat)

    def defence(kind: Kind, score: Iterable[Part], nimble: bool, held: Held | None = None) -> Defence:
        total = Sum((*score, *_own_modifiers(fight, who, kind, nimble, threat), *shared))
        return Defence(kind, ABILITIES.adjusted(abilities.DEFENCE, total, threat.situation(fight, who, kind)), held)

    found = [defence("dodge", mobility.dodge(fight, who), nimble=True)]
    found += [defence("parry", each.parts, each.nimble, each.held) for each in _parries(fight, who, threat, spare_hand)]
    if _can_block(who, threat):
        found.append(defence("block", abilities.defence_score(fight, who, "Block"), nimble=False))
    return sorted(found, key=lambda each: -each.sum.total if each.sum.known else inf)


def _dropping(who: Fighter, threat: Threat) -> bool:
    return threat.attacker is not None and who.sheet.turn.dropped_from == threat.attacker and not threat.weapon.melee


def _shield_helps(fight: Fight, threat: Threat) -> bool:
    return threat.weapon.kind not in _PIERCE_SHIELDS or fight.switches[switches.SHIELD_AGAINST_GUNS]


def _own_modifiers(fight: Fight, who: Fighter, kind: Kind, nimble: bool, threat: Threat) -> list[Part]:
    sheet, parts = who.sheet, []
    if sheet.db and sheet.shield != "dropped" and _shield_helps(fight, threat):
        parts.append(Part("Shield", sheet.db))
    if sheet.maneuver.option == kind and turn.in_force(who) == names.ALL_OUT_DEFENSE:
        parts.append(Part("All-Out Defense", 2))
    if threat.attacker and sheet.turn.retreated_from == threat.attacker and threat.weapon.melee:
        parts.append(Part("Retreat", 3 if nimble else 1))
    if kind == "dodge" and _dropping(who, threat):
        parts.append(Part("Drop", 3))
    if who.conditions and (held := holds.restraint(who)):
        parts.append(Part("Grappled", _WHILE_HELD[kind], wording=held))
    return parts


def _shared_modifiers(who: Fighter, threat: Threat) -> list[Part]:
    parts = []
    if who.conditions:
        stance = posture.of(who)
        parts = success_rolls.modifiers(
            (stance.name, 0 if stance.name == names.PRONE and _dropping(who, threat) else stance.defence),
            ("Stunned", -4 if mobility.stunned(who) or who.has(names.RECOVERING) else 0),
            *((name, penalty) for name, penalty in _CONDITION_PENALTIES.items() if who.has(name)),
        )
    if threat.facing == "side":
        parts.append(Part("From the side", -2))
    return [*parts, *threat.penalties]


def _can_block(who: Fighter, threat: Threat) -> bool:
    if threat.weapon.kind in _PIERCE_SHIELDS or who.sheet.shield != "ready" or who.sheet.turn.blocked:
        return False
    # A player known only by name may well carry a shield.
    has_one = weapons.has_shield(who) or (who.own_sheet and who.sheet.score("DX") is None)
    return has_one and "left" not in weapons.useless_sides(who)


def _parries(fight: Fight, who: Fighter, threat: Threat, spare_hand: bool) -> list[_Parry]:
    """The best parry with each weapon or hand."""
    kind = threat.weapon.kind
    if kind not in _PARRIED or threat.maneuver_of(who) == names.MOVE_AND_ATTACK or len(who.sheet.hold.sides) == 2:
        return []
    able = list(
        filter(_can_parry, weapons.armoury(who, lambda weapon: weapon.melee and "No parry" not in weapon.qualities))
    )
    armed = [held for held in able if not held.weapon.unarmed]
    if armed and not spare_hand:
        every = [_armed(fight, held, threat) for held in armed]
    else:
        every = [*(_armed(fight, held, threat) for held in able), *_bare(fight, who, threat)]
    best: dict[str, _Parry] = {}
    for parry in every:
        tool = parry.held.weapon.identity
        if tool not in best or Sum(tuple(parry.parts)).total > Sum(tuple(best[tool].parts)).total:
            best[tool] = parry
    for parry in best.values():
        repeat = _repeat_penalty(fight, parry.held)
        parry.parts.extend(success_rolls.modifiers(("Thrown weapon", _PARRIED[kind]), ("Repeat parry", repeat)))
    return list(best.values())


def _can_parry(held: Held) -> bool:
    weapon = held.weapon
    committed = "Unbalanced" in weapon.qualities and weapon.identity in held.owner.sheet.turn.attacked_with
    return not committed and not weapons.unusable(held)


def _fencing(weapon: Weapon) -> bool:
    """Whether it is marked Fencing or uses a fencing skill. With no skill listed, its name decides."""
    return "Fencing" in weapon.qualities or bool(_FENCING_SKILLS.search(weapon.skill or weapon.name))


def _skill_of(held: Held) -> str:
    """The name of the weapon's skill. A punch that lists none uses Judo, Karate or Boxing, if that is no lower."""
    if held.weapon.skill or not held.weapon.unarmed:
        return held.weapon.skill.title()
    level = held.weapon.level or 1
    return next((art for art in _NIMBLE_ARTS if (held.owner.sheet.level_of(art) or 0) >= level), "")


def parry_score(fight: Fight, held: Held) -> tuple[Part, ...]:
    if held.weapon.parry is not None:
        return (Part("Parry", held.weapon.parry, "base"),)
    if (derived := held.owner.sheet.defence_from(held.skill.value)) is None:
        return (Part("Parry", None, "base", held.missing("parry", "Parry")),)
    return abilities.derived_defence(
        fight, held.owner, "parry", Part("Parry", derived + held.weapon.parry_modifier, "base")
    )


def _armed(fight: Fight, held: Held, threat: Threat) -> _Parry:
    weapon, skill = held.weapon, _skill_of(held)
    parts = list(parry_score(fight, held))
    if held.off_hand and weapon.parry is None:
        parts.append(Part("Off hand", -2))
    if weapon.unarmed:
        parts += _bare_against_a_swing(skill, threat)
    return _Parry(parts, held, _fencing(weapon) or skill in _NIMBLE_ARTS)


def _bare_against_a_swing(skill: str, threat: Threat) -> list[Part]:
    swung = threat.weapon.melee and threat.weapon.swung and not threat.weapon.unarmed
    return [Part("Bare hand against a swing", -3)] if swung and skill not in ("Judo", "Karate") else []


def _bare(fight: Fight, who: Fighter, threat: Threat) -> list[_Parry]:
    """A parry for each empty hand, by each skill that could make it. A listed unarmed parry stands in for these."""
    sheet = who.sheet
    if any(weapon.unarmed and weapon.melee for weapon in sheet.weapons if weapon.name == weapons.PUNCH.name):
        return []
    if ABILITIES.has(fight, who, "No Manipulators") or (sheet.body != "humanoid" and not bodies.of(who).all_of("arm")):
        return []
    full = {side for w in sheet.weapons if w.state in ("ready", "unready") for side in weapons.SIDES[w.grip]}
    full |= weapons.useless_sides(who) | ({"left"} if weapons.has_shield(who) and sheet.shield != "dropped" else set())
    hands = [Held(who, hand, None, hand.name) for side, hand in _HANDS.items() if side not in full]
    found = []
    for skill in _unarmed_skills(who) if hands else ():
        score = Part("Parry", sheet.defence_from(skill.value), "base", skill.missing)
        parts = [*abilities.derived_defence(fight, who, "parry", score), *_bare_against_a_swing(skill.label, threat)]
        found += [_Parry(list(parts), hand, skill.label in _NIMBLE_ARTS) for hand in hands]
    return found


def _unarmed_skills(who: Fighter) -> list[Part]:
    """The skills that can parry bare-handed, with DX in place of any that is lacking or lower."""
    arts = (*_NIMBLE_ARTS, "Brawling", "Wrestling")
    if who.sheet.level_of(*arts) is None:
        return [base(who, "DX")]
    return [best_of(who, "DX", art) for art in arts]


def _repeat_penalty(fight: Fight, held: Held) -> int:
    sheet = held.owner.sheet
    if not (earlier := sheet.turn.parries.count(held.weapon.identity)):
        return 0
    style = "fencing" if _fencing(held.weapon) else "ordinary"
    return int(
        earlier * ABILITIES.value("repeat parry", _REPEAT_PARRY[style], abilities.alone(fight, held.owner, style))
    )
