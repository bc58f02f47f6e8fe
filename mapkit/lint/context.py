"""What a rule is given: the board with its flaws set aside, and all that is worked out from it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError, listed
from mapkit.files.document import Document
from mapkit.files.pictures import board_size, picture_size
from mapkit.game.graph import Graph, border_lengths
from mapkit.game.sight import Sightlines
from mapkit.game.stages import doors_of, open_doors
from mapkit.geometry.shapes import Area, repair_shape, roomiest, wider_than
from mapkit.lint.finding import Finding
from mapkit.lint.piles import find_pile
from mapkit.model import Border, Expectation, Link, Map, Pair, Pit, Region, Wall, limits, pair
from mapkit.model.limits import PastLimit
from mapkit.model.panels import has_panels, panel_ids, panel_map
from mapkit.progress import Progress

if TYPE_CHECKING:
    from mapkit.derive.evidence import Evidence
    from mapkit.derive.ground.interface import Ground
    from mapkit.geometry.camera import CameraError

_Shaped = TypeVar("_Shaped", Region, Wall, Pit)
_Entry = TypeVar("_Entry", Border, Link)


class Rules(Protocol):
    """What one rule may ask about another."""

    def reported(self, name: str) -> list[Finding]:
        """The findings that are shown for it: none, unless it is selected."""

    def tried(self, name: str) -> bool:
        """Check it, selected or not, so that its ignores are used. False if it cannot be."""


class Context:
    """`written` is the map as the file has it. `board` is its sound part: every shape is valid,
    every id is a region's, and no pair has two entries.
    """

    def __init__(self, document: Document, rules: Rules, progress: Progress, slow: bool) -> None:
        self.written = document.board
        self.board = _sound(document.board)
        self.reported, self.tried = rules.reported, rules.tried
        self._rules = rules
        self.used_ignores: set[tuple[str, str | None]] = set()
        self._document, self._progress, self._slow = document, progress, slow

    @property
    def regions(self) -> Iterable[Region]:
        return self.board.regions.values()

    @cached_property
    def panels(self) -> dict[str | None, "Context"]:
        """Each panel as a map with one picture. A board with one picture is itself."""
        if not has_panels(self.written):
            return {None: self}
        return {id_: self._alone(id_) for id_ in panel_ids(self.written)}

    def _alone(self, panel: str | None) -> "Context":
        written = panel_map(self.written, panel)
        if panel is not None:  # One level serves them all, and is the main one's to report.
            written = replace(written, level=None)
        own = self.written.panels.get(panel or "")
        if own and own.picture is None and written.picture:
            # A picture that it only shares is the main one's to report.
            size = written.size or self.size or (limits.COORDINATE, limits.COORDINATE)
            written = replace(written, picture=None, size=size)
        alone = Context(
            replace(self._document, board=written), self._rules, self._progress, self._slow
        )
        alone.used_ignores = self.used_ignores
        alone.reported = lambda name: [
            f for f in self.reported(name) if written.regions.keys() >= set(f.regions)
        ]
        return alone

    @cached_property
    def evidence(self) -> "Evidence":
        from mapkit.derive.evidence import Evidence

        return Evidence(self.board, self._progress)

    @property
    def ground(self) -> "Ground":
        return self.evidence.ground

    @cached_property
    def ground_of_files(self) -> "Ground":
        """The ground as far as its files go, which can be asked though the picture is unusable."""
        from mapkit.derive.ground.kinds import ground_of

        return ground_of(replace(self.board, size=self.size or (1, 1)))

    @cached_property
    def size(self) -> tuple[float, float] | None:
        """The board's size, or None if that is the size of a picture that cannot be read."""
        return None if self.picture_error and not self.board.size else board_size(self.board)

    @property
    def has_evidence(self) -> bool:
        """Whether the slow rules can run: not while a file or a camera is unusable."""
        is_readable = self._slow and all(
            alone.size is not None and alone.ground_error is None for alone in self.panels.values()
        )
        return is_readable and not self.camera_errors

    @cached_property
    def picture_error(self) -> MapkitError | None:
        path = self.board.picture
        return self._failure(lambda: picture_size(path), "picture") if path else None

    @cached_property
    def ground_error(self) -> MapkitError | None:
        """Why the ground of this one picture cannot be used."""
        files = self.ground_of_files.files() if self._slow else []
        return self._failure(self.ground_of_files.check_files, *files[0].key) if files else None

    @cached_property
    def camera_errors(self) -> "list[CameraError]":
        board = self.board
        if not (board.camera or any(panel.camera for panel in board.panels.values())):
            return []
        from mapkit.derive.plan import camera_errors

        return camera_errors(board) if self.size else []

    @cached_property
    def pile(self) -> list[str]:
        return find_pile(self.board)

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.board)

    @cached_property
    def ways(self) -> Graph:
        """The graph with every door open that a stage opens: where one can ever go."""
        doors = doors_of(self.board)
        return Graph(open_doors(self.board, doors)) if doors else self.graph

    @cached_property
    def neighbours(self) -> dict[Pair, float]:
        return border_lengths(self.board)

    @cached_property
    def sight(self) -> Sightlines:
        return Sightlines(self.board)

    @cached_property
    def order(self) -> dict[str, int]:
        """Each region's place in the file."""
        return {id_: place for place, id_ in enumerate(self.board.regions)}

    def named(self, *ids: str) -> str:
        """Regions as a message gives them: `"Roof" and "Yard"`."""
        return listed((f'"{self.board.regions[id_].title}"' for id_ in ids), most=5)

    def narrow(self, width: float) -> dict[str, float]:
        """The regions that are nowhere wider than a width, each with its own greatest width."""
        # Pinholes apart, a shape is twice its area over its perimeter wide, or wider.
        slim = (r for r in self.regions if r.shape.area <= r.shape.length * width)
        return {r.id: 2 * roomiest(r.shape)[1] for r in slim if not wider_than(r.shape, width)}

    def near(self, shape: BaseGeometry, distance: float) -> list[str]:
        """The regions within a distance of a shape, in the file's order."""
        ids, tree = self._tree
        return [ids[i] for i in sorted(tree.query(shape, "dwithin", distance))]

    def border_key(self, a: str, b: str) -> tuple[str | int, ...] | None:
        """The `Finding.key` of the crossing in a pair's `[[borders]]` entry, if it has one."""
        index = self._border_entries.get(pair(a, b))
        return None if index is None else ("borders", index, "crossing")

    def doubts(self, *rules: str) -> dict[Pair, Finding]:
        """The pairs that the findings of some rules unsettle, each with the finding."""
        return {two: f for name in rules for f in self.reported(name) for two in f.unsettles}

    def blamed(self, *rules: str) -> dict[str, Finding]:
        """The regions that the findings of some rules name, each with the last such finding."""
        return {id_: f for name in rules for f in self.reported(name) for id_ in f.regions}

    def strayed(self, id_: str, distance: float = math.inf) -> Finding | None:
        """The finding, if any, that shows that a region may have been moved so far by mistake."""
        finding, most = self._strays.get(id_, (None, 0))
        return finding if distance <= most else None

    def excused(self, rule: str, *ids: str) -> bool:
        """Whether one of some regions ignores a rule. Ask before joining faults in one finding."""
        ignoring = [(rule, id_) for id_ in ids if rule in self.board.regions[id_].ignore]
        self.used_ignores.update(ignoring)
        return bool(ignoring)

    def _failure(self, read: Callable[[], object], *key: str) -> MapkitError | None:
        """Why a file cannot be read. One past a limit is no finding: the map is refused."""
        try:
            read()
        except PastLimit as error:
            cause, line = f"the {key[0]} is too large: {error.cause}", self._document.line(*key)
            raise PastLimit(cause, error.hint, file=self._document.path, line=line) from None
        except MapkitError as error:
            return error
        return None

    @cached_property
    def _strays(self) -> dict[str, tuple[Finding, float]]:
        """A region has moved about as far as it intrudes; if it is all outside, any distance."""
        strays = {}
        for finding in (*self.reported("overlap"), *self.reported("outside-picture")):
            if finding.mark is not None:
                id_, area = finding.regions[0], finding.mark.area
                is_gone = (
                    finding.rule != "overlap" and area > self.board.regions[id_].shape.area / 2
                )
                strays[id_] = finding, math.inf if is_gone else 3 * roomiest(finding.mark)[1]
        return strays

    @cached_property
    def _border_entries(self) -> dict[Pair, int]:
        return {pair(*b.between): i for i, b in reversed(list(enumerate(self.written.borders)))}

    @cached_property
    def _tree(self) -> tuple[list[str], shapely.STRtree]:
        return list(self.board.regions), shapely.STRtree([r.shape for r in self.regions])


