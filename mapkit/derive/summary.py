"""What deriving did to a board, in the game's words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from mapkit.derive.report import Changes, Derivation, WrongPair, Zoning
from mapkit.errors import counted, listed
from mapkit.game.sight import Sightlines
from mapkit.hints import advise
from mapkit.model import Crossing, Map, Pair
from mapkit.model.panels import has_storeys
from mapkit.zones.budget import TradeOff

_CROWDED = 6
"""Numbers in one region at which a budget is worth suggesting."""
_MOST_LINES = 20
"""Under one heading. Nobody reads more, so a longer list is summed up."""


def report_lines(result: Derivation, *, verbose: bool = False) -> Iterator[str]:
    """Headings, each with indented lines under it. Nothing, if nothing changed."""
    board, changes = result.board, result.changes
    yield from _section("Settings", _settings(changes))
    for heading, lines, summary in _lists(board, changes):
        if verbose or len(lines) <= _MOST_LINES:
            yield from _section(heading, lines)
        else:
            yield f"{heading}: {summary}."
    if changes.zones:
        # What a new budget did to sight is told by its wrong pairs.
        told = result.zoning and result.zoning.wrong and result.zoning.trade_off
        yield from _sight(board, changes, math.inf if verbose else 0 if told else _MOST_LINES)
        yield from _blind(board, changes)
    if result.zoning and (changes.zones or result.zoning.least is not None or changes.settings):
        yield from _given_up(board, result.zoning.wrong, verbose)
        yield from _describe_zoning(board, result.zoning)


def _lists(board: Map, changes: Changes) -> Iterator[tuple[str, list[str], str]]:
    """For each pillar: a heading, a line for each change, and the same in a few words."""
    elevations, crossings, zones = changes.elevations, changes.crossings, changes.zones
    yield (
        f"Elevation of {counted(len(elevations), 'region')}",
        [f"{_name_regions(board, r)}: {was} → {now}" for r, (was, now) in elevations.items()],
        _tally(f"now at level {now}" for _, now in elevations.values()),
    )
    yield (
        counted(len(crossings), "border"),
        [
            f"{_name_regions(board, *two)}: {was.colour} → {now.colour} ({now})"
            for two, (was, now) in crossings.items()
        ],
        _tally(f"now {now.colour} ({now})" for _, now in crossings.values()),
    )
    yield (
        f"{counted(len(changes.apart), 'border')} only in perspective",
        [f"{_name_regions(board, *two)}: now apart" for two in changes.apart],
        "all now apart",
    )
    yield (
        counted(len(changes.walls), "wall"),
        [f"{id_}: a door where players walk through" for id_ in changes.walls],
        "all cut where players walk through",
    )
    yield (
        counted(len(changes.links), "link") + (" between storeys" if has_storeys(board) else ""),
        [_link(board, two, *both) for two, both in changes.links.items()],
        _tally(str(now or "gone") for _, now in changes.links.values()),
    )
    yield (
        f"Zones of {counted(len(zones), 'region')}",
        [f"{_name_regions(board, r)}: {_numbers(*both)}" for r, both in zones.items()],
        _tally("renumbered" if was else "newly numbered" for was, _ in zones.values()),
    )


def _link(board: Map, two: Pair, was: Crossing | None, now: Crossing | None) -> str:
    if not board.regions.keys() >= set(two):
        return f"{listed(two)}: gone"
    low, high = two if board.rise(*two) > 0 else two[::-1]
    way = "a drop, or a climb" if now is Crossing.CLIMB else "open"
    state = "gone" if now is None else f"{way}; its marks have moved" if was is now else way
    return f"{_name_regions(board, high)} down to {_name_regions(board, low)}: {state}"


def _tally(kinds: Iterable[str]) -> str:
    counts = sorted(Counter(kinds).items())
    return listed(
        f"{count:,} {kind}" if len(counts) > 1 else f"all {kind}" for kind, count in counts
    )


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    body = [f"  {line}" for line in lines]
    return [f"{heading}:", *body] if body else []


def _name_regions(board: Map, *ids: str, most: int = 8) -> str:
    return listed((" ".join(board.regions[id_].title.split()) for id_ in ids), most)


def _numbers(was: tuple[int, ...], now: tuple[int, ...]) -> str:
    before, after = (", ".join(map(str, numbers)) or "none" for numbers in (was, now))
    return f"{before} → {after}" if was else after


def _settings(changes: Changes) -> Iterator[str]:
    for key, value in changes.settings.items():
        yield f"{key}: {_setting_words(value)}"


def _setting_words(value: object) -> str:
    if not isinstance(value, tuple):
        return "true" if value is True else str(value or "none")
    if value and isinstance(value[0], tuple):
        return "; ".join(f"{_setting_words(row[1:])} on storey {row[0]}" for row in value)
    return listed(f"{number:.10g}" for number in value)


def _sight(board: Map, changes: Changes, most_lines: float) -> Iterator[str]:
    gained, lost = changes.sight_gained, changes.sight_lost
    zoned = sum(bool(region.zones) for region in board.regions.values())
    if not gained and not lost:
        yield "Sight: no pair changed."
    elif not lost and sum(not was for was, _ in changes.zones.values()) == zoned:
        yield f"Sight: {counted(len(gained), 'pair')} in sight of each other."
    else:
        heading = f"Sight: {counted(len(gained), 'pair')} gained, {len(lost):,} lost"
        lines = [*_by_region(board, gained, "now sees"), *_by_region(board, lost, "no longer sees")]
        yield from _section(heading, lines) if len(lines) <= most_lines else [f"{heading}."]


def _blind(board: Map, changes: Changes) -> Iterator[str]:
    sight = Sightlines(board)
    blind = [id_ for id_, (_, now) in changes.zones.items() if now and not sight.sees(id_)]
    if blind and len(board.regions) > 1:
        yield (
            f"  Nobody sees {_name_regions(board, *blind)}. If that is meant, "
            + advise("mark-vision-loss")
            + "."
        )


def _by_region(board: Map, twos: list[Pair], verb: str) -> Iterator[str]:
    """Each pair is told once, of whichever region has more of them."""
    counts = Counter(id_ for two in twos for id_ in two)
    others: dict[str, list[str]] = {}
    for a, b in twos:
        one, other = (a, b) if counts[a] >= counts[b] else (b, a)
        others.setdefault(one, []).append(other)
    for one, rest in others.items():
        yield f"{_name_regions(board, one)} {verb} {_name_regions(board, *rest, most=len(rest))}"


def _given_up(board: Map, wrong: Sequence[WrongPair], verbose: bool) -> list[str]:
    """Every wrong pair: the worst first, or region by region if they are many."""
    heading = f"The budget gives up {counted(len(wrong), 'pair')}"
    if len(wrong) > _MOST_LINES and not verbose:
        return _section(heading, _by_region(board, [w.between for w in wrong], "should see"))
    lines = (
        f"{_name_regions(board, *w.between)} should see each other"
        + ("" if w.exposure is None else f" (exposure {w.exposure:.2f})")
        for w in sorted(wrong, key=lambda w: -(w.exposure or 0))
    )
    return _section(heading, lines)


def _describe_zoning(board: Map, zoning: Zoning) -> Iterator[str]:
    proof = ""
    if zoning.least == zoning.zones and not zoning.wrong:
        proof = ", proved the fewest"
    elif zoning.least is not None and not zoning.wrong:
        proof = f" (at least {zoning.least:,} are needed)"
    numbers = f"{counted(zoning.numbers, 'printed number')}, at most {zoning.most_per_region}"
    yield f"{counted(zoning.zones, 'zone')}{proof}; {numbers} in one region."
    if zoning.in_pieces:
        verb = "is" if zoning.in_pieces == 1 else "are"
        yield f"  {counted(zoning.in_pieces, 'zone')} {verb} in more than one piece: " + (
            "harder to spot on the print, and the same in play."
        )
    if zoning.most_per_region >= _CROWDED and not board.sight.max_per_region:
        yield "  " + advise("budget-would-help", most=4)
    ours = TradeOff(zoning.zones, zoning.most_per_region, len(zoning.wrong))
    rows = [
        f"{row.zones:>5}  {row.wrong:>11,}  {row.most_per_region:>16}"
        + ("  ← this board" if row == ours else "")
        for row in zoning.trade_off
    ]
    if rows:
        yield from _section("The trade-off", ["Zones  Wrong pairs  Most in a region", *rows])
