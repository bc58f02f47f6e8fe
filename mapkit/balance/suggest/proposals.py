"""The edits that look likely to help the team that is behind. Only games can say if they do.

Each kind gives its edits with a promise, which ranks them within that kind alone.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, zip_longest

from mapkit.balance.suggest import changes
from mapkit.balance.suggest.changes import Edit
from mapkit.balance.suggest.spawn_sites import count_steps_to, rank_spawn_sites
from mapkit.balance.suggest.survey import Survey, Walk
from mapkit.game.graph import Edge, border_entries, may_cross
from mapkit.game.hexes import grid_of
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.game.stages import doors_of
from mapkit.model import Crossing, Map, pair

_BUSIEST = 24
"""The regions whose elevation and sight are worth changing."""
_NEAR = 3
"""The longest sightline, in steps of range, that a designer is asked to open."""
_MOST_LINES = 12
"""The most sightlines that one edit changes: those of one region to a large open place."""
_LEADS = (0, 1, -1)
"""The head starts, in steps, that a spawn is tried with."""
_SITES = 3
"""How many places are tried for each."""
_BESIDE = 2
"""A spawn this many steps from the objective is one move from it."""
_CLOCK_STEPS = (4, 2, 8, 6, 12, 16, 1, 24)

_Promising = Iterator[tuple[float, Edit]]


def propose_edits(survey: Survey) -> Iterator[Edit]:
    """The most promising of each kind, then the next of each, and so on. None breaks a lock."""
    kinds = [
        _clocks,
        _elevations,
        _openings,
        _closings,
        _spawns,
        _objectives,
        _race_spawns,
        _race_points,
    ]
    sight = [_shut_lines, _new_lines, _left_zones, _joined_zones]
    kinds += sight if survey.board.kind.has_zones else [_spires]
    ranked = [sorted(kind(survey), key=lambda found: -found[0]) for kind in kinds]
    # Elevations have the most candidates that matter, so they take two places in each round.
    ranked[1:2] = ranked[1][::2], ranked[1][1::2]
    seen = set()
    for _, edit in filter(None, chain.from_iterable(zip_longest(*ranked))):
        key = edit.change.words if edit.change.kind != "sight" else frozenset(edit.change.regions)
        if key not in seen:
            seen.add(key)
            yield edit


def _clocks(survey: Survey) -> _Promising:
    if attacker := survey.board.attacker:
        for number, stage in enumerate(survey.board.stages):
            for place, step in enumerate(_CLOCK_STEPS):
                turns = stage.turns + survey.sign(attacker) * step
                if turns > 0 and step <= max(stage.turns, 4):
                    # Turns left over carry on, so an earlier clock counts in more stages.
                    yield -place - 2.5 * number, changes.change_clock(survey.board, number, turns)


def _elevations(survey: Survey) -> _Promising:
    for id_ in survey.busiest(_BUSIEST):
        region = survey.board.regions[id_]
        for elevation in range(3) if "elevation" not in region.locked else ():
            if rise := elevation - region.elevation:
                promise = (1 if rise > 0 else -1) * survey.lean(id_) + 0.1 * survey.use(id_)
                # High ground that is there is a likelier cause than high ground that is not.
                promise *= 2 if rise < 0 else 1 / rise
                if promise > 0:
                    yield promise, changes.change_elevation(survey.board, id_, elevation)


def _free_edges(survey: Survey) -> Iterator[Edge]:
    """Those that are not locked, a wall, a stage's door or a trick of perspective."""
    entries, doors = border_entries(survey.board), doors_of(survey.board)
    for edge in survey.arena.routes[0].graph.edges:
        entry = None if edge.link else entries.get(edge.between)
        is_wall = entry and entry.opaque and edge.crossing is Crossing.BLOCKED
        if not (edge.apart or edge.between in doors or is_wall or (entry and entry.locked)):
            yield edge


def _steps_changed(board: Map, edge: Edge, crossing: Crossing) -> Iterator[tuple[str, str]]:
    """The directions in which a walker gains or loses the way."""
    for a, b in (edge.between, edge.between[::-1]):
        was, now = (
            may_cross(c, 0, board.rise(a, b), climber=False) for c in (edge.crossing, crossing)
        )
        if was != now:
            yield a, b


