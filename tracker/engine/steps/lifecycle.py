"""The course of a fight: starting, passing the turn, ending, and the rules it is played by."""

import re
from collections import Counter
from collections.abc import Sequence

from tracker.engine.commands import Describe, End, Next, Note, Rename, Resume, SetRules, Start
from tracker.engine.game import Game, GameScene
from tracker.engine.rolls.forms import Pick, require_pick
from tracker.engine.rolls.questions import Wait
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Condition
from tracker.engine.state.words import counted, listed
from tracker.engine.steps import roster
from tracker.errors import Refusal

UNNAMED = "New fight"


def start(scene: GameScene, _: Start | Next) -> None:
    if scene.fight.started:
        raise Refusal("The fight has already started.")
    if not scene.fight.fighters:
        raise Refusal("Add a fighter before starting.")
    _roll_initiative(scene)
    fight = scene.fight
    order = (
        f"{fight.title_of(place)} ({roster.initiative_text(scene, place[0])})"
        for place in roster.places(fight, fight.in_order())
        if place[0].initiative is not None
    )
    scene.say(f"The fight begins: {', '.join(order)}.")
    scene.game.clock.start(scene)
    scene.title = "Start"


def _roll_initiative(scene: GameScene) -> None:
    """Everyone is asked at once, because players call theirs out in any order."""
    waits = []
    for place in roster.places(scene.fight, scene.fight.in_order()):
        if place[0].initiative is None and any(each.status != "dead" for each in place):
            try:
                roster.roll_initiative(scene, place)
            except Wait as wait:
                waits.append(wait)
    if waits:
        raise waits[0]


def next_turn(scene: GameScene, command: Next) -> None:
    if scene.fight.ended:
        raise Refusal("The fight has ended. Resume it to play on.")
    if not scene.fight.started:
        start(scene, command)
        return
    if command.seconds:
        scene.game.clock.step(scene, command.seconds)
    else:
        scene.game.clock.advance(scene)
    scene.routine = not scene.story
    if scene.title:
        scene.say(f"{scene.title}.")
    scene.title = "Next"


def verdict(fight: Fight) -> str | None:
    """Who has won, if only one side still stands."""
    party = [each.fighting for each in fight.fighters.values() if each.side in ("party", "allies")]
    foes = [each.fighting for each in fight.fighters.values() if each.side == "foes"]
    if not (party and foes) or (any(party) and any(foes)):
        return None
    return "The party wins" if any(party) else "The foes win" if any(foes) else "Nobody is left standing"


def end(scene: GameScene, _: End) -> None:
    if scene.fight.ended:
        raise Refusal("The fight has already ended.")
    scene.set(ended=verdict(scene.fight) or "The GM calls a halt")
    scene.title = "End fight"
    scene.say(f"The fight ends. {scene.fight.ended}.")
    for who in scene.fight.in_order():
        over = (each.name for each in who.conditions if scene.game.condition(each.name).ends_with_fight)
        if who.status != "dead":
            scene.clear(who, *over)
    if suffering := still_suffering(scene.game, scene.fight):
        scene.say(f"Still untreated: {listed(suffering)}.")


def still_suffering(game: Game, fight: Fight) -> list[str]:
    """Such as “Ada (Blood loss)” for each who would go on being harmed if time ran on, the party first."""

    def wears_down(condition: Condition) -> bool:
        own = fight.homebrew.condition(condition.name)
        harms = bool(own and own.each_turn and not own.heals) or condition.harm > 0
        return harms or game.condition(condition.name).wears_down

    found = []
    for who in sorted(fight.in_order(), key=lambda each: each.side != "party"):
        names = [game.condition(each.name).label for each in who.conditions if wears_down(each)]
        if names and who.status in ("fighting", "down", "surrendered"):
            found.append(f"{who.name} ({', '.join(names)})")
    return found


def resume(scene: GameScene, _: Resume) -> None:
    if not scene.fight.ended:
        raise Refusal("The fight has not ended.")
    scene.set(ended=None)
    scene.title = "Resume"
    scene.say("The fight goes on.")


def rename(scene: GameScene, command: Rename) -> None:
    scene.set(name=command.name)
    scene.title, scene.routine = "Rename fight", True
    scene.say(f"The fight is now called {command.name}.")


def describe(scene: GameScene, command: Describe) -> None:
    if command == Describe():
        raise Refusal("Give the fight’s notes, its public_title, or the steps that are left_out of its recap.")
    scene.title, scene.routine = "Edit the fight’s notes", True
    if command.notes is not None:
        scene.set(notes=command.notes)
        scene.say("The fight’s notes are edited.")
    if command.left_out is not None:
        scene.set(left_out=tuple(sorted(set(command.left_out))))
        scene.title = "Edit the recap"
        scene.say(f"The recap leaves out {counted(len(scene.fight.left_out), 'step')}.")
    if command.public_title is not None:
        scene.set(public_title=command.public_title)
        scene.title = "Title for the players"
        scene.say(f"The players know the fight as {command.public_title or 'nothing in particular'}.")


def title(fight: Fight) -> str:
    """The fight's name, or one made from its foes until the GM gives it one."""
    return named_or_by_foes(fight.name, [(each.name, each.side) for each in fight.fighters.values()])


def named_or_by_foes(name: str, names_and_sides: Sequence[tuple[str, str]]) -> str:
    if name != UNNAMED:
        return name
    kinds = Counter(re.sub(r" \d+$", "", name)[:40] for name, side in names_and_sides if side == "foes")
    named = [kind if count == 1 else f"{kind} × {count}" for kind, count in kinds.most_common(3)]
    return listed([*named, "more"] if len(kinds) > len(named) else named) or UNNAMED


def note(scene: GameScene, command: Note) -> None:
    scene.title = "Note"
    scene.say(f"Note{' for the players' if command.public else ''}: {' '.join(command.text.split())}")


def set_rules(scene: GameScene, command: SetRules) -> None:
    if not command.preset and not command.set:
        raise Refusal("Name a preset, or the switches to set.")
    if command.preset:
        scene.set(switches=scene.game.switches.preset(command.preset))
        scene.say(f"Rules: {scene.game.switches.preset_name(scene.fight.switches)}.")
    switches = {switch.name: switch for switch in scene.game.switches}
    for name, on in command.set.items():
        switch = switches[require_pick(tuple(Pick(each, each) for each in switches), name, "A switch").id]
        scene.set(switches={**scene.fight.switches, switch.name: on})
        scene.say(f"Rule changed: {switch.on if on else switch.off}")
    scene.title = "Change rules"
