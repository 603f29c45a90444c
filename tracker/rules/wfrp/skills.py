"""Tests of a characteristic or a skill, at once or over several turns."""

from tracker.engine.actions import Action
from tracker.engine.forms import Input, Pick
from tracker.engine.sums import Part
from tracker.engine.words import signed
from tracker.rules.d100.custom import test_picks
from tracker.rules.wfrp import names, testing, turn
from tracker.rules.wfrp.sheet import CHARACTERISTICS, Fighter, Scene, Skill, Task, Use

_DIFFICULTIES = {
    "very easy": 30,
    "easy": 20,
    "routine": 10,
    "average": 0,
    "challenging": -10,
    "hard": -20,
    "very hard": -30,
}


def tests(who: Fighter | None) -> tuple[Pick, ...]:
    return test_picks(CHARACTERISTICS, [skill.name for skill in who.sheet.skills] if who else [])


def named(who: Fighter, name: str, untrained: bool = False) -> Skill:
    """A characteristic also stands for any basic skill of it that the sheet does not list."""
    if short := next((each for each in CHARACTERISTICS if each == name), None):
        return Skill(name=CHARACTERISTICS[short], characteristic=short, rank="untrained" if untrained else "+0")
    return who.sheet.skill(name) or Skill()


def _tested(use: Use) -> Skill:
    return named(use.actor, use.text("test"), use.flag("untrained"))


def _test(scene: Scene, use: Use) -> None:
    who, skill, difficulty = use.actor, _tested(use), use.text("difficulty")
    parts = [Part(difficulty.capitalize(), _DIFFICULTIES[difficulty])] if _DIFFICULTIES[difficulty] else []
    result = testing.test(scene, "test", who, skill.name, testing.skill_target(who, skill, parts))
    scene.title = f"{who.name} tests {skill.name}"
    scene.say(f"{who.name} tests {skill.name}. {result.verdict()}")


def _barred(use: Use) -> str | None:
    skill = _tested(use)
    return (
        f"{skill.name} is advanced, and cannot be tried untrained"
        if skill.advanced and skill.rank == "untrained"
        else None
    )


def _under_way(use: Use) -> Task | None:
    return turn.task_under_way(use, names.USE_SKILL, "test")


def _use_skill(scene: Scene, use: Use) -> None:
    fresh = Task(action=names.USE_SKILL, label=f"Using {_tested(use).name}", done=0, of=use.number("halves") or 1)
    if turn.finishes(scene, use, _under_way(use), fresh):
        _test(scene, use)


def _test_input(use: Use) -> Input:
    options = tests(use.actor)
    task = use.actor.sheet.task
    begun = next((each.id for each in options if task and each.id == task.values.get("test")), "WP")
    return Input("test", "Test", "choice", begun, options)


def _difficulty_input(use: Use) -> Input:
    options = tuple(Pick(name, f"{name.capitalize()} {signed(value)}") for name, value in _DIFFICULTIES.items())
    task = _under_way(use)
    return Input("difficulty", "Difficulty", "choice", task.values["difficulty"] if task else "average", options)


def _untrained_input(use: Use) -> Input:
    task = _under_way(use)
    return Input(
        "untrained",
        "Untrained",
        "flag",
        bool(task and task.values["untrained"]),
        shown=use.text("test") in CHARACTERISTICS,
    )


_INPUTS = (_test_input, _difficulty_input, _untrained_input)

USE_SKILL = turn.action(
    names.USE_SKILL,
    turn.Cost(lambda use: turn.instalment(use, _under_way(use), use.number("halves") or 1)),
    "Say how long it takes. The test comes with the last half action.",
    _use_skill,
    (*_INPUTS, lambda use: Input("halves", "Half actions", "number", 1, shown=not _under_way(use), bounds=(1, 999))),
    _barred,
    common=True,
)
TEST = Action("Test", "Free", "Roll against a characteristic or a skill, at no cost.", _test, _INPUTS, _barred)
