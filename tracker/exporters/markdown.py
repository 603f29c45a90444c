"""The GM's log as Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.engine import timers
from tracker.engine.fight import Fight
from tracker.engine.fighter import Fighter
from tracker.engine.game import Game
from tracker.engine.log import Entry
from tracker.engine.words import plain

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_FACES = r"\[[\d,]+\](?![(:])"  # dice are no link, and read better left alone


def literal(text: str) -> str:
    """Text that no Markdown reader will take for markup."""
    text = re.sub(
        rf"{_FACES}|[\\`*_\[\]|~$#&<>]", lambda m: m[0] if len(m[0]) > 1 else _ENTITIES.get(m[0], "\\" + m[0]), text
    )
    return re.sub(
        r"^(?:([-+])(?=[-\s])|(\d+)([.)])(?=\s))", lambda m: f"{m[2] or ''}\\{m[1] or m[3]}", " ".join(text.split())
    )


def render(game: Game, fight: Fight, entries: Sequence[Entry]) -> str:
    return "\n".join([*_summary(game, fight), *_log(game, entries), ""])


def _summary(game: Game, fight: Fight) -> Iterator[str]:
    when = f"in {game.clock.heading(fight.time.now).lower()}" if fight.started else "before it began"
    state = (
        f"{literal(fight.ended)} {when}" if fight.ended else "Still going " + when if fight.started else "Not started"
    )
    yield f"# {literal(fight.name)}\n"
    yield f"{game.title}, {game.preset_of(fight).lower()}. {state}.\n"
    yield f"| Fighter | Side | {game.health_word} | State |\n|---|---|---|---|"
    for fighter in fight.in_order():
        states = [fighter.status, *(timers.label(game, each) for each in fighter.conditions)]
        yield f"| {literal(fighter.name)} | {fighter.side} | {_health(fighter)} | {literal(', '.join(states))} |"


def _health(fighter: Fighter) -> str:
    return f"{fighter.damage} taken" if fighter.health is None else f"{plain(fighter.health)}/{fighter.max_health}"


def _log(game: Game, entries: Sequence[Entry]) -> Iterator[str]:
    for time, together in groupby(entries, key=lambda entry: entry.time):
        yield f"\n## {game.clock.heading(time)}\n"
        for entry in together:
            yield f"- *{literal(entry.text)}*" if entry.routine else f"- {literal(entry.text)}"
            yield from (f"  - {literal(line)}" for line in entry.workings)
            yield from (
                f"  - **{literal(change.name)}**: {literal(', '.join(change.what))}." for change in entry.changes
            )
            yield from (f"  - **GM’s call**: {literal(call)}." for call in entry.calls)
