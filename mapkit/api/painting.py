"""The paint of a board that has no picture, for a screen."""

from mapkit.files.pictures import board_size
from mapkit.model import Map

_PIXELS = 1600


def preview_paint(board: Map) -> bytes | None:
    """A JPEG of the whole of a board's `size`, as it will print. None if it is not painted."""
    from mapkit.render.board.painting import paint_jpeg
    from mapkit.render.scale import print_width

    if board.picture or not board.regions or board.print.background == "none":
        return None
    width, (across, down) = print_width(board), board_size(board)
    page = (0.0, 0.0, width, width * down / across)
    return paint_jpeg(board, page, width / across, _PIXELS / max(page))
