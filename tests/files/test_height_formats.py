"""Heightmaps of every kind, against the numbers that were written and against GDAL."""

import shutil
import subprocess
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import tifffile
from numpy.testing import assert_array_equal
from PIL import ExifTags, Image

from mapkit.api.maps import load
from mapkit.errors import MapkitError
from mapkit.files.height_formats.raw_layout import RawLayout
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import open_picture, picture_size
from mapkit.files.samples import read_samples

# Smooth, and unlike itself when turned, flipped or read with its sides swapped.
GROUND = np.add.outer(np.arange(40) * 1.0, np.arange(24) * 3.0) + 5
SQUARE = GROUND[:24]
TYPES = {
    "Byte": GROUND,
    "UInt16": GROUND * 500,
    "Int16": GROUND * 200 - 9000,
    "UInt32": GROUND * 100_000,
    "Int32": GROUND * -100_000,
    "Float32": GROUND * 7.25 - 300,
    "Float64": GROUND * 7.25,
}
LAYOUTS = {
    "plain": "",
    "big tiles": "BIGTIFF=YES TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16 COMPRESS=DEFLATE",
    "motorola": "ENDIANNESS=BIG COMPRESS=LZW PREDICTOR=2 BLOCKYSIZE=7",
    "zstd planes": "COMPRESS=ZSTD INTERLEAVE=BAND",
    "packbits": "COMPRESS=PACKBITS",
    "lzma": "COMPRESS=LZMA",
    "lerc": "COMPRESS=LERC",
}
# Band 2 of the source is 0 in the first three rows, and band 3 is other numbers.
BANDS = {
    "one": "-b 1",
    "three": "-b 1 -b 3 -b 2 -co PHOTOMETRIC=MINISBLACK",
    "grey rgb": "-b 1 -b 1 -b 1 -co PHOTOMETRIC=RGB",
    "alpha": "-b 1 -b 2 -co ALPHA=YES",
    "rgba": "-b 1 -b 1 -b 1 -b 2 -co PHOTOMETRIC=RGB -co ALPHA=YES",
    "mask": "-b 1 -mask 2 --config GDAL_TIFF_INTERNAL_MASK YES",
    "nodata": "-b 1 -a_nodata {first}",
}
WHOLE_MATRIX = list(product(TYPES, LAYOUTS, BANDS))
# A Latin square: each pair of choices meets once.
PAIRS = [
    (kind, layout, [*BANDS][(i + j) % 7])
    for (i, kind), (j, layout) in product(enumerate(TYPES), enumerate(LAYOUTS))
]
needs_gdal = pytest.mark.skipif(not shutil.which("gdal_translate"), reason="GDAL is not installed")


def translate(heights, name, options):
    cover = np.full_like(heights, 255)
    cover[:3] = 0
    bands = np.array([heights, cover, heights[::-1]])
    tifffile.imwrite("source.tif", bands, photometric="minisblack", planarconfig="separate")
    subprocess.run(["gdal_translate", "-q", *options.split(), "source.tif", name], check=True)
    return Path(name)


def imported(run, file, *options):
    said = run("import", "heightmap", "m", file, *options).stderr
    return read_heights(load("m")).values, said


@needs_gdal
@pytest.mark.parametrize(("kind", "layout", "bands"), PAIRS)
def test_a_tiff_from_gdal_has_the_heights_that_gdal_was_given(workspace, kind, layout, bands):
    expected = TYPES[kind].copy()
    options = "".join(f" -co {option}" for option in LAYOUTS[layout].split())
    options += f" -ot {kind} " + BANDS[bands].format(first=expected[0, 0])
    samples = read_samples(translate(expected, "h.tif", options))
    if bands in ("alpha", "rgba", "mask"):
        expected[:3] = np.nan
    elif bands == "nodata":
        expected[0, 0] = np.nan
    assert_array_equal(samples.values, expected)
    assert ("3 bands" in "".join(samples.notes)) == (bands == "three")


