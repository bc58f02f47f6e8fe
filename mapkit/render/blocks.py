"""Typesetting: things of a known size, put in rows and columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mapkit.render import fonts
from mapkit.render.palette import INK
from mapkit.render.scene import Font, Group, Item, Text


@dataclass(frozen=True)
class Block:
    """Items that lie within `width` and `height` of (0, 0)."""

    width: float = 0.0
    height: float = 0.0
    items: Sequence[Item] = ()

    def at(self, x: float, y: float) -> Group:
        """The block with its top left corner at a point."""
        return Group(self.items, (x, y))

    def scaled(self, by: float) -> "Block":
        if by == 1:
            return self
        return Block(self.width * by, self.height * by, [Group(self.items, scale=by)])

    def within(self, width: float, height: float) -> "Block":
        """The block, made smaller if it must be."""
        return self.scaled(min(1, width / (self.width or 1), height / (self.height or 1)))

    def turned(self) -> "Block":
        """The block on its side, reading upward."""
        return Block(self.height, self.width, [Group(self.items, (0, self.width), turn=-90)])

    def widened(self, width: float, align: float = 0.0) -> "Block":
        width = max(width, self.width)
        return Block(width, self.height, [self.at((width - self.width) * align, 0)])


def words(
    text: str,
    size: float,
    font: Font = "regular",
    colour: str = INK,
    *,
    halo: float = 0.0,
    tracking: float = 0.0,
) -> Block:
    """One line of text, with its capitals centred in the block's height."""
    height = 1.12 * size + 2 * halo
    baseline = (height + fonts.CAP_HEIGHT * size) / 2
    item = Text((halo, baseline), text, size, colour, font, halo=halo, tracking=tracking)
    return Block(fonts.width_of(text, size, font, tracking) + 2 * halo, height, [item])


def capitals(text: str, size: float, colour: str = INK) -> Block:
    """A small heading in spaced capitals. Only for our own words: users' print as typed."""
    return words(text.upper(), size, "bold", colour, tracking=size * 0.09)


def paragraph(
    text: str, width: float, size: float, font: Font = "regular", colour: str = INK
) -> Block:
    """Lines within a width, broken a little early if the last word would stand alone."""
    lines = fonts.wrap_text(text, width, size, font)
    for share in (0.95, 0.9, 0.85):
        is_lonely = len(lines) > 1 and " " not in lines[-1]
        if is_lonely and fonts.widest_part(text, size, font) <= width * share:
            narrower = fonts.wrap_text(text, width * share, size, font)
            lines = narrower if len(narrower) == len(lines) else lines
    return column([words(line, size, font, colour) for line in lines], size * 0.16)


def row(blocks: Iterable[Block], gap: float = 0.0, align: float = 0.5) -> Block:
    """Blocks side by side. `align` is 0 for their tops, 0.5 for their middles, 1 for their feet."""
    parts = [block for block in blocks if block.width]
    if len(parts) == 1:
        return parts[0]
    height, x, items = max((part.height for part in parts), default=0.0), 0.0, []
    for part in parts:
        items.append(part.at(x, (height - part.height) * align))
        x += part.width + gap
    return Block(max(x - gap, 0), height, items)


def column(blocks: Iterable[Block], gap: float = 0.0, align: float = 0.0) -> Block:
    """Blocks one above another. `align` is 0 for left, 0.5 for centred, 1 for right."""
    parts = [block for block in blocks if block.height]
    if len(parts) == 1:
        return parts[0]
    width, y, items = max((part.width for part in parts), default=0.0), 0.0, []
    for part in parts:
        items.append(part.at((width - part.width) * align, y))
        y += part.height + gap
    return Block(width, max(y - gap, 0), items)


def rows_within(blocks: Iterable[Block], width: float, gap: float) -> list[list[Block]]:
    """Blocks shared out into rows no wider than `width`."""
    rows: list[list[Block]] = []
    used = 0.0
    for block in blocks:
        if not rows or used + block.width > width + 1e-6:
            rows.append([])
            used = 0.0
        rows[-1].append(block)
        used += block.width + gap
    return rows


def flow_blocks(
    blocks: Iterable[Block], width: float, gap: float, leading: float, align: float = 0.0
) -> Block:
    """Blocks set like words in a paragraph."""
    return column([row(part, gap) for part in rows_within(blocks, width, gap)], leading, align)
