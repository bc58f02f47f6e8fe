"""What deriving did to a board, as data."""

from dataclasses import dataclass, field

from mapkit.game.graph import border_entries
from mapkit.game.sight import Sightlines
from mapkit.model import Border, Crossing, Map, Pair
from mapkit.zones.budget import TradeOff


@dataclass(frozen=True)
class Changes:
    """Each value as it was and as it is. `settings` has the new value of each key."""

    settings: dict[str, object]
    elevations: dict[str, tuple[int, int]]
    crossings: dict[Pair, tuple[Crossing, Crossing]]
    zones: dict[str, tuple[tuple[int, ...], tuple[int, ...]]]
    sight_gained: list[Pair]
    sight_lost: list[Pair]
    links: dict[Pair, tuple[Crossing | None, Crossing | None]] = field(default_factory=dict)
    """None is no link. One whose class is the same has moved."""
    apart: list[Pair] = field(default_factory=list)
    """The borders that are newly `apart`."""
    walls: list[str] = field(default_factory=list)
    """The traced walls in which a door was cut."""

    def __bool__(self) -> bool:
        borders = self.crossings or self.links or self.apart or self.walls
        return bool(self.settings or self.elevations or self.zones or borders)


@dataclass(frozen=True)
class WrongPair:
    """A pair that a budget gave up. `sees` is what the board now says of it: never that it does."""

    between: Pair
    exposure: float | None
    sees: bool = False


@dataclass(frozen=True)
class Zoning:
    """How good the zones are.

    If they were packed afresh, no cover without a wrong pair has fewer than `least`. If a budget
    was searched, `trade_off` has this board beside those of some other budgets.
    """

    zones: int
    numbers: int
    most_per_region: int
    least: int | None = None
    wrong: tuple[WrongPair, ...] = ()
    trade_off: tuple[TradeOff, ...] = ()
    in_pieces: int = 0
    """How many zones are not one piece on the board."""


@dataclass(frozen=True)
class Derivation:
    """`remarks` say what could not be derived. `zoning` is None if zones were not."""

    board: Map = field(repr=False)
    changes: Changes
    zoning: Zoning | None
    remarks: tuple[str, ...]


def changes_between(old: Map, new: Map) -> Changes:
    """For two boards with the same regions."""
    twos = [(region, new.regions[id_]) for id_, region in old.regions.items()]
    zones = {a.id: (a.zones, b.zones) for a, b in twos if a.zones != b.zones}
    gained, lost = _sight_changes(old, new) if zones else ([], [])
    before = _settings(old)
    return Changes(
        {key: value for key, value in _settings(new).items() if value != before[key]},
        {a.id: (a.elevation, b.elevation) for a, b in twos if a.elevation != b.elevation},
        _crossing_changes(old, new),
        zones,
        gained,
        lost,
        _link_changes(old, new),
        sorted(_apart(new) - _apart(old)),
        [id_ for id_, wall in old.walls.items() if new.walls.get(id_) != wall],
    )


def _apart(board: Map) -> set[Pair]:
    return {two for two, border in border_entries(board).items() if border.apart}


def _settings(board: Map) -> dict[str, object]:
    return {
        "heightmap.levels": board.heightmap.levels if board.heightmap else None,
        "level.levels": board.level.levels if board.level else None,
        "ledges": board.ledges,
        **{
            f"panels.{id_}.heightmap.levels": panel.heightmap and panel.heightmap.levels
            for id_, panel in board.panels.items()
        },
        "sight.from": board.sight.from_,
        "sight.sees": board.sight.sees,
        "sight.hidden": board.sight.hidden,
        "sight.max_zones": board.sight.max_zones,
        "sight.max_per_region": board.sight.max_per_region,
    }


def _crossing_changes(old: Map, new: Map) -> dict[Pair, tuple[Crossing, Crossing]]:
    before, after = border_entries(old), border_entries(new)
    both = {
        two: (before.get(two, Border(two)).crossing, after.get(two, Border(two)).crossing)
        for two in sorted({*before, *after})
    }
    return {two: (was, now) for two, (was, now) in both.items() if was != now}


def _link_changes(old: Map, new: Map) -> dict[Pair, tuple[Crossing | None, Crossing | None]]:
    before, after = ({link.between: link for link in board.links} for board in (old, new))
    both = {two: (before.get(two), after.get(two)) for two in sorted({*before, *after})}
    return {
        two: (a.crossing if a else None, b.crossing if b else None)
        for two, (a, b) in both.items()
        if a != b
    }


def _sight_changes(old: Map, new: Map) -> tuple[list[Pair], list[Pair]]:
    before, after = Sightlines(old), Sightlines(new)
    gained: list[Pair] = []
    lost: list[Pair] = []
    for a in sorted(old.regions):
        was, now = before.sees(a), after.sees(a)
        gained += [(a, b) for b in sorted(now - was) if a < b]
        lost += [(a, b) for b in sorted(was - now) if a < b]
    return gained, lost
