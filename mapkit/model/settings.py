"""The map file's tables of settings. None means "absent: use the default that depends on more"."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Anchor = tuple[float, float, float, float]
"""One place, as picture x, y and heightmap x, y."""


@dataclass(frozen=True)
class Heightmap:
    """Where the heights are, and how to read them: height = offset + scale * sample."""

    file: Path
    scale: float = 1.0
    offset: float = 0.0
    nodata: float | None = None
    levels: tuple[float, float] | None = None
    step: float | None = None
    anchors: tuple[Anchor, ...] = ()


@dataclass(frozen=True)
class Sight:
    """How zones are derived. `from_` is the file's `from`: read it as `Map.sight_from`."""

    from_: Literal["geometry", "zones"] | None = None
    eye: float | None = None
    sees: float = 0.35
    hidden: float = 0.15
    outside: Literal["wall", "open"] = "wall"
    crack: float | None = None
    max_zones: int | None = None
    max_per_region: int | None = None


@dataclass(frozen=True)
class Print:
    """How the board is printed. Lengths are in millimetres."""

    width: float | None = None
    paper: str = "A4"
    background: Literal["fade", "full", "none"] = "fade"
    pin: float = 12.0


@dataclass(frozen=True)
class Lint:
    ignore: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hex:
    """A hex board: `columns` by `rows` hexes, or a hexagon of `radius`."""

    columns: int | None = None
    rows: int | None = None
    radius: int | None = None
    orientation: Literal["flat", "pointy"] = "flat"
    sight: Literal["edge", "line"] = "edge"
    spires: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
