"""Scenes whose right answers are worked by hand."""

import re

import numpy as np
import pytest
import trimesh
from shapely import LineString

import mapkit
from mapkit.game.graph import Graph
from mapkit.level3d.survey import survey_level
from mapkit.model import Level
from tests.greybox import (
    between,
    board_of,
    box,
    bridge_yard,
    partition,
    ramp,
    sheet,
    stairs,
    write,
    yard,
)

WEST, EAST = (3, 0, 4), (13, 0, 4)
SPAWNS = {"spawn_attack": WEST, "spawn_defend": EAST}


def crossings(board):
    return [edge.crossing for edge in Graph(board).edges]


def two_rooms(hole, **more):
    return yard(16, 8) | {"wall": partition(8, 8, hole, **more)} | SPAWNS


@pytest.mark.parametrize(
    ("hole", "crossing", "sees"),
    [
        pytest.param(None, "blocked", False, id="a wall"),
        pytest.param(((2, 6), (1.1, 2.2)), "blocked", True, id="a window at eye height"),
        pytest.param(((2, 6), (2.2, 3.2)), "blocked", False, id="a window over the head"),
        pytest.param(((2, 6), (0, 2.2)), "open", True, id="a wide door"),
        pytest.param(((2, 6), (0, 1.3)), "blocked", False, id="a tunnel too low to stand in"),
        pytest.param(((2, 6), (1.1, 3.5)), "climb", True, id="a tall window, which one vaults"),
    ],
)
def test_what_a_hole_in_a_wall_lets_through(workspace, hole, crossing, sees):
    board = board_of(workspace, two_rooms(hole), 2)
    assert crossings(board) == [crossing]
    assert between(board, WEST, EAST)["sees"] is sees


@pytest.mark.parametrize(("width", "crossing"), [(0.85, "open"), (0.3, "blocked")])
def test_a_walker_fits_through_a_door_but_not_a_slit(workspace, width, crossing):
    board = board_of(workspace, two_rooms(((3.33, 3.33 + width), (0, 2.1))), 2)
    assert crossings(board) == [crossing]


def test_a_crawler_passes_the_low_tunnel(workspace):
    board = board_of(workspace, two_rooms(((2, 6), (0, 1.3))), 2, headroom=1.1, step=0.3)
    assert crossings(board) == ["open"]


def test_regions_meet_in_the_doorway_though_the_rooms_differ_in_size(workspace):
    board = board_of(workspace, yard(18, 8) | {"wall": partition(7, 8, ((3, 5), (0, 2.2)))}, 2)
    west, door, beyond, east = mapkit.regions_at(board, [(x, 0, 4) for x in (1, 6.3, 7.7, 17)])
    assert west == door != beyond == east


@pytest.mark.parametrize(
    ("way_up", "walks"),
    [
        pytest.param(None, False, id="a ledge"),
        pytest.param(stairs((4, 8), 2.4, 8, (0, 3)), True, id="stairs"),
        pytest.param(stairs((4, 8), 2.4, 3, (0, 3)), False, id="steps of 0.8 m"),
        pytest.param(ramp((4, 8), 2.4, (0, 3)), True, id="a ramp of 31 degrees"),
        pytest.param(ramp((6.6, 8), 2.4, (0, 3)), False, id="a bank of 60 degrees"),
    ],
)
def test_the_ways_up_to_a_terrace(workspace, way_up, walks):
    parts = yard(16, 8) | {"terrace": box((8, 16), (0, 2.4), (0, 8))}
    board = board_of(workspace, parts | ({"way": way_up} if way_up else {}), 2)
    low, high = (2, 0, 6), (13, 2.4, 4)
    up, down = between(board, low, high), between(board, high, low)
    assert (bool(up["path"]), bool(up["climber_path"]), bool(down["path"])) == (walks, True, True)
    assert (up["modifier"], down["modifier"]) == (1, -1)
    assert not board.panels


Z_UP = trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0))
UNDER, OVER = (16, 0, 6), (16, 3, 6)


def test_a_bridge_is_a_storey_and_nobody_sees_through_its_deck(workspace):
    board = board_of(workspace, bridge_yard(), 10)
    assert [panel.storey for panel in board.panels.values()] == [1]
    road, deck = (board.regions[id_] for id_ in mapkit.regions_at(board, [UNDER, OVER]))
    assert (road.panel, deck.panel) == (None, "upper")
    assert between(board, OVER, UNDER)["exposure"] < 0.35
    assert between(board, OVER, (16, 0, 15))["sees"]
    assert between(board, (16, 0, 1), (16, 0, 15))["sees"], "along the road, under the bridge"
    by_the_stairs, by_dropping = between(board, UNDER, OVER), between(board, OVER, UNDER)
    assert len(by_dropping["path"]) < len(by_the_stairs["path"])
    assert mapkit.lint_maps(["m"]).findings == []