@needs_gdal
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("h.tif", "-ot UInt16 -co NBITS=12"),
        ("h.tif", "-ot Byte -co NBITS=7"),
        ("h.tif", "-ot Float32 -co NBITS=16"),
        ("h.tif", "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3"),
        ("h.tif", "-ot Int16 -of COG -co BLOCKSIZE=16 -co OVERVIEW_COUNT=1"),
        ("h.asc", "-ot Float32 -of AAIGrid -a_ullr 0 40 24 0"),
        ("h.bil", "-ot Int16 -of EHdr"),
        ("h.flt", "-ot Float32 -of EHdr"),
        ("h.raw", "-ot UInt16 -of ENVI"),
        ("h.bin", "-ot Float32 -of ENVI"),
        ("h.png", "-ot UInt16 -of PNG"),
    ],
)
def test_other_files_from_gdal_keep_their_heights_and_voids(run, name, options):
    heights, _ = imported(run, translate(GROUND, name, f"-b 1 -a_nodata 5 {options}"))
    assert_array_equal(heights, np.where(GROUND == 5, np.nan, GROUND))


@needs_gdal
@pytest.mark.parametrize(
    "options",
    [
        "-co COMPRESS=LERC",
        "-co COMPRESS=LERC_ZSTD -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16",
        "-co COMPRESS=LERC_DEFLATE -co BLOCKYSIZE=7",
        "-a_nodata nan -co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16",
    ],
)
def test_voids_that_a_tiff_does_not_store_as_samples_are_no_ground(workspace, options):
    heights = GROUND.copy()
    heights[:18, :17] = np.nan
    assert_array_equal(read_samples(translate(heights, "h.tif", f"-b 1 {options}")).values, heights)


@needs_gdal
def test_a_tiffs_own_scale_and_offset_are_the_defaults(run):
    file = translate(GROUND, "h.tif", "-b 1 -ot Int16 -a_scale 0.25 -a_offset 100")
    assert_array_equal(imported(run, file)[0], GROUND / 4 + 100)


@pytest.mark.parametrize("most", [200, 255, 4095, 65535])
def test_a_pgm_keeps_its_own_numbers(run, workspace, most):
    samples = GROUND.astype(">u2" if most > 255 else "u1").tobytes()
    (workspace / "h.pgm").write_bytes(b"P5 24 40 %d\n" % most + samples)
    assert_array_equal(imported(run, "h.pgm")[0], GROUND)


def test_an_srtm_tile_is_signed_with_its_high_byte_first(run):
    heights = SQUARE - 20
    heights[5, 5] = -32768
    heights.astype(">i2").tofile("N10E010.hgt")
    assert_array_equal(imported(run, "N10E010.hgt")[0], np.where(heights < -999, np.nan, heights))


def test_an_ascii_grid_may_have_a_mark_commas_and_long_lines_but_not_too_few(run, workspace):
    text = "NCOLS 2\r\nNROWS 2\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nCELLSIZE 1\r\n1,5 2 3\r\n"
    (workspace / "h.txt").write_text(text, "utf-8-sig", newline="")
    assert "has 3 heights" in run("import", "heightmap", "m", "h.txt", status=2).stderr
    (workspace / "h.txt").write_text(text + "-4", "utf-8-sig", newline="")
    assert_array_equal(imported(run, "h.txt")[0], [[1.5, 2], [3, -4]])


@pytest.mark.parametrize(
    ("name", "kind", "heights", "options"),
    [
        ("h.raw", "u1", SQUARE, []),
        ("h.raw", "<i2", SQUARE * 9 - 400, []),
        ("h.raw", ">i2", SQUARE * 9 - 400, []),
        ("h.raw", "<u2", SQUARE * 650, []),
        ("h.raw", "<u2", np.where(SQUARE > 50, 60000, 1000), []),
        ("h.r32", "<f4", SQUARE / 8, []),
        ("h.r32", ">f4", SQUARE * 0.37 - 9, []),
        ("h.raw", "<f4", GROUND * 0.37, ["--size", "24,40"]),
        ("h.raw", "<i4", GROUND * 1000 - 50_000, ["--size", "24,40"]),
        ("h.raw", "i1", SQUARE - 60, ["--sample-type", "int8"]),
        ("h.raw", ">u2", np.full((4, 4), 3), ["--byte-order", "big"]),
    ],
)
def test_raw_heights_are_read_and_the_assumptions_are_named(run, name, kind, heights, options):
    heights.astype(kind).tofile(name)
    found, said = imported(run, name, *options)
    assert_array_equal(found, heights.astype(kind))
    assert f"read as {np.dtype(kind).name}" in said
    assert "Unity writes the south edge first" in said


