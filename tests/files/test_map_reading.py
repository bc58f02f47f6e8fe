import pytest
from shapely import LineString, Polygon, from_wkt

from mapkit.api.maps import load
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.game.graph import Graph
from mapkit.model import (
    Border,
    Crossing,
    Expectation,
    Heightmap,
    Hex,
    Link,
    Lint,
    Map,
    Pit,
    Print,
    Region,
    Sight,
    Wall,
)
from tests.boards import ROOT

FROZEN = ROOT / "tests" / "frozen"
PLAIN = """\
format = 1
name = "Łódź"
[print]
width = "805mm"
[regions.a]
shape = "POLYGON ((0 0, 100 0, 100 100, 0 100, 0 0))"
zones = [4, 7]
spawn = "attack"
[regions.b]
shape = "POLYGON ((100 0, 200 0, 200 100, 100 100, 100 0))"
elevation = 1
tags = ["objective"]
spawn = "attack" # too
[[borders]]
between = ["a", "b"]
crossing = "climb"
"""


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return Document.parse(ROOT / "maps" / "x.toml", content).board


def refusal(content):
    with pytest.raises(MapkitError) as caught:
        read(content)
    return caught.value


def test_the_frozen_map_opens_whole():
    square = Polygon([(0, 0), (100, 0), (100, 100), (0, 100)])
    yard = from_wkt(
        "MULTIPOLYGON (((100 0, 300 0, 300 100, 100 100, 100 0), (200 40, 220 40, 220 60, 200 40)),"
        " ((0 200, 50 200, 50 250, 0 200)))"
    )
    anchors = ((0, 0, 0, 0), (400, 300, 200, 150))
    heights = FROZEN.parent / "heightmaps" / "frozen.png"
    roof = Region(
        "roof",
        square,
        "Gas station roof",
        2,
        (4, 7),
        tags=("objective",),
        locked=("elevation", "zones"),
        over=("garage",),
        label=(50, 40),
        ignore=("pin-does-not-fit",),
    )
    assert load(FROZEN / "map_format_1.toml") == Map(
        name="Frozen",
        credit="The mapkit authors",
        picture=FROZEN.parent / "source_images" / "frozen.png",
        size=(400, 300),
        tolerance=2.5,
        heightmap=Heightmap(heights, 0.001, -1, 0, (2.5, 5.5), 0.6, anchors),
        sight=Sight("zones", 1.7, 0.4, 0.1, "open", 3, 16, 4),
        print=Print(800, "Letter", "full", 12.7),
        lint=Lint(("lone-zone",)),
        regions={
            "roof": roof,
            "garage": Region("garage", square, vision_loss=True, inset=(340, 240), spawn="attack"),
            "yard": Region("yard", yard, zones=(4,)),
        },
        borders=(
            Border(("roof", "yard"), Crossing.CLIMB, opaque=True, locked=("crossing",)),
            Border(("garage", "yard"), apart=True),
        ),
        links=(Link(("garage", "roof"), Crossing.CLIMB),),
        walls={"sign": Wall("sign", LineString([(0, 0), (0, 100)]), 11)},
        pits={"chasm": Pit("chasm", Polygon([(100, 100), (300, 100), (300, 150)]))},
        expect=(Expectation("roof", ("yard",), ("garage",)),),
    )


def test_the_frozen_hex_map_opens_whole():
    board = load(FROZEN / "hex_format_1.toml")
    assert board.hex == Hex(4, 3, None, "pointy", "line", ("B2",), ("A1",))
    assert " ".join(board.regions) == "B1 C1 D1 A2 C2 D2 A3 B3 C3 D3"
    assert (board.regions["C1"].spawn, board.regions["C1"].elevation) == ("attack", 1)
    assert Graph(board).walks["C1"] == ["B1", "C2", "D1"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format", "\ufeffformat"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ('"climb"', '"Blue"'),
        ('"climb"', '" CLIMB "'),
        ("[4, 7]", '["7", 4, 4]'),
        ("805mm", "80,5cm"),
        ("805mm", " 80.5 CM"),
        ("POLYGON ((", "polygon(("),
        ('["a", "b"]', '["b", "a"]'),
        ("elevation = 1", 'elevation = "1"'),
        ("elevation = 1", "elevation = 1.0"),
        ('["objective"]', '"Objective"'),
        ('"attack" #', '"Attack " #'),
        ('"attack" #', '"\uff41ttack\u200b" #'),
        ('["objective"]', '"objective\u00a0, "'),
        ("0 0, 100 0", "0\u00a00, 100 0"),
        ("\n", "\r\r\n"),
        ('"climb"\n', '"climb"\n\x1a'),
    ],
)
def test_ordinary_slips_are_read_as_meant(old, new):
    assert read(PLAIN.replace(old, new)) == read(PLAIN)


def test_words_in_one_pair_of_quotes_are_split_at_commas():
    board = read(PLAIN.replace('["objective"]', '"hill, objective"'))
    assert board.regions["b"].tags == ("hill", "objective")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_any_unicode_with_a_mark_is_read(encoding):
    assert read(f"\ufeff{PLAIN}".encode(encoding)) == read(PLAIN)


