"""What one run of lint found, in all its maps and rosters."""

from dataclasses import dataclass, field
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.roster.document import RosterDocument
from mapkit.lint.finding import Finding, Severity
from mapkit.model import Map


@dataclass(frozen=True)
class Checked:
    """One map or roster. `error` is why it could not be read, checked or fixed, if so."""

    path: Path
    findings: tuple[Finding, ...] = ()
    error: MapkitError | None = None
    fixed: tuple[Finding, ...] = ()
    """The findings that were mended, or in a preview would be."""
    diff: str = ""
    """The fixes as a unified diff, in a preview."""
    document: Document | None = field(default=None, repr=False)
    """The text that the findings' lines count in."""
    roster: RosterDocument | None = field(default=None, repr=False)
    """The same, for a roster."""

    @property
    def text(self) -> str | None:
        """None if the file could not be read."""
        read = self.document or self.roster
        return read.text if read else None

    @property
    def board(self) -> Map | None:
        """The map that was checked, with any fixes that were made."""
        return self.document.board if self.document else None


@dataclass(frozen=True)
class Report:
    maps: tuple[Checked, ...]
    rosters: tuple[Checked, ...] = ()

    @property
    def files(self) -> tuple[Checked, ...]:
        return self.maps + self.rosters

    @property
    def findings(self) -> list[Finding]:
        return [finding for checked in self.files for finding in checked.findings]

    @property
    def errors(self) -> list[MapkitError]:
        """Why some files could not be checked."""
        return [checked.error for checked in self.files if checked.error]

    def failed(self, strict: bool = False) -> bool:
        """Whether there is an error, or with `strict` any finding, or a map went unchecked."""
        return bool(self.errors) or any(fails(finding, strict) for finding in self.findings)


def fails(finding: Finding, strict: bool) -> bool:
    return strict or finding.severity is Severity.ERROR
