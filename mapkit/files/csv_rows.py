"""The rows of a CSV file as a spreadsheet saves it, with any separator and any title above."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from mapkit.errors import MapkitError, listed

Rows = Iterator[tuple[int, list[str]]]
"""The line and the cells of each row."""

_TITLE_ROWS = 200


def read_rows(
    text: str, path: Path, needed: Sequence[str], columns: Sequence[str]
) -> tuple[list[str], Rows]:
    """The headings, folded, and the rows below them, each with a cell for every heading.

    The heading is the first row in which any separator finds the `needed` ones of `columns`.
    """
    for separator in ",;\t|":
        rows = _split_cells(text, separator, path)
        for _, cells in islice(rows, _TITLE_ROWS):
            head = [re.sub(r"\s*\(.*\)", "", fold_cell(cell)) for cell in cells]
            if all(name in head for name in needed):
                for name in (name for name in columns if head.count(name) > 1):
                    raise MapkitError(f'two columns are headed "{name}"', "rename one", file=path)
                return head, _fill_rows(rows, cells, path)
    cause = "no row has the headings " + listed(f'"{name}"' for name in needed)
    raise MapkitError(cause, f"head its columns {listed(columns, most=12)}", file=path, line=1)


def fold_cell(cell: str) -> str:
    # The apostrophe is the one that keeps a name from being a formula.
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).lstrip("'")


def _split_cells(text: str, separator: str, path: Path) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        cause = f"this is not CSV: {error}"
        raise MapkitError(cause, "check its quotes", file=path, line=reader.line_num) from None


def _fill_rows(rows: Rows, heading: list[str], path: Path) -> Rows:
    """Leaves out empty rows, and the heading where it is repeated further down."""
    width = len(heading)
    for line, cells in rows:
        if len(cells) != width:
            if any(cell.strip() for cell in cells[width:]):
                cause = "this row has more cells than the heading"
                hint = "write decimals with a point, and put quotes round a name with a comma in it"
                raise MapkitError(cause, hint, file=path, line=line)
            cells = (cells + [""] * width)[:width]
        if cells != heading and "".join(cells).strip():
            yield line, cells
