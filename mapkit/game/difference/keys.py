"""Changes to every key of a map that is not accounted for here, so that none can be forgotten.

A new key is reported as a change in play until it is listed below.
"""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from pathlib import Path
from typing import Any

from mapkit.game.difference.change import Change, Kind, Value, show_value
from mapkit.model import Map

_REPORTED_BY_THEIR_EFFECT = {
    "": "tolerance roster",
    "hex": "columns rows radius orientation sight spires omit",
    "regions": "shape elevation zones vision_loss spawn tags over panel",
    "borders": "between crossing apart",
    "links": "between crossing",
    "pits": "lethal",
    "panels": "storey",
    "mode": "attacker",
    "mode.stages": "route turns spawns opens",
    "marks": "text",
    "house_rules": "text",
}
"""The names of the fields, by the table that they are in."""
_NO_PART_IN_PLAY = {
    "": "name credit picture size heightmap camera level sight ledges print lint expect zone_names"
    " clues matches symmetry look picture_name camera_box",
    "hex": "covered",
    "regions": "id name locked label inset ignore place floor",
    "borders": "opaque locked guessed",
    "links": "derived at far_at under",
    "walls": "id shape top panel traced see_through look",
    "pits": "id shape panel look",
    "panels": "id name picture at size outside heightmap camera camera_box clues",
    "mode.stages": "name",
    "teams": "id name colour",
    "marks": "id symbol name colour",
    "house_rules": "name",
}
"""Looks, and the evidence that a board is derived from."""
_ACCOUNTED_FOR = {
    (table, name)
    for group in (_REPORTED_BY_THEIR_EFFECT, _NO_PART_IN_PLAY)
    for table, names in group.items()
    for name in names.split()
}

_Key = tuple[str, ...]


def find_key_changes(old: Map, new: Map, renames: Mapping[str, str]) -> Iterator[Change]:
    was = {_rename(key, renames): value for key, value in _list_values(old, "", ())}
    now = dict(_list_values(new, "", ()))
    for key in {**was, **now}:
        regions = key[1:2] if key[0] == "regions" else ()
        before, after = was.get(key), now.get(key)
        if before != after and all(id_ in new.regions for id_ in regions):
            before, after = _make_plain(before), _make_plain(after)
            told = f"{'.'.join(key)} is now {show_value(after)} (was {show_value(before)})"
            yield Change(Kind.KEY, regions, before, after, told)


def _list_values(value: Any, table: str, key: _Key) -> Iterator[tuple[_Key, object]]:
    """Each value that is neither accounted for nor its default, with its key in the map file."""
    if is_dataclass(value):
        for field in fields(value):
            inner = getattr(value, field.name)
            if (table, field.name) not in _ACCOUNTED_FOR and inner != _default_of(field):
                inner_table = f"{table}.{field.name}".lstrip(".")
                yield from _list_values(inner, inner_table, (*key, field.name.rstrip("_")))
    elif isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _list_values(inner, table, (*key, str(name)))
    elif isinstance(value, tuple) and all(map(is_dataclass, value)):
        for number, inner in enumerate(value, 1):
            name = "/".join(getattr(inner, "between", ())) or str(number)
            yield from _list_values(inner, table, (*key, name))
    else:
        yield key, value


def _default_of(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _rename(key: _Key, renames: Mapping[str, str]) -> _Key:
    return (key[0], renames.get(key[1], key[1]), *key[2:]) if key[0] == "regions" else key


def _make_plain(value: object) -> Value:
    if isinstance(value, Path):
        return value.name
    return value if isinstance(value, str | int | float | None) else str(value)
