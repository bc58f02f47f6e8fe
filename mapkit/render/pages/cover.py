"""The cover: the whole board, how its sheets go together, where the rest is, and the credit."""

from collections.abc import Sequence

import shapely

from mapkit.errors import counted
from mapkit.render import fonts
from mapkit.render.blocks import Block, column, flow_blocks, paragraph, row, words
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.pages import legend
from mapkit.render.pages.binding import Contents, Heading
from mapkit.render.pages.booklet import BODY, SIDE, WIDTH, Booklet, section
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.palette import ACCENT, INK, MUTED, PANEL, PAPER, RULE
from mapkit.render.scene import Box, Disc, Group, Item, Page, Shape, Text, around, fit_in_box, line

_STEPS = (
    "Print one-sided, at actual size. Each sheet’s ruler must measure 100 mm, or 4 inches.",
    "Where a margin says “cut here”, cut it off between the marks.",
    "From the top left, glue each cut edge onto its neighbour’s strip, up to the marks.",
    "Trim the outside of the board at the marks.",
)
_GRID = 100.0, 74.0
_LETTERING = 0.4
"""The size of the lines and labels, against those on the sheets."""
_MOST_LABELS = 100
_LEAST_LABELLED = 0.25
"""A board that is shrunk more than this has room for hardly any label."""
_MOST_FOR_LEGEND = 0.58
"""The legend may take this share of the height that the cover's board would have had."""


def cover(booklet: Booklet, tiling: SheetedPlate) -> Contents:
    return Contents(lambda headings: [_cover(booklet, tiling, headings)], "Cover")


def _cover(booklet: Booklet, tiling: SheetedPlate, contents: Sequence[Heading]) -> Page:
    drawing = tiling.plate.drawing
    head = column([_head(booklet.title, tiling), _contents(contents)], 2.0)
    foot = _assembly(tiling)
    credit = paragraph(drawing.plan.board.credit or "", WIDTH, 3.0, colour=MUTED).within(WIDTH, 40)
    bottom = booklet.paper[1] / booklet.scale - SIDE
    foot_top = bottom - credit.height - 5 - foot.height
    extent, top, floor = drawing.extent, SIDE + head.height + 6, foot_top - 10
    key = legend.table(drawing, WIDTH * 1.2, spires=bool(tiling.plate.counters)).scaled(1 / 1.2)
    spare = floor - top - WIDTH * (extent[3] - extent[1]) / (extent[2] - extent[0])
    # A wide board leaves room for the legend. Any board makes room, if its sheets have none.
    if not tiling.plate.with_legend:
        spare = max(spare, _MOST_FOR_LEGEND * (floor - top))
    key = key.within(WIDTH, spare - 6) if spare - 6 > 0.85 * key.height else Block()
    floor -= key.height and key.height + 6
    box = (SIDE, top, SIDE + WIDTH, floor)
    board = fit_in_box(_readable(drawing, extent, box), extent, box)
    (x, y), scale = board.shift, board.scale
    clip = (
        x + extent[0] * scale,
        y + extent[1] * scale,
        x + extent[2] * scale,
        y + extent[3] * scale,
    )
    items: list[Item] = [
        head.at(SIDE, SIDE),
        Group([board], clip=clip),
        key.at(SIDE, floor + 6),
        line((SIDE, foot_top - 6), (SIDE + WIDTH, foot_top - 6), weight=0.5),
        foot.at(SIDE, foot_top),
        credit.at(SIDE, bottom - credit.height),
    ]
    return booklet.page(items, None)


def _readable(drawing: BoardScene, extent: Box, box: Box) -> list[Item]:
    """The board with lines and labels that still read when it is shrunk to fit a box."""
    plan = drawing.plan
    shrink = fit_in_box((), extent, box).scale / _LETTERING
    if shrink >= 1:
        return drawing.items
    if len(plan.shapes) > _MOST_LABELS or shrink < _LEAST_LABELLED:
        return [*drawing.beneath, *drawing.tints, *drawing.lines]
    small = BoardScene(Plan(plan.board, plan.frame[2] * shrink), drawing.labels, small=True)
    over = [*small.tints, *small.lines, *small.lettering]
    return [*drawing.beneath, Group(over, scale=1 / shrink)]


