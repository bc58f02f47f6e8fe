"""Neighbours against libpysal's fuzzy contiguity, and how `graph` grows with its input."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import geopandas
from libpysal.weights import fuzzy_contiguity

from benchmarks.harness import DATA, Row, measure
from mapkit.api.graph import graph_map
from mapkit.api.maps import load, save
from mapkit.api.shapes import import_regions
from mapkit.game.graph import border_lengths
from mapkit.model import Map, Pair, pair
from tests.boards import mosaic


def _fuzzy(frame: geopandas.GeoDataFrame, tolerance: float) -> set[Pair]:
    # Both shapes are buffered, so half the tolerance bridges the same gap.
    found = fuzzy_contiguity(frame, buffering=True, buffer=tolerance / 2, silence_warnings=True)
    return {pair(a, b) for a, others in found.neighbors.items() for b in others}


def _against_libpysal(name: str, board: Map) -> Row:
    shapes = [region.shape for region in board.regions.values()]
    frame = geopandas.GeoDataFrame(geometry=shapes, index=list(board.regions))
    ours = measure(lambda: set(border_lengths(board)), 5)
    theirs = measure(partial(_fuzzy, frame, board.tolerance), 5)
    both, only_ours = len(ours.answer & theirs.answer), len(ours.answer - theirs.answer)
    corners = len(theirs.answer - ours.answer)
    agreement = f"{both:,} pairs in both; {only_ours} only ours; {corners} short touches only its"
    met = ours.seconds <= theirs.seconds
    return Row(f"Neighbours, {name}", "libpysal", ours, theirs, "no slower", met, agreement)


def _growth(what: str, small: Map, large: Map, folder: Path) -> Row:
    runs = []
    for number, board in enumerate((large, small)):
        path = folder / f"{what}{number}.toml"
        save(board, path)
        runs.append(measure(lambda path=path: len(graph_map(path)["borders"])))
    ours, base = runs
    met = ours.seconds <= 12 * base.seconds and ours.megabytes <= 12 * base.megabytes
    target = "at most 12 times the time and memory"
    return Row(f"`graph` at ten times the {what}", "itself, on a tenth", ours, base, target, met)


def _finer(board: Map, step: float) -> Map:
    regions = {k: replace(r, shape=r.shape.segmentize(step)) for k, r in board.regions.items()}
    return replace(board, regions=regions)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for polygons in sorted(DATA.glob("triplea/*/polygons.txt")):
            path = folder / f"{polygons.parent.name}.toml"
            import_regions(path, polygons)
            yield _against_libpysal(f"TripleA `{path.stem}`", load(path))
        yield _against_libpysal("5,000 generated regions", mosaic(5000))
        yield _growth("regions", mosaic(500), mosaic(5000), folder)
        yield _growth("vertices", _finer(mosaic(200), 10), _finer(mosaic(200), 1), folder)
