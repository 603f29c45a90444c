"""One maneuver a turn, in force until the fighter's next turn starts."""

from collections.abc import Callable
from typing import Any

from tracker.engine.rolls.sums import Sum
from tracker.engine.ruleset import actions
from tracker.rules.gurps.character import abilities, holds, mobility, names, switches
from tracker.rules.gurps.character.abilities import ABILITIES
from tracker.rules.gurps.character.sheet import (
    NEW_TURN,
    NO_MANEUVER,
    Action,
    ActionContext,
    Fight,
    Fighter,
    Maneuver,
    Scene,
    base,
)
from tracker.rules.gurps.rolls import success_rolls
from tracker.rules.gurps.turns import spells_on, states
from tracker.rules.gurps.turns.cards import CARDS

NO_STEP = (names.DO_NOTHING, names.CHANGE_POSTURE, names.WAIT)
_AFTER_A_WAIT = (names.ATTACK, names.ALL_OUT_ATTACK, names.FEINT, names.READY)
_BUILD_UP = (names.AIM, names.EVALUATE, names.FEINT, names.CONCENTRATE, names.READY)
_NEED_LEGS = (names.MOVE, names.MOVE_AND_ATTACK)
_NEED_ROOM = (names.AIM, names.FEINT, names.CONCENTRATE, names.WAIT)
_CARRY_ON = (*_BUILD_UP, names.MOVE, names.WAIT)


def maneuver(
    name: str,
    run: Callable[[Scene, ActionContext], None],
    inputs: tuple[actions.Input, ...] = (),
    why_not: Callable[[ActionContext], str | None] | None = None,
    **more: Any,
) -> Action:
    """An action that takes the turn. `run` finds last turn's maneuver on `context.actor`, and records its own."""
    card = CARDS[name]

    def take(scene: Scene, context: ActionContext) -> None:
        who = context.actor
        scene.title = f"{who.name}: {name}"
        if waiting(who) and name in _AFTER_A_WAIT and not scene.fight.ended:
            scene.say(f"{who.name}’s Wait is set off.")
        if begin(scene, who, name):
            run(scene, context)

    def any_reason(context: ActionContext) -> str | None:
        return barred(context.fight, context.actor, name) or (why_not(context) if why_not else None)

    return actions.Action(
        name, card.group, card.help, take, inputs, any_reason, common=True, key=card.key, card=card.lines, **more
    )


def begin(scene: Scene, who: Fighter, name: str, spent_on: str = "") -> bool:
    """Take the turn for a maneuver. False if exhaustion stops it. `spent_on` is the spell that it casts, if any."""
    if (spell := _spell_begun(scene.now(who))) not in ("", spent_on):
        scene.abandons(who, f"casting {spell}")
    if name != names.DO_NOTHING and not _finds_the_will(scene, who):
        return False
    used = scene.now(who).sheet.turn
    if used.taken and maneuvers_left(scene.fight, who):
        used = used.replace(more_taken=used.more_taken + 1)
    scene.change_sheet(who, maneuver=NO_MANEUVER.replace(name=name), turn=used.replace(taken=True))
    return True


def maneuvers(fight: Fight, who: Fighter) -> int:
    return max(int(ABILITIES.value("maneuvers", 1, abilities.alone(fight, who))), 1)


def maneuvers_left(fight: Fight, who: Fighter) -> int:
    used = who.sheet.turn
    return max(maneuvers(fight, who) - (1 + used.more_taken if used.taken else 0), 0)


def record(scene: Scene, who: Fighter, name: str, **details: Any) -> None:
    scene.change_sheet(who, maneuver=Maneuver(name=name, **details))


def turns_run(fight: Fight) -> bool:
    """Before Start and after the end, anyone may act as often as they like."""
    return fight.started and not fight.ended


def on_turn(fight: Fight, who: Fighter) -> bool:
    return who.id in fight.time.active and not fight.ended


def in_force(who: Fighter) -> str:
    """The name of the maneuver taken since the fighter's turn last began, or "" if there is none yet."""
    return who.sheet.maneuver.name if who.sheet.turn.taken else ""


def waiting(who: Fighter) -> bool:
    return in_force(who) == names.WAIT


def under_way(who: Fighter, name: str) -> Maneuver | None:
    """The last maneuver, if it was this one and its task is not finished."""
    last = who.sheet.maneuver
    return last if last.name == name and last.count != last.of else None


def _spell_begun(who: Fighter) -> str:
    """The name of the spell that they are part-way through, or ""."""
    last = under_way(who, names.CONCENTRATE)
    return last.note if last and last.option == names.CASTING and last.count else ""


def built_up(who: Fighter, name: str, target: Fighter | None = None) -> int:
    """What the last maneuver has built up, such as turns of Aim, if it was this one and at this target."""
    last = who.sheet.maneuver
    return last.count if last.name == name and (target is None or last.target == target.id) else 0


