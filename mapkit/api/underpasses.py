"""Underpasses, as tracing makes, keeps and offers them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mapkit.api.clues import parse_numbers
from mapkit.derive.ledges import follow_ledges
from mapkit.edits.underpasses import add_underpass, suggest_underpasses
from mapkit.errors import MapkitError
from mapkit.geometry.shapes import XY
from mapkit.hints import advise
from mapkit.model import Map

Way = str | Sequence[float]
"""X and Y on one side of a walkway, then on the other. Text has commas between."""


def parse_way(way: Way) -> tuple[XY, XY]:
    words = [*map(str, way)] if isinstance(way, list | tuple) else str(way).split(",")
    if len(numbers := parse_numbers(words)) != 4:
        hint = "give X,Y on one side of the walkway and X,Y on the other: 410,620,410,700"
        raise MapkitError(f'"{",".join(words)}" is not an underpass', hint)
    return (numbers[0], numbers[1]), (numbers[2], numbers[3])


def put_underpasses(old: Map, board: Map, ways: Iterable[tuple[XY, XY]]) -> tuple[Map, list[str]]:
    """The board with some new underpasses, and with those that `old` had, wherever they fit."""
    notes = []
    for line in (link.under for link in old.links if link.under and link not in board.links):
        try:
            board = add_underpass(board, *parse_way([*line.coords[0], *line.coords[-1]]))
        except MapkitError as error:
            notes.append(f"left out an underpass, since {error.cause}")
    for way in ways:
        board = add_underpass(board, *way)
    return board, notes


def offer_underpasses(board: Map) -> Iterator[str]:
    classed = follow_ledges(board, replace(board, ledges=True))
    for two, line in suggest_underpasses(classed).items():
        a, b = (board.regions[id_].title for id_ in two)
        way = ",".join(f"{n:.0f}" for point in line.coords for n in point)
        yield f"a walkway parts {a} from {b}; if the way goes on beneath it, " + advise(
            "make-underpass", way=way
        )
