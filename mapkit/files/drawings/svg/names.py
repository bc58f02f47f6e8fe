"""What a designer called an element, as against the ids that drawing programs make up."""

import re
from xml.etree.ElementTree import Element

# Programs number what they make, in the user's own language. Some of these words are also places.
_SHAPE_WORDS = (
    r"path|rect(?:angle)?|circle|ellipse|oval|poly(?:gon|line)|line|vector|shape|star|union"
    r"|subtract|intersect|exclude|g|group|layer|frame|use|svg|svgid|xmlid|artboard|curves?"
    r"|(?:combined|compound|rounded|mask|clip(?:.path)?).(?:shape|path|rectangle|group)"
)
_NUMBERED_WORDS = (
    r"page|canvas|slide|untitled|surface|fill|stroke|ebene|calque|capa|livello|camada|laag|warstwa"
    r"|слой|图层|レイヤー|레이어|gruppe|groupe|grupo|gruppo|pfad|tracé|trazado|rechteck|rectángulo"
)
_NUMBER = r"[-_ ]*\d[-_\d ]*"
_MADE_UP = re.compile(
    rf"(?i)#.*|(?:(?:{_SHAPE_WORDS})(?:{_NUMBER})?|(?:{_NUMBERED_WORDS}){_NUMBER})"
    rf"(?:[-_ ]*copy(?:{_NUMBER})?)?"
    # Illustrator calls what has no name `<Path>`, in any language, and its id `_Path_`.
    rf"|<[\w ]+>(?:{_NUMBER})?|_[^\W\d_][^\d]*_(?:{_NUMBER})?"
)
_COPY = re.compile(r"_\d+_$")  # Illustrator ends an id so to keep it unlike the others.
_LABELS = ("label", "serif:id", "data-name", "name", "title", "aria-label")


def name_of(element: Element) -> str | None:
    """Its label, its title, an attribute such as `district_name`, or else its id."""
    named = [key for key in element.attrib if "name" in re.split(r"[-_]", key.lower())]
    # Inkscape makes up no label without a number, so "Circle" is the designer's own.
    if (label := element.get("label", "").strip()).isalpha():
        return label
    words = (
        *(element.get(key) for key in _LABELS),
        element.findtext("title"),
        *(element.get(key) for key in named),
        # Affinity keeps the name in `serif:id`, and makes the id from it.
        None if "serif:id" in element.attrib else _COPY.sub("", id_of(element) or ""),
    )
    spaced = (" ".join(word.split()) for word in words if word)
    return next((word for word in spaced if word and not _MADE_UP.fullmatch(word)), None)


def words_for(element: Element) -> tuple[str, ...]:
    """All that `--layer` and `--match` may call it, made up or not."""
    words = (name_of(element), element.get("label"), element.get("serif:id"), id_of(element))
    return tuple(dict.fromkeys(word for word in words if word))


def id_of(element: Element) -> str | None:
    """Illustrator writes the characters that an id cannot hold like `_x26_`."""
    written = element.get("id")
    return written and re.sub(r"_x([0-9A-F]{2}|[0-9A-C][0-9A-F]{3})_", _character, written)


def _character(match: re.Match[str]) -> str:
    return chr(int(match[1], 16))
