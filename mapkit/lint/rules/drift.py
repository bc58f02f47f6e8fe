"""Rules that hold a map to its evidence. The solvers are imported only where there is some."""

from collections.abc import Iterator
from functools import partial

from mapkit.edits.borders import set_crossings
from mapkit.edits.regions import set_elevations
from mapkit.errors import listed
from mapkit.game.graph import neighbourhood_of
from mapkit.hints import advise
from mapkit.lint.blame import MANY, group_by_region
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Crossing, pair
from mapkit.model.ground_kind import GroundKind

_MISPLACED = ("overlap", "outside-picture", "sliver")
_MISNUMBERED = ("spawn-sees-spawn", "broken-expectation")
_GROUND = {
    Crossing.OPEN: "anyone can walk from one into the other",
    Crossing.CLIMB: "a ledge parts them",
    Crossing.BLOCKED: "an endless wall parts them",
}


@rule("elevation-drift", Severity.WARNING, slow=True, follows=_MISPLACED)
def elevation_drift(seen: Context) -> Iterator[Finding]:
    """A region's elevation is not what the heightmap, the 3D level or the matches give.

    The heightmap or the outline has changed since it was derived, or it was set by hand. Run
    `mapkit derive`, or keep your own value with `locked = ["elevation"]`.

    **Fix** (unsafe): takes the heightmap's elevation.
    """
    if not seen.ground.gives_elevations:
        return
    from mapkit.derive.drift import drifted_elevations

    for id_, elevation in drifted_elevations(seen.evidence).items():
        yield Finding(
            f"{seen.named(id_)} has elevation {seen.board.regions[id_].elevation}, "
            f"but {seen.ground.source} gives {elevation}",
            advise("derive-or-lock-elevation"),
            ("regions", id_, "elevation"),
            (id_,),
            fix=Fix(f"set it to {elevation}", partial(set_elevations, elevations={id_: elevation})),
        )


@rule("mixed-elevation", Severity.WARNING, slow=True, hexes=False, follows=_MISPLACED)
def mixed_elevation(seen: Context) -> Iterator[Finding]:
    """A region holds two floors at different levels, and should be cut in two.

    Each is at least a quarter of it, with a ledge between, so one elevation is wrong for whoever
    stands on the other. A ramp is not reported. Cut it along the ledge in `mapkit edit`, or keep it
    whole with `locked = ["elevation"]`.
    """
    if not seen.ground.gives_elevations:
        return
    for id_, ((low, low_share), (high, high_share)) in seen.ground.mixed().items():
        if "elevation" not in seen.board.regions[id_].locked:
            yield Finding(
                f"{seen.named(id_)} is {low_share:.0%} at level {low} "
                f"and {high_share:.0%} at level {high}",
                "cut it in two along the ledge, or " + advise("lock-whole"),
                ("regions", id_, "shape"),
                (id_,),
            )


@rule("no-height", Severity.WARNING, slow=True, follows=_MISPLACED)
def no_height(seen: Context) -> Iterator[Finding]:
    """The heightmap or the 3D level has no height anywhere in a region.

    It lies off the heightmap or on no-data, or is smaller than one of its pixels, so nothing can
    be derived for it. Check the heightmap's `anchors` and `nodata`, or set the elevation yourself
    and add `locked = ["elevation"]`. A region that another is `over` is not reported.
    """
    if not seen.ground.gives_elevations:
        return
    regions = seen.board.regions
    ids = [id_ for id_ in seen.ground.heightless() if "elevation" not in regions[id_].locked]
    ids = [id_ for id_ in ids if not seen.excused("no-height", id_)]
    table = "level" if seen.board.ground is GroundKind.LEVEL else "heightmap"
    check = (
        "redraw or delete what has lost its floor"
        if table == "level"
        else advise("check-heightmap")
    )
    if len(ids) >= MANY and 2 * len(ids) > len(regions):
        share = f"{len(ids):,} of the {len(regions):,} regions"
        message = f"{seen.ground.source} has no height in {share}"
        yield Finding(message, check, (table,), tuple(ids))
        return
    for id_ in ids:
        yield Finding(
            f"{seen.ground.source} has no height in {seen.named(id_)}",
            check + ", or " + advise("set-and-lock-elevation"),
            ("regions", id_, "shape"),
            (id_,),
        )


