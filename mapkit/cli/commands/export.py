"""`mapkit export`."""

from pathlib import Path
from typing import Any

import click

from mapkit.cli.options import map_argument, roster_option
from mapkit.cli.show import note, warn
from mapkit.cli.waiting import progress
from mapkit.errors import shown


@click.command("export")
@map_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A .geojson, an .html, or a virtual table's folder. Default: output/NAME.geojson.",
)
@click.option(
    "--for",
    "for_",
    type=click.Choice(["tabletop"], case_sensitive=False),
    help="Write pictures and a Tabletop Simulator save, by default to output/NAME-tabletop/.",
)
@click.option("--url", metavar="BASE", help="The web address at which that folder will be hosted.")
@roster_option
def command(map_file: str, output: Path | None, **options: Any) -> None:
    """Write a map as GeoJSON, as a web page to play on, or for a virtual table.

    The GeoJSON is in picture pixels, and `mapkit import regions` brings it back with every key.
    The web page is one file, which needs no server and no network.
    """
    from mapkit.api.export import export_map

    warnings: list[str] = []
    path = export_map(map_file, output, progress=progress, warn=warnings.append, **options)
    for warning in warnings:
        warn(warning)
    note(f"Wrote {shown(path)}.")
    if options["for_"] and not options["url"]:
        note("Its pictures load on this computer only. For others, host the folder and give --url.")
