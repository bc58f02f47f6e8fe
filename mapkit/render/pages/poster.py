"""The poster: the whole plate on one page, with the sightline reference beneath it."""

from dataclasses import replace

from shapely import box

from mapkit.render.blocks import Block, capitals, column, row, rows_within, words
from mapkit.render.pages import reference
from mapkit.render.pages.legend_band import panel
from mapkit.render.pages.plate import Plate
from mapkit.render.palette import ACCENT, MUTED
from mapkit.render.scene import Box, Group, Item, Page, grown

_PADDING = 6.0
_CARD = 62.0


def poster(plate: Plate, *, bleed: float = 0.0, with_reference: bool = True) -> Page:
    """The page is the board's whole frame. With no width set, a mostly blank one is cropped."""
    drawing = plate.drawing
    is_sparse = drawing.labels and box(*drawing.extent).area < 0.5 * box(*drawing.page).area
    is_cropped = is_sparse and not drawing.plan.board.print.width
    left, top, right, bottom = plate.extent if is_cropped else drawing.page
    band = plate.band
    strip = _reference(plate, band[2] - band[0]) if with_reference else Block()
    bottom = max(bottom, band[3] + strip.height)
    items = [
        *_draw_bleed(plate, bleed, (left, top, right, bottom)),
        *plate.items,
        strip.at(band[0], band[3]),
    ]
    return Page(right - left, bottom - top, [Group(items, (-left, -top))], "Board", bleed)


def _draw_bleed(plate: Plate, bleed: float, page: Box) -> list[Item]:
    """What runs on past the trim, so that a cut that wanders leaves no white line."""
    drawing, items = plate.drawing, list[Item]()
    if bleed and drawing.backdrop and drawing.fills_frame:
        picture = drawing.backdrop.picture
        left, top, right, foot = grown(picture.box, bleed)
        items.append(
            replace(picture, box=(left, top, right, foot if not drawing.labels else picture.box[3]))
        )
    if bleed and drawing.labels:
        left, top, right, foot = plate.band
        left -= bleed * (left <= page[0])
        right += bleed * (right >= page[2])
        items += panel(left, top, right, foot + bleed * (foot >= page[3]))
    return items


def _reference(plate: Plate, width: float) -> Block:
    plan = plate.drawing.plan
    if not plate.drawing.labels or not reference.lit_zones(plan.board):
        return Block()
    inner = max(width - 2 * _PADDING, 2 * _CARD)
    rows = -(-len(reference.lit_zones(plan.board)) // max(int(inner / (_CARD + 4)), 1))
    across = max(-(-len(reference.lit_zones(plan.board)) // rows), int(inner / 100), 3)
    cards = reference.zone_cards(plan, (inner + 4) / across - 4)
    heading = row(
        [capitals("Sightlines", 3.6, ACCENT), words(reference.RULE, 3.2, colour=MUTED)], 4
    )
    table = column([row(part, 4, 0) for part in rows_within(cards, inner, 4)], 4)
    whole = column([heading, table], 3.5).within(max(width - 2 * _PADDING, width / 2), 1e9)
    return Block(width, whole.height + 2 * _PADDING, [whole.at(min(_PADDING, width / 4), _PADDING)])
