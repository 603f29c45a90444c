"""One exchange: attack against defence, and what follows from the two rolls."""

from dataclasses import dataclass
from typing import NamedTuple, cast

from tracker.dice import parse
from tracker.engine.abilities import triggers
from tracker.engine.abilities.situation import Situation
from tracker.engine.rolls.forms import Field, Pick
from tracker.engine.rolls.questions import Roll
from tracker.engine.rolls.sums import Part, Sum
from tracker.engine.ruleset import ground_rules
from tracker.rules.hackmaster import count
from tracker.rules.hackmaster.abilities import luck, numbers
from tracker.rules.hackmaster.abilities.vocabulary import ABILITIES, ATTACK, HITS, TIES
from tracker.rules.hackmaster.attack import defence, flanks, naturals
from tracker.rules.hackmaster.attack.defence import Band, Guard
from tracker.rules.hackmaster.attack.flanks import Flank
from tracker.rules.hackmaster.attack.naturals import Extra, Throw
from tracker.rules.hackmaster.character import names, switches, weapons
from tracker.rules.hackmaster.character.scale import SCALE
from tracker.rules.hackmaster.character.sheet import Fight, Fighter, Scene, missing
from tracker.rules.hackmaster.character.weapons import D20P, Held
from tracker.rules.hackmaster.harm import damage, mishaps
from tracker.rules.hackmaster.harm.damage import Blow, Style

_RANGE_PENALTY: dict[Band, int] = {"short": 0, "medium": -4, "long": -6, "extreme": -8}
_HINDRANCES = ((names.GAVE_GROUND, -1), (names.SCAMPERED, -4), (names.WITHDRAWING, -2), (names.DARKNESS, -8))
_SHEET_MAY_BE_OFF = 4  # a player's total may hold this much that the tracker does not know of
_CLEAN_MISS = 10
_RESULTS = tuple(Pick(name, name.capitalize()) for name in ("hit", "critical", "shield hit", "miss", "fumble"))
_FOOTWORK = (
    Pick("stand", "Stand"),
    Pick("give ground", "Give ground", "+5 now, −1 on their next attack. Needs room behind."),
    Pick("scamper back", "Scamper back", "+5 now, −4 on their next attack. Needs room behind."),
)
_TOLD = {
    "hit": "and hits",
    "critical": "and hits critically",
    "shield hit": "and hits the shield",
    "miss": "and misses",
    "fumble": "and fumbles",
}
_ATTACKERS_OWN = {"fumble": "miss", "critical": "hit"}  # told on the attack's line, with what each is to the defender
_EXTRAS = {"free attack": "a free attack follows", "near-perfect": "near-perfect defence", "perfect": "perfect defence"}


class Shot(NamedTuple):
    band: Band | None  # None where nobody has said how far it is
    asked_as: Field  # the input that would say
    aimed: bool
    moving: bool  # the target


@dataclass(slots=True)
class Rolled:
    result: str
    lead: int = 0  # attack less defence
    extra: Extra = ""
    backed_off: bool = False


def exchange(
    scene: Scene, held: Held, target: Fighter, style: Style, shot: Shot | None = None, flank: Flank | None = None
) -> str:
    attacker, target = held.owner, scene.now(target)
    state = scene.fight.at_opening(target) if style.scheduled else target
    if shot:
        guard = defence.against_missile(scene.fight, target, state, shot.band or "short", shot.moving)
    else:
        guard = defence.in_melee(scene.fight, target, state, flank=flank or flanks.of(scene.fight, attacker, target))
    bonus = attack_bonus(scene.fight, held, target, style, shot)
    if shot and not shot.band:
        bonus = bonus.plus(*scene.unknown_range(attacker, shot.asked_as))
    scene.report("attack", attacker, target, what=style.told_as, weapon=held.weapon.name)
    rolled = _roll(scene, held, target, guard, bonus, melee=not shot, charge=style.charge)
    result = scene.ruling("result", attacker, "Result", _RESULTS, rolled.result)
    if result in ("hit", "critical"):
        scene.reach(target, "hit")
        if shot and guard.shield and _shelters(scene, target, guard.shield.cover):
            result = "shield hit"
        else:
            scene.reach(target, "past defence")
    _use_up(scene, attacker, target, style, guard)
    hand = f" with the {held.id}" if held.weapon.grip == "second, attacking" and weapons.alternates(held) else ""
    opening = f"{attacker.name} {style.verb} {target.name}{hand} {_TOLD[result]}"
    if result in ("hit", "critical", "shield hit"):
        shield = (guard.shield or state.sheet.whole_shield) if result == "shield hit" else None
        lead = rolled.lead if result == "critical" else None
        backstab = not (shield or shot) and _backstabs(scene, held, state)
        blow = Blow(held, style, shield, lead, style.aggressive and rolled.backed_off, backstab)
        damage.land(scene, target, blow, opening)
        if not shield:
            triggers.fire(ABILITIES, scene, HITS, numbers.wielding(scene.fight, held, target, *style.tags))
    else:
        _report_miss(scene, held, target, rolled)
        scene.say(f"{opening}.")
    if result == "fumble":
        scene.report("other", attacker, what="fumble", weapon=held.weapon.name)
        mishaps.fumble(scene, attacker, held.weapon, max(-rolled.lead, 0))
    _grant(scene, attacker, target, rolled.extra)
    return result


