"""What every public edit does round its own work, so that a bad value is a `MapkitError`.

Its arguments are held to their annotations, and what it changes to the map file's own limits.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache, wraps
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.model import Map
from mapkit.model.slips import mend_slips, mend_value
from mapkit.model.table import keys_of


def checked(edit: Callable[..., Any]) -> Callable[..., Any]:
    """An edit takes a `Map` called `board`, and gives a `Map` or a result with a `board`."""
    signature, types = inspect.signature(edit), get_type_hints(edit)

    @wraps(edit)
    def check_and_edit(*args: object, **keys: object) -> Any:
        call = signature.bind(*args, **keys)
        board = call.arguments["board"] = mend_slips(call.arguments["board"])
        for name, value in call.arguments.items():
            if isinstance(value, float | np.floating) and not np.isfinite(value):
                raise MapkitError(f"`{name}` cannot be {value}", "give a finite number")
            if name != "board":
                is_several = signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
                wanted = tuple[types[name], ...] if is_several else types[name]  # type: ignore[valid-type]
                call.arguments[name] = mend_value(value, wanted, f"`{name}`")
        result = edit(*call.args, **call.kwargs)
        _check_changes(board, result if isinstance(result, Map) else result.board)
        return result

    return check_and_edit


def _check_changes(old: Any, new: Any) -> None:
    """Only what the edit changed is checked, since a faulty map may be edited to mend it."""
    for name, key in keys_of(type(new)).items():
        before, after = getattr(old, key.field, key.default), getattr(new, key.field)
        if after is before or after == before:
            continue
        if parts := _find_parts(after):
            earlier = _find_parts(before)
            for place, part in parts.items():
                if part != earlier.get(place):
                    _check_changes(earlier.get(place), part)
        elif after != key.default:
            _check_value(type(new), key.field, name, key.write(after) if key.write else after)


def _find_parts(value: Any) -> Mapping[Any, Any]:
    """The tables that a value is or holds. It is empty for a plain value."""
    if not isinstance(value, Mapping):
        value = dict(enumerate(value if isinstance(value, tuple) else [value]))
    return {place: part for place, part in value.items() if is_dataclass(part)}


def _check_value(table: type, field: str, name: str, value: object) -> None:
    written = str(value) if isinstance(value, BaseGeometry | Path) else value
    try:
        _model_for(table, field)(value=written)
    except ValidationError as failure:
        error = failure.errors()[0]
        if error["type"] == "mistake":
            raise MapkitError(error["ctx"]["cause"], error["ctx"]["hint"]) from None
        hint = error["msg"].replace("Input should be", "it must be")
        raise MapkitError(f"`{name}` cannot be {str(error['input'])[:60]}", hint) from None


@cache
def _model_for(table: type, field: str) -> type[BaseModel]:
    """A model of one `value`, since an annotation that has an alias must belong to a field."""
    annotation = get_type_hints(table, include_extras=True)[field]
    return create_model(
        "Changed", __config__=ConfigDict(populate_by_name=True), value=(annotation, ...)
    )
