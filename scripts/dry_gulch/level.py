"""The level: its ground, what stands in the way, and how it is divided. All is in metres.

Three routes join the spawns: the highway, and a bench of high ground on either side of it. Each
team is as near to the gas station's roof as to the mine's headframe, which face each other across
the objective.
"""

from dataclasses import dataclass

import shapely

from mapkit.geometry.shapes import XY
from mapkit.paint.frame import Frame
from scripts.dry_gulch.shapes import curve, line, ragged

WIDTH, HEIGHT = 128, 64
PICTURE_SCALE, HEIGHTMAP_SCALE = 25, 10
"""Pixels in a metre."""

FLOORS = (1.0, 4.0, 7.0)
"""The height of the ground at each elevation."""


@dataclass(frozen=True)
class Ramp:
    """A slope up from one elevation to the next. Its frame is on the ledge, and faces uphill."""

    frame: Frame
    foot: int
    length: float = 8.0
    width: float = 4.0


@dataclass(frozen=True)
class Place:
    """A region: the ground between ledges and cuts that holds a point, and its keys as TOML."""

    name: str
    point: XY
    keys: str = ""


# The rock is laid so that no two gaps line up. Sight stays within a few open places, and that
# is what keeps the zones few.
CANYON = ragged(
    "7 23, 13 21.5, 14.5 16, 18 11.5, 24 8.5, 29 5.5, 35 5, 39 6, 42.5 6.6, 45.5 4.6, 49 4.2,"
    "55 4.8, 59 4.5, 62 3, 68 3, 73 4.8, 78 3.8, 84 3.5, 89.6 3.2, 91.4 6.8, 94.6 6.8, 96.5 3.2,"
    "103 3, 106.3 3.5, 106.3 2.3, 124.5 2.3, 124.5 15, 122 19.4, 115 19, 114.6 21.8, 120.5 23.5,"
    "120.5 29, 122 32, 134 30, 134 40, 121 41.5, 115 43, 114.5 49, 109 53, 103 57.5, 96 59.3,"
    "89.5 58.4, 85.6 57.4, 83 59.4, 79 60, 73 59.3, 69 59.5, 66 61, 60 61, 55 59.3, 50 60.3,"
    "43 60.5, 38.5 60.6, 36.6 57.2, 33.4 57.2, 31.5 60.8, 24 61.3, 18 61.5, 4.3 61, 4.8 52,"
    "6.5 46, 13 45.3, 13.4 42.3, 7.5 40.5, 7 35, 7 31"
)
BUTTES = (
    ragged("11.8 34.6, 14.5 32, 19 32.6, 20.4 35.4, 17.5 37.2, 13.5 37"),
    ragged(
        "17.5 42, 22 40, 25 43, 27.5 48, 31.6 52.6, 30 54.4, 24.2 53, 23 57.4, 19.8 57, 17.5 49"
    ),
    ragged("31.5 30.5, 36 31.5, 40 33, 45 33.3, 46 38, 44 41.6, 39 42.6, 35.6 40, 34 36"),
    ragged("35 49.6, 42 50, 49.5 48.4, 55 45.4, 58.6 47, 57.6 51, 53.4 53, 45 54.2, 37.5 53.4"),
    ragged("39.8 13.6, 41.6 11, 44.6 11.6, 45.8 15, 46.4 19.8, 44 19.6, 41 18.4"),
    ragged("53.6 14, 55.5 11.3, 58.6 12, 59.4 16, 58 19.2, 53.7 20.2"),
    ragged("68.4 48, 70 45, 73.2 43.4, 75.4 44.6, 74.8 50, 72.5 53, 69.4 52.2"),
    ragged("69.4 16.8, 70.4 13, 74.6 11, 83 9.8, 90.5 10.6, 93 14.2, 86 14, 78.5 15.6, 73 18.6"),
    ragged(
        "96.4 11.4, 98 9.6, 103.8 11, 104.6 6.8, 107.6 7.6, 108.5 12, 110.6 16, 110.4 22,"
        "106.4 25, 103 21.6, 100.6 16"
    ),
    ragged("107.8 28.6, 110.5 26.6, 114.6 27, 116.2 29.6, 113.6 32, 109.3 31.4"),
    ragged(
        "75 27.8, 79 25.4, 83.5 22.6, 89 21.4, 92.4 24, 94 28, 96.5 33, 91 32.5, 88.5 34.5,"
        "88.5 41, 88.4 47, 87 52.8, 83.8 52.6, 83 48, 83.8 41, 83.5 36.8, 76 36.2, 75.5 34.2,"
        "82.4 34.2, 82.8 28.8, 76 29.8"
    ),
)
BENCHES = (
    ragged(
        "24 2, 26 12, 32 15, 39 15.5, 44 17, 47 20.5, 54 19.5, 58 17.5, 66 17, 71 16, 76 14,"
        "81.5 12, 82 1"
    ),
    ragged(
        "46 63, 46.5 52, 52 50, 57 48, 63 47, 70 47.5, 75 44, 86 44, 89 48.5, 96 49.5, 102.5 51,"
        "104 54, 105 62"
    ),
)
MESAS = (
    ragged("73.5 39, 75.5 34.8, 86 34.8, 86 46, 80 46, 75 45.5, 73.3 43"),
    ragged("60 1, 60.5 6.5, 63.5 9, 68 8.8, 71 6, 71 1"),
    ragged("57 63, 57 58, 60 55.2, 65 55, 68 58, 68 63"),
)
RAMPS = (
    Ramp(Frame(25.6, 10.6, -15), 0, width=3.6),
    Ramp(Frame(36.5, 15.3, -88), 0, length=7, width=2.6),
    Ramp(Frame(81.8, 7, 176), 0, width=7),
    Ramp(Frame(46.4, 57, -4), 0, width=7),
    Ramp(Frame(103.7, 53.9, 158), 0, width=3.6),
    Ramp(Frame(92.3, 49, 95), 0, length=7, width=2.6),
    Ramp(Frame(79.5, 46, -90), 1, length=6, width=2.6),
)

