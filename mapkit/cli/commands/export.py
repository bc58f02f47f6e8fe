"""`mapkit export`."""

from pathlib import Path

import click

from mapkit.cli.options import FILE, map_argument
from mapkit.cli.show import note
from mapkit.errors import shown


@click.command("export")
@map_argument
@click.option("-o", "--output", type=FILE, help="Where to write. Default: output/NAME.geojson.")
def command(map_file: str, output: Path | None) -> None:
    """Write a whole map as GeoJSON, in picture pixels.

    `mapkit import regions` brings it back with every key.
    """
    from mapkit.api.export import export_map

    note(f"Wrote {shown(export_map(map_file, output))}.")
