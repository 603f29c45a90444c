"""The log, written out for people to read."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.log import Entry
from tracker.errors import Refusal
from tracker.exporters import markdown
from tracker.storage import folders
from tracker.storage.fight_file import FightFile, is_fight

_FORMATS: dict[str, Callable[[Game, Fight, Sequence[Entry]], str]] = {".md": markdown.render}


def export(file: FightFile, path: Path) -> None:
    """The format follows the extension."""
    if not (render := _FORMATS.get(path.suffix.lower())):
        raise Refusal(f"Cannot export {path.name}: this version writes {', '.join(_FORMATS)} files only.")
    if is_fight(path):
        raise Refusal(f"{path} is a fight file; a log will not be written over it.")
    folders.write_whole(path, render(file.game, file.fight, [entry for _, entry in file.entries()]).encode())
