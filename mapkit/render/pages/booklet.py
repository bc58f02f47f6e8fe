"""The look that the players' pages share. They are set on an A4-wide page, and scaled to fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from mapkit.render import fonts
from mapkit.render.blocks import Block, capitals, column, paragraph, words
from mapkit.render.palette import ACCENT, MUTED
from mapkit.render.scene import Group, Item, Page, Text, line

SIDE = 15.0
WIDTH = 210.0 - 2 * SIDE
"""The width of the text."""
BODY = 3.4
_HEAD = 36.0


@dataclass(frozen=True)
class Booklet:
    """`paper` is the short and the long side."""

    title: str
    paper: tuple[float, float]

    @property
    def scale(self) -> float:
        return min(self.paper[0] / 210.0, self.paper[1] / 270.0)

    @property
    def depth(self) -> float:
        """The height of the text, from under the heading to the foot of the page."""
        return self.paper[1] / self.scale - _HEAD - SIDE

    def page(self, items: Sequence[Item], bookmark: str | None) -> Page:
        left = (self.paper[0] - 210.0 * self.scale) / 2
        return Page(*self.paper, [Group(items, (left, 0), self.scale)], bookmark)

    def pages(self, heading: str, lead: str, rows: Iterable[Block], gap: float) -> list[Page]:
        """Rows under a heading, on as many pages as they take."""
        filled: list[list[Item]] = []
        y = self.depth
        for block in (block.within(WIDTH, self.depth) for block in rows):
            if y + block.height > self.depth + 1e-6:
                filled.append(self._head(heading, lead))
                y = 0.0
            filled[-1].append(block.at(SIDE, _HEAD + y))
            y += block.height + gap
        pages = (self.page(items, None if n else heading) for n, items in enumerate(filled))
        return [replace(page, folio=self.folio) for page in pages]

    @property
    def folio(self) -> Text:
        """Where a page's number goes."""
        at = self.paper[0] / 2 + WIDTH / 2 * self.scale, (SIDE + 0.8) * self.scale
        return Text(at, "", 3.0 * self.scale, MUTED, "bold", "end")

    def _head(self, heading: str, lead: str) -> list[Item]:
        name = words(heading, 8.0, "title")
        title = words(
            fonts.shorten_text(self.title, WIDTH - name.width - 8, 4.0, "bold"), 4.0, "bold", ACCENT
        )
        return [
            name.at(SIDE, SIDE - 1.5),
            title.at(SIDE + WIDTH - title.width, SIDE + 2.05),
            line((SIDE, SIDE + 9.5), (SIDE + WIDTH, SIDE + 9.5), weight=0.5),
            paragraph(lead, WIDTH, BODY, colour=MUTED).at(SIDE, SIDE + 11.5),
        ]


def section(heading: str, *parts: Block) -> Block:
    return column([capitals(heading, 3.6, ACCENT), *parts], 1.8)