@pytest.mark.parametrize(("kind", "heights"), [("<f4", SQUARE), ("<u2", SQUARE[:12] * 321)])
def test_a_raw_that_is_only_by_chance_a_square_of_bytes_is_refused(run, kind, heights):
    heights.astype(kind).tofile("h.raw")
    assert "--size" in run("import", "heightmap", "m", "h.raw", status=2).stderr


def test_a_flipped_heightmap_is_stored_flipped(run):
    SQUARE.astype("<u2").tofile("h.raw")
    heights, said = imported(run, "h.raw", "--flip", "vertical")
    assert_array_equal(heights, SQUARE[::-1])
    assert "Unity" not in said
    tifffile.imwrite("h.tif", (GROUND / 4).astype("f4"))
    assert_array_equal(imported(run, "h.tif", "--flip", "horizontal")[0], GROUND[:, ::-1] / 4)


def test_a_script_that_names_no_sample_type_is_told_so(workspace):
    (workspace / "h.raw").write_bytes(bytes(8))
    with pytest.raises(MapkitError, match="not a sample type"):
        read_samples(workspace / "h.raw", RawLayout(sample_type="short"))


def test_a_scale_that_overflows_is_refused(run, workspace):
    SQUARE.astype("<u2").tofile("h.raw")
    said = run("import", "heightmap", "m", "h.raw", "--scale", "1e308", status=2).stderr
    assert "past the limit" in said
    assert not list(workspace.glob("*/*"))


@pytest.mark.parametrize("ending", ["avif", "tga", "dds"])
def test_games_own_screenshot_formats_import(run, ending):
    # Games leave TGA's and DDS's fourth channel at 0.
    Image.new("RGBA", (64, 32), (200, 40, 40, 255 * (ending == "avif"))).save(f"shot.{ending}")
    run("import", "picture", "m", f"shot.{ending}")
    with Image.open(load("m").picture) as stored:
        assert (stored.size, stored.format in ("PNG", "JPEG")) == ((64, 32), True)
        assert stored.getpixel((9, 9)) == pytest.approx((200, 40, 40), abs=4)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["tif", "png", "late.png"])
def test_a_file_that_its_metadata_turns_is_the_same_everywhere(workspace, kind, orientation):
    # EXIF's table: which side of the upright picture the stored first row and column are.
    flips = {1: (), 2: (1,), 3: (0, 1), 4: (0,), 5: (), 6: (1,), 7: (0, 1), 8: (0,)}
    stored = np.flip(GROUND, flips[orientation]).astype(np.uint8)
    exif, path = Image.Exif(), workspace / f"h.{kind}"
    exif[ExifTags.Base.Orientation] = orientation
    Image.fromarray(stored.T.copy() if orientation > 4 else stored).save(path, exif=exif)
    if kind == "late.png":  # ImageMagick puts the chunk after the pixels.
        content = path.read_bytes()
        start, stop = content.index(b"eXIf") - 4, content.index(b"IDAT") - 4
        path.write_bytes(content[:start] + content[stop:-12] + content[start:stop] + content[-12:])
    assert picture_size(path) == (24, 40)
    assert_array_equal(np.asarray(open_picture(path))[..., 0], GROUND)
    assert_array_equal(read_samples(path).values, GROUND)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("suffix", ["png", "webp", "avif", "tiff", "tga", "dds"])
def test_a_picture_that_needs_no_converting_can_be_worked_on_once_it_is_open(
    tmp_path, suffix, mode
):
    Image.new(mode, (16, 8), (200, 100, 50, 128)).save(path := tmp_path / f"shot.{suffix}")
    picture = open_picture(path)
    assert (picture.mode, picture.size) == (mode, (16, 8))
    assert picture.crop((4, 4, 8, 8)).getpixel((0, 0))[:3] == pytest.approx((200, 100, 50), abs=5)
