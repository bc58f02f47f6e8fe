"""The sizes past which input is refused, so that a mistake never exhausts the machine."""

from pathlib import Path

from mapkit.errors import MapkitError

MAP_BYTES = 20_000_000
REGIONS = 10_000
VERTICES = 2_000_000
PIXELS = 400_000_000
SIGHT_REGIONS = 2_000
PINS = 50
PROSE = 20_000
SHEETS = 500
PANELS = 50
UPRIGHTS = 100
TRIANGLES = 5_000_000
LEVEL_BYTES = 500_000_000
MATCHES = 100
MATCH_BYTES = 50_000_000
ALL_MATCH_BYTES = 100_000_000
MATCH_ANCHORS = 100
CLUES = 200
LISTED_PAIRS = 1_000_000
COORDINATE = 1e9


class PastLimit(MapkitError):
    """Input that may be sound, but is too large."""


def within(count: int, limit: int, what: str, hint: str, file: Path | str | None = None) -> None:
    """Refuse a count that is past its limit."""
    if count > limit:
        raise PastLimit(f"{count:,} {what} is past the limit of {limit:,}", hint, file=file)
