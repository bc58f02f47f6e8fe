"""The colour of raised ground: strong along a region's edge, and light over the picture inside."""

from collections.abc import Iterator

from mapkit.geometry.shapes import Area, area_of, polygons
from mapkit.render import palette
from mapkit.render.scene import Shape

_RIBBON = 3.2
"""Millimetres from a border's middle to the inner side of the strong band."""
_GLOW = ((4.4, 0.17), (5.8, 0.13), (7.6, 0.09))
"""How far in each step of the fade reaches, and its opacity. The steps lie on one another."""
_OVER_A_PICTURE = {1: 0.1, 2: 0.13}
_ON_PAPER = {1: 0.26, 2: 0.3}
_STUD, _STUD_SPACING, _STUD_INSET = 1.1, 2.3, 2.15
_KEYLINE = 0.55


def flat_tint(area: Area, elevation: int) -> Iterator[Shape]:
    """One even wash, which tracing can read back."""
    if colour := palette.ELEVATIONS.get(elevation):
        yield Shape(area, colour, opacity=palette.TINT_OPACITY)


def edge_tint(area: Area, elevation: int, *, over_picture: bool) -> Iterator[Shape]:
    """A band that fades inward. So that it reads in grey, the dark band of level 1 has a white
    line, and the light band of level 2 has dark studs.
    """
    colour = palette.ELEVATIONS.get(elevation)
    if not colour:
        return
    yield Shape(area, colour, opacity=(_OVER_A_PICTURE if over_picture else _ON_PAPER)[elevation])
    for reach, opacity in _GLOW:
        yield Shape(area - _shrink(area, reach), colour, opacity=opacity)
    inside = _shrink(area, _RIBBON)
    yield Shape(area - inside, palette.BANDS[elevation], opacity=0.85)
    if elevation == 1 and not inside.is_empty:
        yield Shape(inside.boundary, stroke=palette.PAPER, weight=_KEYLINE, opacity=0.9)
    if elevation == 2 and not (studded := _shrink(area, _STUD_INSET)).is_empty:
        dots = (0.01, _STUD_SPACING)
        yield Shape(studded.boundary, stroke=palette.STUDS, weight=_STUD, dash=dots)


def _shrink(area: Area, by: float) -> Area:
    return area_of(polygons(area.buffer(-by, quad_segs=3)))
