"""The sheets, read back from the PDF rather than from the code that laid them out."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import shapely
from PIL import Image

from mapkit.api.maps import open_map, save
from mapkit.api.render import lay_out_sheets, render_map
from mapkit.edits.regions import change_region
from tests.boards import classed, drawn, shaped
from tests.render.printouts import (
    MM,
    cut_box,
    hairlines,
    pixels_of,
    printed,
    sheets_of,
    sized,
    text_of,
    window_of,
    with_picture,
)

pytestmark = pytest.mark.usefixtures("workspace")

WIDE = sized(drawn("abcdefgh / ijklmnop / qrstuvwx"), 800)
PAPERS = {
    "A4": (210, 297),
    "A3": (297, 420),
    "letter": (215.9, 279.4),
    "Legal": (215.9, 355.6),
    "Tabloid": (279.4, 431.8),
    "33x48cm": (330, 480),
}


@pytest.mark.parametrize("paper", PAPERS)
def test_an_800_mm_board_is_800_mm_on_any_paper(paper):
    document = printed(WIDE, paper=paper)
    for page in document:
        assert sorted(side * MM for side in page.get_size()) == pytest.approx(
            PAPERS[paper], abs=0.01
        )
    top_row = [cut_box(p) for name, p in sheets_of(document).items() if name[1:] == "1"]
    assert sum(right - left for left, _, right, _ in top_row) == pytest.approx(800, abs=0.05)


def test_every_sheet_has_a_ruler_of_100_mm_and_one_of_4_inches():
    for page in sheets_of(printed(WIDE)).values():
        lengths = np.abs(np.diff(hairlines(page)[:, ::2])).ravel()
        assert sorted(lengths[lengths > 50]) == pytest.approx([100, 101.6], abs=0.02)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_sheets_cut_and_joined_are_the_poster(paper):
    board = with_picture(classed(WIDE, ab="climb", bc="blocked"), _speckle(3200, 1200), "a.jpg")
    board = sized(change_region(board, "b", elevation=1, zones=(1, 2)), 800, background="full")
    sheets, (poster,) = sheets_of(printed(board, paper=paper)), printed(board, paper="poster")
    left, top, right, bottom = cut_box(sheets["A1"])
    step = np.array([right - left, bottom - top])
    for name, page in sheets.items():
        place = step * (ord(name[0]) - ord("A"), int(name[1:]) - 1)
        across, down = np.rint((np.array(cut_box(page)[2:]) - (left, top)) * 4).astype(int) - 2
        down = min(down, int(300 - place[1]) * 4)  # The legend below is set to miss the seams.
        if down <= 0:
            continue
        ours = _tile(page, (left, top), step)[1:down, 1:across]
        true, shifted = (
            np.abs(ours - _tile(poster, place + slip, step)[1:down, 1:across]).mean()
            for slip in (0, 0.3)
        )
        assert true < 0.05 and shifted > 1, name


def _tile(page, corner, size):
    """PDFium rounds a picture's edges outward to whole pixels, so start half a pixel along, where
    0.0001 mm cannot tip one. It decodes a JPEG coarser for a smaller window, so keep to one size.
    """
    corner = np.add(corner, 0.125)
    return window_of(page, (*corner, *(corner + size)), 4)


@pytest.mark.parametrize("picture", ["ab", "....... / ...a... / ......."])
def test_a_poster_an_svg_and_a_png_are_exactly_as_wide_as_asked(picture):
    board = replace(drawn(picture), size=(700, 300))
    (poster,) = printed(board, paper="poster", width="25in")
    assert poster.get_width() == pytest.approx(25 * 72, abs=0.01)
    assert "the rest is blank" in render_map("board", "a.svg", width="25in").notes[0]
    assert ElementTree.parse("a.svg").getroot().get("width") == "635.000mm"
    assert Image.open(render_map("board", "a.png", width="25in", dpi=20).path).width == 500


def test_names_keep_off_the_seams_between_sheets():
    # Left alone, two names would lie on the seams of A4, 268 mm across and 164 mm down.
    board = shaped(
        a=(0, 0, 218, 110), b=(218, 0, 318, 110), c=(318, 0, 530, 320), e=(0, 110, 318, 236)
    )
    board = change_region(change_region(board, "b", name="Saloon"), "e", name="Stables", zones=(7,))
    found = []
    for page in sheets_of(printed(sized(board, 530), reference=False)).values():
        left, top, right, bottom = cut_box(page)
        letters = page.get_textpage()
        for word in ("Saloon", "Stables"):
            if place := letters.search(word).get_next():
                letters.count_rects(*place)
                x0, y0, x1, y1 = np.array(letters.get_rect(0)) * MM
                up = page.get_height() * MM
                found += [word] * bool(left < x0 < x1 < right and top < up - y1 < up - y0 < bottom)
    assert sorted(found) == ["Saloon", "Stables"]


def test_the_glue_strip_repeats_the_next_sheet():
    sheets = sheets_of(printed(with_picture(WIDE, _speckle(800, 300)), background="full"))
    left, top, right, bottom = cut_box(sheets["A1"])
    strip = window_of(sheets["A1"], (right, top, right + 7, bottom), 2)
    assert strip.std() > 20
    assert np.abs(strip - window_of(sheets["B1"], (left, top, left + 7, bottom), 2)).mean() < 4


def test_nothing_is_printed_in_the_outer_6_mm():
    board = with_picture(WIDE, np.zeros((300, 800, 3), np.uint8))
    for page in printed(board, background="full", pins=True):
        rim = window_of(page, (0, 0, *(side * MM for side in page.get_size())), 2)
        assert rim.min() < 100
        rim[12:-12, 12:-12] = 255
        assert rim.min() == 255


def test_the_paper_lies_the_way_that_needs_fewer_sheets():
    for picture, lying in (("abcde", True), ("a / b / c / d / e", False)):
        (page,) = sheets_of(printed(sized(drawn(picture), 250 if lying else 45))).values()
        assert (page.get_width() > page.get_height()) == lying


def test_the_legend_is_on_the_board_unless_it_would_cost_a_sheet():
    for width, has_legend in ((120, True), (180, False)):
        board = replace(drawn("abc / def / ghi / jkl"), credit="Art: CC0")
        (page,) = sheets_of(printed(sized(board, width))).values()
        assert ("Anyone may cross" in text_of(page)) == has_legend
        assert "anyone crosses" in text_of(page) and "Art: CC0" in text_of(page)


def test_empty_sheets_are_left_out_and_neighbours_are_named():
    board = sized(drawn("a....... / b....... / c....... / d....... / e....... / fghijklm"), 800)
    sheets = sheets_of(printed(board))
    assert "A1" in sheets and "B1" not in sheets
    assert "glue A2 onto" in text_of(sheets["A1"]) and "B1" not in text_of(sheets["A1"])
    assert "glue onto A1" in text_of(sheets["A2"])


def test_a_search_finds_a_name_only_on_the_sheet_that_shows_it():
    sheets = sheets_of(printed(change_region(WIDE, "a", name="Saloon")))
    assert [name for name, page in sheets.items() if "Saloon" in text_of(page)] == ["A1"]
    assert text_of(sheets["A1"]).count("Saloon") == 1


def test_a_3_mb_picture_on_24_sheets_is_stored_once():
    board = with_picture(drawn("ab / cd"), _speckle(2200, 2200), "big.jpg", quality=80)
    assert board.picture.stat().st_size > 2_900_000
    for background in ("full", "fade"):
        document = printed(replace(board, size=(200, 200)), width=1000, background=background)
        assert len(sheets_of(document)) >= 24
        assert Path("output/board.pdf").stat().st_size < 5_000_000


def test_the_same_map_gives_the_same_bytes_in_another_process(workspace):
    save(classed(WIDE, ab="climb"), "board")
    render_map("board", "here.pdf")
    subprocess.run(
        [sys.executable, "-m", "mapkit", "render", "board", "-o", "there.pdf"], check=True
    )
    assert Path("here.pdf").read_bytes() == Path("there.pdf").read_bytes()


def test_the_pdf_has_bookmarks_and_only_embedded_fonts_and_asks_not_to_be_scaled():
    document = printed(change_region(WIDE, "a", zones=(1,)), pins=True)
    marks = [mark.get_title() for mark in document.get_toc() if mark.level == 0]
    assert marks == ["Cover", "Sheets", "Player aid", "Sightlines", "Regions", "Pins"]
    assert not pypdfium2.raw.FPDF_VIEWERREF_GetPrintScaling(document)
    content = Path("output/board.pdf").read_bytes()
    assert content.count(b"/BaseFont") == content.count(b"/FontFile2") > 0


def test_the_editor_is_given_the_sheets_in_picture_pixels():
    sheets = sheets_of(printed(sized(WIDE, 400)))
    layout = dict(lay_out_sheets(open_map("board")).sheets)
    left, top, right, bottom = cut_box(sheets["A1"])
    assert list(layout) == list(sheets)
    assert layout["A1"] == pytest.approx((0, 0, 2 * (right - left), 2 * (bottom - top)), abs=0.05)


def _reprint(old, new):
    save(old, "old.toml")
    save(new, "board")
    return render_map("board", changed_since="old.toml")


def test_a_reprint_has_only_the_sheets_that_look_different():
    for number, new in enumerate(
        (
            change_region(WIDE, "a", elevation=1),
            change_region(WIDE, "h", name="Saloon"),
            classed(WIDE, ab="blocked"),
        )
    ):
        before, after = (
            sheets_of(printed(b, f"{number}{n}.pdf")) for n, b in enumerate((WIDE, new))
        )
        looks = {n: [window_of(s[n], cut_box(s[n]), 1) for s in (before, after)] for n in after}
        differ = [name for name, (old, now) in looks.items() if (old != now).any()]
        reprint = _reprint(WIDE, new)
        assert list(sheets_of(pypdfium2.PdfDocument(reprint.path.read_bytes()))) == differ
        assert reprint.pages == len(differ) <= 2
        stamps = [
            {n: re.search(r"stamp (\w+)", text_of(p))[1] for n, p in s.items()}
            for s in (before, after)
        ]
        assert [name for name in after if stamps[0][name] != stamps[1][name]] == differ


def test_a_change_at_one_end_of_a_long_region_leaves_its_other_sheets_alone():
    def board(corner):
        long = shapely.Polygon(
            [(0, 0), (800, 0), (800, 90), (760, 100), corner, (700, 100), (0, 100)]
        )
        return sized(
            change_region(shaped(a=long, b=(0, 100, 600, 300)), "a", elevation=1, label=(100, 50)),
            800,
        )

    changed = _reprint(board((730, 110)), board((730, 120))).sheets
    assert len(changed) == 1 and not any(name.startswith(("A", "B")) for name in changed)


def test_a_touched_up_picture_changes_only_the_sheet_under_it():
    pixels = _speckle(800, 300)
    old = with_picture(WIDE, pixels)
    pixels[20:40, 20:40] = 200
    assert list(_reprint(old, with_picture(WIDE, pixels, "new.png")).sheets) == ["A1"]


def test_a_reprint_can_start_from_a_git_revision_and_may_have_nothing_to_print(run):
    save(WIDE, "board")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Board"]):
        subprocess.run(["git", *words], check=True)
    assert "No sheet has changed" in run("render", "board", "--changed-since", "HEAD").stdout
    assert not Path("output").exists()
    save(change_region(WIDE, "a", zones=(3,)), "board")
    result = run("render", "board", "--changed-since", "HEAD")
    assert result.stdout == "output/board-reprint.pdf: 1 sheet of A4 to replace: A1.\n"
    assert "Zones have changed" in result.stderr


def _speckle(width, height):
    return np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8)


def test_a_poster_has_its_trim_box_inside_its_bleed():
    board = with_picture(WIDE, Image.new("RGB", (800, 300), "#406080"))
    (page,) = printed(board, paper="poster", bleed="3mm", background="full")
    left, bottom, right, top = (side * MM for side in page.get_trimbox())
    assert (left, bottom, right - left) == pytest.approx((3, 3, 800), abs=0.01)
    assert [side * MM for side in page.get_bleedbox()] == pytest.approx(
        [0, 0, 806, top + 3], abs=0.01
    )
    pixels = pixels_of(page, 1)
    for corner in (pixels[1, 1], pixels[1, -3], pixels[100, 1]):
        assert corner == pytest.approx((0x40, 0x60, 0x80), abs=4)
    assert pixels[-3, 1].max() < 250


def test_a_sheet_with_only_the_fringe_of_the_picture_is_left_out():
    # A4 on its side holds 268 × 164 mm, so the board stops just short of the second row.
    board = replace(shaped(a=(0, 0, 520, 161.5)), size=(520, 400))
    board = sized(with_picture(board, _speckle(520, 400)), 520)
    assert list(sheets_of(printed(board))) == ["A1", "B1"]


def test_a_slightly_smaller_width_that_saves_sheets_is_named_and_does_save_them():
    save(sized(drawn("abcdefg / hijklmn"), 560), "board")
    wide = render_map("board")
    width, fewer = re.search(r"of (\d+mm) should take (\d+)", wide.notes[-1]).groups()
    narrow = render_map("board", width=width)
    assert len(narrow.sheets) == int(fewer) == 2 < len(wide.sheets)
    assert narrow.notes == ()
