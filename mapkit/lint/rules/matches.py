"""Rules that hold a board to what players really did. Matches are read only if it has some."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from shapely import MultiLineString

from mapkit.edits.borders import set_crossings
from mapkit.errors import counted
from mapkit.game.sight import expectations_of
from mapkit.hints import advise
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Map

_MOST_DRAWN = 40


def _has_matches(board: Map) -> bool:
    return bool(board.matches) or any(panel.matches for panel in board.panels.values())


@rule("misplaced-match", Severity.WARNING, slow=True)
def misplaced_match(seen: Context) -> Iterator[Finding]:
    """A match is not lined up with the picture, or is lined up badly.

    One anchor is far from where the others put it, or over a quarter of the hits lie off the board.
    A match counts once it has two anchors, and a poor fit puts its heights and doors in the wrong
    regions. Drag it into place with the Match tool of `mapkit edit`. If the board is only a part
    of the level, ignore this rule.
    """
    if not _has_matches(seen.board):
        return
    from mapkit.matches.placing import place_matches
    from mapkit.matches.remarks import find_misfits

    for panel, fault, hint in find_misfits(seen.board, place_matches(seen.board)):
        table = ("matches",) if panel is None else ("panels", panel, "matches")
        yield Finding(fault, hint, (*table, "anchors"))


@rule("forbidden-shots", Severity.WARNING, slow=True, hexes=False, follows=("overlap",))
def forbidden_shots(seen: Context) -> Iterator[Finding]:
    """Real players shoot between two regions that share no zone.

    Only shots by several players, or at several times, count: splash and strays do not.
    `--picture` draws them. Run `mapkit derive`, or say that the two are meant to be hidden with an
    `[[expect]]` entry. Locked zones, Vision Loss and a budget also outrank a match.
    """
    board = seen.board
    if not _has_matches(board) or not board.zones:
        return
    said = expectations_of(board)
    settled = {r.id for r in seen.regions if "zones" in r.locked or r.vision_loss or not r.zones}
    hidden = [
        (a, b)
        for (a, b), shots in seen.ground.shots().items()
        if not shots.is_mirrored
        and b not in seen.sight.sees(a)
        and (a, b) not in said
        and settled.isdisjoint((a, b))
    ]
    is_derived = board.sight_from == "geometry"
    if hidden and is_derived and (board.sight.max_zones or board.sight.max_per_region):
        from mapkit.derive.drift import drifted_sight

        hidden = sorted(drifted_sight(seen.evidence).pairs.keys() & hidden)
    for two in (two for two in hidden if not seen.excused("forbidden-shots", *two)):
        shots = seen.ground.shots()[two]
        shooter, target = sorted(two, key=lambda id_: id_ != shots.chief_shooter)
        back = f", and {shots.returned:,} came back" if shots.returned else ""
        yield Finding(
            f"{counted(len(shots.lines) - shots.returned, 'shot')} from {seen.named(shooter)} hit "
            f"{seen.named(target)}, which it cannot see{back}",
            advise("derive-or-expect") if is_derived else advise("share-a-zone"),
            ("regions", shooter, "zones"),
            (shooter, target),
            mark=MultiLineString(shots.lines[:_MOST_DRAWN].tolist()),
        )


@rule("forbidden-way", Severity.WARNING, slow=True, follows=("overlap",))
def forbidden_way(seen: Context) -> Iterator[Finding]:
    """Real players cross a border that the board shuts to them, or walk through a traced wall.

    It takes two players, so one teleport opens nothing. A border that they walk across, on the
    level or up a slope, is black. One that they only drop or climb over is at least blue. Run
    `mapkit derive`, or keep your own class with `locked = ["crossing"]`.

    **Fix** (unsafe): opens the border, or cuts the doors.
    """
    if not _has_matches(seen.board):
        return
    from mapkit.derive.drift import drifted_crossings

    ways = {two: way for two, way in seen.ground.trodden().items() if not way.is_mirrored}
    current = {edge.between: edge.crossing for edge in seen.graph.edges if not edge.link}
    for two, crossing in drifted_crossings(seen.evidence).items():
        if (way := ways.get(two)) and way.widen(current[two]) is not current[two]:
            yield Finding(
                f"players {'walked' if way.is_walked else 'dropped or climbed'} between "
                f"{seen.named(*two)} {len(way.lines):,} times, but the border is "
                + current[two].colour,
                advise("derive-or-lock-crossing", colour=crossing.colour),
                seen.border_key(*two) or ("regions", two[0]),
                two,
                mark=MultiLineString([line.tolist() for line in way.lines[:_MOST_DRAWN]]),
                fix=Fix(
                    f"make it {crossing.colour}", partial(set_crossings, crossings={two: crossing})
                ),
            )
    cut, twin = seen.ground.walls(), " (or its twin)" if seen.board.symmetry else ""
    for id_, wall in seen.board.walls.items():
        if cut.get(id_) != wall:
            door = wall.shape.difference(cut[id_].shape.buffer(0.1)) if id_ in cut else wall.shape
            yield Finding(
                f'players walk through the traced wall "{id_}"{twin}, which has no door there',
                advise("derive"),
                ("walls", id_),
                mark=door,
                fix=Fix("cut the doors", partial(replace, walls=cut)),
            )
