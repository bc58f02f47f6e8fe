"""Where everything stands, place by place. The middle of a region is left free for its pin."""

import shapely

from mapkit.paint.canvas import Canvas
from mapkit.paint.frame import Frame
from mapkit.paint.props import boulder
from scripts.dry_gulch import buildings, level, mine, nature, props, vehicles
from scripts.dry_gulch.buildings import CREAM, GROUND, RED, TEAL
from scripts.dry_gulch.ground import PLAYA, TRAILS, dress_ground
from scripts.dry_gulch.shapes import curve, line, points
from scripts.dry_gulch.station import gas_station
from scripts.dry_gulch.terrain import lay_land
from scripts.dry_gulch.vehicles import RUST

SEED = 66
BLUE, YELLOW, OLIVE = "86a9c6", "eac56b", "9aa37c"
SAGUAROS = (
    "25 56, 26.3 60, 30.2 59.3, 28.4 55.8, 40.5 59.3, 8.6 36.6, 25.5 25.2, 34.6 41, 15.7 20.3,"
    "30 8, 37.5 9.5, 62.6 6, 76 6, 79 25, 101 19, 104.6 4.6, 112.5 46, 88.6 57,"
    "64.5 59.3, 118.6 26.6, 3 12, 11 8, 121 52, 112 60, 118 57"
)
BOULDERS = (
    "28.6 47 0.9, 68.6 5.2 0.8, 59 59 0.8, 60.3 59.8 0.5, 102.3 22.6 0.8, 40.5 32 0.7,"
    "20.6 44 0.6, 87.5 4.8 0.7, 46.8 39.5 0.6"
)


def scene() -> Canvas:
    # Three times as fine as the heightmap and finer than the picture, which smooths its edges.
    canvas = Canvas((level.WIDTH, level.HEIGHT), 3 * level.HEIGHTMAP_SCALE, SEED)
    land = lay_land(canvas)
    dress_ground(canvas, land)
    bare = canvas.relief.copy()
    for x, y, radius in points(BOULDERS):
        boulder(canvas, Frame(x, y, 40 * x), radius)
    for ramp in level.RAMPS:
        props.steps(canvas, ramp)
    for build in (_west, _middle, _mine, _east):
        build(canvas)
    trodden = [level.ROAD.buffer(3.5), PLAYA, *(curve(trail).buffer(1.2) for trail in TRAILS)]
    built = canvas.blurred((abs(canvas.relief - bare) > 0.015).astype("float32"), 0.4) > 0.04
    nature.strew(canvas, land, (1 - canvas.covered(shapely.union_all(trodden))) * ~built)
    for x, y in points(SAGUAROS):
        nature.saguaro(canvas, Frame(x, y), canvas.random.uniform(3.6, 5))
    return canvas


def _west(canvas: Canvas) -> None:
    buildings.diner(canvas)
    vehicles.car(canvas, Frame(7.6, 50.3, 100), "e79a94", CREAM)
    props.parasol(canvas, Frame(17, 54), TEAL, 0.9)
    props.barrels(canvas, Frame(16.5, 60), BLUE, RUST)
    vehicles.pickup(canvas, Frame(10.8, 39.8, 20), TEAL)
    buildings.road_tunnel(canvas, Frame(7.2, 26.8, -2))
    vehicles.trailer(canvas, Frame(17.3, 15.6, -52), TEAL)
    vehicles.trailer(canvas, Frame(26.8, 21, 188), YELLOW)
    props.iron_fence(canvas, level.FENCES["scrapyard_fence"], GROUND + 3)
    vehicles.wreck(canvas, Frame(34.6, 29.5, 18), OLIVE)
    vehicles.wreck(canvas, Frame(32.8, 19.4, 95), "d9b48c")
    props.tyres(canvas, Frame(41.8, 31.6))
    props.tyres(canvas, Frame(40.2, 21.6, 70))
    props.barrels(canvas, Frame(40.8, 25.4), RUST, BLUE, RUST)
    for x, y, turn in points("51.6 57.6 6, 53.1 57.3 -4, 54.6 56.9 3, 50.1 58 -8"):
        props.grave(canvas, Frame(x, y, turn))


