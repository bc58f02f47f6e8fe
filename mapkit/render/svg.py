"""Writing a page as an SVG that stands alone: its picture and its fonts are inside it."""

import base64
import io
import logging
from collections.abc import Iterable
from typing import Any

import svgwrite
from shapely.geometry.base import BaseGeometry

from mapkit.render import fonts
from mapkit.render.palette import PAPER
from mapkit.render.scene import Disc, Group, Item, Page, Picture, Shape, Text, paths, texts

_FAMILIES = {"SourceSans3": "Source Sans 3", "NotoSans": "Noto Sans", "OpenSans": "Open Sans"}


def svg_bytes(page: Page, title: str = "") -> bytes:
    """The page at its true size. One user unit is a millimetre."""
    file = io.StringIO()
    _drawing(page, title, "", with_fonts=True).write(file)
    return file.getvalue().encode()


def svg_element(page: Page, name: str) -> str:
    """The page to put inside HTML, which has the `stylesheet`. Its ids begin with `name`."""
    return str(_drawing(page, "", name, with_fonts=False).tostring())


def _drawing(page: Page, title: str, prefix: str, *, with_fonts: bool) -> Any:
    corner, width, height = -page.bleed, page.width + 2 * page.bleed, page.height + 2 * page.bleed
    svg = svgwrite.Drawing(size=(f"{width:.3f}mm", f"{height:.3f}mm"), debug=False)
    svg.viewbox(corner, corner, round(width, 3), round(height, 3))
    svg.update({"stroke-linecap": "round", "stroke-linejoin": "round", "fill-rule": "evenodd"})
    svg.update({"xml:space": "preserve"})
    svg.set_desc(title=fonts.clean_text(title) or None)
    if with_fonts:
        svg.embed_stylesheet(stylesheet(page.items))
    svg.add(svg.rect((corner, corner), (round(width, 3), round(height, 3)), fill=PAPER))
    _Painter(svg, prefix).add(svg, page.items)
    return svg


def stylesheet(items: Iterable[Item]) -> str:
    """The fonts of some items, cut down to the letters that they use."""
    used: dict[str, set[str]] = {}
    for text in texts(items):
        if fonts.outline_of(text.text, text.font):
            continue
        for face, characters in fonts.runs(text.text, text.font):
            used.setdefault(face, set()).update(characters)
    rules = [
        "text{font-kerning:none;font-variant-ligatures:none;text-rendering:geometricPrecision}"
    ]
    for face, letters in sorted(used.items()):
        source = _data("font/ttf", _subset_face(face, letters))
        family, weight = _family(face), 700 if face.endswith("Bold") else 400
        rules.append(f"@font-face{{font-family:{family};font-weight:{weight};src:url({source})}}")
    return "\n".join(rules)


def _subset_face(face: str, characters: set[str]) -> bytes:
    """A face with only these characters. Whole, one is from 0.4 to 10 MB."""
    from fontTools import subset

    # The page turns kerning and ligatures off, and the licence is among the names.
    options = subset.Options(layout_features=["mark", "mkmk"], hinting=False, name_IDs=["*"])
    options.notdef_outline = True
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It names each table that it drops.
    cutter, file = subset.Subsetter(options), io.BytesIO()
    cutter.populate(text="".join(characters))
    with subset.load_font(str(fonts.face_file(face)), options) as font:
        cutter.subset(font)
        subset.save_font(font, file, options)
    return file.getvalue()


def _family(face: str) -> str:
    stem = fonts.face_file(face).stem.partition("-")[0]
    return f"'{_FAMILIES.get(stem) or stem.replace('NotoSans', 'Noto Sans ')}'"


