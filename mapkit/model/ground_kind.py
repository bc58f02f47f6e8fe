"""Which evidence says what a picture's ground is."""

from enum import StrEnum


class GroundKind(StrEnum):
    """From the strongest evidence to the weakest. The first three are tables of the map file."""

    LEVEL = "level"
    HEIGHTMAP = "heightmap"
    CAMERA = "camera"
    PAINTED = "painted"

    @property
    def has_heights(self) -> bool:
        """Whether heights are measured, so that elevations are derived and not painted."""
        return self in (GroundKind.LEVEL, GroundKind.HEIGHTMAP)