def _middle(canvas: Canvas) -> None:
    gas_station(canvas)
    buildings.water_tower(canvas, level.WATER_TOWER)
    vehicles.truck(canvas, Frame(66.6, 29.4, 200), "f0dc9e", "5f7f78", "GOLD")
    props.crates(canvas, Frame(68.6, 32.4, 20), "e6c15c")
    props.picnic_table(canvas, Frame(64.4, 19.2, 10))
    props.parasol(canvas, Frame(67.6, 18.8), YELLOW, 1)
    props.rail_fence(canvas, curve("60.3 16, 62.5 15.9, 65 15.8"))
    props.power_line(canvas, line("92.6 22.6, 97.6 33, 108 41, 119.5 40.8"))


def _mine(canvas: Canvas) -> None:
    mine.tramway(canvas, curve("82.7 31.6, 75 31.8, 72.4 34.5, 71.4 39, 71.3 44"))
    mine.tramway(canvas, curve("88 37, 93 38.6, 96.4 39, 97.6 41.6"))
    mine.tramway(canvas, curve("63 48.8, 66 49.4, 68 54, 72 57.4, 77 57.3"))
    mine.tunnel_mouth(canvas, Frame(82.7, 31.6, 180))
    mine.tunnel_mouth(canvas, Frame(88.5, 37.2, 14))
    mine.ore_cart(canvas, Frame(71.3, 42.6, 90))
    mine.ore_cart(canvas, Frame(96.9, 40.2, 55))
    mine.ore_cart(canvas, Frame(74.2, 57.3, 2))
    mine.ore_cart(canvas, Frame(64.6, 49.2, 14))
    buildings.pitched_roof(canvas, level.HOIST_HOUSE.at(0, 0, 90), 2.9, 2.6, 7.2, "bfc3bd")
    buildings.vent(canvas, level.HOIST_HOUSE.at(1.2, 1.5), 7.8)
    mine.headframe(canvas, Frame(81, 39.3))
    mine.spoil_heap(canvas, Frame(96.4, 46.4), 1.9)
    props.crates(canvas, Frame(75.6, 49.6, 80))
    props.barrels(canvas, Frame(75.8, 47.4), RUST, OLIVE)
    buildings.pitched_roof(canvas, Frame(93.6, 57.1, 10), 2, 1.2, level.FLOORS[1] + 1, "cf8468")
    props.barrels(canvas, Frame(96.6, 57.6), RED, RED, RED)
    props.iron_fence(canvas, level.FENCES["mine_fence"], GROUND + 3)
    props.tent(canvas, Frame(101.6, 44.6, 70), "f0e8d4")
    props.tent(canvas, Frame(111.3, 48.2, -35), "c4c39c")
    props.campfire(canvas, Frame(102.2, 48.4))


def _east(canvas: Canvas) -> None:
    buildings.motel(canvas)
    vehicles.car(canvas, Frame(118, 11.3, -88), BLUE, CREAM)
    props.pool(canvas, Frame(119.2, 17.1, -4), 1.9, 1.0, CREAM)
    props.windmill(canvas, Frame(89.4, 7))
    props.pool(canvas, Frame(96.6, 6.4), 0.8, 0.8, "c3c5c2")
    props.rail_fence(canvas, line("98 8.4, 102.6 9.4, 103 6"))
    vehicles.truck(canvas, Frame(97.6, 18.2, 55), CREAM, RED, "COLA")
    vehicles.patrol_car(canvas, Frame(104.4, 39.2, 205))
    vehicles.patrol_car(canvas, Frame(125, 36.2, 120))
    for y, turn in ((33.7, 84), (36.7, 95), (39.6, 86)):
        props.barrier(canvas, Frame(122.6, y, turn))
