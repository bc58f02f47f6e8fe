"""Exporting a level again, and the other jobs on a map that has one."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import mapkit
from tests.boards import ROOT
from tests.greybox import board_of, box, bridge_yard, partition, write, yard

WEST, EAST, UNDER, OVER = (3, 0, 4), (13, 0, 4), (16, 0, 6), (16, 3, 6)


def rules(source="m"):
    return {finding.rule for finding in mapkit.lint_maps([source]).findings}


def test_a_door_that_is_bricked_up_is_drift_and_then_a_difference_in_play(run, workspace):
    board = board_of(workspace, yard(16, 8) | {"wall": partition(8, 8, ((2, 6), (0, 2.2)))}, 2)
    west, east = mapkit.regions_at(board, [WEST, EAST])
    mine = replace(board.regions[west], name="Kitchen", elevation=2, locked=("elevation",))
    old = replace(board, regions=board.regions | {west: mine})
    mapkit.save(old, "m")
    assert rules() == set()
    run(
        "import",
        "level",
        "m",
        write(workspace / "level.glb", yard(16, 8) | {"wall": partition(8, 8)}),
    )
    assert mapkit.load("m").regions == old.regions
    assert rules() == {"border-drift", "false-sight"}
    new = mapkit.derive_map("m").board
    assert (new.regions[west].name, new.regions[west].elevation) == ("Kitchen", 2)
    assert new.borders[0].crossing == "blocked"
    assert east not in mapkit.query_map(new, west)["sees"]
    mapkit.save(old, "old")
    assert f"Nobody can now cross between Kitchen and {east}" in run("diff", "old", "m").output
    run("undo", "m"), run("undo", "m")
    assert (mapkit.load("m"), rules()) == (old, set())


def test_a_level_that_grows_and_changes_its_unit_keeps_its_regions_on_their_floors(workspace):
    old = board_of(workspace, bridge_yard(), 10)
    places = np.array([UNDER, OVER, (25, 3, 5), (3, 0, 12)])
    ids = mapkit.regions_at(old, places)
    wing = {"wing": box((-25, 0), (-0.5, 0), (0, 16))}
    wing["gallery"] = box((-24, -2), (3.8, 4), (2, 14))
    parts = {name: part for name, part in bridge_yard().items() if name != "west"} | wing
    file = write(workspace / "level.glb", parts, np.diag([100, 100, 100, 1]))
    imported = mapkit.import_level("m", file, unit="cm")
    assert mapkit.regions_at("m", 100 * places) == ids
    assert imported.size[0] > 1.7 * old.size[0]
    assert "of the floor is in no region" in imported.notes[-1]
    assert not mapkit.derive_map("m").changes.links
    assert rules() <= {"false-sight", "missed-sight"}


def test_importing_the_same_file_again_changes_nothing(workspace):
    board = board_of(workspace, bridge_yard(), 10)
    files = set(workspace.glob("[ls]*/*"))
    assert mapkit.import_level("m", "level.glb").board == board
    assert set(workspace.glob("[ls]*/*")) == files


def test_a_level_that_is_exported_over_the_maps_own_file_is_seen_at_once(workspace):
    board = board_of(workspace, yard(16, 8), 2)
    write(board.level.file, yard(16, 8) | {"terrace": box((8, 16), (0, 1.5), (0, 8))})
    assert {"elevation-drift", "border-drift"} <= rules()


def test_the_level_follows_a_crop_and_a_turn(workspace):
    board = board_of(workspace, bridge_yard(), 10)
    ids = mapkit.regions_at(board, [UNDER, OVER, WEST])
    turned = mapkit.import_picture("m", crop=(10, 10, 890, board.size[1] - 10), rotate=90).board
    assert turned.size[1] == 880
    assert mapkit.regions_at(turned, [UNDER, OVER, WEST]) == ids
    assert rules() == set()
    again = mapkit.import_level("m").board
    assert (again.size, again.regions) == (turned.size, turned.regions)
    assert Image.open(again.panels["upper"].picture).size == turned.size


def test_query_takes_a_point(run, workspace):
    board = board_of(workspace, bridge_yard(), 10)
    answer = json.loads(run("query", "m", "--at", "16,3.2,6", "--format", "json").stdout)
    assert board.regions[answer["region"]].panel == "upper"
    assert (
        "no region has floor under -9, 0, 0" in run("query", "m", "--at", "-9,0,0", status=2).output
    )
    assert "not both" in run("query", "m", "r01", "--at", "1,1,1", status=2).output
    for points in ([(1, 2)], (1, 2, 3), [(1, 2, float("nan"))], "here"):
        with pytest.raises(mapkit.MapkitError, match="three numbers"):
            mapkit.regions_at(board, points)
    assert mapkit.regions_at(board, []) == []


@pytest.mark.parametrize("lost", ["file", "storeys"])
def test_play_needs_no_level_but_lint_misses_it(run, workspace, lost):
    board = board_of(workspace, yard(16, 8), 2)
    getattr(board.level, lost).unlink()
    assert mapkit.query_map("m", "r1", to="r2")["to"]["sees"]
    run("render", "m", "-o", "m.svg")
    assert rules() == {"missing-file"}
    run("derive", "m", status=2)


def test_an_export_comes_back_with_its_level(workspace):
    board = board_of(workspace, bridge_yard(), 10)
    back = mapkit.import_regions("back", mapkit.export_map("m")).board
    assert (back.level, back.links) == (board.level, board.links)


def test_a_level_table_that_is_written_by_hand_is_enough(workspace):
    write(workspace / "a.glb", yard(16, 8))
    (workspace / "maps/m.toml").write_text('format = 1\n[level]\nfile = "../a.glb"\n')
    mapkit.trace_map("m", source="level", count=2)
    assert len(set(mapkit.regions_at("m", [WEST, EAST])) - {None}) == 2


def test_every_key_of_the_level_table_is_read_and_written(workspace):
    sample = shutil.copy(ROOT / "tests/frozen/level_format_1.toml", "maps/m.toml")
    anchors = (0, 0, -500, 2500), (1000, 0, 4500, 2500), (0, 500, -500, 0)
    level = mapkit.Level(
        *(workspace / "levels/arena.glb", "z", 0.01, 2, 0.45, 40, ("door", "trigger_*"), anchors),
        *(workspace / "levels/arena_storeys.csv", ((0, 1.5, 4), (1, 6, 8.5))),
    )
    assert mapkit.load(sample).level == level
    mapkit.save(mapkit.Map(level=level), "new")
    assert mapkit.load("new").level == level
    sample = shutil.copy(ROOT / "tests/frozen/see_through_format_1.toml", "maps/m.toml")
    assert mapkit.load(sample).level.see_through == ("fence", "*grate*")


def test_a_full_size_picture_shows_the_floor_under_the_roof_and_marks_the_walls(workspace):
    parts = yard(32, 8) | {
        "wall": partition(16, 8, ((3, 5), (0, 2.2))),
        "roof": box((0, 32), (7, 8), (0, 8)),
    }
    parts["floor"].visual.vertex_colors = (90, 220, 90)
    parts["roof"].visual.vertex_colors = (220, 30, 30)
    board = mapkit.import_level("m", write(workspace / "a.glb", parts)).board
    picture, (_, _, left, top), (width, _, right, _) = (
        Image.open(board.picture),
        *board.level.anchors[:2],
    )
    assert picture.width / 800 * 25.4 >= 100, "dots to the inch on a board of 800 mm"

    def colour(x, z):
        return picture.getpixel(
            ((x - left) * width / (right - left), (z - top) * width / (right - left))
        )

    for floor in (colour(8, 4), colour(16, 4)):
        assert floor[1] > 1.3 * floor[0]
    assert max(colour(16, 1.5)) < 80
    assert min(colour(-1.2, 4)) > 240


def test_checking_an_unchanged_level_of_two_storeys_does_not_wait_for_scipy(workspace):
    assert board_of(workspace, bridge_yard(), 8).panels
    script = "import mapkit, sys; mapkit.lint_maps(['m']); print('scipy' in sys.modules)"
    told = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert told.stdout == "False\n", told.stderr
