"""The pages to play by: setting up and winning, the turn, and the designer's own paragraphs."""

import re
from collections.abc import Iterator

from mapkit.errors import listed
from mapkit.model import Map
from mapkit.render import fonts
from mapkit.render.blocks import Block
from mapkit.render.board.own_marks import mark_badge
from mapkit.render.board.plan import Plan
from mapkit.render.kit.ability_words import status_changes
from mapkit.render.kit.columns import set_in_columns
from mapkit.render.kit.game import PrintedGame, timer_of
from mapkit.render.kit.goal_words import goal_topics
from mapkit.render.kit.setup_diagram import setup_diagram
from mapkit.render.kit.turn_words import Clause, Topic, status_clauses, turn_topics
from mapkit.render.pages.booklet import WIDTH, Booklet
from mapkit.render.scene import Page

_ITEM = r"(?:[-*+–—][ \t]+|[•・][ \t]*|(?:\d{1,2}[.)]|[a-z]\))[ \t]+)"
_GAP = 6.0
_DIAGRAM = 60.0, 125.0
"""The least and the most of a page that the set-up diagram takes."""


def setup_topics(game: PrintedGame) -> list[Topic]:
    (heading, steps), *others = goal_topics(game)
    if game.lays_spires and (spires := game.board.kind.spires):
        steps = [Clause("First,", f"lay a Spire counter on {listed(spires, len(spires))}."), *steps]
    return [(heading, steps), *others]


def play_topics(game: PrintedGame) -> list[Topic]:
    """The rules that come from the roster."""
    return [*turn_topics(game), _statuses(game)]


def setup_pages(booklet: Booklet, plan: Plan, game: PrintedGame) -> list[Page]:
    goals, depth = setup_topics(game), booklet.depth
    spare = depth - set_in_columns(goals, depth)[0].height - _GAP - 1
    diagram = setup_diagram(plan, game, WIDTH, min(max(spare, _DIAGRAM[0]), _DIAGRAM[1]))
    rows = [diagram, *set_in_columns(goals, depth, depth - diagram.height - _GAP)]
    roster = fonts.shorten_text(game.roster.name or "", 60, 3.4)
    lead = f"For two players, with the roster “{roster}”."
    if not game.with_kit:
        lead += " The cards and pieces are printed apart, as the kit."
    return booklet.pages("Set-up", lead, rows, _GAP)


def rules_pages(booklet: Booklet, topics: list[Topic], lead: str) -> list[Page]:
    return booklet.pages("Rules", lead, set_in_columns(topics, booklet.depth), booklet.depth)


def _statuses(game: PrintedGame) -> Topic:
    each = [
        Clause(
            f"{effect.title}:",
            f"{', '.join(status_changes(effect))}. Timer {timer_of(effect)}.",
        )
        for effect in game.effects
    ]
    return "Statuses", [*status_clauses(game), *each] if each else []


def own_topics(board: Map) -> list[Topic]:
    """The designer's own paragraphs."""
    marks = [
        clause
        for mark in board.marks_in_use
        for clause in _clauses(f"{mark.title}.", mark.text or "", mark_badge(mark))
    ]
    house = [
        clause
        for rule in board.house_rules
        for clause in _clauses(_as_lead(rule.name or ""), rule.text)
    ]
    return [("Marks on the board", marks), ("House rules", house)]


def _clauses(lead: str, text: str, symbol: Block | None = None) -> Iterator[Clause]:
    """A blank line begins a paragraph, and a dash or a number an item. Other lines run on."""
    parts = re.split(rf"\n\s*\n|\n(?=[ \t]*{_ITEM})", text.strip()) if text.strip() else []
    for number, part in enumerate(parts):
        item = re.match(rf"\s*({_ITEM})", part)
        if item and lead and not number:
            yield Clause(lead, "", symbol)
        if item:
            sign = item[1].strip()
            yield Clause(sign if sign[0].isalnum() else "•", part[item.end() :])
        else:
            yield Clause("", part) if number else Clause(lead, part, symbol)


def _as_lead(name: str) -> str:
    return f"{name}." if name[-1:].isalnum() else name
