"""A board as a set of pages: which there are, and in what order."""

from dataclasses import replace

from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError
from mapkit.model import Map
from mapkit.model.papers import POSTER, paper_size
from mapkit.progress import Progress, silent
from mapkit.render.board.drawing import Drawing
from mapkit.render.board.plan import Plan
from mapkit.render.pages import aid, cutouts, reference, sheets
from mapkit.render.pages.booklet import Booklet
from mapkit.render.pages.cover import cover
from mapkit.render.pages.plate import Plate
from mapkit.render.pages.tiling import Tiling
from mapkit.render.scale import print_width
from mapkit.render.scene import Page

_NARROWEST = 20.0
_LONGEST = 100_000.0
_FEWEST_COUNTERS = 12


def plate_of(
    board: Map,
    title: str,
    *,
    labels: bool = True,
    counters: bool = False,
    progress: Progress = silent,
) -> Plate:
    """The board at its print width. With `counters` it is bare, and players lay the Spires."""
    count = 0
    if counters:
        if board.hex is None:
            raise MapkitError("counters are a hex board's Spires", "for players' pins, use --pins")
        count = max(len(board.hex.spires), _FEWEST_COUNTERS)
        board = set_spires(board, ())
    plan = Plan(board, print_width(board))
    if not _NARROWEST <= max(plan.frame) <= _LONGEST or min(plan.frame[2:]) < 0.1:
        cause = f"a board of {plan.frame[2]:,.0f} × {plan.frame[3]:,.0f} mm cannot be printed"
        raise MapkitError(cause, 'give a --width such as "800mm", and check the map\'s `size`')
    return Plate(Drawing(plan, labels, progress=progress), title, count)


def tiling_of(plate: Plate) -> Tiling:
    """The plate on the map's own paper. Its legend goes if that saves a sheet: each has a key."""
    plan = plate.drawing.plan
    sheets.check_paper(plan.board.print.paper)
    sheets.check_count(plan.ground, plan.board.print.paper)
    plates = plate, replace(plate, with_legend=False)
    tilings = (Tiling(one, plan.board.print.paper) for one in plates)
    best = min(tilings, key=lambda tiling: len(tiling.layout.sheets))
    sheets.check_total(best.layout)
    return best


def booklet_pages(tiling: Tiling, *, with_reference: bool = True) -> list[Page]:
    """The cover, the sheets, and the players' pages."""
    plate = tiling.plate
    plan, booklet = plate.drawing.plan, _booklet(plate)
    tiles = [tiling.page(sheet) for sheet in tiling.layout.sheets]
    if not with_reference:
        return tiles
    pages = [cover(booklet, tiling, plan.board.print.paper), *tiles, *aid.aid_page(booklet, plate)]
    pages += reference.sightline_pages(booklet, plan)
    return pages if plan.board.hex else pages + reference.index_pages(booklet, tiling)


def cutout_pages(plate: Plate, *, pins: bool) -> list[Page]:
    plan, booklet = plate.drawing.plan, _booklet(plate)
    pages = cutouts.counter_pages(booklet, plan, plate.counters) if plate.counters else []
    return pages + (cutouts.pin_pages(booklet, plan) if pins else [])


def _booklet(plate: Plate) -> Booklet:
    paper = plate.drawing.plan.board.print.paper
    return Booklet(plate.title, paper_size("A4" if paper == POSTER else paper))
