"""The one place that picks a board's kind of ground. A kind is imported only if it is picked."""

from mapkit.derive.ground.interface import Ground
from mapkit.model import Map
from mapkit.model.ground_kind import GroundKind
from mapkit.model.panels import has_panels


def ground_of(board: Map) -> Ground:
    """The strongest evidence that the board has, refined by its matches."""
    if board.matches or any(panel.matches for panel in board.panels.values()):
        from mapkit.derive.ground.matches import MatchesGround

        return MatchesGround(board, _strongest_ground)
    return _strongest_ground(board)


def _strongest_ground(board: Map) -> Ground:
    if board.ground is GroundKind.LEVEL:
        from mapkit.derive.ground.level3d import LevelGround

        return LevelGround(board)
    if has_panels(board):
        from mapkit.derive.ground.panels import PanelsGround

        return PanelsGround(board, _strongest_ground)
    if board.ground is GroundKind.HEIGHTMAP:
        from mapkit.derive.ground.heightmap import HeightmapGround

        return HeightmapGround(board)
    if board.ground is GroundKind.CAMERA:
        from mapkit.derive.ground.camera import CameraGround

        return CameraGround(board)
    from mapkit.derive.ground.painted import PaintedGround

    return PaintedGround(board)