def _head(title: str, tiling: SheetedPlate) -> Block:
    board = tiling.plate.drawing.plan.board
    size = max(min(22.0, WIDTH / (fonts.width_of(title, 1, "title") or 1)), 9.0)
    facts = [
        counted(len(board.regions), board.kind.noun, board.kind.plural),
        "{:.0f} × {:.0f} mm".format(*tiling.plate.size),
        f"{counted(len(tiling.layout.pages), 'sheet')} of {tiling.paper}",
    ]
    name = words(fonts.shorten_text(title, WIDTH + 0.01, size, "title"), size, "title")
    return column([name, words("  ·  ".join(facts), 4.4, "bold", ACCENT)], size * 0.17)


def _contents(contents: Sequence[Heading]) -> Block:
    entries = [
        row([words(title, 3.2, "bold"), words(f"page {page}", 3.2, colour=MUTED)], 1.0)
        for chapter, title, page in contents[1:]
        if not chapter
    ]
    return flow_blocks(entries, WIDTH, 4.5, 0.6)


def _assembly(tiling: SheetedPlate) -> Block:
    width = WIDTH - _GRID[0] - 10
    steps = [
        row([_number(n), paragraph(step, width - 7.5, BODY)], 2.5, 0)
        for n, step in enumerate(_STEPS, 1)
    ]
    note = "After a change to the board, only the sheets with a new stamp need printing again."
    advice = section(
        "Putting it together", column([*steps, paragraph(note, width, 3.0, colour=MUTED)], 2.6)
    )
    return row([section("The sheets", _grid(tiling)).widened(_GRID[0]), advice], 10, 0)


def _number(number: int) -> Block:
    digit = Text((2.5, 3.15), str(number), 3.2, PAPER, "bold", "middle")
    return Block(5, 4.2, [Disc((2.5, 2.1), 2.3, INK), digit])


def _grid(tiling: SheetedPlate) -> Block:
    """Each sheet with its name and its stamp, over the board's silhouette."""
    left, top, right, bottom = around(
        [tiling.plate.extent, *(s.tile for s in tiling.layout.sheets)]
    )
    scale = min(_GRID[0] / (right - left), _GRID[1] / (bottom - top))

    def small(box: Box) -> shapely.Polygon:
        x, y = (box[0] - left) * scale, (box[1] - top) * scale
        return shapely.box(x, y, (box[2] - left) * scale, (box[3] - top) * scale)

    tiles = {sheet.name: small(sheet.tile) for sheet in tiling.layout.sheets}
    hosts = {sheet.name: f"on {sheet.nest.host}" for sheet in tiling.layout.sheets if sheet.nest}
    ground = Shape(tiling.plate.drawing.plan.ground.simplify(0.15 / scale), RULE, opacity=0.7)
    items: list[Item] = [Shape(tile, PANEL) for tile in tiles.values()]
    items.append(Group([ground], (-left * scale, -top * scale), scale))
    for name, tile in tiles.items():
        x0, y0, x1, y1 = tile.bounds
        text = column(
            [
                words(name, 4.4, "title"),
                words(hosts.get(name) or tiling.stamps[name], 2.4, colour=MUTED),
            ],
            0,
            0.5,
        )
        text = text.within((x1 - x0) * 0.85, (y1 - y0) * 0.85)
        items += [
            Shape(tile, None, INK, 0.25),
            text.at((x0 + x1 - text.width) / 2, (y0 + y1 - text.height) / 2),
        ]
    return Block((right - left) * scale, (bottom - top) * scale, items)
