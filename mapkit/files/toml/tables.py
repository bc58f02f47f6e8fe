"""Checking parsed TOML against a schema, with one message for the first mistake in the file."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.toml.positions import Key, Positions


def mistake(cause: str, hint: str | None, *key: str | int) -> PydanticCustomError:
    """What a validator raises. `key` leads from the value checked to the one at fault."""
    return PydanticCustomError("mistake", "{cause}", {"cause": cause, "hint": hint, "key": key})


class Table(BaseModel):
    """A TOML table in which every key must be known."""

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
        frozen=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, data: object) -> object:
        known = _keys_of(cls)
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                hint = did_you_mean(key, known) or f"the keys here are {listed(known, most=20)}"
                raise mistake(f'unknown key "{key}"', hint, key)
        return data


def as_seen(word: str) -> str:
    """A word without what the eye cannot tell: invisible marks, and odd spaces and widths."""
    visible = re.sub("[\u00ad\u200b\u200e\u200f\u2060\ufeff]", "", word)
    return unicodedata.normalize("NFKC", visible).strip()


@cache
def _keys_of(table: type[Table]) -> list[str]:
    return [field.alias or name for name, field in table.model_fields.items()]


def _fold_value(value: object) -> object:
    return as_seen(value).lower() if isinstance(value, str) else value


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise mistake("true and false are not numbers", "write a number")
    return value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


AnyCase = BeforeValidator(_fold_value)
"""Marks a word that is read in any letter case."""
OneOrMany = BeforeValidator(_as_list)
"""Marks a list whose brackets may be left off a single item."""
Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Number = Annotated[float, BeforeValidator(_not_a_flag)]

_Schema = TypeVar("_Schema", bound=Table)
_NEEDS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in [brackets]",
    "list": "a list in [brackets]",
    "dict": "a table",
    "model": "a table",
}


def check_table(
    schema: type[_Schema], data: dict[str, Any], positions: Positions, file: Path | str
) -> _Schema:
    try:
        return schema.model_validate(data)
    except ValidationError as failure:
        errors = [(positions.line(*_key(e)), e) for e in failure.errors(include_url=False)]
        line, first = min(errors, key=lambda found: found[0])
        cause, hint = _words(first)
        key = _key(first)
        if cause.startswith("unknown key") and len(key) > 1 and key[-1] in schema.model_fields:
            hint = "it belongs at the top of the file, above the first [table]"
        raise MapkitError(cause, hint, file=file, line=line) from None


def _key(error: ErrorDetails) -> Key:
    return (*error["loc"], *error.get("ctx", {}).get("key", ()))


def _words(error: ErrorDetails) -> tuple[str, str | None]:
    kind, context, value = error["type"], error.get("ctx", {}), error["input"]
    names = [part for part in error["loc"] if isinstance(part, str)]
    name = names[-1] if names else "the file"
    if kind == "mistake":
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
