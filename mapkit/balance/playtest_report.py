"""The PDF report of a playtest: its tables, with plots and heat maps on the board."""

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
from mapkit.balance.playtest_tables import playtest_sections, playtest_title
from mapkit.balance.results import CountKind, Playtest
from mapkit.balance.team_names import name_playtest_teams
from mapkit.model import Map
from mapkit.render.overlays import Overlay, View
from mapkit.render.palette import MUTED, PAPER, paler
from mapkit.render.panels.layout import side_by_side
from mapkit.render.report_parts import Histogram, Rate, Rates, Report, Section
from mapkit.render.team_colours import colours_by_title


def playtest_report(board: Map, found: Playtest) -> Report:
    board, found = side_by_side(board), name_playtest_teams(found)
    sections, turns = playtest_sections(found), found.turns
    lengths = Histogram(turns.games, "Turns", "Games")
    bands: list[Band] = [[[sections["wins"], sections["length"]], [_rates(board, found), lengths]]]
    bands += [[[sections[key]]] for key in ("stages", "against") if key in sections]
    for kind in get_args(CountKind):
        if sections[kind].rows:
            bands.append([[_heat_view(board, found, kind, sections[kind])]])
    bands += [[[sections["stood"], sections["unused"]]], [[sections["kills"], sections["falls"]]]]
    figures = [(f"{r.rate:.1%}", f"won by {team}") for team, r in found.win_rates.items()]
    figures += [
        (f"{turns.mean:.0f} turns", "in an average game"),
        (f"{len(found.unused)} of {len(board.regions):,}", "regions unused"),
    ]
    subtitle = f"{playtest_title(found)}. {found.caution}"
    footer = f"{found.name}, played by bots. Bots are not players."
    return Report("Playtest", found.name, subtitle, figures, bands, footer, board.print.paper)


def _rates(board: Map, found: Playtest) -> Rates:
    rates = []
    for team, colour in colours_by_title(board).items():
        now = found.win_rates[team]
        rates.append(Rate(team, colour, now.rate, *now.interval))
        if found.against:
            was = found.against.win_rates[team]
            rates.append(Rate(f"{team}, before", paler(colour, 0.45), was.rate, *was.interval))
    if starter := found.starter:
        rates.append(Rate("whoever starts", MUTED, starter.rate, *starter.interval))
    return Rates(rates)


def _heat_view(board: Map, found: Playtest, kind: CountKind, section: Section) -> View:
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
    return board_view(board, section.title, overlays, key)
