"""Putting test boards through lint."""

from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from mapkit.edits.regions import change_region, set_zones
from mapkit.files.document import Document
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.lint.check import check
from mapkit.lint.fixing import apply_fixes
from mapkit.model import Border, Crossing, Expectation, Link, Lint, Print, Sight, pair
from tests.boards import mosaic


def document_of(board, path=Path("maps/board.toml")):
    return Document.parse(path, b"format = 1\n").changed(board)


def zoned(board):
    """The board with all its regions in zone 1, so that sight gives no findings."""
    return set_zones(board, dict.fromkeys(board.regions, (1,)))


def ignoring(board, *rules):
    return replace(board, lint=Lint(rules))


def findings(board, **options):
    return check(document_of(board), **options)


def found(board, **options):
    """Each finding as its rule and its regions: `["gap b a"]`."""
    return [" ".join((f.rule, *f.regions)) for f in findings(board, **options)]


def mended(board, *, unsafe=False):
    return apply_fixes(document_of(board), check, unsafe=unsafe)[0].board


def play(board):
    graph, sight = Graph(board), Sightlines(board)
    heights = {id_: region.elevation for id_, region in board.regions.items()}
    return graph.walks, graph.climbs, graph.shots, heights, [sight.sees(r) for r in board.regions]


def line_of(text, header, index, key):
    """The line of a key in one of the tables with a header, or of the header if it has no key."""
    lines = [line.partition("#")[0].strip() for line in text.split("\n")]
    start = [n for n, line in enumerate(lines) if line == header][index] if header else -1
    table = takewhile(lambda n: not lines[n].startswith("["), range(start + 1, len(lines)))
    return 1 + next((n for n in table if lines[n].startswith(f"{key} =")), start)


def playable(across, seed=0):
    """A square mosaic with no faults. Its zones are its rows and its columns.

    It has two spawns, an objective, a hill, a red and a blue border, a link and an expectation.
    """
    count, last = across**2, f"r{across**2 - 1}"
    board = mosaic(count, seed)
    board = set_zones(
        board, {f"r{i}": (i // across + 1, across + i % across + 1) for i in range(count)}
    )
    board = change_region(board, "r0", spawn="attack")
    board = change_region(board, last, spawn="defend")
    board = change_region(board, f"r{2 * across + 2}", tags=("objective",))
    hill = f"r{across + 1}"
    board = change_region(board, hill, elevation=1)
    return replace(
        board,
        size=(across * 100, across * 100),
        sight=Sight(from_="zones"),
        print=Print(width=across * 60),
        borders=(
            Border(pair(hill, "r1"), Crossing.CLIMB),
            Border(pair("r2", "r3"), Crossing.BLOCKED),
        ),
        links=(Link(pair("r1", f"r{count - 2}")),),
        expect=(Expectation("r1", ("r2",), (last,)),),
    )
