"""Maps that are reached through a symbolic link."""

import os
from pathlib import Path

from mapkit.files.disk import absolute
from mapkit.files.workspace import workspace_of


def follow_links(map_file: Path) -> Path:
    """Where a map really is, since its paths and its history lead from there.

    A link to the whole workspace changes neither, so the path is then kept as it was typed.
    """
    path = absolute(map_file)
    root, real = workspace_of(path), Path(os.path.realpath(path))
    return path if Path(os.path.realpath(root)) / path.relative_to(root) == real else real
