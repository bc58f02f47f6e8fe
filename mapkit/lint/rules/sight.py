"""Rules about who sees whom, whether by zones or past Spires."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from mapkit.errors import counted, listed
from mapkit.game.hexes import grid_of, hex_of
from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome
from mapkit.game.stages import spawn_teams
from mapkit.hints import advise
from mapkit.lint.blame import group_by_region
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.lint.spire_advice import advise_on_spires
from mapkit.model import Map, pair


@rule("broken-expectation", Severity.ERROR)
def broken_expectation(seen: Context) -> Iterator[Finding]:
    """The board does not do what an `[[expect]]` entry says.

    Expectations are the designer's own tests of sight. `mapkit derive` renumbers the zones to meet
    them. On a hex board, a hex that needs a roll is neither seen nor hidden.
    """
    regions = seen.board.regions
    bare = seen.blamed("no-zone")
    spawns = {
        pair(finding.regions[0], other): finding
        for finding in seen.reported("spawn-sees-spawn")
        for other in finding.regions[1:]
    }
    for index, expected in enumerate(seen.written.expect):
        id_ = expected.from_
        if id_ not in regions:
            continue
        sees = seen.sight.sees(id_) | {id_}
        may_see = sees | seen.sight.rolls(id_)
        unseen = [other for other in expected.sees if other in regions and other not in sees]
        exposed = [other for other in expected.hidden if other in may_see]
        for key, ids, wrong in (
            ("sees", expected.sees, unseen),
            ("hidden", expected.hidden, exposed),
        ):
            wrong = [other for other in wrong if not seen.excused("broken-expectation", other)]
            if not wrong:
                continue
            causes = {r: bare.get(id_) or bare.get(r) or spawns.get(pair(id_, r)) for r in wrong}
            others = [other for other, cause in causes.items() if not cause] or list(causes)
            should, does = ("should", "does not") if key == "sees" else ("should not", "does")
            yield Finding(
                f"{seen.named(id_)} {should} see {seen.named(*others)}, but {does}",
                _why(seen, id_, others[0]),
                ("expect", index, key, ids.index(others[0])),
                (id_, *others),
                because=causes[others[0]],
            )


def _why(seen: Context, a: str, b: str) -> str:
    board = seen.board
    if a == b:
        return "every region sees itself; take it off the list"
    if lost := [id_ for id_ in (a, b) if board.regions[id_].vision_loss]:
        return f"{seen.named(lost[0])} is Vision Loss; change that, or the expectation"
    if not board.kind.has_zones:
        outcome, spires = spire_sight(board).verdict(a, b)
        if outcome is Outcome.CLEAR:
            return f"no Spire stops the line from {a} to {b}"
        effect = "calls for a roll" if outcome is Outcome.ROLL else "is blocked"
        return f"the line from {a} to {b} {effect} at {listed(spires)}"
    shared = sorted(set(board.regions[a].zones) & set(board.regions[b].zones))
    state = f"zone {listed(shared)}" if shared else "no zone"
    return f"{seen.named(a, b)} share {state}; " + advise("derive-renumbers")


@rule("spawn-sees-spawn", Severity.ERROR)
def spawn_sees_spawn(seen: Context) -> Iterator[Finding]:
    """The spawns of two teams see each other.

    Characters could be shot before they have moved. Move a spawn, put something in the way, or
    write an `[[expect]]` entry that hides one from the other and run `mapkit derive`.
    """
    board = seen.board
    teams = {id_: board.team_title(team) for id_, team in spawn_teams(board).items()}
    pairs = {
        pair(a, b)
        for a in teams
        for b in seen.sight.sees(a) | seen.sight.rolls(a)
        if teams.get(b, teams[a]) != teams[a] and not seen.excused("spawn-sees-spawn", a, b)
    }
    for id_, others in group_by_region(pairs, seen.order):
        shared = board.kind.shared_zones(board.regions[id_], board.regions[others[0]])
        # Zones that were derived are true, and would only come back.
        is_derived = board.sight_from == "geometry"
        cure = "put cover between them" if is_derived else f"take zone {listed(shared)} from one"
        yield Finding(
            f"the {teams[id_]} spawn {seen.named(id_)} is in sight of "
            f"the {listed(dict.fromkeys(teams[r] for r in others))} spawn {seen.named(*others)}",
            f"move a spawn, or {cure}"
            if board.kind.has_zones
            else advise_on_spires(board, id_, others),
            ("regions", id_, "zones" if board.kind.has_zones else "spawn"),
            (id_, *others),
        )


@rule("little-evidence", Severity.WARNING, hexes=False)
def little_evidence(seen: Context) -> Iterator[Finding]:
    """Most regions see each other, and the map has next to nothing that could stop sight.

    Sight was derived from geometry, on a board of eight regions or more with no heightmap, hardly
    any walls and hardly any raised ground. So the zones say little of the real level. Read the
    picture's walls with `mapkit trace MAP --walls`, or draw cover and paint elevations in
    `mapkit edit`, and derive again. If the level really is that open, ignore this rule.
    """
    board = seen.board
    if board.ground.has_heights or board.sight.from_ != "geometry" or not board.zones:
        return
    from mapkit.derive.little_evidence import describe_scarcity, unfounded_sight

    if share := unfounded_sight(board):
        yield Finding(*describe_scarcity(board, share), ("sight", "from"))


@rule("one-way-sight", Severity.WARNING)
def one_way_sight(seen: Context) -> Iterator[Finding]:
    """On a hex board, one hex can shoot at another that cannot shoot back as surely.

    The `edge` rule looks only at the Spires next to the defender, so a character who stands behind
    a Spire sees out past it and is not seen. There is one finding for the whole board, and
    `mapkit hex compare` shows the pairs. To play the rule as published, ignore this one.

    **Fix** (unsafe): sets `sight = "line"`, under which sight is always the same both ways.
    """
    board = seen.board
    if board.kind.is_sight_mutual or not (board.kind.spires and board.regions):
        return
    count, example = _one_way_pairs(board)
    if example:
        yield Finding(
            f"sight is one-way between {counted(count, 'pair')} of hexes: {example[0]} has a "
            f"better line to {example[1]} than {example[1]} has back",
            advise("compare-hex-rules"),
            ("hex", "sight"),
            mark=shapely.LineString([board.regions[id_].shape.centroid for id_ in example]),
            fix=Fix(advise("use-line-rule"), _by_line),
        )


def _one_way_pairs(board: Map) -> tuple[int, tuple[str, str] | None]:
    sight = spire_sight(board)
    grid = grid_of(board)
    sighted = np.array([not region.vision_loss for region in board.regions.values()])
    # Under `edge` a line is clear unless it ends beside a Spire, so only those columns are kept.
    beside = {name for spire in hex_of(board).spires for name in grid.around(spire)}
    is_beside = np.array([name in beside for name in sight.names]) & sighted
    columns = np.flatnonzero(is_beside)
    inward = np.array([sight.outcomes(name)[columns] for name in sight.names], np.int8)
    back = np.zeros_like(inward)
    back[columns] = inward[columns].T
    worse = (inward > back) & sighted[:, None]
    if not worse.any():
        return 0, None
    row, column = np.unravel_index(np.argmax(worse * (inward - back)), worse.shape)
    return int(worse.sum()), (sight.names[columns[column]], sight.names[row])


def _by_line(board: Map) -> Map:
    return replace(board, hex=replace(hex_of(board), sight="line"))
