"""The level: its ground, what stands in the way, and how it is divided. All is in metres.

Three routes join the spawns: the highway, and a bench of high ground on either side of it. Each
team is as near to the gas station's roof as to the mine's headframe, which face each other across
the objective.
"""

from dataclasses import dataclass

import shapely
from shapely import Polygon

from scripts.dry_gulch.shapes import XY, Frame, curve, line, ragged

WIDTH, HEIGHT = 128, 64
PICTURE_SCALE, HEIGHTMAP_SCALE = 24, 10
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
    """A region: the piece of ground, between ledges and cuts, that holds a point."""

    name: str
    point: XY
    keys: str = ""


CANYON = ragged(
    "7 23, 13 21.5, 14.5 16, 18 11.5, 24 9.5, 29 6, 36 6.5, 41 8, 47 6, 54 6.5, 60 5, 65 3.5,"
    "72 3, 77 5.5, 83 6.5, 90 4.5, 97 5, 103 7, 106.3 6.8, 106.3 2.3, 124.5 2.3, 124.5 15, 121 19, 117.5 23, 117 29,"
    "121 32, 134 30, 134 40, 121 41.5, 115 43, 114.5 49, 109 53, 103 57.5, 95 58.5, 89 56.5,"
    "82 59, 74 58, 68 57.5, 63 60.5, 55 61, 50 58, 43 59.5, 36 60, 30 58, 24 59, 18 61.5, 4.3 61,"
    "4.8 52, 7.5 46, 10 41, 9.5 35, 7 31"
)
BUTTES = (
    ragged("19 40, 23 38.5, 26 43, 31 46.5, 37 49, 33 52, 26 50.5, 21 52, 17.5 47"),
    ragged("31 30.5, 36 31.5, 40 33, 45 33.3, 45.6 37.6, 39 38.5, 34.5 36"),
    ragged("92 14, 99 12.5, 104 13.5, 108 12, 110.5 17, 108.5 24, 105 25.5, 102 20.5, 97 17"),
    ragged(
        "75 28.3, 80 26.3, 87 26, 93 28, 96.5 33, 91 32.5, 88.5 34.5, 88.5 41, 88 47, 84.3 47.5,"
        "83.5 41, 83.5 36.3, 76 35.8, 75.5 33.6, 81 33.6, 81.5 29.6, 76 30.2"
    ),
)
BENCHES = (
    ragged(
        "24 2, 26 12, 32 15, 39 15, 44 17.5, 47 20.5, 54 19.5, 58 17, 66 17, 73 15.5, 80 14,"
        "82 10, 82 1"
    ),
    ragged(
        "46 63, 46.5 52.5, 51 49.5, 57 48.5, 63 47, 70 47.5, 75 44, 86 44, 90 48.5, 96 49.5,"
        "102.5 51, 104 54, 105 62"
    ),
)
MESAS = (
    ragged("73.5 39, 75.5 34.8, 86 34.8, 86 46, 80 46, 75 45.5, 73.3 43"),
    ragged("62 1, 62.5 7, 66 9.5, 72 9, 75.5 6.5, 76 1"),
    ragged("52.5 63, 53 57, 57 54.8, 62 55, 65.5 58, 66 63"),
)
RAMPS = (
    Ramp(Frame(25.7, 11.3, -15), 0, width=4.5),
    Ramp(Frame(38.5, 15, -85), 0, length=7, width=2.6),
    Ramp(Frame(81.8, 10, 180), 0, width=6),
    Ramp(Frame(46.4, 55.3, -5), 0, width=5.5),
    Ramp(Frame(103.7, 53.6, 160), 0, width=4),
    Ramp(Frame(91.6, 48.7, 100), 0, length=7, width=2.6),
    Ramp(Frame(79.5, 46, -90), 1, length=6, width=3),
)

ROAD = curve(
    "-3 27, 10 26.5, 20 27.5, 27 34, 32 42, 42 45, 53 42, 63 33.5, 72 25, 82 20.5, 93 21.5,"
    "99 29, 105 35.5, 115 37.5, 131 35"
)
ROAD_WIDTH = 6.0
ROADBLOCK = line("121.5 30, 122 43")

STATION = Frame(49.5, 24, -6)
SHOP = STATION.box(-4.5, -5, 4.5, 4.5)
STAIRS = Ramp(STATION.at(2.4, -7, 90), 1, length=4, width=2.2)
ROOF = SHOP | STAIRS.frame.box(0, -1.1, 2.1, 1.1)
SIGN = STATION.line((-4.5, -6), (-4.5, 4.5))
SIGN_TOP = 12.0
GARAGE = STATION.box(-5.9, 4.5, 2.6, 12.2)
GARAGE_DOORS = STATION.box(-7, 5.8, -5, 8.2) | STATION.box(2, 5.6, 4, 9.4)
GARAGE_WALLS = GARAGE - GARAGE.buffer(-0.4, join_style="mitre") - GARAGE_DOORS

DINER = Frame(11.8, 57.3, 4)
MOTEL = Frame(114.5, 6, 0)
HOUSES = (
    DINER.box(-6.5, -2.3, 5.5, 3.2),
    MOTEL.box(-7.5, -3, 9.2, 1.8) | MOTEL.box(4.8, 0, 9.2, 9),
)
FENCES = {
    "scrapyard_fence": line("31.3 14, 30.5 23.6"),
    "mine_fence": line("98.6 51.2, 99.2 41"),
}