ROAD = curve(
    "-3 27, 10 26.5, 20 27.5, 27 32.5, 30 41, 36 46.8, 46 46.4, 54 41, 63 33.5, 71 25, 76 21,"
    "83 17.6, 93 17.2, 98 23, 101 31.5, 107 36.3, 115 37.5, 131 35"
)
ROAD_WIDTH = 6.0
ROADBLOCK = line("121.5 30, 122 43")

STATION = Frame(49.5, 24, -6)
SHOP = STATION.box(-4.5, -5, 4.5, 4.5)
STAIRS = Ramp(STATION.at(2.4, -7, 90), 1, length=4, width=2.2)
ROOF = SHOP | STAIRS.frame.box(0, -1.1, 2.1, 1.1)
SIGN = STATION.line((-4.5, -5), (-4.5, 4.5))
SIGN_TOP = 12.0
GARAGE = STATION.box(-5.9, 4.5, 2.6, 12.2)
GARAGE_DOORS = STATION.box(-7, 5.8, -5, 8.2) | STATION.box(2, 6.4, 4, 9.2)
GARAGE_WALLS = GARAGE - GARAGE.buffer(-0.4, join_style="mitre") - GARAGE_DOORS
GARAGE_BACK = STATION.line((-4.5, 4.5), (-5.7, 4.7), (-5.7, 12.2)) - GARAGE_DOORS

DINER = Frame(11.8, 57.3, 4)
MOTEL = Frame(114.5, 6, 0)
WATER_TOWER = Frame(49.8, 6.5)
HOIST_HOUSE = Frame(78.6, 57.6, -5)
HOUSES = (
    WATER_TOWER.disc(0, 0, 2.5).simplify(0.1),
    HOIST_HOUSE.box(-2.6, -2.9, 2.6, 2.9),
    DINER.box(-6.5, -2.3, 4, 3.2),
    MOTEL.box(-3.2, -3, 9.2, 1.8) | MOTEL.box(4.8, 0, 9.2, 9),
)
FENCES = {
    "scrapyard_fence": line("31.2 14.4, 30.5 23.6"),
    "mine_fence": line("98.6 50.5, 99.2 41"),
}

