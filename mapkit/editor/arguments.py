"""What the page may send, checked against the signature of the function that it is for."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from mapkit.errors import MapkitError
from mapkit.model import limits

Pixels = Annotated[float, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Spot = tuple[Pixels, Pixels]
Stroke = Annotated[list[Spot], Field(max_length=20_000)]
Text = Annotated[str, Field(max_length=500)]

_BOUNDS = {
    "greater_than": ("small", "type more than {:,.10g}"),
    "greater_than_equal": ("small", "type {:,.10g} or more"),
    "less_than_equal": ("large", "type {:,.10g} or less"),
}


class BadRequest(MapkitError):
    """A fault in the request itself, not in the edit that it asks for."""

    def __init__(self, status: int, cause: str, hint: str = "reload the page") -> None:
        super().__init__(cause, hint)
        self.status = status


def check_arguments(function: Callable[..., Any], sent: object) -> dict[str, Any]:
    """The function's keyword-only arguments, from JSON."""
    try:
        return dict(_model(function).model_validate(sent))
    except ValidationError as error:
        raise _in_plain_words(error.errors()[0]) from None


def _in_plain_words(error: Mapping[str, Any]) -> MapkitError:
    """A designer may have typed the value, so the message speaks of that, and not of its key."""
    kind, given, bounds = error["type"], error["input"], error.get("ctx", {})
    typed = f'"{given}"' if isinstance(given, str | int | float) else "this"
    if kind == "string_too_long":
        cause = f"this is {len(given):,} characters long"
        return MapkitError(cause, f"shorten it to {bounds['max_length']:,}")
    if kind.startswith("int_"):
        return MapkitError(f"{typed} is not a whole number", "type one, such as 2")
    if kind.startswith(("float_", "finite_")):
        return MapkitError(f"{typed} is not a number", "type one, such as 1.5")
    if kind in _BOUNDS:
        fault, advice = _BOUNDS[kind]
        return MapkitError(f"{typed} is too {fault}", advice.format(*bounds.values()))
    what = error["loc"][0] if error["loc"] else "the request"
    return MapkitError(f"{what} cannot be used: {error['msg'].lower()}", "reload the page")


@cache
def _model(function: Callable[..., Any]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (p.annotation, ... if p.default is p.empty else p.default)
        for name, p in inspect.signature(function).parameters.items()
        if p.kind is p.KEYWORD_ONLY
    }
    config = ConfigDict(extra="forbid", allow_inf_nan=False)
    return create_model(function.__name__, __config__=config, **fields)
