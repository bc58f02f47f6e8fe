import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from mapkit.api.maps import open_map, save
from mapkit.edits.borders import change_border
from mapkit.edits.regions import change_region
from mapkit.lint.check import check
from mapkit.model import Crossing, Expectation
from tests.boards import drawn, mosaic
from tests.terrains import derived, on_heights, sighted, walled

RULES = ("elevation-drift", "mixed-elevation", "no-height", "border-drift")
RULES += ("false-sight", "missed-sight")


@pytest.fixture
def found(tmp_path):
    """The drift in a board, each as (rule, regions, the key on its line)."""

    def lint(board):
        save(board, tmp_path / "map.toml")
        document = open_map(tmp_path / "map.toml")
        lines = document.text.splitlines()
        findings = check(document, select=RULES)
        return [(f.rule, "".join(f.regions), lines[f.line - 1].split()[0]) for f in findings]

    return lint


@pytest.fixture
def level(tmp_path):
    """Two halls with a wall between, and a step up into c."""
    heights = np.zeros((200, 300))
    heights[:100, 200:] = 11
    board = walled(drawn("abc / def"), (0, 100, 300, 100))
    return derived(sighted(on_heights(board, heights, tmp_path), eye=30))[0]


def test_a_derived_board_has_no_drift(found, level):
    assert sorted(level.zones.values()) == [["a", "b", "c"], ["d", "e", "f"]]
    assert found(level) == []


def test_a_wrong_elevation_drifts_unless_it_is_locked(found, level):
    assert found(change_region(level, "c", elevation=2)) == [("elevation-drift", "c", "elevation")]
    assert found(change_region(level, "c", elevation=2, locked=("elevation",))) == []


def test_a_wrong_border_drifts_unless_it_is_locked(found, level):
    red = change_border(level, "b", "c", crossing=Crossing.BLOCKED)
    assert found(red) == [("border-drift", "bc", "crossing")]
    assert found(change_border(red, "b", "c", locked=("crossing",))) == []


def test_one_wrong_number_is_one_finding_on_its_region(found, level):
    upper, lower = level.regions["a"].zones, level.regions["d"].zones
    assert found(change_region(level, "a", zones=upper + lower)) == [
        ("false-sight", "adef", "zones")
    ]
    assert found(change_region(level, "a", zones=lower)) == [("false-sight", "adef", "zones")]
    assert found(change_region(level, "a", zones=(9,))) == [("missed-sight", "abc", "zones")]


def test_a_stray_number_does_not_hide_false_sight(found, level):
    zones = (*level.regions["a"].zones, *level.regions["d"].zones, 9)
    assert found(change_region(level, "a", zones=zones)) == [("false-sight", "adef", "zones")]


def test_sight_that_the_designer_has_decided_is_not_drift(found, level):
    wrong = change_region(level, "a", zones=level.regions["d"].zones)
    assert found(change_region(wrong, "a", locked=("zones",))) == []
    assert found(replace(wrong, expect=(Expectation("a", tuple("def"), tuple("bc")),))) == []
    assert found(replace(wrong, sight=replace(wrong.sight, from_="zones"))) == []
    assert found(change_region(level, "a", zones=(), vision_loss=True)) == []


def test_lint_accepts_what_a_budget_gave_up_and_no_more(found):
    walls = [(100, 0, 100, 250), (200, 150, 200, 400), (300, 0, 300, 250)]
    board, _ = derived(walled(mosaic(16), *walls), max_zones=4)
    assert found(board) == []
    assert found(replace(board, sight=replace(board.sight, max_zones=None)))
    spoiled = change_region(board, "r0", zones=board.regions["r15"].zones)
    assert [rule for rule, ids, _ in found(spoiled) if ids.startswith("r0")] == ["false-sight"]


def test_two_floors_in_one_region_are_mixed_but_a_ramp_is_not(found, tmp_path):
    floors, ramp = np.repeat([5, 15], [60, 40]), np.linspace(5, 15, 100)
    board = on_heights(drawn("a.b"), np.tile(np.r_[floors, floors, ramp], (100, 1)), tmp_path)
    board, _ = derived(board)
    assert found(board) == [("mixed-elevation", "a", "shape")]
    assert ("elevation-drift", "a", "elevation") in found(change_region(board, "a", elevation=2))


def test_a_region_on_no_data_has_no_height_and_no_other_drift(found, tmp_path):
    heights = np.tile(np.repeat([0, np.nan], 100), (100, 1))
    board = on_heights(drawn("ab", b={"elevation": 2}), heights, tmp_path)
    assert found(board) == [("no-height", "b", "shape")]


def test_a_heightmap_that_misses_the_board_is_one_finding(found, tmp_path):
    anchors = ((0, 0, 900, 0), (9, 9, 909, 9))
    board = on_heights(drawn("abcde"), np.zeros((100, 500)), tmp_path, anchors=anchors)
    assert found(board) == [("no-height", "abcde", "[heightmap]")]


def test_checking_sight_without_a_heightmap_does_not_load_opencv(tmp_path):
    board = change_region(derived(walled(drawn("ab"), (100, 0, 100, 100)))[0], "b", zones=(1,))
    save(board, tmp_path / "map.toml")
    script = (
        "import sys; from mapkit.api.maps import open_map; from mapkit.lint.check import check;"
        "print([f.rule for f in check(open_map(sys.argv[1]))], 'cv2' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script, tmp_path / "map.toml"], text=True)
    assert "false-sight" in said and said.strip().endswith("False")
