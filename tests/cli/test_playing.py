import json
import subprocess
from dataclasses import replace

import networkx
import pytest
from PIL import Image

from mapkit.api.maps import load, save
from mapkit.edits.regions import change_region, set_zones
from mapkit.model import Link
from tests.boards import classed, drawn

ODD = 'Łódź <b>&"x"\n::error @all \x1b[2J'


@pytest.fixture
def board(workspace):
    board = drawn("abc.d", a={"elevation": 2, "name": "Roof"}, d={"vision_loss": True, "name": ODD})
    board = set_zones(classed(board, ab="climb"), {"a": [4], "b": [7], "c": [4, 7]})
    board = replace(board, name="Test", links=(Link(("c", "d")),))
    save(board, "m")
    return board


def answer(run, *words):
    return json.loads(run(*words, "--format", "json").stdout)


def test_graph_gives_regions_and_borders(run, board):
    data = answer(run, "graph", "m")
    assert data["regions"]["a"] == {
        "name": "Roof",
        "elevation": 2,
        "zones": [4],
        "vision_loss": False,
        "spawn": None,
        "tags": [],
        "area": 10000,
        "bounds": [0, 0, 100, 100],
        "sees": ["c"],
        "rolls": [],
        "panel": None,
    }
    assert data["borders"] == [
        {"between": ["a", "b"], "crossing": "climb", "length": 100, "link": False},
        {"between": ["b", "c"], "crossing": "open", "length": 100, "link": False},
        {"between": ["c", "d"], "crossing": "open", "length": 0, "link": True},
    ]
    text = run("graph", "m").stdout
    assert "Test: 4 regions, 2 borders, 1 link" in text
    assert "\x1b" not in text


def test_graphml_and_dot_keep_names_as_text(run, board):
    graph = networkx.parse_graphml(run("graph", "m", "--format", "graphml").stdout)
    assert graph.nodes["d"]["name"] == ODD.replace("\x1b", "\ufffd")
    assert graph.edges["a", "b"]["crossing"] == "climb"
    dot = run("graph", "m", "--format", "dot").stdout
    assert r'label="Łódź <b>&\"x\"\n::error' in dot
    assert '"a" -- "b" [color=blue' in dot


def test_query_gives_moves_sight_and_targets(run, board):
    assert answer(run, "query", "m", "roof", "--range", "2") == {
        "region": "a",
        "moves": {"a": 0, "b": 1},
        "sees": ["c"],
        "rolls": [],
        "targets": {"a": {"distance": 0, "modifier": 0}, "c": {"distance": 2, "modifier": -2}},
    }
    assert answer(run, "query", "m", "b")["moves"] == {"b": 0, "c": 1}
    assert answer(run, "query", "m", "b", "--climber")["moves"] == {"a": 1, "b": 0, "c": 1}


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (
            "a --to c",
            ["it takes 2 steps: a > b > c", "yes, by zone 4", "needs range 2, with modifier -2"],
        ),
        ("b --to a", ["only a climber can", "they share no zone", "a is not in sight"]),
        ("c --to d", ["yes, in 1 step", "Vision Loss in d"]),
        ("b --to c", ["(exposure 1.00)", "yes, at range 1, with modifier 0"]),
    ],
)
def test_query_says_why(run, board, words, told):
    text = run("query", "m", *words.split()).stdout
    assert [phrase for phrase in told if phrase not in text] == []


def test_a_mistyped_map_or_region_gets_a_suggestion(run, board):
    save(board, "gulch")
    assert 'did you mean "gulch"' in run("graph", "gulc", status=2).stderr
    assert 'did you mean "gulch"' in run("diff", "gulc", "m", status=2).stderr
    assert 'maps/m.toml: there is no region "z"' in run("query", "m", "z", status=2).stderr
    assert "\n::" not in run("query", "m", ODD[:-1], status=2).stderr


def test_a_forgotten_map_name_makes_no_map(run, workspace):
    Image.new("RGB", (9, 9)).save("p.png")
    assert "a picture" in run("import", "picture", "p.png", status=2).stderr
    assert "name is empty" in run("import", "picture", "", "p.png", status=2).stderr
    assert not list(workspace.glob("*/*"))


@pytest.mark.parametrize("words", ["query m a", "query m a --to c", "diff m n"])
def test_answers_can_be_drawn(run, board, words):
    save(set_zones(classed(board, bc="blocked"), {"a": [7]}), "n")
    run(*words.split(), "-o", "why.png")
    with Image.open("why.png") as picture:
        assert len(picture.getcolors(1 << 24)) > 20
    assert ".png" in run(*words.split(), "-o", "why.gif", status=2).stderr


