"""Sight on stills of towns of blocks, beside the sight of the same towns from straight above.

The stills look down at 25° to 70°, through lenses of 30° and 90°, whole and cropped off centre,
with façades traced and untraced. The camera is one block's eight corners, clicked that far off.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from benchmarks.harness import Row, measure
from mapkit.derive.evidence import Evidence
from mapkit.geometry.camera import fit_camera
from mapkit.model import Map
from tests.towns import Pinhole, agreement, still, town


def towns_and_stills(slip: float) -> list[tuple[Map, Map]]:
    found = []
    ways = product((25, 40, 55, 70), (30, 90), ((800, 450), (1100, 250)), (False, True), range(2))
    for n, (pitch, field, aim, facades, _) in enumerate(ways):
        board, lens = town(100 + n), Pinhole(pitch, n * 37 % 90, field, aim)
        found.append((board, still(board, lens, facades=facades, slip=slip, seed=n)))
    return found


def trace_all(boards: tuple[Map, ...]) -> list[np.ndarray]:
    fit_camera.cache_clear()
    return [Evidence(board).exposures for board in boards]


def rows() -> Iterator[Row]:
    for slip in (0, 2, 5):
        twos = towns_and_stills(slip)
        kept, plain, hid, hidden = sum(agreement(*two) for two in twos)
        plans, stills = zip(*twos, strict=True)
        yield Row(
            f"Sight on {len(twos)} stills, clicks {slip} px off",
            "the same towns from above",
            measure(partial(trace_all, stills)),
            measure(partial(trace_all, plans)),
            "95% of plain sight kept, 90% of hidden pairs hidden",
            bool(kept >= 0.95 * plain and hid >= 0.9 * hidden),
            f"{kept / plain:.1%} of {plain:,} kept; {hid / hidden:.1%} of {hidden:,} hidden",
        )
