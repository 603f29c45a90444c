from itertools import count

import pytest

from tests.exporters.fights import scripted


@pytest.fixture
def play(tmp_path, qapp):
    """Makes a fight file from a script, and closes it afterwards."""
    files, numbers = [], count()

    def make(*lines, **how):
        files.append(scripted(tmp_path / f"{next(numbers)}.fight", lines, **how))
        return files[-1]

    yield make
    for file in files:
        file.close()
