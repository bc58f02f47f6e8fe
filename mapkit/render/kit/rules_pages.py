"""The pages to play by: setting up and winning, the turn, and the designer's own paragraphs."""

import re

from mapkit.model import Map
from mapkit.render import fonts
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

_GAP = 6.0
_DIAGRAM = 60.0, 125.0
"""The least and the most of a page that the set-up diagram takes."""


def rules_pages(booklet: Booklet, plan: Plan, game: PrintedGame) -> list[Page]:
    goals, depth = goal_topics(game), booklet.depth
    spare = depth - set_in_columns(goals, depth)[0].height - _GAP - 1
    diagram = setup_diagram(plan, game, WIDTH, min(max(spare, _DIAGRAM[0]), _DIAGRAM[1]))
    rows = [diagram, *set_in_columns(goals, depth, depth - diagram.height - _GAP)]
    roster = fonts.shorten_text(game.roster.name or "", 60, 3.4)
    lead = f"For two players, with the roster “{roster}”."
    if not game.with_kit:
        lead += " The cards and pieces are printed apart, as the kit."
    pages = booklet.pages("Set-up", lead, rows, _GAP)
    topics = [*turn_topics(game), _statuses(game), *_own_topics(game.board)]
    lead = "How a turn goes. Moving, sight, range and elevation are on the player aid."
    return pages + booklet.pages("Rules", lead, set_in_columns(topics, depth), depth)


def house_rules_pages(booklet: Booklet, board: Map) -> list[Page]:
    """The designer's own paragraphs alone, for a board that has no two teams to give rules to."""
    columns = set_in_columns(_own_topics(board), booklet.depth)
    return booklet.pages("Rules", "What is special about this board.", columns, booklet.depth)


def _statuses(game: PrintedGame) -> Topic:
    each = [
        Clause(
            f"{effect.title}:",
            f"{', '.join(status_changes(effect))}. Timer {timer_of(effect)}.",
        )
        for effect in game.effects
    ]
    return "Statuses", [*status_clauses(game), *each] if each else []


def _own_topics(board: Map) -> list[Topic]:
    marks = [
        Clause(f"{mark.title}.", mark.text, mark_badge(mark))
        for mark in board.marks_in_use
        if mark.text
    ]
    house = [
        Clause("" if number else _as_lead(rule.name or ""), paragraph)
        for rule in board.house_rules
        for number, paragraph in enumerate(re.split(r"\n\s*\n", rule.text.strip()))
    ]
    return [("Marks on the board", marks), ("House rules", house)]


def _as_lead(name: str) -> str:
    return f"{name}." if name[-1:].isalnum() else name
