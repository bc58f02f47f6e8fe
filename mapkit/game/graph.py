"""The board as a graph: its borders and links, and the steps that they allow."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from mapkit.game.hexes import grid_of
from mapkit.geometry.neighbours import Neighbourhood, Neighbourhoods, neighbourhood
from mapkit.geometry.shapes import Area
from mapkit.model import Border, Crossing, Map, Pair, pair
from mapkit.model.roster import Crosses

Steps = dict[str, list[str]]
"""For each place, the places one step on."""


@dataclass(frozen=True)
class Edge:
    """A border or a link as it plays. Two neighbours that are also linked have one of each."""

    between: Pair
    crossing: Crossing
    length: float = 0.0
    link: bool = False
    apart: bool = False


def neighbourhood_of(board: Map) -> Neighbourhood | Neighbourhoods:
    """How the shapes on each panel lie against each other, whatever `over` says."""
    panels: dict[str | None, dict[str, Area]] = {}
    for id_, region in board.regions.items():
        panels.setdefault(region.panel, {})[id_] = region.shape
    planes = [neighbourhood(shapes, board.tolerance) for shapes in panels.values()]
    return planes[0] if len(planes) == 1 else Neighbourhoods(planes)


def border_entries(board: Map) -> dict[Pair, Border]:
    """The `[[borders]]` entries by sorted pair. Of two for one pair, the first counts."""
    return {pair(*border.between): border for border in reversed(board.borders)}


def border_lengths(board: Map) -> dict[Pair, float]:
    """Every pair of regions that share a border, with its length."""
    if board.hex:
        grid, side = grid_of(board), round(grid_of(board).side, 3)
        twos = ((a, b) for a in board.regions for b in grid.around(a) if b in board.regions)
        return {(a, b): side for a, b in sorted(twos) if a < b}
    lengths = neighbourhood_of(board).lengths
    return {two: length for two, length in lengths.items() if not board.stacked(*two)}


def may_cross(crossing: Crossing, here: int, there: int, *, climber: bool) -> bool:
    """Whether a character may cross from one elevation to another. Anyone can drop down."""
    if crossing is Crossing.CLIMB:
        return climber or there < here
    return crossing is Crossing.OPEN


class Graph:
    """A board's edges. Entries that name unknown regions, or no real border, are left out."""

    def __init__(self, board: Map) -> None:
        self.board = board

    @cached_property
    def edges(self) -> list[Edge]:
        return sorted([*self._borders(), *self._links()], key=lambda e: (e.between, e.link))

    @cached_property
    def walks(self) -> Steps:
        """The steps that anyone can take."""
        return self.steps_across("walk")

    @cached_property
    def climbs(self) -> Steps:
        """The steps that a climber can take."""
        return self.steps_across("climb")

    @cached_property
    def shots(self) -> Steps:
        """The steps that range counts: across any border but `apart`, and through Spires."""
        twos = [edge.between for edge in self.edges if not edge.apart]
        spires = self.board.kind.spires
        steps: dict[str, set[str]] = {place: set() for place in (*self.board.regions, *spires)}
        twos += [(a, b) for a in spires for b in grid_of(self.board).around(a) if b in steps]
        for a, b in twos:
            steps[a].add(b)
            steps[b].add(a)
        return {place: sorted(others) for place, others in steps.items()}

    def steps(self, *, climber: bool) -> Steps:
        return self.climbs if climber else self.walks

    def steps_across(self, crosses: Crosses) -> Steps:
        """The steps over some kinds of border, whether walked or forced by an ability."""
        steps: dict[str, set[str]] = {region: set() for region in self.board.regions}
        for edge in self.edges:
            for a, b in () if edge.apart else (edge.between, edge.between[::-1]):
                rise = 0 if crosses == "open" else self.board.rise(a, b)
                if crosses == "any" or may_cross(
                    edge.crossing, 0, rise, climber=crosses == "climb"
                ):
                    steps[a].add(b)
        return {region: sorted(others) for region, others in steps.items()}

    def _borders(self) -> Iterator[Edge]:
        entries = border_entries(self.board)
        for two, length in border_lengths(self.board).items():
            entry = entries.get(two) or Border(two)
            crossing = Crossing.BLOCKED if entry.apart else entry.crossing
            yield Edge(two, crossing, length, apart=entry.apart)

    def _links(self) -> Iterator[Edge]:
        for (a, b), link in {pair(*k.between): k for k in reversed(self.board.links)}.items():
            if a != b and a in self.board.regions and b in self.board.regions:
                yield Edge((a, b), link.crossing, link=True)
