"""What a balance job is about, in a form that is cheap to send to a process and to compare."""

from dataclasses import dataclass
from pathlib import Path

from mapkit.editor.scene import stamp
from mapkit.editor.workspace_bounds import is_inside
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.workspace import ROSTERS, workspace_of


@dataclass(frozen=True)
class Subject:
    """A map's text and a roster. None is the roster that ships."""

    path: Path
    content: bytes
    roster: Path | None
    roster_stamp: str | None

    def open_draft(self) -> Document:
        return Document.parse(self.path, self.content, stored=self.content).as_draft()


def subject_of(document: Document, roster: str = "") -> Subject:
    """A roster's name is looked up among the workspace's, and never joined on to a path."""
    file = find_rosters(document.path).get(roster) if roster else None
    if roster and file is None:
        raise MapkitError(f'there is no roster "{roster}"', "choose another")
    return Subject(document.path, document.content, file, stamp(file))


def find_rosters(map_file: Path) -> dict[str, Path]:
    workspace = workspace_of(map_file)
    files = sorted((workspace / ROSTERS).glob("*.toml"))
    return {f.stem: f for f in files if is_inside(workspace, f) and f.stem.isprintable()}
