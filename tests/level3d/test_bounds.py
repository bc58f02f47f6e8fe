"""No floor that one can walk to is dropped, however the level is modelled."""

import re

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

import mapkit
from mapkit.files.level3d.mesh import Mesh, Part
from mapkit.files.level3d.reading import LevelFile
from mapkit.level3d.survey import Survey
from tests.greybox import board_of, box, stairs, write, yard


def survey_of(parts):
    mesh = Mesh([Part((name,), part.triangles) for name, part in parts.items()])
    return Survey(mapkit.Level("a.glb"), LevelFile(mesh, None), np.empty((0, 4)))


def crates(x, z, count=9):
    """In rows of three, 3 m apart."""
    places = ((x + n % 3 * 3, z + n // 3 * 3) for n in range(count))
    return {f"crate {x} {z}": box((x, x + 1), (0, 1.2), (z, z + 1)) for x, z in places}


def moved(parts, by):
    return {f"far {name}": part.copy().apply_translation(by) for name, part in parts.items()}


@settings(max_examples=12, deadline=None)
@given(
    length=st.sampled_from([40, 150, 300]),
    depth=st.sampled_from([30, 60]),
    props=st.tuples(st.floats(0, 1), st.floats(0, 1)),
    cuts=st.lists(st.integers(0, 3), min_size=14, max_size=14),
    land=st.sampled_from([0, 2000]),
)
def test_a_walled_level_keeps_its_floor_when_recut_stretched_or_refurnished(
    length, depth, props, cuts, land
):
    parts = yard(length, depth, 4) | crates(
        2 + props[0] * (length - 11), 2 + props[1] * (depth - 11)
    )
    for name, times in zip(list(parts), cuts, strict=True):
        for _ in range(times):
            parts[name] = parts[name].subdivide()
    if land:
        parts["land"] = box((-land, land), (-2, -1), (-land, land))
    assert survey_of(parts).reach.area == pytest.approx(length * depth - 9, rel=0.02)


def test_a_floor_with_no_walls_is_kept_whole_though_its_props_are_at_one_end():
    parts = {"floor": box((0, 700), (-0.5, 0), (0, 20))} | crates(5, 5)
    assert survey_of(parts).reach.area == pytest.approx(700 * 20, rel=0.02)


@pytest.mark.parametrize(
    "way", [box((30, 330), (-0.5, 0), (12, 18)), box((-900, 900), (-0.6, -0.1), (-900, 900))]
)
def test_a_plain_yard_300_metres_from_a_town_is_in_play(way):
    town = yard(30, 30, 4) | crates(3, 3, 24)
    del town["east"]
    far = yard(30, 30, 4)
    del far["west"]
    survey = survey_of(town | moved(far, (330, 0, 0)) | {"way": way})
    places = np.array([(20, 15, 0), (180, 15, 0), (355, 15, 0)], float)
    assert survey.reach.kept[survey.floors.find_under(places, 0.6)].all()


def test_the_far_base_of_a_long_road_keeps_its_spawn(workspace):
    parts = (
        yard(260, 12, 4) | crates(4, 2) | {"spawn_attack": (2, 0, 6), "spawn_defend": (255, 0, 6)}
    )
    board = board_of(workspace, parts, 8)
    west, east = mapkit.regions_at(board, [(2, 0, 6), (255, 0, 6)])
    assert board.spawns == {"attack": [west], "defend": [east]}


@pytest.mark.parametrize("away", [60, 9000])
def test_a_floor_that_is_left_out_is_named_with_its_area_and_place_until_it_is_marked(
    workspace, away
):
    parts = yard(30, 16) | crates(3, 3) | moved(yard(10, 10), (away, 0, 0))
    notes = " ".join(mapkit.import_level("m", write(workspace / "a.glb", parts)).notes)
    area, x = map(float, re.search(r"(\d+) m² of far floor at ([\d.]+)", notes).groups())
    assert (area, x) == (pytest.approx(100, rel=0.1), pytest.approx(away + 5, abs=2))
    assert "named in_play" in notes
    if away < 1000:
        board = board_of(workspace, parts | {"in_play": (away + 5, 0, 5)}, 6)
        assert all(mapkit.regions_at(board, [(20, 0, 8), (away + 5, 0, 5)]))
        assert (board.spawns, board.objectives) == ({}, [])


def test_a_tower_of_twenty_floors_has_twenty_storeys():
    decks = {f"deck {n}": box((0, 12), (3 * n - 0.3, 3 * n), (0, 4)) for n in range(1, 20)}
    marks = {f"in_play_{n}": box((5, 5.5), (3 * n, 3 * n + 0.5), (1, 1.5)) for n in range(20)}
    survey = survey_of(yard(12, 4, 60) | decks | marks)
    assert survey.storeys.numbers == list(range(20))
    assert (survey.storeys.shown == survey.reach.kept).all()


def test_streets_are_the_main_floor_though_a_climber_could_hop_onto_the_roofs(workspace):
    ring = [((-20, 0), (-20, 40)), ((30, 50), (-20, 40)), ((0, 30), (-20, 4)), ((0, 30), (20, 40))]
    roofs = trimesh.util.concatenate([box(x, (8.7, 9), z) for x, z in ring])
    parts = yard(30, 20, 9) | crates(10, 8) | {"roofs": roofs}
    parts["shed"] = box((0, 6), (0, 8), (8, 14))
    board = board_of(workspace, parts, 6)
    street, roof = mapkit.regions_at(board, [(25, 0, 2), (40, 9, 10)])
    assert (board.regions[street].panel, roof) == (None, None)
    parts["stairs"] = stairs((12, 30), 9, 30, (17, 20))
    assert mapkit.import_level("n", write(workspace / "b.glb", parts)).board.panels
