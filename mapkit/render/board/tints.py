"""The colour of raised ground: strong along a region's edge, and light over the picture inside."""

from collections.abc import Iterator, Sequence

import shapely

from mapkit.geometry.shapes import Area, area_of, polygons
from mapkit.render import palette
from mapkit.render.scene import Shape

_RIBBON = 3.2
"""Millimetres from a border's middle to the inner side of the strong band."""
_GLOW = ((2.8, 0.2), (4.4, 0.17), (5.8, 0.13), (7.6, 0.09))
"""How far in each step of the fade reaches, and its opacity. The steps lie on one another."""
_OVER_A_PICTURE = {1: 0.1, 2: 0.13}
_ON_PAPER = {1: 0.26, 2: 0.3}
_STUD, _STUD_SPACING, _STUD_INSET = 1.1, 2.3, 2.15
_KEYLINE = 0.55
_HAIR = 0.03
"""Closes the cracks that rounding leaves between neighbours."""


def flat_tint(area: Area, elevation: int) -> Iterator[Shape]:
    """One even wash, which tracing can read back."""
    if colour := palette.ELEVATIONS.get(elevation):
        yield Shape(area, colour, opacity=palette.TINT_OPACITY)


def edge_tint(area: Area, elevation: int, *, over_picture: bool) -> Iterator[Shape]:
    """A light wash that grows stronger toward a region's edge."""
    if colour := palette.ELEVATIONS.get(elevation):
        wash = (_OVER_A_PICTURE if over_picture else _ON_PAPER)[elevation]
        yield Shape(area, colour, opacity=wash)
        for reach, opacity in _GLOW:
            yield Shape(area - _shrink(area, reach), colour, opacity=opacity)


def plateau_bands(areas: Sequence[tuple[Area, int]]) -> Iterator[Shape]:
    """A solid band where each elevation ends. Between regions equally high it would look like a
    wall. To read in grey, 1 is dark with a white line, and 2 light with dark studs.
    """
    for elevation, colour in palette.BANDS.items():
        raised = [area for area, own in areas if own == elevation]
        closed = shapely.union_all([area.buffer(_HAIR, join_style="mitre") for area in raised])
        for plateau in polygons(closed):
            inside = _shrink(plateau, _RIBBON)
            yield Shape(plateau - inside, colour, opacity=0.85)
            if elevation == 1 and not inside.is_empty:
                yield Shape(inside.boundary, stroke=palette.PAPER, weight=_KEYLINE, opacity=0.9)
            if elevation == 2 and not (studded := _shrink(plateau, _STUD_INSET)).is_empty:
                dots = (0.01, _STUD_SPACING)
                yield Shape(studded.boundary, stroke=palette.STUDS, weight=_STUD, dash=dots)


def _shrink(area: Area, by: float) -> Area:
    return area_of(polygons(area.buffer(-by, quad_segs=3)))
