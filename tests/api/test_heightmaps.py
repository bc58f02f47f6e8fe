from contextlib import suppress

import cv2
import numpy as np
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mapkit.api.maps import load
from mapkit.errors import MapkitError
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import open_picture
from mapkit.files.samples import read_samples
from tests.boards import real_data

SLOPE = (44 + np.add.outer(np.arange(11) * 100, np.arange(11) * 100)).astype(np.uint16)


def imported(run, file, *options):
    said = run("import", "heightmap", "m", file, *options).stderr
    return read_heights(load("m")).values, said


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("h.png", SLOPE),
        ("h.png", np.dstack([SLOPE] * 3)),
        ("h.tif", SLOPE),
        ("h.tif", SLOPE.astype(np.int16)),
        ("h.tif", SLOPE.astype(np.float64)),
    ],
)
def test_sixteen_bits_keep_their_precision(run, name, pixels):
    cv2.imwrite(name, pixels)
    assert (imported(run, name)[0] == SLOPE).all()


def test_height_is_offset_plus_scale_times_sample(run):
    cv2.imwrite("h.png", SLOPE)
    heights, _ = imported(run, "h.png", "--scale", "0.5", "--offset", "-10", "--nodata", "44")
    assert np.isnan(heights[0, 0])
    assert heights[10, 10] == 1012


@pytest.mark.parametrize(
    ("void", "tag", "named"), [(-32768, None, True), (np.nan, None, False), (-5, "-5", False)]
)
def test_voids_count_for_nothing_and_undeclared_ones_are_named(run, void, tag, named):
    pixels = SLOPE.astype(np.float32)
    pixels[0, :3] = void
    Image.fromarray(pixels).save("h.tif", tiffinfo={42113: tag} if tag else {})
    heights, said = imported(run, "h.tif")
    assert (np.isnan(heights).sum(), np.nanmin(heights)) == (3, 144)
    assert ("3 pixels are -32768" in said) == named
    assert "2% is no data" in said


def test_transparent_pixels_are_no_data_and_grey_may_be_saved_as_colour(run):
    Image.fromarray(np.array([[[9, 9, 9, 255], [200, 0, 0, 0]]], np.uint8)).save("h.png")
    np.testing.assert_array_equal(imported(run, "h.png")[0], [[9, np.nan]])


