"""Rules about who can get where."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from mapkit.edits.borders import set_link
from mapkit.edits.regions import change_region
from mapkit.errors import counted, listed
from mapkit.game.graph import Steps, border_entries
from mapkit.game.paths import distances, reversed_steps
from mapkit.game.stages import spawn_teams
from mapkit.hints import advise
from mapkit.lint.barriers import by_suspicion, in_the_way, way_key, ways_named
from mapkit.lint.blame import group_by_region
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.reach import islands, main_body, starts_of, strong_components, with_ways
from mapkit.lint.registry import rule
from mapkit.model import Crossing, Map, Pair, pair

_BROKEN = ("unknown-region", "invalid-shape")
"""Errors that can take a way away."""


@rule("unreachable", Severity.ERROR)
def unreachable(seen: Context) -> Iterator[Finding]:
    """Nobody can get to a region, not even a climber.

    Moves are counted from the spawns, or from the main body of a board that has none. A region
    that only climbers reach is normal. Regions that are cut off together make one finding.
    The doors that stages open count as open, and their spawns as spawns.

    Make one of its borders blue or black, or add a link. Scenery that nobody should stand on is
    better as a wall or a pit. On a board with no spawn yet, it is only a warning where a reported
    `gap` is all that cuts a region off.
    """
    board, steps, gaps = seen.board, seen.ways.climbs, _doubts(seen, "gap")
    doubts = _doubts(seen, *_BROKEN)
    hoped = with_ways(steps, doubts)
    starts = starts_of(board, hoped)
    reached, once_mended = distances(steps, starts), distances(hoped, starts)
    once_closed = distances(with_ways(hoped, gaps), starts)
    around = _around(board, (edge.between for edge in seen.ways.edges))
    doubted, across = _around(board, doubts), _around(board, gaps)
    parted = seen.blamed("no-way-in", "unknown-panel")
    cut_off = (id_ for id_ in board.regions if id_ not in reached)
    for group in islands(with_ways(steps, gaps), cut_off):
        ways = [(id_, other) for id_ in group for other in around[id_] if other in reached]
        near = [other for id_ in group for other in across[id_] if other in reached]
        ids = sorted(
            (r for r in group if not seen.excused("unreachable", r)), key=seen.order.__getitem__
        )
        causes = [doubts[pair(a, b)] for a in group if a in once_mended for b in doubted[a]]
        causes += [parted[group[0]]] if group[0] in parted else []
        shut = by_suspicion(seen, ways)
        if ids:
            yield Finding(
                f"nobody can get to {seen.named(*ids)} from {_origin(board)}",
                f"close the gap to {seen.named(*dict.fromkeys(near))}"
                if near
                else _way_in(seen, shut, "it" if len(ids) == 1 else "them"),
                way_key(seen, shut[0]) if shut and not near else ("regions", ids[0]),
                tuple(ids),
                because=causes[0] if causes else None if group[1:] else _lost(seen, group[0]),
                is_mild=not board.spawns and all(id_ in once_closed for id_ in ids),
            )


def _way_in(seen: Context, ways: list[Pair], them: str) -> str:
    if not ways:
        return f"no border or link leads to {them}; draw one, or " + advise("add-link")
    if len(ways) == 1:
        return f"the only way in is red; make it blue or black: {ways_named(seen, ways)}"
    every = "both" if len(ways) == 2 else f"all {len(ways)}"
    return f"{every} ways in are red; make one blue or black: {ways_named(seen, ways)}"


@rule("trap", Severity.WARNING)
def trap(seen: Context) -> Iterator[Finding]:
    """A walker can drop into a region and never get back.

    Anyone can drop down a blue border, but only climbers go up one. A walker who drops in here
    cannot return to any spawn, or to the main body of a board that has none. Give it a black
    border or a link out, or make the drop red.
    """
    board, steps = seen.board, seen.ways.walks
    hoped = with_ways(steps, _doubts(seen, "gap", *_BROKEN))
    starts = starts_of(board, hoped)
    can_return = distances(reversed_steps(hoped), starts)
    stuck = [id_ for id_ in distances(steps, starts) if id_ not in can_return]
    before = reversed_steps(steps)
    apart = next(iter(seen.reported("spawns-apart")), None)
    field = set(main_body(board, steps) if apart else ())
    for group in islands(steps, stuck):
        ids = sorted(
            (id_ for id_ in group if not seen.excused("trap", id_)), key=seen.order.__getitem__
        )
        drops = [(r, id_) for id_ in group for r in before[id_] if r in can_return]
        above = dict.fromkeys(r for r, _ in drops)
        # Spawns that are left by a drop make a trap of the whole field, which is their fault.
        follows = not field.isdisjoint(group) and _would_join(seen, drops)
        if ids:
            yield Finding(
                f"a walker who drops into {seen.named(*ids)} cannot get back to {_origin(board)}",
                f"the drop is from {seen.named(*above)}; add a black border or a link out",
                ("regions", ids[0]),
                tuple(ids),
                because=apart if follows else None,
            )


def _would_join(seen: Context, drops: list[Pair]) -> bool:
    """Whether a walker who could go back up some drops would get to more spawns or objectives."""
    board, steps = seen.board, seen.ways.walks
    failing = {goal for _, goal in _failed_walks(board, steps)}
    return bool(failing - {goal for _, goal in _failed_walks(board, with_ways(steps, drops))})


@rule("needs-lift", Severity.WARNING, slow=True, hexes=False)
def needs_lift(seen: Context) -> Iterator[Finding]:
    """No walker gets to a part of a 3D level, so the game must have a lift or a jump pad there.

    A level's file does not say where lifts, ladders, jump pads and teleporters lead. The finding
    names the likeliest link: from a part that is named as one, or else by the shortest way.
    If the ground is meant for climbers alone, ignore this rule in that region.

    **Fix** (unsafe): adds that link. Over a red border, its top ignores `link-crosses-red`.
    """
    if not seen.ground.finds_lifts:
        return
    from mapkit.derive.lifts import suggest_lifts

    for foot, top, opens in suggest_lifts(seen.board, seen.ground):
        link = f"link {seen.named(foot)} to {seen.named(top)}"
        yield Finding(
            f"no walker gets to {seen.named(*opens)}",
            f"if a lift or a jump pad leads there, {link}",
            ("regions", top),
            tuple(opens),
            fix=Fix(link, partial(_add_lift, foot=foot, top=top)),
        )


def _add_lift(board: Map, foot: str, top: str) -> Map:
    border = border_entries(board).get(pair(foot, top))
    if border and border.crossing is Crossing.BLOCKED:
        ignored = dict.fromkeys((*board.regions[top].ignore, "link-crosses-red"))
        board = change_region(board, top, ignore=tuple(ignored))
    return set_link(board, foot, top, Crossing.OPEN)


@rule("spawns-apart", Severity.ERROR)
def spawns_apart(seen: Context) -> Iterator[Finding]:
    """A walker cannot get from a spawn to another team's spawn, or to an objective.

    The teams could never meet, or one could never contest the objective, without climbers. Both
    directions count, so a spawn that is left by a one-way drop is reported too: if that is meant,
    ignore this rule in that region. The finding names the borders that shut the way, and is on the
    line of the last of them in the file that is not an `opaque` wall.
    """
    board, steps, doubts = seen.board, seen.ways.walks, _doubts(seen, *_BROKEN)
    cut_off = seen.blamed("unreachable")
    failures = [
        two
        for two in _failed_walks(board, steps)
        if two[1] not in cut_off and not seen.excused("spawns-apart", *two)
    ]
    if not failures:
        return
    real = set(_failed_walks(board, with_ways(steps, doubts)))
    # Spawns that can walk to each other fail together, so the first of them speaks for the rest.
    first = _first_in_circuit(seen, {id_ for two in failures for id_ in two})
    walks = {(first[a], first[b]): (a, b) for a, b in reversed(failures)}
    sizes = {id_: len(group) for group in strong_components(steps) for id_ in group}
    shut_in_last = sorted(first, key=lambda id_: (-sizes[id_], seen.order[id_]))
    for id_, others in group_by_region(
        walks, {id_: place for place, id_ in enumerate(shut_in_last)}
    ):
        mine = [walks[two] for r in others for two in ((id_, r), (r, id_)) if two in walks]
        start, goal = mine[0]
        by_climbing = goal in distances(seen.ways.climbs, [start])
        shut = in_the_way(seen, start, goal, climbable=by_climbing)
        more = f" (and {counted(len(mine) - 1, 'other walk fails', 'other walks fail')})"
        own_key = "regions", id_, "spawn" if board.regions[id_].spawn else "tags"
        causes = _find_exits(doubts, distances(steps, [start])) if real.isdisjoint(mine) else []
        yield Finding(
            f"a walker cannot get from {_place(seen, start)} to {_place(seen, goal)}"
            + (more if set(mine) - {(start, goal), (goal, start)} else ""),
            _way_through(seen, shut, by_climbing),
            way_key(seen, shut[0]) if shut else own_key,
            (id_, *others),
            because=doubts[causes[0]] if causes else _lost(seen, id_),
        )


def _way_through(seen: Context, shut: list[Pair], by_climbing: bool) -> str:
    if not shut:
        return "no border or link leads there; draw one, or " + advise("add-link")
    who, colour = ("only climbers", "blue") if by_climbing else ("not even a climber", "red")
    mend = f"make {'one' if shut[1:] else 'it'} black, or add a link"
    return f"{who} can; the way is {colour} at {ways_named(seen, shut)}; {mend}"


def _failed_walks(board: Map, steps: Steps) -> Iterator[Pair]:
    """Each (spawn, goal) with no way between. Of a team's spawns in one circuit, only the first."""
    spawns = spawn_teams(board)
    if not spawns:
        return
    circuit = {
        id_: number for number, group in enumerate(strong_components(steps)) for id_ in group
    }
    starts = {(circuit[id_], spawns[id_]): id_ for id_ in reversed(spawns)}
    objectives = board.objectives
    for start in reversed(starts.values()):
        reached, team = distances(steps, [start]), spawns[start]
        goals = [id_ for id_ in spawns if spawns[id_] != team] + objectives
        yield from ((start, goal) for goal in goals if goal not in reached)


