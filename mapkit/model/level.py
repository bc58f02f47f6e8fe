"""The map file's `[level]`: a 3D level, who walks it, and where it lies on the picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mapkit.model.settings import Anchor


@dataclass(frozen=True)
class Level:
    """`unit` is the metres in one of the file's units. Other lengths are metres, `slope` degrees.

    An anchor is picture x, y and the file's two level coordinates there. `storeys` is the file
    that says which floor is on which storey, and each of `levels` is a storey and the heights
    at which its elevations 1 and 2 begin.
    """

    file: Path
    up: Literal["y", "z"] = "y"
    unit: float = 1.0
    headroom: float = 1.8
    step: float = 0.6
    slope: float = 45.0
    without: tuple[str, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    storeys: Path | None = None
    levels: tuple[tuple[int, float, float], ...] = ()
