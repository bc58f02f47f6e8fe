"""The PDF report of a playtest: its tables, with plots and heat maps on the board."""

from statistics import fmean
from typing import get_args

import numpy as np

from mapkit.balance.heat_maps import (
    FEW_FLAGS,
    HEAT,
    UNUSED,
    Band,
    board_view,
    place_flags,
    wash_region,
)
from mapkit.balance.playtest_tables import list_unused, playtest_sections, playtest_title
from mapkit.balance.results import CountKind, Playtest, StyleResult
from mapkit.balance.team_names import name_playtest_teams
from mapkit.model import Map
from mapkit.render.overlays import Overlay, View
from mapkit.render.palette import MUTED, PAPER, paler
from mapkit.render.panels.layout import side_by_side
from mapkit.render.report_parts import Histogram, Rate, Rates, Report
from mapkit.render.team_colours import colours_by_title


def playtest_report(board: Map, found: Playtest) -> Report:
    board, found = side_by_side(board), name_playtest_teams(found)
    sections, styles = playtest_sections(found), found.styles.items()
    lengths = [Histogram(g.turns.games, f"Turns, in {style} play", "Games") for style, g in styles]
    bands: list[Band] = [
        [[sections["wins"], _rates(board, found)]],
        [[sections["length"]], lengths],
    ]
    tables = ("stages", "against", "roster", "characters", "abilities", "unused")
    bands += [[[sections[key]]] for key in tables if key in sections]
    for kind in get_args(CountKind):
        views = [
            _heat_view(board, games, kind, f"{sections[kind].title}, in {style} play")
            for style, games in styles
            if any(any(region.of(kind).values()) for region in games.regions.values())
        ]
        if views:
            bands.append([[view] for view in views])
    bands += [[[sections[kind]]] for kind in get_args(CountKind)]
    team = next(iter(found.wins))
    figures = [(f"{g.win_rates[team].rate:.1%}", f"won by {team}, {style}") for style, g in styles]
    figures += [
        (f"{fmean(games.turns.mean for _, games in styles):.0f} turns", "in an average game"),
        (f"{len(list_unused(found))} of {len(board.regions):,}", "regions unused"),
    ]
    subtitle = f"{playtest_title(found)}. {found.caution}"
    footer = f"{found.name}, played by bots. Bots are not players."
    return Report("Playtest", found.name, subtitle, figures, bands, footer, board.print)


def _rates(board: Map, found: Playtest) -> Rates:
    rates = []
    for style, games in found.styles.items():
        for team, colour in colours_by_title(board).items():
            now = games.win_rates[team]
            rates.append(Rate(f"{team}, {style}", colour, now.rate, *now.interval))
            if games.against:
                was = games.against.win_rates[team]
                rates.append(Rate("before", paler(colour, 0.45), was.rate, *was.interval))
        if starter := games.starter:
            rates.append(Rate(f"starter, {style}", MUTED, starter.rate, *starter.interval))
    return Rates(rates)


def _heat_view(board: Map, found: StyleResult, kind: CountKind, title: str) -> View:
    """Classes are multiples of an even share, so one crowded region does not flatten the rest."""
    counts = {id_: sum(region.of(kind).values()) for id_, region in found.regions.items()}
    shares = {id_: count / sum(counts.values()) for id_, count in counts.items() if count}
    edges = [float(f"{times / len(shares):.1g}") for times in (0.2, 0.6, 1.5, 4)]
    overlays: list[Overlay] = [
        wash_region(board, id_, HEAT[int(np.searchsorted(edges, shares[id_], "right"))])
        if id_ in shares
        else wash_region(board, id_, UNUSED if kind == "stood" else PAPER)
        for id_ in counts
    ]
    busiest = sorted(shares, key=lambda id_: -shares[id_])[:FEW_FLAGS]
    overlays += place_flags(board, {r: f"{shares[r]:.0%}" for r in busiest if shares[r] >= 0.01})
    key = [(UNUSED, "unused") if kind == "stood" else (PAPER, "none")]
    key += [(HEAT[0], f"under {100 * edges[0]:g}%")]
    key += [(c, f"from {100 * e:g}%") for c, e in zip(HEAT[1:], edges, strict=True) if e <= 1]
    return board_view(board, title, overlays, key)
