"""Printing a board in a test, and reading it back as a stranger's PDF reader would."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pypdfium2.raw
from PIL import Image

from mapkit.api.maps import save
from mapkit.api.render import render_map

MM = 25.4 / 72


def sized(board, width, **settings):
    return replace(board, print=replace(board.print, width=width, **settings))


def printed(board, /, output="output/board.pdf", **options):
    """Save a board in the current workspace, print it, and open the PDF."""
    Path("maps/board.toml").unlink(missing_ok=True)
    save(board, "board")
    return pypdfium2.PdfDocument(render_map("board", output, **options).path.read_bytes())


def with_picture(board, pixels, name="picture.png", **saving):
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(name, **saving)
    return replace(board, picture=Path(name).absolute())


def text_of(page):
    return page.get_textpage().get_text_bounded()


def sheets_of(document):
    """The pages that call themselves sheets, by name."""
    named = ((re.search(r"Sheet ([A-Z]+\d+), ", text_of(page)), page) for page in document)
    return {match[1]: page for match, page in named if match}


def pixels_of(page, dots=2.0, **options):
    """A page as [row, column, colour], with `dots` pixels to a millimetre."""
    image = page.render(scale=dots * MM, **options).to_pil().convert("RGB")
    return np.asarray(image).astype(int)


def window_of(page, box, dots):
    """Exactly that box of a page, in millimetres. `render` would round the page's size."""
    left, top, right, bottom = box
    width, height = round((right - left) * dots), round((bottom - top) * dots)
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    matrix = pypdfium2.raw.FS_MATRIX(dots * MM, 0, 0, dots * MM, -left * dots, -top * dots)
    clip = pypdfium2.raw.FS_RECTF(0, 0, width, height)
    pypdfium2.raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, 0)
    return np.asarray(bitmap.to_pil().convert("RGB")).astype(int)


def hairlines(page):
    """The ends of the thin straight lines on a page, as rows of x0, y0, x1, y1 in millimetres."""
    raw, found = pypdfium2.raw, []
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        weight, x, y = (raw.c_float() for _ in range(3))
        raw.FPDFPageObj_GetStrokeWidth(path, weight)
        filled, stroked = raw.c_int(), raw.c_int()
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        if filled.value or abs(weight.value - 0.15) > 0.001:
            continue
        for index in range(raw.FPDFPath_CountSegments(path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
            across, up = path.get_matrix().on_point(x.value, y.value)
            found += [across * MM, (page.get_height() - up) * MM]
    return np.array(found).reshape(-1, 4)


def cut_box(page):
    """The box between a sheet's cut marks: the hairlines in its top and left margins."""
    lines = hairlines(page)
    xs = lines[(lines[:, 1] < 10) & (lines[:, 3] < 10), 0]
    ys = lines[(lines[:, 0] < 10) & (lines[:, 2] < 10), 1]
    assert len(xs) == len(ys) == 2
    return xs.min(), ys.min(), xs.max(), ys.max()
