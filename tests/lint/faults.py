"""Faults to plant in a clean board, one kind for each rule.

Each takes the board and a `Random`, and gives the faulty board and where the fault is: the header
of its table, which one of those headers it is, and the key in it. None means "try elsewhere".
"""

from dataclasses import replace
from pathlib import Path

import networkx
import shapely
from shapely import Point, Polygon, box

from mapkit.edits.borders import set_crossings, set_link
from mapkit.edits.regions import change_region, put_regions, set_zones
from mapkit.game.graph import Graph, border_lengths
from mapkit.game.sight import Sightlines
from mapkit.geometry.shapes import roomiest, snap_to_grid
from mapkit.model import Border, Crossing, Expectation, Region, pair

FAULTS = {}


def fault(plant):
    FAULTS[plant.__name__.replace("_", "-")] = plant
    return plant


def at(id_, key=None):
    return f"[regions.{id_}]", 0, key


def neighbours(board, id_):
    return [b if a == id_ else a for a, b in border_lengths(board) if id_ in (a, b)]


def ordinary(board, random):
    """A region with several neighbours and no special part to play."""
    stacked = {id_ for r in board.regions.values() if r.over for id_ in (r.id, *r.over)}
    ids = [
        r.id
        for r in board.regions.values()
        if r.zones and not (r.spawn or r.tags or r.locked or r.ignore or r.id in stacked)
        if isinstance(r.shape, Polygon) and stacked.isdisjoint(neighbours(board, r.id))
    ]
    return board.regions[random.choice([id_ for id_ in ids if len(neighbours(board, id_)) > 2])]


def with_island(board, host, width, height, **keys):
    (x, y), _ = roomiest(host.shape)
    shape = snap_to_grid(box(x - width / 2, y - height / 2, x + width / 2, y + height / 2))
    island = Region("island", shape, **{"zones": host.zones, "elevation": host.elevation} | keys)
    return put_regions(board, [replace(host, shape=snap_to_grid(host.shape - shape)), island])


def pin_width(board):
    return board.print.pin * board.size[0] / board.print.width


def strangers(board, random):
    """Two regions that are far apart, and that no entry names together."""
    a, b = (board.regions[id_] for id_ in random.sample(sorted(board.regions), 2))
    linked = pair(a.id, b.id) in {link.between for link in board.links}
    return None if linked or a.shape.distance(b.shape) < 20 else pair(a.id, b.id)


def with_zone(board, ids):
    zone = max(board.zones) + 1
    return set_zones(board, {id_: (*board.regions[id_].zones, zone) for id_ in ids})


def has_room(board, ids):
    most = board.sight.max_per_region or 8
    return all(len(board.regions[id_].zones) < most for id_ in ids)


def is_expected(board, a, b):
    return any({a, b} <= {e.from_, *e.sees, *e.hidden} for e in board.expect)


@fault
def invalid_shape(board, random):
    region = ordinary(board, random)
    points = region.shape.exterior.coords[:-1]
    i, j = random.sample(range(len(points)), 2)
    points[i], points[j] = points[j], points[i]
    if not Polygon(points).is_valid:
        return change_region(board, region.id, shape=Polygon(points)), at(region.id, "shape")
    return None


@fault
def overlap(board, random):
    region = ordinary(board, random)
    grown = region.shape.buffer(random.uniform(4, 15), join_style="mitre") & box(0, 0, *board.size)
    return change_region(board, region.id, shape=snap_to_grid(grown)), at(region.id, "shape")


@fault
def gap(board, random):
    """One long, plain border comes apart, and no way depends on it."""
    (a, b), length = random.choice(list(border_lengths(board).items()))
    region, other = (board.regions[r] for r in sorted((a, b), key=list(board.regions).index)[::-1])
    walks = networkx.DiGraph(Graph(board).walks)
    walks.remove_edges_from([(a, b), (b, a)])
    spare = networkx.has_path(walks, a, b) and networkx.has_path(walks, b, a)
    plain = (a, b) not in {entry.between for entry in (*board.borders, *board.links)}
    shape = snap_to_grid(region.shape - other.shape.buffer(random.uniform(3, 6)))
    if length > 50 and spare and plain and 2 * roomiest(shape)[1] > pin_width(board):
        return change_region(board, region.id, shape=shape), at(region.id, "shape")
    return None


@fault
def sliver(board, random):
    board = with_island(board, ordinary(board, random), 30, random.uniform(0.5, 3.5))
    return board, at("island", "shape")


@fault
def pin_does_not_fit(board, random):
    host, side = ordinary(board, random), pin_width(board) * random.uniform(0.4, 0.9)
    if roomiest(host.shape)[1] > 2 * pin_width(board):
        return with_island(board, host, side, side), at("island", "shape")
    return None


@fault
def outside_picture(board, random):
    side = random.randrange(4)
    region = (min if side < 2 else max)(board.regions.values(), key=lambda r: r.shape.bounds[side])
    tip = next(
        p for p in shapely.get_coordinates(region.shape) if p[side % 2] == region.shape.bounds[side]
    )
    end = tip.copy()
    end[side % 2] = -30 if side < 2 else board.size[side % 2] + 30
    spur = shapely.LineString([tip, end]).buffer(0.9, cap_style="square")
    shape = snap_to_grid(region.shape | spur | Point(end).buffer(random.uniform(5, 20)))
    return change_region(board, region.id, shape=shape), at(region.id, "shape")


@fault
def unknown_region(board, random):
    table = random.choice(["borders", "links"])
    entries = list(getattr(board, table))
    index = random.randrange(len(entries))
    a, b = entries[index].between
    entries[index] = replace(entries[index], between=pair(a, b + "_"))
    return replace(board, **{table: tuple(entries)}), (f"[[{table}]]", index, "between")


