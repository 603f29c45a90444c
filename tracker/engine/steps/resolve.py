"""The one way to change a fight."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from tracker.dice import show_faces
from tracker.engine import commands
from tracker.engine.game import Game, GameScene
from tracker.engine.rolls.answers import Answer, Answers, ScriptAnswers
from tracker.engine.rolls.questions import Question, Wait
from tracker.engine.state import public_names
from tracker.engine.state.fight import Fight
from tracker.engine.steps import (
    corrections,
    health_and_conditions,
    lifecycle,
    one_off_rolls,
    party,
    roster,
    sketching,
    taking_actions,
)
from tracker.engine.steps.edits import ability_edits, homebrew_edits, sheet_edits
from tracker.engine.steps.log import Entry, entry_for
from tracker.engine.time import sightings
from tracker.errors import Refusal


@dataclass(slots=True)
class Asked:
    questions: list[Question]
    objections: list[str]
    dropped: list[str]
    struck: dict[str, str]
    warnings: list[str]


@dataclass(slots=True)
class Done(Asked):
    fight: Fight
    entry: Entry
    answers: Answers  # enough to give the same result again


@dataclass(slots=True)
class Waiting(Asked):
    on: Question


@dataclass(frozen=True, slots=True)
class Refused:
    why: str


Outcome = Done | Waiting | Refused

_HANDLERS: dict[type, Callable[[GameScene, Any], None]] = {
    commands.Add: roster.add,
    commands.Remove: roster.remove,
    commands.Move: roster.move,
    commands.Group: roster.group,
    commands.SetInitiative: roster.set_initiative,
    commands.SetStatus: roster.set_status,
    commands.Edit: sheet_edits.edit,
    commands.SetAbility: ability_edits.set_ability,
    commands.ToggleReaction: sheet_edits.toggle_reaction,
    commands.Start: lifecycle.start,
    commands.Next: lifecycle.next_turn,
    commands.End: lifecycle.end,
    commands.Resume: lifecycle.resume,
    commands.Rename: lifecycle.rename,
    commands.Describe: lifecycle.describe,
    commands.FollowParty: party.follow,
    commands.PartySaved: party.saved,
    commands.Note: lifecycle.note,
    commands.SetRules: lifecycle.set_rules,
    commands.SetHomebrew: homebrew_edits.brew,
    commands.Roll: one_off_rolls.roll,
    commands.Harm: health_and_conditions.harm,
    commands.Heal: health_and_conditions.heal,
    commands.SetHealth: health_and_conditions.set_health,
    commands.Hit: health_and_conditions.hit,
    commands.Give: health_and_conditions.give,
    commands.Clear: health_and_conditions.clear,
    commands.Act: taking_actions.act,
    commands.Waive: taking_actions.waive,
    commands.Place: sketching.place,
    commands.LayOut: sketching.lay_out,
    commands.DrawWall: sketching.wall,
    commands.DrawCover: sketching.cover,
    commands.DrawDifficult: sketching.difficult,
    commands.Erase: sketching.erase,
    commands.SetGround: sketching.set_ground,
    commands.Correct: corrections.correct,
}
_SEEN_AS = attrgetter("name", "alias", "hidden", "status")
_BRING_ABILITIES = (commands.Add, commands.FollowParty, commands.Edit, commands.SetAbility)
_TURNS_AND_ACTIONS = (commands.Act, commands.Next)
_GMS_EDITS = (commands.Edit, commands.SetAbility, commands.Give, commands.Clear, commands.SetStatus)


def resolve(
    game: Game, fight: Fight, command: commands.Command, answers: Answers, feed: ScriptAnswers | None = None
) -> Outcome:
    """Pure: the same arguments give the same outcome, and `fight` is untouched."""
    scene = GameScene(game, fight, answers, feed)
    outcome = resolve_in(scene, fight, command)
    if feed and isinstance(outcome, Done):
        return replace(outcome, answers=_keyed(scene.answers, scene.questions))
    return outcome


def resolve_in(scene: GameScene, fight: Fight, command: commands.Command) -> Outcome:
    """As `resolve`, on a scene that the caller has made from `fight`."""
    asked = (scene.questions, scene.objections, scene.dropped, scene.struck, scene.warnings)
    try:
        carry_out(scene, command)
        if fight.opening and isinstance(command, _GMS_EDITS):
            _edit_opening(scene, fight, command)
            scene.game.clock.tidy(scene)  # again, since a blow that was still owed in this second may no longer be
        if scene.verdicts:
            scene.set(verdicts=scene.fight.verdicts | scene.verdicts)
        if isinstance(command, _BRING_ABILITIES) or fight.started != scene.fight.started:
            scene.set(ability_rules=scene.game.abilities.catalogue.in_use(scene.fight))
        if _changes_who_is_seen(fight, scene.fight):
            scene.set(public_numbers=public_names.after_step(fight, scene.fight))
    except Wait as wait:
        return Waiting(*asked, on=wait.question)
    except Refusal as refusal:
        return Refused(str(refusal))
    taken = scene.answers_taken()
    return Done(*asked, scene.fight, entry_for(scene, fight), taken)


def carry_out(scene: GameScene, command: commands.Command) -> None:
    """The rules of a command alone, with no log entry. It raises Wait or Refusal.

    `resolve` runs it for the table. Odds and forecasts run it on a scene of their own that overrides `throw`.
    """
    before = scene.fight
    _HANDLERS[type(command)](scene, command)
    if scene.game.fear and _may_bring_into_sight(before, scene.fight, command):
        sightings.look_around(scene, scene.game.fear)
    scene.game.clock.tidy(scene)


def _may_bring_into_sight(before: Fight, after: Fight, command: commands.Command) -> bool:
    """Most steps are actions and passing turns, which do only if somebody was hidden or has come round."""
    if not isinstance(command, _TURNS_AND_ACTIONS) or not before.started:
        return True
    if before.fighters is after.fighters:
        return False
    for was, now in zip(before.fighters.values(), after.fighters.values(), strict=False):
        if was is not now and (was.hidden != now.hidden or was.status != now.status):
            return True
    return False


def _changes_who_is_seen(before: Fight, after: Fight) -> bool:
    if before.started != after.started or before.fighters.keys() != after.fighters.keys():
        return True
    for key, old in before.fighters.items():
        if (new := after.fighters[key]) is not old and _SEEN_AS(old) != _SEEN_AS(new):
            return True
    return False


def _edit_opening(scene: GameScene, before: Fight, command: commands.Command) -> None:
    """What the GM says of a fighter was as true when the second began."""
    then = GameScene(scene.game, before.replace(fighters=before.fighters | before.opening, opening={}), scene.answers)
    with suppress(Refusal):  # such as clearing a condition that only the blow brought
        _HANDLERS[type(command)](then, command)
        scene.set(opening={key: then.fight.fighters[key] for key in before.opening})


def _keyed(answers: Answers, questions: list[Question]) -> Answers:
    """A script's answers by key, so that the window can reopen or correct the step."""
    given = {
        question.key: Answer(said=show_faces(question.faces) if question.faces else question.value, form=question.form)
        for question in questions
        if question.source in ("typed", "overruled") and question.kind != "figure"
    }
    return answers.replace(given=given)


def require_done(fight: Fight, outcome: Outcome) -> Done:
    """For callers that cannot wait."""
    if isinstance(outcome, Refused):
        raise Refusal(outcome.why)
    if isinstance(outcome, Waiting):
        raise Refusal(f"{outcome.on.label} is not on the sheet of {fight.name_of(outcome.on.owner)}, and is needed.")
    return outcome
