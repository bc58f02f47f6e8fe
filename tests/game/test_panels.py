"""Panels in the model, the file and the rules."""

from dataclasses import replace

import pytest
from shapely import box

import mapkit
from mapkit.edits.on_panel import edit_panel, put_panel_map
from mapkit.edits.regions import change_region, delete_regions, put_regions
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.game.attacks import modifier_between
from mapkit.game.graph import Graph, border_lengths
from mapkit.model import Crossing, Expectation, Link, Panel, Region
from mapkit.model.panels import panel_map, panel_maps
from tests.boards import ROOT, drawn

SAMPLE = ROOT / "tests" / "frozen" / "panels_format_1.toml"


def test_regions_on_different_panels_are_neighbours_only_by_a_link():
    board = replace(drawn("abc", c={"panel": "up"}), panels={"up": Panel("up", storey=1)})
    assert list(border_lengths(board)) == [("a", "b")]
    assert Graph(replace(board, links=(Link(("a", "c")),))).walks["c"] == ["a"]


def test_the_lower_storey_is_lower_whatever_the_elevations():
    board = mapkit.load(SAMPLE)
    graph = Graph(board)
    assert "cellar" in graph.walks["hall"]
    assert (graph.walks["cellar"], graph.climbs["cellar"]) == ([], ["hall"])
    assert modifier_between(board, "hall", "cellar") == -1
    deep = replace(board, panels={"lower": Panel("lower", storey=-4)})
    assert modifier_between(deep, "cellar", "hall") == 2


def test_a_separate_view_counts_elevations():
    assert modifier_between(mapkit.load(SAMPLE), "road", "cellar") == 2


def test_a_panel_is_an_ordinary_map_with_the_main_keys_that_it_lacks():
    board = mapkit.load(SAMPLE)
    lower = board.panels["lower"]
    lower = replace(lower, heightmap=replace(lower.heightmap, scale=None))
    alone = panel_map(replace(board, panels={"lower": lower}), "lower")
    assert (list(alone.regions), list(alone.walls), alone.links) == (["cellar"], ["pillar"], ())
    assert (alone.heightmap.file.name, alone.heightmap.scale) == ("cellar.png", 0.5)
    assert alone.regions["cellar"].panel is None


def test_a_panel_put_back_unchanged_changes_nothing():
    board = replace(mapkit.load(SAMPLE), expect=(Expectation("hall", ("road",), ("cellar",)),))
    for id_, alone in panel_maps(board).items():
        back = put_panel_map(board, id_, alone)
        assert back == board
        assert list(back.regions) == list(board.regions)


def test_an_edit_of_one_panel_may_change_any_key_of_the_whole_board():
    board = mapkit.load(SAMPLE)
    theme = mapkit.load(SAMPLE.with_name("theme_format_1.toml"))
    keys = {key: getattr(theme, key) for key in ("name", "teams", "marks", "house_rules")}
    assert all(keys.values())
    edited = edit_panel(board, "lower", lambda alone: replace(alone, **keys))
    assert edited == replace(board, **keys)


def test_an_edit_of_one_panel_leaves_the_others():
    board = mapkit.load(SAMPLE)
    low = edit_panel(board, "lower", lambda alone: change_region(alone, "cellar", elevation=0))
    assert low == change_region(board, "cellar", elevation=0)
    twin = Region("hall", box(100, 0, 200, 100))
    grown = edit_panel(board, "lower", lambda alone: put_regions(alone, [twin]))
    assert (grown.regions["hall"].panel, grown.regions["hall_2"].panel) == (None, "lower")
    gone = edit_panel(board, "lower", lambda alone: delete_regions(alone, ["cellar"]))
    assert gone.links == (Link(("hall", "road"), Crossing.OPEN),)


def test_panels_are_saved_and_read_back(tmp_path):
    board = mapkit.load(SAMPLE)
    assert Document.open_or_new(tmp_path / "new.toml").save(board).board == board


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("[panels.a]\nstorey = 0", "storey 0 is the main picture"),
        ("[panels.a]\nstory = 1", "storey"),
        ("[panels.a.heightmap]\nscale = 2", 'has no "file"'),
        ("[hex]\nradius = 2\n[panels.a]", "a hex board cannot have panels"),
    ],
)
def test_a_mistake_in_a_panel_is_named(tmp_path, keys, words):
    with pytest.raises(MapkitError) as caught:
        Document.parse(tmp_path / "m.toml", f"format = 1\n{keys}\n".encode())
    assert words in f"{caught.value.cause} {caught.value.hint}"
    assert caught.value.line > 1