CUTS = (
    curve("7 45, 13 44.5, 19 45.5"),
    curve("22 50, 21 55, 22 61"),
    curve("8 33.5, 14 33, 18.5 34.5, 22 40"),
    curve("12.5 18.5, 17 22, 18 29, 16.5 34"),
    curve("16 21.7, 23 22, 27 23.6, 31.5 23.4, 38 24.2, 45.5 23"),
    curve("27.3 23, 28.5 28, 33 32"),
    curve("24.5 42, 28 37.5, 34.5 34.5"),
    curve("41.5 37, 41 43, 42.5 48"),
    curve("34 49.5, 38 47.8, 43 47.5, 49 52"),
    curve("32 50, 33.5 55, 32.5 61"),
    curve("52.9 35, 56 35, 58 33.5"),
    ragged("57.3 33, 60 28, 64.5 25.5, 69 26.5, 71.3 30.5, 69.5 35, 65 38.3, 59.5 38").exterior,
    curve("60.5 37, 56.5 41, 56 45, 57.5 49.5"),
    curve("65 37, 66 42, 68 48.5"),
    curve("63.5 27.3, 62 22, 60.5 16"),
    curve("68 27.5, 71.5 23, 72 19, 70.5 15"),
    curve("70 30.3, 73 29, 76.5 29"),
    line("76.3 29.5, 76.3 34.2"),
    curve("86.5 27, 87 22, 85.5 16"),
    curve("79 13, 84 16.6, 89 16.5, 94 14.5"),
    curve("96 14, 95 9, 96 4"),
    curve("105 14.5, 106.3 10.5, 107.5 7"),
    curve("109 18.5, 115 19.8, 122 18.5"),
    curve("106 24, 109.5 29, 114 30.5, 119 30"),
    curve("111.5 29.5, 110.3 35, 110.5 42, 116 46"),
    curve("103.5 21, 100 26, 93.5 30"),
    curve("95 31.5, 100 35, 102.3 42"),
    curve("87 40.5, 93 41.5, 99 41, 105 41.8, 112 41.7"),
    curve("36.5 5, 34.5 10, 34.6 15.6"),
    curve("55.5 5, 54.8 12, 56.5 19"),
    curve("68 8, 67 13, 67.5 17.8"),
    curve("60 55.8, 61 51, 60 47"),
    curve("72.5 45, 73.5 52, 72.5 59"),
    curve("95.5 48.5, 94 54, 94.5 60"),
)

PLACES = {
    "diner": Place("Rosie's Diner", (13, 50), 'spawn = "attack"'),
    "diner_lot": Place("Diner lot", (14, 39)),
    "cactus_patch": Place("Cactus patch", (27, 55)),
    "underpass": Place("Road tunnel", (12, 27)),
    "mile_nine": Place("Mile Nine", (24, 30)),
    "trailer_park": Place("Trailer park", (22, 17)),
    "ridge": Place("Rattler Ridge", (31, 10)),
    "scrapyard": Place("Scrapyard", (37, 28)),
    "back_lot": Place("Back lot", (36, 21)),
    "bend": Place("Deadman's Bend", (34, 42)),
    "wash": Place("Dry wash", (39, 54)),
    "north_bench": Place("Water tower", (46, 12)),
    "roof": Place("Gas station roof", (49.5, 24)),
    "garage": Place("Garage", (48.5, 32), "vision_loss = true"),
    "west_road": Place("West highway", (49, 42)),
    "boot_hill": Place("Boot Hill", (53, 52)),
    "forecourt": Place("Forecourt", (58, 24)),
    "overlook": Place("Overlook", (61, 13)),
    "eagle_rock": Place("Eagle Rock", (59, 58)),
    "flats": Place("Alkali flats", (61, 43)),
    "truck": Place("Bullion truck", (64, 32), 'tags = ["objective"]'),
    "rest_stop": Place("Rest stop", (67, 21)),
    "roost": Place("Vulture Roost", (69, 6)),
    "ore_tracks": Place("Ore tracks", (67, 52)),
    "loading_bay": Place("Loading bay", (70, 40)),
    "ledge": Place("Coyote Ledge", (75, 12)),
    "east_road": Place("East highway", (79, 21)),
    "adit": Place("Mine adit", (79, 31.7), "vision_loss = true"),
    "headframe": Place("Headframe", (79, 40)),
    "mine_yard": Place("Mine yard", (82, 52)),
    "windmill": Place("Windmill", (89, 10)),
    "jackknife": Place("Jackknife", (94, 22)),
    "tailings": Place("Tailings", (93, 45)),
    "portal": Place("East portal", (93, 37)),
    "powder_store": Place("Powder store", (99, 55)),
    "camp": Place("Miners' camp", (106, 47)),
    "speed_trap": Place("Speed trap", (104, 33)),
    "roadblock": Place("Roadblock", (116, 36)),
    "corral": Place("Corral", (101, 9)),
    "motel_drive": Place("Motel drive", (113, 25)),
    "motel": Place("Sundown Motel", (114, 13), 'spawn = "defend"'),
}

ROCK = shapely.box(-9, -9, WIDTH + 9, HEIGHT + 9) - CANYON | shapely.union_all(BUTTES)
TERRACES: tuple[tuple[Polygon, ...], ...] = (BENCHES + MESAS, MESAS)
