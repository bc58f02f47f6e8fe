"""How a board with no picture is painted. None of it plays a part in the game."""

from dataclasses import dataclass
from typing import Annotated, Literal

from mapkit.model.table import MapTable
from mapkit.model.values import AnyCase

ThemeName = Literal["desert", "town", "station"]
Floor = Literal[
    "sand", "gravel", "rock", "grass", "cobbles", "paving", "planks", "tiles", "plates", "grating"
]
WallLook = Literal["rock", "crate", "barrel", "hedge", "brick", "metal"]
PitLook = Literal["chasm", "water", "lava"]


@dataclass(frozen=True)
class Look(MapTable):
    """How the board is painted, where it has no picture."""

    theme: Annotated[ThemeName, AnyCase] = "desert"
    """It gives the land round the board, and the default floors, walls and pits."""