def _backstabs(scene: Scene, held: Held, target: Fighter) -> bool:
    """Only the surprised are known to be unaware. The GM says so of anyone else."""
    able = held.weapon.knife and ABILITIES.has(scene.fight, held.owner, "Backstab") is not None
    return able and scene.confirm("backstab", held.owner, "Backstab", target.has(names.SURPRISED))


def _report_miss(scene: Scene, held: Held, target: Fighter, rolled: Rolled) -> None:
    """The rules do not tell a parry from a miss, so only a defence that stands out is told as one."""
    if rolled.extra in ("near-perfect", "perfect"):
        scene.report("defence", target, held.owner, what=rolled.extra)
    elif rolled.backed_off:
        scene.report("defence", target, held.owner, what="back off")
    else:
        scene.report("miss", held.owner, target, weapon=held.weapon.name)


def attack_bonus(fight: Fight, held: Held, target: Fighter | None, style: Style, shot: Shot | None = None) -> Sum:
    who = held.owner
    parts = [_own_bonus(held), *([style.bonus] if style.bonus else [])]
    if shot and shot.band:
        parts.append(Part(f"{shot.band.title()} range", _RANGE_PENALTY[shot.band]))
    if shot and not shot.aimed:
        parts.append(Part("No aim", -6))
    if who.conditions:
        if level := min(who.level(names.DEFENSIVE), 4):
            parts.append(Part("Defensive", -2 * level))
        parts += [Part(name, value) for name, value in _HINDRANCES if who.has(name)]
    return ABILITIES.adjusted(ATTACK, Sum(tuple(parts)), numbers.wielding(fight, held, target, *style.tags))


def _own_bonus(held: Held) -> Part:
    if held.weapon.attack is not None:
        return Part("Attack", held.weapon.attack)
    unarmed = held.index is None
    lacking = missing(held.owner, "unarmed_attack") if unarmed else held.missing_modifier("attack", "attack bonus")
    return Part("Attack", None, missing=lacking)


def _roll(scene: Scene, held: Held, target: Fighter, guard: Guard, bonus: Sum, melee: bool, charge: bool) -> Rolled:
    situation = numbers.wielding(scene.fight, held, target)
    ties = scene.on(switches.ATTACKER_WINS_TIES) or bool(ABILITIES.named("allow", TIES, situation))
    adds = scene.tune("attack", bonus)
    standing = defence.total(scene.fight, target, guard, held)
    against = scene.tune("defence", standing)
    chance = (
        naturals.chance_to_hit(adds.total - against.total, guard.die, ties) if adds.known and against.known else None
    )
    roll = scene.roll("attack", held.owner, "Attack", D20P, adds=adds, verdicts=True, chance=chance, goal="to hit")
    if roll.total is None:
        return Rolled("hit" if roll.passed else "miss")
    if unknown_range := next((each for each in adds.missing if each.is_input), None):
        scene.lacks(unknown_range)  # a called total may hold its penalty, but the defence turns on it too
    attack = _throw(scene, "attack", held.owner, roll, (20, 1))
    footwork = _footwork(scene, target, held.owner) if guard.can_back_off and not charge and scene.attended else None
    if footwork:
        against = scene.tune("defence", standing.plus(Part(footwork, 5)))
    answer = scene.roll("defence", target, "Defence", parse(f"d{guard.die.sides}p"), adds=against)
    telling = tuple(face for face in (20, 19, 1) if face <= guard.die.sides)
    parry = _throw(scene, "defence", target, answer, telling)
    if attack.total == parry.total and not scene.on(switches.ATTACKER_WINS_TIES):
        ties = _wins_the_tie(scene, situation)
    if held.owner.abilities or target.abilities:
        attack, parry = _with_luck(scene, held.owner, attack, target, parry, ties)
    lead, result = attack.total - parry.total, cast("str", naturals.result(attack, parry, ties))
    if result == "block":
        result = "shield hit" if melee and guard.shield and -lead < _CLEAN_MISS else "miss"
    rolled = Rolled(result, lead, naturals.extra(attack, parry) if melee else "", footwork is not None)
    if result in _ATTACKERS_OWN:
        roll.explain(f"{result.capitalize()}.")
    outcome = _ATTACKERS_OWN.get(result, result).capitalize()
    answer.explain(f"{outcome}{f'; {_EXTRAS[rolled.extra]}' if rolled.extra else ''}.")
    return rolled


def _wins_the_tie(scene: Scene, situation: Situation) -> bool:
    """Where that hangs on something that no sheet tells, such as honour, the GM's word is remembered."""
    for active, bearer, applies, unknown in ABILITIES.effects(TIES, situation, "allow"):
        label = f"{active.name}: {unknown.tag}" if unknown else active.name
        usual = unknown.holds if unknown else applies
        changed = scene.confirm("wins-tie", bearer, label, usual) != usual
        if unknown and changed:
            scene.verdicts[unknown.key] = not usual
        return applies != changed
    return False


