"""Rules about underpasses, and about the clues that tracing obeys."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely

from mapkit.edits.borders import set_link
from mapkit.game.underpasses import find_underpass
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Clue, Map, pair


@rule("stray-underpass", Severity.WARNING)
def stray_underpass(seen: Context) -> Iterator[Finding]:
    """An underpass no longer runs from one of its regions to the other beneath higher ground.

    This follows when regions are reshaped or lowered. If its line misses one of its regions, it is
    an ordinary link, and no sight passes along it. Draw it again, or raise the walkway.

    **Fix:** removes a link whose line misses. It is unsafe, since walkers then lose the way.
    """
    board = seen.board
    for index, link in enumerate(seen.written.links):
        if link.under is None or link not in board.links:
            continue
        a, b = two = pair(*link.between)
        where, found = ("links", index, "under"), find_underpass(board, link)
        floor = max(board.regions[id_].elevation for id_ in two)
        if found is None:
            fix = Fix("remove the link", partial(set_link, a=a, b=b, crossing=None))
            cause = f"the line of the underpass between {seen.named(a, b)} misses one of them"
            yield Finding(cause, "draw it again, from one to the other", where, two, fix=fix)
        elif low := [id_ for id_ in found.decks if board.regions[id_].elevation <= floor]:
            cause = f"the underpass between {seen.named(a, b)} is not below {seen.named(*low)}"
            yield Finding(cause, "raise the walkway, or delete the link", where, (*two, *low))


@rule("stray-clue", Severity.WARNING, each_panel=True)
def stray_clue(seen: Context) -> Iterator[Finding]:
    """A clue lies off the picture, as it may after a crop, so tracing no longer obeys it.

    Point at the same thing again, within the picture.

    **Fix:** removes the clue.
    """
    for index, clue in enumerate(seen.written.clues):
        if seen.size and not shapely.box(0, 0, *seen.size).intersects(clue.spot):
            yield Finding(
                f"the {clue.shows} clue at ({clue.spot.x:g}, {clue.spot.y:g}) is off the picture",
                "point at the same thing again, or delete the clue",
                ("clues", index, "at"),
                fix=Fix("remove the clue", partial(_without_clue, gone=clue), safe=True),
            )


def _without_clue(board: Map, gone: Clue) -> Map:
    return replace(board, clues=tuple(clue for clue in board.clues if clue != gone))
