"""The map file's tables of settings. None means "absent: use the default that depends on more"."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mapkit.model.parts import Region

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
class Camera:
    """How a perspective still sees the level. It may be faulty: lint reports that.

    `ground` is the corners of any rectangle at elevation 0. Each of `uprights` is a foot's x and
    y, then those of the point one level above it. `middle_row` is the left and right ends of the
    middle row of the screenshot as it was taken, if it has since been cropped or turned.
    """

    ground: tuple[tuple[float, float], ...]
    uprights: tuple[tuple[float, float, float, float], ...]
    middle_row: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class PanelHeightmap:
    """A panel's `Heightmap`. A key that is None is the main picture's."""

    file: Path | None = None
    scale: float | None = None
    offset: float | None = None
    nodata: float | None = None
    levels: tuple[float, float] | None = None
    step: float | None = None
    anchors: tuple[Anchor, ...] | None = None


@dataclass(frozen=True)
class Panel:
    """A further picture, with regions of its own.

    With a `storey`, it lies over or under the main picture, in the same coordinates. Without, it
    is a separate view. `at` is where the corner of its picture prints, in the main one's pixels.
    """

    id: str
    name: str | None = None
    picture: Path | None = None
    storey: int | None = None
    at: tuple[float, float] | None = None
    size: tuple[float, float] | None = None
    outside: Literal["wall", "open"] | None = None
    heightmap: PanelHeightmap | None = None
    camera: Camera | None = None

    @property
    def title(self) -> str:
        """What people call it."""
        return self.name or self.id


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
    pins_per_team: int | None = None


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
    covered: tuple[Region, ...] = ()
    """Hexes as they were before a Spire was put on them, without their shapes. None is in play."""
