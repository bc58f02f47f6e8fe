"""`mapkit import`: pictures and heightmaps. Regions and walls are in `cli/import_shapes.py`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mapkit.cli.import_level import level
from mapkit.cli.import_shapes import regions, walls
from mapkit.cli.options import FILE, Numbers, map_argument, panel_option, panel_options
from mapkit.cli.show import note_lines
from mapkit.errors import listed, shown

if TYPE_CHECKING:
    from mapkit.api.imported import Imported

_SAMPLE_TYPES = ("uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64")


@click.group("import", commands=[level, regions, walls])
def command() -> None:
    """Bring in a picture, a heightmap, a 3D level, a match, regions or walls.

    Each import makes the map if there is none, and never copies over another file.
    """


def _angle(ctx: click.Context, param: click.Parameter, text: str | None) -> object:
    if text is None or text.lower() == "auto":
        return text and "auto"
    return Numbers("DEGREES").convert(text, param, ctx)[0]


@command.command()
@map_argument
@click.argument("files", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option("--crop", type=Numbers("LEFT,TOP,RIGHT,BOTTOM"), help="Keep this box of pixels.")
@click.option(
    "--rectify",
    type=Numbers("X,Y,X,Y,X,Y,X,Y"),
    help="Flatten a perspective view: a rectangle's corners, clockwise from its top left.",
)
@click.option(
    "--rotate",
    metavar="DEGREES|auto",
    callback=_angle,
    help="Then turn it clockwise. auto turns and trims the level to need the least paper.",
)
@panel_options
@click.option("--separate", is_flag=True, help="Make each file a panel, instead of joining them.")
def picture(
    map_file: str,
    files: tuple[Path, ...],
    **options: Any,
) -> None:
    """Copy a screenshot in, upright: PNG, JPEG, WebP, AVIF, TGA and others.

    Several overlapping files are joined into one picture. With no file, the map's own picture is
    cropped or turned, and its shapes move with it.
    """
    from mapkit.api.pictures import import_picture

    _report("picture", import_picture(map_file, files, **options))


@command.command()
@map_argument
@click.argument("file", type=FILE)
@click.option("--scale", type=float, help="Height = offset + scale × sample. Default: 1.")
@click.option("--offset", type=float, help="The height of sample 0. Default: 0.")
@click.option("--nodata", type=float, metavar="V", help="The sample value that means no ground.")
@click.option("--levels", type=Numbers("A,B"), help="The heights where elevations 1 and 2 begin.")
@click.option("--step", type=float, help="The highest ledge that anyone can walk up.")
@click.option(
    "--anchor",
    "anchors",
    type=Numbers("X,Y,U,V"),
    multiple=True,
    help="A picture point and its heightmap point. Give 2 or more; the default stretches to fit.",
)
@click.option("--size", type=Numbers("WIDTH,HEIGHT"), help="Of a RAW file that is not square.")
@click.option(
    "--sample-type",
    type=click.Choice(_SAMPLE_TYPES, case_sensitive=False),
    metavar="TYPE",
    help=f"Of a RAW file: {', '.join(_SAMPLE_TYPES)}. Default: worked out.",
)
@click.option(
    "--byte-order",
    type=click.Choice(["little", "big"], case_sensitive=False),
    help="Of a RAW file. Unity calls them Windows and Mac. Default: worked out.",
)
@click.option(
    "--flip",
    type=click.Choice(["vertical", "horizontal", "both"], case_sensitive=False),
    help="Mirror the heights. Unity's RAW has its south edge first, and needs vertical.",
)
@panel_options
def heightmap(map_file: str, file: Path, size: tuple[float, ...] | None, **settings: Any) -> None:
    """Copy a heightmap in: a grey PNG, TIFF, RAW, ASCII grid or SRTM tile."""
    from mapkit.api.heightmaps import import_heightmap

    whole = (int(size[0]), int(size[1])) if size else None
    _report("heightmap", import_heightmap(map_file, file, size=whole, **settings))


@command.command()
@map_argument
@click.argument("files", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option(
    "--anchor",
    "anchors",
    type=Numbers("X,Y,GAME_X,GAME_Z"),
    multiple=True,
    help="A picture point and its place in the game. Two turn and scale; more bend the fit.",
)
@click.option("--round", type=int, metavar="N", help="Of a match with several arenas.")
@panel_option
def match(map_file: str, files: tuple[Path, ...], **options: Any) -> None:
    """Add real matches: ScrimTime logs, or CSV files from any game.

    They are stored in matches/, without players' handles. With no file, the anchors line up the
    matches that the map has.
    """
    from mapkit.api.matches import import_match

    imported = import_match(map_file, files, **options)
    stored = f"stored {listed(map(shown, imported.files))}" if files else "lined the matches up"
    note_lines(f"{shown(imported.map_file or '')}: {stored}.", imported.notes)


def _report(what: str, imported: "Imported") -> None:
    width, height = imported.size
    place = shown(imported.map_file or "")
    note_lines(
        f"{place}: the {what} is {shown(imported.file)}, {width} × {height}.", imported.notes
    )
