"""Where each zone lies, in the words that players would use for one that has no name."""

from collections.abc import Iterable

import numpy as np
import shapely

from mapkit.model import Map, Region
from mapkit.model.panels import panel_title

_COMPASS = (
    ("north-west", "north", "north-east"),
    ("west", "centre", "east"),
    ("south-west", "south", "south-east"),
)


def zone_titles(board: Map) -> dict[int, str]:
    """Each zone's name, or else where it lies."""
    return {zone: board.zone_names.get(zone) or at for zone, at in zone_places(board).items()}


def zone_places(board: Map) -> dict[int, str]:
    """Such as "North-west, round Forecourt". The top of the picture is north.

    The landmark is the named member that has the fewest other zones, and marks no other zone.
    """
    zones = {n: [board.regions[id_] for id_ in ids] for n, ids in board.zones.items()}
    zones = {n: [r for r in all_ if not r.vision_loss] or all_ for n, all_ in zones.items()}
    regions = board.regions.values()
    frames = {
        panel: _bounds(region for region in regions if region.panel == panel)
        for panel in {region.panel for region in regions}
    }
    places, taken = {}, set[str]()
    # Small zones have the least choice of landmark, so they choose first.
    for zone, members in sorted(zones.items(), key=lambda item: len(item[1])):
        panels = [region.panel for region in members]
        panel = max(panels, key=panels.count)
        here = [region for region in members if region.panel == panel]
        place = _direction(here, frames[panel])
        if board.panels:
            place = f"{panel_title(board, panel)}, {place}"
        if named := [region for region in here if region.name]:
            landmark = min(named, key=lambda r: (r.id in taken, len(r.zones), -r.shape.area))
            taken.add(landmark.id)
            place += f", round {landmark.name}"
        places[zone] = place[0].upper() + place[1:]
    return dict(sorted(places.items()))


def _bounds(regions: Iterable[Region]) -> np.ndarray:
    """The top left corner, and the bottom right."""
    corners = np.nan_to_num(shapely.total_bounds([region.shape for region in regions]))
    return corners.reshape(2, 2)


def _direction(members: list[Region], frame: np.ndarray) -> str:
    """The ninth of the board that holds a zone's middle, or its two ends if it spans the board."""
    boxes = np.nan_to_num(shapely.bounds([region.shape for region in members]))
    size = np.maximum(frame[1] - frame[0], 1e-9)
    middles = ((boxes[:, :2] + boxes[:, 2:]) / 2 - frame[0]) / size

    def compass(at: np.ndarray) -> str:
        column, row = np.clip(at * 3, 0, 2).astype(int).tolist()
        return str(_COMPASS[row][column])

    spans = np.ptp(middles, axis=0) * size
    along = middles[:, spans.argmax()]
    if spans.max() > size.max() / 2:
        return f"{compass(middles[along.argmin()])} to {compass(middles[along.argmax()])}"
    return compass(middles.mean(axis=0))
