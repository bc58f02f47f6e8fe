"""Checking parsed TOML against a schema, with one message for the first mistake in the file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from mapkit.errors import MapkitError, did_you_mean
from mapkit.files.toml.positions import Key, Positions
from mapkit.model.table import keys_of

_Schema = TypeVar("_Schema")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
_NEEDS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in [brackets]",
    "list": "a list in [brackets]",
    "dict": "a table",
    "dataclass": "a table",
}


def check_table(
    schema: type[_Schema],
    data: dict[str, Any],
    positions: Positions | None = None,
    file: Path | str | None = None,
    find_file: Callable[[str], Path] = Path,
) -> _Schema:
    """Read a `MapTable`. `find_file` is given each path as it is written."""
    try:
        table: _Schema = _adapter(schema).validate_python(data, context=find_file)
    except ValidationError as failure:
        errors = [(positions.line(*_key(e)) if positions else None, e) for e in failure.errors()]
        line, first = min(errors, key=lambda found: found[0] or 0)
        cause, hint = _words(first)
        key = _key(first)
        if first["type"] == "unknown_key" and len(key) > 1 and key[-1] in keys_of(schema):
            hint = "it belongs at the top of the file, above the first [table]"
        raise MapkitError(cause, hint, file=file, line=line) from None
    return table


def _key(error: ErrorDetails) -> Key:
    return (*error["loc"], *error.get("ctx", {}).get("key", ()))


def _words(error: ErrorDetails) -> tuple[str, str | None]:
    kind, context, value = error["type"], error.get("ctx", {}), error["input"]
    names = [part for part in error["loc"] if isinstance(part, str)]
    name = names[-1] if names else "the file"
    if kind in ("mistake", "unknown_key"):
        return context["cause"], context["hint"]
    if kind == "missing" and isinstance(error["loc"][-1], str):
        return f'{".".join(names[:-1]) or "the file"} has no "{name}"', f"add {name} = …"
    if kind in ("missing", "too_long", "too_short"):
        size = "many" if kind == "too_long" else "few"
        return f"{name} has too {size} items", "see the manual for its form"
    if kind == "tuple_type" and isinstance(value, dict):
        return f"{name} is a list of tables", f"head each one [[{name}]], with double brackets"
    needs = _NEEDS.get(kind.partition("_")[0]) or error["msg"].removeprefix("Input should be ")
    typed = f'"{value}"' if isinstance(value, str) else str(value)
    choices = str(context.get("expected", "")).split("'")[1::2]
    hint = did_you_mean(value, choices) if isinstance(value, str) else None
    return f"{name} cannot be {typed[:60]}", hint or "it must be " + needs.replace("'", '"')