@rule("border-drift", Severity.WARNING, slow=True, follows=(*_MISPLACED, "mixed-elevation"))
def border_drift(seen: Context) -> Iterator[Finding]:
    """A border's class is not what the heightmap and walls give.

    It is black where one can walk across by steps of at most `step`, blue at a ledge, and red
    where an endless wall runs its whole length. Run `mapkit derive`, or keep your own class with
    `locked = ["crossing"]` in its `[[borders]]` entry. With no heightmap, borders are checked
    only if the map has `ledges = true`: against its elevations and walls. A `guessed` door or ramp
    that a match makes needless is reported too.

    **Fix** (unsafe): takes the derived class.
    """
    if not seen.ground.gives_crossings:
        return
    from mapkit.derive.doors import find_needless_guesses
    from mapkit.derive.drift import drifted_crossings

    for two in find_needless_guesses(seen.board, seen.ground):
        yield Finding(
            f"no player took the guessed way between {seen.named(*two)}, and there is another",
            advise("derive-or-keep-guess"),
            seen.border_key(*two) or ("regions", two[0]),
            two,
            mark=neighbourhood_of(seen.board).lines.get(two),
        )
    doubts = seen.doubts("unknown-region", "duplicate-border", "stale-border")
    cut_off = seen.blamed("unreachable", "trap")
    current = {edge.between: edge.crossing for edge in seen.graph.edges if not edge.link}
    for (a, b), crossing in drifted_crossings(seen.evidence).items():
        way = seen.ground.trodden().get((a, b))
        if way and not way.is_mirrored and way.widen(current[a, b]) != current[a, b]:
            continue  # forbidden-way says who crossed.
        opens = crossing is Crossing.OPEN or current[a, b] is Crossing.BLOCKED
        yield Finding(
            f"the border between {seen.named(a, b)} is {current[a, b].colour}, "
            f"but {_GROUND[crossing]}",
            advise("derive-or-lock-crossing", colour=crossing.colour),
            seen.border_key(a, b) or ("regions", a),
            (a, b),
            mark=neighbourhood_of(seen.board).lines.get((a, b)),
            fix=Fix(
                f"make it {crossing.colour}", partial(set_crossings, crossings={(a, b): crossing})
            ),
            because=doubts.get((a, b)) or (cut_off.get(a) or cut_off.get(b) if opens else None),
        )


@rule("false-sight", Severity.WARNING, slow=True, hexes=False, follows=_MISPLACED + _MISNUMBERED)
def false_sight(seen: Context) -> Iterator[Finding]:
    """Two regions share a zone, but the level hides them from each other.

    Their exposure is at most `hidden` in `[sight]`. `mapkit query MAP A --to B -o why.png` draws
    the lines. Run `mapkit derive`, or say that it is meant with an `[[expect]]` entry.

    Sight is checked only with `from = "geometry"`, and not where an expectation or locked zones
    decide it. A budget is no excuse.
    """
    for id_, others, exposure in _sight_faults(seen, "false-sight", sees=True):
        regions = seen.board.regions
        shared = sorted({z for r in others for z in regions[r].zones} & set(regions[id_].zones))
        yield Finding(
            f"{seen.named(id_)} sees {seen.named(*others)} by zone{'s' if len(shared) > 1 else ''} "
            f"{listed(shared)}, but the level hides {'it' if len(others) == 1 else 'them'} "
            f"({exposure})",
            advise("derive-or-expect"),
            ("regions", id_, "zones"),
            (id_, *others),
        )


@rule("missed-sight", Severity.WARNING, slow=True, hexes=False, follows=_MISPLACED + _MISNUMBERED)
def missed_sight(seen: Context) -> Iterator[Finding]:
    """Two regions are in plain sight of each other, but share no zone.

    Their exposure is at least `sees` in `[sight]`. `mapkit query MAP A --to B -o why.png` draws
    the lines. Run `mapkit derive`, add the wall that the evidence lacks, or say that it is meant
    with an `[[expect]]` entry.

    Sight is checked only with `from = "geometry"`, and not where an expectation, locked zones or
    the map's budget decide it.
    """
    # A mistyped number loses the sight that the right one gave, and is reported as itself.
    mistyped = {f.regions[0]: f for n in ("lone-zone", "false-sight") for f in seen.reported(n)}
    for id_, others, exposure in _sight_faults(seen, "missed-sight", sees=False):
        yield Finding(
            f"{seen.named(id_)} is in plain sight of {seen.named(*others)} ({exposure}), "
            "but shares no zone with " + ("it" if len(others) == 1 else "them"),
            advise("derive-or-expect"),
            ("regions", id_, "zones"),
            (id_, *others),
            because=mistyped.get(id_) or (mistyped.get(others[0]) if len(others) == 1 else None),
        )


def _sight_faults(seen: Context, name: str, *, sees: bool) -> Iterator[tuple[str, list[str], str]]:
    """The region to blame, the others, and their exposure in words."""
    board = seen.board
    if board.sight_from != "geometry" or not board.zones:
        return
    from mapkit.derive.drift import drifted_sight

    drift, shots = drifted_sight(seen.evidence), seen.ground.shots()
    wrong = {
        two: exposure
        for two, exposure in drift.pairs.items()
        if (exposure < board.sight.sees - 1e-9) == sees and not seen.excused(name, *two)
        if two not in shots or shots[two].is_mirrored  # forbidden-shots says who shot.
    }
    order = {id_: at + len(seen.order) * (id_ in drift.suspects) for id_, at in seen.order.items()}
    for id_, others in group_by_region(wrong, order):
        exposures = sorted({f"{wrong[pair(id_, other)]:.2f}" for other in others})
        yield id_, others, "exposure " + " to ".join(dict.fromkeys([exposures[0], exposures[-1]]))
