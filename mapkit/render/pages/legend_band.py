"""The band under the board: its name, its credit and its legend."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import shapely
from shapely import LineString

from mapkit.render import fonts, palette
from mapkit.render.blocks import Block, column, paragraph, row, words
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.pages import legend
from mapkit.render.scene import Box, Item, Shape

_PADDING = 6.0
_OFF_A_SEAM = 3.0
_LEADING = 2.2


@dataclass(frozen=True)
class Band:
    """`words` has the box of each piece of text that a seam must not cut, in the block."""

    block: Block = field(default_factory=Block)
    words: Sequence[Box] = ()


def panel(left: float, top: float, right: float, bottom: float) -> list[Shape]:
    """What the band stands on."""
    rule = shapely.box(left, top, right, top + 1.0)
    return [Shape(shapely.box(left, top, right, bottom), palette.PANEL), Shape(rule, palette.INK)]


def whole_band(drawing: BoardScene, title: str, width: float, *, spires: bool) -> Band:
    """The band for a panel of some width, as if it were one piece of paper."""
    size = _size(width)
    inner = width / size - 2 * _PADDING
    beside = width / size > 440
    credit = drawing.plan.board.credit
    head = heading(title, credit, min(width / size * 0.2, 170) if beside else inner)
    key = legend.table(drawing, inner - (head.width + 14 if beside else 0), spires=spires)
    whole = row([head.widened(inner - key.width), key]) if beside else column([head, key], 4)
    block = Block(width / size, whole.height + 2 * _PADDING, [whole.at(_PADDING, _PADDING)])
    pad = _PADDING * size
    return Band(block.scaled(size), [(pad, pad, width - pad, pad + whole.height * size)])


def band_between_seams(
    drawing: BoardScene, title: str, width: float, seams: Sequence[LineString], *, spires: bool
) -> Band | None:
    """The band in columns that keep off some seams, measured from its corner, if any fit."""
    ends = [seam.bounds for seam in seams]
    upright = sorted({x0 for x0, _, x1, y1 in ends if x0 == x1 and 0 < x0 < width and y1 > 0})
    horizontals = sorted({y0 for _, y0, _, y1 in ends if y0 == y1 and y0 > 0})
    largest = _size(width)
    sizes = [largest - 0.05 * step for step in range(int((largest - 0.95) / 0.05) + 1)]
    size = max(sizes or [largest], key=lambda s: len(_columns(width, upright, s)) * s**1.5)
    columns = _columns(width, upright, size)
    if not columns:
        return None
    head = heading(title, drawing.plan.board.credit, legend.ENTRY).scaled(size)
    cells = [cell.scaled(size) for cell in legend.cells(drawing, spires=spires)]
    placed: list[tuple[Block, float, float]] = []
    top = _PADDING * size
    if len(columns) > 3:
        placed.append((head, columns.pop(0), _clear_of(horizontals, top, head.height)))
    else:
        cells.insert(0, head)
    across = math.ceil(len(cells) / math.ceil(len(cells) / len(columns)))
    for start in range(0, len(cells), across):
        line = cells[start : start + across]
        height = max(cell.height for cell in line)
        top = _clear_of(horizontals, top, height)
        placed += [(cell, x, top) for cell, x in zip(line, columns, strict=False)]
        top += height + _LEADING * size
    boxes = [(x, y, x + block.width, y + block.height) for block, x, y in placed]
    items: list[Item] = [block.at(x, y) for block, x, y in placed]
    return Band(Block(width, max(box[3] for box in boxes) + _PADDING * size, items), boxes)


def _size(width: float) -> float:
    return min(width / (2 * (legend.ENTRY + _PADDING) + 4), max(1.0, min(width / 480, 1.7)))


def _columns(width: float, seams: list[float], size: float) -> list[float]:
    """The left side of each column, spread evenly between one seam and the next."""
    entry, lefts = legend.ENTRY * size, []
    for left, right in itertools.pairwise([0.0, *seams, width]):
        count = int((right - left - _OFF_A_SEAM) / (entry + _OFF_A_SEAM))
        gap = (right - left - count * entry) / (count + 1)
        lefts += [left + gap + number * (entry + gap) for number in range(count)]
    return lefts


def _clear_of(seams: list[float], top: float, height: float) -> float:
    for seam in seams:
        if top - _OFF_A_SEAM < seam < top + height + _OFF_A_SEAM:
            top = seam + _OFF_A_SEAM
    return top


def heading(title: str, credit: str | None, width: float) -> Block:
    size = max(min(13.0, width / (fonts.width_of(title, 1, "title") or 1)), 6.0)
    name = words(fonts.shorten_text(title, width + 0.01, size, "title"), size, "title")
    return column([name, paragraph(credit or "", width, 3.0, colour=palette.MUTED)], size * 0.12)