def _data(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


class _Painter:
    def __init__(self, svg: Any, prefix: str) -> None:
        self._svg, self._prefix = svg, prefix
        self._shared: set[str] = set()
        self._clips = 0

    def add(self, parent: Any, items: Iterable[Item]) -> None:
        svg = self._svg
        for item in items:
            if isinstance(item, Shape):
                if path := path_data(item.geometry):
                    parent.add(svg.path(path, **_paint(item)))
            elif isinstance(item, Disc):
                parent.add(svg.circle(_short(*item.at), round(item.radius, 2), **_paint(item)))
            elif isinstance(item, Text):
                parent.add(self._text(item))
            elif isinstance(item, Picture):
                left, top, right, bottom = item.box
                place = _short(left, top), _short(right - left, bottom - top)
                source = _data("image/jpeg", item.jpeg)
                parent.add(svg.image(source, *place, preserveAspectRatio="none"))
            else:
                parent.add(self._group(item))

    def _text(self, text: Text) -> Any:
        start, width = fonts.span_of(text)
        if outline := fonts.outline_of(text.text, text.font):
            return self._shaped_text(text, start, outline.strokes)
        stretches = fonts.runs(text.text, text.font)
        families = [*dict.fromkeys(_family(face) for face, _ in stretches), "sans-serif"]
        element = self._svg.text(
            "".join(characters for _, characters in stretches),
            _short(start, text.at[1]),
            fill=text.colour,
            font_family=",".join(families),
            font_size=round(text.size, 3),
            font_weight=400 if text.font == "regular" else 700,
            # A viewer that ignores embedded fonts still keeps the text within its place.
            textLength=round(width, 2),
        )
        if text.halo:
            rim = {"stroke": PAPER, "stroke-width": round(2 * text.halo, 2)}
            element.update({**rim, "paint-order": "stroke"})
        return element

    def _shaped_text(
        self, text: Text, start: float, strokes: Iterable[tuple[str, tuple[float, ...]]]
    ) -> Any:
        element = self._svg.path(
            "".join(kind + "%.3f " * len(points) % points for kind, points in strokes) or "M0 0",
            transform=f"translate({start:.2f} {text.at[1]:.2f}) scale({text.size:.3f})",
            fill=text.colour,
            fill_rule="nonzero",
        )
        element.set_desc(title=fonts.clean_text(text.text))
        if text.halo:
            rim = {"stroke": PAPER, "stroke-width": round(2 * text.halo / text.size, 3)}
            element.update({**rim, "paint-order": "stroke"})
        return element

    def _group(self, group: Group) -> Any:
        svg, (x, y) = self._svg, group.shift
        transform = f"translate({x:.3f} {y:.3f})"
        transform += f" rotate({group.turn:g})" if group.turn else ""
        transform += f" scale({group.scale:.6f})" if group.scale != 1 else ""
        element = svg.g(transform=transform)
        if not group.shared:
            self.add(element, group.items)
        else:
            if group.shared not in self._shared:
                self._shared.add(group.shared)
                self.add(svg.defs.add(svg.g(id=self._prefix + group.shared)), group.items)
            element.add(svg.use(f"#{self._prefix}{group.shared}"))
        if not group.clip:
            return element
        self._clips += 1
        left, top, right, bottom = group.clip
        window = svg.defs.add(svg.clipPath(id=f"{self._prefix}clip{self._clips}"))
        window.add(svg.rect(_short(left, top), _short(right - left, bottom - top)))
        clipped = svg.g(clip_path=f"url(#{self._prefix}clip{self._clips})")
        clipped.add(element)
        return clipped


def _paint(item: Shape | Disc) -> dict[str, object]:
    paint: dict[str, object] = {"fill": item.fill or "none"}
    if item.stroke:
        paint |= {"stroke": item.stroke, "stroke_width": round(item.weight, 3)}
    if item.opacity < 1:
        paint |= dict.fromkeys(("fill_opacity", "stroke_opacity"), round(item.opacity, 3))
    if isinstance(item, Shape) and item.dash:
        paint["stroke_dasharray"] = " ".join(f"{length:.3f}" for length in item.dash)
    return paint


def path_data(geometry: BaseGeometry) -> str:
    return "".join(
        ("M%.2f %.2f" + "L%.2f %.2f" * (len(points) - 1) + ("Z" if closed else ""))
        % tuple(points.ravel().tolist())
        for points, closed in paths(geometry)
    )


def _short(x: float, y: float) -> tuple[float, float]:
    return round(float(x), 3), round(float(y), 3)
