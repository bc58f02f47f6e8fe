"""What an import of a picture or a heightmap reports."""

from dataclasses import dataclass, field
from pathlib import Path

from mapkit.api.notes import WithNotes
from mapkit.model import Map


@dataclass(frozen=True)
class Imported(WithNotes):
    """The map, the workspace's copy with its width and height, and notes for the designer."""

    map_file: Path | None
    file: Path
    size: tuple[int, int]
    notes: tuple[str, ...] = ()
    board: Map = field(default_factory=Map, repr=False, compare=False)
