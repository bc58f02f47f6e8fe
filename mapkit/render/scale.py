"""How large the board prints. Lint imports this, so it loads no fonts."""

import math
from statistics import median

from mapkit.files.pictures import board_size
from mapkit.geometry.shapes import roomiest
from mapkit.model import Map
from mapkit.render.team_room import crowded_places

PIN_SLACK = 0.995
"""A region needs this share of a pin's width, so that one exactly as wide as the pin holds it."""
_SLIVER = 0.3
"""A region with less than this share of the usual room does not decide the width."""
_LABEL_ROOM = 18.0
"""The millimetres that a name and a row of badges need, above and below a pin."""
_HEX_LABEL_ROOM = 12.0
_EMPTY_WIDTH = 250.0
_MOST_FOR_A_TEAM = 4


def print_width(board: Map) -> float:
    """The millimetres across the whole of the board's `size`: its own, or else `pin_width`."""
    return board.print.width or pin_width(board)


def pin_width(board: Map) -> float:
    """The smallest width, in whole centimetres, at which the pin fits the regions, and a team its
    spawn and the objectives.

    Slivers are left out, or one of them would make the board the size of a room. The usual region
    must also hold its label beside the pin, which matters where all are alike, as hexes are.
    """
    regions = list(board.regions.values())[: None if board.kind.has_own_shapes else 1]
    rooms = [(2 * roomiest(region.shape)[1], region) for region in regions]
    usual = median([room for room, _ in rooms if room > 0] or [0.0])
    if not usual:
        return _EMPTY_WIDTH
    excused = {region.id for region in regions if "pin-does-not-fit" in region.ignore}
    counted = (room for room, r in rooms if room >= _SLIVER * usual and r.id not in excused)
    pin, label = board.print.pin, _LABEL_ROOM if board.kind.has_zones else _HEX_LABEL_ROOM
    scale = max(pin / min(counted, default=usual), (pin + label) / usual)
    return team_width(board, math.ceil(board_size(board)[0] * scale / 10 - 1e-6) * 10.0)


def team_width(board: Map, least: float) -> float:
    """`least`, or the next width in whole centimetres at which spawns and objectives hold a team.

    A place that would need the board four times as wide is a sliver, and does not decide it.
    """
    across = board_size(board)[0]

    def crowded(width: float) -> set[tuple[str, ...]]:
        return {place.regions for place in crowded_places(board, board.print.pin * across / width)}

    if not (too_small := crowded(least)):
        return least
    low, high = int(least // 10), math.ceil(least * _MOST_FOR_A_TEAM / 10)
    if (hopeless := crowded(high * 10.0)) == too_small:
        return least
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if crowded(middle * 10.0) <= hopeless else (middle, high)
    return high * 10.0


def pin_pixels(board: Map) -> float:
    """The pin's diameter in picture pixels, at the width that the board prints."""
    return board.print.pin * board_size(board)[0] / print_width(board)
