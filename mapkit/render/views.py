"""Boards with overlays, to look at rather than play on: in a box on a page, or as a PNG."""

import math
from collections.abc import Iterator, Sequence

import shapely

from mapkit.files.pictures import board_size
from mapkit.render import fonts
from mapkit.render.blocks import Block, flow_blocks, row, words
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.overlays import Flag, Trace, View, Wash
from mapkit.render.palette import INK, PAPER, ink_on
from mapkit.render.panels.layout import pieces_of
from mapkit.render.png import png_bytes
from mapkit.render.scene import (
    Box,
    Disc,
    Group,
    Item,
    Page,
    Shape,
    around,
    fit_in_box,
    grown,
    rounded_box,
)
from mapkit.render.sight_evidence import rulers, survey_key, survey_shapes

_SHRINK = 0.56
"""A view's lines and labels, against those of a printed board."""
_PIXELS = 6.4
"""Pixels to a millimetre in a PNG."""
_MARGIN = 4.0
_TITLE = 4.4
_BORDER = 0.9


def views_png(views: Sequence[View], width: int = 1600, columns: int | None = None) -> bytes:
    """The views side by side, in rows of `columns`, as a PNG `width` pixels wide."""
    with fonts.using(*(view.board.print.font for view in views)):
        return png_bytes(_views_page(views, width, columns), width)


def _views_page(views: Sequence[View], width: int, columns: int | None) -> Page:
    shape = max((_aspect(view) for view in views), default=0.5)
    columns = columns or max(1, min(len(views), round(math.sqrt(len(views) * shape * 1.6))))
    across = max(width / _PIXELS, 40.0 * columns)
    cell = (across - _MARGIN) / columns - _MARGIN
    items: list[Item] = []
    top = _MARGIN
    for first in range(0, len(views), columns):
        shown = views[first : first + columns]
        height = max(min(view_height(view, cell), 3 * cell) for view in shown)
        for number, view in enumerate(shown):
            left = _MARGIN + number * (cell + _MARGIN)
            items += place_view(view, (left, top, left + cell, top + height))
        top += height + _MARGIN
    return Page(across, top, items)


def view_height(view: View, width: float) -> float:
    """The height of the box that a view fills at some width, with its title and its key."""
    return width * _aspect(view) + _title(view, width).height + _key(view, width).height


def place_view(view: View, box: Box) -> list[Item]:
    """A view as large as fits in a box on a page, with its title at the top."""
    left, top, right, bottom = box
    title, key = _title(view, right - left), _key(view, right - left)
    room = max(bottom - top - title.height - key.height, 1.0)
    window = _window(view)
    scale = min((right - left) / (window[2] - window[0]), room / (window[3] - window[1])) / _SHRINK
    plan = Plan(view.board, board_size(view.board)[0] * scale)
    drawing = BoardScene(plan, view.labels, small=True, dots=8 * _SHRINK)
    extent = (window[0] * scale, window[1] * scale, window[2] * scale, window[3] * scale)
    foot = top + title.height + (extent[3] - extent[1]) * _SHRINK
    area = (left, top + title.height, right, foot)
    board = fit_in_box(_layers(drawing, view), extent, area)
    shown = Group(
        [board, *(rulers(window, board, scale) if view.survey and not drawing.pieces else ())],
        clip=grown(area, 0.6),
    )
    return [title.at(left, top), shown, key.at(left, foot)]


def _layers(drawing: BoardScene, view: View) -> list[Item]:
    plan, overlays = drawing.plan, view.overlays
    washes = [
        Shape(plan.on_paper(wash.shape), wash.colour, opacity=wash.opacity)
        for wash in overlays
        if isinstance(wash, Wash)
    ]
    traces = [i for trace in overlays if isinstance(trace, Trace) for i in _trace(plan, trace)]
    flags = [_flag(plan, flag) for flag in overlays if isinstance(flag, Flag)]
    # Green and yellow under a wash would change its colour. The marks still give the elevation.
    tints = washes or drawing.tints
    walls = survey_shapes(plan) if view.survey else ()
    return [*drawing.beneath, *tints, *walls, *drawing.lines, *traces, *drawing.lettering, *flags]


def _trace(plan: Plan, trace: Trace) -> Iterator[Item]:
    shape, weight = plan.on_paper(trace.shape), trace.weight * _BORDER
    if trace.opacity == 1:
        yield Shape(shape, stroke=PAPER, weight=weight + 0.6)
    dash = (weight * 2 + 0.6, weight * 2 + 0.8) if trace.dashed else ()
    yield Shape(shape, None, trace.colour, weight, trace.opacity, dash)


def _flag(plan: Plan, flag: Flag) -> Item:
    text = words(flag.text, 4.6, "bold", ink_on(flag.colour))
    width, height = max(text.width + 3.6, 7.4), 7.4
    pill = Shape(rounded_box((0, 0, width, height), height), flag.colour, PAPER, 0.5)
    block = Block(
        width, height, [pill, text.at((width - text.width) / 2, (height - text.height) / 2)]
    )
    return block.at(flag.at[0] * plan.scale - width / 2, flag.at[1] * plan.scale - height / 2)


def _window(view: View) -> Box:
    """The pixels that a view shows: its regions and overlays, with a little round them."""
    board = view.board
    shapes = [region.shape for region in board.regions.values()]
    shapes += [o.shape for o in view.overlays if not isinstance(o, Flag)]  # type: ignore[misc]
    boxes: list[Box] = (
        [box for box in shapely.bounds(shapes).tolist() if not math.isnan(box[0])] if shapes else []
    )
    for region in board.regions.values():
        if region.inset and view.labels:
            left, top, right, bottom = region.shape.bounds
            boxes.append(grown((*region.inset, *region.inset), max(right - left, bottom - top) / 2))
    boxes += [box for one in pieces_of(board).values() for box in (one.crop.bounds, one.title)]
    if not (board.regions and board.kind.has_own_shapes):
        boxes.append((0, 0, *board_size(board)))
    left, top, right, bottom = whole = around(boxes)
    return grown(whole, (0.04 if view.survey else 0.015) * max(right - left, bottom - top, 1))


def _aspect(view: View) -> float:
    left, top, right, bottom = _window(view)
    return (bottom - top) / (right - left)


def _title(view: View, width: float) -> Block:
    if not view.title:
        return Block()
    size = max(min(_TITLE, width / fonts.width_of(view.title, 1, "bold")), 2.6)
    text = words(fonts.shorten_text(view.title, width + 0.01, size, "bold"), size, "bold")
    return Block(text.width, _TITLE * 1.12 + 1.5, text.items)


def _key(view: View, width: float) -> Block:
    entries = [
        row([Block(3, 3, [Disc((1.5, 1.5), 1.4, colour, INK, 0.12)]), words(text, 3.0)], 1.2)
        for colour, text in (*view.key, *(survey_key(view.board) if view.survey else ()))
    ]
    key = flow_blocks((entry.within(width, 9) for entry in entries), width, 4.5, 0.8)
    return Block(key.width, key.height + 2, [key.at(0, 2)]) if entries else Block()
