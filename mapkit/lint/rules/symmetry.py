"""The rule about a board that is meant to be symmetric."""

from collections.abc import Iterator, Mapping

from mapkit.errors import listed
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.game.twins import Twins, twins_of
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import rule
from mapkit.model import Pair, Pit, Region, Wall, pair

_HINT = "make the two sides alike, or ignore this rule where they are meant to differ"


@rule("asymmetry", Severity.WARNING)
def asymmetry(seen: Context) -> Iterator[Finding]:
    """On a map with `[symmetry]`, something has no twin, or differs from its twin.

    Twins are found by their shapes, to within `tolerance`. They should agree in elevation, tags,
    Vision Loss, borders, links and sight, and a spawn's twin should be the other team's. Names and
    looks may differ, and so may the stages. `mapkit mirror` makes one half from the other again.
    """
    if not (twins := twins_of(seen.board)):
        return
    board = twins.board
    found = [
        *_without_twins(seen, twins, "regions", board.regions, twins.regions),
        *_without_twins(seen, twins, "walls", board.walls, twins.walls),
        *_without_twins(seen, twins, "pits", board.pits, twins.pits),
        *_unlike_regions(seen, twins),
        *_unlike_obstacles(twins),
    ]
    # Borders and sight follow from those, so they are judged once those are alike.
    yield from found or _unlike_pairs(seen, twins)


def _without_twins(
    seen: Context,
    twins: Twins,
    table: str,
    parts: Mapping[str, Region | Wall | Pit],
    twin_of: Mapping[str, str],
) -> Iterator[Finding]:
    for id_, part in parts.items():
        if id_ not in twin_of and twins.is_concerned(part):
            regions = (id_,) if table == "regions" else ()
            name = seen.named(id_) if regions else f'{table[:-1]} "{id_}"'
            yield Finding(f"{name} has no twin", _HINT, (table, id_), regions, part.shape)


def _unlike_regions(seen: Context, twins: Twins) -> Iterator[Finding]:
    regions = twins.board.regions
    for a, b in (two for two in twins.regions.items() if two[0] < two[1]):
        one, other = regions[a], regions[b]
        is_alike = {
            "elevation": one.elevation == other.elevation,
            "tags": set(one.tags) == set(other.tags),
            "vision_loss": one.vision_loss == other.vision_loss,
            "spawn": bool(one.spawn) == bool(other.spawn)
            and not (one.spawn and one.spawn == other.spawn),
        }
        if keys := [key for key, alike in is_alike.items() if not alike]:
            message = (
                f"the twins {seen.named(a)} and {seen.named(b)} do not match in {listed(keys)}"
            )
            yield Finding(message, _HINT, ("regions", a, keys[0]), (a, b))


def _unlike_obstacles(twins: Twins) -> Iterator[Finding]:
    for table, one, other in twins.unlike_obstacles():
        message = f'the twin {table} "{one.id}" and "{other.id}" differ'
        yield Finding(message, _HINT, (table, one.id), mark=one.shape)


def _unlike_pairs(seen: Context, twins: Twins) -> Iterator[Finding]:
    board = twins.board
    ways = {(edge.between, edge.link): edge.crossing for edge in Graph(board).edges}

    def named(two: Pair) -> str:
        return f"{seen.named(two[0])} and {seen.named(two[1])}"

    for (two, is_link), crossing in ways.items():
        twin = twins.of_pair(two)
        theirs = twin and ways.get((twin, is_link))
        if twin and crossing != theirs and (theirs is None or two < twin):
            noun = "link" if is_link else "border"
            other = f"that between {named(twin)} is {theirs.colour}" if theirs else "it has no twin"
            message = f"the {noun} between {named(two)} is {crossing.colour}, and {other}"
            yield Finding(message, _HINT, ("regions", two[0]), two)
    if board.kind.has_zones:
        sight = Sightlines(board)
        pairs = {pair(a, b) for a in board.regions for b in sight.sees(a)}
        for two in sorted(pairs):
            if (twin := twins.of_pair(two)) and twin not in pairs:
                message = f"{named(two)} see each other, but their twins {named(twin)} do not"
                yield Finding(message, "derive the zones again", ("regions", two[0], "zones"), two)
