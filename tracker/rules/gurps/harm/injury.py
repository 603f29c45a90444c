"""Losing HP and FP, and what falls due because of it."""

from dataclasses import dataclass

from tracker.engine.state.values import LARGEST_NUMBER
from tracker.engine.state.words import plain
from tracker.rules.gurps.character import abilities, bodies, limbs, mobility, names
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import HIT_POINTS, ActionContext, Fight, Fighter, Place, Scene
from tracker.rules.gurps.rolls import locations
from tracker.rules.gurps.turns import states

MOST_SHOCK = 4
_DEATH_CHECKS = range(1, 5)  # multiples of HP below zero
_DEAD, _DESTROYED = 5, 10
_KNOCKDOWN_PENALTIES: dict[Place, int] = {"face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}


@dataclass(slots=True)
class Wound:
    amount: int
    place: Place = "torso"
    uncapped: int = 0  # the injury before a limb's limit, where that was applied
    major: bool = False  # made so by a critical hit
    double_shock: bool = False
    tender: bool = True  # false where the place has nothing special to hurt


def harm(scene: Scene, who: Fighter, amount: int) -> None:
    suffer(scene, who, Wound(amount))


def heal(scene: Scene, who: Fighter, amount: int) -> None:
    who = scene.change(who, damage=max(who.damage - amount, 0))
    if not who.damage:
        scene.drop_due(who, names.WOUND_CHECK)


def healing_scale(who: Fighter) -> int:
    return max((who.max_health or 0) // 10, 1)


def adjust(scene: Scene, who: Fighter, amount: int) -> None:
    """Change HP and nothing else, for a correction. The corrected step already has the right shock and rolls."""
    scene.change(who, damage=max(who.damage + amount, 0))


def suffer(scene: Scene, who: Fighter, wound: Wound) -> None:
    if wound.amount <= 0:
        return
    before = scene.now(who).damage
    who = scene.change(who, damage=before + wound.amount)
    if who.status == "dead":
        if who.max_health and before < (_DESTROYED + 1) * who.max_health <= who.damage:
            scene.say(f"{who.name} is destroyed utterly.")
        return
    if who.fighting:
        _shock(scene, who, wound)
        _break_focus(scene, who)
        _tempt_rage(scene, who, wound.amount)
    if who.max_health is None:
        facts = {"amount": wound.amount, "major": wound.major, "tender": wound.tender}
        scene.fall_due(who, names.WOUND_CHECK, f"Wound of {wound.amount}", before=before, place=wound.place, **facts)
    else:
        _check_wound(scene, who, wound, who.max_health, before)


def check_earlier_wounds(scene: Scene, context: ActionContext) -> None:
    """Ask for full HP, then apply the effects of every wound taken while that was unknown, oldest first."""
    who = context.actor
    hit_points = scene.need(who, HIT_POINTS, who.max_health)
    wounds = [due.values for due in context.fight.due_of(who.id) if due.action == names.WOUND_CHECK]
    scene.drop_due(who, names.WOUND_CHECK)
    scene.title = f"Weigh {who.name}’s wounds"
    scene.say(f"{who.name}’s wounds are weighed against {hit_points} HP.")
    spared = 0  # by the limit on injury to a limb
    for owed in wounds:
        if scene.now(who).status == "dead":
            break
        taken, place = int(str(owed["amount"])), str(owed["place"])
        amount = min(taken, limit(who, place, hit_points) or taken)
        wound = Wound(amount, place, taken, major=bool(owed["major"]), tender=bool(owed["tender"]))
        _check_wound(scene, scene.now(who), wound, hit_points, int(str(owed["before"])) - spared)
        spared += taken - amount
    scene.change(who, damage=max(who.damage - spared, 0))


def _can_be_crippled(fight: Fight, who: Fighter, place: Place) -> bool:
    return not abilities.immune(fight, who, "crippling", bodies.part(place))


def limit(who: Fighter, place: Place, hit_points: int | None) -> int | None:
    """The most injury that one blow to a limb can do, which is enough to cripple it. None for other places."""
    return limbs.crippling_injury(who, place, hit_points) if hit_points and locations.is_limb(place) else None


def _shock_from(who: Fighter, wound: Wound) -> int:
    return wound.amount // max((who.max_health or 0) // 10, 1)


def _shock_times(fight: Fight, who: Fighter) -> float:
    return ABILITIES.value("shock", 1, abilities.alone(fight, who))


def counts_as(fight: Fight, who: Fighter, place: Place) -> Place:
    """The location whose wounding and knockdown apply, for a body that lacks the usual organs."""
    return ABILITIES.word("location", place, abilities.alone(fight, who, bodies.part(place)))


def _tempt_rage(scene: Scene, who: Fighter, amount: int) -> None:
    """A second runs from the start of the berserker's own turn."""
    if who.max_health and ABILITIES.has(scene.fight, who, "Berserk") and not who.has(names.RAGING):
        earlier = who.sheet.turn.injury
        states.change_turn(scene, who, injury=earlier + amount)
        if 4 * earlier <= who.max_health < 4 * (earlier + amount):
            scene.fall_due(who, names.SELF_CONTROL, "Berserk")


def _shock(scene: Scene, who: Fighter, wound: Wound) -> None:
    times = _shock_times(scene.fight, who)
    if wound.double_shock and times:
        times = max(times, 2)
    own_turn = who.id in scene.fight.time.active
    old = who.sheet.turn.shock if own_turn else who.level(names.SHOCK)
    level = int(min(old + _shock_from(who, wound) * times, MOST_SHOCK * times))
    if level <= old:
        return
    if own_turn:
        states.change_turn(scene, who, shock=level)
    else:
        scene.give(who, names.SHOCK, level, scene.timer("end", who))


def _break_focus(scene: Scene, who: Fighter) -> None:
    if who.sheet.maneuver.name == names.AIM and who.sheet.maneuver.count:
        scene.fall_due(who, names.KEEP_AIM, "Keep aim")
    states.distract(scene, who)


def _check_wound(scene: Scene, who: Fighter, wound: Wound, hit_points: int, before: int) -> None:
    """Compare a wound with full HP, for death, crippling, a major wound and knockdown."""
    was, now = before // hit_points - 1, (before + wound.amount) // hit_points - 1  # in multiples of HP below zero
    fatal = ABILITIES.value("fatal multiple", _DEAD, abilities.alone(scene.fight, who))
    mortal = now < 1 or _can_kill(scene, who, wound, hit_points)
    if mortal and now >= fatal:
        scene.say(f"{who.name} is {'destroyed utterly' if now >= _DESTROYED else 'killed outright'}.")
        states.die(scene, who)
        return
    major = _cripple(scene, who, wound, hit_points) or wound.major or 2 * wound.amount > hit_points
    place = counts_as(scene.fight, who, wound.place)
    shocked = _shock_from(who, wound) * _shock_times(scene.fight, who) > 0
    rattled = wound.tender and place in (*locations.HEAD, "vitals") and shocked
    if who.fighting and (major or rattled) and not abilities.immune(scene.fight, who, abilities.TEST, "knockdown"):
        penalty = _KNOCKDOWN_PENALTIES.get(place, 0) if major and wound.tender else 0
        label = "Major wound" if major else "Knockdown"
        if major:
            scene.say("It is a major wound.")
        scene.fall_due(who, names.KNOCKDOWN, label, place=place, penalty=penalty, major=major)
    if not mortal or abilities.immune(scene.fight, who, abilities.TEST, "death"):
        return
    for multiple in _DEATH_CHECKS:
        if was < multiple <= now:
            line = -multiple * hit_points
            scene.fall_due(who, names.DEATH_CHECK, f"Death check at {plain(line)}", line=line)


def _can_kill(scene: Scene, who: Fighter, wound: Wound, hit_points: int) -> bool:
    if not ABILITIES.has(scene.fight, who, "Supernatural Durability") or wound.amount >= _DESTROYED * hit_points:
        return True
    return scene.confirm("bane", who, "Dealt by their bane", False)


def _cripple(scene: Scene, who: Fighter, wound: Wound, hit_points: int) -> bool:
    least = limbs.crippling_injury(who, wound.place, hit_points)
    if least is None or wound.amount < least or not _can_be_crippled(scene.fight, who, wound.place):
        return False
    old = scene.now(who).condition(names.crippled(wound.place))
    destroyed = max(wound.uncapped, wound.amount) >= 2 * least or bool(old and old.note == "destroyed")
    destroyed = destroyed or bool(ABILITIES.has(scene.fight, who, "Fragile (Brittle)"))
    scene.say(f"The {wound.place} is {'destroyed' if destroyed else 'crippled'}.")
    states.cripple(scene, who, wound.place, note="destroyed" if destroyed else "")
    return True


def tire(scene: Scene, who: Fighter, cost: int, on_spell: bool = False) -> None:
    """Take FP. Past 0 each point also costs 1 HP, and FP stop falling at minus their full value."""
    sheet = scene.now(who).sheet
    if (full := sheet.score("FP")) == 0:
        return
    lost = min(sheet.fp_lost + cost, 2 * full if full else LARGEST_NUMBER)
    on_spells = sheet.fp_on_spells + (max(lost - sheet.fp_lost, 0) if on_spell else 0)
    scene.change_sheet(who, fp_lost=lost, fp_on_spells=min(on_spells, lost))
    if full and (overdrawn := cost - max(full - sheet.fp_lost, 0)) > 0:
        scene.say(f"With no FP left, that costs {overdrawn} HP.")
        scene.report("harm", whom=who, what="exhaustion", amount=overdrawn)
        harm(scene, who, overdrawn)
    faint_if_spent(scene, scene.now(who))


def regain_fp(scene: Scene, who: Fighter, amount: int) -> None:
    """Those lost to exertion come back first, and then those spent on spells."""
    sheet = scene.now(who).sheet
    lost = max(sheet.fp_lost - amount, 0)
    who = scene.change_sheet(who, fp_lost=lost, fp_on_spells=min(sheet.fp_on_spells, lost))
    if not mobility.exhausted(who):
        scene.clear(who, names.COLLAPSED)


def faint_if_spent(scene: Scene, who: Fighter) -> None:
    full = who.sheet.score("FP")
    if full and who.sheet.fp_lost >= 2 * full and who.fighting:
        scene.say(f"{who.name} passes out from exhaustion.")
        scene.give(who, names.UNCONSCIOUS)
