"""The components as picture files, which any virtual table can load."""

import io
import re
import unicodedata
from dataclasses import dataclass

import shapely
from PIL import Image

from mapkit.render.components import Components
from mapkit.render.kit.card_sheets import Card
from mapkit.render.kit.pieces import Piece
from mapkit.render.page_order import Pages
from mapkit.render.pages.binding import bind
from mapkit.render.pdf import pdf_bytes
from mapkit.render.png import page_pictures
from mapkit.render.scene import Box, Group, Page, Shape
from mapkit.workers import run_in_threads

BOARD, TABLE, SCORES, RULES = "board.jpg", "table.png", "score-sheet.png", "rules.pdf"
_BOARD_PIXELS = 4096
"""The longest side that virtual tables commonly take."""
_CARD_PIXELS, _PIECE_PIXELS, _SHEET_PIXELS = 744, 320, 1654


@dataclass(frozen=True)
class Pictures:
    """`files` by their names in the folder. `extent` is what the board's picture shows."""

    files: dict[str, bytes]
    extent: Box
    cards: list[tuple[Card, str, str]]
    """Each with the names of its front and its back."""
    pieces: list[tuple[Piece, str]]


def draw_pictures(parts: Components) -> Pictures:
    left, top, right, bottom = parts.plate.extent
    # Tabletop Simulator sizes a tile by its height only if it is at least as wide.
    pad = max(bottom - top - (right - left), 0) / 2
    extent, width = (left - pad, top, right + pad, bottom), right - left + 2 * pad
    board = Group(parts.plate.items, (pad - left, -top), clip=(pad, 0, width - pad, bottom - top))
    felt = Page(16, 9, [Shape(shapely.box(-1, -1, 17, 10), "#2a2830")])
    pages = {BOARD: (Page(width, bottom - top, [board]), _BOARD_PIXELS), TABLE: (felt, 256)}
    cards, pieces = [], []
    for number, card in enumerate(parts.cards, 1):
        stem = f"cards/{_stem(number, card.side.id, card.member.name)}"
        cards.append((card, f"{stem}.png", f"{stem}-back.png"))
        pages[f"{stem}.png"] = card.front_page(), _CARD_PIXELS
        pages[f"{stem}-back.png"] = card.back_page(), _CARD_PIXELS
    for number, piece in enumerate(parts.pieces, 1):
        team = piece.side.id if piece.side and piece.member else ""
        pieces.append((piece, name := f"pieces/{_stem(number, team, piece.name)}.png"))
        pages[name] = Page(piece.face.width, piece.face.height, piece.face.items), _PIECE_PIXELS
    printed = Pages(parts, "A4")
    if sheets := printed.score_sheet():
        across = sheets[0].width
        side_by_side = [Group(page.items, (n * across, 0)) for n, page in enumerate(sheets)]
        pages[SCORES] = Page(across * len(sheets), sheets[0].height, side_by_side), _SHEET_PIXELS
    drawn = page_pictures(*zip(*pages.values(), strict=True))
    encoded = run_in_threads(lambda one: _encode(*one), zip(drawn, pages, strict=True))
    files = dict(zip(pages, encoded, strict=True))
    files[RULES] = pdf_bytes(bind([*printed.rules(), *printed.tables(None)]), parts.title)
    return Pictures(files, extent, cards, pieces)


def _stem(number: int, *names: str) -> str:
    """A file's name that is safe on any disk and in any address, whatever the piece is called."""
    plain = unicodedata.normalize("NFKD", " ".join(names)).encode("ascii", "ignore").decode()
    return "-".join([f"{number:02}", *re.findall(r"[a-z0-9]+", plain.lower()[:40])])


def _encode(image: Image.Image, name: str) -> bytes:
    file = io.BytesIO()
    if name.endswith(".jpg"):
        image.save(file, "JPEG", quality=90, subsampling=0)
    else:
        image.save(file, "PNG", compress_level=3)
    return file.getvalue()
