"""One table of commands, against maps that are odd but normal, and files that are not maps."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from shapely import Polygon

from mapkit.api.maps import save
from mapkit.cli.main import mapkit
from mapkit.game.hexes import with_hex_regions
from mapkit.model import Expectation, Heightmap, Hex, Link, Map
from tests.boards import classed, drawn, shaped

COMMANDS = [
    "graph m",
    "graph m --format json",
    "graph m --format graphml",
    "query m FIRST --to LAST -o why.png",
    "diff m m --format json",
    "lint m --format json",
    "lint m --fix --unsafe-fixes",
    "derive m --format json",
    "render m -o board.svg",
    "build m",
    "export m -o m.geojson",
    "trace m --from colours --replace",
    "analyze m -o report.pdf",
    "playtest m --games 2 --cores 1 --format json",
    "hex compare m",
    "undo m",
]
TEAMS = {"a": {"spawn": "x", "zones": (1,)}, "b": {"spawn": "y", "zones": (2,)}}
BOW_TIE = Polygon([(0, 0), (100, 100), (100, 0), (0, 100)])
FLAT = Polygon([(0, 0), (50, 0), (100, 0)])


def odd_maps(folder):
    return {
        "empty": Map(),
        "one region": drawn("a"),
        "two islands": drawn("a.b", **TEAMS),
        "broken shapes": shaped(a=BOW_TIE, b=FLAT, c=(100, 0, 200, 100)),
        "left of the origin": shaped(a=(-200, -100, -100, 0), b=(-100, -100, 0, 0)),
        "dangling ids": replace(
            classed(drawn("abc", **TEAMS, c={"over": ("z", "c")}), az="climb"),
            links=(Link(("a", "z")),),
            expect=(Expectation("z", ("a",)), Expectation("a", ("z",))),
        ),
        "missing files": replace(
            drawn("ab", **TEAMS), picture=folder / "p.png", heightmap=Heightmap(folder / "h.png")
        ),
        "one hex": with_hex_regions(Map(hex=Hex(1, 1))),
        "only a Spire": with_hex_regions(Map(hex=Hex(1, 1, spires=("A1",)))),
    }


def invoke(command, regions=()):
    first, *_, last = [*regions, *regions] or "ab"
    words = command.replace("FIRST", first).replace("LAST", last).split()
    return CliRunner().invoke(mapkit, words, catch_exceptions=False)


@pytest.mark.parametrize("command", COMMANDS)
def test_an_odd_map_gives_an_answer_or_one_message(workspace, command):
    for name, board in odd_maps(workspace).items():
        (workspace / "maps" / "m.toml").unlink(missing_ok=True)
        save(board, "m")
        result = invoke(command, board.regions)
        assert result.exit_code in (0, 1, 2), name
        if result.exit_code == 2:
            assert result.stderr.count("error: ") == 1, name
        elif "json" in command.split():
            assert json.loads(result.stdout) is not None, name


@pytest.mark.parametrize("command", COMMANDS[:-1])
def test_a_mistake_in_the_map_is_named_and_the_file_is_left_alone(workspace, command):
    path = workspace / "maps" / "m.toml"
    path.write_text("format = 1\ntolerence = 3\n")
    result = invoke(command)
    assert result.exit_code == 2
    assert 'maps/m.toml:2: unknown key "tolerence"' in result.stderr
    assert path.read_text() == "format = 1\ntolerence = 3\n"


def test_ctrl_c_is_not_mistaken_for_findings(run, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("mapkit.api.graph.graph_map", interrupted)
    run("graph", "m", status=130)
