"""Saving the pictures that explain an answer."""

from collections.abc import Sequence
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.disk import write_bytes
from mapkit.files.workspace import check_output
from mapkit.render.overlays import View


def save_views(path: Path, views: Sequence[View], columns: int | None = None) -> None:
    from mapkit.render.views import views_png

    if path.suffix.lower() != ".png":
        raise MapkitError("this picture can only be a PNG", "end its name in .png", file=path)
    check_output(path, *(view.board for view in views))
    write_bytes(path, views_png(views, columns=columns))
