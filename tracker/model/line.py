"""The Ctrl+K line: what a few typed words could mean, best first."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import ValidationError

from tracker.engine import commands
from tracker.engine.answers import Answers
from tracker.engine.custom import actions_of
from tracker.engine.resolve import Done, Refused, resolve
from tracker.engine.values import explain, fold, record
from tracker.engine.views import Cards, Tiles
from tracker.errors import Refusal
from tracker.model import edits, sheet, verbs
from tracker.model.desk import Desk

_MOST, _MOST_FROM_LIBRARY = 8, 3
_SIDES = {
    "party": "party",
    "pc": "party",
    "foe": "foes",
    "foes": "foes",
    "ally": "allies",
    "allies": "allies",
    "neutral": "neutral",
}


@record
class Meaning:
    text: str
    aside: str = ""
    run: Callable[[], object] | None = None  # None where the words were understood but cannot be done
    rank: int = 0


def meanings(desk: Desk, typed: str, run_verb: Callable[[verbs.Verb], object]) -> list[Meaning]:
    text = " ".join(typed.split())
    if not text:
        return []
    if text[0] in "+-−=" and text[1:].strip().lstrip("-").isdecimal():
        return [_preview(desk, lambda: edits.health_command(desk, desk.subject_ids, text))]
    if fold(text).startswith(("note ", "note: ")):
        return [_preview(desk, partial(commands.Note, text=text.split(" ", 1)[1]), "For your log only")]
    if is_a_paste(typed):
        paste = next(each for each in verbs.VERBS if each.id == "paste")
        return [Meaning("Read the pasted stat block", "You review it first", partial(run_verb, paste))]
    found = [*_conditions(desk, text), *_verbs(desk, text, run_verb), *_actions(desk, text), *_fighters(desk, text)]
    found += _parties(desk, text)
    found.sort(key=lambda meaning: meaning.rank)
    new = _new_things(desk, text)
    return [*found[: _MOST - len(new)], *new]


def is_a_paste(typed: str) -> bool:
    """Shorthand is one line with no colons or semicolons."""
    return len(re.findall(r"\d+", typed[:2000])) >= 4 and (
        "\n" in typed.strip() or len(re.findall("[:;\t]", typed)) >= 3
    )


def _rank(typed: str, title: str) -> int | None:
    """0 for the whole title, 1 for its start, 2 for the start of a later word."""
    typed, title = fold(typed), fold(title).removesuffix("…")
    return 0 if typed == title else 1 if title.startswith(typed) else 2 if f" {typed}" in title else None


def _preview(desk: Desk, build: Callable[[], commands.Command], aside: str = "", rank: int = 0) -> Meaning:
    """Says what would happen by trying it."""
    try:
        command = build()
    except (Refusal, ValidationError) as error:
        return Meaning(explain(error) if isinstance(error, ValidationError) else str(error), rank=rank)
    outcome = resolve(desk.game, desk.fight, command, Answers())
    if isinstance(outcome, Refused):
        return Meaning(outcome.why, rank=rank)
    if isinstance(outcome, Done) and isinstance(command, commands.Add):
        aside = _newcomer(desk, outcome, command)
    text = outcome.entry.text if isinstance(outcome, Done) else f"Asks for {outcome.on.label} first."
    return Meaning(text, aside, partial(desk.do, command, "all"), rank)


def _conditions(desk: Desk, text: str) -> Iterator[Meaning]:
    name, rest = edits.split_condition(text)
    for rule in sheet.condition_names(desk):
        if desk.subjects and (rank := _rank(name, rule.id)) is not None:
            form = edits.ConditionForm(rule.id + rest)
            yield _preview(desk, partial(edits.condition_command, desk, desk.subject_ids, form), rule.hint, rank)
    wanted = re.sub(r"^(clear|end|not?|un) ?", "", name, flags=re.IGNORECASE)
    for each in dict.fromkeys(condition.name for fighter in desk.subjects for condition in fighter.conditions):
        if wanted and (rank := _rank(wanted, each)) is not None:
            clear = partial(commands.Clear, who=desk.subject_ids, name=each)
            yield _preview(desk, clear, rank=rank + (wanted == name))


def _verbs(desk: Desk, text: str, run_verb: Callable[[verbs.Verb], object]) -> Iterator[Meaning]:
    named_elsewhere = {each.name for each in desk.game.conditions} | {each.name for each in desk.game.actions}
    for verb in verbs.for_game(desk.game):
        if verb.id not in named_elsewhere and (rank := _rank(text, verb.title)) is not None:
            whom = desk.fight.title_of(desk.subjects) if verb.menu.startswith("Fighter") else ""
            aside = " · ".join(filter(None, [whom, *verb.keys[:1]]))
            yield Meaning(verb.title, aside, partial(run_verb, verb), rank)


def _actions(desk: Desk, text: str) -> Iterator[Meaning]:
    for action in actions_of(desk.game, desk.fight, desk.actors[0]) if desk.actors else ():
        if action.group and (rank := _rank(text, action.name)) is not None:
            title = f"{desk.fight.title_of(desk.actors)}: {action.name}"
            yield Meaning(title, action.help, partial(desk.draft_action, action.name), rank)


def _fighters(desk: Desk, text: str) -> Iterator[Meaning]:
    for fighter in desk.fight.in_order():
        if (rank := _rank(text, fighter.name)) is not None:
            yield Meaning(f"Select {fighter.name}", "", partial(desk.select, [fighter.id]), rank)


def _parties(desk: Desk, text: str) -> Iterator[Meaning]:
    from tracker.model import catalogue  # not needed for the first frame

    with suppress(Refusal):  # a damaged library must not stop the line
        for name in catalogue.shared().parties(desk.game.id):
            if (rank := _rank(text, name)) is not None or (rank := _rank(text, f"add party {name}")) is not None:
                yield Meaning(f"Add {name}", "A saved party", partial(catalogue.add_party, desk, name), rank)


def _newcomers(desk: Desk, text: str) -> list[Meaning]:
    """A copy of someone in the fight comes first, then a library entry of just that name, then a new fighter."""
    from tracker.model import catalogue

    typed = _preview(desk, partial(_add_command, desk, text))
    exact: list[Meaning] = []
    near: list[Meaning] = []
    with suppress(Refusal, ValidationError):
        command, library = _add_command(desk, text), catalogue.shared()
        name, fields = fold(command.name), command.model_dump(exclude_defaults=True, exclude={"name", "like"})
        found = library.search(desk.game.id, name) or library.search(desk.game.id, re.sub("e?s$", "", name))
        for listing in found[:_MOST_FROM_LIBRARY] if len(name) > 1 else ():
            whole = fold(listing.name) in (name, name.removesuffix("s"), name.removesuffix("es"))
            meaning = _preview(desk, partial(catalogue.add_command, library.get(listing), **fields))
            (exact if whole else near).append(meaning)
        if command.like and not (
            found and exact and re.search(r"d\d", found[0].health)
        ):  # rolled health is rolled anew
            return [typed, *exact, *near]
    return [*exact, typed, *near]


def _new_things(desk: Desk, text: str) -> list[Meaning]:
    """Any words can name a new fighter or a custom condition; a length of time points to the condition."""
    fighter = _newcomers(desk, text)
    plain_words = re.fullmatch(r"\D+?( \d+)?( (for )?\d+ ?(r|rounds?|turns?|s|seconds?))?", text)
    if not (plain_words and desk.subjects) or desk.game.condition(edits.split_condition(text)[0]).effect:
        return fighter
    give = partial(edits.condition_command, desk, desk.subject_ids, edits.ConditionForm(text))
    condition = [_preview(desk, give, "A custom condition")]
    return condition + fighter if plain_words[2] else fighter + condition


def _add_command(desk: Desk, text: str) -> commands.Add:
    fields: dict[str, Any] = {}
    if match := re.match(r"(?:add )?(?:(\d{1,4}) ?[x×]? )?(?=\S)", text, re.IGNORECASE):
        fields["count"], text = int(match[1] or 1), text[match.end() :]
    if match := re.search(r" (?:init|i) ?(-?\d{1,4})(?= |$)", text, re.IGNORECASE):
        fields["initiative"], text = int(match[1]), text[: match.start()] + text[match.end() :]
    first, *rest = text.split()
    for word in map(str.lower, rest):
        fields |= {"side": _SIDES[word]} if word in _SIDES else {word: True} if word in ("hidden", "group") else {}
    name, stats = _split_stats(desk, [first, *(w for w in rest if w.lower() not in (*_SIDES, "hidden", "group"))])
    like = next((f for f in desk.fight.in_order() if fold(f.kind) in (fold(name), fold(name).removesuffix("s"))), None)
    name = like.kind if like else name[:1].upper() + name[1:]
    return commands.Add(name=name, stats=stats, like=like.id if like else None, **fields)


def _split_stats(desk: Desk, words: list[str]) -> tuple[str, str]:
    """The name ends where the rest reads as stats, or at the first word that was plainly meant as one."""
    for index in range(1, len(words)):
        name, stats = " ".join(words[:index]), " ".join(words[index:])
        try:
            desk.game.read_stats(stats, None)
        except Refusal:
            if re.fullmatch(r"[a-z]+[-+]?\d+|\d*d\d.*", words[index]):
                raise
        else:
            return name, stats
    return " ".join(words), ""


def _newcomer(desk: Desk, done: Done, command: commands.Add) -> str:
    """The new sheet in a line, so that the GM sees what was understood."""
    fighter = done.fight.fighters[f"@{done.fight.serial}"]
    words = [fighter.side.title(), *(["as a group"] * command.group), *(["hidden"] * command.hidden)]
    words += [f"initiative {command.initiative}"] if command.initiative is not None else []
    words += [f"{desk.game.health_word} {command.health_dice or fighter.max_health}"] if fighter.max_health else []
    if command.pattern:
        words.append("from the library")
    if command.like:
        words.append(f"copied from {desk.fight.name_of(command.like)}")
    for section in desk.game.sheet(done.fight, fighter) if command.stats and not command.pattern else ():
        if isinstance(section, Tiles):
            words += [f"{cell.label} {cell.value}" for row in section.rows for cell in row if cell.value is not None]
        elif isinstance(section, Cards):
            words += [f"{card.title} {card.summary}" for card in section.cards if re.search(r"\dd\d", card.summary)]
    return ", ".join(words)
