"""What a report is made of, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mapkit.geometry.shapes import XY
from mapkit.model import Print
from mapkit.render.overlays import View


@dataclass(frozen=True)
class Section:
    """A heading, some sentences, and a table if there are rows: first names, then figures."""

    title: str
    notes: Sequence[str] = ()
    head: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    name_columns: int = 1


@dataclass(frozen=True)
class Curve:
    """Measured points against a fitted line, over x from 0 to 1, with what lies behind them."""

    points: Sequence[XY]
    fitted: Sequence[XY]
    scatter: Sequence[XY]
    names: tuple[str, str, str]  # Of the points, the line and the scatter.
    ends: Sequence[tuple[str, str]]  # The label and colour at 0, and at 1.
    y_title: str


@dataclass(frozen=True)
class Histogram:
    counts: Mapping[int, int]
    x_title: str
    y_title: str


@dataclass(frozen=True)
class Rate:
    """A share from 0 to 1, and its interval."""

    label: str
    colour: str
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Rates:
    rates: Sequence[Rate]


Part = Section | Curve | Histogram | Rates | View


@dataclass(frozen=True)
class Report:
    """`figures` are (value, meaning) headlines. A band is rows of parts that stay on one page."""

    kind: str
    title: str
    subtitle: str
    figures: Sequence[tuple[str, str]]
    bands: Sequence[Sequence[Sequence[Part]]]
    footer: str = ""
    print: Print = field(default_factory=Print)
    """The map's settings, for its paper and its font."""
