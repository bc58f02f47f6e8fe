"""Setting topics in two columns, over as many pages as they take."""

from collections.abc import Iterator

from mapkit.render import fonts
from mapkit.render.blocks import Block, capitals, column, row, words
from mapkit.render.kit.turn_words import Clause, Topic
from mapkit.render.pages.booklet import WIDTH
from mapkit.render.palette import ACCENT

_GUTTER = 8.0
_COLUMN = (WIDTH - _GUTTER) / 2
_SIZES = (3.55, 3.35, 3.15)
"""Of the text: the largest that costs no further page is used."""
_LEADING = 0.3
_BETWEEN_CLAUSES, _BETWEEN_TOPICS = 1.4, 4.4
_SYMBOL = 9.0
_MOST_LINES = 12
"""A longer paragraph may run on in the next column."""

_Piece = tuple[float, Block]
"""The space above it, and a block that is never split."""


def set_in_columns(topics: list[Topic], depth: float, first: float | None = None) -> list[Block]:
    """A block for each page, of which the first may be less deep. The last has even columns."""
    tries = (_paginate(list(_pieces(topics, size)), depth, first) for size in _SIZES)
    return min(tries, key=len)


def _paginate(pieces: list[_Piece], depth: float, first: float | None) -> list[Block]:
    pages: list[Block] = []
    while pieces:
        room = depth if pages or first is None else first
        total = sum(gap + block.height for gap, block in pieces)
        tries = sorted({min(total / 2 + extra, room) for extra in range(0, int(room) + 2, 2)})
        used = next((d for d in tries if not _fill(_fill(pieces, d)[1], d)[1]), room)
        left, pieces = _fill(pieces, used)
        right, pieces = _fill(pieces, used)
        pages.append(row([left.widened(_COLUMN), right], _GUTTER, 0))
    return pages


def _fill(pieces: list[_Piece], depth: float) -> tuple[Block, list[_Piece]]:
    """One column, and the pieces that are left."""
    y, items = 0.0, []
    for gap, block in pieces:
        top = y + gap if y else 0.0
        if y and top + block.height > depth:
            break
        items.append(block.at(0, top))
        y = top + block.height
    return Block(_COLUMN, y, items), pieces[len(items) :]


def _pieces(topics: list[Topic], size: float) -> Iterator[_Piece]:
    for heading, clauses in topics:
        pieces = [piece for clause in clauses for piece in _clause(clause, size)]
        if pieces:
            yield _BETWEEN_TOPICS, column([capitals(heading, 3.5, ACCENT), pieces[0][1]], 1.5)
            yield from pieces[1:]


def _clause(clause: Clause, size: float) -> Iterator[_Piece]:
    indent = _SYMBOL + 1.5 if clause.symbol else 0.0
    lines = _lines(clause.lead, clause.text, _COLUMN - indent, size)
    for start in range(0, len(lines), _MOST_LINES):
        text = column(lines[start : start + _MOST_LINES], _LEADING)
        symbol = clause.symbol.within(_SYMBOL, 5.8) if clause.symbol and not start else Block()
        items = [symbol.at((_SYMBOL - symbol.width) / 2, 0), text.at(indent, 0.3 * bool(indent))]
        height = max(text.height + 0.3 * bool(indent), symbol.height)
        yield _LEADING if start else _BETWEEN_CLAUSES, Block(_COLUMN, height, items)


def _lines(lead: str, text: str, width: float, size: float) -> list[Block]:
    """The lead in bold, with the text running on from it."""
    lines = [words(part, size, "bold") for part in fonts.wrap_text(lead, width, size, "bold")]
    indent = lines[-1].width + 1.0 if lines else 0.0
    rest = [words(part, size) for part in fonts.wrap_text(text, width, size, indent=indent)]
    return [*lines[:-1], row([lines[-1], *rest[:1]], 1.0), *rest[1:]] if lines else rest
