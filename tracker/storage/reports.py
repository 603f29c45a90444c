"""Reports of faults in the program itself."""

import traceback
from datetime import datetime

from tracker import __version__
from tracker.errors import Refusal
from tracker.storage import folders

FILE = "errors.log"


def report(error: BaseException) -> str:
    """Write the traceback down, and say what to tell the GM."""
    text = f"\n{datetime.now().isoformat(timespec='seconds')}, version {__version__}\n" + "".join(
        traceback.format_exception(error)
    )
    try:
        path = folders.make(folders.home()) / FILE
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(text)
        where = f"A report is in {path}."
    except (OSError, Refusal):
        where = f"No report could be written: {type(error).__name__}: {error}."
    return f"The tracker failed on that step. Everything before it is saved, and you can play on by hand. {where}"
