"""Boards built with a real match, beside those built without: the time, and how true they are.

A board is always judged on play that it was not built from.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import DATA, Row, Run, measure
from mapkit.api.derive import derive_map
from mapkit.api.maps import save
from mapkit.api.matches import import_match
from mapkit.api.pictures import import_picture
from mapkit.api.trace import trace_map
from mapkit.files.matches.reading import read_match
from mapkit.files.matches.table import write_table
from mapkit.game.sight import Sightlines
from mapkit.matches.agreement import measure_agreement
from mapkit.matches.levels import LEDGE
from mapkit.matches.placing import NOWHERE, place_matches
from mapkit.matches.survey import _survey
from mapkit.model import Map, Matches

_MATCHES, _PICTURES = DATA / "matches", DATA / "overwatch-overhead"
_BLOCK = 120
_ARENAS = {
    "Control Center": ((3000, 350, 4970, 2330), (1, 2), "502,489,0,279.3 926.3,64.7,30,279.3"),
    "Night Market": (
        (48, 192, 1553, 2276),
        (2, 1),
        "1415,1043.2,3.77,-79.22 408.4,1045.7,0.82,-9.97 "
        "756.2,1261.6,15.72,-38.31 756.2,773.6,-16.4,-38.72",
    ),
}
"""Lijiang's: the crop, the rounds of 2026 and of 2021, and model-labelled anchors."""


def build(board: Map) -> Map:
    _survey.cache_clear()  # So that reading the matches is timed too.
    traced = trace_map(board, source="colours", count=40, walls=True).board
    return derive_map(traced, ledges=True).board


def build_by_commands(board: Map) -> None:
    with TemporaryDirectory(dir=".") as folder:
        save(board, path := Path(folder, "board.toml"))
        for words in ("trace --from colours --count 40 --walls", "derive"):
            command = [sys.executable, "-m", "mapkit", *words.split(), str(path)]
            subprocess.run(command, check=True, capture_output=True)


def time_builds(bare: Map, *each: Matches | None, how: Callable[..., object] = build) -> list[Run]:
    """The fastest of nine runs each. They take turns, so that a busy spell slows all alike."""
    jobs = [partial(how, replace(bare, matches=matches)) for matches in each]
    turns = [[measure(job, 1) for job in jobs] for _ in range(9)]
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True)]


def judge(board: Map, held_out: Matches) -> tuple[float, ...]:
    judged = replace(board, matches=held_out)
    found, sight = measure_agreement(judged, place_matches(judged)), Sightlines(board)
    pairs = np.mean([len(sight.sees(id_)) for id_ in board.regions]) / (len(board.regions) - 1)
    shares = found.shots_allowed, pairs, found.high_ground_kept, found.level_ground_kept
    return tuple(float(share or 0) for share in shares)


def explain_high_ground(board: Map, held_out: Matches) -> str:
    """Which of the hits across 2.5 m a board could know of, and how many of those it keeps."""
    (built,), (judged,) = place_matches(board), place_matches(replace(board, matches=held_out))
    rise, regions = np.diff(judged.play.hits.ends[..., 1])[:, 0], judged.hit_regions
    is_high = (np.abs(rise) > 2.5) & (regions != NOWHERE).all(axis=1)
    ends, sign = judged.play.hits.ends[is_high, :, None], np.sign(rise[is_high])
    known, other = (one.play.at[one.survey.footing] for one in (built, judged))

    def within(metres: float, stood: np.ndarray) -> np.ndarray:
        return np.linalg.norm((ends - stood)[..., ::2], axis=-1) < metres

    # The floor under a player is the highest on which anybody stood there, in either match.
    stood = np.r_[known, other]
    is_under = within(1.5, stood) & (stood[:, 1] < ends[..., 1] + 0.4)
    floors = np.where(is_under, stood[:, 1], -np.inf).max(axis=2)
    floors = np.where(np.isfinite(floors), floors, ends[..., 0, 1])
    is_ledge = np.diff(floors)[:, 0] * sign > LEDGE
    is_shown = (within(3, known) & (np.abs(known[:, 1] - floors[..., None]) < 1)).any(2).all(1)
    kept = sign * [board.rise(judged.ids[a], judged.ids[b]) for a, b in regions[is_high]] > 0
    is_between = np.diff(regions[is_high])[:, 0] != 0
    rest = kept[is_ledge & is_shown]
    return (
        f"of {is_high.sum()} hits across 2.5 m, {np.mean(~is_ledge):.0%} are by a jump or flight, "
        f"and {np.mean(is_ledge & ~is_shown):.0%} on a floor that the board's match never shows; "
        f"{rest.sum()} of the other {len(rest)} are kept, and "
        f"{kept[is_between].mean():.0%} of the {is_between.mean():.0%} between two regions"
    )


