import itertools

import numpy as np
import pytest
import shapely
from click.testing import CliRunner
from PIL import Image

from mapkit.api.maps import load
from mapkit.cli.main import mapkit
from mapkit.files.pictures import board_size
from tests.boards import EXAMPLE, drawn, real_data
from tests.drawn_lines import assert_exact_borders, assert_same_board, shapes_of, sketch

SHAPE_RULES = "invalid-shape,overlap,gap,sliver,pin-does-not-fit,outside-picture"


@pytest.fixture
def sketched(run, workspace):
    sketch(drawn("ab / cd"), fills=dict.fromkeys("abcd", "silver")).save("sketch.png")
    run("import", "picture", "plan", "sketch.png")
    return workspace / "maps" / "plan.toml"


def test_regions_are_numbered_in_reading_order(run, sketched):
    assert "traced 4 regions" in run("trace", "plan", "--from", "lines").stderr
    centres = {id_: r.shape.centroid.coords[0] for id_, r in load("plan").regions.items()}
    assert list(centres) == ["r1", "r2", "r3", "r4"]
    assert np.allclose(list(centres.values()), [(90, 90), (190, 90), (90, 190), (190, 190)], atol=2)


def test_regions_are_never_replaced_unasked(run, sketched):
    with sketched.open("a") as file:
        file.write('\n[regions.mine]\nshape = "POLYGON ((0 0, 50 0, 50 50, 0 0))"\n')
        file.write('\n[[expect]]\nfrom = "mine"\nsees = ["r1"]\n')
    before = sketched.read_bytes()
    assert "--replace" in run("trace", "plan", "--from", "lines", status=2).stderr
    assert sketched.read_bytes() == before
    said = run("trace", "plan", "--from", "lines", "--replace").stderr
    assert "replaced 1 region and 1 expectation" in said
    assert "mine" not in sketched.read_text()
    run("undo", "plan")
    assert sketched.read_bytes() == before


def test_tracing_twice_gives_the_same_file(run, sketched):
    run("trace", "plan", "--from", "colours", "--count", 2)
    first = sketched.read_bytes()
    run("trace", "plan", "--from", "Colors", "--count", 2, "--replace")
    assert sketched.read_bytes() == first


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("", "--from lines", "no picture"),
        ("", "--from colours", "no picture"),
        ("", "--from heightmap", "no heightmap"),
        ("", "--from lines --count 5", "leave out --count"),
        ("", "--from colours --count 0", "1 or more"),
        ("", "--from colours --count 10001", "limit of 10,000"),
        ('picture = "gone.png"', "--from lines", "no such picture"),
        ('picture = "blank.png"', "--from lines", "no closed outline"),
        ('picture = "clear.png"', "--from colours", "all transparent"),
        ('[heightmap]\nfile = "blank.png"\nnodata = 255', "--from heightmap", "has a height"),
        ("[hex]\nradius = 2", "--from lines --replace", "hex board"),
    ],
)
def test_what_cannot_be_traced_is_refused_with_its_cause(run, workspace, text, words, cause):
    Image.new("L", (80, 60), 255).save("maps/blank.png")
    Image.new("RGBA", (80, 60)).save("maps/clear.png")
    (workspace / "maps" / "m.toml").write_text(f"format = 1\n{text}\n")
    assert cause in run("trace", "m", *words.split(), status=2).stderr
    assert not (workspace / "source_images").exists()


@pytest.mark.parametrize(
    ("source", "size"),
    [
        *itertools.product(["lines", "colours"], [(1, 1), (2, 300)]),
        ("lines", (90, 70)),
        ("colours", (9, 7)),
        ("heightmap", (1, 1)),
        ("heightmap", (2, 300)),
    ],
)
def test_noise_of_any_size_gives_sound_regions_or_a_clear_error(run, size, source):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, size, np.uint8)).save("noise.png")
    run("import", "heightmap" if source == "heightmap" else "picture", "m", "noise.png")
    words = ["trace", "m", "--from", source, *["--count", "6"] * (source != "lines")]
    status = CliRunner().invoke(mapkit, words, catch_exceptions=False).exit_code
    shapes = shapes_of(load("m"))
    assert status == (0 if shapes else 2)
    assert shapely.is_valid(shapes).all()


def test_a_small_heightmap_alone_gives_a_whole_board(run, workspace):
    y, x = np.indices((48, 64))
    Image.fromarray((100 * (x > 20) + 100 * ((x > 44) & (y > 20))).astype(np.uint8)).save("h.png")
    run("import", "heightmap", "hill", "h.png")
    assert "shaded relief" in run("trace", "hill", "--from", "heightmap", "--count", 9).stderr
    run("derive", "hill")
    run("lint", "hill")
    run("render", "hill", "-o", "hill.svg")
    board = load("hill")
    assert board.picture == workspace / "source_images" / "hill_relief.png"
    assert board_size(board) == (1024, 768)
    assert {region.elevation for region in board.regions.values()} == {0, 1, 2}


@pytest.mark.parametrize(
    ("settings", "size"),
    [
        ("size = [300, 100]\n[heightmap]", (300, 100)),
        ("[heightmap]\nanchors = [[0, 0, 0, 0], [600, 100, 60, 10]]", (600, 100)),
    ],
)
def test_a_size_or_anchors_that_the_designer_gave_are_heeded(run, workspace, settings, size):
    Image.new("L", (60, 10), 9).save("maps/h.png")
    (workspace / "maps" / "m.toml").write_text(f'format = 1\n{settings}\nfile = "h.png"\n')
    run("trace", "m", "--from", "heightmap", "--count", 1)
    assert board_size(load("m")) == size


@pytest.mark.parametrize("options", ["", "--background none --dpi 60"])
def test_the_printed_example_is_traced_back_whole(run, options):
    run("render", EXAMPLE, "-o", "print.png", "--no-labels", *options.split())
    run("import", "picture", "back", "print.png")
    run("trace", "back", "--from", "lines")
    true, back = load(EXAMPLE), load("back")
    assert_same_board(true, back, shift=0, scale=board_size(back)[0] / board_size(true)[0])


@pytest.mark.parametrize("name", ["route66", "kingsrow", "hanamura", "de_dust2"])
def test_a_real_level_gives_a_board_with_no_shape_findings(run, workspace, name):
    if name == "de_dust2":
        heights = real_data("counter-strike", name, "height.png")
        run("import", "heightmap", name, heights, "--nodata", 0)
    else:
        run("import", "picture", name, real_data("overwatch-overhead", f"{name}.jpg"))
    with (workspace / "maps" / f"{name}.toml").open("a") as file:
        file.write('\n[print]\nwidth = "500mm"\n')
    run("trace", name, "--from", "heightmap" if name == "de_dust2" else "colours")
    run("lint", name, "--select", SHAPE_RULES, "--strict")
    shapes = shapes_of(load(name))
    assert 36 <= len(shapes) <= 44
    assert shapely.get_num_coordinates(shapes).mean() < 25
    assert_exact_borders(shapes)