def _held_back(fight: Fight, who: Fighter, name: str) -> str | None:
    if not (held := holds.restraint(who)):
        return None
    if held == names.PINNED:
        return f"{who.name} is pinned and can only try to break free"
    stuck = name in _NEED_ROOM or (name in _NEED_LEGS and holds.roots(fight, who))
    rooted = name == names.CHANGE_POSTURE and who.has(names.BOUND)
    return f"{who.name} is {held.lower()}, which rules out {name}" if stuck or rooted else None


def barred(fight: Fight, who: Fighter, name: str, escaping: bool = False) -> str | None:
    """Why they cannot take this maneuver. Being held is no bar to one who is `escaping`."""
    if who.conditions and name != names.DO_NOTHING:
        if mobility.stunned(who):
            return f"{who.name} is stunned and can only Do Nothing"
        if state := who.first_of(names.OFF_BALANCE, names.STAGGERED):
            return f"{who.name} is {state.lower()} and can only Do Nothing"
        if not escaping and (reason := _held_back(fight, who, name)):
            return reason
    if ability := ABILITIES.named("ban", "maneuver", abilities.alone(fight, who, name)):
        return f"{ability} rules out {name}"
    if not turns_run(fight):
        return None
    if waiting(who):
        if name not in _AFTER_A_WAIT:
            return "A Wait can become only Attack, All-Out Attack, Feint or Ready"
        defended = name == names.ALL_OUT_ATTACK and who.sheet.turn.defended
        return f"{who.name} has defended since waiting, which rules out All-Out Attack" if defended else None
    if not on_turn(fight, who):
        return f"It is not {who.name}’s turn"
    return None if maneuvers_left(fight, who) else f"{who.name} has already taken a maneuver this turn"


def _finds_the_will(scene: Scene, who: Fighter) -> bool:
    """With no FP left, doing anything takes a Will roll."""
    if not mobility.exhausted(who) or waiting(who):
        return True
    result = success_rolls.success(scene, "exhaustion", who, "Will, no FP", Sum((base(who, "Will"),)))
    if not result.passed:
        scene.say(f"{who.name} collapses from exhaustion.")
        scene.give(who, names.COLLAPSED)
    return result.passed


def must_roll_to_stay_conscious(fight: Fight, who: Fighter) -> bool:
    out_of_hp = who.health is not None and who.health <= 0
    return out_of_hp and not abilities.immune(fight, who, abilities.TEST, "consciousness")


def put_off_staying_conscious(scene: Scene, who: Fighter) -> None:
    """By the book, doing nothing puts off the roll to stay conscious until the fighter defends."""
    owed = any(due.action == names.STAY_CONSCIOUS for due in scene.fight.due_of(who.id))
    if owed and not scene.on(switches.ALWAYS_ROLL):
        scene.drop_due(who, names.STAY_CONSCIOUS)
        states.change_turn(scene, who, resting=True)


def _demand(scene: Scene, who: Fighter, action: str, label: str) -> None:
    """Make a roll fall due, replacing last turn's if the GM let that one go by."""
    scene.drop_due(who, action)
    scene.fall_due(who, action, label)


def owe_recovery(scene: Scene, who: Fighter) -> None:
    """Make the roll to recover fall due, once for each turn that a stun takes away."""
    who = scene.now(who)
    if mobility.stunned(who) and on_turn(scene.fight, who) and not who.sheet.turn.recovering:
        states.change_turn(scene, who, recovering=True)
        _demand(scene, who, names.STUN_RECOVERY, "Recover from stun")


def starts(scene: Scene, who: Fighter) -> None:
    last = who.sheet.maneuver
    carries_on = last.name in _CARRY_ON and last.count != last.of
    scene.change_sheet(who, turn=NEW_TURN, maneuver=last if carries_on else NO_MANEUVER)
    if must_roll_to_stay_conscious(scene.fight, who):
        _demand(scene, who, names.STAY_CONSCIOUS, "Stay conscious")
    owe_recovery(scene, who)
    if who.sheet.spells_on:
        spells_on.call_for_upkeep(scene, who)
    if mobility.stunned(who) or who.has(names.STAGGERED):
        record(scene, who, names.DO_NOTHING)
        states.change_turn(scene, who, taken=True, more_taken=maneuvers(scene.fight, who) - 1)
        put_off_staying_conscious(scene, who)


def ends(scene: Scene, who: Fighter) -> None:
    last, turn = who.sheet.maneuver, who.sheet.turn
    if not turn.taken:
        owe_recovery(scene, who)
        if spell := _spell_begun(who):
            scene.abandons(who, f"casting {spell}")
        elif last.name in _BUILD_UP and last.count:
            scene.say(f"{who.name}’s {last.name} lapses.")
        scene.change_sheet(who, maneuver=NO_MANEUVER)
    felt = who.condition(names.SHOCK)
    if felt and not felt.timer:
        scene.clear(who, names.SHOCK)
    if turn.shock:
        scene.give(who, names.SHOCK, turn.shock, scene.timer("end", who))
        states.change_turn(scene, who, shock=0)
