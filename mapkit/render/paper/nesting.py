"""Printing a scrap of the board on the blank paper of another sheet, to save its own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from mapkit.render.paper.sheet_layout import FOOT, MARGIN, UNPRINTED, Layout, Nest, Sheet
from mapkit.render.scene import Box, grown, shared_by

RIM = MARGIN - UNPRINTED
"""The room for cut marks and advice round a part of the board."""
TITLE = 4.5
"""The room for a guest's name, above its rim."""
_SCRAP = 0.1
"""A sheet is spent on a scrap if less than this share of the paper has any of the board on it."""
_GUEST = 0.16
"""A part with up to this share may be a guest."""
_FRINGE = 5.0
_SMALLEST = 26.0
"""A guest's sides are kept this long, for the words along them."""


def has_scrap(layout: Layout, inked: shapely.Geometry) -> bool:
    inks = {sheet.name: _ink(sheet, inked).area for sheet in layout.sheets}
    areas = (sum(inks[s.name] for s in (page, *layout.guests(page))) for page in layout.pages)
    return len(layout.pages) > 1 and min(areas) < _SCRAP * layout.page[0] * layout.page[1]


def nest_scraps(layout: Layout, inked: shapely.Geometry) -> Layout:
    """Move each small part, the least first, to the emptiest other sheet that has room for it."""
    inks = {sheet.name: _ink(sheet, inked) for sheet in layout.sheets}
    cropped = {sheet.name: _crop(sheet, inks[sheet.name]) for sheet in layout.sheets}
    order = sorted(inks, key=lambda name: inks[name].area)
    sheets = {sheet.name: sheet for sheet in layout.sheets}
    # The glue strips can only get fewer as sheets are cropped, so this leaves enough room.
    strips = {
        s.name: (layout.printed(s)[2] - s.tile[2], layout.printed(s)[3] - s.tile[3])
        for s in layout.sheets
    }

    def size_of(name: str) -> tuple[float, float]:
        left, top, right, bottom = cropped[name].tile
        return right - left + strips[name][0], bottom - top + strips[name][1]

    taken: dict[str, list[Box]] = {}
    for guest in order:
        if inks[guest].area > _GUEST * layout.page[0] * layout.page[1]:
            break
        hosts = [name for name in order if name != guest and not sheets[name].nest]
        for host in () if guest in taken else hosts:
            left, top, *_ = cropped[host].tile
            printed = (MARGIN, MARGIN, MARGIN + size_of(host)[0], MARGIN + size_of(host)[1])
            ink = affinity.translate(inked, MARGIN - left, MARGIN - top)
            places = _free_places(layout.page, printed, ink, taken.get(host, []), size_of(guest))
            if found := next(places, None):
                box, turned = found
                taken.setdefault(host, []).append(box)
                sheets[host] = cropped[host]
                sheets[guest] = replace(cropped[guest], nest=Nest(host, box[:2], turned))
                break
    return Layout(layout.page, list(sheets.values()), layout.sheets)


def _ink(sheet: Sheet, inked: shapely.Geometry) -> BaseGeometry:
    return shapely.intersection(inked, shapely.box(*sheet.tile))


def _crop(sheet: Sheet, ink: BaseGeometry) -> Sheet:
    """To whole millimetres round its ink, so that a small edit seldom moves it."""
    left, top, right, bottom = grown(ink.bounds, _FRINGE)
    across, down = (max(_SMALLEST - side, 0) for side in (right - left, bottom - top))
    box = (
        (left - across) // 1,
        (top - down) // 1,
        -((-right - across) // 1),
        -((-bottom - down) // 1),
    )
    return replace(sheet, tile=shared_by(box, sheet.tile))


def _free_places(
    page: tuple[float, float],
    host: Box,
    ink: shapely.Geometry,
    taken: list[Box],
    size: tuple[float, float],
) -> Iterator[tuple[Box, bool]]:
    """Boxes for a guest with its rim, beside the host's own part or in a blank corner of it."""
    end = page[0] - UNPRINTED, page[1] - UNPRINTED - FOOT
    rim = shapely.box(*grown(host, RIM))
    for turned in (False, True):
        sides = size[0] + 2 * RIM, size[1] + 2 * RIM + TITLE
        sides = sides[::-1] if turned else sides
        starts = (
            [host[axis + 2] + RIM + 1, UNPRINTED, MARGIN, host[axis + 2] - sides[axis]]
            + [box[axis + 2] + 1 for box in taken]
            for axis in (0, 1)
        )
        for x, y in product(*starts):
            box = x, y, x + sides[0], y + sides[1]
            if min(x, y) < UNPRINTED or box[2] > end[0] or box[3] > end[1]:
                continue
            shape = shapely.box(*box)
            if any(shape.intersects(shapely.box(*other)) for other in taken):
                continue
            is_within = shapely.box(*grown(host, 1e-6)).covers(shape)
            if shape.disjoint(rim) or (is_within and not shape.dwithin(ink, _FRINGE)):
                yield box, turned
