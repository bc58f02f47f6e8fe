"""Lint in a process of its own. In a thread, its turns at the interpreter would slow each edit."""

from pathlib import Path
from threading import Lock

import shapely

from mapkit.api.lint import Finding, list_findings
from mapkit.editor.hint_words import for_the_page
from mapkit.editor.scene import Json, lines_of
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.model import Map
from mapkit.workers import Dropped, Worker, WorkerDied


class BackgroundLint:
    """Checks one document at a time. Its process starts when first needed, and again if it dies."""

    def __init__(self, *, slow: bool) -> None:
        self._slow, self._worker = slow, Worker(nice=10 if slow else 5)
        self._in_turn = Lock()  # Two tabs may be on two maps, so neither check is stale.

    def findings(self, document: Document) -> list[Json]:
        try:
            with self._in_turn:
                return self._worker.run(_rows, document.path, document.content, self._slow)
        except Dropped:
            raise MapkitError("the editor is closing") from None
        except WorkerDied:
            hint = "they run again after the next edit"
            raise MapkitError("the checks stopped early", hint) from None

    def stop(self) -> None:
        self._worker.stop()


def _rows(path: Path, content: bytes, slow: bool) -> list[Json]:
    document = Document.parse(path, content, stored=content)
    return [_row(finding, document.board) for finding in list_findings(document, slow=slow)]


def _row(finding: Finding, board: Map) -> Json:
    marked = finding.mark is not None and not finding.mark.is_empty
    regions = [board.regions[id_] for id_ in finding.regions]
    panel = regions[0].panel if regions else None
    shapes = [finding.mark] if marked else [r.shape for r in regions if r.panel == panel]
    return {
        "id": finding.id,
        "rule": finding.rule,
        "severity": finding.severity.value,
        "message": for_the_page(finding.message),
        "hint": for_the_page(finding.hint),
        "regions": finding.regions,
        "panel": panel,
        "mark": lines_of(finding.mark) if finding.mark is not None else [],
        "bounds": shapely.total_bounds(shapes).tolist() if shapes else None,
        "fix": for_the_page(finding.fix.title) if finding.fix else None,
    }
