"""`mapkit schema`."""

import json
from pathlib import Path

import click

from mapkit.cli.options import FILE
from mapkit.cli.show import note, result_json
from mapkit.errors import shown


@click.command("schema")
@click.option("-o", "--output", type=FILE, help="Write it to this file, as UTF-8.")
def command(output: Path | None) -> None:
    """Print the map file's JSON Schema, for text editors.

    Save it with `-o mapkit.schema.json`, and begin a map with the line
    `#:schema ../mapkit.schema.json`.
    """
    from mapkit.files.disk import write_bytes
    from mapkit.files.mapfile.json_schema import json_schema

    if output is None:
        result_json(json_schema())
        return
    write_bytes(output, json.dumps(json_schema(), indent=2, ensure_ascii=False).encode() + b"\n")
    note(f"Wrote {shown(output)}.")
