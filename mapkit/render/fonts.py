"""Typefaces: which one has each character, and how wide a text is."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import rendercv_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from mapkit.render.line_breaks import graphemes, unbreakable_parts
from mapkit.render.scene import Font, Text

if TYPE_CHECKING:
    from mapkit.render.shaping import Outline

CAP_HEIGHT = 0.66
"""The height of capitals and digits, in ems."""

_FALLBACKS = (
    *("Source Sans 3/SourceSans3", "Noto Sans/NotoSans", "Noto Sans/NotoSansJP"),
    *("Noto Sans/NotoSansSC", "Noto Sans/NotoSansKR", "Open Sans/OpenSans"),
)
_FACES: dict[Font, tuple[str, ...]] = {
    "regular": tuple(f"{family}-Regular" for family in _FALLBACKS),
    "bold": tuple(f"{family}-Bold" for family in _FALLBACKS),
    "title": ("Poppins/Poppins-Bold", *(f"{family}-Bold" for family in _FALLBACKS)),
}
_STAND_IN = "□"
_UNPRINTED = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


_SIMPLE = re.compile(
    r"[\x20-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e"
    r"\u20a0-\u20bf\u2100-\u27bf\u3000-\u3029\u3030-\u3098\u309b-\u9fff\uac00-\ud7a3\uff00-\uffef]*"
)
"""Letters that stand one after another, from left to right, and so need no shaping."""
_OWN: ContextVar[tuple[Path, ...]] = ContextVar("own_fonts", default=())


@contextmanager
def using(*files: Path | None) -> Iterator[None]:
    """Within the block, these fonts supply the letters that ours lack. Missing ones do not."""
    own = tuple(dict.fromkeys(file for file in files if file and file.is_file()))
    for file in own:
        _open_font(file)
    token = _OWN.set(own)
    try:
        yield
    finally:
        _OWN.reset(token)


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
    if text and text.isascii():
        return ((_FACES[font][0], clean_text(text)),)
    shown = (c if _face_of(c, font) else _STAND_IN for c in clean_text(text))
    stretches = groupby(shown, lambda character: _face_of(character, font) or _FACES[font][0])
    return tuple((face, "".join(characters)) for face, characters in stretches)


def outline_of(text: str, font: Font) -> "Outline | None":
    """The shaped glyphs of a text that `runs` cannot set. None for most texts."""
    return None if text.isascii() else _outline_of(clean_text(text), font, _OWN.get())


@lru_cache(maxsize=4096)
def _outline_of(text: str, font: Font, own: tuple[Path, ...]) -> "Outline | None":
    if _SIMPLE.fullmatch(text) and (not own or all(_face_of(c, font) for c in text)):
        return None
    from mapkit.render.shaping import shape_line

    def font_for(letter: str, before: Any) -> Any:
        # A space or a comma stays in the font of its word, so that the run is shaped as one.
        is_neutral = before is not None and not letter[0].isalnum()
        files = (*map(face_file, _FACES[font]), *own)
        choices = chain([before] if is_neutral else [], map(_open_font, files))
        needed = [ord(c) for c in letter if not _is_invisible(c)]
        return next(
            (one for one in choices if all(map(one.get_nominal_glyph, needed))),
            _open_font(face_file(_FACES["regular"][0])),
        )

    lacking = missing_glyphs(text)
    return shape_line("".join(_STAND_IN if c in lacking else c for c in text), font_for)


def _open_font(file: Path) -> Any:
    from mapkit.render.shaping import open_font

    return open_font(file)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def missing_glyphs(text: str) -> set[str]:
    """The characters that no face has."""
    if text.isascii():
        return set()
    others = {c for c in clean_text(text) if not _is_invisible(c) and not _face_of(c, "bold")}
    own = [_open_font(file) for file in _OWN.get()]
    return {c for c in others if not any(font.get_nominal_glyph(ord(c)) for font in own)}


def width_of(text: str, size: float, font: Font = "regular", tracking: float = 0.0) -> float:
    """Shaped text is never tracked, which would part its letters."""
    if outline := outline_of(text, font):
        return outline.width * size
    ems, count = _measure_text(text, font)
    return ems * size + tracking * max(count - 1, 0)


def span_of(text: Text) -> tuple[float, float]:
    """Where a text starts, and its width."""
    width = width_of(text.text, text.size, text.font, text.tracking)
    return text.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor], width


def wrap_text(
    text: str, width: float, size: float, font: Font = "regular", *, indent: float = 0.0
) -> list[str]:
    """Lines no wider than `width`, broken by Unicode's rules, or inside a part that is wider.

    The first line is shorter by `indent`, and is empty if nothing fits there.
    """

    def fits(line: str) -> bool:
        return width_of(line.rstrip(" "), size, font) <= width - indent * (len(lines) == 1)

    lines = [""]
    for part in unbreakable_parts(re.sub(" +", " ", clean_text(text)).strip(" ")):
        is_too_wide = not fits(lines[-1] + part) and width_of(part.rstrip(" "), size, font) > width
        for number, piece in enumerate(graphemes(part) if is_too_wide else [part]):
            starts_line = (is_too_wide and not number) or not fits(lines[-1] + piece)
            if starts_line and (lines[-1] or (indent and len(lines) == 1)):
                lines.append("")
            lines[-1] += piece
    return [line.rstrip(" ") for line in lines] if any(lines) else []


def widest_part(text: str, size: float, font: Font = "regular") -> float:
    """The least width at which `wrap_text` breaks no word."""
    parts = unbreakable_parts(clean_text(text))
    return max((width_of(part.rstrip(" "), size, font) for part in parts), default=0.0)


def shorten_text(text: str, width: float, size: float, font: Font = "regular") -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if width_of(text, size, font) <= width:
        return text
    letters = graphemes(text[: int(width / size * 8)])
    while letters and width_of("".join(letters) + "…", size, font) > width:
        letters.pop()
    return "".join(letters).rstrip() + "…"


@lru_cache(maxsize=4096)
def _measure_text(text: str, font: Font) -> tuple[float, int]:
    parts = runs(text, font)
    ems = sum(load_face(face).stringWidth(characters, 1) for face, characters in parts)
    return ems, sum(len(characters) for _, characters in parts)


@cache
def _face_of(character: str, font: Font) -> str | None:
    def has_it(face: str) -> bool:
        return bool(_open_font(face_file(face)).get_nominal_glyph(ord(character)))

    return _FACES[font][0] if character.isascii() else next(filter(has_it, _FACES[font]), None)