@pytest.mark.parametrize(
    ("name", "matrix", "options"),
    [
        ("z.glb", Z_UP, {"up": "z"}),
        ("cm.obj", np.diag([100, 100, 100, 1]), {"unit": "cm"}),
        ("both.ply", np.diag([100, 100, 100, 1]) @ Z_UP, {"unit": 0.01}),
        ("z.stl", Z_UP, {}),
    ],
)
def test_the_same_level_makes_the_same_board_in_any_axes_and_unit(workspace, name, matrix, options):
    usual = board_of(workspace, bridge_yard(), 10)
    ids = mapkit.regions_at(usual, [UNDER, OVER])
    (workspace / "maps/m.toml").unlink()
    other = board_of(workspace, bridge_yard(), 10, name, matrix, **options)
    assert mapkit.regions_at(other, trimesh.transform_points([UNDER, OVER], matrix)) == ids
    assert Graph(other).walks == Graph(usual).walks
    for id_, region in usual.regions.items():
        assert region.shape.hausdorff_distance(other.regions[id_].shape) < 1
        assert (region.elevation, region.zones) == (
            other.regions[id_].elevation,
            other.regions[id_].zones,
        )


def test_two_bridges_at_different_heights_share_a_storey(workspace):
    parts = yard(30, 12, 12) | {
        "low": box((4, 9), (2.8, 3), (0, 12)),
        "high": box((20, 25), (6.8, 7), (0, 12)),
    }
    assert len(board_of(workspace, parts, 8).panels) == 1


def test_three_floors_over_each_other_are_three_storeys_in_order(workspace):
    parts = yard(20, 10, 14) | {
        "one": box((0, 12), (2.8, 3), (0, 10)),
        "two": box((0, 7), (5.8, 6), (0, 10)),
    }
    board = board_of(workspace, parts, 7)
    ids = mapkit.regions_at(board, [(3, y, 5) for y in (0, 2.3, 2.5, 3.1, 50)])
    assert [board.storey(board.regions[id_].panel) for id_ in ids] == [0, 0, 1, 1, 2]
    assert mapkit.regions_at(board, [(3, -1, 5), (40, 0, 5), (1e9, 0, 0)]) == [None] * 3


def sky_box():
    sky = box((-300, 300), (-40, 200), (-300, 300))
    sky.invert()
    return sky


@pytest.mark.parametrize(
    ("scenery", "place"),
    [
        pytest.param(yard(16, 8, 4, thick=3), (-1.5, 4, 4), id="the tops of thick outer walls"),
        pytest.param({"lid": box((-1, 17), (7, 7.4), (-1, 9))}, (4, 7.4, 4), id="a roof"),
        pytest.param({"lid": box((-1, 7), (7, 7.4), (-1, 9))}, (4, 7.4, 4), id="half a roof"),
        pytest.param({"world": sky_box()}, (30, -40, 4), id="a sky box"),
        pytest.param(
            {"land": box((-60, 60), (-1, -0.5), (-60, 60))}, (30, 0, 4), id="the land outside"
        ),
        pytest.param({"stray": box((9000, 9002), (0, 1), (0, 2))}, (9001, 1, 1), id="a stray"),
    ],
)
def test_scenery_is_left_out(workspace, scenery, place):
    parts = yard(16, 8) | {"wall": partition(8, 8, ((3, 5), (0, 2.2)))} | scenery
    board = board_of(workspace, parts, 2)
    west, east, outside = mapkit.regions_at(board, [WEST, EAST, place])
    assert ({west, east}, outside, board.panels) == ({*board.regions}, None, {})
    assert board.size[0] / board.size[1] == pytest.approx(18 / 10, rel=0.05)


def test_an_empty_yard_wins_over_the_land_round_it(workspace):
    board = board_of(workspace, yard(16, 8, 3) | {"land": box((-20, 40), (-1, -0.5), (-20, 30))}, 2)
    assert [bool(id_) for id_ in mapkit.regions_at(board, [WEST, (30, 0, 4)])] == [True, False]


@pytest.mark.parametrize("walls", [{}, yard(16, 8, thick=0.1)], ids=["open", "thin walls"])
def test_a_high_terrace_at_the_levels_edge_is_in_play(workspace, walls):
    parts = {"floor": box((0, 16), (-0.5, 0), (0, 8)), "terrace": box((8, 16), (0, 3), (0, 8))}
    assert crossings(board_of(workspace, walls | parts, 2)) == ["climb"]


def test_a_bare_balcony_far_under_a_small_ledge_is_not_taken_for_a_sky_boxs_floor(workspace):
    parts = yard(60, 40, 30) | {
        "balcony": box((0, 14), (0, 5), (0, 14)),
        "ledge": box((0, 8), (24, 25), (0, 8)),
    }
    ids = mapkit.regions_at(board_of(workspace, parts, 6), [(11, 5, 11), (40, 0, 20)])
    assert None not in ids and ids[0] != ids[1]


