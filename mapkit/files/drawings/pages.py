"""A drawing's pages as the panels of a board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mapkit.files.drawings.drawing import Drawing, Shape
from mapkit.model import Map, id_from
from mapkit.model.settings import Panel


class PanelDrawing(NamedTuple):
    """One page as a drawing, with the shapes chosen from it. None is the main picture."""

    panel: Panel | None
    drawing: Drawing
    shapes: Sequence[Shape]


def assign_panels(
    drawing: Drawing, chosen: Sequence[Shape], board: Map, *, narrowed: bool
) -> Iterator[PanelDrawing]:
    """The first page is the main picture. So is any that the user has `narrowed` the choice to."""
    used = {shape.page for shape in chosen}
    if not (drawing.pages and used):
        yield PanelDrawing(None, drawing, chosen)
        return
    ids: list[str] = []
    for index, page in enumerate(drawing.pages):
        ids.append(id_ := id_from(page.name or f"page_{index + 1}", ids))
        if index not in used:
            continue
        panel = board.panels.get(id_)
        if index and not panel and narrowed and len(used) == 1:
            drawing.notes.append(f"took page {index + 1} alone, so it was not made a panel")
        elif index:
            panel = panel or Panel(id_, name=page.name or f"Page {index + 1}")
            drawing.notes.append(f"page {index + 1} is the panel {id_}")
        shapes = [shape for shape in drawing.shapes if shape.page == index]
        own = replace(
            drawing, shapes=shapes, size=page.size, picture=page.picture, backdrop=page.backdrop
        )
        yield PanelDrawing(panel, own, [shape for shape in chosen if shape.page == index])
