"""Whether a board's sight rests on too little evidence to be believed."""

import shapely

from mapkit.derive.walls import opaque_borders, walls_of
from mapkit.game.sight import Sightlines
from mapkit.geometry.shapes import repair_shape
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.ground_kind import GroundKind
from mapkit.model.panels import panel_maps

_FEWEST_REGIONS = 8
"""On a smaller board, it is no surprise that most regions see each other."""
_NEXT_TO_NONE = 0.1


def unfounded_sight(board: Map) -> float | None:
    """The share of pairs in sight, if that is most and next to nothing could stop a line."""
    count = len(board.regions)
    is_derived = board.kind.has_zones and board.sight_from == "geometry"
    if count < _FEWEST_REGIONS or board.ground is GroundKind.LEVEL or not is_derived:
        return None
    sight = Sightlines(board)
    share = sum(len(sight.sees(id_) - {id_}) for id_ in board.regions) / (count * (count - 1))
    is_bare = share > 0.5 and all(map(_is_bare, panel_maps(board).values()))
    return share if is_bare else None


def describe_scarcity(board: Map, share: float) -> tuple[str, str]:
    """What is wrong, and the next step."""
    cause = (
        f"{share:.0%} of all pairs see each other, because the map has no heightmap "
        "and next to no walls or raised ground"
    )
    step = advise("draw-cover")
    if board.picture and not any(wall.traced for wall in board.walls.values()):
        step = "if the picture draws walls, " + advise("trace-walls") + "; " + step
    return cause, step + "; then derive again"


def _is_bare(board: Map) -> bool:
    if board.ground.has_heights:
        return False
    shapes = [repair_shape(region.shape) for region in board.regions.values()]
    elevations = [region.elevation for region in board.regions.values()]
    areas = shapely.area(shapes)
    commonest = max(areas[[e == elevation for e in elevations]].sum() for elevation in (0, 1, 2))
    if commonest < (1 - _NEXT_TO_NONE) * areas.sum():
        return False
    # A wall along the level's own outline hides nothing more.
    inland = shapely.union_all(shapely.buffer(shapes, board.tolerance + 1)).buffer(
        -4 * board.tolerance - 2
    )
    walls = [*(shape for shape, _ in walls_of(board)), *opaque_borders(board).values()]
    length = shapely.union_all(walls).intersection(inland).length
    return bool(length <= _NEXT_TO_NONE * shapely.length(shapes).sum() / 2)
