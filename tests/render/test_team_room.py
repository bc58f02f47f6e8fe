"""Room for a team's pins in its spawn and in each objective."""

from dataclasses import replace

import pytest
import shapely

from mapkit.api.lint import lint_maps
from mapkit.api.render import render_map
from mapkit.edits.regions import change_region
from mapkit.geometry.packing import count_discs
from mapkit.render.scale import print_width
from tests.boards import shaped
from tests.render.printouts import printed, sized, text_of
from tests.render.test_pages import page_called

pytestmark = pytest.mark.usefixtures("workspace")

ROOMS = shaped(a=(0, 0, 100, 100), b=(100, 0, 300, 200), c=(300, 0, 500, 200))
BOARD = change_region(change_region(ROOMS, "a", spawn="attack"), "b", tags=("objective",))


def crowded(board):
    return [f for f in lint_maps([board]).findings if f.rule == "no-room-for-team"]


@pytest.mark.parametrize(
    ("shape", "holds"),
    [
        (shapely.box(0, 0, 9, 50), 0),
        (shapely.box(0, 0, 10, 50), 5),
        (shapely.box(0, 0, 20, 20), 4),
        (shapely.box(0, 0, 30, 30), 9),
        (shapely.Point(0, 0).buffer(10.05, 32), 2),
        (shapely.Point(0, 0).buffer(15.1, 32), 7),
    ],
)
def test_shapes_hold_the_known_number_of_discs(shape, holds):
    assert count_discs(shape, 10, 20) == holds


def test_a_spawn_that_cannot_hold_a_team_is_reported_with_a_width_that_mends_it():
    board = sized(BOARD, 120, pins_per_team=9)  # The spawn is two pins square.
    (finding,) = crowded(board)
    assert 'attack spawn, "a", has room for 4 of a team\'s 9 pins' in finding.message
    assert "180 mm wide" in finding.hint
    assert any("room for 4" in warning for warning in render_map(board, "a.pdf").warnings)
    assert not crowded(sized(board, 180))
    assert not crowded(sized(BOARD, 120))


def test_a_teams_spawns_count_together_and_an_objective_alone():
    board = change_region(sized(BOARD, 120, pins_per_team=9), "c", spawn="attack")
    assert not crowded(board)
    (finding,) = crowded(change_region(board, "a", tags=("objective",)))
    assert finding.message.startswith('the objective, "a"')


def test_the_automatic_width_allows_for_a_team_unless_the_region_is_excused():
    board = replace(BOARD, print=replace(BOARD.print, pins_per_team=9))
    assert print_width(BOARD) < print_width(board) == 180
    excused = change_region(board, "a", ignore=("no-room-for-team",))
    assert print_width(excused) < 180 and not crowded(excused)


def test_as_many_pins_are_printed_as_a_team_has():
    page = text_of(page_called(printed(sized(BOARD, 300, pins_per_team=8), pins=True), "Pins"))
    assert "8" in page and "9" not in page
