"""What changed in play between two versions of a map."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mapkit.files.revisions import open_version
from mapkit.files.workspace import Where
from mapkit.game.difference import Change, changes, renamed
from mapkit.model import Map

if TYPE_CHECKING:
    from mapkit.render.overlays import Overlay

_GAINED, _LOST, _OTHER = "#009e73", "#d55e00", "#7b3fb5"
_MOST_LINES = 400


def diff_maps(old: Where, new: Where, *, picture: Path | str | None = None) -> dict[str, Any]:
    """The changes, as `mapkit diff --format json` gives them, and a before-and-after PNG if asked.

    Either version may be `REVISION:PATH` in git, and the old one a revision alone.
    """
    after = open_version(new)
    before = open_version(old, beside=after.path)
    found = changes(before.board, after.board)
    if picture:
        _draw(Path(picture), before.board, after.board, found)
    titles = {id_: r.title for id_, r in {**before.board.regions, **after.board.regions}.items()}
    return {
        "name": after.title,
        "changed": bool(found),
        "renamed": renamed(before.board, after.board),
        "changes": [
            vars(change) | {"regions": list(change.regions), "message": _told(change, titles)}
            for change in found
        ],
    }


def _told(change: Change, titles: Mapping[str, str]) -> str:
    a, b = titles[change.regions[0]], titles[change.regions[-1]]
    old, new = change.old, change.new
    way = f"between {a} and {b}" if change.both_ways else f"from {a} to {b}"
    sentences: dict[str, Callable[[], str]] = {
        "region": lambda: f"{a} is {'new' if new else 'gone'}",
        "elevation": lambda: f"{a} is now at elevation {new} (was {old})",
        "spawn": lambda: f"{a} is now the {new} spawn" if new else f"{a} is no longer a spawn",
        "objective": lambda: f"{a} is {'now' if new else 'no longer'} an objective",
        "move": lambda: f"{_who(new)} can now cross {way} (before: {_who(old)})",
        "reach": lambda: f"{_who(new)} can now get {way} (before: {_who(old)})",
        "range": lambda: f"{a} and {b} are {'now' if new else 'no longer'} one step of range apart",
        "sight": lambda: _sight(a, b, change),
        "modifier": lambda: f"{a} now attacks {b} at {_signed(new)} (was {_signed(old)})",
    }
    return sentences[change.kind]()


def _who(value: object) -> str:
    return "only climbers" if value == "climbers" else str(value)


def _signed(value: object) -> str:
    return f"{value:+}" if value else "0"


def _sight(a: str, b: str, change: Change) -> str:
    when = "no longer" if change.new == "hidden" else "now"
    told = f"{a} and {b} {when} see each other" if change.both_ways else f"{a} {when} sees {b}"
    if change.new == "roll":
        return f"{told} on a roll"
    return f"{told} without a roll" if (change.old, change.new) == ("roll", "seen") else told


def _draw(path: Path, old: Map, new: Map, found: list[Change]) -> None:
    from mapkit.api.views import save_views
    from mapkit.render.overlays import View

    olds = {after: before for before, after in renamed(old, new).items()}
    other = (_OTHER, "changed region or crossing")
    lost, gained = _marks(old, olds, found, "old"), _marks(new, {}, found, "new")
    save_views(
        path,
        [
            View(old, "Before", list(lost), [(_LOST, "sight that is lost"), other]),
            View(new, "After", list(gained), [(_GAINED, "sight that is gained"), other]),
        ],
    )


def _marks(
    board: Map, ids: Mapping[str, str], found: list[Change], side: str
) -> Iterator["Overlay"]:
    from mapkit.api.views import line_between
    from mapkit.render.overlays import Trace, Wash

    drawn = 0
    for change in found:
        own = [ids.get(id_, id_) for id_ in change.regions]
        if not all(id_ in board.regions for id_ in own):
            continue
        if len(own) == 1:
            yield Wash(board.regions[own[0]].shape, _OTHER, 0.4)
        elif change.kind in ("move", "range"):
            yield Trace(line_between(board, own), _OTHER, weight=2)
        elif change.kind == "sight" and getattr(change, side) != "hidden" and drawn < _MOST_LINES:
            drawn += 1
            yield Trace(line_between(board, own), _LOST if side == "old" else _GAINED, dashed=True)
