"""What changed in play between two versions of a map."""

from pathlib import Path
from typing import Any

from mapkit.api.maps import MapSource, open_version
from mapkit.game.difference import find_changes, find_renames


def diff_maps(
    old: MapSource, new: MapSource, *, picture: Path | str | None = None
) -> dict[str, Any]:
    """The changes, as `mapkit diff --format json` gives them, and a before-and-after PNG if asked.

    Either version may be `REVISION:PATH` in git, and the old one a revision alone.
    """
    after = open_version(new)
    before = open_version(old, beside=after)
    found = find_changes(before.board, after.board)
    if picture:
        from mapkit.api.views import save_views
        from mapkit.render.answers.changes import change_views

        save_views(Path(picture), change_views(before.board, after.board, found))
    return {
        "name": after.title,
        "changed": bool(found),
        "renamed": find_renames(before.board, after.board),
        "changes": [vars(c) | {"kind": c.kind.value, "regions": list(c.regions)} for c in found],
    }
