"""The editor reads and writes nothing outside the workspace, whatever a map or a link names."""

import os
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.workspace import workspace_of
from mapkit.hints import advise
from mapkit.model.files import named_files


def inside(workspace: Path, path: Path) -> Path:
    if not is_inside(workspace, path):
        cause = f"{path.name} is outside the workspace, where the editor does not go"
        raise MapkitError(cause, advise("copy-file-in"))
    return path


def require_in_workspace(document: Document) -> Document:
    """The document, if the picture and the heightmap that it names are in its workspace."""
    for file in named_files(document.board):
        inside(workspace_of(document.path), file)
    return document


def is_inside(workspace: Path, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(workspace))
