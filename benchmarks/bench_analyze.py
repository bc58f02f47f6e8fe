"""What `analyze` costs with ten times the hexes, which is a hundred times the pairs."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Row, Run, measure
from mapkit.api.maps import save
from mapkit.edits.hexes import set_spires
from mapkit.edits.regions import change_region
from mapkit.game.hexes import grid_of
from mapkit.game.spires import Rule
from mapkit.model import Hex, Map


def _board(side: int, rule: Rule) -> Map:
    """One hex in sixteen is a Spire. The spawns are at the two ends."""
    board = Map(hex=Hex(columns=side, rows=side, sight=rule))
    board = set_spires(board, random.Random(0).sample(list(grid_of(board).cells), side**2 // 16))
    ids = list(board.regions)
    board = change_region(board, ids[side // 2], spawn="attack")
    board = change_region(board, ids[-side // 2], spawn="defend")
    return change_region(board, ids[(len(ids) + side) // 2], tags=("objective",))


def _analyze(board: Map) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        save(board, Path(folder, "hexes.toml"))
        words = [sys.executable, "-m", "mapkit", "analyze", str(Path(folder, "hexes.toml"))]
        return measure(lambda: len(subprocess.check_output(words)), repeat=1)


def rows() -> Iterator[Row]:
    for rule in ("edge", "line"):
        large, small = (_analyze(_board(side, rule)) for side in (100, 32))
        job, met = f"Analyze 10,000 hexes by the `{rule}` rule", large.seconds <= 12 * small.seconds
        yield Row(job, "mapkit on 1,024", large, small, "12 times as long", met)
