"""A 3D level's floors, beside Recast's with the same walker, grid and bounds.

Both go from triangles in memory to the walkable area less its rim, timed by the processor. Recast
knows nothing of reach, and takes only the fronts of faces, so those are what is compared. Two
cells agree if they are in one column and within a step in height.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import mapkit
from benchmarks.harness import DATA, Row, Run, measure
from mapkit.level3d.floors import Floors, find_floors
from mapkit.level3d.spans import find_spans
from mapkit.level3d.survey import survey_level

LEVELS = DATA / "levels-3d"
NAMES = ("oacmpdm6.glb", "oacmpctf1.glb", "oa_dm3.glb", "dungeon.obj", "nav_test.obj")
PEER = Path(__file__).with_name("recast")


def measure_processor(job: Callable[[], object], repeat: int = 4) -> Run:
    def fastest() -> float:
        times = []
        for _ in range(repeat):
            began = time.process_time()
            job()
            times.append(time.process_time() - began)
        return min(times)

    run = measure(fastest, 1)
    return Run(run.answer, run.megabytes)


def floors_of(corners: np.ndarray, box: np.ndarray, level: mapkit.Level) -> Floors:
    return find_floors(find_spans(corners, np.zeros(len(corners), bool), box, level), level)


def recast(corners: np.ndarray, floors: Floors, level: mapkit.Level, folder: Path) -> Run:
    grid = floors.spans.grid
    high = grid.corner + np.array([grid.width * grid.cell, grid.depth * grid.cell, 0])
    high[2] = corners[..., 2].max() + 1
    settings = {"low": grid.corner[[0, 2, 1]].tolist(), "high": high[[0, 2, 1]].tolist()}
    settings |= {"cell": grid.cell, "rung": grid.rung, "slope": level.slope}
    settings |= {"headroom": grid.rungs_in(level.headroom), "step": grid.rungs_in(level.step)}
    corners[..., [0, 2, 1]].astype(np.float32).tofile(folder / "in")
    command = ["node", PEER / "floors.js", folder / "in", folder / "out", json.dumps(settings)]
    cost = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return Run(**cost, answer=np.fromfile(folder / "out", np.float32).reshape(-1, 3)[:, [0, 2, 1]])


def agreement(floors: Floors, theirs: np.ndarray, step: float) -> float:
    """The cells that both have, as a share of those that either has."""
    own = np.flatnonzero(floors.roomy & floors.spans.front)
    ours = floors.spans.column[own] * 1e4 + floors.places_of(own)[:, 2]
    others = floors.spans.grid.columns_at(theirs) * 1e4 + theirs[:, 2]
    both = np.sum(np.searchsorted(ours, others + step) > np.searchsorted(ours, others - step))
    return float(both / (len(ours) + len(others) - both))


def cut_in_ten(corners: np.ndarray) -> np.ndarray:
    """Each triangle as nine like it, and one of those in two."""
    steps = [(i, j) for i in range(3) for j in range(3 - i)]
    small = [[(i, j), (i + 1, j), (i, j + 1)] for i, j in steps]
    small += [[(i + 1, j), (i + 1, j + 1), (i, j + 1)] for i, j in steps if i + j < 2]
    small[:1] = [[(0, 0), (0.5, 0), (0, 1)], [(0.5, 0), (1, 0), (0, 1)]]
    weights = np.array([[(3 - i - j, i, j) for i, j in one] for one in small]) / 3
    return np.einsum("skc,tcx->tskx", weights, corners).reshape(-1, 3, 3)


def make_board(file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.toml")
        for words in (
            ["import", "level", path, file],
            ["trace", path, "--from", "level"],
            ["derive", path],
        ):
            subprocess.run(
                [sys.executable, "-m", "mapkit", *words], check=True, capture_output=True
            )


def rows() -> Iterator[Row]:
    if not (LEVELS.exists() and (PEER / "node_modules").exists()):
        return
    for name in NAMES:
        level = mapkit.Level(LEVELS / name)
        survey = survey_level(level)
        places = survey.floors.places_of(np.arange(len(survey.floors.roomy)))
        corners, box = survey.solid.corners, np.array([places.min(axis=0), places.max(axis=0)])
        box[:, 2] = corners[..., 2].min(), corners[..., 2].max()
        floors, ours = (
            floors_of(corners, box, level),
            measure_processor(partial(floors_of, corners, box, level)),
        )
        with tempfile.TemporaryDirectory() as folder:
            theirs = recast(corners, floors, level, Path(folder))
        same = agreement(floors, theirs.answer, level.step)
        met = same >= 0.9 and ours.seconds <= 2 * theirs.seconds
        target = "at most twice the time, 90% the same"
        yield Row(f"Floors of {name}", "Recast", ours, theirs, target, met, f"{same:.1%} the same")
        if name == NAMES[0]:
            more = measure_processor(partial(floors_of, cut_in_ten(corners), box, level))
            job, met = (
                f"Floors of {name} in {10 * len(corners):,} triangles",
                more.seconds <= 3 * ours.seconds,
            )
            yield Row(job, "a tenth as many", more, ours, "at most 3 times the time", met)
            whole = measure(partial(make_board, level.file), 1)
            job, met = f"Import, trace and derive {name}", whole.seconds < 20
            yield Row(job, "Recast's floors alone", whole, theirs, "under 20 s", met)
