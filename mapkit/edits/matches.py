"""Lining a map's matches up with its picture, and taking one away."""

from collections.abc import Sequence
from dataclasses import replace

from mapkit.errors import MapkitError
from mapkit.hints import advise
from mapkit.model import Map, Matches
from mapkit.model.settings import Anchor


def set_match_anchors(board: Map, anchors: Sequence[Anchor]) -> Map:
    rounded = tuple((round(x, 1), round(y, 1), round(u, 2), round(v, 2)) for x, y, u, v in anchors)
    return replace(board, matches=replace(matches_of(board), anchors=rounded))


def remove_match(board: Map, name: str) -> Map:
    """Stop using the match in the file of this name. The file stays, for Undo."""
    matches = matches_of(board)
    files = tuple(file for file in matches.files if file.name != name)
    return replace(board, matches=replace(matches, files=files) if files else None)


def matches_of(board: Map) -> Matches:
    if board.matches is None:
        raise MapkitError("this map has no match", advise("add-file", what="match"))
    return board.matches
