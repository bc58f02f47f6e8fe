"""Turn a screenshot of a shooter level into a checked, printed tabletop board.

The names in `__init__.pyi` are the public API. Each is imported when first used.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
