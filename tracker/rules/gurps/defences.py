"""Which defences a fighter has against an attack, and the score of each."""

from typing import Literal

from tracker.engine.sums import Part, Sum
from tracker.engine.values import fold, record
from tracker.rules.gurps import mobility, names, posture, rolls, turn, weapons
from tracker.rules.gurps.sheet import Fight, Fighter, Weapon, base, best_of
from tracker.rules.gurps.weapons import Held

Kind = Literal["dodge", "parry", "block"]
_FENCING_SKILLS = ("rapier", "saber", "smallsword", "main-gauche")
_NIMBLE_ARTS = ("Judo", "Karate", "Boxing")
_ANY_BLOW = Weapon()
_HANDS = {side: Weapon(name=f"{side.capitalize()} hand", grip="body") for side in ("right", "left")}


@record
class Threat:
    """An attack as its target sees it. The default is a plain blow from the front, as the row supposes."""

    attacker: str | None = None
    weapon: Weapon = _ANY_BLOW
    facing: str = "front"
    penalties: tuple[Part, ...] = ()


@record
class Way:
    """One way to defend."""

    kind: Kind
    parts: tuple[Part, ...]
    held: Held | None = None  # what parries
    nimble: bool = False  # gains as much from a retreat as a dodge does

    @property
    def sum(self) -> Sum:
        return Sum(rolls.terms(*self.parts))

    def plus(self, *parts: Part) -> "Way":
        return Way(self.kind, (*self.parts, *parts), self.held, self.nimble)

    @property
    def tool(self) -> str:
        return self.held.weapon.identity if self.held else ""


def barred(who: Fighter, threat: Threat) -> str | None:
    if not who.fighting:
        return "helpless"
    if turn.in_force(who) == names.ALL_OUT_ATTACK:
        return "All-Out Attack"
    if who.has(names.UNAWARE):
        return "unaware"
    return "from behind" if threat.facing == "behind" else None


def can_retreat(who: Fighter) -> bool:
    held_back = mobility.stunned(who) or who.has(names.RECOVERING) or who.has(names.GRAPPLED)
    rooted = posture.of(who).name in (names.KNEELING, names.SITTING)
    return not (held_back or rooted or who.sheet.turn.retreated_from or turn.in_force(who) == names.MOVE_AND_ATTACK)


def ways(fight: Fight, who: Fighter, threat: Threat, spare_hand: bool = False) -> list[Way]:
    """The legal ones, best first. Nobody with a weapon to parry with risks a bare hand, unless as a `spare_hand`."""
    parries = _parries(who, threat, spare_hand)
    armed = [way for way in parries if way.held and not way.held.weapon.unarmed]
    found = [Way("dodge", mobility.dodge(fight, who), nimble=True), *_block(who, threat)]
    found[1:1] = armed if armed and not spare_hand else parries
    found = [way.plus(*_modifiers(who, way, threat)) for way in found]
    return sorted(found, key=lambda way: (0, -total.total) if (total := way.sum).known else (1, 0))


def _modifiers(who: Fighter, way: Way, threat: Threat) -> list[Part]:
    used, stance = who.sheet.turn, posture.of(who)
    known = threat.attacker is not None
    retreating = known and threat.weapon.melee and used.retreated_from == threat.attacker
    dropping = known and not threat.weapon.melee and used.dropped_from == threat.attacker
    increased = turn.in_force(who) == names.ALL_OUT_DEFENSE and who.sheet.maneuver.option == way.kind
    return [
        Part("Shield", who.sheet.db if who.sheet.shield != "dropped" else 0),
        Part("All-Out Defense", 2 * increased),
        Part("Retreat", (3 if way.nimble else 1) * retreating),
        Part("Drop", 3 * (dropping and way.kind == "dodge")),
        Part(stance.name, 0 if dropping and stance.name == names.PRONE else stance.defence),
        Part("Stunned", -4 * (mobility.stunned(who) or who.has(names.RECOVERING))),
        Part(names.OFF_BALANCE, -2 * who.has(names.OFF_BALANCE)),
        Part(names.GUARD_DOWN, -2 * who.has(names.GUARD_DOWN)),
        Part(names.STRAINED, -1 * who.has(names.STRAINED)),
        Part("From the side", -2 * (threat.facing == "side")),
        *threat.penalties,
    ]


