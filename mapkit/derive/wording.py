"""What deriving did to a board, in the game's words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mapkit.derive.report import Changes, Derivation, Zoning
from mapkit.errors import counted, listed
from mapkit.game.sight import Sightlines
from mapkit.model import Map, Pair

_CROWDED = 6
"""Numbers in one region at which a budget is worth suggesting."""


def report_lines(result: Derivation) -> Iterator[str]:
    """Headings, each with indented lines under it. Nothing, if nothing changed."""
    board, changes = result.board, result.changes
    yield from _section("Settings", _settings(changes))
    yield from _section(
        f"Elevation of {counted(len(changes.elevations), 'region')}",
        (f"{_named(board, r)}: {was} → {now}" for r, (was, now) in changes.elevations.items()),
    )
    yield from _section(
        counted(len(changes.crossings), "border"),
        (
            f"{_named(board, *two)}: {was.colour} → {now.colour} ({now})"
            for two, (was, now) in changes.crossings.items()
        ),
    )
    yield from _section(
        f"Zones of {counted(len(changes.zones), 'region')}",
        (f"{_named(board, r)}: {_numbers(*both)}" for r, both in changes.zones.items()),
    )
    if changes.zones:
        yield from _sight(board, changes)
        yield from _blind(board, changes)
    if result.zoning and (changes.zones or result.zoning.least is not None or changes.settings):
        yield from _zoning(board, result.zoning)


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    body = [f"  {line}" for line in lines]
    return [f"{heading}:", *body] if body else []


def _named(board: Map, *ids: str) -> str:
    return listed(" ".join(board.regions[id_].title.split()) for id_ in ids)


def _numbers(was: tuple[int, ...], now: tuple[int, ...]) -> str:
    before, after = (", ".join(map(str, numbers)) or "none" for numbers in (was, now))
    return f"{before} → {after}" if was else after


def _settings(changes: Changes) -> Iterator[str]:
    for key, value in changes.settings.items():
        text = listed(f"{v:.10g}" for v in value) if isinstance(value, tuple) else value or "none"
        yield f"{key}: {text}"


def _sight(board: Map, changes: Changes) -> Iterator[str]:
    gained, lost = changes.sight_gained, changes.sight_lost
    zoned = sum(bool(region.zones) for region in board.regions.values())
    if not gained and not lost:
        yield "Sight: no pair changed."
    elif not lost and sum(not was for was, _ in changes.zones.values()) == zoned:
        yield f"Sight: {counted(len(gained), 'pair')} in sight of each other."
    else:
        yield f"Sight: {counted(len(gained), 'pair')} gained, {len(lost):,} lost:"
        yield from _by_region(board, gained, "now sees")
        yield from _by_region(board, lost, "no longer sees")


def _blind(board: Map, changes: Changes) -> Iterator[str]:
    sight = Sightlines(board)
    blind = [id_ for id_, (_, now) in changes.zones.items() if now and not sight.sees(id_)]
    if blind and len(board.regions) > 1:
        yield f"  Nobody sees {_named(board, *blind)}. If that is meant, set vision_loss = true."


def _by_region(board: Map, twos: list[Pair], verb: str) -> Iterator[str]:
    """Each pair is told once, of whichever region has more of them."""
    counts = Counter(id_ for two in twos for id_ in two)
    others: dict[str, list[str]] = {}
    for a, b in twos:
        one, other = (a, b) if counts[a] >= counts[b] else (b, a)
        others.setdefault(one, []).append(other)
    for one, rest in others.items():
        yield f"  {_named(board, one)} {verb} {_named(board, *rest)}"


def _zoning(board: Map, zoning: Zoning) -> Iterator[str]:
    proof = ""
    if zoning.least == zoning.zones and not zoning.wrong:
        proof = ", proved the fewest"
    elif zoning.least is not None and not zoning.wrong:
        proof = f" (at least {zoning.least:,} are needed)"
    numbers = f"{counted(zoning.numbers, 'printed number')}, at most {zoning.most_per_region}"
    yield f"{counted(zoning.zones, 'zone')}{proof}; {numbers} in one region."
    if zoning.most_per_region >= _CROWDED and not board.sight.max_per_region:
        yield "  `--max-per-region 4` would give up some pairs for a board that is easier to read."
    yield from _section(
        f"The budget gives up {counted(len(zoning.wrong), 'pair')}",
        (
            f"{_named(board, *wrong.between)} "
            + ("see each other, and should not" if wrong.sees else "should see each other")
            + ("" if wrong.exposure is None else f" (exposure {wrong.exposure:.2f})")
            for wrong in zoning.wrong
        ),
    )
    rows = [
        f"{zones:>5}  {wrong:>11}" + ("  ← this board" if zones == zoning.zones else "")
        for zones, wrong in zoning.trade_off.items()
    ]
    yield from _section("The trade-off", ["Zones  Wrong pairs", *rows] if rows else [])
