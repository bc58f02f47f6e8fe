"""Finding the edit that would even a map."""

from dataclasses import replace

from mapkit.api.maps import MapSource, saved_path, working_on
from mapkit.api.playtest import check_games, count_cores, make_arena
from mapkit.balance.suggest.changes import Change as Change
from mapkit.balance.suggest.results import Suggestion as Suggestion
from mapkit.balance.suggest.results import Suggestions as Suggestions
from mapkit.balance.suggest.search import MOST_SUGGESTIONS, search_edits
from mapkit.errors import MapkitError, counted
from mapkit.files.document import Document
from mapkit.files.workspace import Where
from mapkit.lint.check import check
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import all_rules
from mapkit.model import Map
from mapkit.progress import Progress, silent

_FEWEST_GAMES = 20


def suggest_edits(
    map_file: MapSource,
    *,
    roster: Where | None = None,
    games: int = 1000,
    seed: int = 0,
    cores: int | None = None,
    apply: int | None = None,
    background: bool = False,
    progress: Progress = silent,
) -> Suggestions:
    """Search for small edits that bring both styles of play nearer to even, best first.

    The map is judged by so many `games` of each style, and a search plays about ten times as many.
    Nothing is written unless `apply` gives a suggestion's number, counted from 1. In the
    `background`, other processes play, at a low priority. To cancel, raise from `progress`.
    """
    if games < _FEWEST_GAMES:
        cause = f"{counted(games, 'game')} cannot tell an edit from luck"
        raise MapkitError(cause, f"ask for at least {_FEWEST_GAMES}")
    check_games(games)
    if apply is not None and not 1 <= apply <= MOST_SUGGESTIONS:
        hint = f"they are numbered from 1, and there are at most {MOST_SUGGESTIONS}"
        raise MapkitError(f"there is no suggestion {apply}", hint)
    with working_on(map_file) as document:
        errors = _NewFindings(document, Severity.ERROR)
        found = search_edits(
            make_arena(document.board, roster),
            lambda board: bool(errors.find(board)),
            games=games,
            seed=seed,
            cores=count_cores(cores),
            background=background,
            progress=progress,
        )
        found = replace(found, name=document.title, suggestions=_with_warnings(document, found))
        return found if apply is None else _apply(document, found, apply)


class _NewFindings:
    """What lint says of an edited map, and not of the map as it is. No evidence is read."""

    def __init__(self, document: Document, severity: Severity) -> None:
        self._document = document
        self._rules = [name for name, rule in all_rules().items() if rule.severity is severity]
        self._known: set[str] | None = None

    def find(self, board: Map) -> list[Finding]:
        if self._known is None:
            self._known = {finding.id for finding in self._check(self._document.board)}
        return [finding for finding in self._check(board) if finding.id not in self._known]

    def _check(self, board: Map) -> list[Finding]:
        return check(replace(self._document, board=board), slow=False, select=self._rules)


def _with_warnings(document: Document, found: Suggestions) -> list[Suggestion]:
    warnings = _NewFindings(document, Severity.WARNING)
    return [
        replace(
            s, costs=s.costs + [f"Lint will warn: {f.message}." for f in warnings.find(s.board)]
        )
        for s in found.suggestions
    ]


def _apply(document: Document, found: Suggestions, number: int) -> Suggestions:
    if number > (count := len(found.suggestions)):
        hint = f"{found.verdict.words} {found.summary}"
        if count:
            hint = f"the search found {counted(count, 'suggestion')}"
        raise MapkitError(f"there is no suggestion {number}, so nothing was written", hint)
    saved = document.save(found.suggestions[number - 1].board, "the suggested edit")
    return replace(found, applied=number, board=saved.board, map_file=saved_path(document))
