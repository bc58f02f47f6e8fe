"""Painted elevations seen through a camera: sight is traced in the plan that the still implies."""

import math
from functools import cached_property

import numpy as np

from mapkit.derive.footings import describe_misplaced
from mapkit.derive.ground.painted import PaintedGround
from mapkit.derive.plan import camera_of, doubtful_regions, plan_of
from mapkit.derive.sight.scene import Eyes, Surface
from mapkit.derive.walls import Screen
from mapkit.errors import listed
from mapkit.game.graph import border_entries, border_lengths
from mapkit.geometry.shapes import Floats
from mapkit.model import Pair

_MEETING = 0.05
"""Of a typical region's width: a smaller gap is a slip of the hand."""


class CameraGround(PaintedGround):
    """Its space is the plan, with heights in elevations. Borders stay those of the picture."""

    def eyes(self) -> Eyes:
        return self._plan.eyes()

    def screens(self) -> list[Screen]:
        return self._plan.screens()

    def surface(self) -> Surface | None:
        return self._plan.surface()

    def to_picture(self, points: Floats) -> Floats:
        return camera_of(self.board).projection.project(points - (0, 0, self.eye))

    def apart(self) -> list[Pair]:
        """The neighbours that are further apart in plan than a typical region is wide."""
        return [two for two, gap in self._gaps.items() if gap > 1]

    def remarks(self) -> list[str]:
        names = listed(f'"{self.board.regions[r].title}"' for r in doubtful_regions(self.board))
        doubt = f"The camera is unsure how high a level is at {names}: add an upright there."
        stale = listed(
            " from ".join(f'"{self.board.regions[id_].title}"' for id_ in two)
            for two, border in border_entries(self.board).items()
            if border.apart and not border.locked and self._gaps.get(two, 1) < _MEETING
        )
        meet = (
            f"A border that is marked apart parts {stale}, though they meet when seen from above. "
            "Clear the mark, or lock the border's crossing."
        )
        fault = describe_misplaced(self.board, camera_of(self.board).projection) or ()
        misplaced = " ".join(f"{part[0].upper()}{part[1:]}." for part in fault)
        return [*super().remarks(), *filter(None, [names and doubt, stale and meet, misplaced])]

    @cached_property
    def _gaps(self) -> dict[Pair, float]:
        """How far apart neighbours are in plan, in widths of a typical region."""
        floors = {id_: region.shape for id_, region in self._plan.board.regions.items()}
        twos = [(a, b) for a, b in border_lengths(self.board) if a in floors and b in floors]
        typical = math.sqrt(np.median([floor.area for floor in floors.values()])) if twos else 0
        return {(a, b): floors[a].distance(floors[b]) / typical for a, b in twos}

    @cached_property
    def _plan(self) -> PaintedGround:
        return PaintedGround(plan_of(self.board))
