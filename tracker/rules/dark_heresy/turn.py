"""The action budget: one full action or two different halves, and one reaction a round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tracker.engine.actions import Action
from tracker.engine.forms import Input
from tracker.rules.dark_heresy.names import AIMING, FULL_AIM, RELOADING, STUNNED, SURPRISED
from tracker.rules.dark_heresy.sheet import Fight, Fighter, Scene, Sheet, Turn, Use

HALF, FULL = 1, 2
_GROUPS = ("Free", "Half", "Full")


@dataclass(frozen=True, slots=True)
class Cost:
    halves: int
    attack: bool = False
    varies: Callable[[Use], int] | None = None  # the real cost, where it depends on the moment

    def of(self, use: Use) -> int:
        return self.varies(use) if self.varies else self.halves


def action(
    name: str,
    cost: Cost,
    help: str,
    run: Callable[[Scene, Use], None],
    inputs: tuple[Callable[[Use], Input], ...] = (),
    why_not: Callable[[Use], str | None] | None = None,
    **more: Any,
) -> Action[Sheet]:
    """An action that is paid for from the turn."""

    def paid_run(scene: Scene, use: Use) -> None:
        run(scene, use)
        if not use.due:
            pay(scene, use.actor, name, cost.of(use), cost.attack)

    def any_reason(use: Use) -> str | None:
        return (None if use.due else _cannot_pay(use, name, cost)) or (why_not(use) if why_not else None)

    return Action(name, _GROUPS[cost.halves], help, paid_run, inputs, any_reason, **more)


def _cannot_pay(use: Use, name: str, cost: Cost) -> str | None:
    who, turn, halves = use.actor, use.actor.sheet.turn, cost.of(use)
    if unable := next((state for state in (STUNNED, SURPRISED) if who.has(state)), None):
        return f"{who.name} is {unable.lower()}"
    if not on_turn(use.fight, who):
        return f"It is not {who.name}’s turn" if use.fight.started else None
    if who.own_sheet or not halves:
        return None
    if halves > turn.halves:
        return f"{who.name} has {'only a half action' if turn.halves else 'no actions'} left"
    if cost.attack and turn.attacked:
        return f"{who.name} has already attacked this turn"
    return f"{who.name}’s two half actions must differ" if name in turn.taken else None


def on_turn(fight: Fight, who: Fighter) -> bool:
    return who.id in fight.time.active


def change_turn(scene: Scene, who: Fighter, **changes: Any) -> None:
    scene.change_sheet(who, turn=scene.now(who).sheet.turn.replace(**changes))


def pay(scene: Scene, who: Fighter, name: str, halves: int, attack: bool = False) -> None:
    """An aim or a reload holds only until the fighter does something else."""
    if "Aim" not in name:
        lose_aim(scene, who)
    if name != "Reload":
        scene.clear(who, RELOADING)
    if on_turn(scene.fight, who):
        turn = scene.now(who).sheet.turn
        taken = (*turn.taken, name if halves else f"free {name}")
        change_turn(scene, who, halves=max(turn.halves - halves, 0), taken=taken, attacked=turn.attacked or attack)


def lose_aim(scene: Scene, who: Fighter) -> None:
    scene.clear(who, AIMING)
    scene.clear(who, FULL_AIM)


def react(scene: Scene, who: Fighter) -> None:
    change_turn(scene, who, reactions=max(scene.now(who).sheet.turn.reactions - 1, 0))
    lose_aim(scene, who)


def round_starts(scene: Scene, who: Fighter) -> None:
    fresh = Turn(in_melee=bool(scene.fight.engaged_with(who.id)))
    if who.sheet.turn != fresh:
        scene.change_sheet(who, turn=fresh)
