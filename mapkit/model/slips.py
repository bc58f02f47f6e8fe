"""A `Map` that a script built, with its ordinary slips read as meant or refused in plain words."""

import os
import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from numbers import Real
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin, get_type_hints

import numpy as np
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.model.board import Map

_PLAIN_WORDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    Path: "the path of a file",
}


def mend_slips(board: Map) -> Map:
    """One string stands for a list of one, a list of parts for their table, text for a path."""
    if not isinstance(board, Map):
        raise MapkitError(
            f"a {type(board).__name__} is not a Map",
            "give the Map first; a result has it as `.board`",
        )
    return cast(Map, mend_value(board, Map, "the map"))


def mend_value(value: Any, wanted: Any, name: str) -> Any:
    """A value as the type that is `wanted`. `name` is what an error calls it."""
    options, errors = _list_options(wanted), []
    if value is None and type(None) in options:
        return None
    if isinstance(value, np.generic):
        value = value.item()
    for kind, inner in options.items():
        try:
            if kind is not type(None):
                return _mend_as(value, kind, inner, name)
        except MapkitError as error:
            errors.append(error)
    raise errors[0]


def _mend_as(value: Any, kind: Any, inner: tuple[Any, ...], name: str) -> Any:
    if kind is Any:
        return value
    if kind is Mapping:
        return _mend_table(value, inner[0], inner[1], name)
    if kind in (tuple, Iterable, Sequence, Collection):
        return _mend_list(value, kind, inner, name)
    if is_dataclass(kind):
        return _mend_part(value, cast(type, kind), name)
    if kind is Literal:
        return mend_value(value, type(inner[0]), name)
    if issubclass(kind, BaseGeometry):
        if not isinstance(value, BaseGeometry):
            raise _wrong_type(value, "a shapely geometry, such as `shapely.Polygon(points)`", name)
        return value
    return _mend_plain(value, str if issubclass(kind, str) else kind, name)


def _mend_plain(value: Any, kind: type, name: str) -> Any:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if kind is Path and isinstance(value, str | PathLike):
        return Path(os.path.abspath(value))  # noqa: PTH100 - links are not followed
    if kind is int and is_number and value % 1 == 0:
        return int(value)
    if kind is float and is_number:
        return value
    if kind is bool and isinstance(value, int) and value in (0, 1):
        return bool(value)
    if kind not in (int, float) and isinstance(value, kind):
        return value
    raise _wrong_type(value, _PLAIN_WORDS.get(kind, f"a {kind.__name__}"), name)


def _mend_list(value: Any, kind: Any, inner: tuple[Any, ...], name: str) -> tuple[Any, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items = list(value)
    else:
        items = [] if value is None and kind is tuple else [value]
    types = inner if kind is tuple and inner[-1] is not ... else inner[:1] * len(items)
    if len(items) != len(types):
        raise _wrong_type(value, f"a list of {len(types)}", name)
    return tuple(mend_value(item, wanted, name) for item, wanted in zip(items, types, strict=True))


def _mend_part(part: Any, kind: type, name: str) -> Any:
    if not isinstance(part, kind):
        raise _wrong_type(part, f"a `mapkit.{kind.__name__}`", name)
    hints, owner = field_types(kind), cast(Any, part)
    mended = {
        f.name: mend_value(getattr(part, f.name), hints[f.name], f"`{f.name}` of {name}")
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
    mended = {key: mend_value(part, kind, f'"{key}"') for key, part in parts.items()}
    # The key is the id, as it is in the file: a part that was copied still has its original's.
    return {k: p if getattr(p, "id", k) == k else replace(p, id=k) for k, p in mended.items()}


@cache
def _list_options(wanted: Any) -> dict[Any, tuple[Any, ...]]:
    """The classes that an annotation allows, each with its arguments."""
    options = get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)
    return {get_origin(option) or option: get_args(option) for option in options}


@cache
def field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _wrong_type(value: object, wanted: str, name: str) -> MapkitError:
    is_plain = isinstance(value, str | Real | tuple | list | None)
    given = reprlib.repr(value) if is_plain else f"a {type(value).__name__}"
    return MapkitError(f"{name} cannot be {given}", f"give {wanted}")
