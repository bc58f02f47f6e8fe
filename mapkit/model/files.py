"""The files that a map names, under whatever keys."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

from mapkit.model.board import Map


def named_files(board: Map) -> list[Path]:
    """Every picture, heightmap, level and other file that the board names."""
    return list(_paths_in(board))


def _paths_in(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, Mapping | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _paths_in(item)
    elif is_dataclass(value):
        for name in _fields_with_paths(value.__class__):
            yield from _paths_in(getattr(value, name))


@cache
def _fields_with_paths(table: Any) -> list[str]:
    """Known from the types, so that thousands of regions are never searched."""
    return [name for name, kind in get_type_hints(table).items() if _holds_paths(kind)]


def _holds_paths(kind: Any) -> bool:
    inner = get_type_hints(kind).values() if is_dataclass(kind) else get_args(kind)
    return kind is Path or any(map(_holds_paths, inner))
