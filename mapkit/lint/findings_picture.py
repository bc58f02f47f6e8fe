"""A map's findings, drawn on its board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from shapely import Point, affinity, shortest_line

from mapkit.errors import MapkitError, counted
from mapkit.files.document import Document
from mapkit.files.pictures import board_size, picture_size
from mapkit.geometry.shapes import XY, repair_shape, roomiest
from mapkit.lint.blame import MANY
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.formats import one_line
from mapkit.model import Map
from mapkit.render.overlays import Flag, Overlay, Trace, View, Wash
from mapkit.render.panels.layout import pieces_of, shift_of, side_by_side

# Neither is a colour that a border or an elevation prints in.
_COLOURS = {Severity.ERROR: "#c2008f", Severity.WARNING: "#e06c00"}
_KEY_ROWS = 30


def findings_view(document: Document, findings: Sequence[Finding]) -> View:
    """Each finding is tinted and numbered, and the key gives its line and message."""
    board, flags, key = side_by_side(_drawable(document.board)), [], []
    findings = [_laid_out(board, finding) for finding in findings]
    overlays: list[Overlay] = [*_tints(board, findings)]
    at: dict[XY, list[tuple[int, Finding]]] = {}
    for number, finding in enumerate(findings, 1):
        overlays += _draw_finding(board, finding)
        if place := _place(board, finding):
            at.setdefault(place, []).append((number, finding))
        text = f"#{number} {finding.rule}, line {finding.line}: {one_line(finding.message)}"
        key.append((_COLOURS[finding.severity], text))
    for place, here in at.items():
        worst = min(finding.severity for _, finding in here)
        flags.append(Flag(place, " ".join(f"#{number}" for number, _ in here), _COLOURS[worst]))
    if len(key) > _KEY_ROWS:
        key[_KEY_ROWS:] = [("#777777", f"and {len(key) - _KEY_ROWS:,} more")]
    title = f"{document.title}: {counted(len(findings), 'finding') if findings else 'no findings'}"
    return View(board, title, [*overlays, *flags], key, survey=board.kind.has_own_shapes)


def _drawable(board: Map) -> Map:
    """A picture that is reported as unusable must not stop the findings being drawn."""
    panels = {id_: replace(p, picture=_if_usable(p.picture)) for id_, p in board.panels.items()}
    return replace(board, picture=_if_usable(board.picture), panels=panels)


def _if_usable(picture: Path | None) -> Path | None:
    try:
        return picture if picture and picture_size(picture) else None
    except MapkitError:
        return None


def _laid_out(board: Map, finding: Finding) -> Finding:
    """A finding's mark is on the panel of its first region."""
    if finding.mark is None or not finding.regions:
        return finding
    x, y = shift_of(board, board.regions[finding.regions[0]].panel)
    return replace(finding, mark=affinity.translate(finding.mark, x, y))


def _is_everywhere(board: Map, finding: Finding) -> bool:
    """Tinting the whole board would only hide the other findings."""
    return finding.mark is None and len(finding.regions) == len(board.regions) >= MANY


def _tints(board: Map, findings: Sequence[Finding]) -> Iterator[Wash]:
    """Each region once, strongly if it is to blame. Its borders, often the fault, still show."""
    tints: dict[str, tuple[int, Severity]] = {}
    for finding in findings:
        if not _is_everywhere(board, finding):
            for place, id_ in enumerate(finding.regions[: 1 if finding.mark else None]):
                tint = int(place > 0 or finding.mark is not None), finding.severity
                tints[id_] = min(tint, tints.get(id_, tint))
    for id_, (faint, severity) in tints.items():
        yield Wash(
            repair_shape(board.regions[id_].shape), _COLOURS[severity], 0.2 if faint else 0.42
        )


def _draw_finding(board: Map, finding: Finding) -> Iterator[Overlay]:
    colour, mark = _COLOURS[finding.severity], finding.mark
    if isinstance(mark, Point):
        yield from (Trace(board.regions[id_].shape, colour, 1.5) for id_ in finding.regions[:1])
    elif mark:
        yield Trace(mark, colour, 1.5)
        if mark.area:
            yield Wash(mark, colour, 0.6)


def _place(board: Map, finding: Finding) -> XY | None:
    """On the fault itself, or else towards the top of the region, clear of its name."""
    width, height = board_size(board)
    if finding.mark is not None and not finding.mark.is_empty:
        x, y = finding.mark.representative_point().coords[0]
    elif finding.regions and not _is_everywhere(board, finding):
        shape = board.regions[finding.regions[0]].shape
        (x, y), radius = roomiest(shape)
        x, y = shortest_line(repair_shape(shape) or shape, Point(x, y - 3 * radius)).coords[0]
    else:
        return None
    if pieces_of(board):
        return x, y
    return min(max(x, 0.01 * width), 0.99 * width), min(max(y, 0.01 * height), 0.99 * height)
