"""Rules about the printed board."""

import math
from collections.abc import Iterator
from dataclasses import replace

from mapkit.errors import counted
from mapkit.lint.blame import MANY
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import rule
from mapkit.render.scale import PIN_SLACK, pin_pixels, print_width, team_width
from mapkit.render.team_room import crowded_places

_FOUND = 0.998
"""A region's room is measured a little small."""


@rule("pin-does-not-fit", Severity.WARNING)
def pin_does_not_fit(seen: Context) -> Iterator[Finding]:
    """A player's pin does not fit inside a region, at the width that the board prints.

    Nobody can tell which region a pin is in if it covers a border. `pin` and `width` are in
    `[print]`. With no `width`, `mapkit render` chooses one that suits all but the regions far
    smaller than the rest, and those are reported. Widen the region, merge it into a neighbour, or
    print the board wider. If many are too small, there is one finding, which gives the width at
    which they all fit.
    """
    board = seen.board
    if seen.size is None:
        return
    sized = replace(board, size=seen.size)
    width = print_width(sized)
    pin = pin_pixels(replace(sized, print=replace(board.print, width=width)))
    flawed = seen.blamed("invalid-shape", "sliver").keys()
    rooms = {
        id_: max(room, 0.01) / pin * board.print.pin
        for id_, room in seen.narrow(pin * PIN_SLACK).items()
        if id_ not in flawed and not seen.excused("pin-does-not-fit", id_)
    }

    def needed(room: float) -> str:
        least = width * board.print.pin / room * _FOUND
        return f"print the board {math.ceil(least / 10) * 10} mm wide"

    fit = f"a {board.print.pin:g} mm pin does not fit in"
    if len(rooms) >= MANY or (rooms and not board.kind.has_own_shapes):
        tightest = sorted(rooms, key=rooms.__getitem__)
        yield Finding(
            f"{fit} {counted(len(rooms), 'region')} when the board is {width:g} mm wide: "
            + seen.named(*tightest),
            f"{needed(rooms[tightest[0]])}, use smaller pins, or merge the small regions",
            ("print", "width"),
            tuple(tightest),
        )
        return
    for id_, room in rooms.items():
        yield Finding(
            f"{fit} {seen.named(id_)}, which has room for {math.floor(room * 10) / 10:g} mm",
            f"widen it, merge it into a neighbour, or {needed(room)}",
            ("regions", id_, "shape"),
            (id_,),
        )


@rule("no-room-for-team", Severity.WARNING)
def no_room_for_team(seen: Context) -> Iterator[Finding]:
    """A spawn or an objective cannot hold a team's pins, at the width that the board prints.

    This is checked only if `[print]` has `pins_per_team`. A team's spawn regions count together,
    and each objective by itself, as does the end of each stage. With no `width`, `mapkit render`
    chooses one that has the room. Enlarge the region, print the board wider, or use smaller pins.
    """
    if seen.size is None or not seen.board.print.pins_per_team:
        return
    board = replace(seen.board, size=seen.size)
    width = print_width(board)
    flawed = seen.blamed("invalid-shape", "sliver").keys()
    places = crowded_places(board, board.print.pin * seen.size[0] / width, heed_ignores=False)
    wider = team_width(board, width) if places else width
    remain = crowded_places(board, board.print.pin * seen.size[0] / wider) if places else []
    for place in places:
        if flawed.isdisjoint(place.regions):
            helps = wider > width and all(other.regions != place.regions for other in remain)
            yield Finding(
                f"{place.describe(board)} when the board is {width:g} mm wide",
                "enlarge it, or use smaller pins"
                + (f", or print the board {wider:g} mm wide" if helps else ""),
                ("regions", place.regions[0]),
                place.regions,
            )
