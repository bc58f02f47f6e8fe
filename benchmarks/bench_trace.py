"""Tracing a large picture, against a small one of the same level."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks.harness import DATA, Row, measure
from mapkit.derive.tracing.sources import from_colours, from_lines
from mapkit.model import Map
from mapkit.progress import silent


def rows() -> Iterator[Row]:
    overhead, world = DATA / "overwatch-overhead", DATA / "triplea/world_war_ii_revised/base.png"
    if overhead.exists():
        small, large = overhead / "route66.jpg", overhead / "route66_full.jpg"
        yield _row("trace Route 66 from colours, 5000²", _from_colours, large, small)
    if world.exists():
        with tempfile.TemporaryDirectory() as folder, Image.open(world) as image:
            large = Path(folder, "large.png")
            image.resize((2 * image.width, 2 * image.height), Image.Resampling.NEAREST).save(large)
            yield _row("trace a world map from lines, 7000 × 4000", _from_lines, large, world)


def _from_colours(picture: Path) -> int:
    return len(from_colours(Map(picture=picture), 40, silent).regions)


def _from_lines(picture: Path) -> int:
    return len(from_lines(Map(picture=picture), silent).regions)


def _row(job, trace, large: Path, small: Path) -> Row:
    ours, theirs = (measure(partial(trace, picture), repeat=1) for picture in (large, small))
    met = ours.seconds < 2 * theirs.seconds and ours.megabytes < 2 * theirs.megabytes
    agreement = f"{ours.answer} and {theirs.answer} regions"
    target = "under 2× the time and memory"
    return Row(job, "a quarter of the pixels", ours, theirs, target, met, agreement)
