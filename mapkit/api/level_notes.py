"""What an import tells the designer of a level: what was assumed, found and left out."""

import re
from collections.abc import Iterator

import numpy as np

from mapkit.derive.ground.level3d import LevelGround
from mapkit.errors import counted, listed
from mapkit.files.level3d.mesh import Part
from mapkit.geometry.shapes import Floats
from mapkit.hints import advise
from mapkit.level3d.bounds import find_floors_beyond
from mapkit.level3d.floors import label_patches
from mapkit.level3d.names import is_named, list_names, split_words
from mapkit.level3d.reach import Place
from mapkit.level3d.roles import STOPS_WALKERS, Role
from mapkit.level3d.size_and_axis import format_metres, format_unit, lies_on_its_side
from mapkit.level3d.solid import plan_matrix
from mapkit.level3d.spans import CELLS_IN_HEADROOM
from mapkit.level3d.survey import Survey
from mapkit.model import Map

_MAY_NOT_BE_SOLID = re.compile(r"\b(door|water)s?\b")
"""The file cannot say whether a door opens, or whether one wades or swims."""


def describe_size(survey: Survey, assumed: list[str]) -> Iterator[str]:
    level, cell = survey.level, survey.floors.spans.grid.cell
    sides = np.ptp(survey.floors.places_of(np.flatnonzero(survey.reach.kept)), axis=0)
    said = {"up": f"{level.up} is up", "unit": f"one unit is {format_unit(level)}"}
    facts = [f"{words}{' (assumed)' if key in assumed else ''}" for key, words in said.items()]
    size = "{} × {} m and rises {} m".format(*map(format_metres, sides.round(1)))
    yield f"{listed(facts)}, so the floor in play is {size}"
    if "up" in assumed and lies_on_its_side(survey.solid, level, surely=False):
        other = "z" if level.up == "y" else "y"
        yield "it may be lying on its side; " + advise("say-up", likely=other, assumed=level.up)
    if cell > 1.3 * level.headroom / CELLS_IN_HEADROOM:
        yield (
            f"it is so large that floors were found every {cell:.2g} m, "
            f"and a way less than {4 * cell:.2g} m wide may be missed"
        )


def describe_floors(survey: Survey) -> Iterator[str]:
    reach, storeys = survey.reach, survey.storeys
    triangles = counted(len(survey.solid.corners), "triangle")
    yield f"{triangles}; {reach.area:,.0f} m² of floor on {counted(len(storeys.numbers), 'storey')}"
    left_out = {
        "that play cannot reach, such as roofs, wall tops and the sky box": reach.outside,
        "in sealed rooms": sum(area for _, area in reach.sealed),
        "of crumbs": reach.crumbs,
        "under other floor of its own storey": reach.area
        * (1 - storeys.shown.sum() / reach.kept.sum()),
    }
    if parts := [f"{area:,.0f} m² {what}" for what, area in left_out.items() if area >= 1]:
        yield f"left out {'; '.join(parts)}"
    yield from _describe_left_out(survey)
    for storey in _find_stairless(survey):
        yield (
            f"nobody can walk from storey {storey} to another; "
            "if stairs should lead there, allow a higher step or a steeper slope"
        )
    if reach.afloat:
        platforms = counted(reach.afloat, "platform")
        yield f"kept {platforms} afloat in the same sky; link them where jump pads lead"
    if reach.twins:
        places = listed(_format_place(survey, middle) for middle in reach.twins)
        yield (
            f"kept {counted(len(reach.twins), 'other part')} as built up as the main one, at "
            f"{places}; link each where a teleporter or a jump pad leads"
        )
    if reach.reversed:
        yield "the faces point away from the walker, so check that this is the inside of the level"


def _describe_left_out(survey: Survey) -> Iterator[str]:
    """The largest floors that are not in play, each with its area and its place."""
    reach, beyond = survey.reach, find_floors_beyond(survey.solid, survey.searched, survey.level)
    if survey.is_cut_short:
        sides = " × ".join(map(format_metres, np.ptp(survey.searched, axis=0)[:2]))
        yield f"the ground goes on far past all that is built on it, and was cut off at {sides} m"
    if reach.sealed:
        rooms = _list_floors(survey, reach.sealed)
        yield f"sealed off: {rooms}; if a door shuts a room, " + advise("leave-out-parts")
    if reach.unreached:
        yield f"out of reach: {_list_floors(survey, reach.unreached)}"
    if beyond:
        yield f"far from all that is built: {_list_floors(survey, beyond)}"
    if reach.sealed or reach.unreached or beyond:
        yield "to keep a floor that was left out, put a node named in_play on it"


