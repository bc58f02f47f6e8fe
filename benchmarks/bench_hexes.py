"""Sight between all hexes by the `line` rule, against testing each line with shapely."""

import random
from collections.abc import Iterator

import numpy as np
import shapely

from benchmarks.harness import Row, measure
from mapkit.edits.hexes import set_spires
from mapkit.game.hexes import grid_of, hex_of
from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome
from mapkit.model import Hex, Map

_CORNERS = np.array([(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)])


def _by_shapely(board: Map) -> np.ndarray:
    """One attacker's lines to a call, on a grid stretched so that shapely's answers are exact."""
    places = {name: (3 * q, q + 2 * r) for name, (q, r) in grid_of(board).cells.items()}
    spires = shapely.union_all(
        [shapely.Polygon(_CORNERS + places[n]) for n in hex_of(board).spires]
    )
    tree = shapely.STRtree(shapely.get_parts(spires))
    centres = np.array([places[name] for name in board.regions])
    table = np.zeros((len(centres), len(centres)), np.int8)
    for row, centre in zip(table, centres, strict=True):
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(centre, centres), axis=1))
        line, spire = tree.query(lines, "intersects")
        meeting = shapely.relate(lines[line], tree.geometries[spire]).astype("U2")
        row[line[meeting == "F1"]] = Outcome.ROLL
        row[line[meeting.astype("U1") == "1"]] = Outcome.BLOCKED
    return table


def rows() -> Iterator[Row]:
    bare = Map(hex=Hex(columns=30, rows=30, sight="line"))
    board = set_spires(bare, random.Random(0).sample(list(grid_of(bare).cells), 60))
    ours = measure(lambda: spire_sight(board).table())
    theirs = measure(lambda: _by_shapely(board), repeat=1)
    agreement = f"{(ours.answer != theirs.answer).sum()} of {ours.answer.size:,} pairs differ"
    met = ours.seconds * 20 <= theirs.seconds
    yield Row(
        "Hex sight, 30 × 30 with 60 Spires",
        "shapely",
        ours,
        theirs,
        "20 times as fast",
        met,
        agreement,
    )
