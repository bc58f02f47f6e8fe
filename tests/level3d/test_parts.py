"""What each part of a level stops: walkers, sight, both or neither."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image

import mapkit
from mapkit.game.graph import Graph
from tests.greybox import between, board_of, box, painted, partition, sheet, write, yard

WEST, EAST = (3, 0, 4), (13, 0, 4)
ARCH = partition(8, 8, ((2, 6), (0, 3)))


def pane():
    return box((7.9, 8.1), (0, 3), (2, 6))


def passes(workspace, parts, name="level.glb", **options):
    """Whether one walks through the arch, and whether one sees through it."""
    spawns = {
        name: box((x, x + 0.5), (0, 0.5), (1, 1.5)) for name, x in (("spawn_a", 1), ("spawn_b", 14))
    }
    board = board_of(workspace, yard(16, 8) | {"Arch": ARCH} | spawns | parts, 2, name, **options)
    answer = between(board, WEST, EAST)
    return bool(answer["path"]), answer["sees"]


@pytest.mark.parametrize(
    ("name", "walks", "sees"),
    [
        ("Shutter", False, False),
        ("Glass_Factory_Gate", False, False),
        ("Trigger_Room_Wall", False, False),
        ("Eclipse", False, False),
        ("UCX_Arch_00", False, True),
        ("Arch-convcolonly", False, True),
        ("PlayerClip.002", False, True),
        ("Window_Glass", False, True),
        ("Foliage_01", True, False),
        ("Arch_LOD1", True, True),
        ("KillTrigger", True, True),
        ("Arch-occonly", True, True),
        ("NavMesh", True, True),
    ],
)
def test_a_part_in_an_arch_stops_what_its_name_says(workspace, name, walks, sees):
    assert passes(workspace, {name: pane()}) == (walks, sees)


def test_the_only_level_of_detail_that_a_part_has_is_solid(workspace):
    parts = {"Gate_LOD2": pane(), "Gate_LOD0.001": box((0, 0.3), (0, 3), (6, 8))}
    assert passes(workspace, parts) == (False, False)


def test_a_level_that_is_all_collision_mesh_stops_sight(workspace):
    parts = {f"UCX_{name}": part for name, part in yard(16, 8).items()}
    parts |= {"UCX_wall": partition(8, 8), "spawn_a": WEST, "spawn_b": EAST}
    assert not between(board_of(workspace, parts, 2), WEST, EAST)["sees"]


def holes(share):
    """A texture of which this share is clear."""
    alpha = (np.random.default_rng(0).random((64, 64)) > share) * 255
    return Image.fromarray(np.dstack([np.full((64, 64, 3), 90), alpha]).astype(np.uint8))


@pytest.mark.parametrize(
    ("material", "sees"),
    [
        ({"alphaMode": "BLEND", "baseColorFactor": [255, 255, 255, 0]}, True),
        ({"alphaMode": "BLEND", "baseColorFactor": [255, 255, 255, 240]}, False),
        ({"baseColorFactor": [255, 255, 255, 0]}, False),
        ({"alphaMode": "MASK", "alphaCutoff": 0.9, "baseColorFactor": [9, 9, 9, 200]}, True),
        ({"alphaMode": "MASK", "alphaCutoff": 0.1, "baseColorFactor": [9, 9, 9, 50]}, False),
        ({"alphaMode": "MASK", "baseColorTexture": holes(0.85)}, True),
        ({"alphaMode": "MASK", "baseColorTexture": holes(0.1)}, False),
        ({"baseColorTexture": holes(0.85)}, False),
    ],
)
def test_alpha_counts_as_the_materials_mode_says(workspace, material, sees):
    assert passes(workspace, {"Thing": painted(pane(), **material)}) == (False, sees)


def test_a_fence_is_seen_through_once_it_is_named_and_that_is_remembered(workspace):
    assert passes(workspace, {"Fences.001": pane()}, see_through="fence") == (False, True)
    assert mapkit.import_level("m").board.level.see_through == ("fence",)
    mapkit.import_level("m", see_through="")
    assert not between(mapkit.derive_map("m").board, WEST, EAST)["sees"]


def test_without_matches_whole_words_and_derive_says_what_a_star_would_add(workspace, run):
    parts = yard(16, 8) | {"Outdoor_Ground": box((8, 16), (-0.5, 0), (0, 8))}
    parts |= {"floor": box((0, 8), (-0.5, 0), (0, 8)), "Arch": ARCH, "FrontDoor_1": pane()}
    board = board_of(workspace, parts, 2, without="door")
    assert between(board, WEST, EAST)["path"]
    assert 'leave out Outdoor_Ground; "*door*" would' in " ".join(mapkit.derive_map("m").remarks)
    assert mapkit.regions_at(mapkit.import_level("m", without="*door*").board, [EAST]) == [None]
    assert 'write "*oor*"' in run("import", "level", "m", "--see-through", "oor", status=2).stderr


@pytest.mark.parametrize(
    ("name", "two_sided", "windings"),
    [
        ("a.glb", True, [1]),
        ("a.glb", True, [-1]),
        ("a.glb", True, [1, -1]),
        ("a.glb", False, [1]),
        ("a.obj", False, [1]),
    ],
)
def test_a_deck_with_no_thickness_is_a_storey_over_the_ground(workspace, name, two_sided, windings):
    parts = yard(20, 14, 8) | {"floor": sheet((0, 20), 0, (0, 14))}
    parts |= {f"deck{way}": sheet((0, 19), 4, (0, 14)[::way]) for way in windings}
    parts["block"] = box((3, 9), (0, 3), (3, 9))
    parts = {key: painted(part, doubleSided=two_sided) for key, part in parts.items()}
    board = board_of(workspace, parts, 4, name)
    ground, deck, inside = mapkit.regions_at(board, [(15, 0, 7), (15, 4, 7), (6, 0, 6)])
    assert [board.storey(board.regions[id_].panel) for id_ in (ground, deck)] == [0, 1]
    assert inside is None
    assert "sealed" not in " ".join(mapkit.import_level("m").notes)


@pytest.mark.parametrize("name", ["Spawn_House", "Objective_Building", "Objective_Church"])
def test_a_building_named_after_a_marker_is_solid_and_marks_nothing(workspace, name):
    board = board_of(workspace, yard(24, 8) | {name: box((9, 15), (0, 7), (0, 7))}, 4)
    assert mapkit.regions_at(board, [(12, 0, 3)]) == [None]
    assert not between(board, (2, 0, 2), (22, 0, 2))["sees"]
    assert (board.spawns, board.objectives) == ({}, [])


@pytest.mark.parametrize("thick", [False, True])
def test_with_no_walls_in_the_file_the_floors_edge_is_the_wall(workspace, thick):
    arms = {"west": ((0, 6), (0, 40)), "north": ((6, 8), (0, 6)), "east": ((8, 14), (0, 40))}
    parts = {n: box(x, (-0.3, 0), z) if thick else sheet(x, 0, z) for n, (x, z) in arms.items()}
    board, west, east = board_of(workspace, parts, 9, "a.obj"), (3, 0, 37), (11, 0, 37)
    across = between(board, west, east)
    assert (across["sees"], between(board, west, (3, 0, 3))["sees"]) == (False, True)
    assert len(across["climber_path"]) > 4, "nobody jumps through a wall"
    opened = mapkit.derive_map(replace(board, sight=replace(board.sight, outside="open"))).board
    assert between(opened, west, east)["sees"]
    assert Graph(opened).climbs != Graph(board).climbs


def test_blenders_own_file_is_answered_with_the_boxes_to_tick(workspace):
    (workspace / "a.blend").write_bytes(b"BLENDER")
    with pytest.raises(mapkit.MapkitError) as refusal:
        mapkit.import_level("m", workspace / "a.blend")
    assert "Apply Modifiers and Visible Objects" in refusal.value.hint


def test_an_export_on_its_side_is_asked_about_when_saved_over_the_maps_own(workspace):
    board = board_of(workspace, yard(20, 20, 3), 2, "a.obj")
    turn = trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0))
    write(board.level.file, yard(20, 20, 3), turn)
    for job in (mapkit.import_level, mapkit.derive_map):
        with pytest.raises(mapkit.MapkitError, match="on its side"):
            job("m")
    assert mapkit.load("m") == board
    assert mapkit.import_level("m", up="z").board.regions == board.regions
