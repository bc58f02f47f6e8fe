"""The paint of a board with no picture. It is made in another process, so no edit waits for it."""

from base64 import b64encode
from typing import get_args

from mapkit.api.painting import preview_paint
from mapkit.editor.background_worker import BackgroundWorker
from mapkit.editor.one_panel import on_panel
from mapkit.editor.scene import Json
from mapkit.files.document import Document
from mapkit.model.look import Floor, PitLook, ThemeName, WallLook

PAINTER = BackgroundWorker("painting", nice=10)


@on_panel
def paint(document: Document) -> Json:
    jpeg = PAINTER.run(preview_paint, document.board)
    return {"jpeg": jpeg and b64encode(jpeg).decode()}


def looks(document: Document) -> Json:
    """All that there is to choose from."""
    kinds = {"themes": ThemeName, "regions": Floor, "walls": WallLook, "pits": PitLook}
    return {name: get_args(kind) for name, kind in kinds.items()}
