"""Paying for an action, and what happens around one: interrupts before it, and what it ends."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from tracker.engine.abilities.situation import Situation
from tracker.engine.ruleset.actions import Action, Input
from tracker.rules.d100 import grapple
from tracker.rules.d100.conditions import warn_of_spoilt_aim
from tracker.rules.d100.halves import GROUPS, HALF, on_turn, out_of_turn, too_few
from tracker.rules.d100.homebrew import PREPARING
from tracker.rules.wfrp.actions import creatures, fear
from tracker.rules.wfrp.attack import cover, interrupts
from tracker.rules.wfrp.character import mounts, names, states, switches
from tracker.rules.wfrp.character.sheet import ActionContext, Fighter, Scene, Sheet, Task, Turn
from tracker.rules.wfrp.character.vocabulary import ABILITIES
from tracker.rules.wfrp.harm import wounds

VARIABLE = "Variable"
_FRESH = Turn()

Run = Callable[[Scene, ActionContext], None]


@dataclass(slots=True)
class Cost:
    """What an action takes from the turn, and what it lays the actor open to."""

    halves: int | Callable[[ActionContext], int]
    group: str = ""  # its row in the panel; needed only where `halves` is a function
    attack: bool = False
    struggle: bool = False  # open to someone in a grapple or a snare
    rises: bool = False  # gets them up or into the saddle, and so is open to the terrified
    safe: bool = False  # provokes nothing, though it is not free
    leaves: Callable[[ActionContext], list[Fighter]] | None = None  # the foes that it walks away from
    declares: Run | None = None  # run before any foe reacts, so that the reaction takes it into account

    @property
    def moves(self) -> bool:
        """Every way of moving says whom it leaves, but for the one that is safe."""
        return self.leaves is not None or self.safe

    def of(self, context: ActionContext) -> int:
        return self.halves if isinstance(self.halves, int) else self.halves(context)


def action(
    name: str,
    cost: Cost,
    help: str,
    run: Run,
    inputs: tuple[Input, ...] = (),
    why_not: Callable[[ActionContext], str | None] | None = None,
    **more: Any,
) -> Action[Sheet]:
    """An action that foes may react to first, and that is paid for afterwards."""

    def paid_run(scene: Scene, context: ActionContext) -> None:
        if (task := context.actor.sheet.task) and task.action != name and cost.of(context):
            scene.warn(f"This abandons {_doing(task)}.")
        if goes_ahead(scene, context, name, cost):
            interrupted = scene.fight is not context.fight
            run(scene, replace(context, fight=scene.fight, actor=scene.now(context.actor)) if interrupted else context)
            pay(scene, context.actor, name, cost.of(context), cost.attack)

    def any_reason(context: ActionContext) -> str | None:
        return cannot_pay(context, cost) or _banned(context, name) or (why_not(context) if why_not else None)

    group = cost.group or (GROUPS[cost.halves] if isinstance(cost.halves, int) else VARIABLE)
    return Action(name, group, help, paid_run, inputs, any_reason, **more)


def _banned(context: ActionContext, name: str) -> str | None:
    ability = ABILITIES.named("ban", "action", Situation(context.fight, context.actor, purposes=(name,)))
    return f"{ability} rules out {name}" if ability else None


def goes_ahead(scene: Scene, context: ActionContext, name: str, cost: Cost) -> bool:
    """Offer foes their reactions, and say whether the action still happens.

    An action that a reaction stops is paid for all the same. A delayed one that loses a clash is kept for later.
    """
    who, halves, before = context.actor, cost.of(context), scene.fight
    if halves and interrupts.loses_clash(scene, who):
        return False
    if cost.attack:
        cover.lean_out(scene, who)
    if cost.declares:
        cost.declares(scene, context)
    if not scene.attended:
        return True
    seen = (halves > 0 or cost.leaves is not None) and not cost.safe
    interrupts.offer(scene, scene.now(who), seen, cost.leaves(context) if cost.leaves else [])
    if states.unable(scene.fight, scene.now(who), cost.struggle) and not states.unable(before, who, cost.struggle):
        scene.say(f"{who.name} never finishes the {name}.")
        pay(scene, who, name, halves, cost.attack)
        return False
    return True


def cannot_pay(context: ActionContext, cost: Cost) -> str | None:
    who, turn, halves = context.actor, context.actor.sheet.turn, cost.of(context)
    if state := states.unable(context.fight, who, cost.struggle):
        return f"{who.name} is {state}"
    if reason := who.conditions and mounts.cannot_act(context.fight, who, cost.attack, cost.moves):
        return reason
    if halves and who.has(names.TERRIFIED) and (cost.attack or not (cost.moves or cost.struggle or cost.rises)):
        return f"{who.name} is terrified, and must run"
    if not halves or context.fight.ended:
        return None
    if not on_turn(context.fight, who):
        if reason := out_of_turn(context.fight, who, halves, turn.delayed):
            return reason
    elif who.has(names.PINNED) and halves > max(turn.halves, HALF):
        return f"{who.name} is pinned, with one half action a turn"
    elif not who.own_sheet and (reason := too_few(who, halves, turn.halves)):
        return reason
    return f"{who.name} has already attacked this turn" if cost.attack and turn.attacked and not who.own_sheet else None


def pay(scene: Scene, who: Fighter, name: str, halves: int, attack: bool) -> None:
    """Take the half actions from the turn, and end any Feint, Aim or long action that this action spoils."""
    sheet = scene.now(who).sheet
    if name != names.FEINT:
        scene.clear(who, names.FEINT)
    if attack or (halves and name != names.AIM and not scene.on(switches.HELD_AIM)):
        if not attack and scene.now(who).has(names.AIMING):
            warn_of_spoilt_aim(scene, who)
        scene.clear(who, names.AIMING)
    if halves:
        if (begun := scene.now(who).condition(PREPARING.id)) and begun.note != name:
            scene.warn(f"This abandons preparing {begun.note}.")
        scene.clear(who, PREPARING.id)
    if halves and name != names.CHANGE_SETTING and sheet.turn.move_open and not scene.on(switches.SPLIT_MOVE):
        states.change_turn(scene, who, move_open=False)  # a Move begun by changing the fire mode is one piece too
    if halves and sheet.task and sheet.task.action != name:
        scene.change_sheet(who, task=None)
        scene.drop_due(who, names.KEEP_CASTING)
        scene.say(f"That abandons {_doing(sheet.task)}.")
    if not (halves and scene.fight.started) or scene.fight.ended:
        return
    if on_turn(scene.fight, who):
        left = max(sheet.turn.halves - halves, 0)
        states.change_turn(scene, who, halves=left, acted=True, attacked=sheet.turn.attacked or attack)
    elif name != names.DELAY:
        states.change_turn(scene, who, delayed=False, attacked=sheet.turn.attacked or attack)


def _doing(task: Task) -> str:
    return task.label[:1].lower() + task.label[1:]


def task_under_way(context: ActionContext, action_name: str, subject: str) -> Task | None:
    """The long action that this one carries on: the same action, with the same value of the input `subject`."""
    task = context.actor.sheet.task
    if task and task.action == action_name and task.values.get(subject) == context.values.get(subject):
        return task
    return None


def instalment(context: ActionContext, task: Task | None, total: int) -> int:
    """The half actions that go on a long action now: all that it needs, or all that the turn has left."""
    own_turn = on_turn(context.fight, context.actor) or not context.fight.started
    left = context.actor.sheet.turn.halves if own_turn else HALF
    return min(task.of - task.done if task else total, max(left, HALF))


def finishes(scene: Scene, context: ActionContext, task: Task | None, fresh: Task) -> bool:
    """Spend this turn's half actions on a long action, and say whether that completes it."""
    if not task and (other := context.actor.sheet.task):
        scene.drop_due(context.actor, names.KEEP_CASTING)
        scene.abandons(context.actor, _doing(other))
    done = (task.done if task else 0) + instalment(context, task, fresh.of)
    task = (task or fresh).replace(done=done, values=dict(context.values))
    scene.change_sheet(context.actor, task=task if done < task.of else None)
    if done < task.of:
        scene.say(f"{context.actor.name} is {_doing(task)}: {done} of {task.of} half actions.")
    return done >= task.of


def starts(scene: Scene, who: Fighter) -> None:
    if who.sheet.turn.delayed:
        scene.say(f"{who.name}’s delayed half action lapses.")
    scene.change_sheet(who, turn=_FRESH)
    grapple.lapse(scene, who)
    creatures.turn_starts(scene, who)


def ends(scene: Scene, who: Fighter) -> None:
    wounds.forget_recent(scene, who)
    if who.sheet.shot_at:
        scene.change_sheet(who, shot_at=False)
    if who.sheet.turn.move_open or who.sheet.turn.mode_switches:
        states.change_turn(scene, who, move_open=False, mode_switches=0)


def round_starts(scene: Scene, who: Fighter) -> None:
    """Wounds stop counting as recent when the fight begins, and for anyone who takes no turns."""
    creatures.round_starts(scene, who)
    if who.conditions:
        fear.round_starts(scene, who)
    if scene.fight.time.now == 1 or not who.fighting:
        wounds.forget_recent(scene, who)
