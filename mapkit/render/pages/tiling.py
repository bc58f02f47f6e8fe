"""A sheet as a page: its part of the plate, cut marks, neighbours' names, ruler and stamp."""

from collections.abc import Iterator
from functools import cached_property

import shapely

from mapkit.errors import listed
from mapkit.render import fonts
from mapkit.render.blocks import Block, column, paragraph, row, words
from mapkit.render.pages import legend
from mapkit.render.pages.plate import Plate
from mapkit.render.pages.windows import Windows
from mapkit.render.palette import INK, MUTED, PAPER, RULE
from mapkit.render.paper.nesting import RIM, TITLE
from mapkit.render.paper.sheet_layout import FOOT, MARGIN, UNPRINTED, Layout, Sheet
from mapkit.render.paper.sheets import cut_alike, layout
from mapkit.render.scene import Box, Group, Item, Page, Shape, Text, line

_INCH = 25.4
_HAIR = 0.15
_LEADER_REACH = 1.6
"""The radius of the dot at a leader's end."""


class SheetedPlate:
    """A plate on sheets of one paper."""

    def __init__(self, plate: Plate, paper: str) -> None:
        self.plate, self.paper = plate, paper
        leaders = [leader.buffer(_LEADER_REACH, 1) for leader in plate.drawing.plan.inset_leaders]
        alike = None
        if plate.cut_for and plate.cut_for[0] == paper:
            alike = cut_alike(plate.cut_for[1], plate.inked)
        self.layout = alike or layout(plate.extent, plate.inked, paper, leaders)

    @cached_property
    def stamps(self) -> dict[str, str]:
        """The stamp of each piece of paper, of all that lies between its cut marks."""
        backdrop = self.plate.drawing.backdrop

        def stamp(sheet: Sheet) -> str:
            guests = [(guest.name, stamp(guest)) for guest in self.layout.guests(sheet)]
            return self._windows.stamp(
                sheet.tile, backdrop and backdrop.checksum(sheet.tile), *guests
            )

        return {sheet.name: stamp(sheet) for sheet in self.layout.pages}

    def page(self, sheet: Sheet) -> Page:
        items = [
            *self._part(sheet),
            *map(self._guest, self.layout.guests(sheet)),
            *self._foot(sheet),
        ]
        return Page(*self.layout.page, items, f"Sheet {sheet.name}", chapter=("Sheets",))

    def _part(self, sheet: Sheet) -> list[Item]:
        """A part of the plate and its margins, as they lie on paper of their own."""
        left, top, right, bottom = window = self.layout.printed(sheet)
        printed = (MARGIN, MARGIN, MARGIN + right - left, MARGIN + bottom - top)
        return [
            Group(self._windows.within(window), (MARGIN - left, MARGIN - top), clip=printed),
            _cut_marks(sheet, printed, self.layout),
            *self._neighbours(sheet, printed),
        ]

    def _guest(self, sheet: Sheet) -> Item:
        assert sheet.nest
        left, top, right, bottom = self.layout.printed(sheet)
        width, height = right - left + 2 * RIM, bottom - top + 2 * RIM + TITLE
        name = row([words(sheet.name, 3.6, "title"), words("cut this out", 2.5, colour=MUTED)], 1.2)
        items: list[Item] = [
            Shape(shapely.box(0.1, 0.1, width - 0.1, height - 0.1), PAPER, RULE, 0.2, dash=(1, 1)),
            name.within(width - 2, TITLE).at(1.2, 0.5),
            Group(self._part(sheet), (-UNPRINTED, TITLE - UNPRINTED)),
        ]
        block = Block(width, height, items)
        return (block.turned() if sheet.nest.turned else block).at(*sheet.nest.at)

    @cached_property
    def _windows(self) -> Windows:
        return Windows(self.plate.items)

    def _key(self, sheet: Sheet) -> Block:
        plate, width = self.plate, self.layout.page[0] - 2 * MARGIN
        plan, tile = plate.drawing.plan, shapely.box(*sheet.tile)
        here = (plan.board.regions[id_] for id_, s in plan.shapes.items() if s.intersects(tile))
        zones = {zone for region in here for zone in plan.board.kind.zones_of(region)}
        return legend.brief(plate.drawing, width, zones, spires=bool(plate.counters))

    def _neighbours(self, sheet: Sheet, printed: Box) -> Iterator[Item]:
        left, top, right, bottom = printed
        for across, down in ((0, -1), (-1, 0), (1, 0), (0, 1)):
            if others := self.layout.beside(sheet, across, down):
                cut, names = across + down < 0, " and ".join(other.name for other in others)
                advice = (
                    f"cut here and glue onto {names}" if cut else f"glue {names} onto this strip"
                )
                text = words(advice, 2.5, colour=MUTED)
                text = text.within(max(bottom - top if across else right - left, 24), 3)
                text = text.turned() if across else text
                x = {
                    -1: left - 0.7 - text.width,
                    0: (left + right - text.width) / 2,
                    1: right + 0.7,
                }
                y = {
                    -1: top - 0.7 - text.height,
                    0: (top + bottom - text.height) / 2,
                    1: bottom + 0.7,
                }
                yield text.at(max(x[across], UNPRINTED), max(y[down], UNPRINTED))

    def _foot(self, sheet: Sheet) -> Iterator[Item]:
        width, height = self.layout.page
        top, start = height - UNPRINTED - FOOT, width - MARGIN - 4 * _INCH - 8
        name = words(sheet.name, 7.0, "title")
        room = max(start - MARGIN - name.width - 6, 1)
        title = words(fonts.shorten_text(self.plate.title, room, 3.2, "bold"), 3.2, "bold")
        count = self.layout.pages.index(sheet) + 1, len(self.layout.pages)
        facts = f"Sheet {sheet.name}, {count[0]} of {count[1]} · stamp {self.stamps[sheet.name]}"
        if guests := self.layout.guests(sheet):
            facts += f" · with {listed(guest.name for guest in guests)}"
        about = column([title, words(facts, 2.6, colour=MUTED)])
        yield row([name, about], 2.5).within(start - MARGIN - 2, 6.8).at(MARGIN, top + 0.3)
        yield from _ruler(start, top + 3.6)
        key = self._key(sheet)
        yield key.at(MARGIN, top + 7.4 + (7.0 - key.height) / 2)
        credit = _small_print(self.plate.drawing.plan.board.credit or "", width - 2 * MARGIN)
        yield credit.at(MARGIN, top + FOOT - credit.height)


