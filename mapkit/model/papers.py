"""Paper sizes, as people name them."""

import re

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.model.lengths import parse_length

POSTER = "poster"
PAPERS = {
    "A4": (210.0, 297.0),
    "A3": (297.0, 420.0),
    "A2": (420.0, 594.0),
    "A1": (594.0, 841.0),
    "A0": (841.0, 1189.0),
    "Letter": (215.9, 279.4),
    "Legal": (215.9, 355.6),
    "Tabloid": (279.4, 431.8),
}
_SIZE = re.compile(r'([\d.,]+)\s*(mm|cm|in|")?\s*[x×]\s*([\d.,]+)\s*(mm|cm|in|")')


def paper_name(text: str) -> str:
    """A known paper's name in its usual spelling, or a size such as `330x480mm` as typed."""
    known = {name.lower(): name for name in (*PAPERS, POSTER)}
    if text.strip().lower() in known:
        return known[text.strip().lower()]
    paper_size(text)
    return text.strip()


def paper_size(paper: str) -> tuple[float, float]:
    """The short and the long side in millimetres, of any paper but a poster."""
    if paper in PAPERS:
        return PAPERS[paper]
    size = _parse_size(paper)
    if not size:
        choices = f"use {listed([*PAPERS, POSTER, 'a size like 330x480mm'], most=12, joiner='or')}"
        raise MapkitError(f'there is no paper "{paper}"', did_you_mean(paper, PAPERS) or choices)
    return min(size), max(size)


def board_trim(text: str) -> tuple[float, float]:
    """The width and the height of a shop's board, in millimetres. A named paper is upright."""
    named = {name.lower(): size for name, size in PAPERS.items()}
    size = named.get(text.strip().lower()) or _parse_size(text)
    if not size:
        raise MapkitError(
            f'"{text}" is not the size of a board', 'write it like "18x18in" or "500x400mm"'
        )
    return size


def _parse_size(text: str) -> tuple[float, float] | None:
    match = _SIZE.fullmatch(text.strip().lower())
    if not match:
        return None
    return parse_length(match[1] + (match[2] or match[4])), parse_length(match[3] + match[4])
