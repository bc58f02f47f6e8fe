"""Deriving a map's elevations, borders and zones."""

from dataclasses import asdict, replace
from typing import Any

from mapkit.api.maps import MapSource, Words, word_list, working_on
from mapkit.derive.ground.kinds import ground_of
from mapkit.derive.pipeline import SightFrom, derivation
from mapkit.derive.plan import camera_errors
from mapkit.derive.report import Derivation as Derivation
from mapkit.derive.summary import report_lines
from mapkit.geometry.camera import CameraError
from mapkit.hints import for_python, for_the_terminal
from mapkit.model import Map
from mapkit.progress import Progress, silent
from mapkit.zones.demands import ContradictionError


def derive_map(
    map_file: MapSource,
    *,
    only: Words | None = None,
    sight_from: SightFrom | None = None,
    repack: bool = False,
    max_zones: int | None = None,
    max_per_region: int | None = None,
    check: bool = False,
    progress: Progress = silent,
    ledges: bool = False,
) -> Derivation:
    """Work out `"elevation"`, `"borders"` and `"zones"`, or `only` some, and save the map.

    With `check`, nothing is written. A budget is recorded in the map, and 0 takes it away. The
    result's `changes` are true if the map changed, or would. `ledges` is recorded too: with no
    heightmap, borders are then classed from the painted elevations and the walls.
    """
    with working_on(map_file) as document:
        try:
            result = derivation(
                document.board,
                only=None if only is None else word_list(only),
                sight_from=sight_from,
                repack=repack,
                max_zones=max_zones,
                max_per_region=max_per_region,
                progress=progress,
                ledges=ledges,
            )
        except ContradictionError as error:
            error.line = document.line("expect", error.entry)
            raise
        except CameraError as error:
            error.line = document.line(*camera_errors(document.board)[0].key)
            raise
        if result.changes and not check and not document.draft:
            document.save(result.board)
        return replace(result, remarks=tuple(map(for_python, result.remarks)))


def derived_cuts(map_file: MapSource) -> tuple[float, float] | None:
    """The heights at which deriving would begin elevations 1 and 2."""
    with working_on(map_file) as document:
        heightmap = ground_of(document.board).record_settings(document.board).heightmap
        return heightmap.levels if heightmap else None


def derivation_lines(result: Derivation, *, verbose: bool = False) -> list[str]:
    """What deriving did, in the game's words."""
    return list(report_lines(result, verbose=verbose))


def set_sight(map_file: MapSource, a: str, b: str, sees: bool) -> tuple[Map, list[str]]:
    """The board on which two regions do or don't see each other, unsaved, and what it cost."""
    from mapkit.derive import flips

    with working_on(map_file) as document:
        return flips.set_sight(document.board, a, b, sees)


def derivation_data(result: Derivation) -> dict[str, Any]:
    """What `derive --format json` prints."""
    changes, zoning = result.changes, result.zoning
    return {
        "changed": bool(changes),
        "settings": changes.settings,
        "elevations": {r: {"old": a, "new": b} for r, (a, b) in changes.elevations.items()},
        "borders": [{"between": t, "old": a, "new": b} for t, (a, b) in changes.crossings.items()],
        "links": [{"between": t, "old": a, "new": b} for t, (a, b) in changes.links.items()],
        "apart": changes.apart,
        "walls": changes.walls,
        "zones": {r: {"old": a, "new": b} for r, (a, b) in changes.zones.items()},
        "sight": {"gained": changes.sight_gained, "lost": changes.sight_lost},
        "zoning": zoning and asdict(zoning),
        "remarks": [*map(for_the_terminal, result.remarks)],
    }
