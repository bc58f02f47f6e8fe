import json
import re
from dataclasses import MISSING, fields, replace
from pathlib import Path

import pytest
from shapely.geometry import shape

from mapkit.api.export import export_map
from mapkit.api.maps import load
from mapkit.api.shapes import import_regions, import_walls
from mapkit.errors import MapkitError
from tests.boards import EXAMPLE
from tests.files.drawings.samples import EVERY_KEY, HEX_BOARD, png

_SAMPLES = (Path(__file__).parents[2] / "frozen").glob("*.toml")
FROZEN = sorted(path for path in _SAMPLES if "roster" not in path.name)


@pytest.fixture
def whole(workspace):
    for name, mode in (("source_images/shot.png", "RGB"), ("heightmaps/ground.png", "L")):
        (workspace / name).parent.mkdir()
        (workspace / name).write_bytes(png(4, 2, "grey", mode))
    (workspace / "maps/whole.toml").write_text(EVERY_KEY, encoding="utf-8")
    return load("whole")


def edited(change):
    path = export_map("whole")
    data = json.loads(path.read_text(encoding="utf-8"))
    change(data)
    path.write_text(json.dumps(data))
    return path


def test_the_sample_maps_set_every_key(whole):
    boards = [whole, *map(load, FROZEN)]
    parts = [part for b in boards for part in (b, b.heightmap, b.sight, b.print, b.lint) if part]
    for board in boards:
        parts += [*board.regions.values(), *board.walls.values(), *board.panels.values()]
        parts += [*board.borders, *board.links, *board.expect]
    keys = [(part, key) for part in parts for key in fields(part) if key.default is not MISSING]
    said = {(type(part), key.name) for part, key in keys if getattr(part, key.name) != key.default}
    assert {(type(part), key.name) for part, key in keys} - said == set()


@pytest.mark.parametrize("sample", FROZEN, ids=lambda path: path.stem)
def test_each_frozen_map_comes_back(workspace, sample):
    board = load(sample)
    back = import_regions("back", export_map(sample, "sample.geojson")).board
    # The files that the samples name do not exist, so they are expected in the new workspace.
    assert without_folders(back) == without_folders(board)


def without_folders(board):
    return re.sub(r"Path\('[^']*/", "Path('", repr(board)), [
        r.shape for r in board.regions.values()
    ]


def test_a_map_comes_back_with_every_key_and_every_fault(whole, run):
    run("export", "whole", "-o", "out/whole.geojson")
    run("import", "regions", "back", "out/whole.geojson")
    assert load("back") == whole
    assert list(load("back").regions) == list(whole.regions)


@pytest.mark.parametrize("text", [HEX_BOARD, "format = 1\n"], ids=["hexes", "empty"])
def test_other_boards_come_back(workspace, text):
    (workspace / "maps/whole.toml").write_text(text)
    import_regions("back", export_map("whole"))
    assert load("back") == load("whole")


def test_in_another_workspace_the_picture_and_heightmap_are_copied(workspace):
    example = load(EXAMPLE)
    import_regions("back", export_map(EXAMPLE, workspace / "example.geojson"))
    back = load("back")
    assert back.picture.parent == workspace / "source_images"
    assert back.picture.read_bytes() == example.picture.read_bytes()
    assert back.heightmap.file.parent == workspace / "heightmaps"
    heightmap = replace(back.heightmap, file=example.heightmap.file)
    assert replace(back, picture=example.picture, heightmap=heightmap) == example


def test_in_another_workspace_a_match_is_copied(workspace):
    (workspace / "scrim.csv").write_text("time,player,x,y,z\n0,a,0,0,0\n1,a,1,0,0\n")
    (workspace / "maps/m.toml").write_text('format = 1\nmatches.files = "../scrim.csv"\n')
    (workspace / "other/maps").mkdir(parents=True)
    back = import_regions(workspace / "other/maps/m.toml", export_map("m")).board
    assert back.matches.files == (workspace / "other/matches/scrim.csv",)
    assert back.matches.files[0].read_text() == (workspace / "scrim.csv").read_text()


def test_an_exported_map_keeps_its_roster_here_and_in_another_workspace(workspace):
    roster = workspace / "own.toml"
    roster.write_text("format = 1\n[characters.ann]\nhealth = 5\nweapon = { damage = 1 }\n")
    (workspace / "maps/m.toml").write_text('format = 1\nroster = "../own.toml"\n')
    assert import_regions("back", export_map("m")).board.roster == roster
    (workspace / "other/maps").mkdir(parents=True)
    back = import_regions(workspace / "other/maps/m.toml", export_map("m")).board
    assert back.roster == workspace / "other/rosters/own.toml"
    assert back.roster.read_text() == roster.read_text()


def test_a_file_address_in_an_export_is_followed(whole, workspace):
    path = edited(lambda data: data["mapkit"].update(picture=whole.picture.as_uri()))
    assert import_regions("back", path).board.picture == whole.picture


def test_any_geojson_reader_finds_the_shapes(whole):
    features = json.loads(export_map("whole").read_text(encoding="utf-8"))["features"]
    parts = [*whole.regions.values(), *whole.walls.values(), *whole.pits.values()]
    assert [shape(feature["geometry"]) for feature in features] == [part.shape for part in parts]
    assert [f["properties"]["kind"] for f in features] == [*["region"] * 3, "wall", "pit"]


@pytest.mark.parametrize("reference", ["https://example.invalid/a.png", "../maps/whole.toml"])
def test_an_export_cannot_bring_in_what_is_no_local_picture(whole, workspace, reference):
    path = edited(lambda data: data["mapkit"].update(picture=reference))
    assert "was not taken" in import_regions("back", path).notes[0]
    assert load("back").picture.parent == workspace / "source_images"
    assert not load("back").picture.exists()


def test_a_slip_in_an_edited_export_is_named(whole):
    path = edited(lambda data: data["features"][0]["properties"].update(elevaton=1))
    with pytest.raises(MapkitError, match='did you mean "elevation"'):
        import_regions("back", path)


def test_an_export_that_lost_its_settings_still_tells_regions_from_walls(whole):
    path = edited(lambda data: data.pop("mapkit"))
    assert import_regions("back", path).ids == ("屋上_roof", "garage", "bow_tie")
    import_walls("back", path)
    back = load("back")
    assert back.regions["屋上_roof"].name == "Gas station roof"
    assert back.walls == whole.walls


def test_an_export_overwrites_no_map_unless_told(whole, run):
    run("export", "whole", "-o", "maps/whole.toml", status=2)
    run("export", "whole")
    run("import", "regions", "whole", "output/whole.geojson", status=2)
    run("import", "regions", "whole", "output/whole.geojson", "--replace")
    assert load("whole") == whole
