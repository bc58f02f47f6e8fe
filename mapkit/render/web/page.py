"""The components as HTML. The board and the cards are the printed ones, as SVG."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from html import escape
from importlib import resources
from string import Template

from mapkit.model import Map, limits
from mapkit.model.panels import panel_title
from mapkit.render import fonts
from mapkit.render.blocks import Block
from mapkit.render.board.standing import shown_area, standing_places
from mapkit.render.components import Components
from mapkit.render.kit.pieces import Piece
from mapkit.render.kit.turn_words import Clause
from mapkit.render.names import in_name_order, printed_name
from mapkit.render.page_order import Pages
from mapkit.render.pages import legend
from mapkit.render.palette import ROUTE, ink_on
from mapkit.render.scene import Group, Item, Page
from mapkit.render.svg import path_data, stylesheet, svg_element
from mapkit.render.web.answers import MOST_REGIONS, Json, attacks_of, board_answers


def check_size(board: Map) -> None:
    limits.within(len(board.regions), MOST_REGIONS, "regions on a web page", "print this board")


def web_page(parts: Components) -> bytes:
    drawing, pictures = parts.plate.drawing, _Pictures()
    left, top, right, bottom = drawing.extent
    script = _script()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    slots = {
        "title": _text(parts.title),
        "board": pictures.add(
            Page(right - left, bottom - top, [Group(drawing.items, (-left, -top))])
        ),
        "cards": "".join(
            f'<figure role="img" aria-label="{_text(f"{card.member.name}, {card.side.title}")}">'
            f"{pictures.add(card.front_page())}</figure>"
            for card in parts.cards
        ),
        "rules": "".join(_rules(parts, pictures)),
        # No name can end the script that holds it.
        "data": json.dumps(_data(parts), separators=(",", ":")).replace("<", "\\u003c"),
        "script": script,
        "digest": digest,
    }
    slots["style"] = stylesheet(pictures.items) + _file("page.css")
    return Template(_file("page.html")).substitute(slots).encode()


def _script() -> str:
    """The modules joined in the order that they must run, since the page is a single file."""
    modules = ("elements", "match", "lookups", "panel", "board", "page")
    return re.sub(r"(?m)^import [^;]*;\n|^export ", "", "".join(_file(f"{m}.js") for m in modules))


def _file(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return escape(fonts.clean_text(text))


class _Pictures:
    """Every SVG of the page. They share one set of fonts."""

    def __init__(self) -> None:
        self.items: list[Item] = []

    def add(self, page: Page) -> str:
        self.items.append(Group(page.items))
        return svg_element(page, f"p{len(self.items)}-")

    def symbol(self, block: Block | None) -> str:
        if not block or not block.width:
            return ""
        picture = self.add(Page(block.width, block.height, block.items, bleed=0.3))
        return f'<span class="symbol">{picture}</span>'


def _rules(parts: Components, pictures: _Pictures) -> Iterator[str]:
    key = [Clause(f"{e.title}.", e.meaning, e.symbol) for e in legend.entries(parts.plate.drawing)]
    topics = [*parts.setup, *parts.roster_rules, *parts.own_rules, ("Reading the board", key)]
    for heading, clauses in topics:
        yield f"<h2>{_text(heading)}</h2>" if clauses else ""
        for lead, text, symbol in clauses:
            words = f'<span dir="auto"><b>{_text(lead)}</b> {_text(text)}</span>'
            yield f"<p>{pictures.symbol(symbol)}{words}</p>"
    for page in Pages(parts, "A4").aid():
        yield f'<div class="aid">{pictures.add(page)}</div>'
    yield f'<p class="credit">{_text(parts.plan.board.credit or "")}</p>'


def _data(parts: Components) -> Json:
    drawing, board = parts.plate.drawing, parts.plan.board
    index = {id_: number for number, id_ in enumerate(board.regions)}
    regions = []
    for id_, region in board.regions.items():
        name = f"{id_} {region.name or ''}".strip() if board.hex else printed_name(region)
        name += f" ({panel_title(board, region.panel)})" if region.panel else ""
        areas = {shown_area(drawing, id_), parts.plan.seen[id_]}
        spot = next(iter(standing_places(drawing, id_, 1.0, 1)), drawing.extent[:2])
        outline = "".join(sorted(map(path_data, areas)))
        regions.append(
            {
                "id": id_,
                "name": name,
                "outline": outline,
                "spot": [round(v, 2) for v in spot],
                "visionLoss": region.vision_loss,
            }
        )
    return {
        "extent": drawing.extent,
        "noun": board.kind.noun,
        "hasZones": board.kind.has_zones,
        "regions": regions,
        "order": [index[region.id] for region in sorted(board.regions.values(), key=in_name_order)],
        "drawn": [
            index[id_] for id_ in sorted(parts.plan.shapes, key=parts.plan.insets.__contains__)
        ],
        "dice": parts.dice,
        "pieces": [
            _piece(parts, p, index[p.home]) for p in parts.pieces if p.home and p.home in index
        ],
        **board_answers(board),
    }


def _piece(parts: Components, piece: Piece, home: int) -> Json:
    side, member = piece.side, piece.member
    if not (side and member and parts.game):
        return {
            "name": piece.name,
            "mark": "◆",
            "colour": ROUTE,
            "ink": ink_on(ROUTE),
            "home": home,
        }
    character = member.character
    return {
        "name": piece.name,
        "mark": str(member.number),
        "colour": side.colour,
        "ink": ink_on(side.colour),
        "home": home,
        "fighter": {
            "team": side.title,
            "hollow": side.hollow,
            "health": character.health,
            "movement": character.movement,
            "moves": "climber" if character.climber else "walker",
            "attacks": attacks_of(character, parts.game.rules),
        },
    }
