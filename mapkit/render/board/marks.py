"""The marks that stand in regions: zone badges, elevation, Vision Loss, spawns, links, Spires."""

import math
from functools import cache

import shapely
from shapely import Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Area
from mapkit.model import Crossing, Map
from mapkit.render import fonts, palette
from mapkit.render.blocks import Block, capitals, row
from mapkit.render.palette import INK, PAPER
from mapkit.render.scene import Disc, Item, Shape, Text, line, rounded_box
from mapkit.render.team_colours import colours_of

SIZE = 5.8
"""The height of a mark, with its white rim."""
_RIM = 0.3
_MIDDLE = (SIZE / 2, SIZE / 2)
_ZONES_A_SHAPE = 20
_BADGE_SHAPES = (
    ((0, -1), (1, -0.55), (1, 0.55), (0, 1), (-1, 0.55), (-1, -0.55)),  # A hexagon,
    ((-1, -0.9), (1, -0.9), (1, 0.5), (0, 1), (-1, 0.5)),  # a shield,
    ((-1, -0.92), (1, -0.92), (1, 0.92), (-1, 0.92)),  # and a square.
)


@cache
def zone_badge(zone: int) -> Block:
    """The only mark with a number. Zones 1 to 20 are discs, and later twenties take other shapes,
    since no more colours than that can be told apart at a glance.
    """
    colour, text = palette.zone_colour(zone), str(zone)
    size = min(4.0, 3.9 / fonts.width_of(text, 1, "bold"))
    at = (SIZE / 2, (SIZE + fonts.CAP_HEIGHT * size) / 2 - 0.04)
    number = Text(at, text, size, palette.ink_on(colour), "bold", "middle")
    if zone <= _ZONES_A_SHAPE:
        rim = Disc(_MIDDLE, SIZE / 2, PAPER)
        return Block(
            SIZE, SIZE, [rim, Disc(_MIDDLE, SIZE / 2 - _RIM - 0.1, colour, INK, 0.2), number]
        )
    corners = _BADGE_SHAPES[((zone - 1) // _ZONES_A_SHAPE - 1) % len(_BADGE_SHAPES)]
    outline = Polygon([(SIZE / 2 * (1 + x), SIZE / 2 * (1 + y)) for x, y in corners])
    face = outline.buffer(-_RIM - 0.1, join_style="mitre")
    return Block(SIZE, SIZE, [Shape(outline, PAPER), Shape(face, colour, INK, 0.2), number])


@cache
def elevation_mark(elevation: int) -> Block:
    """One chevron for each level, on that level's colour."""
    if not elevation:
        return Block()
    tile = _tile(SIZE * 0.92, palette.paler(palette.ELEVATIONS[elevation], 0.8), INK)
    x, tops = SIZE * 0.46, (2.15,) if elevation == 1 else (1.4, 2.95)
    chevrons = [line((x - 1.35, y + 1.3), (x, y), (x + 1.35, y + 1.3), weight=0.65) for y in tops]
    return Block(SIZE * 0.92, SIZE, [*tile, *chevrons])


@cache
def vision_loss_mark() -> Block:
    """An eye, struck out."""
    x, y = _MIDDLE
    eye = Point(x, y - 1.1).buffer(2.3, 12) & Point(x, y + 1.1).buffer(2.3, 12)
    stroke = (x - 1.45, y + 1.45), (x + 1.45, y - 1.45)
    items: list[Item] = [
        *(Disc(_MIDDLE, SIZE / 2, PAPER), Disc(_MIDDLE, SIZE / 2 - _RIM, INK)),
        *(Shape(eye, PAPER), Disc(_MIDDLE, 0.78, INK)),
        *(line(*stroke, weight=0.95), line(*stroke, colour=PAPER, weight=0.4)),
    ]
    return Block(SIZE, SIZE, items)


def hatching(area: Area, spacing: float = 2.0) -> Shape:
    """The slanted lines over a Vision Loss region."""
    left, top, right, bottom = area.bounds
    steps = range(math.floor((left + top) / spacing), math.ceil((right + bottom) / spacing))
    slants = [[(n * spacing - top, top), (n * spacing - bottom, bottom)] for n in steps]
    return Shape(shapely.MultiLineString(slants) & area, stroke=INK, weight=0.22, opacity=0.45)


def team_colour(board: Map, team: str) -> str:
    return colours_of(board)[team]


def spawn_mark(team: str, colour: str, brief: bool = False) -> Block:
    """A flag with the team's name. Where room is short it leaves out the word "spawn"."""
    name, ink = fonts.shorten_text(team, 22, 2.7, "bold"), palette.ink_on(colour)
    text = capitals(name if brief else f"{name} spawn", 2.7, ink)
    return banner(row([flag(ink), text], 0.8), colour)


def flag(ink: str) -> Block:
    cloth = Shape(Polygon([(0.3, 0.2), (2.6, 1.05), (0.3, 1.9)]), ink)
    return Block(2.6, 3.0, [cloth, line((0.2, 0.15), (0.2, 2.85), colour=ink, weight=0.35)])


@cache
def objective_mark(brief: bool = False) -> Block:
    icon = Block(3.4, 3.4, [Shape(star((1.7, 1.85), 1.8), palette.ELEVATIONS[2])])
    return banner(row([icon, Block() if brief else capitals("objective", 2.7, PAPER)], 0.8), INK)


@cache
def link_mark(letters: str, crossing: Crossing, word: str | None = None) -> Block:
    """A letter in a white arch, like a doorway. A link that is not open says so in a word."""
    colour = palette.CROSSINGS[crossing]
    width = max(SIZE, fonts.width_of(letters, 3.7, "bold") + 2.6)
    inset = _RIM + 0.25
    arch = rounded_box((inset, inset, width - inset, 2 * SIZE), SIZE / 2 - inset)
    arch &= shapely.box(0, 0, width, SIZE - inset)
    text = Text((width / 2, 4.35), letters, 3.7, colour, "bold", "middle")
    rim, face = Shape(arch, PAPER, PAPER, 2 * inset), Shape(arch, PAPER, colour, 0.5)
    mark = Block(width, SIZE, [rim, face, text])
    word = crossing.value if word is None else word
    if crossing is Crossing.OPEN or not word:
        return mark
    return row([mark, banner(capitals(word, 2.4, PAPER), colour)], 0.0, 1.0)


def pin_spot(at: XY, radius: float) -> list[Item]:
    return [Disc(at, radius, PAPER, opacity=0.42), Disc(at, radius, None, INK, 0.2, 0.45)]


def spire(hexagon: Area) -> list[Item]:
    """A crag in a dark hex."""
    (x, y), size = hexagon.centroid.coords[0], math.sqrt(hexagon.area) * 0.5

    def crag(*points: tuple[float, float]) -> BaseGeometry:
        return affinity.affine_transform(Polygon(points), (size, 0, 0, size, x, y + size * 0.16))

    lit = crag((-0.55, 0.58), (-0.42, 0.0), (-0.26, 0.16), (0, -0.6), (0.04, 0.58))
    shaded = crag((0, -0.6), (0.22, 0.0), (0.36, -0.16), (0.55, 0.58), (0.04, 0.58))
    return [
        Shape(hexagon, palette.SPIRE, INK, size * 0.05),
        Shape(lit, "#f1eef6"),
        Shape(shaded, "#a59db8"),
    ]


def star(at: XY, radius: float) -> Polygon:
    reaches = [(radius * (0.42 if n % 2 else 1), n * math.pi / 5) for n in range(10)]
    return Polygon([(at[0] + r * math.sin(a), at[1] - r * math.cos(a)) for r, a in reaches])


def banner(content: Block, colour: str) -> Block:
    width, height = content.width + 3.0, SIZE * 0.88
    inside = content.at(1.5, (height - content.height) / 2)
    return Block(width, height, [*_tile(width, colour, None, height), inside])


def _tile(width: float, fill: str, stroke: str | None, height: float = SIZE) -> list[Item]:
    inset = _RIM + (0.1 if stroke else 0)
    face = rounded_box((inset, inset, width - inset, height - inset), 0.8)
    return [Shape(rounded_box((0, 0, width, height), 1.1), PAPER), Shape(face, fill, stroke)]
