"""The rule about tags that nearly mean something."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache, partial

from mapkit.edits.regions import change_region
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Map
from mapkit.model.parts import OBJECTIVE


@rule("misspelt-tag", Severity.WARNING)
def misspelt_tag(seen: Context) -> Iterator[Finding]:
    """A region's tag is nearly one that has a meaning, such as `objective` or a mark's.

    Tags are free words, so `objectve`, `objectives` and `"objective, hill"` are all allowed, and
    none of them marks the objective. A game with no objective would be played without a word.

    **Fix** (unsafe): writes the tag that was meant, and parts tags that were run together.
    """
    meant_by = cache(partial(_tags_meant, known=[OBJECTIVE, *seen.board.marks]))
    for region in seen.regions:
        for index, tag in enumerate(region.tags):
            meant = meant_by(tag)
            if not set(meant) <= set(region.tags):
                written = ", ".join(f'"{word}"' for word in meant)
                yield Finding(
                    f'{seen.named(region.id)} has the tag "{tag}", which means nothing in play',
                    f"did you mean {written}?",
                    ("regions", region.id, "tags", index),
                    (region.id,),
                    fix=Fix(f"write {written}", partial(_retag, id_=region.id, tag=tag, new=meant)),
                )


def _tags_meant(tag: str, known: Collection[str]) -> list[str]:
    """The tags that one stands for, if any of them is a known one. Else none."""
    if tag in known:
        return []
    words = [word.strip() for word in re.split(r"[,;|/]", tag) if word.strip()]
    meant = [next(iter(get_close_matches(word, known, 1, 0.82)), word) for word in words]
    return meant if any(word in known for word in meant) else []


def _retag(board: Map, id_: str, tag: str, new: list[str]) -> Map:
    tags = (word for old in board.regions[id_].tags for word in (new if old == tag else [old]))
    return change_region(board, id_, tags=tuple(dict.fromkeys(tags)))
