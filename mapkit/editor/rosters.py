"""The rosters that the page may choose from."""

from pathlib import Path

from mapkit.editor.workspace_bounds import inside, is_inside
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.roster.reader import read_roster
from mapkit.files.workspace import ROSTERS, workspace_of


def rosters_beside(document: Document) -> dict[str, Path]:
    """Those of the map's workspace, by name."""
    workspace = workspace_of(document.path)
    files = sorted((workspace / ROSTERS).glob("*.toml"))
    return {file.stem: file for file in files if is_inside(workspace, file)}


def chosen_roster(document: Document, name: str | None) -> Path | None:
    """None is the built-in one. Like the map's pictures, its portraits must be in the workspace."""
    if not name:
        return None
    path = rosters_beside(document).get(name)
    if path is None:
        raise MapkitError(f'there is no roster "{name}"', "choose another")
    for character in read_roster(path).characters.values():
        if character.portrait:
            inside(workspace_of(document.path), character.portrait)
    return path
