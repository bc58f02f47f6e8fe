"""What Dry Gulch promises: as a file, as a board, as a level, and of the script that draws it."""

import shutil
import subprocess
import sys
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import shapely
from PIL import Image

from mapkit.api.analyze import analyze_map
from mapkit.api.playtest import playtest_map
from mapkit.derive.evidence import Evidence
from mapkit.files.document import Document
from mapkit.files.heightmaps import read_heights
from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.model import Crossing
from scripts.dry_gulch.draft import draft
from tests.boards import EXAMPLE, ROOT


@pytest.fixture(scope="module")
def board():
    return Document.open(EXAMPLE).board


@pytest.fixture(scope="module")
def spawns(board):
    [attack], [defend] = board.spawns["attack"], board.spawns["defend"]
    return attack, defend


@pytest.fixture(scope="module")
def roof(board):
    [expectation] = [expectation for expectation in board.expect if expectation.from_ == "roof"]
    return expectation


def bearing(board, start, end):
    a, b = (board.regions[id_].shape.centroid for id_ in (start, end))
    dx, dy = b.x - a.x, b.y - a.y
    return ("east" if dx > 0 else "west") if abs(dx) > abs(dy) else "south" if dy > 0 else "north"


def test_its_files_are_small_enough_to_ship_and_fine_enough_to_print(board):
    assert board.picture.stat().st_size < 1_500_000
    assert board.heightmap.file.stat().st_size < 1_000_000
    with Image.open(board.picture) as picture, Image.open(board.heightmap.file) as heightmap:
        assert picture.size == board.size
        assert picture.width / (800 / 25.4) >= 100
        assert heightmap.mode == "I;16"
    assert board.credit


def test_it_has_one_of_everything(board):
    edges = Graph(board).edges
    assert 35 <= len(board.regions) <= 50
    assert len({region.name for region in board.regions.values()} - {None}) == len(board.regions)
    assert list(board.spawns) == ["attack", "defend"]
    assert len(board.objectives) == 1
    assert {region.elevation for region in board.regions.values()} == {0, 1, 2}
    assert {edge.crossing for edge in edges} == set(Crossing)
    assert any(edge.link for edge in edges)
    assert any(region.vision_loss for region in board.regions.values())


def test_neighbours_share_their_borders_exactly(board):
    assert shapely.coverage_is_valid([r.shape for r in board.regions.values()], gap_width=2)


def test_each_region_lies_on_one_level(board):
    heights = read_heights(board)
    for region in board.regions.values():
        x0, y0, x1, y1 = region.shape.bounds
        points = np.mgrid[x0:x1:5, y0:y1:5].reshape(2, -1).T
        inside = points[shapely.contains_xy(region.shape, *points.T)]
        levels = np.digitize(heights.at(inside), board.heightmap.levels)
        assert (levels == region.elevation).mean() > 0.85, region.id


def test_it_lints_clean_with_nothing_ignored(board, run):
    assert not board.lint.ignore
    assert not any(region.ignore for region in board.regions.values())
    run("lint", "--strict", EXAMPLE)


def test_deriving_it_changes_nothing(board, run):
    assert board.sight_from == "geometry"
    run("derive", "--check", EXAMPLE)


def test_its_zones_are_few_without_a_budget(board):
    assert (board.sight.max_zones, board.sight.max_per_region) == (None, None)
    assert 12 <= len(board.zones) <= 20
    assert max(len(region.zones) for region in board.regions.values()) <= 4


def test_the_roof_sees_north_south_and_east_but_not_west(board, roof):
    seen = Sightlines(board).sees("roof")
    assert {bearing(board, "roof", id_) for id_ in seen} == {"north", "south", "east"}
    assert {bearing(board, "roof", id_) for id_ in roof.sees} == {"north", "south", "east"}
    assert {bearing(board, "roof", id_) for id_ in roof.hidden} == {"west"}


def test_geometry_meets_every_expectation_unaided(board):
    evidence = Evidence(replace(board, expect=()))
    for expectation in board.expect:
        for other in expectation.sees:
            assert evidence.exposure_of(expectation.from_, other) >= board.sight.sees, other
        for other in expectation.hidden:
            assert evidence.exposure_of(expectation.from_, other) <= board.sight.hidden, other


def test_it_is_the_sign_that_hides_the_west(board, roof):
    walls = {id_: wall for id_, wall in board.walls.items() if id_ != "sign"}
    evidence = Evidence(replace(board, walls=walls))
    for other in roof.hidden:
        assert evidence.exposure_of("roof", other) >= board.sight.sees, other


def test_a_spawn_is_seen_only_from_next_door(board, spawns):
    for spawn in spawns:
        assert Sightlines(board).sees(spawn) <= set(Graph(board).walks[spawn])


@pytest.mark.parametrize("climber", [False, True])
def test_the_teams_are_equally_far_from_the_objective_and_the_high_ground(board, spawns, climber):
    attack, defend = (distances(Graph(board).steps(climber=climber), [spawn]) for spawn in spawns)
    [objective] = board.objectives
    assert attack[objective] == defend[objective]
    for elevation in (1, 2):
        high = [region.id for region in board.regions.values() if region.elevation == elevation]
        ours, theirs = (sorted(far[id_] for id_ in high if id_ in far) for far in (attack, defend))
        assert ours == theirs != []


def test_each_team_has_separate_routes_to_the_objective(board, spawns):
    walks = nx.DiGraph(Graph(board).walks)
    for spawn in spawns:
        assert nx.node_connectivity(walks, spawn, board.objectives[0]) >= 2


def test_its_sight_curve_is_a_bell():
    assert analyze_map(EXAMPLE)["sight_curve"]["faults"] == []


@pytest.mark.parametrize("name", ["dry_gulch", "dry_gulch_escort"])
def test_neither_team_wins_more_than_55_in_100_in_either_style(name):
    styles = playtest_map(EXAMPLE.with_stem(name), games=1000, seed=0, cores=1)["styles"]
    for wins in (styles["direct"]["wins"], styles["careful"]["wins"]):
        assert 0.45 <= wins["attack"] / (wins["attack"] + wins["defend"]) <= 0.55


def test_the_script_draws_these_files_again_and_leaves_the_map_alone(board, workspace):
    mine = workspace / "maps" / EXAMPLE.name
    mine.write_bytes(b"format = 1  # an evening's work\n")
    subprocess.run([sys.executable, "-m", "scripts.dry_gulch", workspace], cwd=ROOT, check=True)
    assert mine.read_bytes() == b"format = 1  # an evening's work\n"
    # Versions of OpenCV round differently and have different fonts, so the bytes may differ.
    for kept, slack in ((board.picture, 3), (board.heightmap.file, 30)):
        with Image.open(kept) as old, Image.open(workspace / kept.relative_to(ROOT)) as new:
            assert np.abs(np.asarray(old, np.float32) - np.asarray(new, np.float32)).mean() < slack


def test_the_scripts_draft_derives_into_a_clean_board(workspace, run):
    for folder in ("source_images", "heightmaps"):
        shutil.copytree(ROOT / folder, workspace / folder)
    (workspace / "maps" / EXAMPLE.name).write_text(draft(), encoding="utf-8")
    run("derive", "dry_gulch")
    run("lint", "--strict")
