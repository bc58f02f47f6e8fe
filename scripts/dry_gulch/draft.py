"""The first draft of the map file: regions, walls and intent. `mapkit derive` adds the rest."""

from scripts.dry_gulch import level
from scripts.dry_gulch.plan import in_pixels, regions

HEAD = f"""\
# Dry Gulch, mapkit's example: two teams race up a desert canyon for a stranded bullion truck.
#
#   mapkit edit dry_gulch       change it in the browser
#   mapkit derive dry_gulch     work out elevations, borders and zones again
#   mapkit lint                 check it
#   mapkit render dry_gulch     print it
#
# Shapes are in picture pixels, {level.PICTURE_SCALE} to the metre. Heights are in metres.

format = 1
name = "Dry Gulch"
credit = "Art and level: the mapkit project, MIT licence"
picture = "../source_images/dry_gulch.jpg"
size = [{level.WIDTH * level.PICTURE_SCALE}, {level.HEIGHT * level.PICTURE_SCALE}]

[heightmap]
file = "../heightmaps/dry_gulch.png"
scale = 0.001        # its samples are millimetres
levels = [2.5, 5.5]  # the canyon floor is at 1, the benches at 4, the roof and the mesas at 7
step = 0.6           # a higher ledge than this needs a climber

[sight]
from = "geometry"    # zones follow the heightmap and the walls; "zones" keeps your own numbers
eye = 1.7            # above the ground
sees = 0.5           # two regions must share a zone if half of each sees the other

[print]
width = "800mm"      # of the whole picture; `--paper` says what it is printed on
background = "full"  # "fade" saves ink on the rock round the level

# The regions, from west to east. Two of them see each other if they share a zone.
"""

NOTES = {
    "roof": "Walkers come up by the stairs from the water tower. Anyone can jump down.",
    "garage": "Vision Loss: nobody sees in or out, so it needs no zone.",
    "truck": "The objective, as far from one spawn as from the other. `label` clears the truck.",
    "headframe": "The roof's rival: it overlooks the truck, and the rock hides the east from it.",
}

LINKS = """
# Nobody climbs through the sign. `locked` keeps `mapkit derive` from making these blue.
[[borders]]
between = ["back_lot", "roof"]
crossing = "blocked"
locked = ["crossing"]

[[borders]]
between = ["roof", "scrapyard"]
crossing = "blocked"
locked = ["crossing"]

# The garage's back door can be walked through, but not seen through.
[[borders]]
between = ["garage", "scrapyard"]
opaque = true

# The mine's tunnel runs under the rock, so its two ends are neighbours though they don't touch.
[[links]]
between = ["adit", "portal"]
"""

EXPECTATIONS = """
# What the level is meant to do. Lint fails if an edit breaks one of these.
# The roof sees north, south and east. Its sign hides the west.
[[expect]]
from = "roof"
sees = ["water_tower", "west_road", "truck", "east_road"]
hidden = ["back_lot", "scrapyard", "mile_nine", "underpass"]

# Nobody is shot in a spawn from the other spawn, the objective or the high ground.
[[expect]]
from = "diner"
hidden = ["motel", "truck", "roof", "headframe"]

[[expect]]
from = "motel"
hidden = ["truck", "roof", "headframe"]
"""


def draft() -> str:
    return HEAD + _regions() + LINKS + _walls() + EXPECTATIONS


def _regions() -> str:
    tables = []
    for id_, shape in regions().items():
        place = level.PLACES[id_]
        note = f"# {NOTES[id_]}" if id_ in NOTES else ""
        rows = (note, f"[regions.{id_}]", f'name = "{place.name}"', f'shape = "{shape.wkt}"')
        tables.append("\n" + "".join(f"{row}\n" for row in (*rows, place.keys) if row))
    return "".join(tables)


def _walls() -> str:
    sign = (
        "\n# Walls are too thin to trust to a heightmap. This one stops sight up to its top."
        f'\n[walls.sign]\nshape = "{in_pixels(level.SIGN).wkt}"\ntop = {level.SIGN_TOP}\n'
        "\n# The garage is drawn cut away, but its back wall is as high as the sign."
        f'\n[walls.garage]\nshape = "{in_pixels(level.GARAGE_BACK).wkt}"\ntop = {level.SIGN_TOP}\n'
        "\n# A wall with no top stops all sight, and makes the border along it red."
    )
    return sign + "".join(
        f'\n[walls.{id_}]\nshape = "{in_pixels(fence).wkt}"\n'
        for id_, fence in level.FENCES.items()
    )
