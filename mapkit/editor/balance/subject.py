"""What a balance job is about, in a form that is cheap to send to a process and to compare."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mapkit.editor.rosters import find_roster_to_play
from mapkit.editor.scene import stamp
from mapkit.errors import MapkitError
from mapkit.files.document import Document


@dataclass(frozen=True)
class Subject:
    """A map's text and a roster. None is the roster that ships."""

    path: Path
    content: bytes
    roster: Path | None
    roster_stamp: str | None

    def open_draft(self) -> Document:
        return Document.parse(self.path, self.content, stored=self.content).as_draft()


@contextmanager
def subject_of(document: Document, roster: str = "") -> Iterator[Subject]:
    """The roster is only looked up here. Reading it is the job's, in its own process."""
    file = find_roster_to_play(document, roster)
    try:
        yield Subject(document.path, document.content, file, stamp(file))
    except MapkitError as error:
        # The page names no file, and a line number alone would be taken for the map's.
        if file and error.file == file:
            error.cause = f'in the roster "{file.stem}": {error.cause}'
        raise
