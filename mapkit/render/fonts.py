"""Typefaces: which one has each character, and how wide a text is."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import rendercv_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from mapkit.render.scene import Font, Text

CAP_HEIGHT = 0.66
"""The height of capitals and digits, in ems."""

_FALLBACKS = (
    *("Source Sans 3/SourceSans3", "Noto Sans/NotoSans", "Noto Sans/NotoSansJP"),
    *("Noto Sans/NotoSansSC", "Noto Sans/NotoSansKR"),
)
_FACES: dict[Font, tuple[str, ...]] = {
    "regular": tuple(f"{family}-Regular" for family in _FALLBACKS),
    "bold": tuple(f"{family}-Bold" for family in _FALLBACKS),
    "title": ("Poppins/Poppins-Bold", *(f"{family}-Bold" for family in _FALLBACKS)),
}
_STAND_IN = "□"
_UNPRINTED = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def face_file(face: str) -> Path:
    return Path(rendercv_fonts.package_folder_path, f"{face}.ttf")


@cache
def load_face(face: str) -> TTFont:
    """A face, known to reportlab. The large ones are read only for a character that needs them."""
    font = TTFont(face_file(face).stem, str(face_file(face)))
    pdfmetrics.registerFont(font)
    return font


def clean_text(text: str) -> str:
    """Text with its accents composed, and spaces for line breaks and control characters."""
    return _UNPRINTED.sub(" ", unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def runs(text: str, font: Font) -> tuple[tuple[str, str], ...]:
    """A text as (face, characters) stretches. A character that no face has becomes a box."""
    shown = (c if _face_of(c, font) else _STAND_IN for c in clean_text(text))
    stretches = groupby(shown, lambda character: _face_of(character, font) or _FACES[font][0])
    return tuple((face, "".join(characters)) for face, characters in stretches)


def missing_glyphs(text: str) -> set[str]:
    """The characters that no face has."""
    return set() if text.isascii() else {c for c in clean_text(text) if not _face_of(c, "bold")}


def width_of(text: str, size: float, font: Font = "regular", tracking: float = 0.0) -> float:
    ems, count = _measure_text(text, font)
    return ems * size + tracking * max(count - 1, 0)


def span_of(text: Text) -> tuple[float, float]:
    """Where a text starts, and its width."""
    width = width_of(text.text, text.size, text.font, text.tracking)
    return text.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor], width


def wrap_text(text: str, width: float, size: float, font: Font = "regular") -> list[str]:
    """Lines no wider than `width`, broken at spaces, or inside a word that is wider itself."""
    lines: list[str] = []
    for word in filter(None, clean_text(text).split(" ")):
        if lines and width_of(f"{lines[-1]} {word}", size, font) <= width:
            lines[-1] += f" {word}"
        elif width_of(word, size, font) <= width:
            lines.append(word)
        else:
            lines.append("")
            for character in word:
                if lines[-1] and width_of(lines[-1] + character, size, font) > width:
                    lines.append("")
                lines[-1] += character
    return lines


def shorten_text(text: str, width: float, size: float, font: Font = "regular") -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if width_of(text, size, font) <= width:
        return text
    text = text[: int(width / size * 6)]
    while text and width_of(text + "…", size, font) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=4096)
def _measure_text(text: str, font: Font) -> tuple[float, int]:
    parts = runs(text, font)
    ems = sum(load_face(face).stringWidth(characters, 1) for face, characters in parts)
    return ems, sum(len(characters) for _, characters in parts)


@cache
def _face_of(character: str, font: Font) -> str | None:
    code = ord(character)
    return next((face for face in _FACES[font] if load_face(face).face.charToGlyph.get(code)), None)
