"""Turn a screenshot of a shooter level into a checked, printed tabletop board.

The names here are the public API, and each is imported when first used. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mapkit.api.maps import load as load

__version__ = "0.1.0"

_HOMES = {
    "Map": "model",
    "MapkitError": "errors",
    "load": "api.maps",
    "save": "api.maps",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
