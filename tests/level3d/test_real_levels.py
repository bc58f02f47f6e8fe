"""Real levels, against the game's own spots and trimesh's own rays."""

import json

import numpy as np
import pytest
import trimesh

import mapkit
from tests.boards import ROOT

LEVELS = ROOT.parent / "shared" / "data" / "levels-3d"


@pytest.mark.skipif(not LEVELS.exists(), reason="the real levels are kept beside the checkout")
@pytest.mark.parametrize("name", ["oacmpdm6", "oacmpctf1", "oa_dm3"])
def test_a_board_of_40_regions_holds_the_games_spots_and_their_sight(workspace, name):
    board = mapkit.import_level("m", LEVELS / f"{name}.glb").board
    board = mapkit.derive_map(mapkit.trace_map(board, source="level").board).board
    spots = np.array([one["at"] for one in json.loads((LEVELS / f"{name}.spots.json").read_text())])
    ids = mapkit.regions_at(board, spots)
    assert sum(map(bool, ids)) >= 0.85 * len(ids)
    pairs = [(i, j) for i, a in enumerate(ids) for j, b in enumerate(ids[:i]) if a and b and a != b]
    eyes, others = (spots + np.array([0, 1.6, 0]))[np.transpose(pairs)]
    mesh = trimesh.load_scene(LEVELS / f"{name}.glb").to_geometry()
    hits, rays, _ = mesh.ray.intersects_location(eyes, others - eyes, multiple_hits=False)
    blocked = np.zeros(len(pairs), bool)
    blocked[rays] = (
        np.linalg.norm(hits - eyes[rays], axis=1) < np.linalg.norm(others - eyes, axis=1)[rays]
    )
    zones = [id_ and set(board.regions[id_].zones) for id_ in ids]
    sees = np.array([bool(zones[i] & zones[j]) for i, j in pairs])
    assert sees[~blocked].mean() >= 0.9
    assert (~sees[blocked]).mean() >= 0.6


@pytest.mark.skipif(not LEVELS.exists(), reason="the real levels are kept beside the checkout")
def test_the_streets_of_a_town_with_roofs_are_its_main_floor(workspace):
    mapkit.import_level("m", LEVELS / "zdm2.glb")
    board = mapkit.trace_map("m", source="level", count=23).board
    (street,) = mapkit.regions_at(board, [(11.8, 1.5, 7.5)])
    assert board.regions[street].panel is None
    assert sum(region.panel is None for region in board.regions.values()) > 10
