"""The tables of a fight file, and bringing a file of an earlier format up to date."""

import hashlib
import json
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker import rules
from tracker.engine.state.fight import Fight
from tracker.errors import Refusal
from tracker.storage import database
from tracker.storage.fights import parts, taken_names

VERSION = 2
# Earlier steps as the correction with that step number rewrote them. One that it took out has no entry.
_REWRITES = """
    CREATE TABLE rewrites (
        number INTEGER NOT NULL, entry TEXT, command TEXT, answers TEXT, before TEXT, after TEXT,
        correction INTEGER NOT NULL, PRIMARY KEY (number, correction), UNIQUE (correction, number)
    )
"""
SCHEMA = f"""
    PRAGMA application_id = {database.FIGHT};
    PRAGMA user_version = {VERSION};
    CREATE TABLE head (step INTEGER NOT NULL, revision INTEGER NOT NULL, stamp TEXT NOT NULL);
    CREATE TABLE parts (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE steps (
        number INTEGER PRIMARY KEY, entry TEXT NOT NULL, command TEXT NOT NULL, answers TEXT NOT NULL,
        before TEXT NOT NULL, after TEXT NOT NULL
    );
    {_REWRITES};
    INSERT INTO head VALUES (0, 0, '');
"""
_SQLITE_MAGIC = b"SQLite format 3\0"


def check_header(path: Path) -> None:
    """Read by hand, so that SQLite never touches a file that is not ours."""
    try:
        with path.open("rb") as file:
            header = file.read(72)
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {error.strerror}.") from None
    if header.startswith(_SQLITE_MAGIC) and len(header) < 72:
        raise Refusal(f"{path} is damaged: it is cut short.")
    if not header.startswith(_SQLITE_MAGIC) or database.kind_in(header) != database.FIGHT:
        raise Refusal(f"{path} is not a fight file.")
    if (version := int.from_bytes(header[60:64])) > VERSION:
        raise Refusal(f"{path} is from a newer version of Combat Tracker (format {version}). Update to open it.")


def read(db: sqlite3.Connection) -> Fight:
    if not database.is_sound(db):
        raise sqlite3.DatabaseError("its pages do not fit together")
    stored = {key: json.loads(text) for key, text in db.execute("SELECT key, json FROM parts")}
    db.execute("SELECT 1 FROM steps LIMIT 1")
    if not {"time", "switches", "serial"} <= stored.keys() or not mark(db):
        raise LookupError
    return parts.whole(rules.game(stored["game"]), stored)


def mark(db: sqlite3.Connection) -> tuple[object, ...]:
    """Differs after any write, even between two copies of a fight that have each taken one step."""
    return tuple(db.execute("SELECT * FROM head").fetchone() or ())


def store(db: sqlite3.Connection, changes: parts.Encoded) -> None:
    for key, part in changes.items():
        if part is None:
            db.execute("DELETE FROM parts WHERE key = ?", (key,))
        else:
            db.execute("INSERT OR REPLACE INTO parts VALUES (?, ?)", (key, part))


def keep_picture(db: sqlite3.Connection, data: bytes) -> str:
    """Returns its digest. Any other picture that no step can bring back is dropped."""
    digest = hashlib.sha256(data).hexdigest()
    db.execute("CREATE TABLE IF NOT EXISTS pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL)")
    db.execute(
        """DELETE FROM pictures WHERE NOT EXISTS (SELECT 1 FROM parts WHERE key = 'ground' AND instr(json, digest))
        AND NOT EXISTS (SELECT 1 FROM steps WHERE instr(command, digest) OR instr(before, digest))"""
    )
    db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (digest, data))
    return digest


def picture(db: sqlite3.Connection, digest: str) -> bytes | None:
    """A fight that never had a picture has no table for them."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'pictures'").fetchone():
        return None
    found = db.execute("SELECT data FROM pictures WHERE digest = ?", (digest,)).fetchone()
    return found[0] if found and isinstance(found[0], bytes) else None


def keep_drafts(db: sqlite3.Connection, text: str, of_fight: tuple[object, ...]) -> None:
    """`of_fight` is the mark of the fight that they were drafted on. The table is made afresh, whatever it held."""
    db.execute("DROP TABLE IF EXISTS drafts")
    db.execute("CREATE TABLE drafts (mark TEXT NOT NULL, json TEXT NOT NULL)")
    db.execute("INSERT INTO drafts VALUES (?, ?)", (parts.encode(of_fight), text))


class StoredDrafts(NamedTuple):
    text: str = ""
    overtaken: bool = False  # there has been a step, an undo or a redo since they were stored


def drafts(db: sqlite3.Connection) -> StoredDrafts:
    with suppress(sqlite3.Error):  # most often, there is no such table
        for of_fight, text in db.execute("SELECT mark, json FROM drafts").fetchall():
            return StoredDrafts(str(text), bool(text) and of_fight != parts.encode(mark(db)))
    return StoredDrafts()


def upgrade(db: sqlite3.Connection) -> None:
    """Format 1 had no stamp and no rewritten steps, and did not record where the party came from."""
    if db.execute("PRAGMA user_version").fetchone()[0] >= VERSION:
        return
    db.execute("ALTER TABLE head ADD COLUMN stamp TEXT NOT NULL DEFAULT ''")
    db.execute(_REWRITES)
    taken_names.rename_own_conditions(db)
    query = "SELECT key, json FROM parts WHERE key LIKE 'fighter/%' AND json_extract(json, '$.side') = 'party'"
    origins = {
        key.removeprefix("fighter/"): {"entry": "", "party": "", "fighter": _as_they_joined(db, key, json.loads(now))}
        for key, now in db.execute(query).fetchall()
    }
    store(db, {"origins": parts.encode(origins)})
    db.execute(f"PRAGMA user_version = {VERSION}")


def _as_they_joined(db: sqlite3.Connection, key: str, now: parts.Parts) -> parts.Parts:
    """What was typed in the fight counts as a change, and what came from the library does not."""
    query = "SELECT command, before, after FROM steps WHERE json_type(after, ?) IS NOT NULL ORDER BY number LIMIT 1"
    if not (first := db.execute(query, (f'$."{key}"',)).fetchone()):
        return now
    command, before, after = map(json.loads, first)
    joined: parts.Parts = before[key] or (command.get("pattern") and after[key]) or {"side": "party", "sheet": {}}
    return joined | {"name": now["name"]}
