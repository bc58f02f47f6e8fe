"""Printing a map: on sheets, as a poster, or as a picture."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import Literal, NamedTuple

from mapkit.api.components import game_if_any, warnings_for, with_whole_picture
from mapkit.api.maps import MapSource, working_on
from mapkit.api.versions import MapVersion
from mapkit.errors import MapkitError
from mapkit.files.disk import absolute, write_bytes
from mapkit.files.document import Document
from mapkit.files.workspace import Where, check_output, output_path
from mapkit.geometry.shapes import XY
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.lengths import parse_length
from mapkit.model.papers import POSTER, board_trim, paper_name
from mapkit.progress import Progress, silent
from mapkit.render import fonts, printing
from mapkit.render.components import Components
from mapkit.render.page_order import Pages
from mapkit.render.pages.binding import Leaf, bind
from mapkit.render.pages.plate import Plate
from mapkit.render.pages.poster import poster
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.panels.layout import pieces_of
from mapkit.render.pdf import check_size, pdf_bytes
from mapkit.render.print_warnings import unprinted_tag_notes, width_notes
from mapkit.render.scale import print_width
from mapkit.render.scene import Box, Page
from mapkit.render.shop.face import shop_face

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
    kit: bool | None = None,
    roster: Where | None = None,
    board: str | None = None,
    backs: bool = False,
) -> Printed:
    """Print a map to a PDF, SVG or PNG; by default, `output/NAME.pdf`.

    Lengths are millimetres, or text such as "80cm". `paper`, `width`, `background` and `kit`
    outrank the map's `[print]`. A map with lint findings prints all the same. The rules pages, and
    with `kit` the cards and pieces, are those of the `roster`. `board`, such as "18x18in", makes
    one face of that size for a print shop, and `backs` gives the cards backs.
    """
    with working_on(map_file) as document, fonts.using(document.board.print.font):
        settings, is_reprint = document.board.print, changed_since is not None
        usual = "-reprint.pdf" if is_reprint else "-board.pdf" if board else ".pdf"
        path = output_path(document.path, usual) if output is None else _target(document, output)
        kind = path.suffix.lower()
        if board is not None and (paper or width):
            cause = "a shop's board has a size of its own"
            raise MapkitError(cause, "leave out the paper and the width")
        asked = paper_name(paper) if paper else None
        order = _Order(
            paper=(asked or settings.paper) if kind == ".pdf" and not board else POSTER,
            asked_paper=asked,
            trim=None if board is None else board_trim(board),
            width=width,
            background=background,
            labels=labels,
            reference=reference,
            bleed=_millimetres(bleed),
            pins=pins,
            counters=counters,
            since=changed_since,
            kit=(settings.kit and kind == ".pdf" and not is_reprint) if kit is None else kit,
            backs=backs,
        )
        _check_order(order, kind, dpi, roster)
        game, warnings = None, list[str]()
        if order.kit or order.has_rules:
            game, warnings = game_if_any(
                document.board,
                roster,
                needed=bool(kit) or backs,
                with_kit=order.kit,
                lays_spires=counters,
            )
        if order.kit and not game:
            order = replace(order, kit=False)
            warnings = warnings or ["the kit is left out, since it needs spawns for two teams"]
        laid = _lay_board(document, order, progress)
        parts = Components(laid.plate, game)
        pages = bind(_leaves(Pages(parts, order.paper), laid, order))
        if pages:
            write_bytes(path, _encode_pages(pages, parts.title, kind, dpi, progress))
        notes = [*laid.notes, *(unprinted_tag_notes(document.board) if labels else ())]
        if backs:
            notes.append(_two_sided_note(pages))
        said = tuple(notes), (*warnings, *laid.warnings, *warnings_for(parts))
        return Printed(
            path if pages else None, order.paper, laid.size, len(pages), laid.stamps, *said
        )


@dataclass(frozen=True)
class _Order:
    """What was asked for, with the map's own settings filled in."""

    paper: str
    asked_paper: str | None
    trim: XY | None
    width: str | float | None
    background: Background | None
    labels: bool
    reference: bool
    bleed: float
    pins: bool
    counters: bool
    since: MapSource | None
    kit: bool
    backs: bool

    @property
    def has_rules(self) -> bool:
        return self.reference and self.paper != POSTER and self.since is None


@dataclass(frozen=True)
class _Laid:
    """The board on its paper: as a `tiling`, or else as one `face`."""

    plate: Plate
    size: XY
    notes: Sequence[str]
    face: Page | None = None
    tiling: SheetedPlate | None = None
    stamps: dict[str, str] = field(default_factory=dict)
    warnings: Sequence[str] = ()


