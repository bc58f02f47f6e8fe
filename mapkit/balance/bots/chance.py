"""A bot's source of whims."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Chance = Callable[[], float]
"""A number from 0 up to 1."""

_Item = TypeVar("_Item")


def pick(items: Sequence[_Item], chance: Chance) -> _Item:
    return items[int(chance() * len(items))]
