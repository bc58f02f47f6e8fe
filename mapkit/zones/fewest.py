"""The fewest zones that hold every must pair and no must-not pair: an edge clique cover."""

from dataclasses import dataclass

from mapkit.geometry.raster import Mask
from mapkit.progress import Progress, silent
from mapkit.zones.groups import Group, groups_of, matrix_of
from mapkit.zones.kernel import Kernel
from mapkit.zones.search import search_cover
from mapkit.zones.trimming import trim_zones


@dataclass(frozen=True)
class Cover:
    zones: list[Group]
    least: int
    """No cover has fewer zones than this."""


def fewest_zones(
    must: Mask, never: Mask, progress: Progress = silent, effort: float = 1.0
) -> Cover:
    """Both matrices are symmetric, and false on the diagonal. The result is repeatable.

    An `effort` below 1 shortens the search of a large problem.
    """
    pairs, allowed = groups_of(must), groups_of(~never)
    kernel = Kernel(pairs, allowed)
    zones, least = search_cover(matrix_of(kernel.pending, len(must)), ~never, progress, effort)
    return Cover(trim_zones(kernel.completed(zones), pairs, allowed, effort), kernel.forced + least)