def _block(who: Fighter, threat: Threat) -> list[Way]:
    # A player known only by name may well carry a shield.
    has_one = weapons.has_shield(who) or (who.own_sheet and who.sheet.score("DX") is None)
    usable = who.sheet.shield == "ready" and "left" not in weapons.useless_sides(who) and not who.sheet.turn.blocked
    stoppable = threat.weapon.kind not in ("gun", "beam")
    return [Way("block", (base(who, "Block"),))] if has_one and usable and stoppable else []


def _parries(who: Fighter, threat: Threat, spare_hand: bool) -> list[Way]:
    kind = threat.weapon.kind
    if turn.in_force(who) == names.MOVE_AND_ATTACK or kind not in ("melee", "thrown", "small thrown"):
        return []
    thrown = Part("Thrown weapon", {"thrown": -1, "small thrown": -2}.get(kind, 0))
    best: dict[str, Way] = {}
    able = [held for held in weapons.armoury(who) if _can_parry(held)]
    bare = _bare(who, threat) if spare_hand or all(held.weapon.unarmed for held in able) else []
    for way in (*(_armed(held, threat) for held in able), *bare):
        if way.tool not in best or way.sum.total > best[way.tool].sum.total:
            best[way.tool] = way
    return [way.plus(thrown, _repeats(who, way)) for way in best.values()]


def _can_parry(held: Held) -> bool:
    weapon = held.weapon
    committed = "Unbalanced" in weapon.qualities and weapon.identity in held.owner.sheet.turn.attacked_with
    return weapon.melee and "No parry" not in weapon.qualities and not committed and not weapons.unusable(held)


def _fencing(weapon: Weapon) -> bool:
    return "Fencing" in weapon.qualities or fold(weapon.skill) in _FENCING_SKILLS


def parry_score(held: Held) -> int | None:
    derived = held.owner.sheet.defence_from(held.skill.value)
    if held.weapon.parry is not None or derived is None:
        return held.weapon.parry
    return derived + held.weapon.parry_modifier


def _armed(held: Held, threat: Threat) -> Way:
    weapon = held.weapon
    parts = [Part("Parry", parry_score(held), "base", held.missing("parry", "Parry"))]
    parts.append(Part("Off hand", -2 * (held.off_hand and weapon.parry is None)))
    if weapon.unarmed:
        parts.append(_bare_against_a_swing(weapon.skill.title(), threat))
    return Way("parry", tuple(parts), held, _fencing(weapon) or weapon.skill.title() in _NIMBLE_ARTS)


def _bare_against_a_swing(skill: str, threat: Threat) -> Part:
    swung = threat.weapon.melee and threat.weapon.swung and not threat.weapon.unarmed
    return Part("Bare hand against a swing", -3 * (swung and skill not in ("Judo", "Karate")))


def _bare(who: Fighter, threat: Threat) -> list[Way]:
    """A parry for each empty hand, by each skill that could make it. A listed unarmed parry stands in for these."""
    sheet = who.sheet
    if any(weapon.unarmed and weapon.melee for weapon in sheet.weapons if weapon.name == weapons.PUNCH.name):
        return []
    full = {side for each in sheet.weapons if each.state in ("ready", "unready") for side in weapons.sides(each)}
    full |= weapons.useless_sides(who) | ({"left"} if weapons.has_shield(who) and sheet.shield != "dropped" else set())
    skills = [best_of(who, "DX", skill) for skill in (*_NIMBLE_ARTS, "Brawling", "Wrestling")]
    found = []
    for side in (side for side in ("right", "left") if side not in full):
        hand = _HANDS[side]
        for skill in skills:
            score = Part("Parry", sheet.defence_from(skill.value), "base", skill.missing)
            parts = (score, _bare_against_a_swing(skill.label, threat))
            found.append(Way("parry", parts, Held(who, hand, None, hand.name), skill.label in _NIMBLE_ARTS))
    return found


def _repeats(who: Fighter, way: Way) -> Part:
    earlier = who.sheet.turn.parries.count(way.tool)
    each = 4 // (2 if way.held and _fencing(way.held.weapon) else 1) // (2 if who.sheet.master else 1)
    return Part("Repeat parry", -each * earlier)
