"""Classing borders, and making links."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from mapkit.errors import MapkitError
from mapkit.game.graph import border_entries
from mapkit.geometry.shapes import XY
from mapkit.model import Border, Crossing, Link, Map, Pair, pair


def change_border(board: Map, a: str, b: str, **fields: Any) -> Map:
    """Set some of the keys of the border between two regions."""
    return _change_borders(board, {pair(a, b): fields})


def set_crossings(board: Map, crossings: Mapping[Pair, Crossing]) -> Map:
    """Class many borders at once."""
    return _change_borders(board, {pair(*two): {"crossing": c} for two, c in crossings.items()})


def set_apart(board: Map, pairs: Iterable[Pair]) -> Map:
    """Say that some neighbours touch only in the picture's perspective."""
    return _change_borders(board, {pair(*two): {"apart": True} for two in pairs})


def set_link(board: Map, a: str, b: str, crossing: Crossing | None, at: XY | None = None) -> Map:
    """Link two regions or class their link, which is then not `derived`. None takes it away."""
    two = pair(board.region(a).id, board.region(b).id)
    if two[0] == two[1]:
        raise MapkitError("a link needs two different regions", "choose another for its far end")
    old = next((k for k in board.links if pair(*k.between) == two), Link(two))
    return put_links(
        board,
        {
            two: replace(old, crossing=crossing, derived=False, at=at or old.at)
            if crossing
            else None
        },
    )


def put_links(board: Map, links: Mapping[Pair, Link | None]) -> Map:
    """Add links, or replace those of the same pairs in their places. None takes one away."""
    had = {pair(*link.between) for link in board.links}
    kept = [links.get(pair(*link.between), link) for link in board.links]
    added = [link for two, link in links.items() if two not in had]
    return replace(board, links=tuple(link for link in (*kept, *added) if link))


def _change_borders(board: Map, changes: Mapping[Pair, Mapping[str, Any]]) -> Map:
    """Entries keep their places. One that no longer says anything is dropped.

    A guessed way that is changed is a guess no longer.
    """
    known = border_entries(board)
    borders = []
    for border in (*board.borders, *(Border(two) for two in changes if two not in known)):
        fields = changes.get(pair(*border.between))
        changed = replace(replace(border, guessed=None), **fields) if fields else border
        if fields is None or changed != Border(border.between):
            borders.append(changed)
        elif changed == border and pair(*border.between) in known:
            borders.append(border)
    return replace(board, borders=tuple(borders))
