from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from mapkit.api.maps import load, save
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import open_picture, picture_size
from mapkit.model import Print
from tests.boards import real_data, shaped

RED, BLUE = (220, 30, 30), (30, 60, 200)


def shot(path="shot.png", size=(200, 100), **options):
    """Blue, with a red box at 20,10,60,30."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (20, 10, 60, 30))
    picture.save(path, **options)
    return path


def pixels(name="m"):
    return np.asarray(open_picture(load(name).picture)).astype(int)


def red_box(name="m"):
    rows, columns = np.nonzero(pixels(name)[..., 0] > 125)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def traced(run):
    run("import", "picture", "m", shot())
    save(replace(load("m"), regions=shaped(a=(20, 10, 60, 30)).regions), "m")


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_a_plain_picture_is_copied_as_it_is(run, workspace, name):
    run("import", "picture", "m", shot(name))
    assert (workspace / "source_images" / name).read_bytes() == (workspace / name).read_bytes()
    assert f'picture = "../source_images/{name}"' in (workspace / "maps" / "m.toml").read_text()


def test_an_import_never_overwrites_another_picture(run):
    run("import", "picture", "m", shot())
    run("import", "picture", "n", shot(size=(90, 90)))
    assert [picture_size(load(name).picture) for name in "mn"] == [(200, 100), (90, 90)]


def test_a_picture_on_its_side_is_stored_upright(run):
    exif = Image.Exif()
    exif[0x0112] = 6
    run("import", "picture", "m", shot("a.jpg", exif=exif))
    with Image.open(load("m").picture) as stored:
        assert (stored.size, dict(stored.getexif())) == ((100, 200), {})
    assert red_box() == pytest.approx((70, 20, 90, 60), abs=1)


def test_all_eight_exif_orientations_give_one_picture(run):
    for n in range(1, 9):
        run("import", "picture", f"m{n}", real_data("exif", f"Landscape_{n}.jpg"))
        assert pixels(f"m{n}").shape == (1200, 1800, 3)
        assert np.abs(pixels(f"m{n}")[::4, ::4] - pixels("m1")[::4, ::4]).mean() < 5


@pytest.mark.parametrize(("mode", "name"), [("P", "a.png"), ("CMYK", "a.jpg"), ("RGB", "a.bmp")])
def test_colours_are_right_in_any_mode(run, mode, name):
    Image.new("RGB", (9, 9), RED).convert(mode, palette=Image.Palette.ADAPTIVE).save(name)
    run("import", "picture", "m", name)
    assert pixels()[4, 4].tolist() == pytest.approx(RED, abs=3)


def test_transparency_survives_a_colour_profile(run):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.new("RGBA", (9, 9), (*RED, 40)).save("a.png", icc_profile=profile)
    run("import", "picture", "m", "a.png", "--crop", "0,0,8,8")
    assert pixels()[4, 4].tolist() == pytest.approx((*RED, 40), abs=1)


def test_every_kind_of_png_reads_as_opencv_reads_it(run):
    for path in sorted(real_data("pngsuite").glob("*.png")):
        run("import", "picture", path.stem, path)
        expected = cv2.imread(str(path), cv2.IMREAD_COLOR)[..., ::-1]
        assert np.abs(pixels(path.stem)[..., :3] - expected).max() <= 1, path.name
        assert pixels(path.stem).shape[2] == (
            4 if path.name[0] == "t" or "a" in path.name[4:6] else 3
        )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--crop", "10,5,110,55"], (10, 5, 50, 25)),
        (["--rotate", "90"], (70, 20, 90, 60)),
        (["--rotate", "-90"], (10, 140, 30, 180)),
        (["--crop", "10,0,110,50", "--rotate", "180"], (50, 20, 90, 40)),
    ],
)
def test_shapes_move_with_the_picture(run, options, expected):
    traced(run)
    run("import", "picture", "m", *options)
    assert red_box() == load("m").regions["a"].shape.bounds == expected


def test_a_slanted_picture_has_clear_corners(run):
    traced(run)
    run("import", "picture", "m", "--rotate", "30")
    assert red_box() == pytest.approx(load("m").regions["a"].shape.bounds, abs=1.5)
    assert pixels()[0, 0, 3] == 0


def test_turning_does_not_bring_back_what_was_cropped_off(run):
    run("import", "picture", "m", shot(), "--crop", "62,0,162,100", "--rotate", "45")
    red, _, _, opacity = np.moveaxis(pixels(), -1, 0)
    assert not (red[opacity > 0] > 125).any()


def test_only_another_view_than_the_traced_one_is_remarked_on(run):
    traced(run)
    Image.open("shot.png").resize((600, 300)).save("sharp.jpg")
    assert "check that" not in run("import", "picture", "m", "sharp.jpg").stderr
    run("import", "picture", "m", "--crop", "0,0,300,150")
    assert "check that" in run("import", "picture", "m", "shot.png").stderr


def test_flattening_refuses_a_region_that_reaches_past_the_horizon(run):
    traced(run)
    # These sides meet at y = 20, and the region runs from 10 to 30.
    said = run("import", "picture", "m", "--rectify", "80,40,120,40,170,90,30,90", status=2).stderr
    assert "cuts off a" in said
    assert load("m").regions["a"].shape.bounds == (20, 10, 60, 30)


def test_a_border_that_flattening_breaks_is_named(run):
    run("import", "picture", "m", shot())
    save(replace(load("m"), regions=shaped(a=(80, 0, 99, 9), b=(100.5, 0, 120, 9)).regions), "m")
    # The top edge is stretched to twice its length, and the gap of 1.5 px with it.
    said = run("import", "picture", "m", "--rectify", "50,0,150,0,200,100,0,100").stderr
    assert "a/b no longer share a border" in said


def test_importing_the_same_way_twice_moves_nothing(run):
    traced(run)
    for _ in range(2):
        run("import", "picture", "m", "shot.png", "--rotate", "180")
    assert load("m").regions["a"].shape.bounds == (140, 70, 180, 90)


def test_a_sharper_copy_of_the_picture_scales_the_shapes(run):
    traced(run)
    run("import", "picture", "m", shot("big.png", (400, 200)))
    assert (load("m").regions["a"].shape.bounds, load("m").tolerance) == ((40, 20, 120, 60), 4)


def test_a_crop_keeps_the_heights_and_the_printed_scale(run):
    traced(run)
    Image.fromarray(np.arange(5000, dtype=np.uint16).reshape(50, 100)).save("h.png")
    run("import", "heightmap", "m", "h.png")
    save(replace(load("m"), print=Print(width=800)), "m")
    run("import", "picture", "m", "--crop", "10,0,110,50")
    assert read_heights(load("m")).at([(31, 21)]).tolist() == [10 * 100 + 20]
    assert load("m").print.width == 400


def test_four_points_flatten_a_perspective_view(run):
    quad = np.array([(60, 20), (140, 20), (190, 90), (10, 90)])
    canvas = np.full((100, 200, 3), BLUE, np.uint8)
    Image.fromarray(cv2.fillPoly(canvas, [quad], RED)).save("view.png")
    run("import", "picture", "m", "view.png", "--rectify", ",".join(map(str, quad.ravel())))
    assert pixels().shape == (86, 180, 3)
    assert (pixels()[..., 0] > 125).mean() > 0.98


def test_auto_lays_a_diagonal_level_on_its_side(run):
    canvas = np.full((800, 800, 3), 30, np.uint8)
    level = cv2.boxPoints(((400, 400), (700, 160), 40)).astype(np.int32)
    Image.fromarray(cv2.fillPoly(canvas, [level], (210, 170, 110))).save("level.png")
    run("import", "picture", "m", "level.png", "--rotate", "auto")
    assert picture_size(load("m").picture) == pytest.approx((715, 175), abs=20)


def test_auto_only_trims_a_level_that_is_nearly_straight(run):
    canvas = np.full((800, 800, 3), 30, np.uint8)
    level = cv2.boxPoints(((400, 400), (400, 500), 0.5)).astype(np.int32)
    Image.fromarray(cv2.fillPoly(canvas, [level], (210, 170, 110))).save("level.png")
    run("import", "picture", "m", "level.png", "--rotate", "auto")
    assert picture_size(load("m").picture) == pytest.approx((420, 520), abs=8)
    assert np.unique(pixels()[..., 0]).tolist() == [30, 210]


def test_overlapping_screenshots_are_joined_and_a_stray_one_is_named(run):
    noise = np.random.default_rng(0).integers(0, 255, (2, 40, 90, 3), np.uint8)
    whole, stray = (Image.fromarray(n).resize((900, 400), Image.Resampling.BICUBIC) for n in noise)
    whole.crop((0, 0, 600, 400)).save("left.png")
    whole.crop((300, 0, 900, 400)).save("right.png")
    stray.save("stray.png")
    run("import", "picture", "m", "left.png", "right.png")
    assert picture_size(load("m").picture) == pytest.approx((900, 400), abs=5)
    said = run("import", "picture", "n", "left.png", "right.png", "stray.png", status=2).stderr
    assert "stray.png could not be joined" in said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["shot.png", "--crop", "0,0,999,50"], "within 0,0,200,100"),
        (["shot.png", "--rectify", "0,0,90,90,90,0,0,90"], "clockwise"),
        (["shot.png", "--rectify", "0,0,0,90,90,90,90,0"], "clockwise"),
        (["cut.png"], "damaged"),
        (["text.png"], "not a picture"),
        (["clear.png", "--rotate", "auto"], "all transparent"),
        (["gone.png"], "no such picture"),
        (["vast.png"], "limit of 400,000,000"),
        ([], "no picture yet"),
    ],
)
def test_a_bad_picture_is_refused_and_nothing_is_written(run, workspace, words, message):
    (workspace / "cut.png").write_bytes((workspace / shot()).read_bytes()[:120])
    (workspace / "text.png").write_text("hello")
    Image.new("RGBA", (9, 9)).save("clear.png")
    if words == ["vast.png"]:
        Image.new("1", (20_001, 20_000)).save("vast.png", compress_level=1)
    assert message in run("import", "picture", "m", *words, status=2).stderr
    assert not list(workspace.glob("*/*"))
