"""A Tabletop Simulator save.

Its keys are those of the "Save File Format" page of that program's knowledge base and, where the
page is out of date, of saves that the program wrote. On its table x runs right, z away and y up.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from mapkit.geometry.shapes import XY
from mapkit.render import fonts
from mapkit.render.board.standing import standing_places
from mapkit.render.components import Components
from mapkit.render.palette import PAPER, rgb
from mapkit.render.tabletop.pictures import BOARD, RULES, SCORES, TABLE, Pictures

Json = dict[str, Any]
DICE = (4, 6, 8, 10, 12, 20)
_ROOM = 52.0, 32.0
"""For the board, in the table's units. Cards lie above and below it, and the rest at its sides."""
_SURFACE = 1.0
_THICKNESS = 0.1
_CARD_SCALE = 1.9
_PLACES = 12
"""The most snap points in one region."""


def save_file(parts: Components, pictures: Pictures, address: Callable[[str], str]) -> bytes:
    """`address` gives the URL of one of the pictures' files."""
    table = _Table(parts, pictures, address)
    objects = [table.board(), *table.pieces(), *table.cards(), *table.supplies()]
    for number, one in enumerate(
        [*objects, *(o for b in objects for o in b.get("ContainedObjects", ()))]
    ):
        one["GUID"] = hashlib.sha256(str(number).encode()).hexdigest()[:6]
    save = {
        "SaveName": _plain(parts.title),
        "GameMode": _plain(parts.title),
        "Date": "",
        "Table": "Table_Custom",
        "TableURL": address(TABLE),
        "Sky": "Sky_Museum",
        "Note": _plain(parts.plan.board.credit or ""),
        "Rules": "",
        "TabStates": {str(tab["id"]): tab for tab in _notebook(parts)},
        "LuaScript": "",
        "XmlUI": "",
        "ObjectStates": objects,
    }
    return json.dumps(save, indent=2).encode()


def _plain(text: str) -> str:
    """The program reads `[b]` and `{en}` as markup, unless an invisible space breaks them."""
    return re.sub(r"([\[{])(?=[^\s\]}][^\]}]*[\]}])", "\\1\u200b", fonts.clean_text(text))


def _notebook(parts: Components) -> Iterator[Json]:
    tabs = {"Set-up": parts.setup, "Rules": [*parts.roster_rules, *parts.own_rules]}
    for number, (title, topics) in enumerate(tabs.items()):
        lines = [
            line
            for heading, clauses in topics
            if clauses
            for line in (heading.upper(), *(f"{c.lead} {c.text}".strip() for c in clauses), "")
        ]
        grey = dict.fromkeys("rgb", 0.5)
        body = "\n".join(map(_plain, lines))
        yield {"title": title, "body": body, "color": "Grey", "visibleColor": grey, "id": number}


def _object(
    kind: str,
    name: str,
    at: XY,
    scale: float,
    *,
    height: float = 0.5,
    colour: str = PAPER,
    **more: Any,
) -> Json:
    """Turned by 180°, a picture is upright for the player at the near side."""
    is_flat = kind in ("Custom_Tile", "CardCustom", "Custom_PDF")
    place = {
        "posX": at[0],
        "posY": _SURFACE + height,
        "posZ": at[1],
        "rotX": 0,
        "rotY": 180,
        "rotZ": 0,
    }
    place |= {"scaleX": scale, "scaleY": 1 if is_flat else scale, "scaleZ": scale}
    return {
        "Name": kind,
        "Transform": {key: round(float(value), 4) for key, value in place.items()},
        "Nickname": _plain(name),
        "Description": "",
        "ColorDiffuse": {key: round(part, 4) for key, part in zip("rgb", rgb(colour), strict=True)},
        "Locked": False,
        "Grid": False,
        "Snap": True,
        "Tooltip": True,
        **more,
    }


