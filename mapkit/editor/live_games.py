"""Each map's game. It is saved after every click, beside the map's history, and moves with it."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Annotated, Literal

from pydantic import Field

from mapkit.api.play import GameView, LiveGame, Record, open_game, read_record, write_record
from mapkit.editor.arguments import Text
from mapkit.editor.rosters import find_roster_to_play, roster_stamps
from mapkit.editor.scene import Json
from mapkit.editor.workspace_bounds import inside
from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes, write_bytes
from mapkit.files.document import Document
from mapkit.files.history import history_folder, locking
from mapkit.files.workspace import workspace_of

Step = Literal["take", "pass", "finish turn", "finish game", "take back", "play on"]
Seed = Annotated[int, Field(ge=0, le=1_000_000)]


@dataclass(frozen=True)
class _Opened:
    """A game, and the file that it would be opened from. To open it is to play it all again."""

    saved: bytes
    live: LiveGame


_lock = Lock()
_latest: dict[Path, _Opened] = {}


def game(document: Document, *, turn: int | None = None) -> Json:
    """As it stands, or after an earlier turn. One that this map cannot go on with is still kept."""
    with _lock:
        try:
            live = _open(document)
        except MapkitError as error:
            return {"game": None, "trouble": "; ".join(filter(None, (error.cause, error.hint)))}
        return _describe(live, turn) if live else {"game": None}


def game_place(document: Document, *, piece: int, region: Text) -> Json:
    with _lock:
        live = _open(document)
        return {"lines": GameView(live).explain_place(piece, region) if live else []}


def game_start(
    document: Document, *, teams: list[Text], style: Text, seed: Seed, roster: Text = ""
) -> Json:
    """People play the `teams`, and bots any other."""
    people = tuple(number for number, team in enumerate(document.board.spawns) if team in teams)
    with _lock:
        live = _play(document, Record(people, style, seed, roster))
        _save(document, live)
        return _describe(live)


def game_step(document: Document, *, at: Text, step: Step, number: int = 0) -> Json:
    """`at` is from the answer that the page shows. `number` is an offer's, or a turn's."""
    with _lock:
        live = _open(document)
        if live is None or at != _mark(live):
            cause = "the game has changed since this page showed it"
            raise MapkitError(cause, "look at it again, and then choose")
        steps: dict[Step, Callable[[], None]] = {
            "take": lambda: live.take(number),
            "pass": live.pass_phase,
            "finish turn": live.finish,
            "finish game": lambda: live.finish(whole_game=True),
            "take back": live.take_back,
            "play on": lambda: live.play_on_from(number),
        }
        _latest.clear()  # If the step cannot be saved, the game is opened from its file again.
        steps[step]()
        live.record.clicks += 1
        _save(document, live)
        return _describe(live)


def game_end(document: Document) -> Json:
    with _lock, locking(document.path):
        _file_of(document).unlink(missing_ok=True)
    return {"game": None}


GAME_QUESTIONS = (game, game_place, game_start, game_step, game_end)


def _open(document: Document) -> LiveGame | None:
    file = _file_of(document)
    if not file.exists():
        return None
    saved, known = read_bytes(file), _latest.get(file)
    if known and known.saved == saved:
        record = known.live.record
        if record.edition == _edition(document, record.roster):
            return known.live
    # Until the next click the file stays as it is, so undoing an edit loses none of the game.
    return _keep(file, saved, _play(document, read_record(saved)))


def _play(document: Document, record: Record) -> LiveGame:
    roster = find_roster_to_play(document, record.roster)
    return open_game(document, record, roster=roster, edition=_edition(document, record.roster))


def _save(document: Document, live: LiveGame) -> None:
    file, saved = _file_of(document), write_record(live.record)
    with locking(document.path):
        write_bytes(file, saved)
    _keep(file, saved, live)


def _keep(file: Path, saved: bytes, live: LiveGame) -> LiveGame:
    """Only one game stays in memory, with all that it has worked out about its board."""
    _latest.clear()
    _latest[file] = _Opened(saved, live)
    return live


def _describe(live: LiveGame, turn: int | None = None) -> Json:
    return {"game": GameView(live, turn).describe() | {"at": _mark(live)}}


def _mark(live: LiveGame) -> str:
    record = live.record
    return f"{record.edition} {record.people} {record.style} {record.seed} {record.clicks}"


def _edition(document: Document, roster: str) -> str:
    stamp = str(roster_stamps(document).get(roster))
    return sha256(document.content + stamp.encode(errors="replace")).hexdigest()[:16]


def _file_of(document: Document) -> Path:
    return inside(workspace_of(document.path), history_folder(document.path) / "game.json")
