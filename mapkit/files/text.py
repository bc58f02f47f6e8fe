"""Text files as people save them."""

import codecs
from pathlib import Path

from mapkit.errors import MapkitError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def decode(content: bytes, file: Path | str) -> str:
    """The text of UTF-8, or of any Unicode with a byte-order mark. Old code pages are ambiguous."""
    mark, encoding = _detect_encoding(content)
    body, hint = content[len(mark) :], "save it as UTF-8"
    if not mark and b"\0" in body:
        cause = "this is not UTF-8 text: it may be UTF-16, or a picture or other binary file"
        raise MapkitError(cause, f"check that it is the right file, and {hint}", file=file)
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = f"this is not {encoding.upper()} text, so its letters cannot be told for sure"
        raise MapkitError(cause, hint, file=file, line=line) from None
    # Converting line ends twice doubles the carriage return, and DOS ends a file with Ctrl-Z.
    text = text.lstrip("\ufeff").replace("\r\r\n", "\r\n").removesuffix("\x1a")
    return text if "\n" in text else text.replace("\r", "\n")


def encode_like(text: str, original: bytes) -> bytes:
    """Text in the encoding of the file that it came from."""
    mark, encoding = _detect_encoding(original)
    return mark + text.encode(encoding)


def _detect_encoding(content: bytes) -> tuple[bytes, str]:
    return next((found for found in _MARKS.items() if content.startswith(found[0])), (b"", "utf-8"))
