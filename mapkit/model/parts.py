"""The things on a board: regions, borders, links, walls, pits and expectations."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum

from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Area

OBJECTIVE = "objective"
"""The tag of a region that the teams fight over."""

Pair = tuple[str, str]
"""Two region ids. As a key it is always sorted: make it with `pair`."""


def pair(a: str, b: str) -> Pair:
    return (a, b) if a <= b else (b, a)


def id_from(name: str, taken: Container[str] = ()) -> str:
    """The id for a name: lower case, `_` for all but letters and digits, numbered if taken."""
    stem = re.sub(r"\W", "_", unicodedata.normalize("NFC", name).strip().lower()) or "region"
    chosen, number = stem, 1
    while chosen in taken:
        number += 1
        chosen = f"{stem}_{number}"
    return chosen


class Crossing(StrEnum):
    """Who may cross a border."""

    OPEN = "open"
    CLIMB = "climb"
    BLOCKED = "blocked"

    @property
    def colour(self) -> str:
        """The colour that it prints in, which is what designers call it."""
        return {"open": "black", "climb": "blue", "blocked": "red"}[self]


@dataclass(frozen=True)
class Region:
    """A place where a character can stand. Its shape may be invalid: lint reports that."""

    id: str
    shape: Area
    name: str | None = None
    elevation: int = 0
    zones: tuple[int, ...] = ()
    vision_loss: bool = False
    spawn: str | None = None
    tags: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()
    over: tuple[str, ...] = ()
    label: XY | None = None
    inset: XY | None = None
    ignore: tuple[str, ...] = ()
    panel: str | None = None
    place: BaseGeometry | None = None

    @property
    def title(self) -> str:
        """What people call it."""
        return self.name or self.id


@dataclass(frozen=True)
class Border:
    """What the file says of the border between two regions."""

    between: Pair
    crossing: Crossing = Crossing.OPEN
    opaque: bool = False
    apart: bool = False
    locked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Link:
    """A way between two regions that need not touch, such as a tunnel or a stair.

    `derive` changes only the links that are `derived`. `at` is where its marks are printed.
    """

    between: Pair
    crossing: Crossing = Crossing.OPEN
    derived: bool = False
    at: XY | None = None


@dataclass(frozen=True)
class Wall:
    """Lines or areas that stop sight up to the height `top`, or at any height if it is None."""

    id: str
    shape: BaseGeometry
    top: float | None = None
    panel: str | None = None
    traced: bool = False


@dataclass(frozen=True)
class Pit:
    """Ground where nobody stands, and over which sight passes."""

    id: str
    shape: Area
    panel: str | None = None


@dataclass(frozen=True)
class Expectation:
    """The designer's own test of what one region sees. `from_` is the file's `from`."""

    from_: str
    sees: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
