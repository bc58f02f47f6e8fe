"""A board at its print width, and on the fewest sheets."""

import math
from dataclasses import replace

import shapely
from shapely import LineString, affinity

from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError, counted, listed
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.papers import POSTER
from mapkit.progress import Progress, silent
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.pages import reference
from mapkit.render.pages.plate import Plate
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.paper import sheets
from mapkit.render.scale import pin_width, print_width
from mapkit.render.scene import grown

_NARROWEST = 20.0
_LONGEST = 100_000.0
_FEWEST_COUNTERS = 12
_NEARLY = 0.85


def bare_plate(board: Map, title: str, *, counters: bool = False) -> Plate:
    """The board at its print width, with no labels yet. With `counters`, players lay the Spires."""
    count, spires = 0, board.kind.spires if counters else ()
    if counters:
        if board.hex is None:
            raise MapkitError("counters are a hex board's Spires", advise("use-pins"))
        count = max(len(spires), _FEWEST_COUNTERS)
        board = set_spires(board, ())
    plan = Plan(board, print_width(board))
    if not _NARROWEST <= max(plan.frame) <= _LONGEST or min(plan.frame[2:]) < 0.1:
        cause = f"a board of {plan.frame[2]:,.0f} × {plan.frame[3]:,.0f} mm cannot be printed"
        raise MapkitError(cause, advise("give-width"))
    _check_reach(plan)
    return Plate(BoardScene(plan, labels=False), title, count, spires=spires)


def plate_of(
    board: Map,
    title: str,
    *,
    labels: bool = True,
    counters: bool = False,
    progress: Progress = silent,
) -> Plate:
    """The board with its labels and its legend.

    Labels keep off the seams of the map's own paper, whatever it is then printed on, so that every
    print of one map is the same board.
    """
    bare = bare_plate(board, title, counters=counters)
    if not labels:
        return replace(bare, with_legend=False)
    plan = bare.drawing.plan
    tiling = _bare_tiling(bare, board.print.paper)
    drawing = BoardScene(plan, seams=_sheet_edges(tiling) if tiling else (), progress=progress)
    return replace(bare, drawing=drawing, cut_for=(tiling.paper, tiling.layout) if tiling else None)


def _check_reach(plan: Plan) -> None:
    """The paper takes in whatever lies off the board, however far."""
    for what, shapes in (("region", plan.shapes), ("inset of", plan.insets)):
        for id_, shape in shapes.items():
            if not shape.is_empty and (far := max(map(abs, shape.bounds))) > 2 * _LONGEST:
                cause = (
                    f'the {what} "{plan.board.regions[id_].title}" would print {far / 1000:,.0f} m '
                    f"away, past the limit of {2 * _LONGEST / 1000:,.0f} m"
                )
                raise MapkitError(cause, "move it onto the board, or just beside it")


def _bare_tiling(bare: Plate, paper: str) -> SheetedPlate | None:
    try:
        return None if paper == POSTER else tiling_of(bare, paper)
    except MapkitError:
        # What cannot be put on these sheets may still print on others, or as a poster.
        return None


def _sheet_edges(tiling: SheetedPlate) -> tuple[LineString, ...]:
    """The seams, and the sides beyond which a label would need a sheet of its own."""
    paper = shapely.union_all([shapely.box(*sheet.tile) for sheet in tiling.layout.sheets])
    bare_sides = paper.boundary & shapely.box(*grown(tiling.plate.extent, -1.0))
    sides = (side for side in shapely.get_parts(bare_sides) if side.length)
    return (*tiling.layout.seams, *sides)


def tiling_of(plate: Plate, paper: str) -> SheetedPlate:
    """The plate on sheets. Its legend goes if it would cost a sheet or be cut: each has a key."""
    sheets.check_paper(paper)
    sheets.check_count(plate.drawing.plan.ground, paper)
    best, titled = (
        SheetedPlate(replace(plate, with_legend=False), paper),
        SheetedPlate(plate, paper),
    )
    if titled.layout.count_cut(plate.legend_boxes):
        titled = SheetedPlate(replace(plate, seams=titled.layout.seams), paper)
    is_whole = not titled.layout.count_cut(titled.plate.legend_boxes)
    if is_whole and len(titled.layout.pages) <= len(best.layout.pages):
        best = titled
    sheets.check_total(best.layout)
    return best


def sheet_advice(tiling: SheetedPlate) -> list[str]:
    """What the designer could change to get fewer sheets, or tidier seams."""
    notes = []
    if found := narrower_width(tiling):
        fewer, count = counted(found[1], "sheet"), len(tiling.layout.pages)
        notes.append(f"A width of {found[0]}mm should take {fewer}, not {count}.")
    return notes + _cut_leader_notes(tiling)


def _cut_leader_notes(tiling: SheetedPlate) -> list[str]:
    plan = tiling.plate.drawing.plan
    return [
        f'The line from the inset of "{plan.board.regions[id_].title}" crosses from one sheet to '
        "another. Move the inset nearer to its room."
        for id_, leader in zip(plan.insets, plan.inset_leaders, strict=True)
        if tiling.layout.count_cut([leader])
    ]


def narrower_width(tiling: SheetedPlate) -> tuple[int, int] | None:
    """The nearest smaller width that saves sheets and suits the pin, and how many it takes."""
    drawing, count = tiling.plate.drawing, len(tiling.layout.pages)
    board, width = drawing.plan.source, drawing.plan.frame[2]
    least = max(width * _NEARLY, pin_width(board)) if board.print.width else width
    for narrower in range(math.ceil(width / 10 - 1) * 10, math.ceil(least) - 1, -10):
        # Shrinking the ink is quick but rough, so a width that it finds is then laid out afresh.
        ink = affinity.scale(drawing.inked, narrower / width, narrower / width, origin=(0, 0))
        if sheets.count_plainly(ink, tiling.paper) >= count:
            continue
        bare = Plate(BoardScene(Plan(board, narrower), labels=False), "", with_legend=False)
        if (fewer := len(SheetedPlate(bare, tiling.paper).layout.pages)) < count:
            return narrower, fewer
    return None


def changes(old: SheetedPlate, new: SheetedPlate) -> tuple[dict[str, str], list[str]]:
    """The stamps of the sheets that differ, and what else the owner of the old print must know."""
    before, after = old.plate.drawing.plan, new.plate.drawing.plan
    changed = {name: stamp for name, stamp in new.stamps.items() if old.stamps.get(name) != stamp}
    notes = []
    if abs(before.scale - after.scale) > 1e-9:
        notes.append("The scale has changed, so no old sheet fits the new ones.")
    elif gone := [name for name in old.stamps if name not in new.stamps]:
        notes.append(f"The board no longer has {counted(len(gone), 'sheet')}: {listed(gone)}.")
    if reference.lit_zones(before.board) != reference.lit_zones(after.board):
        notes.append("Zones have changed, so print the Sightlines and Regions pages again too.")
    elif before.board.zone_names != after.board.zone_names:
        notes.append("Zones have new names, so print the Sightlines pages again too.")
    if _rules_of(before.board) != _rules_of(after.board):
        notes.append("The game has changed, so print the Set-up and Rules pages again too.")
    return changed, notes


def _rules_of(board: Map) -> tuple[object, ...]:
    """What those pages take from the map."""
    return (
        board.mode,
        board.spawns,
        board.objectives,
        board.teams,
        board.marks_in_use,
        board.house_rules,
    )
