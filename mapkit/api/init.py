"""Making a workspace."""

from collections.abc import Iterator
from pathlib import Path

from mapkit.files.disk import absolute, read_bytes, write_bytes
from mapkit.files.workflow import write_workflow
from mapkit.files.workspace import HEIGHTMAPS, MAPS, OUTPUT, PICTURES, ROSTERS

_IGNORED = (f"/{OUTPUT}/", ".mapkit/")


def init_workspace(
    folder: Path | str = ".", *, example: bool = False, source: str | None = None
) -> list[Path]:
    """Make a workspace's folders and its CI workflow, and return the files that are new.

    With `example`, Dry Gulch and the default roster are copied in. No file is overwritten.
    `source` is the git URL that the workflow installs mapkit from.
    """
    root, workflow = absolute(folder), write_workflow(source)
    for name in (MAPS, PICTURES, HEIGHTMAPS, OUTPUT):
        (root / name).mkdir(parents=True, exist_ok=True)
    wanted = {
        ".github/workflows/maps.yml": workflow.encode(),
        **dict(_example() if example else ()),
    }
    new = {root / name: content for name, content in wanted.items() if not (root / name).exists()}
    for path, content in new.items():
        write_bytes(path, content)
    _ignore_products(root / ".gitignore")
    return list(new)


def _example() -> Iterator[tuple[str, bytes]]:
    from mapkit.files.roster import DEFAULT_ROSTER

    # A wheel has the example inside the package. In a checkout it is the checkout's own workspace.
    package = Path(__file__).parents[1]
    home = package / "example" if (package / "example").is_dir() else package.parent
    for folder in (MAPS, PICTURES, HEIGHTMAPS):
        for path in sorted((home / folder).glob("dry_gulch*.*")):
            yield f"{folder}/{path.name}", read_bytes(path)
    yield f"{ROSTERS}/default.toml", read_bytes(DEFAULT_ROSTER)


def _ignore_products(path: Path) -> None:
    old = read_bytes(path) if path.exists() else b""
    known = {line.strip(b"/* \r") for line in old.split(b"\n")}
    missing = [line.encode() for line in _IGNORED if line.strip("/").encode() not in known]
    if missing:
        ending = b"\r\n" if b"\r\n" in old else b"\n"
        gap = ending if old and not old.endswith(b"\n") else b""
        write_bytes(path, old + gap + ending.join(missing) + ending)
