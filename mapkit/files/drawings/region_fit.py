"""Making imported regions fit the board and each other, and saying where they still don't."""

from dataclasses import replace

import shapely

from mapkit.errors import counted, listed
from mapkit.files.drawings.drawing import usual_width
from mapkit.geometry.gaps import suited_tolerance
from mapkit.geometry.islands import islands, overlaps, slips, with_holes
from mapkit.geometry.neighbours import Neighbourhood
from mapkit.geometry.shapes import XY, Area, repair_shape, snap_to_grid
from mapkit.hints import advise
from mapkit.model import Map, Region, limits

_FEWEST_TOLERANCES = 4
"""Across a usual shape. With fewer, its shorter borders would count as corners."""
_ON_BOARD = 0.75
"""A region with this share on the board only spills over. One with less may be misplaced."""


def tolerance_for(regions: list[Region], old: Map, notes: list[str], *, replacing: bool) -> float:
    """The tolerance that suits new regions, unless the designer or the map's own regions set it."""
    suited = _suit_tolerance([region.shape for region in regions])
    if suited == old.tolerance:
        return suited
    unset = old.tolerance == Map.tolerance
    if replacing and not unset:
        earlier = [repair_shape(region.shape) for region in old.regions.values()]
        unset = old.tolerance == _suit_tolerance(earlier)
    if unset and (replacing or not old.regions):
        why = "the gaps between the shapes" if suited > Map.tolerance else "shapes so small"
        notes.append(f"set tolerance = {suited:g}, to suit {why}")
        _note_lost_doors(regions, suited, notes)
        return suited
    if suited > old.tolerance:
        notes.append(f"kept tolerance = {old.tolerance:g}, though {suited:g} would suit these gaps")
    elif suited < Map.tolerance:
        notes.append(f"kept tolerance = {old.tolerance:g}, which loses borders of shapes so small")
    return old.tolerance


def _suit_tolerance(shapes: list[Area]) -> float:
    usual = usual_width([shape.area for shape in shapes])
    if usual < _FEWEST_TOLERANCES * Map.tolerance:
        return max(round(usual / 10, 2), 0.02)
    return suited_tolerance(shapes, Map.tolerance)


def _note_lost_doors(regions: list[Region], tolerance: float, notes: list[str]) -> None:
    """A border no longer than the tolerance is lost, and no lint rule can tell it from a corner."""
    shapes = {region.id: region.shape for region in regions}
    lengths = Neighbourhood(shapes, Map.tolerance).lengths
    doors = [two for two, length in lengths.items() if length <= tolerance]
    beside = {id_: shapes[id_] for two in doors for id_ in two}
    kept = Neighbourhood(beside, tolerance).lengths
    if lost := [f"{a}/{b}" for a, b in doors if (a, b) not in kept]:
        notes.append(
            f"that loses {counted(len(lost), 'short border')}: {listed(lost, most=5)}; "
            "where one is a door, lower the tolerance or add a [[links]] entry"
        )


def on_board(
    regions: list[Region], size: XY | None, tolerance: float, notes: list[str]
) -> list[Region]:
    """Trim the regions that spill over the board's edge by more than the tolerance."""
    board = shapely.box(0, 0, *(size or (limits.COORDINATE, limits.COORDINATE)))
    margin = board.buffer(tolerance, join_style="mitre")
    parts = {r.id: (r.shape, r.shape & board) for r in regions if not margin.covers(r.shape)}
    trimmed = {
        id_: snap_to_grid(part)
        for id_, (whole, part) in parts.items()
        if part.area >= _ON_BOARD * whole.area
    }
    if trimmed:
        notes.append(f"trimmed {counted(len(trimmed), 'region')} to the board: {listed(trimmed)}")
    if off := [id_ for id_ in parts if id_ not in trimmed]:
        notes.append(f"kept {counted(len(off), 'region')} well off the board: {listed(off)}")
    return [replace(r, shape=trimmed.get(r.id, r.shape)) for r in regions]


def with_overlaps_cut(
    regions: list[Region], tolerance: float, notes: list[str], *, flat: bool
) -> list[Region]:
    """Cut islands and slips of the pen from the larger region, unless one is `over` the other."""
    shapes = [region.shape for region in regions]
    holes, strays = (
        [
            (host, guest, land)
            for host, guest, land in found
            if not _is_stacked(regions, host, guest)
        ]
        for found in (
            islands(shapes, tolerance, flat=flat),
            [] if flat else slips(shapes, tolerance),
        )
    )
    cut = with_holes(shapes, [(host, land) for host, _, land in holes + strays], tolerance)
    for found, verb, noun in ((holes, "cut holes for", "island"), (strays, "cut", "thin overlap")):
        names = dict.fromkeys(
            f"{regions[g].id} in {regions[h].id}" for h, g, _ in found if h in cut
        )
        if names:
            notes.append(
                f"{verb} {counted(len(names), noun)}: {listed(names, most=5)}"
                + ("" if flat else advise("keep-overlaps"))
            )
    return [replace(r, shape=cut.get(i, r.shape)) for i, r in enumerate(regions)]


def note_overlaps(board: Map, notes: list[str]) -> None:
    regions = list(board.regions.values())
    found = overlaps([repair_shape(region.shape) for region in regions], board.tolerance)
    names = [f"{regions[a].id}/{regions[b].id}" for a, b in found if not _is_stacked(regions, a, b)]
    if names:
        notes.append(
            f"kept {counted(len(names), 'overlap')} as drawn: {listed(names, most=5)}; "
            'where one floor lies above another, give it over = ["the_lower_one"]'
        )


def _is_stacked(regions: list[Region], a: int, b: int) -> bool:
    return regions[a].id in regions[b].over or regions[b].id in regions[a].over
