"""JSON and XML as people save them, with one clear message for a file that is damaged."""

import json
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mapkit.errors import MapkitError
from mapkit.files.text import decode
from mapkit.model import limits

AGAIN = "save it again from the program that made it"
LARGEST = 200_000_000
"""Bytes. It is far more than a map file may have, since pictures are embedded."""
DEEPEST = 100
"""Groups within groups. No drawing needs more, and readers recurse."""

_PLAIN_ENTITY = re.compile(
    r"""<!ENTITY\s+([\w.-]+)\s+(?:"([^"<&]{0,1000})"|'([^'<&]{0,1000})')\s*>"""
)
_REFERENCE = re.compile(r"&([\w.-]+);")
_SERIF_ID = "{http://www.serif.com/}id"

Coordinate = Annotated[float, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Extent = Annotated[float, Field(ge=0.01, le=limits.COORDINATE)]


class Record(BaseModel):
    """The keys that we read of an object in another tool's file. The others are let be."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True, coerce_numbers_to_str=True)


class Spot(Record):
    x: Coordinate
    y: Coordinate


_Record = TypeVar("_Record", bound=Record)


def record(kind: type[_Record], data: object, format_: str) -> _Record:
    """Check parsed data against the keys that a format must have."""
    try:
        return kind.model_validate(data)
    except ValidationError as failure:
        error = failure.errors(include_url=False)[0]
        place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in error["loc"][-8:])
        fault = re.sub(r"^Input | or instance of \w+|^Value error, ", "", error["msg"])
        fault = "is missing" if error["type"] == "missing" else fault
        cause = f"this {format_} file is damaged: {place.lstrip('.') or 'it'} {fault}"
        raise MapkitError(cause, AGAIN) from None


def unzip_content(content: bytes) -> bytes:
    """The content of a gzipped file, such as Inkscape's `.svgz`. Any other is left as it is."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        plain = zlib.decompressobj(31).decompress(content, LARGEST + 1)
    except zlib.error:
        raise MapkitError("this compressed file is damaged", AGAIN) from None
    if len(plain) > LARGEST:
        cause = f"unpacked, the file is past the limit of {LARGEST // 1_000_000} MB"
        raise MapkitError(cause, "split it, or link its pictures")
    return plain


def text_of(content: bytes, file: Path) -> str:
    """The text of a file. XML alone may name an old code page, and is then believed."""
    declared = re.match(rb"""<\?xml[^>]{0,80}encoding=["']([\w.-]+)""", content)
    if declared and not declared[1].lower().startswith(b"utf"):
        with suppress(LookupError, UnicodeError):
            return content.decode(declared[1].decode())
    return decode(content, file)


def parse_json(text: str) -> Any:
    try:
        data = json.loads(text)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(data, ensure_ascii=False).encode()  # Half a character can't be saved.
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        fault = "it is cut short" if cut_short else error.msg.removesuffix(" at").lower()
        raise MapkitError(f"this is not valid JSON: {fault}", AGAIN, line=error.lineno) from None
    except (RecursionError, ValueError):
        cause = "this JSON is nested too deeply, or has a broken number or character"
        raise MapkitError(cause, AGAIN) from None
    return data


def parse_xml(text: str) -> Element:
    """The root element, with no namespace on any tag or attribute but Affinity's `serif:id`."""
    try:
        root = ElementTree.fromstring(_expand_plain_entities(text.lstrip()))
    except DefusedXmlException:
        cause = "this XML declares entities that are nested, long or in other files"
        raise MapkitError(cause, "save it as plain SVG or TMX, with no <!ENTITY> lines") from None
    except ParseError as error:
        fault = str(error).partition(":")[0]
        fault = "it is cut short" if fault in ("no element found", "unclosed token") else fault
        raise MapkitError(
            f"this is not valid XML: {fault}", AGAIN, line=error.position[0]
        ) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        bare = {
            "serif:id" if key == _SERIF_ID else key.rpartition("}")[2]: value
            for key, value in element.items()
        }
        element.attrib = bare | {key: value for key, value in element.items() if key[0] != "{"}
    return root


def _expand_plain_entities(text: str) -> str:
    """Illustrator names its styles and namespaces by entities that are a few plain words."""
    values = {name: double or single for name, double, single in _PLAIN_ENTITY.findall(text)[::-1]}
    if not values:
        return text
    quotes = str.maketrans({'"': "&quot;", "'": "&apos;", "\n": " "})
    values = {name: value.translate(quotes) for name, value in values.items()}
    text = _PLAIN_ENTITY.sub(lambda found: "\n" * found[0].count("\n"), text)
    added = sum(len(values.get(found[1], "")) for found in _REFERENCE.finditer(text))
    hint = "save it as plain SVG or TMX, with no <!ENTITY> lines"
    limits.within(added, 20 * len(text) + 100_000, "characters from entities", hint)
    limits.within(added + len(text), LARGEST, "characters, with its entities,", hint)
    return _REFERENCE.sub(lambda found: values.get(found[1], found[0]), text)


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise MapkitError(f"groups are nested past the limit of {DEEPEST}", "ungroup some")


def check_vertices(count: int) -> None:
    limits.within(count, limits.VERTICES, "vertices", "simplify the outlines, or split the file")
