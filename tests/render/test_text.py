"""Users' text in any script: shaped, broken by Unicode's rules, and never cut short."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st
from uniseg.linebreak import line_break_units

from mapkit import HouseRule, MapkitError, analyze_map, lint_maps, render_map
from mapkit.api.cards import draw_card_picture
from mapkit.render import fonts
from mapkit.render.line_breaks import unbreakable_parts
from mapkit.render.png import page_pictures
from mapkit.render.scene import Page, Text
from tests.boards import drawn
from tests.render.printouts import printed, sheets_of, sized, text_of
from tests.render.test_pages import page_called
from tests.render.test_publishing import GAME, boxes_of

pytestmark = pytest.mark.usefixtures("workspace")

BOARD = sized(drawn("ab"), 150, background="none")
THAI_ROLE = 'format = 1\n[characters.ann]\nhealth = 5\nrole = "ก"\nweapon = { damage = 1 }\n'


def ink(text, anchor="start"):
    page = Page(60, 30, [Text((2 if anchor == "start" else 58, 22), text, 20, anchor=anchor)])
    return np.asarray(page_pictures([page], [240])[0].convert("L")) < 128


def share_of(part, whole):
    return (part & whole).sum() / part.sum()


def test_a_hindi_vowel_sign_prints_before_its_consonant():
    assert share_of(ink("क", "end"), ink("कि", "end")) > 0.9 > share_of(ink("क"), ink("कि"))


def test_hebrew_runs_from_right_to_left():
    assert share_of(ink("ש", "end"), ink("של", "end")) > 0.9 > share_of(ink("ש"), ink("של"))


def test_shaped_text_can_be_searched():
    (sheet,) = sheets_of(printed(sized(drawn("ab", a={"name": "किला"}), 150))).values()
    assert "किला" in text_of(sheet)


def test_an_accent_prints_the_same_however_it_is_typed():
    assert (ink("e\u0301") == ink("é")).all()


def test_no_japanese_line_begins_with_a_stop_or_ends_with_an_opening_bracket():
    text = "ゴールに入ったら、ターンを終了します。「チャージ」を１つ得て、" * 4
    for width in range(20, 60, 3):
        lines = fonts.wrap_text(text, width, 3.4)
        assert "".join(lines) == text
        assert not any(line[0] in "、。」ー" or line[-1] == "「" for line in lines)


@given(st.text("ab1 ,.:;()-/!’“”+−·\u00a0、あ", max_size=14).map(lambda text: text.strip(" ")))
def test_the_short_cut_for_plain_words_breaks_as_the_library_does(text):
    assert unbreakable_parts(text) == list(line_break_units(text))


def square_font(letter):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (800, 800), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder([".notdef", "square"])
    font.setupCharacterMap({ord(letter): "square"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "square": (1000, 0)})
    font.setupHorizontalHeader()
    font.save("own.ttf")
    return Path("own.ttf").absolute()


def test_the_maps_own_font_supplies_what_ours_lack():
    board, font = sized(drawn("ab", a={"name": "ก"}), 150, background="none"), square_font("ก")
    assert "U+0E01" in render_map(board, "a.svg").warnings[0]
    assert render_map(sized(board, 150, font=font), "a.svg").warnings == ()
    with fonts.using(font):
        assert ink("ก").sum() == pytest.approx((0.8 * 20 * 4) ** 2, rel=0.05)


def test_the_maps_own_font_reaches_reports_and_the_editors_cards():
    Path("own.toml").write_text(THAI_ROLE, "utf-8")
    board = replace(GAME, name="ก", roster=Path("own.toml").absolute())
    with_font = sized(board, 180, font=square_font("ก"))
    assert draw_card_picture(with_font, "ann", 200) != draw_card_picture(board, "ann", 200)
    analyze_map(with_font, output="a.pdf")
    assert "ก" in text_of(pypdfium2.PdfDocument("a.pdf")[0])


def test_a_letter_that_no_font_has_is_named_wherever_a_card_has_it():
    Path("own.toml").write_text(THAI_ROLE, "utf-8")
    (warning,) = render_map(GAME, "a.pdf", kit=True, roster="own.toml").warnings
    assert 'no font has all the letters of "ก"' in warning


def test_a_missing_font_is_reported_as_a_missing_picture_is():
    board = sized(BOARD, 150, font=Path("gone.ttf").absolute())
    assert "the font gone.ttf is missing" in render_map(board, "a.svg").warnings[0]
    (finding,) = lint_maps(board, select="missing-file").findings
    assert finding.message == "the font gone.ttf does not exist"


def test_a_font_that_is_no_font_is_refused():
    Path("own.ttf").write_text("not a font")
    with pytest.raises(MapkitError, match="not a font"):
        render_map(sized(BOARD, 150, font=Path("own.ttf").absolute()), "a.pdf")


def test_each_item_of_a_list_begins_a_line_and_other_lines_run_on():
    rule = HouseRule("Choose\none:\n- Heal 2\n* Gain 1\n3) Move", "Crates")
    page = page_called(printed(replace(BOARD, house_rules=(rule,))), "Rules")
    text, words = text_of(page), ("Choose", "one", "Heal", "Gain", "Move")
    heights = [next(boxes_of(page, word)).bounds[1] / 2 for word in words]
    assert re.search(r"Crates. ?Choose one:\s*• ?Heal 2\s*• ?Gain 1\s*3\) ?Move", text)
    assert [bool(abs(drop) > 1) for drop in np.diff(heights)] == [False, True, True, True]


def test_a_long_credit_is_whole_on_the_cover_and_on_every_sheet():
    credit = " ".join(f"artist{number}" for number in range(90))
    document = printed(replace(BOARD, credit=credit))
    for page in (document[0], *sheets_of(document).values()):
        assert credit in re.sub(r"\s+", " ", text_of(page))
