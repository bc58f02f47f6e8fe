"""Rules about how much a board's sight has to go on."""

from collections.abc import Iterator

from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import rule


@rule("little-evidence", Severity.WARNING, hexes=False)
def little_evidence(seen: Context) -> Iterator[Finding]:
    """Most regions see each other, and the map has next to nothing that could stop sight.

    Sight was derived from geometry, on a board of eight regions or more with no heightmap, hardly
    any walls and hardly any raised ground. So the zones say little of the real level. Read the
    picture's walls with `mapkit trace MAP --walls`, or draw cover and paint elevations in
    `mapkit edit`, and derive again. If the level really is that open, ignore this rule.
    """
    board = seen.board
    if board.ground.has_heights or board.sight.from_ != "geometry" or not board.zones:
        return
    from mapkit.derive.little_evidence import describe_scarcity, unfounded_sight

    if share := unfounded_sight(board):
        yield Finding(*describe_scarcity(board, share), ("sight", "from"))
