"""The editor prints from several threads."""

import time
from concurrent.futures import ThreadPoolExecutor

from reportlab.pdfbase.ttfonts import TTFontParser

from mapkit.render.pdf import pdf_bytes
from mapkit.render.scene import Page, Text


def test_pdfs_written_at_once_are_those_written_in_turn(monkeypatch):
    def seek_and_give_way(parser, position):
        seek(parser, position)
        time.sleep(0.0001)

    texts = ["Café Łódź", "Über Åland", "Señor Žižek", "Crème brûlée"]
    books = [[Page(200, 50, [Text((5, 20), text)])] for text in texts]
    in_turn, seek = [*map(pdf_bytes, books)], TTFontParser.seek
    # Left to chance, one thread moves another's place in the font about once in 300 times.
    monkeypatch.setattr(TTFontParser, "seek", seek_and_give_way)
    with ThreadPoolExecutor(4) as threads:
        at_once = [*threads.map(pdf_bytes, books * 3)]
    assert [a == b for a, b in zip(at_once, in_turn * 3, strict=True)] == [True] * 12