def _first_in_circuit(seen: Context, ids: set[str]) -> dict[str, str]:
    groups = (ids.intersection(group) for group in strong_components(seen.ways.walks))
    return {id_: min(group, key=seen.order.__getitem__) for group in groups for id_ in group}


def _place(seen: Context, id_: str) -> str:
    team = spawn_teams(seen.board).get(id_)
    return (
        f"the {seen.board.team_title(team) + ' spawn' if team else 'objective'} {seen.named(id_)}"
    )


def _origin(board: Map) -> str:
    teams = [board.team_title(team) for team in board.spawns]
    return f"the {listed(teams, joiner='or')} spawn" if teams else "the rest of the board"


def _doubts(seen: Context, *rules: str) -> dict[Pair, Finding]:
    """Pairs that may be meant to be joined, but for a fault that one of some rules reports."""
    shut = {pair(*b.between) for b in seen.board.borders if b.crossing is Crossing.BLOCKED}
    return {
        two: finding
        for two, finding in seen.doubts(*rules).items()
        if two not in seen.neighbours and two not in shut and finding.key[0] != "borders"
    }


def _lost(seen: Context, id_: str) -> Finding | None:
    """The finding, if any, that shows that a region with no border is not where it should be."""
    if seen.ways.shots[id_]:
        return None
    flawed = (f for f in seen.reported("invalid-shape") if id_ in f.regions)
    return next(flawed, None) or seen.strayed(id_)


def _find_exits(pairs: Collection[Pair], group: Collection[str]) -> list[Pair]:
    return [(a, b) for a, b in pairs if (a in group) != (b in group)]


def _around(board: Map, pairs: Iterable[Pair]) -> Steps:
    return with_ways({id_: [] for id_ in board.regions}, pairs)
