"""What each region's label says: its name, its marks, and an inset room's ways out."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from mapkit.game.graph import Edge, may_cross
from mapkit.geometry.shapes import XY, Area
from mapkit.model import OBJECTIVE, Crossing, Map, Pair, Region
from mapkit.render import fonts
from mapkit.render.blocks import Block, capitals, column, flow_blocks, row, words
from mapkit.render.board import marks
from mapkit.render.board.own_marks import mark_badge
from mapkit.render.board.plan import Plan
from mapkit.render.board.stage_marks import stage_banners
from mapkit.render.board.stairs import way_mark
from mapkit.render.names import number_of, printed_name
from mapkit.render.palette import CROSSINGS, INK, MUTED, PAPER

_NAME = 4.1
_HEX_NAME = 3.1
_NUMBER = 2.7
_HALO = 0.7
_LONGEST_LINE = 46.0
_LONGEST_ROW = 37.0
_WAY = 2.9


@dataclass(frozen=True)
class Caption:
    """Each part in its forms, the best first. A part that the region lacks is an empty block."""

    names: list[Block]
    marks: list[Block]
    ways: Block

    def enlarged(self, by: float) -> "Caption":
        names, marks = ([form.scaled(by) for form in forms] for forms in (self.names, self.marks))
        return Caption(names, marks, self.ways)


def captions(
    plan: Plan,
    letters: Mapping[Edge, str],
    lined: Container[Pair],
    elsewhere: Container[tuple[Edge, str]] = (),
) -> dict[str, Caption]:
    """Every region's caption, given the letters of the ways that have no line, and the rest.

    It leaves out the ends of links that are marked `elsewhere`.
    """
    board, found = plan.board, {}
    staged = [stage_banners(board, lined, brief) for brief in (False, True)]
    for id_, region in board.regions.items():
        edges = plan.edges_of[id_]
        links = [
            (letters[edge], edge)
            for edge in edges
            if edge in letters and (edge, id_) not in elsewhere
        ]
        ways = _ways(board, region, edges) if id_ in plan.insets else Block()
        forms = _marks(board, region, links, [banners.get(id_, []) for banners in staged])
        found[id_] = Caption(_names(board, region), forms, ways)
    return found


def _names(board: Map, region: Region) -> list[Block]:
    if number := number_of(region):
        return [words(number, _NUMBER, "bold", halo=_HALO * 0.7)]
    text, size = region.title, _NAME
    if not board.kind.has_own_ids:
        text, size = region.name or "", _HEX_NAME
    text = fonts.shorten_text(text, 4 * _LONGEST_LINE, size, "bold")
    whole = fonts.width_of(text, size, "bold")
    longest_word = max((fonts.width_of(word, size, "bold") for word in text.split()), default=0)
    widths = (whole, whole * 0.5, whole * 0.65, whole * 0.36)
    limits = (min(max(width, longest_word) + 0.01, _LONGEST_LINE) for width in widths)
    forms = sorted(
        dict.fromkeys(tuple(fonts.wrap_text(text, w, size, "bold")) for w in limits), key=len
    )
    return [
        column([words(line, size, "bold", halo=_HALO) for line in lines], -2 * _HALO - 0.35, 0.5)
        for lines in forms[:3]
    ]


def _marks(
    board: Map, region: Region, links: list[tuple[str, Edge]], staged: list[list[Block]]
) -> list[Block]:
    """`staged` has the stages' banners in full, and in brief."""
    is_objective = OBJECTIVE in region.tags and not board.stages
    zones = [marks.zone_badge(zone) for zone in sorted(board.kind.zones_of(region))]
    small = [
        marks.elevation_mark(region.elevation),
        *([marks.vision_loss_mark()] if region.vision_loss else zones),
        *map(mark_badge, board.marks_in(region)),
        *(way_mark(board, letters, edge, region.id) for letters, edge in sorted(links, key=str)),
    ]
    forms: dict[tuple[float, float], Block] = {}
    for rows, brief in ((1, False), (1, True), (2, True), (3, True)):
        objective = [marks.objective_mark(brief)] if is_objective else []
        banners, signs = ([], small + objective) if brief else (objective, small)
        banners += staged[brief]
        if region.spawn and not board.stages:
            banners.append(
                marks.spawn_mark(
                    board.team_title(region.spawn), marks.team_colour(board, region.spawn), brief
                )
            )
        signs = [sign for sign in signs if sign.width]
        width = min(sum(sign.width + 0.2 for sign in signs) / rows + 1.6 * rows, _LONGEST_ROW)
        form = column([flow_blocks(signs, width, 0.2, 0.1, 0.5), *banners], 0.3, 0.5)
        forms.setdefault((form.width, form.height), form)
    return list(forms.values())


def hex_tag(name: str, hexagon: Area, *, on_spire: bool = False) -> tuple[Block, XY]:
    """A hex's name and where it goes: at the same place, near the top, in every hex."""
    centre, side = hexagon.centroid, hexagon.length / 6
    size = min(_HEX_NAME * 1.3, side * 0.23)
    colour, halo = (PAPER, 0.0) if on_spire else (INK, size * 0.13)
    tag = words(name, size, "bold", colour, halo=halo)
    return tag, (centre.x - tag.width / 2, centre.y - side * 0.58 - tag.height / 2)


def _way_out(edge: Edge, rise: int) -> str:
    """What a border or a link is to a character who leaves by it, in a word."""
    walkable = may_cross(edge.crossing, 0, rise, climber=False)
    if edge.crossing is Crossing.CLIMB and walkable:
        return "drop"
    return "apart" if edge.apart else edge.crossing.value


def _ways(board: Map, region: Region, edges: list[Edge]) -> Block:
    if not edges:
        return Block()
    rows = []
    for edge in edges:
        other = board.regions[edge.between[edge.between[0] == region.id]]
        how = words(
            _way_out(edge, board.rise(region.id, other.id)), _WAY, "bold", CROSSINGS[edge.crossing]
        )
        name = fonts.shorten_text(printed_name(other), _LONGEST_LINE, _WAY)
        rows.append(row([how.widened(10.5), words(name, _WAY, colour=INK)], 0.6))
    return column([capitals("Ways out", 2.2, MUTED), *rows], 0.2)
