"""A heightmap shows only the top floor. Ground under it is standing room that sees nothing."""

from dataclasses import replace

import numpy as np
import pytest

from mapkit.derive.evidence import Evidence
from mapkit.edits.regions import change_region
from tests.boards import shaped
from tests.terrains import derived, on_heights, pairs_in_sight, sighted


def test_a_cellar_does_not_see_the_hall_over_it(tmp_path):
    board = shaped(hall=(0, 0, 200, 90), cellar=(50, 20, 150, 100))
    board = change_region(board, "hall", over=("cellar",), elevation=1, zones=(1,))
    board = change_region(board, "cellar", locked=("elevation",), zones=(1,))
    board = on_heights(sighted(board), np.full((100, 200), 15), tmp_path)
    assert Evidence(board).exposure_of("hall", "cellar") == 0
    assert not pairs_in_sight(derived(board)[0])


def test_only_the_open_half_of_a_road_under_a_bridge_sees(tmp_path):
    board = shaped(bridge=(0, 0, 100, 100), road=(0, 0, 200, 100), yard=(200, 0, 300, 100))
    board = replace(change_region(board, "bridge", over=("road",)), size=(300, 100))
    heights = np.tile(np.repeat([15, 0, 0], 100), (100, 1))
    lines = Evidence(on_heights(board, heights, tmp_path)).lines_between("road", "yard")
    assert lines.seeing == pytest.approx((0.5, 1), abs=0.09)
