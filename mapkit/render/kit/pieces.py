"""What is cut out and put on the table: standees or counters, the payload, tokens and markers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import shapely

from mapkit.game.stages import doors_of
from mapkit.model.roster import Effect
from mapkit.render.blocks import Block, capitals, column, paragraph, row, words
from mapkit.render.board.plan import Plan
from mapkit.render.board.stage_marks import cart, numeral
from mapkit.render.kit.ability_words import status_changes
from mapkit.render.kit.faces import figure, fit_name, number_disc, portrait, team_panel
from mapkit.render.kit.game import Member, PrintedGame, Side, timer_of
from mapkit.render.line_breaks import graphemes
from mapkit.render.pages.booklet import WIDTH, Booklet
from mapkit.render.pages.cutouts import counter_size, true_size_rows
from mapkit.render.palette import ACCENT, INK, PAPER, ROUTE, TEAMS, paler
from mapkit.render.scene import Group, Item, Page, Shape

_STANDEE = 12.0, 30.0
"""The least and the greatest width. Between them, it is as wide as the board's pin."""
_TOKEN = 12.0, 15.0
_MARKER = 4.5
_MOST_TOKENS = 12
_HELPS, _HARMS = TEAMS[3], "#3d3650"
_FOLD = (0.8, 0.7)


Kind = Literal["Standees", "Counters", "Statuses", "Doors", "Markers"]
_ADVICE: dict[Kind, tuple[str, float]] = {
    "Counters": ("Along the foot of each: its priority, move and weapon range.", 1.5),
    "Standees": (
        "Fold on the dashes, faces outward. Glue one grey flap over the other, as a base.",
        1.5,
    ),
    "Statuses": ("Lay one below its bearer’s card, at the number in its corner.", 0),
    "Doors": ("When its stage is won, lay one on each door.", 1.5),
    "Markers": ("One for each track. Small cubes, paper clips or a pencil do as well.", 0),
}
"""What each kind is for, and the gap between two of them."""


@dataclass(frozen=True)
class Piece:
    """`count` alike. One that starts on the board has a `home`. A character's has a `member`."""

    kind: Kind
    name: str
    face: Block
    count: int = 1
    home: str | None = None
    side: Side | None = None
    member: Member | None = None


def pieces_for(plan: Plan, game: PrintedGame) -> list[Piece]:
    board, pieces = game.board, list[Piece]()
    are_flat = board.kind.piece == "counter"
    kind: Kind = "Counters" if are_flat else "Standees"
    size = counter_size(plan) if are_flat else min(max(board.print.pin, _STANDEE[0]), _STANDEE[1])
    for side in game.sides:
        spawns = board.spawns[side.id]
        for number, member in enumerate(side.members):
            face = (_counter if are_flat else _standee_face)(side, member, size)
            pieces.append(
                Piece(kind, member.name, face, 1, spawns[number % len(spawns)], side, member)
            )
    if roads := [stage for stage in board.stages if not stage.is_point]:
        face = _payload_face(size, size if are_flat else size * 1.4)
        pieces.append(Piece(kind, "Payload", face, home=roads[0].route[0]))
    pieces += [Piece("Statuses", e.title, _token(e), _tokens_needed(game, e)) for e in game.effects]
    pieces += [Piece("Doors", "Open door", _door(n)) for n in sorted(doors_of(board).values())]
    return pieces + [
        Piece(
            "Markers",
            f"Marker, {side.title}",
            _marker(side),
            _markers_needed(game, side),
            side=side,
        )
        for side in game.sides
    ]


def piece_pages(booklet: Booklet, pieces: list[Piece]) -> list[Page]:
    rows: list[Block] = []
    for kind, (how, gap) in _ADVICE.items():
        faces = [piece.face for piece in pieces if piece.kind == kind for _ in range(piece.count)]
        if faces:
            cut_out = [_standee(face) for face in faces] if kind == "Standees" else faces
            first, *rest = true_size_rows(booklet, cut_out, gap)
            title = column([capitals(kind, 3.5, ACCENT), paragraph(how, WIDTH, 3.1)], 0.6)
            rows += [column([Block(1, 2), title, first], 1.8), *rest]
    lead = "Print at actual size, on card if you can, and cut out."
    return booklet.pages("Pieces", lead, rows, 1.5)


def _add_cutting_line(width: float, height: float, items: list[Item]) -> Block:
    return Block(width, height, [*items, Shape(shapely.box(0, 0, width, height), None, INK, 0.12)])


def _middle(block: Block, width: float, top: float, bottom: float) -> Item:
    return block.at((width - block.width) / 2, (top + bottom - block.height) / 2)


