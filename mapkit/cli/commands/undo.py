"""`mapkit undo`."""

import click

from mapkit.cli.options import map_argument
from mapkit.cli.show import note
from mapkit.errors import shown


@click.command("undo")
@map_argument
def command(map_file: str) -> None:
    """Take back mapkit's last rewrite of a map.

    Run it again to go further back. It refuses if the file has been changed since.
    """
    from mapkit.api.maps import undo_map

    note(f"Took back the last rewrite of {shown(undo_map(map_file))}.")
