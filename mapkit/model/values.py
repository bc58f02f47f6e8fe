"""The kinds of value that the map file's keys take, with the slips that are read as meant."""

import math
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, WithJsonSchema

from mapkit.model import limits
from mapkit.model.lengths import length_text, parse_length
from mapkit.model.papers import paper_name
from mapkit.model.table import Written, as_seen, mistake


def _fold_value(value: object) -> object:
    return as_seen(value).lower() if isinstance(value, str) else value


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise mistake("true and false are not numbers", "write a number")
    return value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


def _read_length(value: object) -> float:
    length = parse_length(str(value))
    if length <= 0:
        raise mistake("a length cannot be zero", 'write it like "12mm"')
    return length


def read_path(text: str, info: ValidationInfo) -> Path:
    if not text.strip():
        raise mistake("the path is empty", "name a file, or delete the line")
    if any(character < " " for character in text):
        cause = 'a backslash in this path was read as an escape, as it is in "double quotes"'
        raise mistake(cause, "use forward slashes, or 'single quotes'")
    return _find_file(text, info)


def _find_file(text: str, info: ValidationInfo) -> Path:
    """The context of the validation is the function that finds a file by its written path."""
    return (info.context or Path)(text.strip())


def _require_rising(value: tuple[float, float]) -> tuple[float, float]:
    if value[0] >= value[1]:
        raise mistake("the first of the levels must be below the second", "put the lower first")
    return value


def _elevation(value: int) -> int:
    if value not in (0, 1, 2):
        raise mistake(f"elevation cannot be {value}", "it must be 0, 1 or 2")
    return value


def _storey(value: int) -> int:
    if value == 0:
        raise mistake("storey 0 is the main picture", "use 1 for the floor over it, or -1 under it")
    return value


def _at_commas(value: object) -> object:
    return [word for word in value.split(",") if word.strip()] if isinstance(value, str) else value


def _nan_is_absent(value: object) -> object:
    return None if isinstance(value, float) and math.isnan(value) else value


AnyCase = BeforeValidator(_fold_value)
"""Marks a word that is read in any letter case."""
OneOrMany = BeforeValidator(_as_list)
"""Marks a list whose brackets may be left off a single item."""
AsSet = AfterValidator(lambda items: tuple(sorted(set(items))))
"""Marks a list in which order and repeats mean nothing."""

Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_not_a_flag)]
Pixels = Annotated[Number, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Extent = Annotated[Number, Field(ge=0.01, le=limits.COORDINATE)]
Distance = Annotated[Number, Field(ge=0, le=limits.COORDINATE)]
Share = Annotated[Number, Field(ge=0, le=1)]
Count = Annotated[Whole, Field(ge=1)]
Position = tuple[Pixels, Pixels]
TwoPositions = tuple[Pixels, Pixels, Pixels, Pixels]
HeightCuts = Annotated[tuple[Number, Number], AfterValidator(_require_rising)]
NoData = Annotated[Number | None, BeforeValidator(_nan_is_absent)]
Elevation = Annotated[
    Whole, AfterValidator(_elevation), WithJsonSchema({"type": "integer", "enum": [0, 1, 2]})
]
ZoneNumber = Annotated[Whole, Field(ge=0, le=999_999)]
Storey = Annotated[Whole, Field(ge=-99, le=99), AfterValidator(_storey)]

Id = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) is int else v)]
Ids = Annotated[tuple[Id, ...], OneOrMany]
Words = Annotated[tuple[Annotated[str, AnyCase], ...], BeforeValidator(_at_commas)]
HexNames = Annotated[
    Ids, AfterValidator(lambda names: tuple(dict.fromkeys(n.strip().upper() for n in names)))
]
Prose = Annotated[str, Field(max_length=limits.PROSE)]
Outside = Annotated[Literal["wall", "open"], AnyCase]
File = Annotated[Path, Written(str, str), AfterValidator(read_path)]
Decoration = Annotated[Path, Written(str, str), AfterValidator(_find_file)]
"""A file that play does not need, so that no slip in its path stops the rest being read."""
Length = Annotated[
    float, Written(Any, _read_length, length_text), WithJsonSchema({"type": "string"})
]
"""Millimetres, which the file gives with a unit."""
Paper = Annotated[str, Written(str, paper_name)]
