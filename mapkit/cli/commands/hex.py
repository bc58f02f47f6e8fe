"""`mapkit hex`."""

from pathlib import Path
from typing import Any

import click

from mapkit.cli.options import FILE, format_option, map_argument, spires_option
from mapkit.cli.show import note, result, result_json, result_table
from mapkit.errors import counted, shown

_COUNT = click.IntRange(min=1)


@click.group("hex")
def command() -> None:
    """Make hex boards, and compare their two rules of sight."""


@command.command()
@click.argument("name")
@click.option("--columns", type=_COUNT, help="Hexes across.")
@click.option("--rows", type=_COUNT, help="Hexes down.")
@click.option("--radius", type=_COUNT, help="Make a hexagon instead: hexes from centre to edge.")
@click.option(
    "--orientation",
    type=click.Choice(["flat", "pointy"], case_sensitive=False),
    default="flat",
    show_default=True,
    help="What a hex's top is like.",
)
@click.option(
    "--sight",
    type=click.Choice(["edge", "line"], case_sensitive=False),
    default="edge",
    show_default=True,
    help="The rule for sight past Spires.",
)
@spires_option("Put Spires on these hexes.")
@click.option("--picture", type=FILE, help="Lay the grid over this picture.")
def new(name: str, spires: list[str] | None, **grid: Any) -> None:
    """Make a hex board of --columns by --rows, or of a --radius."""
    from mapkit.api.hexes import new_hex_map

    note(f"Made {shown(new_hex_map(name, spires=spires or (), **grid))}.")


@command.command()
@map_argument
@spires_option("Try these Spires instead of the map's.")
@format_option("text", "json")
@click.option("-o", "--picture", type=FILE, help="Also draw each kind of difference, as a PNG.")
def compare(map_file: str, spires: list[str] | None, form: str, picture: Path | None) -> None:
    """Find where the edge and line rules differ, and where sight is one-way."""
    from mapkit.api.hexes import compare_hex_rules

    data = compare_hex_rules(map_file, spires=spires, picture=picture, lists=form == "json")
    if form == "json":
        result_json(data)
        return
    sizes = counted(data["hexes"], "hex", "hexes"), counted(data["pairs"], "ordered pair")
    result(f"{data['name']}: {', '.join(sizes)}\n")
    counts = sorted((c for c in data["counts"] if c["pairs"]), key=lambda c: c["edge"] != c["line"])
    result_table(
        ("edge", "line", "Pairs", "For example"),
        (
            (c["edge"], c["line"], f"{c['pairs']:,}", "{from} to {to}".format_map(c["example"]))
            for c in counts
        ),
    )
    differ = sum(c["pairs"] for c in counts if c["edge"] != c["line"])
    result(f"\nThe rules differ on {counted(differ, 'ordered pair')}.")
    for rule, found in data["one_way_counts"].items():
        if found["pairs"]:
            example = "{from} to {to} is {there}, but back is {back}".format_map(found["example"])
            result(f"Under {rule}, {found['pairs']:,} differ from their reverse: {example}.")
        else:
            result(f"Under {rule}, sight is the same both ways.")
