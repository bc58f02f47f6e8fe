"""Seeded faults in boards that were derived from a heightmap, with every rule checked."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image

from mapkit.derive.evidence import Evidence
from mapkit.edits.borders import set_crossings
from mapkit.edits.regions import change_region, set_zones
from mapkit.game.sight import Sightlines
from mapkit.lint.check import check
from mapkit.model import Crossing, Heightmap, Sight
from tests.boards import drawn
from tests.lint.faults import at, with_zone
from tests.lint.linting import document_of, line_of
from tests.terrains import derived, pairs_in_sight

SEEDS = range(4)
TOWER = np.s_[20:30, 20:30]


def terrain(folder, heights):
    Image.fromarray(heights).save(folder / "heights.png")
    return Heightmap(folder / "heights.png", nodata=0, levels=(20, 40), step=4)


@pytest.fixture(scope="module", params=SEEDS)
def level(request, tmp_path_factory):
    """A courtyard of rough ground round a tower, m."""
    heights = np.random.default_rng(request.param).integers(10, 12, (50, 50)).astype(np.uint8)
    heights[TOWER] = 30
    board = drawn("..a.. / .bcd. / efmgh / .ijk. / ..l..")
    heightmap = terrain(tmp_path_factory.mktemp("level"), heights)
    board = replace(board, size=(500, 500), heightmap=heightmap, sight=Sight(eye=6))
    return derived(board)[0], heights, Random(request.param)


def only_finding(board, place):
    document = document_of(board)
    (finding,) = check(document)
    assert finding.line == line_of(document.text, *place)
    return finding.rule


def test_a_derived_board_gives_nothing(level):
    assert check(document_of(level[0])) == []


def test_an_elevation_set_by_hand_is_drift(level):
    board, _, random = level
    id_ = random.choice("bdik")
    board = change_region(board, id_, elevation=random.choice([1, 2]))
    assert only_finding(board, at(id_, "elevation")) == "elevation-drift"


def test_a_border_classed_by_hand_is_drift(level):
    board, _, random = level
    board = set_crossings(board, {(random.choice("bd"), "c"): Crossing.BLOCKED})
    assert only_finding(board, ("[[borders]]", -1, "crossing")) == "border-drift"


@pytest.mark.parametrize(
    ("rule", "rows", "height"), [("mixed-elevation", 5, 30), ("no-height", 10, 0)]
)
def test_ground_that_has_changed_under_a_region_is_found(level, tmp_path, rule, rows, height):
    board, heights, _ = level
    heights = heights.copy()
    heights[:rows, 20:30] = height
    board = replace(board, heightmap=terrain(tmp_path, heights))
    # Half at level 0 and half at level 1 rounds up.
    board = change_region(board, "a", elevation=int(rule == "mixed-elevation"))
    assert only_finding(board, at("a", "shape")) == rule


def test_a_zone_through_the_tower_is_false_sight(level):
    board, _, random = level
    a, b = random.choice(["al", "eh", "cj", "fg"])
    later = max(a, b, key=list(board.regions).index)
    assert only_finding(with_zone(board, [a, b]), at(later, "zones")) == "false-sight"


def test_a_number_left_out_is_missed_sight(level):
    board, _, random = level
    evidence, sight = Evidence(board), Sightlines(board)
    for _ in range(100):
        zone, ids = random.choice(list(board.zones.items()))
        id_ = random.choice(ids)
        after = set_zones(board, {id_: set(board.regions[id_].zones) - {zone}})
        lost = sight.sees(id_) - Sightlines(after).sees(id_)
        bare = set_zones(board, {r: set(board.regions[r].zones) - {zone} for r in ids})
        if (
            after.regions[id_].zones
            and pairs_in_sight(bare) != pairs_in_sight(after)  # Or the zone is redundant too.
            and sum(evidence.exposure_of(id_, r) > 0.35 for r in lost) > 1
        ):
            break
    assert only_finding(after, at(id_, "zones")) == "missed-sight"
