"""A shape's own properties: the map's keys, its name, and those that are neither."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.drawings.drawing import Shape

REGION_KEYS = ("elevation", "zones", "vision_loss", "spawn", "tags", "locked", "over", "ignore")
WALL_KEYS = ("top",)
NAME_KEYS = ("name", "title", "label")
# What names a shape or sorts it, and the row numbers that a GIS adds.
_USED = {*NAME_KEYS, "id", "kind", "layer", "fid", "objectid", "cell_id"}


def read_keys(shapes: Sequence[Shape], known: Collection[str], notes: list[str]) -> list[Shape]:
    """Respell `Vision Loss` and the like as the map's keys, and name every property left out."""
    written = dict.fromkeys(
        key for shape in shapes for key, value in shape.keys.items() if value not in (None, "")
    )
    # A shapefile cuts its columns' names to ten characters.
    by_letters = {_letters(spelt): key for key in known for spelt in (key, key[:10])}
    meant = {key: by_letters[_letters(key)] for key in written if _letters(key) in by_letters}
    notes += [f'read the property "{key}" as {to}' for key, to in meant.items() if key != to]
    naming = {key for s in shapes for key, value in s.keys.items() if s.name and value == s.name}
    used = _USED | meant.keys() | naming
    others = []
    for key in (key for key in written if key not in used):
        if near := _nearest(key, known):
            notes.append(f'skipped the property "{key}": did you mean "{near}"?')
        else:
            others.append(f'"{key}"')
    if others:
        notes.append(f"left out properties that are not keys of the map: {listed(others)}")
    return [
        replace(s, keys={meant[key]: v for key, v in s.keys.items() if key in meant} | dict(s.keys))
        for s in shapes
    ]


def name_by_property(shapes: Sequence[Shape], wanted: str) -> list[Shape]:
    """Name each shape by one of its properties, where it has that."""
    keys = dict.fromkeys(key for shape in shapes for key in shape.keys)
    key = next((key for key in keys if _letters(key) == _letters(wanted)), None)
    if key is None:
        hint = did_you_mean(wanted, keys) or f"the shapes have {listed(keys) or 'no properties'}"
        raise MapkitError(f'no shape has the property "{wanted}"', hint)
    return [replace(s, name=text_of_value(s.keys.get(key)) or s.name) for s in shapes]


def find_name_columns(shapes: Sequence[Shape]) -> list[str]:
    """The properties that could be names, likeliest first: words that mostly differ."""
    columns: dict[str, list[str]] = {}
    taken = {_letters(key) for key in (*REGION_KEYS, *WALL_KEYS, *_USED)}
    for shape in shapes:
        for key, value in shape.keys.items():
            if isinstance(value, str) and re.match(r"\s*\d*\W?[^\W\d_]", value) and value[0] != "#":
                columns.setdefault(key, []).append(value)
    fit = [
        key
        for key, words in columns.items()
        if 2 * len(set(words)) > len(shapes) and _letters(key) not in taken
        if not _nearest(key, (*REGION_KEYS, *WALL_KEYS))
    ]
    # Codes, such as FRA.1_1 or 75A, have no small letters.
    return sorted(fit, key=lambda key: ("nam" not in key, "".join(columns[key]).isupper()))


def text_of_value(value: object) -> str | None:
    return str(value).strip() or None if type(value) in (str, int) else None


def _nearest(key: str, known: Collection[str]) -> str | None:
    """The key that this one may be a slip for."""
    return next(iter(get_close_matches(key.casefold(), known, n=1, cutoff=0.75)), None)


def _letters(key: str) -> str:
    return re.sub(r"[\W_]", "", key).casefold()
