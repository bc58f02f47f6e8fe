"""Why two regions do not see each other."""

from dataclasses import replace

import pytest
from shapely import LineString, box

from mapkit.api.sight_lines import explain_hidden
from mapkit.model import Sight, Wall
from tests.storeys import stacked

ROOM, FENCE = (0, 0, 200, 300), LineString([(200, 0), (200, 300)])


@pytest.mark.parametrize(
    ("watcher", "wall", "stoppers"),
    [
        ("under", Wall("w", box(20, 20, 180, 280), panel="top"), ()),
        ("hall", Wall("w", FENCE), (FENCE,)),
    ],
)
def test_only_a_wall_on_a_storey_that_the_line_passes_is_blamed(watcher, wall, stoppers):
    main = {"under": ROOM, "hall": (200, 0, 600, 300)}
    board = stacked(main, up={"loft": ROOM}, top={"roof": ROOM})
    board = replace(board, size=(600, 300), sight=Sight(from_="geometry"), walls={"w": wall})
    assert explain_hidden(board, watcher, "loft").stoppers == stoppers
