"""From the text of a map file to a `Map`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from shapely import Polygon

from mapkit.errors import MapkitError
from mapkit.files.disk import locate
from mapkit.files.mapfile.level import read_level_table
from mapkit.files.mapfile.schema import FORMAT, MapFile
from mapkit.files.mapfile.stages import read_mode
from mapkit.files.mapfile.theme import read_house_rules, read_marks, read_teams
from mapkit.files.mapfile.wkt import AREAS, LINES, PLACES, parse_shape
from mapkit.files.toml.positions import Positions
from mapkit.files.toml.syntax import parse
from mapkit.files.toml.tables import as_seen, check_table
from mapkit.game.hexes import grid_of, hex_of, with_hex_regions
from mapkit.model import (
    Border,
    Camera,
    Expectation,
    Heightmap,
    Hex,
    Link,
    Lint,
    Map,
    Panel,
    PanelHeightmap,
    Pit,
    Print,
    Region,
    Sight,
    Wall,
    limits,
    pair,
)


def read_map(text: str, folder: Path, file: Path | str, positions: Positions) -> Map:
    """Paths in the text are relative to `folder`. Messages call the text `file`."""
    _check_size(re.findall(r"""(?m)^[ \t]*shape[ \t]*=[ \t]*["'].*""", text), file)
    data = parse(text, file)
    reader = _Reader(folder, file, positions)
    reader.check_format(data)
    if isinstance(data.get("regions"), dict):
        limits.within(len(data["regions"]), limits.REGIONS, "regions", "split the map", file)
    return reader.board(check_table(MapFile, data, positions, file))


def _check_size(shapes: list[str], file: Path | str) -> None:
    """Count vertices by their commas: first on the raw lines, as parsing 20 MB takes seconds."""
    vertices = sum(shape.count(",") + 1 for shape in shapes)
    limits.within(vertices, limits.VERTICES, "vertices", "simplify the outlines", file)