def test_platforms_that_float_in_one_sky_box_are_all_in_play_and_its_floor_is_not(workspace):
    sky = box((-30, 60), (-30, 20), (-30, 40))
    sky.invert()
    parts = {
        "world": sky,
        "home": box((0, 12), (-1, 0), (0, 8)),
        "far": box((22, 32), (3, 4), (0, 8)),
    }
    parts |= {f"screen {z}": box((1, 11), (0, 3), (z, z + 0.3)) for z in (2, 5.5)}
    imported = mapkit.import_level("m", write(workspace / "a.glb", parts))
    assert (
        "kept 1 platform afloat in the same sky; link them where jump pads lead" in imported.notes
    )
    board = mapkit.trace_map("m", source="level", count=2).board
    ids = mapkit.regions_at(board, [WEST, (25, 4, 4), (17, 0, 4)])
    assert [bool(id_) for id_ in ids] == [True, True, False]


def test_endless_ground_is_cut_off_round_what_is_built_on_it(workspace):
    parts = {"ground": box((-900, 900), (-1, 0), (-900, 900)), "hut": box((0, 9), (0, 3), (0, 9))}
    parts["crate"] = box((20, 21), (0, 1), (20, 21))
    notes = mapkit.import_level("m", write(workspace / "a.glb", parts)).notes
    assert "the floor in play is 36 × 36 m" in notes[0]
    assert any("was cut off" in note for note in notes)


def test_terrain_is_kept_to_its_edge_however_little_is_built_on_it(workspace, monkeypatch):
    monkeypatch.setattr("mapkit.level3d.survey.MOST_CELLS", 300_000)
    monkeypatch.setattr("mapkit.level3d.survey._FIRST_LOOK", 100_000)
    ground = sheet((-300, 300), 0, (-300, 300)).subdivide().subdivide().subdivide().subdivide()
    x, _, z = ground.vertices.T
    ground.vertices[:, 1] = 5 * np.sin(x / 60) * np.sin(z / 60)
    file = write(workspace / "a.glb", {"ground": ground, "hut": box((0, 9), (-1, 3), (0, 9))})
    survey = survey_level(Level(file, "y", 1))
    assert survey.reach.area == pytest.approx(600**2, rel=0.02)
    assert not survey.is_cut_short


def test_a_room_behind_a_door_is_named_and_comes_in_when_the_door_is_left_out(workspace):
    parts = yard(16, 8) | {
        "wall": partition(10, 8, ((3, 5), (0, 2.2))),
        "Door.001": box((9.9, 10.1), (0, 2.2), (3, 5)),
    }
    board = board_of(workspace, parts, 2)
    assert mapkit.regions_at(board, [EAST]) == [None]
    notes = " ".join(mapkit.import_level("m").notes)
    area = re.search(r"sealed off: (\d+) m² of floor at 13", notes)[1]
    assert int(area) == pytest.approx(5.8 * 8, rel=0.1)
    mapkit.import_level("m", without="door")
    mapkit.trace_map("m", source="level", count=2, replace=True)
    assert between(mapkit.derive_map("m").board, WEST, EAST)["reaches"]


def test_a_face_that_points_down_is_still_floor(workspace):
    floors = {"floor": sheet((0, 8), 0, (0, 8)), "flipped": sheet((8, 16), 0, (8, 0))}
    board = board_of(workspace, yard(16, 8) | floors, 2)
    assert between(board, WEST, EAST)["reaches"]


def test_named_nodes_become_marks(workspace):
    marks = {"Spawn_Attack.001": WEST, "spawn_defend": box((20, 21), (0, 2), (3, 4))}
    marks |= {"objective": (12, 1, 4), "spawn_lost": (90, 0, 0), "respawn_sign": (3, 0, 3)}
    board = board_of(workspace, yard(24, 8) | marks, 3)
    west, middle, east = mapkit.regions_at(board, [WEST, (12, 0, 4), (20.5, 0, 3.5)])
    assert (board.spawns, board.objectives) == ({"attack": [west], "defend": [east]}, [middle])
    assert "spawn_lost" in mapkit.trace_map(board, source="level", count=3, replace=True).notes[-2]


def test_a_wall_that_the_designer_draws_counts_with_the_levels_own(workspace):
    board = board_of(workspace, yard(16, 8), 2)
    middle, (_, depth) = board.size[0] / 2, board.size
    line = LineString([(middle, 0), (middle, depth)])
    for top, crossing, sees in (
        (None, "blocked", False),
        (1.2, "climb", True),
        (0.3, "open", True),
    ):
        walled = mapkit.Map(**vars(board) | {"walls": {"w": mapkit.Wall("w", line, top)}})
        walled = mapkit.derive_map(walled).board
        assert (crossings(walled), between(walled, WEST, EAST)["sees"]) == ([crossing], sees)
