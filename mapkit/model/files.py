"""The files that a map names, under whatever keys."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast, get_args, get_type_hints

from mapkit.model.board import Map
from mapkit.model.table import MapTable

FileKey = tuple[str | int, ...]
"""The way to a path through the map's fields, such as `("panels", "cellar", "picture")`."""


def named_files(board: Map) -> list[Path]:
    """Every picture, heightmap, level and other file that the board names."""
    return list(files_by_key(board).values())


def files_by_key(board: Map) -> dict[FileKey, Path]:
    return dict(_paths_in(board))


def _paths_in(value: Any, *key: str | int) -> Iterator[tuple[FileKey, Path]]:
    if isinstance(value, Path):
        yield key, value
    elif isinstance(value, Mapping | tuple):
        for step, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _paths_in(item, *key, step)
    elif isinstance(value, MapTable):
        for name in _fields_with_paths(cast(Any, type(value))):
            yield from _paths_in(getattr(value, name), *key, name)


@cache
def _fields_with_paths(table: Any) -> list[str]:
    """Known from the types, so that thousands of regions are never searched."""
    return [name for name, kind in get_type_hints(table).items() if _holds_paths(kind)]


def _holds_paths(kind: Any) -> bool:
    inner = get_type_hints(kind).values() if is_dataclass(kind) else get_args(kind)
    return kind is Path or any(map(_holds_paths, inner))
