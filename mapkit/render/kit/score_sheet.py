"""The page that lies beside the board: the priority ladder, and the clock or the score."""

from collections.abc import Iterator

from mapkit.game.stages import stages_in_play
from mapkit.model.stages import MOST_OVERTIME
from mapkit.render import fonts
from mapkit.render.blocks import Block, column, flow_blocks, paragraph, row, words
from mapkit.render.board.stage_marks import printed_name
from mapkit.render.kit.faces import fit_name, number_disc, team_panel
from mapkit.render.kit.game import Member, PrintedGame, Side
from mapkit.render.kit.tracks import track
from mapkit.render.pages.booklet import WIDTH, Booklet, section
from mapkit.render.palette import INK, MUTED, PANEL, ROUTE, dark_enough
from mapkit.render.scene import Page, Shape, rounded_box

_RUNG = 16.0
_SIDE = (WIDTH - _RUNG) / 2 - 2
_CELL = 9.0


def score_pages(booklet: Booklet, game: PrintedGame) -> list[Page]:
    tracks = _stage_tracks(game) if game.board.stages else _objective_tracks(game)
    rows = [*_ladder(game), *(column([Block(1, 2.5), part]) for part in (_owner(game), *tracks))]
    return booklet.pages("Score sheet", "Keep this beside the board.", rows, 1.2)


def _ladder(game: PrintedGame) -> Iterator[Block]:
    ties = (
        "On one rung, the turn’s owner picks first, and then the teams pick by turns."
        if game.rules.alternate_ties
        else "On one rung, all the characters of the turn’s owner go first."
    )
    first, second = (_title(side, _SIDE) for side in game.sides)
    names = row([first.widened(_SIDE, 1), Block(_RUNG + 4, 1), second])
    yield section(
        "Priority ladder", _note(f"In the attack phase, act from the top down. {ties}"), names
    )
    for priority in sorted({character.priority for character in game.characters}, reverse=True):
        left, right = (
            flow_blocks(
                (_chip(side, m) for m in side.members if m.character.priority == priority),
                *(_SIDE, 1.2, 1.0, align),
            ).widened(_SIDE, align)
            for side, align in zip(game.sides, (1.0, 0.0), strict=True)
        )
        number = words(str(priority).replace("-", "−"), 5.5, "title").within(_RUNG, 8)
        rung = row([left, number.widened(_RUNG, 0.5), right], 0.5)
        back = Shape(rounded_box((0, 0, WIDTH, rung.height + 2), 1.5), PANEL)
        yield Block(WIDTH, rung.height + 2, [back, rung.at(1.5, 1)])


def _chip(side: Side, member: Member) -> Block:
    width, height = _SIDE / 2 - 0.7, 7.0
    items, ink = team_panel(side, width, height, 1.4)
    name = fit_name(member.name, width - 9, height - 1.4, 3.5, ink, "bold")
    items += [
        number_disc(side, member.number, 4.4).at(1.4, 1.3),
        name.at(7.2, (height - name.height) / 2),
    ]
    return Block(width, height, items)


def _owner(game: PrintedGame) -> Block:
    boxes = []
    for side in game.sides:
        items, ink = team_panel(side, _SIDE, _CELL, 1.4)
        name = fit_name(side.title, _SIDE - 14, _CELL - 2, 3.8, ink, "bold")
        boxes.append(Block(_SIDE, _CELL, [*items, name.at(3, (_CELL - name.height) / 2)]))
    return section("Whose turn", row(boxes, _RUNG + 4))


def _objective_tracks(game: PrintedGame) -> Iterator[Block]:
    rules = game.rules
    if game.board.objectives:
        scorers = [side for side in game.sides if side.id != rules.defender]
        yield _race("Points", scorers, rules.hold_to_win, rules.turn_limit)
    yield _race("Eliminations", game.sides, rules.eliminations_to_win, 99)
    last = rules.turn_limit
    yield section("Turn", track(range(1, last + 1), WIDTH, 7.0, INK, strong=last, most_rows=4))


def _race(heading: str, sides: list[Side], to_win: int, otherwise: int) -> Block:
    numbers = range((to_win or otherwise) + 1)
    lines = (
        row(
            [
                _title(side, 22).widened(24),
                track(numbers, WIDTH - 24, 7.5, side.colour, strong=to_win or None),
            ]
        )
        for side in sides
    )
    return section(heading, column(lines, 1.0))


def _stage_tracks(game: PrintedGame) -> Iterator[Block]:
    stages = [now.stage for now in stages_in_play(game.board)]
    adds = [
        f"{stage.turns} for {title}"
        for stage, title in zip(stages[1:], _titles(game)[1:], strict=True)
    ]
    note = f"Start at {stages[0].turns}, and take 1 off at the end of every turn."
    if adds:
        note += f" Add {', then '.join(adds)}."
    numbers = range(sum(stage.turns for stage in stages), -1, -1)
    yield section(
        "Clock",
        _note(note),
        track(numbers, WIDTH, 10.5, ROUTE, strong=stages[0].turns, most_rows=5),
    )
    overtime = track(range(1, MOST_OVERTIME + 1), WIDTH, _CELL, INK, strong=MOST_OVERTIME)
    yield section("Overtime", overtime)
    if any(stage.is_point for stage in stages):
        needed = game.rules.hold_to_win
        yield section(
            "Scores on the point", track(range(needed + 1), WIDTH, _CELL, ROUTE, strong=needed)
        )


def _titles(game: PrintedGame) -> list[str]:
    names = map(printed_name, stages_in_play(game.board))
    return [f"“{fonts.shorten_text(name, 50, 3.1)}”" for name in names]


def _title(side: Side, width: float) -> Block:
    return fit_name(side.title, width, 7.0, 3.6, dark_enough(side.colour), "bold")


def _note(text: str) -> Block:
    return paragraph(text, WIDTH, 3.1, colour=MUTED)
