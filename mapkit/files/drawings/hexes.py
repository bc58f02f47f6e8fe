"""From a drawing of hexes to a board's `[hex]` table."""

from collections.abc import Sequence
from dataclasses import replace

from mapkit.errors import MapkitError, counted
from mapkit.files.drawings.drawing import HexDrawing
from mapkit.files.drawings.shape_selection import layers_named
from mapkit.geometry.hexgrid import HexGrid
from mapkit.hints import advise
from mapkit.model import Hex, Map


def hex_table(drawing: HexDrawing, board: Map, layers: Sequence[str], notes: list[str]) -> Hex:
    """The whole grid, or the hexes that some layers paint. A layer called Spires places those."""
    grid, painted = drawing.grid, drawing.painted
    names = list(HexGrid(grid.columns or 1, grid.rows or 1).cells)
    spires = set[str]().union(
        *(hexes for layer, hexes in painted.items() if layer.strip().lower() in ("spire", "spires"))
    )
    sizes = {layer: len(hexes) for layer, hexes in painted.items()}
    wanted = layers_named(layers, sizes) if layers else painted
    tiled = spires.union(*(painted[layer] for layer in wanted))
    omit = set(names) - tiled if layers else set(grid.omit)
    if len(omit | spires) == len(names):
        raise MapkitError("no hex is left to stand in", "paint some ground, or choose its layer")
    notes.append(
        f"made a hex board of {grid.columns} × {grid.rows} {grid.orientation} hexes, "
        f"with {counted(len(spires), 'Spire')}"
        + ("" if spires else "; a tile layer called Spires would place them")
    )
    if board.picture and not drawing.is_regular:
        notes.append(
            "the map's own picture was kept, and Tiled's hexes are not where mapkit's are; "
            "to have it fitted, add it in Tiled as an image layer and import into a new map"
        )
    if tiled and (bare := len(set(names) - tiled - omit)):
        notes.append(
            f"kept {counted(bare, 'hex', 'hexes')} with no tile; "
            + advise("layer-option")
            + " keeps only those that a layer paints"
        )
    return replace(
        grid,
        sight=(board.hex or grid).sight,
        spires=tuple(name for name in names if name in spires and name not in omit),
        omit=tuple(name for name in names if name in omit),
    )
