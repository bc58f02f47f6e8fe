"""Gathering maps into one PDF."""

from pathlib import Path

from mapkit.api.components import game_if_any, warnings_for
from mapkit.api.maps import MapSource, working_on
from mapkit.api.render import Printed
from mapkit.errors import MapkitError
from mapkit.files.disk import absolute, write_bytes
from mapkit.files.workspace import Where, workspace_of
from mapkit.hints import advise
from mapkit.model.papers import POSTER, paper_name
from mapkit.progress import Progress
from mapkit.render import fonts, printing
from mapkit.render.book import book_pages
from mapkit.render.components import Components
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.pdf import pdf_bytes


class Book:
    """It is all on one paper: the one given, or else that of the first map."""

    def __init__(self, file: Where, paper: str | None) -> None:
        self._path, self._paper = absolute(file), paper_name(paper) if paper else None
        if self._path.suffix.lower() != ".pdf":
            raise MapkitError("a book is a PDF", "end its name in .pdf", file=self._path)
        if self._paper == POSTER:
            raise MapkitError("a book needs sheets", advise("use-sheets"))
        self.maps: list[tuple[Components, SheetedPlate]] = []
        self._fonts: list[Path | None] = []
        self._title = ""

    def add(self, source: MapSource, *, progress: Progress) -> Printed:
        """Lay a map out. What is returned counts no pages, as they are numbered last."""
        with working_on(source) as document, fonts.using(document.board.print.font):
            board = document.board
            paper = self._paper or board.print.paper.replace(POSTER, "A4")
            game, warnings = game_if_any(board, None, needed=False, with_kit=True)
            plate = printing.plate_of(board, document.title, progress=progress)
            tiling = printing.tiling_of(plate, paper)
            parts = Components(tiling.plate, game)
            warnings += warnings_for(parts)
            printed = Printed(
                self._path, paper, tiling.plate.size, 0, tiling.stamps, (), tuple(warnings)
            )
        self._paper, self._title = paper, self._title or workspace_of(document.path).name
        self.maps.append((parts, tiling))
        self._fonts.append(board.print.font)
        return printed

    def write(self, progress: Progress) -> int:
        """Write the maps that were added, and say how many pages they took."""
        title = self._title.replace("_", " ")
        with fonts.using(*self._fonts):
            pages = book_pages(title, self.maps)
            write_bytes(self._path, pdf_bytes(pages, title, progress))
        return len(pages)
