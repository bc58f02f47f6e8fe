from dataclasses import replace

import pytest

from mapkit.edits.borders import change_border, set_crossings
from mapkit.edits.regions import delete_regions, rename_region
from mapkit.errors import MapkitError
from mapkit.model import Border, Crossing, Expectation, Link
from tests.boards import classed, drawn

BOARD = replace(
    classed(drawn("abc", c={"over": ("a",)}), ab="climb", bc="blocked"),
    links=(Link(("a", "c")),),
    expect=(Expectation("a", ("b",)), Expectation("b", ("c",), ("a",)), Expectation("c", ("a",))),
)


def test_all_that_names_a_renamed_region_follows_it():
    board = rename_region(BOARD, "a", "z")
    assert list(board.regions) == ["z", "b", "c"]
    assert board.regions["c"].over == ("z",)
    assert board.borders[0] == Border(("b", "z"), Crossing.CLIMB)
    assert board.links == (Link(("c", "z")),)
    assert board.expect[:2] == (Expectation("z", ("b",)), Expectation("b", ("c",), ("z",)))


def test_a_region_cannot_take_the_id_of_another():
    with pytest.raises(MapkitError, match="already"):
        rename_region(BOARD, "a", "b")


def test_nothing_names_a_deleted_region():
    expected = classed(drawn(".bc"), bc="blocked")
    assert delete_regions(BOARD, ["a"]) == replace(expected, expect=(Expectation("b", ("c",)),))


def test_a_border_that_is_black_again_needs_no_entry_unless_it_is_locked():
    opened = {("b", "a"): Crossing.OPEN}
    assert set_crossings(BOARD, opened).borders == BOARD.borders[1:]
    locked = change_border(BOARD, "a", "b", locked=("crossing",))
    assert set_crossings(locked, opened).borders[0] == Border(("a", "b"), locked=("crossing",))
