"""Writing a page as a PNG, by way of its PDF, so that the two cannot differ."""

import io
import threading
from collections.abc import Sequence

import pypdfium2
from PIL import Image

from mapkit.hints import advise
from mapkit.model import limits
from mapkit.render.pdf import pdf_bytes
from mapkit.render.scene import Page

# PDFium may not be called from two threads at once, and the editor's server has several.
_PDFIUM = threading.Lock()
_DPI = 150
_LONGEST_SIDE = 6000


def pixels_across(page: Page, dpi: int | None) -> int:
    """A page's width at some resolution; by default, one that keeps the picture easy to open."""
    across, down = ((side + 2 * page.bleed) / 25.4 for side in (page.width, page.height))
    return max(round(across * (dpi or min(_DPI, _LONGEST_SIDE / max(across, down)))), 1)


def page_pictures(pages: Sequence[Page], widths: Sequence[int]) -> list[Image.Image]:
    """Each page as a picture of its own width in pixels."""
    content = pdf_bytes(pages)
    with _PDFIUM:
        document = pypdfium2.PdfDocument(content)
        try:
            # PDFium rounds sizes up.
            return [
                page.render(scale=(width - 0.01) / page.get_width()).to_pil().convert("RGB")
                for page, width in zip(document, widths, strict=True)
            ]
        finally:
            document.close()


def png_bytes(page: Page, width: int) -> bytes:
    """The page as a picture `width` pixels wide, which knows its size on paper."""
    across, down = page.width + 2 * page.bleed, page.height + 2 * page.bleed
    limits.within(
        round(width * width * down / across), limits.PIXELS, "pixels", advise("lower-dpi")
    )
    (image,) = page_pictures([page], [width])
    file, dpi = io.BytesIO(), width / across * 25.4
    image.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()
