"""Tiling a large screenshot onto A4, against pdfposter; and `render` at ten times the size."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from benchmarks.harness import DATA, Row, Run, measure
from mapkit.api.maps import save
from mapkit.api.render import render_map
from mapkit.model import Map, Print
from tests.boards import mosaic

_SCREENSHOT = DATA / "overwatch-overhead" / "route66_full.jpg"


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if _SCREENSHOT.exists():
            yield from _tiling(folder)
        yield from _scaling(folder)


def _board(regions: int, width: float, picture: Path | None = None, vertices: int = 0) -> Map:
    """Regions with zones and elevations. Wavy borders give each about that many vertices."""
    board = mosaic(regions)
    made = {}
    for number, (id_, region) in enumerate(board.regions.items()):
        shape = region.shape
        if vertices:
            dense = shapely.segmentize(shape, 400 / vertices)
            shape = shapely.transform(dense, lambda xy: xy + 3 * np.sin(xy[:, ::-1] / 9) + 3)
        zones = (number // 4 + 1, number // 4 + 2)
        made[id_] = replace(region, shape=shape, zones=zones, elevation=number % 3)
    side = np.ceil(np.sqrt(regions)) * 100 + 6
    return replace(board, regions=made, size=(side, side), picture=picture, print=Print(width))


def _tiling(folder: Path) -> Iterator[Row]:
    path, tiled, poster, split = (folder / n for n in ("a.toml", "a.pdf", "b.pdf", "c.pdf"))
    save(_board(49, 900, _SCREENSHOT), path)

    def mapkit(*words: object) -> None:
        _run(sys.executable, "-m", "mapkit", "render", path, *words)

    def ours(reference: str) -> int:
        mapkit("-o", tiled, reference)
        return tiled.stat().st_size

    def theirs(reference: str) -> int:
        mapkit("-o", poster, "--paper", "poster", reference)
        _run(Path(sys.executable).with_name("pdfposter"), "-m", "a4", "-s", "1", poster, split)
        return split.stat().st_size

    for job, reference in (
        ("sheets only", "--no-reference"),
        ("with the reference", "--reference"),
    ):
        mine, peer = measure(lambda r=reference: ours(r)), measure(lambda r=reference: theirs(r))
        yield Row(
            f"A4 tiling of a 5000² screenshot, {job}",
            "our poster through pdfposter",
            mine,
            peer,
            "no slower, no larger",
            mine.seconds <= peer.seconds and mine.answer <= peer.answer,
            f"{mine.answer / 1e6:.3f} MB against {peer.answer / 1e6:.3f} MB",
        )


def _scaling(folder: Path) -> Iterator[Row]:
    pictures = [folder / "small.jpg", folder / "large.jpg"]
    grain = Image.fromarray(np.random.default_rng(0).integers(0, 256, (300, 300, 3), np.uint8))
    for path, side in zip(pictures, (2500, 7906), strict=True):
        grain.resize((side, side)).save(path)
    cases = {
        "regions (100 to 1,000)": (_board(100, 450), _board(1000, 1440)),
        "vertices (10,000 to 100,000)": tuple(_board(49, 400, vertices=n) for n in (200, 2000)),
        "pixels (6 to 62 million)": tuple(_board(49, 800, picture) for picture in pictures),
    }
    for what, boards in cases.items():
        small, large = (_rendering(board, folder / "scaled.toml") for board in boards)
        memory = large.megabytes / max(small.megabytes, 1)
        yield Row(
            f"`render` at ten times the {what}",
            "itself, on a tenth",
            large,
            small,
            "at most 12 times the time and memory",
            large.seconds <= 12 * small.seconds and memory <= 12,
            f"{memory:.1f} times the memory",
        )


def _rendering(board: Map, path: Path) -> Run:
    path.unlink(missing_ok=True)
    save(board, path)
    return measure(lambda: render_map(path, path.with_suffix(".pdf")).pages, repeat=2)


def _run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True, capture_output=True)
