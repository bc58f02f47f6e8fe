"""How a class of the model is also a table of a map file or of a roster file.

A field is a key. Its annotation says which values are allowed, its default what an absent key
means, and the docstring under it is the help that text editors show. Reading, writing and the
JSON Schema all follow from the field.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, Self, TypeVar, get_args, get_type_hints

from pydantic import AfterValidator, Field, GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from mapkit.errors import MapkitError, did_you_mean, listed

_Part = TypeVar("_Part")


def mistake(cause: str, hint: str | None, *key: str | int) -> PydanticCustomError:
    """What a validator raises. `key` leads from the value checked to the one at fault."""
    return PydanticCustomError("mistake", "{cause}", {"cause": cause, "hint": hint, "key": key})


@contextmanager
def as_mistake() -> Iterator[None]:
    """Turn a `MapkitError` into a `mistake`, so that it is given its key's line."""
    try:
        yield
    except MapkitError as error:
        raise mistake(error.cause, error.hint) from None


def as_seen(word: str) -> str:
    """A word without what the eye cannot tell: invisible marks, and odd spaces and widths."""
    visible = re.sub("[\u00ad\u200b\u200e\u200f\u2060\ufeff]", "", word)
    return unicodedata.normalize("NFKC", visible).strip()


def require_known_keys(data: object, known: Collection[str]) -> None:
    for key in data if isinstance(data, dict) else ():
        if key not in known:
            hint = did_you_mean(key, known) or f"the keys here are {listed(known, most=20)}"
            words = {"cause": f'unknown key "{key}"', "hint": hint, "key": (key,)}
            raise PydanticCustomError("unknown_key", "{cause}", words)


class MapTable:
    """The base of each part of a `Map` or a `Roster`. Values are checked when read, not built."""

    def check_keys(self, given: Collection[str]) -> None:
        """Raise a `mistake` if keys do not go together. `given` are those that the file has."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, build: GetCoreSchemaHandler) -> CoreSchema:
        def read(data: Any, validate: Callable[[Any], Self]) -> Self:
            require_known_keys(data, keys_of(cls))
            table = validate(data)
            table.check_keys(data)
            return table

        # A table's second use is only a reference to its first, so that must lead to `read`.
        plain: Any = dict(build.resolve_ref_schema(build(source)))
        return core_schema.no_info_wrap_validator_function(read, plain, ref=plain.pop("ref"))


@dataclass(frozen=True)
class Written:
    """Marks a value that the file holds in another `form`, as it holds a length as text.

    `read` may raise a `MapkitError`. With no `write`, the value is written by its own type.
    """

    form: Any
    read: Callable[[Any], Any]
    write: Callable[[Any], Any] | None = None

    def __get_pydantic_core_schema__(self, source: Any, build: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any) -> Any:
            with as_mistake():
                return self.read(value)

        return core_schema.no_info_after_validator_function(read, build.generate_schema(self.form))


@dataclass(frozen=True)
class Key:
    """The field that holds a key, its default, and what turns its value into the file's form."""

    field: str
    default: Any
    write: Callable[[Any], Any] | None


def keys_of(table: Any) -> dict[str, Key]:
    """A table's keys by their names in the file, with `name` first."""
    return _read_fields(table)


@cache
def _read_fields(table: Any) -> dict[str, Key]:
    annotations, keys = get_type_hints(table, include_extras=True), {}
    for field in sorted(fields(table), key=lambda field: field.name != "name"):
        marks = list(_marks(annotations[field.name]))
        alias = next((m.alias for m in marks if isinstance(m, FieldInfo) and m.alias), field.name)
        write = next((m.write for m in marks if isinstance(m, Written)), None)
        if NO_KEY not in marks:
            keys[alias] = Key(field.name, field.default, write)
    return keys


def _marks(annotation: Any) -> Iterator[object]:
    """What `Annotated` adds to a type, or to either side of `X | None`."""
    for option in get_args(annotation) if type(None) in get_args(annotation) else [annotation]:
        yield from getattr(option, "__metadata__", ())


def _with_ids(parts: Mapping[str, Any]) -> dict[str, Any]:
    return {id_: replace(part, id=id_) for id_, part in parts.items()}


NO_KEY = object()
"""Marks a field that follows from where its table stands in the file."""
OwnId = Annotated[str, Field(default=""), NO_KEY]
"""A part's `id`, which is the name of its table: `roof` in `[regions.roof]`."""
ById = Annotated[Mapping[str, _Part], AfterValidator(_with_ids)]
"""Parts that each have an `OwnId`."""
