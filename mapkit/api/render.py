"""Printing a map: on sheets, as a poster, or as a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Literal, NamedTuple

from mapkit.api.maps import MapSource, open_version, working_on
from mapkit.errors import MapkitError, listed
from mapkit.files.disk import absolute, write_bytes
from mapkit.files.document import Document
from mapkit.files.roster.reader import find_roster, read_roster
from mapkit.files.workspace import Where, check_output, output_path
from mapkit.game.stages import check_stages
from mapkit.geometry.shapes import XY
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.lengths import parse_length
from mapkit.model.papers import POSTER, paper_name
from mapkit.progress import Progress, silent
from mapkit.render import printing
from mapkit.render.kit.game import PrintedGame
from mapkit.render.kit.kit_pages import game_cautions
from mapkit.render.pages.plate import Plate
from mapkit.render.pages.poster import poster
from mapkit.render.panels.layout import pieces_of
from mapkit.render.pdf import check_size, pdf_bytes
from mapkit.render.print_warnings import cautions, unprinted_tag_notes, width_notes
from mapkit.render.scale import print_width
from mapkit.render.scene import Box, Page

Background = Literal["fade", "full", "none"]

_WIDEST_BLEED = 50.0


@dataclass(frozen=True)
class Printed:
    """What was made. `path` is None if a reprint found nothing to print.

    `size` is in millimetres, laid out, and `sheets` has the stamp of each sheet by its name.
    """

    path: Path | None
    paper: str
    size: tuple[float, float]
    pages: int
    sheets: dict[str, str]
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def render_map(
    map_file: MapSource,
    output: Where | None = None,
    *,
    paper: str | None = None,
    width: str | float | None = None,
    background: Background | None = None,
    labels: bool = True,
    reference: bool = True,
    bleed: str | float = 0.0,
    dpi: int | None = None,
    pins: bool = False,
    counters: bool = False,
    changed_since: MapSource | None = None,
    progress: Progress = silent,
    kit: bool = False,
    roster: Where | None = None,
) -> Printed:
    """Print a map to a PDF, SVG or PNG; by default, `output/NAME.pdf`.

    Lengths are millimetres, or text such as "80cm". `paper`, `width` and `background` outrank the
    map's `[print]`. A map with lint findings prints all the same. The rules pages, and with `kit`
    the cards and pieces, are those of the `roster`: by default, the built-in one.
    """
    with working_on(map_file) as document:
        path = _target(document, output, reprint=changed_since is not None)
        kind = path.suffix.lower()
        asked = paper_name(paper) if paper else None
        paper = (asked or document.board.print.paper) if kind == ".pdf" else POSTER
        bleed, reprint = _millimetres(bleed), changed_since is not None
        _check_options(kind, paper, bleed, dpi, pins or counters, reprint)
        has_rules = reference and paper != POSTER and not reprint
        game, warnings = _game_to_print(document.board, kind, roster, kit=kit, has_rules=has_rules)

        def plate_of(version: Document) -> Plate:
            board = _as_asked(version.board, width, background)
            title = version.board.name or document.path.stem
            return printing.plate_of(
                board, title, labels=labels, counters=counters, progress=progress
            )

        plate, extras = plate_of(document), []
        if game and kit:
            extras += printing.game_kit_pages(plate, paper, game, with_rules=not has_rules)
        if not reprint or pins:
            extras += printing.cutout_pages(plate, paper, pins=pins)
        stamps: dict[str, str] = {}
        notes: list[str] = []
        if paper == POSTER:
            pages = [poster(plate, bleed=bleed, with_reference=reference), *extras]
            size = pages[0].width, pages[0].height
        else:
            tiling = printing.tiling_of(plate, paper)
            stamps, size = tiling.stamps, tiling.plate.size
            if changed_since is None:
                pages = printing.booklet_pages(tiling, game, extras, with_reference=reference)
                notes = printing.sheet_advice(tiling)
            else:
                old = open_version(changed_since, document)
                old_paper = asked or old.board.print.paper
                before = printing.tiling_of(
                    plate_of(old), paper if old_paper == POSTER else old_paper
                )
                stamps, notes = printing.changes(before, tiling)
                pages = [tiling.page(s) for s in tiling.layout.sheets if s.name in stamps] + extras
        warnings += cautions(plate.drawing, plate.title)
        warnings += game_cautions(game, kit=kit) if game else []
        notes += unprinted_tag_notes(document.board) if labels else ()
        if pages:
            write_bytes(path, _encode_pages(pages, plate.title, kind, dpi, progress))
        said = (*width_notes(plate.drawing), *notes), tuple(warnings)
        return Printed(path if pages else None, paper, size, len(pages), stamps, *said)


class SheetLayout(NamedTuple):
    """`width` is the picture's on paper and `size` the whole print's, in millimetres."""

    width: float
    size: tuple[float, float]
    sheets: list[tuple[str, Box]]
    """Each sheet's name, and the part of the board that it prints, in picture pixels."""
    panels: Mapping[str | None, tuple[XY, Box]] = MappingProxyType({})
    """How far each panel has moved among those pixels, and the box that it then fills."""


