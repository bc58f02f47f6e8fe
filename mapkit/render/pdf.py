"""Writing pages as a PDF: embedded fonts, bookmarks, and the same bytes for the same pages."""

import hashlib
import io
import math
import threading
from collections.abc import Iterable, Sequence
from functools import cache

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from mapkit.errors import MapkitError
from mapkit.hints import advise
from mapkit.progress import Progress, silent
from mapkit.render import fonts
from mapkit.render.palette import PAPER, rgb
from mapkit.render.scene import POINT, Disc, Group, Item, Page, Picture, Shape, Text, paths

rl_config.useA85 = 0  # It would make every stream a quarter larger.

_KAPPA = 0.5523  # How far a Bézier's handles reach to draw a quarter of a unit circle.
_UNIT_CIRCLE = (
    *(1, 0, 1, _KAPPA, _KAPPA, 1, 0, 1, -_KAPPA, 1, -1, _KAPPA, -1, 0),
    *(-1, -_KAPPA, -_KAPPA, -1, 0, -1, _KAPPA, -1, 1, -_KAPPA, 1, 0),
)
_CIRCLE = "%.2f %.2f m " + ("%.2f " * 6 + "c ") * 4 + "h"
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_SUBSETTING = threading.Lock()
"""reportlab reads each font through one cursor while it saves, and the editor has many threads."""
_FAR = 100_000
_LONGEST_SIDE = 5080.0


