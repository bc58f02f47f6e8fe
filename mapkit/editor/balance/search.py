"""A search for suggestions, which goes on only while the page keeps asking how far it is."""

import time
from dataclasses import asdict
from pathlib import Path
from threading import Condition, Thread

from mapkit.api.playtest import rate_wins
from mapkit.api.query import query_map
from mapkit.api.suggest import Change, Suggestion, Suggestions, suggest_edits
from mapkit.editor.balance.subject import Subject
from mapkit.editor.scene import Json
from mapkit.hints import for_the_page
from mapkit.model import Map

_WAIT_SECONDS = 0.4
_LEASE_SECONDS = 2.0
"""Unasked for so long, a search rests where it is."""
_LONGEST_REST_SECONDS = 120.0
"""Then it ends, and with it the processes that it holds."""


class _Abandoned(Exception):
    """A search of a newer version of the map has begun, or nobody asks any more."""


class _Search:
    """It has a thread, since a search cannot be left and taken up again as a playtest can."""

    def __init__(self, subject: Subject, games: int) -> None:
        self.subject, self.games = subject, games
        self.progress: Json = {"job": "Starting", "share": 0}
        self._outcome: Suggestions | Exception | None = None
        self._asked, self._abandoned, self._news = time.monotonic(), False, Condition()
        Thread(target=self._run, daemon=True).start()

    def wait(self) -> Suggestions | Exception | None:
        with self._news:
            self._asked = time.monotonic()
            self._news.notify_all()
            return self._news.wait_for(lambda: self._outcome, _WAIT_SECONDS)

    def is_for(self, subject: Subject, games: int) -> bool:
        with self._news:
            self._asked = time.monotonic()
            return not self._abandoned and (self.subject, self.games) == (subject, games)

    def abandon(self) -> None:
        with self._news:
            self._abandoned = True
            self._news.notify_all()

    def _run(self) -> None:
        outcome: Suggestions | Exception
        try:
            draft, roster = self.subject.open_draft(), self.subject.roster
            outcome = suggest_edits(draft, roster=roster, games=self.games, progress=self._report)
        except Exception as error:  # Whoever asks next raises it.
            outcome = error
        with self._news:
            self._outcome = outcome
            self._news.notify_all()

    def _report(self, job: str, done: int, total: int) -> None:
        self.progress = {"job": job, "share": done / total}
        with self._news:
            while not self._abandoned and time.monotonic() > self._asked + _LEASE_SECONDS:
                self._news.wait(_LONGEST_REST_SECONDS)
                self._abandoned |= time.monotonic() >= self._asked + _LONGEST_REST_SECONDS
            if self._abandoned:
                raise _Abandoned


_searches: dict[Path, _Search] = {}


def follow_search(subject: Subject, games: int) -> tuple[Json, list[Map]]:
    """How far the search is; or what it found, with the map that each suggestion makes."""
    search = _searches.get(subject.path)
    if search is None or not search.is_for(subject, games):
        if search:
            search.abandon()
        search = _searches[subject.path] = _Search(subject, games)
    found = search.wait()
    if found is None:
        return search.progress | {"more": True}, []
    if isinstance(found, Exception):
        del _searches[subject.path]
        raise found
    answer = {
        "more": False,
        "teams": list(found.before.wins),
        "verdict": asdict(found.verdict),
        "summary": for_the_page(found.summary),
        "suggestions": [_describe(suggestion, found) for suggestion in found.suggestions],
    }
    return answer, [suggestion.board for suggestion in found.suggestions]


def _describe(suggestion: Suggestion, found: Suggestions) -> Json:
    first = next(iter(found.before.wins))
    return {
        "sentence": suggestion.sentence,
        "evens": suggestion.evens,
        "outcome": suggestion.outcome,
        "games": suggestion.games,
        "costs": [for_the_page(cost) for cost in suggestion.costs],
        "changes": [
            asdict(change) | {"label": _label(change, found.board, suggestion.board)}
            for change in suggestion.changes
        ],
        "styles": {
            name: {
                "rates": {t: asdict(rate_wins(n, style.games)) for t, n in style.wins.items()},
                "before": found.before.styles[name].wins[first] / found.before.styles[name].games,
            }
            for name, style in suggestion.styles.items()
        },
    }


def _label(change: Change, old: Map, new: Map) -> str:
    """A word or two to put on the board, where the change is."""
    first = change.regions[0]
    match change.kind:
        case "elevation":
            return f"elevation {old.regions[first].elevation} → {new.regions[first].elevation}"
        case "sight":
            return "sees" if change.regions[1] in query_map(new, first)["sees"] else "hidden"
        case "spire":
            return "no Spire" if first in new.regions else "Spire"
        case "clock":
            stages = zip(old.stages, new.stages, strict=True)
            clocks = ((a.turns, b.turns) for a, b in stages if a.route == change.regions)
            return ", ".join(f"{was} → {now} turns" for was, now in clocks if was != now)
    return change.kind