def _openings(survey: Survey) -> _Promising:
    for edge in (edge for edge in _free_edges(survey) if edge.crossing is not Crossing.OPEN):
        promise = sum(map(survey.lean, edge.between))
        for a, b in _steps_changed(survey.board, edge, Crossing.OPEN):
            for walk in survey.walks:
                if (saved := walk.saved_by(a, b)) is not None and saved >= -2:
                    promise += walk.sign * (saved if saved > 0 else 0.4 + 0.15 * saved)
        if promise > 0:
            yield promise, changes.change_crossing(survey.board, edge, Crossing.OPEN)


def _closings(survey: Survey) -> _Promising:
    for edge in (edge for edge in _free_edges(survey) if edge.crossing is Crossing.OPEN):
        promise = -sum(map(survey.lean, edge.between))
        for a, b in _steps_changed(survey.board, edge, Crossing.CLIMB):
            promise -= sum(walk.sign * walk.share_through(a, b) for walk in survey.walks)
        if promise > 0.01:
            yield promise, changes.change_crossing(survey.board, edge, Crossing.CLIMB)
            yield promise / 3, changes.change_crossing(survey.board, edge, Crossing.BLOCKED)


def _free_lines(survey: Survey, id_: str, others: set[str]) -> list[str]:
    """Those of the `others` on whose sight of a region no expectation has a say."""
    board = survey.board
    said = {pair(e.from_, other) for e in board.expect for other in (*e.sees, *e.hidden)}
    return sorted(
        other
        for other in others
        if pair(id_, other) not in said
        and not (board.regions[other].vision_loss or board.regions[id_].vision_loss)
    )


def _shut_lines(survey: Survey) -> _Promising:
    for (a, b), lead in survey.shots.items():
        promise = lead + survey.shots.get((b, a), 0.0)
        if a != b and lead > 0 and promise > 0 and _free_lines(survey, a, {b}):
            yield promise, changes.change_sight(survey.board, a, [b], False)


def _new_lines(survey: Survey) -> _Promising:
    sight, shots = Sightlines(survey.board), survey.arena.routes[0].graph.shots
    for id_ in survey.busiest(_BUSIEST):
        near = distances(shots, [id_], _NEAR)
        for other in _free_lines(survey, id_, near.keys() - sight.sees(id_) - {id_}):
            if (promise := _promise_of_line(survey, id_, other)) > 0:
                yield promise / near[other], changes.change_sight(survey.board, id_, [other], True)


def _promise_of_line(survey: Survey, id_: str, other: str) -> float:
    """The losers gain most by a line from a place of their own to where the winners stand."""
    return max(0.0, survey.lean(id_) + 0.01) * survey.ahead.get(other, 0.0)


def _left_zones(survey: Survey) -> _Promising:
    """A region leaves one of its zones, as if it were walled off from that place."""
    board = survey.board
    for id_ in survey.busiest(_BUSIEST):
        for zone in board.regions[id_].zones:
            lines = _lines_by_zone(survey, id_, zone)
            promise = sum(survey.shots.get(two, 0.0) for o in lines for two in ((id_, o), (o, id_)))
            if promise > 0:
                yield promise, changes.change_sight(board, id_, lines, False, zone)


def _joined_zones(survey: Survey) -> _Promising:
    """A region joins a zone of a neighbour's."""
    board, shots = survey.board, survey.arena.routes[0].graph.shots
    sight = Sightlines(board)
    for id_ in survey.busiest(_BUSIEST):
        near = {zone for other in shots[id_] for zone in board.regions[other].zones}
        for zone in sorted(near - {*board.regions[id_].zones}):
            lines = [o for o in _lines_by_zone(survey, id_, zone) if o not in sight.sees(id_)]
            if (promise := sum(_promise_of_line(survey, id_, other) for other in lines)) > 0:
                yield promise, changes.change_sight(board, id_, lines, True, zone)


def _lines_by_zone(survey: Survey, id_: str, zone: int) -> list[str]:
    """Whom a region sees by this zone alone, or would. None if they are one, or too many."""
    members, own = survey.board.zones, survey.board.regions[id_].zones
    kept = {other for z in own if z != zone for other in members[z]} | {id_}
    lines = _free_lines(survey, id_, set(members[zone]) - kept)
    return lines if 1 < len(lines) <= _MOST_LINES else []


def _spires(survey: Survey) -> _Promising:
    board = survey.board
    around, taken = grid_of(board).around, _taken_regions(board)
    for name in board.kind.spires:
        if promise := sum(map(survey.use, around(name))):
            yield promise, changes.change_spire(name, False)
    named = {id_ for border in board.borders for id_ in border.between}
    named |= {id_ for link in board.links for id_ in link.between}
    for id_ in survey.busiest(_BUSIEST):
        if id_ not in taken | named and not board.regions[id_].locked:
            yield abs(survey.lean(id_)), changes.change_spire(id_, True)


