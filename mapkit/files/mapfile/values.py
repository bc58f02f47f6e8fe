"""The kinds of value that the map file's keys take, with the slips that are read as meant."""

import math
from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    WithJsonSchema,
)

from mapkit.errors import MapkitError, did_you_mean
from mapkit.files.toml.tables import AnyCase, Number, OneOrMany, Whole, mistake
from mapkit.model import Crossing, limits, pair
from mapkit.model.lengths import parse_length
from mapkit.model.papers import paper_name

_CROSSINGS = {word: crossing for crossing in Crossing for word in (crossing.value, crossing.colour)}


def _read_crossing(value: object) -> Crossing:
    word = str(value).strip().lower()
    if word not in _CROSSINGS:
        choices = 'it must be "open" (black), "climb" (blue) or "blocked" (red)'
        raise mistake(f'crossing cannot be "{value}"', did_you_mean(word, _CROSSINGS) or choices)
    return _CROSSINGS[word]


def _length(value: object) -> float:
    try:
        length = parse_length(str(value))
    except MapkitError as error:
        raise mistake(error.cause, error.hint) from None
    if length <= 0:
        raise mistake("a length cannot be zero", 'write it like "12mm"')
    return length


def _paper(value: str) -> str:
    try:
        return paper_name(value)
    except MapkitError as error:
        raise mistake(error.cause, error.hint) from None


def _path(value: str) -> str:
    if not value.strip():
        raise mistake("the path is empty", "name a file, or delete the line")
    if any(character < " " for character in value):
        cause = 'a backslash in this path was read as an escape, as it is in "double quotes"'
        raise mistake(cause, "use forward slashes, or 'single quotes'")
    return value.strip()


def _two_regions(value: tuple[str, str]) -> tuple[str, str]:
    if value[0] == value[1]:
        raise mistake(f'between names "{value[0]}" twice', "name two different regions")
    return pair(*value)


def _one_or_many_pairs(value: object) -> object:
    is_one = isinstance(value, list) and any(isinstance(item, str) for item in value)
    return [value] if is_one else value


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


Pixels = Annotated[Number, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Extent = Annotated[Number, Field(ge=0.01, le=limits.COORDINATE)]
Distance = Annotated[Number, Field(ge=0, le=limits.COORDINATE)]
Share = Annotated[Number, Field(ge=0, le=1)]
Count = Annotated[Whole, Field(ge=1)]
Id = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) is int else v)]
Ids = Annotated[tuple[Id, ...], OneOrMany]
Words = Annotated[tuple[Annotated[str, AnyCase], ...], BeforeValidator(_at_commas)]
HexNames = Annotated[
    Ids, AfterValidator(lambda names: tuple(dict.fromkeys(n.strip().upper() for n in names)))
]
AsSet = AfterValidator(lambda items: tuple(sorted(set(items))))
File = Annotated[str, AfterValidator(_path)]
Length = Annotated[float, PlainValidator(_length), WithJsonSchema({"type": "string"})]
Between = Annotated[tuple[Id, Id], AfterValidator(_two_regions)]
Class = Annotated[
    Crossing, BeforeValidator(_read_crossing), WithJsonSchema({"enum": [*_CROSSINGS]})
]
Doors = Annotated[tuple[Between, ...], BeforeValidator(_one_or_many_pairs)]
Paper = Annotated[str, AfterValidator(_paper)]
Levels = Annotated[tuple[Number, Number], AfterValidator(_require_rising)]
NoData = Annotated[Number | None, BeforeValidator(_nan_is_absent)]
Elevation = Annotated[Whole, AfterValidator(_elevation)]
Storey = Annotated[Whole, Field(ge=-99, le=99), AfterValidator(_storey)]
