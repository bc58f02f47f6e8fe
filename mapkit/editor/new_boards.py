"""The boards that the start page makes from nothing."""

from typing import Literal

from mapkit.editor.arguments import Text
from mapkit.model import Look, Map, Print, Sight, Symmetry
from mapkit.model.look import ThemeName

_WIDTH, _HEIGHT = 1600, 1000
_PRINTED = 520.0
"""Millimetres: four sheets. With a width of its own, the paint keeps its scale as regions come."""
_AXES = {
    "mirror": Symmetry(mirror=(_WIDTH / 2, 0, _WIDTH / 2, _HEIGHT)),
    "turn": Symmetry(turn=(_WIDTH / 2, _HEIGHT / 2)),
    "none": None,
}


def blank_page(*, name: Text, theme: ThemeName, symmetry: Literal["mirror", "turn", "none"]) -> Map:
    return Map(
        name=name.strip() or None,
        size=(_WIDTH, _HEIGHT),
        ledges=True,
        sight=Sight(from_="geometry"),
        print=Print(width=_PRINTED, background="full"),
        symmetry=_AXES[symmetry],
        look=Look(theme),
    )


def hex_grid(*, name: Text, columns: int, rows: int, orientation: Literal["flat", "pointy"]) -> Map:
    from mapkit.api.hexes import new_hex_map

    named = Map(name=name.strip() or None)
    return new_hex_map(named, columns=columns, rows=rows, orientation=orientation)
