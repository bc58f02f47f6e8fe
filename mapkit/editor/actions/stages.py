"""Actions that draw a game of stages. A stage is given by its number, from 1."""

from typing import Annotated

from pydantic import Field

from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Text
from mapkit.edits import stage_drawing
from mapkit.edits.stages import set_stages, stage_costs
from mapkit.files.document import Document
from mapkit.model import Map, Stage

_TURNS_A_STEP = 6
"""About what the example `dry_gulch_escort` gives, which is tuned to be even."""


@action("the new stage")
def add_stage(document: Document, *, region: str, road: bool) -> Map:
    board = stage_drawing.add_stage(document.board, region, road=road)
    return _fit_clock(board, len(board.stages))


@action("the route")
def stage_route(document: Document, *, stage: int, region: str) -> EditResult:
    """A region on the route shortens it, and any other extends it."""
    board = document.board
    route = next((found.route for found in board.stages[stage - 1 : stage]), ())
    if route == (region,):
        return board, ["A stage keeps its first region. To remove it, press Delete this stage."]
    redraw = stage_drawing.shorten_route if region in route else stage_drawing.extend_route
    after = redraw(board, stage, region)
    old, new = board.stages[stage - 1], after.stages[stage - 1]
    notes = stage_costs(board, after) if new.is_point else []
    return _fit_clock(after, stage) if old.turns == _usual_turns(old) else after, notes


@action("the stage's name")
def stage_name(document: Document, *, stage: int, name: Text) -> Map:
    return stage_drawing.change_stage(document.board, stage, name=name.strip() or None)


@action("the stage's turns")
def stage_turns(
    document: Document, *, stage: int, turns: Annotated[int, Field(ge=0, le=10_000)]
) -> Map:
    return stage_drawing.change_stage(document.board, stage, turns=turns)


@action("the stage's spawn")
def stage_spawn(document: Document, *, stage: int, team: Text, region: str) -> Map:
    return stage_drawing.toggle_stage_spawn(document.board, stage, team, region)


@action("the door")
def stage_door(document: Document, *, stage: int, between: tuple[str, str]) -> Map:
    return stage_drawing.toggle_door(document.board, stage, between)


@action("deleting the stage")
def delete_stage(document: Document, *, stage: int) -> Map:
    return stage_drawing.delete_stage(document.board, stage)


@action("the attacker")
def attacker(document: Document, *, team: Text) -> Map:
    board = document.board
    return set_stages(board, board.stages, team)


def _usual_turns(stage: Stage) -> int:
    """A clock follows its road's length for as long as the designer leaves it at this."""
    return max(Stage.turns, _TURNS_A_STEP * (len(stage.route) - 1))


def _fit_clock(board: Map, number: int) -> Map:
    turns = _usual_turns(board.stages[number - 1])
    return stage_drawing.change_stage(board, number, turns=turns)