@fault
def duplicate_border(board, random):
    again = Border(random.choice(board.borders).between, random.choice(list(Crossing)))
    return replace(board, borders=(*board.borders, again)), ("[[borders]]", -1, "between")


@fault
def stale_border(board, random):
    if two := strangers(board, random):
        borders = (*board.borders, Border(two, Crossing.CLIMB))
        return replace(board, borders=borders), ("[[borders]]", -1, "between")
    return None


@fault
def needless_link(board, random):
    edges = Graph(board).edges
    edge = random.choice(edges)
    if any(other.link and other.between == edge.between for other in edges) or edge.apart:
        return None
    return set_link(board, *edge.between, edge.crossing), ("[[links]]", -1, "between")


@fault
def open_cliff(board, random):
    region = ordinary(board, random)
    if board.heightmap or region.elevation:
        return None
    return change_region(board, region.id, elevation=2), at(region.id, "elevation")


@fault
def unreachable(board, random):
    region, walks = ordinary(board, random), networkx.DiGraph(Graph(board).walks)
    climbs = networkx.DiGraph(Graph(board).climbs)
    before = networkx.number_strongly_connected_components(walks)
    walks.remove_node(region.id)
    climbs.remove_node(region.id)
    needed = networkx.number_strongly_connected_components(walks) > before
    if needed or not networkx.is_strongly_connected(climbs) or is_linked(board, region.id):
        return None
    walls = {pair(region.id, other): Crossing.BLOCKED for other in neighbours(board, region.id)}
    return on_last(set_crossings(board, walls), walls)


def on_last(board, twos):
    """The board, and the place of the last of some borders that is not a wall."""
    last = max(i for i, b in enumerate(board.borders) if pair(*b.between) in twos and not b.opaque)
    return board, ("[[borders]]", last, "crossing")


def is_linked(board, id_):
    return any(id_ in link.between for link in board.links)


@fault
def trap(board, random):
    host, side = ordinary(board, random), pin_width(board) * 1.1
    if not host.elevation:
        return None
    walks = networkx.DiGraph(Graph(board).walks)
    walked = networkx.has_path(walks, next(iter(board.spawns.values()))[0], host.id)
    board = with_island(board, host, side, side, elevation=0)
    roomy = roomiest(board.regions[host.id].shape)[1] > side / 2 and neighbours(
        board, "island"
    ) == [host.id]
    if walked and roomy:
        return set_crossings(board, {pair(host.id, "island"): Crossing.CLIMB}), at("island")
    return None


@fault
def spawns_apart(board, random):
    (id_, *more) = random.choice(list(board.spawns.values()))
    if more or is_linked(board, id_):
        return None
    ledges = {pair(id_, other): Crossing.CLIMB for other in neighbours(board, id_)}
    return on_last(set_crossings(change_region(board, id_, elevation=2), ledges), ledges)


@fault
def no_zone(board, random):
    region = ordinary(board, random)
    return set_zones(board, {region.id: ()}), at(region.id, "zones")


@fault
def vision_loss_in_zone(board, random):
    zone = random.choice(sorted(board.zones))
    if lost := [r.id for r in board.regions.values() if r.vision_loss]:
        return set_zones(board, {lost[0]: (zone,)}), at(lost[0], "zones")
    region = ordinary(board, random)
    if any(region.id in (e.from_, *e.sees) for e in board.expect):
        return None
    return change_region(board, region.id, vision_loss=True), at(region.id, "zones")


@fault
def lone_zone(board, random):
    region = ordinary(board, random)
    if has_room(board, [region.id]):
        zones = (*region.zones, random.randrange(200, 999))
        return set_zones(board, {region.id: zones}), at(region.id, "zones")
    return None


@fault
def redundant_zone(board, random):
    ids = random.choice(list(board.zones.values()))
    if len(ids) < 2 or not has_room(board, ids):
        return None
    return with_zone(board, ids), at(ids[0], "zones")


@fault
def crowded_region(board, random):
    region, sight = ordinary(board, random), Sightlines(board)
    unseen = [
        r.id
        for r in board.regions.values()
        if r.id not in (region.id, *sight.sees(region.id)) and r.zones and has_room(board, [r.id])
        if not is_expected(board, region.id, r.id)
    ]
    for other in random.sample(unseen, (board.sight.max_per_region or 8) + 1 - len(region.zones)):
        board = with_zone(board, [region.id, other])
    return board, at(region.id, "zones")


@fault
def spawn_sees_spawn(board, random):
    spawns = [random.choice(ids) for ids in list(board.spawns.values())[:2]]
    return with_zone(board, spawns), at(max(spawns, key=list(board.regions).index), "zones")


@fault
def broken_expectation(board, random):
    a, b = random.sample(sorted(board.regions), 2)
    key = "hidden" if set(board.regions[a].zones) & set(board.regions[b].zones) else "sees"
    expect = (*board.expect, Expectation(a, **{key: (b,)}))
    return replace(board, expect=expect), ("[[expect]]", -1, key)


@fault
def missing_file(board, random):
    picture = (board.picture or Path("art.png").absolute()).with_stem(f"lost{random.randrange(99)}")
    return replace(board, picture=picture), (None, 0, "picture")


@fault
def unused_ignore(board, random):
    region, name = ordinary(board, random), random.choice(["gap", "trap", "no-zone", "no-such"])
    return change_region(board, region.id, ignore=(name,)), at(region.id, "ignore")
