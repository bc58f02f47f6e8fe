"""The sight curve: how much a character sees on the way from one spawn to the other."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

import numpy as np

from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.geometry.shapes import Floats

_MOST_STATIONS = 21
_LEAST_FIT = 0.7
_MIDDLE = (0.3, 0.7)
_HIGHEST_END = 2 / 3


@dataclass(frozen=True)
class Bell:
    """`fit` is the share of a curve's variance that it explains."""

    fit: float
    peak: float
    width: float
    height: float
    base: float

    def at(self, positions: Floats) -> Floats:
        shape: Floats = np.exp(-0.5 * ((positions - self.peak) / self.width) ** 2)
        return self.base + self.height * shape

    @property
    def fit_text(self) -> str:
        """Rounded down, so that no fit under the least for a bell is shown as that."""
        return f"{round(1000 * round(self.fit, 3)) // 10}%"


@dataclass(frozen=True)
class CurvePoint:
    position: float
    sees: float
    bell: float


@dataclass(frozen=True)
class SightCurve(Bell):
    """The curve between two teams' spawns, with the bell that fits it best."""

    from_: str
    to: str
    steps: int
    points: list[CurvePoint]
    positions: dict[str, float]
    is_bell: bool
    faults: list[str]


def measure_sight_curve(graph: Graph, seen: Mapping[str, float]) -> SightCurve | None:
    """The mean of `seen` at each step between two teams' spawns. None if no way joins them."""
    spawns = graph.board.spawns
    if len(spawns) < 2:
        return None
    first, second = list(spawns)[:2]
    # A climber's steps go both ways, so neither side's drops skew the scale.
    out, back = distances(graph.climbs, spawns[first]), distances(graph.climbs, spawns[second])
    apart = min((out[region] for region in spawns[second] if region in out), default=0)
    if not apart:
        return None
    regions = [region for region in out if region in back]
    places = np.array([out[r] / (out[r] + back[r]) for r in regions])
    stations = np.linspace(0, 1, min(apart + 1, _MOST_STATIONS))
    # A region between two stations counts towards both: rounding would favour one side.
    weights = np.clip(1 - np.abs(places - stations[:, None]) * (len(stations) - 1), 0, None)
    means = weights @ np.array([seen[r] for r in regions]) / weights.sum(axis=1)
    bell = _best_bell(stations, means)
    faults = _faults(means, bell, *map(graph.board.team_title, (first, second)))
    points = zip(stations.tolist(), means.tolist(), bell.at(stations).tolist(), strict=True)
    fit, peak, width, height, base = (round(value, 3) for value in astuple(bell))
    return SightCurve(
        *(fit, peak, width, height, base),
        from_=first,
        to=second,
        steps=apart,
        points=[CurvePoint(round(at, 3), round(mean, 2), round(y, 2)) for at, mean, y in points],
        positions=dict(sorted(zip(regions, places.round(3).tolist(), strict=True))),
        is_bell=not faults,
        faults=faults,
    )


def _best_bell(positions: Floats, values: Floats) -> Bell:
    """Least squares: exact in base and height, at each of a grid of central peaks and widths."""
    grids = np.meshgrid(np.linspace(*_MIDDLE, 41), np.linspace(0.1, 0.4, 31))
    peaks, widths = (grid.ravel() for grid in grids)
    shapes = np.exp(-0.5 * ((positions - peaks[:, None]) / widths[:, None]) ** 2)
    swings, spread = shapes - shapes.mean(axis=1, keepdims=True), values - values.mean()
    along = np.clip(swings @ spread, 0, None)
    heights = along / np.maximum((swings**2).sum(axis=1), 1e-12)
    total = float(spread @ spread)
    fits = heights * along / total if total > 1e-12 else np.zeros(len(peaks))
    # Of equal fits, the most central.
    best = int(np.lexsort((np.abs(peaks - 0.5), -fits.round(9)))[0])
    return Bell(
        fit=float(fits[best]),
        peak=float(peaks[best]),
        width=float(widths[best]),
        height=float(heights[best]),
        base=float(values.mean() - heights[best] * shapes[best].mean()),
    )


def _faults(means: Floats, bell: Bell, first: str, second: str) -> list[str]:
    """Why a curve is no bell, in words."""
    if np.ptp(means) < 1e-9:
        return ["sight is the same all the way"]
    faults = [
        f"the {team} spawn sees {end / means.max():.0%} as much as the most open stretch"
        if round(end / means.max(), 2) < 1
        else f"sight is best at the {team} spawn"
        for team, end in ((first, means[0]), (second, means[-1]))
        if end > _HIGHEST_END * means.max()
    ]
    # A bell pressed against an edge of the middle would have gone further.
    if not faults and round(bell.peak, 2) in _MIDDLE:
        faults.append(f"sight peaks near the {first if bell.peak < 0.5 else second} spawn")
    if round(bell.fit, 3) < _LEAST_FIT:
        faults.append(f"a bell explains only {bell.fit_text} of its rise and fall")
    return faults
