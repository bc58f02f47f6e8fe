"""Sight on a board of three storeys, beside as many regions on one picture."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely

from benchmarks.harness import Row, measure
from mapkit.derive.evidence import Evidence
from mapkit.model import Map, Panel
from tests.boards import mosaic


def storeys(count: int) -> Map:
    """A third of the regions on each: a cellar, a ground floor, and galleries round open wells."""
    regions = {}
    for seed, (panel, every) in enumerate(((None, 1), ("cellar", 1), ("gallery", 2))):
        own = list(mosaic(every * count // 3, seed).regions.values())[::every]
        for number, region in enumerate(own):
            shape = shapely.transform(region.shape, lambda xy: xy / every**0.5)  # noqa: B023
            id_ = f"{panel}{number}"
            regions[id_] = replace(region, id=id_, shape=shape, panel=panel, elevation=number % 3)
    panels = {"cellar": Panel("cellar", storey=-1), "gallery": Panel("gallery", storey=1)}
    return Map(regions=regions, panels=panels)


def exposures(board: Map) -> float:
    return float((Evidence(board).exposures > 0).mean())


def rows() -> Iterator[Row]:
    flat = mosaic(108)
    raised = {k: replace(r, elevation=n % 3) for n, (k, r) in enumerate(flat.regions.items())}
    ours = measure(partial(exposures, storeys(108)))
    theirs = measure(partial(exposures, replace(flat, regions=raised)))
    yield Row(
        "Sight between 108 regions on three storeys",
        "108 regions on one picture",
        ours,
        theirs,
        "at most 10 times as long",
        ours.seconds <= 10 * theirs.seconds,
        f"{ours.answer:.0%} and {theirs.answer:.0%} of the pairs have a clear line",
    )