class _Reader:
    def __init__(self, folder: Path, file: Path | str, positions: Positions) -> None:
        self._folder, self._file, self._positions = folder, file, positions

    def check_format(self, data: dict[str, Any]) -> None:
        """This comes before the other keys, since a newer format may have new ones."""
        with self._at("format"):
            if not any(key.lower() == "format" for key in data):
                hint = f"a map file begins with format = {FORMAT}"
                raise MapkitError('this is not a map: it has no "format"', hint)
            version = str(data.get("format"))
            if re.fullmatch(r"\d+(\.\d+)?", version) and float(version) > FORMAT:
                cause = f"this map is in format {version}, and this mapkit reads up to {FORMAT}"
                raise MapkitError(cause, "upgrade mapkit")

    def board(self, file: MapFile) -> Map:
        tables = (*file.regions.values(), *file.walls.values(), *file.pits.values())
        _check_size([vars(table)["shape"] or "" for table in tables], self._file)
        board = Map(
            name=file.name,
            credit=file.credit,
            picture=locate(self._folder, file.picture) if file.picture else None,
            size=file.size,
            tolerance=file.tolerance,
            ledges=file.ledges,
            hex=replace(Hex(**vars(file.hex)), covered=()) if file.hex else None,
            heightmap=self._heightmap(file),
            sight=Sight(**vars(file.sight)) if file.sight else Sight(),
            print=Print(**vars(file.print)) if file.print else Print(),
            lint=Lint(**vars(file.lint)) if file.lint else Lint(),
            borders=tuple(Border(**vars(table)) for table in file.borders),
            links=tuple(Link(**vars(table)) for table in file.links),
            walls={
                id_: Wall(id_, **vars(table) | {"shape": self._shape("walls", id_, table.shape)})
                for id_, table in file.walls.items()
            },
            pits={
                id_: Pit(id_, self._shape("pits", id_, table.shape), table.panel)
                for id_, table in file.pits.items()
            },
            panels={id_: self._panel(file, id_) for id_ in file.panels},
            expect=tuple(Expectation(**vars(table)) for table in file.expect),
            mode=read_mode(file),
            level=read_level_table(file, self._folder),
            zone_names=self._zone_names(file),
            camera=Camera(**vars(file.camera)) if file.camera else None,
            marks=read_marks(file.marks, self._folder),
            house_rules=read_house_rules(file.house_rules),
        )
        board = self._hexes(board, file) if board.hex else self._traced(board, file)
        return replace(board, teams=read_teams(file.teams, board.spawns))

    def _zone_names(self, file: MapFile) -> dict[int, str]:
        names: dict[int, str] = {}
        for key, table in file.zones.items():
            with self._at("zones", key):
                if not re.fullmatch(r"0|[1-9][0-9]{0,5}", key):
                    hint = 'write its number, like [zones.4], and under that name = "South"'
                    raise MapkitError(f'"{key}" is not the number of a zone', hint)
            if table.name.strip():
                names[int(key)] = table.name
        return names

    def _heightmap(self, file: MapFile) -> Heightmap | None:
        if file.heightmap is None:
            return None
        path = locate(self._folder, file.heightmap.file)
        return replace(Heightmap(**vars(file.heightmap)), file=path)

    def _panel(self, file: MapFile, id_: str) -> Panel:
        table = file.panels[id_]
        with self._at("panels", id_):
            limits.within(len(file.panels), limits.PANELS, "panels", "split the map")
            if file.hex:
                raise MapkitError("a hex board cannot have panels", "delete this table, or [hex]")
        picture = locate(self._folder, table.picture) if table.picture else None
        heightmap = self._panel_heightmap(file, id_)
        camera = Camera(**vars(table.camera)) if table.camera else None
        read: dict[str, Any] = {"picture": picture, "heightmap": heightmap, "camera": camera}
        return Panel(id_, **vars(table) | read)

    def _panel_heightmap(self, file: MapFile, id_: str) -> PanelHeightmap | None:
        table = file.panels[id_].heightmap
        if table is None:
            return None
        keys = {key: getattr(table, key) for key in table.model_fields_set}
        if table.file:
            keys["file"] = locate(self._folder, table.file)
        elif file.heightmap is None or file.panels[id_].storey is None:
            with self._at("panels", id_, "heightmap"):
                hint = "name one: only a storey can share the main picture's heightmap"
                raise MapkitError(f'panels.{id_}.heightmap has no "file"', hint)
        return PanelHeightmap(**keys)

    def _traced(self, board: Map, file: MapFile) -> Map:
        regions = {
            id_: Region(id_, **keys | self._region_shapes(id_, keys))
            for id_, keys in _region_keys(file)
        }
        return replace(board, regions=regions)

    def _region_shapes(self, id_: str, keys: dict[str, Any]) -> dict[str, Any]:
        with self._at("regions", id_, "place"):
            place = None if keys["place"] is None else parse_shape(keys["place"], PLACES)
        return {"shape": self._shape("regions", id_, keys["shape"]), "place": place}

    def _hexes(self, board: Map, file: MapFile) -> Map:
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
        kept = [name for name in layout.spires if file.hex and name in file.hex.covered]
        uncovered = replace(layout, spires=tuple(s for s in layout.spires if s not in kept))
        regions: dict[str, Region] = {}
        for id_, keys in _region_keys(file):
            name = id_.strip().upper()
            with self._at("regions", id_):
                if name not in shapes:
                    raise MapkitError(f'there is no hex "{id_}"', on_grid)
                if keys["panel"] is not None:
                    raise MapkitError("a hex board cannot have panels", 'delete its "panel"')
                _check_hex(name, uncovered, name in regions, keys["shape"] is not None)
            regions[name] = replace(Region(name, **keys), shape=shapes[name], place=None)
        covered = (replace(regions.get(n, Region(n, Polygon())), shape=Polygon()) for n in kept)
        board = replace(board, regions=regions, hex=replace(layout, covered=tuple(covered)))
        return with_hex_regions(_in_capitals(board))

    def _shape(self, table: str, id_: str, text: str | None) -> Any:
        with self._at(table, id_, "shape"):
            if text is None:
                raise MapkitError(f'{table}.{id_} has no "shape"', 'add shape = "POLYGON ((…))"')
            return parse_shape(text, LINES + AREAS if table == "walls" else AREAS)

    @contextmanager
    def _at(self, *key: str | int) -> Iterator[None]:
        try:
            yield
        except MapkitError as error:
            error.file, error.line = self._file, self._positions.line(*key)
            raise


def _region_keys(file: MapFile) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each region's keys. "Attack" and "attack" are one team, spelt as it first was."""
    teams: dict[str, str] = {}
    for id_, table in file.regions.items():
        team = as_seen(table.spawn or "")
        yield id_, vars(table) | {"spawn": teams.setdefault(team.casefold(), team) or None}


def _check_hex(name: str, layout: Hex, twice: bool, shaped: bool) -> None:
    if twice:
        raise MapkitError(f"hex {name} is here twice", "delete one of them")
    if shaped:
        raise MapkitError(f"hex {name} has a shape, which the grid gives it", "delete the shape")
    if name in layout.spires or name in layout.omit:
        state = "a Spire" if name in layout.spires else "omitted"
        raise MapkitError(f"{name} is {state}, so it is no region", "delete this table")


def _in_capitals(board: Map) -> Map:
    def names(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(id_.strip().upper() for id_ in ids)

    return replace(
        board,
        borders=tuple(replace(b, between=pair(*names(b.between))) for b in board.borders),
        links=tuple(replace(k, between=pair(*names(k.between))) for k in board.links),
        expect=tuple(
            Expectation(e.from_.strip().upper(), names(e.sees), names(e.hidden))
            for e in board.expect
        ),
    )