@pytest.mark.parametrize("words", ["query h A1", "diff h h", "hex compare h"])
def test_an_answer_is_never_drawn_over_the_maps_own_picture(run, words):
    Image.new("RGB", (90, 90)).save("p.png")
    run("hex", "new", "h", "--columns", "2", "--rows", "2", "--picture", "p.png")
    before = load("h").picture.read_bytes()
    assert "own files" in run(*words.split(), "-o", "source_images/p.png", status=2).stderr
    assert load("h").picture.read_bytes() == before


def test_diff_says_where_a_spire_came_and_went(run):
    run("hex", "new", "old", "--radius", "1", "--spires", "B1")
    run("hex", "new", "new", "--radius", "1", "--spires", "B2")
    assert "B1 is no longer a Spire\n  B2 is now a Spire" in run("diff", "old", "new").stdout


def git(*words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *words], check=True, capture_output=True)


@pytest.mark.parametrize("old", ["main:maps/m.toml", "main:m", "main", "HEAD~0"])
def test_diff_reads_a_git_revision(run, board, old):
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "First")
    assert run("diff", old, "m", "--exit-code").stdout == "Test: no change in play\n"
    save(set_zones(board, {"a": [7]}), "m")
    assert "Roof and b now see each other" in run("diff", old, "m").stdout
    run("diff", old, "m", "--exit-code", status=1)
    assert 'revision "mian"' in run("diff", "mian:maps/m.toml", "m", status=2).stderr
    assert "has no x.toml" in run("diff", "main:maps/x.toml", "m", status=2).stderr


def test_a_name_stays_text_in_markdown(run, board):
    from markdown_it import MarkdownIt

    save(change_region(board, "d", elevation=1, name="*a* [b](c) <i>\n# `d`"), "n")
    html = MarkdownIt().render(run("diff", "m", "n", "--format", "markdown").stdout)
    assert "<li>*a* [b](c) &lt;i&gt; # `d` is now at elevation 1 (was 0)</li>" in html


def test_a_hex_board_is_made_queried_and_compared(run, workspace):
    run("hex", "new", "h", "--radius", "5", "--spires", "f6")
    assert "already" in run("hex", "new", "h", "--radius", "2", status=2).stderr
    assert "blocked by the Spire at F6" in run("query", "h", "f2", "--to", "f7").stdout
    assert answer(run, "query", "h", "F2", "--to", "F7", "--spires", "none")["to"]["sees"]
    data = answer(run, "hex", "compare", "h", "-o", "rules.png")
    assert (data["hexes"], data["pairs"], len(data["differ"])) == (90, 8010, 864 + 72)
    assert {rule: len(pairs) for rule, pairs in data["one_way"].items()} == {"edge": 240, "line": 0}
    assert "differ on 0 ordered pairs" in run("hex", "compare", "h", "--spires", "").stdout


def test_pairs_too_many_to_list_are_still_counted(run, monkeypatch):
    monkeypatch.setattr("mapkit.model.limits.LISTED_PAIRS", 900)
    run("hex", "new", "h", "--radius", "5", "--spires", "F6")
    assert "936 pairs to list" in run("hex", "compare", "h", "--format", "json", status=2).stderr
    text = run("hex", "compare", "h").stdout
    assert "differ on 936 ordered pairs" in text
    assert "Under edge, 240 differ" in text


def test_a_hex_grid_fills_its_picture(run):
    Image.new("RGB", (500, 1000)).save("p.png")
    run("hex", "new", "h", "--columns", "3", "--rows", "2", "--picture", "p.png")
    regions = load("h").regions
    assert (regions["A1"].shape.bounds[0], regions["C1"].shape.bounds[2]) == (0, 500)


@pytest.mark.parametrize("options", ["", "--rows 3", "--radius 900", "--radius 2 --spires Z9"])
def test_an_impossible_grid_makes_no_file(run, workspace, options):
    run("hex", "new", "h", *options.split(), status=2)
    assert not list(workspace.glob("*/*"))


def test_init_overwrites_nothing(run, workspace):
    (workspace / ".gitignore").write_bytes(b"mine\r\noutput")
    (workspace / "maps" / "dry_gulch.toml").write_text("mine")
    for _ in range(2):
        run("init", "--example")
    assert (workspace / "maps" / "dry_gulch.toml").read_text() == "mine"
    assert (workspace / ".gitignore").read_bytes() == b"mine\r\noutput\r\n.mapkit/\r\n"
    assert (workspace / ".github" / "workflows" / "maps.yml").is_file()
