"""What tells panels apart in print: a title, a frame, and the main floor's faint outline."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.render.board.plan import Plan
from mapkit.render.palette import MUTED
from mapkit.render.panels.layout import pieces_of, shift_of
from mapkit.render.panels.titles import find_title_places, title_block
from mapkit.render.scene import Box, Item, Shape, around

GHOST = "#8a94a6"
GHOST_DASH = (1.6, 1.1)
_APART = 5.0


def title_boxes(plan: Plan) -> list[Box]:
    return [plan.on_paper(shapely.box(*one.title)).bounds for one in pieces_of(plan.board).values()]


def move_titles(plan: Plan, seams: Sequence[LineString], page: Box) -> list[Box]:
    """The titles' boxes. One that a seam would cut goes elsewhere over its panel, or under it."""
    boxes, cuts = title_boxes(plan), shapely.MultiLineString(list(seams))
    crops = [plan.on_paper(one.crop) for one in pieces_of(plan.board).values()]
    for number, crop in enumerate(crops):
        left, top, right, bottom = own = boxes[number]
        if not cuts.intersects(shapely.box(*own)):
            continue
        size, flipped = (right - left, bottom - top), affinity.scale(crop, 1, -1, origin=(0, 0))
        under = ((x0, -y1, x1, -y0) for x0, y0, x1, y1 in find_title_places(size, flipped))
        # It must stay plainly nearer its own panel than any other.
        others = [*crops[:number], *crops[number + 1 :]]
        others += [shapely.box(*box) for box in boxes if box is not own]
        for box in (*find_title_places(size, crop), *under):
            place = shapely.box(*box)
            is_clear = not (cuts.dwithin(place, 1) or shapely.dwithin(others, place, _APART).any())
            if is_clear and around([box, page]) == page:
                boxes[number] = box
                break
    return boxes


def titles(plan: Plan, boxes: Sequence[Box]) -> Iterator[Item]:
    for id_, box in zip(pieces_of(plan.board), boxes, strict=True):
        title = title_block(plan.board, id_)
        yield title.scaled((box[2] - box[0]) / (title.width or 1)).at(*box[:2])


def frames(plan: Plan) -> list[BaseGeometry]:
    """Every panel's crop but the main picture's."""
    return [
        plan.on_paper(one.crop) for id_, one in pieces_of(plan.board).items() if id_ is not None
    ]


def ghosts(plan: Plan) -> Iterator[BaseGeometry]:
    """The outline of the main floor, where it would lie on each storey's panel."""
    board, pieces = plan.board, pieces_of(plan.board)
    if None not in pieces:
        return
    main = (plan.ground & plan.on_paper(pieces[None].crop)).boundary
    for id_, piece in pieces.items():
        if board.storey(id_) and main:
            x, y = shift_of(board, id_)
            moved = affinity.translate(main, x * plan.scale, y * plan.scale)
            yield moved & plan.on_paper(piece.crop).buffer(-0.8)


def frame_items(plan: Plan) -> list[Item]:
    """These lie beneath the regions' own lines."""
    return [
        *(Shape(ghost, stroke=GHOST, weight=0.35, dash=GHOST_DASH) for ghost in ghosts(plan)),
        *(Shape(frame, stroke=MUTED, weight=0.3) for frame in frames(plan)),
    ]
