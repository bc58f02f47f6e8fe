"""Changing values in a TOML text while all else stays as typed. The one module that uses tomlrt."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, TypeGuard

import tomlrt

from mapkit.errors import MapkitError
from mapkit.files.toml.positions import Positions


@dataclass(frozen=True)
class Default:
    """A value that need not be written, though it is if a comment stands beside its key."""

    value: object


Data = Mapping[str, Any]
"""A table's keys. A dict is a table, a list of dicts an array of tables, and None is absent."""


def rewrite_toml(text: str, old: Data, new: Data) -> str:
    """The text that says `new`, given that it says `old` now. No comment is lost."""
    document = tomlrt.loads(_with_headers(text, old, new))
    _patch(document, old, new)
    result = tomlrt.dumps(document)
    if _lines_with_hash(text) - _lines_with_hash(result):  # It may be in a name, and no comment.
        result = _with_lost_comments(text, result)
    try:
        # As text, since NaN is a legal value that equals nothing.
        faithful = _values_as_text(tomllib.loads(result)) == _values_as_text(document.to_dict())
    except tomllib.TOMLDecodeError:
        faithful = False
    if not faithful:
        raise MapkitError(
            "this change cannot be written without harm to the file's layout",
            "nothing was changed; write its tables with [headers], and try again",
        )
    return result


def _lines_with_hash(text: str) -> Counter[str]:
    return Counter(line for line in text.split("\n") if "#" in line)


def _with_headers(text: str, old: Data, new: Data) -> str:
    """Head each new table where `new` has it. tomlrt would put it last, or else move the others."""
    keys = list(new)
    for index, key in enumerate(keys):
        if not _has_own_keys(new[key]) or _has_own_keys(old.get(key)):
            continue
        positions, lines = Positions(text), text.split("\n")
        later = [positions.line(other) - 1 for other in keys[index + 1 :] if positions.has(other)]
        at = min((n for n in later if lines[n].lstrip().startswith("[")), default=None)
        if at is None or positions.has(key):
            continue
        comments = positions.comments()
        while lines[at - 1].strip() == comments.get(at, "#").strip():
            at -= 1  # The comments above a header are that table's.
        blank = "\r" if "\r\n" in text else ""
        lines[at:at] = [*([blank] if lines[at - 1].strip() else []), f"[{key}]{blank}", blank]
        text = "\n".join(lines)
    return text


def _has_own_keys(table: object) -> bool:
    values = _keys_to_write(table).values() if isinstance(table, dict) else ()
    return any(not isinstance(value, dict) for value in values)


def _values_as_text(value: object) -> object:
    if isinstance(value, dict):
        return {key: _values_as_text(item) for key, item in value.items()}
    return [_values_as_text(item) for item in value] if isinstance(value, list) else str(value)


def _is_tables(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _keys_to_write(data: Data) -> dict[str, Any]:
    """Only the keys that need writing."""
    inner = {k: _keys_to_write(v) if isinstance(v, dict) else v for k, v in data.items()}
    return {k: v for k, v in inner.items() if not isinstance(v, Default) and v not in (None, {})}


def _patch(table: Any, old: Data, new: Data) -> None:
    old = _move_renamed_tables(table, old, new)
    for key in {**new, **old}:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        spelt = key if key in table else _key_as_typed(table, key, old)
        if isinstance(after, dict):
            _patch_table(table, spelt, before or {}, after)
        elif _is_tables(after):
            _patch_tables(table, spelt, before if _is_tables(before) else [], after)
        elif isinstance(after, Default) and spelt in table.comments:
            table[spelt] = after.value
        elif after is None or isinstance(after, Default):
            table.pop(spelt, None)
        elif isinstance(after, list) and getattr(table.get(spelt), "multiline", False):
            _patch_lines(table[spelt], after)
        else:
            table[spelt] = after


def _patch_lines(array: Any, new: list[Any]) -> None:
    """Change only the items that differ, so the others keep their lines and comments."""
    was, now = ([str(item) for item in side] for side in (array.to_list(), new))
    steps = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    for step, old_start, old_end, new_start, new_end in reversed(steps):
        if step != "equal":
            array[old_start:old_end] = new[new_start:new_end]


def _key_as_typed(table: Any, key: str, old: Data) -> str:
    """The key as the file has it, if it was read in another letter case, as a hex's name is."""
    if key not in old:
        return key
    return next((k for k in table if k not in old and k.strip().upper() == key), key)


def _move_renamed_tables(table: Any, old: Data, new: Data) -> Data:
    """Move each table whose key changed but whose shape did not, so its comments go with it."""
    gone = {v["shape"]: k for k, v in old.items() if k not in new and _has_shape(v) and k in table}
    moves = {
        gone.pop(v["shape"]): k
        for k, v in new.items()
        if _has_shape(v) and k not in old and v["shape"] in gone
    }
    for before, after in moves.items():
        table[after] = table.pop(before)
    return {moves.get(key, key): value for key, value in old.items()}


def _has_shape(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("shape"), str)


def _patch_table(parent: Any, key: str, old: Data, new: Data) -> None:
    if key not in parent:
        if not _keys_to_write(new):
            return
        inline = isinstance(parent, tomlrt.Table) and parent.is_inline
        parent[key] = {} if inline else tomlrt.Table.section()
    table = parent[key]
    _patch(table, old, new)
    if not table:
        del parent[key]
    elif all(_has_shape(value) for value in new.values()) and list(table) != list(new):
        place = {name: index for index, name in enumerate(new)}
        table.sort(key=place.__getitem__)


def _patch_tables(parent: Any, key: str, old: list[Any], new: list[Any]) -> None:
    if key not in parent:
        entries = [_keys_to_write(entry) for entry in new]
        is_inline = isinstance(parent, tomlrt.Table) and parent.is_inline
        parent[key] = entries if is_inline else tomlrt.AoT(entries)
        return
    tables = parent[key]
    # An entry is known by its first value: `between`, or `from`.
    was, now = ([str(next(iter(entry.values()), None)) for entry in side] for side in (old, new))
    steps = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    for _, old_start, old_end, new_start, new_end in reversed(steps):
        shared = min(old_end - old_start, new_end - new_start)
        for i in range(shared):
            _patch(tables[old_start + i], old[old_start + i], new[new_start + i])
        del tables[old_start + shared : old_end]
        for i in range(shared, new_end - new_start):
            tables.insert(old_start + i, _keys_to_write(new[new_start + i]))


def _with_lost_comments(old: str, new: str) -> str:
    """Put the comments of deleted keys and tables back, each on a line where those stood."""
    comments = Positions(old).comments()
    lost = Counter(comments.values()) - Counter(Positions(new).comments().values())
    if not lost:
        return new
    before, after = old.split("\n"), new.split("\n")
    ending = "\r" if "\r\n" in old else ""
    lines = []
    for step, old_start, old_end, new_start, new_end in SequenceMatcher(
        None, before, after
    ).get_opcodes():
        for number in range(old_start + 1, old_end + 1) if step != "equal" else ():
            if lost[comments.get(number, "")] > 0:
                lost[comments[number]] -= 1
                lines.append(comments[number] + ending)
        lines += after[new_start:new_end]
    return "\n".join(lines)
