"""Pure functions from `Map` to `Map`. The names in `__init__.pyi` are public, and no others."""

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    """Imported when first used, since `lint` needs only one or two of the modules."""
    unchecked = _load(name)
    from mapkit.edits.checked import checked

    edit = globals()[name] = checked(unchecked)
    edit.__module__ = __name__  # Where pickle will look for it.
    return edit