def pdf_bytes(pages: Sequence[Page], title: str = "", progress: Progress = silent) -> bytes:
    """One PDF of the pages, which asks viewers to print it at its true size."""
    file = io.BytesIO()
    # Without a first font of ours, every page would name Helvetica, which is not embedded.
    first = fonts.load_face(fonts.runs("a", "regular")[0][0]).fontName
    canvas = Canvas(
        file,
        invariant=1,
        pageCompression=1,
        pdfVersion=(1, 6),  # PrintScaling came with 1.6, and transparency with 1.4.
        initialFontName=first,  # type: ignore[arg-type]
    )
    canvas.setTitle(fonts.clean_text(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("mapkit")
    canvas.setViewerPreference("PrintScaling", "None")
    painter, chapter = _Painter(canvas), tuple[str, ...]()
    for number, page in enumerate(pages):
        progress("Writing pages", number, len(pages))
        if page.bookmark:
            chapter = _bookmark(canvas, page, number, chapter)
        painter.page(page)
    with _SUBSETTING:
        canvas.save()
    return file.getvalue()


def check_size(page: Page) -> None:
    """Refuse a page that is longer than PDF viewers open."""
    longest = max(page.width, page.height) + 2 * page.bleed
    if longest > _LONGEST_SIDE:
        cause = f"a page of {longest:,.0f} mm is past the PDF limit of {_LONGEST_SIDE:,.0f} mm"
        raise MapkitError(cause, advise("print-narrower"))


def _bookmark(canvas: Canvas, page: Page, number: int, before: tuple[str, ...]) -> tuple[str, ...]:
    """Add a page's bookmark, after those of its chapters that the last bookmark was not in."""
    path = (*page.chapter, page.bookmark or "")
    for depth, text in enumerate(path):
        if depth == len(page.chapter) or path[: depth + 1] != before[: depth + 1]:
            canvas.bookmarkPage(f"{number}.{depth}")
            canvas.addOutlineEntry(
                fonts.clean_text(text), f"{number}.{depth}", depth, closed=depth > 0
            )
    return path


class _Jpeg:
    """reportlab embeds this as it is, and knows it by its `str`. An `ImageReader` it would decode
    again for every page."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._name = hashlib.sha256(content).hexdigest()

    def jpeg_fh(self) -> io.BytesIO:
        return io.BytesIO(self._content)

    def __str__(self) -> str:
        return self._name


class _Painter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._put = canvas.addLiteral
        self._jpeg = cache(_Jpeg)
        self._forms: set[str] = set()

    def page(self, page: Page) -> None:
        canvas, bleed = self._canvas, page.bleed / POINT
        width, height = page.width / POINT + 2 * bleed, page.height / POINT + 2 * bleed
        canvas.setPageSize((width, height))
        canvas.setBleedBox((0, 0, width, height))
        canvas.setTrimBox((bleed, bleed, width - bleed, height - bleed))
        self._put(f"{1 / POINT:.7f} 0 0 {-1 / POINT:.7f} {bleed:.4f} {height - bleed:.4f} cm")
        self._put("1 J 1 j")
        self._items(page.items)
        canvas.showPage()

    def _items(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Shape):
                self._paint(item, _path(item), item.dash)
            elif isinstance(item, Disc):
                centre = item.at * (len(_UNIT_CIRCLE) // 2)
                points = (c + item.radius * u for c, u in zip(centre, _UNIT_CIRCLE, strict=True))
                self._paint(item, _CIRCLE % tuple(points), ())
            elif isinstance(item, Text):
                self._text(item)
            elif isinstance(item, Picture):
                self._picture(item)
            else:
                self._group(item)

    def _paint(self, item: Shape | Disc, path: str, dash: tuple[float, ...]) -> None:
        if not path or not (item.fill or item.stroke):
            return
        pen = f"{_colour(item.fill)} rg " if item.fill else ""
        if item.stroke:
            pen += f"{_colour(item.stroke)} RG {item.weight:.3g} w "
        paint = "B*" if item.fill and item.stroke else "f*" if item.fill else "S"
        if item.opacity == 1 and not dash:
            self._put(f"{pen}{path} {paint}")
            return
        self._canvas.saveState()
        if item.opacity < 1:
            self._canvas.setFillAlpha(round(item.opacity, 3))
            self._canvas.setStrokeAlpha(round(item.opacity, 3))
        if dash:
            pen += f"[{' '.join(f'{length:.3f}' for length in dash)}] 0 d "
        self._put(f"{pen}{path} {paint}")
        self._canvas.restoreState()

    def _text(self, text: Text) -> None:
        if outline := fonts.outline_of(text.text, text.font):
            self._shaped_text(text, outline.strokes)
            return
        if text.halo:
            # The empty ActualText keeps the rim out of what is searched and copied.
            self._put(f"q /Span <</ActualText ()>> BDC {_colour(PAPER)} RG")
            self._put(f"{2 * text.halo:.3g} w 1 Tr")
            self._letters(text)
            self._put("EMC Q")
        self._put(f"q {_colour(text.colour)} rg")
        self._letters(text)
        self._put("Q")

    def _shaped_text(self, text: Text, strokes: Iterable[tuple[str, tuple[float, ...]]]) -> None:
        """Outlines, under an invisible letter that carries the text for searching and copying."""
        (x, width), y, size = fonts.span_of(text), text.at[1], text.size
        path = " ".join(
            "%.3f " * len(points) % points + _OPERATORS[kind] for kind, points in strokes
        )
        self._put(f"q {size:.3f} 0 0 {size:.3f} {x:.2f} {y:.2f} cm")
        if path and text.halo:
            self._put(f"{_colour(PAPER)} RG {2 * text.halo / size:.3g} w {path} S")
        if path:
            self._put(f"{_colour(text.colour)} rg {path} f")
        typed = fonts.clean_text(text.text).encode("utf-16-be").hex()
        stretch = 100 * width / fonts.width_of("x", size)
        self._put(f"/Span <</ActualText <feff{typed}>>> BDC 3 Tr {stretch:.1f} Tz")
        self._letters(Text((0.0, 0.0), "x", 1.0))
        self._put("EMC Q")

    def _letters(self, text: Text) -> None:
        letters = self._canvas.beginText()
        x, y = round(fonts.span_of(text)[0], 2), round(text.at[1], 2)
        letters.setTextTransform(1, 0, 0, -1, x, y)
        if text.tracking:
            letters.setCharSpace(text.tracking)
        for face, characters in fonts.runs(text.text, text.font):
            letters.setFont(fonts.load_face(face).fontName, round(text.size, 3))
            letters.textOut(characters)
        self._canvas.drawText(letters)

    def _picture(self, picture: Picture) -> None:
        left, top, right, bottom = picture.box
        self._put(f"q {right - left:.4f} 0 0 {top - bottom:.4f} {left:.4f} {bottom:.4f} cm")
        self._canvas.drawImage(self._jpeg(picture.jpeg), 0, 0, 1, 1)
        self._put("Q")

    def _group(self, group: Group) -> None:
        canvas = self._canvas
        if group.shared and group.shared not in self._forms:
            self._forms.add(group.shared)
            canvas.beginForm(group.shared, -_FAR, -_FAR, _FAR, _FAR)
            self._put("1 J 1 j")
            self._items(group.items)
            canvas.endForm()
        self._put("q")
        if group.clip:
            left, top, right, bottom = group.clip
            self._put(f"{left:.3f} {top:.3f} {right - left:.3f} {bottom - top:.3f} re W n")
        angle, (x, y) = math.radians(group.turn), group.shift
        cos, sin = group.scale * math.cos(angle), group.scale * math.sin(angle)
        plain = group.scale == 1 and not group.turn
        matrix = "1 0 0 1" if plain else f"{cos:.6f} {sin:.6f} {-sin:.6f} {cos:.6f}"
        self._put(f"{matrix} {x:.3f} {y:.3f} cm")
        if group.shared:
            canvas.doForm(group.shared)
        else:
            self._items(group.items)
        self._put("Q")


def _path(shape: Shape) -> str:
    return " ".join(
        ("%.2f %.2f m" + " %.2f %.2f l" * (len(points) - 1) + (" h" if closed else ""))
        % tuple(points.ravel().tolist())
        for points, closed in paths(shape.geometry)
    )


@cache
def _colour(colour: str) -> str:
    return " ".join(f"{part:.3g}" for part in rgb(colour))
