from dataclasses import replace

import pytest
import shapely
from shapely import Polygon, box

from mapkit import edits
from mapkit.edits.merging import merge_regions
from mapkit.edits.pits import draw_pit
from mapkit.edits.regions import put_regions
from mapkit.edits.shapes import cut_hole, cut_regions, draw_region, fill_area
from mapkit.edits.vertices import move_vertex, remove_vertex
from mapkit.edits.walls import cut_door, draw_wall, move_wall_corner
from mapkit.errors import MapkitError
from mapkit.game.graph import Graph, border_lengths
from mapkit.model import Crossing, Expectation, Link, Map, Region, Wall
from tests.boards import classed, drawn, shaped


def shapes(board):
    return [region.shape for region in board.regions.values()]


def areas(board):
    return {id_: round(region.shape.area) for id_, region in board.regions.items()}


def crossings(board):
    return {"-".join(edge.between): edge.crossing.colour for edge in Graph(board).edges}


def loop(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]


def test_the_knife_cuts_every_region_that_it_crosses_and_no_other():
    board = cut_regions(drawn("abc"), [(-10, 40), (250, 40)])
    assert areas(board) == {"a": 6000, "a_2": 4000, "b": 6000, "b_2": 4000, "c": 10000}
    assert shapely.coverage_is_valid(shapes(board))


def test_a_cut_that_ends_on_a_slanted_border_gives_the_neighbour_that_vertex():
    board = shaped(a=Polygon([(0, 0), (100, 0), (0, 70)]), b=Polygon([(100, 0), (99, 99), (0, 70)]))
    board = cut_regions(board, [(0, 0), (100 / 3, 140 / 3)])
    assert len(board.regions) == 3
    assert shapely.coverage_is_valid(shapes(board), gap_width=1)


@pytest.mark.parametrize("edge", [99, 101])
def test_a_cut_that_ends_on_the_neighbours_side_of_an_inexact_border_still_cuts(edge):
    board = cut_regions(shaped(a=(0, 0, 100, 100), b=(edge, 0, 200, 100)), [(0, 40), (edge, 40)])
    assert areas(board) == {"a": 6000, "a_2": 4000, "b": (200 - edge) * 100}


def test_a_ring_takes_two_cuts_and_one_may_end_on_the_other():
    ring, first = drawn("aaa / a.a / aaa"), [(0, 130), (100, 170)]
    with pytest.raises(MapkitError, match="two cuts"):
        cut_regions(ring, first)
    assert sorted(areas(cut_regions(ring, first, [(200, 150), (300, 150)])).values()) == [40000] * 2
    assert len(cut_regions(ring, first, [(100 / 3, 0), (100 / 3, 430 / 3)]).regions) == 2


def test_a_loop_of_the_knife_makes_an_island():
    board = cut_regions(drawn("a"), loop(20, 20, 60, 60))
    assert areas(board) == {"a": 8400, "a_2": 1600}
    assert border_lengths(board) == {("a", "a_2"): 160}


@pytest.mark.parametrize("path", [[(-9, 50), (50, 50)], [(-9, 3), (109, 3)], [(0, 0), (100, 0)]])
def test_a_cut_that_makes_no_piece_or_only_a_sliver_is_refused(path):
    with pytest.raises(MapkitError, match="does not cut"):
        cut_regions(drawn("a"), path)


def test_both_halves_keep_elevation_zones_outer_borders_and_expectations():
    board = drawn("baac.e / .dd...", a={"elevation": 1, "zones": (3, 4), "name": "Yard"})
    board = replace(
        classed(board, ab="climb", ac="blocked", ad="climb"),
        links=(Link(("a", "e")),),
        expect=(Expectation("e", hidden=("a",)),),
    )
    board = cut_regions(board, [(220, 0), (220, 100)])
    assert [(r.name, r.elevation, r.zones) for r in map(board.region, ("a", "a_2"))] == [
        ("Yard", 1, (3, 4)),
        ("Yard 2", 1, (3, 4)),
    ]
    assert crossings(board) == {
        "a-a_2": "black",
        "a-b": "blue",
        "a-d": "blue",
        "a_2-c": "red",
        "a_2-d": "blue",
        "a_2-e": "black",
    }
    assert len(board.borders) == 4
    assert board.expect == (Expectation("e", hidden=("a", "a_2")),)


