"""What changed in play between two versions of a map, a roster or a workspace."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mapkit.api.maps import MapSource
from mapkit.api.versions import MapVersion, find_roster_version, open_roster
from mapkit.errors import MapkitError
from mapkit.files.disk import relative_text
from mapkit.files.revisions import Version, list_files
from mapkit.files.roster.document import rosters_in
from mapkit.files.workspace import MAPS, ROSTERS, current_workspace, map_path, maps_in
from mapkit.game.difference import Change, Kind, find_changes, find_renames, find_roster_changes

Json = dict[str, Any]


def diff_maps(
    old: MapSource, new: MapSource | None = None, *, picture: Path | str | None = None
) -> Json:
    """The changes, as `mapkit diff --format json` gives them, and a before-and-after PNG if asked.

    The two are maps or rosters. Either may be `REVISION:PATH` in git, and the old one a revision
    alone. With no `new`, every map and roster of the workspace is compared with that revision.
    """
    roster = None if new is None else find_roster_version(new)
    if picture and (new is None or roster):
        raise MapkitError("only one map's changes can be drawn", "name the map too")
    if new is None:
        return _diff_workspace(old)
    if roster is None:
        after = MapVersion.open(new)
        return _diff_boards(MapVersion.open(old, after.document), after, picture)
    if (earlier := find_roster_version(old, roster.path)) is None:
        raise MapkitError("a map cannot be compared with a roster", "name two of one kind")
    return _diff_rosters(earlier, roster)


def _diff_boards(
    old: MapVersion, new: MapVersion, picture: Path | str | None = None, listed: bool = False
) -> Json:
    """If its roster is `listed` apart, a map reports that only when it has taken another."""
    before, after = old.document.board, new.document.board
    found = find_changes(before, after)
    if picture:
        from mapkit.api.views import save_views
        from mapkit.render.answers.changes import change_views

        save_views(Path(picture), change_views(before, after, found))
    if (before.roster or after.roster) and not (listed and before.roster == after.roster):
        found += find_roster_changes(old.read_roster(), new.read_roster())
    return _describe(new.document.title, found, find_renames(before, after))


def _diff_rosters(old: Version, new: Version) -> Json:
    before, after = open_roster(old, []), open_roster(new, [])
    return _describe(after.title, find_roster_changes(before.roster, after.roster), {})


def _diff_workspace(revision: MapSource) -> Json:
    if not isinstance(revision, str) or map_path(revision).is_file():
        raise MapkitError("there is nothing to compare this with", "name a second map or roster")
    root = current_workspace()
    rosters = rosters_in(root)
    now = [*(path for path in maps_in(root) if path not in rosters), *rosters]
    gone = [
        path
        for path in list_files(revision, root)
        if path.suffix.lower() == ".toml" and not path.exists() and not path.name.startswith(".")
        if path.relative_to(root).parts[0] in (MAPS, ROSTERS)
    ]
    files = []
    for path in [*now, *gone]:
        name = relative_text(path, root)
        found = _diff_file(Version(path, revision, f"{revision}:{name}"), name, rosters)
        if found["changed"]:
            files.append({"file": name} | found)
    return {"name": root.name, "changed": bool(files), "files": files}


def _diff_file(old: Version, name: str, rosters: list[Path]) -> Json:
    new = Version(old.path)
    if not old.path.exists():
        return _describe(name, [Change(Kind.FILE, (), name, None, f"{name} is deleted")], {})
    if old.read() is None:
        return _describe(name, [Change(Kind.FILE, (), None, name, f"{name} is new")], {})
    if old.path in rosters:
        return _diff_rosters(old, new)
    before, after = (MapVersion(version.open_map(), version) for version in (old, new))
    return _diff_boards(before, after, listed=after.document.board.roster in rosters)


def _describe(name: str, changes: list[Change], renamed: Mapping[str, str]) -> Json:
    return {
        "name": name,
        "changed": bool(changes),
        "renamed": renamed,
        "changes": [vars(c) | {"kind": c.kind.value, "regions": list(c.regions)} for c in changes],
    }
