"""What an import of a picture or a heightmap reports."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Imported:
    """The map, the workspace's copy with its width and height, and notes for the designer."""

    map_file: Path
    file: Path
    size: tuple[int, int]
    notes: tuple[str, ...] = ()
