"""What regions are called in print."""

import re

from mapkit.model import Region


def number_of(region: Region) -> str | None:
    """The number of a region that has no name, if its id is only a count, such as `r07`."""
    found = None if region.name else re.fullmatch(r"(?:r|region_?)0*(\d+)", region.id)
    return found[1] if found else None


def printed_name(region: Region) -> str:
    """For a list or a sentence. On the board itself, a number stands alone."""
    number = number_of(region)
    return f"No.\u00a0{number}" if number else region.title


def in_name_order(region: Region) -> tuple[int, str, str]:
    """A key that puts names in alphabetical order, and then numbers in their own."""
    return int(number_of(region) or -1), region.title.casefold(), region.id
