"""Drawn inputs for tracing, and how a traced board is compared with the true one."""

import io

import numpy as np
import shapely
from PIL import Image, ImageDraw

from mapkit.game.graph import Graph
from mapkit.geometry.shapes import polygons
from mapkit.model import Map, pair
from mapkit.progress import silent
from mapkit.tracing.draft import with_draft
from mapkit.tracing.lines import draft_from_lines

MARGIN = 40


def sketch(board, *, ink="black", width=3, paper="white", fills=(), pens=(), smooth=1):
    """A board's outlines on paper, moved in by `MARGIN`. `pens` colours borders, by pair of ids."""
    _, _, right, bottom = shapely.total_bounds([r.shape for r in board.regions.values()])
    size = round(right) + 2 * MARGIN, round(bottom) + 2 * MARGIN
    image = Image.new("RGB", (size[0] * smooth, size[1] * smooth), paper)
    draw = ImageDraw.Draw(image)

    def points(line):
        return ((shapely.get_coordinates(line) + MARGIN) * smooth - 0.5).ravel().tolist()

    for id_, fill in dict(fills).items():
        draw.polygon(points(board.regions[id_].shape.exterior), fill)
    rings = [r for region in board.regions.values() for r in shapely.get_rings(region.shape)]
    lines = [(ring, ink) for ring in rings]
    for (a, b), pen in dict(pens).items():
        lines.append((shapely.line_merge(board.regions[a].shape & board.regions[b].shape), pen))
    for line, pen in lines:
        draw.line(points(line), pen, width * smooth, joint="curve")
    return image.reduce(smooth)


def as_jpeg(image, quality=60):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")


def traced_lines(image):
    return with_draft(Map(), draft_from_lines(image, image.size, silent))


def shapes_of(board):
    return [region.shape for region in board.regions.values()]


def iou(a, b):
    shared = (a & b).area
    return shared / (a.area + b.area - shared)


def assert_same_board(true, traced, *, shift=MARGIN, scale=1):
    """The same regions, neighbours, crossings and elevations, whatever the ids."""
    assert len(traced.regions) == len(true.regions)
    twin = {}
    for id_, region in true.regions.items():
        shape = shapely.transform(region.shape, lambda points: points * scale + shift)
        overlap, twin[id_] = max((iou(shape, r.shape), r.id) for r in traced.regions.values())
        assert overlap >= 0.9, id_
        assert traced.regions[twin[id_]].elevation == region.elevation, id_
    borders = [edge for edge in Graph(true).edges if not edge.link]
    expected = {pair(*(twin[id_] for id_ in edge.between)): edge.crossing for edge in borders}
    assert {edge.between: edge.crossing for edge in Graph(traced).edges} == expected


def assert_exact_borders(shapes):
    assert all(shape.is_valid and len(polygons(shape)) == 1 for shape in shapes)
    assert shapely.coverage_is_valid(np.array(shapes, object))
