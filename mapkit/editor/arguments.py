"""What the page may send, checked against the signature of the function that it is for."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from mapkit.errors import MapkitError
from mapkit.model import limits

Pixels = Annotated[float, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Spot = tuple[Pixels, Pixels]
Stroke = Annotated[list[Spot], Field(max_length=20_000)]
Text = Annotated[str, Field(max_length=500)]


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
        first = error.errors()[0]
        what = first["loc"][0] if first["loc"] else "the request"
        why = first["msg"].lower().partition(", unable")[0].replace("input should", "it should")
        raise MapkitError(f"{what} cannot be used: {why}") from None


@cache
def _model(function: Callable[..., Any]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (p.annotation, ... if p.default is p.empty else p.default)
        for name, p in inspect.signature(function).parameters.items()
        if p.kind is p.KEYWORD_ONLY
    }
    config = ConfigDict(extra="forbid", allow_inf_nan=False)
    return create_model(function.__name__, __config__=config, **fields)
