"""Which pairs must share a zone and which must not, once the designer's word outranks the rest."""

from dataclasses import dataclass

import numpy as np

from mapkit.errors import MapkitError
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats
from mapkit.hints import advise
from mapkit.model import Map, Pair, Region, pair
from mapkit.zones.groups import (
    Group,
    Zones,
    group_of,
    groups_of,
    members,
    pairs_sharing_a_zone,
    union,
)
from mapkit.zones.locks import LockedOutError, locked_zones
from mapkit.zones.twin_pairs import TwinPairs, twin_pairs


class ContradictionError(MapkitError):
    """What the designer asks for cannot all hold. `entry` counts through the `[[expect]]`s."""

    def __init__(self, cause: str, hint: str, entry: int) -> None:
        super().__init__(cause, hint)
        self.entry = entry


@dataclass(frozen=True, eq=False)
class Demands:
    """What is asked of the zones that no locked region lists, as matrices over `ids`.

    Vision Loss regions have no part in it. A pair that shares a `held` zone is asked nothing.
    """

    ids: list[str]
    must: Mask
    never: Mask
    expected: Mask
    """The pairs that an expectation decides."""
    exposure: Floats
    held: Zones
    """The zones that locked regions list."""
    current: Zones
    """The other zones, as the board has them."""
    needs_zone: Group
    """The regions that need one of those, having no held zone."""
    twins: TwinPairs | None = None

    def wrong(self, zones: Zones) -> Mask:
        return np.where(pairs_sharing_a_zone(zones.values(), len(self.ids)), self.never, self.must)

    def pairs(self, which: Mask) -> list[Pair]:
        return [(self.ids[a], self.ids[b]) for a, b in np.argwhere(np.triu(which)).tolist()]


def demands_of(board: Map, exposures: Floats | None) -> Demands:
    """From exposures in the order of the board's regions. Where there are none, sight stays."""
    ids = sorted(region.id for region in board.regions.values() if not region.vision_loss)
    index = {id_: place for place, id_ in enumerate(ids)}
    zones = {n: group_of(index[r] for r in rs if r in index) for n, rs in board.zones.items()}
    zones = {number: zone for number, zone in zones.items() if zone}
    locked = group_of(index[id_] for id_ in ids if "zones" in board.regions[id_].locked)

    exposure, seen = _among(board, ids, exposures), pairs_sharing_a_zone(zones.values(), len(ids))
    if twins := twin_pairs(board, ids):
        exposure = twins.average(exposure)
    must = np.where(np.isnan(exposure), seen, exposure >= board.sight.sees - 1e-9)
    never = np.where(np.isnan(exposure), ~seen, exposure <= board.sight.hidden + 1e-9) & ~must
    sees, hidden = _mask_expectations(board, index)
    must, never = must & ~hidden | sees, never & ~sees | hidden

    held = _held_zones(board, ids, zones, locked, (sees, hidden), never)
    newcomers = (1 << len(ids)) - 1 & ~union(zones.values()) & ~locked
    _admit(held, newcomers, locked, (must, never), board.sight.max_per_region or len(held))
    settled = pairs_sharing_a_zone(held.values(), len(ids))
    must, never = must & ~settled, never & ~settled
    for region in members(locked):
        must[region] = must[:, region] = False
        never[region] = never[:, region] = True
    if twins:
        # No pair is left borderline, or the search could settle it one way and its twin the other.
        has_zones = np.array([bool(board.regions[id_].zones) for id_ in ids], bool)
        midway = (board.sight.sees + board.sight.hidden) / 2
        likely = np.where(np.outer(has_zones, has_zones), seen, exposure >= midway)
        is_locked = np.isin(np.arange(len(ids)), list(members(locked)))
        is_said = sees | hidden | is_locked | is_locked[:, None]
        follows = twins.twins(~is_said) & ~is_said & ~settled
        is_hidden = never | twins.twins(never)
        is_seen = ~is_hidden & (must | twins.twins(must) | (likely & twins.twins(likely)))
        is_seen |= twins.twins(settled)
        must, never = np.where(follows, is_seen, must), np.where(follows, ~is_seen, never)
    np.fill_diagonal(must, False)
    np.fill_diagonal(never, False)
    current = {number: zone for number, zone in zones.items() if number not in held}
    needs_zone = (1 << len(ids)) - 1 & ~locked & ~union(held.values())
    return Demands(ids, must, never, sees | hidden, exposure, held, current, needs_zone, twins)