def test_only_the_half_that_is_under_a_roof_stays_under_it():
    board = draw_region(drawn("aa"), loop(10, 10, 60, 60), "over")
    assert board.regions["region_1"].over == ("a",)
    assert cut_regions(board, [(80, 0), (80, 100)]).regions["region_1"].over == ("a_2",)


def test_a_new_region_is_clipped_by_its_neighbours():
    board = draw_region(drawn("a"), loop(50, 20, 150, 80))
    assert board.regions["region_1"].shape.equals(box(100, 20, 150, 80))
    assert shapely.coverage_is_valid(shapes(board))


def test_a_new_region_needs_only_its_free_side():
    board = draw_region(drawn("a.c / bbb"), [(100, 0), (150, -40), (200, 0)])
    assert areas(board)["region_1"] == 10000 + 2000


def test_the_free_side_does_not_leak_through_the_cracks_of_an_imported_board():
    board = shaped(a=(0, 0, 100, 99), c=(200, 0, 300, 99), b=(0, 100, 300, 200))
    new = draw_region(board, [(100, 0), (200, 0)]).regions["region_1"].shape
    assert new.symmetric_difference(box(100, 0, 200, 100)).area < 5


def test_a_line_across_a_yard_takes_its_smaller_side():
    board = draw_region(drawn("aaa / a.a / aaa"), [(130, 100), (130, 200)])
    assert areas(board)["region_1"] == 3000


def test_a_region_drawn_wholly_on_others_is_carved_out_of_them():
    board = draw_region(drawn("ab"), loop(80, 20, 120, 70))
    assert areas(board) == {"a": 9000, "b": 9000, "region_1": 2000}


def test_carving_never_loses_a_region():
    with pytest.raises(MapkitError, match='nothing of "a"'):
        draw_region(drawn("ab"), loop(-5, -5, 120, 105), "carve")


def test_outlining_fills_only_what_is_free():
    assert areas(fill_area(drawn("a"), box(0, 0, 300, 100))) == {"a": 10000, "region_1": 20000}


def test_outlining_makes_no_region_of_a_fringe_beside_what_is_traced():
    with pytest.raises(MapkitError, match="in a region already"):
        fill_area(shaped(a=(0, 0, 1000, 1000)), box(0, 0, 1015, 1000))


def test_a_hole_right_across_a_region_leaves_two_and_a_lost_border_is_dropped():
    board = classed(drawn("aab"), ab="climb")
    assert areas(cut_hole(board, loop(40, -5, 60, 105))) == {"a": 14000, "a_2": 4000, "b": 10000}
    assert cut_hole(board, loop(190, -5, 210, 105)).borders == ()


@pytest.mark.parametrize("edge", [99, 100, 101])
def test_a_merge_leaves_no_seam(edge):
    board, notes = merge_regions(shaped(a=(0, 0, 100, 100), b=(edge, 0, 150, 100)), ["b", "a"])
    assert list(board.regions) == ["a"]
    assert board.regions["a"].shape.equals(box(0, 0, 150, 100))
    assert notes == []


def test_a_merge_says_what_it_had_to_choose():
    board = drawn(
        "aab.d / ccc..", a={"zones": (1,)}, b={"elevation": 2, "zones": (2,)}, d={"zones": (2,)}
    )
    board = replace(
        classed(board, ab="climb", ac="blocked", bc="climb"),
        links=(Link(("b", "d"), Crossing.CLIMB),),
        expect=(Expectation("d", sees=("b",), hidden=("a", "c")),),
    )
    board, notes = merge_regions(board, ["a", "b"])
    assert (board.regions["a"].elevation, board.regions["a"].zones) == (0, (1, 2))
    assert crossings(board) == {"a-c": "red", "a-d": "blue"}
    assert len(board.borders) == 1
    assert board.expect == (Expectation("d", sees=("a",), hidden=("c",)),)
    said = " ".join(notes)
    assert all(part in said for part in ("elevation 0", "1 and 2", '"c" is red', "hidden from d"))


