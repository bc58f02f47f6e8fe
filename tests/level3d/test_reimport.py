"""A later export that differs from the first in more than its geometry."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image
from shapely import LineString

import mapkit
from tests.greybox import board_of, box, partition, write, yard

Z_UP = trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0))
TERRACE = yard(30, 16, 4) | {"terrace": box((15, 30), (0, 1.5), (0, 16))}
PLACES = np.array([(3, 0, 4), (25, 1.5, 4)])


@pytest.mark.parametrize(
    ("matrix", "words"), [(Z_UP, "on its side"), (np.diag([100, 100, 100, 1]), "if one unit")]
)
def test_a_new_export_that_is_absurd_with_the_maps_settings_is_asked_about(
    workspace, matrix, words
):
    first = mapkit.import_level("m", write(workspace / "a.glb", yard(30, 16, 4))).board
    with pytest.raises(mapkit.MapkitError, match=words):
        mapkit.import_level("m", write(workspace / "a.glb", yard(30, 16, 4), matrix))
    assert mapkit.load("m") == first


def test_an_answer_that_was_believed_once_is_not_asked_for_again(workspace):
    mapkit.import_level("m", write(workspace / "a.glb", yard(10, 6, 30)), up="y")
    again = mapkit.import_level("m", write(workspace / "a.glb", yard(11, 6, 30)))
    assert "the floor in play is 11 × " in again.notes[0]


def test_an_export_over_the_maps_own_file_in_another_unit_keeps_the_regions(workspace):
    old = board_of(workspace, TERRACE, 2)
    ids = mapkit.regions_at(old, PLACES)
    write(old.level.file, TERRACE, np.diag([1 / 0.3048] * 3 + [1]))
    new = mapkit.import_level("m", unit="ft").board
    assert (new.size, mapkit.regions_at(new, PLACES / 0.3048)) == (old.size, ids)


def test_a_corrected_unit_keeps_the_regions(workspace):
    old = board_of(workspace, TERRACE, 2)
    ids = mapkit.regions_at(old, PLACES)
    new = mapkit.import_level("m", unit=1.5).board
    assert (new.size, mapkit.regions_at(new, PLACES)) == (old.size, ids)


def test_a_corrected_up_starts_the_picture_afresh_and_says_so(workspace):
    board_of(workspace, TERRACE, 2, matrix=Z_UP, up="y")
    mended = mapkit.import_level("m", up="z")
    fresh = mapkit.import_level("fresh", "level.glb", up="z")
    assert (mended.size, mended.board.level.levels) == (fresh.size, ())
    assert "traced on another view" in mended.notes[-1]


def test_a_new_trace_of_a_raised_level_still_finds_its_terrace(workspace):
    board_of(workspace, TERRACE, 2)
    raised = trimesh.transformations.translation_matrix((0, 10, 0))
    mapkit.import_level("m", write(workspace / "level.glb", TERRACE, raised))
    board = mapkit.trace_map("m", source="level", count=2, replace=True).board
    ids = mapkit.regions_at(board, PLACES + np.array([0, 10, 0]))
    assert [board.regions[id_].elevation for id_ in ids] == [0, 1]


def test_a_wall_drawn_before_any_region_stays_put_and_a_replaced_picture_is_named(workspace):
    old = mapkit.import_level("m", write(workspace / "a.glb", yard(16, 8))).board
    Image.new("RGB", (900, 500)).save(art := workspace / "source_images/painted.png")
    wall = mapkit.Wall("w", LineString([(450, 100), (450, 300)]))
    mapkit.save(replace(old, walls={"w": wall}, picture=art), "m")
    new = mapkit.import_level("m", write(workspace / "a.glb", yard(12, 8)))
    assert (new.board.level.anchors, new.board.walls) == (old.level.anchors, {"w": wall})
    assert "replace painted.png" in new.notes[-1]
    assert "replace" not in mapkit.import_level("m", write(workspace / "a.glb", TERRACE)).notes[-1]


def written_by_hand(workspace, *, traced):
    """A map whose `[level]` has only its file, with two regions: traced, or drawn."""
    Image.new("RGB", (900, 510)).save(workspace / "mine.png")
    level = mapkit.Level(write(workspace / "a.glb", TERRACE))
    board = mapkit.Map(level=level, picture=workspace / "mine.png")
    if traced:
        return mapkit.trace_map(board, source="level", count=2).board
    halves = {"low": (40, 40, 450, 470), "high": (450, 40, 860, 470)}
    return replace(board, regions={k: mapkit.Region(k, shapely.box(*b)) for k, b in halves.items()})


@pytest.mark.parametrize("traced", [True, False])
@pytest.mark.parametrize("change", ["turn", "export"])
def test_regions_stay_on_a_level_that_was_given_no_anchors(workspace, traced, change):
    mapkit.save(written_by_hand(workspace, traced=traced), "maps/m.toml")
    ids = mapkit.regions_at("m", PLACES)
    assert None not in ids and ids[0] != ids[1]
    if change == "turn":
        mapkit.import_picture("m", rotate=180)
    else:
        wider = {
            name: part.apply_translation((-20, 0, 0)) for name, part in yard(50, 16, 4).items()
        }
        mapkit.import_level("m", write(workspace / "b.glb", TERRACE | wider))
    assert mapkit.regions_at("m", [*PLACES, (-15, 0, 4)]) == [*ids, None]


def test_derive_tells_the_levels_that_it_picks_for_drawn_regions(workspace, run):
    mapkit.save(written_by_hand(workspace, traced=False), "maps/m.toml")
    told = run("derive", "m").stdout
    ((_, low, high),) = mapkit.load("m").level.levels
    assert 0 < low < 1.5 and f"level.levels: {low:g} and {high:g} on storey 0" in told


def test_the_same_file_has_the_same_floor_in_play_each_time_it_is_read(workspace):
    # A walled hall, with a roof that is no place to play, opens onto a deck that has no walls.
    parts = yard(24, 12) | {"roof": box((-1, 8), (7, 7.4), (-1, 13))}
    parts["east"] = partition(24, 12, ((4, 8), (1, 3.5)))
    parts["deck"] = box((24.2, 40), (-1, 0), (0, 12))
    first = mapkit.import_level("m", write(workspace / "a.glb", parts))
    assert mapkit.import_level("m").notes[1] == first.notes[1]
    board = mapkit.trace_map("m", source="level", count=3).board
    found = mapkit.regions_at(board, [(12, 0, 6), (32, 0, 6)])
    assert all(found) and not board.panels
