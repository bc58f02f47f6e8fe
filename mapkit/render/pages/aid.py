"""The player aid: moving, sight, range and elevation on one page."""

import shapely

from mapkit.game.attacks import hit_modifier
from mapkit.model import Crossing, Hex, Map
from mapkit.model.panels import has_storeys, panel_title
from mapkit.render import fonts
from mapkit.render.blocks import Block, column, paragraph, row, words
from mapkit.render.board import marks
from mapkit.render.pages import diagrams, legend
from mapkit.render.pages.booklet import BODY, WIDTH, Booklet, section
from mapkit.render.pages.plate import Plate
from mapkit.render.palette import MUTED, PANEL, RULE
from mapkit.render.scene import Page, Shape, line

_HALF = (WIDTH - 10) / 2


def aid_page(booklet: Booklet, plate: Plate, *, with_turn: bool) -> list[Page]:
    """A hex board's aid leaves out the rules that it does not use."""
    board = plate.drawing.plan.board
    layout, has_spires = board.hex, bool(plate.counters or board.kind.spires)
    place = board.kind.noun, board.kind.plural
    sections = [
        *([_turn()] if with_turn else []),
        _explain_movement(plate, *place, has_spires),
        _hex_sight(board, layout, has_spires) if layout else _zone_sight(plate),
        _range(plate, *place, has_spires),
        *([_elevation(plate)] if legend.uses_elevation(board) else []),
        *([_between_floors(board)] if has_storeys(board) else []),
        *([_marks(board)] if board.hex and board.marks_in_use else []),
    ]
    rule = Block(WIDTH, 0.2, [line((0, 0), (WIDTH, 0), colour=RULE, weight=0.2)])
    spare = booklet.depth - sum(part.height for part in sections)
    parts = [block for part in sections for block in (rule, part)][1:]
    page = column(parts, min(max(spare / (2 * len(sections) - 2) - 0.2, 2.5), 7.0))
    lead = "Who can go where, who sees whom, and how hard a shot is."
    return booklet.pages("Player aid", lead, [page], 0)


def _text(*sentences: str, width: float = _HALF) -> Block:
    return column([paragraph(sentence, width, BODY) for sentence in sentences], 1.6)


def _turn() -> Block:
    phases = (
        (
            "Move phase",
            "The team that owns the turn moves its characters. Teams own turns alternately.",
        ),
        ("Attack phase", "All characters of both teams act, the highest attack priority first."),
    )
    cells = [
        column([words(name, BODY, "bold"), _text(rule)], 0.5).widened(_HALF)
        for name, rule in phases
    ]
    return section("A turn", row(cells, 10, 0))


def _explain_movement(plate: Plate, place: str, places: str, has_spires: bool) -> Block:
    cells = [
        row(
            [
                entry.symbol.widened(13, 0.5),
                column(
                    [words(entry.title, BODY, "bold"), paragraph(entry.meaning, _HALF - 15, 3.1)]
                ),
            ],
            2,
            0.2,
        ).widened(_HALF)
        for entry in legend.line_entries(plate.drawing)
    ]
    table = column([row(cells[n : n + 2], 10, 0) for n in range(0, len(cells), 2)], 2.0)
    rule = (
        f"Move each character up to its movement value in {places}, one border at a time. "
        f"{places.capitalize()} that meet only at a corner are not neighbours."
        if place != "hex"
        else "Move each character up to its movement value in hexes."
        + (" Nobody enters a Spire." if has_spires else "")
    )
    return section("Moving", _text(rule, width=WIDTH), table)


def _zone_sight(plate: Plate) -> Block:
    board = plate.drawing.plan.board
    ways = "Stairs, drops and links" if has_storeys(board) else "Links"
    rules = _text(
        "Two regions see each other if they share a zone number. Every region sees itself. "
        "Borders and elevation make no difference."
        + (f" {ways} give no sight by themselves." if board.links else "")
    )
    lost = "A Vision Loss region is hatched. It sees no other region, and no other sees it."
    rules = column(
        [rules, row([marks.vision_loss_mark(), paragraph(lost, _HALF - 8, BODY)], 2)], 2.4
    )
    said = "The Ledge sees both others. Yard and Tower share no number, so neither sees the other."
    return row([section("Sight", rules).widened(_HALF), _figure(True, said)], 10, 0)


def _hex_sight(board: Map, layout: Hex, has_spires: bool) -> Block:
    lost = Block()
    if any(region.vision_loss for region in board.regions.values()):
        said = "A Vision Loss hex is hatched. It sees no other hex, and no other sees it."
        lost = row([marks.vision_loss_mark(), paragraph(said, WIDTH - 8, BODY)], 2)
    if not has_spires:
        rule = "Every hex sees every other" + (", but for these:" if lost.width else ".")
        return section("Sight", _text(rule, width=WIDTH), lost)
    rule = "Draw a line from the attacker (A) to the defender (D), centre to centre. "
    if layout.sight == "edge":
        rule += "Only Spires next to the defender count, so sight can be one-way."
    else:
        rule += "Blocked beats roll, and there is only ever one roll."
    cases = row(diagrams.spire_cases(layout, (WIDTH - 16) / 3), 8, 0)
    return section(f"Sight: the {layout.sight} rule", _text(rule, width=WIDTH), cases, lost)