@pytest.mark.parametrize("picture", ["a.b", "a. / .b"])
def test_regions_that_share_no_border_do_not_merge(picture):
    with pytest.raises(MapkitError, match="do not share a border"):
        merge_regions(drawn(picture), ["a", "b"])


def test_all_three_regions_follow_the_vertex_that_they_share():
    board = move_vertex(drawn("aa / bc"), (100, 100), (120, 70))
    assert all((120, 70) in shape.exterior.coords for shape in shapes(board))
    assert shapely.coverage_is_valid(shapes(board), gap_width=2)
    assert shapely.union_all(shapes(board)).equals(box(0, 0, 200, 200))


def test_dragging_one_end_of_an_edge_opens_no_gap_at_a_t_junction_on_it():
    board = move_vertex(drawn("aa / bc"), (0, 100), (0, 60))
    assert shapely.union_all(shapes(board)).equals(box(0, 0, 200, 200))
    assert areas(board) == {"a": 18000, "b": 12000, "c": 10000}


@pytest.mark.parametrize("off", [-0.8, 0.8])
def test_regions_follow_a_vertex_across_inexact_borders(off):
    board = shaped(
        a=(0, 0, 200, 100), b=(0, 100 + off, 100, 200), c=(100 + off, 100 + off, 200, 200)
    )
    board = move_vertex(board, (100, 100 + off), (120, 70))
    assert all((120, 70) in shape.exterior.coords for shape in shapes(board))
    assert (box(0, 0, 200, 200) - shapely.union_all(shapes(board))).buffer(-0.5).is_empty


def test_a_vertex_added_to_a_border_is_in_both_regions_and_can_be_removed_again():
    bent = move_vertex(drawn("ab"), (100, 50), (130, 50))
    assert areas(bent) == {"a": 11500, "b": 8500}
    assert areas(remove_vertex(bent, (130, 50))) == {"a": 10000, "b": 10000}


def test_a_vertex_where_borders_meet_is_not_removed():
    with pytest.raises(MapkitError, match="open a gap"):
        remove_vertex(drawn("aa / bc"), (100, 100))


@pytest.mark.parametrize(("to", "why"), [((250, 50), "overlap"), ((-50, 50), "cross itself")])
def test_a_drag_that_would_spoil_the_board_is_refused(to, why):
    with pytest.raises(MapkitError, match=why):
        move_vertex(drawn("a.b"), (100, 0), to)


def test_a_drag_cannot_widen_an_overlap_that_was_within_the_tolerance_past_it():
    # b has an edge right across this corner's reach, and a thin strip of it lies under a.
    a = Polygon([(0, 0), (200, 0), (200, 101.5), (100, 101.5), (0, 101.5)])
    b = Polygon([(0, 100), (200, 100), (200, 200), (100, 101.5), (0, 200)])
    with pytest.raises(MapkitError, match="overlap"):
        move_vertex(shaped(a=a, b=b), (100, 101.5), (100, 103))


def test_dragging_a_corner_mends_a_bow_tie():
    board = shaped(a=Polygon([(0, 0), (100, 100), (100, 0), (0, 100)]))
    assert move_vertex(board, (100, 100), (50, -50)).regions["a"].shape.is_valid


def test_a_door_is_a_gap_in_a_wall():
    board = cut_door(draw_wall(drawn("a"), [(0, 50), (100, 50)]), (40, 50), (60, 50))
    assert board.walls["wall_1"].shape.equals(
        shapely.MultiLineString([[(0, 50), (40, 50)], [(60, 50), (100, 50)]])
    )


