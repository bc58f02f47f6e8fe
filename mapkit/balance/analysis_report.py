"""The PDF report of an analysis: its tables, with plots and heat maps on the board."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from shapely import LineString

from mapkit.balance.analysis import Analysis
from mapkit.balance.analysis_tables import analysis_sections
from mapkit.balance.heat_maps import (
    HEAT,
    UNUSED,
    Band,
    board_view,
    place_flags,
    wash_region,
)
from mapkit.balance.real_play import match_bands
from mapkit.balance.sight_curve import SightCurve
from mapkit.balance.team_names import name_analysis_teams
from mapkit.errors import counted
from mapkit.geometry.shapes import roomiest
from mapkit.model import Map
from mapkit.render.overlays import Overlay, Trace, View
from mapkit.render.palette import PAPER, paler
from mapkit.render.panels.layout import side_by_side
from mapkit.render.report_parts import Curve, Report
from mapkit.render.team_colours import colours_by_title

_SIGHT = ("#f2f0e6", "#bfe0d2", "#6fbcc0", "#2f83ad", "#1d3f80")
_LINES_DRAWN = 5


def analysis_report(board: Map, found: Analysis) -> Report:
    given, board, found = board, side_by_side(board), name_analysis_teams(found)
    sections, curve = analysis_sections(found), found.sight_curve
    bands: list[Band] = [[[replace(sections["curve"], rows=())]]]
    if curve:
        bands[0] = [*bands[0], [_curve(board, curve, found)]]
    bands += [[[section]] for key, section in sections.items() if key.startswith("stage")]
    if found.sees_most:
        bands.append([[_sight_view(board, found)]])
    bands.append([[sections["sees"], sections["lines"]]])
    if len(found.distances) > 1:
        bands.append([[_race_view(board, found)]])
    bands += [[[sections["distances"]]], [[sections["chokepoints"], sections["reach"]]]]
    if found.chokepoints or found.narrowest_front or found.longest_sightlines:
        bands.append([[_routes_view(board, found)]])
    bands += match_bands(given, found.matches, sections) if found.matches else []
    basis = "and from real matches" if found.matches else "alone"
    subtitle = f"{counted(len(board.regions), 'region')}, judged from the layout {basis}."
    figures = list(_analysis_figures(found))
    return Report("Analysis", found.name, subtitle, figures, bands, print=board.print)


def _analysis_figures(found: Analysis) -> Iterator[tuple[str, str]]:
    curve = found.sight_curve
    if curve:
        yield "A bell" if curve.is_bell else "No bell", f"sight curve, fit {curve.fit_text}"
        yield counted(curve.steps, "step"), "from spawn to spawn"
    if found.objectives and found.distances:
        steps = (by.objective.walker for by in found.distances.values())
        yield (
            " : ".join("–" if n is None else str(n) for n in steps),
            "steps' walk to the objective",
        )
    points = [*found.chokepoints, *(c for stage in found.stages for c in stage.chokepoints)]
    count = len({point.region for point in points})
    yield str(count), "chokepoint" + ("s" if count != 1 else "")


def _curve(board: Map, curve: SightCurve, found: Analysis) -> Curve:
    colours, fine = colours_by_title(board), np.linspace(0, 1, 101)
    return Curve(
        [(point.position, point.sees) for point in curve.points],
        list(zip(fine.tolist(), curve.at(fine).tolist(), strict=True)),
        [(at, found.regions[id_].sees) for id_, at in curve.positions.items()],
        ("mean", "best bell", "a region"),
        [(team, colours[team]) for team in (curve.from_, curve.to)],
        "Regions seen",
    )


def _sight_view(board: Map, found: Analysis) -> View:
    seen = {id_: region.sees for id_, region in found.regions.items()}
    least = int(min(seen.values()))
    size = int(max(seen.values()) - least) // len(_SIGHT) + 1
    classes = {id_: int(count - least) // size for id_, count in seen.items()}
    key = [
        (colour, f"{low}" if size == 1 else f"{low}–{low + size - 1}")
        for index, colour in enumerate(_SIGHT[: max(classes.values()) + 1])
        for low in [least + index * size]
    ]
    washes: list[Overlay] = [
        wash_region(board, id_, _SIGHT[index]) for id_, index in classes.items()
    ]
    flags = place_flags(board, {id_: f"{count:g}" for id_, count in seen.items()})
    return board_view(board, "How many regions each one sees", washes + flags, key)


def _race_view(board: Map, found: Analysis) -> View:
    """Each region in the colour of the team that walks there sooner."""
    colours = colours_by_title(board)
    first, second = list(colours)[:2]
    key = [
        (paler(colours[first], 0.7), f"{first} by 3 or more"),
        (paler(colours[first], 0.35), "by 1 or 2"),
        ("#fbf6dc", "level"),
        (paler(colours[second], 0.35), "by 1 or 2"),
        (paler(colours[second], 0.7), f"{second} by 3 or more"),
        (UNUSED, "no way on foot"),
    ]
    washes: list[Overlay] = []
    texts = {}
    for id_, region in found.regions.items():
        steps = [region.steps[team].walker for team in (first, second)]
        index = len(key) - 1
        if steps != [None, None]:
            one, other = (np.inf if count is None else count for count in steps)
            index = int(np.searchsorted([-2.5, -0.5, 0.5, 2.5], one - other))
            texts[id_] = ":".join("–" if count is None else str(count) for count in steps)
        washes.append(wash_region(board, id_, key[index][0]))
    title = f"Who gets there first: a walker's steps, {first} : {second}"
    return board_view(board, title, washes + place_flags(board, texts), key)


def _routes_view(board: Map, found: Analysis) -> View:
    front, chokes = found.narrowest_front or [], [c.region for c in found.chokepoints]
    colours = dict.fromkeys(front, HEAT[1])
    colours |= {id_: HEAT[4] if id_ in front else HEAT[3] for id_ in chokes}
    overlays: list[Overlay] = [
        wash_region(board, id_, colours.get(id_, PAPER)) for id_ in board.regions
    ]
    for sightline in found.longest_sightlines[:_LINES_DRAWN]:
        ends = [roomiest(board.regions[end].shape)[0] for end in (sightline.from_, sightline.to)]
        overlays.append(Trace(LineString(ends), _SIGHT[3], 1.2))
    overlays += place_flags(board, {id_: board.regions[id_].title[:24] for id_ in colours})
    kinds = {3: "chokepoint", 1: "narrowest front", 4: "chokepoint on the narrowest front"}
    key = [(HEAT[n], text) for n, text in kinds.items() if HEAT[n] in colours.values()]
    if found.longest_sightlines:
        key.append((_SIGHT[3], "sightline"))
    return board_view(board, "Chokepoints and the longest sightlines", overlays, key)