def _with_luck(
    scene: Scene, attacker: Fighter, attack: Throw, target: Fighter, parry: Throw, ties: bool
) -> tuple[Throw, Throw]:
    """An attacker who has missed may spend luck, and then a defender who is hit."""

    def raised(throw: Throw, points: int) -> Throw:
        return Throw(throw.total + points, throw.natural)

    def lands(more_attack: int = 0, more_defence: int = 0) -> bool:
        return naturals.result(raised(attack, more_attack), raised(parry, more_defence), ties) in ("hit", "critical")

    if not lands():
        attack = raised(attack, luck.spend(scene, "attack-luck", attacker, lands))
    if lands():
        parry = raised(parry, luck.spend(scene, "defence-luck", target, lambda points: not lands(0, points)))
    return attack, parry


def _throw(scene: Scene, key: str, who: Fighter, roll: Roll, telling: tuple[int, ...]) -> Throw:
    """A roll's total and natural. If a player called only the total, the GM is offered the naturals that matter.

    A total that holds no bonus is the die's own, so it tells its natural and nothing is offered.
    """
    if roll.natural is not None:
        return Throw(roll.number, roll.natural)
    adds = roll.question.adds
    face = min(roll.number - adds.total, 20) if adds and adds.known else None  # by the sheet
    bare = adds is not None and not adds.split_by_call()[0].parts
    for natural in telling:
        asked = f"{key}-natural-{natural}"
        answered = scene.whole_key(asked) in scene.answers.given
        near = face is None or abs(face - natural) <= _SHEET_MAY_BE_OFF or roll.number == natural
        shown = bare and face == natural
        if answered or not scene.can_wait or (near and not bare):
            shown = scene.confirm(asked, who, f"Natural {natural}", shown)
        if shown:
            roll.question.doubt = ""
            return Throw(roll.number, natural)
        if face == natural and scene.can_wait and not answered:
            said = f"{roll.question.label} {roll.number}"
            roll.question.doubt = f"{said} is a natural {natural}, by {who.name}’s sheet. If so, click its chip."
    return Throw(roll.number, None)


def _footwork(scene: Scene, who: Fighter, attacker: Fighter) -> str | None:
    choice = scene.choose("footwork", who, "Footwork", _FOOTWORK, "stand", purpose="defence", manner="leads")
    if choice == "stand":
        return None
    name = names.GAVE_GROUND if choice == "give ground" else names.SCAMPERED
    scene.give(who, name)
    ground_rules.push_away(scene, who, attacker, 5 if choice == "give ground" else 10, SCALE)
    return name


def _shelters(scene: Scene, who: Fighter, cover: int) -> bool:
    roll = scene.roll("cover", who, "Shield cover", parse("1d20"), verdicts=True)
    sheltered = bool(roll.passed) if roll.total is None else roll.total >= cover
    roll.explain(f"Needs {cover} or more: {'the shield takes it' if sheltered else 'the shot gets past'}.")
    return sheltered


def _use_up(scene: Scene, attacker: Fighter, target: Fighter, style: Style, guard: Guard) -> None:
    """Clear what lasted only until the next attack or the next defence."""
    scene.clear(attacker, names.GAVE_GROUND, names.SCAMPERED)
    if style.scheduled:
        scene.clear(attacker, names.FULL_PARRY)
    scene.clear(target, names.OPEN)
    if guard.once:
        scene.change_sheet(target, guard_spent=True)
    defence.remember(scene, target, attacker)
    if style.aggressive:
        scene.give(attacker, names.OPEN)


def _grant(scene: Scene, attacker: Fighter, target: Fighter, extra: Extra) -> None:
    """Give the free attack or counter that the defence die earned. It comes last, so that the felled get none."""
    if extra == "free attack" and scene.now(target).fighting:
        scene.give(attacker, names.OPENING, timer=scene.timer("second"), against=target.id)
        scene.report("other", target, attacker, what="opening")
        scene.say(f"{attacker.name} earns a free attack next second.")
    elif extra in ("near-perfect", "perfect") and _can_strike(scene.now(target)):
        scene.fall_due(target, names.PERFECT if extra == "perfect" else names.NEAR_PERFECT, target=attacker.id)
        scene.say(f"{target.name}’s defence is {extra}: a counter is due.")


def _can_strike(who: Fighter) -> bool:
    return not (count.unable(who) or count.spellbound(who))


def opening_comes(scene: Scene, who: Fighter) -> None:
    opening = who.condition(names.OPENING)
    target = scene.fight.fighters.get(opening.against or "") if opening else None
    if not _can_strike(who) or not target or not target.fighting:
        scene.say(f"{who.name}’s free attack lapses.")
    else:
        scene.fall_due(who, names.FREE_ATTACK, target=target.id)
        scene.say(f"{who.name} has a free attack on {target.name}.")
