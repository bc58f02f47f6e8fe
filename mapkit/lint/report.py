"""What one run of lint found, in all its maps."""

from dataclasses import dataclass, field
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.lint.finding import Finding, Severity
from mapkit.model import Map


@dataclass(frozen=True)
class Checked:
    """One map. `error` is why it could not be read, checked or fixed, if so."""

    path: Path
    findings: tuple[Finding, ...] = ()
    error: MapkitError | None = None
    fixed: tuple[Finding, ...] = ()
    """The findings that were mended, or in a preview would be."""
    diff: str = ""
    """The fixes as a unified diff, in a preview."""
    document: Document | None = field(default=None, repr=False)
    """The text that the findings' lines count in."""

    @property
    def board(self) -> Map | None:
        """The map that was checked, with any fixes that were made."""
        return self.document.board if self.document else None


@dataclass(frozen=True)
class Report:
    maps: tuple[Checked, ...]

    @property
    def findings(self) -> list[Finding]:
        return [finding for checked in self.maps for finding in checked.findings]

    @property
    def errors(self) -> list[MapkitError]:
        """Why some files could not be checked."""
        return [checked.error for checked in self.maps if checked.error]

    def failed(self, strict: bool = False) -> bool:
        """Whether there is an error, or with `strict` any finding, or a map went unchecked."""
        return bool(self.errors) or any(fails(finding, strict) for finding in self.findings)


def fails(finding: Finding, strict: bool) -> bool:
    return strict or finding.severity is Severity.ERROR
