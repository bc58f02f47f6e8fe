"""Making a board ready for the pictures of a 3D level."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from mapkit.edits.framing import reframe
from mapkit.edits.on_panel import edit_panel
from mapkit.edits.panels import delete_panel, put_panel
from mapkit.geometry.shapes import XY
from mapkit.geometry.transforms import shift
from mapkit.model import Map, Panel, id_from
from mapkit.model.panels import panel_map

_NAMES = {1: "Upper storey", -1: "Lower storey"}


def fit_storeys(board: Map, storeys: Collection[int]) -> tuple[Map, dict[int, str | None]]:
    """The board with a panel for each storey, and their ids. An empty one that is gone goes."""
    for panel in board.panels.values():
        alone = panel_map(board, panel.id)
        used = alone.regions or alone.walls or alone.pits
        if board.level and panel.storey not in (None, *storeys) and not used:
            board = delete_panel(board, panel.id)
    ids: dict[int, str | None] = {0: None}
    for storey in sorted(set(storeys) - {0}, key=lambda n: (abs(n), -n)):
        ids[storey] = next((p.id for p in board.panels.values() if p.storey == storey), None)
        if ids[storey] is None:
            stem = "upper" if storey > 0 else "lower"
            ids[storey] = id_ = id_from(
                stem + (f"_{abs(storey)}" if abs(storey) > 1 else ""), board.panels
            )
            name = _NAMES.get(storey, f"{stem.capitalize()} storey {abs(storey)}")
            board = put_panel(board, Panel(id_, name=name, storey=storey))
    return board, ids


def grow_picture(board: Map, corner: XY, size: tuple[int, int]) -> Map:
    """Give every storey a larger picture, with the old one's corner here, at the same scale."""
    if board.size and board.print.width and size[0] != board.size[0]:
        width = round(board.print.width * size[0] / board.size[0], 2)
        board = replace(board, print=replace(board.print, width=width))
    if any(corner):
        move = partial(reframe, matrix=shift(*corner), size=size)
        links = move(board).links
        for id_ in (None, *(p.id for p in board.panels.values() if p.storey is not None)):
            board = edit_panel(board, id_, move)
        stacked = {id_ for id_, r in board.regions.items() if board.storey(r.panel) is not None}
        both = zip(links, board.links, strict=True)
        board = replace(board, links=tuple(a if stacked >= {*a.between} else b for a, b in both))
    return replace(board, size=size)
