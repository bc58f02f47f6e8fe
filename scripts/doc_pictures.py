"""`python -m scripts.doc_pictures`: the manual's pictures of what the examples print."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps
from shapely import affinity

from mapkit import lint_maps, load, query_map, render_map
from mapkit.cli.main import mapkit
from mapkit.edits.regions import change_region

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


def save_small(name: str, file: Path) -> None:
    with Image.open(file) as large:
        small = ImageOps.contain(large.convert("RGB"), (1600, 1600), Image.Resampling.LANCZOS)
    small.save(_PICTURES / name, quality=85)


def main(scratch: Path) -> None:
    pdf, png = scratch / "pages.pdf", scratch / "board.png"
    for name in ("freight_yard", "old_cistern", "dry_gulch"):
        render_map(name, png, dpi=150, reference=False)
        save_small(f"{name}.jpg", png)
    with Image.open(png) as board:  # The legend is the band under the picture.
        board.crop((board.width // 6, board.height * 0.825, *board.size)).save(png)
    save_small("legend.jpg", png)

    query_map("dry_gulch", "bend", to="truck", picture=png)
    save_small("tutorial_why.jpg", png)

    faulty = change_region(load("dry_gulch"), "camp", zones=())
    moved = affinity.translate(faulty.regions["roadblock"].shape, -20, 10)
    lint_maps(
        change_region(faulty, "roadblock", shape=moved), select=["overlap", "no-zone"], picture=png
    )
    save_small("findings.jpg", png)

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