# Borders on level ground. Each overshoots the rock, ledge or cut that it ends on.
CUTS = (
    curve("12 44, 15.5 44.6, 19 44"),
    curve("21.5 55, 21 58.5, 21.6 62.5"),
    curve("6 35.5, 10 34.6, 13.5 35"),
    curve("18.5 35, 22 37.5, 23 42"),
    curve("12.5 18.5, 17 22, 18 29, 16.5 34"),
    curve("16 21.7, 23 22, 27 23.6, 31.5 23.4, 38 24.2, 45.5 23"),
    curve("27.3 23, 28.5 28, 33 32"),
    curve("24 43, 27.5 37.5, 34.5 34.5"),
    curve("38 41, 35.8 46, 37 51"),
    curve("29 51, 32.5 49.4, 37 50.8"),
    curve("30 53, 32.5 55, 34.4 58.4"),
    curve("52.9 35, 56 35, 58 33.5"),
    ragged("57.3 33, 60 28, 64.5 25.5, 69 26.5, 71.3 30.5, 69.5 35, 65 38.3, 59.5 38").exterior,
    curve("60.5 37, 56 40, 54.4 43, 55.5 47"),
    curve("65 37, 65.5 42, 66.5 48.5"),
    curve("63.5 27.3, 62.5 22, 61.8 16"),
    curve("67.5 27, 72 24, 73.6 21, 72.5 17"),
    curve("70 30.3, 73 28.8, 76.5 28.4"),
    line("76.3 29, 76.3 35"),
    curve("90 23, 92.2 18, 91 13"),
    curve("91 13.2, 95.5 14.6, 99 13"),
    curve("98 11, 95.5 9, 93.6 5.6"),
    curve("106 9, 106.4 6, 105.6 1"),
    curve("109 20, 112.5 19.6, 116 20.3"),
    curve("105 22, 106 26.5, 109.5 29"),
    curve("114.5 29, 118 29.4, 122 28.5"),
    curve("111.5 29.5, 110.3 35, 110.5 42, 116 46"),
    curve("104 21, 100.5 26.5, 93.5 29.5"),
    curve("95 31.5, 100 35, 102.3 42"),
    curve("87 40.5, 93 41.5, 99 41, 105 41.8, 112 41.7"),
    curve("42.6 5, 42 9, 42.8 12.5"),
    curve("56.5 13, 56 8.5, 56.8 3.5"),
    curve("66.5 8, 65.4 13, 65.8 17.8"),
    curve("61.5 56, 62.6 51, 62 46"),
    curve("71.5 51, 72 55.5, 71.2 60.5"),
    curve("85.4 51, 86.2 55, 85.6 59"),
)

PLACES = {
    "diner": Place("Rosie's Diner", (13, 50), 'spawn = "attack"'),
    "diner_lot": Place("Diner lot", (15, 40)),
    "cactus_patch": Place("Cactus patch", (26, 56)),
    "underpass": Place("Road tunnel", (12, 27)),
    "mile_nine": Place("Mile Nine", (24, 30)),
    "trailer_park": Place("Trailer park", (22, 17)),
    "ridge": Place("Rattler Ridge", (33, 10)),
    "scrapyard": Place("Scrapyard", (37, 28)),
    "back_lot": Place("Back lot", (36, 21)),
    "bend": Place("Deadman's Bend", (32, 44)),
    "wash": Place("Dry wash", (38, 56)),
    "water_tower": Place("Water tower", (49, 14)),
    "roof": Place("Gas station roof", (49.5, 24)),
    "garage": Place("Garage", (48.5, 32), "vision_loss = true"),
    "west_road": Place("West highway", (48, 44)),
    "boot_hill": Place("Boot Hill", (53, 55.5)),
    "forecourt": Place("Forecourt", (58, 24)),
    "overlook": Place("Overlook", (63, 13)),
    "eagle_rock": Place("Eagle Rock", (63, 58)),
    "flats": Place("Alkali flats", (61, 43)),
    "truck": Place("Bullion truck", (64, 32), 'tags = ["objective"]\nlabel = [1570, 855]'),
    "rest_stop": Place("Rest stop", (67, 21)),
    "roost": Place("Vulture Roost", (65, 6)),
    "ore_tracks": Place("Ore tracks", (65, 51)),
    "loading_bay": Place("Loading bay", (70, 40)),
    "ledge": Place("Coyote Ledge", (73, 8.5)),
    "east_road": Place("East highway", (78, 19)),
    "adit": Place("Mine adit", (79, 31.7), "vision_loss = true"),
    "headframe": Place("Headframe", (79, 40)),
    "mine_yard": Place("Mine yard", (80, 52)),
    "windmill": Place("Windmill", (88, 7)),
    "jackknife": Place("Jackknife", (96, 20)),
    "tailings": Place("Tailings", (93, 45)),
    "portal": Place("East portal", (93, 37)),
    "powder_store": Place("Powder store", (99, 55)),
    "camp": Place("Miners' camp", (106, 47)),
    "speed_trap": Place("Speed trap", (104, 33)),
    "roadblock": Place("Roadblock", (116, 36)),
    "corral": Place("Corral", (101, 8)),
    "motel_drive": Place("Motel drive", (113, 24)),
    "motel": Place("Sundown Motel", (114, 13), 'spawn = "defend"'),
}

ROCK = shapely.box(-9, -9, WIDTH + 9, HEIGHT + 9) - CANYON | shapely.union_all(BUTTES)
TERRACES = (BENCHES + MESAS, MESAS)
"""The ground that is at least at elevation 1, and at least at 2."""
