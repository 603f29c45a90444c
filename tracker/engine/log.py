"""The record of one step, written once and never worked out again."""

from tracker.dice import show_faces
from tracker.engine import timers
from tracker.engine.fight import Fight
from tracker.engine.fighter import Fighter
from tracker.engine.game import Game
from tracker.engine.questions import Question
from tracker.engine.scene import Scene
from tracker.engine.values import Value
from tracker.engine.words import plain


class Change(Value):
    who: str
    name: str
    what: tuple[str, ...]


class Entry(Value):
    time: int
    title: str
    text: str
    workings: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    calls: tuple[str, ...] = ()  # where the GM overruled
    routine: bool = False
    dealt: dict[str, int] = {}  # by each member of a volley


def entry_for(scene: Scene, before: Fight) -> Entry:
    fight = scene.fight
    overruled = [f"{question.label} overruled" for question in scene.questions if _overruled(fight, question)]
    return Entry(
        time=fight.time.now,
        title=scene.title,
        text=" ".join(scene.story) or f"{scene.title}.",
        workings=tuple(line for question in scene.questions if (line := _working(fight, question))),
        changes=changes(scene.game, before, fight),
        calls=tuple(dict.fromkeys([*scene.objections, *overruled])),
        routine=scene.routine,
        dealt=scene.dealt,
    )


def _overruled(fight: Fight, question: Question) -> bool:
    if question.source == "overruled" or question.earlier:
        return True
    if not (total := question.sum):
        return False
    if total.overruled is not None or any(part.off for part in total.parts):
        return True
    # A player calling "hit" is only reporting; the same word for one of the GM's own fighters is a ruling.
    verdict = question.kind == "roll" and question.needs is not None and not question.value[:1].isdecimal()
    return verdict and not fight.fighters[question.owner].own_sheet


def _working(fight: Fight, question: Question) -> str:
    if question.kind == "choice" and question.source == "default" and question.manner != "row":
        return ""
    head = f"{fight.name_of(question.owner)}, {question.label}"
    if question.kind == "choice":
        return f"{head}: {next(each.label for each in question.options if each.id == question.value)}."
    if question.kind == "figure":
        lone = question.adds is not None and len(question.adds.shown()) == 1
        return "" if lone else f"{head}: {question.adds} = {question.value}."
    return f"{head}: {_roll_working(question)}. {question.text}".rstrip()


def _roll_working(question: Question) -> str:
    words = []
    if question.needs:
        words.append(f"needs {plain(question.needs.total) if question.needs.known else '?'} ({question.needs})")
    if question.earlier:
        words.append(f"rerolled after {', '.join(question.earlier)}")
    if question.faces is None:
        return "; ".join([*words, f"called {question.value}"])
    faces = show_faces(question.faces)
    terms = f"{question.source} {question.form} {faces}"
    if question.adds and question.adds.shown():
        terms += f", {question.adds}"
    return "; ".join([*words, terms if faces == f"[{question.value}]" else f"{terms} = {question.value}"])


def changes(game: Game, before: Fight, after: Fight) -> tuple[Change, ...]:
    """What the step did to each fighter, for the draft's preview and the log alike."""
    old_due = {due.id for due in before.due}
    new_due = [due for due in after.due if due.id not in old_due]
    found, earlier = [], before.fighters
    for key, fighter in after.fighters.items():
        old = earlier.get(key)
        if old is fighter and not new_due:
            continue
        what = _fighter_changes(game, old, fighter) if old and old is not fighter else []
        what += [f"due: {due.label}" for due in new_due if due.owner == key]
        if what:
            found.append(Change(who=key, name=fighter.name, what=tuple(what)))
    return tuple(found)


def _fighter_changes(game: Game, old: Fighter, new: Fighter) -> list[str]:
    what = []
    if old.health is not None and new.health is not None and old.health != new.health:
        what.append(f"{game.health_word} {plain(old.health)} → {plain(new.health)}")
    elif old.damage != new.damage:
        what.append(f"damage taken {old.damage} → {new.damage}")
    what += game.changes(old, new)
    if old.conditions is not new.conditions:
        what += [timers.label(game, each) for each in new.conditions if old.level(each.name) != each.level]
        what += [f"{each.name} ends" for each in old.conditions if not new.has(each.name)]
    return what + ([new.status] if old.status != new.status else [])
