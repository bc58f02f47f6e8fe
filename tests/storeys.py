"""Boards with storeys, for tests."""

from dataclasses import replace

from mapkit.model import Panel
from tests.boards import shaped

_STOREYS = {"down": -1, "up": 1, "top": 2}


def stacked(main, **storeys):
    """A board of shapes as for `shaped`, with more on the panels `down`, `up` and `top`."""
    regions = dict(shaped(**main).regions)
    for panel, shapes in storeys.items():
        regions |= {k: replace(r, panel=panel) for k, r in shaped(**shapes).regions.items()}
    panels = {id_: Panel(id_, storey=_STOREYS[id_]) for id_ in storeys}
    return replace(shaped(), regions=regions, panels=panels)
