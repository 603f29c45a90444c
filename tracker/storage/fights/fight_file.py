"""One fight in one SQLite file. Each step is one transaction, so there is never anything to save."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import ValidationError

from tracker import rules
from tracker.engine.commands import Command, Correct, load_command
from tracker.engine.game import Game
from tracker.engine.rolls.answers import Answers, results_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.values import explain
from tracker.engine.steps import lifecycle
from tracker.engine.steps.log import Entry
from tracker.engine.steps.resolve import Done
from tracker.errors import Refusal
from tracker.storage import database, folders
from tracker.storage.database import connect, out_of_reach, transaction
from tracker.storage.fights import fight_format, growth, parts


class Step(NamedTuple):
    number: int
    entry: Entry
    command: Command
    answers: Answers
    before: parts.Parts
    after: parts.Parts


_Row = tuple[Any, ...]
Rewrites = Mapping[int, Step | None]
"""Earlier steps as a correction leaves them, by number. None is a step that it took out."""


class FightFile:
    """Reads from a copy in memory, so the fight outlives whatever another program does to the file."""

    game: Game
    fight: Fight
    revision: int = -1  # rises with every change
    head: int  # the number of the last step in force; later ones can be redone
    trouble = ""  # why the last write failed, where saving elsewhere would help

    def __init__(self, path: Path) -> None:
        self.path = path
        self._played = self._drafts_unsaved = False
        self._adopt(*_read(path))

    @classmethod
    def create(cls, path: Path, fight: Fight) -> Self:
        if os.path.lexists(path):
            raise Refusal(f"{path} already exists. Choose another name; nothing is overwritten.")
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.executescript(fight_format.SCHEMA)
            fight_format.store(db, parts.each_encoded(parts.of(fight)))
            _write(path, db)
        return cls(path)

    def close(self) -> Path | None:
        """If the file no longer holds the steps that were taken here, they are rescued. Returns where to."""
        rescued = None
        if (self._played or self.trouble) and self._is_lost():
            try:
                rescued = self._rescue()
                folders.announce(f"{self.path} was removed or replaced while open. Your fight is kept as {rescued}.")
            except Refusal as refusal:
                folders.announce(f"{self.path} was removed or replaced while open. {refusal}")
        self._played, self.trouble = False, ""
        self._db.close()
        return rescued

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def append(self, command: Command, done: Done, rewrites: Rewrites | None = None) -> None:
        before, after = parts.changed(self.fight, done.fight)
        growth.check(before, after)
        try:
            fight = parts.applied(self.game, self.fight, after)  # never write what could not be read back
        except ValidationError as error:
            raise Refusal(explain(error)) from None
        answers = done.answers.replace(results=results_of(done.questions))
        step = Step(self.head + 1, done.entry, command, answers, before, after)
        rewritten = [_row(number, each) for number, each in (rewrites or {}).items()]
        self._move_head(step.number, fight, after, [_row(step.number, step), *rewritten])

    def undo(self) -> Step:
        if not (step := self.step(self.head)):
            raise Refusal("There is nothing to undo.")
        self._go_to(self.head - 1, step.before)
        return step

    def redo(self) -> Step:
        if not (step := self.step(self.head + 1)):
            raise Refusal("There is nothing to redo.")
        self._go_to(self.head + 1, step.after)
        return step

    def step(self, number: int) -> Step | None:
        with _plain_errors(self.path):
            row = self._db.execute("SELECT * FROM steps WHERE number = ?", (number,)).fetchone()
            return _step(row) if row else None

    def command(self, number: int) -> Command | None:
        """Far less to read than the whole step."""
        with _plain_errors(self.path):
            row = self._db.execute("SELECT command FROM steps WHERE number = ?", (number,)).fetchone()
            return load_command(json.loads(row[0])) if row else None

    def corrected_step(self, number: int) -> Step | None:
        """The step as the corrections in force leave it: None if they took it out, or if it is one of them."""
        query = "SELECT * FROM rewrites WHERE number = ? AND correction <= ? ORDER BY correction DESC LIMIT 1"
        with _plain_errors(self.path):
            if row := self._db.execute(query, (number, self.head)).fetchone():
                return _step(row) if row[1] else None
        step = self.step(number)
        return None if step and isinstance(step.command, Correct) and step.command.replays else step

    def corrections(self, first: int) -> list[Correct]:
        """Those in force, from this step on."""
        query = """
            SELECT command FROM steps WHERE number BETWEEN ? AND ? AND json_extract(command, '$.do') = 'correct'
            ORDER BY number
        """
        with _plain_errors(self.path):
            return [Correct.from_json(each) for (each,) in self._db.execute(query, (first, self.head))]

    def rewritten(self, first: int) -> dict[int, Entry | None]:
        """From this step on, the entry of each that the corrections in force have changed. None if it is out."""
        query = "SELECT number, entry FROM rewrites WHERE number >= ? AND correction <= ? ORDER BY correction"
        with _plain_errors(self.path):
            latest = dict(self._db.execute(query, (first, self.head)).fetchall())
            return {number: Entry.from_json(entry) if entry else None for number, entry in latest.items()}

    def last_step(self, do: str, undone: bool = False) -> int:
        """The number of the last step in force with this command, or else 0. `undone` looks at those to redo."""
        query = f"""
            SELECT number FROM steps WHERE number {">" if undone else "<="} ? AND json_extract(command, '$.do') = ?
            ORDER BY number DESC LIMIT 1
        """
        with _plain_errors(self.path):
            return next((int(number) for (number,) in self._db.execute(query, (self.head, do))), 0)

    def entries(self, first: int = 1, last: int | None = None) -> list[tuple[int, Entry]]:
        """By default, all that are in force."""
        query = "SELECT number, entry FROM steps WHERE number BETWEEN ? AND ? ORDER BY number"
        with _plain_errors(self.path):
            rows = self._db.execute(query, (first, self.head if last is None else last))
            return [(number, Entry.from_json(entry)) for number, entry in rows]

    def history(self, back_to: int, corrected: bool = False) -> Iterator[tuple[Step, Fight, Fight]]:
        """Steps from the head back, each with the fight before and after it: as played, or else as `corrected`."""
        after = self.fight
        for number in range(self.head, back_to - 1, -1):
            if step := self.corrected_step(number) if corrected else self.step(number):
                with _plain_errors(self.path):
                    before = parts.applied(self.game, after, step.before)
                yield step, before, after
                after = before

    def keep_picture(self, data: bytes) -> str:
        """Store a picture's bytes beside the fight, which knows it only by the digest that this returns."""
        with self._writing() as disk:
            if ours := fight_format.mark(disk) == self._mark:
                fight_format.keep_picture(disk, data)
        if not ours:
            raise Refusal(self._follow_another_program())
        return fight_format.keep_picture(self._db, data)

    def picture(self, digest: str) -> bytes | None:
        with _plain_errors(self.path):
            return fight_format.picture(self._db, digest)

    def keep_drafts(self, text: str) -> None:
        """Store what is not applied yet. That is no step, so other programs that have the fight open carry on."""
        if self.kept_drafts() == fight_format.StoredDrafts(text) and not self._drafts_unsaved:
            return
        of_fight = fight_format.mark(self._db)  # the same whether or not the file is yet in the present format
        fight_format.keep_drafts(self._db, text, of_fight)  # first, so that a copy or a rescue has them
        self._drafts_unsaved = True
        with self._writing() as disk:
            if fight_format.mark(disk) == self._mark:
                fight_format.keep_drafts(disk, text, of_fight)
        self._drafts_unsaved = False

    def kept_drafts(self) -> fight_format.StoredDrafts:
        return fight_format.drafts(self._db)

    def copy_to(self, path: Path) -> None:
        with _plain_errors(self.path):
            _write(path, self._db)

    def play_on_in(self, path: Path) -> None:
        """Copy the fight, and take further steps in the copy."""
        self.copy_to(path)
        self.path, self.trouble, self._played, self._mark = path, "", True, fight_format.mark(self._db)

    def _adopt(self, db: sqlite3.Connection, fight: Fight, mark: tuple[object, ...]) -> None:
        self._db, self.fight, self._mark, self.game = db, fight, mark, rules.game(fight.game)
        self.head, stored = db.execute("SELECT step, revision FROM head").fetchone()
        self.revision = max(stored, self.revision + 2 if self.revision >= 0 else 0)  # never looks like one new step

    def _go_to(self, head: int, changes: parts.Parts) -> None:
        with _plain_errors(self.path):
            fight = parts.applied(self.game, self.fight, changes)
        self._move_head(head, fight, changes)

    def _move_head(self, head: int, fight: Fight, changes: parts.Parts, new_step: Sequence[_Row] = ()) -> None:
        """Memory follows the file only once the transaction is on disk."""
        mark, encoded = (head, self.revision + 1, os.urandom(8).hex()), parts.each_encoded(changes)
        with self._writing() as disk:
            if ours := fight_format.mark(disk) == self._mark:
                fight_format.upgrade(disk)
                _record(disk, mark, encoded, new_step)
        if not ours:
            raise Refusal(self._follow_another_program())
        _record(self._db, mark, encoded, new_step)
        self.head, self.fight, self.revision, self._mark, self._played = head, fight, self.revision + 1, mark, True

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """A new connection each time, since an old one would not notice that the file had been replaced."""
        try:
            if not is_fight(self.path):
                gone = not self.path.exists()
                raise self._in_trouble("the file was moved or removed while open" if gone else "the file was spoilt")
            with closing(connect(self.path)) as disk, transaction(disk, write=True):
                yield disk
        except sqlite3.Error as error:
            raise self._in_trouble(out_of_reach(error) or "the file is damaged") from None
        self.trouble = ""

    def _in_trouble(self, trouble: str) -> Refusal:
        self.trouble = trouble
        return Refusal(f"Cannot save to {self.path}: {trouble}. Save a copy elsewhere, and play on in that.")

    def _follow_another_program(self) -> str:
        try:
            theirs = _read(self.path)
        except Refusal:
            raise self._in_trouble("another program left it unreadable") from None
        ours = f" The steps taken here are kept as {self._rescue()}." if self._played and self._is_lost() else ""
        self._db.close()
        self._adopt(*theirs)
        self._played = False
        return f"Another program changed {self.path.name}.{ours} It has been read again; repeat your step."

    def _is_lost(self) -> bool:
        """Whether the file on disk lacks any of the steps in force here."""
        if not is_fight(self.path):
            return True
        query = "SELECT command, answers, after FROM steps WHERE number <= ? ORDER BY number"
        try:
            with closing(connect(self.path)) as disk:
                if fight_format.mark(disk) == self._mark:
                    return False
                theirs = disk.execute(query, (self.head,))
                return any(step != theirs.fetchone() for step in self._db.execute(query, (self.head,)))
        except sqlite3.Error as error:
            return not out_of_reach(error)

    def _rescue(self) -> Path:
        self.copy_to(path := folders.new_fight_path(f"{lifecycle.title(self.fight)[:40]} rescued"))
        return path


