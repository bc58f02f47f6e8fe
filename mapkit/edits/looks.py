"""Saying what walls and pits are painted as."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from mapkit.model import Map


def set_looks(board: Map, walls: Collection[str], pits: Collection[str], look: Any) -> Map:
    """With a `look` of None, the theme decides again."""
    return replace(
        board,
        walls={k: replace(w, look=look) if k in walls else w for k, w in board.walls.items()},
        pits={k: replace(p, look=look) if k in pits else p for k, p in board.pits.items()},
    )
