"""Named zones, from the file to the printed reference."""

import json
from dataclasses import replace

import pytest

from mapkit.api.maps import open_map, save
from mapkit.derive.pipeline import derivation
from mapkit.edits import name_zone
from mapkit.edits.regions import set_zones
from mapkit.edits.zone_names import carry_zone_names
from mapkit.errors import MapkitError
from mapkit.game.zone_places import zone_places
from tests.boards import ROOT, drawn
from tests.render.printouts import printed, text_of
from tests.render.test_pages import page_called
from tests.storeys import stacked
from tests.zones.test_plans import numbered

pytestmark = pytest.mark.usefixtures("workspace")

FROZEN = ROOT / "tests" / "frozen" / "zone_names_format_1.toml"
BOARD = name_zone(numbered(a=[7], b=[4, 7], c=[4], d=[4]), 4, "South <b>&")


def test_the_frozen_map_opens_whole_and_names_are_saved_and_taken_away():
    board = open_map(FROZEN).board
    assert (board.zone_names, board.print.pins_per_team) == ({4: "South"}, 5)
    save(BOARD, "m")
    document = open_map("m")
    assert '[zones.4]\nname = "South <b>&"' in document.text
    document.save(name_zone(name_zone(document.board, 4, " "), 7, "West"))
    assert open_map("m").board.zone_names == {7: "West"}
    assert "zones.4" not in open_map("m").text


@pytest.mark.parametrize("key", ["south", "04", "-1", '"٤"'])
def test_a_zones_table_needs_a_number(key, workspace):
    (workspace / "m.toml").write_text(f'format = 1\n\n[zones.{key}]\nname = "S"\n', "utf-8")
    with pytest.raises(MapkitError, match="not the number of a zone") as caught:
        open_map(workspace / "m.toml")
    assert caught.value.line == 3


def test_a_blank_name_is_none_and_can_be_filled_in(workspace):
    (workspace / "m.toml").write_text(FROZEN.read_text().replace("South", " "))
    document = open_map(workspace / "m.toml")
    assert document.board.zone_names == {}
    document.save(name_zone(document.board, 4, "North"))
    assert open_map(workspace / "m.toml").board.zone_names == {4: "North"}


def test_only_a_zone_that_exists_can_be_named():
    with pytest.raises(MapkitError, match="no region is in zone 5"):
        name_zone(BOARD, 5, "Nowhere")


def test_a_name_follows_its_zone_through_renumbering():
    result = derivation(BOARD, repack=True)
    assert result.board.zones == {1: ["a", "b"], 2: ["b", "c", "d"]}
    assert result.board.zone_names == {2: "South <b>&"}
    assert '"South <b>&" was zone 4, and is now zone 2.' in result.remarks


def test_a_name_with_no_like_zone_goes_and_that_is_said():
    scattered = set_zones(BOARD, {"a": [4], "b": [1], "c": [2], "d": [3]})
    old = name_zone(set_zones(replace(BOARD, zone_names={}), {"a": [4]}), 4, "All")
    new, notes = carry_zone_names(old, scattered)
    assert new.zone_names == {} and '"All", is gone' in notes[0]


def test_a_zone_with_no_name_is_described_by_where_it_lies():
    board = drawn("abc / def / ghi", a={"name": "Diner"}, i={"name": "Dock"})
    board = set_zones(board, {"a": [1, 4], "e": [2], "h": [3], "g": [5], "i": [4], "c": [6]})
    assert zone_places(board) == {
        1: "North-west, round Diner",
        2: "Centre",
        3: "South",
        4: "North-west to south-east, round Dock",
        5: "South-west",
        6: "North-east",
    }


def test_on_a_board_with_floors_every_zone_says_which():
    board = stacked({"hall": (0, 0, 100, 100)}, up={"loft": (0, 0, 100, 100)})
    places = zone_places(set_zones(board, {"hall": [1], "loft": [2]}))
    assert places == {1: "Main floor, centre", 2: "Up, centre"}


def test_the_reference_gives_a_name_or_else_a_place():
    page = text_of(page_called(printed(BOARD), "Sightlines"))
    assert "South <b>&" in page and "West" in page


def test_query_names_the_zone(run):
    save(BOARD, "m")
    assert "yes, by zone 4 (South <b>&)" in run("query", "m", "b", "--to", "c").stdout
    assert "Named zones: 4 (South <b>&)" in run("query", "m", "b").stdout
    answer = json.loads(run("query", "m", "b", "--format", "json").stdout)
    assert answer["zone_names"] == {"4": "South <b>&"}


def test_lint_warns_of_a_name_without_a_zone_and_no_safe_fix_loses_a_name(run):
    twins = name_zone(numbered(a=[1, 2], b=[1, 2]), 2, "Yard")
    save(replace(twins, zone_names={2: "Yard", 9: "Lost"}), "m")
    said = run("lint", "m", "--fix").stdout
    assert 'zone 9 is called "Lost"' in said and "redundant-zone" in said
    assert open_map("m").board.zones.keys() == {1, 2}
