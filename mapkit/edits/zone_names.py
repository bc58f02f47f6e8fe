"""Naming zones, and keeping each name with its zone when the numbers change."""

from dataclasses import replace

from mapkit.errors import MapkitError, listed
from mapkit.model import Map

_SAME_PLACE = 1 / 3
"""Two zones can be one place if they share this much of the regions that either has."""


def name_zone(board: Map, zone: int, name: str | None) -> Map:
    """Give a zone a name for players to call it by. None, or a blank one, takes its name away."""
    names = {number: old for number, old in board.zone_names.items() if number != zone}
    if name := " ".join((name or "").split()):
        if zone not in board.zones:
            hint = f"the map has {listed(board.zones)}" if board.zones else "it has no zones yet"
            raise MapkitError(f"no region is in zone {zone}", hint)
        names = {**board.zone_names, zone: name}
    return replace(board, zone_names=names)


def carry_zone_names(old: Map, new: Map) -> tuple[Map, list[str]]:
    """Move each name to the new zone that is most like its old one. The notes say what moved.

    A name with no such zone is dropped, or it would later land on a stranger with its number.
    """
    before, after = ({n: set(ids) for n, ids in board.zones.items()} for board in (old, new))
    if before == after or not old.zone_names:
        return new, []
    likeness = {
        (was, now): len(before[was] & ids) / len(before[was] | ids)
        for was in old.zone_names.keys() & before.keys()
        for now, ids in after.items()
    }
    heirs: dict[int, int] = {}
    for was, now in sorted(likeness, key=lambda two: (-likeness[two], two[0] != two[1], two)):
        only_grew = was == now and before[was] <= after[now]
        is_free = was not in heirs and now not in heirs.values()
        if is_free and (only_grew or likeness[was, now] >= _SAME_PLACE):
            heirs[was] = now
    notes = [
        f'"{name}" was zone {was}, and is now zone {heirs[was]}.'
        if was in heirs
        else f'No zone is like zone {was} any more, so its name, "{name}", is gone.'
        for was, name in old.zone_names.items()
        if heirs.get(was) != was
    ]
    names = {now: old.zone_names[was] for was, now in sorted(heirs.items(), key=lambda h: h[1])}
    return replace(new, zone_names=names), notes
