"""The `[teams]`, `[marks]` and `[[house_rules]]` tables, and what they become."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field

from mapkit.errors import MapkitError
from mapkit.files.disk import locate
from mapkit.files.toml.tables import Table, as_seen, mistake
from mapkit.model import OBJECTIVE, HouseRule, Mark, Team, limits
from mapkit.model.theme import USUAL_SYMBOL, parse_colour, parse_symbol

_T = TypeVar("_T")


def _colour(value: str) -> str:
    try:
        return parse_colour(value)
    except MapkitError as error:
        raise mistake(error.cause, error.hint) from None


def _symbol(value: str) -> str:
    if any(character < " " for character in value):
        cause = 'a backslash in this path was read as an escape, as it is in "double quotes"'
        raise mistake(cause, "use forward slashes, or 'single quotes'")
    try:
        return parse_symbol(value) or value.strip()
    except MapkitError as error:
        raise mistake(error.cause, error.hint) from None


def _each_once(tables: dict[str, _T]) -> dict[str, _T]:
    seen: set[str] = set()
    for key in tables:
        if (folded := as_seen(key).casefold()) in seen:
            raise mistake(f'"{key}" is here twice', "letter case makes no difference", key)
        seen.add(folded)
    return tables


def _not_the_objective(tables: dict[str, _T]) -> dict[str, _T]:
    for key in tables:
        if _tag(key) == OBJECTIVE:
            raise mistake("the objective has its own mark", "use another tag for this one", key)
    return tables


Colour = Annotated[str, AfterValidator(_colour)]
Prose = Annotated[str, Field(max_length=limits.PROSE)]


class TeamTable(Table):
    """How a team is shown, under the word that its spawns have."""

    name: str | None = Field(None, description="What is printed. The default is that word.")
    colour: Colour | None = Field(None, description='Like "#e0b000", or "yellow".')


class MarkTable(Table):
    """What every region with this tag prints."""

    name: str | None = Field(None, description="What the legend calls it. The default is the tag.")
    symbol: Annotated[str, AfterValidator(_symbol)] = Field(
        USUAL_SYMBOL, description="A built-in symbol, or a picture file relative to this file."
    )
    text: Prose | None = Field(None, description="What it means in play.")
    colour: Colour | None = Field(None, description="The default depends on the symbol.")


class HouseRuleTable(Table):
    """Your own paragraphs for the rules page."""

    name: str | None = Field(None, description="Its heading.")
    text: Prose = Field(description="A blank line begins a new paragraph.")


Teams = Annotated[dict[str, TeamTable], AfterValidator(_each_once)]
Marks = Annotated[
    dict[str, MarkTable], AfterValidator(_each_once), AfterValidator(_not_the_objective)
]


def read_teams(tables: Teams, spawning: Collection[str]) -> dict[str, Team]:
    """A team is spelt as its spawns spell it."""
    spelt = {team.casefold(): team for team in spawning}
    ids = {key: spelt.get(as_seen(key).casefold(), as_seen(key)) for key in tables}
    teams = (Team(ids[key], _if_any(t.name), t.colour) for key, t in tables.items())
    return {team.id: team for team in teams if team.name or team.colour}


def read_marks(tables: Marks, folder: Path) -> dict[str, Mark]:
    marks = {}
    for key, table in tables.items():
        symbol = parse_symbol(table.symbol) or locate(folder, table.symbol)
        marks[_tag(key)] = Mark(_tag(key), symbol, _if_any(table.name), table.text, table.colour)
    return marks


def read_house_rules(tables: tuple[HouseRuleTable, ...]) -> tuple[HouseRule, ...]:
    return tuple(HouseRule(table.text, table.name) for table in tables)


def _if_any(name: str | None) -> str | None:
    """A blank name is none, or it would print as nothing."""
    return name if name and as_seen(name) else None


def _tag(key: str) -> str:
    return as_seen(key).lower()
