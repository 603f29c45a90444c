"""What the window remembers between runs."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, ValidationError

from tracker.engine.values import Value
from tracker.errors import Refusal
from tracker.storage import folders

Theme = Literal["system", "dark", "light"]
SMALLEST_TEXT, LARGEST_TEXT = 11, 17


class Settings(Value):
    model_config = ConfigDict(extra="allow")  # so that what a newer version wrote survives this one

    version: int = 1
    recent: tuple[str, ...] = ()
    theme: Theme = "system"
    text_size: Annotated[int, Field(ge=SMALLEST_TEXT, le=LARGEST_TEXT)] = 13
    share_own_words: bool = False  # players see the names of the GM's own actions and conditions
    layout: dict[str, str] = {}


def _path() -> Path:
    return folders.home() / "settings.json"


def load() -> Settings:
    """A damaged file is set aside, never overwritten."""
    try:
        return Settings.model_validate_json(_path().read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValidationError:
        folders.set_aside(_path())
    except OSError:
        pass
    return Settings()


def save(settings: Settings) -> None:
    """Settings are a convenience: failing to keep them must not interrupt a fight."""
    with suppress(OSError, Refusal):
        _path().parent.mkdir(parents=True, exist_ok=True)
        folders.write_whole(_path(), settings.model_dump_json(indent=1).encode())
