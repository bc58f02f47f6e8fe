"""What each theme paints where the map does not say."""

from dataclasses import dataclass

from mapkit.model.look import Floor, PitLook, ThemeName, WallLook
from mapkit.paint import props, surroundings
from mapkit.paint.light import RED_ROCK


@dataclass(frozen=True)
class Theme:
    surroundings: surroundings.Surroundings
    floors: tuple[Floor, Floor, Floor]
    """One for each elevation."""
    wall: WallLook
    cover: WallLook
    pit: PitLook
    stone: str
    """The colour of ledges and of a pit's rim."""
    stairs: str
    crates: tuple[str, ...]
    stones: tuple[str, ...]
    bounce: tuple[float, float, float]
    litter: float
    """How much rubble and scrub gathers at the foot of its walls, from 0 to 1."""


_WOOD = ("c19c6e", "b08657", "cdaa78")
_GREYS = ("a8a49c", "b7b2a8", "98958f")

THEMES: dict[ThemeName, Theme] = {
    "desert": Theme(
        surroundings.canyon,
        floors=("sand", "gravel", "rock"),
        wall="brick",
        cover="rock",
        pit="chasm",
        stone="c48a62",
        stairs="d2b083",
        crates=_WOOD,
        stones=props.STONES,
        bounce=RED_ROCK,
        litter=1,
    ),
    "town": Theme(
        surroundings.rooftops,
        floors=("cobbles", "paving", "planks"),
        wall="brick",
        cover="crate",
        pit="water",
        stone="a59d90",
        stairs="e6dfd0",
        crates=_WOOD,
        stones=_GREYS,
        bounce=(0.12, 0.07, 0.05),
        litter=0.35,
    ),
    "station": Theme(
        surroundings.hull,
        floors=("plates", "grating", "tiles"),
        wall="metal",
        cover="crate",
        pit="chasm",
        stone="66727f",
        stairs="dfe4e8",
        crates=("e39a3b", "4f9aa6", "c8614a", "8794a1"),
        stones=_GREYS,
        bounce=(0.02, 0.09, 0.16),
        litter=0,
    ),
}
