"""Rules about zone numbers. Hex boards have none."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import partial

from mapkit.edits.regions import set_zones
from mapkit.edits.zone_names import name_zone
from mapkit.errors import counted, listed
from mapkit.game.graph import border_lengths
from mapkit.hints import advise
from mapkit.lint.blame import MANY
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Map

_READABLE = 8
"""The most numbers that players can compare at a glance."""


@rule("no-zone", Severity.ERROR, hexes=False)
def no_zone(seen: Context) -> Iterator[Finding]:
    """A region has no sightline zone and is not marked Vision Loss.

    Players can't tell whether it is hidden on purpose. Give it a zone, or set `vision_loss = true`.
    `mapkit derive` works zones out from the level.
    """
    bare = [r.id for r in seen.regions if not r.zones and not r.vision_loss]
    bare = [id_ for id_ in bare if not seen.excused("no-zone", id_)]
    if len(bare) >= MANY and not seen.board.zones:
        message = f"none of the {len(bare):,} regions has a sightline zone yet"
        hint = advise("derive-or-number")
        yield Finding(message, hint, ("regions", bare[0]), tuple(bare))
        return
    for id_ in bare:
        hint = "give it one, " + advise("derive") + ", or " + advise("mark-vision-loss")
        yield Finding(f"{seen.named(id_)} has no sightline zone", hint, _key(id_), (id_,))


@rule("vision-loss-in-zone", Severity.WARNING, hexes=False)
def vision_loss_in_zone(seen: Context) -> Iterator[Finding]:
    """A Vision Loss region lists zones.

    Vision Loss wins, so the numbers mean nothing and only mislead whoever reads the file.

    **Fix:** removes its zones, unless they are locked.
    """
    for region in seen.regions:
        if region.vision_loss and region.zones:
            yield Finding(
                f"{seen.named(region.id)} is Vision Loss, yet lists {_zones(region.zones)}",
                "it sees nobody whatever it lists; " + advise("drop-zones-or-vision-loss"),
                _key(region.id),
                (region.id,),
                fix=_make_removal_fix(seen.board, region.zones, [region.id]),
            )


@rule("lone-zone", Severity.WARNING, hexes=False)
def lone_zone(seen: Context) -> Iterator[Finding]:
    """Only one region has a zone number, so the number lets it see nobody.

    It is a typo, or the region is blind and should be marked Vision Loss.

    **Fix:** removes the number, if the region has another that it shares.
    """
    board, zones = seen.board, seen.board.zones
    if sum(not region.vision_loss for region in seen.regions) < 2:
        return
    lone = {z: ids[0] for z, ids in zones.items() if len(ids) == 1}
    lone = {
        z: id_
        for z, id_ in lone.items()
        if not (board.regions[id_].vision_loss or seen.excused("lone-zone", id_))
    }
    typos = _typos(lone, len(zones))
    bare = seen.blamed("no-zone")
    for region in seen.regions:
        mine = [z for z in region.zones if z in lone and z not in typos.values()]
        if not mine:
            continue
        blind = all(zone in lone for zone in region.zones)
        hint = "check the number; if it is meant to see nobody, " + advise("mark-vision-loss")
        if meant := next((typos[zone] for zone in mine if zone in typos), None):
            hint = f"did you mean {meant}, which only {seen.named(lone[meant])} has?"
        elif not blind:
            hint = "check the number, or remove it"
        elif _is_marooned(board, region.id):
            hint = (
                "the undrawn ground all round it counts as a wall; if that is open air, "
                + advise("draw-pit")
                + ", and derive again"
            )
        # A region that has lost its zones leaves each partner alone in one. A partner that is
        # left blind had only that region in sight, so it is next to it.
        cause = _beside(seen, bare, [region.id]) if blind else next(iter(bare.values()), None)
        yield Finding(
            f"only {seen.named(region.id)} is in {_zones(mine)}"
            + (", so it sees no other region" if blind else ""),
            hint,
            _key(region.id),
            (region.id,),
            fix=None if blind or meant else _make_removal_fix(board, mine, [region.id]),
            because=cause if max(mine) <= len(zones) + 1 else None,
        )


def _is_marooned(board: Map, id_: str) -> bool:
    """Whether a region touches no other and no pit, on a board where that stops all sight."""
    region = board.regions[id_]
    if any(id_ in two for two in border_lengths(board)) or any(
        pit.shape.dwithin(region.shape, board.tolerance) for pit in board.pits.values()
    ):
        return False
    from mapkit.derive.undrawn_ground import is_walled_by_undrawn

    return is_walled_by_undrawn(board, region.panel)


def _typos(lone: Mapping[int, str], count: int) -> dict[int, int]:
    """Lone zones past the end of the numbering, each with the lone zone that is one slip away."""
    found = {}
    for zone in (zone for zone in lone if zone > count):
        digits = str(zone)
        slips = [digits[:i] + digits[i + 1 :] for i in range(len(digits))] + [digits[::-1]]
        for meant in (int(slip) for slip in slips if slip):
            if meant <= count and lone.get(meant, lone[zone]) != lone[zone]:
                found[zone] = meant
    return found


@rule("redundant-zone", Severity.WARNING, hexes=False)
def redundant_zone(seen: Context) -> Iterator[Finding]:
    """A zone adds no sight: all its regions already see each other through other zones.

    It is one more number for players to read. Of two zones with the same regions, the higher is
    reported. `mapkit derive --repack` finds the fewest zones for the whole board.

    **Fix:** removes the zone, unless one of its regions has its zones locked.
    """
    board = seen.board
    members = {
        zone: [id_ for id_ in ids if not board.regions[id_].vision_loss]
        for zone, ids in board.zones.items()
    }
    bits = {zone: sum(1 << seen.order[id_] for id_ in ids) for zone, ids in members.items()}
    alike, bare = Counter(bits.values()), seen.blamed("no-zone")

    def sees_all_without(id_: str, zone: int) -> bool:
        unseen = bits[zone]
        for other in board.regions[id_].zones:
            unseen &= ~bits[other] if other != zone else -1
        return not unseen

    for zone in sorted(members, key=lambda zone: (len(members[zone]), -zone)):
        ids = members[zone]
        adds_nothing = len(ids) > 1 and all(sees_all_without(id_, zone) for id_ in ids)
        if adds_nothing and not seen.excused("redundant-zone", *ids):
            # Losing a member can make a zone needless, but not the twin of one that was needed.
            cause = _beside(seen, bare, ids) if alike[bits[zone]] == 1 else None
            bits[zone] = 0
            yield Finding(
                f"zone {zone} adds no sight: {seen.named(*ids)} see each other without it",
                "remove it from each of them",
                _key(ids[0]),
                tuple(ids),
                fix=_make_removal_fix(board, [zone], ids),
                because=cause,
            )


@rule("crowded-region", Severity.WARNING, hexes=False)
def crowded_region(seen: Context) -> Iterator[Finding]:
    """A region has more zone numbers than players can read.

    The limit is `max_per_region` in `[sight]`, or 8 without it. Cut the region in two, or let
    `mapkit derive --max-per-region N` give up the least sight that will do.
    """
    most = seen.board.sight.max_per_region or _READABLE
    for region in seen.regions:
        if len(region.zones) > most and not region.vision_loss:
            yield Finding(
                f"{seen.named(region.id)} has {counted(len(region.zones), 'zone')}, "
                f"more than the limit of {most}",
                "cut it in two, or " + advise("derive-with-budget", most=most),
                _key(region.id),
                (region.id,),
            )


@rule("unused-zone-name", Severity.WARNING)
def unused_zone_name(seen: Context) -> Iterator[Finding]:
    """A zone has a name, but no region is in it.

    The name prints nowhere, and would land on the next zone that is given its number. If you
    renumbered the zone yourself, change the number in `[zones.N]` too.

    **Fix:** removes the name.
    """
    zones = seen.board.zones
    for zone, name in seen.board.zone_names.items():
        if zone not in zones:
            yield Finding(
                f'zone {zone} is called "{name}", but no region is in it',
                "give the name to another zone, or remove it",
                ("zones", str(zone)),
                fix=Fix("remove the name", partial(name_zone, zone=zone, name=None), safe=False),
            )


def _beside(seen: Context, bare: Mapping[str, Finding], ids: list[str]) -> Finding | None:
    """The finding, if any, for a neighbour of some regions that has no zone."""
    around = (other for id_ in ids for other in seen.graph.shots[id_]) if bare else ()
    return next((bare[other] for other in around if other in bare), None)


def _key(id_: str) -> tuple[str, ...]:
    return "regions", id_, "zones"


def _zones(numbers: Collection[int]) -> str:
    return f"zone{'s' if len(numbers) > 1 else ''} {listed(numbers)}"


def _make_removal_fix(board: Map, zones: Collection[int], ids: list[str]) -> Fix | None:
    if any("zones" in board.regions[id_].locked for id_ in ids):
        return None
    # A name is the designer's own work, so taking its zone away is not for mapkit to decide.
    loses_a_name = any(z in board.zone_names and {*board.zones[z]} <= {*ids} for z in zones)
    edit = partial(_without, zones=zones, ids=ids)
    return Fix(f"remove {_zones(zones)}", edit, safe=not loses_a_name)


def _without(board: Map, zones: Collection[int], ids: list[str]) -> Map:
    return set_zones(board, {id_: set(board.regions[id_].zones) - set(zones) for id_ in ids})
