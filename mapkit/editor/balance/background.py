"""The page's balance requests, each answered by a process of low priority."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mapkit.editor.arguments import Text
from mapkit.editor.background_worker import BackgroundWorker
from mapkit.editor.balance.games import Winners, play_slice
from mapkit.editor.balance.layout import survey_layout
from mapkit.editor.balance.search import follow_search
from mapkit.editor.balance.subject import subject_of
from mapkit.editor.scene import Json
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.model import Map

Games = Annotated[int, Field(ge=1, le=100_000)]


class BackgroundBalance:
    """Each kind of work has its own process, so that a slow one holds up no other."""

    def __init__(self) -> None:
        self._layout = BackgroundWorker("the analysis", nice=5)
        self._games = BackgroundWorker("the playtest", nice=10)
        self._search = BackgroundWorker("the search", nice=10)
        self._offered: dict[Path, tuple[bytes, list[tuple[str, Map]]]] = {}
        self.workers = [self._layout, self._games, self._search]
        jobs: list[Callable[..., Json]] = [
            self.layout,
            self.playtest,
            self.suggest,
        ]
        self.jobs = {job.__name__: job for job in jobs}

    def layout(self, document: Document) -> Json:
        with subject_of(document) as subject:
            return self._layout.run(survey_layout, subject)

    def playtest(
        self,
        document: Document,
        *,
        games: Games = 1000,
        roster: Text = "",
        earlier: Sequence[dict[str, Winners]] = (),
    ) -> Json:
        with subject_of(document, roster) as subject:
            return self._games.run(play_slice, subject, games, earlier)

    def suggest(self, document: Document, *, games: Games = 1000, roster: Text = "") -> Json:
        with subject_of(document, roster) as subject:
            answer, boards = self._search.run(follow_search, subject, games)
        if not answer["more"]:
            sentences = [suggestion["sentence"] for suggestion in answer["suggestions"]]
            offers = list(zip(sentences, boards, strict=True))
            self._offered[document.path] = document.content, offers
        return answer

    def take_suggestion(
        self, document: Document, *, number: int, sentence: str | None = None
    ) -> tuple[Map, list[str]]:
        """The very map that was measured, as a change for a session. `number` counts from 1.

        `sentence` is what the page showed, since another tab may have searched since.
        """
        content, offers = self._offered.get(document.path, (None, []))
        if content != document.content or not 1 <= number <= len(offers):
            raise MapkitError("this suggestion is not for the map as it is now", "search again")
        offered, board = offers[number - 1]
        if sentence not in (None, offered):
            raise MapkitError("another search has taken this one's place", "search again")
        return board, []
