"""The sightline reference, one small map for each zone, and the index of regions."""

from collections.abc import Iterator

import shapely

from mapkit.game.zone_places import zone_titles
from mapkit.geometry.shapes import Area, repair_shape
from mapkit.model import OBJECTIVE, Map, Region
from mapkit.model.panels import panel_title
from mapkit.render import fonts, palette
from mapkit.render.blocks import (
    Block,
    capitals,
    column,
    flow_blocks,
    paragraph,
    row,
    rows_within,
    words,
)
from mapkit.render.board import marks
from mapkit.render.board.arranging import best_spot
from mapkit.render.board.own_marks import mark_badge
from mapkit.render.board.panel_frames import frames
from mapkit.render.board.plan import Plan
from mapkit.render.board.stage_marks import stage_banners
from mapkit.render.names import in_name_order, printed_name
from mapkit.render.pages.booklet import WIDTH, Booklet
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.palette import INK, MUTED, PANEL
from mapkit.render.scene import Box, Group, Item, Page, Shape, line

RULE = "Regions that are lit together all see each other."
_GAP = 5.0
_TALLEST = 1.1
"""A zone's map, in its own widths."""
_MOST_OUTLINES = 400
_MOST_NAMES = 30
_INDEX_COLUMN = (WIDTH - 10) / 2


def lit_zones(board: Map) -> dict[int, list[str]]:
    """The regions that see through each zone. Hex boards have no zones."""
    zones = board.zones if board.kind.has_zones else {}
    lit = {z: [i for i in ids if not board.regions[i].vision_loss] for z, ids in zones.items()}
    return {zone: list(dict.fromkeys(ids)) for zone, ids in lit.items() if ids}


def _extent(plan: Plan) -> Box:
    whole = shapely.GeometryCollection([plan.ground, *frames(plan)])
    return plan.frame if whole.is_empty else whole.bounds


def zone_cards(plan: Plan, width: float) -> list[Block]:
    """For each zone, the board with that zone's regions lit, over its badge and their names."""
    left, top, right, bottom = _extent(plan)
    scale = min(width / (right - left), _TALLEST * width / (bottom - top))
    height = (bottom - top) * scale

    def small(shape: Area) -> Area:
        moved = shapely.transform(shape, lambda points: (points - (left, top)) * scale)
        return shapely.simplify(moved, 0.06)

    shapes = {id_: small(shape) for id_, shape in plan.shapes.items()}
    outlines = list(shapes.values()) if len(shapes) <= _MOST_OUTLINES else []
    base: list[Item] = [Shape(shape, PANEL, palette.RULE, 0.12) for shape in outlines]
    base.append(Shape(small(plan.ground), None if outlines else PANEL, MUTED, 0.18))
    base += [Shape(small(repair_shape(frame)), None, palette.RULE, 0.15) for frame in frames(plan)]
    cards, headings = [], zone_titles(plan.board)
    for zone, ids in lit_zones(plan.board).items():
        lit = [Shape(shapes[id_], palette.zone_colour(zone), INK, 0.18) for id_ in ids]
        picture = Block(width, height, [Group(base, shared=f"map{width:.0f}"), *lit])
        regions = sorted((plan.board.regions[id_] for id_ in ids), key=in_name_order)
        names = [fonts.shorten_text(printed_name(region), 70, 2.6) for region in regions]
        text = paragraph(_names(names), width - marks.SIZE - 1.2, 2.6, colour=MUTED)
        heading = _zone_heading(headings[zone], zone in plan.board.zone_names, width)
        caption = row([marks.zone_badge(zone), column([heading, text], 0.3)], 1.2, 0)
        cards.append(column([picture, caption], 1.0))
    return cards


def _zone_heading(title: str, is_name: bool, width: float) -> Block:
    """A name is larger than words that only say where a zone lies."""
    size, room = 3.5 if is_name else 2.7, width - marks.SIZE - 1.2
    return paragraph(fonts.shorten_text(title, 2.6 * room, size, "bold"), room, size, "bold")