def test_false_colour_is_refused(run, workspace):
    cv2.imwrite("h.png", cv2.applyColorMap((SLOPE // 9).astype(np.uint8), cv2.COLORMAP_JET))
    assert "false colour" in run("import", "heightmap", "m", "h.png", status=2).stderr
    assert not list(workspace.glob("*/*"))


def test_the_size_of_a_square_raw_is_worked_out(run):
    SLOPE.astype("<u2").tofile("h.R16")
    assert (imported(run, "h.R16")[0] == SLOPE).all()


def test_any_other_raw_asks_for_its_size(run):
    SLOPE[:5].astype("<u2").tofile("h.raw")
    assert "--size" in run("import", "heightmap", "m", "h.raw", status=2).stderr
    assert (imported(run, "h.raw", "--size", "11,5")[0] == SLOPE[:5]).all()


def test_a_raw_in_mac_byte_order_is_read_and_named(run):
    hill = (np.hypot(*np.mgrid[:129, :129]) * 311).astype(">u2")
    hill.tofile("h.raw")
    heights, said = imported(run, "h.raw")
    assert (heights == hill).all()
    assert "Mac order" in said


@pytest.mark.parametrize(
    ("anchors", "point", "height"),
    [
        ([], (105, 15), 44 + 100 * (1 + 10)),
        (["0,0,11,0", "110,0,11,11"], (25, 15), 44 + 100 * (2 + 9)),
        (["0,0,0,0", "110,0,11,0", "0,220,0,11"], (25, 65), 44 + 100 * (3 + 2)),
        # The diagonals of a trapezium cross at the image of the square's centre.
        (["40,0,0,0", "60,0,11,0", "100,60,11,11", "0,60,0,11"], (50, 10), 44 + 100 * (5 + 5)),
    ],
)
def test_anchors_place_the_heightmap(run, anchors, point, height):
    Image.new("RGB", (110, 110)).save("p.png")
    run("import", "picture", "m", "p.png")
    cv2.imwrite("h.png", SLOPE)
    imported(run, "h.png", *(f"--anchor={anchor}" for anchor in anchors))
    np.testing.assert_array_equal(read_heights(load("m")).at([point, (-900, 9)]), [height, np.nan])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--anchor", "0,0,0,0"], "two or more"),
        (["--anchor=0,0,0,0", "--anchor=1,1,1,1", "--anchor=2,2,2,2"], "one line"),
        (["--levels", "9,3"], "lower first"),
        (["--scale", "nan"], "finite"),
    ],
)
def test_unusable_settings_are_refused_before_anything_is_copied(run, workspace, options, message):
    cv2.imwrite("h.png", SLOPE)
    assert message in run("import", "heightmap", "m", "h.png", *options, status=2).stderr
    assert not list(workspace.glob("*/*"))


@pytest.mark.parametrize(
    ("name", "size", "low", "high", "voids"),
    [
        ("grey8.png", (512, 512), 0, 253, 0),
        ("grey16_full_range.png", (512, 512), 0, 65535, 0),
        ("grey16_metres.png", (512, 512), 44, 2044, 0),
        ("nearly_grey_rgb.png", (512, 512), 0, 255, 0),
        ("grey_as_rgb.png", (1025, 1025), 19, 255, 0),
        ("grey_as_rgba.png", (64, 64), 0, 247, 0),
        ("float32.tif", (129, 129), 65.358, 318.441, 0),
        ("float32_untagged_voids.tif", (33, 33), -10, 1909, 282),
        ("int16_voids.tif", (90, 95), 141, 547, 3942),
        ("unity_513.raw", (513, 513), 0, 46003, 0),
        ("terrain_256.r16", (256, 256), 4500, 48308, 0),
    ],
)
def test_real_heightmaps_match_their_published_facts(run, name, size, low, high, voids):
    heights, _ = imported(run, real_data("heightmaps", name))
    assert (heights.shape, np.isnan(heights).sum()) == (size, voids)
    assert (np.nanmin(heights), np.nanmax(heights)) == pytest.approx((low, high), abs=1e-3)


def test_exr_is_refused_with_the_way_out(run, workspace):
    (workspace / "h.exr").write_bytes(b"v/1\x01" + bytes(99))
    assert "16-bit grey PNG" in run("import", "heightmap", "m", "h.exr", status=2).stderr


@pytest.mark.parametrize("ending", [".png", ".tif", ".jpg", ".webp"])
@pytest.mark.parametrize(
    "read", [lambda path: read_samples(path).values.size, lambda path: open_picture(path).width]
)
@given(cut=st.integers(1, 900), flips=st.dictionaries(st.integers(0, 300), st.integers(0, 255)))
def test_a_mangled_file_gives_a_result_or_a_clear_error(tmp_path_factory, ending, read, cut, flips):
    pixels = SLOPE if ending in (".png", ".tif") else (SLOPE // 9).astype(np.uint8)
    content = bytearray(cv2.imencode(ending, pixels)[1].tobytes()[:cut])
    for place, byte in flips.items():
        content[place % len(content)] = byte
    path = tmp_path_factory.getbasetemp() / f"mangled{ending}"
    path.write_bytes(content)
    with suppress(MapkitError):
        assert read(path) > 0


@pytest.mark.parametrize("codes", [[256, 452, 7, 258], [256, 1, 2, 256, 300, 7, 258]])
def test_lzw_data_that_names_an_entry_before_it_exists_is_refused(run, codes):
    bits = "".join(f"{code:09b}" for code in [*codes, *[9] * 40, 257])
    bits += "0" * (-len(bits) % 8)
    strip = int(bits, 2).to_bytes(len(bits) // 8)
    tifffile.imwrite("h.tif", iter([strip]), shape=(6, 6), dtype="u1", compression="lzw")
    assert "the TIFF is damaged\n" in run("import", "heightmap", "m", "h.tif", status=2).stderr


def test_lzw_data_with_many_full_tables_is_read(run):
    noise = np.random.default_rng(0).integers(0, 60_000, (200, 200), np.uint16)
    cv2.imwrite("h.tif", noise, [cv2.IMWRITE_TIFF_ROWSPERSTRIP, 200])
    assert (imported(run, "h.tif")[0] == noise).all()


def test_anchors_stay_on_the_same_ground_under_a_sharper_heightmap(run):
    for name, shape in (("h.png", (10, 20)), ("sharp.png", (30, 60)), ("other.png", (20, 20))):
        cv2.imwrite(name, np.ones(shape, np.uint8))
    imported(run, "h.png", "--anchor", "0,0,2,1", "--anchor", "100,50,20,10")
    imported(run, "sharp.png")
    assert load("m").heightmap.anchors == ((0, 0, 6, 3), (100, 50, 60, 30))
    assert "--anchor" in run("import", "heightmap", "m", "other.png", status=2).stderr


def test_a_size_is_refused_for_a_file_that_knows_its_own(run):
    cv2.imwrite("h.png", SLOPE)
    assert "RAW" in run("import", "heightmap", "m", "h.png", "--size", "3,3", status=2).stderr
