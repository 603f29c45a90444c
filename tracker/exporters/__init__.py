"""The log, written out for people to read."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.log import Entry
from tracker.errors import Refusal
from tracker.exporters import markdown

_FORMATS: dict[str, Callable[[Game, Fight, Sequence[Entry]], str]] = {".md": markdown.render}


def render(path: Path, game: Game, fight: Fight, entries: Sequence[Entry]) -> bytes:
    """The format follows the file's extension."""
    if not (write := _FORMATS.get(path.suffix.lower())):
        raise Refusal(f"Cannot export {path.name}: this version writes {', '.join(_FORMATS)} files only.")
    return write(game, fight, entries).encode()
