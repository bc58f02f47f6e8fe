"""Underpasses: the links that run beneath a walkway, and the ground that each takes."""

from dataclasses import dataclass

from shapely import Polygon

from mapkit.geometry.passages import centre_line, passage_between
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Link, Map


@dataclass(frozen=True)
class Underpass:
    """`area` leads from the link's first region to its second, and the `decks` lie over it."""

    link: Link
    area: Polygon
    decks: tuple[str, ...]


def underpasses_of(board: Map) -> list[Underpass]:
    """A link whose line no longer meets both of its regions is left out. Lint reports it."""
    return [found for link in board.links if (found := find_underpass(board, link))]


def find_underpass(board: Map, link: Link) -> Underpass | None:
    if link.under is None or not set(link.between) <= board.regions.keys():
        return None
    one, other = (board.regions[id_] for id_ in link.between)
    area = passage_between(repair_shape(one.shape), repair_shape(other.shape), link.under)
    if area is None or one.panel != other.panel:
        return None
    way = centre_line(area)
    decks = tuple(
        region.id
        for region in board.regions.values()
        if region.id not in link.between
        and region.panel == one.panel
        and way.intersects(region.shape.envelope)
        and way.intersection(repair_shape(region.shape)).length > way.length / 20
    )
    return Underpass(link, area, decks)
