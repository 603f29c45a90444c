"""Fights on disk and the GM's settings, as the window needs them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tracker import rules
from tracker.engine.commands import Start
from tracker.errors import Refusal
from tracker.model.desk import Desk
from tracker.storage import folders, samples, settings
from tracker.storage.fight_file import FightFile

GAMES = rules.TITLES
_MOST_RECENT = 8


@dataclass(frozen=True, slots=True)
class Recent:
    path: Path
    name: str
    state: str


class Shelf:
    def __init__(self) -> None:
        self.settings = settings.load()

    def remember(self, **changes: Any) -> None:
        self.settings = self.settings.replace(**changes)
        settings.save(self.settings)

    def resize_text(self, by: int) -> None:
        self.remember(text_size=min(max(self.settings.text_size + by, settings.SMALLEST_TEXT), settings.LARGEST_TEXT))

    @property
    def last(self) -> Path | None:
        return Path(self.settings.recent[0]) if self.settings.recent else None

    @property
    def folder(self) -> Path:
        return folders.home() / "fights"

    def recent(self) -> list[Recent]:
        found = []
        for path in map(Path, self.settings.recent):
            try:
                with FightFile(path) as file:
                    state = file.fight.ended or file.game.clock.heading(file.fight.time.now)
                    found.append(Recent(path, file.fight.name, f"{file.game.title} · {state}"))
            except Refusal:
                continue
        return found

    def open(self, path: Path) -> Desk:
        return self._desk(FightFile(path))

    def new(self, game_id: str) -> Desk:
        fight = samples.new_fight(rules.game(game_id), "New fight")
        return self._desk(FightFile.create(folders.new_fight_path(game_id), fight))

    def sample(self, game_id: str) -> Desk:
        fight = samples.sample_fight(rules.game(game_id))
        desk = self._desk(FightFile.create(folders.new_fight_path(fight.name), fight))
        desk.do(Start(), "all")
        return desk

    def save_copy(self, desk: Desk, path: Path) -> Desk:
        """Play goes on in the copy."""
        if path.resolve() == desk.file.path.resolve() and path.exists():
            raise Refusal("That is the open fight, and it is already saved.")
        desk.file.copy_to(path)
        return self.open(path)

    def _desk(self, file: FightFile) -> Desk:
        path = str(file.path.resolve())
        self.remember(recent=(path, *(each for each in self.settings.recent if each != path))[:_MOST_RECENT])
        return Desk(file)
