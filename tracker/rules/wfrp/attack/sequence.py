"""An attack from start to finish: the roll to hit, a parry or dodge, and each hit in turn."""

from tracker.engine.rolls.sums import Part
from tracker.engine.state.words import counted, listed
from tracker.rules.d100 import body, grapple
from tracker.rules.d100.conditions import prolong
from tracker.rules.d100.dice import D10
from tracker.rules.wfrp.attack import defence, to_hit, weapons
from tracker.rules.wfrp.attack.to_hit import Attack
from tracker.rules.wfrp.character import names, profile, states
from tracker.rules.wfrp.character.sheet import Fighter, Held, Scene
from tracker.rules.wfrp.harm import damage
from tracker.rules.wfrp.harm.criticals import LOCATIONS
from tracker.rules.wfrp.rolls import checks
from tracker.rules.wfrp.rolls.checks import Check, Result


def make(scene: Scene, attack: Attack) -> None:
    against = to_hit.target_number(scene.fight, attack)
    _report(scene, attack, attack.target)
    if not attack.melee:
        note_shots(scene, attack.attacker, [attack.target, *attack.others])
        weapons.discharge(scene, attack.held, attack.mode)
    with scene.within(attack.target.id):
        if attack.held.weapon.has("Shrapnel") and not attack.melee:
            _shrapnel(scene, attack, against)
        else:
            _exchange(scene, attack, against)
    if attack.melee:
        scene.clear(attack.target, names.UNAWARE)


def _report(scene: Scene, attack: Attack, victim: Fighter) -> None:
    scene.report("attack", attack.attacker, victim, what=attack.told_as, weapon=damage.seen_as(attack.held))


def note_shots(scene: Scene, shooter: Fighter, victims: list[Fighter]) -> None:
    """Mark the victims as shot at, and add them to the shooter's view."""
    for victim in victims:
        if victim.id not in (seen := scene.now(shooter).sheet.sees):
            scene.change_sheet(shooter, sees=(*seen, victim.id))
        scene.change_sheet(victim, shot_at=True)


def _exchange(scene: Scene, attack: Attack, against: Check) -> None:
    who, result = attack.attacker, Result(True)
    if not states.is_helpless(attack.target):
        burst, jams_on = attack.mode != "single", weapons.jams_on(attack.held.weapon, attack.mode)
        result = checks.test(
            scene, "attack", attack.label, against, goal="to hit", count_degrees=burst, spoilt_on=jams_on
        )
    result.explain(result.verdict("Hit", "Miss"))
    if weapons.misfires(scene, attack.held, attack.mode, result, attack.attempt):
        return
    if not result.passed:
        scene.report("miss", who, attack.target)
        scene.say(f"{attack.attempt} and misses.")
    elif attack.stuns or attack.grapples or attack.disarms:
        scene.say(f"{attack.attempt}.")
        if not _defended(scene, attack) and damage.can_manhandle(scene, attack.held, attack.target):
            (_strike_to_stun if attack.stuns else _disarm if attack.disarms else _seize)(scene, attack)
    else:
        _hit(scene, attack, result, checks.as_rolled(scene, "attack", against))


def _defended(scene: Scene, attack: Attack) -> bool:
    feint = attack.attacker.condition(names.FEINT)
    feinted = attack.standard and attack.melee and feint is not None and feint.against == attack.target.id
    barred = "unaware" if attack.unseen else "feinted" if feinted else None
    return not gets_past(scene, attack.target, attack.held, barred)


def gets_past(scene: Scene, victim: Fighter, held: Held, barred: str | None = None) -> bool:
    """Whether a hit gets past any parry or dodge."""
    scene.reach(victim, "hit")
    if defence.stops(scene, victim, held, barred):
        return False
    scene.reach(victim, "past defence")
    return True


