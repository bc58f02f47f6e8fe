"""Printing a map: on sheets, as a poster, or as a picture."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from mapkit.api.maps import working_on
from mapkit.errors import MapkitError, counted, listed
from mapkit.files.disk import absolute, write_bytes
from mapkit.files.document import Document
from mapkit.files.revisions import open_version
from mapkit.files.workspace import Where, check_output, output_path
from mapkit.model import Map
from mapkit.model.lengths import length_text, parse_length
from mapkit.model.papers import POSTER, paper_name
from mapkit.progress import Progress, silent
from mapkit.render import printing
from mapkit.render.cautions import cautions
from mapkit.render.pages.plate import Plate
from mapkit.render.pages.poster import poster
from mapkit.render.pages.reference import lit_zones
from mapkit.render.pages.tiling import Tiling
from mapkit.render.pdf import pdf_bytes
from mapkit.render.scene import Box, Page

Background = Literal["fade", "full", "none"]

_LONGEST_PDF_SIDE = 5080.0
_WIDEST_BLEED = 50.0
_DPI = 150
_LONGEST_PNG_SIDE = 6000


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
    map_file: Where,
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
    changed_since: Where | None = None,
    progress: Progress = silent,
) -> Printed:
    """Print a map to a PDF, SVG or PNG; by default, `output/NAME.pdf`.

    Lengths are millimetres, or text such as "80cm". `paper`, `width` and `background` outrank the
    map's `[print]`. A map with lint findings prints all the same.
    """
    with working_on(map_file) as document:
        path = _target(document, output, reprint=changed_since is not None)
        kind = path.suffix.lower()
        paper = paper if kind == ".pdf" else POSTER

        def plate_of(version: Document) -> Plate:
            board = _as_asked(version.board, paper, width, background)
            title = version.board.name or document.path.stem
            return printing.plate_of(
                board, title, labels=labels, counters=counters, progress=progress
            )

        plate, bleed = plate_of(document), _millimetres(bleed)
        plan = plate.drawing.plan
        paper_used, notes = plan.board.print.paper, _width_notes(plate)
        _check_options(kind, paper_used, bleed, dpi, pins or counters, changed_since is not None)
        stamps: dict[str, str] = {}
        if paper_used == POSTER:
            pages = [_poster(plate, kind, bleed, reference)]
            size = pages[0].width, pages[0].height
        else:
            tiling = printing.tiling_of(plate)
            stamps, size = tiling.stamps, tiling.plate.size
            if changed_since is None:
                pages = printing.booklet_pages(tiling, with_reference=reference)
            else:
                stamps, said = _changes(
                    plate_of(open_version(changed_since, document.path)), tiling
                )
                pages = [tiling.page(s) for s in tiling.layout.sheets if s.name in stamps]
                notes += said
        if changed_since is None or pins:
            pages += printing.cutout_pages(plate, pins=pins)
        warnings = tuple(cautions(plate.drawing, plate.title))
        if pages:
            write_bytes(path, _encoded(pages, plate.title, kind, dpi, progress))
        return Printed(
            path if pages else None, paper_used, size, len(pages), stamps, notes, warnings
        )


def sheet_layout(document: Document) -> list[tuple[str, Box]]:
    """Each sheet's name, and the part of the board that it prints, in picture pixels."""
    if document.board.print.paper == POSTER:
        return []
    plate = printing.plate_of(document.board, document.title)
    scale = plate.drawing.plan.scale
    sheets = [(s.name, *s.tile) for s in printing.tiling_of(plate).layout.sheets]
    return [
        (name, (x0 / scale, y0 / scale, x1 / scale, y1 / scale)) for name, x0, y0, x1, y1 in sheets
    ]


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


def _as_asked(
    board: Map, paper: str | None, width: str | float | None, background: Background | None
) -> Map:
    if background not in (None, "fade", "full", "none"):
        raise MapkitError(f'there is no background "{background}"', "use fade, full or none")
    if width is not None and not _millimetres(width) > 0:
        raise MapkitError("the width must be more than 0", 'write it like "800mm"')
    settings = replace(
        board.print,
        paper=paper_name(paper) if paper else board.print.paper,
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
        raise MapkitError("only a poster has a bleed", "add --paper poster")
    if dpi is not None and (kind != ".png" or dpi < 1):
        raise MapkitError("--dpi is the resolution of a PNG", "give 1 or more, with -o FILE.png")
    if cutouts and kind != ".pdf":
        raise MapkitError("pins and counters need a page of their own", "print to a PDF")
    if reprint and paper == POSTER:
        raise MapkitError(
            "only sheets can be reprinted", "print to a PDF, with a --paper such as A4"
        )


def _width_notes(plate: Plate) -> tuple[str, ...]:
    plan = plate.drawing.plan
    if plan.board.print.width or not plan.board.regions:
        return ()
    return (
        f"The map gives no width, so this is the smallest that suits a {plan.board.print.pin:g} mm "
        "pin. To keep it, so that reprints match, put this under [print] in the map file:\n"
        f'  width = "{length_text(plan.frame[2])}"',
    )


def _poster(plate: Plate, kind: str, bleed: float, reference: bool) -> Page:
    page = poster(plate, bleed=bleed, with_reference=reference)
    longest = max(page.width, page.height) + 2 * bleed
    if kind == ".pdf" and longest > _LONGEST_PDF_SIDE:
        cause = f"a page of {longest:,.0f} mm is past the PDF limit of {_LONGEST_PDF_SIDE:,.0f} mm"
        raise MapkitError(cause, "print it narrower with --width, or on sheets")
    return page


def _changes(old: Plate, new: Tiling) -> tuple[dict[str, str], tuple[str, ...]]:
    """The stamps of the sheets that differ, and what else the owner of the old print must know."""
    before, after = old.drawing.plan, new.plate.drawing.plan
    stamps = {} if before.board.print.paper == POSTER else printing.tiling_of(old).stamps
    changed = {name: stamp for name, stamp in new.stamps.items() if stamps.get(name) != stamp}
    notes = []
    if abs(before.scale - after.scale) > 1e-9:
        notes.append("The scale has changed, so no old sheet fits the new ones.")
    elif gone := [name for name in stamps if name not in new.stamps]:
        notes.append(f"The board no longer has {counted(len(gone), 'sheet')}: {listed(gone)}.")
    if lit_zones(before.board) != lit_zones(after.board):
        notes.append("Zones have changed, so print the Sightlines and Regions pages again too.")
    return changed, tuple(notes)


def _encoded(
    pages: list[Page], title: str, kind: str, dpi: int | None, progress: Progress
) -> bytes:
    page = pages[0]
    if kind == ".svg":
        from mapkit.render.svg import svg_bytes

        return svg_bytes(page, title)
    if kind == ".png":
        from mapkit.render.png import png_bytes

        across, down = ((side + 2 * page.bleed) / 25.4 for side in (page.width, page.height))
        dots = dpi or min(_DPI, _LONGEST_PNG_SIDE / max(across, down))
        return png_bytes(page, max(round(across * dots), 1))
    return pdf_bytes(pages, title, progress)
