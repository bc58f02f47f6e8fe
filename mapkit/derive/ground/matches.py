"""Any other ground, refined by real matches. They say what is possible, never what is not."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from mapkit.derive.ground.interface import Ground, GroundFile, TwoFloors
from mapkit.derive.ledge_crossings import crossings_from_ledges
from mapkit.derive.sight.scene import Eyes, Scene, Surface
from mapkit.derive.walls import Screen
from mapkit.edits.borders import put_links, set_crossings
from mapkit.edits.regions import set_elevations
from mapkit.game.graph import Graph, border_entries, border_lengths
from mapkit.game.paths import distances
from mapkit.geometry.shapes import Floats
from mapkit.matches import heights
from mapkit.matches.doors import cut_doors
from mapkit.matches.levels import LEDGE
from mapkit.matches.placing import Placed, matches_by_panel
from mapkit.matches.play import JUMP
from mapkit.matches.remarks import describe_fit, describe_twins
from mapkit.matches.shots import Shots, find_repeated_shots
from mapkit.matches.survey import survey_matches
from mapkit.matches.ways import Way, find_ways
from mapkit.model import Border, Crossing, Link, Map, Pair, Wall
from mapkit.progress import Progress, silent
from mapkit.zones.twin_pairs import twins_of_pairs

_Found = TypeVar("_Found")
_ROUND_A_CORNER = 2
"""Steps on the board. Regions that are no further apart than this need no link."""
_FREE = Border(("", ""))
"""What the file says of a border that it does not list."""


class MatchesGround(Ground):
    """`ground_of` picks the ground that a board has without its matches.

    Where that ground measures a height, it stands. Borders and sight are worked out on it as the
    board will be once it has the matches' doors and elevations.
    """

    def __init__(self, board: Map, ground_of: Callable[[Map], Ground]) -> None:
        super().__init__(board)
        self._ground_of, self._given = ground_of, ground_of(board)
        is_lined_up = any(matches.is_lined_up for matches in matches_by_panel(board).values())
        self.gives_elevations = self._given.gives_elevations or is_lined_up
        self.gives_crossings = self._given.gives_crossings or is_lined_up
        is_alone = is_lined_up and not self._given.gives_elevations
        self.source = "the recorded play" if is_alone else self._given.source
        self.finds_lifts = self._given.finds_lifts
        self.settings_key = self._given.settings_key or ("matches",)
        self._crossings: dict[Pair, Crossing] | None = None

    def files(self) -> list[GroundFile]:
        own = self.board.matches.files if self.board.matches else ()
        return [*self._given.files(), *(GroundFile("match", f, ("matches", "files")) for f in own)]

    def check_files(self) -> None:
        self._given.check_files()
        for matches in matches_by_panel(self.board).values():
            survey_matches(matches.files)

    def record_settings(self, board: Map) -> Map:
        return self._given.record_settings(board)

    def find_lift(self, feet: Collection[str], tops: Collection[str]) -> tuple[str, str] | None:
        return self._given.find_lift(feet, tops)

    def remarks(self) -> list[str]:
        twins = describe_twins(self.board, self._heights.overruled)
        return [*self._refined.remarks(), *describe_fit(self.board, self._placed), *twins]

    def elevations(self) -> dict[str, int]:
        return self._elevations

    def heightless(self) -> list[str]:
        return [id_ for id_ in self._given.heightless() if id_ not in self._elevations]

    def mixed(self) -> dict[str, TwoFloors]:
        found = (
            item for placed in self._placed for item in heights.find_two_floors(placed).items()
        )
        return {r: two for r, two in found if r not in self._measured} | self._given.mixed()

    def walls(self) -> Mapping[str, Wall]:
        return self._with_doors.walls

    def crossings(self, progress: Progress) -> dict[Pair, Crossing]:
        if self._crossings is None:
            found = dict(self._find_ledges()) | self._refined.crossings(progress)
            found |= {two: c for two, c in self.slopes().items() if two in found}
            entries = border_entries(self.board)
            for two in sorted(border_lengths(self.board).keys() & self._ways.keys()):
                found[two] = self._ways[two].widen(found.get(two, entries.get(two, _FREE).crossing))
            self._crossings = found
        return self._crossings

    def apart(self) -> list[Pair]:
        return self._refined.apart()

    def links(self) -> dict[Pair, Link] | None:
        """Adds the stairs, passages and drops that players take where there is no border."""
        given = self._refined.links()
        if not self._placed:
            return given
        links, entries = dict(given or {}), border_entries(self.board)
        free = {k: c for k, c in self.crossings(silent).items() if not entries.get(k, _FREE).locked}
        own = tuple(link for link in self.board.links if not link.derived)
        board = put_links(replace(set_crossings(self._refined.board, free), links=own), links)
        walks, borders = Graph(board).walks, border_lengths(board)
        for (a, b), way in sorted(self._ways.items(), key=lambda item: -len(item[1].walkers)):
            there, back = (distances(walks, [start], _ROUND_A_CORNER) for start in (a, b))
            if (a, b) in borders or (b in there and a in back):
                continue
            if way.is_walked:
                links[a, b] = Link((a, b), derived=True)
                walks[a].append(b)
                walks[b].append(a)
            elif board.stacked(a, b):
                links.setdefault((a, b), Link((a, b), Crossing.CLIMB, derived=True))
        return links

    def shots(self) -> dict[Pair, Shots]:
        return self._shots

    def trodden(self) -> dict[Pair, Way]:
        return self._ways

    def slopes(self) -> dict[Pair, Crossing]:
        board, found = self.board, self._elevations
        own = {
            id_
            for id_ in found.keys() - self._measured
            if found[id_] == board.regions[id_].elevation
            or "elevation" not in board.regions[id_].locked
        }
        gentle = (two for two, drop in self._drops.items() if drop <= JUMP and own.issuperset(two))
        if not (twos := [(a, b) for a, b in gentle if found[a] != found[b]]):
            return {}
        level = set_elevations(self._with_doors, {id_: 0 for two in twos for id_ in two})
        return crossings_from_ledges(level, twos)

    def eyes(self) -> Eyes:
        return self._refined.eyes()

    def screens(self) -> list[Screen]:
        return self._refined.screens()

    def surface(self) -> Surface | None:
        return self._refined.surface()

    def scene(self) -> Scene:
        return self._refined.scene()

    def to_picture(self, points: Floats) -> Floats:
        return self._refined.to_picture(points)

    def _find_ledges(self) -> Iterator[tuple[Pair, Crossing]]:
        """Even on a board whose borders are all the designer's, a real ledge is not black."""
        regions, entries = self._derived.regions, border_entries(self.board)
        for (a, b), drop in self._drops.items():
            is_black = entries.get((a, b), _FREE).crossing is Crossing.OPEN
            if drop >= LEDGE and is_black and regions[a].elevation != regions[b].elevation:
                yield (a, b), Crossing.CLIMB

    @cached_property
    def _drops(self) -> dict[Pair, float]:
        """Metres between the floors at each border. NaN unless players stood on both sides."""
        floor = {
            id_: height
            for placed, floors in self._floors
            for id_, height in zip(placed.ids, floors, strict=True)
        }
        twos = border_lengths(self.board)
        return {(a, b): abs(floor.get(a, np.nan) - floor.get(b, np.nan)) for a, b in twos}

    @cached_property
    def _heights(self) -> heights.Heights:
        return heights.read_heights(self.board, self._measured)

    @property
    def _placed(self) -> list[Placed]:
        return [placed for placed, _ in self._floors]

    @property
    def _floors(self) -> list[tuple[Placed, Floats]]:
        return self._heights.floors

    @cached_property
    def _measured(self) -> dict[str, int]:
        return self._given.elevations()

    @property
    def _elevations(self) -> dict[str, int]:
        return self._heights.elevations

    @cached_property
    def _with_doors(self) -> Map:
        board = self.board
        for placed in self._placed:
            board = cut_doors(board, placed)
        return board

    @cached_property
    def _moved(self) -> dict[str, int]:
        regions = self.board.regions
        return {
            id_: elevation
            for id_, elevation in self._elevations.items()
            if elevation != regions[id_].elevation and "elevation" not in regions[id_].locked
        }

    @cached_property
    def _derived(self) -> Map:
        return set_elevations(self._with_doors, self._moved)

    @cached_property
    def _refined(self) -> Ground:
        raised = {id_: new for id_, new in self._moved.items() if id_ not in self._measured}
        if not raised and self._with_doors is self.board:
            return self._given
        return self._ground_of(set_elevations(self._with_doors, raised))

    @cached_property
    def _ways(self) -> dict[Pair, Way]:
        each = (find_ways(self._with_doors, placed, floors) for placed, floors in self._floors)
        ways = {two: way for found in each for two, way in found.items()}
        for two, way in self._mirror(ways):
            if two not in ways or way.is_walked > ways[two].is_walked:
                ways[two] = replace(way, is_mirrored=True)
        return ways

    @cached_property
    def _shots(self) -> dict[Pair, Shots]:
        each = (find_repeated_shots(placed, floors) for placed, floors in self._floors)
        shots = {two: own for found in each for two, own in found.items()}
        return {two: replace(own, is_mirrored=True) for two, own in self._mirror(shots)} | shots

    def _mirror(self, found: dict[Pair, _Found]) -> list[tuple[Pair, _Found]]:
        """What players did on one side of a symmetric board, they can do on the other."""
        return [(twin, found[two]) for two, twin in twins_of_pairs(self._derived, found).items()]
