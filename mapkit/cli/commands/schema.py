"""`mapkit schema`."""

import click

from mapkit.cli.show import result_json


@click.command("schema")
def command() -> None:
    """Print the map file's JSON Schema, for text editors.

    Save it as mapkit.schema.json, and begin a map with the line `#:schema ../mapkit.schema.json`.
    """
    from mapkit.files.mapfile.json_schema import json_schema

    result_json(json_schema())
