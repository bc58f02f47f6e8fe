"""Shapes as the map file has them: WKT, on one line."""

import re
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError, listed
from mapkit.model import limits

AREAS = ("POLYGON", "MULTIPOLYGON")
LINES = ("LINESTRING", "MULTILINESTRING")
PLACES = ("POINT", "LINESTRING")
_EXAMPLE = 'write it like "POLYGON ((0 0, 90 0, 90 60, 0 0))", ending on its first point'
_COMMAS = 'commas go only between points: write "0.5 20, 90 20", with a space between x and y'


@lru_cache(maxsize=4096)  # The editor reads the whole file again after every edit.
def parse_shape(text: str, kinds: tuple[str, ...]) -> BaseGeometry:
    """A finite, flat shape of one of these kinds. It need not be valid."""
    opening = re.match(r"\s*([A-Za-z]*)", text)
    if not opening or opening[1].upper() not in kinds:
        example = 'write it like "POINT (90 60)"' if kinds == PLACES else _EXAMPLE
        raise MapkitError(f"the shape is not a {listed(kinds, joiner='or')}", example)
    try:
        with np.errstate(all="ignore"):
            shape = shapely.from_wkt(text.strip() if text.isascii() else " ".join(text.split()))
    except shapely.errors.ShapelyError as error:
        cause = str(error).partition(": ")[2].strip().replace("linestring", "outline")
        hint = _COMMAS if re.search(r"[(,]\s*-?[\d.]+,\d", text) else _EXAMPLE
        raise MapkitError(f"the shape is not valid WKT ({cause[:80]})", hint) from None
    if shape.is_empty:
        raise MapkitError("the shape is empty", _EXAMPLE)
    if not np.abs(shapely.get_coordinates(shape)).max() <= limits.COORDINATE:
        cause = f"the shape has a coordinate that is not a number up to {limits.COORDINATE:,.0f}"
        raise MapkitError(cause, "give each point in picture pixels")
    return shapely.force_2d(shape) if shape.has_z or shape.has_m else shape


def shape_text(shape: BaseGeometry) -> str:
    """The shortest WKT that reads back as the same shape."""
    return shapely.to_wkt(shape, rounding_precision=-1, output_dimension=2)
