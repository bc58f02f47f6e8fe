"""The folders of a workspace, and how maps are found in them."""

import itertools
from collections.abc import Iterable
from pathlib import Path

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.disk import absolute, locate, read_bytes, write_bytes
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.files import named_files

MAPS = "maps"
PICTURES = "source_images"
HEIGHTMAPS = "heightmaps"
MATCHES = "matches"
OUTPUT = "output"
ROSTERS = "rosters"

WINDOWS_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)),
}
"""Names that no file can have on Windows, whatever its ending."""

Where = Path | str
"""A map as people name it: a path, or a name under `maps/`."""


def workspace_of(map_file: Path) -> Path:
    """The folder above the map's `maps/`, or the map's own folder if it is not in one.

    For a roster, it is the folder above `rosters/`.
    """
    folder = absolute(map_file).parent
    if folder.name == ROSTERS and (folder.parent / MAPS).is_dir():
        return folder.parent
    return next((p.parent for p in (folder, folder.parent) if p.name.lower() == MAPS), folder)


def current_workspace() -> Path:
    """The current folder, or the one above if this is one of a workspace's own folders."""
    here = Path.cwd()
    inner = here.name.lower() in (MAPS, PICTURES, HEIGHTMAPS, MATCHES, OUTPUT, ROSTERS)
    return (
        here.parent
        if inner and not (here / MAPS).is_dir() and (here.parent / MAPS).is_dir()
        else here
    )


def map_path(where: Where) -> Path:
    """The file that a path or a name means, whether or not it exists yet."""
    word = str(where)
    if not word.strip():
        raise MapkitError("the map's name is empty", "give a path, or a name under maps/")
    typed = locate(Path.cwd(), word)
    if typed.is_file():
        return typed
    is_toml = word.lower().endswith(".toml")
    name = word if is_toml else f"{word}.toml"
    if "/" in word or "\\" in word:
        return locate(Path.cwd(), name)
    named = locate(current_workspace() / MAPS, name)
    return typed if is_toml and not named.exists() else named


def find_map(where: Where) -> Path:
    """The existing map file that a path or a name means."""
    path = map_path(where)
    if path.is_file():
        return path
    names = map_names()
    hint = f"the workspace has {listed(names)}" if names else advise("make-map")
    raise MapkitError("there is no such map", did_you_mean(path.stem, names) or hint, file=path)


def map_names() -> list[str]:
    """The names of the current workspace's maps."""
    return [path.stem for path in maps_in(current_workspace() / MAPS)]


def maps_in(folder: Path) -> list[Path]:
    """A workspace's maps; in any other folder, the TOML files that are not some tool's settings."""
    if (folder / MAPS).is_dir():
        folder = folder / MAPS
    return [
        path
        for path in sorted(folder.rglob("*.[tT][oO][mM][lL]"))
        if path.is_file()
        and path.name not in ("pyproject.toml", "ruff.toml", "Cargo.toml")
        and not any(p.startswith(".") or p == ROSTERS for p in path.relative_to(folder).parts)
    ]


def find_maps(places: Iterable[Where]) -> list[Path]:
    """The maps that files, names and folders mean; by default, the current workspace's.

    A file that is missing is listed all the same, so that it does not stop the others.
    """
    found: list[Path] = []
    for place in list(places) or [current_workspace()]:
        folder = absolute(place)
        if map_path(place).is_file() or not folder.is_dir():
            found.append(map_path(place))
        elif inside := maps_in(folder):
            found += inside
        else:
            hint = advise("make-example")
            raise MapkitError("there is no map in this folder", hint, file=folder)
    return list(dict.fromkeys(found))


def output_path(map_file: Path, ending: str) -> Path:
    """Where a map's product goes unless told otherwise, such as `output/NAME.pdf`.

    A map that shares its file name with another has its folder's name in front.
    """
    root, stem = workspace_of(map_file), map_file.stem
    folder = absolute(map_file).parent
    if folder not in (root, root / MAPS) and (root / MAPS).is_dir():
        namesakes = [path for path in maps_in(root) if path.stem.casefold() == stem.casefold()]
        stem = f"{folder.name}-{stem}" if len(namesakes) > 1 else stem
    return root / OUTPUT / f"{stem}{ending}"


def check_output(path: Path, *boards: Map) -> None:
    """Refuse to write a product over the picture or heightmap of any of these boards."""
    own = [file for board in boards for file in named_files(board)]
    if path.exists() and any(file.exists() and path.samefile(file) for file in own):
        raise MapkitError("this is one of the map's own files", "choose another name", file=path)


def keep_copy(folder: Path, name: str, content: bytes) -> Path:
    """Store a file under a name, or a numbered one if another file has that. Never overwrites."""
    plain = Path(name)
    for number in itertools.count(1):
        path = locate(folder, plain.name if number == 1 else f"{plain.stem}_{number}{plain.suffix}")
        if path.stem.lower() in WINDOWS_DEVICES:
            continue
        if not path.exists():
            write_bytes(path, content)
            break
        if path.is_file() and path.stat().st_size == len(content) and read_bytes(path) == content:
            break
    return path
