"""The pairs whose sight a lock or an expectation has settled, and their release."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from math import isnan

from mapkit.derive.evidence import Evidence
from mapkit.derive.flips import rezone_pairs, without_expectation
from mapkit.edits.painting import set_locks
from mapkit.errors import MapkitError, listed
from mapkit.game.sight import Sightlines, expectations_of
from mapkit.hints import advise
from mapkit.model import Map, Pair, pair

Exposure = Callable[[str, str], float | None]


@dataclass(frozen=True)
class HeldPair:
    """A pair that Derive may not decide. `sees` is what the board says of it now."""

    between: Pair
    sees: bool
    exposure: float | None
    against_level: bool
    expected: bool | None
    """What an expectation says of it, if one does."""
    locks: tuple[str, ...]
    """The regions whose locked zones hold it against the level."""


def held_pairs(board: Map, exposure: Exposure) -> list[HeldPair]:
    """Every expected pair, and every pair that a lock holds against the level."""
    said = {t: sees for t, sees in expectations_of(board).items() if board.regions.keys() >= set(t)}
    sight = Sightlines(board)
    locked = {r.id: n for n, r in enumerate(board.regions.values()) if "zones" in r.locked}
    holders = {zone: {id_ for id_ in ids if id_ in locked} for zone, ids in board.zones.items()}
    twos = list(combinations(sorted(board.regions), 2)) if locked else []
    seen = {id_: sight.sees(id_) | {id_} for id_ in {a for a, _ in (*said, *twos)}}
    found = []
    for a, b in sorted({*said, *twos}):
        one, other, sees = board.regions[a], board.regions[b], b in seen[a]
        shared = {*one.zones} & {*other.zones}
        is_locked = any(holders[zone] for zone in shared) if sees else a in locked or b in locked
        if not is_locked and (a, b) not in said:
            continue
        is_silent = one.vision_loss or other.vision_loss or not board.in_line(a, b)
        share = None if is_silent else exposure(a, b)
        against = share is not None and (
            share <= board.sight.hidden + 1e-9 if sees else share >= board.sight.sees - 1e-9
        )
        # An expectation that the board does not meet yet is holding nothing.
        against = against and (is_locked or said[a, b] == sees)
        if against or (a, b) in said:
            locks = set[str]().union(*(holders[zone] for zone in shared)) if sees else {a, b}
            causes = tuple(sorted(locks & locked.keys(), key=locked.__getitem__)) if against else ()
            found.append(HeldPair((a, b), sees, share, against, said.get((a, b)), causes))
    return found


def exposure_in(evidence: Evidence, *, all_at_once: bool) -> Exposure:
    """What the level says of a pair. It says nothing where sight does not come from it."""
    board = evidence.board
    if not board.kind.has_zones or board.sight_from != "geometry":
        return lambda a, b: None
    if not all_at_once:
        return evidence.exposure_of
    order = {id_: place for place, id_ in enumerate(board.regions)}
    return lambda a, b: None if isnan(e := float(evidence.exposures[order[a], order[b]])) else e


def release_pair(board: Map, a: str, b: str, exposure: Exposure) -> tuple[Map, list[str]]:
    """Drop the expectation and the locks that hold a pair. All that they held follows the level."""
    before = {held.between: held for held in held_pairs(board, exposure)}
    if (two := pair(a, b)) not in before:
        raise MapkitError("nothing holds this pair any more")
    locks = before[two].locks
    free = replace(set_locks(board, locks, "zones", False), expect=without_expectation(board, a, b))
    still = {held.between for held in held_pairs(free, exposure) if held.against_level}
    freed = {t: not h.sees for t, h in before.items() if h.against_level and t not in still}
    new, notes = rezone_pairs(free, freed)
    said = [f"Unlocked the zones of {_titles(board, locks)}."] if locks else []
    said += ["Removed the expectation."] if before[two].expected is not None else []
    if freed:
        lines = (f"  {_claim(board, two, sees)}" for two, sees in freed.items())
        said += ["Now, as the level has it:", *lines]
    return new, [*said, *notes]


def overruling_remarks(board: Map, exposure: Exposure) -> Iterator[str]:
    """One sentence for each cause that overrules the level."""
    by_cause: dict[tuple[str, ...], list[str]] = {}
    pairs = (held for held in held_pairs(board, exposure) if held.against_level)
    for held in sorted(pairs, key=lambda held: (not held.sees, held.exposure)):
        claim = f"{_claim(board, held.between, held.sees)} (exposure {held.exposure:.2f})"
        by_cause.setdefault(held.locks, []).append(claim)
    for locks, claims in by_cause.items():
        cause = f"The locked zones of {_titles(board, locks)}" if locks else "Expectations"
        yield f"{cause} overrule the level: {listed(claims, 4)}."
    if by_cause:
        yield advise("release-pairs")


def _claim(board: Map, two: Pair, sees: bool) -> str:
    one, other = (_titles(board, (id_,)) for id_ in two)
    return f"{one} {'sees' if sees else 'does not see'} {other}"


def _titles(board: Map, ids: tuple[str, ...]) -> str:
    return listed(f'"{board.regions[id_].title}"' for id_ in ids)
