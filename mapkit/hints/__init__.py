"""Advice as data: what to do, and to what. Each front end has its own words for it.

Advice that is the same everywhere is a plain string. Advice that names a command, a flag, a key of
the file or a click is `advise("an-action", its=values)`. Its words are in `hints/terminal.py`,
`hints/python.py` and `editor/hint_words.py`.
"""

from collections.abc import Mapping
from typing import NamedTuple

from mapkit.hints.terminal import TERMINAL_WORDS


class Advice(NamedTuple):
    action: str
    values: Mapping[str, object]


class Hint(str):
    """A string in the terminal's words, which keeps the text and advice that it was made of.

    Join it to other text with `+`. An f-string would keep only the terminal's words.
    """

    parts: tuple[str | Advice, ...] = ()

    def __add__(self, other: str) -> str:
        return _hint((*self.parts, *_parts(other)), TERMINAL_WORDS)

    def __radd__(self, other: str) -> str:
        return _hint((*_parts(other), *self.parts), TERMINAL_WORDS)


def advise(action: str, /, **values: object) -> str:
    """The advice called `action`. Its words have a `{field}` for each of the values."""
    return _hint((Advice(action, values),), TERMINAL_WORDS)


def reword(text: str, words: Mapping[str, str]) -> str:
    """A hint in one front end's words, less any advice that it has no words for."""
    return _hint(text.parts, words) if isinstance(text, Hint) else text


def _parts(text: str) -> tuple[str | Advice, ...]:
    return text.parts if isinstance(text, Hint) else (text,)


def _hint(parts: tuple[str | Advice, ...], words: Mapping[str, str]) -> Hint:
    hint = Hint(
        "".join(
            words.get(part.action, "").format_map(part.values) if isinstance(part, Advice) else part
            for part in parts
        )
    )
    hint.parts = parts
    return hint