def pair_tables(board: Map) -> dict[str, tuple[Border | Link, ...]]:
    """The two tables whose entries are for a pair of regions, by their keys in the file."""
    return {"borders": board.borders, "links": board.links}


def _sound(board: Map) -> Map:
    def known(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(id_ for id_ in ids if id_ in board.regions)

    return replace(
        board,
        regions={
            id_: replace(region, over=known(region.over)) if region.over else region
            for id_, region in _valid(board.regions).items()
        },
        borders=_once_each(board.borders, board),
        links=_once_each(board.links, board),
        walls=_valid(board.walls),
        pits=_valid(board.pits),
        expect=tuple(
            Expectation(e.from_, known(e.sees), known(e.hidden))
            for e in board.expect
            if e.from_ in board.regions
        ),
    )


def _valid(parts: Mapping[str, _Shaped]) -> dict[str, _Shaped]:
    return {
        id_: part if part.shape.is_valid else replace(part, shape=_stand_in(part.shape))
        for id_, part in parts.items()
    }


def _stand_in(shape: BaseGeometry) -> Area:
    """An outline that encloses nothing still stands for a place, which other entries name."""
    area = repair_shape(shape)
    return shape.convex_hull.buffer(0.5) if area.is_empty else area


def _once_each(entries: Iterable[_Entry], board: Map) -> tuple[_Entry, ...]:
    first: dict[Pair, _Entry] = {}
    for entry in entries:
        if all(id_ in board.regions for id_ in entry.between):
            first.setdefault(pair(*entry.between), entry)
    return tuple(first.values())
