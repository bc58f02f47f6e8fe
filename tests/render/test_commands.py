"""`mapkit render` and `mapkit build`, as a designer runs them."""

from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
import shapely
from PIL import Image

from mapkit.api.maps import save
from mapkit.api.render import render_map
from mapkit.edits.regions import change_region
from mapkit.model import Border, Link, Map, Print
from tests.boards import drawn, shaped
from tests.render.printouts import sized, with_picture

PAIR = drawn("ab", a={"zones": (1,)}, b={"zones": (1,)})
BOW_TIE = shapely.Polygon([(0, 0), (100, 100), (100, 0), (0, 100)])
DRAFTS = {
    "empty": Map(),
    "one region": drawn("a"),
    "bow-tie": shaped(a=BOW_TIE, b=(100, 0, 200, 100)),
    "no area": change_region(
        shaped(a=shapely.Polygon([(0, 0), (50, 0), (99, 0)]), b=(0, 9, 99, 99)),
        "a",
        zones=(1,),
        inset=(9, 9),
    ),
    "only no area": change_region(
        shaped(a=shapely.Polygon([(0, 5), (50, 5), (99, 5)])), "a", zones=(1,)
    ),
    "twins": shaped(a=(0, 0, 100, 100), b=(0, 0, 100, 100)),
    "dangling ids": replace(
        change_region(PAIR, "a", over=("gone",)),
        borders=(Border(("a", "gone")),),
        links=(Link(("gone", "b")),),
    ),
    "over each other": change_region(
        change_region(shaped(a=(0, 0, 100, 100), b=(50, 0, 150, 100)), "a", over=("b",)),
        "b",
        over=("a",),
    ),
    "outside the frame": replace(shaped(a=(-80, -50, 20, 50), b=(20, 0, 300, 90)), size=(100, 100)),
    "far label and inset": drawn("ab", a={"label": (9000, 9000)}, b={"inset": (400, -90)}),
    "missing picture": replace(PAIR, picture=Path("/no/such/picture.png")),
    "wordy": replace(
        drawn("a", a={"name": "x" * 900, "zones": tuple(range(1, 60)), "spawn": "y" * 99}),
        name="z " * 300,
    ),
    "blank names": replace(drawn("a", a={"name": " ", "spawn": " "}), name=" "),
}


@pytest.mark.parametrize("name", DRAFTS)
def test_a_draft_prints_whatever_lint_would_say(name, run):
    save(DRAFTS[name], "draft")
    run("render", "draft")
    run("render", "draft", "-o", "draft.svg")
    assert len(pypdfium2.PdfDocument("output/draft.pdf")) >= 3


def test_with_no_width_it_says_how_to_keep_the_one_that_it_chose(run):
    save(PAIR, "pair")
    assert 'width = "60mm"' in run("render", "pair").stderr
    assert run("render", "pair", "--width", "20cm").stderr == ""


def test_a_picture_below_100_dpi_gets_a_warning(run):
    save(with_picture(PAIR, Image.new("RGB", (1000, 500))), "pair")
    assert "dpi" not in run("render", "pair", "--paper", "poster", "--width", "10in").stderr
    assert "50 dpi" in run("render", "pair", "--paper", "poster", "--width", "20in").stderr


def test_a_soft_picture_is_not_cured_by_a_width_too_small_for_the_pin(workspace):
    Image.new("RGB", (1000, 500)).save("shot.png")
    board = replace(drawn("ab"), picture=workspace / "shot.png", size=(200, 100))
    for pin, is_offered in ((12, True), (150, False)):
        wide = replace(board, print=Print(width=500, pin=pin, paper="poster"))
        soft = [w for w in render_map(wide, "out.svg").warnings if "dpi" in w]
        assert ["254 mm or less" in warning for warning in soft] == [is_offered]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--paper", "A44"], 'did you mean "A4"'),
        (["--paper", "50x50mm"], "cannot be printed on"),
        (["--width", "800"], "not a length"),
        (["--width", "0mm"], "more than 0"),
        (["--width", "2mm"], "cannot be printed"),
        (["--width", "60m"], "past the limit of 500"),
        (["--width", "6m", "--paper", "poster"], "PDF limit"),
        (["--width", "5m", "-o", "a.png", "--dpi", "2400"], "past the limit"),
        (["--bleed", "3mm"], "only a poster"),
        (["--dpi", "300"], "of a PNG"),
        (["--counters"], "hex board"),
        (["--pins", "-o", "a.svg"], "page of their own"),
        (["--paper", "poster", "--changed-since", "pair"], "only sheets"),
        (["-o", "a.docx"], ".pdf, .svg or .png"),
        (["-o", "picture.png"], "own files"),
    ],
)
def test_a_bad_option_is_one_clear_message_and_writes_nothing(words, cause, run, workspace):
    save(with_picture(PAIR, Image.new("RGB", (200, 100))), "pair")
    before = {path: path.read_bytes() for path in workspace.rglob("*") if path.is_file()}
    assert cause in run("render", "pair", *words, status=2).stderr
    assert {path: path.read_bytes() for path in workspace.rglob("*") if path.is_file()} == before


def test_build_prints_the_sound_maps_and_names_those_that_it_does_not(run):
    save(sized(PAIR, 200), "good")
    save(sized(drawn("ab"), 200), "zoneless")
    result = run("build", status=1)
    assert [path.name for path in Path("output").iterdir()] == ["good.pdf"]
    assert "no-zone" in result.stderr and "maps/zoneless.toml was not printed" in result.stderr
    assert "Printed 1 of 2 maps" in result.stderr


def test_a_file_that_cannot_be_read_does_not_stop_a_build(run):
    Path("maps/a_broken.toml").write_text("format = [")
    save(sized(PAIR, 200), "good")
    assert "a_broken.toml was not printed" in run("build", status=2).stderr
    assert Path("output/good.pdf").is_file()


def test_two_maps_of_one_name_do_not_overwrite_each_other(run):
    for folder in ("one", "two"):
        save(sized(PAIR, 200), f"maps/{folder}/same.toml")
    save(sized(PAIR, 200), "maps/two-same.toml")
    assert "would replace that of maps/two" in run("build", status=2).stderr
    written = {path.name for path in Path("output").glob("*.pdf")}
    assert written == {"one-same.pdf", "two-same.pdf"}