def _names(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def sightline_pages(booklet: Booklet, plan: Plan) -> list[Page]:
    """The largest maps that fit one page; with too many zones for that, four in a row."""
    if not lit_zones(plan.board):
        return []
    left, top, right, bottom = _extent(plan)
    for across in (2, 3, 4):
        width = (WIDTH + _GAP) / across - _GAP
        maps = (
            -(-len(lit_zones(plan.board)) // across)
            * width
            * min((bottom - top) / (right - left), _TALLEST)
        )
        if across < 4 and maps > booklet.depth:
            continue
        cards = zone_cards(plan, width)
        rows = [row(part, _GAP, 0) for part in rows_within(cards, WIDTH, _GAP)]
        if column(rows, _GAP).height <= booklet.depth:
            break
    lead = f"{RULE} Sight does not chain from one zone to the next."
    return booklet.pages("Sightlines", lead, rows, _GAP)


def index_pages(booklet: Booklet, tiling: SheetedPlate) -> list[Page]:
    """Every region in alphabetical order, with its sheet, its elevation and its zones."""
    plan = tiling.plate.drawing.plan
    regions = sorted(plan.board.regions.values(), key=in_name_order)
    sheets = dict(_sheets_of(tiling))
    staged = stage_banners(plan.board, tiling.plate.drawing.road.lined, brief=True)
    lines = [
        _index_line(plan.board, r, sheets.get(r.id, ""), staged.get(r.id, [])) for r in regions
    ]
    head = _index_row(
        *(capitals(word, 2.3, MUTED) for word in ("Region", "Sheet", "Elev.", "Zones"))
    )
    depth = min(booklet.depth - head.height, sum(entry.height for entry in lines) / 2 + 7)
    columns: list[list[Block]] = []
    for entry in lines:
        if not columns or sum(other.height for other in columns[-1][1:]) + entry.height > depth:
            columns.append([head])
        columns[-1].append(entry)
    spreads = [row(map(column, columns[n : n + 2]), 10, 0) for n in range(0, len(columns), 2)]
    lead = "Where to find each region, how high it is, and which zones it is in."
    return booklet.pages("Regions", lead, spreads, 1e3)


def _sheets_of(tiling: SheetedPlate) -> Iterator[tuple[str, str]]:
    drawing, sheets = tiling.plate.drawing, tiling.layout.sheets
    tiles = shapely.STRtree([shapely.box(*sheet.tile) for sheet in sheets])
    for id_, shape in drawing.plan.shapes.items():
        if not shape.is_empty:
            spot = drawing.labelling.spots.get(id_) or best_spot(
                drawing.plan.insets.get(id_, shape)
            )
            yield id_, sheets[int(tiles.nearest(shapely.Point(spot)))].name


def _index_line(board: Map, region: Region, sheet: str, staged: list[Block]) -> Block:
    signs = [marks.objective_mark(brief=True)] if OBJECTIVE in region.tags else []
    if board.stages:
        signs = staged
    elif region.spawn:
        colour = marks.team_colour(board, region.spawn)
        signs.append(marks.spawn_mark(board.team_title(region.spawn), colour, True))
    for mark in board.marks_in(region):
        title = words(fonts.shorten_text(mark.title, 50, 4.0), 4.0, colour=MUTED)
        signs = [*signs, row([mark_badge(mark), title], 0.6)]
    if region.panel is not None:
        panel = fonts.shorten_text(panel_title(board, region.panel), 36, 2.5)
        signs.append(words(panel, 2.5 / 0.62, colour=MUTED))
    name = words(fonts.shorten_text(printed_name(region), 70, 3.2, "bold"), 3.2, "bold")
    if name.width > 38:
        name = paragraph(
            fonts.shorten_text(printed_name(region), 180, 3.2, "bold"), 38, 3.2, "bold"
        )
    title = flow_blocks([name, *(sign.scaled(0.62) for sign in signs)], 39, 1.0, 0.2)
    zones = [marks.zone_badge(zone) for zone in sorted(set(region.zones))]
    badges = [marks.vision_loss_mark()] if region.vision_loss else zones
    elevation = row(
        [words(str(region.elevation), 3.2), marks.elevation_mark(region.elevation).scaled(0.7)], 1
    )
    sight = flow_blocks((badge.scaled(0.8) for badge in badges), _INDEX_COLUMN - 61, 0.1, 0.1)
    return _index_row(title, words(sheet, 3.2), elevation, sight)


def _index_row(name: Block, sheet: Block, elevation: Block, zones: Block) -> Block:
    cells = row([name.widened(40), sheet.widened(11), elevation.widened(10), zones])
    height = max(cells.height + 1.6, 6.4)
    rule = line((0, height), (_INDEX_COLUMN, height), colour=palette.RULE, weight=0.15)
    return Block(_INDEX_COLUMN, height, [cells.at(0, (height - cells.height) / 2), rule])
