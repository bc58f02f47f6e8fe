"""The second example."""

import numpy as np

import mapkit
from mapkit.files.level3d.reading import read_level
from scripts.freight_yard import PLACES, build_level
from tests.boards import ROOT

EXAMPLE = ROOT / "maps" / "freight_yard.toml"


def test_it_lints_clean():
    assert mapkit.lint_maps([EXAMPLE]).findings == []


def test_its_level_is_what_the_script_builds(tmp_path):
    (tmp_path / "built.glb").write_bytes(build_level())
    files = tmp_path / "built.glb", mapkit.load(EXAMPLE).level.file
    built, stored = ({p.names: p.corners for p in read_level(file).mesh.parts} for file in files)
    assert built.keys() == stored.keys()
    for name, corners in built.items():
        assert np.allclose(corners.min(axis=(0, 1)), stored[name].min(axis=(0, 1)))
        assert np.allclose(corners.max(axis=(0, 1)), stored[name].max(axis=(0, 1)))


def test_each_place_is_the_region_of_that_name():
    board = mapkit.load(EXAMPLE)
    ids = mapkit.regions_at(board, list(PLACES.values()))
    assert [board.regions[id_].name for id_ in ids] == list(PLACES)


def test_the_office_sees_the_road_through_its_window_but_not_the_room_below():
    def sees(other):
        return mapkit.query_map(EXAMPLE, "Office", to=other)["to"]["sees"]

    assert (sees("East road"), sees("Stores")) == (True, False)
