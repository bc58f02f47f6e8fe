"""SVG's `<use>`, with which a few lines can stand for millions of shapes."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from mapkit.errors import MapkitError
from mapkit.files.drawings.syntax import check_depth
from mapkit.model import limits

_ELEMENTS = 10 * limits.REGIONS


def original_of(use: Element, by_id: Mapping[str, Element]) -> Element | None:
    """What a clone copies. Only this file is looked in."""
    reference = use.get("href", "")
    return by_id.get(reference[1:]) if reference.startswith("#") else None


def check_clones(root: Element, by_id: Mapping[str, Element]) -> None:
    """Refuse a file that is endless or too large with its clones spelt out, without doing that."""
    sizes: dict[Element, int] = {}

    def size(element: Element, round_it: tuple[Element, ...]) -> int:
        if element in round_it:
            cause = f'"{element.get("id", element.tag)}" holds a clone of itself'
            raise MapkitError(cause, "delete or unlink that <use>")
        check_depth(len(round_it) - 2)  # Neither the root nor a text's spans are groups.
        if element not in sizes:
            inside = [original_of(element, by_id)] if element.tag == "use" else element
            path = (*round_it, element)
            sizes[element] = 1 + sum(size(child, path) for child in inside if child is not None)
        return sizes[element]

    limits.within(size(root, ()), _ELEMENTS, "elements", "keep only the layers that you need")
