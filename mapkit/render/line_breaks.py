"""Where Unicode lets a text be broken. The library is slow, so plain words never reach it."""

import re
from functools import lru_cache

_SURE_BREAK = re.compile(r"(?<=[\w,.:;)”·] )(?=[^\W_]|[(−+±·]|“\w)|(?<=[a-z]{2}-)(?=[a-z])")
_PLAIN = re.compile(
    r"(?:[(“]?[−+±]?(?:[A-Za-z0-9’\u00a0]|\.\u00a0)+(?:-|\+?[)”]?[,.:;]?[)”]?)|·) *"
)


def unbreakable_parts(text: str) -> list[str]:
    """The parts of a text between which a line may end. Each keeps the spaces that follow it."""
    chunks = _SURE_BREAK.split(text)
    return [part for c in chunks if c for part in ((c,) if _PLAIN.fullmatch(c) else _parts(c))]


@lru_cache(maxsize=4096)
def _parts(text: str) -> tuple[str, ...]:
    from uniseg.linebreak import line_break_units

    return tuple(line_break_units(text))


def graphemes(text: str) -> list[str]:
    """Each letter with its marks."""
    if text.isascii():
        return list(text)
    from uniseg.graphemecluster import grapheme_clusters

    return list(grapheme_clusters(text))
