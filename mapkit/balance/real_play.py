"""A board beside what players really did on its level: the figures, in words and on the board."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from shapely import MultiLineString

from mapkit.balance.heat_maps import FEW_FLAGS, HEAT, Band, board_view, place_flags, wash_region
from mapkit.balance.sections import ROWS
from mapkit.balance.series import play_games
from mapkit.errors import counted
from mapkit.game.engine.arena import Arena
from mapkit.matches.agreement import Agreement
from mapkit.matches.placing import NOWHERE, place_matches
from mapkit.model import Map
from mapkit.render.overlays import Overlay, Trace, View
from mapkit.render.palette import PAPER
from mapkit.render.panels.layout import shift_of, side_by_side
from mapkit.render.report_parts import Section

_GAMES = 100
_EDGES = (0.01, 0.03, 0.06, 0.12)
_MOST_DRAWN = 400


def with_bots(found: Agreement, arena: Arena) -> Agreement:
    """Adds where bots fight, counting as for the players both the killer and the one who falls."""
    tally, fights = play_games(arena, 0, range(_GAMES)), Counter[str]()
    for (_, region), count in (*tally.kills.items(), *tally.falls.items()):
        fights[region] += count
    shares = {id_: round(count / fights.total(), 4) for id_, count in sorted(fights.items())}
    return replace(found, bot_fights=shares)


def match_sections(found: Agreement, names: Mapping[str, str]) -> dict[str, Section]:
    claims = (
        (
            found.shots_allowed,
            f"The board allows {{}} of {counted(found.shots, 'shot')} between regions.",
        ),
        (found.steps_allowed, "It allows {} of the steps between regions."),
        (
            found.high_ground_kept,
            "Of shots across 2.5 m of height, it has the right player higher in {}.",
        ),
        (found.level_ground_kept, "Of shots within 1 m of height, it gives no modifier in {}."),
        (found.off_board, "{} of the fighting lies off the board."),
    )
    notes = [text.format(f"{share:.0%}") for share, text in claims if share is not None]
    rows = [(names[f.from_], names[f.to], f.shots) for f in found.forbidden_shots[:ROWS]]
    bots = found.bot_fights
    both = Counter(found.fights) + Counter(bots or {})
    fights = [
        (names[id_], *(f"{by.get(id_, 0):.0%}" for by in (found.fights, bots) if by is not None))
        for id_, _ in both.most_common(ROWS)
    ]
    no_bots = ["Bots need two teams' spawns to play."] if bots is None else []
    head = ("Region", "Players", "Bots")[: 2 if bots is None else 3]
    return {
        "matches": Section("Real matches", notes, ("Shots from", "Hit, unseen", "Times"), rows, 2),
        "fights": Section("Where the fighting is", no_bots, head, fights),
    }


def match_bands(board: Map, found: Agreement, sections: Mapping[str, Section]) -> Iterator[Band]:
    laid_out = side_by_side(board)
    yield [[sections["matches"]]]
    if found.forbidden_shots:
        yield [[_forbidden_view(board, laid_out, found)]]
    fights = {"Where players fight": found.fights, "Where bots fight": found.bot_fights}
    if views := [[_fights_view(laid_out, title, by)] for title, by in fights.items() if by]:
        yield views
    yield [[sections["fights"]]]


def _fights_view(board: Map, title: str, shares: Mapping[str, float]) -> View:
    """Players and bots have the same classes, so that the two can be compared."""
    colours = {id_: HEAT[int(np.searchsorted(_EDGES, s, "right"))] for id_, s in shares.items()}
    overlays: list[Overlay] = [wash_region(board, r, colours.get(r, PAPER)) for r in board.regions]
    busiest = (r for r, share in Counter(shares).most_common(FEW_FLAGS) if share >= _EDGES[1])
    overlays += place_flags(board, {id_: f"{shares[id_]:.0%}" for id_ in busiest})
    key = [(HEAT[0], f"under {_EDGES[0]:.0%}")]
    key += [(colour, f"from {edge:.0%}") for colour, edge in zip(HEAT[1:], _EDGES, strict=True)]
    return board_view(board, title, overlays, key)


def _forbidden_view(board: Map, laid_out: Map, found: Agreement) -> View:
    hidden = {frozenset((shots.from_, shots.to)) for shots in found.forbidden_shots}
    overlays: list[Overlay] = [wash_region(laid_out, id_, PAPER) for id_ in board.regions]
    for placed in place_matches(board):
        regions = placed.hit_regions.tolist()
        rows = [
            row
            for row, two in enumerate(regions)
            if NOWHERE not in two and frozenset(placed.ids[r] for r in two) in hidden
        ]
        rows = rows[:: len(rows) // _MOST_DRAWN + 1]
        shifts = [
            [shift_of(laid_out, board.regions[placed.ids[r]].panel) for r in regions[row]]
            for row in rows
        ]
        lines = placed.fit.to_picture(placed.play.hits.ends[rows]) + np.reshape(shifts, (-1, 2, 2))
        overlays += [Trace(MultiLineString(lines.tolist()), HEAT[3], 0.6, 0.8)] if rows else []
    worst = {id_ for shots in found.forbidden_shots[:3] for id_ in (shots.from_, shots.to)}
    overlays += place_flags(laid_out, {id_: board.regions[id_].title[:24] for id_ in sorted(worst)})
    key = [(HEAT[3], "a real hit, between regions that do not see each other")]
    return board_view(laid_out, "Shots that the board forbids", overlays, key)
