"""Changing the values of a roster file, while its comments and its layout stay as typed."""

import tomllib
from collections.abc import Iterable, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.roster.linking import Linker
from mapkit.files.roster.reader import parse_roster
from mapkit.files.toml.positions import Positions
from mapkit.files.toml.rewrite import rewrite_toml

Setting = tuple[Sequence[str | int], Any]
"""The way to a value, and its new value. None deletes it."""


def read_values(text: str) -> dict[str, Any]:
    """A roster's tables as they are written, but that each `basic` is a list."""
    values = tomllib.loads(text)
    for character in values["characters"].values():
        if isinstance(character.get("basic"), dict):
            character["basic"] = [character["basic"]]
    return values


def change_values(text: str, settings: Iterable[Setting], path: Path) -> str:
    """The text with some values changed. It is refused unless it is still a sound roster."""
    old, new = tomllib.loads(text), read_values(text)
    for key, value in settings:
        _put(new, key, value)
    try:
        Linker(new, path, Positions(text)).link()
        text, old = _make_way_for_lists(text, old, new)
        text = rewrite_toml(text, old, new)
        parse_roster(text, path)
    except MapkitError as error:
        # The line would be one of a text that nobody has seen.
        raise MapkitError(error.cause, error.hint) from None
    return text


def save_roster(path: Path, before: bytes, after: bytes, title: str) -> None:
    """Keep the old text for `undo`. It refuses if the file is no longer as it was `before`."""
    if after != before:
        history.rewrite(path, before, after, title)


def _put(values: Any, key: Sequence[str | int], value: Any) -> None:
    *way, last = key
    try:
        for part, following in zip(way, key[1:], strict=True):
            empty: Any = [] if isinstance(following, int) else {}
            values = values[part] if isinstance(part, int) else values.setdefault(part, empty)
        if isinstance(last, int):
            values[last : last + 1] = [] if value is None else [value]
        elif value is None:
            values.pop(last, None)
        else:
            values[last] = value
    except (LookupError, TypeError, AttributeError):
        raise MapkitError("the roster has no such part", "it may have been deleted") from None


def _make_way_for_lists(
    text: str, old: dict[str, Any], new: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    """Give each `basic` in `new` its form in the file. A table that becomes a list goes first."""
    between = deepcopy(old)
    for id_, character in new["characters"].items():
        basics = character.get("basic")
        was = old["characters"].get(id_, {}).get("basic")
        if basics == []:
            del character["basic"]
        elif isinstance(basics, list) and len(basics) == 1 and not isinstance(was, list):
            character["basic"] = basics[0]
        elif isinstance(basics, list) and isinstance(was, dict):
            del between["characters"][id_]["basic"]
    return rewrite_toml(text, old, between), between
