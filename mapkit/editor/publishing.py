"""What the Print tool makes. Each thing goes to its own place in `output/`."""

import io
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

from mapkit.editor.arguments import Text
from mapkit.editor.jobs import report
from mapkit.editor.rosters import find_roster_to_print
from mapkit.editor.scene import Json
from mapkit.editor.workspace_bounds import inside, is_inside, require_in_workspace
from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.document import Document
from mapkit.files.workspace import maps_in, output_path, workspace_of
from mapkit.hints import for_the_page
from mapkit.model.files import named_files

Product = Literal["sheets", "board", "book", "page", "table"]
_ENDINGS: dict[Product, str] = {
    "sheets": ".pdf",
    "board": "-board.pdf",
    "page": ".html",
    "table": "-tabletop",
}


def publish(
    document: Document,
    *,
    what: Product = "sheets",
    roster: Text | None = None,
    pins: bool = False,
    counters: bool = False,
    kit: bool = False,
    backs: bool = False,
    size: Text = "",
    bleed: Text = "",
    url: Text = "",
) -> Json:
    """Make one thing. The answer has its `file`, any count of `pages`, and what to tell."""
    from mapkit.api.export import export_map
    from mapkit.api.render import render_map

    path, warnings, notes, pages = _path_of(document, what), list[str](), list[str](), None
    cast = find_roster_to_print(require_in_workspace(document), roster)
    if what == "book":
        pages = _bind_book(document, path, warnings)
    elif what == "page":
        export_map(document, path, roster=cast, warn=warnings.append, progress=report)
    elif what == "table":
        for folder in ("cards", "pieces"):
            inside(workspace_of(document.path), path / folder)
        export_map(
            document,
            path,
            for_="tabletop",
            url=url.strip() or None,
            roster=cast,
            warn=warnings.append,
            progress=report,
        )
    else:
        printed = render_map(
            document,
            path,
            board=size if what == "board" else None,
            bleed=bleed.strip() or 0,
            pins=pins,
            counters=counters,
            kit=kit,
            backs=backs,
            roster=cast,
            progress=report,
        )
        pages, warnings, notes = printed.pages, [*printed.warnings], [*printed.notes[-1:]] * backs
    return {
        "file": path.name,
        "pages": pages,
        "warnings": [for_the_page(line) for line in (*notes, *warnings)],
    }


def download(document: Document, *, what: Product = "sheets") -> bytes:
    """What was made last. A folder comes as a ZIP."""
    path, workspace = _path_of(document, what), workspace_of(document.path)
    if not path.is_dir():
        return read_bytes(path)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", strict_timestamps=False) as archive:
        for file in sorted(path.rglob("*")):
            if file.is_file() and is_inside(workspace, file):
                archive.write(file, file.relative_to(path.parent))
    return packed.getvalue()


def is_printed(document: Document) -> bool:
    """Whether something in `output/` is newer than the map and every file that it names."""
    with suppress(OSError, MapkitError):
        made = [_path_of(document, what) for what in _ENDINGS]
        newest = max((path.stat().st_mtime_ns for path in made if path.exists()), default=0)
        sources = [document.path, *named_files(document.board)]
        return all(path.stat().st_mtime_ns < newest for path in sources)
    return False


def _path_of(document: Document, what: Product) -> Path:
    workspace, own = workspace_of(document.path), output_path(document.path, _ENDINGS.get(what, ""))
    return inside(workspace, own.with_name("all-maps.pdf") if what == "book" else own)


def _bind_book(document: Document, path: Path, warnings: list[str]) -> int:
    from mapkit.api.build import build_maps

    workspace, documents = workspace_of(document.path), []
    for file in maps_in(workspace):
        try:
            one = document if file == document.path else Document.open(inside(workspace, file))
            find_roster_to_print(require_in_workspace(one), None)
            documents.append(one)
        except MapkitError as fault:
            warnings.append(f"{file.stem} is left out: {fault.cause}")
    outcomes = build_maps(
        documents,
        paper=document.board.print.paper.replace("poster", "A4"),
        book=path,
        progress=report,
    )
    for built in outcomes:
        why = built.error.cause if built.error else "it has errors, listed under its Checks"
        said = built.printed.warnings if built.printed else ()
        warnings += [f"{built.path.stem}: " + line for line in said]
        warnings += [] if built.printed else [f"{built.path.stem} is left out: {why}"]
    if not any(built.printed for built in outcomes):
        raise MapkitError(
            "every map has errors, so there is no book", "mend those listed under Checks"
        )
    return max(built.printed.pages for built in outcomes if built.printed)
