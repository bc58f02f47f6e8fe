"""The least widths, in pixels, of a region and of the space between two."""


def sliver_width(tolerance: float) -> float:
    """A shape no wider than this is a line, not a place."""
    return max(tolerance, 4.0)


def gap_width(tolerance: float) -> float:
    """The two printed outlines of a narrower gap run together into one line."""
    return max(tolerance + 2, 8.0)
