"""Rules about `[[borders]]` and `[[links]]`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mapkit.edits.borders import set_crossings, set_link
from mapkit.game.graph import border_entries, may_cross
from mapkit.hints import advise
from mapkit.lint.blame import group_by_region
from mapkit.lint.context import Context, pair_tables
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Border, Crossing, Link, Map, Pair, pair


@rule("duplicate-border", Severity.ERROR)
def duplicate_border(seen: Context) -> Iterator[Finding]:
    """One pair of regions has two `[[borders]]` entries, or two `[[links]]` entries.

    Only the first counts, so a change to the second does nothing. Merging two branches often
    leaves one.

    **Fix:** removes the later entry. It is unsafe if the two disagree.
    """
    board = seen.written
    for table, entries in pair_tables(board).items():
        first: dict[Pair, Border | Link] = {}
        for index, entry in enumerate(entries):
            two = pair(*entry.between)
            if two not in first or not all(id_ in board.regions for id_ in two):
                first[two] = entry
                continue
            same, kind = entry == first[two], table[:-1]
            yield Finding(
                f"the {kind} between {seen.named(*two)} is here a second time",
                "delete this entry"
                if same
                else f"they differ, and the first ({first[two].crossing.colour}) counts; keep one",
                (table, index, "between"),
                two,
                fix=Fix("remove this entry", partial(_only_first, table=table, two=two), safe=same),
            )


def _only_first(board: Map, table: str, two: Pair) -> Map:
    entries = getattr(board, table)
    later = [index for index, entry in enumerate(entries) if pair(*entry.between) == two][1:]
    kept = tuple(entry for index, entry in enumerate(entries) if index not in later)
    return replace(board, borders=kept) if table == "borders" else replace(board, links=kept)


@rule("stale-border", Severity.ERROR)
def stale_border(seen: Context) -> Iterator[Finding]:
    """A `[[borders]]` entry is for two regions that are not neighbours.

    It has no effect. An outline has moved since it was written, or it names the wrong region. To
    join two regions that don't touch, write a `[[links]]` entry instead.

    **Fix:** removes the entry, unless there is only a `gap` between the two.
    """
    board, doubts, gaps = seen.board, seen.doubts("invalid-shape"), seen.doubts("gap")
    cut_off = seen.blamed("unreachable")
    first: dict[tuple[str, ...], Finding] = {}
    for entry in board.borders:
        a, b = two = pair(*entry.between)
        if two in seen.neighbours:
            continue
        distance = board.regions[a].shape.distance(board.regions[b].shape)
        state = f"are {distance:,.0f} px apart" if distance >= 1 else "meet only at a corner"
        if board.regions[a].panel != board.regions[b].panel:
            state = "are on different panels"
        finding = Finding(
            f"{seen.named(a, b)} have a border entry, but "
            + ("one is over the other" if board.stacked(a, b) else f"they {state}"),
            "delete the entry, or " + advise("make-link") + " if there is a way between them",
            (*(seen.border_key(a, b) or ())[:2], "between"),
            two,
            fix=Fix("remove the entry", partial(_without_border, two=two), safe=True),
            because=doubts.get(two) or seen.strayed(a, distance) or seen.strayed(b, distance),
        )
        if gap := gaps.get(two):
            cause = finding.because or first.get(gap.regions) or cut_off.get(a) or cut_off.get(b)
            finding = replace(finding, hint="close the gap between them", fix=None, because=cause)
            first.setdefault(gap.regions, replace(finding, severity=Severity.ERROR))
        yield finding


def _without_border(board: Map, two: Pair) -> Map:
    return replace(board, borders=tuple(b for b in board.borders if pair(*b.between) != two))


@rule("needless-link", Severity.WARNING)
def needless_link(seen: Context) -> Iterator[Finding]:
    """A link joins two neighbours, and lets nobody across whom their border would stop.

    It only clutters the board. A link that adds a way, such as stairs beside a blue ledge, is not
    reported. A link never takes a way away: to close a border, class the border.

    **Fix:** removes the link.
    """
    entries = border_entries(seen.board)
    doubts = seen.doubts("unknown-region", "invalid-shape", "overlap")
    done: set[Pair] = set()
    for index, link in enumerate(seen.written.links):
        a, b = two = pair(*link.between)
        border = entries.get(two) or Border(two)
        is_spare = two in seen.neighbours and link.under is None and two not in done
        if is_spare and not _adds(seen.board, link, border):
            yield Finding(
                f"the link between {seen.named(a, b)} adds nothing to their "
                f"{border.crossing.colour} border",
                "delete the link"
                if link.crossing is border.crossing
                else "delete the link; to stop anyone crossing, " + advise("block-border"),
                ("links", index, "between"),
                two,
                fix=Fix(
                    "remove the link",
                    partial(set_link, a=a, b=b, crossing=None),
                    safe=link.crossing is border.crossing,
                ),
                because=doubts.get(two),
            )
        done.add(two)


def _adds(board: Map, link: Link, border: Border) -> bool:
    heights = [board.regions[id_].elevation for id_ in link.between]
    return border.apart or any(
        may_cross(link.crossing, *way, climber=climber)
        and not may_cross(border.crossing, *way, climber=climber)
        for way in (heights, heights[::-1])
        for climber in (False, True)
    )


@rule("open-cliff", Severity.WARNING)
def open_cliff(seen: Context) -> Iterator[Finding]:
    """A black border runs between elevations 0 and 2, with no heightmap to show a ramp.

    Anyone can walk from the ground straight onto the roof. Make the border blue. If there really
    is a ramp, say so with `locked = ["crossing"]` in the border's entry.

    **Fix** (unsafe): makes the border blue.
    """
    board = seen.board
    if seen.ground.gives_crossings:
        return
    entries = border_entries(board)
    doubts = seen.doubts("invalid-shape", "unknown-region", "overlap")
    cliffs = [
        two
        for two in (
            e.between for e in seen.graph.edges if e.crossing is Crossing.OPEN and not e.link
        )
        if abs(board.regions[two[0]].elevation - board.regions[two[1]].elevation) == 2
        if not (two in entries and entries[two].locked) and two not in doubts
        if not seen.excused("open-cliff", *two)
    ]
    height = {id_: board.regions[id_].elevation for two in cliffs for id_ in two}
    higher_last = {id_: height[id_] * len(seen.order) + seen.order[id_] for id_ in height}
    for id_, others in group_by_region(cliffs, higher_last):
        entry = seen.border_key(id_, others[0]) if len(others) == 1 else None
        blue = {pair(id_, other): Crossing.CLIMB for other in others}
        yield Finding(
            f"{seen.named(id_)} is two levels {'above' if height[id_] else 'below'} "
            f"{seen.named(*others)}, across a black border",
            "make it blue; if it is a ramp, " + advise("lock-border"),
            entry or ("regions", id_, "elevation"),
            (id_, *others),
            fix=Fix("make it blue", partial(set_crossings, crossings=blue)),
        )