def _lay_board(document: Document, order: _Order, progress: Progress) -> _Laid:
    def plate_of(version: Document) -> Plate:
        board = _as_asked(version.board, order.width, order.background)
        title = version.board.name or document.path.stem
        return printing.plate_of(
            board, title, labels=order.labels, counters=order.counters, progress=progress
        )

    if order.trim:
        board = _as_asked(with_whole_picture(document.board), None, order.background)
        face = shop_face(
            board,
            document.title,
            order.trim,
            bleed=order.bleed,
            labels=order.labels,
            counters=order.counters,
            lifted=not order.background and document.board.print.background == "fade",
            progress=progress,
        )
        return _Laid(face.plate, order.trim, face.notes, face.page, warnings=face.warnings)
    plate = plate_of(document)
    notes = list(width_notes(plate.drawing))
    if order.paper == POSTER:
        page = poster(plate, bleed=order.bleed, with_reference=order.reference)
        return _Laid(plate, (page.width, page.height), notes, page)
    tiling = printing.tiling_of(plate, order.paper)
    if order.since is None:
        stamps, advice = tiling.stamps, printing.sheet_advice(tiling)
    else:
        old = MapVersion.open(order.since, document).document
        paper = order.asked_paper or old.board.print.paper
        before = printing.tiling_of(plate_of(old), order.paper if paper == POSTER else paper)
        stamps, advice = printing.changes(before, tiling)
    return _Laid(tiling.plate, tiling.plate.size, notes + advice, None, tiling, stamps)


def _leaves(pages: Pages, laid: _Laid, order: _Order) -> Iterator[Leaf]:
    """The board, then what players read, and last what is cut up."""
    if laid.face:
        yield laid.face
    if laid.tiling:
        yield from pages.board(laid.tiling, with_cover=order.has_rules, only=laid.stamps)
    if order.has_rules or order.kit:
        yield from pages.rules()
    if order.has_rules or (order.kit and order.trim and order.reference):
        yield from pages.tables(laid.tiling)
    if order.kit:
        yield from pages.score_sheet()
        yield from pages.cards(backs=order.backs, bleed=order.bleed)
        yield from pages.pieces()
    if order.since is None or order.pins:
        yield from pages.spires()
    if order.pins:
        yield from pages.pins()


def _two_sided_note(pages: list[Page]) -> str:
    fronts = [number for number, page in enumerate(pages, 1) if page.recto]
    return (
        f"Pages {fronts[0]} to {fronts[-1] + 1} are the cards, each front before its back. Print "
        "those two-sided, turned on the long edge."
    )


class SheetLayout(NamedTuple):
    """`width` is the picture's on paper and `size` the whole print's, in millimetres."""

    width: float
    size: tuple[float, float]
    sheets: list[tuple[str, Box]]
    """Each sheet's name, and the part of the board that it prints, in picture pixels."""
    panels: Mapping[str | None, tuple[XY, Box]] = MappingProxyType({})
    """How far each panel has moved among those pixels, and the box that it then fills."""
    pages: int = 1
    """How much paper that takes, since a scrap may nest on another sheet."""
    narrower: tuple[int, int] | None = None
    """A width that takes fewer sheets, and how many."""


def lay_out_sheets(document: Document, *, counters: bool = False) -> SheetLayout:
    """How `render_map` would lay the board out. A poster has no sheets."""
    paper, width = document.board.print.paper, print_width(document.board)
    with fonts.using(document.board.print.font):
        plate = printing.plate_of(document.board, document.title, counters=counters)
        if paper == POSTER:
            page = poster(plate, bleed=0.0, with_reference=True)
            return SheetLayout(width, (page.width, page.height), [])
        tiling, scale = printing.tiling_of(plate, paper), plate.drawing.plan.scale
        narrower, size = printing.narrower_width(tiling), tiling.plate.size
    tiles = [
        (s.name + (f" on {s.nest.host}" if s.nest else ""), *s.tile) for s in tiling.layout.sheets
    ]
    sheets = [(n, (x0 / scale, y0 / scale, x1 / scale, y1 / scale)) for n, x0, y0, x1, y1 in tiles]
    pieces = pieces_of(plate.drawing.plan.board)
    panels = {id_: (piece.shift, piece.crop.bounds) for id_, piece in pieces.items()}
    return SheetLayout(width, size, sheets, panels, len(tiling.layout.pages), narrower)


def _target(document: Document, output: Where) -> Path:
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


def _check_order(order: _Order, kind: str, dpi: int | None, roster: Where | None) -> None:
    """Refuse an option that would otherwise do nothing."""
    if not 0 <= order.bleed <= _WIDEST_BLEED:
        raise MapkitError(
            f"a bleed must be 0 to {_WIDEST_BLEED:g} mm", "print shops ask for about 3mm"
        )
    if order.bleed and order.paper != POSTER and not order.kit:
        raise MapkitError(
            "only a poster, a shop's board and cards have a bleed", advise("use-poster")
        )
    if dpi is not None and (kind != ".png" or dpi < 1):
        raise MapkitError("a dpi is the resolution of a PNG", advise("dpi-for-png"))
    if (order.pins or order.counters) and kind != ".pdf":
        raise MapkitError("pins and counters need a page of their own", "print to a PDF")
    if order.since is not None and order.paper == POSTER:
        raise MapkitError("only sheets can be reprinted", advise("use-sheets"))
    if order.kit and kind != ".pdf":
        raise MapkitError("the kit needs pages of its own", "print to a PDF")
    if order.backs and not order.kit:
        raise MapkitError("only the kit's cards have backs", "print the kit too")
    if roster is not None and not (order.kit or order.has_rules):
        raise MapkitError("none of these pages depends on the roster", advise("print-kit"))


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
