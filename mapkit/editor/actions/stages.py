"""Actions that draw a game of stages. A stage is given by its number, from 1."""

from typing import Annotated

from pydantic import Field

from mapkit.editor.actions.registry import action
from mapkit.editor.arguments import Text
from mapkit.edits import stage_drawing
from mapkit.edits.stages import set_stages
from mapkit.files.document import Document
from mapkit.model import Map


@action("the new stage")
def add_stage(document: Document, *, region: str, road: bool) -> Map:
    return stage_drawing.add_stage(document.board, region, road=road)


@action("the route")
def stage_route(document: Document, *, stage: int, region: str) -> Map:
    """A region on the route shortens it, and any other extends it."""
    board = document.board
    stages = board.mode.stages[stage - 1 : stage] if board.mode else ()
    is_on = any(region in found.route for found in stages)
    return (stage_drawing.shorten_route if is_on else stage_drawing.extend_route)(
        board, stage, region
    )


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
    return set_stages(board, board.mode.stages if board.mode else (), team)
