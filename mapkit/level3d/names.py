"""The words in the names of a level's nodes and materials."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

from mapkit.files.level3d.mesh import Part

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


@lru_cache(1 << 16)
def split_words(name: str) -> str:
    """`Spawn_Attack.001` and `SpawnAttack001` are both `spawn attack 001`."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", _HUMP.sub(" ", name))).casefold()


def is_named(part: Part, pattern: str) -> bool:
    """Whether its node, one above that, or its material has these whole words in its name.

    A plural counts. A pattern with a `*` or a `?` is found anywhere in a name, even within a word.
    """
    names, letters = (*part.names, part.material.name), split_words(pattern).replace(" ", "")
    if "*" in pattern or "?" in pattern or not letters:
        wanted = f"*{pattern.casefold().replace('[', '[[]')}*"
        return any(fnmatchcase(name.casefold(), wanted) for name in names)
    words = re.compile(rf"(^| ){' ?'.join(letters)}(e?s)?( |$)")
    return any(words.search(split_words(name)) for name in names)


def list_names(parts: list[Part]) -> list[str]:
    """What a message calls some parts, each name once."""
    return sorted({(part.names or (part.material.name,))[-1] for part in parts} - {""})
