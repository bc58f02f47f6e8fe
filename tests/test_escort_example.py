"""The escort version of the example, and a real payload map played in stages."""

from dataclasses import replace

from mapkit import Stage, edits, lint_maps, load, playtest_map
from tests.boards import EXAMPLE, real_data

ESCORT = EXAMPLE.with_name("dry_gulch_escort.toml")


def errors(board):
    return [(f.rule, *f.regions) for f in lint_maps([board]).findings if f.severity == "error"]


def test_it_is_the_same_board_with_stages_and_no_finding():
    escort, plain = load(ESCORT), load(EXAMPLE)
    truck = replace(plain.regions["truck"], name="Crossroads", tags=())
    assert escort == replace(
        plain,
        name=escort.name,
        mode=escort.mode,
        teams=escort.teams,
        regions=plain.regions | {"truck": truck},
    )
    assert not lint_maps([ESCORT]).findings


def test_either_team_can_win_it_and_each_stage_stops_some_attacks():
    found = playtest_map(ESCORT, games=100, cores=1)
    assert 35 <= found["wins"]["attack"] <= 65
    assert all(stage["won"] < stage["reached"] for stage in found["stages"])


def test_route_66s_blast_doors_cut_the_road_unless_the_first_stage_opens_them():
    roads = [
        "road1 road2 road3 road4 road5 point_a",
        "point_a gate road6 road7 road8 road9 point_b",
        "point_b road10 road11 road12 road13 point_c",
    ]
    first, *rest = (Stage(tuple(road.split())) for road in roads)
    board = edits.set_crossing(
        load(real_data("boards", "route66.toml")), "point_a", "gate", "blocked"
    )
    assert ("broken-route", "gate", "point_a") in errors(edits.set_stages(board, [first, *rest]))
    board = edits.set_stages(board, [replace(first, opens=(("point_a", "gate"),)), *rest])
    assert "broken-route" not in [error[0] for error in errors(board)]
