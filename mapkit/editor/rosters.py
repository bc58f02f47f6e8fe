"""The rosters that the page may choose from."""

from pathlib import Path

from mapkit.editor.scene import stamp
from mapkit.editor.workspace_bounds import inside, is_inside
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.roster.reader import read_roster, roster_file_for
from mapkit.files.workspace import ROSTERS, workspace_of


def rosters_beside(document: Document) -> dict[str, Path]:
    """Those of the map's workspace, by name."""
    workspace = workspace_of(document.path)
    files = sorted((workspace / ROSTERS).glob("*.toml"))
    return {
        file.stem: file for file in files if is_inside(workspace, file) and file.stem.isprintable()
    }


def roster_stamps(document: Document) -> dict[str, str | None]:
    """For each roster, a word that changes whenever its file does. The map's own is called ""."""
    files = {"": document.board.roster, **rosters_beside(document)}
    return {name: stamp(file) for name, file in files.items()}


def find_roster_named(document: Document, name: str | None) -> Path | None:
    """A name is looked up, and never joined on to a path. None is the built-in roster."""
    path = rosters_beside(document).get(name) if name else None
    if name and path is None:
        raise MapkitError(f'there is no roster "{name}"', "choose another")
    return path


def find_roster_to_play(document: Document, name: str | None) -> Path | None:
    """The one of that name, or else the map's own, which must be in the workspace."""
    if name or document.board.roster is None:
        return find_roster_named(document, name)
    inside(workspace_of(document.path), document.board.roster)
    return roster_file_for(document.board)


def find_roster_to_print(document: Document, name: str | None) -> Path | None:
    """Like the map's own pictures, its portraits must be in the workspace."""
    path = find_roster_to_play(document, name)
    for character in read_roster(path).characters.values() if path else ():
        if character.portrait:
            inside(workspace_of(document.path), character.portrait)
    return path
