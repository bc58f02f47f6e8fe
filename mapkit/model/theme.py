"""What the designer adds to the game: teams' names and colours, marks, and house rules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.geometry.symbols import SYMBOLS
from mapkit.model.parts import OBJECTIVE
from mapkit.model.table import ById, MapTable, OwnId, Written, as_mistake, as_seen, mistake
from mapkit.model.values import Prose, Whole, read_path

COLOUR_WORDS = {
    "red": "#b8330f",
    "blue": "#14508f",
    "purple": "#5b2d86",
    "green": "#1d6b45",
    "yellow": "#f0c000",
    "orange": "#e8740c",
    "pink": "#e0559b",
    "teal": "#0b7f86",
    "brown": "#7a4a21",
    "gold": "#c99a1c",
    "black": "#1c1b1f",
    "grey": "#77777c",
    "gray": "#77777c",
    "white": "#f2f0ea",
}
USUAL_SYMBOL = "diamond"


def parse_colour(text: str) -> str:
    """`#rrggbb`, from that, `#rgb` or a word such as "yellow"."""
    word = text.strip().lower()
    if found := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        return "#" + (found[1] or "".join(2 * digit for digit in found[2]))
    if word not in COLOUR_WORDS:
        hint = did_you_mean(word, COLOUR_WORDS) or 'write it like "#e0b000", or "yellow"'
        raise MapkitError(f'"{text}" is not a colour', hint)
    return COLOUR_WORDS[word]


def parse_symbol(text: str) -> str | None:
    """The name of a built-in symbol, or None for what looks like the name of a file."""
    word = text.strip().lower()
    if word in SYMBOLS:
        return word
    if not re.search(r"[./\\]", word):
        hint = did_you_mean(word, SYMBOLS) or f"name a picture file, or {listed(SYMBOLS, 30, 'or')}"
        raise MapkitError(f'there is no symbol "{text}"', hint)
    return None


def _read_symbol(text: str, info: ValidationInfo) -> str | Path:
    is_garbled_path = any(character < " " for character in text)
    with as_mistake():
        return (None if is_garbled_path else parse_symbol(text)) or read_path(text, info)


Colour = Annotated[str, Written(str, parse_colour)]
"""`#rrggbb`."""
Symbol = Annotated[str | Path, Written(str, str), AfterValidator(_read_symbol)]
Title = Annotated[str | None, Written(str, lambda name: name if as_seen(name) else None)]
"""A name. A blank one is none, or it would print as nothing."""


@dataclass(frozen=True)
class Team(MapTable):
    """How a team is shown, under the word that its spawns have."""

    id: OwnId
    name: Title = None
    """What is printed. The default is that word."""
    colour: Colour | None = None
    """Like "#e0b000", or "yellow"."""


@dataclass(frozen=True)
class Mark(MapTable):
    """What every region with this tag prints."""

    id: OwnId
    symbol: Annotated[Symbol, Field(default=USUAL_SYMBOL)]
    """A built-in symbol, or a picture file relative to this file."""
    name: Title = None
    """What the legend calls it. The default is the tag."""
    text: Prose | None = None
    """What it means in play."""
    colour: Colour | None = None
    """The default depends on the symbol."""
    healing: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    """A health pack: the health that a character regains for ending its move there."""

    @property
    def title(self) -> str:
        """What people call it."""
        spaced = self.id.replace("_", " ")
        return self.name or spaced[:1].upper() + spaced[1:]


@dataclass(frozen=True)
class HouseRule(MapTable):
    """Your own paragraphs for the rules page."""

    text: Prose
    """A blank line begins a new paragraph."""
    name: str | None = None
    """Its heading."""


def _each_once(tables: Mapping[str, Any]) -> Mapping[str, Any]:
    seen: set[str] = set()
    for key in tables:
        if (folded := as_seen(key).casefold()) in seen:
            raise mistake(f'"{key}" is here twice', "letter case makes no difference", key)
        seen.add(folded)
    return tables


def _by_tag(marks: Mapping[str, Mark]) -> dict[str, Mark]:
    tags = {key: as_seen(key).lower() for key in marks}
    for key, tag in tags.items():
        if tag == OBJECTIVE:
            raise mistake("the objective has its own mark", "use another tag for this one", key)
    return {tag: replace(marks[key], id=tag) for key, tag in tags.items()}


Teams = Annotated[ById[Team], AfterValidator(_each_once)]
Marks = Annotated[ById[Mark], AfterValidator(_each_once), AfterValidator(_by_tag)]


def team_subject(title: str, id_: str | None = None) -> str:
    """A team before a verb: "Team Bandits wins", as a name may be plural. A bare id stays bare."""
    return title if title == id_ or title.casefold().startswith("team ") else f"Team {title}"