def check(path: Path) -> None:
    """Refuses a file that would not open, without holding its steps in memory."""
    fight_format.check_header(path)
    with _plain_errors(path), closing(connect(path)) as disk:
        fight_format.read(disk)


def is_fight(path: Path) -> bool:
    return database.holds(path, database.FIGHT)


def _read(path: Path) -> tuple[sqlite3.Connection, Fight, tuple[object, ...]]:
    """A copy in memory in the present format, its fight, and the mark of the file that it was made from."""
    fight_format.check_header(path)
    db = sqlite3.connect(":memory:", isolation_level=None)
    try:
        with _plain_errors(path):
            with closing(connect(path)) as disk:
                database.copy(disk, db)
            mark = fight_format.mark(db)
            fight_format.upgrade(db)
            return db, fight_format.read(db), mark
    except Refusal:
        db.close()
        raise


def _record(db: sqlite3.Connection, mark: tuple[int, int, str], changes: parts.Encoded, step: Sequence[_Row]) -> None:
    """`step` is the row of a new step, and then those of the steps that it rewrites."""
    db.execute("UPDATE head SET step = ?, revision = ?, stamp = ?", mark)
    fight_format.store(db, changes)
    if step:
        db.execute("DELETE FROM steps WHERE number >= ?", mark[:1])
        db.execute("DELETE FROM rewrites WHERE correction >= ?", mark[:1])
        db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", step[0])
        db.executemany("INSERT INTO rewrites VALUES (?, ?, ?, ?, ?, ?, ?)", ((*row, mark[0]) for row in step[1:]))


def _row(number: int, step: Step | None) -> _Row:
    if step is None:
        return (number, None, None, None, None, None)
    told = (step.entry.to_json(), step.command.to_json(), step.answers.to_json())
    return (number, *told, parts.encode(step.before), parts.encode(step.after))


def _step(row: _Row) -> Step:
    command, answers = load_command(json.loads(row[2])), Answers.from_json(row[3])
    return Step(row[0], Entry.from_json(row[1]), command, answers, json.loads(row[4]), json.loads(row[5]))


def _write(path: Path, db: sqlite3.Connection) -> None:
    folders.write_whole(path, db.serialize())
    with suppress(OSError):  # SQLite would roll the new file back by a journal that an earlier one of its name left
        Path(f"{path}-journal").unlink()


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        reason = out_of_reach(error)
        raise Refusal(f"Cannot use {path}: {reason}." if reason else f"{path} is damaged: {error}.") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refusal(f"{path} is damaged: part of the fight in it cannot be read.") from None