def _range(plate: Plate, place: str, places: str, has_spires: bool) -> Block:
    rules = [
        f"A target must be in sight, and at most the ability’s range in {places} away. "
        f"Your own {place} is at 0.",
        "Count the fewest steps.",
    ]
    edges = plate.drawing.plan.graph.edges
    if place != "hex" or any(edge.crossing is not Crossing.OPEN for edge in edges):
        rules[1] += (
            " A shot doesn’t walk, so open, climb and blocked borders all count as one step."
        )
    if has_spires:
        rules[1] += " A Spire’s hex is one step, like any other."
    if place != "hex" or plate.drawing.plan.board.links:
        rules[1] += " A link is one step."
    if any(edge.apart for edge in plate.drawing.plan.graph.edges):
        rules.append("A border marked as apart is no step.")
    if place == "hex":
        return section("Range", _text(" ".join(rules), width=WIDTH))
    said = "The Tower is at range 2 from the Yard, though nobody can walk there."
    return row([section("Range", _text(*rules)).widened(_HALF), _figure(False, said)], 10, 0)


def _marks(board: Map) -> Block:
    """The rules page has the whole of a long text."""
    cells = [legend.mark_cell(mark).widened(_HALF) for mark in board.marks_in_use]
    rows = [row(cells[n : n + 2], 10, 0) for n in range(0, len(cells), 2)]
    return section("Terrain and marks", column(rows, 2.0))


def _figure(zones: bool, caption: str) -> Block:
    picture = diagrams.three_regions(_HALF, zones=zones)
    return column([picture, paragraph(caption, _HALF, 3.0, colour=MUTED)], 2.2)


def _elevation(plate: Plate) -> Block:
    heading = "Elevation" + (", on one floor" if has_storeys(plate.drawing.plan.board) else "")
    rules = _text(
        "Unmarked ground is at 0. Green with one chevron is 1, and yellow with two is 2. "
        "The band of that colour round raised ground is not a border.",
        "The hit-check is 1 lower for each level that the target is below you, and 1 higher for "
        "each level above. A lower check is easier.",
    )
    elevations = range(3)
    head = [
        _cell(words("Hit-check", 3.1, "bold"), 25),
        *(_cell(_elevation_heading("target", n)) for n in elevations),
    ]
    rows = [row(head)]
    for mine in elevations:
        cells = [_change_cell(hit_modifier(mine, n)) for n in elevations]
        rows.append(row([_cell(_elevation_heading("attacker", mine), 25), *cells]))
    return row([section(heading, rules).widened(_HALF), column(rows)], 10, 0)


def _between_floors(board: Map) -> Block:
    """The example has two of the board's own floors, and chevrons that say the opposite."""
    floors = {panel.storey: panel.id for panel in [*board.panels.values()][::-1] if panel.storey}
    other = min(floors, key=lambda storey: (abs(storey), -storey))
    high, low = (
        fonts.shorten_text(panel_title(board, floors.get(storey)), 40, BODY)
        for storey in (max(other, 0), min(other, 0))
    )
    rules = _text(
        "If the target is on another floor, ignore the chevrons and count storeys.",
        f"Say you are at elevation 0 on “{high}”, and the target is at elevation 2 on “{low}”. "
        f"That is −{min(abs(other), 2)}, not +2.",
    )
    cases = {"2+ below": -2, "1 below": -1, "1 above": 1, "2+ above": 2}
    cells = [
        column([_cell(words(where, 3.1), 15.0), _change_cell(change, 15.0)])
        for where, change in cases.items()
    ]
    head = column(
        [_cell(words(text, 3.1, "bold"), 25) for text in ("Target’s storey", "Hit-check")]
    )
    return row([section("Between floors", rules).widened(_HALF), row([head, *cells])], 10, 0)


def _change_cell(change: int, width: float = 20.0) -> Block:
    text = f"{change:+d}".replace("-", "−").replace("+0", "0")
    return _cell(words(text, 4.0, "bold"), width, shaded=True)


def _elevation_heading(who: str, elevation: int) -> Block:
    return row([words(f"{who} {elevation}", 3.1), marks.elevation_mark(elevation).scaled(0.7)], 1)


def _cell(content: Block, width: float = 20.0, *, shaded: bool = False) -> Block:
    back = [Shape(shapely.box(0.3, 0.3, width - 0.3, 6.7), PANEL)] if shaded else []
    x = 0 if width > 20 else (width - content.width) / 2
    return Block(width, 7.0, [*back, content.at(x, (7.0 - content.height) / 2)])
