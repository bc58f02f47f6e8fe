"""Making a map symmetric, and keeping it so."""

from collections.abc import Sequence

from mapkit import edits
from mapkit.api.maps import MapSource, working_on
from mapkit.files.pictures import board_size, open_picture
from mapkit.model import Map, Symmetry

_PREVIEW = 640


def mirror_map(
    map_file: MapSource,
    line: Sequence[float] | None,
    turn: Sequence[float] | None,
    keep: Sequence[float] | None,
) -> Map:
    """As `edits.mirror`. With no axis given or recorded, the picture's own is taken."""
    with working_on(map_file) as document:
        board = document.board
        if line is None and turn is None and (found := board.symmetry or find_axis(board)):
            line, turn = found.mirror, found.turn
        board = edits.mirror(board, line, turn=turn, keep=keep)
        document.save(board)
        return board


def find_axis(board: Map) -> Symmetry | None:
    """The symmetry of the map's picture, if it seems to have one."""
    if not (board.picture and board.picture.is_file()):
        return None
    from mapkit.tracing.axis import find_symmetry

    return find_symmetry(open_picture(board.picture, _PREVIEW), board_size(board))


def follow_symmetry(before: Map, after: Map) -> Map:
    """Finish an edit: on a board with `symmetry`, make it on the other side too."""
    if not after.symmetry:
        return after
    from mapkit.derive import symmetry

    return symmetry.follow_symmetry(before, after)
