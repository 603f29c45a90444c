"""Taking an action, alone or as a volley, and waiving what was due."""

from tracker.engine.actions import Action, Use, prepare
from tracker.engine.commands import Act, Waive
from tracker.engine.fight import Due, Fight
from tracker.engine.fighter import Fighter, Habit
from tracker.engine.roster import names
from tracker.engine.scene import Scene
from tracker.engine.values import fold
from tracker.engine.words import listed
from tracker.errors import Refusal


def act(scene: Scene, command: Act) -> None:
    action = scene.game.action(command.action)
    actors = scene.fight.find(*command.who)
    for index, actor in enumerate(actors):
        due = due_for(scene.fight, actor, action, command.due)
        use = prepare(action, scene.fight, scene.now(actor), command.options, due)
        target = use.fighter("target")
        if index and target and not target.fighting:
            scene.say(f"{names(actors[index:])}: no need, with {target.name} {target.status}.")
            break
        with scene.within(actor.id):
            _take(scene, action, use)
    if len(actors) > 1 or not scene.title:
        scene.title = f"{scene.fight.title_of(actors)}: {action.name}"


def due_for(fight: Fight, actor: Fighter, action: Action, due_id: str | None) -> Due | None:
    """The due item that this action settles: the one named, else the oldest of its kind."""
    owed = [due for due in fight.due_of(actor.id) if due.action == action.name]
    if due_id is None:
        return owed[0] if owed and not action.group else None
    if found := next((due for due in owed if due.id == due_id), None):
        return found
    raise Refusal(f"{action.name} is no longer due from {actor.name}.")


def objection(action: Action, use: Use) -> str | None:
    """Why the rules would not allow this now."""
    if not use.fight.at_opening(use.actor).fighting and not use.due and action.group and not action.whatever_status:
        return f"{use.actor.name} is out of the fight ({use.actor.status})"
    return action.why_not(use) if action.why_not else None


def _take(scene: Scene, action: Action, use: Use) -> None:
    if reason := objection(action, use):
        scene.object(reason)
    if use.due:
        scene.set(due=tuple(due for due in scene.fight.due if due.id != use.due.id))
    action.run(scene, use)
    remembered = {each.name: use.values[each.name] for each in use.inputs if each.remembered}
    if "target" in remembered and not use.due:
        scene.change(use.actor, habit=Habit(action=action.name, values=remembered))


def waive(scene: Scene, command: Waive) -> None:
    fighters = scene.fight.find(*command.who)
    waived = [
        due
        for fighter in fighters
        for due in scene.fight.due_of(fighter.id)
        if command.name is None or fold(command.name) in (due.id, fold(due.action), fold(due.label))
    ]
    if not waived:
        raise Refusal(f"Nothing {f'called “{command.name}” ' if command.name else ''}is due from {names(fighters)}.")
    scene.set(due=tuple(due for due in scene.fight.due if due not in waived))
    labels = listed(dict.fromkeys(due.label for due in waived))
    scene.title = f"Waive {labels}"
    scene.say(f"The GM waives {labels} for {names(fighters)}.")
