"""Putting pages in order and numbering them, which is the last thing that is done to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from mapkit.render.scene import Page


class Heading(NamedTuple):
    """Where a part begins."""

    chapter: tuple[str, ...]
    title: str
    page: int


@dataclass(frozen=True)
class Contents:
    """Pages that say where others are. `draw` is given all the headings once they are known."""

    draw: Callable[[Sequence[Heading]], list[Page]]
    bookmark: str
    count: int = 1
    chapter: tuple[str, ...] = ()


Leaf = Page | Contents


def in_chapter(title: str, leaves: Iterable[Leaf]) -> list[Leaf]:
    return [replace(leaf, chapter=(title, *leaf.chapter)) for leaf in leaves]


def bind(leaves: Iterable[Leaf]) -> list[Page]:
    """The pages with their numbers and contents. A blank goes before a `recto` that needs one."""
    ordered: list[Leaf] = []
    headings, number = [], 1
    for leaf in leaves:
        if isinstance(leaf, Page) and leaf.recto and number % 2 == 0:
            ordered.append(Page(leaf.width, leaf.height, ()))
            number += 1
        if leaf.bookmark:
            headings.append(Heading(leaf.chapter, leaf.bookmark, number))
        ordered.append(leaf)
        number += leaf.count if isinstance(leaf, Contents) else 1
    pages = [page for leaf in ordered for page in _pages_of(leaf, headings)]
    return [_numbered(page, number) for number, page in enumerate(pages, 1)]


def _pages_of(leaf: Leaf, headings: Sequence[Heading]) -> list[Page]:
    if isinstance(leaf, Page):
        return [leaf]
    # A chapter's own contents know only that chapter.
    depth = len(leaf.chapter)
    own = [
        h._replace(chapter=h.chapter[depth:]) for h in headings if h.chapter[:depth] == leaf.chapter
    ]
    return [
        replace(page, chapter=leaf.chapter, bookmark=None if number else leaf.bookmark)
        for number, page in enumerate(leaf.draw(own))
    ]


def _numbered(page: Page, number: int) -> Page:
    if page.folio is None:
        return page
    return replace(page, items=[*page.items, replace(page.folio, text=f"page {number}")])
