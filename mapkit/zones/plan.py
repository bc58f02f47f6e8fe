"""From demands to numbered zones: exact if the budget allows it, else with the least error."""

import math
import operator
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from mapkit.edits.regions import set_zones
from mapkit.errors import MapkitError, counted, listed
from mapkit.geometry.raster import Mask
from mapkit.model import Map
from mapkit.progress import Progress, silent
from mapkit.zones.budget import Budget, TradeOff
from mapkit.zones.contiguity import count_pieces, make_whole, neighbour_groups
from mapkit.zones.demands import Demands
from mapkit.zones.exact import amend_zones, bare_zones, is_spare, pack_zones, with_company
from mapkit.zones.groups import Group, Zones, matrix_of, members, union
from mapkit.zones.mending import Mender
from mapkit.zones.numbering import Numbering
from mapkit.zones.running_cost import Ledger, Prices
from mapkit.zones.within_budget import fit_to_budget

_READABLE = 8
"""With no budget, making zones whole takes no region past the numbers that lint allows."""
_TRIAL_EFFORT = 0.2
"""The budgets that are only shown for comparison get this share of a search."""


@dataclass(frozen=True)
class Plan:
    zones: Zones
    least: int | None = None
    """If they were packed afresh: no cover without a wrong pair has fewer zones in all."""
    trade_off: tuple[TradeOff, ...] = ()
    """If a budget was searched: what it and some others cost."""