def _among(board: Map, ids: list[str], exposures: Floats | None) -> Floats:
    if exposures is None:
        return np.full((len(ids), len(ids)), np.nan)
    order = {id_: place for place, id_ in enumerate(board.regions)}
    places = np.array([order[id_] for id_ in ids], np.intp)
    return exposures[np.ix_(places, places)]


def _mask_expectations(board: Map, index: dict[str, int]) -> tuple[Mask, Mask]:
    sees, hidden = np.zeros((2, len(index), len(index)), bool)
    said: dict[Pair, bool] = {}
    faults = []
    for entry, expectation in enumerate(board.expect):
        a = expectation.from_
        for wanted, others in ((True, expectation.sees), (False, expectation.hidden)):
            for b in (b for b in others if a in board.regions and b in board.regions):
                opposed = said.setdefault(pair(a, b), wanted) != wanted
                if fault := _fault(board.regions[a], board.regions[b], wanted, opposed):
                    faults.append((entry, fault))
                elif a != b and a in index and b in index:
                    matrix = sees if wanted else hidden
                    matrix[index[a], index[b]] = matrix[index[b], index[a]] = True
    if faults:
        cause = "\n  ".join(dict.fromkeys(fault for _, fault in faults))
        raise ContradictionError(cause, advise("remove-expectation"), faults[0][0])
    return sees, hidden


def _fault(a: Region, b: Region, sees: bool, opposed: bool) -> str | None:
    claim = f'"{a.title}" is expected {"to" if sees else "not to"} see "{b.title}"'
    if a is b:
        return None if sees else f"{claim}, but every region sees itself"
    if opposed:
        return f"{claim}, but an expectation also says the opposite"
    if a.vision_loss or b.vision_loss:
        return (
            f'{claim}, but "{(a if a.vision_loss else b).title}" is Vision Loss' if sees else None
        )
    shared = set(a.zones) & set(b.zones)
    if "zones" in a.locked and "zones" in b.locked and bool(shared) != sees:
        zone = f"zone {min(shared)}" if shared else "no zone"
        return f"{claim}, but the zones of both are locked, and they share {zone}"
    return None


def _held_zones(
    board: Map, ids: list[str], zones: Zones, locked: Group, said: tuple[Mask, Mask], never: Mask
) -> Zones:
    if not locked:
        return {}
    try:
        return locked_zones(zones, locked, *map(groups_of, (*said, never)))
    except LockedOutError as error:
        host, guest = board.regions[ids[error.locked]], board.regions[ids[error.guest]]
        why = "each zone has a region to be hidden from" if host.zones else "it has no zones"
        cause = f'"{guest.title}" is expected to see "{host.title}", which is locked: {why}'
        twos = ({pair(e.from_, other) for other in e.sees} for e in board.expect)
        entry = next(i for i, said_here in enumerate(twos) if pair(host.id, guest.id) in said_here)
        hint = f'unlock the zones of "{host.title}", or give it another; nothing was written'
        raise ContradictionError(cause, hint, entry) from None


def _admit(
    held: Zones, newcomers: Group, locked: Group, said: tuple[Mask, Mask], most: int
) -> None:
    """A region with no zones yet joins a locked region that it must see, if that does no harm."""
    if not held:
        return
    wants, shuns = map(groups_of, said)
    for region in members(newcomers):
        wanted = wants[region] & locked
        for number, zone in held.items():
            has_room = sum(other >> region & 1 for other in held.values()) < most
            if zone & wanted and has_room and not zone & shuns[region]:
                held[number] |= 1 << region
                wanted &= ~zone
