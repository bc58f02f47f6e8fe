"""What a level's triangles leave to be chosen: where lifts lead, and how much cover hides."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
import shapely

import mapkit
from mapkit.model import Sight
from tests.greybox import between, board_of, box, stairs, yard

TOWER = yard(40, 12, 12) | {"tower": box((30, 40), (0, 6), (0, 12))}
LOW, HIGH = (3, 0, 6), (35, 6, 6)


def lift_findings():
    return mapkit.lint_maps(["m"], select=["needs-lift"]).findings


@pytest.mark.parametrize(("pad", "foot"), [({}, (28, 0, 6)), ({"JumpPad": 17}, (17.5, 0, 6))])
def test_a_tower_with_no_stairs_is_pointed_out_with_a_link_to_accept(workspace, run, pad, foot):
    pads = {name: box((x, x + 1), (0, 0.1), (5, 7)) for name, x in pad.items()}
    board = board_of(workspace, TOWER | pads, 4)
    assert "No walker gets to 1 region" in " ".join(mapkit.derive_map("m").remarks)
    assert len(lift_findings()) == 1 and not between(board, LOW, HIGH)["path"]
    run("lint", "m", "--select", "needs-lift", "--fix", "--unsafe-fixes")
    derived = mapkit.derive_map("m")
    (link,) = derived.board.links
    assert set(link.between) == set(mapkit.regions_at(board, [foot, HIGH]))
    assert between(derived.board, LOW, HIGH)["path"]
    assert not lift_findings() and "No walker" not in " ".join(derived.remarks)


def test_a_lift_over_a_red_border_is_not_then_called_a_mistake(workspace):
    board = board_of(workspace, TOWER, 4)
    (finding,) = lift_findings()
    two = finding.fix.edit(board).links[0].between
    walled = mapkit.edits.set_crossing(board, *two, "blocked")
    assert not mapkit.lint_maps(finding.fix.edit(walled), select="link-crosses-red").findings
    assert mapkit.lint_maps(mapkit.edits.set_link(walled, *two), select="link-crosses-red").findings


def test_one_lift_serves_the_ledges_that_one_drops_to_from_its_top(workspace):
    board = board_of(workspace, TOWER | {"ledge": box((20, 30), (0, 3), (0, 12))}, 4)
    (finding,) = lift_findings()
    assert finding.regions == tuple(mapkit.regions_at(board, [HIGH, (25, 3, 6)]))


def test_a_tower_with_stairs_needs_no_lift(workspace):
    board_of(workspace, TOWER | {"stairs": stairs((18, 30), 6, 20, (0, 4))}, 4)
    assert not lift_findings()


def test_pillars_hide_in_an_open_arena_and_the_choice_is_written_and_then_left_alone(workspace):
    squares = [(x, z) for x in (8, 24, 40) for z in (8, 24, 40)]
    pillars = {f"pillar {x} {z}": box((x, x + 5), (0, 7), (z, z + 5)) for x, z in squares}
    board = board_of(workspace, yard(53, 53) | pillars, 40)
    assert mapkit.load("m").sight.sees == board.sight.sees > Sight.sees
    usual = replace(board, sight=Sight("geometry"))
    usual = mapkit.derive_map(usual, repack=True).board
    assert usual.sight.sees == Sight.sees

    cover = shapely.union_all([shapely.box(x, z, x + 5, z + 5) for x, z in squares])
    spots = np.random.default_rng(0).uniform(1, 52, (120, 2))
    spots = spots[~shapely.contains_xy(cover.buffer(0.5), *spots.T)]
    ids = mapkit.regions_at(board, np.insert(spots, 1, 0, axis=1))
    pairs = [(a, b) for a, b in itertools.combinations(range(len(ids)), 2) if ids[a] != ids[b]]
    blocked = shapely.intersects(shapely.linestrings(spots[pairs]), cover)
    now, before = (
        np.array([bool({*own[ids[a]].zones} & {*own[ids[b]].zones}) for a, b in pairs])
        for own in (board.regions, usual.regions)
    )
    assert now[~blocked].mean() >= 0.9
    assert (~now[blocked]).mean() >= (~before[blocked]).mean() + 0.15
