"""What the designer adds to the game: teams' names and colours, marks, and house rules."""

import re
from dataclasses import dataclass
from pathlib import Path

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.geometry.symbols import SYMBOLS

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


@dataclass(frozen=True)
class Team:
    """How a team is shown. Its `id` is the word in its regions' `spawn`. A colour is `#rrggbb`."""

    id: str
    name: str | None = None
    colour: str | None = None


@dataclass(frozen=True)
class Mark:
    """What every region that has the tag `id` prints. A symbol is a built-in one, or a picture."""

    id: str
    symbol: str | Path
    name: str | None = None
    text: str | None = None
    colour: str | None = None

    @property
    def title(self) -> str:
        """What people call it."""
        spaced = self.id.replace("_", " ")
        return self.name or spaced[:1].upper() + spaced[1:]


@dataclass(frozen=True)
class HouseRule:
    """The designer's own paragraphs for the rules page, under a heading."""

    text: str
    name: str | None = None


def team_subject(title: str, id_: str | None = None) -> str:
    """A team before a verb: "Team Bandits wins", as a name may be plural. A bare id stays bare."""
    return title if title == id_ or title.casefold().startswith("team ") else f"Team {title}"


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
