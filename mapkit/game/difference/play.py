"""What differs between two boards in their regions, movement, range, sight and hit-checks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from mapkit.game.attacks import modifier_between
from mapkit.game.difference.change import Change, Kind, Value
from mapkit.game.difference.play_words import PlayWords
from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.model import OBJECTIVE, Map


def find_renames(old: Map, new: Map) -> dict[str, str]:
    """The new id of each region that has another id but the same shape."""
    if not (old.kind.has_own_ids and new.kind.has_own_ids):
        return {}

    def place(board: Map, id_: str) -> tuple[int | None, object]:
        region = board.regions[id_]
        return board.storey(region.panel), region.shape.normalize()

    fresh = {place(new, id_): id_ for id_ in new.regions if id_ not in old.regions}
    gone = ((id_, place(old, id_)) for id_ in old.regions if id_ not in new.regions)
    return {id_: fresh.pop(shape) for id_, shape in gone if shape in fresh}


def find_play_changes(old: Map, new: Map, renames: Mapping[str, str]) -> list[Change]:
    """Every change, causes before effects. What goes with a region that is gone is not listed."""
    before, after = _Play(old, renames), _Play(new, {})
    kept = sorted(after.regions.keys() & before.regions.keys())
    found = [
        Change(Kind.REGION, (id_,), id_ in before.regions, id_ in after.regions)
        for id_ in sorted(before.regions.keys() ^ after.regions.keys())
    ]
    for id_ in kept:
        a, b = before.regions[id_], after.regions[id_]
        found += [
            Change(Kind.ELEVATION, (id_,), a.elevation, b.elevation),
            Change(Kind.STOREY, (id_,), old.storey(a.panel) or 0, new.storey(b.panel) or 0),
            Change(Kind.SPAWN, (id_,), a.spawn, b.spawn),
            Change(Kind.OBJECTIVE, (id_,), OBJECTIVE in a.tags, OBJECTIVE in b.tags),
        ]
    for id_ in sorted(after.regions.keys() - before.regions.keys()):
        added = after.regions[id_]
        found += [
            Change(Kind.SPAWN, (id_,), None, added.spawn),
            Change(Kind.OBJECTIVE, (id_,), False, OBJECTIVE in added.tags),
        ]
    found += _between(Kind.MOVE, before, after, "nobody")
    for spawn in (id_ for id_ in kept if after.regions[id_].spawn):
        found += _reach(spawn, before, after, kept)
    found += _between(Kind.RANGE, before, after, False)
    found += _between(Kind.SIGHT, before, after, "hidden")
    found += _modifiers(before, after, kept)
    words = PlayWords(old, new)
    return [replace(c, message=words.describe(c)) for c in found if c.old != c.new]


class _Play:
    """A board's facts of play, under the ids of the newer board."""

    def __init__(self, board: Map, ids: Mapping[str, str]) -> None:
        self._graph, self._sight = Graph(board), Sightlines(board)
        self._new = {id_: ids.get(id_, id_) for id_ in board.regions}
        self._own = {new: own for own, new in self._new.items()}
        self.regions = {self._new[id_]: region for id_, region in board.regions.items()}

    def facts(self, kind: Kind, region: str) -> Mapping[str, Value]:
        """How a region stands to each other one, where that is not the default."""
        own, graph = self._own.get(region), self._graph
        if own is None:
            return {}
        if kind == Kind.SIGHT:
            return self._marked((self._sight.rolls(own), "roll"), (self._sight.sees(own), "seen"))
        if kind == Kind.MOVE:
            return self._marked((graph.climbs[own], "climbers"), (graph.walks[own], "anyone"))
        return self._marked((graph.shots[own], True))

    def reach(self, spawn: str) -> Mapping[str, Value]:
        start, graph = [self._own[spawn]], self._graph
        return self._marked(
            (distances(graph.climbs, start), "climbers"), (distances(graph.walks, start), "anyone")
        )

    def modifier(self, a: str, b: str) -> int:
        return modifier_between(self._graph.board, self._own[a], self._own[b])

    def height(self, region: str) -> tuple[int | None, int]:
        """Its storey and its elevation."""
        return self._graph.board.storey(self.regions[region].panel), self.regions[region].elevation

    def _marked(self, *groups: tuple[Iterable[str], Value]) -> dict[str, Value]:
        return {self._new[id_]: mark for ids, mark in groups for id_ in ids if id_ in self._new}


def _between(kind: Kind, before: _Play, after: _Play, default: Value) -> Iterator[Change]:
    differing = {}
    for a in after.regions:
        was, now = before.facts(kind, a), after.facts(kind, a)
        for b in {b for b, _ in was.items() ^ now.items() if b in after.regions}:
            differing[a, b] = was.get(b, default), now.get(b, default)
    for (a, b), values in sorted(differing.items()):
        both_ways = differing.get((b, a)) == values
        if a < b or not both_ways:
            yield Change(kind, (a, b), *values, both_ways=both_ways)


def _reach(spawn: str, before: _Play, after: _Play, kept: list[str]) -> Iterator[Change]:
    """One change for all that a spawn gains or loses alike, with objectives and spawns first."""
    was, now, regions = before.reach(spawn), after.reach(spawn), after.regions
    alike: dict[tuple[Value, Value], list[str]] = {}
    for id_ in sorted(kept, key=lambda r: (OBJECTIVE not in regions[r].tags, not regions[r].spawn)):
        alike.setdefault((was.get(id_, "nobody"), now.get(id_, "nobody")), []).append(id_)
    return (Change(Kind.REACH, (spawn, *ids), *values) for values, ids in alike.items())


def _modifiers(before: _Play, after: _Play, kept: list[str]) -> Iterator[Change]:
    """The hit-check between regions that are in sight, given once for each pair."""
    lifted = {r for r in kept if before.height(r) != after.height(r)}
    for a in sorted(lifted):
        for b in sorted(after.facts(Kind.SIGHT, a).keys() & before.regions.keys()):
            if a < b or b not in lifted:
                yield Change(Kind.MODIFIER, (a, b), before.modifier(a, b), after.modifier(a, b))
