"""The sight that is stopped only by ground in no region, which counts as a wall."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mapkit.derive.evidence import Evidence
from mapkit.errors import listed
from mapkit.game.sight import Sightlines
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.panels import panel_map

_MOST_EXPLAINED = 8


def is_walled_by_undrawn(board: Map, panel: str | None) -> bool:
    """Whether sight comes from painted regions there, and stops at their outer edge."""
    if not board.kind.has_zones or board.sight_from != "geometry":
        return False
    alone = panel_map(board, panel)
    return not alone.ground.has_heights and alone.sight.outside == "wall"


def hidden_by_undrawn(board: Map, ids: Iterable[str]) -> dict[str, list[str]]:
    """For some regions, those on their panel that they would see if undrawn ground were open."""
    sight, found = Sightlines(board), {}
    both: dict[str | None, tuple[Evidence, Evidence]] = {}
    for region in map(board.region, ids):
        if region.vision_loss or not is_walled_by_undrawn(board, region.panel):
            continue
        if region.panel not in both:
            alone = panel_map(board, region.panel)
            opened = replace(alone, sight=replace(alone.sight, outside="open"))
            both[region.panel] = Evidence(alone), Evidence(opened)
        walled, free = both[region.panel]
        seen = sight.sees(region.id) | {region.id}
        hidden = [
            other.id
            for other in walled.board.regions.values()
            if not (other.id in seen or other.vision_loss)
            and (free.exposure_of(region.id, other.id) or 0) >= board.sight.sees
            and (walled.exposure_of(region.id, other.id) or 0) < board.sight.sees
        ]
        if hidden:
            found[region.id] = hidden
    return found


def explain_blindness(board: Map) -> Iterator[str]:
    """A remark on the regions that see nobody, where undrawn ground is why."""
    sight = Sightlines(board)
    blind = [r.id for r in board.regions.values() if r.zones and not sight.sees(r.id)]
    if found := hidden_by_undrawn(board, blind[:_MOST_EXPLAINED]):
        names = listed(f'"{board.regions[id_].title}"' for id_ in found)
        yield (
            f"Ground that is in no region counts as a wall, and that is what hides {names}. "
            + "If the gap is open air, "
            + advise("draw-pit")
            + ", and derive again."
        )
