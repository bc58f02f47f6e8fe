"""`mapkit import regions` and `mapkit import walls`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mapkit.cli.options import FILE, map_argument, panel_options
from mapkit.cli.show import note_lines
from mapkit.errors import counted, shown

if TYPE_CHECKING:
    from mapkit.api.shapes import ImportedShapes

_layer = click.option(
    "--layer",
    "layers",
    metavar="NAME",
    multiple=True,
    help="Take only the shapes in this layer or group, even if hidden. May be repeated.",
)
_match = click.option(
    "--match",
    metavar="PATTERN",
    multiple=True,
    help='Take only the shapes whose name or id fits, like "Room-*". May be repeated.',
)
_name_from = click.option(
    "--name-from", metavar="PROPERTY", help="Name the shapes by this property or column."
)


@click.command("regions")
@map_argument
@click.argument("file", type=FILE)
@_layer
@_match
@click.option("--replace", is_flag=True, help="Replace the map's regions instead of adding.")
@click.option("--keep-overlaps", is_flag=True, help="Cut no island or overlap from a region.")
@_name_from
@panel_options
def regions(map_file: str, file: Path, **options: Any) -> None:
    """Take regions from GeoJSON, SVG, Tiled, labelme or TripleA.

    The format is known by its content. A picture that comes with the file is taken too, if the map
    has none. A hexagonal Tiled map becomes a hex board, and a file from `mapkit export` comes back
    whole.
    """
    from mapkit.api.shapes import import_regions

    _show(import_regions(map_file, file, **options), "region")


@click.command("walls")
@map_argument
@click.argument("file", type=FILE)
@_layer
@_match
@click.option("--replace", is_flag=True, help="Replace the map's walls instead of adding.")
@_name_from
@panel_options
def walls(map_file: str, file: Path, **options: Any) -> None:
    """Take walls from Universal VTT or SVG.

    Walls stop sight when zones are derived. Lines in Tiled, labelme and GeoJSON files are read too.
    """
    from mapkit.api.shapes import import_walls

    _show(import_walls(map_file, file, **options), "wall")


def _show(imported: "ImportedShapes", noun: str) -> None:
    count = counted(len(imported.ids), noun)
    note_lines(
        f"Imported {count} from {imported.format} into {shown(imported.map_file or '')}.",
        imported.notes,
    )
