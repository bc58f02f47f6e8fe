"""Pure functions from `Map` to `Map`. The names here are public, and the modules are private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mapkit.edits.public import change_region as change_region
    from mapkit.edits.public import cut_regions as cut_regions
    from mapkit.edits.public import delete_mark as delete_mark
    from mapkit.edits.public import delete_pit as delete_pit
    from mapkit.edits.public import delete_regions as delete_regions
    from mapkit.edits.public import delete_wall as delete_wall
    from mapkit.edits.public import draw_cover as draw_cover
    from mapkit.edits.public import draw_pit as draw_pit
    from mapkit.edits.public import draw_region as draw_region
    from mapkit.edits.public import draw_wall as draw_wall
    from mapkit.edits.public import expect as expect
    from mapkit.edits.public import merge_regions as merge_regions
    from mapkit.edits.public import mirror as mirror
    from mapkit.edits.public import move_regions as move_regions
    from mapkit.edits.public import move_to_panel as move_to_panel
    from mapkit.edits.public import name_zone as name_zone
    from mapkit.edits.public import rename_region as rename_region
    from mapkit.edits.public import set_crossing as set_crossing
    from mapkit.edits.public import set_elevation as set_elevation
    from mapkit.edits.public import set_house_rules as set_house_rules
    from mapkit.edits.public import set_link as set_link
    from mapkit.edits.public import set_mark as set_mark
    from mapkit.edits.public import set_stages as set_stages
    from mapkit.edits.public import set_team as set_team

__all__ = [
    "change_region",
    "cut_regions",
    "delete_mark",
    "delete_pit",
    "delete_regions",
    "delete_wall",
    "draw_cover",
    "draw_pit",
    "draw_region",
    "draw_wall",
    "expect",
    "merge_regions",
    "mirror",
    "move_regions",
    "move_to_panel",
    "name_zone",
    "rename_region",
    "set_crossing",
    "set_elevation",
    "set_house_rules",
    "set_link",
    "set_mark",
    "set_stages",
    "set_team",
]


def __getattr__(name: str) -> object:
    """Imported when first used, since `lint` needs only one or two of the modules."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from mapkit.edits.checked import checked

    edit = globals()[name] = checked(getattr(import_module(f"{__name__}.public"), name))
    edit.__module__ = __name__  # Where pickle will look for it.
    return edit


def __dir__() -> list[str]:
    return __all__
