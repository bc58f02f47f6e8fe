from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely

from mapkit.derive.evidence import Evidence
from mapkit.errors import MapkitError
from mapkit.model import Pit, Region, Wall
from tests.boards import drawn, mosaic, real_data, shaped
from tests.dust import dust
from tests.terrains import derived, on_heights, pairs_in_sight, sighted, walled


def spots_of(board, id_="a"):
    return np.unique(Evidence(board).lines_between(id_, id_).ends[:, 0], axis=0)


@pytest.mark.parametrize(
    "shape",
    [
        drawn("aaa / a.a / aaa").regions["a"].shape,
        drawn("aaa / a.. / aaa").regions["a"].shape,
        drawn("a..a").regions["a"].shape,
        shapely.LineString([(0, 0), (900, 700)]).buffer(1.5),
        shapely.box(5, 5, 5.5, 5.5),
    ],
)
def test_spots_lie_all_over_a_region_of_any_shape(shape):
    spots = spots_of(shaped(a=shape))
    assert len(spots) == 24
    assert shapely.contains_xy(shape, *spots.T).all()
    cells = shapely.voronoi_polygons(shapely.multipoints(spots), extend_to=shape).geoms
    assert max(cell.intersection(shape).area for cell in cells) < 2 * shape.area / 24


def test_nobody_stands_in_a_pit_in_a_wall_or_on_no_height(tmp_path):
    heights = np.zeros((100, 100))
    heights[:, :25] = np.nan
    board = replace(drawn("a"), pits={"p": Pit("p", shapely.box(25, 0, 50, 100))})
    board = on_heights(walled(board, shapely.box(50, 0, 75, 100)), heights, tmp_path)
    assert spots_of(board)[:, 0].min() > 75


def test_exposure_is_the_mean_of_the_shares_that_see():
    # All of b sees the half of a that is in front of the wall, and only that half sees b.
    board = walled(drawn("ab"), (50, 0, 50, 100))
    board = replace(board, regions=board.regions | shaped(a=(20, 0, 80, 100)).regions)
    assert Evidence(sighted(board, outside="open")).exposure_of("a", "b") == 0.75


def test_one_pair_agrees_with_the_full_run_from_either_side(tmp_path):
    x = np.arange(400)
    heights = 12 + 12 * np.outer(np.sin(x / 40), np.cos(x / 31))
    board = walled(on_heights(mosaic(16), heights, tmp_path), (90, 20, 160, 300), top=20)
    evidence, ids = Evidence(board), list(board.regions)
    assert len(np.unique(evidence.exposures)) > 20
    for (i, a), (j, b) in combinations(enumerate(ids), 2):
        assert evidence.exposures[i, j] == evidence.exposure_of(a, b) == evidence.exposure_of(b, a)


def test_a_region_with_no_ground_keeps_its_sight(tmp_path):
    heights = np.tile(np.repeat([0, 0, np.nan], 100), (100, 1))
    board = sighted(drawn("abc", a={"zones": (1,)}, c={"zones": (1,)}))
    board = on_heights(board, heights, tmp_path)
    new, notes = derived(board, only=["zones"])
    assert Evidence(board).exposure_of("a", "c") is None
    assert pairs_in_sight(new) == {("a", "b"), ("a", "c")}
    assert 'no ground to stand on in "c"' in notes[-1]


def test_sight_is_refused_past_its_limit():
    regions = {f"r{i}": Region(f"r{i}", shapely.box(i, 0, i + 1, 9)) for i in range(2001)}
    with pytest.raises(MapkitError, match="past the limit of 2,000"):
        derived(replace(shaped(), regions=regions))


def test_dust_ii_sight():
    board, _ = derived(dust(real_data("counter-strike", "de_dust2")))
    seen = pairs_in_sight(board)
    assert {("LongA", "Pit"), ("ARamp", "LongA"), ("Middle", "TopofMid")} <= seen
    assert not seen & set(combinations(["BombsiteA", "BombsiteB", "TSpawn"], 2))
    assert len(board.zones) <= 20


def test_each_region_has_its_own_share_that_sees_the_other():
    # The wall hides a's left half, and leaves its right half in sight of all of b.
    wall = Wall("w", shapely.LineString([(50, -1), (50, 101)]))
    lines = Evidence(replace(drawn("ab"), walls={"w": wall})).lines_between("a", "b")
    assert lines.seeing == pytest.approx((0.5, 1), abs=0.09)
