"""The zones that locked regions list. They keep their members, unless an expectation says not."""

from collections.abc import Mapping

from mapkit.zones.groups import Group, Zones, members

_MOST_TRIES = 100_000


class LockedOutError(Exception):
    """A region is expected to see a locked one, and none of its zones can take it."""

    def __init__(self, locked: int, guest: int) -> None:
        super().__init__(locked, guest)
        self.locked, self.guest = locked, guest


def locked_zones(
    zones: Zones, locked: Group, sees: list[Group], hidden: list[Group], never: list[Group]
) -> Zones:
    """Seat whoever is expected to see a locked region, and unseat whoever must then go.

    `sees` and `hidden` are each region's expectations; `never` is whom it had better not see.
    """
    held = {number: zone for number, zone in zones.items() if zone & locked}
    seated = _assign_locked_zones(held, locked, sees, hidden, never)
    for number, zone in held.items():
        for region in members(zone & ~seated[number]):
            if not hidden[region] & seated[number]:
                seated[number] |= 1 << region
    return seated


def _assign_locked_zones(
    held: Mapping[int, Group],
    locked: Group,
    sees: list[Group],
    hidden: list[Group],
    never: list[Group],
) -> Zones:
    """Backtrack over the choice of a zone for each guest, the least harmful first."""
    guests = [(host, guest) for host in members(locked) for guest in members(sees[host] & ~locked)]
    states = [(0, {number: zone & locked for number, zone in held.items()})]
    furthest = 0
    for _ in range(_MOST_TRIES):
        if not states:
            break
        done, seats = states.pop()
        if done == len(guests):
            return seats
        furthest = max(furthest, done)
        host, guest = guests[done]
        bit = 1 << guest
        choices = [n for n, zone in seats.items() if zone >> host & 1 and not zone & hidden[guest]]
        choices = [n for n in choices if seats[n] & bit][:1] or choices
        choices.sort(key=lambda n: (held[n] & bit, -(held[n] & never[guest]).bit_count(), -n))
        states += [(done + 1, {**seats, n: seats[n] | bit}) for n in choices]
    raise LockedOutError(*guests[furthest])