def compare(job: str, bare: Map, built_from: Matches, held_out: Matches) -> Row:
    ours, theirs = time_builds(bare, built_from, None)
    found, before = (judge(run.answer, held_out) for run in (ours, theirs))
    names = ("shots allowed", "pairs in sight", "high ground kept", "level ground kept")
    shares = (f"{n} {a:.0%} ({b:.0%})" for n, a, b in zip(names, found, before, strict=True))
    return Row(
        f"Tracing and deriving {job}",
        "mapkit, with no match",
        ours,
        theirs,
        "at most 1.5 times as long",
        ours.seconds <= 1.5 * theirs.seconds,
        "; ".join([*shares, explain_high_ground(ours.answer, held_out)]),
    )


def kings_row() -> Iterator[Row]:
    whole, bare = (
        read_match(_MATCHES / "kingsrow_2021.csv"),
        Map(picture=_PICTURES / "kingsrow.jpg"),
    )
    anchors = tuple(map(tuple, json.loads((_MATCHES / "kingsrow.anchors.json").read_text())))

    def stored(name: str, *matches: object) -> Matches:
        files = [Path(f"{name}{number}.csv").absolute() for number in range(len(matches))]
        for file, match in zip(files, matches, strict=True):
            file.write_bytes(write_table(match))
        return Matches(tuple(files), anchors)

    even, odd = (stored(f"half{n}_", whole[whole.time // _BLOCK % 2 == n]) for n in (0, 1))
    yield compare("King's Row from its even two-minute blocks", bare, even, odd)
    yield compare("King's Row from its odd two-minute blocks", bare, odd, even)
    nudges = np.random.default_rng(0).uniform(-0.4, 0.4, (10, 3)) * (1, 0, 1)
    ten = stored("ten", *(replace(whole, at=whole.at + by, to=whole.to + by) for by in nudges))
    many, one, none = time_builds(bare, ten, replace(ten, files=ten.files[:1]), None)
    job = "Tracing and deriving King's Row with {} of 17 minutes"
    is_quick = one.seconds <= 1.5 * none.seconds
    yield Row(job.format("a match"), "no match", one, none, "at most 1.5 times as long", is_quick)
    two = time_builds(bare, replace(ten, files=ten.files[:1]), None, how=build_by_commands)
    is_quick = two[0].seconds <= 1.5 * two[1].seconds
    yield Row("The same, as two commands", "no match", *two, "at most 1.5 times as long", is_quick)
    added = (many.seconds - none.seconds) / (one.seconds - none.seconds)
    told = f"ten add {added:.1f} times what one adds"
    is_linear = many.seconds <= 10 * one.seconds
    yield Row(job.format("ten"), "one", many, one, "at most 10 times as long", is_linear, told)


def lijiang(arena: str) -> Row:
    crop, rounds, places = _ARENAS[arena]
    anchors = [tuple(map(float, place.split(","))) for place in places.split()]
    bare = import_picture(Map(), _PICTURES / "lijiang.jpg", crop=crop).board
    built_from, held_out = (
        import_match(bare, _MATCHES / name, anchors=anchors, round=number).board.matches
        for name, number in zip(("lijiang_scrimtime.txt", "lijiang_2021.csv"), rounds, strict=True)
    )
    return compare(f"Lijiang's {arena} from a log of 2026", bare, built_from, held_out)


def rows() -> Iterator[Row]:
    if _MATCHES.exists() and _PICTURES.exists():
        with TemporaryDirectory() as folder, chdir(folder):
            found = [*kings_row(), *map(lijiang, _ARENAS)]
        yield from found