@pytest.mark.parametrize(
    ("before", "start", "end", "after"),
    [
        ("LINESTRING (0 0, 50 0)", (50, 0), (60, 9), "LINESTRING (0 0, 60 9)"),
        ("LINESTRING (0 0, 50 0)", (20, 0), (20, 9), "LINESTRING (0 0, 20 9, 50 0)"),
        ("LINESTRING (0 0, 20 9, 50 0)", (20, 9), None, "LINESTRING (0 0, 50 0)"),
        ("LINESTRING (0 0, 9 0, 9 9, 0 9, 0 0)", (0, 0), None, "LINESTRING (9 0, 9 9, 0 9, 9 0)"),
        ("POLYGON ((0 0, 9 0, 9 9, 0 0))", (9, 9), (5, 9), "POLYGON ((0 0, 9 0, 5 9, 0 0))"),
    ],
)
def test_a_walls_corner_is_dragged_added_and_removed(before, start, end, after):
    board = replace(drawn("a"), walls={"w": Wall("w", shapely.from_wkt(before))})
    assert move_wall_corner(board, start, end).walls["w"].shape.equals(shapely.from_wkt(after))


def test_walls_that_meet_stay_joined_and_none_is_worn_down_to_a_point():
    board = draw_wall(draw_wall(drawn("a"), [(0, 0), (50, 0)]), [(50, 0), (50, 50)])
    first, second = move_wall_corner(board, (50, 0), (70, 10)).walls.values()
    assert first.shape & second.shape == shapely.Point(70, 10)
    with pytest.raises(MapkitError, match="nothing of the wall"):
        move_wall_corner(board, (50, 0), None)


def test_nobody_stands_in_a_pit_and_its_rim_moves_with_the_region():
    board = move_vertex(draw_pit(drawn("a"), loop(20, 20, 60, 60)), (60, 60), (70, 70))
    assert board.pits["pit_1"].shape.area == 2000
    assert areas(board) == {"a": 8000}


RINGS = {
    "a side": ("aaa / b.. / ccc", (200, 100, 300, 200)),
    "an end": ("... / a.b / ccc", (0, 0, 300, 100)),
    "a long end": ("........ / a......b / cccccccc", (0, 0, 800, 100)),
    "a pinwheel": ("aab / c.b / c..", (100, 200, 300, 300)),
    "a thin ledge": ("aaa / b.. / b.. / b.. / ccc", (275, 100, 292, 400)),
    "a crevasse": ("aaa / b.. / b.. / b.. / ccc", (130, 100, 300, 400)),
}


@pytest.mark.parametrize("ring", RINGS)
@pytest.mark.parametrize("start", range(4))
@pytest.mark.parametrize("spill", [0, 1, 8])
def test_the_last_region_round_a_chasm_takes_only_what_was_drawn(ring, start, spill):
    picture, bounds = RINGS[ring]
    board, outline = drawn(picture), box(*bounds).buffer(spill, join_style="mitre")
    corners = outline.exterior.coords[:4]
    path = corners[start:] + corners[:start]
    wanted = outline - shapely.union_all(shapes(board))
    for new in (draw_region(board, path), edits.draw_region(board, path)):
        added = shapely.union_all(shapes(new)[len(board.regions) :])
        assert added.symmetric_difference(wanted).area < 1


def test_a_free_side_may_start_and_end_well_inside_its_neighbours():
    path = [(70, 30), (110, 10), (150, -5), (190, 10), (230, 30)]
    new = draw_region(drawn("a.c / bbb"), path).regions["region_1"].shape
    assert new.contains(box(101, 20, 199, 99))


def test_a_free_side_follows_an_uneven_neighbour():
    uneven = shapely.Polygon([(0, 0), (100, 0), (150, 15), (200, 0), (300, 0), (300, 99), (0, 99)])
    board = put_regions(Map(), [Region("a", uneven)])
    new = draw_region(board, [(20, 0), (20, -80), (280, -80), (280, 0)])
    assert areas(new)["region_1"] == 260 * 80 + 750
