"""Where the PDF report of an analysis or a playtest goes."""

from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.disk import write_bytes
from mapkit.files.workspace import Where
from mapkit.render.report_parts import Report


def report_path(output: Where | None) -> Path | None:
    """Checked before the work is done, and so that no map is written over by a slip."""
    if output is not None and Path(output).suffix.lower() != ".pdf":
        raise MapkitError("a report is a PDF", "end its name in .pdf", file=Path(output))
    return None if output is None else Path(output)


def write_report(target: Path, report: Report) -> None:
    from mapkit.render.report import report_pdf

    write_bytes(target, report_pdf(report))
