from dataclasses import replace

from mapkit.edits.hexes import set_spires
from mapkit.edits.regions import change_region, delete_regions, rename_region, set_zones
from mapkit.game.difference import Change, changes
from mapkit.game.hexes import with_hex_regions
from mapkit.model import Border, Hex, Map
from tests.boards import classed, drawn

BOARD = set_zones(drawn("abc", a={"spawn": "attack"}), {"a": [1], "b": [1, 2], "c": [2]})


def test_renumbering_zones_is_no_change():
    assert changes(BOARD, set_zones(BOARD, {"a": [9, 5], "b": [5, 3], "c": [3]})) == []


def test_renaming_a_region_is_no_change():
    assert changes(BOARD, rename_region(BOARD, "b", "z")) == []


def test_new_sight_is_one_change_for_both_ways():
    assert changes(BOARD, set_zones(BOARD, {"c": [1]})) == [
        Change("sight", ("a", "c"), "hidden", "seen", both_ways=True)
    ]


def test_a_new_ledge_changes_who_moves_reaches_and_outranks():
    assert changes(BOARD, classed(change_region(BOARD, "c", elevation=1), bc="climb")) == [
        Change("elevation", ("c",), 0, 1),
        Change("move", ("b", "c"), "anyone", "climbers"),
        Change("reach", ("a", "c"), "anyone", "climbers"),
        Change("modifier", ("c", "b"), 0, -1),
    ]


def test_an_apart_border_differs_from_a_red_one_only_in_range():
    apart = replace(BOARD, borders=(Border(("b", "c"), apart=True),))
    assert changes(classed(BOARD, bc="blocked"), apart) == [
        Change("range", ("b", "c"), True, False, both_ways=True)
    ]


def test_a_deleted_region_is_one_change():
    assert changes(BOARD, delete_regions(BOARD, "c")) == [Change("region", ("c",), True, False)]


def test_a_spire_can_change_sight_one_way():
    bare = with_hex_regions(Map(hex=Hex(columns=1, rows=4)))
    assert [c for c in changes(bare, set_spires(bare, ["a2"])) if c.kind == "sight"] == [
        Change("sight", ("A1", "A3"), "seen", "hidden", both_ways=True),
        Change("sight", ("A4", "A1"), "seen", "hidden"),
    ]


def test_all_that_a_shut_border_cuts_off_is_one_change_that_names_the_objective_first():
    board = drawn("abcd", a={"spawn": "attack"}, d={"tags": ("objective",)})
    assert changes(board, classed(board, ab="blocked"))[1:] == [
        Change("reach", ("a", "d", "b", "c"), "anyone", "nobody")
    ]