class Planner:
    """Every plan that it gives is one that it would leave as it is, asked again."""

    def __init__(self, board: Map, demands: Demands, progress: Progress = silent) -> None:
        self._board, self._demands, self._progress = board, demands, progress
        self._budget = Budget(board.sight.max_zones, board.sight.max_per_region)
        taken = {n for r in board.regions.values() if "zones" in r.locked for n in r.zones}
        self._numbering = Numbering(board, demands.ids, taken)

    def plan(self, *, repack: bool, new_budget: bool) -> Plan:
        first = self._plan(repack=repack, new_budget=new_budget)
        if not self._lopsided(first.zones).any():
            return first
        # A budget has given up some pairs and kept their twins, so those go too.
        plan, demands = first, self._demands
        while (lopsided := self._lopsided(plan.zones) & ~demands.never).any():
            lost = lopsided | (demands.must & demands.wrong(plan.zones))
            must, never = demands.must & ~lost, demands.never | lost
            demands = replace(demands, must=must, never=never, current=plan.zones)
            try:
                fewer = Planner(self._board, demands)._plan(repack=False, new_budget=False)
            except MapkitError:  # There are too few zones for both sides to be alike.
                return first
            plan = replace(plan, zones=fewer.zones)
        own = self._demands.current
        faults = [int(self._demands.wrong(zones).sum()) for zones in (own, plan.zones)]
        is_as_good = self._may_stay(own) and not self._lopsided(own).any()
        return Plan(own) if is_as_good and faults[0] <= faults[1] and not repack else plan

    def _lopsided(self, zones: Zones) -> Mask:
        """The pairs in sight whose twins were given up."""
        demands = self._demands
        lost = demands.must & demands.wrong(zones)
        twins = demands.twins.twins(lost) if demands.twins else lost
        return twins & demands.must & ~lost & ~demands.expected

    def _plan(self, *, repack: bool, new_budget: bool) -> Plan:
        demands, current = self._demands, self._demands.current
        if current and not repack:
            if (exact := self._amend_within(current, self._budget)) is not None:
                return Plan(exact)
            if not new_budget and self._budget.allows(demands, list(current.values())):
                return self._keep_numbers(current)
        return self._pack_afresh()

    def amend(self, zones: Zones) -> Zones:
        return self._drop_spare_zones(amend_zones(self._demands, zones, self._numbering))

    def mend(self, zones: Zones, budget: Budget) -> Zones:
        """Zones with all the wrong pairs put right that small changes within a budget can."""
        while True:
            if (exact := self._amend_within(zones, budget)) is not None:
                return exact
            mender = Mender(self._demands, budget, list(zones.values()))
            mender.mend()
            better = {n: zone for n, zone in zip(zones, mender.zones, strict=False) if zone}
            new = filter(None, mender.zones[len(zones) :])
            better |= self._numbering.number_zones(new, after=max(zones, default=0))
            better = self._drop_spare_zones(better)
            if better == zones:
                return zones
            zones = better

    def count_split(self, zones: Iterable[Group]) -> int:
        """How many of some zones are in more than one piece."""
        return sum(count_pieces(zone, self._neighbours) > 1 for zone in zones)

    def apply(self, zones: Zones) -> Map:
        """The board with these zones and the locked ones. Vision Loss regions list none."""
        regions = self._board.regions.values()
        numbers: dict[str, list[int]] = {r.id: [] for r in regions}
        for number, zone in (self._demands.held | zones).items():
            for region in members(zone):
                numbers[self._demands.ids[region]].append(number)
        changed = (r for r in regions if "zones" not in r.locked and {*r.zones} != {*numbers[r.id]})
        return set_zones(self._board, {region.id: numbers[region.id] for region in changed})

    def _keep_numbers(self, current: Zones) -> Plan:
        """The board's own zones mended, unless only new ones can keep the promises."""
        ledger = Ledger(self._prices, list(current.values()))
        ledger.drop_invented_sight()
        kept = {number: zone for number, zone in zip(current, ledger.zones, strict=True) if zone}
        mended = self.mend(kept, self._budget)
        return self._pack_afresh() if self._broken_promise(mended.values()) else Plan(mended)

    def _may_stay(self, zones: Zones) -> bool:
        groups = list(zones.values())
        return self._budget.allows(self._demands, groups) and not self._broken_promise(groups)

    def _amend_within(self, zones: Zones, budget: Budget) -> Zones | None:
        """The zones amended, if the budget allows that. Most that it rules out are seen at once."""
        if budget.leaves_a_pair_stuck(self._demands, list(zones.values())):
            return None
        exact = self.amend(zones)
        return exact if budget.allows(self._demands, list(exact.values())) else None

    def _drop_spare_zones(self, zones: Zones) -> Zones:
        """Without the zones that lost a member or are new, if others do all that they do."""
        kept, ids, listed_before = dict(zones), self._demands.ids, self._board.zones
        for number, zone in zones.items():
            before = listed_before.get(number)
            if before is None or not set(before) <= {ids[region] for region in members(zone)}:
                others = [other for n, other in kept.items() if n != number and other & zone]
                if is_spare(zone, [*others, *self._demands.held.values()]):
                    del kept[number]
        return kept

    def _pack_afresh(self) -> Plan:
        demands = self._demands
        # A cover that cannot fit is only a starting point, and deserves no long search.
        effort = _TRIAL_EFFORT / 4 if self._budget.rules_out_exact(demands) else 1.0
        cover = pack_zones(demands, self._progress, effort)
        least = cover.least + len(demands.held)
        if self._budget.allows(demands, cover.zones):
            return Plan(self._numbering.number_zones(self._best_of(cover.zones)), least)
        fitted = self._best_of(self._fit_to_budget(cover.zones))
        zones = self.mend(self._numbering.number_zones(fitted), self._budget)
        return Plan(zones, least, self._trade_off(zones, cover.zones))

    def _fit_to_budget(self, exact: list[Group]) -> list[Group]:
        """Zones within the budget that keep the promises, or else a refusal."""
        budget, demands = self._budget, self._demands
        found = fit_to_budget(self._prices, budget, exact)
        if not (fault := self._broken_promise(found)):
            return found
        bare = bare_zones(demands)
        if budget.allows(demands, bare):
            return fit_to_budget(self._prices, budget, bare)
        limits = [counted(budget.zones, "zone")] if budget.zones else []
        limits += [f"{budget.per_region} a region"] if budget.per_region else []
        least = self._cost(dict(enumerate(bare)))
        needs = [counted(least.zones, "zone")] if least.zones > (budget.zones or math.inf) else []
        if not Budget(None, budget.per_region).allows(demands, bare):
            needs.append(f"{least.most_per_region} a region")
        raise MapkitError(
            f"no way was found within {listed(limits)} {fault}",
            f"allow {listed(needs)} or more; nothing was written",
        )

    def _best_of(self, found: list[Group]) -> list[Group]:
        """These zones made whole, or the board's own if they are as good in every way."""
        demands = self._demands
        caps = Budget(None, self._budget.per_region or _READABLE).spare_numbers(demands)
        listed_in = matrix_of(found, len(caps)).sum(axis=0).tolist()
        caps = [max(both) for both in zip(caps, listed_in, strict=True)]
        whole = make_whole(self._prices, found, self._neighbours, caps, self._progress)
        own = list(demands.current.values())
        if not own or not self._may_stay(demands.current):
            return whole

        def faults(zones: list[Group]) -> tuple[int, int, int, int]:
            ledger = Ledger(self._prices, zones)
            return ledger.error, len(zones), self.count_split(zones), ledger.numbers

        ours, theirs = faults(whole), faults(own)
        return own if theirs[0] < ours[0] or all(map(operator.le, theirs, ours)) else whole

    @cached_property
    def _neighbours(self) -> list[Group]:
        return neighbour_groups(self._board, self._demands.ids)

    @cached_property
    def _prices(self) -> Prices:
        return Prices(with_company(self._demands))

    def _trade_off(self, chosen: Zones, exact: list[Group]) -> tuple[TradeOff, ...]:
        """The chosen budget, a tighter one, and two on the way up to the exact cover."""
        ours, full = self._cost(chosen), self._cost(dict(enumerate(exact)))
        zones = _other_limits(self._budget.zones, full.zones)
        numbers = _other_limits(self._budget.per_region, full.most_per_region)
        others = [b for b in dict.fromkeys(map(Budget, zones, numbers)) if b != self._budget]
        costs = {ours, full}
        for done, budget in enumerate(others):
            self._progress("Trying other budgets", done, len(others))
            found = fit_to_budget(self._prices, budget, exact, effort=_TRIAL_EFFORT)
            if not self._broken_promise(found):
                costs.add(self._cost(dict(enumerate(found))))
        # A larger budget is no choice at all unless it puts more pairs right.
        useful = (c for c in costs if c == ours or not any(_beats(o, c) for o in costs - {c}))
        return tuple(sorted(useful, key=lambda cost: (-cost.wrong, cost)))

    def _cost(self, zones: Zones) -> TradeOff:
        demands = self._demands
        listing = matrix_of([*zones.values(), *demands.held.values()], len(demands.ids))
        wrong = int(demands.wrong(zones).sum()) // 2
        return TradeOff(len(listing), int(listing.sum(axis=0).max()), wrong)

    def _broken_promise(self, zones: Collection[Group]) -> str | None:
        """What these zones fail to do that no budget may give up."""
        demands, regions = self._demands, self._board.regions
        wrong = demands.wrong(dict(enumerate(zones)))
        if demands.needs_zone & ~union(zones) or (wrong & demands.never).any():
            return "to give every region a zone without inventing sight"
        twos = demands.pairs(wrong & demands.expected)
        named = (f'"{regions[a].title}" with "{regions[b].title}"' for a, b in twos)
        return f"to meet what is expected of {listed(named, 4)}" if twos else None


def _other_limits(limit: int | None, exact: int) -> list[int | None]:
    if limit is None or limit >= exact:
        return [limit] * 3
    gap = exact - limit
    return [max(limit * 3 // 4, 1), limit + gap // 3, limit + 2 * gap // 3]


def _beats(one: TradeOff, other: TradeOff) -> bool:
    smaller = one.zones <= other.zones and one.most_per_region <= other.most_per_region
    return smaller and one.wrong <= other.wrong
