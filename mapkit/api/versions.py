"""Opening an earlier version of a map or a roster, each with the roster that it had then."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mapkit.api.maps import MapSource, open_map
from mapkit.files.document import Document
from mapkit.files.revisions import Version, find_version, is_in_repository
from mapkit.files.roster.document import RosterDocument, is_roster_file, rosters_meant_by
from mapkit.files.roster.reader import read_roster, roster_file_for
from mapkit.files.workspace import Where
from mapkit.model.roster import Roster


@dataclass(frozen=True)
class MapVersion:
    """`version` is None for a map that was given as a value."""

    document: Document
    version: Version | None

    @classmethod
    def open(cls, source: MapSource, beside: Document | None = None) -> "MapVersion":
        """As `open_map`, or from git: `REVISION:PATH`, or a revision of the map `beside`."""
        if not isinstance(source, str | PathLike):
            return cls(open_map(source), None)
        version = find_version(source, beside.path if beside and beside.stored else None)
        return cls(version.open_map(), version)

    def read_roster(self, where: Where | None = None) -> Roster:
        """The one asked for, or else the map's own. One that git did not have is as it is now."""
        board, version = self.document.board, self.version
        path = board.roster if where is None and board.roster else roster_file_for(board, where)
        if version and version.revision and is_in_repository(path, version.path):
            then = version.of(path)
            if (content := then.read()) is not None:
                return RosterDocument.parse(path, content, list(board.spawns), then.label).roster
        return read_roster(roster_file_for(board, where), list(board.spawns))


def find_roster_version(source: MapSource, beside: Path | None = None) -> Version | None:
    """The roster that a file, a name or a revision means. None if it means a map."""
    if not isinstance(source, str | PathLike):
        return None
    if not Path(source).is_dir() and (named := rosters_meant_by(source)):
        return Version(named[0])
    version = find_version(source, beside)
    return version if is_roster_file(version.path) else None


def open_roster(version: Version, teams: list[str]) -> RosterDocument:
    return RosterDocument.parse(version.path, version.require(), teams, version.label)
