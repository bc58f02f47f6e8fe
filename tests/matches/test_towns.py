"""Whole boards from made-up and real matches, judged on what is known of their levels."""

import json
from dataclasses import replace

import numpy as np
import pytest
import shapely

import mapkit
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from tests.boards import real_data
from tests.played_towns import BASE, Town, name, walk, write_match


@pytest.mark.parametrize("seed", range(4))
def test_a_town_gets_its_true_heights_and_no_way_that_it_lacks(workspace, fuzz_seed, seed):
    town = Town.generate(fuzz_seed + seed)
    before = replace(town.board, matches=write_match(workspace / "m.csv", town.play(seed)))
    board = mapkit.derive_map(before, only="elevation,borders").board
    lots = np.ndindex(town.levels.shape)
    assert np.mean([board.regions[name(lot)].elevation == town.levels[lot] for lot in lots]) >= 0.95
    black = {edge.between for edge in Graph(board).edges if edge.crossing == "open"}
    assert black <= town.pairs("open", "gap", "door", "ramp")
    assert len(black & town.pairs("door", "ramp")) >= 0.8 * len(town.pairs("door", "ramp"))
    cut = {wall.shape for wall in before.walls.values() if board.walls[wall.id] != wall}
    assert cut <= set(town.lines("door"))


def test_tracing_follows_floors_that_the_picture_does_not_show(workspace):
    town = Town.generate(1)
    town.picture().save("town.png")
    matches = write_match(workspace / "m.csv", town.play(1))
    board = mapkit.Map(picture=workspace / "town.png", matches=matches)
    board = mapkit.trace_map(board, source="colours", count=30, walls=True).board
    grid = np.mgrid[0:800:8, 0:800:8].reshape(2, -1).T
    right = [
        np.mean(town.level_at(grid[shapely.contains_xy(r.shape, *grid.T)]) == r.elevation)
        for r in board.regions.values()
    ]
    assert min(right) > 0.5 and np.mean(right) > 0.9
    assert not any(region.over for region in board.regions.values())


def test_a_bridge_that_players_go_over_and_under_lies_over_its_street(workspace):
    Town(np.zeros((5, 5), int), {}).picture().save("town.png")
    rng, rows = np.random.default_rng(0), []
    for player in range(60):
        along, across = rng.uniform(37.5, 42.5, 2), rng.uniform(8, 72)
        rows += walk(player, 0, (6, 5, along[0]), (74, 5, along[1]), pace=rng.uniform(4, 6))
        for z0, z1 in ((6, 35), (45, 74)):
            rows += walk(f"{player}{z0}", 0, (across, 0, z0), (across, 0, z1))
        under = rng.uniform(36, 44)
        rows += walk(f"u{player}", 0, (under, 0, 20), (under, 0, 60), pace=rng.uniform(4, 6))
    matches = write_match(workspace / "m.csv", rows)
    board = mapkit.Map(picture=workspace / "town.png", matches=matches)
    board = mapkit.trace_map(board, source="colours", count=20, walls=True).board
    board = mapkit.derive_map(board).board
    places = [(40, 5, 40), (40, 0, 40), (40, 0, 30), (40, 0, 50)]
    bridge, beneath, *ends = mapkit.regions_at(board, BASE + np.array(places))
    assert beneath in board.regions[bridge].over and board.rise(beneath, bridge) == 1
    assert set(ends) <= {beneath, *Graph(board).walks[beneath]}
    assert not [f for f in mapkit.lint_maps(board).findings if f.severity == "error"]


def test_kings_row_allows_the_shots_of_the_minutes_that_it_was_not_built_from(workspace):
    heading, *rows = real_data("matches", "kingsrow_2021.csv").read_text("utf-8").splitlines()
    anchors = json.loads(real_data("matches", "kingsrow.anchors.json").read_text())
    for half in (0, 1):
        own = [row for row in rows if int(row.partition(",")[0]) // 120 % 2 == half]
        (workspace / f"{half}.csv").write_text("\n".join([heading, *own]), "utf-8")
    board = mapkit.Map(picture=real_data("overwatch-overhead", "kingsrow.jpg"))
    board = mapkit.import_match(board, "0.csv", anchors=anchors).board
    board = mapkit.trace_map(board, source="colours", count=40, walls=True).board
    board = mapkit.derive_map(board).board
    judged = mapkit.import_match(replace(board, matches=None), "1.csv", anchors=anchors).board
    found = mapkit.analyze_map(judged)["matches"]
    assert found["shots_allowed"] >= 0.9 and found["level_ground_kept"] >= 0.8
    assert found["high_ground_kept"] >= 0.35
    raised = [region.shape for region in board.regions.values() if region.elevation]
    whole = shapely.union_all([region.shape for region in board.regions.values()])
    assert shapely.union_all(raised).area <= whole.area / 2
    seen = [len(Sightlines(board).sees(id_)) for id_ in board.regions]
    assert np.mean(seen) / (len(seen) - 1) <= 0.3
