"""Typed results as the dictionaries and lists that the public functions and JSON give."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

IF_GIVEN = {"if_given": True}
"""The metadata of a field whose key is left out when it is None."""
NOT_DATA = {"not_data": True}
"""The metadata of a field that is always left out, such as a `Map`."""


def plain_data(value: Any) -> Any:
    """A field such as `from_` loses its underscore, and keys become strings."""
    if is_dataclass(value):
        return {
            field.name.rstrip("_"): plain_data(getattr(value, field.name))
            for field in fields(value)
            if field.metadata != NOT_DATA
            if field.metadata != IF_GIVEN or getattr(value, field.name) is not None
        }
    if isinstance(value, Mapping):
        return {str(key): plain_data(item) for key, item in value.items()}
    return [plain_data(item) for item in value] if isinstance(value, list | tuple) else value
