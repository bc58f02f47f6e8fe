"""Naming and colouring teams, and making marks and house rules."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mapkit.edits.painting import paint_tag
from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.model import OBJECTIVE, HouseRule, Map, Mark, Team, limits
from mapkit.model.theme import USUAL_SYMBOL, parse_colour, parse_symbol


def set_team(board: Map, team: str, *, name: str | None = None, colour: str | None = None) -> Map:
    """Name or colour a team that has a spawn. None leaves either as it is, and "" takes it away."""
    known = [*board.spawns, *board.teams]
    id_ = next((other for other in known if other.casefold() == team.strip().casefold()), None)
    if id_ is None:
        hint = did_you_mean(team, known) or "give it a spawn first"
        raise MapkitError(f'there is no team "{team}"', hint)
    old = board.teams.get(id_, Team(id_))
    new = Team(id_, _update_text(old.name, name), _update_colour(old.colour, colour))
    teams = {**board.teams, id_: new}
    return replace(board, teams={k: t for k, t in teams.items() if t.name or t.colour})


def set_mark(
    board: Map,
    tag: str,
    *,
    name: str | None = None,
    symbol: str | Path | None = None,
    text: str | None = None,
    colour: str | None = None,
    regions: Iterable[str] | str = (),
    healing: int | None = None,
) -> Map:
    """Make or change the mark that a tag prints, and give the tag to any further `regions`.

    None leaves a value as it is, and "" takes it away. A symbol is a built-in one or a picture.
    With `healing`, it is a health pack.
    """
    tag = tag.strip().lower()
    if not tag or tag == OBJECTIVE:
        cause = "the objective has its own mark" if tag else "a mark needs a tag"
        raise MapkitError(cause, 'use a word such as "health"')
    _check_length(text or "")
    old = board.marks.get(tag, Mark(tag, USUAL_SYMBOL))
    if symbol is not None:
        built_in = parse_symbol(symbol or USUAL_SYMBOL) if isinstance(symbol, str) else None
        old = replace(old, symbol=built_in or Path(symbol).absolute())
    new = replace(
        old,
        name=_update_text(old.name, name),
        text=_update_text(old.text, text),
        healing=old.healing if healing is None else healing,
        colour=_update_colour(old.colour, colour),
    )
    ids = [regions] if isinstance(regions, str) else regions
    return paint_tag(replace(board, marks={**board.marks, tag: new}), ids, tag, True)


def set_pit_lethal(board: Map, id_: str, lethal: bool) -> Map:
    """Say whether a push or a pull may end in a pit."""
    if id_ not in board.pits:
        raise MapkitError(f'there is no pit "{id_}"', "it may have been deleted")
    return replace(board, pits={**board.pits, id_: replace(board.pits[id_], lethal=lethal)})


def delete_mark(board: Map, tag: str) -> Map:
    """Take a mark away, and its tag off every region."""
    tag = tag.strip().lower()
    if tag not in board.marks:
        hint = did_you_mean(tag, board.marks) or f"the map has {listed(board.marks) or 'none'}"
        raise MapkitError(f'there is no mark "{tag}"', hint)
    tagged = [region.id for region in board.regions.values() if tag in region.tags]
    marks = {id_: mark for id_, mark in board.marks.items() if id_ != tag}
    return paint_tag(replace(board, marks=marks), tagged, tag, False)


def set_house_rules(board: Map, rules: Iterable[HouseRule]) -> Map:
    """Replace the designer's own paragraphs on the rules page."""
    given = tuple(rules)
    for rule in given:
        _check_length(rule.text)
    return replace(board, house_rules=given)


def _check_length(text: str) -> None:
    limits.within(len(text), limits.PROSE, "characters", "shorten the text")


def _update_text(old: str | None, new: str | None) -> str | None:
    return old if new is None else new.strip() or None


def _update_colour(old: str | None, new: str | None) -> str | None:
    colour = _update_text(old, new)
    return colour and parse_colour(colour)
