"""How many zones a board may have, and how many numbers a region may print."""

from dataclasses import dataclass

from mapkit.model import Map
from mapkit.zones.demands import Demands
from mapkit.zones.groups import (
    Group,
    groups_of,
    matrix_of,
    members,
    pairs_sharing_a_zone,
    union,
)


def over_budget(board: Map) -> bool:
    lists = [region.zones for region in board.regions.values() if not region.vision_loss]
    zones, most = len(set().union(*lists)), max(map(len, lists), default=0)
    return zones > (board.sight.max_zones or zones) or most > (board.sight.max_per_region or most)


@dataclass(frozen=True, order=True)
class TradeOff:
    """How many pairs are wrong with so many zones, and so many numbers in one region."""

    zones: int
    most_per_region: int
    wrong: int


@dataclass(frozen=True)
class Budget:
    """None is no limit. Both count the zones of locked regions too."""

    zones: int | None
    per_region: int | None

    def allows(self, demands: Demands, zones: list[Group]) -> bool:
        if self.zones and len(zones) > self.spare_zones(demands, 0):
            return False
        caps = self.spare_numbers(demands)
        return all(sum(z >> r & 1 for z in zones) <= caps[r] for r in members(union(zones)))

    def rules_out_exact(self, demands: Demands) -> bool:
        """Whether some region must see more regions, all hidden from each other, than it has
        numbers for. False proves nothing.
        """
        never, caps = groups_of(demands.never), self.spare_numbers(demands)
        for left, cap in zip(groups_of(demands.must), caps, strict=True):
            for _ in range(min(cap, left.bit_count())):
                left &= max((never[r] & left for r in members(left)), key=int.bit_count, default=0)
            if left:
                return True
        return False

    def leaves_a_pair_stuck(self, demands: Demands, zones: list[Group]) -> bool:
        """Whether two regions that should see each other have both spent all their numbers on
        zones that hold, so that no amendment within the budget could join them.
        """
        never, count = groups_of(demands.never), len(demands.ids)
        sound = [z for z in zones if z & z - 1 and not any(never[r] & z for r in members(z))]
        full = matrix_of(sound, count).sum(axis=0) >= self.spare_numbers(demands)
        return bool((demands.must & ~pairs_sharing_a_zone(zones, count))[full][:, full].any())

    def spare_zones(self, demands: Demands, unlimited: int) -> int:
        return max(self.zones - len(demands.held), 0) if self.zones else unlimited

    def spare_numbers(self, demands: Demands) -> list[int]:
        """How many more numbers each region may print."""
        caps = [self.per_region or len(demands.ids) ** 2] * len(demands.ids)
        for zone in demands.held.values():
            for region in members(zone):
                caps[region] = max(caps[region] - 1, 0)
        return caps
