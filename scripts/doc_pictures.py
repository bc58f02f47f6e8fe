"""`python -m scripts.doc_pictures`: the manual's pictures of what the examples print."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

from mapkit import render_map
from mapkit.cli.main import mapkit

_PICTURES = Path("docs/pictures")
_GAP = 12


def page_with(pdf: Path, words: str, width: int) -> Image.Image:
    """The first page that has these words."""
    with pypdfium2.PdfDocument(pdf) as pages:
        page = next(p for p in pages if words in p.get_textpage().get_text_range())
        picture: Image.Image = page.render(scale=width / page.get_width()).to_pil()
        return picture.convert("RGB")


def save_side_by_side(name: str, *pages: Image.Image) -> None:
    framed = [ImageOps.expand(page, 1, "#ccc") for page in pages]
    width = sum(page.width + _GAP for page in framed) - _GAP
    row, left = Image.new("RGB", (width, max(page.height for page in framed)), "white"), 0
    for page in framed:
        row.paste(page, (left, 0))
        left += page.width + _GAP
    row.save(_PICTURES / name, quality=85)


def main(scratch: Path) -> None:
    pdf = scratch / "pages.pdf"
    for name in ("dry_gulch", "freight_yard", "old_cistern"):
        render_map(name, scratch / "board.png", dpi=150, reference=False)
        with Image.open(scratch / "board.png") as board:
            small = ImageOps.contain(board.convert("RGB"), (1600, 1600), Image.Resampling.LANCZOS)
        small.save(_PICTURES / f"{name}.jpg", quality=85)

    render_map("dry_gulch", pdf)
    save_side_by_side("sheet.jpg", page_with(pdf, "Loading bay", 1100))

    render_map("dry_gulch_escort", pdf, kit=True)
    words = ("For two players", "PRIORITY LADDER", "Needs 10 charge", "STANDEES")
    save_side_by_side("kit.jpg", *(page_with(pdf, each, 456) for each in words))

    reports = []
    for command in ("analyze", "playtest"):
        mapkit.main([command, "dry_gulch", "-o", str(pdf)], standalone_mode=False)
        reports.append(page_with(pdf, "Dry Gulch", 700))
    save_side_by_side("balance.jpg", *reports)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
