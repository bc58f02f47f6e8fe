from dataclasses import dataclass, replace

import pytest

from mapkit.api.maps import save
from mapkit.edits.hexes import set_spires
from mapkit.edits.regions import change_region, delete_regions, rename_region, set_zones
from mapkit.game.difference import Change, Kind
from mapkit.game.difference import find_changes as changes
from mapkit.game.hexes import with_hex_regions
from mapkit.model import Border, Hex, HouseRule, Map, Mark, Region
from mapkit.render.answers.changes import change_views
from mapkit.render.overlays import Flag, Wash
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


def test_a_new_region_is_told_with_what_it_holds():
    marks = {"health": Mark("health", "heart", text="Heal 3.")}
    grown = drawn("ab", b={"spawn": "defend", "tags": ("objective", "health"), "elevation": 1})
    told = [change.message for change in changes(drawn("a"), replace(grown, marks=marks))]
    assert {
        "b is new, at elevation 1",
        "b is now the defend spawn",
        "b is now an objective",
        'b now has the mark "Health"',
        'The mark "Health" now says "Heal 3."',
    } <= set(told)


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_every_change_that_is_counted_is_listed(run, workspace, form):
    for name, id_, heals, rule in [("old", "a", 3, "No running"), ("new", "b", 9, "Run")]:
        board = replace(
            drawn("ab", **{id_: {"tags": ("health",)}}),
            marks={"health": Mark("health", "heart", text=f"Heal {heals}")},
            house_rules=(HouseRule("Be kind"), HouseRule(rule)),
        )
        save(board, workspace / f"{name}.toml")
    first, *lines = run("diff", "old.toml", "new.toml", "--format", form).output.splitlines()
    assert "4 changes" in first
    assert [line[2:] for line in lines if line.startswith(("  ", "- "))] == [
        'a no longer has the mark "Health"',
        'b now has the mark "Health"',
        'The mark "Health" now says "Heal 9" (was "Heal 3")',
        'A house rule now says "Run" (was "No running")',
    ]


def test_a_key_that_diff_has_never_heard_of_is_a_change():
    @dataclass(frozen=True)
    class SlipperyRegion(Region):
        slippery: bool = False

    icy = SlipperyRegion(**vars(BOARD.regions["b"]), slippery=True)
    new = replace(BOARD, regions={**BOARD.regions, "b": icy})
    (change,) = changes(BOARD, new)
    assert change == Change(Kind.KEY, ("b",), None, True)
    assert change.message == "regions.b.slippery is now true (was not set)"
    assert changes(new, rename_region(new, "b", "z")) == []


def test_the_picture_gives_an_elevation_before_and_after_and_keeps_its_tint():
    raised = change_region(BOARD, "c", elevation=2)
    views = change_views(BOARD, raised, changes(BOARD, raised))
    flags = [[o.text for o in view.overlays if isinstance(o, Flag)] for view in views]
    assert flags == [["elevation 0"], ["elevation 2"]]
    assert not any(isinstance(o, Wash) for view in views for o in view.overlays)