def _standee_face(side: Side, member: Member, width: float) -> Block:
    """Its whole figure, or else its initial, over its name and its number."""
    inner = width - 1.8
    face = figure(member.character, inner, inner * 2)
    more = max(face.height - inner, 0)
    height = width * 2 + more
    items, ink = team_panel(side, width, height, 0.05)
    if not face.width:
        initial = "".join(graphemes(member.name.strip())[:1]).upper()
        face = words(initial, inner * 0.85, "title", ink).within(inner, inner)
    name = fit_name(member.name, inner, width * 0.48, width * 0.24, ink, "bold", 0.5)
    disc = number_disc(side, member.number, width * 0.38)
    items += [
        _middle(face, width, 0.9, 0.9 + inner + more),
        _middle(name, width, width - 0.6 + more, width * 1.48 + more),
        _middle(disc, width, width * 1.5 + more, height - 1.1),
    ]
    return Block(width, height, items)


def _standee(face: Block) -> Block:
    """A strip of flap, face, face and flap, which folds into a tent."""
    width, height, flap = face.width, face.height, face.width * 0.7
    length = 2 * (height + flap)
    items: list[Item] = [Shape(shapely.box(0, 0, width, length), paler(INK, 0.1))]
    items += [Group(face.items, (width, flap + height), turn=180), face.at(0, flap + height)]
    for y in (flap, flap + height, length - flap):
        fold = shapely.LineString([(0, y), (width, y)])
        items += [Shape(fold, stroke=PAPER, weight=0.3), Shape(fold, stroke=INK, dash=_FOLD)]
    return _add_cutting_line(width, length, items)


def _counter(side: Side, member: Member, size: float) -> Block:
    character, inner = member.character, size - 2.2
    items, ink = team_panel(side, size, size, 0.05)
    head = row(
        [portrait(character, size * 0.36), number_disc(side, member.number, size * 0.28)],
        size * 0.05,
    )
    name = fit_name(member.name, inner, size * 0.26, size * 0.2, ink, "bold", 0.5)
    figures = f"{character.priority} · {character.movement} · {character.weapon_range}"
    foot = words(figures, size * 0.19, "bold", ink)
    whole = column([head, name, foot], size * 0.02, 0.5).within(inner, inner)
    return _add_cutting_line(size, size, [*items, _middle(whole, size, 0, size)])


def _payload_face(width: float, height: float) -> Block:
    text = capitals("Payload", 2.0, PAPER).scaled(width / 12).within(width - 1.4, height)
    whole = column([cart().scaled(width / 6.5), text], width * 0.08, 0.5)
    return Block(
        width,
        height,
        [Shape(shapely.box(0, 0, width, height), ROUTE), _middle(whole, width, 0, height)],
    )


def _tokens_needed(game: PrintedGame, effect: Effect) -> int:
    """As many as can be in play at once, within reason."""
    count = 0
    for ability in game.abilities:
        uses = math.ceil(timer_of(effect) / max(ability.cooldown, 1))
        if effect in ability.effects and ability.target != "self":
            count += len(game.characters) // 2 if ability.strikes_all else uses
        count += effect in ability.self_effects or (
            effect in ability.effects and ability.target == "self"
        )
    return min(count, len(game.characters), _MOST_TOKENS)


def _token(effect: Effect) -> Block:
    width, height = _TOKEN
    colour = _HELPS if effect.helps else _HARMS
    name = fit_name(effect.title, width - 1.2, 4.8, 2.5, PAPER, "bold", 0.5)
    does = fit_name(", ".join(status_changes(effect)), width - 1.2, 6.9, 2.0, INK, "regular", 0.5)
    timer = words(str(timer_of(effect)), 2.6, "bold", colour)
    items: list[Item] = [
        Shape(shapely.box(0, 0, width, height), paler(colour, 0.08)),
        Shape(shapely.box(0, 0, width, 5.2), colour),
        _middle(name, width, 0, 5.2),
        _middle(does, width, 5.4, 12.4),
        timer.at(width - timer.width - 0.8, height - timer.height - 0.1),
    ]
    return _add_cutting_line(width, height, items)


def _door(stage: int) -> Block:
    text = column(
        [capitals("Open", 2.6, PAPER), words(f"after {numeral(stage)}", 2.3, colour=PAPER)], 0, 0.5
    )
    return _add_cutting_line(
        14, 9, [Shape(shapely.box(0, 0, 14, 9), ROUTE), _middle(text, 14, 0, 9)]
    )


def _markers_needed(game: PrintedGame, side: Side) -> int:
    """One for each track on the team's cards, and some for the score sheet."""

    def each() -> Iterator[int]:
        for member in side.members:
            yield len(str(member.character.health)) if member.character.health > 28 else 1
            for ability in member.character.abilities:
                yield (ability.cooldown > 1) + bool(ability.charge)

    return sum(each()) + 6


def _marker(side: Side) -> Block:
    items, _ = team_panel(side, _MARKER, _MARKER, 0.05)
    return Block(
        _MARKER, _MARKER, [*items, Shape(shapely.box(0, 0, _MARKER, _MARKER), None, PAPER, 0.25)]
    )
