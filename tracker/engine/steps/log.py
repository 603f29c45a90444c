"""The record of one step, written once and never worked out again."""

from collections.abc import Iterable

from tracker.dice import show_faces
from tracker.engine.game import Game, GameScene
from tracker.engine.rolls.questions import Question
from tracker.engine.state.events import Event
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.values import Value
from tracker.engine.state.words import plain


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
    events: tuple[Event, ...] = ()


# Copies of these need no validation, which would only check what this file has just written.
_CHANGE = Change.unchecked(who="", name="", what=())
_ENTRY = Entry.unchecked(time=0, title="", text="")


def untold(text: str, changes: Iterable[Change]) -> list[Change]:
    """The changes without what the step's own sentences say of that fighter, so that a log says each thing once."""
    sentences = text.casefold().split(". ")

    def is_told(name: str, what: str) -> bool:
        return any(name.casefold() in each and what.casefold() in each for each in sentences)

    news = (each.replace(what=tuple(what for what in each.what if not is_told(each.name, what))) for each in changes)
    return [each for each in news if each.what]


def entry_for(scene: GameScene, before: Fight) -> Entry:
    fight, workings, calls = scene.fight, list(scene.measurements), list(scene.objections)
    answered = scene.answered
    for question in scene.questions:
        if question.source == "default" and question.kind == "choice" and question.manner != "row":
            continue
        if working := _working(question):
            workings.append(f"{fight.name_of(question.owner)}, {question.label}: {working}".rstrip())
        if answered and _overruled(fight, question):
            calls.append(f"{question.label} overruled")
    return _ENTRY.replace(
        time=fight.time.now,
        title=scene.title,
        text=" ".join(scene.story) or f"{scene.title}.",
        workings=tuple(workings),
        changes=changes(scene.game, before, fight, scene.noted),
        calls=tuple(dict.fromkeys(calls)) if calls else (),
        routine=scene.routine,
        dealt=scene.dealt,
        events=tuple(scene.events),
    )


def _overruled(fight: Fight, question: Question) -> bool:
    if question.source == "overruled" or question.earlier:
        return True
    if not (total := question.needs or question.adds):
        return False
    for part in total.parts:
        if part.off and not part.unknown:
            return True
    # A player calling "hit" is only reporting; the same word for one of the GM's own fighters is a ruling.
    verdict = question.kind == "roll" and question.needs is not None and not question.value[:1].isdecimal()
    return total.overruled is not None or (verdict and not fight.fighters[question.owner].own_sheet)


def _working(question: Question) -> str:
    if question.kind == "roll":
        return _roll_working(question)
    if question.kind == "choice":
        return f"{next(each.label for each in question.options if each.id == question.value)}."
    if question.kind == "number":  # invited, and not given
        return ""
    if question.kind == "distance":
        return f"{question.value}, measured." if question.text else question.value
    lone = question.adds is not None and len(question.adds.shown()) == 1
    return "" if lone else f"{question.adds} = {question.value}."


def _roll_working(question: Question) -> str:
    needs, adds = question.needs, question.adds
    words = f"needs {plain(needs.total) if needs.known else '?'} ({needs}); " if needs else ""
    if question.earlier:
        words += f"rerolled after {', '.join(question.earlier)}; "
    if question.faces is None:
        return f"{words}called {question.value}{_held_and_added(question)}. {question.text}"
    faces = show_faces(question.faces)
    added = f", {adds}" if adds and (adds.parts or adds.limits) else ""
    if not faces:  # a fixed amount
        return f"{words}{question.form}{added}{f' = {question.value}' if added else ''}. {question.text}"
    total = "" if faces[1:-1] == question.value else f" = {question.value}"
    return f"{words}{question.source} {question.form} {faces}{added}{total}. {question.text}"


def _held_and_added(question: Question) -> str:
    if not question.adds or question.called is None:
        return ""
    held, added = question.adds.split_by_call()
    words = f", including {held}" if held.parts else ""
    return words + (f"; {added} = {plain(question.called)}" if added.parts else "")


def changes(game: Game, before: Fight, after: Fight, noted: Iterable[tuple[str, str]] = ()) -> tuple[Change, ...]:
    """What the step did to each fighter, for the draft's preview and the log alike."""
    besides: dict[str, list[str]] = {}
    for key, words in noted:
        if key in after.fighters and after.fighters[key].status != "dead":
            besides.setdefault(key, []).append(words)
    if after.due and after.due is not before.due:
        old_due = {due.id for due in before.due}
        for due in after.due:
            if due.id not in old_due:
                besides.setdefault(due.owner, []).append(f"due: {due.label}")
    found, earlier = [], before.fighters.get
    for key, fighter in after.fighters.items():
        if (old := earlier(key)) is not fighter or key in besides:
            what = []
            if old and old is not fighter:
                what = _fighter_changes(game, old, fighter) + _state_changes(game, before, after, key)
            if what := what + besides.get(key, []):
                found.append(_CHANGE.replace(who=key, name=fighter.name, what=tuple(what)))
    return tuple(found)


def _fighter_changes(game: Game, old: Fighter, new: Fighter) -> list[str]:
    what = []
    if old.damage != new.damage or old.max_health != new.max_health:
        what += _health_changes(game, old, new)
    what += game.display.changes(old, new)
    dies = new.status == "dead" != old.status  # beside which their conditions are no news
    if old.conditions is not new.conditions and not dies:
        what += [
            game.condition(each.name).at_level(each.level)
            for each in new.conditions
            if old.level(each.name) != each.level
        ]
        lapses = new.status == "dead" and game.clock.has_timeline  # the count runs out the timers of the dead too
        ended = (each for each in old.conditions if not new.has(each.name) and not (lapses and each.timer))
        what += [f"{game.condition(each.name).label} ends" for each in ended]
    return what + ([new.status] if old.status != new.status else [])


def _state_changes(game: Game, before: Fight, after: Fight, key: str) -> list[str]:
    if not after.fighters[key].fighting:
        return []
    was, now = (game.display.states(fight, fight.fighters[key]) for fight in (before, after))
    begun = [f"{name} ({effect})" for name, effect in now.items() if name not in was]
    return begun + [f"no longer {name[0].lower()}{name[1:]}" for name in was if name not in now]


def _health_changes(game: Game, old: Fighter, new: Fighter) -> list[str]:
    was, now = old.health, new.health
    if was is not None and now is not None and was != now:
        return [f"{game.health.word} {plain(was)} → {plain(now)}"]
    return [f"damage taken {old.damage} → {new.damage}"] if old.damage != new.damage else []
