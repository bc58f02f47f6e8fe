"""What the legend says of a map's stages."""

from collections.abc import Iterator

from mapkit.errors import counted, listed
from mapkit.game.stages import StageInPlay, doors_of, stages_in_play
from mapkit.model import Map
from mapkit.model.theme import team_subject
from mapkit.render import fonts
from mapkit.render.blocks import Block
from mapkit.render.board import stage_marks
from mapkit.render.board.marks import team_colour
from mapkit.render.board.stage_marks import numeral
from mapkit.render.names import printed_name

Wording = tuple[Block, str, str, str]
"""A symbol, its title, its meaning, and the few words for a sheet's foot, if it goes there."""


def stage_entries(board: Map) -> Iterator[Wording]:
    """One for each stage, and one for each other kind of mark that they print."""
    stages = stages_in_play(board)
    if board.attacker is None:
        return
    for now in stages:
        is_point = now.stage.is_point
        first = next(other for other in stages if other.stage.is_point == is_point)
        mark = (stage_marks.point_mark if is_point else stage_marks.start_mark)(now.number)
        title = f"Stage {numeral(now.number)}" + (
            f": {_short(now.stage.name)}" if now.stage.name else ""
        )
        brief = ("point to capture" if is_point else "payload starts") if now is first else ""
        meaning = _describe(board, now, board.team_title(board.attacker))
        if is_point and now is first:
            meaning += " The dashed rim is not a border."
        yield mark, title, meaning, brief
    if road := next((now for now in stages if not now.stage.is_point), None):
        meaning = (
            "Each turn that the attacker holds the payload’s region, it moves one arrow on. "
            "The stage is won when it gets here. The dashed rim is not a border."
        )
        yield stage_marks.checkpoint_mark(road.number), "Checkpoint", meaning, "checkpoint"
    if doors := doors_of(board):
        meaning = "As printed until this stage is won. From then on it is open."
        yield stage_marks.door_mark(min(doors.values())), "Door", meaning, "open after this stage"
    moved = [
        team for team, ids in board.spawns.items() if any(s.spawns[team] != ids for s in stages)
    ]
    if moved:
        mark = stage_marks.stage_spawn_mark("", team_colour(board, moved[0]), "I")
        meaning = "The team’s characters enter here during the stages shown."
        yield mark, "Spawn", meaning, ""


def _short(name: str) -> str:
    return fonts.shorten_text(name, 70, 3.0)


def _describe(board: Map, now: StageInPlay, attacker: str) -> str:
    def title(id_: str) -> str:
        return _short(printed_name(board.regions[id_]) if id_ in board.regions else id_)

    route, turns = now.stage.route, counted(now.stage.turns, "turn")
    task = f"capture {title(route[0])}"
    if not now.stage.is_point:
        task = f"move the payload from {title(route[0])} to {title(route[-1])}"
    clock = f"Start the clock at {turns}." if now.number == 1 else f"Add {turns} to the clock."
    spawns = [
        f"{board.team_title(team)} at {listed(map(title, ids), 3, 'or')}"
        for team, ids in now.spawns.items()
    ]
    return f"{team_subject(attacker)} must {task}. {clock}" + (
        f" Spawns: {'; '.join(spawns)}." if spawns else ""
    )
