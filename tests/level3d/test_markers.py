"""What a level's names mean, and what the import says of the parts that it leaves or keeps."""

import numpy as np
import pytest

import mapkit
from mapkit.files.level3d.mesh import Mesh, Part
from mapkit.level3d.markers import find_markers
from tests.greybox import between, board_of, box, partition, stairs, write, yard

WEST, EAST = (3, 0, 4), (13, 0, 4)


def teams_of(*parts):
    markers, _ = find_markers(Mesh([Part((n,), m.triangles) for n, m in parts]), np.eye(3), 1.8)
    return [marker.team for marker in markers]


@pytest.mark.parametrize(
    ("name", "teams"),
    [
        ("SpawnAttack2", ["attack"]),
        ("spawn attack (1)", ["attack"]),
        ("SPAWN_RED_B.001", ["red"]),
        ("ObjectiveA", [None]),
        ("Spawn_Wall.001", []),
        ("Spawn_Floor", []),
        ("Objective_Cover_2", []),
        ("spawner", []),
        ("Objectives", []),
    ],
)
def test_names_as_blender_godot_and_unity_write_them(name, teams):
    assert teams_of((name, box((0, 1), (0, 1), (0, 1)))) == teams


def test_two_meshes_of_one_name_are_two_markers():
    cubes = [("spawn_attack", box((x, x + 1), (0, 1), (0, 1))) for x in (0, 20)]
    assert teams_of(*cubes) == ["attack", "attack"]


def test_a_trigger_box_marks_its_floor_and_walls_nothing_in(workspace):
    board = board_of(workspace, yard(16, 8) | {"spawn_attack": box((1, 7), (0, 3), (1, 7))}, 2)
    answer = between(board, WEST, EAST)
    assert (answer["reaches"], answer["exposure"]) == (True, 1)
    assert board.spawns == {"attack": mapkit.regions_at(board, [WEST])}
    assert "taken as markers, and not as solid: spawn_attack" in mapkit.import_level("m").notes


def test_a_marker_in_a_locked_room_adds_it_to_the_play(workspace):
    parts = yard(30, 8) | {"wall": partition(6, 8), "spawn_attack": WEST}
    assert all(mapkit.regions_at(board_of(workspace, parts, 4), [WEST, EAST]))


def far_yard(width, depth, by=(60, 0, 0)):
    return {f"far {n}": part.apply_translation(by) for n, part in yard(width, depth).items()}


@pytest.mark.parametrize(("by", "kept"), [((60, 0, 0), True), ((0, 30, 0), False)])
def test_a_second_base_is_kept_and_named_unless_it_lies_over_the_first(workspace, by, kept):
    file = write(workspace / "a.glb", yard(16, 8) | far_yard(14, 8, by))
    notes = " ".join(mapkit.import_level("m", file, up="y").notes)
    board = mapkit.trace_map("m", source="level", count=2).board
    assert ("kept 1 other part as built up as the main one, at 6" in notes) is kept
    assert bool(mapkit.regions_at(board, [(66, 0, 4)])[0]) is kept
    assert not board.panels


def test_a_door_is_said_to_be_solid_until_it_is_left_out(workspace):
    parts = yard(16, 8) | {"FrontDoor.001": box((1, 2), (0, 1), (1, 2))}
    parts["Outdoor_Waterloo"] = box((5, 6), (0, 1), (1, 2))
    notes = mapkit.import_level("m", write(workspace / "a.glb", parts)).notes
    assert notes[-1].startswith('parts named "door" are solid')
    assert "are solid" not in " ".join(mapkit.import_level("m", without="door").notes)


@pytest.mark.parametrize(("step", "told"), [(0.6, True), (0.9, False)])
def test_a_storey_whose_stairs_are_too_steep_to_walk_is_named(workspace, step, told):
    parts = yard(24, 8) | {"deck": box((8, 24), (2.9, 3), (0, 8))}
    parts["stairs"] = stairs((3, 8), 3, 4, (0, 3))
    notes = mapkit.import_level("m", write(workspace / "a.glb", parts), step=step).notes
    assert ("nobody can walk from storey 1" in " ".join(notes)) is told


def test_a_point_on_a_crate_is_in_the_region_round_it(workspace):
    board = board_of(workspace, yard(16, 8) | {"crate": box((3, 4), (0, 1), (3, 4))}, 2)
    floor, crate = mapkit.regions_at(board, [(2, 0, 2), (3.5, 1, 3.5)])
    assert floor
    assert crate == floor
