"""A generated workspace with an input for every job, at a multiple of the usual size."""

import contextlib
import math
import random
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import shapely

import mapkit
from benchmarks.bench_storeys import storeys
from benchmarks.levels import hills, maze
from mapkit import edits
from mapkit.edits.regions import change_region
from mapkit.game.hexes import grid_of
from tests import greybox, towns
from tests.drawn_lines import sketch
from tests.overheads import random_overhead
from tests.played_towns import Town, write_match

_SEED = 2718


def make_workspace(folder: Path, times: int) -> None:
    """Once: 50 regions, 100 hexes, 2.5 megapixels, 4 yards in 3D, and 3 minutes of a match."""
    wider = math.sqrt(times)
    (folder / "maps").mkdir(parents=True)
    with contextlib.chdir(folder):
        _make_boards(50 * times)
        _make_pictures(wider)
        _make_level(4 * times)
        _make_match(180 * times)
        _make_hexes(round(10 * wider))


def _make_boards(count: int) -> None:
    """A walled board to derive, and the same finished, with one edit more, and painted."""
    board, chance = maze(count, _SEED), random.Random(_SEED)
    for id_ in board.regions:
        board = change_region(board, id_, elevation=chance.choice((0, 0, 0, 0, 1)))
    board = _with_teams(replace(board, ledges=True))
    sketch(board).save("outlines.png")
    mapkit.save(board, "underived")
    mapkit.save(storeys(count), "storeys")
    across = round(count**0.5)
    lens = towns.Pinhole(target=(50 * across, 50 * across), span=220 * across)
    mapkit.save(towns.still(towns.town(_SEED, across), lens), "still")
    board = replace(mapkit.derive_map(board).board, lint=mapkit.Lint(ignore=("unreachable",)))
    mapkit.save(replace(board, look=mapkit.Look("town")), "painted")
    side = round(max(shapely.total_bounds([r.shape for r in board.regions.values()])))
    random_overhead(_SEED, 2 * side).picture.save("ground.jpg")
    board = replace(board, picture=Path("ground.jpg").resolve(), size=(side, side))
    mapkit.save(board, "board")
    mapkit.save(edits.set_elevation(board, "r9", 2), "edited")
    mapkit.export_map("board", "drawing.geojson")


def _with_teams(board: mapkit.Map) -> mapkit.Map:
    """The attack starts nearer, so that there is something to suggest."""
    middle = shapely.union_all([r.shape for r in board.regions.values()]).centroid
    low = (r for r in board.regions.values() if not r.elevation)
    by_distance = [r.id for r in sorted(low, key=lambda r: r.shape.distance(middle))]
    board = change_region(board, by_distance[0], tags=("objective",))
    board = change_region(board, by_distance[len(by_distance) // 3], spawn="attack")
    return change_region(board, by_distance[len(by_distance) * 2 // 3], spawn="defend")


def _make_pictures(wider: float) -> None:
    random_overhead(_SEED + 1, round(1600 * wider)).picture.save("shot.jpg", quality=90)
    cv2.imwrite("heights.png", (hills(round(512 * wider), _SEED, 3) * 65535).astype(np.uint16))
    mapkit.import_picture("shot", "shot.jpg")
    mapkit.import_picture("outlines", "outlines.png")
    mapkit.import_heightmap("hills", "heights.png", scale=10 / 65535)
    _trace_and_derive("hills", "heightmap")


def _make_level(count: int) -> None:
    """Terraces with stairs and a bridge, side by side within one wall."""
    across = math.ceil(math.sqrt(count / 2))
    parts = greybox.yard(30 * across, 16 * math.ceil(count / across), 9)
    bare = greybox.yard(1, 1)
    for n in range(count):
        for name, part in greybox.bridge_yard().items():
            if name not in bare:
                parts[f"{name} {n}"] = part.apply_translation(
                    (n % across * 30, 0, n // across * 16)
                )
    mapkit.import_level("level", greybox.write(Path("level.glb"), parts))
    _trace_and_derive("level", "level")


def _trace_and_derive(name: str, source: str) -> None:
    board = mapkit.trace_map(mapkit.load(name), source=source).board
    for stage in ("traced", "derived"):
        mapkit.save(board, f"{stage}_{name}")
    mapkit.derive_map(f"derived_{name}")


def _make_match(seconds: int) -> None:
    town = Town.generate(_SEED, 7)
    town.picture().save("town.png")
    matches = write_match(Path("match.csv").resolve(), town.play(_SEED, seconds))
    board = replace(town.board, picture=Path("town.png").resolve())
    mapkit.save(board, "town")
    mapkit.save(replace(board, matches=matches), "played")
    mapkit.save(mapkit.derive_map(mapkit.load("played")).board, "derived_played")


def _make_hexes(side: int) -> None:
    names = list(grid_of(mapkit.Map(hex=mapkit.Hex(columns=side, rows=side))).cells)
    spires = random.Random(_SEED).sample(names, len(names) // 12)
    mapkit.new_hex_map("hexes", columns=side, rows=side, spires=spires)
