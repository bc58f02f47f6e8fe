"""Generated levels for the benchmarks of deriving."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import shapely

from mapkit.game.graph import border_lengths, neighbourhood_of
from mapkit.model import Heightmap, Map, Sight, Wall
from tests.boards import mosaic


def hills(side: int, seed: int, across: int = 8) -> np.ndarray:
    """Rolling ground from 0 to 1, with about `across` hills a side and finer roughness on them."""
    random, heights = np.random.default_rng(seed), np.zeros((side, side), np.float32)
    for octave in range(5):
        noise = random.random((across << octave,) * 2, np.float32)
        heights += cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC) / 3**octave
    return (heights - heights.min()) / np.ptp(heights)


def open_ground(count: int, seed: int, folder: Path, side: int = 1024, eye: float = 3) -> Map:
    """Regions on hills that are 10 high."""
    file = folder / f"hills_{side}_{seed}.png"
    cv2.imwrite(str(file), (hills(side, seed) * 65535).astype(np.uint16))
    heightmap = Heightmap(file, scale=10 / 65535, levels=(4, 6))
    return replace(mosaic(count, seed), heightmap=heightmap, sight=Sight("geometry", eye))


def maze(count: int, seed: int, walled: float = 0.3) -> Map:
    """Flat regions, with endless walls along a share of their borders."""
    board, random = mosaic(count, seed), np.random.default_rng(seed)
    lines = neighbourhood_of(board).lines
    chosen = [two for two in border_lengths(board) if random.random() < walled]
    walls = {f"{a}_{b}": Wall(f"{a}_{b}", shapely.line_merge(lines[a, b])) for a, b in chosen}
    return replace(board, walls=walls, sight=Sight("geometry"))
