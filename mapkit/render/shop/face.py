"""One page of an exact size, which the board is scaled and turned to fill."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely
from PIL import ImageStat
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.edits.framing import reframe
from mapkit.errors import MapkitError, listed
from mapkit.files.pictures import board_size
from mapkit.geometry.shapes import XY
from mapkit.model import Map
from mapkit.model.papers import POSTER
from mapkit.progress import Progress
from mapkit.render.backdrop import floats_on
from mapkit.render.blocks import Block
from mapkit.render.board.arranging import box_of
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.captions import hex_tag
from mapkit.render.board.panel_frames import title_boxes
from mapkit.render.board.plan import Plan
from mapkit.render.pages.plate import Plate
from mapkit.render.palette import PAPER
from mapkit.render.printing import bare_plate
from mapkit.render.scene import Box, Group, Item, Page, Shape, grown
from mapkit.render.shop.fitting import MARGIN, Fit, fit_board, folds_of, largest_scale
from mapkit.render.shop.key import key_forms
from mapkit.render.turned_picture import plain_colour

_SMALLEST, _LARGEST = 150.0, 5000.0
_WORTH_A_SLANT = 1.12
"""A board is printed at a slant only if that makes it so many times larger."""
_REPACKS = (1.05, 1.15, 1.25, 1.4)
_SAFE = 5.0
"""No label comes nearer to the trim."""


@dataclass(frozen=True)
class Face:
    """`plate` has the board at the size that it came to."""

    plate: Plate
    page: Page
    notes: list[str]
    warnings: list[str]


def shop_face(
    board: Map,
    title: str,
    trim: XY,
    *,
    bleed: float,
    labels: bool,
    counters: bool,
    lifted: bool,
    progress: Progress,
) -> Face:
    if not _SMALLEST <= min(trim) <= max(trim) <= _LARGEST:
        cause = "a board of {:,.0f} × {:,.0f} mm cannot be made".format(*trim)
        raise MapkitError(cause, f"its sides must be {_SMALLEST:g} to {_LARGEST:,.0f} mm")

    def plate_at(source: Map, width: float | None, paper: str = POSTER) -> Plate:
        settings = replace(source.print, width=width, paper=paper)
        return bare_plate(replace(source, print=settings), title, counters=counters)

    first = plate_at(board, board.print.width)
    forms = list(key_forms(first, min(max(min(trim) / 460, 0.8), 1.5))) if labels else [[]]
    angle, size, rough = _best_way(first.drawing, trim, forms)
    width = first.drawing.plan.frame[2] * rough.scale
    upright = plate_at(board, width)
    if first.drawing.pieces:
        # Panels that are packed as if for one sheet of this size may fill it better.
        packed = (plate_at(board, width * more, "{}x{}mm".format(*size)) for more in _REPACKS)
        upright = max([upright, *packed], key=lambda one: _width_on_face(one.drawing, size, forms))
    turned, turn = _turn_board(board, angle, upright.drawing.plan.scale)
    plate = (
        plate_at(turned, board_size(turned)[0] * upright.drawing.plan.scale) if angle else upright
    )
    fit = _off_the_folds(
        plate.drawing.plan, _fit(plate.drawing, 0, size, forms) or _too_small(trim), size
    )
    drawing = replace(_labelled(plate.drawing.plan, fit, size, labels, progress), lifted=lifted)
    source = replace(upright.drawing, lifted=lifted) if angle and board.picture else drawing
    beneath = [replace(turn, items=source.beneath)] if source is not drawing else drawing.beneath
    items: list[Item] = [
        Shape(shapely.box(*grown((0, 0, *size), bleed + 1)), _ground_colour(source)),
        Group([*beneath, *drawing.tints, *drawing.lines, *drawing.lettering], fit.shift, fit.scale),
        *(card.at(*at) for card, at in fit.key),
    ]
    items = items if size == trim else [Group(items, (trim[0], 0), turn=90)]
    degrees = angle + 90 * (size != trim)
    notes = [f"The board is turned by {degrees}° to fill the face."] if degrees else []
    page = Page(*trim, items, "Board", bleed)
    return Face(replace(plate, drawing=drawing), page, notes, list(_folded_labels(drawing)))


def _width_on_face(drawing: BoardScene, size: XY, forms: list[list[Block]]) -> float:
    """Nothing, if the labels would have to shrink much with it."""
    fit = _fit(drawing, 0, size, forms)
    return drawing.plan.frame[2] * fit.scale if fit and fit.scale > 0.9 else 0.0


def _labelled(plan: Plan, fit: Fit, size: XY, labels: bool, progress: Progress) -> BoardScene:
    def on_board(box: Box) -> Box:
        left, top, right, bottom = (
            (side - fit.shift[n % 2]) / fit.scale for n, side in enumerate(box)
        )
        return left, top, right, bottom

    across, down = folds_of(size)
    folds = [on_board((x, 0, x, size[1])) for x in across] + [
        on_board((0, y, size[0], y)) for y in down
    ]
    return BoardScene(
        plan,
        labels,
        seams=tuple(LineString([box[:2], box[2:]]) for box in folds),
        folds=True,
        within=on_board(grown((0, 0, *size), -_SAFE)),
        taken=tuple(on_board(grown(box_of(card, at), 1)) for card, at in fit.key),
        progress=progress,
    )


def _ground_colour(drawing: BoardScene) -> str:
    """What suits the picture, where it does not reach."""
    if not (drawing.backdrop and drawing.fills_frame):
        return PAPER
    proof = drawing.backdrop.proof
    dark = [round(0.35 * part) for part in ImageStat.Stat(proof).mean]
    return "#" + bytes(plain_colour(np.asarray(proof.reduce(4))) or dark).hex()


def _too_small(trim: XY) -> Fit:
    cause = "a face of {:.0f} × {:.0f} mm has no room for the board and its key".format(*trim)
    raise MapkitError(cause, "choose a larger board")


def _best_way(drawing: BoardScene, trim: XY, forms: list[list[Block]]) -> tuple[int, XY, Fit]:
    """The slant, the face's size the way round that the board lies, and the fit."""
    sizes = list(dict.fromkeys((trim, (trim[1], trim[0]))))
    ways = [(0, size) for size in sizes]
    if _may_slant(drawing):
        hull = _shapes(drawing)[0].convex_hull
        slants = [(angle, size) for angle in range(-45, 46, 5) if angle for size in sizes]
        slants.sort(key=lambda way: -largest_scale(affinity.rotate(hull, way[0], (0, 0)), way[1]))
        ways += slants[:3]
    fits = [
        (angle, size, fit) for angle, size in ways if (fit := _fit(drawing, angle, size, forms))
    ]
    fits = fits or [(0, trim, _too_small(trim))]
    return max(fits, key=lambda way: round(way[2].scale / (_WORTH_A_SLANT if way[0] else 1), 3))


