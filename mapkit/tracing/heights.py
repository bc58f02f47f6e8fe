"""A heightmap as ground to split: its elevations are the floors, and its ledges the edges."""

import cv2
import numpy as np

from mapkit.derive.height_cuts import pick_cuts, step_of
from mapkit.errors import MapkitError
from mapkit.files.heightmaps import Heights
from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field
from mapkit.geometry.shapes import XY
from mapkit.hints import advise
from mapkit.model import Heightmap
from mapkit.tracing.scenery import scenery_of
from mapkit.tracing.split import Ground
from mapkit.tracing.window import Window

_PLOTS = 300
"""About how many squares of ground stand in for regions while height cuts are picked."""


def ground_of_heights(
    heights: Heights, settings: Heightmap, extent: XY, count: int
) -> tuple[Ground, tuple[float, float], float]:
    """The ground, the heights that it is cut at, and the share that was left out as scenery."""
    known = np.isfinite(Window.over(extent, 1000).heights(heights))
    if not known.any():
        raise MapkitError("no part of the board has a height", advise("check-heightmap"))
    window = Window.around(known, extent, count)
    values = window.heights(heights)
    sample = window.sample_width(heights)
    scenery = scenery_of(
        values, sample, step_of(settings, settings.levels or _pick_cuts_by_plot(values))
    )
    share = float(scenery.sum() / max(np.isfinite(values).sum(), 1))
    values[scenery] = np.nan
    cuts = settings.levels or _pick_cuts_by_plot(values)
    floors = np.where(np.isfinite(values), np.digitize(values, cuts) + 1, 0).astype(np.int32)
    return Ground(window, floors, _ledges(values, sample, step_of(settings, cuts))), cuts, share


def _pick_cuts_by_plot(values: Field) -> tuple[float, float]:
    side = max(int(np.sqrt(np.isfinite(values).sum() / _PLOTS)), 1)
    rows, columns = (range(0, length, side) for length in values.shape)
    plots = (values[y : y + side, x : x + side] for y in rows for x in columns)
    known = (plot[np.isfinite(plot)] for plot in plots)
    return pick_cuts(np.sort(plot) for plot in known if len(plot) > side**2 / 4) or (1.0, 2.0)


def _ledges(values: Field, sample: float, step: float) -> Field:
    """Near 1 where the ground rises by more than a step at once, and less on steep slopes."""
    known = np.isfinite(values)
    filled = patches.fill_nearest(values)
    side = min(max(round(sample), 3), 15) | 1
    rise = cv2.morphologyEx(filled, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8))
    # On mountains all ground is steeper than a step, and only the steepest says anything.
    sheer = max(1.5 * step, 4 * float(np.median(rise[known])), 1e-30)
    return masks.blur_field(0.9 * np.clip(rise / sheer, 0, 1).astype(np.float32) ** 2, 0.7)