def lay_out_sheets(document: Document, *, counters: bool = False) -> SheetLayout:
    """How `render_map` would lay the board out. A poster has no sheets."""
    paper, width = document.board.print.paper, print_width(document.board)
    plate = printing.plate_of(document.board, document.title, counters=counters)
    if paper == POSTER:
        page = poster(plate, bleed=0.0, with_reference=True)
        return SheetLayout(width, (page.width, page.height), [])
    tiling, scale = printing.tiling_of(plate, paper), plate.drawing.plan.scale
    tiles = [(sheet.name, *sheet.tile) for sheet in tiling.layout.sheets]
    sheets = [(n, (x0 / scale, y0 / scale, x1 / scale, y1 / scale)) for n, x0, y0, x1, y1 in tiles]
    pieces = pieces_of(plate.drawing.plan.board)
    panels = {id_: (piece.shift, piece.crop.bounds) for id_, piece in pieces.items()}
    return SheetLayout(width, tiling.plate.size, sheets, panels)


def _game_to_print(
    board: Map, kind: str, roster: Where | None, *, kit: bool, has_rules: bool
) -> tuple[PrintedGame | None, list[str]]:
    """The game, and any warning that it is left out.

    There is none if no page needs a roster, or if the board is no game and none was asked for.
    """
    if kit and kind != ".pdf":
        raise MapkitError("the kit needs pages of its own", "print to a PDF")
    if not (kit or has_rules):
        if roster is not None:
            raise MapkitError("none of these pages depends on the roster", advise("print-kit"))
        return None, []
    try:
        return _checked_game(board, roster, kit=kit), []
    except MapkitError as fault:
        if kit or roster is not None:
            raise
        return None, [f"the rules are left out: {fault}"] if board.mode else []


def _checked_game(board: Map, roster: Where | None, *, kit: bool) -> PrintedGame:
    """The pages are refused for what a playtest is, or they would teach another game."""
    teams = list(board.spawns)
    if len(teams) != 2:
        cause = f"a game needs spawns for two teams, and this map has {listed(teams) or 'none'}"
        raise MapkitError(cause, "give each of two teams a spawn")
    game = PrintedGame(board, read_roster(find_roster(roster), teams), with_kit=kit)
    check_stages(board, game.rules)
    return game


def _target(document: Document, output: Where | None, *, reprint: bool) -> Path:
    if output is None:
        return output_path(document.path, "-reprint.pdf" if reprint else ".pdf")
    path = absolute(output)
    if path.suffix.lower() not in (".pdf", ".svg", ".png"):
        raise MapkitError(
            "mapkit cannot print to this", "end its name in .pdf, .svg or .png", file=path
        )
    check_output(path, document.board)
    return path


def _as_asked(board: Map, width: str | float | None, background: Background | None) -> Map:
    if background not in (None, "fade", "full", "none"):
        raise MapkitError(f'there is no background "{background}"', "use fade, full or none")
    if width is not None and not _millimetres(width) > 0:
        raise MapkitError("the width must be more than 0", 'write it like "800mm"')
    settings = replace(
        board.print,
        width=board.print.width if width is None else _millimetres(width),
        background=background or board.print.background,
    )
    return replace(board, print=settings)


def _millimetres(length: str | float) -> float:
    if isinstance(length, str):
        return 0.0 if length.strip() == "0" else parse_length(length)
    return float(length)


def _check_options(
    kind: str, paper: str, bleed: float, dpi: int | None, cutouts: bool, reprint: bool
) -> None:
    """Refuse an option that would otherwise do nothing."""
    if not 0 <= bleed <= _WIDEST_BLEED:
        raise MapkitError(
            f"a bleed must be 0 to {_WIDEST_BLEED:g} mm", "print shops ask for about 3mm"
        )
    if bleed and paper != POSTER:
        raise MapkitError("only a poster has a bleed", advise("use-poster"))
    if dpi is not None and (kind != ".png" or dpi < 1):
        raise MapkitError("a dpi is the resolution of a PNG", advise("dpi-for-png"))
    if cutouts and kind != ".pdf":
        raise MapkitError("pins and counters need a page of their own", "print to a PDF")
    if reprint and paper == POSTER:
        raise MapkitError("only sheets can be reprinted", advise("use-sheets"))


def _encode_pages(
    pages: list[Page], title: str, kind: str, dpi: int | None, progress: Progress
) -> bytes:
    page = pages[0]
    if kind == ".svg":
        from mapkit.render.svg import svg_bytes

        return svg_bytes(page, title)
    if kind == ".png":
        from mapkit.render.png import pixels_across, png_bytes

        return png_bytes(page, pixels_across(page, dpi))
    check_size(page)
    return pdf_bytes(pages, title, progress)
