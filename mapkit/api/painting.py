"""The paint of a board that has no picture, for a screen."""

from mapkit.files.pictures import board_size
from mapkit.model import Map

_PIXELS = 1600


def is_painted(board: Map) -> bool:
    return bool(board.regions) and not board.picture and board.print.background != "none"


def preview_paint(board: Map, pixels: int = _PIXELS) -> bytes | None:
    """A JPEG of the whole of a board's `size`, as it will print. None if it is not painted."""
    from mapkit.render.board.painting import paint_jpeg
    from mapkit.render.scale import print_width

    if not is_painted(board):
        return None
    width, (across, down) = print_width(board), board_size(board)
    page = (0.0, 0.0, width, width * down / across)
    return paint_jpeg(board, page, width / across, pixels / max(page))
