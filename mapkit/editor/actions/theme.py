"""Actions that name and colour teams, and make marks and house rules."""

from typing import Annotated

from pydantic import Field

from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Text
from mapkit.edits import theme
from mapkit.edits.painting import paint_tag
from mapkit.errors import MapkitError, counted, listed
from mapkit.files.document import Document
from mapkit.geometry.symbols import SYMBOLS
from mapkit.model import HouseRule, Map, id_from, limits

Prose = Annotated[str, Field(max_length=limits.PROSE)]
Rules = Annotated[list[tuple[Text, Prose]], Field(max_length=200)]


@action("the team")
def team_look(
    document: Document, *, team: Text, name: Text | None = None, colour: Text | None = None
) -> Map:
    return theme.set_team(document.board, team, name=name, colour=colour)


@action("the new mark")
def add_mark(document: Document, *, name: Text) -> Map:
    """A name that regions already have as a tag makes that tag print."""
    board, word = document.board, name.strip().lower()
    is_tag = word not in board.marks and any(word in r.tags for r in board.regions.values())
    tag = word if is_tag or not word else id_from(name, board.marks)
    suited = next((symbol for symbol in SYMBOLS if symbol in word.split()), None)
    return theme.set_mark(board, tag, name=name, symbol=suited)


@action("the mark")
def change_mark(
    document: Document,
    *,
    tag: Text,
    name: Text | None = None,
    symbol: Text | None = None,
    text: Prose | None = None,
    colour: Text | None = None,
    healing: Annotated[int, Field(ge=0)] | None = None,
) -> Map:
    _require_mark(document.board, tag)
    if symbol is not None and symbol not in SYMBOLS:
        raise MapkitError(f'there is no symbol "{symbol}"', f"use {listed(SYMBOLS, 30, 'or')}")
    return theme.set_mark(
        document.board, tag, name=name, symbol=symbol, text=text, colour=colour, healing=healing
    )


@action("the mark")
def paint_mark(document: Document, *, ids: list[str], tag: Text, present: bool) -> Map:
    _require_mark(document.board, tag)
    return paint_tag(document.board, ids, tag, present)


@action("deleting the mark")
def delete_mark(document: Document, *, tag: Text) -> Map:
    return theme.delete_mark(document.board, tag)


@action("the pit")
def lethal_pit(document: Document, *, pit: Text, lethal: bool) -> Map:
    return theme.set_pit_lethal(document.board, pit, lethal)


@action("the house rules")
def house_rules(document: Document, *, rules: Rules, shown: Rules | None = None) -> EditResult:
    """Each is a heading and its text. One with neither is dropped.

    `shown` are the rules that these were typed over. What has been saved since is kept.
    """
    saved = document.board.house_rules
    mine = _as_rules(rules)
    base = list(saved) if shown is None else _as_rules(shown)
    theirs = [r for r in saved if r not in base and r not in mine]
    # One that this page left alone, and that is no longer saved, was changed or removed elsewhere.
    kept = [r for r in mine if (r.text or r.name) and (r in saved or r not in base)]
    note = f"Kept {counted(len(theirs), 'house rule')} saved elsewhere while you were typing."
    return theme.set_house_rules(document.board, [*kept, *theirs]), [note] if theirs else []


def _as_rules(rules: Rules) -> list[HouseRule]:
    return [HouseRule(text.strip(), name.strip() or None) for name, text in rules]


def _require_mark(board: Map, tag: str) -> None:
    if tag not in board.marks:
        raise MapkitError(f'there is no mark "{tag}"', "make it first")