def _list_floors(survey: Survey, places: list[Place]) -> str:
    solid, words = survey.solid, []
    starts = np.array([place.middle for place in places]) + np.array([0, 0, survey.level.step])
    hits = solid.rays_at(STOPS_WALKERS).find_hits(starts, (0, 0, -1))
    for place, hit in zip(places, hits.tolist(), strict=True):
        names = list_names([solid.parts[solid.owner[hit]]]) if hit >= 0 else []
        area = f"{place.area:,.0f} m²" + "".join(f" of {name}" for name in names)
        words.append(f"{area} at {_format_place(survey, place.middle)}")
    return listed(words, 4)


def _find_stairless(survey: Survey) -> list[int]:
    """The storeys from which one can walk to no more than a scrap of another."""
    floors, storeys = survey.floors, survey.storeys
    inner, numbers = survey.reach.kept & floors.roomy, storeys.numbers
    patch = label_patches(floors, inner)[inner]
    cells = np.zeros((patch.max() + 1, len(numbers)))
    np.add.at(cells, (patch, np.searchsorted(numbers, storeys.of[inner])), 1)
    reached = cells * floors.spans.grid.cell**2 > 2 * survey.level.headroom**2
    joined = reached[reached.sum(axis=1) > 1].any(axis=0)
    return [storey for storey, walks in zip(numbers, joined, strict=True) if storey and not walks]


def _format_place(survey: Survey, place: Floats) -> str:
    """As the level's file has it."""
    point = np.linalg.solve(plan_matrix(survey.level).T, place).round(1) + 0.0
    return ",".join(f"{value:g}" for value in point)


def describe_parts(survey: Survey, unreadable: set[str]) -> Iterator[str]:
    links, parts = survey.file.links, survey.file.mesh.parts
    yield from survey.file.mesh.notes
    for pattern in survey.level.without:
        names = list_names([part for part in parts if is_named(part, pattern)])
        yield f'"{pattern}" leaves out {listed(names, 5) or "nothing"}'
    by_role: dict[Role, list[Part]] = {role: [] for role in Role}
    for part, role in survey.solid.roles.items():
        by_role[role].append(part)
    solid = by_role.pop(Role.SOLID)
    for role, own in by_role.items():
        if own:
            yield f"{role.value}: {listed(list_names(own), 5) or counted(len(own), 'part')}"
    names = [split_words(name) for part in solid for name in (*part.names[-1:], part.material.name)]
    if words := {f'"{found[1]}"' for name in names if (found := _MAY_NOT_BE_SOLID.search(name))}:
        yield (
            f"parts named {listed(sorted(words), joiner='or')} are solid, and stop sight; "
            "if one should not, " + advise("leave-out-parts")
        )
    if links.missing:
        yield f"drawn without these files, which are missing: {listed(links.missing, 5)}"
    if links.outside:
        yield f"not read, as they are outside the level's folder: {listed(links.outside, 5)}"
    if unreadable:
        yield f"drawn without the unreadable textures of {listed(sorted(unreadable), 5)}"


def describe_lost_pictures(old: Map, new: Map) -> Iterator[str]:
    """Name the designer's own pictures that the storeys' have replaced."""
    lost = {old.picture, *(panel.picture for panel in old.panels.values())}
    lost -= {new.picture, *(panel.picture for panel in new.panels.values())}
    names = sorted(picture.name for picture in lost if picture)
    if old.level and old.level.storeys:
        stem = re.escape(old.level.storeys.name.rpartition("_storeys")[0])
        drawn = re.compile(rf"{stem}(_upper|_lower)?(_\d+)*\.jpg.*", re.IGNORECASE)
        names = [name for name in names if not drawn.fullmatch(name)]
    if names:
        yield f"the level's own pictures replace {listed(names, 5)}; no file was deleted"


def describe_regions(board: Map, *, again: bool) -> Iterator[str]:
    """How the regions that the map already had lie on this level."""
    if not board.regions:
        return
    if not again:
        yield "the regions were traced on another view, so check that they fit this one"
        return
    ground = LevelGround(board)
    yield f"kept {counted(len(board.regions), 'region')}; " + advise("see-level-drift")
    if bare := [board.regions[id_].title for id_ in ground.heightless()]:
        yield f"there is no longer any floor in {listed(bare)}"
    if (lost := 1 - ground.holdings.share_held) >= 0.05:
        yield f"{lost:.0%} of the floor is in no region"
    markers = [marker for marker in ground.holdings.survey.solid.markers if marker.marks]
    ids = ground.holdings.find_regions(np.array([m.at for m in markers]).reshape(-1, 3))
    for marker, id_ in zip(markers, ids, strict=True):
        if id_ and id_ not in (
            board.spawns.get(marker.team, ()) if marker.team else board.objectives
        ):
            yield f"{marker.name} is in {board.regions[id_].title}, which is not marked so"
