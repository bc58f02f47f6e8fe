"""The board as data."""

from typing import Any

from mapkit.api.maps import MapSource, open_map
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.geometry.shapes import repair_shape

Json = dict[str, Any]


def graph_map(map_file: MapSource) -> Json:
    """Regions, who sees whom, borders and links, as `mapkit graph --format json` gives them."""
    document = open_map(map_file)
    board, sight = document.board, Sightlines(document.board)
    regions = {
        id_: {
            "name": region.title,
            "elevation": region.elevation,
            "zones": list(region.zones),
            "vision_loss": region.vision_loss,
            "spawn": region.spawn,
            "tags": list(region.tags),
            "area": round(repair_shape(region.shape).area, 2),
            "bounds": list(region.shape.bounds),
            "sees": sorted(sight.sees(id_)),
            "rolls": sorted(sight.rolls(id_)),
            "panel": region.panel,
        }
        for id_, region in board.regions.items()
    }
    borders = [
        {
            "between": list(edge.between),
            "crossing": edge.crossing.value,
            "length": edge.length,
            "link": edge.link,
            **({"apart": True} if edge.apart else {}),
        }
        for edge in Graph(board).edges
    ]
    panels = {id_: {"name": p.title, "storey": p.storey} for id_, p in board.panels.items()}
    return {"name": document.title, "regions": regions, "borders": borders, "panels": panels}
