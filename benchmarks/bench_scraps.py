"""How often a sheet is spent on a scrap, in a hundred layouts of three real boards."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import replace

import shapely

from benchmarks.harness import DATA, Row, measure
from mapkit import Map, import_picture, import_regions, load, trace_map
from mapkit.render import printing
from mapkit.render.paper import sheets

_SCRAP = 0.06
"""Of a page, for all of the board that is on it."""
_PAPERS = ("A4", "Letter", "A3")


def rows() -> Iterator[Row]:
    if not DATA.exists():
        return
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        import_picture("kings", DATA / "overwatch-overhead" / "kingsrow.jpg")
        trace_map("kings", source="colours", count=30)
        import_picture("dust", DATA / "counter-strike" / "de_dust2" / "picture.png")
        import_regions("dust", DATA / "counter-strike" / "de_dust2" / "regions.geojson")
        boards = [load(DATA / "boards" / "route66.toml"), load("kings"), load("dust")]
        run = measure(lambda: [_lay_out(boards[n % 3], n) for n in range(100)], repeat=1)
    scraps, pages, plain = map(sum, zip(*run.answer, strict=True))
    said = (
        f"{scraps} have a scrap; {pages} sheets in all, where rows and columns alone take {plain}"
    )
    yield Row(
        "100 layouts of three boards", "itself", run, run, "at most 10 scraps", scraps <= 10, said
    )


def _lay_out(board: Map, number: int) -> tuple[bool, int, int]:
    paper = _PAPERS[number // 3 % 3]
    board = replace(board, print=replace(board.print, width=420 + 6 * number, paper=paper))
    tiling = printing.tiling_of(printing.plate_of(board, ""), paper)
    layout, ink = tiling.layout, tiling.plate.inked
    least = min(
        sum((ink & shapely.box(*part.tile)).area for part in (page, *layout.guests(page)))
        for page in layout.pages
    )
    is_scrap = len(layout.pages) > 1 and least < _SCRAP * layout.page[0] * layout.page[1]
    return is_scrap, len(layout.pages), sheets.count_plainly(ink, paper)