def _small_print(credit: str, width: float) -> Block:
    """The whole credit in the last strip of a sheet: a licence may ask for every word."""
    sizes = (2.1, 1.9, 1.7, 1.5, 1.3, 1.05)
    forms = [paragraph(credit, width, size, colour=MUTED) for size in sizes]
    return next((form for form in forms if form.height <= 2.6), forms[-1]).within(width, 2.6)


def _cut_marks(sheet: Sheet, printed: Box, sheets: Layout) -> Shape:
    """Short lines in the margins, in line with the four sides of the sheet's own part.

    A glue strip also has one at the corner of a neighbour that was slid along it.
    """
    left, top, right, bottom = printed
    near, far = 0.8, MARGIN - UNPRINTED - _HAIR
    marks = []
    for x in (left, left + sheet.tile[2] - sheet.tile[0]):
        marks += [[(x, top - near), (x, top - far)], [(x, bottom + near), (x, bottom + far)]]
    for y in (top, top + sheet.tile[3] - sheet.tile[1]):
        marks += [[(left - near, y), (left - far, y)], [(right + near, y), (right + far, y)]]
    x0, y0, x1, y1 = sheet.tile
    for y in sorted({y for s in sheets.beside(sheet, 1, 0) for y in s.tile[1::2] if y0 < y < y1}):
        marks.append([(right + near, top + y - y0), (right + far, top + y - y0)])
    for x in sorted({x for s in sheets.beside(sheet, 0, 1) for x in s.tile[::2] if x0 < x < x1}):
        marks.append([(left + x - x0, bottom + near), (left + x - x0, bottom + far)])
    return Shape(shapely.MultiLineString(marks), stroke=INK, weight=_HAIR)


def _ruler(x: float, y: float) -> Iterator[Item]:
    """100 mm above 4 inches. If they measure otherwise, the printer has scaled the page."""
    scales = ((100.0, 20, 2, -1, "100 mm"), (4 * _INCH, 16, 4, 1, "4 in"))
    for length, steps, major, side, name in scales:
        base = y + side * 0.3
        ticks = [
            [
                (x + length * n / steps, base),
                (x + length * n / steps, base + side * (1 if n % major else 2.2)),
            ]
            for n in range(steps + 1)
        ]
        yield line((x, base), (x + length, base), weight=_HAIR)
        yield Shape(shapely.MultiLineString(ticks), stroke=INK, weight=_HAIR)
        yield Text((x + length + 1, y + 0.8 + side * 1.7), name, 2.4)
