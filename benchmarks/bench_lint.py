"""How soon `lint` and `--help` answer, and how lint grows with the board."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from benchmarks.harness import Row, Run, measure
from mapkit.api.lint import lint_maps
from mapkit.api.maps import save
from mapkit.edits.regions import put_regions
from mapkit.geometry.shapes import snap_to_grid
from mapkit.lint.registry import all_rules
from mapkit.model import Map
from tests.lint.linting import playable

_SHAPELY = '`python -c "import shapely"`'


def _process(folder: Path, *words: str | Path) -> Run:
    """With compiled bytecode, as an installed package has, even where a checkout keeps none."""
    settings = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / ".bytecode")}
    command = [sys.executable, *words]

    def run() -> None:
        subprocess.run(command, check=True, capture_output=True, env=os.environ | settings)

    return measure(run, repeat=8)


def _wavy(board: Map, spacing: float) -> Map:
    """The board with a vertex every few pixels. Both sides of a border bend alike."""

    def bent(shape: shapely.Geometry) -> shapely.Geometry:
        return snap_to_grid(
            shapely.transform(shape.segmentize(spacing), lambda p: p + np.sin(p[:, ::-1] / 9))
        )

    return put_regions(board, [replace(r, shape=bent(r.shape)) for r in board.regions.values()])


def _lint(board: Map, path: Path) -> Run:
    save(board, path)
    return measure(lambda: len(lint_maps(path).findings))


def _growth(what: str, small: Run, large: Run) -> Row:
    met = large.seconds <= 12 * small.seconds and large.megabytes <= 12 * small.megabytes
    target = "at most 12 times the time and memory"
    answers = f"{large.answer} and {small.answer} findings"
    return Row(f"`lint` of {what}", "itself, on a tenth", large, small, target, met, answers)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        board = playable(7)
        Image.new("RGB", (700, 700)).save(folder / "board.png")
        save(replace(_wavy(board, 12), picture=folder / "board.png"), folder / "board.toml")
        peer = _process(folder, "-c", "import shapely")
        ours = _process(folder, "-m", "mapkit", "lint", "--strict", folder)
        job = f"`lint` of {len(board.regions)} regions, whole process"
        yield Row(job, _SHAPELY, ours, peer, "at most 2.5", ours.seconds <= 2.5 * peer.seconds)
        ours = _process(folder, "-m", "mapkit", "--help")
        yield Row("`--help`", _SHAPELY, ours, peer, "faster", ours.seconds < peer.seconds)

        # Imports and the schema are a fixed cost, which would flatter the ratios.
        all_rules()
        lint_maps(folder)
        small, large = (_lint(playable(n), folder / f"regions{n}.toml") for n in (19, 60))
        yield _growth("3,600 regions", small, large)
        small, large = (_lint(_wavy(board, s), folder / f"vertices{s}.toml") for s in (2, 0.2))
        yield _growth("90,000 vertices", small, large)
