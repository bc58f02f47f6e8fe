"""What one character reaches, sees and hits, and why."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mapkit.api.maps import MapSource, Words, word_list, working_on
from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError, shown
from mapkit.files.document import Document
from mapkit.game.attacks import modifier_between, targets
from mapkit.game.graph import Graph
from mapkit.game.paths import distances, route
from mapkit.game.sight import Sightlines, expectations_of, spire_sight
from mapkit.model import Map, pair
from mapkit.model.limits import PastLimit

if TYPE_CHECKING:
    from mapkit.derive.evidence import Evidence

Json = dict[str, Any]


def query_map(
    map_file: MapSource,
    region: str | Sequence[float],
    *,
    move: int = 1,
    climber: bool = False,
    range: int = 1,
    to: str | None = None,
    spires: Words | None = None,
    picture: Path | str | None = None,
) -> Json:
    """One character's moves, sight and targets, as `mapkit query --format json` gives them.

    `to` adds the reasons for one other region, `spires` tries another layout on a hex board, and
    `picture` draws the answer as a PNG. `region` may also be a point (x, y, z) of the game.
    """
    with working_on(map_file) as document:
        board = document.board if spires is None else set_spires(document.board, word_list(spires))
        if min(move, range) < 0:
            raise MapkitError("movement and range cannot be negative", "give 0 or more")
        graph, start = Graph(board), _find_start(document, region)
        answer = _options(graph, start, move=move, climber=climber, reach=range)
        if names := _zone_names(board, start):
            answer["zone_names"] = names
        evidence = None
        if to is not None:
            goal = board.region(to).id
            answer["to"] = _reasons(graph, answer, goal, climber)
            evidence = _add_exposure(board, start, answer["to"])
        if picture:
            from mapkit.api.views import save_views
            from mapkit.render.answers.query import answer_view

            save_views(Path(picture), [answer_view(board, answer, evidence)])
    return answer


def expected_pairs(board: Map, region: str) -> list[str]:
    """The regions of which the designer has said whether this one sees them."""
    return sorted(b if a == region else a for a, b in expectations_of(board) if region in (a, b))


def _find_start(document: Document, place: str | Sequence[float]) -> str:
    if isinstance(place, str):
        return document.board.region(place).id
    from mapkit.api.level_points import regions_at

    (found,) = regions_at(document, [place])
    if found is None:
        cause = f"no region has floor under {', '.join(f'{number:g}' for number in place)}"
        raise MapkitError(cause, "give x, y and z as the 3D level or the matches have them")
    return found


def _options(graph: Graph, start: str, *, move: int, climber: bool, reach: int) -> Json:
    sight = Sightlines(graph.board)
    return {
        "region": start,
        "moves": distances(graph.steps(climber=climber), [start], move),
        "sees": sorted(sight.sees(start)),
        "rolls": sorted(sight.rolls(start)),
        "targets": {
            id_: {"distance": target.distance, "modifier": target.modifier}
            | ({"roll": True} if target.roll else {})
            for id_, target in targets(graph, sight, start, reach).items()
        },
    }


def _zone_names(board: Map, region: str) -> dict[str, str]:
    """The names of those of a region's zones that have one. JSON's keys are strings."""
    zones = sorted(board.kind.zones_of(board.regions[region]))
    return {str(zone): board.zone_names[zone] for zone in zones if zone in board.zone_names}


def _reasons(graph: Graph, answer: Json, goal: str, climber: bool) -> Json:
    board, start = graph.board, answer["region"]
    a, b = board.regions[start], board.regions[goal]
    return {
        "region": goal,
        "reaches": goal in answer["moves"],
        "path": route(graph.steps(climber=climber), start, goal),
        "climber_path": route(graph.climbs, start, goal),
        "sees": goal == start or goal in answer["sees"],
        "roll": goal in answer["rolls"],
        "zones": board.kind.shared_zones(a, b),
        "vision_loss": sorted({r.id for r in (a, b) if r.vision_loss}),
        "spires": spire_sight(board).verdict(start, goal)[1] if board.kind.spires else [],
        "hits": goal in answer["targets"],
        "distance": distances(graph.shots, [start]).get(goal),
        "modifier": modifier_between(board, start, goal),
        "exposure": None,
        "no_exposure": None,
        "shots": 0,
    }


def _add_exposure(board: Map, start: str, reasons: Json) -> "Evidence | None":
    """Play needs only the map file, so unusable evidence gives a reason in place of a number."""
    if not board.kind.has_zones:
        return None
    from mapkit.derive.evidence import Evidence

    evidence, goal = Evidence(board), reasons["region"]
    try:
        evidence.ground.check_files()
        exposure = evidence.traced_exposure(start, goal)
        if (shots := evidence.ground.shots().get(pair(start, goal))) and not shots.is_mirrored:
            reasons["shots"] = len(shots.lines)
    except PastLimit:
        raise
    except MapkitError as error:
        reasons["no_exposure"] = (
            f"{shown(error.file)}: {error.cause}" if error.file else error.cause
        )
        return None
    if not board.in_line(start, goal):
        reasons["no_exposure"] = "the two regions are on separate views"
    elif exposure is None:
        reasons["no_exposure"] = "the evidence shows nowhere to stand in one of the two regions"
    else:
        reasons["exposure"] = round(exposure, 4)
    return evidence
