"""`mapkit import level`."""

from pathlib import Path
from typing import Any

import click

from mapkit.cli.options import FILE, map_argument
from mapkit.cli.show import note, note_lines
from mapkit.cli.waiting import progress
from mapkit.errors import shown


@click.command()
@map_argument
@click.argument("file", type=FILE, required=False)
@click.option(
    "--up",
    type=click.Choice(["y", "z"], case_sensitive=False),
    help="The axis that points up. Default: y, or for PLY and STL the likelier.",
)
@click.option(
    "--unit",
    metavar="METRES",
    help="The metres in one of the file's units, or cm, mm, in or ft. Default: 1.",
)
@click.option(
    "--without",
    metavar="NAME",
    multiple=True,
    help="Leave out the parts with this word in their name or their material's, such as door.",
)
@click.option(
    "--see-through",
    metavar="NAME",
    multiple=True,
    help="Let sight pass the parts so named, such as fence. They still stop walkers.",
)
@click.option("--headroom", type=float, help="The metres that a walker needs. Default: 1.8.")
@click.option("--step", type=float, help="The highest step, in metres. Default: 0.6.")
@click.option("--slope", type=float, help="The steepest slope, in degrees. Default: 45.")
def level(map_file: str, file: Path | None, **settings: Any) -> None:
    """Copy a 3D level in, find its storeys and draw them: glTF, GLB, OBJ, PLY or STL.

    Import it again whenever it changes: the regions stay, and so do the options. With no file,
    the map's own level is read again.
    """
    from mapkit.api.level3d import import_level

    given = {key: value for key, value in settings.items() if value != ()}
    imported = import_level(map_file, file, progress=progress, **given)
    note_lines(
        f"{shown(imported.map_file or map_file)}: the level is {shown(imported.file)}.",
        imported.notes,
    )
    if not imported.board.regions:
        note(f"Next: mapkit trace {map_file} --from level")
