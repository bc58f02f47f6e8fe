"""Advice as data: what to do, and to what. Each front end has its own words for it.

Advice that is the same everywhere is a plain string. Advice that names a command, a flag, a key of
the file or a click is `advise("an-action", its=values)`. Its words are in `wordings.py`.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from mapkit.hints.wordings import WORDINGS, Wording


class Advice(NamedTuple):
    action: str
    values: Mapping[str, object]


class Hint(str):
    """A string in one reader's words, which keeps the text and advice that it was made of.

    Join it to other text with `+`. An f-string would keep only those words.
    """

    parts: tuple[str | Advice, ...] = ()

    def __add__(self, other: str) -> str:
        return _hint((*self.parts, *_parts(other)))

    def __radd__(self, other: str) -> str:
        return _hint((*_parts(other), *self.parts))


def advise(action: str, /, **values: object) -> str:
    """The advice called `action`. Its words have a `{field}` for each of the values."""
    return _hint((Advice(action, values),))


def for_the_terminal(text: str) -> str:
    return _hint(_parts(text))


def for_python(text: str) -> str:
    return _hint(_parts(text), lambda words: words.python or words.terminal)


def for_the_page(text: str) -> str:
    return _hint(_parts(text), lambda words: words.page)


def _parts(text: str) -> tuple[str | Advice, ...]:
    return text.parts if isinstance(text, Hint) else (text,)


def _hint(
    parts: tuple[str | Advice, ...], choose: Callable[[Wording], str] = lambda words: words.terminal
) -> str:
    if not any(isinstance(part, Advice) for part in parts):
        return "".join(map(str, parts))
    hint = Hint(
        "".join(
            choose(WORDINGS[part.action]).format_map(part.values)
            if isinstance(part, Advice)
            else part
            for part in parts
        )
    )
    hint.parts = parts
    return hint
