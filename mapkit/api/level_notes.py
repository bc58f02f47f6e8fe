"""What an import tells the designer of a level: what was assumed, found and left out."""

from collections.abc import Iterator

import numpy as np

from mapkit.derive.ground.level import LevelGround
from mapkit.derive.level.plausible import format_metres, lies_on_its_side
from mapkit.derive.level.solid import is_named, plan_matrix
from mapkit.derive.level.spans import CELLS_IN_HEADROOM
from mapkit.derive.level.survey import Survey
from mapkit.errors import counted, listed
from mapkit.hints import advise
from mapkit.model import Map


def describe_size(survey: Survey, assumed: list[str]) -> Iterator[str]:
    level, cell = survey.level, survey.floors.spans.grid.cell
    sides = np.ptp(survey.floors.places_of(np.flatnonzero(survey.reach.kept)), axis=0)
    unit = "a metre" if level.unit == 1 else f"{level.unit:g} m"
    said = {"up": f"{level.up} is up", "unit": f"one unit is {unit}"}
    facts = [f"{words}{' (assumed)' * (key in assumed)}" for key, words in said.items()]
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
    if survey.is_cut_short:
        yield "the ground goes on far past all that is built on it, and was cut off there"
    if reach.sealed:
        x, y, z = np.linalg.solve(plan_matrix(survey.level).T, reach.sealed[0][0]).round(1) + 0.0
        yield (
            f"the largest sealed room is at {x:g},{y:g},{z:g}; if a door shuts it, "
            + advise("leave-out-parts")
        )
    if (
        reach.outside + sum(area for _, area in reach.sealed) > reach.area / 4
        and not survey.solid.markers
    ):
        yield "to keep a floor that was left out, put a node named like spawn_attack on it"
    if reach.afloat:
        platforms = counted(reach.afloat, "platform")
        yield f"kept {platforms} afloat in the same sky; link them where jump pads lead"
    if reach.reversed:
        yield "the faces point away from the walker, so check that this is the inside of the level"


def describe_parts(survey: Survey, unreadable: set[str]) -> Iterator[str]:
    links, parts = survey.file.links, survey.file.mesh.parts
    for pattern in survey.level.without:
        names = {
            (part.names or (part.material.name,))[-1] for part in parts if is_named(part, pattern)
        }
        yield f'"{pattern}" leaves out {listed(sorted(names), 5) or "nothing"}'
    if skies := {part.names[-1] for part in survey.solid.skies}:
        yield f"left out as sky: {listed(sorted(skies), 5)}"
    if links.missing:
        yield f"drawn without these files, which are missing: {listed(links.missing, 5)}"
    if links.outside:
        yield f"not read, as they are outside the level's folder: {listed(links.outside, 5)}"
    if unreadable:
        yield f"drawn without the unreadable textures of {listed(sorted(unreadable), 5)}"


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
    markers = ground.holdings.survey.solid.markers
    ids = ground.holdings.find_regions(np.array([m.at for m in markers]).reshape(-1, 3))
    for marker, id_ in zip(markers, ids, strict=True):
        if id_ and id_ not in (
            board.spawns.get(marker.team, ()) if marker.team else board.objectives
        ):
            yield f"{marker.name} is in {board.regions[id_].title}, which is not marked so"
