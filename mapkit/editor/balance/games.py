"""Playtests that advance a slice at a time, and only while the page asks for more.

So one that the page has stopped, outdated or closed costs nothing, and needs no cancelling.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Annotated

from pydantic import Field

from mapkit.api.playtest import Playtest, StyleResult, describe_change, watch_playtest
from mapkit.editor.balance.subject import Subject
from mapkit.editor.scene import Json

_SLICE_SECONDS = 0.3
_MOST_KEPT = 8
"""Undo comes back to a playtest where it was left. Each keeps its board's routes in memory."""


Winners = Annotated[str, Field(pattern="^[01-]+$", max_length=1_000_000)]
"""Who won each game of an earlier playtest, as the page was told."""


@dataclass
class _Run:
    results: Iterator[Playtest]
    latest: Playtest


_runs: dict[tuple[Subject, int], _Run] = {}


def play_slice(subject: Subject, games: int, earlier: Sequence[Mapping[str, Winners]]) -> Json:
    """The result so far, and the words for how it differs from each of the `earlier` ones."""
    until = time.monotonic() + _SLICE_SECONDS
    run = _runs.pop((subject, games), None) or _start_run(subject, games)
    while run.latest.games < games and time.monotonic() < until:
        run.latest = next(run.results)
    _runs[subject, games] = run
    for oldest in list(_runs)[:-_MOST_KEPT]:
        del _runs[oldest]
    found = run.latest
    winners = {name: style.winners for name, style in found.styles.items()}
    titles = list(found.team_names.values() if found.team_names else found.wins)
    return {
        "games": found.games,
        "more": found.games < games,
        "teams": list(found.wins),
        "remarks": found.remarks,
        "verdict": asdict(found.verdict),
        "cutOff": [asdict(walk) for walk in found.cut_off],
        "styles": {name: _describe_style(style) for name, style in found.styles.items()},
        "changes": [" ".join(describe_change(old, winners, titles)) for old in earlier],
    }


def _start_run(subject: Subject, games: int) -> _Run:
    results = watch_playtest(
        subject.open_draft(), roster=subject.roster, games=games, cores=1, background=False
    )
    return _Run(results, next(results))


def _describe_style(style: StyleResult) -> Json:
    unused = set(style.unused)
    return {
        "games": style.games,
        "wins": style.wins,
        "winners": style.winners,
        "rates": {team: asdict(rate) for team, rate in style.win_rates.items()},
        "characters": {
            team: {id_: asdict(one) for id_, one in members.items()}
            for team, members in style.characters.items()
        },
        "stages": [asdict(stage) for stage in style.stages],
        "regions": {id_: vars(r) for id_, r in style.regions.items() if id_ not in unused},
    }
