"""The largest that a board can be on a shop's face, with room left for its key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY
from mapkit.render.blocks import Block

MARGIN = 10.0
"""From the trim to the board. Half of it may go to keep labels off the folds."""
_KEY_MARGIN = 6.0
_CLEARANCE = 8.0
_SHRINKS = [1 - step / 50 for step in range(30)]
_ALIGNMENTS = sorted(product((0.5, 0.0, 1.0), repeat=2), key=lambda two: -two.count(0.5))
_SIX_FOLD = 600.0


@dataclass(frozen=True)
class Fit:
    """A point of the board goes to `scale * point + shift` on the face."""

    scale: float
    shift: XY
    key: Sequence[tuple[Block, XY]]


def folds_of(trim: XY) -> tuple[list[float], list[float]]:
    """Where a board may fold, across and down: in half, and a large 3:2 one in thirds too."""

    def along(side: float, other: float) -> list[float]:
        in_thirds = side >= _SIX_FOLD and 1.35 < side / other < 1.65
        return [side / 3, side / 2, 2 * side / 3] if in_thirds else [side / 2]

    return along(*trim), along(*trim[::-1])


def largest_scale(shape: BaseGeometry, trim: XY) -> float:
    left, top, right, bottom = shape.bounds
    return min((trim[0] - 2 * MARGIN) / (right - left), (trim[1] - 2 * MARGIN) / (bottom - top))


def fit_board(
    whole: BaseGeometry, played: BaseGeometry, trim: XY, forms: Sequence[list[Block]]
) -> Fit | None:
    """`whole` must all be on the face. The key keeps off that, or at least off what is `played`."""
    left, top, right, bottom = whole.bounds
    slots = [[np.array(list(_slots(card, trim)), object) for card in form] for form in forms]
    for shrink, avoided in product(_SHRINKS, dict.fromkeys((whole, played))):
        scale = largest_scale(whole, trim) * shrink
        slack = np.subtract(trim, 2 * MARGIN) - np.multiply((right - left, bottom - top), scale)
        for align in _ALIGNMENTS:
            x, y = (MARGIN + slack * align - np.multiply((left, top), scale)).tolist()
            placed = affinity.affine_transform(avoided, (scale, 0, 0, scale, x, y))
            shapely.prepare(placed)
            for form, places in zip(forms, slots, strict=True):
                if (corners := _place_cards(places, placed)) is not None:
                    return Fit(scale, (x, y), list(zip(form, corners, strict=True)))
    return None


def _slots(card: Block, trim: XY) -> Iterator[BaseGeometry]:
    """The corners of each leaf between folds, those of the whole face first."""
    starts = []
    for side, length, folds in zip(trim, (card.width, card.height), folds_of(trim), strict=True):
        leaves = [
            two
            for two in pairwise([0, *folds, side])
            if two[1] - two[0] >= length + 2 * _KEY_MARGIN
        ]
        starts.append(
            [at for low, high in leaves for at in (low + _KEY_MARGIN, high - _KEY_MARGIN - length)]
        )
    middle = (trim[0] - card.width) / 2, (trim[1] - card.height) / 2

    def rank(corner: tuple[float, ...]) -> tuple[float, float, float]:
        return (
            -round(abs(corner[0] - middle[0]) + abs(corner[1] - middle[1])),
            -corner[1],
            corner[0],
        )

    for x, y in sorted(product(*starts), key=rank):
        yield shapely.box(x, y, x + card.width, y + card.height)


def _place_cards(slots: list[np.ndarray], board: BaseGeometry) -> list[XY] | None:
    taken: list[BaseGeometry] = []
    for boxes in slots:
        free = boxes[~shapely.dwithin(board, boxes, _CLEARANCE)]
        found = next((one for one in free if not any(one.dwithin(t, 2) for t in taken)), None)
        if found is None:
            return None
        taken.append(found)
    return [shape.bounds[:2] for shape in taken]
