"""How a GURPS fighter acts in a forecast."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from tracker.engine.rolls.forms import Field
from tracker.engine.rolls.questions import Question
from tracker.engine.rolls.sums import Missing
from tracker.engine.ruleset.tactics import Area, Manner, Plan, Reading, Tactics, all_alike
from tracker.engine.state.fighter import KnownSpell
from tracker.engine.state.homebrew import CustomAction
from tracker.engine.state.values import Option, fold
from tracker.rules.gurps.attack import to_hit
from tracker.rules.gurps.attack.attack_inputs import DETERMINED, DOUBLE
from tracker.rules.gurps.character import holds, mobility, names, posture, spellbook
from tracker.rules.gurps.character.sheet import ActionContext, Fight, Fighter, Sheet, Weapon, base
from tracker.rules.gurps.close_combat import wrestling
from tracker.rules.gurps.harm import armour, burning, damage
from tracker.rules.gurps.harm.blow import Blow
from tracker.rules.gurps.rolls import locations, success_rolls
from tracker.rules.gurps.turns import measuring, states, turn, weapons
from tracker.rules.gurps.turns.weapons import Held

_AIMS_BELOW = 12
_CLOSES_BELOW = 8
_DECEIVES_BY_TWO = 16  # skill
_SEMI_AUTOMATIC = 3  # a quicker gun fires its whole rate unasked
_AREA_RADIUS = 2  # yards, for an Area spell
_WITHIN_A_STEP = 2  # yards: a step, and a yard of reach


class GurpsTactics(Tactics[Sheet]):
    limit, trial_length = 120, 6
    distance_unit = "yd"
    stated = (
        "Fighters beat out fire and get to their feet first, and draw, pick up or reload their weapon as needed. "
        "They move until in reach, or until a shot needs 8 or better, and aim "
        "for a turn if it needs less than 12, unless they are in melee. Everyone takes their best defence, and never "
        "retreats or feints. A raging berserker always goes all out. Anyone held tries to break free, and a "
        "holder lets go unless they can choke. Nobody starts a grapple. A missile spell is built up in full, and "
        f"any other is cast for its least energy, an Area spell with a radius of {_AREA_RADIUS} yd."
    )

    def lacks(self, fight: Fight, who: Fighter) -> list[Missing]:
        needed = [base(who, "ST").missing, base(who, "DX").missing, base(who, "HT").missing]
        if who.sheet.dr_on("torso") is None:
            needed.append(Missing(who.id, Field("sheet.dr.all", "DR")))
        listed = [held for held in weapons.armoury(who) if held.index is not None]
        if listed and not any(map(weapons.worth, listed)):
            dice = listed[0].dice
            needed += [listed[0].skill.missing, dice if isinstance(dice, Missing) else None]
        if who.sheet.split_dr:
            faced = {w.type for foe in fight.fighters.values() if foe.opposes(who) for w in foe.sheet.weapons if w.type}
            needed += [armour.stopping(fight, who, Blow(0, kind)).missing for kind in sorted(faced)]
        if (best := weapons.best(who)).weapon.type is None:
            needed.append(damage.missing_type(best))
        return list(dict.fromkeys(filter(None, needed)))

    def minds_distance(self, fight: Fight, who: Fighter) -> bool:
        return any(not each.melee and self.serves(fight, who, each) for each in self.manners(fight, who))

    def enlist(self, fight: Fight, who: Fighter) -> Fighter:
        """A grenade that nobody has counted is their only one."""
        counted = tuple(
            each.replace(ammo=1, shots=None) if "thrown" in each.kind and each.explodes and each.ammo is None else each
            for each in who.sheet.weapons
        )
        return who.replace(own_sheet=False, sheet=who.sheet.replace(weapons=counted))

    def melee_skill(self, who: Fighter) -> int:
        """In tenths of the injury that a blow is worth, since skill alone would rank a knife with an axe."""
        return round(10 * max((weapons.worth(held) for held in weapons.armoury(who) if held.weapon.melee), default=0))

    def can_go_on(self, fight: Fight, who: Fighter) -> bool:
        return turn.maneuvers_left(fight, who) > 0

    def plans(self, fight: Fight, who: Fighter, foe: Fighter, manner: Manner) -> Iterator[Plan]:
        if who.conditions and burning.fire_on(who):
            yield Plan(names.READY, {"what": "fire"})
        if who.sheet.charge:
            yield Plan(names.SPELL_ATTACK, {"target": foe.id})
        held = weapons.find(who, manner.weapon) or weapons.armoury(who)[0]
        if who.conditions:
            yield from _wrestle(fight, who)
            yield from _rise(who, held)
        if held.weapon.state != "ready":
            yield Plan(names.READY, {"what": f"ready {held.weapon.identity}"})
        elif held.weapon.empty:
            yield Plan(names.READY, {"what": f"reload {held.weapon.identity}"})
        yield from _attack(fight, held, foe, manner)
        yield Plan(names.DO_NOTHING)

    def manners(self, fight: Fight, who: Fighter) -> list[Manner]:
        armoury = weapons.armoury(who, _is_no_grapple)
        return [manner for held in list(filter(weapons.worth, armoury)) or armoury[:1] for manner in _manners(held)]

    def serves(self, fight: Fight, who: Fighter, manner: Manner) -> bool:
        if not (held := weapons.find(who, manner.weapon)):
            return False
        weapon = held.weapon
        spent = weapon.empty and (not weapon.shots or "thrown" in weapon.kind)
        lame = who.conditions and weapons.SIDES[weapon.grip] & weapons.useless_sides(who)
        return weapon.state != "broken" and not spent and not lame

    def are_in_melee(self, fight: Fight, who: Fighter, other: Fighter) -> bool:
        """Nobody is marked as engaged, so it goes by who last struck at whom."""
        return _last_struck_at(who, other) or _last_struck_at(other, who)

    def in_melee_with(self, fight: Fight, who: Fighter) -> list[Fighter]:
        foes = (each for each in fight.fighters.values() if each.opposes(who) and each.fighting)
        return [each for each in foes if self.are_in_melee(fight, who, each)]

    def spell_area(self, spell: KnownSpell, taught: CustomAction) -> Area | None:
        is_area = spellbook.class_of(spell) == "area" and taught.targets != "self"
        return Area("target", _AREA_RADIUS, options=(("radius", _AREA_RADIUS),)) if is_area else None

    def reading(self, action: str, context: ActionContext, question: Question) -> Reading | None:
        """No rule looks at a single face, so the total always serves."""
        purpose, held = question.purpose, weapons.chosen(context)
        burst = (context.number("shots") or 1) > 1 or bool(held and (held.weapon.pellets > 1 or held.weapon.explodes))
        if purpose in ("knockback", "will"):
            return all_alike
        if question.needs is None or purpose not in ("attack", "defence", "knockdown", "death"):
            return int
        needs = question.needs.total

        def read(roll: int) -> Hashable:
            passed, critical = success_rolls.judge(needs, roll)
            if purpose in ("knockdown", "death"):
                return None if passed else roll
            margin_counts = burst if passed else purpose == "attack"
            return roll if margin_counts else (passed, critical)

        return read


def _is_no_grapple(weapon: Weapon) -> bool:
    """Character files list a grapple among the natural attacks, with dice that do no damage."""
    return weapon.type is not None or not fold(weapon.name).startswith("grappl")


def _last_struck_at(who: Fighter, other: Fighter) -> bool:
    if not who.habit or who.habit.values.get("target") != other.id:
        return False
    held = weapons.find(who, str(who.habit.values.get("weapon")))
    return held is not None and held.weapon.melee


def _manners(held: Held) -> Iterator[Manner]:
    weapon = held.weapon
    reach = max(measuring.blast_reach(held), measuring.fragment_reach(held))
    area = Area("caught", reach) if weapon.explodes and not weapon.melee else None
    plain = Manner(
        held.id, names.ATTACK, weapon.melee, spare=held.index is None, area=area, thrown="thrown" in weapon.kind
    )
    yield plain
    if area:
        return
    for place in ("vitals" if locations.reached("vitals", weapon.type or "cr") == "vitals" else "neck", "skull"):
        yield replace(plain, options=(("location", place),), words=f"attacks on the {place}")
    if not weapon.melee:
        if weapon.rof is not None and 1 < weapon.rof <= _SEMI_AUTOMATIC:
            yield replace(plain, options=(("shots", weapon.rof),), words=f"{weapon.rof} shots a turn")
        return
    penalty = 4 if (held.skill.value or 0) >= _DECEIVES_BY_TWO else 2
    yield replace(plain, options=(("deceptive", str(penalty)),), words="Deceptive Attack")
    yield replace(plain, options=(("rapid", True),), words="Rapid Strike")
    option = DETERMINED if "Unready after attack" in weapon.qualities else DOUBLE
    words = f"{names.ALL_OUT_ATTACK}, {option}"
    yield replace(plain, action=names.ALL_OUT_ATTACK, options=(("option", option),), words=words, rash=True)


def _wrestle(fight: Fight, who: Fighter) -> Iterator[Plan]:
    """A pin wins no fight, so a holder who cannot choke goes back to their weapon."""
    if holds.restraint(who):
        yield Plan(names.BREAK_FREE)
    if who.has(names.HOLDING):
        yield Plan(names.CHOKE if wrestling.next_move(fight, who) == names.CHOKE else names.RELEASE)


def _rise(who: Fighter, held: Held) -> Iterator[Plan]:
    """Get up, one posture at a time. A shooter stays in a crouch, which costs them nothing."""
    now = posture.of(who).name
    if now == names.STANDING or states.lame(who):
        return
    if now not in (names.CROUCHING, names.KNEELING):
        yield Plan(names.CHANGE_POSTURE, {"posture": names.KNEELING})
    elif now == names.KNEELING:
        yield Plan(names.KNEEL_OR_STAND)
    elif held.weapon.melee:
        yield Plan(names.CROUCH)


def _attack(fight: Fight, held: Held, foe: Fighter, manner: Manner) -> Iterator[Plan]:
    who, weapon = held.owner, held.weapon
    distance, raging = fight.pair(who.id, foe.id).distance or 0, who.has(names.RAGING)
    at_foe: dict[str, Option] = {"weapon": held.id, "target": foe.id}
    needs = 0 if weapon.melee else (held.skill.value or 0) + to_hit.range_penalty(distance)
    hopeless = needs + (weapon.acc or 0) < _CLOSES_BELOW or distance > (weapon.max_range or distance)
    if distance > _WITHIN_A_STEP and (weapon.melee or hopeless):
        yield Plan(names.MOVE, advance=mobility.yards(fight, who) or 0)
        return
    needs_aim = not (weapon.melee or raging) and weapon.acc and needs < _AIMS_BELOW
    if needs_aim and not turn.built_up(who, names.AIM, foe) and not _last_struck_at(foe, who):  # a defence spoils it
        yield Plan(names.AIM, at_foe)
    if raging and not manner.rash:
        yield Plan(names.ALL_OUT_ATTACK, manner.at(foe).options)
    yield manner.at(foe)
    if manner.words:  # the rules may refuse it, as when wounds leave too little skill for it
        yield Plan(names.ALL_OUT_ATTACK if raging else names.ATTACK, at_foe)
