"""`mapkit mirror`."""

import click

from mapkit.cli.options import Numbers, map_argument
from mapkit.cli.show import note
from mapkit.errors import counted

_Numbers = tuple[float, ...] | None


@click.command("mirror")
@map_argument
@click.option("--line", type=Numbers("X,Y,X,Y"), help="Mirror in the line through two points.")
@click.option("--turn", type=Numbers("X,Y"), help="Make a half turn about this point instead.")
@click.option(
    "--keep", type=Numbers("X,Y"), help="Keep the half that holds this point. Default: the fuller."
)
def command(map_file: str, line: _Numbers, turn: _Numbers, keep: _Numbers) -> None:
    """Make one half of a map from the other, and record the symmetry.

    With no axis, it takes the one that the map records, or else looks for its picture's.
    """
    from mapkit.api.symmetry import mirror_map

    board = mirror_map(map_file, line, turn, keep)
    assert board.symmetry
    numbers = ",".join(f"{n:g}" for n in board.symmetry.mirror or board.symmetry.turn or ())
    how = f"Mirrored in the line {numbers}" if board.symmetry.mirror else f"Turned about {numbers}"
    places = counted(len(board.regions), board.kind.noun, board.kind.plural)
    note(f"{how}: the map has {places}. Derive it again, and print it anew.")