def _hit(scene: Scene, attack: Attack, result: Result, against: Check) -> None:
    extra = {"single": 0, "semi": result.degrees // 2, "full": result.degrees}[attack.mode]
    hits = min(1 + extra, weapons.rate(attack.held.weapon, attack.mode))
    first = body.Location(attack.called) if attack.called else LOCATIONS.of_attack(scene, attack.attacker, result.roll)
    number = f" {first.number:02}" if first.number and result.roll else ""
    result.explain(f"{result.verdict(counted(hits, 'hit') if hits > 1 else 'Hit')} Location{number}: {first.place}.")
    if hits > 1:
        scene.say(f"{attack.attempt}: {counted(hits, 'hit')}.")
    before_defence = len(scene.story)
    left = hits - 1 if _defended(scene, attack) else hits
    if not left:  # a lone hit is told with its damage, so one that was stopped has not been told yet
        scene.story.insert(before_defence, f"{attack.attempt}.")
    if left:
        scene.reach(attack.target, "past defence")  # a dodge stops only one hit of a burst
    for index in range(left):
        if index and scene.now(attack.target).status == "dead":
            break
        with scene.within(f"hit-{index + 1}"):
            place = (LOCATIONS.of_attack(scene, attack.attacker, None) if index else first).place
            opening = f"{attack.attempt} and hits the {place}" if hits == 1 else place.capitalize()
            damage.strike(scene, attack.held, against, attack.target, place, opening)


def _shrapnel(scene: Scene, attack: Attack, against: Check) -> None:
    caught = (attack.target, *attack.others)
    scene.say(f"{attack.attacker.name} fires the {attack.held.id} into {listed(each.name for each in caught)}.")
    for victim in caught:
        if victim is not attack.target:
            _report(scene, attack, victim)
        with scene.within(victim.id):
            if not states.is_helpless(victim) and checks.plain(scene, "shrapnel", victim, "Ag").passed:
                scene.report("defence", victim, attack.attacker, what="dive")
                scene.say(f"{victim.name} gets clear.")
                continue
            scene.reach(victim, "past defence")
            place = LOCATIONS.of_attack(scene, attack.attacker, None).place
            damage.strike(scene, attack.held, against, victim, place, "")


def _strike_to_stun(scene: Scene, attack: Attack) -> None:
    attacker, victim = attack.attacker, attack.target
    if scene.game.escapes(scene, victim, names.STUNNED):
        scene.report("other", attacker, victim, what="not stunned")
        return
    pummelling = Part("Pummelling", 10 if attack.held.weapon.has("Pummelling") else 0)
    if not checks.plain(scene, "strength", attacker, "S", pummelling).passed:
        scene.report("other", attacker, victim, what="not stunned")
        scene.say("The blow is too light to stun.")
        return
    armour = victim.sheet.protection
    points = profile.armour(scene.fight, victim, "head")
    helmet = Part(
        "Head armour", None if points is None else 10 * points, missing=body.missing_armour(victim, armour, "head")
    )
    if checks.plain(scene, "toughness", victim, "T", helmet).passed:
        scene.report("other", attacker, victim, what="not stunned")
        scene.say(f"{victim.name} shrugs it off.")
        return
    rounds = scene.roll("stun", attacker, "Rounds stunned", D10).number
    scene.report("other", attacker, victim, what="stunning blow")
    prolong(scene, victim, names.STUNNED, rounds)
    scene.say(f"{victim.name} is stunned for {counted(rounds, 'round')}.")


def _disarm(scene: Scene, attack: Attack) -> None:
    attacker, victim = attack.attacker, scene.now(attack.target)
    loose = (each for each in weapons.wielded(victim) if not profile.is_natural(scene.fight, victim, each.weapon))
    if not (held := next(loose, None)):
        scene.say(f"{victim.name} holds nothing to knock away.")
    elif checks.opposed(scene, attacker, victim, "Ag") is attacker:
        held.change(scene, hand="stowed")
        scene.report("other", attacker, victim, what="disarmed", weapon=held.weapon.name)
        scene.say(f"{victim.name}’s {held.id} falls. A Ready picks it up.")
    else:
        scene.say(f"{victim.name} keeps hold of the {held.id}.")


def _seize(scene: Scene, attack: Attack) -> None:
    if not states.is_helpless(attack.target) and checks.plain(scene, "grapple", attack.target, "Ag").passed:
        scene.report("defence", attack.target, attack.attacker, what="twist")
        scene.say(f"{attack.target.name} twists away.")
    elif not scene.game.escapes(scene, attack.target, grapple.GRAPPLED):
        grapple.seize(scene, attack.attacker, attack.target)
