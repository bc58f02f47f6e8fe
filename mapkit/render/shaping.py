"""Text whose letters join, stack or run right to left, as the outlines of its shaped glyphs."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz
from bidi import algorithm as bidi

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.render.line_breaks import graphemes

_LARGEST_FONT = 200_000_000

Stroke = tuple[str, tuple[float, ...]]
"""`M`, `L`, `C` or `Z` as in SVG, and its points."""


class Outline(NamedTuple):
    """A line of text in ems, from the start of its baseline, with y down."""

    strokes: tuple[Stroke, ...]
    width: float


def open_font(file: Path) -> Any:
    """A font that HarfBuzz reads: TrueType, OpenType or the first of a collection."""
    return _open_font(file, file.stat().st_mtime_ns if file.exists() else 0)


@lru_cache(maxsize=32)
def _open_font(file: Path, _: int) -> Any:
    face = uharfbuzz.Face(read_bytes(file, _LARGEST_FONT))
    if not face.glyph_count:
        raise MapkitError("this is not a font", "name a .ttf, .otf or .ttc file", file=file)
    return uharfbuzz.Font(face)


def shape_line(text: str, font_for: Callable[[str, Any], Any]) -> Outline:
    """`font_for` chooses the font of one letter with its marks, given that of the letter before."""
    strokes: list[Stroke] = []
    x = 0.0
    for stretch, is_rtl in _in_visual_order(text):
        parts: list[tuple[Any, str]] = []
        for letter in graphemes(stretch):
            parts.append((font_for(letter, parts[-1][0] if parts else None), letter))
        runs = [(font, "".join(p[1] for p in run)) for font, run in groupby(parts, lambda p: p[0])]
        for font, run in reversed(runs) if is_rtl else runs:
            buffer, em = uharfbuzz.Buffer(), font.face.upem
            buffer.add_str(run)
            buffer.direction = "rtl" if is_rtl else "ltr"
            buffer.guess_segment_properties()
            uharfbuzz.shape(font, buffer)
            for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                pen = _Pen(x + place.x_offset / em, -place.y_offset / em, em, strokes)
                font.draw_glyph_with_pen(glyph.codepoint, pen)
                x += place.x_advance / em
    return Outline(tuple(strokes), x)


def _in_visual_order(text: str) -> Iterator[tuple[str, bool]]:
    """The stretches of one direction from left to right, each in the order in which it is read."""
    storage = bidi.get_empty_storage()
    storage["base_level"] = level = bidi.get_base_level(text)
    storage["base_dir"] = "LR"[level]
    for letter in text:
        # The library would drop joiners, which shaping needs, and knows no isolates.
        kind = unicodedata.bidirectional(letter) or "L"
        kind = "NSM" if kind in ("BN", "LRI", "RLI", "FSI", "PDI") else kind
        storage["chars"].append({"ch": letter, "level": level, "type": kind, "orig": kind})
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    bidi.reorder_resolved_levels(storage, False)
    for depth, letters in groupby(storage["chars"], lambda letter: letter["level"]):
        stretch = "".join(letter["ch"] for letter in letters)
        yield (stretch[::-1], True) if depth % 2 else (stretch, False)


class _Pen:
    """What HarfBuzz draws a glyph with. PDF has only cubic curves."""

    def __init__(self, x: float, y: float, em: float, strokes: list[Stroke]) -> None:
        self._x, self._y, self._em, self._strokes = x, y, em, strokes
        self._last = 0.0, 0.0

    def _add(self, letter: str, *points: tuple[float, float]) -> None:
        placed = ((self._x + x / self._em, self._y - y / self._em) for x, y in points)
        self._strokes.append((letter, tuple(value for point in placed for value in point)))
        self._last = points[-1] if points else self._last

    def moveTo(self, to: tuple[float, float]) -> None:
        self._add("M", to)

    def lineTo(self, to: tuple[float, float]) -> None:
        self._add("L", to)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("C", *points)

    def qCurveTo(self, pull: tuple[float, float], to: tuple[float, float]) -> None:
        handles = (((x + 2 * pull[0]) / 3, (y + 2 * pull[1]) / 3) for x, y in (self._last, to))
        self._add("C", *handles, to)

    def closePath(self) -> None:
        self._add("Z")
