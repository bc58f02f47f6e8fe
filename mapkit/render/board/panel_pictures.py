"""The pictures of all the panels as one, each cut to its own place."""

import math
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops
from shapely import affinity

from mapkit.geometry.shapes import Area, repair_shape
from mapkit.render.backdrop import (
    Backdrop,
    Fade,
    as_backdrop,
    kept_part,
    mask_of,
    printed_picture,
    whole_picture,
)
from mapkit.render.board.plan import Plan
from mapkit.render.panels.layout import pieces_of
from mapkit.render.scene import Box

_MOST_PIXELS = 60e6


class _Part(NamedTuple):
    """`crop` and `fade` are measured from the corner of the picture's `box`."""

    file: Path
    version: tuple[int, int]
    box: Box
    crop: Area
    fade: Fade | None


def panels_backdrop(plan: Plan, page: Box, *, faded: bool, dots: float | None) -> Backdrop:
    """At least one panel must have a picture."""
    return _compose(tuple(_parts(plan, faded)), page, dots)


def _parts(plan: Plan, faded: bool) -> Iterator[_Part]:
    for piece in pieces_of(plan.board).values():
        if piece.picture and piece.picture.is_file():
            x, y, width, height = (side * plan.scale for side in (*piece.shift, *piece.size))
            crop, stat = plan.on_paper(piece.crop), piece.picture.stat()
            ground = affinity.translate(repair_shape(plan.ground & crop), -x, -y)
            frame = (0.0, 0.0, width, height)
            kept = whole_picture(frame) if piece.is_still else kept_part(piece.picture, ground)
            yield _Part(
                piece.picture,
                (stat.st_mtime_ns, stat.st_size),
                (x, y, x + width, y + height),
                affinity.translate(crop, -x, -y),
                Fade(ground, kept) if faded and not ground.is_empty else None,
            )


@lru_cache(maxsize=1)
def _compose(parts: tuple[_Part, ...], page: Box, dots: float | None) -> Backdrop:
    width, height = page[2] - page[0], page[3] - page[1]
    most, whole = math.sqrt(_MOST_PIXELS / (width * height)), None
    for part in parts:
        frame = (0.0, 0.0, part.box[2] - part.box[0], part.box[3] - part.box[1])
        image = printed_picture(part.file, frame, part.fade, min(dots or most, most))
        image.paste((255, 255, 255), mask=ImageChops.invert(mask_of(part.crop, image.size, frame)))
        if whole is None:
            fineness = min(image.width / frame[2], most)
            size = max(round(width * fineness), 1), max(round(height * fineness), 1)
            whole = Image.new("RGB", size, "white")
        across, down = image.width / frame[2], image.height / frame[3]
        x, y = (page[0] - part.box[0]) * across, (page[1] - part.box[1]) * down
        # Only the panel's own part of the whole is worked on.
        dot = whole.width / width
        left, top, right, bottom = (
            round((side + part.box[n % 2] - page[n % 2]) * dot)
            for n, side in enumerate(part.crop.bounds)
        )
        window = left - 1, top - 1, right + 1, bottom + 1
        source = [
            (x, y)[n % 2] + side / dot * (across, down)[n % 2] for n, side in enumerate(window)
        ]
        under = whole.crop(window)
        # At one scale, as storeys are, pixels need only be moved.
        how = (
            Image.Resampling.NEAREST if abs(across / dot - 1) < 1e-3 else Image.Resampling.BILINEAR
        )
        placed = image.transform(under.size, Image.Transform.EXTENT, source, how, fillcolor="white")
        whole.paste(ImageChops.darker(under, placed), window[:2])
    assert whole
    return as_backdrop(whole, page, sum(part.version[1] for part in parts))
