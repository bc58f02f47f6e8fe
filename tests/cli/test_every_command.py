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

# Each command's status on each of `odd_maps`, in their order: empty, one region, two islands,
# broken shapes, left of the origin, dangling ids, missing files, one hex, only a Spire.
STATUSES = {
    "graph m": "000000000",
    "graph m --format json": "000000000",
    "graph m --format graphml": "000000000",
    "query m FIRST --to LAST -o why.png": "200000002",  # Two have no region to ask about.
    "diff m m --format json": "000000000",
    # A region with no zone is an error, and only boards of hexes or of nothing need none.
    "lint m --format json": "011111100",
    "lint m --fix --unsafe-fixes": "011111100",
    "build m": "011111100",
    "derive m --format json": "000000200",  # A missing heightmap is never guessed at.
    "render m -o board.svg": "000020000",  # A board begins at the origin, so this has no size.
    "export m -o m.geojson": "000000000",
    "trace m --from colours --replace": "222222222",  # None has a picture.
    "import level m": "222222222",  # None has a 3D level.
    "trace m --from level --replace": "222222222",
    "query m --at 1,2,3": "222222222",
    "analyze m -o report.pdf": "000000000",
    # Only these three have spawns for two teams, and a game needs no picture.
    "playtest m --games 2 --cores 1 --format json": "220220022",
    "suggest m --games 20 --cores 1 --format json": "220220022",
    "hex compare m": "222222200",
    "undo m": "222222222",  # Each is a new file.
}
COMMANDS = list(STATUSES)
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
    statuses = ""
    for name, board in odd_maps(workspace).items():
        (workspace / "maps" / "m.toml").unlink(missing_ok=True)
        save(board, "m")
        result = invoke(command, board.regions)
        statuses += str(result.exit_code)
        if result.exit_code == 2:
            assert result.stderr.count("error: ") == 1, name
        elif "json" in command.split():
            assert json.loads(result.stdout) is not None, name
    assert statuses == STATUSES[command]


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
