"""Pictures that explain an answer."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from shapely import LineString

from mapkit.errors import MapkitError
from mapkit.files.disk import write_bytes
from mapkit.files.workspace import check_output
from mapkit.geometry.shapes import XY, roomiest
from mapkit.model import Map
from mapkit.render.overlays import View


def spot(board: Map, region: str) -> XY:
    shape = board.regions[region].shape
    return (shape.centroid.x, shape.centroid.y) if board.hex else roomiest(shape)[0]


def line_between(board: Map, regions: Iterable[str]) -> LineString:
    return LineString([spot(board, region) for region in regions])


def save_views(path: Path, views: Sequence[View], columns: int | None = None) -> None:
    from mapkit.render.views import views_png

    if path.suffix.lower() != ".png":
        raise MapkitError("this picture can only be a PNG", "end its name in .png", file=path)
    check_output(path, *(view.board for view in views))
    write_bytes(path, views_png(views, columns=columns))
