"""Turn a screenshot of a shooter level into a checked, printed tabletop board."""

__version__ = "0.1.0"
