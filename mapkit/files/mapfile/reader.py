"""From the text of a map file to a `Map`.

The model's fields check each key. What is left for here is whatever spans several tables.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from shapely import Polygon

from mapkit.errors import MapkitError
from mapkit.files.toml.positions import Positions
from mapkit.files.toml.syntax import parse
from mapkit.files.toml.tables import check_table
from mapkit.game.hexes import grid_of, hex_of, with_hex_regions
from mapkit.model import Hex, Map, Region, limits
from mapkit.model.references import rename_references
from mapkit.model.table import as_seen
from mapkit.model.values import Whole

FORMAT = 1


@dataclass(frozen=True)
class MapFile(Map):
    """A mapkit board."""

    format: Annotated[Whole, Field(ge=1, le=FORMAT)] = field(kw_only=True)
    """The version of the file format."""


def read_map(
    text: str, find_file: Callable[[str], Path], file: Path | str, positions: Positions
) -> Map:
    """`find_file` is given each path as it is written. Messages call the text `file`."""
    _check_size(re.findall(r"""(?m)^[ \t]*shape[ \t]*=[ \t]*["'].*""", text), file)
    data = parse(text, file)
    reader = _Reader(file, positions)
    reader.check_format(data)
    if isinstance(data.get("regions"), dict):
        limits.within(len(data["regions"]), limits.REGIONS, "regions", "split the map", file)
    _check_size(list(_shape_texts(data)), file)
    keys = vars(check_table(MapFile, data, positions, file, find_file))
    board = Map(**{key: value for key, value in keys.items() if key != "format"})
    reader.check_panels(board)
    board = reader.lay_hexes(board) if board.hex else reader.require_shapes(board)
    return _spell_teams_alike(board)


def _shape_texts(table: object) -> Iterator[str]:
    for key, value in table.items() if isinstance(table, dict) else ():
        yield from [value] if key == "shape" and isinstance(value, str) else _shape_texts(value)


def _check_size(shapes: list[str], file: Path | str) -> None:
    """Count vertices by their commas: first on the raw lines, as parsing 20 MB takes seconds."""
    vertices = sum(shape.count(",") + 1 for shape in shapes)
    limits.within(vertices, limits.VERTICES, "vertices", "simplify the outlines", file)


class _Reader:
    def __init__(self, file: Path | str, positions: Positions) -> None:
        self._file, self._positions = file, positions

    def check_format(self, data: dict[str, Any]) -> None:
        """This comes before the other keys, since a newer format may have new ones."""
        if "characters" in data and not data.keys() & {"regions", "hex"}:
            raise MapkitError("this is a roster, not a map", "name a map file", file=self._file)
        with self._at("format"):
            if not any(key.lower() == "format" for key in data):
                hint = f"a map file begins with format = {FORMAT}"
                raise MapkitError('this is not a map: it has no "format"', hint)
            version = str(data.get("format"))
            if re.fullmatch(r"\d+(\.\d+)?", version) and float(version) > FORMAT:
                cause = f"this map is in format {version}, and this mapkit reads up to {FORMAT}"
                raise MapkitError(cause, "upgrade mapkit")

    def check_panels(self, board: Map) -> None:
        for id_, panel in board.panels.items():
            with self._at("panels", id_):
                limits.within(len(board.panels), limits.PANELS, "panels", "split the map")
                if board.hex:
                    hint = "delete this table, or [hex]"
                    raise MapkitError("a hex board cannot have panels", hint)
            shares_file = board.heightmap and panel.storey is not None
            if panel.heightmap and not panel.heightmap.file and not shares_file:
                with self._at("panels", id_, "heightmap"):
                    hint = "name one: only a storey can share the main picture's heightmap"
                    raise MapkitError(f'panels.{id_}.heightmap has no "file"', hint)

    def require_shapes(self, board: Map) -> Map:
        for id_, region in board.regions.items():
            if region.shape.is_empty:
                with self._at("regions", id_, "shape"):
                    hint = 'add shape = "POLYGON ((…))"'
                    raise MapkitError(f'regions.{id_} has no "shape"', hint)
        return board

    def lay_hexes(self, board: Map) -> Map:
        """Give each hex its shape, whether or not the file has a table for it."""
        if board.size is None and board.picture:
            from mapkit.files.pictures import picture_size

            with suppress(MapkitError):  # Lint reports a missing picture.
                board = replace(board, size=picture_size(board.picture))
        with self._at("hex"):
            layout, shapes = hex_of(board), grid_of(board).shapes
        first, *_, last = [*shapes, *shapes]
        on_grid = f"name a hex of the grid, which runs from {first} to {last}"
        for key, names in (("spires", layout.spires), ("omit", layout.omit)):
            for index, name in enumerate(names):
                with self._at("hex", key, index):
                    if name not in shapes:
                        raise MapkitError(f'there is no hex "{name}"', on_grid)
                    if key == "omit" and name in layout.spires:
                        raise MapkitError(f"{name} is a Spire and omitted", "keep one of the two")
        kept = [name for name in layout.spires if name in board.kind.covered]
        uncovered = replace(layout, spires=tuple(s for s in layout.spires if s not in kept))
        regions: dict[str, Region] = {}
        for id_, region in board.regions.items():
            name = id_.strip().upper()
            with self._at("regions", id_):
                if name not in shapes:
                    raise MapkitError(f'there is no hex "{id_}"', on_grid)
                if region.panel is not None:
                    raise MapkitError("a hex board cannot have panels", 'delete its "panel"')
                _check_hex(name, uncovered, name in regions, not region.shape.is_empty)
            regions[name] = replace(region, id=name, shape=shapes[name], place=None)
        covered = (replace(regions.get(n, Region(n, Polygon())), shape=Polygon()) for n in kept)
        board = replace(board, regions=regions, hex=replace(layout, covered=tuple(covered)))
        return with_hex_regions(rename_references(board, lambda id_: id_.strip().upper()))

    @contextmanager
    def _at(self, *key: str | int) -> Iterator[None]:
        try:
            yield
        except MapkitError as error:
            error.file, error.line = self._file, self._positions.line(*key)
            raise


def _spell_teams_alike(board: Map) -> Map:
    """Spell each team as it first was, so that "Attack" and "attack" are one."""
    spellings: dict[str, str] = {}

    def spell(team: str) -> str:
        return spellings.setdefault(as_seen(team).casefold(), as_seen(team))

    def respelt(region: Region) -> Region:
        if region.spawn is None:
            return region
        return replace(region, spawn=spell(region.spawn) or None)

    board = replace(board, regions={id_: respelt(r) for id_, r in board.regions.items()})
    if board.hex:
        board = replace(board, hex=replace(board.hex, covered=(*map(respelt, board.hex.covered),)))
    if mode := board.mode:
        stages = tuple(
            replace(stage, spawns={spell(team): id_ for team, id_ in stage.spawns.items()})
            for stage in mode.stages
        )
        board = replace(board, mode=replace(mode, attacker=spell(mode.attacker), stages=stages))
    teams = (replace(t, id=spell(t.id)) for t in board.teams.values() if t.name or t.colour)
    return replace(board, teams={team.id: team for team in teams})


def _check_hex(name: str, layout: Hex, twice: bool, shaped: bool) -> None:
    if twice:
        raise MapkitError(f"hex {name} is here twice", "delete one of them")
    if shaped:
        raise MapkitError(f"hex {name} has a shape, which the grid gives it", "delete the shape")
    if name in layout.spires or name in layout.omit:
        state = "a Spire" if name in layout.spires else "omitted"
        raise MapkitError(f"{name} is {state}, so it is no region", "delete this table")
