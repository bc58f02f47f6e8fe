import numpy as np

from mapkit.api.terrain import add_cover
from tests.boards import drawn
from tests.terrains import on_heights


def test_cover_on_a_heightmap_stands_so_many_levels_above_its_ground(tmp_path):
    board = on_heights(drawn("a"), np.full((100, 100), 3), tmp_path, levels=(10, 20))
    (wall,) = add_cover(board, [(30, 50), (70, 50)], 10, 2).walls.values()
    assert wall.top == 23
