from dataclasses import replace

import pytest

from mapkit.model import Sight
from tests.played_towns import write_match


@pytest.fixture
def played(workspace):
    def with_match(board, rows, name="match.csv", **keys):
        matches = write_match(workspace / name, rows)
        return replace(board, matches=matches, sight=Sight(from_="geometry"), ledges=True, **keys)

    return with_match
