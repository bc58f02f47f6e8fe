"""What the PDF reports show: the tables, with plots and heat maps on the board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from shapely import LineString, Polygon, box, total_bounds

from mapkit.balance.curve import bell_at
from mapkit.balance.tables import Data, analysis_sections, playtest_sections, playtest_title
from mapkit.errors import counted
from mapkit.geometry.shapes import polygons, repair_shape, roomiest
from mapkit.model import Map
from mapkit.render.overlays import Flag, Overlay, Trace, View, Wash
from mapkit.render.palette import MUTED, PAPER, paler
from mapkit.render.report_parts import Curve, Histogram, Part, Rate, Rates, Report, Section
from mapkit.render.team_colours import team_colours

# Light to dark, so that they read in grey too.
_HEAT = ("#fff3c4", "#fdcf6e", "#f7943e", "#dd4f2a", "#96162b")
_SIGHT = ("#f2f0e6", "#bfe0d2", "#6fbcc0", "#2f83ad", "#1d3f80")
_OBJECTIVE = "#8a2be2"
_UNUSED = "#8d8a85"
_OPACITY = 0.8
_CROWDED, _FEW_FLAGS = 70, 16
_FLAG_HEIGHT = 0.024  # Of a view's width, which is 1.7 times its greatest height.
_LINES_DRAWN = 5

_Band = Sequence[Sequence[Part]]


def analysis_report(board: Map, found: Data) -> Report:
    sections, curve = analysis_sections(found), found["sight_curve"]
    bands: list[_Band] = [[[replace(sections["curve"], rows=())]]]
    if curve:
        bands[0] = [*bands[0], [_curve(curve, found)]]
    if found["sees_most"]:
        bands.append([[_sight_view(board, found)]])
    bands.append([[sections["sees"], sections["lines"]]])
    if len(found["distances"]) > 1:
        bands.append([[_race_view(board, found)]])
    bands += [[[sections["distances"]]], [[sections["chokepoints"], sections["reach"]]]]
    if found["chokepoints"] or found["narrowest_front"] or found["longest_sightlines"]:
        bands.append([[_routes_view(board, found)]])
    subtitle = f"{counted(len(board.regions), 'region')}, judged from the layout alone."
    figures = list(_analysis_figures(found))
    return Report("Analysis", found["name"], subtitle, figures, bands, paper=board.print.paper)


def playtest_report(board: Map, found: Data) -> Report:
    sections, turns = playtest_sections(found), found["turns"]
    lengths = Histogram({int(n): games for n, games in turns["games"].items()}, "Turns", "Games")
    bands: list[_Band] = [[[sections["wins"], sections["length"]], [_rates(found), lengths]]]
    if "against" in sections:
        bands.append([[sections["against"]]])
    for kind in ("stood", "kills", "falls"):
        if sections[kind].rows:
            bands.append([[_heat_view(board, found, kind, sections[kind])]])
    bands += [[[sections["stood"], sections["unused"]]], [[sections["kills"], sections["falls"]]]]
    figures = [(f"{r['rate']:.1%}", f"won by {team}") for team, r in found["win_rates"].items()]
    figures += [
        (f"{turns['mean']:.0f} turns", "in an average game"),
        (f"{len(found['unused'])} of {len(board.regions):,}", "regions unused"),
    ]
    subtitle = f"{playtest_title(found)}. {found['caution']}"
    footer = f"{found['name']}, played by bots. Bots are not players."
    return Report("Playtest", found["name"], subtitle, figures, bands, footer, board.print.paper)


def _analysis_figures(found: Data) -> Iterator[tuple[str, str]]:
    curve = found["sight_curve"]
    if curve:
        yield "A bell" if curve["is_bell"] else "No bell", f"sight curve, fit {curve['fit']:.0%}"
        yield counted(curve["steps"], "step"), "from spawn to spawn"
    if found["objectives"] and found["distances"]:
        steps = (by["objective"]["walker"] for by in found["distances"].values())
        yield (
            " : ".join("–" if n is None else str(n) for n in steps),
            "steps' walk to the objective",
        )
    yield str(len(found["chokepoints"])), "chokepoint" + "s" * (len(found["chokepoints"]) != 1)


def _curve(curve: Data, found: Data) -> Curve:
    colours, fine = team_colours(found["distances"]), np.linspace(0, 1, 101)
    return Curve(
        [(point["position"], point["sees"]) for point in curve["points"]],
        list(zip(fine.tolist(), bell_at(curve, fine).tolist(), strict=True)),
        [(at, found["regions"][id_]["sees"]) for id_, at in curve["positions"].items()],
        ("mean", "best bell", "a region"),
        [(team, colours[team]) for team in (curve["from"], curve["to"])],
        "Regions seen",
    )


def _rates(found: Data) -> Rates:
    rates = []
    for team, colour in team_colours(found["wins"]).items():
        now = found["win_rates"][team]
        rates.append(Rate(team, colour, now["rate"], *now["interval"]))
        if "against" in found:
            was = found["against"]["win_rates"][team]
            rates.append(
                Rate(f"{team}, before", paler(colour, 0.45), was["rate"], *was["interval"])
            )
    if starter := found["starter"]:
        rates.append(Rate("whoever starts", MUTED, starter["rate"], *starter["interval"]))
    return Rates(rates)


def _wash(board: Map, region: str, colour: str) -> Wash:
    return Wash(repair_shape(board.regions[region].shape), colour, _OPACITY)


def _flags(board: Map, texts: Mapping[str, str]) -> list[Overlay]:
    """A flag that would cover an earlier one moves up or down a line, or else is left out."""
    if len(board.regions) > _CROWDED and len(texts) > _FEW_FLAGS:
        return []
    left, top, right, bottom = total_bounds([region.shape for region in board.regions.values()])
    line = max(right - left, 1.7 * (bottom - top)) * _FLAG_HEIGHT
    flags: list[Overlay] = []
    taken: list[Polygon] = []
    for id_, text in texts.items():
        (x, middle), _ = roomiest(board.regions[id_].shape)
        half = line * (0.3 + 0.16 * len(text))
        for y in middle + line * np.array([0, 0.5, -0.5, 1.05, -1.05]):
            room = box(x - half, y - line / 2, x + half, y + line / 2)
            if not any(room.intersects(other) for other in taken):
                taken.append(room)
                flags.append(Flag((x, float(y)), text, PAPER))
                break
    return flags


def _landmarks(board: Map) -> tuple[list[Overlay], list[tuple[str, str]]]:
    """Outlines round the spawns and the objective, since a heat map has no labels; and a key."""
    places = [
        (colour, f"{team} spawn", board.spawns[team])
        for team, colour in team_colours(board.spawns).items()
    ]
    places += [(_OBJECTIVE, "objective", board.objectives)] if board.objectives else []
    outlines: list[Overlay] = [
        Trace(part.exterior, colour, 2.0)
        for colour, _, ids in places
        for id_ in ids
        for part in polygons(repair_shape(board.regions[id_].shape))
    ]
    return outlines, [(colour, text) for colour, text, _ in places]


def _view(board: Map, title: str, overlays: list[Overlay], key: list[tuple[str, str]]) -> View:
    outlines, more = _landmarks(board)
    return View(board, title, overlays + outlines, key + more, labels=False)


def _sight_view(board: Map, found: Data) -> View:
    seen = {id_: region["sees"] for id_, region in found["regions"].items()}
    least = int(min(seen.values()))
    size = int(max(seen.values()) - least) // len(_SIGHT) + 1
    classes = {id_: int(count - least) // size for id_, count in seen.items()}
    key = [
        (colour, f"{low}" if size == 1 else f"{low}–{low + size - 1}")
        for index, colour in enumerate(_SIGHT[: max(classes.values()) + 1])
        for low in [least + index * size]
    ]
    washes: list[Overlay] = [_wash(board, id_, _SIGHT[index]) for id_, index in classes.items()]
    flags = _flags(board, {id_: f"{count:g}" for id_, count in seen.items()})
    return _view(board, "How many regions each one sees", washes + flags, key)


def _race_view(board: Map, found: Data) -> View:
    """Each region in the colour of the team that walks there sooner."""
    colours = team_colours(board.spawns)
    first, second = list(colours)[:2]
    key = [
        (paler(colours[first], 0.7), f"{first} by 3 or more"),
        (paler(colours[first], 0.35), "by 1 or 2"),
        ("#fbf6dc", "level"),
        (paler(colours[second], 0.35), "by 1 or 2"),
        (paler(colours[second], 0.7), f"{second} by 3 or more"),
        (_UNUSED, "no way on foot"),
    ]
    washes: list[Overlay] = []
    texts = {}
    for id_, region in found["regions"].items():
        steps = [region["steps"][team]["walker"] for team in (first, second)]
        index = len(key) - 1
        if steps != [None, None]:
            one, other = (np.inf if count is None else count for count in steps)
            index = int(np.searchsorted([-2.5, -0.5, 0.5, 2.5], one - other))
            texts[id_] = ":".join("–" if count is None else str(count) for count in steps)
        washes.append(_wash(board, id_, key[index][0]))
    title = f"Who gets there first: a walker's steps, {first} : {second}"
    return _view(board, title, washes + _flags(board, texts), key)


def _routes_view(board: Map, found: Data) -> View:
    front, chokes = found["narrowest_front"] or [], [c["region"] for c in found["chokepoints"]]
    colours = dict.fromkeys(front, _HEAT[1])
    colours |= {id_: _HEAT[4] if id_ in front else _HEAT[3] for id_ in chokes}
    overlays: list[Overlay] = [_wash(board, id_, colours.get(id_, PAPER)) for id_ in board.regions]
    for sightline in found["longest_sightlines"][:_LINES_DRAWN]:
        ends = [roomiest(board.regions[sightline[end]].shape)[0] for end in ("from", "to")]
        overlays.append(Trace(LineString(ends), _SIGHT[3], 1.2))
    overlays += _flags(board, {id_: board.regions[id_].title[:24] for id_ in colours})
    kinds = {3: "chokepoint", 1: "narrowest front", 4: "chokepoint on the narrowest front"}
    key = [(_HEAT[n], text) for n, text in kinds.items() if _HEAT[n] in colours.values()]
    key += [(_SIGHT[3], "sightline")] * bool(found["longest_sightlines"])
    return _view(board, "Chokepoints and the longest sightlines", overlays, key)


def _heat_view(board: Map, found: Data, kind: str, section: Section) -> View:
    """Classes are multiples of an even share, so one crowded region does not flatten the rest."""
    counts = {id_: sum(region[kind].values()) for id_, region in found["regions"].items()}
    shares = {id_: count / sum(counts.values()) for id_, count in counts.items() if count}
    edges = [float(f"{times / len(shares):.1g}") for times in (0.2, 0.6, 1.5, 4)]
    overlays: list[Overlay] = [
        _wash(board, id_, _HEAT[int(np.searchsorted(edges, shares[id_], "right"))])
        if id_ in shares
        else _wash(board, id_, _UNUSED if kind == "stood" else PAPER)
        for id_ in counts
    ]
    busiest = sorted(shares, key=lambda id_: -shares[id_])[:_FEW_FLAGS]
    overlays += _flags(board, {r: f"{shares[r]:.0%}" for r in busiest if shares[r] >= 0.01})
    key = [(_UNUSED, "unused") if kind == "stood" else (PAPER, "none")]
    key += [(_HEAT[0], f"under {100 * edges[0]:g}%")]
    key += [(c, f"from {100 * e:g}%") for c, e in zip(_HEAT[1:], edges, strict=True) if e <= 1]
    return _view(board, section.title, overlays, key)
