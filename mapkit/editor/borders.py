"""The lines of a board's borders, worked out again only round the shapes that have changed."""

import numpy as np
import shapely

from mapkit.geometry.neighbours import Neighbourhood
from mapkit.geometry.shapes import Area
from mapkit.model import Map, Pair

Lines = list[list[list[float]]]


class BorderLines:
    """Remembers the last board that it was asked about, panel by panel."""

    def __init__(self) -> None:
        self._panels: dict[str | None, _PanelBorders] = {}

    def of(self, board: Map) -> dict[Pair, Lines]:
        """Each pair of shapes that are neighbours, whatever `over` says, with their border."""
        shapes: dict[str | None, dict[str, Area]] = {}
        for id_, region in board.regions.items():
            shapes.setdefault(region.panel, {})[id_] = region.shape
        self._panels = {id_: self._panels.get(id_) or _PanelBorders() for id_ in shapes}
        found = (self._panels[id_].of(own, board.tolerance) for id_, own in shapes.items())
        return {two: lines for own in found for two, lines in own.items()}


class _PanelBorders:
    def __init__(self) -> None:
        self._shapes: dict[str, Area] = {}
        self._tolerance = 0.0
        self._lines: dict[Pair, Lines] = {}

    def of(self, new: dict[str, Area], tolerance: float) -> dict[Pair, Lines]:
        old = self._shapes
        same = {k for k in old.keys() & new.keys() if old[k] is new[k] or old[k] == new[k]}
        same = same if tolerance == self._tolerance else set()
        changed = [shapes[id_] for shapes in (old, new) for id_ in shapes.keys() - same]
        if changed:
            # A border depends on nothing further from it than the tolerance.
            stale = _near(new, changed, tolerance)
            around = _near(new, list(stale.values()), 2 * tolerance)
            fresh = _fetch_border_lines(Neighbourhood(around, tolerance))
            sound = same - stale.keys()
            self._lines = {
                two: found for two, found in self._lines.items() if sound.issuperset(two)
            }
            self._lines |= {two: found for two, found in fresh.items() if not sound.issuperset(two)}
        self._shapes, self._tolerance = new, tolerance
        return self._lines


def _near(shapes: dict[str, Area], others: list[Area], reach: float) -> dict[str, Area]:
    boxes = shapely.bounds(others).reshape(-1, 4) + np.array([-1, -1, 1, 1]) * (reach + 1)
    found = set(shapely.STRtree(list(shapes.values())).query(shapely.box(*boxes.T))[1].tolist())
    return {id_: shape for index, (id_, shape) in enumerate(shapes.items()) if index in found}


def _fetch_border_lines(neighbours: Neighbourhood) -> dict[Pair, Lines]:
    """All the points are fetched in one call, which is many times faster than one a border."""
    found = neighbours.lines
    twos = [two for two in neighbours.lengths if two in found or two[::-1] in found]
    shapes = np.array([found.get(two) or found[two[::-1]] for two in twos], dtype=object)
    parts, owners = shapely.get_parts(shapes, return_index=True)
    points = shapely.get_coordinates(parts).round(2).tolist()
    ends = np.cumsum(shapely.get_num_points(parts)).tolist()
    lines: dict[Pair, Lines] = {two: [] for two in twos}
    for owner, start, end in zip(owners.tolist(), [0, *ends], ends, strict=False):
        lines[twos[owner]].append(points[start:end])
    return lines