def _taken_regions(board: Map) -> set[str]:
    """Every spawn and goal."""
    staged = (id_ for stage in board.stages for id_ in stage.regions)
    return {*staged, *board.objectives, *(r.id for r in board.regions.values() if r.spawn)}


def _spawns(survey: Survey) -> _Promising:
    board, taken = survey.board, _taken_regions(survey.board)
    stages = board.stages
    places: list[tuple[str, str, int | None]] = [
        (team, id_, number) for number, s in enumerate(stages) for team, id_ in s.spawns.items()
    ]
    places += [
        (team, id_, None)
        for team, ids in board.spawns.items()
        for id_ in ids
        if not (stages and team in stages[0].spawns)
    ]
    for team, old, stage in places:
        sign, steps = survey.sign(team), survey.arena.routes[stage or 0].graph.shots
        walks = [walk for walk in survey.walks if (walk.sign, walk.stage) == (sign, stage or 0)]
        for new in (id_ for id_ in steps[old] if id_ in board.regions and id_ not in taken):
            nearer = sum(_steps(walk.left, old) - _steps(walk.left, new) for walk in walks)
            if sign * nearer >= 0 and all(new in walk.left for walk in walks):
                promise = min(sign * nearer / len(walks), 1.5) + survey.use(new)
                yield promise, changes.move_spawn(board, team, old, new, stage)


def _race_spawns(survey: Survey) -> _Promising:
    """A spawn goes as far as it takes for both teams to reach the objective together."""
    board, routes, taken = survey.board, survey.arena.routes[0], _taken_regions(survey.board)
    left = count_steps_to(routes, board.objectives)
    for team, own in board.spawns.items() if board.objectives else ():
        enemy = [id_ for ids in board.spawns.values() if ids != own for id_ in ids]
        theirs, old = min(_steps(left, id_) for id_ in enemy), min(own, key=partial(_steps, left))
        for lead in _LEADS:
            sites = rank_spawn_sites(routes, board.objectives, theirs - lead, enemy, taken)
            for place, new in enumerate(sites[:_SITES]):
                # A spawn beside the objective evens the race, but leaves no room for a game.
                if survey.sign(team) * (_steps(left, old) - left[new]) > 1 and left[new] > _BESIDE:
                    yield -place - abs(lead), changes.move_spawn(board, team, old, new, None)


def _race_points(survey: Survey) -> _Promising:
    """An objective or a stage's point goes as far as it takes for both teams to come together."""
    board, taken = survey.board, _taken_regions(survey.board)
    for old, stage in _list_points(board):
        walks = [walk for walk in survey.walks if (walk.goal, walk.stage) == (old, stage or 0)]
        for new in (id_ for id_ in board.regions if id_ not in taken):
            if walks and all(walk.out.get(new, 0) > _BESIDE for walk in walks):
                late = sum(walk.sign * walk.out[new] for walk in walks)
                if abs(late) <= 1 and sum(_head_start(walk, old, new) for walk in walks) > 2:
                    promise = -abs(late) - sum(walk.out[new] for walk in walks) + survey.use(new)
                    yield promise, changes.move_objective(board, old, new, stage)


def _list_points(board: Map) -> list[tuple[str, int | None]]:
    """Each objective, and each stage's point with that stage's number from 0."""
    places: list[tuple[str, int | None]] = [(id_, None) for id_ in board.objectives]
    return places + [(s.route[0], number) for number, s in enumerate(board.stages) if s.is_point]


def _objectives(survey: Survey) -> _Promising:
    board, taken = survey.board, _taken_regions(survey.board)
    for old, stage in _list_points(board):
        steps = survey.arena.routes[stage or 0].graph.shots
        walks = [walk for walk in survey.walks if (walk.goal, walk.stage) == (old, stage or 0)]
        for new in (id_ for id_ in steps[old] if id_ in board.regions and id_ not in taken):
            promise = sum(_head_start(walk, old, new) for walk in walks)
            if promise >= 0 and all(new in walk.out for walk in walks):
                yield promise + survey.lean(new), changes.move_objective(board, old, new, stage)


def _head_start(walk: Walk, old: str, new: str) -> int:
    return walk.sign * (_steps(walk.out, old) - _steps(walk.out, new))


def _steps(steps: dict[str, int], id_: str) -> int:
    return steps.get(id_, len(steps))
