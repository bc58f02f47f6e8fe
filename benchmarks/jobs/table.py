"""Every job, as a command, as a call in Python, and as what the editor's page sends."""

from pathlib import Path
from typing import Any, NamedTuple


class Ask:
    """One request. A `Path` is uploaded, and one that answers `more` is sent until it is done."""

    def __init__(self, route: str, body: Path | None = None, **keys: Any) -> None:
        self.route, self.body = route, body or keys


class Job(NamedTuple):
    """`command` is what follows `mapkit`, and `call` is run with the package's names and `name`.

    A job that a designer does `often` should take under a second at the usual size.
    """

    name: str
    map: str
    command: str | None
    call: str | None
    ask: Ask | None = None
    often: bool = False


def _lint(kind: str, name: str) -> Job:
    return Job(f"lint {kind}", name, "lint {}", "lint_maps(name)", Ask("findings?slow"), True)


def _derive(kind: str, name: str) -> Job:
    return Job(f"derive {kind}", name, "derive {}", "derive_map(name)", Ask("do/derive"))


def _trace(source: str, name: str) -> Job:
    walls = source == "colours"
    ask = Ask("do/trace", source=source, walls=walls)
    return Job(
        f"trace from {source}",
        name,
        f"trace {{}} --from {source}" + " --walls" * walls,
        f"trace_map(name, source={source!r}, walls={walls})",
        Ask("do/trace_level", count=40) if source == "level" else ask,
    )


def _import(kind: str, name: str, file: str, route: str | None) -> Job:
    ask = Ask(f"{route}?file={file}", Path(file)) if route else None
    return Job(
        f"import {kind}", name, f"import {kind} {{}} {file}", f"import_{kind}(name, {file!r})", ask
    )


def _render(kind: str, name: str, flags: str = "", keys: str = "", **sent: Any) -> Job:
    call = f"render_map(name, 'out.pdf', {keys})"
    return Job(f"render {kind}", name, f"render {{}} {flags}", call, Ask("print", **sent))


def _export(kind: str, output: str, flags: str = "", keys: str = "", **sent: Any) -> Job:
    command, call = f"export {{}} -o {output} {flags}", f"export_map(name, {output!r}, {keys})"
    return Job(f"export {kind}", "board", command, call, Ask("print", **sent) if sent else None)


_URL = "https://example.org/"
JOBS = (
    _import("picture", "new", "shot.jpg", "maps/picture"),
    _import("heightmap", "shot", "heights.png", "upload/heightmap"),
    _import("level", "new", "level.glb", "maps/level"),
    _import("match", "town", "match.csv", "upload/match"),
    _import("regions", "new", "drawing.geojson", None),
    _trace("colours", "shot"),
    _trace("lines", "outlines"),
    _trace("heightmap", "hills"),
    _trace("level", "level"),
    _derive("from walls", "underived"),
    _derive("after an edit", "edited")._replace(often=True),
    _derive("from a heightmap", "traced_hills"),
    _derive("from a 3D level", "traced_level"),
    _derive("from a match", "played"),
    _derive("a still", "still"),
    _derive("three storeys", "storeys"),
    _lint("with walls", "board"),
    _lint("with a heightmap", "derived_hills"),
    _lint("with a 3D level", "derived_level"),
    _lint("with a match", "derived_played"),
    _lint("hexes", "hexes"),
    Job(
        "raise a region",
        "board",
        None,
        "save(edits.set_elevation(load(name), 'r5', 2), name)",
        Ask("do/elevation", ids=["r5"], level=2),
        True,
    ),
    Job(
        "mirror",
        "board",
        "mirror {} --line 400,0,400,100",
        "save(edits.mirror(load(name), (400, 0, 400, 100)), name)",
        Ask("do/mirror", line=(400, 0, 400, 100)),
    ),
    Job("undo", "derived_hills", "undo {}", "undo_map(name)", often=True),
    Job("graph", "board", "graph {}", "graph_map(name)", often=True),
    Job(
        "query",
        "board",
        "query {} r5",
        "query_map(name, 'r5')",
        Ask("ask/sight", region="r5"),
        True,
    ),
    Job("diff", "board", "diff {} edited", "diff_maps(name, 'edited')", often=True),
    Job("compare hex rules", "hexes", "hex compare {}", "compare_hex_rules(name)"),
    Job("paint", "painted", None, None, Ask("ask/paint")),
    _render("sheets", "board"),
    _render("a painted board", "painted"),
    _render("storeys", "derived_level"),
    _render("hexes", "hexes"),
    _render("with the kit", "board", "--kit", "kit=True", kit=True),
    _render(
        "a shop's board",
        "board",
        "--board 2000x2000mm",
        "board='2000x2000mm'",
        what="board",
        size="2000x2000mm",
    ),
    Job("build a book", "board", "build {} --book book.pdf", "build_maps(name, book='book.pdf')"),
    _export("GeoJSON", "out.geojson"),
    _export("a web page", "out.html", what="page"),
    _export(
        "a virtual table",
        "table",
        f"--for tabletop --url {_URL}",
        f"for_='tabletop', url={_URL!r}",
        what="table",
        url=_URL,
    ),
    Job("analyze", "board", "analyze {}", "analyze_map(name)", Ask("balance/layout"), True),
    Job(
        "playtest 200 games",
        "board",
        "playtest {} --games 200",
        "playtest_map(name, games=200)",
        Ask("balance/playtest", games=200),
    ),
    Job(
        "suggest, by 100 games",
        "board",
        "suggest {} --games 100",
        "suggest_edits(name, games=100)",
        Ask("balance/suggest", games=100),
    ),
    Job(
        "start a game",
        "board",
        None,
        None,
        Ask("ask/game_start", teams=["attack"], style="careful", seed=0),
        True,
    ),
    Job("cooldowns", "board", "cooldowns", "fit_cooldowns()"),
)
