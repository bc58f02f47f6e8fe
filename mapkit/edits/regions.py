"""Adding, changing, renaming and deleting regions, with everything that names them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from mapkit.edits.stages import redirect_stages
from mapkit.errors import MapkitError
from mapkit.model import Border, Expectation, Link, Map, Region, pair

_Entry = TypeVar("_Entry", Border, Link)
Heirs = Callable[[str], Iterable[str]]


def put_regions(board: Map, regions: Iterable[Region]) -> Map:
    """Add regions, or replace those with the same ids in their places."""
    return replace(board, regions={**board.regions, **{region.id: region for region in regions}})


def change_region(board: Map, id_: str, **fields: Any) -> Map:
    """Set some of a region's keys."""
    return put_regions(board, [replace(board.region(id_), **fields)])


def set_elevations(board: Map, elevations: Mapping[str, int]) -> Map:
    return put_regions(
        board, (replace(board.regions[r], elevation=e) for r, e in elevations.items())
    )


def set_zones(board: Map, zones: Mapping[str, Iterable[int]]) -> Map:
    """Give each of the regions named exactly these zones."""
    changed = (replace(board.regions[r], zones=tuple(sorted(set(z)))) for r, z in zones.items())
    return put_regions(board, changed)


def rename_region(board: Map, old: str, new: str) -> Map:
    """Change a region's id. Its borders, links, expectations and stages follow."""
    region = board.region(old)
    if new != region.id and new in board.regions:
        raise MapkitError(f'there is already a region "{new}"', "choose another name")
    renamed = (replace(r, id=new) if r is region else r for r in board.regions.values())
    board = replace(board, regions={r.id: r for r in renamed})
    return redirect(board, {region.id: [new]})


def delete_regions(board: Map, ids: Iterable[str]) -> Map:
    """Take regions off the board, with their borders, links and expectations."""
    gone = set(ids)
    board = replace(board, regions={k: r for k, r in board.regions.items() if k not in gone})
    return redirect(board, dict.fromkeys(gone, ()))


def redirect(board: Map, heirs: Mapping[str, Iterable[str]]) -> Map:
    """Make whatever names an id name its heirs instead. With no heirs, it is dropped."""

    def after(id_: str) -> Iterable[str]:
        return heirs.get(id_, (id_,))

    regions = {
        id_: replace(r, over=_names(r.over, after, but=id_)) if r.over else r
        for id_, r in board.regions.items()
    }
    return replace(
        board,
        regions=regions,
        borders=_entries(board.borders, after),
        links=_entries(board.links, after),
        expect=_expectations(board.expect, after),
        mode=redirect_stages(board.mode, heirs),
    )


def _names(ids: Iterable[str], after: Heirs, but: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(heir for id_ in ids for heir in after(id_) if heir != but))


def _entries(entries: Iterable[_Entry], after: Heirs) -> tuple[_Entry, ...]:
    return tuple(
        replace(entry, between=pair(a, b))
        for entry in entries
        for a in after(entry.between[0])
        for b in after(entry.between[1])
        if a != b
    )


def _expectations(expectations: Iterable[Expectation], after: Heirs) -> tuple[Expectation, ...]:
    kept = []
    for old in expectations:
        for heir in after(old.from_):
            new = Expectation(heir, _names(old.sees, after, heir), _names(old.hidden, after, heir))
            if new.sees or new.hidden or new == old:
                kept.append(new)
    return tuple(kept)