def _may_slant(drawing: BoardScene) -> bool:
    """Not a grid, panels or a still, nor a picture whose edges would show."""
    board = drawing.plan.board
    if board.hex or drawing.pieces or board.camera:
        return False
    return not drawing.has_picture or bool(board.picture and floats_on(board.picture))


def _shapes(drawing: BoardScene) -> tuple[BaseGeometry, BaseGeometry]:
    """All that must be on the face, and the part of it that the key may not cover."""
    plan = drawing.plan
    parts = [plan.ground.simplify(0.5), *plan.insets.values(), *plan.inset_leaders, *drawing.pieces]
    played = shapely.union_all(parts) if not plan.ground.is_empty else shapely.box(*plan.frame)
    is_still = plan.board.camera and drawing.fills_frame
    return played | shapely.box(*plan.frame) if is_still else played, played


def _fit(drawing: BoardScene, angle: int, size: XY, forms: list[list[Block]]) -> Fit | None:
    whole, played = (affinity.rotate(shape, angle, (0, 0)) for shape in _shapes(drawing))
    return fit_board(whole, played, size, forms)


def _turn_board(board: Map, angle: int, scale: float) -> tuple[Map, Group]:
    """The map turned, so that its labels stay upright, and the group that turns its picture."""
    if not angle:
        return board, Group(())
    frame = affinity.rotate(shapely.box(0, 0, *board_size(board)), angle, (0, 0))
    left, top, right, bottom = frame.bounds
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    matrix = np.array([[cos, -sin, -left], [sin, cos, -top], [0, 0, 1]])
    size = math.ceil(right - left), math.ceil(bottom - top)
    turned = replace(reframe(board, matrix, size), size=size)
    return turned, Group((), (-left * scale, -top * scale), turn=angle)


def _off_the_folds(plan: Plan, fit: Fit, size: XY) -> Fit:
    """Move the board a little, for the words that cannot move: hexes' names and panels' titles."""
    hexes = {**plan.shapes, **plan.spires} if plan.board.hex else {}
    fixed = [*title_boxes(plan), *(box_of(*hex_tag(name, shape)) for name, shape in hexes.items())]
    boxes = np.reshape(fixed, (-1, 4)) * fit.scale
    nudges = sorted(np.arange(_SAFE - MARGIN, MARGIN - _SAFE + 0.1, 0.25).tolist(), key=abs)

    def nudged(axis: int) -> float:
        folds = np.subtract(folds_of(size)[axis], fit.shift[axis])[:, None]

        def count_cut(by: float) -> int:
            return int(
                (
                    (boxes[:, axis] - 0.5 < folds - by) & (folds - by < boxes[:, axis + 2] + 0.5)
                ).sum()
            )

        return fit.shift[axis] + float(min(nudges, key=count_cut))

    return replace(fit, shift=(nudged(0), nudged(1)))


def _folded_labels(drawing: BoardScene) -> Iterator[str]:
    folds, regions = shapely.MultiLineString(list(drawing.seams)), drawing.plan.board.regions
    cut = (label for label in drawing.labelling.labels if folds.intersects(shapely.box(*label.box)))
    if names := listed(dict.fromkeys(regions[label.region].title for label in cut), 5):
        yield f"a fold crosses the label of {names}\n  a board of another size may clear it"
