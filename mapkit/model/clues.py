"""What the designer has said that a picture shows. Tracing obeys it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, get_args

from shapely import Point
from shapely.geometry.base import BaseGeometry

from mapkit.model.table import MapTable, Written, mistake
from mapkit.model.values import AnyCase, Position
from mapkit.model.wkt import AREAS, parse_shape

Meaning = Literal["wall", "window", "ledge", "nothing"]
"""What a line can be."""
Shown = Literal["floor", "outside", "pit", "arena", Meaning]


@dataclass(frozen=True)
class Clue(MapTable):
    """The designer's word on a spot in the picture. A later clue outranks an earlier one."""

    at: Annotated[BaseGeometry, Written(str, partial(parse_shape, kinds=("POINT", *AREAS)))]
    """A WKT POINT on the thing. Or a POLYGON round exactly the ground or lines meant."""
    shows: Annotated[Shown, AnyCase]
    """What is there. Of several arenas, only the one with a clue is traced."""
    alike: bool = True
    """It holds for all that looks the same, and not for this patch or line alone."""
    high: Position | None = None
    """A point on the high side of a ledge."""

    @property
    def is_about_a_line(self) -> bool:
        return self.shows in get_args(Meaning)

    @property
    def spot(self) -> Point:
        return self.at.point_on_surface() if self.at.is_valid else self.at.centroid

    def check_keys(self, given: Collection[str]) -> None:
        if self.high and self.shows != "ledge":
            raise mistake("only a ledge has a high side", "delete the line", "high")
