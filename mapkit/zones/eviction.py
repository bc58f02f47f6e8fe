"""Taking regions out of the zones in which they see what they must not."""

from mapkit.zones.groups import Group, members
from mapkit.zones.running_cost import Ledger, Prices


def drop_invented_sight(prices: Prices, zones: list[Group]) -> list[Group]:
    """The zones, in their places, once no two members of one are hidden from each other.

    Of the regions in a clash, the one whose leaving loses least sight goes first. It may be left
    with no zone, for mending to find it another.
    """
    ledger, never = Ledger(prices, zones), prices.never

    def loss(region: int, place: int) -> float:
        zone = ledger.zones[place]
        clashes, error = (never[region] & zone).bit_count(), ledger.error
        ledger.toggle(region, place)
        lost = prices.must[region] & zone & ~ledger.seen_by(region)
        ledger.undo([(region, place)], error)
        price = sum(-each * (group & lost).bit_count() for group, each in prices.of_sight[region])
        return price / clashes

    for place in range(len(zones)):
        while clashing := [
            r for r in members(ledger.zones[place]) if never[r] & ledger.zones[place]
        ]:
            ledger.toggle(min((loss(region, place), region) for region in clashing)[1], place)
    return ledger.zones
