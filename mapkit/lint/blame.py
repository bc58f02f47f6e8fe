"""Finding the one region behind many faulty pairs, so that they make one finding."""

import heapq
from collections.abc import Iterable, Iterator, Mapping

from mapkit.model import Pair

MANY = 4
"""So many regions with the same fault may be the board's fault rather than their own."""


def group_by_region(
    pairs: Iterable[Pair], order: Mapping[str, int]
) -> Iterator[tuple[str, list[str]]]:
    """Each pair once, under the region that is in most of them: (that region, the others).

    Of two that are in as many, the later in `order` is blamed, as the likelier to be new.
    """
    others: dict[str, set[str]] = {}
    for a, b in pairs:
        others.setdefault(a, set()).add(b)
        others.setdefault(b, set()).add(a)
    queue = [(-len(found), -order[id_], id_) for id_, found in others.items()]
    heapq.heapify(queue)
    while queue:
        count, place, id_ = heapq.heappop(queue)
        if len(others[id_]) == -count:
            for other in others[id_]:
                others[other].discard(id_)
            yield id_, sorted(others[id_], key=order.__getitem__)
        elif others[id_]:
            heapq.heappush(queue, (-len(others[id_]), place, id_))
