"""Text files as people save them."""

from json import detect_encoding
from pathlib import Path
from typing import Literal

from mapkit.errors import MapkitError

_HINT = "save it as UTF-8"


def decode(
    content: bytes, file: Path | str, errors: Literal["strict", "replace"] = "strict"
) -> str:
    """The text of UTF-8, UTF-16 or UTF-32. Old code pages are ambiguous."""
    try:
        text = content.decode(detect_encoding(content), errors)
    except UnicodeDecodeError as error:
        if b"\0" in content:
            raise _not_text(file) from None
        cause = "this is not UTF-8 text, so its letters cannot be told for sure"
        line = error.object.count(b"\n", 0, error.start) + 1
        raise MapkitError(cause, _HINT, file=file, line=line) from None
    if "\0" in text:
        raise _not_text(file)
    # Converting line ends twice doubles the carriage return, and DOS ends a file with Ctrl-Z.
    text = text.lstrip("\ufeff").replace("\r\r\n", "\r\n").removesuffix("\x1a")
    return text if "\n" in text else text.replace("\r", "\n")


def encode_like(text: str, original: bytes) -> bytes:
    """Text in the encoding of the file that it came from, and with its byte-order mark, if any."""
    return text.encode(detect_encoding(original))


def _not_text(file: Path | str) -> MapkitError:
    cause = "this is not UTF-8 text: it may be a picture or other binary file"
    return MapkitError(cause, f"check that it is the right file, and {_HINT}", file=file)
