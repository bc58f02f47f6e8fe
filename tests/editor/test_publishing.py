"""The Print tool's other products, in a real browser."""

import json
import zipfile

import pypdfium2
import pytest

from mapkit import load
from tests.render.printouts import MM
from tests.render.test_publishing import GAME


def make(designer, product, noun, **typed):
    designer.page.get_by_label("What to make").select_option(label=product)
    designer.settle()
    for label, text in typed.items():
        designer.type_into(label, text)
    with designer.page.expect_download(timeout=90_000) as download:
        designer.button(f"Make the {noun}")
    return download.value


def test_each_product_is_made_and_downloaded(designer, opened):
    path = opened(GAME)
    designer.tool("Print")
    page = make(designer, "A web page to play on", "web page")
    assert page.suggested_filename == f"{path.stem}.html"
    assert page.path().read_bytes().startswith(b"<!doctype html>")
    table = make(designer, "A virtual table", "virtual table", Address="https://example.com/x")
    save = zipfile.ZipFile(table.path()).read(f"{path.stem}-tabletop/{path.stem}.json")
    assert json.loads(save)["TableURL"].startswith("https://example.com/x/")
    book = pypdfium2.PdfDocument(make(designer, "A book of every map", "book").path().read_bytes())
    assert next(book.get_toc()).get_title() == "Contents"
    shop = make(designer, "A board from a print shop", "shop’s PDF", Size="300x200mm")
    (face,) = pypdfium2.PdfDocument(shop.path().read_bytes())
    assert [side * MM for side in face.get_trimbox()] == pytest.approx([3, 3, 303, 203], abs=0.01)
    designer.page.get_by_label("Cards, pieces and score sheet").check()
    designer.settle()
    assert load(path).print.kit
