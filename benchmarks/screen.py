"""A screen of the target size for the benchmark and the pointer test."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def virtual_screen() -> Iterator[dict[str, str]]:
    """The environment that puts a Qt program on it. Away from Linux the real screen serves."""
    if sys.platform != "linux":
        yield {}
        return
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        try:
            with os.fdopen(read) as pipe:
                yield {"DISPLAY": f":{int(pipe.readline())}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()
