"""Cards on paper: several to a sheet with cut marks, or one to a page for a print shop."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import shapely

from mapkit.errors import MapkitError
from mapkit.render.blocks import Block, words
from mapkit.render.kit.cards import BACK_EDGE, CARD, draw_back, draw_card
from mapkit.render.kit.game import Member, PrintedGame, Side
from mapkit.render.palette import MUTED
from mapkit.render.scene import Group, Item, Page, Shape, grown, line

_PAGE_MARGIN = 7.0
_DRIFT = 2.0
"""How far a home printer may put a back from its front."""


@dataclass(frozen=True)
class Card:
    side: Side
    member: Member
    front: Block
    back: Block
    """Without its edge, which `back_page` and the sheets run into the bleed."""

    def front_page(self, bleed: float = 0.0) -> Page:
        return Page(*CARD, self.front.items, bleed=bleed)

    def back_page(self, bleed: float = 0.0) -> Page:
        edge = Shape(shapely.box(*grown((0, 0, *CARD), bleed + 1)), BACK_EDGE)
        return Page(*CARD, [edge, *self.back.items], bleed=bleed)


def cards_of(game: PrintedGame) -> list[Card]:
    roster = game.roster.name or ""
    return [
        Card(side, member, draw_card(game, side, member), draw_back(side, member, roster))
        for side in game.sides
        for member in side.members
    ]


def single_card_pages(cards: Sequence[Card], *, backs: bool, bleed: float) -> list[Page]:
    """Each face with its own trim and bleed boxes, as a shop asks."""
    pages: list[Page] = []
    for card in cards:
        front = card.front_page(bleed)
        pages.append(Page(*CARD, front.items, None if pages else "Cards", bleed, recto=backs))
        if backs:
            pages.append(card.back_page(bleed))
    return pages


def card_sheets(
    cards: Sequence[Card], paper: tuple[float, float], *, backs: bool = False, bleed: float = 0.0
) -> list[Page]:
    """With no bleed the cards touch, so that one cut serves two.

    A page of backs follows each of fronts, mirrored for paper that is turned on its long edge.
    """
    grid = max((_Grid(paper, bleed, turned) for turned in (False, True)), key=len)
    if not len(grid):
        raise MapkitError("a card of 63 × 88 mm does not fit on the paper", "use larger paper")
    pages: list[Page] = []
    for start in range(0, len(cards), len(grid)):
        some = cards[start : start + len(grid)]
        fronts = [grid.place(card.front, n, back=False) for n, card in enumerate(some)]
        items = [*fronts, *grid.cut_marks(len(some))]
        if backs:
            advice = words("Print two-sided, turned on the long edge.", 2.3, colour=MUTED).turned()
            x = grid.box(0, back=False)[0] - bleed - 1 - advice.width
            items.append(advice.at(x, grid.box(0, back=False)[1] + 6))
        pages.append(Page(*paper, items, None if start else "Cards", recto=backs))
        if backs:
            boxes = (grown(grid.box(n, back=True), max(bleed, _DRIFT)) for n in range(len(some)))
            edges: list[Item] = [Shape(shapely.box(*box), BACK_EDGE) for box in boxes]
            faces = [grid.place(card.back, n, back=True) for n, card in enumerate(some)]
            pages.append(Page(*paper, [*edges, *faces]))
    return pages


class _Grid:
    """The places of cards, centred on the paper so that the two sides line up."""

    def __init__(self, paper: tuple[float, float], bleed: float, turned: bool) -> None:
        self._paper, self._bleed, self._turned = paper, bleed, turned
        self._size = CARD[::-1] if turned else CARD
        self._counts = [
            max(int((side - 2 * _PAGE_MARGIN) / (card + 2 * bleed)), 0)
            for side, card in zip(paper, self._size, strict=True)
        ]

    def __len__(self) -> int:
        return self._counts[0] * self._counts[1]

    def box(self, number: int, *, back: bool) -> tuple[float, float, float, float]:
        down, across = divmod(number, self._counts[0])
        x, y = (
            self._paper[axis] / 2
            + (place - self._counts[axis] / 2) * (self._size[axis] + 2 * self._bleed)
            + self._bleed
            for axis, place in enumerate((across, down))
        )
        x = self._paper[0] - x - self._size[0] if back else x
        return x, y, x + self._size[0], y + self._size[1]

    def place(self, face: Block, number: int, *, back: bool) -> Item:
        """A turned card's top is at the left of its front, and so at the right of its back."""
        left, top, right, _ = self.box(number, back=back)
        if self._turned and back:
            return Group(face.items, (right, top), turn=90)
        return (face.turned() if self._turned else face).at(left, top)

    def cut_marks(self, count: int) -> list[Item]:
        """Ticks outside the cards, and a cross at each corner for once the margin is cut off."""
        boxes = [self.box(number, back=False) for number in range(count)]
        xs, ys = (
            sorted({round(side, 4) for box in boxes for side in box[axis::2]}) for axis in (0, 1)
        )
        near, far = self._bleed + 1, self._bleed + 5
        ends = [
            ((x, y + near * way), (x, y + far * way))
            for x in xs
            for y, way in ((ys[0], -1), (ys[-1], 1))
        ]
        ends += [
            ((x + near * way, y), (x + far * way, y))
            for y in ys
            for x, way in ((xs[0], -1), (xs[-1], 1))
        ]
        crosses = [
            line((x - dx, y - dy), (x + dx, y + dy), colour=MUTED, weight=0.1)
            for x, y, (dx, dy) in product(xs, ys, ((1, 0), (0, 1)))
        ]
        return [*(line(*two, weight=0.15) for two in ends), *crosses]
