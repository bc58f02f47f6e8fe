import json
from dataclasses import replace

import numpy as np
import pytest
from shapely import box

from mapkit.derive.evidence import Evidence
from mapkit.edits.borders import change_border
from mapkit.edits.regions import change_region
from mapkit.model import Crossing, Pit, pair
from tests.boards import classed, drawn, real_data, shaped
from tests.dust import dust
from tests.terrains import derived, on_heights, sighted, walled

FLAT = np.zeros((100, 200))
LEDGE = np.tile(np.repeat([0.0, 15.0], 100), (100, 1))


def crossing(board, heights, folder, **keys):
    return Evidence(on_heights(board, heights, folder, **keys)).crossings.get(("a", "b"))


def test_a_ledge_is_blue_and_flat_ground_is_black(tmp_path):
    assert crossing(drawn("ab"), LEDGE, tmp_path) == "climb"
    assert crossing(drawn("ab"), FLAT, tmp_path) == "open"


def test_a_ramp_between_two_levels_is_black(tmp_path):
    heights = LEDGE.copy()
    heights[40:50, 70:100] = np.linspace(0, 15, 30)
    assert crossing(drawn("ab"), heights, tmp_path) == "open"


@pytest.mark.parametrize(("rise", "expected"), [(2, "open"), (2.01, "climb")])
def test_by_default_anyone_can_step_up_a_fifth_of_a_level(tmp_path, rise, expected):
    assert crossing(drawn("ab"), LEDGE / 15 * rise, tmp_path) == expected


@pytest.mark.parametrize("border", [95, 105])
def test_an_outline_traced_beside_the_ledge_is_still_blue(tmp_path, border):
    board = shaped(a=(0, 0, border, 100), b=(border, 0, 200, 100))
    assert crossing(board, LEDGE, tmp_path) == "climb"


def test_a_gap_within_tolerance_and_a_crack_can_be_walked(tmp_path):
    heights = FLAT.copy()
    heights[:, 99:101] = np.nan
    assert crossing(shaped(a=(0, 0, 99, 100), b=(101, 0, 200, 100)), heights, tmp_path) == "open"


@pytest.mark.parametrize(
    ("walls", "top", "expected"),
    [
        ([(100, 0, 100, 100)], None, "blocked"),
        ([(104, 1, 103, 99)], None, "blocked"),
        ([(100, 0, 100, 50), (100, 51, 100, 100)], None, "blocked"),
        ([box(96, 0, 104, 100)], None, "blocked"),
        ([(100, 0, 100, 45), (100, 52, 100, 100)], None, "open"),
        ([(100, 0, 100, 100)], 8, "climb"),
        ([(100, 0, 100, 100)], 1, "open"),
    ],
)
def test_only_an_endless_wall_along_the_whole_border_is_red(tmp_path, walls, top, expected):
    assert crossing(walled(drawn("ab"), *walls, top=top), FLAT, tmp_path) == expected


@pytest.mark.parametrize(("outside", "expected"), [("wall", "blocked"), ("open", "climb")])
def test_ground_with_no_height_is_an_endless_wall_unless_it_is_open(tmp_path, outside, expected):
    heights = FLAT.copy()
    heights[:, 95:105] = np.nan
    assert crossing(sighted(drawn("ab"), outside=outside), heights, tmp_path) == expected


def test_nobody_walks_over_a_pit(tmp_path):
    board = replace(drawn("ab"), pits={"moat": Pit("moat", box(90, 0, 110, 100))})
    assert crossing(board, FLAT, tmp_path) == "climb"


def test_a_bridge_does_not_cut_the_road_under_it(tmp_path):
    heights = np.zeros((100, 400))
    heights[:, 185:195] = 15
    board = shaped(a=(0, 0, 200, 100), b=(200, 0, 400, 100), bridge=(185, 0, 195, 100))
    assert crossing(board, heights, tmp_path) == "climb"
    assert crossing(change_region(board, "bridge", over=("a",)), heights, tmp_path) == "open"


def test_locked_and_apart_borders_stay_and_other_keys_survive(tmp_path):
    board = classed(drawn("abcd"), ab="blocked", bc="blocked", cd="climb")
    board = change_border(board, "a", "b", locked=("crossing",))
    board = change_border(change_border(board, "b", "c", apart=True), "c", "d", opaque=True)
    new, _ = derived(on_heights(board, np.zeros((100, 400)), tmp_path), only=["borders"])
    assert new.borders == (*board.borders[:2], replace(board.borders[2], crossing=Crossing.OPEN))


def test_a_red_border_that_is_opaque_is_a_wall_and_stays(tmp_path):
    board = change_border(classed(drawn("ab"), ab="blocked"), "a", "b", opaque=True)
    assert derived(on_heights(board, FLAT, tmp_path))[0].borders == board.borders


def test_with_no_heightmap_borders_are_left_alone():
    board = walled(classed(drawn("abc"), ab="climb"), (200, 0, 200, 100))
    assert derived(board)[0].borders == board.borders


@pytest.mark.parametrize("shift", [(0, 0), (3, 0), (0, -3), (3, 3), (-3, 3)])
def test_dust_ii_borders_follow_where_players_can_walk(shift):
    folder = real_data("counter-strike", "de_dust2")
    found = Evidence(dust(folder, shift)).crossings
    ways = json.loads((folder / "walkable.json").read_text())
    both = {pair(way["from"], way["to"]) for way in ways if way["two_way"]}
    drops = [pair(way["from"], way["to"]) for way in ways if not way["two_way"]]
    assert sum(found.get(two) == "open" for two in both) >= 0.85 * len(both)
    assert [found[two] for two in drops] == ["climb"] * 4
