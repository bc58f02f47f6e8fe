"""`mapkit graph`."""

from typing import Any

import click

from mapkit.cli.options import format_option, map_argument
from mapkit.cli.show import result, result_json, result_table, result_xml
from mapkit.errors import counted


@click.command("graph")
@map_argument
@format_option("text", "json", "graphml", "dot")
def command(map_file: str, form: str) -> None:
    """Show the board as data: regions, borders and sight."""
    from mapkit.api.graph import graph_map
    from mapkit.files.graphs import dot, graphml

    data = graph_map(map_file)
    if form == "json":
        result_json(data)
    elif form == "text":
        _tables(data)
    elif form == "dot":
        result(dot(data))
    else:
        result_xml(graphml(data))


def _tables(data: dict[str, Any]) -> None:
    from mapkit.model import Crossing

    regions, borders = data["regions"], data["borders"]
    links = sum(border["link"] for border in borders)
    counts = counted(len(regions), "region"), counted(len(borders) - links, "border")
    result(f"{data['name']}: {', '.join(counts)}, {counted(links, 'link')}\n")
    result_table(
        ("Region", "Name", "Elevation", "Zones", "Sees", "Notes"),
        (
            (
                id_,
                r["name"],
                r["elevation"],
                " ".join(map(str, r["zones"])),
                len(r["sees"]),
                _notes(r),
            )
            for id_, r in regions.items()
        ),
    )
    result("")
    result_table(
        ("Between", "And", "Crossing", "Length"),
        (
            (
                *b["between"],
                "apart"
                if b.get("apart")
                else f"{b['crossing']} ({Crossing(b['crossing']).colour})",
                "link" if b["link"] else f"{b['length']:.0f}",
            )
            for b in borders
        ),
    )


def _notes(region: dict[str, Any]) -> str:
    spawn = [f"{region['spawn']} spawn"] if region["spawn"] else []
    panel = [f"on {region['panel']}"] if region["panel"] else []
    return ", ".join(
        panel + spawn + region["tags"] + (["Vision Loss"] if region["vision_loss"] else [])
    )
