"""A board as a set of pages: which there are, and in what order."""

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely
from shapely import LineString, affinity

from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError, counted, listed
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.papers import POSTER, paper_size
from mapkit.progress import Progress, silent
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.kit.game import PrintedGame
from mapkit.render.kit.kit_pages import kit_pages
from mapkit.render.kit.rules_pages import house_rules_pages, rules_pages
from mapkit.render.pages import aid, cutouts, reference, sheets
from mapkit.render.pages.booklet import Booklet
from mapkit.render.pages.cover import cover
from mapkit.render.pages.plate import Plate
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.panels.layout import LaidOut
from mapkit.render.scale import pin_width, print_width
from mapkit.render.scene import Page, grown

_NARROWEST = 20.0
_LONGEST = 100_000.0
_FEWEST_COUNTERS = 12
_NEARLY = 0.92


def plate_of(
    board: Map,
    title: str,
    *,
    labels: bool = True,
    counters: bool = False,
    progress: Progress = silent,
) -> Plate:
    """The board at its print width. With `counters` it is bare, and players lay the Spires.

    Labels keep off the seams of the map's own paper, whatever it is then printed on, so that every
    print of one map is the same board.
    """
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
    bare = Plate(BoardScene(plan, labels=False), title, count, labels, spires)
    if not labels:
        return bare
    return replace(
        bare, drawing=BoardScene(plan, seams=_seams(bare, board.print.paper), progress=progress)
    )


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


def _seams(bare: Plate, paper: str) -> tuple[LineString, ...]:
    try:
        return () if paper == POSTER else _sheet_edges(tiling_of(bare, paper))
    except MapkitError:
        # What cannot be put on these sheets may still print on others, or as a poster.
        return ()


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
    if is_whole and len(titled.layout.sheets) <= len(best.layout.sheets):
        best = titled
    sheets.check_total(best.layout)
    return best


def sheet_advice(tiling: SheetedPlate) -> list[str]:
    """What the designer could change to get fewer sheets, or tidier seams."""
    return [*_narrower_width_notes(tiling), *_cut_leader_notes(tiling)]


def _cut_leader_notes(tiling: SheetedPlate) -> list[str]:
    plan = tiling.plate.drawing.plan
    return [
        f'The line from the inset of "{plan.board.regions[id_].title}" crosses from one sheet to '
        "another. Move the inset nearer to its room."
        for id_, leader in zip(plan.insets, plan.inset_leaders, strict=True)
        if tiling.layout.count_cut([leader])
    ]


def _narrower_width_notes(tiling: SheetedPlate) -> list[str]:
    """The nearest width, a little smaller and still fit for the pin, that takes fewer sheets."""
    drawing, count = tiling.plate.drawing, len(tiling.layout.sheets)
    board, width = drawing.plan.board, drawing.plan.frame[2]
    board = board.source if isinstance(board, LaidOut) else board
    for narrower in range(math.ceil(width / 10 - 1) * 10, math.ceil(width * _NEARLY) - 1, -10):
        # Shrinking the ink is quick but rough, so a width that it finds is then laid out afresh.
        left, top, right, bottom = (side * narrower / width for side in drawing.extent)
        ink = affinity.scale(drawing.inked, narrower / width, narrower / width, origin=(0, 0))
        if len(sheets.layout((left, top, right, bottom), ink, tiling.paper).sheets) >= count:
            continue
        if narrower < pin_width(board):
            break
        bare = Plate(BoardScene(Plan(board, narrower), labels=False), "", with_legend=False)
        if (fewer := len(SheetedPlate(bare, tiling.paper).layout.sheets)) < count:
            return [f"A width of {narrower}mm should take {counted(fewer, 'sheet')}, not {count}."]
    return []


def booklet_pages(
    tiling: SheetedPlate,
    game: PrintedGame | None,
    extras: Sequence[Page] = (),
    *,
    with_reference: bool = True,
) -> list[Page]:
    """The cover, the sheets, the players' pages, and last the `extras`, which are cut up."""
    plate = tiling.plate
    plan, booklet = plate.drawing.plan, _booklet(plate, tiling.paper)
    tiles = [tiling.page(sheet) for sheet in tiling.layout.sheets]
    if not with_reference:
        return [*tiles, *extras]
    pages = _playing_pages(booklet, plate, game) + reference.sightline_pages(booklet, plan)
    pages += [] if plan.board.hex else reference.index_pages(booklet, tiling)
    first = len(tiles) + 2
    pages = [booklet.number_page(page, n) for n, page in enumerate(pages, first)] + [*extras]
    contents: dict[str, int] = {}
    for number, page in enumerate(pages, first):
        if page.bookmark:
            contents.setdefault(page.bookmark.partition("/")[0], number)
    return [cover(booklet, tiling, list(contents.items())), *tiles, *pages]


def _playing_pages(booklet: Booklet, plate: Plate, game: PrintedGame | None) -> list[Page]:
    """The rules and the aid. Without a game, the aid has the little that holds for any roster."""
    plan = plate.drawing.plan
    rules = rules_pages(booklet, plan, game) if game else house_rules_pages(booklet, plan.board)
    return rules + aid.aid_page(booklet, plate, with_turn=game is None)


def game_kit_pages(plate: Plate, paper: str, game: PrintedGame, *, with_rules: bool) -> list[Page]:
    booklet = _booklet(plate, paper)
    rules = _playing_pages(booklet, plate, game) if with_rules else []
    return rules + kit_pages(booklet, plate.drawing.plan, game)


def cutout_pages(plate: Plate, paper: str, *, pins: bool) -> list[Page]:
    plan, booklet = plate.drawing.plan, _booklet(plate, paper)
    pages = cutouts.spire_setup_pages(booklet, plan, plate.spires) if plate.spires else []
    pages += cutouts.counter_pages(booklet, plan, plate.counters) if plate.counters else []
    return pages + (cutouts.pin_pages(booklet, plan) if pins else [])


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


def _booklet(plate: Plate, paper: str) -> Booklet:
    return Booklet(plate.title, paper_size("A4" if paper == POSTER else paper))
