import json
import re
from dataclasses import replace

import numpy as np
import pytest
import shapely

from mapkit.api.maps import load, save
from mapkit.model import Expectation, Map
from tests.boards import drawn, shaped
from tests.terrains import on_heights, walled
from tests.zones.test_plans import numbered


@pytest.fixture
def yard(workspace):
    board = walled(drawn("abc", c={"name": "Roof"}), (100, 0, 100, 100))
    heights = np.tile(np.repeat([0, 0, 11], 100), (100, 1))
    save(on_heights(board, heights, workspace), "yard")
    return workspace / "maps" / "yard.toml"


def test_derive_says_what_it_changed_and_then_has_nothing_to_do(run, yard):
    said = run("derive", "yard").stdout
    for words in ("Roof: 0 → 1", "a and b: black → red", "b and Roof: black → blue"):
        assert words in said
    assert "Nobody sees a." in said
    assert "2 zones, proved the fewest" in said
    text = yard.read_bytes()
    assert run("derive", "yard", "--check").stdout == run("derive", "yard").stdout == ""
    assert yard.read_bytes() == text


def test_check_writes_nothing_and_exits_with_1(run, yard):
    text = yard.read_bytes()
    said = json.loads(run("derive", "yard", "--check", "--format", "json", status=1).stdout)
    assert said["elevations"] == {"c": {"old": 0, "new": 1}}
    assert said["borders"][0] == {"between": ["a", "b"], "old": "open", "new": "blocked"}
    assert said["sight"] == {"gained": [["b", "c"]], "lost": []}
    assert yard.read_bytes() == text


def test_only_leaves_the_other_pillars_alone(run, yard):
    run("derive", "yard", "--only", "Elevation, borders")
    board = load("yard")
    assert (board.regions["c"].elevation, len(board.borders), board.zones) == (1, 2, {})
    assert board.sight.from_ is None


def test_a_budget_lists_each_wrong_pair_and_the_trade_off(run, workspace):
    save(numbered(a=[1], b=[1, 2], c=[2]), "row")
    said = run("derive", "row", "--max-per-region", 1).stdout
    assert re.search(r"(a and b|b and c) should see each other", said)
    assert [line.split()[1:3] for line in said.splitlines()[-2:]] == [["1", "1"], ["0", "2"]]
    assert load("row").sight.max_per_region == 1


def test_too_few_zones_are_refused_and_nothing_is_written(run, yard):
    before = yard.read_bytes()
    assert "allow 2 zones or more" in run("derive", "yard", "--max-zones", 1, status=2).stderr
    assert yard.read_bytes() == before


def test_long_lists_are_summed_up_unless_asked_for(run, workspace):
    board = shaped(**{f"r{i}": (10 * i, 0, 10 * i + 10, 10) for i in range(30)})
    save(on_heights(board, np.full((10, 300), 15), workspace), "long")
    assert "r29: 0 → 1" in run("derive", "long", "--check", "--verbose", status=1).stdout
    said = run("derive", "long").stdout
    assert "Elevation of 30 regions: all now at level 1." in said
    assert len(said.splitlines()) < 10


def test_a_budget_names_every_wrong_pair_however_many(run, workspace):
    spokes = {id_: [n] for n, id_ in enumerate("abcdefghijklmnopqrstuv", 1)}
    save(numbered(z=range(1, 23), **spokes), "hub")
    said = run("derive", "hub", "--max-per-region", 1).stdout
    assert "gives up 21 pairs" in said
    assert len(re.split(", | and ", re.search("z should see (.*)", said)[1])) == 21


def test_a_contradiction_names_its_line_and_nothing_is_written(run, yard):
    expect = (Expectation("a", sees=("b",)), Expectation("b", hidden=("a",)))
    save(replace(load("yard"), expect=expect), "yard")
    text = yard.read_text()
    line = len(text[: text.rindex("[[expect]]")].splitlines()) + 1
    assert f"yard.toml:{line}: " in run("derive", "yard", status=2).stderr
    assert yard.read_text() == text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--only", "zone"], 'did you mean "zones"'),
        (["--only", ""], "not something that can be derived"),
        (["--only", "elevation", "--repack"], "zones are not being derived"),
    ],
)
def test_options_that_make_no_sense_are_refused(run, yard, words, said):
    assert said in run("derive", "yard", *words, status=2).stderr


BOW_TIE = shapely.Polygon([(0, 0), (100, 100), (100, 0), (0, 100)])
FLAT_LINE = shapely.Polygon([(0, 0), (50, 0), (100, 0)])


@pytest.mark.parametrize("heightmap", [False, True])
@pytest.mark.parametrize(
    "board",
    [
        Map(),
        drawn("a"),
        drawn("a", a={"vision_loss": True}),
        shaped(a=BOW_TIE, b=(100, 0, 200, 100)),
        shaped(a=FLAT_LINE, b=(0, 0, 200, 100)),
        shaped(a=FLAT_LINE),
        shaped(a=(-900, -90, -800, 0), b=(-800, -90, -700, 0)),
        replace(drawn("ab", a={"over": ("gone",)}), expect=(Expectation("gone", ("a",)),)),
    ],
)
def test_odd_maps_derive_and_settle(run, workspace, board, heightmap):
    if heightmap:
        board = on_heights(board, np.zeros((100, 200)), workspace, levels=None)
    save(board, "odd")
    run("derive", "odd", "--max-zones", 2)
    run("derive", "odd", "--check")
    assert all(r.zones or r.vision_loss for r in load("odd").regions.values())


def test_a_hex_board_gets_elevations_and_no_zones(run, workspace):
    (workspace / "maps" / "h.toml").write_text("format = 1\n[hex]\ncolumns = 3\nrows = 2\n")
    save(on_heights(replace(load("h"), size=(300, 200)), np.full((200, 300), 15), workspace), "h")
    assert "no zones" in run("derive", "h").stderr
    assert {(r.elevation, r.zones) for r in load("h").regions.values()} == {(1, ())}
