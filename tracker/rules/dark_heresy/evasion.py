"""Dodge and Parry."""

from tracker.engine.asking import NONE
from tracker.engine.forms import Pick
from tracker.engine.sums import Part
from tracker.engine.words import counted
from tracker.rules.dark_heresy import names, testing, to_hit, turn
from tracker.rules.dark_heresy.sheet import Fight, Fighter, Scene
from tracker.rules.dark_heresy.testing import Target


def dodge(fight: Fight, who: Fighter) -> Target:
    return testing.skill_target(fight, who, "Dodge", "Ag", [Part("Prone", -20)] if who.has(names.PRONE) else [])


def parry(fight: Fight, who: Fighter) -> Target:
    return testing.skill_target(fight, who, "Parry", "WS", [Part("Prone", -10)] if who.has(names.PRONE) else [])


def cannot_react(fight: Fight, who: Fighter) -> str | None:
    if not who.fighting or to_hit.is_helpless(who):
        return "helpless"
    if who.has(names.STUNNED):
        return "stunned"
    if to_hit.is_unaware(who):
        return "unaware"
    if turn.on_turn(fight, who):
        return "own turn"
    return None if who.sheet.turn.reactions else "reaction spent"


def evade(scene: Scene, who: Fighter, hits: int, melee: bool) -> int:
    """The hits that are left. Each degree of success cancels one."""
    ways = {"dodge": dodge(scene.fight, who)}
    if melee and any(weapon.melee for weapon in who.sheet.weapons):
        ways["parry"] = parry(scene.fight, who)
    barred = cannot_react(scene.fight, who)
    options = (
        *(Pick(way, way.title()) for way in ways),
        Pick(NONE, f"No evasion ({barred})" if barred else "No evasion"),
    )
    best = NONE if barred else max(ways, key=lambda way: ways[way].sum.total)
    way = scene.choose(
        "defence-choice", who, "Evasion", options, best, purpose="defence", manner="quiet" if barred else "leads"
    )
    if way == NONE:
        return hits
    result = testing.test(scene, "defence", who, way.title(), ways[way], count_degrees=hits > 1)
    turn.react(scene, who)
    cancelled = min(result.degrees, hits) if result.passed else 0
    result.explain((f"Cancels {counted(cancelled, 'hit')}" if cancelled else "Fails") + "; reaction spent.")
    if cancelled:
        verb = "dodges" if way == "dodge" else "parries"
        scene.say(f"{who.name} {verb}{'' if cancelled == hits else f' {cancelled} of {hits} hits'}.")
    return hits - cancelled
