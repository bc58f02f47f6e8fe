"""Printing an 800 mm board that paints itself, against the same board with a picture."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from benchmarks.harness import Row, measure
from mapkit import Look, load, save
from mapkit.model.look import ThemeName
from tests.boards import EXAMPLE


def rows() -> Iterator[Row]:
    board = load(EXAMPLE)
    board = replace(board, heightmap=None, print=replace(board.print, width=800))
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "board.toml"
        command = [sys.executable, "-m", "mapkit", "render", path, "-o", path.with_suffix(".pdf")]
        render = partial(subprocess.run, command, check=True, capture_output=True)
        save(board, path)
        pictured = measure(render)
        for theme in get_args(ThemeName):
            save(replace(board, picture=None, look=Look(theme)), path)
            painted = measure(render)
            is_met = painted.seconds <= 2 * pictured.seconds
            yield Row(
                f"Painting Dry Gulch as {theme}", "its picture", painted, pictured, "2", is_met
            )
