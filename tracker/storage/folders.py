"""Where things are kept."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs

from tracker.errors import Refusal

SUFFIX = ".fight"


def home() -> Path:
    """COMBAT_TRACKER_HOME overrides the platform's folder, for a memory stick or a test."""
    return Path(os.environ.get("COMBAT_TRACKER_HOME") or platformdirs.user_data_dir("combat-tracker", appauthor=False))


def file_stem(name: str) -> str:
    return re.sub(r"[^\w]+", "-", name.lower()).strip("-")[:50] or "fight"


def make(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    return folder


def set_aside(path: Path) -> None:
    """Keep a damaged file under a name that nothing else has."""
    names = (path.with_suffix(f".damaged{f'-{n}' * (n > 1)}{path.suffix}") for n in count(1))
    with suppress(OSError):
        path.replace(next(name for name in names if not name.exists()))


def new_fight_path(name: str) -> Path:
    folder = make(home() / "fights")
    paths = (folder / f"{file_stem(name)}-{number}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def cannot_write(path: Path, error: OSError) -> Refusal:
    reason = f"the folder {path.parent} does not exist" if isinstance(error, FileNotFoundError) else error.strerror
    return Refusal(f"Cannot write {path}: {reason}.")


def write_whole(path: Path, data: bytes) -> None:
    """A failure leaves any earlier file as it was."""
    draft = path.parent / f".{path.name[:100]}.{os.getpid()}.part"
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if os.path.lexists(draft):
            draft.unlink()
        raise cannot_write(path, error) from None
