"""Tracing a screenshot with its walls, beside tracing it as a picture that draws none.

The peer is mapkit with the search for lines switched off, which is how it traced before it read
walls: on a finer grid, from edges alone.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.harness import DATA, Row, measure
from mapkit.api.maps import load
from mapkit.api.trace import trace_map
from mapkit.geometry.shapes import roomiest
from mapkit.model import Map
from mapkit.tracing import screenshot
from mapkit.tracing.linework.finding import Linework

_WATERSHED = 0.64
"""The mean IoU of a compact watershed from the same places."""


def with_walls(picture: Path) -> tuple[int, int]:
    traced = trace_map(Map(picture=picture), source="colours", count=40, walls=True)
    return len(traced.regions), len(traced.walls)


def without_lines(picture: Path) -> int:
    with patch.object(screenshot, "find_linework", return_value=Linework()):
        return len(trace_map(Map(picture=picture), source="colours", count=40).regions)


def match_places(worked: Map) -> float:
    spots = [(*roomiest(region.shape)[0], id_) for id_, region in worked.regions.items()]
    grown = trace_map(Map(picture=worked.picture), source="colours", places=spots).board.regions
    twos = [(grown[id_].shape, region.shape) for id_, region in worked.regions.items()]
    return float(np.mean([(a & b).area / (a | b).area for a, b in twos]))


def rows() -> Iterator[Row]:
    for name in ("route66", "kingsrow", "hanamura"):
        if (picture := DATA / "overwatch-overhead" / f"{name}.jpg").exists():
            ours, theirs = (measure(partial(job, picture)) for job in (with_walls, without_lines))
            yield Row(
                f"Tracing 40 regions and the walls of {name}, 2,500 px",
                "mapkit, reading no lines",
                ours,
                theirs,
                "no slower",
                ours.seconds <= theirs.seconds,
                "{} regions and {} walls".format(*ours.answer),
            )
    if (file := DATA / "boards" / "route66.toml").exists() and (worked := load(file)).picture:
        ours = measure(partial(match_places, worked))
        yield Row(
            "Growing 60 regions from places on Route 66, 5,300 px",
            "mapkit's draft, reading no lines",
            ours,
            measure(partial(without_lines, worked.picture)),
            f"mean IoU above {_WATERSHED}",
            ours.answer > _WATERSHED,
            f"mean IoU {ours.answer:.3f} with the worked board",
        )
