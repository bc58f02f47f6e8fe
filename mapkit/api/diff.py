"""What changed in play between two versions of a map."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from mapkit.api.maps import MapSource, open_version
from mapkit.errors import listed
from mapkit.game.difference import Change, changes, find_renames
from mapkit.game.mark_changes import MarkChange, mark_changes
from mapkit.game.stage_changes import StageChange, stage_changes
from mapkit.model import Map


def diff_maps(
    old: MapSource, new: MapSource, *, picture: Path | str | None = None
) -> dict[str, Any]:
    """The changes, as `mapkit diff --format json` gives them, and a before-and-after PNG if asked.

    Either version may be `REVISION:PATH` in git, and the old one a revision alone.
    """
    after = open_version(new)
    before = open_version(old, beside=after)
    found = changes(before.board, after.board)
    renames = find_renames(before.board, after.board)
    staged = stage_changes(before.board, after.board, renames)
    marked = mark_changes(before.board, after.board, renames)
    if picture:
        from mapkit.api.views import save_views
        from mapkit.render.answers.changes import change_views

        save_views(Path(picture), change_views(before.board, after.board, found, staged))
    titles = {id_: r.title for id_, r in {**before.board.regions, **after.board.regions}.items()}
    spires = {*before.board.kind.spires, *after.board.kind.spires}
    told: list[StageChange | MarkChange] = [*staged, *marked]
    return {
        "name": after.title,
        "changed": bool(found or staged or marked),
        "renamed": renames,
        "changes": [
            vars(c)
            | {
                "regions": list(c.regions),
                "message": _describe_change(c, titles, spires, after.board),
            }
            for c in found
        ]
        + [c._asdict() | {"regions": list(c.regions), "both_ways": False} for c in told],
    }


def _describe_change(
    change: Change, titles: Mapping[str, str], spires: set[str], board: Map
) -> str:
    a, b = titles[change.regions[0]], listed((titles[id_] for id_ in change.regions[1:]), most=5)
    old, new = change.old, change.new
    if change.kind == "region" and change.regions[0] in spires:
        return f"{a} is {'no longer' if new else 'now'} a Spire"
    way = f"between {a} and {b}" if change.both_ways else f"from {a} to {b}"
    sentences: dict[str, Callable[[], str]] = {
        "region": lambda: f"{a} is {'new' if new else 'gone'}",
        "elevation": lambda: f"{a} is now at elevation {new} (was {old})",
        "storey": lambda: f"{a} is now on storey {new} (was {old})",
        "spawn": lambda: (
            f"{a} is now the {board.team_title(str(new))} spawn"
            if new
            else f"{a} is no longer a spawn"
        ),
        "objective": lambda: f"{a} is {'now' if new else 'no longer'} an objective",
        "move": lambda: (
            f"{_name_movers(new).capitalize()} can now cross {way} (before: {_name_movers(old)})"
        ),
        "reach": lambda: (
            f"{_name_movers(new).capitalize()} can now get {way} (before: {_name_movers(old)})"
        ),
        "range": lambda: f"{a} and {b} are {'now' if new else 'no longer'} one step of range apart",
        "sight": lambda: _describe_sight(a, b, change),
        "modifier": lambda: (
            f"{a} now attacks {b} at {_format_modifier(new)} (was {_format_modifier(old)})"
        ),
    }
    return sentences[change.kind]()


def _name_movers(value: object) -> str:
    return "only climbers" if value == "climbers" else str(value)


def _format_modifier(value: object) -> str:
    return f"{value:+}" if value else "0"


def _describe_sight(a: str, b: str, change: Change) -> str:
    when = "no longer" if change.new == "hidden" else "now"
    told = f"{a} and {b} {when} see each other" if change.both_ways else f"{a} {when} sees {b}"
    if change.new == "roll":
        return f"{told} on a roll"
    return f"{told} without a roll" if (change.old, change.new) == ("roll", "seen") else told
