"""What every reader makes of another tool's file."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from shapely.geometry.base import BaseGeometry

from mapkit.model import Hex


@dataclass(frozen=True)
class Shape:
    """An area, lines or points as the file has them, valid or not.

    `layers` are the layers and groups round it, outermost first. `--match` looks at `name` and at
    `aliases`. Shapes with the same `part_of` are pieces of one region. `keys` are the file's own
    properties, some of which may be keys of the map file.
    """

    geometry: BaseGeometry
    name: str | None = None
    aliases: tuple[str, ...] = ()
    layers: tuple[str, ...] = ()
    hidden: bool = False
    part_of: str | None = None
    keys: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Picture:
    """A picture that came with a file. `size` is upright."""

    name: str
    content: bytes = field(repr=False)
    size: tuple[int, int]


@dataclass
class Drawing:
    """A file's shapes, in a frame from (0, 0) to `size` that its picture fills, if it has them.

    `flat` says that the format has no floors, so that any overlap is an island. `skipped` counts
    what has no outline, by its singular noun.
    """

    format: str
    shapes: list[Shape] = field(default_factory=list)
    size: tuple[float, float] | None = None
    picture: Picture | None = None
    hex: Hex | None = None
    flat: bool = False
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
