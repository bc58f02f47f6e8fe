"""What a budget of zones costs in sight."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class TradeOff:
    """How many pairs are wrong with so many zones, and so many numbers in one region."""

    zones: int
    most_per_region: int
    wrong: int
