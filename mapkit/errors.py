"""The one exception that means "your input cannot be used", and the words it is made of."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from mapkit.hints import for_python, for_the_terminal


class MapkitError(Exception):
    """Bad input. The command line shows it without a traceback and exits with status 2.

    `cause` says what is wrong, `hint` what to do about it.
    """

    def __init__(
        self,
        cause: str,
        hint: str | None = None,
        *,
        file: Path | str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint and for_python(hint)
        self.file = file
        self.line = line

    @property
    def terminal_hint(self) -> str:
        """The hint with flags in place of a script's arguments."""
        return for_the_terminal(self.hint or "")

    def __str__(self) -> str:
        place = ""
        if self.file is not None:
            place = shown(self.file) + (f":{self.line}: " if self.line else ": ")
        # Joined so that it keeps its advice, for a front end to word again.
        return for_python(place + self.cause + ("\n  " + self.hint if self.hint else ""))


def shown(path: Path | str) -> str:
    """A path as messages give it: relative to the current folder if inside it, with slashes."""
    if isinstance(path, str):
        return path
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def nearest_word(word: str, known: Iterable[str]) -> str | None:
    """The known word nearest to a mistyped one, if any is near."""
    by_fold = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold(), by_fold, n=1)
    return by_fold[nearest[0]] if nearest else None


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    meant = nearest_word(word, known)
    return None if meant is None else f'did you mean "{meant}"?'


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 region`, `1,200 regions`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], most: int = 8, joiner: str = "and") -> str:
    """`a, b and c`; past `most`, `a, b and 7 more`."""
    items = [str(word) for word in words]
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)