class _Table:
    def __init__(
        self, parts: Components, pictures: Pictures, address: Callable[[str], str]
    ) -> None:
        self._parts, self._pictures, self._address = parts, pictures, address
        left, top, right, bottom = pictures.extent
        self._middle = (left + right) / 2, (top + bottom) / 2
        self._unit = min(_ROOM[0] / (right - left), _ROOM[1] / (bottom - top))
        """The table's units in a millimetre of the board."""
        self._half = (right - left) * self._unit / 2, (bottom - top) * self._unit / 2
        drawing, board = parts.plate.drawing, parts.plan.board
        self._piece = max((p.face.width for p in parts.pieces if p.member), default=board.print.pin)
        self._places = {
            id_: [self._on_table(at) for at in standing_places(drawing, id_, self._piece, _PLACES)]
            for id_ in board.regions
        }

    def _on_table(self, at: XY) -> XY:
        return (at[0] - self._middle[0]) * self._unit, (self._middle[1] - at[1]) * self._unit

    def _image(self, file: str, *, tile: bool) -> Json:
        url = self._address(file)
        image: Json = {
            "ImageURL": url,
            "ImageSecondaryURL": url,
            "ImageScalar": 1.0,
            "WidthScale": 0.0,
        }
        if tile:
            image["CustomTile"] = {
                "Type": 0,
                "Thickness": _THICKNESS,
                "Stackable": False,
                "Stretch": True,
            }
        return image

    def _tile(self, name: str, file: str, at: XY, scale: float, **more: Any) -> Json:
        return _object(
            "Custom_Tile", name, at, scale, CustomImage=self._image(file, tile=True), **more
        )

    def board(self) -> Json:
        """A tile is two units high at scale 1. Its snap points are in its own, turned, frame."""
        scale = self._half[1]
        points = [
            {"Position": {"x": round(-x / scale, 5), "y": _THICKNESS, "z": round(-z / scale, 5)}}
            for places in self._places.values()
            for x, z in places
        ]
        return self._tile(
            self._parts.title,
            BOARD,
            (0, 0),
            scale,
            height=0,
            Locked=True,
            Tooltip=False,
            AttachedSnapPoints=points,
        )

    def pieces(self) -> Iterator[Json]:
        """On their spawns. Those for which there is no room wait beside the board."""
        used, size, waiting = Counter[str](), self._piece * self._unit, 0
        for piece, file in self._pictures.pieces:
            if piece.home is None:
                continue
            free = self._places.get(piece.home, [])[used[piece.home] :]
            used[piece.home] += 1
            waiting += not free
            at = free[0] if free else (-self._half[0] - size, self._half[1] - waiting * size * 1.2)
            name = f"{piece.name} ({piece.side.title})" if piece.side else piece.name
            colour = piece.side.colour if piece.side else PAPER
            if piece.kind == "Counters":
                yield self._tile(name, file, at, size / 2, colour=colour)
            else:
                image = self._image(file, tile=False)
                yield _object(
                    "Figurine_Custom", name, at, size * 0.8, colour=colour, CustomImage=image
                )

    def cards(self) -> Iterator[Json]:
        """Face up, a team along each long side."""
        counts = Counter(card.side.id for card, _, _ in self._pictures.cards)
        for number, (card, front, back) in enumerate(self._pictures.cards, 1):
            count = counts[card.side.id]
            pitch = min(2.5 * _CARD_SCALE, _ROOM[0] / count)
            x = (card.member.number - (count + 1) / 2) * pitch
            z = (self._half[1] + 4.5) * (1 if card.side.hollow else -1)
            deck = {"FaceURL": self._address(front), "BackURL": self._address(back)}
            shape = {
                "NumWidth": 1,
                "NumHeight": 1,
                "BackIsHidden": True,
                "UniqueBack": False,
                "Type": 0,
            }
            yield _object(
                "CardCustom",
                f"{card.member.name} ({card.side.title})",
                (x, z),
                pitch / 2.5,
                CardID=number * 100,
                SidewaysCard=False,
                CustomDeck={str(number): deck | shape},
            )

    def supplies(self) -> Iterator[Json]:
        """The dice, the rules and the score sheet on the right, and bags of tokens on the left."""
        x = _ROOM[0] / 2 + 7.5
        for number, die in enumerate(die for die in self._parts.dice if die in DICE):
            yield _object(f"Die_{die}", f"d{die}", (x - 4 + 3 * number, -11), 1.4, height=1.5)
        book = {"PDFUrl": self._address(RULES), "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        yield _object("Custom_PDF", "Rules", (x, 15), 2.0, CustomPDF=book)
        if SCORES in self._pictures.files:
            yield self._tile("Score sheet", SCORES, (x, 0), 5.5, height=0, Locked=True)
        tokens = [(piece, file) for piece, file in self._pictures.pieces if piece.home is None]
        for number, (piece, file) in enumerate(tokens):
            at = -x + 3 - number // 10 * 3, 13.5 - number % 10 * 3
            token = self._tile(
                piece.name, file, at, 0.17 if piece.kind == "Markers" else 0.45, Snap=False
            )
            colour = piece.side.colour if piece.side else "#948d83"
            yield _object(
                "Infinite_Bag", piece.name, at, 0.7, colour=colour, ContainedObjects=[token]
            )
