"""Reductions that shrink a covering problem to its hard part, and lose no optimum.

They extend those of Gramm, Guo, Hüffner and Niedermeier for edge clique cover to pairs that are
free to go either way.
"""

from mapkit.zones.groups import Group, members

_PASSES = 8


class Kernel:
    """`pending` is, for each region, the partners that it is still to be grouped with.

    `allowed` is, for each region, itself and those that it may share a zone with.
    """

    def __init__(self, must: list[Group], allowed: list[Group]) -> None:
        self.pending = list(must)
        self.forced = 0
        """How many zones the reductions have settled."""
        self._allowed = allowed
        self._steps: list[tuple[Group, Group, Group]] = []
        for _ in range(_PASSES):
            before = len(self._steps)
            for a in range(len(must)):
                for b in members(self.pending[a] >> a << a):
                    if self.pending[a] >> b & 1:
                        self._reduce(a, b)
            if len(self._steps) == before:
                break

    def completed(self, zones: list[Group]) -> list[Group]:
        """A cover of the whole problem, from one of the pairs that are still pending."""
        zones = list(zones)
        for two, useful, core in reversed(self._steps):
            if core == useful:
                zones.append(core)
            else:
                holder = next(i for i, zone in enumerate(zones) if zone & two == two)
                zones[holder] = zones[holder] & useful | core
        return zones

    def _reduce(self, a: int, b: int) -> None:
        """Whichever zone holds a and b can take their `core` too, so its pairs need no thought."""
        pending, allowed, two = self.pending, self._allowed, 1 << a | 1 << b
        core = common = allowed[a] & allowed[b]
        useful = 0
        for region in members(common):
            if pending[region] & common:
                useful |= 1 << region
                core &= allowed[region]
                if core == two and useful & ~two:
                    return
        core &= useful
        if core == useful:
            self.forced += 1
        elif not any(pending[region] & core for region in members(core & ~two)):
            return
        self._steps.append((two, useful, core))
        for region in members(core):
            pending[region] &= ~core
        if core != useful:
            pending[a] |= 1 << b
            pending[b] |= 1 << a
