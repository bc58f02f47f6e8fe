"""A symmetric board stays so. These tests find twins by reflecting shapes, not by `Twins`."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, affinity, box

import mapkit
from mapkit import edits
from mapkit.derive.flips import set_sight
from mapkit.derive.ledges import follow_ledges
from mapkit.derive.symmetry import follow_symmetry
from mapkit.edits import merging, moving, naming, painting, pits, regions, shapes, vertices, walls
from mapkit.edits.hexes import set_spire
from mapkit.edits.symmetry.whole_board import mirror_board
from mapkit.errors import MapkitError
from mapkit.game.graph import Graph, border_lengths
from mapkit.game.sight import Sightlines
from mapkit.model import Map, Panel, Stage, Symmetry, pair
from tests.boards import classed, drawn, shaped

MIRROR = Symmetry(mirror=(400, 0, 400, 400))
TURN = Symmetry(turn=(400, 200))


def image(shape, symmetry):
    if symmetry.turn:
        return affinity.rotate(shape, 180, symmetry.turn)
    x, y, u, v = symmetry.mirror
    slope = np.degrees(np.arctan2(v - y, u - x))
    level = affinity.rotate(shape, -slope, (x, y))
    return affinity.rotate(affinity.scale(level, 1, -1, origin=(x, y)), slope, (x, y))


def twins(board):
    found = {}
    for region in board.regions.values():
        wanted = image(region.shape, board.symmetry)
        like = [r.id for r in board.regions.values() if r.shape.hausdorff_distance(wanted) <= 2]
        assert like, f"{region.id} has no twin"
        found[region.id] = like[0]
    return found


def assert_symmetric(board):
    twin, sight = twins(board), Sightlines(board)
    ways = {(edge.between, edge.link, edge.crossing) for edge in Graph(board).edges}
    assert {(pair(twin[a], twin[b]), *rest) for (a, b), *rest in ways} == ways
    for id_, region in board.regions.items():
        assert region.elevation == board.regions[twin[id_]].elevation
        assert {twin[other] for other in sight.sees(id_)} == sight.sees(twin[id_])


def arena(symmetry=MIRROR):
    half = drawn("aabb / ccdd / ceed / ffgg", a={"spawn": "attack"}, b={"elevation": 1})
    half = replace(classed(half, ab="climb"), ledges=True, size=(800, 400))
    return mapkit.derive_map(mirror_board(half, symmetry)).board


def finish(before, after):
    """As the editor finishes an edit."""
    return follow_ledges(before, follow_symmetry(before, after))


def findings(board):
    return [f.message for f in mapkit.lint_maps(board, select=["asymmetry", "overlap"]).findings]


@pytest.mark.parametrize("symmetry", [MIRROR, TURN, Symmetry(mirror=(450, -50, 560, 500))])
def test_mirroring_makes_the_other_half_and_the_other_team(symmetry):
    board = arena(symmetry)
    assert len(board.regions) == 14
    assert board.spawns == {"attack": ["a"], "defend": [twins(board)["a"]]}
    assert_symmetric(board)
    assert findings(board) == []


def test_a_region_across_the_line_becomes_whole_and_its_own_twin():
    board = mirror_board(drawn("aaabb"), MIRROR)
    assert board.regions["b"].shape.equals(box(300, 0, 500, 100))
    assert len(board.regions) == 3


def test_what_lies_across_a_slanted_line_is_left_with_no_crack():
    board = edits.draw_pit(drawn("aaaaaa / aaaaaa"), shapely.Point(403, 100).buffer(60))
    board = mirror_board(board, Symmetry(mirror=(397.1, 0, 402.3, 200)))
    assert [pit.shape.geom_type for pit in board.pits.values()] == ["Polygon"]
    assert [len(region.shape.interiors) for region in board.regions.values()] == [1]


def test_the_half_that_holds_the_point_is_kept_and_old_names_stay():
    board = drawn("aabbccdd", a={"elevation": 2}, d={"name": "Dock", "spawn": "red"})
    board = edits.set_stages(board, Stage(route=("a", "b", "c", "d")))
    east = mirror_board(board, MIRROR, keep=(700, 50))
    assert {id_: r.elevation for id_, r in east.regions.items()} == dict.fromkeys("abcd", 0)
    assert east.spawns == {"blue": ["a"], "red": ["d"]}
    assert east.stages[0].route == ("a", "b", "c", "d")
    west = mirror_board(board, MIRROR, keep=(50, 50))
    assert (west.regions["d"].elevation, west.regions["d"].name) == (2, "Dock")


def test_twins_are_named_for_their_side_until_they_get_a_name_of_their_own():
    board = arena()
    board = finish(board, naming.name_region(board, "c", "West gate"))
    board = finish(board, naming.name_region(board, "f", "Yard"))
    assert {r.name for r in board.regions.values()} >= {"East gate", "Yard East"}
    board = finish(board, naming.name_region(board, "Yard East", "Garden"))
    board = finish(board, naming.name_region(board, "Yard", "Court"))
    assert {r.name for r in board.regions.values()} >= {"Garden", "Court"}


def test_what_was_made_on_one_side_stays_there_and_lint_names_it():
    board = arena()
    board = walls.draw_wall(board, [(200, 100), (200, 200)])
    board = finish(board, painting.paint_elevation(board, ["f"], 2))
    assert len(board.walls) == 1
    assert findings(board) == ['wall "wall_1" has no twin']


def test_sight_is_not_evened_out_through_a_wall_that_only_one_side_has():
    board = mirror_board(drawn("aabb"), MIRROR)
    board = mapkit.derive_map(
        walls.draw_wall(board, [(200, 0), (200, 100)]), sight_from="geometry"
    ).board
    twin, sight = twins(board), Sightlines(board)
    assert "b" not in sight.sees("a")
    assert twin["b"] in sight.sees(twin["a"])


def test_a_door_in_a_wall_that_is_its_own_twin_is_cut_at_both_ends():
    board = arena()
    board = finish(board, walls.draw_wall(board, [(200, 100), (600, 100)]))
    board = finish(board, walls.cut_door(board, (250, 100), (300, 100)))
    left = LineString([(200, 100), (600, 100)]) - box(250, 0, 300, 200) - box(500, 0, 550, 200)
    assert [wall.shape.hausdorff_distance(left) < 0.1 for wall in board.walls.values()] == [True]


def test_a_budget_gives_up_twin_pairs_together_and_settles():
    board = arena()
    for path in ([(100, 100), (100, 250)], [(230, 300), (330, 300)], [(300, 40), (300, 160)]):
        board = finish(board, walls.draw_wall(board, path))
    derived = mapkit.derive_map(board, max_per_region=2)
    assert derived.zoning.wrong
    assert_symmetric(derived.board)
    assert not mapkit.derive_map(derived.board).changes
    assert mapkit.lint_maps(derived.board, select=["missed-sight", "false-sight"]).findings == []


def test_a_hex_board_mirrors_its_spires_and_marks():
    board = mapkit.new_hex_map(Map(), columns=7, rows=4, spires=["B2"])
    board = edits.change_region(board, "A1", spawn="attack", elevation=1)
    x = board.regions["D1"].shape.centroid.x
    board = mirror_board(board, Symmetry(mirror=(x, 0, x, 100)))
    assert (set(board.hex.spires), board.spawns["defend"]) == ({"B2", "F2"}, ["G1"])
    assert set(finish(board, set_spire(board, "C3", True)).hex.spires) == {"B2", "F2", "C3", "E3"}
    assert findings(board) == []


@pytest.mark.parametrize("symmetry", [MIRROR, TURN])
@pytest.mark.parametrize("roof", [box(150, 120, 250, 180), box(350, 170, 450, 230)])
def test_a_roof_has_a_roof_for_its_twin(symmetry, roof):
    board = arena(symmetry)
    board = finish(board, edits.draw_region(board, roof, "roof", over=True))
    for each in (board, mirror_board(board, symmetry, keep=(50, 200))):
        roofs = shapely.union_all([r.shape for r in each.regions.values() if r.over])
        assert roofs.symmetric_difference(roof | image(roof, symmetry)).area < 1
        each = mapkit.derive_map(each).board
        assert findings(each) == []


@pytest.mark.parametrize("symmetry", [MIRROR, TURN])
def test_mirroring_again_loses_nothing_that_spans_the_axis(symmetry):
    board = arena(symmetry)
    twin = twins(board)
    beside_b = next(r for r in twin if r not in "abcdefg" and pair("b", r) in border_lengths(board))
    board = finish(board, edits.set_crossing(board, "b", beside_b, "blocked"))
    board = finish(board, edits.set_link(board, "a", twin["f"]))
    board = finish(board, edits.expect(board, "c", hidden=twin["c"]))
    board = finish(board, walls.draw_wall(board, [(350, 200), (450, 200)]))
    for keep in ((50, 200), (750, 200), (300, 190)):
        again = mirror_board(board, symmetry, keep)
        assert (set(again.borders), set(again.links)) == (set(board.borders), set(board.links))
        assert (again.expect, len(again.walls)) == (board.expect, 1)


def test_stages_and_the_far_team_outlive_the_half_that_they_were_on():
    board = drawn("abccxxxx", a={"spawn": "pirates"}, x={"spawn": "navy"})
    board = edits.set_stages(board, [Stage(("a", "b", "c", "x")), Stage(("x",))], "pirates")
    board = mirror_board(board, MIRROR, keep=(50, 50))
    twin = twins(board)
    assert [stage.route for stage in board.stages] == [("a", "b", "c", twin["c"]), (twin["c"],)]
    assert board.spawns == {"navy": [twin["a"]], "pirates": ["a"]}


def test_a_far_region_that_strays_over_the_line_leaves_no_gulf():
    board = shaped(a=(0, 0, 392, 100), b=(0, 100, 392, 200), c=(392, 0, 800, 200))
    board = mirror_board(board, MIRROR, keep=(50, 50))
    assert board.regions["a"].shape.hausdorff_distance(box(0, 0, 400, 100)) < 0.1
    assert board.regions["b"].shape.hausdorff_distance(box(0, 100, 400, 200)) < 0.1


def test_each_storey_is_mirrored_by_itself():
    board = classed(drawn("aabb", a={"zones": (1,)}, b={"zones": (1,)}), ab="climb")
    board = mirror_board(replace(board, panels={"up": Panel("up", storey=1)}), MIRROR)
    board = finish(board, edits.draw_region(board, box(150, 0, 250, 100), "Loft", panel="up"))
    lofts = [region for region in board.regions.values() if region.panel == "up"]
    assert [(r.shape.bounds[0], r.zones) for r in lofts] == [(150, ()), (550, ())]
    board = finish(board, edits.set_link(board, "a", "loft"))
    board = finish(board, edits.move_regions(board, "loft", (20, 0)))
    assert (len(board.borders), len(board.links), findings(board)) == (2, 2, [])


def test_a_zone_that_is_painted_by_hand_keeps_its_number():
    board = mirror_board(drawn("abcd"), MIRROR)
    for ids, number in ((["a", "b"], 7), (["c"], 7), (["c", "d"], 1), (["a"], 1)):
        board = finish(board, painting.paint_zone(board, ids, number, True))
        assert_symmetric(board)
    assert [board.regions[id_].zones for id_ in "abcd"] == [(1, 7), (7,), (1, 7), (1,)]


def test_a_hex_board_mirrors_its_pits_and_keeps_a_link_across():
    board = mapkit.new_hex_map(Map(), columns=7, rows=4)
    board = edits.draw_pit(edits.set_link(board, "A1", "G2"), board.regions["B2"].shape)
    x = board.regions["D1"].shape.centroid.x
    board = mirror_board(board, Symmetry(mirror=(x, 0, x, 100)), keep=(0, 0))
    assert {link.between for link in board.links} == {("A1", "G2"), ("A2", "G1")}
    assert (len(board.pits), findings(board)) == (2, [])


def test_a_corner_that_is_dragged_off_the_line_leaves_the_twins_two():
    board = arena()
    board = finish(board, vertices.move_vertex(board, (400, 300), (420, 320)))
    assert len(board.regions) == 14
    assert_symmetric(mapkit.derive_map(board).board)


def random_edit(board, chance):
    def point():
        return tuple((chance.uniform((-60, -60), (860, 460)) // 20 * 20).tolist())

    def area():
        x, y = point()
        return box(x, y, x + 20 * chance.integers(2, 9), y + 20 * chance.integers(2, 9))

    def region():
        return str(chance.choice(sorted(board.regions)))

    def neighbours():
        edges = [edge.between for edge in Graph(board).edges if not edge.link]
        return edges[chance.integers(len(edges))]

    def move_corner():
        x, y = shapely.get_coordinates(board.regions[region()].shape)[chance.integers(3)].tolist()
        return vertices.move_vertex(board, (x, y), (x + 20 * chance.integers(-1, 2), y + 20))

    edits_ = [
        lambda: shapes.cut_regions(board, [point(), point()]),
        lambda: shapes.draw_region(board, area().exterior.coords[:-1], "clip"),
        lambda: shapes.draw_region(board, area().exterior.coords[:-1], "carve"),
        lambda: shapes.cut_hole(board, area().exterior.coords[:-1]),
        lambda: pits.draw_pit(board, area().exterior.coords[:-1]),
        lambda: merging.merge_regions(board, neighbours())[0],
        lambda: regions.delete_regions(board, [region()]),
        lambda: painting.paint_elevation(board, [region()], int(chance.integers(3))),
        lambda: painting.paint_border(board, *neighbours(), "next"),
        lambda: edits.set_link(board, region(), region()),
        lambda: walls.draw_wall(board, [point(), point()]),
        lambda: walls.draw_cover(board, area(), 1),
        lambda: set_sight(board, region(), region(), bool(chance.integers(2)))[0],
        lambda: naming.name_region(board, region(), f"Place {chance.integers(99)}"),
        lambda: moving.move_regions(board, [region()], (20 * chance.integers(-3, 4), 40)),
        lambda: moving.move_regions(board, [region()], (0, 200), 90, copy=True),
        move_corner,
    ]
    return edits_[chance.integers(len(edits_))]()


@settings(max_examples=30)
@given(st.sampled_from([MIRROR, TURN]), st.integers(0, 10**6))
def test_after_any_edit_and_derive_twins_have_the_same_borders_elevations_and_sight(symmetry, seed):
    board, chance = arena(symmetry), np.random.default_rng(seed)
    for _ in range(4):
        try:
            board = finish(board, random_edit(board, chance))
        except MapkitError:
            continue
        board = mapkit.derive_map(board).board
        assert_symmetric(board)
        assert findings(board) == []
