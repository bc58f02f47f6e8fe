"""Sight and links between storeys, in scenes small enough to work by hand.

A storey is 3 levels high and the eye 0.6, so a line from upstairs to the ground passes the upper
floor a fifth of the way along.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from PIL import Image
from shapely import LineString, box

import mapkit
from mapkit.derive.evidence import Evidence
from mapkit.derive.sight.slabs import Slabs
from mapkit.edits.borders import set_link
from mapkit.game.sight import Sightlines
from mapkit.model import (
    Crossing,
    Expectation,
    Heightmap,
    Map,
    Panel,
    PanelHeightmap,
    Pit,
    Region,
    Wall,
)
from tests.storeys import stacked


def links_of(board):
    return {k.between: k.crossing.value for k in mapkit.derive_map(board).board.links}


def balcony():
    return stacked(
        {"under": (0, 0, 100, 100), "hall": (100, 0, 600, 100)}, up={"balcony": (0, 0, 100, 100)}
    )


def test_a_balcony_sees_the_hall_past_its_edge_and_not_the_floor_beneath():
    evidence = Evidence(balcony())
    assert evidence.exposure_of("balcony", "under") == 0
    lines = evidence.lines_between("balcony", "hall")
    start, end = lines.ends[:, 0, 0], lines.ends[:, 1, 0]
    passes_floor_at = start + (end - start) / 5
    assert (lines.clear == (passes_floor_at > 100))[abs(passes_floor_at - 100) > 0.01].all()
    assert 0.2 < lines.clear.mean() < 0.8


def test_one_drops_from_a_balcony_and_can_shoot_the_hall():
    board = mapkit.derive_map(balcony()).board
    (link,) = board.links
    assert (link.between, link.crossing, link.derived) == (("balcony", "hall"), "climb", True)
    assert link.at == pytest.approx((100, 50), abs=1)
    assert mapkit.query_map(board, "balcony")["targets"]["hall"] == {"distance": 1, "modifier": -1}
    assert "balcony" not in mapkit.query_map(board, "hall")["moves"]
    assert not mapkit.derive_map(board).changes


def test_a_walled_storey_neither_sees_out_nor_drops():
    board = balcony()
    board = replace(board, panels={"up": replace(board.panels["up"], outside="wall")})
    assert Evidence(board).exposure_of("balcony", "hall") == 0
    assert links_of(board) == {}


@pytest.mark.parametrize("panel", ["up", None])
def test_a_wall_at_the_balconys_edge_stops_sight_and_the_drop(panel):
    wall = Wall("w", LineString([(100.5, 0), (100.5, 100)]), panel=panel)
    board = replace(balcony(), walls={"w": wall})
    assert Evidence(board).exposure_of("balcony", "hall") == 0
    assert links_of(board) == {}


def test_a_wall_ends_at_the_floor_over_it():
    board = stacked(
        {"a": (0, 0, 100, 100), "b": (100, 0, 200, 100)},
        up={"c": (0, 0, 100, 100), "d": (100, 0, 200, 100)},
    )
    for panel, expected in ((None, [0, 1]), ("up", [1, 0])):
        wall = Wall("w", LineString([(100, 0), (100, 100)]), panel=panel)
        evidence = Evidence(replace(board, walls={"w": wall}))
        assert [evidence.exposure_of(*two) for two in ("ab", "cd")] == expected


def test_a_bridge_sees_the_road_on_both_sides_and_the_road_sees_under_it():
    road = {"west": (0, 0, 300, 60), "under": (300, 0, 340, 60), "east": (340, 0, 640, 60)}
    board = stacked(road, up={"bridge": (300, -50, 340, 110)})
    evidence = Evidence(board)
    assert evidence.exposure_of("west", "east") == 1
    assert evidence.exposure_of("bridge", "under") == 0
    assert min(evidence.exposure_of("bridge", side) for side in ("west", "east")) > 0.5
    assert links_of(board) == {("bridge", "east"): "climb", ("bridge", "west"): "climb"}


def test_a_cellar_is_seen_only_through_a_hole_in_the_floor():
    whole, hole = box(0, 0, 300, 300), box(100, 100, 200, 200)
    board = stacked({"hall": whole - hole}, down={"cellar": whole})
    assert Evidence(board).exposure_of("hall", "cellar") == 0, "ground in no region is a wall"
    assert links_of(board) == {}
    board = replace(board, pits={"hole": Pit("hole", hole)})
    lines = Evidence(board).lines_between("hall", "cellar")
    through = lines.ends[:, 0] + (lines.ends[:, 1] - lines.ends[:, 0]) / 5
    inside = 50 - np.abs(through - 150).max(axis=1)
    assert (lines.clear == (inside > 0))[abs(inside) > 0.01].all()
    assert lines.clear.any()
    assert links_of(board) == {("cellar", "hall"): "climb"}


def test_of_three_storeys_each_drops_to_the_first_floor_beneath():
    board = stacked(
        {"yard": (0, 0, 900, 100)},
        up={"terrace": (0, 0, 300, 100)},
        top={"roof": (0, 0, 50, 100), "perch": (800, 0, 850, 100)},
    )
    assert set(links_of(board)) == {("roof", "terrace"), ("terrace", "yard"), ("perch", "yard")}
    lines = Evidence(board).lines_between("roof", "yard")
    start, end = lines.ends[:, 0, 0], lines.ends[:, 1, 0]
    # From 6.6 to 0.6, a line is at height 6 after a tenth of its way, and at 3 after six tenths.
    spare = np.minimum(start + (end - start) * 0.1 - 50, start + (end - start) * 0.6 - 300)
    assert (lines.clear == (spare > 0))[abs(spare) > 0.01].all()
    exposures = Evidence(board).exposures
    assert (exposures == exposures.T).all()


def test_separate_views_see_each_other_only_by_expectation():
    board = balcony()
    board = replace(board, panels={"up": Panel("up")})
    assert Sightlines(mapkit.derive_map(board).board).sees("balcony") == set()
    board = mapkit.derive_map(replace(board, expect=(Expectation("balcony", ("under",)),))).board
    assert (Sightlines(board).sees("balcony"), board.links) == ({"under"}, ())


def test_derive_changes_only_the_links_that_it_made():
    board = mapkit.derive_map(balcony()).board
    mine = set_link(board, "balcony", "hall", Crossing.OPEN)
    assert links_of(mine) == {("balcony", "hall"): "open"}
    walled = {"up": replace(board.panels["up"], outside="wall")}
    assert links_of(replace(board, panels=walled)) == {}
    assert links_of(replace(mine, panels=walled)) == {("balcony", "hall"): "open"}


def saved(path, heights):
    Image.fromarray(np.asarray(heights, np.uint16)).save(path)
    return path


def stairs(tmp_path, *, one_file=False, lift=0):
    """A hall at height 100, a stair along its top that rises to 400, and a loft at its end."""
    ground, loft = np.full((100, 400), 100), np.zeros((100, 400))
    ground[:30, 200:300] = np.linspace(100, 397, 100)
    loft[:, 300:] = 400
    shapes = {"hall": box(0, 0, 300, 100) - box(200, 0, 300, 30), "stair": (200, 0, 300, 30)}
    board = stacked(shapes | {"under": (300, 0, 400, 100)}, up={"loft": (300, 0, 400, 100)})
    main = saved(tmp_path / "main.png", np.maximum(ground, loft) if one_file else ground)
    own = None if one_file else PanelHeightmap(saved(tmp_path / "loft.png", loft), offset=lift)
    return replace(
        board,
        size=(400, 100),
        heightmap=Heightmap(main, nodata=0),
        panels={"up": Panel("up", storey=1, heightmap=own)},
    )


@pytest.mark.parametrize("one_file", [False, True])
def test_heightmaps_show_where_one_walks_up_and_where_one_drops(tmp_path, one_file):
    result = mapkit.derive_map(stairs(tmp_path, one_file=one_file))
    board = result.board
    assert links_of(board) == {("loft", "stair"): "open", ("hall", "loft"): "climb"}
    assert [board.regions[id_].elevation for id_ in ("hall", "under", "loft")] == [0, 0, 0]
    assert "under" in Sightlines(board).sees("hall") - Sightlines(board).sees("loft")
    assert any('floor over "under"' in remark for remark in result.remarks) == one_file
    assert not mapkit.derive_map(board).changes


def test_heights_that_start_again_on_each_storey_are_stacked_and_said_to_be(tmp_path):
    result = mapkit.derive_map(stairs(tmp_path, lift=-300))
    assert any("are not above" in remark for remark in result.remarks)
    assert Evidence(result.board).exposure_of("loft", "under") == 0


def test_a_painted_storey_stands_over_a_heightmap_that_does_not_show_it(tmp_path):
    flat = Heightmap(saved(tmp_path / "flat.png", np.full((100, 600), 50)), levels=(60, 80))
    board, plain = replace(balcony(), size=(600, 100), heightmap=flat), Evidence(balcony())
    assert Evidence(board).exposures == pytest.approx(plain.exposures)
    assert mapkit.derive_map(board).board.panels["up"].heightmap is None


def test_a_storey_alone_is_derived():
    board = Map(
        regions={"a": Region("a", box(0, 0, 50, 50), panel="up")},
        panels={"up": Panel("up", storey=1), "bare": Panel("bare", storey=2)},
    )
    assert mapkit.derive_map(board).board.regions["a"].zones


def test_slabs_stop_just_the_lines_that_meet_a_cells_box():
    rng = np.random.default_rng(1)
    top = np.where(rng.random((40, 50)) < 0.03, rng.uniform(2, 9, (40, 50)), -np.inf).astype("f4")
    bottom = (top - rng.choice([0, 1, 20], top.shape)).astype("f4")
    start, end = rng.uniform(0, [[50], [40], [10]], (2, 3, 3000))
    end[:2, :500] = (start[:2, :500] + rng.normal(0, 0.5, (2, 500))).clip(0, 39.9)
    rows, columns = np.nonzero(top > -np.inf)
    low = np.array([columns, rows, bottom[rows, columns]])[..., None]
    high = np.array([columns + 1, rows + 1, top[rows, columns]])[..., None]
    one, other = ((side - start[:, None]) / (end - start)[:, None] for side in (low, high))
    enter, leave = np.minimum(one, other).max(axis=0), np.maximum(one, other).min(axis=0)
    hit = (np.maximum(enter, 0) <= np.minimum(leave, 1)).any(axis=0)
    assert 0.1 < hit.mean() < 0.9
    assert (Slabs(bottom, top).clear(start, end) == ~hit).all()


@pytest.mark.parametrize("seed", range(4))
def test_sight_between_decks_is_symmetric_and_stopped_by_just_their_floors(seed):
    rng = np.random.default_rng(seed)
    corners = rng.integers(0, 250, (4, 2)).tolist()
    a, b, c, d = (box(x, y, x + 120, y + 70) for x, y in corners)
    decks = {3: a | b, 6: c | d}
    board = stacked({"yard": (0, 0, 400, 400)}, up={"mid": decks[3]}, top={"high": decks[6]})
    evidence, eyes = Evidence(board), {"yard": 0.6, "mid": 3.6, "high": 6.6}
    for one, other in combinations(eyes, 2):
        lines = evidence.lines_between(one, other)
        start, end = lines.ends.swapaxes(0, 1)
        stopped, sure = np.zeros(len(start), bool), np.ones(len(start), bool)
        for height, floor in decks.items():
            if eyes[one] < height < eyes[other]:
                share = (height - eyes[one]) / (eyes[other] - eyes[one])
                points = shapely.points(start + (end - start) * share)
                stopped |= shapely.contains(floor, points)
                sure &= shapely.distance(floor.boundary, points) > 0.01
        assert (lines.clear == ~stopped)[sure].all()
        assert evidence.exposure_of(one, other) == evidence.exposure_of(other, one)


def test_a_cellar_that_is_painted_high_makes_no_hole_in_the_wall_over_it():
    rooms = {"west": (0, 0, 100, 100), "east": (200, 0, 300, 100)}
    board = mapkit.edits.set_elevation(stacked(rooms, down={"vault": (0, 0, 300, 100)}), "vault", 2)
    assert Evidence(board).exposure_of("west", "vault") == 0
    assert links_of(board) == {}


def test_a_storey_that_becomes_a_view_keeps_its_links():
    board = replace(mapkit.derive_map(balcony()).board, panels={"up": Panel("up")})
    assert links_of(board) == {("balcony", "hall"): "climb"}


def test_a_way_over_ground_in_no_region_is_named_until_it_is_linked(tmp_path):
    board = stairs(tmp_path)
    board = mapkit.edits.change_region(board, "under", shape=box(330, 40, 400, 100))
    told = 'Nothing joins "hall" to "under",'
    assert any(told in remark for remark in mapkit.derive_map(board).remarks)
    walled = mapkit.edits.draw_wall(board, [(315, -5), (315, 105)])
    for mended in (walled, set_link(board, "hall", "under", Crossing.OPEN)):
        assert not any("Nothing joins" in remark for remark in mapkit.derive_map(mended).remarks)


def test_the_heightmaps_of_a_board_with_no_size_stay_in_line(tmp_path):
    board = mapkit.edits.change_region(stairs(tmp_path), "loft", shape=box(300, 0, 350, 100))
    assert Evidence(replace(board, size=None)).ground.links() == Evidence(board).ground.links()
    assert Evidence(replace(board, size=None)).exposures == pytest.approx(Evidence(board).exposures)
