"""Lint on boards with panels."""

from dataclasses import replace

import pytest
from shapely import box

import mapkit
from mapkit.edits.panels import change_panel, put_panel
from mapkit.edits.regions import change_region, put_regions
from mapkit.model import Border, Crossing, Panel, PanelHeightmap, Region
from tests.storeys import stacked


@pytest.fixture
def board():
    """Three storeys, one over another."""
    boxes = {"under": (0, 0, 200, 100), "hall": (200, 0, 900, 100)}
    floors = stacked(boxes, up={"loft": (0, 0, 200, 100)}, top={"roof": (0, 0, 80, 100)})
    return mapkit.derive_map(replace(floors, size=(900, 200))).board


def found(board):
    """The findings, but for those about zones, which these small boards are too bare to please."""
    findings = mapkit.lint_maps([board]).maps[0].findings
    return [f for f in findings if "zone" not in f.rule and "sight" not in f.rule]


def only(board, rule):
    findings = found(board)
    assert [finding.rule for finding in findings] == [rule]
    return findings[0]


def test_stacked_storeys_do_not_overlap(board):
    assert found(board) == []


def test_an_overlap_on_a_storey_is_mended_there_alone(board):
    board = put_regions(board, [Region("shed", box(60, 0, 130, 100), zones=(1,), panel="top")])
    mended = only(board, "overlap").fix.edit(board)
    assert mended.regions["roof"].shape.area + mended.regions["shed"].shape.area == 130 * 100
    assert [mended.regions[id_] for id_ in ("loft", "under")] == [
        board.regions[id_] for id_ in ("loft", "under")
    ]


def test_a_misspelt_panel_is_one_finding(board):
    wrong = change_region(board, "roof", panel="topp")
    assert only(wrong, "unknown-panel").fix.edit(wrong) == board


def test_an_empty_panel_is_reported(board):
    wrong = put_panel(board, Panel("spare"))
    assert only(wrong, "empty-panel").fix.edit(wrong) == board


def test_no_fix_deletes_a_storey_that_waits_to_be_traced(board, tmp_path):
    waiting = put_panel(board, Panel("spare", picture=tmp_path / "spare.png"))
    (finding,) = mapkit.lint_maps(waiting, select=["empty-panel"]).findings
    assert finding.fix is None
    untraced = replace(waiting, regions={}, links=(), borders=())
    assert not mapkit.lint_maps(untraced, select=["empty-panel"]).findings


def test_a_storey_with_no_way_in_is_one_finding(board):
    cut = replace(board, links=tuple(k for k in board.links if "roof" not in k.between))
    assert 'the storey "top"' in only(cut, "no-way-in").message


def test_a_panel_may_not_be_placed_on_another(board):
    assert found(change_panel(board, "up", at=(0, 150))) == []
    wrong = change_panel(board, "up", at=(300, 50))
    assert only(wrong, "panel-overlap").fix.edit(wrong) == board
    both = change_panel(change_panel(board, "up", at=(0, 150)), "top", at=(50, 200))
    assert 'is placed on "up"' in only(both, "panel-overlap").message


def test_a_derived_link_that_the_floors_deny_has_drifted(board):
    opened = [replace(k, crossing=Crossing.OPEN) for k in board.links]
    wrong = replace(board, links=(opened[0], *board.links[1:]))
    assert only(wrong, "link-drift").fix.edit(wrong) == board
    assert found(replace(board, links=tuple(replace(k, derived=False) for k in opened))) == []


def test_a_border_between_panels_is_stale(board):
    wrong = replace(board, borders=(Border(("hall", "loft"), Crossing.CLIMB),))
    assert "different panels" in only(wrong, "stale-border").message


def test_a_panel_has_its_own_size_and_files(board, workspace):
    assert only(change_panel(board, "top", size=(70, 100)), "outside-picture").regions == ("roof",)
    lost = change_panel(board, "up", heightmap=PanelHeightmap(workspace / "gone.png"))
    assert only(lost, "missing-file").key == ("panels", "up", "heightmap", "file")
