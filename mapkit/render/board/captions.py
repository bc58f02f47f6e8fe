"""What each region's label says: its name, its marks, and any ways out that no line shows."""

from collections.abc import Container
from dataclasses import dataclass

from mapkit.game.graph import Edge, may_cross
from mapkit.geometry.hexgrid import hex_name
from mapkit.model import OBJECTIVE, Crossing, Map, Region
from mapkit.render import fonts
from mapkit.render.blocks import Block, capitals, column, flowed, row, words
from mapkit.render.board import marks
from mapkit.render.board.plan import Plan
from mapkit.render.palette import CROSSINGS, INK, MUTED

_NAME = 4.1
_HEX_NAME = 3.1
_HALO = 0.5
_LONGEST_LINE = 46.0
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


def link_letters(plan: Plan) -> dict[Edge, str]:
    """A, B, C … in the order of the file, so that a new link renames no other."""
    links = {edge.between: edge for edge in plan.graph.edges if edge.link}
    written = dict.fromkeys((min(link.between), max(link.between)) for link in plan.board.links)
    known = (links[two] for two in written if two in links)
    return {edge: hex_name(number, 0)[:-1] for number, edge in enumerate(known)}


def captions(plan: Plan, drawn: Container[Edge]) -> dict[str, Caption]:
    """Every region's caption, given the borders that show as lines."""
    letters, board = link_letters(plan), plan.board
    unseen: dict[str, list[Edge]] = {id_: [] for id_ in board.regions}
    for edge in plan.graph.edges:
        # Of two regions whose border is hidden, the one that shows less of itself tells of it.
        ends = [id_ for id_ in edge.between if id_ in plan.insets]
        if not ends and not edge.link and edge not in drawn:
            ends = [min(edge.between, key=lambda i: plan.seen[i].area / (plan.shapes[i].area or 1))]
        for id_ in ends:
            unseen[id_].append(edge)
    return {
        id_: Caption(
            _names(board, region),
            _marks(board, region, [(letters[e], e) for e in plan.edges_of[id_] if e.link]),
            _ways(board, region, unseen[id_]),
        )
        for id_, region in board.regions.items()
    }


def way_out(board: Map, here: str, edge: Edge) -> str:
    """What a border or a link is to a character leaving `here`, in a word or two."""
    low, high = (board.regions[id_].elevation for id_ in edge.between)
    mine, theirs = (low, high) if edge.between[0] == here else (high, low)
    if edge.crossing is Crossing.CLIMB:
        return "drop" if may_cross(edge.crossing, mine, theirs, climber=False) else "climb"
    return "apart" if edge.apart else edge.crossing.value


def _names(board: Map, region: Region) -> list[Block]:
    text, size = region.title, _NAME
    if board.hex:
        text, size = f"{region.id} {region.name or ''}".strip(), _HEX_NAME
    text = fonts.shortened(text, 4 * _LONGEST_LINE, size, "bold")
    whole = fonts.width_of(text, size, "bold")
    longest_word = max((fonts.width_of(word, size, "bold") for word in text.split()), default=0)
    widths = (whole, whole * 0.5, whole * 0.65, whole * 0.36)
    limits = (min(max(width, longest_word) + 0.01, _LONGEST_LINE) for width in widths)
    forms = sorted(
        dict.fromkeys(tuple(fonts.wrapped(text, w, size, "bold")) for w in limits), key=len
    )
    return [
        column([words(line, size, "bold", halo=_HALO) for line in lines], -0.85, 0.5)
        for lines in forms[:3]
    ]


def _marks(board: Map, region: Region, links: list[tuple[str, Edge]]) -> list[Block]:
    zones = [] if board.hex else [marks.zone_badge(zone) for zone in sorted(set(region.zones))]
    small = [
        marks.elevation_mark(region.elevation),
        *([marks.vision_loss_mark()] if region.vision_loss else zones),
        *(marks.link_mark(letters, edge.crossing) for letters, edge in sorted(links, key=str)),
    ]
    small = [mark for mark in small if mark.width]
    whole = sum(mark.width + 0.2 for mark in small)
    forms: dict[tuple[float, float], Block] = {}
    for width, brief in ((min(whole, 37), False), (whole / 2 + 3.1, True), (whole / 3 + 4.1, True)):
        banners = [marks.objective_mark(brief)] if OBJECTIVE in region.tags else []
        if region.spawn:
            colour = marks.team_colour(board, region.spawn)
            banners.append(marks.spawn_mark(region.spawn, colour, brief))
        form = column([flowed(small, width, 0.2, 0.1, 0.5), *banners], 0.3, 0.5)
        forms.setdefault((form.width, form.height), form)
    return list(forms.values())


def _ways(board: Map, region: Region, edges: list[Edge]) -> Block:
    if not edges:
        return Block()
    rows = []
    for edge in edges:
        other = board.regions[edge.between[edge.between[0] == region.id]]
        how = words(way_out(board, region.id, edge), _WAY, "bold", CROSSINGS[edge.crossing])
        name = fonts.shortened(other.title, _LONGEST_LINE, _WAY)
        rows.append(row([how.widened(10.5), words(name, _WAY, colour=INK)], 0.6))
    return column([capitals("Ways out", 2.2, MUTED), *rows], 0.2)
