"""Lint in a process of its own."""

from pathlib import Path

import shapely

from mapkit.api.lint import Finding, list_findings, reads_evidence
from mapkit.editor.background_worker import BackgroundWorker
from mapkit.editor.scene import Json, lines_of
from mapkit.files.document import Document
from mapkit.hints import for_the_page
from mapkit.model import Map


class BackgroundLint:
    def __init__(self, *, slow: bool) -> None:
        self._slow, self.worker = slow, BackgroundWorker("the checks", nice=10 if slow else 5)

    def findings(self, document: Document) -> list[Json]:
        return self.worker.run(_rows, document.path, document.content, self._slow)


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
        "slow": reads_evidence(finding.rule),
        "severity": finding.severity.value,
        "message": for_the_page(finding.message),
        "hint": for_the_page(finding.hint),
        "regions": finding.regions,
        "panel": panel,
        "mark": lines_of(finding.mark) if finding.mark is not None else [],
        "bounds": shapely.total_bounds(shapes).tolist() if shapes else None,
        "fix": for_the_page(finding.fix.title) if finding.fix else None,
    }
