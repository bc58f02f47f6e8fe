"""What a character's card, standee and counter share: its team's colours, its number, its face."""

from mapkit.model.roster import Character
from mapkit.render import fonts
from mapkit.render.blocks import Block, column, words
from mapkit.render.kit.game import Side
from mapkit.render.kit.portraits import portrait_jpeg
from mapkit.render.palette import INK, PAPER, ink_on, paler
from mapkit.render.scene import Disc, Font, Item, Picture, Shape, rounded_box


def team_panel(side: Side, width: float, height: float, radius: float) -> tuple[list[Item], str]:
    """A box in a team's colour, and the ink to write on it. A hollow team's is pale in a rim."""
    items: list[Item] = [Shape(rounded_box((0, 0, width, height), radius), side.colour)]
    if not side.hollow:
        return items, ink_on(side.colour)
    inner = rounded_box((0.7, 0.7, width - 0.7, height - 0.7), max(radius - 0.7, 0.05))
    return [*items, Shape(inner, paler(side.colour, 0.14))], INK


def number_disc(side: Side, number: int, size: float) -> Block:
    fill = side.colour if side.hollow else PAPER
    digit = words(str(number), size * 0.68, "bold", ink_on(fill)).within(size * 0.8, size)
    at = (size - digit.width) / 2, (size - digit.height) / 2
    return Block(size, size, [Disc((size / 2, size / 2), size / 2, fill), digit.at(*at)])


def portrait(character: Character, size: float) -> Block:
    """Its head and shoulders within a square, or nothing if it has no picture that can be read."""
    return _picture(character, size, size, whole=False)


def figure(character: Character, width: float, height: float) -> Block:
    """The whole of its picture, as large as fits a box."""
    return _picture(character, width, height, whole=True)


def _picture(character: Character, width: float, height: float, *, whole: bool) -> Block:
    found = character.portrait and portrait_jpeg(character.portrait, whole=whole)
    if not found:
        return Block()
    jpeg, (across, down) = found
    scale = min(width / across, height / down)
    size = across * scale, down * scale
    return Block(*size, [Picture(jpeg, (0, 0, *size))])


def fit_name(
    text: str, width: float, height: float, size: float, ink: str, font: Font, align: float = 0.0
) -> Block:
    """A name in a box: smaller, then on more lines, and only then cut short."""
    for share in (1.0, 0.88, 0.76, 0.66, 0.56, 0.48):
        now = max(size * share, min(size, 1.8))
        lines, most = fonts.wrap_text(text, width, now, font), max(int(height / (1.12 * now)), 1)
        is_whole = fonts.widest_part(text, now, font) <= width or share < 0.6
        if len(lines) <= most and is_whole:
            break
    if len(lines) > most:
        lines[most - 1 :] = [
            fonts.shorten_text(" ".join(lines[most - 1 :]) + "…", width, now, font)
        ]
    return column([words(line, now, font, ink) for line in lines], 0, align).within(width, height)
