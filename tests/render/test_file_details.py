"""What a print shop or a browser needs of the files themselves."""

import base64
import io
import re

import pypdfium2
import pytest
from fontTools.ttLib import TTFont

from mapkit.api.maps import save
from tests.boards import drawn


@pytest.mark.parametrize(
    ("paper", "size"), [("A2", (420, 594)), ("a1", (594, 841)), ("A0", (841, 1189))]
)
def test_large_papers_are_iso_216s_and_the_pdf_declares_its_features(run, paper, size):
    save(drawn("ab"), "m")
    run("render", "m", "--paper", paper)
    pdf = pypdfium2.PdfDocument("output/m.pdf")
    pages = [sorted(round(side * 25.4 / 72) for side in page.get_size()) for page in pdf]
    assert [*size] in pages
    assert pdf.get_version() >= 16  # ISO 32000 gives PrintScaling as new in 1.6.


def test_a_board_of_no_size_is_refused_on_its_line(run, workspace):
    (workspace / "maps/m.toml").write_text("format = 1\nsize = [1e-300, 1e-300]\n[hex]\nradius = 1")
    assert "m.toml:2: size" in run("render", "m", status=2).stderr


def test_an_svg_holds_the_letters_that_it_uses_and_few_others(run, workspace):
    save(drawn("ab", a={"name": "Łódź 地図"}), "m")
    run("render", "m", "-o", "m.svg")
    faces = [
        base64.b64decode(d)
        for d in re.findall(r"ttf;base64,([^)]+)", (workspace / "m.svg").read_text("utf-8"))
    ]
    letters = {chr(code) for face in faces for code in TTFont(io.BytesIO(face)).getBestCmap()}
    assert set("Łódź地図") <= letters
    assert sum(map(len, faces)) < 100_000
