"""The colours of everything that is printed. The editor takes its board's colours from here."""

import colorsys

from mapkit.model import Crossing, Mark
from mapkit.model.theme import COLOUR_WORDS

PAPER = "#ffffff"
INK = "#1c1b1f"
MUTED = "#66625c"
RULE = "#c9c4ba"
PANEL = "#f4f1ea"
ACCENT = "#b4451f"
STONE = "#948d83"
SPIRE = "#3d3650"
ROUTE = "#6a24b5"
"""All that belongs to a stage: a colour that no border, elevation or team has."""
HEX_TONES = ("#fcfaf5", "#f4efe4", "#ebe4d4")

CROSSINGS = {Crossing.OPEN: "#111111", Crossing.CLIMB: "#0b52cc", Crossing.BLOCKED: "#cf1418"}

ELEVATIONS = {1: "#3fae5a", 2: "#ffd91f"}
"""The tints of the raised levels. Level 0 has none."""
TINT_OPACITY = 0.42
BANDS = {1: "#2a9147", 2: ELEVATIONS[2]}
"""The strong band along a raised region's edge: dark and light, so that they differ in grey."""
STUDS = "#664a00"

TEAMS = tuple(COLOUR_WORDS[word] for word in ("red", "blue", "purple", "green"))

_SYMBOLS = {
    "#c81e3c": ("cross", "heart"),
    "#c85a00": ("flame", "bolt"),
    "#1f6fb5": ("waves", "shield"),
    "#22703a": ("tree",),
    "#0b7f86": ("reeds", "portal", "arrow"),
    "#7a4a21": ("crate", "ladder", "house", "bricks", "key", "ammo"),
}

# Any two of the first twenty are at least 21 apart by CIEDE2000. Each of the next twenty is the
# colour that lies furthest from all before it.
_ZONES = (
    *("#bb0044", "#99eeff", "#005555", "#eedd33", "#660066", "#ff6666", "#003366", "#bbeebb"),
    *("#bb4400", "#ccccff", "#006611", "#ee77cc", "#552211", "#11a5ee", "#ffccaa", "#7766cc"),
    *("#00b5a0", "#665500", "#c99426", "#80a526"),
    *("#886677", "#bb1199", "#006699", "#bb9988", "#ffaabb", "#22cc66", "#aa99bb", "#667755"),
    *("#553344", "#bbbb88", "#4499aa", "#00ffdd", "#775544", "#334422", "#3333aa", "#ff9966"),
    *("#8899ff", "#00ccff", "#99dd55", "#99ccbb"),
)


def zone_colour(zone: int) -> str:
    """A zone's colour depends on its number alone, so a new zone recolours no other."""
    if 0 < zone <= len(_ZONES):
        return _ZONES[zone - 1]
    # Irrational steps never come round again, and keep neighbouring numbers far apart.
    hue, shade, strength = (zone * step % 1 for step in (0.381966, 0.414214, 0.732051))
    light = 0.2 + 0.16 * shade if zone % 2 else 0.66 + 0.16 * shade
    parts = colorsys.hls_to_rgb(hue, light, 0.5 + 0.45 * strength)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def rgb(colour: str) -> tuple[float, float, float]:
    """The red, green and blue of `#rrggbb`, from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on a colour."""
    red, green, blue = (part**2.2 for part in rgb(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else PAPER


def paler(colour: str, strength: float) -> str:
    """The colour as it prints at that opacity on white paper."""
    return "#" + bytes(round(255 * (1 - strength * (1 - part))) for part in rgb(colour)).hex()


def mark_colour(mark: Mark) -> str:
    """Its own, or else one that suits its symbol."""
    suited = (colour for colour, symbols in _SYMBOLS.items() if mark.symbol in symbols)
    return mark.colour or next(suited, "#45414d")


def dark_enough(colour: str) -> str:
    """The colour, made darker if it must be to read on white paper."""
    while ink_on(colour) == INK:
        colour = "#" + bytes(round(240 * part) for part in rgb(colour)).hex()
    return colour
