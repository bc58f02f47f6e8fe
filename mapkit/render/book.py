"""Several maps as one book: contents, the rules and cards of each roster, and then each map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mapkit.errors import counted
from mapkit.render import fonts
from mapkit.render.blocks import Block, column, flow_blocks, row, words
from mapkit.render.components import Components
from mapkit.render.kit.card_sheets import card_sheets, cards_of
from mapkit.render.kit.game import PrintedGame
from mapkit.render.kit.rules_pages import play_topics, rules_pages
from mapkit.render.kit.turn_words import Topic
from mapkit.render.page_order import HOW_A_TURN_GOES, Pages
from mapkit.render.pages.binding import Contents, Heading, Leaf, bind, in_chapter
from mapkit.render.pages.booklet import WIDTH, Booklet
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.palette import ACCENT, MUTED, RULE
from mapkit.render.scene import Group, Page, fit_in_box, line

_THUMBNAIL = 58.0, 36.0


def book_pages(title: str, maps: Sequence[tuple[Components, SheetedPlate]]) -> list[Page]:
    """Every map must be on the same paper."""
    booklet = replace(Pages(maps[0][0], maps[0][1].paper).booklet, title=title)
    games = [parts.game for parts, _ in maps if parts.game]
    firsts = [
        game for n, game in enumerate(games) if all(game.roster != g.roster for g in games[:n])
    ]
    names = _distinct(
        [f"Roster: {game.roster.name or 'unnamed'}" for game in firsts]
        + [parts.title for parts, _ in maps]
    )
    rosters = dict(zip(names, firsts, strict=False))
    leaves: list[Leaf] = []
    pictures: dict[str, tuple[Block, str]] = {}
    for name, first in rosters.items():
        same = [game for game in games if game.roster == first.roster]
        leaves += in_chapter(name, _roster_pages(replace(booklet, title=name), same))
        pictures[name] = _fan(first), counted(len(first.roster.characters), "character")
    for name, (parts, tiling) in zip(names[len(firsts) :], maps, strict=True):
        own = {n: g for n, g in rosters.items() if parts.game and g.roster == parts.game.roster}
        leaves += in_chapter(name, _map_pages(parts, tiling, *own.values()))
        board = parts.plan.board
        facts = [
            counted(len(board.regions), board.kind.noun, board.kind.plural),
            counted(len(tiling.layout.pages), "sheet"),
        ]
        pictures[name] = _thumbnail(parts), "  ·  ".join([*facts, *own])

    def contents(headings: Sequence[Heading]) -> list[Page]:
        rows = [_entry(name, *about, headings) for name, about in pictures.items()]
        lead = "Each map has its own sheets, set-up and pieces. Its roster has the rules and cards."
        return booklet.pages("Contents", lead, rows, 3)

    return bind([Contents(contents, "Contents", len(contents(()))), *leaves])


def _distinct(names: list[str]) -> list[str]:
    return [
        name + (f" ({names[:n].count(name)})" if name in names[: n - 1] else "")
        for n, name in enumerate(names, 1)
    ]


def _roster_pages(booklet: Booklet, games: list[PrintedGame]) -> Iterator[Page]:
    """Where its maps name or colour their teams differently, the cards take no map's side."""
    yield from rules_pages(booklet, _shared_topics(games[0]), HOW_A_TURN_GOES)
    looks = {tuple((side.title, side.colour) for side in game.sides) for game in games}
    lineups: dict[object, PrintedGame] = {}
    for game in games:
        key = tuple(tuple(member.character.id for member in side.members) for side in game.sides)
        plain = replace(game, board=replace(game.board, teams={}))
        lineups.setdefault(key, game if len(looks) == 1 else plain)
    yield from card_sheets(
        [card for game in lineups.values() for card in cards_of(game)], booklet.paper
    )


def _shared_topics(game: PrintedGame) -> list[Topic]:
    """Without one map's pits and packs, which the others may not have."""
    return play_topics(replace(game, board=replace(game.board, pits={}, marks={})))


def _map_pages(
    parts: Components, tiling: SheetedPlate, shared: PrintedGame | None = None
) -> list[Leaf]:
    """Of its roster's rules, a map repeats only those that read differently on its board."""
    pages, lead = Pages(parts, tiling.paper), "What is special about this board."
    said = {topic[0]: _wording(topic) for topic in (_shared_topics(shared) if shared else ())}
    differing = [topic for topic in parts.roster_rules if _wording(topic) != said.get(topic[0])]
    if any(clauses for _, clauses in differing):
        lead += " A heading here takes the place of the same one in the roster’s rules."
    rules = rules_pages(pages.booklet, [*differing, *parts.own_rules], lead)
    return [
        *pages.board(tiling, with_cover=True),
        *(*pages.setup(), *rules, *pages.aid(), *pages.tables(tiling)),
        *(*pages.score_sheet(), *pages.pieces()),
    ]


def _wording(topic: Topic) -> list[tuple[str, str]]:
    return [(clause.lead, clause.text) for clause in topic[1]]


def _thumbnail(parts: Components) -> Block:
    drawing = parts.plate.drawing
    shown = Group([*drawing.beneath, *drawing.tints, *drawing.lines], clip=drawing.extent)
    return Block(*_THUMBNAIL, [fit_in_box([shown], drawing.extent, (0, 0, *_THUMBNAIL))])


def _fan(game: PrintedGame) -> Block:
    cards = cards_of(game)
    return row([cards[0].front, cards[-1].front], 2).within(*_THUMBNAIL).widened(_THUMBNAIL[0], 0.5)


def _entry(name: str, picture: Block, facts: str, headings: Sequence[Heading]) -> Block:
    """Its height does not depend on the headings, so the contents' pages can be counted first."""
    room, starts = WIDTH - _THUMBNAIL[0] - 8, dict[str, int]()
    for chapter, title, page in headings:
        if chapter[:1] == (name,):
            starts.setdefault((*chapter[1:], title)[0], page)
    places = (
        row([words(t, 3.3, "bold"), words(f"page {n}", 3.3, colour=MUTED)], 1.0)
        for t, n in starts.items()
    )
    text = column(
        [
            words(fonts.shorten_text(name, room, 6.5, "title"), 6.5, "title"),
            words(fonts.shorten_text(facts, room, 3.3, "bold"), 3.3, "bold", ACCENT),
            flow_blocks(places, room, 4.5, 0.8),
        ],
        1.6,
    ).within(room, _THUMBNAIL[1])
    height = _THUMBNAIL[1] + 3
    rule = line((0, height), (WIDTH, height), colour=RULE)
    return Block(WIDTH, height, [picture.at(0, 0), text.at(_THUMBNAIL[0] + 8, 1), rule])
