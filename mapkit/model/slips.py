"""A `Map` that a script built, with its ordinary slips read as meant or refused in plain words."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from numbers import Real
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints

from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.model.board import Map


def mend_slips(board: Map) -> Map:
    """One string stands for a list of one, a list of parts for their table, text for a path."""
    if not isinstance(board, Map):
        raise MapkitError(
            f"a {type(board).__name__} is not a Map",
            "give the Map first; a result has it as `.board`",
        )
    return cast(Map, _mend(board, Map, "the map"))


def _mend(value: Any, wanted: Any, name: str) -> Any:
    options, kind, inner = _read_type(wanted)
    if value is None and type(None) in options:
        return None
    if kind is Mapping:
        return _mend_table(value, inner[0], inner[1], name)
    if kind is tuple:
        several = isinstance(value, Iterable) and not isinstance(value, str)
        items = value if several else [] if value is None else [value]
        return tuple(_mend(item, inner[0], name) for item in items)
    if (kind is Path and isinstance(value, str)) or (
        Path in options and isinstance(value, PathLike)
    ):
        return Path(os.path.abspath(value))  # noqa: PTH100 - links are not followed
    if isinstance(kind, type) and is_dataclass(kind):
        return _mend_part(value, kind, name)
    if isinstance(kind, type) and issubclass(kind, BaseGeometry):
        if not isinstance(value, BaseGeometry):
            raise _wrong_type(value, "a shapely geometry, such as `shapely.Polygon(points)`", name)
    elif hasattr(value, "dtype") and hasattr(value, "tolist"):
        return value.tolist()  # A numpy number.
    elif not isinstance(value, str | Real | None):
        raise _wrong_type(value, "one plain value", name)
    return value


def _mend_part(part: Any, kind: type, name: str) -> Any:
    if not isinstance(part, kind):
        raise _wrong_type(part, f"a `mapkit.{kind.__name__}`", name)
    hints, owner = _field_types(kind), cast(Any, part)
    mended = {
        f.name: _mend(getattr(part, f.name), hints[f.name], f"`{f.name}` of {name}")
        for f in fields(owner)
    }
    return replace(owner, **mended)


def _mend_table(parts: Any, key_type: type, kind: type, name: str) -> dict[Any, Any]:
    if isinstance(parts, list | tuple) and all(hasattr(part, "id") for part in parts):
        table = {part.id: part for part in parts}
        if len(table) < len(parts):
            raise MapkitError(f"two of {name} have the same id", "give each its own")
        parts = table
    if not isinstance(parts, Mapping):
        raise _wrong_type(parts, "a dict by id", name)
    for key in parts:
        if key_type is str and not isinstance(key, str):
            raise MapkitError(f"the id {key!r} in {name} is not text", f'write it as "{key}"')
    mended = {key: _mend(part, kind, f'"{key}"') for key, part in parts.items()}
    # The key is the id, as it is in the file: a part that was copied still has its original's.
    return {k: p if getattr(p, "id", k) == k else replace(p, id=k) for k, p in mended.items()}


@cache
def _read_type(wanted: Any) -> tuple[tuple[Any, ...], Any, tuple[Any, ...]]:
    """The types that an annotation allows, and the class and the arguments of the first."""
    options = get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)
    return options, get_origin(options[0]) or options[0], get_args(options[0])


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _wrong_type(value: object, wanted: str, name: str) -> MapkitError:
    return MapkitError(f"{name} cannot be a {type(value).__name__}", f"give {wanted}")
