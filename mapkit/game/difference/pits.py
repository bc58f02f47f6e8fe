"""What differs in play between two maps' lethal pits: where one can be pushed into them."""

from collections.abc import Iterator, Mapping

from mapkit.game.difference.change import Change, Kind
from mapkit.game.hazards import find_lethal_pits
from mapkit.model import Map


def find_pit_changes(old: Map, new: Map, renames: Mapping[str, str]) -> Iterator[Change]:
    """`old` and `new` say whether a region is on the edge of one."""
    was = {renames.get(id_, id_) for id_ in find_lethal_pits(old)}
    now = find_lethal_pits(new)
    for id_, region in new.regions.items():
        if id_ in now and id_ not in was:
            told = f'{region.title} now touches the lethal pit "{now[id_][0]}"'
            yield Change(Kind.PIT, (id_,), False, True, told)
        elif id_ in was and id_ not in now:
            told = f"{region.title} no longer touches a lethal pit"
            yield Change(Kind.PIT, (id_,), True, False, told)
