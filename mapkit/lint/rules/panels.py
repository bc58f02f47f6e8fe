"""Rules about panels: storeys, and separate views."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import shapely
from shapely import affinity

from mapkit.edits.borders import put_links
from mapkit.edits.panels import change_panel, delete_panel
from mapkit.errors import counted, did_you_mean, listed, nearest_word
from mapkit.hints import advise
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Crossing, Map, pair

_PARTS = ("regions", "walls", "pits")


@rule("unknown-panel", Severity.ERROR, hexes=False)
def unknown_panel(seen: Context) -> Iterator[Finding]:
    """A region, a wall or a pit is on a panel that the map does not have.

    It plays and prints as a separate view with no picture, and has no neighbours on any other. It
    is a typo, or the panel's table is missing. Each unknown id is reported once.

    **Fix** (unsafe): uses the nearest id, if there is one.
    """
    board, lost = seen.board, dict[str, list[tuple[str, str]]]()
    for table in _PARTS:
        for id_, part in getattr(board, table).items():
            if part.panel is not None and part.panel not in board.panels:
                lost.setdefault(part.panel, []).append((table, id_))
    for panel, parts in lost.items():
        meant = nearest_word(panel, board.panels)
        yield Finding(
            f'{listed(id_ for _, id_ in parts)} {"is" if len(parts) == 1 else "are"} on "{panel}", '
            "which is not a panel",
            did_you_mean(panel, board.panels) or advise("add-panel", panel=panel),
            (*parts[0], "panel"),
            tuple(id_ for table, id_ in parts if table == "regions"),
            fix=Fix(f'write "{meant}"', partial(_respell, old=panel, new=meant)) if meant else None,
        )


def _panel_meant(board: Map, unknown: Finding) -> str | None:
    """The panel nearest in spelling to the one that an `unknown-panel` finding points at."""
    table, id_, _ = map(str, unknown.key)
    return nearest_word(getattr(board, table)[id_].panel, board.panels)


def _respell(board: Map, old: str, new: str) -> Map:
    for table in _PARTS:
        parts = getattr(board, table).items()
        moved = {k: replace(part, panel=new) if part.panel == old else part for k, part in parts}
        board = replace(board, **{table: moved})  # type: ignore[arg-type]
    return board


@rule("empty-panel", Severity.WARNING, hexes=False)
def empty_panel(seen: Context) -> Iterator[Finding]:
    """A panel has no region.

    It is not printed, and plays no part. Trace it, move regions to it, or delete it. A map that has
    no region at all is not yet at fault.

    **Fix** (unsafe): deletes the panel, with its walls and pits. One with a picture or a heightmap
    of its own is waiting to be traced, and has no fix.
    """
    used = {region.panel for region in seen.regions}
    for id_, panel in seen.board.panels.items():
        if used and id_ not in used:
            delete = Fix("delete the panel", partial(delete_panel, id_=id_))
            typos = (
                f for f in seen.reported("unknown-panel") if _panel_meant(seen.board, f) == id_
            )
            yield Finding(
                f'the panel "{panel.title}" has no region',
                "trace it, move regions to it, or delete it",
                ("panels", id_),
                fix=None if panel.picture or panel.heightmap else delete,
                because=next(typos, None),
            )


@rule("no-way-in", Severity.ERROR, hexes=False)
def no_way_in(seen: Context) -> Iterator[Finding]:
    """No link leads to a storey, or to a separate view.

    Regions on different panels are never neighbours, so nobody can get there. `mapkit derive` links
    storeys where it sees a stair or an open edge. Ladders, lifts and the ways between separate
    views are yours to link.
    """
    board, joined = seen.board, set[str | None]()
    for edge in seen.ways.edges:
        ends = {board.regions[id_].panel for id_ in edge.between}
        joined |= ends if len(ends) == 2 and edge.crossing is not Crossing.BLOCKED else set()
    used = list(dict.fromkeys(region.panel for region in seen.regions))
    home = None if None in used else next(iter(used), None)
    typos = [*seen.reported("unknown-region"), *seen.reported("unknown-panel")]
    for id_ in (id_ for id_ in used if id_ != home and id_ not in joined):
        if id_ is None or id_ not in board.panels:
            continue
        panel, ids = board.panels[id_], tuple(r.id for r in seen.regions if r.panel == id_)
        link = "link one of its regions to one on another panel"
        yield Finding(
            f'no link leads to the {"storey" if panel.storey else "view"} "{panel.title}", '
            f"which has {counted(len(ids), 'region')}",
            advise("derive") + ", or " + link if panel.storey else link,
            ("panels", id_),
            ids,
            because=next((f for f in typos if not set(f.regions).isdisjoint(ids)), None),
        )


@rule("panel-overlap", Severity.ERROR, hexes=False)
def panel_overlap(seen: Context) -> Iterator[Finding]:
    """A panel's `at` puts its regions on those of the main picture, or of another panel.

    It would hide them, so it is printed somewhere else instead. Move it, or delete `at` to have it
    placed for you.

    **Fix:** deletes `at`.
    """
    board = seen.board
    placed = {id_: panel.at for id_, panel in board.panels.items() if panel.at}
    places: dict[str | None, tuple[float, float]] = {None: (0, 0)} if placed else {}
    grounds = {
        id_: affinity.translate(
            shapely.union_all([region.shape for region in seen.regions if region.panel == id_]), *at
        )
        for id_, at in (*places.items(), *placed.items())
    }
    told = set()
    for one, other in combinations(grounds, 2):
        if other and other not in told and grounds[one].dwithin(grounds[other], board.tolerance):
            told.add(other)
            under = f'"{board.panels[one].title}"' if one else "the main picture"
            yield Finding(
                f'the panel "{board.panels[other].title}" is placed on {under}',
                "move it clear, or have it placed for you",
                ("panels", other, "at"),
                fix=Fix("have it placed", partial(change_panel, id_=other, at=None), safe=True),
            )


@rule("link-drift", Severity.WARNING, slow=True, hexes=False, follows=("overlap", "unknown-panel"))
def link_drift(seen: Context) -> Iterator[Finding]:
    """The derived links are not what the storeys' floors, or the matches, give.

    A link is black where one can walk from one floor onto the other, and blue where one can drop
    from an open edge. Run `mapkit derive`. A link without `derived = true` is yours, and is not
    checked; to do without a way that `derive` finds, keep its link and make it red.

    **Fix** (unsafe): takes the derived link.
    """
    had = {pair(*link.between): link for link in seen.board.links}
    if not (seen.board.panels or seen.board.matches or any(k.derived for k in had.values())):
        return
    from mapkit.derive.drift import drifted_links

    entries = {pair(*link.between): n for n, link in reversed(list(enumerate(seen.written.links)))}
    shut = seen.blamed("no-way-in", "overlap")
    for two, link in drifted_links(seen.evidence).items():
        old = had.get(two)
        if old and link and old.crossing is link.crossing:
            continue
        ways = {Crossing.OPEN: "one can walk", Crossing.CLIMB: "one can only drop or climb"}
        found = ways[link.crossing] if link else "there is no way"
        yield Finding(
            f"{found} between {seen.named(*two)}, but "
            + (f"their link is {old.crossing.colour}" if old else "they have no link"),
            advise("derive"),
            ("links", entries[two]) if old else ("regions", two[0]),
            two,
            mark=shapely.Point(link.at) if link and link.at else None,
            fix=Fix("derive the link", partial(put_links, links={two: link})),
            because=shut.get(two[0]) or shut.get(two[1]),
        )