def test_an_old_code_page_is_refused_not_guessed():
    assert "save it as UTF-8" in str(refusal(PLAIN.encode("cp1250")))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("elevation = 1", "<<<<<<< HEAD\nelevation = 1", 11, "merge conflict"),
        ('"climb"', "“climb”", 16, "curly quotes"),
        ("elevation", "elevaton", 11, 'did you mean "elevation"'),
        ("elevation", "Elevation", 11, 'did you mean "elevation"'),
        ("elevation = 1", "elevation = 3", 11, "0, 1 or 2"),
        ("elevation = 1", "elevation = true", 11, "not numbers"),
        ("elevation = 1", "elevation = 1,5", 11, "comma"),
        ("elevation = 1", "elevation\u00a0= 1", 11, "non-breaking"),
        ("regions.b", "regions.a", 9, "[regions.a] is here twice"),
        ("regions.b", "regions.крыша", 9, "needs quotes"),
        ("regions.b", "region.b", 9, 'did you mean "regions"'),
        ('"climb"', '"clim"', 16, 'did you mean "climb"'),
        ('"climb"', "climb", 16, "needs quotes"),
        ("[[borders]]", "[borders]", 14, "double brackets"),
        ('["a", "b"]', '["a"]', 15, "too few"),
        ('["a", "b"]', '["a", "a"]', 15, "twice"),
        ("[4, 7]", '[4,\n"x"]', 8, "whole number"),
        ("805mm", "805", 4, "not a length"),
        ("805mm", "1,200mm", 4, "1200 or 1.200"),
        ("format = 1", "format = 2\nlasers = 1", 1, "format 2"),
        ("format = 1", 'format = "2"', 1, "format 2"),
        ("format = 1", "```toml\nformat = 1", 1, "fence"),
        ('"climb"', '"climb"\ntolerance = 3', 17, "above the first [table]"),
        ("((0 0, 100 0", "((0 0, 99,5 0", 6, "commas go only between points"),
        ("((0 0, 100 0,", "((0 0, 100 0", 6, "not valid WKT"),
        ("format = 1", "", 1, 'no "format"'),
        ("((0 0, 100 0", "((0 0, nan 0", 6, "not a number"),
        ("((0 0, 100 0", "((1 1, 100 0", 6, "closed"),
        ("POLYGON ((0 0", "POINT ((0 0", 6, "not a POLYGON"),
        ('shape = "POLYGON ((100', 'name = "POLYGON ((100', 9, 'no "shape"'),
        ('name = "Łódź"', r'picture = "..\source_images\a.png"', 2, "backslash"),
        ('name = "Łódź"', r'picture = "..\textures\new.png"', 2, "backslash"),
        ('name = "Łódź"', "tolerance = -1", 2, "greater than or equal to 0"),
        ('width = "805mm"', 'paper = "A44"', 4, 'did you mean "A4"'),
    ],
)
def test_a_mistake_is_one_message_with_its_line_and_cause(old, new, line, words):
    error = refusal(PLAIN.replace(old, new))
    assert error.line == line
    assert words in str(error)


def test_a_bow_tie_and_a_dangling_id_are_read_for_lint_to_report():
    board = read(
        PLAIN.replace("100 0, 100 100, 0 100", "100 100, 100 0, 0 100").replace('"b"]', '"z"]')
    )
    assert not board.regions["a"].shape.is_valid
    assert board.borders[0].between == ("a", "z")


def test_a_windows_path_is_found_in_any_letter_case(tmp_path):
    root = tmp_path / "Карты é 地図"
    picture = root / "source_images" / "a.png"
    picture.parent.mkdir(parents=True)
    picture.touch()
    text = "format = 1\npicture = '..\\Source_Images\\a.PNG'"
    assert Document.parse(root / "maps" / "m.toml", text.encode()).board.picture.samefile(picture)


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ("radius = 2\nrows = 3", 2, "columns and rows, or only radius"),
        ('radius = 2\nspires = ["A1"]', 4, 'no hex "A1"'),
        ('radius = 2\nspires = ["C3"]\n[regions.c3]', 5, "a Spire"),
        ("radius = 2\n[regions.C3]\n[regions.c3]", 5, "twice"),
        ("columns = 100000\nrows = 100000", 2, "limit of 10,000"),
    ],
)
def test_a_mistake_in_a_hex_board_is_named(keys, line, words):
    error = refusal(f"format = 1\n[hex]\n{keys}")
    assert (error.line, words in str(error)) == (line, True)


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (lambda: "".join(f"[regions.r{i}]\n" for i in range(10_001)), "10,000"),
        (lambda: f'[regions.a]\nshape = "POLYGON (({"0 0, " * 2_000_001}0 0))"', "2,000,000"),
        (lambda: "#" * 20_000_001, "20 MB"),
    ],
)
def test_a_map_past_a_limit_is_refused_by_name(tmp_path, body, limit):
    (tmp_path / "big.toml").write_text("format = 1\n" + body())
    with pytest.raises(MapkitError, match=f"limit of {limit}"):
        load(tmp_path / "big.toml")
