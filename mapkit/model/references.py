"""The keys that name regions by their ids."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from mapkit.model.board import Map
from mapkit.model.parts import Expectation, pair
from mapkit.model.stages import Stage


def rename_references(board: Map, rename: Callable[[str], str]) -> Map:
    """The board with each region id in its borders, links, expectations and stages renamed."""

    def each(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(rename, ids))

    def renamed(stage: Stage) -> Stage:
        spawns = {team: rename(id_) for team, id_ in stage.spawns.items()}
        opens = tuple(pair(*each(door)) for door in stage.opens)
        return replace(stage, route=each(stage.route), spawns=spawns, opens=opens)

    return replace(
        board,
        borders=tuple(replace(b, between=pair(*each(b.between))) for b in board.borders),
        links=tuple(replace(k, between=pair(*each(k.between))) for k in board.links),
        expect=tuple(
            Expectation(rename(e.from_), each(e.sees), each(e.hidden)) for e in board.expect
        ),
        mode=board.mode and replace(board.mode, stages=tuple(map(renamed, board.mode.stages))),
    )
