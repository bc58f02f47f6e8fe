"""Keeping a level in the workspace, with the files that it names."""

import itertools
from pathlib import Path

from mapkit.files.disk import locate, read_bytes, write_bytes
from mapkit.files.level3d.links import Links
from mapkit.files.workspace import keep_copy

LEVELS = "levels"


def keep_level(workspace: Path, links: Links) -> Path:
    """The workspace's copy of a level. One that is already under `levels/` stays where it is.

    A level of several files gets a folder, so that its links still lead to them. No file is ever
    written over, since undo must find the old one.
    """
    folder, level = workspace / LEVELS, links.level
    if level.is_relative_to(folder):
        return level
    if len(links.found) == 1:
        return keep_copy(folder, level.name, links.found[level])
    files = {path.relative_to(level.parent): content for path, content in links.found.items()}
    for number in itertools.count(1):
        own = locate(folder, level.stem if number == 1 else f"{level.stem}_{number}")
        if not own.exists():
            for name, content in files.items():
                write_bytes(own / name, content)
            break
        if all((own / n).is_file() and read_bytes(own / n) == held for n, held in files.items()):
            break
    return own / level.name
