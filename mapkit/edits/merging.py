"""Making one region of several, and saying what had to be chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from mapkit.edits.regions import put_regions, redirect
from mapkit.edits.reshaping import regions_near, settle
from mapkit.edits.stages import stage_costs
from mapkit.errors import MapkitError, listed
from mapkit.game.graph import border_entries, border_lengths
from mapkit.game.sight import Sightlines
from mapkit.geometry.cutting import join_shapes
from mapkit.geometry.shapes import Area, polygons, repair_shape
from mapkit.model import Border, Crossing, Expectation, Link, Map, Pair, Region, pair


def merge_regions(board: Map, ids: Sequence[str]) -> tuple[Map, list[str]]:
    """Merge regions that touch. The largest wins, but if it has no name it takes the next one's."""
    members = sorted(
        {r.id: r for r in map(board.region, ids)}.values(), key=lambda r: -r.shape.area
    )
    if len(members) < 2:
        raise MapkitError("a merge needs two regions", "choose another that touches this one")
    merged = _combine_regions(members, _one_shape(board, members))
    gone = {member.id: [merged.id] for member in members[1:]}
    notes = list(_choices(board, members))
    after = put_regions(replace(board, borders=_borders(board, members, notes)), [merged])
    after = replace(after, regions={k: r for k, r in after.regions.items() if k not in gone})
    after = redirect(after, gone)
    after = replace(after, links=_links(after, notes), expect=_expectations(after, merged, notes))
    return settle(board, after), notes + stage_costs(board, after)


def _one_shape(board: Map, members: list[Region]) -> Area:
    shapes = [repair_shape(member.shape) for member in members]
    near = regions_near(board, shapely.GeometryCollection(shapes))
    others = [shape for id_, shape in near.items() if all(id_ != m.id for m in members)]
    shape = join_shapes(shapes, others, board.tolerance)
    if len(polygons(shape)) > sum(len(polygons(s)) - 1 for s in shapes) + 1:
        names = listed(f'"{member.title}"' for member in members)
        raise MapkitError(f"{names} do not share a border", "link them instead, or close the gap")
    return shape


def _name_giver(members: list[Region]) -> Region:
    return next((member for member in members if member.name), members[0])


def _combine_regions(members: list[Region], shape: Area) -> Region:
    def every(key: str) -> list[str]:
        return list(dict.fromkeys(word for member in members for word in getattr(member, key)))

    return replace(
        members[0],
        name=_name_giver(members).name,
        shape=shape,
        zones=tuple(sorted({zone for member in members for zone in member.zones})),
        spawn=next((member.spawn for member in members if member.spawn), None),
        tags=tuple(every("tags")),
        locked=tuple(sorted(every("locked"))),
        over=tuple(every("over")),
        ignore=tuple(every("ignore")),
    )


def _choices(board: Map, members: list[Region]) -> Iterator[str]:
    first, name = members[0], _name_giver(members).name
    if lost := [f'"{member.name}"' for member in members if member.name not in (None, name)]:
        yield f'Kept the name "{name}", and dropped {listed(lost)}.'
    if lost := [f'"{member.title}"' for member in members[1:] if member.inset]:
        yield f"Dropped the inset of {listed(lost)}."
    if len({member.elevation for member in members}) > 1:
        yield f'Kept elevation {first.elevation}, that of "{first.title}", which was larger.'
    if len({member.zones for member in members}) > 1:
        yield f"Kept all their zones: {listed(sorted({z for m in members for z in m.zones}))}."
    if len({member.vision_loss for member in members}) > 1:
        yield f'It is {"" if first.vision_loss else "not "}Vision Loss, like "{first.title}".'
    for mark in board.marks.values():
        if len({mark.id in member.tags for member in members}) > 1:
            yield f'All of it now has the mark "{mark.title}".'
    teams = list(dict.fromkeys(board.team_title(m.spawn) for m in members if m.spawn))
    if len(teams) > 1:
        yield f"It is the spawn of {teams[0]}, and no longer of {listed(teams[1:])}."


def _borders(board: Map, members: list[Region], notes: list[str]) -> tuple[Border, ...]:
    """Where several of them bordered one neighbour, the longest of those borders stands."""
    ids, entries = {member.id for member in members}, border_entries(board)
    sides: dict[str, list[Border]] = {}
    for two, _ in sorted(border_lengths(board).items(), key=lambda item: -item[1]):
        outside = set(two) - ids
        if len(outside) == 1:
            sides.setdefault(outside.pop(), []).append(entries.get(two) or Border(two))
    for neighbour, (longest, *rest) in sides.items():
        if any(_class_of(border) != _class_of(longest) for border in rest):
            title = board.regions[neighbour].title
            notes.append(f'The border with "{title}" is {_class_of(longest)}, as most of it was.')
    standing = {id(borders[0]) for borders in sides.values()}
    return tuple(b for b in board.borders if ids.isdisjoint(b.between) or id(b) in standing)


def _class_of(border: Border) -> str:
    flags = [key for key in ("opaque", "apart") if getattr(border, key)]
    return listed([border.crossing.colour, *flags])


def _links(board: Map, notes: list[str]) -> tuple[Link, ...]:
    """Of two links to one place, the easier stands."""
    kept: dict[Pair, Link] = {}
    for link in board.links:
        two = pair(*link.between)
        other = kept.get(two, link)
        kept[two] = min(other, link, key=lambda k: list(Crossing).index(k.crossing))
        if other.crossing != link.crossing:
            notes.append(f"The link between {listed(two)} is {kept[two].crossing.colour}.")
    return tuple(kept.values())


def _expectations(board: Map, merged: Region, notes: list[str]) -> tuple[Expectation, ...]:
    """The whole sees what any part of it saw, so it can no longer be hidden from that."""
    seen = Sightlines(board).sees(merged.id)
    for entry in board.expect:
        if entry.from_ == merged.id:
            seen.update(entry.sees)
        elif merged.id in entry.sees:
            seen.add(entry.from_)
    void = {pair(merged.id, other) for other in seen}
    kept, dropped = [], set()
    for old in board.expect:
        lost = {other for other in old.hidden if pair(old.from_, other) in void}
        dropped |= {old.from_, *lost} - {merged.id} if lost else set()
        new = replace(old, hidden=tuple(other for other in old.hidden if other not in lost))
        if (new.sees or new.hidden or not lost) and new not in kept:
            kept.append(new)
    if dropped:
        notes.append(f"It is no longer expected to be hidden from {listed(sorted(dropped))}.")
    return tuple(kept)
