"""The ground that an SVG's regions cover is the ground that Chromium paints."""

import io

import numpy as np
import pytest
import shapely
from PIL import Image

BOX = '<rect x="100" y="100" width="80" height="40"/>'
OTHER = '<rect class="a" x="200" y="200" width="50" height="50"/>'
HALVES = '<rect width="200" height="400"/><rect x="200" width="200" height="400"/>'
DISC = '<circle id="disc" cx="200" cy="200" r="150"/>'
LOOP = "M50 50H300V300H100V100H250V250H50z"
DRAWINGS = {
    "even-odd loop": f'<path d="{LOOP}" fill-rule="evenodd"/>',
    "non-zero loop": f'<path d="{LOOP}"/>',
    "star": '<polygon points="200,20 310,380 20,150 380,150 90,380" fill-rule="evenodd"/>',
    "bow-tie and box": '<path d="M50 50L350 350V50L50 350z M20 150H380V250H20z"/>',
    "S after Q": '<path d="M100 200Q150 100 200 200S300 300 300 200z"/>',
    "T after C": '<path d="M100 200C100 50 200 50 200 200T300 300L100 350z"/>',
    "import": f"<style>@import url(data:text/css,);.a{{display:none}}</style>{BOX}{OTHER}",
    "print": f"<style>@media print{{.b{{fill:red}}.a{{display:none}}}}</style>{BOX}{OTHER}",
    "screen": f"<style>@media screen{{.a{{display:none}}}}</style>{BOX}{OTHER}",
    "print sheet": f'<style media="print">.a{{display:none}}</style>{BOX}{OTHER}',
    "descendant": f'<style>#top rect.a{{display:none}}</style>{BOX}<g id="top"><g>{OTHER}</g></g>',
    "important": f"<style>.a{{display:none!important}}rect.a{{display:block}}</style>{BOX}{OTHER}",
    "switch": f'<switch><g systemLanguage="tlh">{HALVES}</g>{BOX}{OTHER}</switch>',
    "illustrator": f'<switch><foreignObject requiredExtensions="ai"/><g>{BOX}{OTHER}</g></switch>',
    "use of svg": '<defs><svg id="s" viewBox="0 0 10 10" width="10" height="10">'
    '<rect width="10" height="5"/></svg></defs>'
    '<use href="#s" x="100" y="100" width="100" height="100"/>',
    "viewport": f'<svg x="30" y="30" width="220" height="120">{DISC}</svg>',
    "overflow": f'<svg x="30" width="220" height="120" overflow="visible">{DISC}</svg>',
    "clip": f'<clipPath id="c">{DISC}</clipPath><g clip-path="url(#c)">{HALVES}</g>',
    "clip by clone": f'<defs>{DISC}</defs><clipPath id="c"><use href="#disc"/></clipPath>'
    f'<g transform="rotate(20 200 200) scale(.8)" style="clip-path:url(#c)">{HALVES}</g>',
    "clipped clip": f'<clipPath id="b">{DISC}</clipPath><clipPath id="c" clip-path="url(#b)">'
    f'<path d="{LOOP}" clip-rule="evenodd"/></clipPath><g clip-path="url(#c)">{HALVES}</g>',
}


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(viewport={"width": 400, "height": 400})


@pytest.mark.parametrize("name", DRAWINGS)
def test_regions_cover_what_chromium_paints(bring, tab, name):
    text = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">{DRAWINGS[name]}</svg>'
    )
    tab.set_content(f'<body style="margin:0">{text}')
    ink = 1 - np.asarray(Image.open(io.BytesIO(tab.screenshot())).convert("L")) / 255
    ground = shapely.union_all([region.shape for region in bring(text).board.regions.values()])
    y, x = np.mgrid[:400, :400] + 0.5
    assert ground.area == pytest.approx(ink.sum(), rel=0.005)
    assert np.abs(shapely.intersects_xy(ground, x, y) - ink).max() < 0.95
