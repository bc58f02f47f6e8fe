"""Towns whose heights and doors are known, and made-up players who walk, jump, climb and fly."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from PIL import Image, ImageDraw

from mapkit.model import Map, Matches, Region, Sight, Wall, pair

LOT, STOREY, PIXELS, PACE = 14.0, 4.0, 10, 5.5
"""Metres across a lot, and up a storey; pixels in a metre; metres in a second."""
MARGIN = 5.0
BASE = np.array([-300.0, 52.0, 120.0])
"""Where the picture's corner is in the game."""
ANCHORS = ((0, 0, -300.0, 120.0), (1000, 0, -200.0, 120.0))
HEADING = "time,player,team,hero,x,y,z,to_x,to_y,to_z\n"
_RAMP = 8.0


def write_match(path, rows):
    """Rows are time, player, x, y and z, then perhaps where someone was hit, from `BASE`."""
    lines = []
    for time, player, *places in rows:
        numbers = [f"{n:.2f}" for n in (np.reshape(places, (-1, 3)) + BASE).ravel()]
        lines.append(",".join([f"{time:g}", str(player), "", "", *numbers, "", "", ""][:10]))
    path.write_text(HEADING + "\n".join(lines) + "\n")
    return Matches((path,), ANCHORS)


def walk(player, start, *corners, pace=PACE, every=1.0):
    """The rows of a player who goes straight from each x, y, z to the next."""
    corners = np.array(corners, float)
    passed = np.r_[0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum()] / pace
    times = np.arange(0, passed[-1], every)
    places = np.column_stack([np.interp(times, passed, along) for along in corners.T])
    return [(start + time, player, *place) for time, place in zip(times, places, strict=True)]


@dataclass
class Town:
    """Square lots. `ways` has, for two neighbours, what lies between them and where along it:

    `open`, a `wall`, a wall with a `gap` at its end, one with a `door` that the picture does not
    show, a `ramp` up the lower one, or a `ledge`.
    """

    levels: np.ndarray
    ways: dict

    @classmethod
    def generate(cls, seed, across=5):
        rng = np.random.default_rng(seed)
        levels, ways = rng.choice(3, (across, across), p=[0.55, 0.3, 0.15]), {}
        for x, z in np.ndindex(across, across):
            for other in ((x + 1, z), (x, z + 1)):
                if max(other) < across:
                    kinds = [("open", "open", "wall", "gap", "door"), ("ramp", "ledge"), ("ledge",)]
                    kind = rng.choice(kinds[abs(levels[x, z] - levels[other])])
                    ways[(x, z), other] = kind, 1.2 if kind == "gap" else rng.uniform(4, LOT - 4)
        return cls(levels, ways)

    def pairs(self, *kinds):
        return {pair(*map(name, two)) for two, (kind, _) in self.ways.items() if kind in kinds}

    def edge(self, two, along):
        """The x and z so far along the line between two lots."""
        low, high = sorted(two)
        return MARGIN + np.multiply(high, LOT) + along * np.subtract(high, low)[::-1]

    def lines(self, *kinds):
        for two, (kind, _) in self.ways.items():
            if kind in kinds:
                ends = [self.edge(two, 2.4 * (kind == "gap")), self.edge(two, LOT)]
                yield shapely.LineString(np.array(ends) * PIXELS)

    @property
    def board(self):
        """Its lots as regions, all at elevation 0, and its walls as traced."""
        corners = {lot: MARGIN + np.multiply(lot, LOT) for lot in np.ndindex(self.levels.shape)}
        regions = {
            name(lot): Region(name(lot), shapely.box(*at * PIXELS, *(at + LOT) * PIXELS))
            for lot, at in corners.items()
        }
        lines = enumerate(self.lines("wall", "gap", "door"))
        walls = {f"w{n}": Wall(f"w{n}", line, traced=True) for n, line in lines}
        side = (2 * MARGIN + len(self.levels) * LOT) * PIXELS
        sight = Sight(from_="geometry")
        return Map(size=(side, side), regions=regions, walls=walls, ledges=True, sight=sight)

    def picture(self):
        """As an overhead shows it: walls in white, and no sign of the ledges."""
        side, margin = int(self.board.size[0]), MARGIN * PIXELS
        image = Image.new("RGB", (side, side), (30, 30, 30))
        pen = ImageDraw.Draw(image)
        pen.rectangle((margin, margin, side - margin, side - margin), (90, 110, 140), "white", 3)
        for line in self.lines("wall", "gap", "door"):
            pen.line(line.coords, "white", 3)
        return image

    def level_at(self, pixels):
        lots = (np.array(pixels) / PIXELS - MARGIN) // LOT
        return self.levels[tuple(lots.clip(0, len(self.levels) - 1).astype(int).T)]

    def play(self, seed, seconds=600, players=12):
        """Of each six players one flies, one climbs and one is always jumping. All teleport."""
        rng, rows = np.random.default_rng(seed), []
        for player in range(players):
            style, time = ("flier", "climber", "hopper", "", "", "")[player % 6], rng.uniform()
            while time < seconds:
                life = np.array(walk(player, time, *self._roam(rng, style)))
                jumps = rng.uniform(size=len(life)) < (0.7 if style == "hopper" else 0.15)
                life[:, 3] += jumps * (1 - rng.uniform(-1, 1, len(life)) ** 2)
                rows += [(row[0], player, *row[2:]) for row in life.tolist()]
                time = life[-1, 0] + 1
        rows.sort()
        shots = [(a, b) for a, b in pairwise(rows) if np.hypot(a[2] - b[2], a[4] - b[4]) < LOT]
        return rows + [(*a, *b[2:]) for a, b in shots]

    def _roam(self, rng, style):
        lot = tuple(rng.integers(len(self.levels), size=2).tolist())
        corners = [self._inside(rng, lot)]
        for _ in range(12):
            two = rng.permutation([two for two in self.ways if lot in two])[0].tolist()
            two = tuple(map(tuple, two))
            other = two[two[0] == lot]
            if style == "flier" and rng.uniform() < 0.6:
                up = np.array([0, 2 * STOREY + 3, 0])
                aloft = [self._inside(rng, at) * (1, 0, 1) + up for at in (lot, other)]
                corners += [np.add(at, (0, rng.uniform(0, 4), 0)) for at in aloft]
            elif (way := self._cross(rng, two, lot, other, style == "climber")) is None:
                other = lot
            else:
                corners += way
            lot = other
            corners.append(self._inside(rng, lot))
        return corners

    def _cross(self, rng, two, lot, other, climbs):
        kind, along = self.ways[two]
        here, there = self.levels[lot] * STOREY, self.levels[other] * STOREY
        if kind == "wall" or (kind == "ledge" and there > here and not climbs):
            return None
        along = rng.uniform(1, LOT - 1) if kind == "open" else along + rng.uniform(-0.6, 0.6)
        at, ahead = self.edge(two, along), np.subtract(other, lot)
        run = _RAMP if kind == "ramp" else 0.3
        before, after = (run, 0.3) if there > here else (0.3, run)
        (x0, z0), (x1, z1) = at - before * ahead, at + after * ahead
        return [(x0, here, z0), (x1, there, z1)]

    def _inside(self, rng, lot):
        x, z = MARGIN + np.multiply(lot, LOT) + rng.uniform(0.6, LOT - 0.6, 2)
        return np.array([x, self.levels[lot] * STOREY, z])


def name(lot):
    return "r{}_{}".format(*lot)
