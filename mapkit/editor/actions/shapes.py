"""Actions that draw: regions, vertices, walls, pits and Spires."""

from collections.abc import Sequence
from functools import reduce

from shapely import LineString

from mapkit.api.terrain import follow_ledges, measure_wall
from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Spot, Stroke, Text
from mapkit.editor.one_panel import on_panel
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits import hexes, naming, pits, regions, shapes, vertices, walls
from mapkit.edits.merging import merge_regions
from mapkit.edits.on_panel import put_panel_map
from mapkit.edits.painting import paint_border
from mapkit.edits.panels import panel_of
from mapkit.edits.stages import stage_costs
from mapkit.edits.strokes import uncut_parts
from mapkit.files.document import Document
from mapkit.game.graph import border_entries, neighbourhood_of
from mapkit.hints import advise, for_the_page
from mapkit.model import Crossing, Map
from mapkit.model.panels import panel_map


@action("the cut")
@on_panel
def cut(
    document: Document,
    *,
    path: Stroke,
    unfinished: Sequence[Stroke] = (),
    only: Sequence[str] = (),
    wait: bool = False,
) -> EditResult:
    """With `wait`, a stroke that parts nothing yet is no fault: the page keeps it for the next."""
    board = document.board
    try:
        after = shapes.cut_regions(board, path, *unfinished, only=only)
    except shapes.NothingCutError:
        if not (wait and uncut_parts(board, path, only)):
            raise
        return board, ["This stroke parts nothing yet. It waits, dashed, for one to complete it."]
    return after, [*shapes.covered_cuts(board, after), *stage_costs(board, after)]


@action("the new region")
@on_panel
def draw(document: Document, *, path: Stroke, meeting: shapes.Meeting = "clip") -> Map:
    return shapes.draw_region(document.board, path, meeting)


@action("the hole")
@on_panel
def hole(document: Document, *, path: Stroke) -> Map:
    return shapes.cut_hole(document.board, path)


@action("the merge", settled=True)
def merge(document: Document, *, ids: list[str]) -> EditResult:
    panel = panel_of(document.board, ids)
    merged, notes = merge_regions(panel_map(document.board, panel), ids)
    return put_panel_map(document.board, panel, merged), notes


@action("the deletion")
def delete(document: Document, *, ids: list[str]) -> Map:
    board = document.board
    board.kind.require("delete")
    return regions.delete_regions(board, [board.region(id_).id for id_ in ids])


@action("the name")
def rename(document: Document, *, region: str, name: Text) -> Map:
    return naming.name_region(document.board, region, name)


@action("the id")
def change_id(document: Document, *, region: str, new: Text) -> Map:
    return naming.change_region_id(document.board, region, new)


@action("the vertex")
@on_panel
def move_vertex(document: Document, *, start: Spot, end: Spot) -> Map:
    return vertices.move_vertex(document.board, start, end)


@action("removing the vertex")
@on_panel
def remove_vertex(document: Document, *, vertex: Spot) -> Map:
    return vertices.remove_vertex(document.board, vertex)


@action("the inset")
def inset(document: Document, *, region: str, at: Spot | None) -> Map:
    return regions.change_region(document.board, region, inset=at and (round(at[0]), round(at[1])))


@action("the wall")
@on_panel
def wall(document: Document, *, path: Stroke) -> EditResult:
    board = follow_ledges(document.board, walls.draw_wall(document.board, path))
    (id_,) = board.walls.keys() - document.board.walls.keys()
    why = board.regions and _explain_unprinted(board, id_)
    note = f"This wall stops sight, but turns no border red, so it will not print. {why}"
    return board, [note] if why else []


def _explain_unprinted(board: Map, id_: str) -> str | None:
    """Why a wall turns no border red, and what to do. None if it does, or Derive may."""
    shares, entries = measure_wall(board, id_), border_entries(board)
    if not shares:
        return "It runs along no border: to stop walkers too, cut along it with the Knife (K)."
    is_red = any(entries[two].crossing is Crossing.BLOCKED for two in shares if two in entries)
    if is_red or board.ground.has_heights:
        return None
    two = max(shares, key=shares.__getitem__)
    border = "the border of " + " and ".join(board.regions[end].title for end in two)
    by_hand = "make the border red with the Border tool (B)."
    if not board.ledges:
        return for_the_page("Either " + advise("derive-ledges") + ", or " + by_hand)
    if two in entries and entries[two].locked:
        return f"You have locked {border}: {by_hand}"
    return f"Walls cover only {int(100 * shares[two])}% of {border}. Close the rest, or {by_hand}"


@action("the wall's corner")
@on_panel
def wall_corner(document: Document, *, start: Spot, end: Spot | None) -> Map:
    return walls.move_wall_corner(document.board, start, end)


@action("the door")
@on_panel
def door(document: Document, *, start: Spot, end: Spot) -> Map:
    """It lets sight through the wall, and walkers through the border that the wall made red."""
    board = follow_ledges(document.board, walls.cut_door(document.board, start, end))
    gap, entries = LineString([start, end]), border_entries(board)
    beside = gap.buffer(max(board.tolerance, 2), cap_style="flat")
    for two, entry in entries.items():
        line = neighbourhood_of(board).lines.get(two) or LineString()
        is_shut = entry.crossing is Crossing.BLOCKED and not entry.apart
        if is_shut and line.intersection(beside).length > min(gap.length, line.length) / 2:
            board = paint_border(board, *two, Crossing.OPEN, opaque=False)
    return board


@action("the wall's height")
def wall_top(document: Document, *, wall: str, top: float | None) -> Map:
    return walls.set_wall_top(document.board, wall, top)


@action("deleting the wall")
def delete_walls(document: Document, *, names: list[str]) -> Map:
    return reduce(walls.delete_wall, dict.fromkeys(names), document.board)


@action("the pit")
@on_panel
def pit(document: Document, *, path: Stroke) -> Map:
    from mapkit.api.clues import draw_pit

    return draw_pit(require_in_workspace(document).board, path)


@action("deleting the pit")
def delete_pit(document: Document, *, pit: str) -> Map:
    return pits.delete_pit(document.board, pit)


@action("the Spire")
def spire(document: Document, *, name: str, present: bool) -> EditResult:
    board = hexes.set_spire(document.board, name, present)
    note = f"What {name} had is out of play until the Spire is lifted."
    return board, [note] if name in board.kind.covered else []
